//! What an expression gives: reading it, writing it and converting it.

use super::*;
use crate::ir::{Address, Arith, Bank, Reg};

#[derive(Clone, Copy, Debug)]
pub(super) enum Location {
    Nowhere,
    Constant(u64),
    /// Nothing else refers to this register, so whoever takes the value may keep it.
    Temporary(Reg),
    /// With a key it is that variable, and can be assigned to.
    Register(Reg, Option<Key>),
    Memory(Address),
}

/// Boxed, since nearly every function here takes and gives some.
#[derive(Clone, Debug)]
pub(super) struct Value(Box<Contents>);

#[derive(Clone, Debug)]
pub(super) struct Contents {
    pub ty: Type,
    pub place: Location,
    pub read_only: bool,
}

impl std::ops::Deref for Value {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl Value {
    pub fn new(ty: Type, place: Location) -> Self {
        Self(Box::new(Contents {
            ty,
            place,
            read_only: false,
        }))
    }

    pub fn void() -> Self {
        Self::new(Type::Void, Location::Nowhere).into_read_only()
    }

    pub fn constant(ty: Scalar, bits: u64) -> Self {
        Self::new(Type::Scalar(ty), Location::Constant(bits))
    }

    pub fn typed(mut self, ty: Type) -> Self {
        self.0.ty = ty;
        self
    }

    pub fn at(mut self, place: Location) -> Self {
        self.0.place = place;
        self
    }

    pub fn read_only_if(mut self, read_only: bool) -> Self {
        self.0.read_only = read_only;
        self
    }

    pub fn into_read_only(self) -> Self {
        self.read_only_if(true)
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.place, Location::Constant(_))
    }

    pub fn is_assignable(&self) -> bool {
        matches!(
            self.place,
            Location::Register(_, Some(_)) | Location::Memory(_)
        )
    }

    pub fn is_null(&self) -> bool {
        let is_integer = matches!(self.ty, Type::Scalar(ty) if !ty.is_float());
        matches!(self.place, Location::Constant(0))
            && (is_integer || self.ty.pointee() == Some(&Type::Void))
    }

    /// Its type once an array has become a pointer.
    pub fn decayed_type(&self) -> Type {
        match &self.ty {
            Type::Array(element, _) => Type::Pointer {
                to: element.clone(),
                to_const: self.read_only,
            },
            other => other.clone(),
        }
    }

    /// A field or an element of something in memory.
    pub fn part(&self, ty: Type, offset: u32) -> Value {
        let Location::Memory(whole) = self.place else {
            unreachable!("arrays and structs live in memory")
        };
        let address = Address {
            offset: whole.offset.wrapping_add(offset.into()),
            ..whole
        };
        Value::new(ty, Location::Memory(address)).read_only_if(self.read_only)
    }
}

/// Whether C++ converts `value` to `to` without a cast.
pub(super) fn converts_implicitly(value: &Value, to: &Type) -> bool {
    match (&value.decayed_type(), to) {
        (Type::Scalar(_), Type::Scalar(_)) | (Type::Pointer { .. }, Type::Scalar(Scalar::Bool)) => {
            true
        }
        (_, Type::Pointer { .. } | Type::Scalar(_)) if value.is_null() => true,
        (
            Type::Pointer {
                to: from,
                to_const: from_const,
            },
            Type::Pointer { to, to_const },
        ) => {
            (**to == Type::Void || from == to || *to_const && adds_const(from, to))
                && (*to_const || !from_const)
        }
        (from, to) => from == to && *to != Type::Void,
    }
}

/// `int*` to `const int*`, which is safe behind a pointer that cannot itself be changed.
fn adds_const(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Pointer { to: from, .. }, Type::Pointer { to, to_const: true }) => {
            from == to || adds_const(from, to)
        }
        _ => false,
    }
}

impl<'a> Lowerer<'a> {
    /// The value as a number or a pointer, out of memory and no longer assignable.
    pub(super) fn read(&mut self, value: Value, span: Span) -> Result<Value> {
        let Some(scalar) = value.decayed_type().scalar() else {
            let hint = if value.ty == Type::Void {
                "it gives no value"
            } else {
                "use one of its fields"
            };
            bail!(span, "`{}` is {:#}, where a number or a pointer is needed", self.quote(span), value.ty; "{hint}");
        };
        Ok(match value.place {
            Location::Memory(address) if matches!(value.ty, Type::Array(..)) => {
                self.pointer_to(address, span).typed(value.decayed_type())
            }
            Location::Memory(address) => self
                .produce(scalar, span, |dst| Op::Load {
                    ty: scalar,
                    dst,
                    address,
                })
                .typed(value.ty.clone()),
            Location::Register(reg, _) => {
                value.at(Location::Register(reg, None)).read_only_if(false)
            }
            _ => value,
        })
    }

    /// The memory that a value lies in, if that is known before the run.
    pub(super) fn space_of(&self, value: &Value) -> Option<Space> {
        let Location::Memory(address) = value.place else {
            return None;
        };
        let (region, _) = ir::pointer::split(self.constant_bits(address.base)?);
        Some(self.program.regions.get(region)?.space)
    }

