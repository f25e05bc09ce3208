//! Statements.

use super::Assembler;
use super::emit::Label;
use super::places::{Address, Place};
use crate::bytecode::{Ending, Op, Register};
use crate::cuda::Result;
use crate::cuda::ast::Name;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, LocalId, Loop, Stmt, StmtKind};
use crate::ir::{Arith, Scalar};

/// Where a jump goes, and how many lives outlast it.
#[derive(Clone, Copy)]
pub struct Exit {
    pub label: Label,
    pub lives: u32,
}

pub struct Switch {
    cases: Vec<(u64, Label)>,
    default: Label,
    /// How many of the skippable variables were there before it.
    skippable: usize,
}

impl Assembler<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) -> Result<()> {
        for statement in statements {
            self.statement(statement)?;
        }
        Ok(())
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> Result<()> {
        let weight = match *statement.kind {
            StmtKind::Loop(_) | StmtKind::Switch { .. } => Weight::Loop,
            StmtKind::If { .. } | StmtKind::Try { .. } => Weight::Heavy,
            _ => Weight::Light,
        };
        let span = statement.span;
        let free = self.draft.next;
        self.nested(weight, span, |this| match &*statement.kind {
            StmtKind::Block(inner) => this.scoped(span, |this| this.statements(inner)),
            StmtKind::If { arms, otherwise } => this.if_chain(arms, otherwise.as_ref()),
            StmtKind::Loop(parts) => this.scoped(span, |this| this.any_loop(parts)),
            StmtKind::Switch { value, body } => this.switch(value, body),
            StmtKind::Try { body, handlers } => this.try_block(body, handlers),
            _ => this.simple_statement(statement),
        })?;
        if !matches!(*statement.kind, StmtKind::Declare(..)) {
            self.draft.next = free;
        }
        Ok(())
    }

    #[inline(never)]
    fn simple_statement(&mut self, statement: &Stmt) -> Result<()> {
        if !matches!(*statement.kind, StmtKind::Case(_) | StmtKind::Label(_)) {
            self.begin(statement.span);
        }
        match &*statement.kind {
            StmtKind::Expr(expr) => self.fully(|this| this.discard(expr))?,
            StmtKind::Declare(local, value) => self.declare(*local, value)?,
            StmtKind::Build(this, value) => self.build_own(*this, value)?,
            StmtKind::Return(value) => self.return_statement(value.as_deref())?,
            StmtKind::Break => self.exit(self.draft.breaks.last().copied()),
            StmtKind::Continue => self.exit(self.draft.continues.last().copied()),
            StmtKind::Case(value) => self.case(*value),
            StmtKind::Goto(name) => self.goto(name),
            StmtKind::Label(name) => {
                let exit = self.exit_to_name(name);
                self.draft.named_labels.insert(name.clone(), exit);
                self.bind(exit.label);
                self.reserve_skipped(0);
            }
            _ => {}
        }
        Ok(())
    }

    fn build_own(&mut self, this: LocalId, value: &ExprNode) -> Result<()> {
        let Place::Memory(object) = self.draft.homes[&this] else {
            unreachable!("a constructor's object is a reference")
        };
        self.fully(|assembler| match &value.kind {
            ExprKind::Aggregate(this, parts) => assembler.build_parts(object, *this, parts),
            _ => assembler.build(object, value),
        })
    }

    fn return_statement(&mut self, given: Option<&ExprNode>) -> Result<()> {
        if let Some(&inlined) = self.draft.inlined.last() {
            return self.inlined_return(given, inlined);
        }
        let given = given.filter(|_| self.draft.named_result.is_none());
        let value = self.fully(|this| match (given, this.draft.result) {
            (Some(given), Some(result)) => this.build(Address::of(result), given).map(|()| result),
            _ => this.returned(given, this.draft.returns_reference),
        })?;
        self.end_lives(Ending::Function, 0);
        self.emit(Op::Return { value });
        Ok(())
    }

    pub(super) fn returned(
        &mut self,
        given: Option<&ExprNode>,
        is_reference: bool,
    ) -> Result<Register> {
        match given {
            Some(given) if is_reference => self.pointer_to(given),
            Some(given) => self.value(given),
            None => Ok(self.constant(0)),
        }
    }

