//! Loops.

use super::Checker;
use super::initialization::Given;
use super::lookup::Search;
use super::synthesis::number;
use super::variables::Source;
use crate::cuda::Result;
use crate::cuda::ast::{self, BinaryOp, Binds, Decl, Ident, UnaryOp};
use crate::cuda::typed::{Category, Expr, ExprKind, LocalId, Loop, Stmt, StmtKind, Type, TypeKind};
use crate::diagnostic::{Span, bail};
use crate::ir::Arith;

/// How a range is gone through.
struct Walk {
    test: Expr,
    advance: Expr,
    element: Expr,
}

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn any_loop(&mut self, written: &'a ast::Loop) -> Result<StmtKind> {
        let mut start = Vec::new();
        if let Some(first) = &written.start {
            self.statement(first, &mut start)?;
        }
        let test = written
            .test
            .as_ref()
            .map(|test| self.test(test))
            .transpose()?;
        let advance = written
            .advance
            .as_ref()
            .map(|advance| self.for_effect(advance))
            .transpose()?;
        let body = self.loop_body(&written.body)?;
        Ok(StmtKind::Loop(Loop {
            head: written.head,
            start,
            test,
            tests_first: written.tests_first,
            advance,
            body,
            has_continue: written.has_continue,
        }))
    }

    fn loop_body(&mut self, written: &'a ast::Stmt) -> Result<Stmt> {
        self.frame.loops += 1;
        let body = self.side(written);
        self.frame.loops -= 1;
        body
    }

    /// `for (element : range)`, with variables under names that no source can spell.
    #[inline(never)]
    pub(super) fn range_loop(
        &mut self,
        element: &'a Decl,
        range: &'a ast::Expr,
        written: &'a ast::Loop,
    ) -> Result<StmtKind> {
        let (span, mut start) = (range.span, Vec::new());
        let variable_length = self.variable_length(range)?;
        let given = self.given(range)?;
        let (ty, binds) = match &given {
            Given::Expr(expr) => (
                expr.ty,
                if expr.category == Category::Lvalue {
                    Binds::Lvalue
                } else {
                    Binds::Rvalue
                },
            ),
            Given::List(items, _) if let Some(Given::Expr(first)) = items.first() => {
                let element = self.module.types.decayed(first.ty);
                (self.initializer_list_of(element, span)?, Binds::Rvalue)
            }
            _ => {
                bail!(span, "nothing says what this `for` goes through"; "put the values into an array first")
            }
        };
        let reference = self.module.types.reference(ty, binds);
        let range =
            self.hidden_variable(Ident::new("(range)", span), reference, given, &mut start)?;
        let walk = match self.types().kind(ty) {
            TypeKind::Array(_, Some(length)) => {
                let length = ExprKind::Constant(length.into()).value(Type::INT, span);
                self.by_index(range, length, span, &mut start)?
            }
            TypeKind::Array(..) if let Some(length) = variable_length => {
                self.by_index(range, length, span, &mut start)?
            }
            TypeKind::Class(_) => self.by_iterator(range, span, &mut start)?,
            _ => {
                bail!(span, "{} has no length for this `for` to go by", self.described(ty); "count with an index")
            }
        };
        let each_trip = self.in_block(|checker| -> Result<_> {
            let mut each_trip = Vec::new();
            checker.variables(element, Source::Checked(walk.element), &mut each_trip)?;
            each_trip.push(checker.loop_body(&written.body)?);
            Ok(each_trip)
        })?;
        let body = StmtKind::Block(each_trip).at(written.body.span);
        Ok(StmtKind::Loop(Loop {
            head: written.head,
            start,
            test: Some(walk.test),
            tests_first: true,
            advance: Some(walk.advance),
            body,
            has_continue: written.has_continue,
        }))
    }

    fn by_index(
        &mut self,
        range: LocalId,
        length: Expr,
        span: Span,
        start: &mut Vec<Stmt>,
    ) -> Result<Walk> {
        let index = self.hidden_variable(
            Ident::new("(index)", span),
            Type::INT,
            number(Type::INT, 0, span),
            start,
        )?;
        let [tested, counted, used] =
            [(); 3].map(|()| ExprKind::Local(index).lvalue(Type::INT, span));
        let array = self.local_value(range, span)?;
        Ok(Walk {
            test: self.binary(BinaryOp::Arith(Arith::Lt), tested, length, span)?,
            advance: self.count(Arith::Add, false, counted, span)?,
            element: self.index(array, Given::Expr(used), span)?,
        })
    }

    fn by_iterator(&mut self, range: LocalId, span: Span, start: &mut Vec<Stmt>) -> Result<Walk> {
        let begin = self.end_of(range, "begin", span, start)?;
        let end = self.end_of(range, "end", span, start)?;
        let (tested, last) = (self.local_value(begin, span)?, self.local_value(end, span)?);
        let differs = self.binary(BinaryOp::Arith(Arith::Ne), tested, last, span)?;
        let advance = self
            .local_value(begin, span)
            .and_then(|it| self.count(Arith::Add, false, it, span))?;
        let element = self
            .local_value(begin, span)
            .and_then(|it| self.unary(UnaryOp::Dereference, it, span))?;
        Ok(Walk {
            test: self.condition(differs)?,
            advance: self.discarded(advance)?,
            element,
        })
    }

    fn end_of(
        &mut self,
        range: LocalId,
        which: &str,
        span: Span,
        start: &mut Vec<Stmt>,
    ) -> Result<LocalId> {
        let (name, range) = (Ident::new(which, span), self.local_value(range, span)?);
        let ty = range.ty;
        let Some(value) =
            self.call_member_or_free(range, Search::anywhere(&name.text, span), None)?
        else {
            bail!(span, "{} has no length for this `for` to go by", self.described(ty); "give it `begin()` and `end()`, or count with an index");
        };
        let ty = self.module.types.decayed(value.ty);
        self.hidden_variable(
            Ident::new(&format!("({which})"), span),
            ty,
            Given::Expr(value),
            start,
        )
    }
}
