//! What the host fills in: a kernel's parameters, and global variables. A struct is taken apart into its fields.

use super::*;
use crate::cuda::typed::{Field, Global, TypeKind};
use crate::diagnostic::{ErrorKind, Limit};
use crate::ir::{Input, Record, RecordCell};
use std::sync::Arc;

/// For one parameter or variable, and for one element of a buffer.
const MAX_PARTS: usize = 1024;

/// A number, a pointer or an array, and where it lies in its struct.
pub struct Part {
    input: Input,
    field: Field,
}

fn whole(name: &str, ty: Type) -> Field {
    Field {
        name: name.into(),
        ty,
        offset: 0,
        bits: None,
        is_base: false,
    }
}

impl Lowerer<'_> {
    /// Gives each part of the parameter with the register that it arrives in.
    pub(super) fn kernel_parameter(
        &mut self,
        parameter: LocalId,
        argument: usize,
        all: &mut Vec<ir::Parameter>,
    ) -> Result<Vec<(Part, Reg)>> {
        let local = &self.module.locals[parameter];
        let name = match &*local.name.text {
            "" => format!("unnamed{}", all.len() + 1),
            name => name.into(),
        };
        if self.is_whole {
            self.keep_in_memory(local.ty);
        }
        let mut parts = Vec::new();
        self.take_apart(whole(&name, local.ty), local.span, &mut parts)?;
        let mut arriving = Vec::new();
        for part in parts {
            let ty = part.field.ty;
            let reg = self.register(self.scalar(ty).bank());
            let has_rows = self
                .types
                .inner(ty)
                .is_some_and(|inner| self.types.is_array(inner));
            let strides = if has_rows {
                self.strides_of(ty)
            } else {
                Vec::new()
            };
            all.push(ir::Parameter {
                input: part.input.clone(),
                reg,
                strides,
                argument,
                offset: part.field.offset,
                is_const: self.types.pointee(ty).is_some_and(Type::is_const),
                is_restricted: self.is_restricted(local.span),
            });
            arriving.push((part, reg));
        }
        Ok(arriving)
    }

    /// A struct is put together in local memory. An array in it arrives as a buffer, and is copied.
    pub(super) fn receive(
        &mut self,
        parameter: LocalId,
        parts: Vec<(Part, Reg)>,
        kernel: Span,
    ) -> Result<()> {
        let (ty, span) = (
            self.module.locals[parameter].ty,
            self.module.locals[parameter].name.span,
        );
        if !self.types.is_object(ty) {
            let value = Value::new(ty, At::Temporary(parts[0].1));
            if self.types.is_reference(ty) {
                return self
                    .dereference(value, self.types.referred(ty), span)
                    .map(|object| self.bind(parameter, object));
            }
            return self.bind_parameter(parameter, value, false, kernel);
        }
        let home = self.home(parameter)?;
        for (Part { field, .. }, reg) in parts {
            let mut value = Value::new(field.ty, At::Temporary(reg));
            if self.types.is_object(field.ty) {
                value = self.dereference(value.typed(Type::SIZE), field.ty, span)?;
            }
            self.write(
                home.part(field.ty, field.offset.into(), field.bits),
                value,
                span,
            )?;
        }
        self.bind_variable(parameter, home, true);
        Ok(())
    }

    /// Lists a global variable as one that the host may set, unless a list of numbers cannot fill it.
    pub(super) fn list_symbol(&mut self, global: &Global, region: usize) {
        let mut parts = Vec::new();
        let is_listed = self
            .take_apart(
                whole(&global.name.text, global.ty),
                global.name.span,
                &mut parts,
            )
            .is_ok();
        if is_listed && parts.iter().all(|part| part.field.bits.is_none()) {
            for Part { input, field } in parts {
                self.program.symbols.push(ir::Symbol {
                    input,
                    region,
                    offset: field.offset,
                    is_set: global.is_set,
                });
            }
        }
    }

    fn take_apart(&mut self, mut field: Field, span: Span, parts: &mut Vec<Part>) -> Result<()> {
        let (types, ty) = (self.types, field.ty);
        if parts.len() == MAX_PARTS {
            bail!(Limit::Fields => span, "this parameter is over the limit of {MAX_PARTS} fields"; "pass a pointer to it");
        }
        let number = types.number(ty);
        if let Some(layout) = types.layout(ty).filter(|_| number.is_none()) {
            let has_bit_fields = layout.fields.iter().any(|inner| inner.bits.is_some());
            // Fields that share bytes are not told apart: all of the host's bytes are copied.
            if self.is_whole && (layout.is_union || has_bit_fields) {
                let input = Input {
                    name: field.name.to_string(),
                    written_type: types.spelt(ty),
                    ty: Scalar::U8,
                    is_buffer: true,
                    bytes: Some(types.size(ty)),
                    record: None,
                    span,
                };
                parts.push(Part { input, field });
                return Ok(());
            }
            for inner in layout
                .fields
                .iter()
                .take(if layout.is_union { 1 } else { usize::MAX })
            {
                let name = if inner.name.is_empty() {
                    field.name.clone()
                } else {
                    format!("{}.{}", field.name, inner.name).into()
                };
                let inner = Field {
                    name,
                    offset: field.offset + inner.offset,
                    ..inner.clone()
                };
                self.nested(Weight::Light, span, |this| {
                    this.take_apart(inner, span, parts)
                })?;
            }
            return Ok(());
        }
        let (inner, written_type) = match types.kind(ty) {
            TypeKind::Reference(to, _) => (
                Some(to),
                format!(
                    "{}{}*",
                    if to.is_const() { "const " } else { "" },
                    types.spelt(to)
                ),
            ),
            _ => (types.inner(ty), types.spelt(ty)),
        };
        let element = types.innermost_element(ty);
        let is_function =
            types.is_function(types.referred(types.pointee(element).unwrap_or(element)));
        if is_function && !self.is_whole {
            bail!(ErrorKind::Unsupported => span, "a pointer to a function, as `{}` is, is not supported as a kernel's argument", field.name; "pass a number, and choose the function by it in the kernel");
        }
        let inner = inner.filter(|_| !is_function || types.is_array(ty));
        let (scalar, record) = inner.map_or((number.unwrap_or(Scalar::U64), None), |inner| {
            self.element(inner)
        });
        let bytes = types.is_array(ty).then(|| types.size(ty));
        if types.is_class(ty) {
            field.ty = Type::held_as(scalar);
        }
        let input = Input {
            name: field.name.to_string(),
            written_type,
            ty: scalar,
            is_buffer: inner.is_some(),
            bytes,
            record,
            span,
        };
        parts.push(Part { input, field });
        Ok(())
    }

    /// What the numbers in a buffer of `ty` are. Failing all else, they are its bytes.
    fn element(&mut self, ty: Type) -> (Scalar, Option<Arc<Record>>) {
        let ty = self.types.innermost_element(ty);
        let (mut cells, bytes) = (Vec::new(), self.types.size(ty));
        let is_listed = bytes > 0 && self.cells(ty, 0, &mut cells);
        let Some(first) = cells.first().filter(|_| is_listed).map(|cell| cell.ty) else {
            return (self.types.sole_scalar(ty).unwrap_or(Scalar::U8), None);
        };
        let is_plain = cells
            .iter()
            .all(|cell| cell.ty == first && !cell.is_pointer)
            && cells.len() as u32 * first.size() == bytes;
        (
            first,
            (!is_plain).then(|| Arc::new(Record { cells, bytes })),
        )
    }

    /// Lists the numbers and pointers that `ty` is made of. False if they overlap, or are too many.
    fn cells(&mut self, ty: Type, offset: u32, cells: &mut Vec<RecordCell>) -> bool {
        let types = self.types;
        let listed = self.nested(Weight::Light, LIBRARY, |this| {
            let layout = types.layout(ty).filter(|_| types.number(ty).is_none());
            Ok(match (types.kind(ty), layout) {
                (_, Some(layout)) if layout.is_union && layout.fields.len() > 1 => false,
                (_, Some(layout)) => layout.fields.iter().all(|field| {
                    field.bits.is_none() && this.cells(field.ty, offset + field.offset, cells)
                }),
                (TypeKind::Array(element, length), _) => (0..length.unwrap_or(0))
                    .all(|index| this.cells(element, offset + index * types.size(element), cells)),
                _ => {
                    let is_pointer = types.is_pointer(ty) || types.is_reference(ty);
                    cells.push(RecordCell {
                        offset,
                        ty: types.number(ty).unwrap_or(Scalar::U64),
                        is_pointer,
                    });
                    cells.len() <= MAX_PARTS
                }
            })
        });
        listed.unwrap_or(false)
    }
}
