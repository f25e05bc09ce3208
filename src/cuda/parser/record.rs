//! Structs and enums.

use super::*;
use crate::ir::{Arith, Scalar};

const ACCESS: &str = "public private protected";

impl Parser<'_> {
    /// The name after `struct` or `enum`. From here on it is a type.
    fn tag(&mut self) -> Result<Option<Ident>> {
        while self.skip_attribute() {}
        let name = self.at_name().then(|| self.name()).transpose()?;
        name.iter()
            .for_each(|name| self.introduce(&name.text, Meaning::Type));
        Ok(name)
    }

    /// The attributes after `struct`, and the alignment that they ask for.
    pub(super) fn alignment(&mut self) -> Result<Option<Expr>> {
        let mut alignment = None;
        loop {
            if self.at_any("__align__ alignas") && self.ahead(2).kind == Kind::Number {
                self.advance();
                alignment = Some(self.bracketed()?);
            } else if !self.skip_attribute() {
                return Ok(alignment);
            }
        }
    }

    pub(super) fn structure(&mut self, into: &mut Vec<Decl>) -> Result<TypeExpr> {
        let keyword = self.advance();
        let alignment = self.alignment()?;
        if self.at_name() && self.ahead(1).is("<") {
            return Ok(self.path(true)?.into_type());
        }
        let defines = self.ahead(1).is_any("{ : final ;");
        if self.at_name() && !defines {
            return Ok(TypeKind::Named(self.name()?.text).at(keyword.span));
        }
        let tag = self.tag()?;
        if let Some(tag) = tag.as_ref().filter(|_| self.at(";")) {
            return Ok(TypeKind::Named(tag.text.clone()).at(tag.span));
        }
        let name = tag.clone().unwrap_or_else(|| Ident {
            text: keyword.text.clone(),
            span: keyword.span,
        });
        let ty = self.members(keyword, name, alignment)?;
        if self.peek().starts_line && self.at_type() {
            self.expect(";")?;
        }

        match tag {
            Some(tag) => self.declare_type(into, tag, ty.clone()),
            // The fields of `union { … };` belong to the struct around it.
            None if self.at(";") => {
                let name = Ident::new("", keyword.span);
                into.push(Decl::Variable(Variable {
                    name,
                    ty: ty.clone(),
                    storage: Storage::default(),
                    value: None,
                }));
            }
            None => {}
        }
        Ok(ty)
    }

    /// From after a struct's name to its `}`.
    pub(super) fn members(
        &mut self,
        keyword: &Token,
        name: Ident,
        alignment: Option<Expr>,
    ) -> Result<TypeExpr> {
        self.eat("final");
        let mut base = None;
        if self.eat(":") {
            self.eat_any(ACCESS);
            base = Some(self.path(true)?.into_type());
            if self.at(",") {
                return Err(unsupported(
                    self.peek().span,
                    "several bases are",
                    "make all but one a field of the struct",
                ));
            }
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}") {
            let (start, depth) = (self.position, self.depth);
            if self.eat_any(ACCESS) {
                self.expect(":")?;
            } else if !self.eat(";")
                && let Err(error) = self.declaration(&mut members, Some(&name))
            {
                (self.position, self.depth, self.in_template_arguments) = (start, depth, false);
                self.set_method_aside(error)?;
            }
        }
        Ok(TypeKind::Struct(Rc::new(Struct {
            name,
            base,
            is_union: keyword.is("union"),
            members,
            alignment,
        }))
        .at(keyword.span))
    }

    /// A method that cannot be read does no harm until it is called. Any other member spoils its struct.
    fn set_method_aside(&mut self, error: Error) -> Result<()> {
        let head = self.tokens[self.position..]
            .iter()
            .position(|token| token.is_any("( ; { ~ virtual"));
        let opens = head
            .is_some_and(|length| self.ahead(length).is("(") && !self.ahead(length + 1).is("*"));
        if !opens && !self.at_any("using friend") || self.at("}") {
            return Err(error);
        }
        let item = self.skip_item(error)?;
        self.unread.push(item);
        Ok(())
    }

    pub(super) fn lambda(&mut self) -> Result<ExprKind> {
        let span = self.advance().span;
        let listed = self.list("]", |parser| {
            let is_copied = !parser.eat("&");
            let is_default = parser.eat("=") || !parser.at_name();
            Ok((
                if is_default {
                    Name::default()
                } else {
                    parser.name()?.text
                },
                is_copied,
            ))
        })?;
        self.eat("__device__");
        let (start, outer) = (self.position, (self.returns, self.continues));
        let storage = Storage {
            is_device: true,
            ..Storage::default()
        };
        let returns = TypeKind::Auto.at(span);
        let function = self
            .scoped(|parser| parser.function(Ident::new("operator()", span), returns, storage))?;
        (self.returns, self.continues) = outer;
        let mut captures = Vec::new();
        for word in self.tokens[start..self.position]
            .iter()
            .filter(|word| word.kind == Kind::Word)
        {
            let how = listed
                .iter()
                .find(|it| it.0 == word.text)
                .or(listed.iter().find(|it| it.0.is_empty()));
            if let Some(&(_, is_copied)) = how {
                captures.push((word.text.clone(), is_copied));
            }
        }
        Ok(ExprKind::Lambda(
            Struct::holding(Ident::new(LAMBDA, span), Decl::Function(function)),
            captures,
        ))
    }

    /// An enum is its underlying integer type, and each enumerator is a constant of that type.
    pub(super) fn enumeration(&mut self, into: &mut Vec<Decl>) -> Result<TypeExpr> {
        let span = self.advance().span;
        let scoped = self.eat_any("class struct");
        let tag = self.tag()?;
        if let Some(tag) = tag.as_ref().filter(|_| !self.at_any("{ :")) {
            return Ok(TypeKind::Named(tag.text.clone()).at(tag.span));
        }
        let int = TypeKind::Scalar(Scalar::I32).at(span);
        let ty = if self.eat(":") {
            self.stacked(Self::type_name)?
        } else {
            int
        };
        self.expect("{")?;
        let enumerators = self.list("}", |parser| {
            Ok((
                parser.name()?,
                parser.eat("=").then(|| parser.assignment()).transpose()?,
            ))
        })?;
        let (mut base, mut distance): (Option<Name>, _) = (None, 0);
        for (mut name, given) in enumerators {
            if let Some(tag) = tag.as_ref().filter(|_| scoped) {
                name.text = format!("{}::{}", tag.text, name.text).into();
            }
            self.introduce(&name.text, Meaning::Value);
            if given.is_some() {
                (base, distance) = (Some(name.text.clone()), 0);
            }
            let value = given.unwrap_or_else(|| {
                let int = |number| ExprKind::Literal(Scalar::I32, number).at(name.span);
                let base = base.clone().map_or_else(
                    || int(0),
                    |text| {
                        Ident {
                            text,
                            span: name.span,
                        }
                        .to_expr()
                    },
                );
                ExprKind::Chain(base, vec![(BinaryOp::Arith(Arith::Add), int(distance))])
                    .at(name.span)
            });
            distance += 1;
            let storage = Storage {
                is_constexpr: true,
                is_static: true,
                ..Storage::default()
            };
            let mut ty = ty.clone();
            ty.is_const = true;
            into.push(Decl::Variable(Variable {
                name,
                ty,
                storage,
                value: Some(value),
            }));
        }
        if let Some(tag) = tag {
            self.declare_type(into, tag, ty.clone());
        }
        Ok(ty)
    }
}
