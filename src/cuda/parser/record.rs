//! Structs and enums.

use super::*;
use crate::ir::{Arith, Scalar};

impl Parser<'_> {
    /// The name after `struct` or `enum`. From here on it is a type.
    fn tag(&mut self) -> Result<Option<Ident>> {
        while self.skip_attribute() {}
        let name = self.at_name().then(|| self.name()).transpose()?;
        name.iter().for_each(|name| self.introduce(&name.text, Meaning::Type));
        Ok(name)
    }

    /// The attributes after `struct`, and the alignment that they ask for.
    pub(super) fn alignment(&mut self) -> Result<Option<Expr>> {
        let mut alignment = None;
        loop {
            if ["__align__", "alignas"].contains(&&*self.peek().text) && self.ahead(2).kind == Kind::Number {
                self.advance();
                alignment = Some(self.bracketed()?);
            } else if !self.skip_attribute() {
                return Ok(alignment);
            }
        }
    }

    pub(super) fn structure(&mut self, into: &mut Vec<Decl>) -> Result<TypeKind> {
        let keyword = self.advance();
        let alignment = self.alignment()?;
        if self.at_name() && self.ahead(1).is("<") {
            return Ok(self.path(true)?.into_type().kind);
        }
        let defines = ["{", ":", "final", ";"].contains(&&*self.ahead(1).text);
        if self.at_name() && !defines {
            return Ok(TypeKind::Named(self.name()?.text));
        }
        let tag = self.tag()?;
        if let Some(tag) = tag.as_ref().filter(|_| self.at(";")) {
            return Ok(TypeKind::Named(tag.text.clone()));
        }
        let name = tag.clone().unwrap_or_else(|| Ident { text: keyword.text.clone(), span: keyword.span });
        let kind = self.members(keyword, name, alignment)?;
        if self.peek().starts_line && self.at_type() {
            self.expect(";")?;
        }
        let ty = TypeExpr { kind: kind.clone(), is_const: false, span: keyword.span };
        match tag {
            Some(tag) => self.declare_type(into, tag, ty),
            // The fields of `union { … };` belong to the struct around it.
            None if self.at(";") => {
                let name = Ident { text: "".into(), span: keyword.span };
                into.push(Decl::Variable(Variable { name, ty, storage: Storage::default(), value: None }));
            }
            None => {}
        }
        Ok(kind)
    }

    /// From after a struct's name to its `}`.
    pub(super) fn members(
        &mut self,
        keyword: &Token,
        name: Ident,
        alignment: Option<Expr>,
    ) -> Result<TypeKind> {
        let at_access = |parser: &Self| ["public", "private", "protected"].contains(&&*parser.peek().text);
        self.eat("final");
        let mut base = None;
        if self.eat(":") {
            self.position += usize::from(at_access(self));
            base = Some(self.path(true)?.into_type());
            if self.at(",") {
                return unsupported(
                    self.peek().span,
                    "several bases are",
                    "make all but one a field of the struct",
                );
            }
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}") {
            let (start, depth) = (self.position, self.depth);
            if at_access(self) {
                self.advance();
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
        })))
    }

    /// A method that cannot be read does no harm until it is called. Any other member spoils its struct.
    fn set_method_aside(&mut self, error: Diagnostic) -> Result<()> {
        let head = self.tokens[self.position..]
            .iter()
            .position(|token| ["(", ";", "{", "~", "virtual"].contains(&&*token.text));
        let opens = head.is_some_and(|length| self.ahead(length).is("(") && !self.ahead(length + 1).is("*"));
        if !opens && !self.at("using") && !self.at("friend") || self.at("}") {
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
            Ok((if is_default { Name::default() } else { parser.name()?.text }, is_copied))
        })?;
        self.eat("__device__");
        let (start, outer) = (self.position, (self.returns, self.continues));
        let (name, storage) = (
            |text: &str| Ident { text: text.into(), span },
            Storage { is_device: true, ..Storage::default() },
        );
        let returns = TypeExpr { kind: TypeKind::Auto, is_const: false, span };
        let function = self.scoped(|parser| parser.function(name("operator()"), returns, storage))?;
        (self.returns, self.continues) = outer;
        let capture = |word: &Token| {
            let how =
                listed.iter().find(|it| it.0 == word.text).or(listed.iter().find(|it| it.0.is_empty()))?;
            (word.kind == Kind::Word).then(|| (word.text.clone(), how.1))
        };
        let (members, captures) =
            (vec![Decl::Function(function)], self.tokens[start..self.position].iter().filter_map(capture));
        let closure = Struct { name: name(LAMBDA), base: None, is_union: false, members, alignment: None };
        Ok(ExprKind::Lambda(Rc::new(closure), captures.collect()))
    }

    /// An enum is its underlying integer type, and each enumerator is a constant of that type.
    pub(super) fn enumeration(&mut self, into: &mut Vec<Decl>) -> Result<TypeKind> {
        let span = self.advance().span;
        let scoped = self.eat("class") || self.eat("struct");
        let tag = self.tag()?;
        if let Some(tag) = tag.as_ref().filter(|_| !self.at("{") && !self.at(":")) {
            return Ok(TypeKind::Named(tag.text.clone()));
        }
        let int = TypeExpr { kind: TypeKind::Scalar(Scalar::I32), is_const: false, span };
        let ty = if self.eat(":") { self.stacked(Self::type_name)? } else { int };
        self.expect("{")?;
        let enumerators = self.list("}", |parser| {
            Ok((parser.name()?, parser.eat("=").then(|| parser.assignment()).transpose()?))
        })?;
        let (mut base, mut distance) = (ExprKind::Literal(Scalar::I32, 0), 0);
        for (mut name, given) in enumerators {
            if let Some(tag) = tag.as_ref().filter(|_| scoped) {
                name.text = format!("{}::{}", tag.text, name.text).into();
            }
            self.introduce(&name.text, Meaning::Value);
            let at = |kind| Expr { kind, span: name.span };
            if given.is_some() {
                (base, distance) = (ExprKind::Name(name.text.clone(), Vec::new()), 0);
            }
            let step = (BinaryOp::Arith(Arith::Add), at(ExprKind::Literal(Scalar::I32, distance)));
            let value = given.unwrap_or_else(|| at(ExprKind::Chain(Box::new(at(base.clone())), vec![step])));
            distance += 1;
            let storage = Storage { is_constexpr: true, is_static: true, ..Storage::default() };
            into.push(Decl::Variable(Variable {
                name,
                ty: TypeExpr { is_const: true, ..ty.clone() },
                storage,
                value: Some(value),
            }));
        }
        if let Some(tag) = tag {
            self.declare_type(into, tag, ty.clone());
        }
        Ok(ty.kind)
    }
}
