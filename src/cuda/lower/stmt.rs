//! Statements. Each that can part lanes ends in the join where they meet again.

use super::*;
use crate::cuda::typed::Loop;

use crate::ir::{BranchForm, LeaveForm, ScopeForm};
use std::collections::BTreeMap;

/// Where a `break` or a `continue` goes.
pub struct Exit {
    /// The instructions that name its join.
    naming: Vec<Pc>,
    /// How many objects outlive it.
    lives: usize,
}

/// The labels of a switch, so far.
struct Cases {
    switch: Pc,
    values: BTreeMap<u64, Pc>,
    default: Option<Pc>,
    outer_path: Option<u32>,
    /// The label that was just passed, which the next one shares.
    open: Option<Pc>,
}

/// False if no lane can get past the last of these.
pub fn may_end(statements: &[Stmt]) -> bool {
    let one = |statement| may_end(std::slice::from_ref(statement));
    match statements.last().map(|last| &*last.kind) {
        Some(StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue | StmtKind::Goto(_)) => {
            false
        }
        Some(StmtKind::Block(inner)) => may_end(inner),
        Some(StmtKind::If {
            arms,
            otherwise: Some(otherwise),
        }) => one(otherwise) || arms.iter().any(|arm| one(&arm.1)),
        _ => true,
    }
}

fn has_label(statements: &[Stmt]) -> bool {
    statements
        .iter()
        .any(|it| matches!(*it.kind, StmtKind::Label(_)))
}

