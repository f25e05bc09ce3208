//! Expressions.

use super::*;
use crate::cuda::literal;
use crate::ir::{Arith, Scalar};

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
        let inner = self.nested(Self::expression)?;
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
        let target = self.conditional()?;
        let computes = |known: &&(&str, Arith, u8)| known.1.result(Scalar::I32) != Scalar::Bool;
        let op = match self.peek().text.strip_suffix('=') {
            Some("") => None,
            symbol => match OPERATORS.iter().filter(computes).find(|known| Some(known.0) == symbol) {
                Some(known) => Some(known.1),
                None => return Ok(target),
            },
        };
        self.advance();
        let value = self.stacked(Self::assignment)?;
        Ok(self.node(target.span, ExprKind::Assign(op, Box::new(target), Box::new(value))))
    }

    pub(super) fn conditional(&mut self) -> Result<Expr> {
        let test = self.binary(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.stacked(Self::expression)?;
        self.expect(":")?;
        let no = self.stacked(Self::assignment)?;
        Ok(self.node(test.span, ExprKind::Select(Box::new(test), Box::new(yes), Box::new(no))))
    }

    fn binary_operator(&self) -> Option<(BinaryOp, u8)> {
        match &*self.peek().text {
            "||" => Some((BinaryOp::Or, 1)),
            "&&" => Some((BinaryOp::And, 2)),
            ">" if self.in_template_arguments => None,
            symbol => OPERATORS
                .iter()
                .find(|known| known.0 == if symbol == ">" && self.ahead(1).is(">") { ">>" } else { symbol })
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
            self.position += usize::from(op == BinaryOp::Arith(Arith::Shr));
            self.depth.total += 1;
            let right = self.binary(tightness + 1)?;
            self.depth.total -= 1;
            rest.push((op, right));
        }
        Ok(chain(first, rest))
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if let Some(ty) = self.bracketed_type()? {
            let value = self.stacked(Self::unary)?;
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
        let operand = Box::new(self.stacked(Self::unary)?);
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
        if self.eat("(") && (self.at_type() || self.at_foreign_cast()) {
            let ty = self.nested(Self::type_name)?;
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
            && !self.is_declared(&self.peek().text)
            && self.peek().from_macro.is_none()
            && (next.is("*") && after.is(")")
                || next.is(")") && matches!(after.kind, Kind::Word | Kind::Number) && !after.starts_line)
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
                    let index = self.nested(Self::expression)?;
                    self.expect("]")?;
                    ExprKind::Index(inner, Box::new(index))
                }
                "(" => ExprKind::Call(inner, self.list(")", Self::assignment)?),
                "." => self.member(inner)?,
                "->" => {
                    let object = Expr { kind: ExprKind::Unary(UnaryOp::Dereference, inner), span: start };
                    self.member(Box::new(object))?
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

    fn member(&mut self, object: Box<Expr>) -> Result<ExprKind> {
        let name = self.member_name()?;
        let has_arguments = self.opens_arguments(self.position) && {
            self.position -= 1;
            let is_called = self.ahead(self.peek_name().1).is("(");
            self.position += 1;
            is_called
        };
        let arguments = if has_arguments { self.template_arguments()? } else { Vec::new() };
        Ok(ExprKind::Member(object, name, arguments.into()))
    }

    /// Brackets come first and alone, so that deep nesting keeps only small frames on the stack.
    fn primary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        match &*self.peek().text {
            "(" => self.bracketed().map(|inner| self.node(start, inner.kind)),
            "{" => self.bracketed_list(),
            _ => self.atom(),
        }
    }

    fn atom(&mut self) -> Result<Expr> {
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
            (_, "static_cast" | "reinterpret_cast" | "const_cast") => {
                self.advance();
                self.expect("<")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(">")?;
                ExprKind::Cast(ty, Box::new(self.bracketed()?))
            }
            (_, ".") if ["{", ","].contains(&&*self.previous().text) && self.ahead(2).is("=") => {
                let field = self.ahead(1).text.clone();
                self.position += 3;
                ExprKind::Designated(field, Box::new(self.stacked(Self::assignment)?))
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
            (_, "[") => self.nested(Self::lambda)?,
            (_, "alignof") => {
                self.advance();
                self.expect("(")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(")").map(|()| ExprKind::AlignOf(ty))?
            }
            _ if self.at_type() && ["(", "{"].contains(&&*self.ahead(self.peek_name().1).text) => {
                let ty = match specifiers::basic_type(&[&token.text]) {
                    Some(kind) => TypeExpr { kind, is_const: false, span: self.advance().span },
                    None => self.path(true)?.into_type(),
                };
                ExprKind::Cast(ty, Box::new(self.bracketed_list()?))
            }
            _ if self.at_name() || self.at("::") || self.at("operator") => {
                let names::Path { owner, name, arguments } = self.path(false)?;
                match owner {
                    Some(owner) => ExprKind::Scoped(owner, name.text, arguments.unwrap_or_default()),
                    None => ExprKind::Name(name.text, arguments.unwrap_or_default()),
                }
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
