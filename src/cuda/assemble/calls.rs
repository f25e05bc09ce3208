//! Calls and their arguments.
//!
//! Where C++ leaves their order open, arguments run from right to left. That is what g++ does,
//! so `f(rand(), rand())` prints what it prints there.

use super::Assembler;
use super::places::Address;
use crate::bytecode::{ArgumentKind, Body, FunctionIndex, Op, Register};
use crate::cuda::Result;
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Brackets, Expr, ExprKind, ExprNode, Type};
use crate::ir::{Arith, Scalar};

impl Assembler<'_> {
    /// Gives a number or, for a reference, an address. An object is built at `target`.
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        expr: &ExprNode,
        target: Option<Address>,
        is_used: bool,
    ) -> Result<Register> {
        let (function, mut arguments) = match &expr.kind {
            ExprKind::Call(id, written) => {
                let callee = &self.module.functions[*id];
                let is_ordered = matches!(&*callee.name.text, "operator<<" | "operator>>");
                let in_order = if is_ordered {
                    written.len()
                } else {
                    callee.has_object.into()
                };
                let arguments = self.arguments(written, in_order)?;
                if let Some(body) = self.body_to_inline(*id) {
                    return self.inline(*id, body, &arguments, is_used);
                }
                self.want(*id);
                (self.constant(id.address()), arguments)
            }
            ExprKind::Construct(id, written, brackets) => {
                let in_order = match brackets {
                    Brackets::Round => 0,
                    Brackets::Braces => written.len(),
                };
                self.want(*id);
                (
                    self.constant(id.address()),
                    self.arguments(written, in_order)?,
                )
            }
            ExprKind::CallPointer(pointer, written) => {
                (self.value(pointer)?, self.arguments(written, 0)?)
            }
            _ => unreachable!("it is no call"),
        };
        if let Some(target) = target {
            let is_object = matches!(expr.kind, ExprKind::Construct(..));
            let at = if is_object { 0 } else { arguments.len() };
            arguments.insert(at, self.pointer(target));
        }
        Ok(self.emit_call(function, &arguments, is_used))
    }

    /// The first `in_order` of them run first, from left to right.
    fn arguments(&mut self, written: &[Expr], in_order: usize) -> Result<Vec<Register>> {
        let mut registers = vec![0; written.len()];
        for index in (0..in_order).chain((in_order..written.len()).rev()) {
            let argument = &written[index];
            let mut register = if argument.is_place() || self.types.is_object(argument.ty) {
                self.pointer_to(argument)?
            } else {
                self.value(argument)?
            };
            if index < in_order {
                for later in &written[index + 1..] {
                    register = self.hold(register, later);
                }
            }
            registers[index] = register;
        }
        Ok(registers)
    }

    fn emit_call(&mut self, function: Register, arguments: &[Register], is_used: bool) -> Register {
        let is_used = self.draft.inlined.first().map_or(is_used, |it| it.is_used);
        let first = self.out.arguments.len() as u32;
        let count = arguments.len() as u16;
        self.out.arguments.extend(arguments);
        self.produce(|dst| Op::Call {
            function,
            dst,
            first,
            count,
            is_used,
        })
    }

    pub(super) fn call_index(&mut self, index: FunctionIndex, arguments: &[Register]) -> Register {
        let function = self.constant(u64::from(index) + 1);
        self.emit_call(function, arguments, true)
    }

    pub(super) fn call_primitive(&mut self, name: &'static str, given: &[Register]) -> Register {
        let index = match self.primitives.get(name) {
            Some(&index) => index,
            None => self.add_function(name, Body::Primitive(self.blamed())),
        };
        self.primitives.insert(name, index);
        self.call_index(index, given)
    }

    /// Lays out the arguments for `...`, and gives their address.
    #[inline(never)]
    pub(super) fn extra_arguments(&mut self, written: &[Expr]) -> Result<Register> {
        let values = self.arguments(written, 0)?;
        let object = self.raw_object((written.len() as u32 + 1) * ArgumentKind::ENTRY_BYTES);
        let first = self.reserve(object);
        let zero = self.constant(0);
        let mut entry = Address::of(first);
        for (argument, mut value) in written.iter().zip(values) {
            if self.scalar(argument.ty) == Scalar::F32 {
                value = self.convert(value, Scalar::F32, Scalar::F64);
            }
            // It is used here, where a finding can still say which variable it came from.
            let used = self.compute(Arith::Or, Scalar::U64, &[value, zero]);
            self.store_entry(entry, used, self.kind_of(argument.ty));
            entry = entry.moved(ArgumentKind::ENTRY_BYTES);
        }
        self.store_entry(entry, zero, ArgumentKind::End);
        Ok(first)
    }

    fn store_entry(&mut self, entry: Address, bits: Register, kind: ArgumentKind) {
        self.store(entry, Scalar::U64, bits);
        let kind = self.constant(kind as u64);
        self.store(entry.moved(8), Scalar::U64, kind);
    }

    fn kind_of(&self, ty: Type) -> ArgumentKind {
        if let Some(to) = self.types.inner(ty) {
            return self.kind_of_pointer(self.types.innermost_element(to));
        }
        match (ty.basic(), self.types.scalar(ty)) {
            (Some(Basic::LongDouble), _) => ArgumentKind::LongDouble,
            (Some(Basic::Null), _) => ArgumentKind::Pointer,
            (_, Some(Scalar::F32 | Scalar::F64)) => ArgumentKind::Double,
            (_, Some(Scalar::U32)) => ArgumentKind::Unsigned,
            (_, Some(Scalar::I64)) => ArgumentKind::Long,
            (_, Some(Scalar::U64)) => ArgumentKind::UnsignedLong,
            (_, Some(_)) => ArgumentKind::Int,
            (_, None) => ArgumentKind::Object,
        }
    }

    fn kind_of_pointer(&self, to: Type) -> ArgumentKind {
        match (to.basic(), self.types.scalar(to).map(Scalar::size)) {
            _ if self.types.is_pointer(to) || self.types.is_function(to) => ArgumentKind::Pointer,
            (Some(Basic::Float), _) => ArgumentKind::FloatPointer,
            (Some(Basic::Double), _) => ArgumentKind::DoublePointer,
            (Some(Basic::LongDouble), _) => ArgumentKind::LongDoublePointer,
            (_, Some(1)) => ArgumentKind::Text,
            (_, Some(2)) => ArgumentKind::ShortPointer,
            (_, Some(4)) => ArgumentKind::IntPointer,
            (_, Some(_)) => ArgumentKind::LongPointer,
            (_, None) => ArgumentKind::Pointer,
        }
    }
}
