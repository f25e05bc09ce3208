//! From types as written to types with sizes.

use super::names::Role;
use super::*;
use crate::cuda::{MAX_DEVICE_BYTES, types};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub(super) struct Qualified {
    pub ty: Type,
    pub is_const: bool,
}

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub name: Name,
    pub ty: Type,
    pub offset: u32,
    pub default: Option<&'a Expr>,
}

#[derive(Clone, Default)]
pub(super) struct Layout<'a> {
    pub name: Name,
    /// Absent for the built-in vectors.
    pub definition: Option<&'a Struct>,
    instance: String,
    pub fields: Vec<Field<'a>>,
    /// Absent while its fields are being laid out.
    bytes: Option<u32>,
    alignment: u32,
}

impl<'a> Lowerer<'a> {
    /// A reference resolves to what it refers to, and `auto` is refused: callers look for those.
    pub(super) fn resolve(&mut self, written: &'a TypeExpr) -> Result<Qualified> {
        let mut resolved = self.guarded(written.span, |this| this.resolve_kind(written))?;
        resolved.is_const |= written.is_const;
        Ok(resolved)
    }

    fn resolve_kind(&mut self, written: &'a TypeExpr) -> Result<Qualified> {
        let ty = match &written.kind {
            TypeKind::Void => Type::Void,
            TypeKind::Scalar(scalar) => Type::Scalar(*scalar),
            TypeKind::Auto => {
                bail!(written.span, "`auto` needs a value to take its type from"; "write the type out")
            }
            TypeKind::Named(name) => return self.named_type(name, written.span),
            TypeKind::Struct(definition) => self.lay_out(definition)?,
            TypeKind::Reference(to) => return self.resolve(to),
            TypeKind::Pointer(to) => self.resolve(to).map(|to| Type::pointer(to.ty, to.is_const))?,
            TypeKind::Of(expr) => self.without_code(|this| this.expr(expr))?.ty,
            TypeKind::Array(element, length) => {
                let Qualified { ty, is_const } = self.resolve(element)?;
                self.size_of(&ty, element.span)?;
                let length = length.as_deref().map(|length| self.array_length(length)).transpose()?;
                return Ok(Qualified { ty: Type::Array(Rc::new(ty), length), is_const });
            }
        };
        Ok(Qualified { ty, is_const: false })
    }

    fn array_length(&mut self, expr: &'a Expr) -> Result<u32> {
        let hint = "use a `#define` or a `const` with a fixed value. For shared memory that the launch sizes, write `extern __shared__ int s[];`";
        let (ty, bits) = self.constant_integer(expr, "an array's length", hint)?;
        match ty.integer(bits) {
            length @ 1.. => Ok(length.min(u32::MAX.into()) as u32),
            length => bail!(expr.span, "an array cannot have {length} elements"; "it needs at least one"),
        }
    }

    fn named_type(&mut self, name: &str, span: Span) -> Result<Qualified> {
        let ty = match (self.lookup(name, span)?, types::builtin_alias(name), self.vector_type(name)) {
            (Some(Binding::Type(found)), ..) => return Ok(found),
            (_, Some(scalar), _) => Type::Scalar(scalar),
            (.., Some(vector)) => vector,
            (Some(Binding::Value(_)), ..) => {
                bail!(span, "`{name}` is a variable, not a type"; "an operator or a `;` may be missing after it")
            }
            _ => return Err(self.unknown(name, Role::Type, span)),
        };
        Ok(Qualified { ty, is_const: false })
    }

    pub(super) fn vector_type(&mut self, name: &str) -> Option<Type> {
        let (element, length) = types::vector(name)?;
        let known =
            self.structs.iter().position(|layout| layout.definition.is_none() && &*layout.name == name);
        let index = known.unwrap_or_else(|| {
            let field = |(index, name): (u32, &str)| Field {
                name: name.into(),
                ty: Type::Scalar(element),
                offset: index * element.size(),
                default: None,
            };
            let bytes = length * element.size();
            let alignment = if length == 3 { element.size() } else { bytes.min(16) };
            let fields = (0..length).zip(["x", "y", "z", "w"]).map(field).collect();
            self.structs.push(Layout {
                name: name.into(),
                fields,
                bytes: Some(bytes),
                alignment,
                ..Layout::default()
            });
            self.structs.len() - 1
        });
        Some(Type::Struct(index, name.into()))
    }

