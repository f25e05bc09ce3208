//! Short functions of the built-in headers, such as a vector's `[]`, are written out at their
//! calls. Nobody steps through them, and their frames would take most of a program's time.

use super::Assembler;
use super::emit::Label;
use crate::bytecode::Register;
use crate::cuda::Result;
use crate::cuda::ast::LIBRARY;
use crate::cuda::typed::{Body, ExprNode, FunctionId, Stmt, StmtKind, Type};

const MOST_STATEMENTS: usize = 6;
const DEEPEST: usize = 3;

#[derive(Clone, Copy)]
pub struct Inlined {
    function: FunctionId,
    /// Of the user's call, which is what the calls in it then stand for.
    pub is_used: bool,
    result: Register,
    end: Label,
}

impl<'a> Assembler<'a> {
    /// Its body, if that is to be written out here.
    pub(super) fn body_to_inline(&self, id: FunctionId) -> Option<&'a Body> {
        let function = &self.module.functions[id];
        let open = &self.draft.inlined;
        if !function.is_library
            || function.is_primitive
            || self.types.is_object(function.returns?)
            || open.len() == DEEPEST
            || self.draft.function == Some(id)
            || open.iter().any(|it| it.function == id)
        {
            return None;
        }
        let body = function.body.as_deref()?;
        let mut count = 0;
        let mut is_plain = true;
        for statement in &body.statements {
            statement.walk(&mut |inner| {
                count += 1;
                is_plain &= inner.span == LIBRARY && self.is_plain(inner);
            });
        }
        (is_plain && count <= MOST_STATEMENTS).then_some(body)
    }

    /// It has no loop, and leaves nothing for a `return` to destroy.
    fn is_plain(&self, statement: &Stmt) -> bool {
        match *statement.kind {
            StmtKind::Declare(local, _) => {
                let ty = self.types.referred(self.module.locals[local].ty);
                !self.types.needs_destroying(ty)
            }
            StmtKind::Expr(_) | StmtKind::Return(_) => true,
            StmtKind::Block(_) | StmtKind::If { .. } => true,
            _ => false,
        }
    }

    #[inline(never)]
    pub(super) fn inline(
        &mut self,
        function: FunctionId,
        body: &Body,
        arguments: &[Register],
        is_used: bool,
    ) -> Result<Register> {
        for (&local, &argument) in body.parameters.iter().zip(arguments) {
            let mut own = argument;
            if !self.is_held_by_address(local) {
                own = self.register();
                self.move_to(own, argument);
            }
            self.receive(local, own);
        }
        let inlined = Inlined {
            function,
            is_used: self
                .draft
                .inlined
                .first()
                .map_or(is_used, |outer| outer.is_used),
            result: self.register(),
            end: self.label(),
        };
        self.draft.inlined.push(inlined);
        let result = self.inlined_statements(body, inlined)?;
        self.draft.inlined.pop();
        Ok(result)
    }

    fn inlined_statements(&mut self, body: &Body, inlined: Inlined) -> Result<Register> {
        if !body.returns_early
            && let Some((last, others)) = body.statements.split_last()
            && let StmtKind::Return(given) = &*last.kind
        {
            self.statements(others)?;
            return self.inlined_result(given.as_deref(), inlined);
        }
        self.statements(&body.statements)?;
        self.bind(inlined.end);
        Ok(inlined.result)
    }

    fn inlined_result(&mut self, given: Option<&ExprNode>, inlined: Inlined) -> Result<Register> {
        let returns = self.module.functions[inlined.function].returns;
        let is_reference = self.types.is_reference(returns.unwrap_or(Type::VOID));
        self.fully(|this| this.returned(given, is_reference))
    }

    pub(super) fn inlined_return(&mut self, given: Option<&ExprNode>, to: Inlined) -> Result<()> {
        let value = self.inlined_result(given, to)?;
        self.move_to(to.result, value);
        self.jump(to.end);
        Ok(())
    }
}
