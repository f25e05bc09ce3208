//! What expressions name, and reading and writing it.

use super::Assembler;
use crate::bytecode::{LifeKind, Op, Register};
use crate::cuda::Result;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Bits, ExprKind, ExprNode, LocalId, Type};
use crate::diagnostic::bail;
use crate::ir::{Arith, Scalar};

#[derive(Clone, Copy)]
pub enum Place {
    Register(Register, LocalId),
    Memory(Address),
    Bits(Address, Bits),
}

#[derive(Clone, Copy)]
pub struct Address {
    pub base: Register,
    pub offset: i32,
}

impl Address {
    pub fn of(base: Register) -> Self {
        Self { base, offset: 0 }
    }

    pub fn moved(self, bytes: impl Into<i64>) -> Self {
        let offset = self.offset.wrapping_add(bytes.into() as i32);
        Self { offset, ..self }
    }

    pub fn place(self, bits: Option<Bits>) -> Place {
        bits.map_or(Place::Memory(self), |bits| Place::Bits(self, bits))
    }
}

/// What a bit-field is read and written as. The host needs no alignment for a packed one.
fn unit_of(bits: Bits) -> Scalar {
    match bits.units() * bits.unit.size() {
        1 => Scalar::U8,
        2 => Scalar::U16,
        4 => Scalar::U32,
        _ => Scalar::U64,
    }
}

