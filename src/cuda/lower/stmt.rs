//! Statements. Each that can part lanes ends in the join where they meet again.

use super::*;
use crate::cuda::types;
use crate::ir::{BranchForm, LeaveForm, ScopeForm};
use std::collections::BTreeMap;

/// The labels of a switch, so far.
struct Labels {
    switch: Pc,
    ty: Scalar,
    cases: BTreeMap<u64, Pc>,
    default: Option<Pc>,
    outer_path: Option<u32>,
    /// The label that was just passed, which the next one shares.
    open: Option<Pc>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        let is_light = matches!(statement.kind, StmtKind::If { .. } | StmtKind::Block(_));
        self.weighed(!is_light, statement.span, |this| {
            this.statement_kind(statement)
        })
    }

    pub(super) fn statements(&mut self, statements: &'a [Stmt]) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement))
    }

    fn in_own_scope(&mut self, statement: &'a Stmt) -> Result<()> {
        self.scoped(|this| this.statement(statement))
    }

    fn statement_kind(&mut self, statement: &'a Stmt) -> Result<()> {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Expr(expr) => self.for_effect(expr),
            StmtKind::Declare(declarations) => declarations
                .iter()
                .try_for_each(|declaration| self.declare(declaration)),
            StmtKind::Block(inner) => self.scoped(|this| this.statements(inner)),
            StmtKind::If { arms, otherwise } => self.if_chain(arms, otherwise.as_ref(), span),
            StmtKind::Choice(test, yes, no) => {
                let (_, holds) =
                    self.constant_integer(test, "this condition", "use a plain `if`")?;
                let chosen = if holds != 0 { Some(yes) } else { no.as_ref() };
                chosen.map_or(Ok(()), |chosen| self.in_own_scope(chosen))
            }
            StmtKind::Loop(parts) => self.scoped(|this| this.any_loop(parts, span)),
            StmtKind::Switch { value, body } => self.scoped(|this| this.switch(value, body, span)),
            StmtKind::Case(_) => {
                bail!(span, "this label is not directly inside a `switch`"; "close the `if` or the loop before the next `case`")
            }
            StmtKind::Break => self.leave(LeaveForm::Break, span),
            StmtKind::Continue => self.leave(LeaveForm::Continue, span),
            StmtKind::Return(value) => self.return_statement(value.as_ref(), span),
            StmtKind::StaticAssert(holds) => match self.constant_integer(
                holds,
                "this condition",
                "use `assert` for what only a run can tell",
            )? {
                (_, 0) => {
                    bail!(
                        ErrorKind::StaticAssert => holds.span,
                        "this `static_assert` fails";
                        "change the constants that it tests"
                    )
                }
                _ => Ok(()),
            },
        }
    }

    fn test(&mut self, test: &'a Expr) -> Result<Operand> {
        let mark = self.next;
        self.begin(test.span);
        let condition = self.condition(test);
        self.next = mark;
        condition
    }

    fn side(&mut self, body: &'a Stmt, branch: Pc) -> Result<()> {
        self.on_path(body.span, branch, |this| this.in_own_scope(body))
    }

    fn if_chain(
        &mut self,
        arms: &'a [(Expr, Stmt)],
        otherwise: Option<&'a Stmt>,
        span: Span,
    ) -> Result<()> {
        let mut open = Vec::new();
        for (index, (test, body)) in arms.iter().enumerate() {
            let condition = self.test(test)?;
            let branch = self.branch(condition, true, BranchForm::If, test.span);
            self.side(body, branch)?;
            let is_last = index + 1 == arms.len();
            let end =
                (!is_last || otherwise.is_some()).then(|| self.start_other_side(branch, body.span));
            if let Some(otherwise) = otherwise.filter(|_| is_last) {
                self.side(otherwise, branch)?;
            }
            open.push([branch, end.unwrap_or(branch)]);
        }
        while let Some(naming) = open.pop() {
            self.join(&naming, span);
        }
        Ok(())
    }

    fn any_loop(&mut self, parts: &'a Loop, span: Span) -> Result<()> {
        if let Some(start) = &parts.start {
            self.statement(start)?;
        }
        let scope = self.emit(
            Op::Scope {
                join: 0,
                form: ScopeForm::Loop,
            },
            parts.head,
        );
        let mut naming = vec![scope];
        self.frame.breaks.push(Vec::new());
        self.on_path(parts.body.span, scope, |this| -> Result<()> {
            let (path, top) = (this.program.paths.len() - 1, this.here());
            let mut test = |this: &mut Self, now: bool| -> Result<()> {
                if let Some(test) = parts.test.as_ref().filter(|_| now) {
                    let condition = this.test(test)?;
                    naming.push(this.emit(Op::LoopTest { condition, join: 0 }, test.span));
                    this.program.paths[path].decided_by = this.here() - 1;
                }
                Ok(())
            };
            test(this, parts.tests_first)?;
            this.trip(parts)?;
            parts
                .advance
                .iter()
                .try_for_each(|advance| this.for_effect(advance))?;
            test(this, !parts.tests_first)?;
            let back = if parts.tests_first {
                parts.head
            } else {
                parts.test.as_ref().map_or(parts.head, |test| test.span)
            };
            this.begins.get_or_insert(parts.head);
            this.emit(Op::Repeat { target: top }, back);
            Ok(())
        })?;
        naming.append(&mut self.frame.breaks.pop().unwrap_or_default());
        self.join(&naming, span);
        Ok(())
    }

    fn trip(&mut self, parts: &'a Loop) -> Result<()> {
        let scope = parts.has_continue.then(|| {
            self.emit(
                Op::Scope {
                    join: 0,
                    form: ScopeForm::Trip,
                },
                parts.head,
            )
        });
        self.frame.continues.push(scope.as_slice().to_vec());
        self.in_own_scope(&parts.body)?;
        if let Some(naming) = self.frame.continues.pop().filter(|_| parts.has_continue) {
            self.join(&naming, parts.body.span);
        }
        Ok(())
    }

    fn leave(&mut self, form: LeaveForm, span: Span) -> Result<()> {
        self.begin(span);
        let pc = self.emit(Op::Leave { join: 0, form }, span);
        let (enclosing, word, needs) = match form {
            LeaveForm::Break => (
                self.frame.breaks.last_mut(),
                "break",
                "a loop or a `switch`",
            ),
            _ => (self.frame.continues.last_mut(), "continue", "a loop"),
        };
        let Some(naming) = enclosing else {
            bail!(span, "this `{word}` is not inside {needs}"; "to leave the function, use `return`");
        };
        naming.push(pc);
        Ok(())
    }

    fn switch(&mut self, tested: &'a Expr, body: &'a [Stmt], span: Span) -> Result<()> {
        let mark = self.next;
        self.begin(tested.span);
        let value = self.expr(tested)?;
        let ty = match value.ty {
            Type::Scalar(ty) if !ty.is_float() => types::promoted(ty),
            ref other => {
                bail!(tested.span, "a `switch` needs a whole number, not {other:#}"; "use `if` and `else if`")
            }
        };
        let value = self.operand_as(value, ty, tested.span)?;
        self.next = mark;
        let switch = self.emit(
            Op::Switch {
                ty,
                value,
                cases: Box::new([]),
                default: 0,
                join: 0,
            },
            tested.span,
        );
        let mut labels = Labels {
            switch,
            ty,
            cases: BTreeMap::new(),
            default: None,
            outer_path: self.path,
            open: None,
        };
        self.frame.breaks.push(vec![switch]);
        self.cases(body, &mut labels)?;
        self.path = labels.outer_path;
        let cases = labels.cases.into_iter().collect();
        let default = labels.default.unwrap_or(0);
        self.program.code[switch as usize].op = Op::Switch {
            ty,
            value,
            cases,
            default,
            join: 0,
        };
        let naming = self.frame.breaks.pop().unwrap_or_default();
        self.join(&naming, span);
        Ok(())
    }

    fn cases(&mut self, body: &'a [Stmt], labels: &mut Labels) -> Result<()> {
        for statement in body {
            match &statement.kind {
                StmtKind::Case(value) => self.label(value.as_ref(), statement.span, labels)?,
                StmtKind::Block(inner) => self.scoped(|this| this.cases(inner, labels))?,
                _ => {
                    labels.open = None;
                    self.statement(statement)?;
                }
            }
        }
        Ok(())
    }

    fn label(&mut self, value: Option<&'a Expr>, span: Span, labels: &mut Labels) -> Result<()> {
        let pc = *labels.open.get_or_insert_with(|| {
            self.path = labels.outer_path;
            self.enter_path(span, labels.switch);
            self.emit(Op::Case, span)
        });
        let earlier = match value {
            Some(value) => {
                let (ty, bits) = self.constant_integer(
                    value,
                    "a `case`",
                    "to compare with a variable, use `if`",
                )?;
                labels
                    .cases
                    .insert(labels.ty.normalize(ty.integer(bits) as u64), pc)
            }
            None => labels.default.replace(pc),
        };
        if earlier.is_some() {
            bail!(span, "this `switch` already has `{}`", self.quote(span); "remove one of the two");
        }
        Ok(())
    }
}
