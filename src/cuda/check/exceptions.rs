//! `throw`, `try` and `catch`.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::scopes::Entity;
use super::sides::HostUse;
use crate::cuda::Result;
use crate::cuda::ast::{self, Binds, Parameter};
use crate::cuda::typed::{Expr, ExprKind, Handler, LocalId, Stmt, StmtKind, Type, unnamed};
use crate::diagnostic::Span;

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn throw(&mut self, written: Option<&'a ast::Expr>, span: Span) -> Result<Expr> {
        self.note_host_use(HostUse::Exception, span)?;
        let mut thrown = None;
        if let Some(written) = written {
            let value = self.expr(written)?;
            let ty = self.module.types.decayed(value.ty);
            self.size_of(ty, span)?;
            self.require_destructor(ty, span)?;
            thrown = Some(self.initialize(ty, Given::Expr(value), Style::Copy)?);
        }
        Ok(ExprKind::Throw(thrown).value(Type::VOID, span))
    }

    #[inline(never)]
    pub(super) fn try_statement(
        &mut self,
        body: &'a ast::Stmt,
        written: &'a [ast::Handler],
    ) -> Result<StmtKind> {
        self.note_host_use(HostUse::Exception, body.span)?;
        let body = self.side(body)?;
        let mut handlers = Vec::new();
        for handler in written {
            handlers.push(self.in_block(|checker| checker.handler(handler))?);
        }
        Ok(StmtKind::Try { body, handlers })
    }

    fn handler(&mut self, written: &'a ast::Handler) -> Result<Handler> {
        let mut statements = Vec::new();
        let mut caught = None;
        if let Some(parameter) = &written.caught {
            caught = Some(self.caught(parameter, &mut statements)?);
        }
        statements.push(self.side(&written.body)?);
        let body = StmtKind::Block(statements).at(written.body.span);
        Ok(Handler { caught, body })
    }

    /// The reference to what is thrown. A parameter that is none is a copy of that.
    fn caught(&mut self, parameter: &'a Parameter, into: &mut Vec<Stmt>) -> Result<LocalId> {
        let name = &parameter.name;
        let mut ty = self.resolve(&parameter.ty)?;
        self.size_of(self.types().referred(ty), parameter.ty.span)?;
        if self.types().is_reference(ty) {
            let reference = self.new_local(name.clone(), ty);
            self.declare(name, 0, Entity::Local(reference))?;
            return Ok(reference);
        }
        ty = self.module.types.decayed(ty);
        let referring = self.module.types.reference(ty, Binds::Lvalue);
        let reference = self.new_local(unnamed(name.span), referring);
        let thrown = Given::Expr(self.local_value(reference, name.span)?);
        let copy = self.hidden_variable(name.clone(), ty, thrown, into)?;
        self.declare(name, 0, Entity::Local(copy))?;
        Ok(reference)
    }
}
