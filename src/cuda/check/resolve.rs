//! From types as written to types.

use super::scopes::{Entity, ScopeKind};
use super::unknown::Role;
use super::{Checker, Context, is_misfit};
use crate::cuda::ast::{self, Binds, Name, Parameter, Path, TypeExpr, TypeSyntax};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Category, ExprNode, Qualifiers, Type, TypeKind};
use crate::cuda::{MAX_DEVICE_BYTES, MAX_NESTING, Result};
use crate::diagnostic::{Limit, Span, bail};

/// In a whole program.
const MAX_OBJECT_BYTES: u64 = 1 << 31;

/// What `auto` is bound to, under a name that no source can spell.
pub const AUTO: &str = "(auto)";

impl<'a> Checker<'a> {
    pub(super) fn resolve(&mut self, written: &'a TypeExpr) -> Result<Type> {
        let ty = match written.kind {
            TypeSyntax::Basic(basic) => Type::of(basic),
            _ => self.nested(Weight::Node, written.span, |checker| {
                checker.resolve_kind(written)
            })?,
        };
        self.check_depth(ty, written.span)?;
        Ok(self
            .types()
            .qualified(ty, Qualifiers::new(written.is_const, written.is_volatile)))
    }

    /// A chain of `typedef`s can nest a type without nesting the source.
    pub(super) fn check_depth(&self, ty: Type, span: Span) -> Result<()> {
        if self.types().depth(ty) > MAX_NESTING + 1 {
            bail!(Limit::Nesting => span, "this type is nested deeper than the limit of 128"; "use a flat array");
        }
        Ok(())
    }

    pub(super) fn opaque(&mut self) -> Type {
        self.module.types.intern(TypeKind::Opaque)
    }

    /// Checks an expression in a type. In a pattern, one that needs a template's parameter gives nothing.
    pub(super) fn unless_dependent<T>(
        &mut self,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.in_context(
            Context {
                is_pattern: false,
                ..self.context
            },
            check,
        ) {
            Err(error) if self.context.is_pattern && is_misfit(&error) => Ok(None),
            checked => checked.map(Some),
        }
    }

    fn resolve_kind(&mut self, written: &'a TypeExpr) -> Result<Type> {
        let span = written.span;
        match &written.kind {
            TypeSyntax::Basic(basic) => Ok(Type::of(*basic)),
            TypeSyntax::Auto | TypeSyntax::DecltypeAuto => {
                match self.scopes[self.context.scope].names.get(AUTO) {
                    Some(&(_, Entity::Type(ty))) => Ok(ty),
                    _ => {
                        bail!(span, "`auto` needs a value to take its type from"; "write the type out")
                    }
                }
            }
            TypeSyntax::Named(path) => {
                let entity = self.path(path, Role::Type)?;
                self.as_type(entity, path)
            }
            TypeSyntax::Tagged(path) => match self.find_path(path, true)? {
                Some(entity) => self.as_type(entity, path),
                None => self.bare_class(path.last().name.clone()),
            },
            TypeSyntax::Class(syntax) => self.unnamed_class(syntax),
            TypeSyntax::Enum(definition) => self.enum_type(definition),
            TypeSyntax::Pointer(to) => match self.resolve(to)? {
                to if self.types().is_reference(to) => {
                    bail!(span, "there are no pointers to references"; "remove the `&`")
                }
                to => Ok(self.module.types.pointer(to)),
            },
            TypeSyntax::Reference(to, binds) => match self.resolve(to)? {
                to if to.is_void() => {
                    bail!(span, "there are no references to `void`"; "use a `void*`")
                }
                to => Ok(self.module.types.reference(to, *binds)),
            },
            TypeSyntax::Array(element, length) => self.array_type(element, length.as_deref()),
            TypeSyntax::Function(signature) => {
                let returns = self.resolve(&signature.returns)?;
                let mut parameters = Vec::new();
                for parameter in &signature.parameters {
                    for ty in self.parameter_types(parameter)? {
                        parameters.push(ty.bare());
                    }
                }
                Ok(self.module.types.function(returns, &parameters))
            }
            TypeSyntax::Of(expr) => {
                match self.unless_dependent(|checker| checker.declared_type(expr))? {
                    Some(ty) => Ok(ty),
                    None => Ok(self.opaque()),
                }
            }
            TypeSyntax::Underlying(inner) => {
                match self.resolve(inner).map(|ty| (ty, self.types().kind(ty)))? {
                    (_, TypeKind::Enum(id)) => Ok(Type::of(self.types().enums[id].underlying)),
                    (ty, _) if self.types().is_dependent(ty) => Ok(self.opaque()),
                    (ty, _) => {
                        bail!(span, "{} is not an enum", self.described(ty); "only an enum has an underlying type")
                    }
                }
            }
        }
    }

    pub(super) fn as_type(&mut self, entity: Entity, path: &'a Path) -> Result<Type> {
        let name = &path.last().name;
        let mut applied = self.applied(entity, path.last())?;
        if let Entity::Template(_) = applied {
            applied = self.instance_of(applied, &[], name)?;
        }
        match applied {
            Entity::Type(ty) => Ok(ty),
            Entity::Space(_) => {
                bail!(path.span, "`{}` is a namespace, not a type", name.text; "name one of its members, after `::`")
            }
            Entity::Functions(_) => {
                bail!(path.span, "`{}` is a function, not a type", name.text; "an operator or a `;` may be missing after it")
            }
            _ => {
                bail!(path.span, "`{}` is a variable, not a type", name.text; "an operator or a `;` may be missing after it")
            }
        }
    }

