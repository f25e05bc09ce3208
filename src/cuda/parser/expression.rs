//! Expressions.

use super::*;
use crate::cuda::literal;
use crate::ir::{Arith, Scalar};

const PREFIXES: &[(&str, UnaryOp)] = &[
    ("+", UnaryOp::Plus),
    ("-", UnaryOp::Negate),
    ("!", UnaryOp::Not),
    ("~", UnaryOp::Complement),
    ("*", UnaryOp::Dereference),
    ("&", UnaryOp::AddressOf),
];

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
        let close = if self.eat("{") {
            "}"
        } else {
            self.expect("(").map(|()| ")")?
        };
        let items = self.values(close)?;
        Ok(self.node(start, ExprKind::List(items)))
    }

    pub(super) fn values(&mut self, close: &str) -> Result<Vec<Expr>> {
        self.list(close, Self::assignment)
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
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
        let yes = self.stacked(Self::expression)?;
        self.expect(":")?;
        let no = self.stacked(Self::assignment)?;
        Ok(self.node(test.span, ExprKind::Select(test, yes, no)))
    }

    fn binary_operator(&self) -> Option<(BinaryOp, u8)> {
        match &*self.peek().text {
            "||" => Some((BinaryOp::Or, 1)),
            "&&" => Some((BinaryOp::And, 2)),
            ">" if self.in_template_arguments => None,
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

    fn unary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if let Some(ty) = self.bracketed_type()? {
            let value = self.stacked(Self::unary)?;
            return Ok(self.node(start, ExprKind::Cast(ty, value)));
        }
        if !self.at_any("+ - ! ~ * & ++ -- sizeof") {
            return self.nested_postfix();
        }
        let symbol = &*self.advance().text;
        if symbol == "sizeof"
            && let Some(ty) = self.bracketed_type()?
        {
            return Ok(self.node(start, ExprKind::SizeOf(ty)));
        }
        let operand = self.stacked(Self::unary)?;

        let kind = match PREFIXES.iter().find(|known| known.0 == symbol) {
            Some(&(_, op)) => ExprKind::Unary(op, operand),
            None if symbol == "sizeof" => {
                let span = operand.span;
                ExprKind::SizeOf(TypeKind::Of(Rc::new(operand)).at(span))
            }
            None => count(symbol, false, operand),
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
        while self.at_any("[ ( . -> ++ --") {
            if suffixes > 0 {
                self.deepen()?;
            }
            suffixes += 1;
            let (start, inner) = (expr.span, expr);
            let kind = match &*self.advance().text {
                "[" => {
                    let index = self.nested(Self::expression)?;
                    self.expect("]")?;
                    ExprKind::Index(inner, index)
                }
                "(" => ExprKind::Call(inner, self.values(")")?),
                "." => self.member(inner)?,
                "->" => self.member(ExprKind::Unary(UnaryOp::Dereference, inner).at(start))?,
                symbol => count(symbol, true, inner),
            };
            expr = self.node(start, kind);
        }
        Ok(expr)
    }

    fn member(&mut self, object: Expr) -> Result<ExprKind> {
        let name = self.member_name()?;
        let has_arguments = self.opens_arguments(self.position) && {
            self.position -= 1;
            let is_called = self.ahead(self.peek_name().1).is("(");
            self.position += 1;
            is_called
        };
        let arguments = if has_arguments {
            self.template_arguments()?
        } else {
            Vec::new()
        };
        Ok(ExprKind::Member(object, name, arguments))
    }

    /// Brackets come first and alone, so that deep nesting keeps only small frames on the stack.
    fn primary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        match &*self.peek().text {
            "(" => self.bracketed().map(|mut inner| {
                inner.span = self.since(start);
                inner
            }),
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
            (Kind::Character, _) => {
                ExprKind::Literal(Scalar::I8, literal::character(self.advance())?)
            }
            (Kind::Text, _) => {
                let mut bytes = Vec::new();
                while self.peek().kind == Kind::Text {
                    bytes.append(&mut literal::bytes(self.advance()));
                }
                ExprKind::Text(bytes)
            }
            (_, "true" | "false") => {
                ExprKind::Literal(Scalar::Bool, self.advance().is("true").into())
            }
            (_, "nullptr") => self.expect("nullptr").map(|()| ExprKind::Null)?,
            (_, "static_cast" | "reinterpret_cast" | "const_cast") => {
                self.advance();
                self.expect("<")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(">")?;
                ExprKind::Cast(ty, self.bracketed()?)
            }
            (_, ".") if self.previous().is_any("{ ,") && self.ahead(2).is("=") => {
                let field = self.ahead(1).text.clone();
                self.position += 3;
                ExprKind::Designated(field, self.stacked(Self::assignment)?)
            }
            (_, "new" | "delete") => {
                return Err(unsupported(
                    token.span,
                    "allocating in a kernel is",
                    "use a local array or a buffer",
                ));
            }
            (_, "[") if self.ahead(1).kind == Kind::Number => {
                bail!(
                    ErrorKind::Syntax => token.span,
                    "a list of values cannot stand in square brackets";
                    "write it in braces: `{{1, 2, 3}}`"
                )
            }
            (_, "<" | ">" | "=") if !token.after_space && self.previous().is_any("= == != <") => {
                bail!(
                    ErrorKind::Syntax => self.previous().span.to(token.span),
                    "`{}{}` is not an operator", self.previous().text, token.text;
                    "the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`"
                )
            }
            (_, "[") => self.nested(Self::lambda)?,
            (_, "alignof") => {
                self.advance();
                self.expect("(")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(")").map(|()| ExprKind::AlignOf(ty))?
            }
            _ if self.at_type() && self.ahead(self.peek_name().1).is_any("( {") => {
                let ty = match specifiers::basic_type(&[&token.text]) {
                    Some(kind) => kind.at(self.advance().span),
                    None => self.path(true)?.into_type(),
                };
                ExprKind::Cast(ty, self.bracketed_list()?)
            }
            _ if self.at_name() || self.at_any(":: operator") => {
                let names::Path {
                    owner,
                    name,
                    arguments,
                } = self.path(false)?;
                match owner {
                    Some(owner) => {
                        ExprKind::Scoped(owner, name.text, arguments.unwrap_or_default())
                    }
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
