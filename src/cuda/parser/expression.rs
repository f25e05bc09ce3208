//! Expressions, by their operators.

use super::{Parser, unsupported};
use crate::cuda::Result;
use crate::cuda::ast::{
    BinaryOp, CastForm, Expr, ExprKind, Fold, OPERATORS, PREFIXES, TypeExpr, TypeSyntax,
};
use crate::cuda::lexer::Kind;
use crate::diagnostic::Span;
use crate::ir::{Arith, Scalar};
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let first = self.assignment()?;
        let mut rest = Vec::new();
        while !self.ahead(1).is("...") && self.eat(",") {
            rest.push((BinaryOp::Comma, self.assignment()?));
        }
        Ok(chain(first, rest))
    }

    /// Parses what stands in brackets, where `>` is an operator again.
    pub(super) fn enclosed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::take(&mut self.in_template_arguments);
        let inner = self.nested(parse);
        self.in_template_arguments = outer;
        inner
    }

    /// `(expression)`, or a fold.
    pub(super) fn bracketed(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let inner = self.enclosed(|parser| {
            let start = parser.position;
            let first = if parser.at("...") {
                None
            } else {
                Some(parser.expression()?)
            };
            match first {
                Some(first) if parser.at(")") || !parser.ahead(1).is("...") => Ok(first),
                first => parser.fold(first, start),
            }
        })?;
        self.expect(")").map(|()| inner)
    }

    fn fold(&mut self, left: Option<Expr>, start: usize) -> Result<Expr> {
        let left = left.map(|left| (left, self.expand_since(start)));
        self.position += usize::from(left.is_none());
        let comma = self.at(",").then_some(BinaryOp::Comma);
        let Some(op) = comma.or(self.operator_here().map(|found| found.0)) else {
            return Err(unsupported(
                self.peek().span,
                "a fold over this operator is",
                "fold over `,` instead",
            ));
        };
        self.position += 1 + usize::from(left.is_some());
        let mut right = None;
        if !self.at(")") {
            self.position += usize::from(left.is_some());
            let start = self.position;
            right = Some((self.unary()?, self.expand_since(start)));
        }
        Ok(self.node(
            self.tokens[start].span,
            ExprKind::Fold(Box::new(Fold { op, left, right })),
        ))
    }

    /// `{a, b}` or `(a, b)`, as the values that build something.
    pub(super) fn bracketed_list(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let kind = if self.eat("{") {
            ExprKind::List(self.values("}")?)
        } else {
            self.expect("(")?;
            ExprKind::Arguments(self.values(")")?)
        };
        Ok(self.node(start, kind))
    }

    pub(super) fn values(&mut self, close: &str) -> Result<Vec<Expr>> {
        self.list(close, |parser| {
            let (start, value) = (parser.position, parser.assignment()?);
            if !parser.eat("...") {
                return Ok(value);
            }
            let span = value.span;
            Ok(ExprKind::Expansion(value, parser.expand_since(start)).at(span))
        })
    }

    pub(super) fn node(&self, start: Span, kind: ExprKind) -> Expr {
        kind.at(self.since(start))
    }

    pub(super) fn assignment(&mut self) -> Result<Expr> {
        let target = self.conditional()?;
        let computes = |known: &&(&str, Arith, u8)| known.1.result(Scalar::I32) != Scalar::Bool;
        let op = match self.peek().text.strip_suffix('=') {
            Some("") => None,
            symbol => match OPERATORS
                .iter()
                .filter(computes)
                .find(|known| Some(known.0) == symbol)
            {
                Some(known) => Some(known.1),
                None => return Ok(target),
            },
        };
        self.advance();
        let value = self.stacked(Self::assignment)?;
        Ok(self.node(target.span, ExprKind::Assign(op, target, value)))
    }

    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let test = self.binary(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        if self.at(":") {
            return Err(unsupported(
                self.peek().span,
                "`?:` without a middle is",
                "write the value twice, as in `x ? x : y`",
            ));
        }
        let yes = self.stacked(Self::expression)?;
        self.expect(":")?;
        let no = self.stacked(Self::assignment)?;
        Ok(self.node(test.span, ExprKind::Select(test, yes, no)))
    }

    fn binary_operator(&self) -> Option<(BinaryOp, u8)> {
        self.operator_here().filter(|_| !self.ahead(1).is("..."))
    }

    fn operator_here(&self) -> Option<(BinaryOp, u8)> {
        match &*self.peek().text {
            "||" => Some((BinaryOp::Or, 1)),
            "&&" => Some((BinaryOp::And, 2)),
            ">" if self.in_template_arguments || self.at_launch_end() => None,
            ";" | ")" | "]" | "," | "=" => None,
            symbol => OPERATORS
                .iter()
                .find(|known| {
                    known.0
                        == if symbol == ">" && self.ahead(1).is(">") {
                            ">>"
                        } else {
                            symbol
                        }
                })
                .map(|known| (BinaryOp::Arith(known.1), known.2)),
        }
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr> {
        let first = self.unary()?;
        let mut rest = Vec::new();
        while let Some((op, tightness)) = self.binary_operator().filter(|found| found.1 >= loosest)
        {
            if self.advance().is("<<") && self.at("<") {
                return Err(unsupported(
                    first.span,
                    "launching a kernel from a kernel is",
                    "make it a `__device__` function, and call it",
                ));
            }
            self.position += usize::from(op == BinaryOp::Arith(Arith::Shr));
            self.depth.total += 1;
            let right = self.binary(tightness + 1)?;
            self.depth.total -= 1;
            rest.push((op, right));
        }
        Ok(chain(first, rest))
    }

    pub(super) fn unary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if let Some(ty) = self.bracketed_type()? {
            let value = self.stacked(Self::unary)?;
            return Ok(self.node(start, ExprKind::Cast(CastForm::Any, ty, value)));
        }
        if self.tables.is_whole && self.at_host_operator() {
            return self.stacked(Self::host_operator);
        }
        if !matches!(
            &*self.peek().text,
            "+" | "-" | "!" | "~" | "*" | "&" | "++" | "--" | "sizeof"
        ) {
            return self.nested_postfix();
        }
        let symbol = &*self.advance().text;
        if symbol == "sizeof" && self.at("...") {
            return self.pack_size(start);
        }
        if symbol == "sizeof"
            && let Some(ty) = self.bracketed_type()?
        {
            return Ok(self.node(start, ExprKind::SizeOf(ty)));
        }
        // What is only measured is not captured.
        let lambdas = (symbol == "sizeof").then(|| std::mem::take(&mut self.lambdas));
        let operand = self.stacked(Self::unary);
        self.lambdas.extend(lambdas.into_iter().flatten());
        let operand = operand?;

        let kind = match PREFIXES.iter().find(|known| known.0 == symbol) {
            Some(&(_, op)) => ExprKind::Unary(op, operand),
            None if symbol == "sizeof" => {
                let span = operand.span;
                ExprKind::SizeOf(TypeSyntax::Of(Rc::new(operand)).at(span))
            }
            None => count(symbol, false, operand),
        };
        Ok(self.node(start, kind))
    }

    fn pack_size(&mut self, start: Span) -> Result<Expr> {
        let first = self.position;
        self.advance();
        self.expect("(")?;
        let pack = self.name()?;
        self.expect(")")?;
        self.expand_since(first);
        Ok(self.node(start, ExprKind::PackSize(pack)))
    }

    /// Reads `(type)`, if that comes next. `(float(x) / 2)` is an expression.
    pub(super) fn bracketed_type(&mut self) -> Result<Option<TypeExpr>> {
        let before = self.position;
        if self.eat("(") && (self.at_type() || self.at_foreign_cast()) {
            let ty = self.enclosed(Self::type_name)?;
            if self.eat(")") {
                return Ok(Some(ty));
            }
        }
        self.position = before;
        Ok(None)
    }

    /// After a `(`: `T*)` and `T) x` can only be casts, even if no type `T` is known.
    fn at_foreign_cast(&self) -> bool {
        let (next, after) = (self.ahead(1), self.ahead(2));
        self.at_name()
            && !self.tables.is_declared(&self.peek().text)
            && self.peek().from_macro.is_none()
            && (next.is("*") && after.is(")")
                || next.is(")")
                    && matches!(after.kind, Kind::Word | Kind::Number)
                    && !after.starts_line)
    }

    /// Each suffix makes the tree one level deeper.
    fn nested_postfix(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let expr = self.postfix();
        self.depth = depth;
        expr
    }

    fn postfix(&mut self) -> Result<Expr> {
        let mut expr = self.primary()?;
        let mut suffixes = 0;
        while matches!(&*self.peek().text, "[" | "(" | "." | "->" | "++" | "--") {
            if suffixes > 0 {
                self.deepen()?;
            }
            suffixes += 1;
            let (start, inner) = (expr.span, expr);
            let kind = match &*self.advance().text {
                "[" => {
                    let index = self.enclosed(Self::expression)?;
                    self.expect("]")?;
                    ExprKind::Index(inner, index)
                }
                "(" => ExprKind::Call(inner, self.values(")")?),
                symbol @ ("." | "->") => self.member(inner, symbol == "->")?,
                symbol => count(symbol, true, inner),
            };
            expr = self.node(start, kind);
        }
        if self.tables.is_whole && self.at("<<") && self.ahead(1).is("<") {
            return self.launch(expr);
        }
        Ok(expr)
    }

    fn member(&mut self, object: Expr, is_arrow: bool) -> Result<ExprKind> {
        if self.at("*") {
            return Err(unsupported(
                self.peek().span,
                "pointers to members are",
                "use a lambda, or an index",
            ));
        }
        Ok(ExprKind::Member {
            object,
            is_arrow,
            member: Box::new(self.member_path()?),
        })
    }
}

fn count(symbol: &str, postfix: bool, target: Expr) -> ExprKind {
    ExprKind::Count {
        op: if symbol == "++" {
            Arith::Add
        } else {
            Arith::Sub
        },
        postfix,
        target,
    }
}

fn chain(first: Expr, rest: Vec<(BinaryOp, Expr)>) -> Expr {
    match rest.last() {
        Some((_, last)) => {
            let span = first.span.to(last.span);
            ExprKind::Chain(first, rest).at(span)
        }
        None => first,
    }
}