    /// The operand of a value that has been read.
    pub(super) fn operand(&mut self, value: &Value) -> Operand {
        match value.place {
            Location::Constant(bits) => self.constant_operand(bits),
            Location::Temporary(reg) | Location::Register(reg, _) => Operand::Reg(reg),
            Location::Nowhere | Location::Memory(_) => unreachable!("the value has not been read"),
        }
    }

    pub(super) fn operand_as(&mut self, value: Value, ty: Scalar, span: Span) -> Result<Operand> {
        let converted = self.convert(value, &Type::Scalar(ty), span)?;
        Ok(self.operand(&converted))
    }

    pub(super) fn operands_as(
        &mut self,
        values: Vec<Value>,
        ty: Scalar,
        span: Span,
    ) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        for value in values {
            operands.push(self.operand_as(value, ty, span)?);
        }
        Ok(operands)
    }

    pub(super) fn convert(&mut self, value: Value, to: &Type, span: Span) -> Result<Value> {
        if converts_implicitly(&value, to) {
            return self.cast(value, to, span);
        }
        if let Some(conversion) = self.conversion(&value, to)? {
            return self.apply(conversion, value, to, span);
        }
        let from = value.decayed_type();
        let cast_it = format!("if you mean it, cast it: `({to})`");
        let hint = match (&from, to) {
            (Type::Void, _) => "a `void` function gives no value",
            (Type::Pointer { .. }, Type::Scalar(_)) => {
                "to get at what it points to, index it: `[i]`"
            }
            (Type::Scalar(_), Type::Pointer { .. }) => {
                "to write through a pointer, index it: `[i]`; to pass a variable, take its address with `&`"
            }
            (Type::Pointer { to: a, .. }, Type::Pointer { to: b, .. }) if a == b => {
                "keep the `const` on both, or on neither"
            }
            (Type::Pointer { .. }, Type::Pointer { .. }) => &cast_it,
            _ => "check the types on both sides",
        };
        bail!(span, "{from:#} cannot be used as {to:#}"; "{hint}")
    }

    pub(super) fn cast(&mut self, value: Value, to: &Type, span: Span) -> Result<Value> {
        if *to == Type::Void {
            return Ok(Value::void());
        } else if value.ty == *to && to.scalar().is_none() {
            return Ok(value);
        } else if (value.ty.is_struct() || to.is_struct())
            && let Some(conversion) = self.conversion(&value, to)?
        {
            return self.apply(conversion, value, to, span);
        }
        let value = self.read(value, span)?;
        let has_pointer = to.pointee().or(value.ty.pointee()).is_some();
        let scalars = value.ty.scalar().zip(to.scalar());
        let Some((from, target)) =
            scalars.filter(|(from, to)| !(has_pointer && (from.is_float() || to.is_float())))
        else {
            bail!(span, "{:#} cannot be cast to `{to}`", value.ty; "check the type in the brackets");
        };
        let same_bits = from.bank() == target.bank()
            && !from.is_float()
            && !target.is_float()
            && (target.size() >= 4 || target.bank() == Bank::Predicate);
        if from == target || same_bits {
            return Ok(value.typed(to.clone()));
        }
        if let (Location::Temporary(reg), Scalar::Bool) = (value.place, target)
            && let Some(&ir::Instruction {
                op: Op::Vote { kind, dst, .. },
                ..
            }) = self.program.code.last()
            && dst == reg
            && kind != ir::Vote::Ballot
        {
            // Its type is `int`, but it can write a predicate itself, as PTX's `vote` does.
            let predicate = self.register(target);
            self.retarget(reg, predicate);
            return Ok(Value::new(to.clone(), Location::Temporary(predicate)));
        }
        let operand = self.operand(&value);
        Ok(self
            .compute(Arith::Convert(target), from, &[operand], span)
            .typed(to.clone()))
    }

    /// Converts `value` and writes it, whether or not the target is `const`. Gives what was written.
    pub(super) fn write(&mut self, target: &Value, value: Value, span: Span) -> Result<Value> {
        let value = self.convert(value, &target.ty, span)?;
        let Some(ty) = target.ty.scalar() else {
            return self.copy(target, &value, span).map(|()| target.clone());
        };
        match (target.place, value.place) {
            (Location::Memory(address), _) if self.filling.is_some() => {
                self.write_initial(address, ty, &value, span)?
            }
            (Location::Memory(address), _) => {
                let operand = self.operand(&value);
                self.emit(
                    Op::Store {
                        ty,
                        value: operand,
                        address,
                    },
                    span,
                );
            }
            (Location::Register(dst, _), Location::Temporary(from))
                if from == dst || self.retarget(from, dst) =>
            {
                return Ok(target.clone());
            }
            (Location::Register(dst, _), _) => {
                let args = [self.operand(&value); 3];
                self.emit(
                    Op::Compute {
                        op: Arith::Move,
                        ty,
                        dst,
                        args,
                    },
                    span,
                );
                return Ok(target.clone());
            }
            _ => unreachable!("only registers and memory are written"),
        }
        Ok(value)
    }

    /// One of many writes, each of which counts towards the limits.
    pub(super) fn write_part(&mut self, part: &Value, value: Value, span: Span) -> Result<()> {
        self.guarded(span, |this| this.write(part, value, span).map(drop))
    }

    /// In the widest pieces that its alignment allows, as a GPU does. Padding is left out, and one
    /// local is copied to another field by field, so that what was never written spoils nothing beside it.
    pub(super) fn copy(&mut self, target: &Value, source: &Value, span: Span) -> Result<()> {
        let (bytes, alignment) = (
            self.size_of(&target.ty, span)?,
            self.alignment_of(&target.ty),
        );
        let is_local = |it: &Value| self.space_of(it) == Some(Space::Local);
        let (mut cells, is_private) = (Vec::new(), is_local(target) && is_local(source));
        let by_fields = self.cells(&target.ty, 0, 4096, &mut cells)
            && (is_private
                || cells.iter().map(|cell| cell.ty.size()).sum::<u32>() < bytes
                || cells.iter().all(|cell| cell.ty.size() == alignment));
        let chunk = [Scalar::U64, Scalar::U32, Scalar::U16]
            .into_iter()
            .find(|ty| ty.size() <= alignment)
            .unwrap_or(Scalar::U8);
        for index in 0..if by_fields {
            cells.len() as u32
        } else {
            bytes / chunk.size()
        } {
            let cell = if by_fields {
                cells[index as usize]
            } else {
                ir::cell_of(None, chunk, index)
            };
            let mark = self.next;
            let part = |whole: &Value| whole.part(Type::Scalar(cell.ty), cell.offset);
            self.write_part(&part(target), part(source), span)?;
            self.next = mark;
        }
        Ok(())
    }

    fn pointer_to(&mut self, address: Address, span: Span) -> Value {
        match address {
            Address {
                base: Operand::Reg(reg),
                offset: 0,
            } => Value::new(Type::Scalar(Scalar::U64), Location::Register(reg, None)),
            Address { base, offset } => {
                let offset = self.constant_operand(offset as u64);
                self.compute(Arith::Add, Scalar::U64, &[base, offset], span)
            }
        }
    }

    /// A copy that lasts to the end of the statement.
    pub(super) fn copied(&mut self, value: Value, span: Span) -> Result<Value> {
        let copy = self.temporary(value.ty.clone(), span)?;
        self.write(&copy, value, span)
    }

    pub(super) fn address_of(&mut self, value: Value, span: Span) -> Result<Value> {
        self.check_nesting(&value.ty, span)?;
        let ty = Type::pointer(value.ty.clone(), value.read_only);
        match (value.place, value.ty.scalar()) {
            (Location::Memory(address), _) => Ok(self.pointer_to(address, span).typed(ty)),
            (Location::Register(_, Some(variable)), _) => {
                // This pass will be run again, so any pointer does for now.
                self.in_memory.insert(variable);
                Ok(Value::new(
                    ty,
                    Location::Temporary(self.register(Scalar::U64)),
                ))
            }
            (_, Some(scalar)) if value.read_only => {
                let region = self.new_region("constant", Space::Local, scalar, scalar.size());
                let copy = self.place_in(region, value.ty.clone());
                self.write(&copy, value, span)?;
                Ok(self.address_of(copy, span)?.typed(ty))
            }
            _ => {
                bail!(span, "`{}` has no address", self.quote(span); "put the value into a variable first")
            }
        }
    }

    pub(super) fn dereference(&mut self, pointer: Value, span: Span) -> Result<Value> {
        match &pointer.decayed_type() {
            Type::Pointer { to, .. } if **to == Type::Void => {
                bail!(span, "a `void*` points to nothing in particular"; "cast it first, as in `(int*)p`")
            }
            Type::Pointer { to, .. } if matches!(pointer.ty, Type::Array(..)) => {
                Ok(pointer.typed((**to).clone()))
            }
            Type::Pointer { to, to_const } => {
                let pointer = self.read(pointer, span)?;
                let place = Location::Memory(Address {
                    base: self.operand(&pointer),
                    offset: 0,
                });
                Ok(Value::new((**to).clone(), place).read_only_if(*to_const))
            }
            other => {
                bail!(span, "{other:#} is neither a pointer nor an array"; "only those can be used with `[…]`, `*` or `->`")
            }
        }
    }

    /// Makes a value safe to refer to by name: what it stands for can no longer move.
    pub(super) fn pin(&mut self, value: Value, span: Span) -> Value {
        let place = match value.place {
            Location::Temporary(reg) => Location::Register(reg, None),
            Location::Memory(Address {
                base: base @ Operand::Reg(_),
                offset,
            }) => {
                let copy = self.compute(Arith::Move, Scalar::U64, &[base], span);
                Location::Memory(Address {
                    base: self.operand(&copy),
                    offset,
                })
            }
            other => other,
        };
        value.at(place)
    }

    pub(super) fn quote(&self, span: Span) -> String {
        self.sources.excerpt(span)
    }
}
