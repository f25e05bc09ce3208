//! What an expression gives: reading it, writing it and converting it.

use super::*;
use crate::cuda::typed::Bits;
use crate::ir::{Address, Vote, pointer};

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub address: Address,
    /// Where that is known before the run.
    pub region: Option<usize>,
}

impl Place {
    pub fn moved(mut self, bytes: i64) -> Self {
        self.address.offset = self.address.offset.wrapping_add(bytes);
        self
    }
}

#[derive(Clone, Copy, Debug)]
pub enum At {
    Nowhere,
    Constant(u64),
    /// Nothing else refers to this register, so whoever takes the value may keep it.
    Temporary(Reg),
    Register(Reg),
    Memory(Place),
    Bits(Place, Bits),
    /// A lambda that is only a list of its captures.
    Closure(usize),
}

/// One of a function's type is a pointer to that function.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub ty: Type,
    pub at: At,
    /// What it takes for the object to have an address of its own.
    pub(super) owner: Option<Need>,
    /// For the [`Hints`](ir::Hints) of an access to it.
    pub(super) alignment: u8,
    pub(super) is_read_only: bool,
}

impl Value {
    pub const VOID: Self = Self::new(Type::VOID, At::Nowhere);

    pub const fn new(ty: Type, at: At) -> Self {
        Self {
            ty,
            at,
            owner: None,
            alignment: 0,
            is_read_only: false,
        }
    }

    pub fn constant(ty: Scalar, bits: u64) -> Self {
        Self::new(Type::held_as(ty), At::Constant(bits))
    }

    pub fn typed(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    pub fn at(self, at: At) -> Self {
        Self { at, ..self }
    }

    pub(super) fn owned_by(self, owner: Need) -> Self {
        Self {
            owner: Some(owner),
            ..self
        }
    }

    pub fn is_constant(self) -> bool {
        matches!(self.at, At::Constant(_))
    }

    pub fn place(self) -> Option<Place> {
        match self.at {
            At::Memory(place) | At::Bits(place, _) => Some(place),
            _ => None,
        }
    }

    /// A field or an element of something in memory.
    pub fn part(self, ty: Type, offset: i64, bits: Option<Bits>) -> Self {
        let At::Memory(whole) = self.at else {
            unreachable!("arrays and structs live in memory")
        };
        let place = whole.moved(offset);
        self.typed(ty)
            .at(bits.map_or(At::Memory(place), |bits| At::Bits(place, bits)))
    }

    /// A register that several sides wrote is a plain temporary once they have joined.
    pub fn joined(self) -> Self {
        match self.at {
            At::Register(reg) => Self::new(self.ty, At::Temporary(reg)),
            _ => self,
        }
    }
}

impl Lowerer<'_> {
    /// How a register holds it. An array is held as its address.
    pub(super) fn scalar(&self, ty: Type) -> Scalar {
        self.types.scalar(ty).unwrap_or(Scalar::U64)
    }

    /// The value as a number or a pointer, out of memory.
    pub(super) fn read(&mut self, value: Value, span: Span) -> Result<Value> {
        let at = match value.at {
            At::Memory(_) if self.types.is_array(value.ty) => return self.address_of(value, span),
            At::Memory(Place { address, .. }) => {
                let ty = self.scalar(value.ty);
                let loaded = self.produce(ty, span, |dst| Op::Load { ty, dst, address });
                self.hint_access(value);
                loaded.at
            }
            At::Bits(place, bits) => self.read_bits(place, bits, value.ty, span)?.at,
            other => other,
        };
        Ok(Value::new(value.ty, at))
    }

    /// The operand of a value that has been read.
    pub(super) fn operand(&mut self, value: Value) -> Operand {
        match value.at {
            At::Constant(bits) => self.constant_operand(bits),
            At::Temporary(reg) | At::Register(reg) => Operand::Reg(reg),
            _ => unreachable!("the value has not been read"),
        }
    }

    pub(super) fn operand_as(&mut self, value: Value, ty: Scalar, span: Span) -> Result<Operand> {
        let converted = self.convert(value, Type::held_as(ty), span)?;
        Ok(self.operand(converted))
    }

    /// Reads a number or a pointer as another.
    pub(super) fn convert(&mut self, value: Value, to: Type, span: Span) -> Result<Value> {
        let value = self.read(value, span)?;
        let (from, target) = (self.scalar(value.ty), self.scalar(to));
        let same_bits = from.bank() == target.bank()
            && !from.is_float()
            && !target.is_float()
            && target.size() >= 4;
        if from == target || same_bits {
            return Ok(value.typed(to));
        }
        if let (At::Temporary(reg), Scalar::Bool) = (value.at, target)
            && let Some(&ir::Instruction {
                op: Op::Vote { kind, dst, .. },
                ..
            }) = self.program.code.last()
            && dst == reg
            && kind != Vote::Ballot
        {
            // Its type is `int`, but it can write a predicate itself, as PTX's `vote` does.
            let predicate = self.register(Bank::Predicate);
            self.retarget(reg, predicate);
            return Ok(Value::new(to, At::Temporary(predicate)));
        }
        let operand = self.operand(value);
        Ok(self
            .compute(Arith::Convert(target), from, &[operand], span)
            .typed(to))
    }

