//! `goto`, in structured form. A jump forwards leaves a scope that ends at its label. The
//! statements that jumps backwards span are a loop, and such a jump ends a trip through it.

use super::*;

use crate::ir::{BranchForm, LeaveForm, ScopeForm};
use std::ops::Range;

/// How a label is reached from the current statement.
#[derive(Clone, Copy)]
struct Route {
    /// Among the [`Labels::scopes`].
    scope: usize,
    /// Tells the top of a loop which of its labels a lane is bound for.
    entry: Option<(Reg, u64)>,
    /// Among the [`Labels::lives`].
    lives: usize,
}

/// Of the blocks around the current statement.
#[derive(Default)]
pub struct Labels<'a> {
    routes: FxHashMap<&'a str, Route>,
    /// For each scope, the instructions that name its join.
    scopes: Vec<Vec<Pc>>,
    /// How many objects are alive at a label that has been passed, or in a block so far.
    lives: Vec<usize>,
}

struct Label<'a> {
    name: &'a str,
    index: usize,
    /// The first and the last statement that jump to it.
    sources: [usize; 2],
}

/// A part of a block that is run once or, if a label in it is jumped back to, as a loop.
struct Stretch<'a, 'l> {
    range: Range<usize>,
    labels: &'l [Label<'a>],
    repeats: bool,
}

/// Those that something jumps to, in order.
fn labels_in(statements: &[Stmt]) -> Vec<Label<'_>> {
    let mut sources = FxHashMap::default();
    for (index, statement) in statements.iter().enumerate() {
        statement.walk(&mut |inner| {
            if let StmtKind::Goto(name) = &*inner.kind {
                sources.entry(name).or_insert([index; 2])[1] = index;
            }
        });
    }
    let mut labels = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        if let StmtKind::Label(name) = &*statement.kind
            && let Some(&sources) = sources.get(name)
        {
            labels.push(Label {
                name,
                index,
                sources,
            });
        }
    }
    labels
}

/// Each starts at a label, and ends at the next one that is outside its loop.
fn stretches<'a, 'l>(mut labels: &'l [Label<'a>]) -> Vec<Stretch<'a, 'l>> {
    let mut stretches = Vec::new();
    while let Some(first) = labels.first() {
        let (mut last, mut count) = (first.index, 0);
        while let Some(next) = labels.get(count).filter(|next| next.index <= last) {
            last = last.max(next.sources[1]);
            count += 1;
        }
        stretches.push(Stretch {
            range: first.index..last + 1,
            labels: &labels[..count],
            repeats: last > first.index,
        });
        labels = &labels[count..];
    }
    stretches
}

impl<'a> Lowerer<'a> {
    fn open_for_label(&mut self, span: Span) -> usize {
        let opener = self.open(ScopeForm::Goto, span);
        self.frame.labels.scopes.push(vec![opener]);
        self.frame.labels.scopes.len() - 1
    }

    fn close_for_label(&mut self, span: Span) {
        let naming = self.frame.labels.scopes.pop().unwrap_or_default();
        self.join(&naming, span);
    }

    fn note_lives(&mut self) -> usize {
        self.frame.labels.lives.push(self.frame.lives.len());
        self.frame.labels.lives.len() - 1
    }

    /// The statements of a block that has labels.
    #[inline(never)]
    pub(super) fn labelled(&mut self, statements: &'a [Stmt]) -> Result<()> {
        let labels = labels_in(statements);
        let (stretches, lives) = (stretches(&labels), self.note_lives());
        let entry = self.register(Bank::Word);
        for stretch in stretches.iter().rev() {
            let scope = self.open_for_label(statements[stretch.range.start].span);
            for (number, label) in (0..).zip(stretch.labels) {
                let entry = (stretch.labels.len() > 1).then_some((entry, number));
                self.frame.labels.routes.insert(
                    label.name,
                    Route {
                        scope,
                        entry,
                        lives,
                    },
                );
            }
        }
        let mut done = 0;
        for stretch in &stretches {
            let span = statements[stretch.range.start].span;
            self.run_to_label(&statements[done..stretch.range.start], lives)?;
            if stretch.labels.len() > 1 {
                self.set_constant(entry, Scalar::U32, 0, span);
            }
            self.close_for_label(span);
            if stretch.repeats {
                self.goto_loop(statements, stretch, entry, lives)?;
            }
            done = stretch.range.end;
        }
        self.run_to_label(&statements[done..], lives)
    }

