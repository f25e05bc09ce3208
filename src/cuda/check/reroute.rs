//! Jumps into blocks, as jumps that only leave them.
//!
//! Such a `goto` notes its label's number in a variable, and goes to just before the statement that
//! holds the label. Each test on the way in then obeys that variable.

use super::Checker;
use crate::cuda::Result;
use crate::cuda::ast::{Ident, Name};
use crate::cuda::nesting::Nests;
use crate::cuda::typed::{Expr, ExprKind, LocalId, Operation, Step, Stmt, StmtKind, Type, unnamed};
use crate::diagnostic::{Span, bail};
use crate::ir::{Arith, Scalar};
use rustc_hash::FxHashMap;

/// The labels that are jumped to from outside their blocks.
struct Routes {
    /// Holds the number of the label that a lane is bound for, or zero.
    entry: LocalId,
    labels: FxHashMap<Name, Route>,
}

#[derive(Clone, Copy)]
struct Route {
    number: u64,
    gotos: usize,
    /// Of the innermost block around the current statement that holds the label.
    depth: usize,
}

impl Route {
    /// Labels the statement that holds the label, in the block at that depth.
    fn stop(self) -> Name {
        format!("({}.{})", self.number, self.depth).into()
    }
}

/// The labels in some statements, and their gotos, each with the index of its statement.
#[derive(Default)]
struct Jumps {
    labels: Vec<(Name, usize)>,
    gotos: FxHashMap<Name, Vec<usize>>,
}

fn number(value: u64, ty: Type, span: Span) -> Expr {
    ExprKind::Constant(value).value(ty, span)
}

fn joined(left: Expr, operation: Operation, right: Expr) -> Expr {
    let span = left.span;
    let step = Step {
        operation,
        left: span,
        right,
        ty: Type::BOOL,
    };
    ExprKind::Chain(left, vec![step]).value(Type::BOOL, span)
}

fn when(test: Expr, then: Vec<Stmt>) -> Stmt {
    let span = test.span;
    StmtKind::If {
        arms: vec![(test, StmtKind::Block(then).at(span))],
        otherwise: None,
    }
    .at(span)
}

fn set(local: LocalId, value: Expr) -> Stmt {
    let (ty, span) = (value.ty, value.span);
    let target = ExprKind::Local(local).lvalue(ty, span);
    StmtKind::Expr(
        ExprKind::Assign {
            target,
            operation: None,
            value,
        }
        .lvalue(ty, span),
    )
    .at(span)
}

impl Routes {
    fn entry_is(&self, op: Arith, value: u64, span: Span) -> Expr {
        let entry = ExprKind::Local(self.entry).lvalue(Type::INT, span);
        joined(
            entry,
            Operation::Numbers(op, Scalar::I32),
            number(value, Type::INT, span),
        )
    }

    fn jumps_in(&self, statements: &[Stmt]) -> Jumps {
        let mut jumps = Jumps::default();
        for (index, statement) in statements.iter().enumerate() {
            statement.walk(&mut |inner| match &*inner.kind {
                StmtKind::Label(name) if self.labels.contains_key(name) => {
                    jumps.labels.push((name.clone(), index))
                }
                StmtKind::Goto(name) => jumps.gotos.entry(name.clone()).or_default().push(index),
                _ => {}
            });
        }
        jumps
    }

    /// A lane that is on its way to a label takes `test` as true only if the label is in `body`.
    fn steer(&self, test: &mut Expr, body: &Stmt) {
        let span = test.span;
        let own = std::mem::replace(test, number(0, Type::BOOL, span));
        *test = joined(self.entry_is(Arith::Eq, 0, span), Operation::And, own);
        for (name, _) in self.jumps_in(std::slice::from_ref(body)).labels {
            let is_bound = self.entry_is(Arith::Eq, self.labels[&name].number, span);
            if let ExprKind::Chain(_, steps) = &mut test.kind {
                steps.push(Step {
                    operation: Operation::Or,
                    left: span,
                    right: is_bound,
                    ty: Type::BOOL,
                });
            }
        }
    }
}