impl<'a> Lowerer<'a> {
    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        let weight = match *statement.kind {
            StmtKind::Loop(_) | StmtKind::Switch { .. } => Weight::Loop,
            StmtKind::If { .. } => Weight::Heavy,
            StmtKind::Block(_) | StmtKind::Return(_) | StmtKind::Expr(_) => Weight::Light,
            _ => Weight::Node,
        };
        self.nested(weight, statement.span, |this| {
            this.statement_kind(statement)
        })
    }

    /// What these declare is destroyed at the end of `span`.
    pub(super) fn block(&mut self, statements: &'a [Stmt], span: Span) -> Result<()> {
        let lives = self.frame.lives.len();
        if has_label(statements) {
            self.labelled(statements)?;
        } else {
            statements
                .iter()
                .try_for_each(|statement| self.statement(statement))?;
        }
        self.end_block(lives, statements, span)
    }

    fn end_block(&mut self, lives: usize, statements: &[Stmt], span: Span) -> Result<()> {
        if self.frame.lives.len() > lives && may_end(statements) {
            self.end_lives(lives, false, self.last_character(span))?;
        }
        self.frame.lives.truncate(lives);
        Ok(())
    }

    fn statement_kind(&mut self, statement: &'a Stmt) -> Result<()> {
        let span = statement.span;
        match &*statement.kind {
            StmtKind::Expr(expr) => self.for_effect(expr),
            StmtKind::Declare(local, value) => self.declare(*local, value, span),
            StmtKind::Reveal(global) => self.reveal(*global),
            StmtKind::Build(this, value) => self.build_own(*this, value),
            StmtKind::Block(inner) => self.scoped(|this| this.block(inner, span)),
            StmtKind::If { arms, otherwise } => self.if_chain(arms, otherwise.as_ref(), span),
            StmtKind::Loop(parts) => self.scoped(|this| this.any_loop(parts, span)),
            StmtKind::Switch { value, body } => self.scoped(|this| this.switch(value, body, span)),
            StmtKind::Case(_) | StmtKind::Label(_) => {
                unreachable!("a switch or a block passes its own labels")
            }
            StmtKind::Try { .. } => Err(no_exceptions(span)),
            StmtKind::Goto(label) => self.goto(label, span),
            StmtKind::Break => self.exit(LeaveForm::Break, span),
            StmtKind::Continue => self.exit(LeaveForm::Continue, span),
            StmtKind::Return(value) => self.return_statement(value.as_deref(), span),
        }
    }

    fn build_own(&mut self, this: LocalId, value: &ExprNode) -> Result<()> {
        let (object, mark) = (
            self.bindings[this.index()].unwrap_or(Value::VOID),
            self.next,
        );
        self.fully(value, |this| this.build(object, value))?;
        self.next = mark;
        Ok(())
    }

    /// What a branch, a loop or a switch decides by.
    fn test(&mut self, test: &ExprNode) -> Result<Operand> {
        let mark = self.next;
        self.begin(test.span);
        let value = self.fully(test, |this| {
            let value = this.expr(test).and_then(|it| this.read(it, test.span))?;
            if this.has_temporaries() {
                this.detached(value, test.span)
            } else {
                Ok(value)
            }
        })?;
        self.next = mark;
        Ok(self.operand(value))
    }

    #[inline(never)]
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
            self.on_path(body.span, branch, |this| this.statement(body))?;
            let is_last = index + 1 == arms.len();
            let end =
                (!is_last || otherwise.is_some()).then(|| self.start_other_side(branch, body.span));
            if let Some(otherwise) = otherwise.filter(|_| is_last) {
                self.on_path(otherwise.span, branch, |this| this.statement(otherwise))?;
            }
            open.push([branch, end.unwrap_or(branch)]);
        }
        while let Some(naming) = open.pop() {
            self.join(&naming, span);
        }
        Ok(())
    }

    fn exit_from(&self, opener: Option<Pc>) -> Exit {
        Exit {
            naming: Vec::from_iter(opener),
            lives: self.frame.lives.len(),
        }
    }

    #[inline(never)]
    fn any_loop(&mut self, parts: &'a Loop, span: Span) -> Result<()> {
        let lives = self.frame.lives.len();
        parts
            .start
            .iter()
            .try_for_each(|start| self.statement(start))?;
        let scope = self.open(ScopeForm::Loop, parts.head);
        self.hint_loop(scope, span);
        self.frame.breaks.push(self.exit_from(Some(scope)));
        self.on_path(parts.body.span, scope, |this| -> Result<()> {
            let top = this.here();
            this.loop_test(parts, true)?;
            this.trip(parts)?;
            parts
                .advance
                .iter()
                .try_for_each(|advance| this.for_effect(advance))?;
            this.loop_test(parts, false)?;
            let back = parts
                .test
                .as_ref()
                .filter(|_| !parts.tests_first)
                .map_or(parts.head, |test| test.span);
            this.begin(this.begins.unwrap_or(parts.head));
            this.emit(Op::Repeat { target: top }, back);
            Ok(())
        })?;
        self.end_breakable(span);
        self.end_block(lives, &[], span)
    }

    fn end_breakable(&mut self, span: Span) {
        let naming = self
            .frame
            .breaks
            .pop()
            .map_or(Vec::new(), |exit| exit.naming);
        self.join(&naming, span);
    }

    fn loop_test(&mut self, parts: &Loop, is_first: bool) -> Result<()> {
        let Some(test) = parts
            .test
            .as_ref()
            .filter(|_| parts.tests_first == is_first)
        else {
            return Ok(());
        };
        let condition = self.test(test)?;
        let pc = self.emit(Op::LoopTest { condition, join: 0 }, test.span);
        if let (Some(exit), Some(path)) = (self.frame.breaks.last_mut(), self.path) {
            exit.naming.push(pc);
            self.program.paths[path as usize].decided_by = pc;
        }
        Ok(())
    }

    fn trip(&mut self, parts: &'a Loop) -> Result<()> {
        let scope = parts
            .has_continue
            .then(|| self.open(ScopeForm::Trip, parts.head));
        self.frame.continues.push(self.exit_from(scope));
        self.statement(&parts.body)?;
        if let Some(exit) = self.frame.continues.pop().filter(|_| parts.has_continue) {
            self.join(&exit.naming, parts.body.span);
        }
        Ok(())
    }

    fn innermost_exit(&mut self, form: LeaveForm) -> &mut Exit {
        let exits = if form == LeaveForm::Break {
            &mut self.frame.breaks
        } else {
            &mut self.frame.continues
        };
        exits.last_mut().expect("the checker found what it leaves")
    }

    #[inline(never)]
    fn exit(&mut self, form: LeaveForm, span: Span) -> Result<()> {
        self.begin(span);
        let lives = self.innermost_exit(form).lives;
        self.end_lives(lives, false, span)?;
        let pc = self.leave(form, span);
        self.innermost_exit(form).naming.push(pc);
        Ok(())
    }

    #[inline(never)]
    fn switch(&mut self, tested: &ExprNode, body: &'a [Stmt], span: Span) -> Result<()> {
        let (ty, value) = (self.scalar(tested.ty), self.test(tested)?);
        let switch = self.emit(
            Op::Switch {
                ty,
                value,
                cases: Box::new([]),
                default: 0,
                join: 0,
                is_call: false,
            },
            tested.span,
        );
        let mut found = Cases {
            switch,
            values: BTreeMap::new(),
            default: None,
            outer_path: self.path,
            open: None,
        };
        self.frame.breaks.push(self.exit_from(Some(switch)));
        self.cases(body, &mut found, span)?;
        self.path = found.outer_path;
        let (cases, default) = (
            found.values.into_iter().collect(),
            found.default.unwrap_or(0),
        );
        self.program.code[switch as usize].op = Op::Switch {
            ty,
            value,
            cases,
            default,
            join: 0,
            is_call: false,
        };
        self.end_breakable(span);
        Ok(())
    }

    fn cases(&mut self, body: &'a [Stmt], cases: &mut Cases, span: Span) -> Result<()> {
        let lives = self.frame.lives.len();
        for statement in body {
            match &*statement.kind {
                StmtKind::Case(value) => self.case(*value, statement.span, cases),
                StmtKind::Block(inner) if !has_label(inner) => {
                    self.scoped(|this| this.cases(inner, cases, statement.span))?
                }
                _ => {
                    cases.open = None;
                    self.statement(statement)?;
                }
            }
        }
        self.end_block(lives, body, span)
    }

    fn case(&mut self, value: Option<u64>, span: Span, cases: &mut Cases) {
        let pc = *cases.open.get_or_insert_with(|| {
            self.path = cases.outer_path;
            self.enter_path(span, cases.switch);
            self.emit(Op::Case, span)
        });
        match value {
            Some(bits) => _ = cases.values.insert(bits, pc),
            None => cases.default = Some(pc),
        }
    }
}