    fn run_to_label(&mut self, statements: &'a [Stmt], lives: usize) -> Result<()> {
        for statement in statements {
            self.frame.labels.lives[lives] = self.frame.lives.len();
            if !matches!(*statement.kind, StmtKind::Label(_)) {
                self.statement(statement)?;
            }
        }
        Ok(())
    }

    fn goto_loop(
        &mut self,
        statements: &'a [Stmt],
        stretch: &Stretch<'a, '_>,
        entry: Reg,
        lives: usize,
    ) -> Result<()> {
        let (head, last) = (
            statements[stretch.range.start].span,
            statements[stretch.range.end - 1].span,
        );
        let opener = self.open(ScopeForm::Loop, head);
        let end = self.on_path(head.to(last), opener, |this| -> Result<Pc> {
            let (top, trip) = (this.here(), this.open_for_label(head));
            this.go_to_entries(stretch, entry, lives, head);
            let mut done = stretch.range.start;
            for (number, label) in (0..).zip(stretch.labels) {
                this.run_to_label(&statements[done..label.index], lives)?;
                if number > 0 {
                    this.close_for_label(statements[label.index].span);
                }
                let route = Route {
                    scope: trip,
                    entry: (stretch.labels.len() > 1).then_some((entry, number)),
                    lives: this.note_lives(),
                };
                this.frame.labels.routes.insert(label.name, route);
                done = label.index;
            }
            this.run_to_label(&statements[done..stretch.range.end], lives)?;
            let end = this.leave(LeaveForm::Onward, this.last_character(last));
            this.close_for_label(head);
            this.begin(head);
            this.emit(Op::Repeat { target: top }, head);
            Ok(end)
        })?;
        self.join(&[opener, end], last);
        Ok(())
    }

    /// At the top of a loop, sends on the lanes that are bound for its later labels.
    fn go_to_entries(&mut self, stretch: &Stretch<'a, '_>, entry: Reg, lives: usize, span: Span) {
        let mut scopes = Vec::new();
        for (number, label) in stretch.labels.iter().enumerate().skip(1).rev() {
            let scope = self.open_for_label(span);
            self.frame.labels.routes.insert(
                label.name,
                Route {
                    scope,
                    entry: None,
                    lives,
                },
            );
            if label.sources[0] < stretch.range.start || label.sources[1] > label.index {
                scopes.push((number, scope));
            }
        }
        for (number, scope) in scopes {
            let mark = self.next;
            let operands = [Operand::Reg(entry), self.constant_operand(number as u64)];
            let is_bound = self.compute(Arith::Eq, Scalar::U32, &operands, span);
            let is_bound = self.operand(is_bound);
            let branch = self.branch(is_bound, true, BranchForm::If, span);
            let pc = self.on_path(span, branch, |this| this.leave(LeaveForm::Goto, span));
            self.frame.labels.scopes[scope].push(pc);
            self.join(&[branch], span);
            self.next = mark;
        }
    }

    #[inline(never)]
    pub(super) fn goto(&mut self, label: &str, span: Span) -> Result<()> {
        let route = self.frame.labels.routes[label];
        self.begin(span);
        self.end_lives(self.frame.labels.lives[route.lives], false, span)?;
        if let Some((entry, number)) = route.entry {
            self.set_constant(entry, Scalar::U32, number, span);
        }
        let pc = self.leave(LeaveForm::Goto, span);
        self.frame.labels.scopes[route.scope].push(pc);
        Ok(())
    }
}