    fn lay_out(&mut self, definition: &'a Struct) -> Result<Type> {
        let (name, instance) = (definition.name.text.clone(), self.frame.instance.clone());
        let is_this = |layout: &Layout| {
            layout.definition.is_some_and(|known| std::ptr::eq(known, definition))
                && layout.instance == instance
        };
        if let Some(index) = self.structs.iter().position(is_this) {
            return Ok(Type::Struct(index, name));
        }
        let index = self.structs.len();
        self.structs.push(Layout {
            name: name.clone(),
            definition: Some(definition),
            instance,
            alignment: 1,
            ..Layout::default()
        });
        let mut end = 0u32;
        self.scoped(|this| {
            if !crate::cuda::parser::is_keyword(&name) {
                this.bind(
                    &definition.name,
                    Binding::Type(Qualified { ty: Type::Struct(index, name.clone()), is_const: false }),
                )?;
            }
            for member in &definition.members {
                match member {
                    Decl::Variable(field) if !field.storage.is_static => {
                        let ty = this.resolve(&field.ty)?.ty;
                        let (bytes, alignment) =
                            (this.size_of(&ty, field.name.span)?, this.alignment_of(&ty));
                        let offset = if definition.is_union { 0 } else { end.next_multiple_of(alignment) };
                        end = end.max(within_limit(u64::from(offset) + u64::from(bytes), field.name.span)?);
                        let layout = &mut this.structs[index];
                        layout.alignment = layout.alignment.max(alignment);
                        layout.fields.push(Field {
                            name: field.name.text.clone(),
                            ty,
                            offset,
                            default: field.value.as_ref(),
                        });
                    }
                    Decl::Function(_) => {}
                    other => this.declare(other)?,
                }
            }
            Ok(())
        })?;
        self.structs[index].bytes = Some(end.max(1).next_multiple_of(self.structs[index].alignment));
        Ok(Type::Struct(index, name))
    }

    pub(super) fn size_of(&self, ty: &Type, span: Span) -> Result<u32> {
        let bytes = match ty {
            Type::Array(element, Some(length)) => {
                Some(u64::from(self.size_of(element, span)?) * u64::from(*length))
            }
            Type::Struct(index, _) => self.structs[*index].bytes.map(u64::from),
            other => other.scalar().map(|scalar| scalar.size().into()),
        };
        match bytes {
            Some(bytes) => within_limit(bytes, span),
            None if matches!(ty, Type::Array(..)) => {
                bail!(span, "this array has no length"; "give it one, as in `[32]`")
            }
            None => bail!(span, "{ty:#} has no size here"; "use a pointer to it, or another type"),
        }
    }

    pub(super) fn alignment_of(&self, ty: &Type) -> u32 {
        match ty {
            Type::Array(element, _) => self.alignment_of(element),
            Type::Struct(index, _) => self.structs[*index].alignment,
            other => other.scalar().map_or(1, Scalar::size),
        }
    }

    /// The one scalar type that `ty` is made of, if there is just one.
    pub(super) fn sole_scalar(&self, ty: &Type) -> Option<Scalar> {
        match ty {
            Type::Void => Some(Scalar::U8),
            Type::Array(element, _) => self.sole_scalar(element),
            Type::Struct(index, _) => {
                let mut kinds: Vec<&Type> =
                    self.structs[*index].fields.iter().map(|field| &field.ty).collect();
                kinds.dedup();
                let first = self.sole_scalar(kinds.first()?)?;
                kinds[1..].iter().all(|other| self.sole_scalar(other) == Some(first)).then_some(first)
            }
            other => other.scalar(),
        }
    }

    /// What the numbers in a buffer of `ty` are.
    pub(super) fn element(&self, ty: &Type, span: Span) -> Result<Scalar> {
        match self.sole_scalar(ty) {
            Some(scalar) if ty.pointee().is_none() => Ok(scalar),
            _ => {
                bail!(span, "a buffer of `{ty}` cannot be filled with numbers of one type"; "pass one flat buffer for each field or row")
            }
        }
    }

    pub(super) fn field(&self, object: &Value, name: &str) -> Option<Value> {
        let Type::Struct(index, _) = object.ty else { return None };
        let field = self.structs[index].fields.iter().find(|field| &*field.name == name)?;
        Some(object.part(field.ty.clone(), field.offset))
    }
}

fn within_limit(bytes: u64, span: Span) -> Result<u32> {
    if bytes > MAX_DEVICE_BYTES {
        bail!(span, "this is larger than the limit of 64 MiB for all of the device's memory"; "make it smaller");
    }
    Ok(bytes as u32)
}
