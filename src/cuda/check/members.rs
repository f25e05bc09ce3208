//! `.` and `->`.

use super::Checker;
use super::initialization::Given;
use super::layout::Member;
use super::lookup::Search;
use super::operators::Resolved;
use super::scopes::Entity;
use super::special_members::ASSIGNMENT;
use crate::cuda::ast::{self, Ident, Order, Path, UnaryOp};
use crate::cuda::typed::{
    Category, ClassId, Expr, ExprKind, ExprNode, Field, Qualifiers, Type, TypeKind,
};
use crate::cuda::{Error, MAX_NESTING, Result, builtins};
use crate::diagnostic::{Span, bail, closest, fault};
use crate::words;

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn member(
        &mut self,
        object: &'a ast::Expr,
        is_arrow: bool,
        member: &'a Path,
        span: Span,
    ) -> Result<Expr> {
        let field = &member.last().name;
        if let Some((name, axes)) = self
            .axes_named(object)?
            .and_then(|name| Some((name, builtins::axes(name)?)))
        {
            let Some(axis) = ["x", "y", "z"]
                .iter()
                .position(|axis| **axis == *field.text)
            else {
                bail!(field.span, "`{name}` has no part `{}`", field.text; "its parts are `x`, `y` and `z`");
            };
            self.note_device_use(span);
            return Ok(ExprKind::Special(axes(axis as u8)).value(Type::UINT, span));
        }
        let object = self.object(object, is_arrow)?;
        match self.find_member(&object, member)? {
            Some(entity) => self.member_value(object, entity, member, span),
            None => Err(self.no_field(object.ty, field)),
        }
    }

    /// What stands before `.`, or what that before `->` points to.
    pub(super) fn object(&mut self, written: &'a ast::Expr, is_arrow: bool) -> Result<Expr> {
        let (mut object, span) = (self.expr(written)?, written.span);
        if !is_arrow {
            return Ok(object);
        }
        for _ in 0..MAX_NESTING {
            let ty = object.ty;
            if !self.types().is_class(ty) {
                break;
            }
            match self.overloaded("->", vec![Given::Expr(object)], span)? {
                Resolved::Called(next) => object = next,
                Resolved::Builtin(_) => {
                    bail!(span, "{} is neither a pointer nor an array", self.described(ty); "write `.` in place of `->`")
                }
            }
        }
        self.unary(UnaryOp::Dereference, object, span)
    }

    pub(super) fn find_member(
        &mut self,
        object: &ExprNode,
        member: &'a Path,
    ) -> Result<Option<Entity>> {
        let name = &member.last().name;
        let Some(mut class) = self.types().class(object.ty) else {
            return Ok(None);
        };
        if member.is_qualified() {
            let inside = self.in_scope(self.classes[class].scope, |checker| {
                checker.qualifier(member)
            });
            let owner = if let Ok(Some(owner)) = inside {
                Some(owner)
            } else {
                self.qualifier(member)?
            };
            match owner {
                Some(Entity::Type(base)) if self.derivation(object.ty, base)?.is_some() => {
                    class = self.types().class(base).unwrap_or(class)
                }
                _ => return Ok(None),
            }
        }
        self.complete_class(class, name.span).or_else(|error| {
            if self.context.is_unevaluated {
                Ok(())
            } else {
                Err(error)
            }
        })?;
        if &*name.text == ASSIGNMENT {
            return self
                .assignments(class, name.span)
                .map(|set| Some(Entity::Functions(set)));
        }
        self.class_member(class, Search::new(name, Order::MAX), true)
    }

    pub(super) fn member_value(
        &mut self,
        mut object: Expr,
        entity: Entity,
        member: &'a Path,
        span: Span,
    ) -> Result<Expr> {
        let Entity::Field(class) = entity else {
            let value = self
                .entity_value(entity, member, span)
                .and_then(|given| self.plain_expr(given))?;
            return self.after_object(object, value, span);
        };
        if member.is_qualified()
            && let Ok(Some(Entity::Type(base))) = self.qualifier(member)
            && self.derivation(object.ty, base)?.is_some()
        {
            object = self.as_base(object, base)?;
        }
        self.field_of(object, class, &member.last().name, span)
    }

    /// A static member needs no object, but what gives the object still runs.
    pub(super) fn after_object(&mut self, object: Expr, value: Expr, span: Span) -> Result<Expr> {
        match object.kind {
            ExprKind::Local(_) | ExprKind::Global(_) => Ok(value),
            _ => self.comma(object, value, span),
        }
    }

    /// The object that a member of `class` belongs to, where it is named without one.
    pub(super) fn implicit_object(
        &mut self,
        class: ClassId,
        name: &str,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.classes[class].ty;
        match self.this_object(span)? {
            Some(object) if self.derivation(object.ty, ty)?.is_some() => Ok(object),
            _ if self.context.is_unevaluated => Ok(ExprKind::Nothing.lvalue(ty, span)),
            _ => {
                bail!(span, "`{name}` belongs to each `{}`, and here is none", self.types().spelt(ty);
                "name the object, as in `object.{name}`. Pointers to members are not supported")
            }
        }
    }

    pub(super) fn field_of(
        &mut self,
        object: Expr,
        class: ClassId,
        name: &Ident,
        span: Span,
    ) -> Result<Expr> {
        let Some(member) = self.field_named(class, name)? else {
            return Err(self.no_field(object.ty, name));
        };
        if self.context.is_strict {
            self.check_access(
                class,
                self.declarations_named(class, &name.text).first().copied(),
                span,
            )?;
        }
        let object = self.as_base(object, self.classes[class].ty)?;
        Ok(self.member_of(object, member, span))
    }

    pub(super) fn member_of(
        &self,
        object: Expr,
        Member {
            ty,
            offset,
            bits,
            is_mutable,
        }: Member,
        span: Span,
    ) -> Expr {
        if let TypeKind::Reference(to, _) = self.types().kind(ty) {
            return ExprKind::Referred { object, offset }.lvalue(to, span);
        }
        let qualifiers = object
            .ty
            .qualifiers()
            .without(Qualifiers::new(is_mutable, false));
        let category = if object.category == Category::Lvalue {
            Category::Lvalue
        } else {
            Category::Xvalue
        };
        ExprKind::Part {
            object,
            offset: offset.into(),
            bits,
        }
        .of(ty.with(qualifiers), category, span)
    }

    pub(super) fn part_of(&self, object: Expr, field: &Field, span: Span) -> Expr {
        self.member_of(
            object,
            Member {
                ty: field.ty,
                offset: field.offset,
                bits: field.bits,
                is_mutable: false,
            },
            span,
        )
    }

    /// The class whose field an expression names.
    pub(super) fn class_holding(&self, expr: &ExprNode) -> Option<ClassId> {
        match &expr.kind {
            ExprKind::Part { object, .. } | ExprKind::Referred { object, .. } => {
                self.types().class(object.ty)
            }
            _ => None,
        }
    }

    fn no_field(&self, ty: Type, field: &Ident) -> Error {
        let hint = match self.types().kind(ty) {
            TypeKind::Class(_) => {
                let mut layouts = vec![self.fields_of(ty)];
                let mut names = Vec::new();
                while let Some(layout) = layouts.pop().filter(|_| names.len() < 256) {
                    for field in &layout.fields {
                        if field.name.is_empty() {
                            layouts.push(self.fields_of(field.ty))
                        } else {
                            names.push(field.name.clone())
                        }
                    }
                }
                match closest(&field.text, names.iter().map(|it| &**it)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if names.is_empty() => "it has no fields".into(),
                    None => format!(
                        "it has {}",
                        words::code_list(names.iter().map(|it| &**it).take(12), "and")
                    ),
                }
            }
            TypeKind::Pointer(to) if self.types().is_class(to) => {
                "through a pointer, write `->` in place of `.`".into()
            }
            TypeKind::Pointer(_) | TypeKind::Array(..) => {
                "only structs have fields; pass a length as a parameter".into()
            }
            _ => "only structs have fields".into(),
        };
        fault!(field.span, "{} has no field `{}`", self.described(ty), field.text; "{hint}")
    }
}
