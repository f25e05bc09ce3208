//! Names for the parts of an object: structured bindings, and the fields of a union without a name.

use super::conversions::Style;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::Entity;
use super::variables::Source;
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Binds, Decl, Ident, Order, TypeSyntax, Variable};
use crate::cuda::items::SpaceId;
use crate::cuda::typed::{
    Argument, Category, Expr, ExprKind, Field, LocalId, Qualifiers, Stmt, Type, TypeKind,
};
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::words;

impl<'a> Checker<'a> {
    pub(super) fn bindings(
        &mut self,
        declaration: &'a Decl,
        names: &[Ident],
        variable: &'a Variable,
        source: Source,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let (span, order) = (declaration.name().span, declaration.path.order);
        let (given, _) = self.sole_value(declaration.name(), variable, source)?;
        let value = self.plain_expr(given)?;
        let whole =
            if self.types().is_array(value.ty) && matches!(variable.ty.kind, TypeSyntax::Auto) {
                let ty = value.ty.with(Qualifiers::new(variable.ty.is_const, false));
                let (local, copy) = (
                    self.new_local(declaration.name().clone(), ty),
                    self.array_copy(value)?,
                );
                self.finish_variable(local, copy, span, into)
                    .map(|()| local)?
            } else {
                self.local_variable(declaration, variable, Source::Checked(value), into)?
            };
        let parts = self.parts_to_bind(whole, names.len(), span)?;
        for (name, (part, declared)) in names.iter().zip(parts) {
            self.name_part(name, order, part, declared, into)?;
        }
        Ok(())
    }

    /// Each with the type that `decltype` gives its name.
    fn parts_to_bind(
        &mut self,
        whole: LocalId,
        count: usize,
        span: Span,
    ) -> Result<Vec<(Expr, Type)>> {
        let ty = self.types().referred(self.module.locals[whole].ty);
        let check_count = |checker: &Self, has: usize| -> Result<()> {
            if has != count {
                bail!(span, "{} has {}, and here are {}", checker.described(ty), words::count(has as u64, "part"), words::count(count as u64, "name");
                    "give each part one name");
            }
            Ok(())
        };
        let mut parts = Vec::new();
        if let Some(length) = self.tuple_size(ty, span)? {
            check_count(self, length)?;
            for index in 0..length {
                parts.push(self.tuple_element(whole, index, span)?);
            }
        } else if let TypeKind::Array(element, Some(length)) = self.types().kind(ty) {
            check_count(self, length as usize)?;
            for index in 0..length {
                let field = Field {
                    name: Default::default(),
                    ty: element,
                    offset: index * self.types().size(element),
                    bits: None,
                    is_base: false,
                };
                let part = self
                    .local_value(whole, span)
                    .map(|object| self.part_of(object, &field, span))?;
                parts.push((part, element.with(ty.qualifiers())));
            }
        } else {
            let fields = self.data_members(ty);
            check_count(self, fields.len())?;
            for field in fields {
                let part = self
                    .local_value(whole, span)
                    .map(|object| self.part_of(object, &field, span))?;
                parts.push((part, self.types().qualified(field.ty, ty.qualifiers())));
            }
        }
        Ok(parts)
    }

    /// A class's own fields or, if it has none, those of its bases.
    fn data_members(&self, ty: Type) -> Vec<Field> {
        let mut fields = self.fields_of(ty).fields.clone();
        while let Some(at) = fields.iter().position(|field| field.is_base) {
            let base = fields.remove(at);
            let inner = self.fields_of(base.ty);
            fields.splice(
                at..at,
                inner.fields.iter().map(|field| Field {
                    offset: base.offset + field.offset,
                    ..field.clone()
                }),
            );
        }
        fields
    }

    /// `std::name<arguments>::member`, if there is such a thing.
    fn standard_member(
        &mut self,
        name: &str,
        arguments: &[Argument],
        member: &str,
        span: Span,
    ) -> Result<Option<Entity>> {
        let (name, member) = (Ident::new(name, span), Ident::new(member, span));
        let Some(template) =
            self.within(Entity::Space(SpaceId::STD), Search::new(&name, Order::MAX))?
        else {
            return Ok(None);
        };
        let instance = self.instance_of(template, arguments, &name)?;
        Ok(fitting(self.within(instance, Search::new(&member, Order::MAX)))?.flatten())
    }

    fn tuple_size(&mut self, ty: Type, span: Span) -> Result<Option<usize>> {
        Ok(
            match self.standard_member("tuple_size", &[Argument::Type(ty)], "value", span)? {
                Some(Entity::Global(global)) => {
                    self.globals[global].constant.map(|bits| bits as usize)
                }
                Some(Entity::Constant(_, bits)) => Some(bits as usize),
                _ => None,
            },
        )
    }

    fn tuple_element(&mut self, whole: LocalId, index: usize, span: Span) -> Result<(Expr, Type)> {
        let mut object = self.local_value(whole, span)?;
        let (ty, index) = (object.ty, Argument::Value(Type::SIZE, index as u64));
        if !matches!(
            self.types().kind(self.module.locals[whole].ty),
            TypeKind::Reference(_, Binds::Lvalue)
        ) {
            object.category = Category::Xvalue;
        }
        let get = Ident::new("get", span);
        let Some(part) =
            self.call_member_or_free(object, Search::new(&get, Order::MAX), Some(vec![index]))?
        else {
            bail!(span, "{} has a `tuple_size`, but no `get`", self.described(ty); "give it one");
        };
        match self.standard_member("tuple_element", &[index, Argument::Type(ty)], "type", span)? {
            Some(Entity::Type(declared)) => Ok((part, declared)),
            _ => {
                bail!(span, "{} has a `tuple_size`, but no `tuple_element`", self.described(ty); "give it one")
            }
        }
    }

    fn name_part(
        &mut self,
        name: &Ident,
        order: Order,
        part: Expr,
        declared: Type,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        if part.bits().is_some() {
            bail!(ErrorKind::Unsupported => name.span, "a name of its own for a bit-field is not supported"; "reach it through its struct, with `.`");
        }
        let binds = if part.category == Category::Lvalue {
            Binds::Lvalue
        } else {
            Binds::Rvalue
        };
        let ty = self.module.types.reference(part.ty, binds);
        let (local, value) = (
            self.new_local(name.clone(), ty),
            self.initialize(ty, Given::Expr(part), Style::Copy)?,
        );
        self.locals[local].declared = declared;
        self.finish_variable(local, value, name.span, into)?;
        self.declare(name, order, Entity::Local(local))
    }

    pub(super) fn unnamed_union(
        &mut self,
        whole: LocalId,
        order: Order,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let (ty, span) = (self.module.locals[whole].ty, self.module.locals[whole].span);
        let Some(class) = self.types().class(ty) else {
            return Ok(());
        };
        for (text, member) in self.classes[class].by_name.clone() {
            let part = self.member_of(ExprKind::Local(whole).lvalue(ty, span), member, span);
            self.name_part(&Ident { text, span }, order, part, member.ty, into)?;
        }
        Ok(())
    }
}
