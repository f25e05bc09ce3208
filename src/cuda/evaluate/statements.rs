//! Statements. `result` is where the function builds the object that it returns.

use super::{Evaluator, Setting};
use crate::cuda::Result;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, Loop, Stmt, StmtKind};

pub enum Flow {
    On,
    Break,
    Continue,
    /// With a number or, for a reference, an address.
    Return(u64),
}

impl<S: Setting> Evaluator<'_, S> {
    pub(super) fn statements(&mut self, statements: &[Stmt], result: Option<u64>) -> Result<Flow> {
        for statement in statements {
            match self.statement(statement, result)? {
                Flow::On => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::On)
    }

    fn statement(&mut self, statement: &Stmt, result: Option<u64>) -> Result<Flow> {
        let objects = self.objects.len();
        let flow = self.nested(Weight::Node, statement.span, |evaluator| {
            evaluator.statement_kind(&statement.kind, result)
        })?;
        if !matches!(*statement.kind, StmtKind::Declare(..)) {
            self.objects.truncate(objects);
        }
        Ok(flow)
    }

    fn statement_kind(&mut self, kind: &StmtKind, result: Option<u64>) -> Result<Flow> {
        match kind {
            StmtKind::Expr(expr) => self.discard(expr)?,
            StmtKind::Declare(local, value) => {
                let ty = self.setting.module().locals[*local].ty;
                let is_reference = self.types().is_reference(ty);
                let address = if is_reference {
                    self.address(value)?
                } else {
                    self.new_object(ty)?
                };
                self.addresses.insert(*local, address);
                if !is_reference {
                    self.build(address, value)?;
                }
            }
            StmtKind::Build(this, parts) => self.build(self.addresses[this], parts)?,
            StmtKind::Block(inner) => return self.statements(inner, result),
            StmtKind::If { arms, otherwise } => {
                for (test, body) in arms {
                    if self.value(test)? != 0 {
                        return self.statement(body, result);
                    }
                }
                return self.statements(otherwise.as_slice(), result);
            }
            StmtKind::Loop(parts) => return self.any_loop(parts, result),
            StmtKind::Switch { value, body } => return self.switch(value, body, result),
            StmtKind::Break => return Ok(Flow::Break),
            StmtKind::Continue => return Ok(Flow::Continue),
            StmtKind::Return(value) => {
                return self.returned(value.as_ref(), result).map(Flow::Return);
            }
            StmtKind::Case(_) | StmtKind::Label(_) | StmtKind::Reveal(_) => {}
            StmtKind::Goto(_) | StmtKind::Try { .. } => return self.unknown(),
        }
        Ok(Flow::On)
    }

    fn returned(&mut self, value: Option<&Expr>, result: Option<u64>) -> Result<u64> {
        match (value, result) {
            (None, _) => Ok(0),
            (Some(value), Some(result)) => self.build(result, value).map(|()| 0),
            (Some(value), None) if value.is_place() => self.address(value),
            (Some(value), None) => self.value(value),
        }
    }

    fn any_loop(&mut self, parts: &Loop, result: Option<u64>) -> Result<Flow> {
        self.statements(&parts.start, result)?;
        let (objects, mut tests) = (self.objects.len(), parts.tests_first);
        loop {
            if let Some(test) = parts.test.as_ref().filter(|_| tests)
                && self.value(test)? == 0
            {
                return Ok(Flow::On);
            }
            match self.statement(&parts.body, result)? {
                Flow::On | Flow::Continue => parts
                    .advance
                    .iter()
                    .try_for_each(|advance| self.discard(advance))?,
                Flow::Break => return Ok(Flow::On),
                returned => return Ok(returned),
            }
            self.objects.truncate(objects);
            tests = true;
        }
    }

    fn switch(&mut self, value: &Expr, body: &[Stmt], result: Option<u64>) -> Result<Flow> {
        let bits = self.value(value)?;
        let flow = match self.enter_at(Some(bits), body, result)? {
            None => self.enter_at(None, body, result)?,
            flow => flow,
        };
        Ok(match flow {
            None | Some(Flow::Break) => Flow::On,
            Some(flow) => flow,
        })
    }

    /// Runs on from a label, if it is among these statements or in their blocks.
    fn enter_at(
        &mut self,
        label: Option<u64>,
        statements: &[Stmt],
        result: Option<u64>,
    ) -> Result<Option<Flow>> {
        self.steps += statements.len() / 8;
        for (index, statement) in statements.iter().enumerate() {
            let flow = match &*statement.kind {
                StmtKind::Case(own) if *own == label => Some(Flow::On),
                StmtKind::Block(inner) => self.nested(Weight::Light, statement.span, |it| {
                    it.enter_at(label, inner, result)
                })?,
                _ => None,
            };
            match flow {
                Some(Flow::On) => {
                    return self.statements(&statements[index + 1..], result).map(Some);
                }
                Some(flow) => return Ok(Some(flow)),
                None => {}
            }
        }
        Ok(None)
    }
}