    /// Jumps if a statement's condition is `when`. Its temporaries end on both ways.
    fn test(&mut self, test: &ExprNode, when: bool, to: Label) -> Result<()> {
        let lives = self.life_count();
        self.begin(test.span);
        let start = self.here();
        let taken = self.label();
        self.branch(test, when, taken)?;
        if self.life_count() == lives {
            self.redirect(start, taken, to);
            return Ok(());
        }
        let past = self.label();
        self.jump(past);
        self.bind(taken);
        self.end_lives(Ending::Expression, lives);
        self.jump(to);
        self.bind(past);
        self.end_temporaries(lives);
        Ok(())
    }

    #[inline(never)]
    fn if_chain(&mut self, arms: &[(Expr, Stmt)], otherwise: Option<&Stmt>) -> Result<()> {
        let end = self.label();
        for (index, (test, body)) in arms.iter().enumerate() {
            let next = self.label();
            self.test(test, false, next)?;
            self.statement(body)?;
            if index + 1 < arms.len() || otherwise.is_some() {
                self.jump(end);
            }
            self.bind(next);
        }
        if let Some(otherwise) = otherwise {
            self.statement(otherwise)?;
        }
        self.bind(end);
        Ok(())
    }

    fn new_exit(&mut self) -> Exit {
        let label = self.label();
        let lives = self.life_count();
        Exit { label, lives }
    }

    fn exit(&mut self, exit: Option<Exit>) {
        let Exit { label, lives } = exit.expect("the checker found what it leaves");
        self.end_lives(Ending::Scope, lives);
        self.jump(label);
    }

    /// The test comes last, so that a round takes one jump.
    #[inline(never)]
    fn any_loop(&mut self, parts: &Loop) -> Result<()> {
        self.statements(&parts.start)?;
        let top = self.label();
        let test = self.label();
        let round = self.new_exit();
        let end = self.new_exit();
        if parts.tests_first {
            self.jump(test);
        }
        self.bind(top);
        self.draft.continues.push(round);
        self.draft.breaks.push(end);
        self.statement(&parts.body)?;
        self.draft.continues.pop();
        self.draft.breaks.pop();
        self.bind(round.label);
        if let Some(advance) = &parts.advance {
            self.begin(advance.span);
            self.fully(|this| this.discard(advance))?;
        }
        self.bind(test);
        if let Some(test) = &parts.test {
            self.test(test, true, top)?;
        } else {
            self.begin(parts.head);
            self.nested(Weight::Light, parts.head, |this| {
                this.jump(top);
                Ok(())
            })?;
        }
        self.bind(end.label);
        Ok(())
    }

    /// The comparisons follow the body, once its cases are known.
    #[inline(never)]
    fn switch(&mut self, tested: &ExprNode, body: &[Stmt]) -> Result<()> {
        self.begin(tested.span);
        let value = self.fully(|this| this.value(tested))?;
        let choice = self.label();
        let end = self.new_exit();
        self.jump(choice);
        self.draft.breaks.push(end);
        self.draft.switches.push(Switch {
            cases: Vec::new(),
            default: end.label,
            skippable: self.draft.skippable.len(),
        });
        self.scoped(self.nesting.place, |this| this.statements(body))?;
        self.draft.breaks.pop();
        self.jump(end.label);
        self.bind(choice);
        let switch = self.draft.switches.pop().expect("it was pushed above");
        self.nested(Weight::Light, tested.span, |this| {
            for (bits, label) in switch.cases {
                let case = this.constant(bits);
                let is_it = this.compute(Arith::Eq, Scalar::U64, &[value, case]);
                this.jump_if(is_it, true, label);
            }
            Ok(())
        })?;
        self.jump(switch.default);
        self.bind(end.label);
        Ok(())
    }

    fn case(&mut self, value: Option<u64>) {
        let label = self.label();
        self.bind(label);
        let switch = self
            .draft
            .switches
            .last_mut()
            .expect("a case is in a switch");
        match value {
            Some(bits) => switch.cases.push((bits, label)),
            None => switch.default = label,
        }
        let first = switch.skippable;
        self.reserve_skipped(first);
    }

    fn exit_to_name(&mut self, name: &Name) -> Exit {
        let mut exit = self.new_exit();
        exit.label = self
            .draft
            .named_labels
            .entry(name.clone())
            .or_insert(exit)
            .label;
        exit
    }

    fn goto(&mut self, name: &Name) {
        let label = self.exit_to_name(name).label;
        if self.life_count() > 0 {
            self.draft.gotos.push((self.here(), name.clone()));
            let ending = Ending::Scope;
            self.emit(Op::EndLives { ending, from: 0 });
        }
        self.jump(label);
    }
}