impl Assembler<'_> {
    pub(super) fn scalar(&self, ty: Type) -> Scalar {
        self.types.scalar(ty).unwrap_or(Scalar::U64)
    }

    /// A prvalue is given one.
    pub(super) fn place(&mut self, expr: &ExprNode) -> Result<Place> {
        self.nested(Weight::Node, expr.span, |this| this.place_kind(expr))
    }

    fn place_kind(&mut self, expr: &ExprNode) -> Result<Place> {
        let base = match &expr.kind {
            &ExprKind::Constant(bits) if self.types.is_function(expr.ty) => self.constant(bits),
            ExprKind::Throw(thrown) => self.throw(thrown.as_deref())?,
            ExprKind::Constant(_) => self.materialized(expr, None)?,
            _ if !expr.is_place() => self.materialized(expr, None)?,
            &ExprKind::Local(local) => return self.home(local),
            &ExprKind::Global(global) => {
                let address = self.global_address(global);
                self.constant(address)
            }
            ExprKind::Part {
                object,
                offset,
                bits,
            } => {
                return Ok(self.address(object)?.moved(*offset).place(*bits));
            }
            ExprKind::Referred { object, offset } => {
                let address = self.address(object)?.moved(*offset);
                self.load(address, Scalar::U64)
            }
            ExprKind::Dereference(pointer) => self.value(pointer)?,
            ExprKind::Index(first, second) => return self.element(first, second, expr.ty),
            ExprKind::Reinterpret(inner) | ExprKind::Cast(inner) => {
                let is_same = self.types.scalar(inner.ty) == self.types.scalar(expr.ty);
                return if is_same {
                    self.place(inner)
                } else {
                    self.address(inner).map(Place::Memory)
                };
            }
            ExprKind::Chain(first, steps) => {
                let last = self.after_commas(first, steps)?;
                return self.place(last);
            }
            ExprKind::Select(test, yes, no) => self.selected(test, [yes, no], Self::pointer_to)?,
            ExprKind::Assign { .. } | ExprKind::Count { .. } => return Ok(self.change(expr)?.0),
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.call(expr, None, true)?,
            ExprKind::Temporary(value, local) => self.materialized(value, *local)?,
            _ => self.only_for_device()?,
        };
        Ok(Place::Memory(Address::of(base)))
    }

    fn home(&mut self, local: LocalId) -> Result<Place> {
        // In its own first value it is not set, which memory shows with no more ado.
        if self.draft.declaring == Some(local) {
            self.in_memory.insert(local);
        }
        match self.draft.homes.get(&local) {
            Some(&home) => Ok(home),
            None => bail!(
                self.blamed(),
                "`{}` is used before it refers to anything", self.module.locals[local].name.text;
                "give it another variable"
            ),
        }
    }

    #[inline(never)]
    fn materialized(&mut self, value: &ExprNode, local: Option<LocalId>) -> Result<Register> {
        let object = self.temporary(value.ty);
        self.build(Address::of(object), value)?;
        if let Some(local) = local {
            let kind = if self.module.locals[local].is_extended {
                LifeKind::Variable
            } else {
                LifeKind::Temporary
            };
            self.begin_life(Address::of(object), value.ty, kind);
        }
        Ok(object)
    }

    #[inline(never)]
    fn element(&mut self, first: &ExprNode, second: &ExprNode, ty: Type) -> Result<Place> {
        let mut array = self.number(first)?;
        let mut index = self.number(second)?;
        if self.types.inner(first.ty).is_none() {
            std::mem::swap(&mut array, &mut index);
        }
        let moved = self.offset(array.register, index, self.types.size(ty).into());
        Ok(Place::Memory(Address::of(moved)))
    }

    /// A variable in a register is noted, and lies in memory on the next pass.
    pub(super) fn address(&mut self, expr: &ExprNode) -> Result<Address> {
        Ok(match self.place(expr)? {
            Place::Memory(address) | Place::Bits(address, _) => address,
            Place::Register(register, local) => {
                self.in_memory.insert(local);
                Address::of(register)
            }
        })
    }

    pub(super) fn pointer_to(&mut self, expr: &ExprNode) -> Result<Register> {
        let address = self.address(expr)?;
        Ok(self.pointer(address))
    }

    pub(super) fn pointer(&mut self, Address { base, offset }: Address) -> Register {
        if offset == 0 {
            return base;
        }
        let offset = self.constant(i64::from(offset) as u64);
        self.compute(Arith::Add, Scalar::U64, &[base, offset])
    }

    fn load(&mut self, Address { base, offset }: Address, ty: Scalar) -> Register {
        self.produce(|dst| Op::Load {
            ty,
            dst,
            base,
            offset,
        })
    }

    pub(super) fn store(&mut self, Address { base, offset }: Address, ty: Scalar, src: Register) {
        self.emit(Op::Store {
            ty,
            src,
            base,
            offset,
        });
    }

    pub(super) fn read(&mut self, place: Place, ty: Scalar) -> Register {
        match place {
            Place::Register(register, _) => register,
            Place::Memory(address) => self.load(address, ty),
            Place::Bits(address, bits) if bits.is_packed() => self.load(address, ty),
            Place::Bits(address, bits) => {
                let long = if bits.is_signed {
                    Scalar::I64
                } else {
                    Scalar::U64
                };
                let spare = 64 - u64::from(bits.width);
                let unit = self.load(address, unit_of(bits));
                let up = self.constant(spare - u64::from(bits.shift));
                let raised = self.compute(Arith::Shl, long, &[unit, up]);
                let down = self.constant(spare);
                let field = self.compute(Arith::Shr, long, &[raised, down]);
                self.convert(field, long, ty)
            }
        }
    }

    /// Gives the register that has the value now.
    pub(super) fn write(&mut self, place: Place, ty: Scalar, value: Register) -> Register {
        match place {
            Place::Register(register, _) => {
                self.move_to(register, value);
                return register;
            }
            Place::Memory(address) => self.store(address, ty, value),
            Place::Bits(address, bits) if bits.is_packed() => self.store(address, ty, value),
            Place::Bits(address, bits) => {
                let long = self.convert(value, ty, Scalar::U64);
                let shift = self.constant(bits.shift.into());
                let new = self.compute(Arith::Shl, Scalar::U64, &[long, shift]);
                let old = self.load(address, unit_of(bits));
                let mask = self.constant(bits.mask());
                let merged = self.compute(Arith::InsertBits, Scalar::U64, &[old, new, mask]);
                self.store(address, unit_of(bits), merged);
                return self.read(place, ty);
            }
        }
        value
    }
}
