//! What operators work on: literals, names, casts and brackets.

use super::{Parser, specifiers, unsupported};
use crate::cuda::ast::{CastForm, Expr, ExprKind, Ident, New, Path, TypeSyntax};
use crate::cuda::basic::Basic;
use crate::cuda::lexer::Kind;
use crate::cuda::{Error, Result, literal};
use crate::diagnostic::{ErrorKind, Span, bail};

pub fn no_allocation(span: Span) -> Error {
    unsupported(
        span,
        "allocating in a kernel is",
        "use a local array or a buffer",
    )
}

impl Parser<'_> {
    /// Brackets come first and alone, so that deep nesting keeps only small frames on the stack.
    pub(super) fn primary(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        match &*self.peek().text {
            "(" if self.ahead(1).is("{") => Err(unsupported(
                start,
                "statements inside an expression are",
                "write a function or a lambda",
            )),
            "(" => self.bracketed().map(|mut inner| {
                (inner.span, inner.is_bracketed) = (self.since(start), true);
                inner
            }),
            "{" => self.bracketed_list(),
            _ => self.atom(),
        }
    }

    fn atom(&mut self) -> Result<Expr> {
        let token = self.peek();
        let kind = match (token.kind, &*token.text) {
            (Kind::Number, text) if let Some(suffix) = self.own_suffix(text) => {
                self.own_literal(suffix)?
            }
            (Kind::Number, _) => {
                let (scalar, bits) = literal::number(self.advance())?;
                ExprKind::Literal(literal::type_of(token, scalar), bits)
            }
            (Kind::Character, _) => {
                ExprKind::Literal(Basic::Char, literal::character(self.advance())?)
            }
            (_, "u8") if self.ahead(1).kind == Kind::Text => {
                self.advance();
                return self.atom();
            }
            (_, "L" | "u" | "U") if matches!(self.ahead(1).kind, Kind::Text | Kind::Character) => {
                return Err(unsupported(
                    token.span,
                    "wide characters are",
                    "remove the letter in front",
                ));
            }
            (Kind::Text, _) => self.text(),
            (_, "true" | "false") => {
                ExprKind::Literal(Basic::Bool, self.advance().is("true").into())
            }
            (_, "nullptr") => self
                .expect("nullptr")
                .map(|()| ExprKind::Literal(Basic::Null, 0))?,
            (_, "this") => {
                let name = Ident::new("this", self.advance().span);
                self.mention(&name);
                ExprKind::This
            }
            (_, "static_cast") => self.named_cast(CastForm::Static)?,
            (_, "const_cast") => self.named_cast(CastForm::Const)?,
            (_, "reinterpret_cast") => self.named_cast(CastForm::Reinterpret)?,
            (_, "dynamic_cast") if self.tables.is_whole => self.named_cast(CastForm::Dynamic)?,
            (_, ".") if self.previous().is_any("{ ,") && self.ahead(2).is("=") => {
                let field = Ident::new(&self.ahead(1).text, self.ahead(1).span);
                self.position += 3;
                ExprKind::Designated(field, self.stacked(Self::assignment)?)
            }
            (_, "new") if self.ahead(1).is("(") || self.tables.is_whole => self.allocation()?,
            (_, "::") if self.ahead(1).is("new") => {
                self.advance();
                return self.atom();
            }
            (_, "new" | "delete") => return Err(no_allocation(token.span)),
            (_, word @ ("dynamic_cast" | "typeid" | "noexcept" | "throw")) => {
                return Err(unsupported(
                    token.span,
                    &format!("`{word}` is"),
                    "decide with a template or an `if`",
                ));
            }
            (_, word) if word.starts_with("__is_") && self.ahead(1).is("(") => {
                let name = self.name()?;
                self.advance();
                ExprKind::Trait(name, self.list(")", Self::template_argument)?)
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
            (_, "alignof" | "__alignof__" | "__alignof") => {
                self.advance();
                self.expect("(")?;
                if !self.at_type() && self.tables.is_declared(&self.peek().text) {
                    return Err(unsupported(
                        token.span,
                        "the alignment of a variable is",
                        "give its type",
                    ));
                }
                let ty = self.nested(Self::type_name)?;
                self.expect(")").map(|()| ExprKind::AlignOf(ty))?
            }
            _ if !self.at_name()
                && self.at_type()
                && (self.at_any("typename decltype") || self.ahead(1).is_any("( {")) =>
            {
                self.eat("typename");
                let ty = match specifiers::basic_type(&[&self.peek().text]) {
                    Some(kind) => kind.at(self.advance().span),
                    None => self.named_type(&mut Vec::new(), false)?,
                };
                ExprKind::Cast(CastForm::Any, ty, self.bracketed_list()?)
            }
            _ if self.at_name() || self.at_any(":: operator decltype") => self.named_value()?,
            _ => {
                return Err(self.expected(
                    "a value",
                    "a value is a number, a variable, a call or a calculation with them",
                ));
            }
        };
        Ok(self.node(token.span, kind))
    }

    fn named_cast(&mut self, form: CastForm) -> Result<ExprKind> {
        self.advance();
        self.expect("<")?;
        let ty = self.nested(Self::type_name)?;
        self.expect(">")?;
        Ok(ExprKind::Cast(form, ty, self.bracketed()?))
    }

    /// `new (placement) T(…)`.
    fn allocation(&mut self) -> Result<ExprKind> {
        let is_global = self.previous().is("::");
        self.advance();
        let mut placement = Vec::new();
        let mut bracketed = self.bracketed_type()?;
        if bracketed.is_none() && self.eat("(") {
            placement = self.values(")")?;
            bracketed = self.bracketed_type()?;
        }
        if placement.is_empty() && !self.tables.is_whole {
            return Err(no_allocation(self.previous().span));
        }
        let ty = match bracketed {
            Some(ty) => ty,
            None => self.nested(Self::type_name)?,
        };
        let value = self
            .at_any("( {")
            .then(|| self.bracketed_list())
            .transpose()?;
        Ok(ExprKind::New(Box::new(New {
            is_global,
            placement,
            ty,
            value,
        })))
    }

    /// Strings in a row, perhaps with a suffix that an operator is named after.
    fn text(&mut self) -> ExprKind {
        let start = self.peek().span;
        let mut bytes = Vec::new();
        while self.peek().kind == Kind::Text {
            bytes.append(&mut literal::bytes(self.advance()));
        }
        let suffix = self.peek();
        if !self.at_name() || suffix.after_space || !self.is_suffix(&suffix.text) {
            return ExprKind::Text(bytes);
        }
        let length = ExprKind::Literal(Basic::ULong, bytes.len() as u64).at(start);
        let text = self.node(start, ExprKind::Text(bytes));
        self.advance();
        self.literal_call(&suffix.text, suffix.span, vec![text, length])
    }

    fn is_suffix(&self, suffix: &str) -> bool {
        self.tables.is_declared(&format!("operator\"\"{suffix}"))
    }

    fn literal_call(&self, suffix: &str, span: Span, arguments: Vec<Expr>) -> ExprKind {
        let name = Ident::new(&format!("operator\"\"{suffix}"), span);
        ExprKind::Call(
            ExprKind::Name(Path::of(name, self.order())).at(span),
            arguments,
        )
    }

    /// Where a number's suffix starts, if an operator is named after it.
    fn own_suffix(&self, number: &str) -> Option<usize> {
        let digits = number.trim_end_matches(char::is_alphabetic);
        let at = number.find('_').unwrap_or(digits.len());
        (at < number.len() && self.is_suffix(&number[at..])).then_some(at)
    }

    /// `48_KiB`, whose suffix starts at this byte.
    fn own_literal(&mut self, suffix: usize) -> Result<ExprKind> {
        let mut token = self.advance().clone();
        let whole = token.text.clone();
        token.text = whole[..suffix].into();
        let (scalar, bits) = literal::number(&token)?;
        let basic = if scalar.is_float() {
            Basic::LongDouble
        } else {
            Basic::ULongLong
        };
        let value = ExprKind::Literal(basic, bits).at(token.span);
        Ok(self.literal_call(&whole[suffix..], token.span, vec![value]))
    }

    /// A name, or a type's name with the values that build one.
    fn named_value(&mut self) -> Result<ExprKind> {
        let path = self.path(false)?;
        let is_type = || {
            self.meaning_of(&path.root, &path.segments)
                .is_some_and(|it| it.is_type())
        };
        if self.at("{") && (is_type() || path.is_qualified()) || self.at("(") && is_type() {
            let span = path.span;
            return Ok(ExprKind::Cast(
                CastForm::Any,
                TypeSyntax::Named(path).at(span),
                self.bracketed_list()?,
            ));
        }
        if path.is_qualified() {
            // `Base::f()` may need the object.
            self.mention(&Ident::new("this", path.span));
        } else {
            self.mention(&path.last().name);
        }
        Ok(ExprKind::Name(path))
    }
}
