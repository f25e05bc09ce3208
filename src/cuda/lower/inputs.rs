//! What the host fills in: a kernel's parameters, and global variables. A struct is taken apart into its fields.

use super::*;
use crate::ir::{Input, Record, RecordCell, Reg};
use std::sync::Arc;

/// For one parameter or variable, and for one element of a buffer.
const MAX_PARTS: usize = 1024;

/// A number, a pointer or an array, and where it lies in its struct.
pub(super) struct Part {
    input: Input,
    ty: Type,
    offset: u32,
}

impl<'a> Lowerer<'a> {
    /// Gives each part of the parameter with the register that it arrives in.
    pub(super) fn kernel_parameter(
        &mut self,
        parameter: &'a Variable,
        all: &mut Vec<ir::Parameter>,
    ) -> Result<Vec<(Part, Reg)>> {
        let (mut ty, span) = (
            self.parameter_type(parameter)?,
            parameter.ty.span.to(parameter.name.span),
        );
        if parameter.ty.is_reference() {
            ty.ty = Type::pointer(ty.ty, ty.is_const);
        }
        let name = match &*parameter.name.text {
            "" => format!("unnamed{}", all.len() + 1),
            name => name.into(),
        };
        let mut parts = Vec::new();
        self.take_apart(name, &ty.ty, 0, span, &mut parts)?;
        let mut arriving = Vec::new();
        for part in parts {
            let reg = self.register(part.ty.scalar().unwrap_or(Scalar::U64));
            let strides = if let Some(Type::Array(..)) = part.ty.inner() {
                self.strides_of(&part.ty)
            } else {
                Vec::new()
            };
            all.push(ir::Parameter {
                input: part.input.clone(),
                reg,
                strides,
            });
            arriving.push((part, reg));
        }
        Ok(arriving)
    }

    /// A struct is put together in local memory. An array in it arrives as a buffer, and is copied.
    pub(super) fn receive(
        &mut self,
        parameter: &'a Variable,
        parts: Vec<(Part, Reg)>,
        kernel: Span,
    ) -> Result<()> {
        let (ty, span) = (self.parameter_type(parameter)?, parameter.name.span);
        let arrived =
            |(part, reg): &(Part, Reg)| Value::new(part.ty.clone(), Location::Temporary(*reg));
        if parameter.ty.is_reference() {
            let referred = self.dereference(arrived(&parts[0]), span)?;
            return self.bind(&parameter.name, Binding::Value(referred));
        } else if ty.ty.scalar().is_some() {
            return self.bind_parameter(parameter, arrived(&parts[0]), kernel);
        }
        let home = self.home(parameter, ty.ty)?;
        for entry @ (part, _) in &parts {
            let target = home.part(part.ty.clone(), part.offset);
            if part.input.bytes.is_some() {
                let source = self.dereference(
                    arrived(entry).typed(Type::pointer(part.ty.clone(), true)),
                    span,
                )?;
                self.copy(&target, &source, span)?;
            } else {
                self.write(&target, arrived(entry), span)?;
            }
        }
        self.bind_variable(&parameter.name, home.read_only_if(ty.is_const), true)
    }

    /// Lists a global variable as one that the host may set, unless it has too many parts.
    pub(super) fn list_symbol(&mut self, variable: &Variable, ty: &Type, region: usize) {
        let mut parts = Vec::new();
        if self
            .take_apart(
                variable.name.text.to_string(),
                ty,
                0,
                variable.name.span,
                &mut parts,
            )
            .is_ok()
        {
            let is_set = variable.value.is_some();
            for Part { input, offset, .. } in parts {
                self.program.symbols.push(ir::Symbol {
                    input,
                    region,
                    offset,
                    is_set,
                });
            }
        }
    }

    fn take_apart(
        &mut self,
        name: String,
        ty: &Type,
        offset: u32,
        span: Span,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        if parts.len() == MAX_PARTS {
            bail!(
                Limit::Fields => span,
                "this parameter is over the limit of {MAX_PARTS} fields";
                "pass a pointer to it"
            );
        }
        let bytes = self.size_of(ty, span)?;
        if let Type::Struct(index, _) = ty {
            for field in self.structs[*index]
                .fields
                .clone()
                .iter()
                .filter(|field| !field.is_alias)
            {
                let name = format!("{name}.{}", field.name);
                self.guarded(span, |this| {
                    this.take_apart(name, &field.ty, offset + field.offset, span, parts)
                })?;
            }
            return Ok(());
        }
        let (element, record) = match ty.inner() {
            Some(inner) => self.element(inner, span),
            None => (ty.scalar().unwrap_or(Scalar::U8), None),
        };
        let (is_buffer, bytes) = (ty.inner().is_some(), ty.scalar().is_none().then_some(bytes));
        let input = Input {
            name,
            written_type: ty.to_string(),
            ty: element,
            is_buffer,
            bytes,
            record,
            span,
        };
        parts.push(Part {
            input,
            ty: ty.clone(),
            offset,
        });
        Ok(())
    }

    /// What the numbers in a buffer of `ty` are. Failing all else, they are its bytes.
    fn element(&mut self, mut ty: &Type, span: Span) -> (Scalar, Option<Arc<Record>>) {
        while let Type::Array(inner, _) = ty {
            ty = inner;
        }
        let mut cells = Vec::new();
        let bytes = self
            .size_of(ty, span)
            .ok()
            .filter(|_| self.cells(ty, 0, MAX_PARTS, &mut cells));
        let Some((bytes, first)) = bytes.zip(cells.first().map(|cell| cell.ty)) else {
            return (self.sole_scalar(ty).unwrap_or(Scalar::U8), None);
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

    /// Lists the numbers and pointers that `ty` is made of. False if there are more than `most`.
    pub(super) fn cells(
        &mut self,
        ty: &Type,
        offset: u32,
        most: usize,
        cells: &mut Vec<RecordCell>,
    ) -> bool {
        let listed = self.guarded(self.place, |this| {
            Ok(match ty {
                Type::Struct(index, _) => {
                    let fields = this.structs[*index].fields.clone();
                    let is_union = fields.iter().any(|field| field.is_alias);
                    !is_union
                        && fields
                            .iter()
                            .all(|field| this.cells(&field.ty, offset + field.offset, most, cells))
                }
                Type::Array(element, length) => {
                    let bytes = this.size_of(element, this.place)?;
                    (0..length.unwrap_or(0))
                        .all(|index| this.cells(element, offset + index * bytes, most, cells))
                }
                _ => {
                    cells.extend(ty.scalar().map(|scalar| RecordCell {
                        offset,
                        ty: scalar,
                        is_pointer: ty.pointee().is_some(),
                    }));
                    cells.len() <= most
                }
            })
        });
        listed.unwrap_or(false)
    }
}
