//! Arithmetic, as a compiler simplifies it: constants are worked out, and added last.

use super::graph::{Formula, Graph, NodeId, Value};
use super::memory::Root;
use super::prices::{self, Price};
use crate::ir::arith::{self, MATH2};
use crate::ir::{Arith, Bank, Scalar};

const ZERO: Value = Value {
    node: None,
    offset: 0,
};

pub fn words_of(ty: Scalar) -> u32 {
    bank_words(ty.bank())
}

pub fn bank_words(bank: Bank) -> u32 {
    match bank {
        Bank::Predicate => 0,
        Bank::Word => 1,
        Bank::Long => 2,
    }
}

fn is_whole(ty: Scalar) -> bool {
    !ty.is_float() && ty.size() >= 4
}

/// An offset is kept with its sign spread over all 64 bits.
fn signed(ty: Scalar, bits: u64) -> u64 {
    match ty.size() {
        8 => bits,
        _ => bits as i32 as u64,
    }
}

fn sum(ty: Scalar, base: Value, offset: u64) -> Value {
    let offset = base.offset.wrapping_add(offset);
    match base.node {
        Some(_) => base.without_offset().plus(signed(ty, offset)),
        None => Value::constant(ty.normalize(offset)),
    }
}

impl Graph {
    /// The nodes that hold these values in registers. A constant needs none.
    pub fn operands(&mut self, values: &[Value]) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for &value in values {
            nodes.extend(self.operand(value));
        }
        nodes
    }

    pub fn operand(&mut self, value: Value) -> Option<NodeId> {
        let node = value.node?;
        if value.offset == 0 {
            return Some(node);
        }
        let ty = match self.nodes[node].words {
            2 => Scalar::U64,
            _ => Scalar::U32,
        };
        let args = [Value::of(node), Value::constant(value.offset), ZERO];
        self.plain(Arith::Add, ty, args).node
    }

    pub fn compute(&mut self, op: Arith, ty: Scalar, mut args: [Value; 3]) -> Value {
        args[op.arity()..].fill(ZERO);
        if let [Some(a), Some(b), Some(c)] = args.map(Value::bits) {
            return Value::constant(arith::evaluate(op, ty, [a, b, c]));
        }
        let is_symmetric = matches!(op, Arith::Add | Arith::Mul | Arith::And | Arith::Or);
        if is_symmetric && args[0] < args[1] {
            args.swap(0, 1);
        }
        let [a, b, _] = args;
        match op {
            Arith::Move if a.offset == 0 || is_whole(ty) => a,
            Arith::Convert(to) if is_whole(ty) && is_whole(to) => {
                let base = self.plain(op, ty, [a.without_offset(), ZERO, ZERO]);
                sum(to, base, a.offset)
            }
            _ if is_whole(ty) => self.compute_whole(op, ty, args),
            Arith::Mul if b.bits() == Some(ty.bits_of(1.0)) => a,
            Arith::Div if ty.is_float() => self.divide_floats(ty, a, b),
            Arith::Math2(index) if MATH2[index as usize].0 == "div.approx" => {
                let formula = Formula::Arithmetic(op, ty, [b, ZERO, ZERO]);
                let inverse = self.priced(formula, &[b], ty, prices::FAST);
                self.compute(Arith::Mul, ty, [a, inverse, ZERO])
            }
            _ => self.plain(op, ty, args),
        }
    }

    fn compute_whole(&mut self, op: Arith, ty: Scalar, args: [Value; 3]) -> Value {
        let [a, b, c] = args;
        let bare = args.map(Value::without_offset);
        match (op, b.bits()) {
            (Arith::Add, Some(bits)) => sum(ty, a, bits),
            (Arith::Sub, Some(bits)) => sum(ty, a, bits.wrapping_neg()),
            (Arith::Sub, None) if a.node == b.node => {
                sum(ty, ZERO, a.offset.wrapping_sub(b.offset))
            }
            (Arith::Add, None) => {
                let base = self.plain(op, ty, bare);
                sum(ty, base, a.offset.wrapping_add(b.offset))
            }
            (Arith::Sub, None) => {
                let base = self.plain(op, ty, bare);
                sum(ty, base, a.offset.wrapping_sub(b.offset))
            }
            (Arith::Mul | Arith::And, Some(0)) => ZERO,
            (Arith::Mul | Arith::Div, Some(1)) => a,
            (Arith::Or | Arith::Xor | Arith::Shl | Arith::Shr, Some(0)) => a,
            (Arith::Mul, Some(bits)) => {
                let base = self.plain(op, ty, [bare[0], b, ZERO]);
                sum(ty, base, a.offset.wrapping_mul(bits))
            }
            (Arith::Shl, Some(count @ 1..32)) => {
                self.compute(Arith::Mul, ty, [a, Value::constant(1 << count), ZERO])
            }
            (Arith::Index, Some(bits)) if c.node.is_none() => {
                a.plus((ty.integer(bits) as u64).wrapping_mul(c.offset))
            }
            (Arith::Index, None) if c.node.is_none() => {
                let base = self.plain(op, ty, [bare[0], bare[1], c]);
                base.plus(a.offset.wrapping_add(b.offset.wrapping_mul(c.offset)))
            }
            (Arith::Rem, Some(1)) => ZERO,
            (Arith::Rem, Some(bits)) if bits.is_power_of_two() && !ty.is_signed() => {
                self.compute(Arith::And, ty, [a, Value::constant(bits - 1), ZERO])
            }
            (Arith::Div, _) => self.divide(ty, a, b),
            (Arith::Rem, _) => {
                let quotient = self.divide(ty, a, b);
                let product = self.compute(Arith::Mul, ty, [quotient, b, ZERO]);
                self.compute(Arith::Sub, ty, [a, product, ZERO])
            }
            _ => self.plain(op, ty, args),
        }
    }

    fn divide(&mut self, ty: Scalar, dividend: Value, divisor: Value) -> Value {
        let formula = Formula::Arithmetic(Arith::Div, ty, [dividend, divisor, ZERO]);
        if let Some(bits) = divisor.bits() {
            return self.priced(formula, &[dividend], ty, prices::division_by(ty, bits));
        }
        let is_hash = match dividend.node.and_then(|node| self.nodes[node].arithmetic()) {
            Some((Arith::Xor, ..)) => true,
            Some((Arith::Mul, _, [_, factor, _])) => factor.bits() > Some(u32::MAX.into()),
            _ => false,
        };
        let [preparing, dividing] = prices::division(ty, is_hash);
        let inverse = self.priced(Formula::Reciprocal(divisor), &[divisor], ty, preparing);
        self.priced(formula, &[dividend, inverse], ty, dividing)
    }

    /// Only a power of two has an exact reciprocal.
    fn divide_floats(&mut self, ty: Scalar, a: Value, b: Value) -> Value {
        if let Some(divisor) = b.bits().map(|bits| ty.number(bits))
            && libm::frexp(divisor).0.abs() == 0.5
        {
            let inverse = Value::constant(ty.bits_of(1.0 / divisor));
            return self.compute(Arith::Mul, ty, [a, inverse, ZERO]);
        }
        let is_reciprocal = a.bits() == Some(ty.bits_of(1.0));
        let price = prices::function(if is_reciprocal { "rcp" } else { "div" }, ty);
        let formula = Formula::Arithmetic(Arith::Div, ty, [a, b, ZERO]);
        self.priced(formula, &[a, b], ty, price)
    }

    pub fn priced(&mut self, formula: Formula, args: &[Value], ty: Scalar, price: Price) -> Value {
        let args = self.operands(args);
        let id = self.pure(formula, args, price);
        self.nodes[id].words = words_of(ty);
        Value::of(id)
    }

    /// One instruction, and what is known of its result.
    fn plain(&mut self, op: Arith, ty: Scalar, args: [Value; 3]) -> Value {
        let formula = Formula::Arithmetic(op, ty, args);
        let result = self.priced(formula, &args, op.result(ty), prices::of(op, ty));
        let Some(id) = result.node.filter(|_| is_whole(ty)) else {
            return result;
        };
        let [a, b, c] = args.map(|arg| self.zeros_of(arg));
        let zeros = match op {
            Arith::Add | Arith::Sub | Arith::Or | Arith::Xor => a.min(b),
            Arith::Mul => a + b,
            Arith::And => a.max(b),
            Arith::Index => a.min(b + c),
            Arith::Convert(to) if is_whole(to) => a,
            _ => 0,
        };
        let mut roots = self.nodes[id].args.iter().map(|&arg| self.nodes[arg].root);
        let root = roots.find(|&root| root != Root::Unknown);
        let is_stepping = self.is_stepping(id, op);
        let node = &mut self.nodes[id];
        node.zeros = zeros.min(u64::BITS);
        node.is_stepping |= is_stepping;
        if node.words == 2 {
            node.root = root.unwrap_or(Root::Unknown);
        }
        result
    }

    fn is_stepping(&self, id: NodeId, op: Arith) -> bool {
        let most = match op {
            Arith::Add | Arith::Sub | Arith::Index => 2,
            Arith::Mul => 1,
            Arith::Convert(to) if is_whole(to) => 1,
            _ => return false,
        };
        let mut stepping = 0;
        for &arg in &self.nodes[id].args {
            if self.is_invariant(Value::of(arg)) {
                continue;
            } else if !self.nodes[arg].is_stepping {
                return false;
            }
            stepping += 1;
        }
        (1..=most).contains(&stepping)
    }
}
