//! Statements, apart from declarations and loops.

use super::Checker;
use crate::cuda::Result;
use crate::cuda::ast::{self, Ident};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, Stmt, StmtKind, Type};
use crate::diagnostic::{Span, bail};
use crate::ir::Scalar;
use rustc_hash::FxHashSet;

/// The labels of a switch, so far.
pub struct Cases {
    ty: Scalar,
    seen: FxHashSet<Option<u64>>,
    /// How many branches and loops of its body the current statement is in.
    depth: u32,
    /// A case stands in one of those.
    is_tangled: bool,
}

impl<'a> Checker<'a> {
    /// In the current scope.
    pub(super) fn block(&mut self, written: &'a [ast::Stmt]) -> Result<Vec<Stmt>> {
        let mut statements = Vec::with_capacity(written.len());
        let earlier = self.frame.gotos.len();
        // For each goto still without its label, how many statements came before it.
        let mut starts = Vec::new();
        for statement in written {
            self.statement(statement, &mut statements)?;
            starts.resize(self.frame.gotos.len() - earlier, statements.len());
        }
        for (goto, start) in self.frame.gotos.split_off(earlier).into_iter().zip(starts) {
            self.aim(goto, start, &statements)?;
        }
        Ok(statements)
    }

    fn aim(&mut self, goto: Ident, start: usize, statements: &[Stmt]) -> Result<()> {
        self.nesting.work += statements.len() / 16;
        let Some(label) = statements
            .iter()
            .position(|it| matches!(&*it.kind, StmtKind::Label(name) if *name == goto.text))
        else {
            self.frame.gotos.push(goto);
            return Ok(());
        };
        self.check_skipped(statements.get(start..label).unwrap_or_default(), goto.span)
    }

    pub(super) fn statement(&mut self, written: &'a ast::Stmt, into: &mut Vec<Stmt>) -> Result<()> {
        let weight = match written.kind {
            ast::StmtKind::Loop(_) | ast::StmtKind::Each(..) | ast::StmtKind::Switch { .. } => {
                Weight::Loop
            }
            _ => Weight::Heavy,
        };
        let nests = u32::from(!matches!(
            written.kind,
            ast::StmtKind::Case(_) | ast::StmtKind::Block(_)
        ));
        if let Some(cases) = &mut self.frame.cases {
            cases.depth += nests;
        }
        self.frame.wrappings = 0;
        let checked = self.nested(weight, written.span, |checker| {
            checker.statement_kind(written, into)
        });
        if let Some(cases) = &mut self.frame.cases {
            cases.depth -= nests;
        }
        checked
    }

    /// The body of an `if` or a loop.
    pub(super) fn side(&mut self, written: &'a ast::Stmt) -> Result<Stmt> {
        let inner = match &written.kind {
            ast::StmtKind::Block(inner) => inner,
            _ => std::slice::from_ref(written),
        };
        Ok(StmtKind::Block(self.in_block(|checker| checker.block(inner))?).at(written.span))
    }

    fn statement_kind(&mut self, written: &'a ast::Stmt, into: &mut Vec<Stmt>) -> Result<()> {
        let span = written.span;
        into.push(match &written.kind {
            ast::StmtKind::Expr(expr) => StmtKind::Expr(self.for_effect(expr)?).at(span),
            ast::StmtKind::Declare(declarations) => {
                return declarations
                    .iter()
                    .try_for_each(|it| self.declaration(it, into));
            }
            ast::StmtKind::Block(_) => self.side(written)?,
            ast::StmtKind::If { arms, otherwise } => {
                self.if_chain(arms, otherwise.as_ref())?.at(span)
            }
            ast::StmtKind::Choice(test, yes, no) => {
                let holds = self.constant_condition(test, "use a plain `if`")?;
                match if holds { Some(yes) } else { no.as_ref() } {
                    Some(chosen) => self.side(chosen)?,
                    None => return Ok(()),
                }
            }
            ast::StmtKind::Loop(parts) => {
                self.in_block(|checker| checker.any_loop(parts))?.at(span)
            }
            ast::StmtKind::Each(element, range, parts) => self
                .in_block(|checker| checker.range_loop(element, range, parts))?
                .at(span),
            ast::StmtKind::Switch { value, body } => self.switch(value, body)?.at(span),
            ast::StmtKind::Return(value) => self.return_statement(value.as_ref(), span)?,
            ast::StmtKind::Try(body, handlers) => self.try_statement(body, handlers)?.at(span),
            _ => self.jump_or_label(written)?.at(span),
        });
        Ok(())
    }