impl Checker<'_> {
    /// A switch whose cases stand among other labels, or in loops, as one that only has gotos.
    pub(super) fn switch_by_gotos(&mut self, value: Expr, mut body: Vec<Stmt>) -> StmtKind {
        let (ty, span) = (value.ty, value.span);
        let (tested, scalar) = (
            self.new_local(unnamed(span), ty),
            self.types().scalar(ty).unwrap_or(Scalar::I32),
        );
        let (mut start, mut otherwise) = (vec![set(tested, value)], StmtKind::Break);
        let mut pending: Vec<&mut Stmt> = body.iter_mut().collect();
        while let Some(statement) = pending.pop() {
            if let StmtKind::Case(case) = *statement.kind {
                let name = Name::from(format!("(case {})", self.frame.labels.len()));
                *statement.kind = StmtKind::Label(name.clone());
                self.frame.labels.push(name.clone());
                self.frame.gotos.push(Ident {
                    text: name.clone(),
                    span: statement.span,
                });
                let Some(bits) = case else {
                    otherwise = StmtKind::Goto(name);
                    continue;
                };
                let tested = ExprKind::Local(tested).lvalue(ty, span);
                let is_it = joined(
                    tested,
                    Operation::Numbers(Arith::Eq, scalar),
                    number(bits, ty, span),
                );
                start.push(when(is_it, vec![StmtKind::Goto(name).at(statement.span)]));
            } else if !matches!(*statement.kind, StmtKind::Switch { .. }) {
                pending.extend(statement.inner_mut());
            }
        }
        start.insert(
            0,
            StmtKind::Declare(tested, ExprKind::Nothing.value(ty, span)).at(span),
        );
        start.push(otherwise.at(span));
        start.append(&mut body);
        StmtKind::Switch {
            value: number(0, Type::INT, span),
            body: vec![
                StmtKind::Case(None).at(span),
                StmtKind::Block(start).at(span),
            ],
        }
    }

    /// At the end of a function, for the gotos whose labels are in no block around them.
    pub(super) fn reroute(&mut self, statements: &mut Vec<Stmt>) -> Result<()> {
        let Some(span) = self.frame.gotos.first().map(|goto| goto.span) else {
            return Ok(());
        };
        let mut routes = Routes {
            entry: self.new_local(unnamed(span), Type::INT),
            labels: FxHashMap::default(),
        };
        let all = routes.jumps_in(statements).gotos;
        for (number, goto) in (1..).zip(std::mem::take(&mut self.frame.gotos)) {
            self.nesting.work += self.frame.labels.len() / 16;
            self.count_work()?;
            if !self.frame.labels.contains(&goto.text) {
                bail!(goto.span, "there is no label named `{}`", goto.text; "put `{}:` where it should go on", goto.text);
            }
            let gotos = all.get(&goto.text).map_or(0, Vec::len);
            routes.labels.insert(
                goto.text,
                Route {
                    number,
                    gotos,
                    depth: 0,
                },
            );
        }
        self.reroute_block(statements, &mut routes, 0)?;
        statements.insert(
            0,
            StmtKind::Declare(routes.entry, number(0, Type::INT, span)).at(span),
        );
        Ok(())
    }

    fn reroute_block(
        &mut self,
        statements: &mut Vec<Stmt>,
        routes: &mut Routes,
        depth: usize,
    ) -> Result<()> {
        let jumps = routes.jumps_in(statements);
        let (mut rerouted, mut outer_depths) = (Vec::new(), Vec::new());
        let mut stops = vec![Vec::new(); statements.len()];
        for (name, index) in &jumps.labels {
            let (span, own) = (
                statements[*index].span,
                jumps.gotos.get(name).map_or(&[][..], Vec::as_slice),
            );
            let outer = routes.labels[name];
            let route = Route { depth, ..outer };
            let is_entered = own.len() < route.gotos;
            let first = own
                .first()
                .filter(|_| !is_entered)
                .map_or(0, |&first| first.min(*index));
            self.check_skipped(&statements[first..*index], span)?;
            if is_entered {
                rerouted.push(when(
                    routes.entry_is(Arith::Eq, route.number, span),
                    vec![StmtKind::Goto(route.stop()).at(span)],
                ));
            }
            stops[*index].push(route.stop());
            routes.labels.insert(name.clone(), route);
            outer_depths.push((name.clone(), outer));
        }
        for (mut statement, stops) in statements.drain(..).zip(stops) {
            let (span, holds_label) = (statement.span, !stops.is_empty());
            self.reroute_statement(&mut statement, routes, holds_label, depth + 1)?;
            rerouted.extend(stops.into_iter().map(|stop| StmtKind::Label(stop).at(span)));
            rerouted.push(statement);
        }
        *statements = rerouted;
        routes.labels.extend(outer_depths);
        Ok(())
    }

    fn reroute_statement(
        &mut self,
        statement: &mut Stmt,
        routes: &mut Routes,
        holds_label: bool,
        depth: usize,
    ) -> Result<()> {
        let span = statement.span;
        match &mut *statement.kind {
            StmtKind::Block(inner) => return self.reroute_block(inner, routes, depth),
            StmtKind::Label(_) if holds_label => {
                *statement = set(routes.entry, number(0, Type::INT, span))
            }
            StmtKind::Goto(name) if let Some(route) = routes.labels.get(name) => {
                let note = set(routes.entry, number(route.number, Type::INT, span));
                *statement.kind =
                    StmtKind::Block(vec![note, StmtKind::Goto(route.stop()).at(span)]);
                return Ok(());
            }
            StmtKind::If { arms, .. } if holds_label => {
                for (test, body) in arms {
                    routes.steer(test, body);
                }
            }
            StmtKind::Loop(parts) if holds_label => {
                if let Some(test) = parts.test.as_mut().filter(|_| parts.tests_first) {
                    routes.steer(test, &parts.body);
                }
                for start in &mut parts.start {
                    if !matches!(*start.kind, StmtKind::Declare(..)) {
                        let own = std::mem::replace(start, StmtKind::Break.at(span));
                        *start = when(routes.entry_is(Arith::Eq, 0, span), vec![own]);
                    }
                }
                let jumps = routes.jumps_in(std::slice::from_ref(&parts.body));
                let is_entered = |(name, _): &(Name, usize)| {
                    jumps.gotos.get(name).map_or(0, Vec::len) < routes.labels[name].gotos
                };
                if jumps.labels.iter().any(is_entered) {
                    self.check_skipped(&parts.start, span)?;
                }
            }
            _ => {}
        }
        for inner in statement.inner_mut() {
            self.reroute_statement(inner, routes, holds_label, depth)?;
        }
        Ok(())
    }

    /// A jump may not pass a declaration that does anything.
    pub(super) fn check_skipped(&mut self, skipped: &[Stmt], jump: Span) -> Result<()> {
        self.nesting.work += skipped.len() / 16;
        for statement in skipped {
            if let StmtKind::Declare(local, value) = &*statement.kind
                && (!matches!(value.kind, ExprKind::Nothing)
                    || self.types().needs_destroying(value.ty))
            {
                bail!(jump, "a jump here passes the declaration of `{}`", self.module.locals[*local].name.text; "declare it above the jump, or in braces of its own");
            }
        }
        self.count_work()
    }
}
