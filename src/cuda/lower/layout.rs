//! From types as written to types with sizes.

use super::unknown::Role;
use super::*;
use crate::cuda::{MAX_DEVICE_BYTES, types};
use std::rc::Rc;

/// Templates that multiply each other end here.
const MAX_STRUCTS: usize = 4096;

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
    /// It shares its bytes with an earlier field of a union.
    pub is_alias: bool,
}

#[derive(Default)]
pub(super) struct Layout<'a> {
    pub name: Name,
    /// Absent for the built-in vectors.
    pub definition: Option<&'a Struct>,
    instance: String,
    /// Those of its base come first.
    pub fields: Vec<Field<'a>>,
    pub base: Option<Type>,
    /// Its types and constants, after those that its definition could see.
    pub names: Vec<(Name, Binding)>,
    /// Of the class template that it is an instance of.
    pub arguments: Vec<Binding>,
    sole_scalar: Option<Scalar>,
    /// Absent while its fields are being laid out.
    bytes: Option<u32>,
    alignment: u32,
}

impl<'a> Lowerer<'a> {
    /// A reference resolves to what it refers to, and `auto` is refused: callers look for those.
    pub(super) fn resolve(&mut self, written: &'a TypeExpr) -> Result<Qualified> {
        let mut resolved = self.weighed(true, written.span, |this| this.resolve_kind(written))?;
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
            TypeKind::Instance(name, arguments) => {
                return self.instantiate(name, arguments, written.span);
            }
            TypeKind::Nested(owner, name) => match self.member_of(owner, name)? {
                Binding::Type(found) => return Ok(found),
                Binding::Value(_) => {
                    bail!(written.span, "`{name}` is a value, not a type"; "check its spelling")
                }
            },
            TypeKind::Struct(definition) => self.lay_out(definition, Vec::new())?,
            TypeKind::Reference(to) => return self.resolve(to),
            TypeKind::Pointer(to) => {
                let to = self.resolve(to)?;
                self.check_nesting(&to.ty, written.span)?;
                Type::pointer(to.ty, to.is_const)
            }
            TypeKind::Of(expr) => self.preview(expr)?.ty.clone(),
            TypeKind::Array(element, length) => {
                let Qualified { ty, is_const } = self.resolve(element)?;
                self.size_of(&ty, element.span)?;
                self.check_nesting(&ty, written.span)?;
                let length = length
                    .as_deref()
                    .map(|length| self.array_length(length))
                    .transpose()?;
                return Ok(Qualified {
                    ty: Type::Array(Rc::new(ty), length),
                    is_const,
                });
            }
        };
        Ok(Qualified {
            ty,
            is_const: false,
        })
    }

    /// A chain of `typedef`s can nest a type without nesting the source.
    pub(super) fn check_nesting(&self, ty: &Type, span: Span) -> Result<()> {
        if std::iter::successors(Some(ty), |ty| ty.inner()).count()
            > crate::cuda::MAX_NESTING as usize + 1
        {
            bail!(
                Limit::Nesting => span,
                "this type is nested deeper than the limit of 128";
                "use a flat array"
            );
        }
        Ok(())
    }

    fn array_length(&mut self, expr: &'a Expr) -> Result<u32> {
        let hint = "use a `#define` or a `const` with a fixed value. For shared memory that the launch sizes, write `extern __shared__ int s[];`";
        let (ty, bits) = self.constant_integer(expr, "an array's length", hint)?;
        match ty.integer(bits) {
            length @ 1.. => Ok(length.min(u32::MAX.into()) as u32),
            length => {
                bail!(expr.span, "an array cannot have {length} elements"; "it needs at least one")
            }
        }
    }

    fn named_type(&mut self, name: &str, span: Span) -> Result<Qualified> {
        let ty = match (
            self.lookup(name, span)?,
            types::builtin_alias(name),
            self.vector_type(types::unqualified(name)),
        ) {
            (Some(Binding::Type(found)), ..) => return Ok(found),
            (_, Some(scalar), _) => Type::Scalar(scalar),
            (.., Some(vector)) => vector,
            (Some(Binding::Value(_)), ..) => {
                bail!(span, "`{name}` is a variable, not a type"; "an operator or a `;` may be missing after it")
            }
            _ => return Err(self.unknown(name, Role::Type, span)),
        };
        Ok(Qualified {
            ty,
            is_const: false,
        })
    }

    pub(super) fn vector_type(&mut self, name: &str) -> Option<Type> {
        let (element, length) = types::vector(name)?;
        let known = self
            .structs
            .iter()
            .position(|layout| layout.definition.is_none() && &*layout.name == name);
        let index = known.unwrap_or_else(|| {
            let mut fields = Vec::new();
            for (index, name) in (0..length).zip(["x", "y", "z", "w"]) {
                let (ty, offset) = (Type::Scalar(element), index * element.size());
                fields.push(Field {
                    name: name.into(),
                    ty,
                    offset,
                    default: None,
                    is_alias: false,
                });
            }
            let bytes = length * element.size();
            let alignment = if length == 3 {
                element.size()
            } else {
                bytes.min(16)
            };

            self.structs.push(Layout {
                name: name.into(),
                fields,
                bytes: Some(bytes),
                alignment,
                sole_scalar: Some(element),
                ..Layout::default()
            });
            self.structs.len() - 1
        });
        Some(Type::Struct(index, name.into()))
    }

    pub(super) fn lay_out(
        &mut self,
        definition: &'a Struct,
        arguments: Vec<Binding>,
    ) -> Result<Type> {
        let Ident { text: name, span } = &definition.name;
        let (shown, instance) = (
            templates::title(name, &arguments),
            self.frame.instance.clone(),
        );
        let is_this = |layout: &Layout| {
            layout
                .definition
                .is_some_and(|known| std::ptr::eq(known, definition))
                && layout.instance == instance
        };
        self.work += self.structs.len() / 64;
        if let Some(index) = self.structs.iter().position(is_this) {
            return Ok(Type::Struct(index, shown));
        }
        let index = self.structs.len();
        if index == MAX_STRUCTS {
            bail!(
                Limit::Structs => *span,
                "the kernel is over the limit of 4,096 structs";
                "make fewer instances of templates"
            );
        }
        let ty = Type::Struct(index, shown);
        let mut names = self
            .frame
            .owner
            .map_or(Vec::new(), |outer| self.structs[outer].names.clone());
        let inherited = names.len();
        for (name, binding) in self.locals() {
            if !matches!(binding, Binding::Value(value) if !value.is_constant()) {
                names.insert(inherited, (name.clone(), binding.clone()));
            }
        }
        names.push((
            name.clone(),
            Binding::Type(Qualified {
                ty: ty.clone(),
                is_const: false,
            }),
        ));
        self.work += names.len();
        let (name, definition) = (name.clone(), Some(definition));
        self.structs.push(Layout {
            name,
            definition,
            instance,
            names,
            arguments,
            alignment: 1,
            ..Layout::default()
        });
        let filling = self.filling.take();
        let laid_out = self.in_frame_of(Some(index), |this| this.lay_out_members(index));
        self.filling = filling;
        laid_out.map(|()| ty)
    }

    fn lay_out_members(&mut self, index: usize) -> Result<()> {
        let Some(definition) = self.structs[index].definition else {
            return Ok(());
        };
        let mut end = 0;
        if let Some(written) = &definition.base {
            let base = self.resolve(written)?.ty;
            let (Type::Struct(parent, _), bytes) = (&base, self.size_of(&base, written.span)?)
            else {
                bail!(written.span, "{base:#} cannot be a base"; "only a struct can");
            };
            let (fields, alignment) = (
                self.structs[*parent].fields.clone(),
                self.structs[*parent].alignment,
            );
            end = if fields.is_empty() { 0 } else { bytes };
            self.work += fields.len();
            let layout = &mut self.structs[index];
            (layout.fields, layout.alignment, layout.base) = (fields, alignment, Some(base));
        }
        for member in &definition.members {
            match member {
                Decl::Variable(field) if !field.storage.is_static => {
                    end = self.add_field(index, field, end)?
                }
                Decl::Function(_) | Decl::Template(_) => {}
                other => {
                    self.declare(other)?;
                    let name = &other.name().text;
                    if let Some(binding) = self.local(name) {
                        self.structs[index].names.push((name.clone(), binding));
                    }
                }
            }
        }
        if let Some(asked) = &definition.alignment {
            let asked = self.array_length(asked)?.min(256).next_power_of_two();
            self.structs[index].alignment = self.structs[index].alignment.max(asked);
        }
        let kinds = || {
            self.structs[index]
                .fields
                .iter()
                .map(|field| self.sole_scalar(&field.ty))
        };
        let sole_scalar = kinds()
            .next()
            .flatten()
            .filter(|&first| kinds().all(|kind| kind == Some(first)));
        let layout = &mut self.structs[index];
        (layout.bytes, layout.sole_scalar) = (
            Some(end.max(1).next_multiple_of(layout.alignment)),
            sole_scalar,
        );
        Ok(())
    }

    /// Gives where the struct ends with it.
    fn add_field(&mut self, index: usize, field: &'a Variable, end: u32) -> Result<u32> {
        let (ty, span) = (self.resolve(&field.ty)?.ty, field.name.span);
        if field.ty.is_reference() {
            bail!(
                ErrorKind::Unsupported => span,
                "references as fields are not supported";
                "keep a pointer"
            );
        }
        let (bytes, alignment) = (self.size_of(&ty, span)?, self.alignment_of(&ty));
        let is_union = self.structs[index]
            .definition
            .is_some_and(|definition| definition.is_union);
        let offset = if is_union {
            0
        } else {
            end.next_multiple_of(alignment)
        };
        let mut added = match ty {
            Type::Struct(inner, _) if field.name.text.is_empty() => {
                self.structs[inner].fields.clone()
            }
            ty => vec![Field {
                name: field.name.text.clone(),
                ty,
                offset: 0,
                default: field.value.as_ref(),
                is_alias: false,
            }],
        };
        for field in &mut added {
            (field.offset, field.is_alias) =
                (field.offset + offset, field.is_alias || is_union && end > 0);
        }
        let layout = &mut self.structs[index];
        layout.alignment = layout.alignment.max(alignment);
        layout.fields.append(&mut added);
        Ok(end.max(within_limit(u64::from(offset) + u64::from(bytes), span)?))
    }

    /// The index of a struct, then that of its base, and so on.
    pub(super) fn lineage(&self, ty: &Type) -> impl Iterator<Item = usize> {
        std::iter::successors(ty.struct_index(), move |&index| {
            self.structs[index].base.as_ref()?.struct_index()
        })
    }

    /// A type or a constant of a struct.
    pub(super) fn member_named(&self, owner: usize, name: &str) -> Option<Binding> {
        let mut layout = &self.structs[owner];
        loop {
            if let Some((_, binding)) = layout.names.iter().rfind(|(known, _)| &**known == name) {
                return Some(binding.clone());
            }
            layout = &self.structs[layout.base.as_ref()?.struct_index()?];
        }
    }

    pub(super) fn constant_of(&self, owner: &Type, name: &str) -> Option<Value> {
        if let Binding::Value(value) = self.member_named(owner.struct_index()?, name)? {
            Some(value)
        } else {
            None
        }
    }

    pub(super) fn member_of(&mut self, owner: &'a TypeExpr, name: &str) -> Result<Binding> {
        let ty = self.resolve(owner)?.ty;
        let found = ty
            .struct_index()
            .and_then(|index| self.member_named(index, name));
        found.ok_or_else(
            || fault!(owner.span, "{ty:#} has no member `{name}`"; "check its spelling"),
        )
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

    /// Of an array, or of the one that a pointer points into. Empty for any other type.
    pub(super) fn strides_of(&self, ty: &Type) -> ir::Strides {
        let (mut strides, mut element) = (Vec::new(), ty.inner());
        while let Some(bytes) = element.and_then(|element| self.size_of(element, self.place).ok()) {
            strides.push(bytes);
            element = element
                .filter(|element| element.pointee().is_none())
                .and_then(Type::inner);
        }
        strides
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
            Type::Struct(index, _) => self.structs[*index].sole_scalar,
            other => other.scalar(),
        }
    }

    pub(super) fn field(&self, object: &Value, name: &str) -> Option<Value> {
        let Type::Struct(index, _) = object.ty else {
            return None;
        };
        let field = self.structs[index]
            .fields
            .iter()
            .rfind(|field| &*field.name == name)?;
        Some(object.part(field.ty.clone(), field.offset))
    }
}

fn within_limit(bytes: u64, span: Span) -> Result<u32> {
    if bytes > MAX_DEVICE_BYTES {
        bail!(
            Limit::DeviceMemory => span,
            "this is larger than the limit of 64 MiB for all of the device's memory";
            "make it smaller"
        );
    }
    Ok(bytes as u32)
}