    pub(super) fn for_effect(&mut self, written: &'a ast::Expr) -> Result<Expr> {
        let expr = self.expr(written)?;
        self.discarded(expr)
    }

    pub(super) fn test(&mut self, written: &'a ast::Expr) -> Result<Expr> {
        let expr = self.expr(written)?;
        self.condition(expr)
    }

    #[inline(never)]
    fn if_chain(
        &mut self,
        written: &'a [(ast::Expr, ast::Stmt)],
        otherwise: Option<&'a ast::Stmt>,
    ) -> Result<StmtKind> {
        let mut arms = Vec::with_capacity(written.len());
        for (test, body) in written {
            arms.push((self.test(test)?, self.side(body)?));
        }
        let otherwise = otherwise.map(|body| self.side(body)).transpose()?;
        Ok(StmtKind::If { arms, otherwise })
    }

    #[inline(never)]
    fn switch(&mut self, tested: &'a ast::Expr, body: &'a [ast::Stmt]) -> Result<StmtKind> {
        let value = self.expr(tested).and_then(|value| self.as_scalar(value))?;
        let Some(basic) = self
            .promoted_even_if_scoped(&value)
            .filter(|it| it.is_integer())
        else {
            bail!(tested.span, "a `switch` needs a whole number, not {}", self.described(value.ty); "use `if` and `else if`");
        };
        let value = self.converted(value, Type::of(basic))?;
        let cases = Cases {
            ty: basic.scalar().unwrap_or(Scalar::I32),
            seen: FxHashSet::default(),
            depth: 0,
            is_tangled: false,
        };
        let (outer, labels) = (self.frame.cases.replace(cases), self.frame.labels.len());
        let body = self.in_block(|checker| checker.block(body));
        let (cases, body) = (std::mem::replace(&mut self.frame.cases, outer), body?);
        if self.frame.labels.len() > labels || cases.is_some_and(|it| it.is_tangled) {
            return Ok(self.switch_by_gotos(value, body));
        }
        Ok(StmtKind::Switch { value, body })
    }

    #[inline(never)]
    fn jump_or_label(&mut self, written: &'a ast::Stmt) -> Result<StmtKind> {
        let span = written.span;
        Ok(match &written.kind {
            ast::StmtKind::Case(value) => self.case(value.as_ref(), span)?,
            ast::StmtKind::Label(name) if self.frame.labels.contains(&name.text) => {
                bail!(span, "this function already has the label `{}`", name.text; "rename one of the two")
            }
            ast::StmtKind::Label(name) => {
                self.nesting.work += self.frame.labels.len() / 16;
                self.frame.labels.push(name.text.clone());
                StmtKind::Label(name.text.clone())
            }
            ast::StmtKind::Goto(name) => {
                self.frame.gotos.push(name.clone());
                StmtKind::Goto(name.text.clone())
            }
            ast::StmtKind::Break if self.frame.loops > 0 || self.frame.cases.is_some() => {
                StmtKind::Break
            }
            ast::StmtKind::Break => {
                bail!(span, "this `break` is not inside a loop or a `switch`"; "to leave the function, use `return`")
            }
            _ if self.frame.loops > 0 => StmtKind::Continue,
            _ => {
                bail!(span, "this `continue` is not inside a loop"; "to leave the function, use `return`")
            }
        })
    }

    fn case(&mut self, written: Option<&'a ast::Expr>, span: Span) -> Result<StmtKind> {
        let number = written
            .map(|it| self.constant_integer(it, "a `case`", "to compare with a variable, use `if`"))
            .transpose()?;
        let Some(cases) = &mut self.frame.cases else {
            bail!(span, "this label is not inside a `switch`"; "check that no `}}` above it closes the `switch` too soon");
        };
        cases.is_tangled |= cases.depth > 0;
        let bits = number.map(|number| cases.ty.normalize(number as u64));
        if !cases.seen.insert(bits) {
            bail!(span, "this `switch` already has `{}`", self.quote(span); "remove one of the two");
        }
        Ok(StmtKind::Case(bits))
    }
}
