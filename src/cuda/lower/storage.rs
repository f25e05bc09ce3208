//! Regions of memory: for variables, for what lasts the whole run, and for temporaries.

use super::*;
use crate::cuda::ast::Ident;
use crate::cuda::{MAX_DEVICE_BYTES, MAX_LOCAL_BYTES, MAX_PROGRAM_DEVICE_BYTES};
use crate::diagnostic::Limit;
use crate::ir::{Address, Region, Shape, pointer};
use std::sync::Arc;

const MAX_CONSTANT_BYTES: u64 = 64 << 10;

#[derive(Default)]
pub struct Storage {
    globals: FxHashMap<GlobalId, usize>,
    /// Every `extern __shared__` array is this one.
    dynamic: Option<usize>,
    /// A function that is inlined into a routine has other regions there.
    locals: FxHashMap<(LocalId, Option<usize>), usize>,
    /// Those that the current kernel uses, with where they are declared.
    pub used: FxHashMap<usize, Span>,
    /// Of the kernels, or of the current routine.
    pub temporaries: Vec<usize>,
    device_bytes: u64,
    constant_bytes: u64,
    shapes: FxHashMap<Type, Arc<Shape>>,
}

impl Lowerer<'_> {
    fn new_region(&mut self, name: &str, space: Space, element: Scalar, bytes: u32) -> usize {
        let region = self.program.regions.len();
        self.program.regions.push(Region {
            name: name.into(),
            space,
            element,
            bytes,
            initial: Vec::new(),
            record: None,
        });
        if let (Some(routine), Space::Local) = (self.routines.current, space) {
            self.program.routines[routine].regions.push(region);
        }
        region
    }

    fn named_region(&mut self, name: &str, ty: Type, space: Space) -> usize {
        let bytes = if space == Space::DynamicShared {
            0
        } else {
            self.types.size(ty)
        };
        let fallback = if bytes % 4 == 0 {
            Scalar::I32
        } else {
            Scalar::U8
        };
        if self.types.is_array(ty) && space != Space::Text {
            self.program
                .arrays
                .insert(self.program.regions.len(), self.strides_of(ty));
        }
        if !self.types.is_array(ty) || self.types.is_class(self.types.innermost_element(ty)) {
            let shape = self.shape_of(ty);
            self.program
                .shapes
                .insert(self.program.regions.len(), shape);
        }
        self.new_region(
            name,
            space,
            self.types.sole_scalar(ty).unwrap_or(fallback),
            bytes,
        )
    }

    fn shape_of(&mut self, ty: Type) -> Arc<Shape> {
        if let Some(known) = self.storage.shapes.get(&ty) {
            return known.clone();
        }
        let types = self.types;
        let shape = Arc::new(match (types.element(ty), types.layout(ty)) {
            (Some(element), _) => Shape::Array(types.size(element).max(1), self.shape_of(element)),
            // Fields that share bytes cannot be told apart by an address.
            (_, Some(layout)) if !layout.is_union && types.number(ty).is_none() => {
                let mut fields = Vec::new();
                for field in &layout.fields {
                    if field.bits.is_none_or(|bits| bits.is_packed())
                        && !types.layout(field.ty).is_some_and(|it| it.is_empty)
                    {
                        let start = i64::from(field.offset);
                        fields.push((
                            field.name.to_string(),
                            start..start + i64::from(types.size(field.ty)),
                            self.shape_of(field.ty),
                        ));
                    }
                }
                // A field may lie in the padding at the end of a base.
                fields.reverse();
                Shape::Struct(fields)
            }
            _ => Shape::Whole,
        });
        self.storage.shapes.insert(ty, shape.clone());
        shape
    }

    pub(super) fn strides_of(&self, ty: Type) -> ir::Strides {
        let mut strides = Vec::new();
        let mut next = self.types.inner(ty);
        while let Some(element) = next.filter(|&it| self.types.bytes(it).is_some()) {
            strides.push(self.types.size(element));
            next = self.types.element(element);
        }
        strides
    }

    pub(super) fn place_in(&mut self, region: usize, ty: Type) -> Value {
        let base = if self.routines.current.is_some()
            && self.program.regions[region].space == Space::Local
        {
            let dst = self.register(Bank::Long);
            self.emit(Op::LocalAddress { dst, region }, LIBRARY);
            Operand::Reg(dst)
        } else {
            self.constant_operand(pointer::to(region))
        };
        Value::new(
            ty,
            At::Memory(Place {
                address: Address { base, offset: 0 },
                region: Some(region),
            }),
        )
    }

    pub(super) fn local_region(&mut self, local: LocalId) -> Result<usize> {
        let (Ident { text, span }, ty) = (
            &self.module.locals[local].name,
            self.module.locals[local].ty,
        );
        let key = (local, self.routines.current);
        let region = match self.storage.locals.get(&key) {
            Some(&region) => region,
            None => self.named_region(
                if text.is_empty() { "temporary" } else { text },
                ty,
                Space::Local,
            ),
        };
        self.storage.locals.insert(key, region);
        self.storage.used.insert(region, self.nesting.shown(*span));
        if u64::from(self.types.size(ty)) > MAX_LOCAL_BYTES {
            // Filling a huge array would meet the limit on instructions first, which is not the cause.
            self.check_bytes(Space::Local)?;
        }
        Ok(region)
    }

    /// For a named constant whose address is taken.
    pub(super) fn constant_cell(&mut self, ty: Type) -> Value {
        let region = self.named_region("constant", ty, Space::Local);
        self.place_in(region, ty)
    }

    pub(super) fn global_region(&mut self, id: GlobalId) -> Result<usize> {
        let global = &self.module.globals[id];
        let is_dynamic = global.space == Space::DynamicShared;
        let known = if is_dynamic {
            self.storage.dynamic
        } else {
            self.storage.globals.get(&id).copied()
        };
        let region = match known {
            Some(region) => region,
            None => self.nested(Weight::Node, LIBRARY, |this| this.new_global(id))?,
        };
        if is_dynamic {
            self.storage.dynamic = Some(region);
        }
        self.storage
            .used
            .insert(region, self.nesting.shown(global.name.span));
        Ok(region)
    }

    fn new_global(&mut self, id: GlobalId) -> Result<usize> {
        let global = &self.module.globals[id];
        if matches!(global.space, Space::Global | Space::Constant) {
            self.storage.device_bytes += u64::from(self.types.size(global.ty));
        }
        if self.is_whole && global.space == Space::Constant {
            self.storage.constant_bytes += u64::from(self.types.size(global.ty));
        }
        if self.storage.constant_bytes > MAX_CONSTANT_BYTES {
            bail!(
                Limit::DeviceMemory => global.name.span,
                "with `{}`, `__constant__` data is over a GPU's limit of 64 KiB", global.name.text;
                "make it `__device__`, or a buffer"
            );
        }
        let limit = if self.is_whole {
            MAX_PROGRAM_DEVICE_BYTES
        } else {
            MAX_DEVICE_BYTES
        };
        if self.storage.device_bytes > limit {
            bail!(
                Limit::DeviceMemory => global.name.span,
                "with `{}`, the device's data is over the limit of {} MiB",
                global.name.text,
                limit >> 20;
                "make it smaller"
            );
        }
        let region = self.named_region(&global.name.text, global.ty, global.space);
        self.storage.globals.insert(id, region);
        if global.is_managed {
            self.program.managed.push(region);
        }
        if global.is_input {
            self.list_symbol(global, region);
        }
        let mut initial = global.initial.clone();
        for &offset in &global.pointers {
            if let Some(bytes) = initial[offset as usize..].first_chunk_mut() {
                *bytes = self.relocated(u64::from_le_bytes(*bytes))?.to_le_bytes();
            }
        }
        self.program.regions[region].initial = initial;
        Ok(region)
    }

    /// A pointer of the typed tree, whose region is the index of a global, as one of the program.
    pub(super) fn relocated(&mut self, bits: u64) -> Result<u64> {
        let (global, offset) = pointer::split(bits);
        if global >= self.module.globals.count() {
            return Ok(bits);
        }
        Ok(pointer::to(self.global_region(GlobalId::new(global))?).wrapping_add_signed(offset))
    }

    /// Room for a value until the end of the statement.
    pub(super) fn temporary(&mut self, ty: Type, span: Span) -> Result<Value> {
        if let Some(scalar) = self.types.scalar(ty) {
            return Ok(Value::new(ty, At::Register(self.register(scalar.bank()))));
        }
        let bytes = self.types.size(ty);
        if u64::from(bytes) > MAX_LOCAL_BYTES {
            bail!(Limit::Temporaries => span, "{} is larger than the limit of 16 KiB of local memory", self.types.described(ty); "pass a pointer to it");
        }
        while self.storage.temporaries.len() <= self.next.regions {
            let region = self.new_region("temporary", Space::Local, Scalar::U8, 0);
            self.storage.temporaries.push(region);
            self.program.shapes.insert(region, Arc::new(Shape::Whole));
        }
        let region = self.storage.temporaries[self.next.regions];
        self.next.regions += 1;
        self.program.regions[region].bytes = self.program.regions[region].bytes.max(bytes);
        Ok(self.place_in(region, ty))
    }

    /// The memory that a value lies in, if that is known before the run.
    pub(super) fn space_of(&self, value: Value) -> Option<Space> {
        Some(self.program.regions[value.place()?.region?].space)
    }
}
