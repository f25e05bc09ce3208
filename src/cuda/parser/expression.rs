//! Expressions.

use super::*;
use crate::cuda::literal;
use crate::ir::{Arith, Scalar};
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let first = self.assignment()?;
        let mut rest = Vec::new();
        while self.eat(",") {
            rest.push((BinaryOp::Comma, self.assignment()?));
        }
        Ok(chain(first, rest))
    }

    /// `(expression)`.
    pub(super) fn bracketed(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let outer = std::mem::replace(&mut self.in_template_arguments, false);
        let inner = self.expression()?;
        self.in_template_arguments = outer;
        self.expect(")").map(|()| inner)
    }

    /// `{a, b}` or `(a, b)`, as the values that build something.
    pub(super) fn bracketed_list(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let close = if self.eat("{") { "}" } else { self.expect("(").map(|()| ")")? };
        let items = self.list(close, Self::assignment)?;
        Ok(self.node(start, ExprKind::List(items)))
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub(super) fn assignment(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let op = match parser.peek().text.strip_suffix('=') {
                Some("") => None,
                Some(symbol) if parser.peek().kind == Kind::Punctuation => {
                    match OPERATORS
                        .iter()
                        .find(|known| known.0 == symbol && known.1.result(Scalar::I32) != Scalar::Bool)
                    {
                        Some(known) => Some(known.1),
                        None => return Ok(target),
                    }
                }
                _ => return Ok(target),
            };
            parser.advance();
            let value = parser.assignment()?;
            Ok(parser.node(target.span, ExprKind::Assign(op, Box::new(target), Box::new(value))))
        })
    }

    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let test = self.binary(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.expression()?;
        self.expect(":")?;
        let no = self.assignment()?;
        Ok(self.node(test.span, ExprKind::Select(Box::new(test), Box::new(yes), Box::new(no))))
    }

    fn binary_operator(&self) -> Option<(BinaryOp, u8)> {
        match &*self.peek().text {
            "||" => Some((BinaryOp::Or, 1)),
            "&&" => Some((BinaryOp::And, 2)),
            ">" if self.in_template_arguments => None,
            symbol => OPERATORS
                .iter()
                .find(|known| known.0 == symbol)
                .map(|known| (BinaryOp::Arith(known.1), known.2)),
        }
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr> {
        let first = self.unary()?;
        let mut rest = Vec::new();
        while let Some((op, tightness)) = self.binary_operator().filter(|found| found.1 >= loosest) {
            if self.advance().is("<<") && self.at("<") {
                return unsupported(
                    first.span,
                    "launching a kernel from a kernel is",
                    "make it a `__device__` function, and call it",
                );
            }
            rest.push((op, self.binary(tightness + 1)?));
        }
        Ok(chain(first, rest))
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if let Some(ty) = self.bracketed_type()? {
            let value = self.nested(Self::unary)?;
            return Ok(self.node(start, ExprKind::Cast(ty, Box::new(value))));
        }
        let symbol = &*self.peek().text;
        if !["+", "-", "!", "~", "*", "&", "++", "--", "sizeof"].contains(&symbol) {
            return self.nested_postfix();
        }
        self.advance();
        if symbol == "sizeof"
            && let Some(ty) = self.bracketed_type()?
        {
            return Ok(self.node(start, ExprKind::SizeOf(ty)));
        }
        let operand = Box::new(self.nested(Self::unary)?);
        let kind = match symbol {
            "+" => ExprKind::Unary(UnaryOp::Plus, operand),
            "-" => ExprKind::Unary(UnaryOp::Negate, operand),
            "!" => ExprKind::Unary(UnaryOp::Not, operand),
            "~" => ExprKind::Unary(UnaryOp::Complement, operand),
            "*" => ExprKind::Unary(UnaryOp::Dereference, operand),
            "&" => ExprKind::Unary(UnaryOp::AddressOf, operand),
            "++" => ExprKind::Count { op: Arith::Add, postfix: false, target: operand },
            "--" => ExprKind::Count { op: Arith::Sub, postfix: false, target: operand },
            _ => ExprKind::SizeOf(TypeExpr {
                span: operand.span,
                is_const: false,
                kind: TypeKind::Of(Rc::new(*operand)),
            }),
        };
        Ok(self.node(start, kind))
    }

    /// Reads `(type)`, if that comes next. `(float(x) / 2)` is an expression.
    fn bracketed_type(&mut self) -> Result<Option<TypeExpr>> {
        let before = self.position;
        if self.eat("(") && self.at_type() {
            let ty = self.type_name()?;
            if self.eat(")") {
                return Ok(Some(ty));
            }
        }
        self.position = before;
        Ok(None)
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
        while ["[", "(", ".", "->", "++", "--"].contains(&&*self.peek().text) {
            if suffixes > 0 {
                self.deepen()?;
            }
            suffixes += 1;
            let (start, inner) = (expr.span, Box::new(expr));
            let kind = match &*self.advance().text {
                "[" => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    ExprKind::Index(inner, Box::new(index))
                }
                "(" => ExprKind::Call(inner, self.list(")", Self::assignment)?),
                "." => ExprKind::Member(inner, self.name()?),
                "->" => {
                    let object = Expr { kind: ExprKind::Unary(UnaryOp::Dereference, inner), span: start };
                    ExprKind::Member(Box::new(object), self.name()?)
                }
                symbol => ExprKind::Count {
                    op: if symbol == "++" { Arith::Add } else { Arith::Sub },
                    postfix: true,
                    target: inner,
                },
            };
            expr = self.node(start, kind);
        }
        Ok(expr)
    }

    fn primary(&mut self) -> Result<Expr> {
        let token = self.peek();
        let kind = match (token.kind, &*token.text) {
            (Kind::Number, _) => {
                literal::number(self.advance()).map(|(ty, bits)| ExprKind::Literal(ty, bits))?
            }
            (Kind::Character, _) => ExprKind::Literal(Scalar::I8, literal::character(self.advance())?),
            (Kind::Text, _) => {
                let parts = std::iter::from_fn(|| (self.peek().kind == Kind::Text).then(|| self.advance()));
                ExprKind::Text(parts.flat_map(literal::bytes).collect())
            }
            (_, "true" | "false") => ExprKind::Literal(Scalar::Bool, self.advance().is("true").into()),
            (_, "nullptr") => self.expect("nullptr").map(|()| ExprKind::Null)?,
            (_, "(") => self.bracketed()?.kind,
            (_, "{") => return self.bracketed_list(),
            (_, "static_cast" | "reinterpret_cast" | "const_cast") => {
                self.advance();
                self.expect("<")?;
                let ty = self.type_name()?;
                self.expect(">")?;
                ExprKind::Cast(ty, Box::new(self.bracketed()?))
            }
            (_, "new" | "delete") => {
                return unsupported(token.span, "allocating in a kernel is", "use a local array or a buffer");
            }
            (_, "[") if self.ahead(1).kind == Kind::Number => {
                bail!(token.span, "a list of values cannot stand in square brackets"; "write it in braces: `{{1, 2, 3}}`")
            }
            (_, "<" | ">" | "=")
                if !token.after_space && ["=", "==", "!=", "<"].contains(&&*self.previous().text) =>
            {
                bail!(self.previous().span.to(token.span), "`{}{}` is not an operator", self.previous().text, token.text;
                    "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`")
            }
            (_, "[") => return unsupported(token.span, "lambdas are", "write a `__device__` function"),
            (_, "alignof") => {
                self.advance();
                self.expect("(")?;
                let ty = self.type_name()?;
                self.expect(")").map(|()| ExprKind::AlignOf(ty))?
            }
            _ if self.at_type() && ["(", "{"].contains(&&*self.ahead(self.peek_name().1).text) => {
                let name =
                    if self.at_name() { self.qualified_name()?.text } else { self.advance().text.clone() };
                let kind = declaration::basic_type(&[&name]).unwrap_or(TypeKind::Named(name));
                ExprKind::Cast(
                    TypeExpr { kind, is_const: false, span: token.span },
                    Box::new(self.bracketed_list()?),
                )
            }
            _ if self.at_name() || self.at("::") => {
                let name = self.qualified_name()?.text;
                let name = if token.is("::") { format!("::{name}").into() } else { name };
                let is_template = self.template_names.contains(&self.previous().text) && self.at("<");
                ExprKind::Name(name, if is_template { self.template_arguments()? } else { Vec::new() })
            }
            _ => {
                return Err(self.expected(
                    "a value",
                    "a value is a number, a variable, a call or a calculation with them",
                ));
            }
        };
        Ok(self.node(token.span, kind))
    }
}

fn chain(first: Expr, rest: Vec<(BinaryOp, Expr)>) -> Expr {
    match rest.last() {
        Some((_, last)) => {
            Expr { span: first.span.to(last.span), kind: ExprKind::Chain(Box::new(first), rest) }
        }
        None => first,
    }
}