    fn array_type(&mut self, element: &'a TypeExpr, length: Option<&'a ast::Expr>) -> Result<Type> {
        let ty = self.resolve(element)?;
        if self.types().is_reference(ty) {
            bail!(element.span, "there are no arrays of references"; "keep pointers");
        } else if !self.types().is_dependent(ty)
            && !self.types().is_class(self.types().innermost_element(ty))
        {
            self.size_of(ty, element.span)?;
        }
        let Some(length) = length else {
            return Ok(self.module.types.array(ty, None));
        };
        let rows = match self.placeholder(length)? {
            Some(parameter) => parameter,
            None => match self.unless_dependent(|checker| checker.array_length(length))? {
                Some(length) => return Ok(self.module.types.array(ty, Some(length))),
                None => self.opaque(),
            },
        };
        Ok(self
            .module
            .types
            .intern(TypeKind::Rows(ty.bare(), rows))
            .with(ty.qualifiers()))
    }

    fn array_length(&mut self, expr: &'a ast::Expr) -> Result<u32> {
        let hint = if self.is_on_host() {
            "use a `#define` or a `const` with a fixed value. Only a local array's may vary"
        } else {
            "use a `#define` or a `const` with a fixed value. For shared memory that the launch \
             sizes, write `extern __shared__ int s[];`"
        };
        match self.constant_integer(expr, "an array's length", hint)? {
            length @ 1.. => Ok(length.min(u32::MAX.into()) as u32),
            length => {
                bail!(expr.span, "an array cannot have {length} elements"; "it needs at least one")
            }
        }
    }

    /// One type, or one for each of a pack. An array or a function is a pointer here.
    pub(super) fn parameter_types(&mut self, parameter: &'a Parameter) -> Result<Vec<Type>> {
        let adjusted = |checker: &mut Self| -> Result<Type> {
            let ty = checker.resolve(&parameter.ty)?;
            match checker.types().kind(ty) {
                _ if ty.is_void() => {
                    bail!(parameter.ty.span, "a parameter cannot be `void`"; "give it a type, or make it a pointer")
                }
                TypeKind::Array(..) | TypeKind::Rows(..) | TypeKind::Function(..) => {
                    Ok(checker.module.types.decayed(ty))
                }
                _ => Ok(ty),
            }
        };
        match &parameter.packs {
            Some(names) => self.expanded_types(names, parameter.ty.span, adjusted),
            None => Ok(vec![adjusted(self)?]),
        }
    }

    /// `decltype`.
    fn declared_type(&mut self, written: &'a ast::Expr) -> Result<Type> {
        let expr = self.strictly(|checker| checker.expr(written))?;
        self.declared_type_of(written, &expr)
    }

    pub(super) fn declared_type_of(
        &mut self,
        written: &'a ast::Expr,
        expr: &ExprNode,
    ) -> Result<Type> {
        let named = match &written.kind {
            _ if written.is_bracketed => None,
            ast::ExprKind::Name(path) => Some((self.path(path, Role::Value)?, path)),
            ast::ExprKind::Member { member, .. } => self
                .class_holding(expr)
                .map(|class| (Entity::Field(class), &**member)),
            _ => None,
        };
        Ok(match named {
            Some((Entity::Local(local), _)) => self.locals[local].declared,
            Some((Entity::Field(class), path)) => self
                .field_named(class, &path.last().name)?
                .map_or(expr.ty, |field| field.ty),
            Some(_) => expr.ty,
            None => match expr.category {
                Category::Prvalue => expr.ty,
                _ if matches!(written.kind, ast::ExprKind::Member { .. })
                    && !written.is_bracketed =>
                {
                    expr.ty
                }
                Category::Lvalue => self.module.types.reference(expr.ty, Binds::Lvalue),
                Category::Xvalue => self.module.types.reference(expr.ty, Binds::Rvalue),
            },
        })
    }

    /// Resolves a type in which `auto` stands for `ty`.
    pub(super) fn resolve_with_auto(&mut self, written: &'a TypeExpr, ty: Type) -> Result<Type> {
        let scope = self.open_scope(self.context.scope, ScopeKind::Block);
        self.bind(scope, &Name::from(AUTO), Entity::Type(ty));
        self.in_scope(scope, |checker| checker.resolve(written))
    }

    /// Completes the type, too.
    pub(super) fn size_of(&mut self, ty: Type, span: Span) -> Result<u32> {
        if let Some(class) = self.types().class(self.types().innermost_element(ty)) {
            self.complete_class(class, span)?;
        }
        match self.types().bytes(ty) {
            Some(bytes) => self.within_limit(bytes, span),
            None if self.types().is_array(ty) => {
                bail!(span, "this array has no length"; "give it one, as in `[32]`")
            }
            None => {
                bail!(span, "{} has no size here", self.described(ty); "use a pointer to it, or another type")
            }
        }
    }

    pub(super) fn within_limit(&self, bytes: u64, span: Span) -> Result<u32> {
        if self.unit.is_whole && bytes >= MAX_OBJECT_BYTES {
            bail!(Limit::DeviceMemory => span,
                "this is not below the limit of 2 GiB for one object"; "make it smaller");
        } else if !self.unit.is_whole && bytes > MAX_DEVICE_BYTES {
            bail!(Limit::DeviceMemory => span,
                "this is larger than the limit of 64 MiB for all of the device's memory";
                "make it smaller");
        }
        Ok(bytes as u32)
    }
}
