//! Structs and enums.

use super::*;
use crate::ir::{Arith, Scalar};
use std::rc::Rc;

impl Parser<'_> {
    /// The name after `struct` or `enum`. From here on it is a type.
    fn tag(&mut self) -> Result<Option<Ident>> {
        while self.skip_attribute() {}
        let name = self.at_name().then(|| self.name()).transpose()?;
        name.iter().for_each(|name| self.introduce(&name.text, true));
        Ok(name)
    }

    pub(super) fn structure(&mut self, into: &mut Vec<Decl>) -> Result<TypeKind> {
        let keyword = self.advance();
        let tag = self.tag()?;
        if self.at(":") {
            return unsupported(self.peek().span, "inheritance is", "make the base a field of the struct");
        }
        if let Some(tag) = tag.as_ref().filter(|_| !self.at("{")) {
            return Ok(TypeKind::Named(tag.text.clone()));
        }
        self.expect("{")?;
        let name = tag.clone().unwrap_or_else(|| Ident { text: keyword.text.clone(), span: keyword.span });
        let mut members = Vec::new();
        while !self.eat("}") {
            if ["public", "private", "protected"].contains(&&*self.peek().text) {
                self.advance();
                self.expect(":")?;
            } else if !self.eat(";") {
                self.declaration(&mut members, Some(&name))?;
            }
        }
        if self.peek().starts_line && self.at_type() {
            self.expect(";")?;
        }
        let kind = TypeKind::Struct(Rc::new(Struct { name, is_union: keyword.is("union"), members }));
        if let Some(tag) = tag {
            let span = tag.span;
            self.declare_type(into, tag, TypeExpr { kind: kind.clone(), is_const: false, span });
        }
        Ok(kind)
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
        let ty = if self.eat(":") { self.nested(Self::type_name)? } else { int };
        self.expect("{")?;
        let enumerators = self.list("}", |parser| {
            Ok((parser.name()?, parser.eat("=").then(|| parser.assignment()).transpose()?))
        })?;
        let (mut base, mut distance) = (ExprKind::Literal(Scalar::I32, 0), 0);
        for (mut name, given) in enumerators {
            if let Some(tag) = tag.as_ref().filter(|_| scoped) {
                name.text = format!("{}::{}", tag.text, name.text).into();
            }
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