    /// Converts `value` and writes it. Gives what was written.
    pub(super) fn write(&mut self, target: Value, value: Value, span: Span) -> Result<Value> {
        self.note_change(target);
        let Some(ty) = self.types.scalar(target.ty) else {
            return self.copy(target, value, span).map(|()| target);
        };
        let value = self.convert(value, target.ty, span)?;
        match (target.at, value.at) {
            (At::Memory(place), _) => {
                let operand = self.operand(value);
                self.store(
                    place,
                    Op::Store {
                        ty,
                        value: operand,
                        address: place.address,
                    },
                    span,
                );
                self.hint_access(target);
                return Ok(value);
            }
            (At::Bits(place, bits), _) => self.write_bits(place, bits, value, span)?,
            (At::Register(dst), At::Temporary(from)) if from == dst || self.retarget(from, dst) => {
            }
            (At::Register(dst), _) => {
                let operand = self.operand(value);
                self.set(dst, ty, operand, span);
            }
            _ => self.needs.extend(target.owner),
        }
        Ok(target)
    }

    /// A copy that lasts to the end of the statement.
    pub(super) fn copied(&mut self, value: Value, span: Span) -> Result<Value> {
        let copy = self.temporary(value.ty, span)?;
        self.write(copy, value, span)
    }

    /// Its type is only that of some address.
    pub(super) fn address_of(&mut self, value: Value, span: Span) -> Result<Value> {
        self.needs.extend(value.owner);
        let at = match value.at {
            _ if self.types.is_function(value.ty) => value.at,
            At::Memory(place) => {
                self.changes.expose(place);
                match place.address {
                    Address {
                        base: Operand::Reg(reg),
                        offset: 0,
                    } => At::Register(reg),
                    Address { base, offset } => {
                        let offset = self.constant_operand(offset as u64);
                        self.compute(Arith::Add, Scalar::U64, &[base, offset], span)
                            .at
                    }
                }
            }
            // This pass will be run again, so any pointer does for now.
            _ if value.owner.is_some() || self.types.is_object(value.ty) => {
                At::Temporary(self.register(Bank::Long))
            }
            _ => {
                let cell = self.constant_cell(value.ty);
                self.write(cell, value, span)?;
                return self.address_of(cell, span);
            }
        };
        Ok(Value::new(Type::SIZE, at))
    }

    /// The object of type `ty` that a pointer points to, or that an array starts with.
    pub(super) fn dereference(&mut self, pointer: Value, ty: Type, span: Span) -> Result<Value> {
        if self.types.is_array(pointer.ty) {
            return Ok(pointer.typed(ty));
        }
        let pointer = self.read(pointer, span)?;
        if self.types.is_function(ty) {
            return self.detached(pointer, span).map(|it| it.typed(ty));
        }
        let base = self.operand(pointer);
        let region = self.constant_bits(base).map(|bits| pointer::split(bits).0);
        let region = region.filter(|&region| region < self.program.regions.len());
        let address = Address { base, offset: 0 };
        Ok(Value::new(ty, At::Memory(Place { address, region })))
    }

    /// A number that has been read, and that no later change of a variable can touch.
    pub(super) fn detached(&mut self, value: Value, span: Span) -> Result<Value> {
        match value.at {
            At::Register(_) => self.copied(value, span),
            _ => Ok(value),
        }
    }

    /// Makes a value safe to refer to by name: what it stands for can no longer move.
    pub(super) fn pin(&mut self, value: Value, span: Span) -> Value {
        match value.at {
            At::Temporary(reg) => value.at(At::Register(reg)),
            At::Memory(mut place) if matches!(place.address.base, Operand::Reg(_)) => {
                let copy = self.compute(Arith::Move, Scalar::U64, &[place.address.base], span);
                place.address.base = self.operand(copy);
                value.at(At::Memory(place))
            }
            _ => value,
        }
    }

    /// What lets a pass go on that will be run again.
    pub(super) fn stand_in(&mut self, ty: Type) -> Result<Value> {
        let referred = self.types.referred(ty);
        if ty.is_void() {
            return Ok(Value::VOID);
        } else if referred == ty && !self.types.is_object(ty) {
            return self.temporary(ty, LIBRARY);
        }
        let pointer = self.temporary(Type::SIZE, LIBRARY)?;
        self.dereference(pointer, referred, LIBRARY)
    }
}
