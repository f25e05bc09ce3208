//! The common arithmetic, decoded before the run and done with vector instructions.
//!
//! `ir::arith` defines what each operation computes, and a test holds these to it.

use super::registers::{Registers, RowLayout};
use super::row::{LaneRow, Long, Quad, above, fill_longs, row, shift_down, splat};
use crate::ir::{Arith, Bank, Op, Operand, Program, Scalar};
use bytemuck::cast;
use wide::{CmpEq, CmpGe, CmpGt, f32x4};

/// A shift or a division is by the constant `n` or 2ⁿ.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Move,
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    LowBits,
    ShiftUp,
    ShiftDown,
    Quotient,
    Remainder,
    Min,
    Max,
    PopCount,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    ToFloat,
    FromFlag,
    Flag,
    Zero,
    Equal,
    Greater,
    FloatEqual,
    FloatGreater,
    FloatAtLeast,
    Widen,
    /// By a stride of 2ⁿ.
    Index,
    /// By the stride in row `c`.
    StridedIndex,
}

#[derive(Clone, Copy, Debug)]
pub struct Vector {
    kind: Kind,
    is_long: bool,
    is_signed: bool,
    /// A comparison's result is turned round.
    negated: bool,
    n: u32,
    /// Rows, or predicates.
    dst: u32,
    a: u32,
    b: u32,
    c: u32,
}

impl Vector {
    pub fn decode(program: &Program, op: &Op) -> Option<Vector> {
        use Arith::*;
        let &Op::Compute { op, ty, dst, args } = op else {
            return None;
        };
        let constant = |operand| match operand {
            Operand::Const(index) => Some(program.constants[index as usize]),
            Operand::Reg(_) => None,
        };
        let power = |bits: u64| {
            (bits.is_power_of_two() && bits > 1 && bits < 1 << 31).then(|| bits.ilog2())
        };
        let is_long = ty.bank() == Bank::Long;
        let is_signed = ty.is_signed();
        let n = match op {
            Shl | Shr => constant(args[1]).filter(|by| (1..32).contains(by))? as u32,
            Div | Rem if !ty.is_float() => power(constant(args[1])?)?,
            Index => constant(args[2]).and_then(power).unwrap_or(0),
            _ => 0,
        };
        let kind = match (op, ty) {
            (_, Scalar::Bool) if constant(args[0]).is_some() => return None,
            (Move | Not, Scalar::Bool) => Kind::Flag,
            (Convert(Scalar::I32 | Scalar::U32), Scalar::Bool) => Kind::FromFlag,
            (Move, _) => Kind::Move,
            (Add, Scalar::F32) => Kind::FloatAdd,
            (Sub, Scalar::F32) => Kind::FloatSub,
            (Mul, Scalar::F32) => Kind::FloatMul,
            (Div, Scalar::F32) => Kind::FloatDiv,
            (Eq | Ne, Scalar::F32) => Kind::FloatEqual,
            (Lt | Gt, Scalar::F32) => Kind::FloatGreater,
            (Le | Ge, Scalar::F32) => Kind::FloatAtLeast,
            (_, Scalar::Bool | Scalar::F32 | Scalar::F64) => return None,
            (Add, _) => Kind::Add,
            (Sub, _) => Kind::Sub,
            (Mul, _) => Kind::Mul,
            (And, _) => Kind::And,
            (Shl, _) => Kind::ShiftUp,
            (Div, _) if is_signed => Kind::Quotient,
            (Rem, _) if is_signed => Kind::Remainder,
            (Shr | Div, _) => Kind::ShiftDown,
            (Rem, _) => Kind::LowBits,
            (Convert(Scalar::Bool), _) => Kind::Zero,
            (Eq | Ne, _) => Kind::Equal,
            (Lt | Le | Gt | Ge, _) => Kind::Greater,
            _ if is_long => return None,
            (Or, _) => Kind::Or,
            (Xor, _) => Kind::Xor,
            (Min, _) => Kind::Min,
            (Max, _) => Kind::Max,
            (PopCount, _) => Kind::PopCount,
            (Convert(Scalar::F32), Scalar::I32) => Kind::ToFloat,
            (Convert(Scalar::I64 | Scalar::U64), _) => Kind::Widen,
            (Index, _) if n > 0 || constant(args[2]) == Some(1) => Kind::Index,
            (Index, _) => Kind::StridedIndex,
            _ => return None,
        };
        // Between integers, `a <= b` is `!(a > b)`. With a NaN it is not.
        let negated = matches!(op, Not | Ne | Convert(Scalar::Bool))
            || kind == Kind::Greater && matches!(op, Le | Ge);
        let swapped = op == Lt || op == if ty.is_float() { Le } else { Ge };
        let row = |operand| RowLayout::of(program).row(operand);
        // What an operation does not read must still be a row. Where no row is read, none is asked for.
        let b = if op.arity() > 1 { args[1] } else { args[0] };
        let (a, b) = if swapped { (b, args[0]) } else { (args[0], b) };
        let is_long = is_long || matches!(kind, Kind::Widen | Kind::Index | Kind::StridedIndex);
        let dst = row(Operand::Reg(dst));
        let a = row(a);
        let b = row(b);
        let c = row(args[2]);
        Some(Vector {
            kind,
            is_long,
            is_signed,
            negated,
            n,
            dst,
            a,
            b,
            c,
        })
    }

    #[inline(always)]
    pub fn run(&self, registers: &mut Registers, mask: u32, scratch: &mut [LaneRow; 2]) {
        if matches!(self.kind, Kind::Flag | Kind::FromFlag) {
            self.run_on_predicate(registers, mask);
        } else if self.is_long {
            if matches!(self.kind, Kind::Index) && self.run_short_index(registers, mask) {
                return;
            }
            self.run_on_longs(registers, mask, scratch);
        } else {
            self.run_on_words(registers, mask);
        }
    }

    #[inline(always)]
    fn low_bits(&self) -> Quad {
        splat((1 << self.n) - 1)
    }

    /// What makes a comparison with sign right for numbers without one.
    #[inline(always)]
    fn bias(&self) -> Quad {
        splat(u32::from(!self.is_signed) << 31)
    }

    #[inline(always)]
    fn decide(&self, registers: &mut Registers, mask: u32, holds: u32) {
        registers.set_predicate(self.dst, mask, if self.negated { !holds } else { holds });
    }

    #[inline(never)]
    fn run_on_predicate(&self, registers: &mut Registers, mask: u32) {
        let holds = registers.predicates[self.a as usize];
        if self.kind == Kind::Flag {
            return self.decide(registers, mask, holds);
        }
        let all_ones = LaneRow::of_mask(holds);
        registers.set_row(self.dst, mask, &row!(|q| all_ones.0[q] & splat(1)));
    }

    #[inline(never)]
    fn run_on_words(&self, registers: &mut Registers, mask: u32) {
        let a = &registers.row(self.a).0;
        let b = &registers.row(self.b).0;
        let n = self.n;
        let result = 'words: {
            let holds = match self.kind {
                Kind::Move => break 'words row!(|q| a[q]),
                Kind::Add => break 'words row!(|q| a[q] + b[q]),
                Kind::Sub => break 'words row!(|q| a[q] - b[q]),
                Kind::Mul => break 'words row!(|q| a[q] * b[q]),
                Kind::And => break 'words row!(|q| a[q] & b[q]),
                Kind::Or => break 'words row!(|q| a[q] | b[q]),
                Kind::Xor => break 'words row!(|q| a[q] ^ b[q]),
                Kind::LowBits => break 'words row!(|q| a[q] & self.low_bits()),
                Kind::ShiftUp => break 'words row!(|q| a[q] << n),
                Kind::ShiftDown if self.is_signed => break 'words row!(|q| a[q] >> n),
                Kind::ShiftDown => break 'words row!(|q| shift_down(a[q], n)),
                Kind::Quotient => {
                    break 'words row!(|q| (a[q] + rounding(a[q], self.low_bits())) >> n);
                }
                Kind::Remainder => break 'words row!(|q| remainder(a[q], self.low_bits())),
                Kind::Min => {
                    let bias = self.bias();
                    break 'words row!(|q| (a[q] ^ bias).min(b[q] ^ bias) ^ bias);
                }
                Kind::Max => {
                    let bias = self.bias();
                    break 'words row!(|q| (a[q] ^ bias).max(b[q] ^ bias) ^ bias);
                }
                Kind::PopCount => break 'words row!(|q| count_ones(a[q])),
                Kind::FloatAdd => break 'words row!(|q| canonical(float(a[q]) + float(b[q]))),
                Kind::FloatSub => break 'words row!(|q| canonical(float(a[q]) - float(b[q]))),
                Kind::FloatMul => break 'words row!(|q| canonical(float(a[q]) * float(b[q]))),
                Kind::FloatDiv => break 'words row!(|q| canonical(float(a[q]) / float(b[q]))),
                Kind::ToFloat => break 'words row!(|q| cast(a[q].round_float())),
                Kind::Zero => row!(|q| a[q].cmp_eq(Quad::ZERO)),
                Kind::Equal => row!(|q| a[q].cmp_eq(b[q])),
                Kind::Greater => row!(|q| (a[q] ^ self.bias()).cmp_gt(b[q] ^ self.bias())),
                Kind::FloatEqual => row!(|q| cast(float(a[q]).cmp_eq(float(b[q])))),
                Kind::FloatGreater => row!(|q| cast(float(a[q]).cmp_gt(float(b[q])))),
                Kind::FloatAtLeast => row!(|q| cast(float(a[q]).cmp_ge(float(b[q])))),
                Kind::Flag | Kind::FromFlag | Kind::Widen | Kind::Index | Kind::StridedIndex => {
                    unreachable!()
                }
            };
            return self.decide(registers, mask, holds.mask());
        };
        registers.rows[self.dst as usize].blend(mask, result);
    }

    /// Nearly every index is small, and changes only the low half of its pointer. False if not.
    #[inline(never)]
    fn run_short_index(&self, registers: &mut Registers, mask: u32) -> bool {
        let n = self.n;
        let base = &registers.row(self.a).0;
        let index = &registers.row(self.b).0;
        let mut bases = Quad::ZERO;
        let mut indices = Quad::ZERO;
        let low = row!(|q| {
            bases |= base[q];
            indices |= index[q];
            base[q] + (index[q] << n)
        });
        // Neither term reaches 2³¹, so their sum does not carry.
        let large = shift_down(bases, 31) | shift_down(indices, 31 - n);
        if !large.cmp_eq(Quad::ZERO).all() {
            return false;
        }
        registers.rows[self.dst as usize].blend(mask, low);
        let high = &registers.row(self.a + 1).0;
        let high = row!(|q| high[q]);
        registers.rows[self.dst as usize + 1].blend(mask, high);
        true
    }

    #[inline(never)]
    fn run_on_longs(&self, registers: &mut Registers, mask: u32, result: &mut [LaneRow; 2]) {
        let n = self.n;
        let sign = splat(u32::from(self.is_signed).wrapping_neg());
        let low_bits = self.low_bits();
        let bias = self.bias();
        // Each operand is read as its row and the `$high`th one after that.
        macro_rules! each {
            (|$($name:ident: $row:ident + $high:literal),*| $long:expr) => {{
                $(let $name = (registers.row(self.$row), registers.row(self.$row + $high));)*
                fill_longs(result, #[inline(always)] |q| {
                    $(let $name = Long($name.0.0[q], $name.1.0[q]);)*
                    $long
                })
            }};
        }
        let widened = |word: Long| Long(word.0, (word.0 & sign) >> 31u32);
        let test = |holds: Quad| Long(holds, holds);
        match self.kind {
            Kind::Move => each!(|a: a + 1| a),
            Kind::Add => each!(|a: a + 1, b: b + 1| a.add(b)),
            Kind::Sub => each!(|a: a + 1, b: b + 1| a.sub(b)),
            Kind::Mul => each!(|a: a + 1, b: b + 1| a.mul(b)),
            Kind::And => each!(|a: a + 1, b: b + 1| Long(a.0 & b.0, a.1 & b.1)),
            Kind::LowBits => each!(|a: a + 1| Long(a.0 & low_bits, Quad::ZERO)),
            Kind::ShiftUp => each!(|a: a + 1| a.shift_up(n)),
            Kind::ShiftDown => each!(|a: a + 1| a.shift_down(n, sign)),
            Kind::Quotient => {
                each!(|a: a + 1| {
                    a.add(Long(rounding(a.1, low_bits), Quad::ZERO)).shift_down(n, sign)
                })
            }
            Kind::Remainder => each!(|a: a + 1| {
                let low = ((a.0 + rounding(a.1, low_bits)) & low_bits) - rounding(a.1, low_bits);
                Long(low, low >> 31u32)
            }),
            Kind::Widen => each!(|a: a + 0| widened(a)),
            Kind::Index if n > 0 => each!(|base: a + 1, i: b + 0| base.add(widened(i).shift_up(n))),
            Kind::Index | Kind::StridedIndex => {
                each!(|base: a + 1, i: b + 0, stride: c + 1| base.add(widened(i).mul(stride)))
            }
            Kind::Zero => each!(|a: a + 1| test((a.0 | a.1).cmp_eq(Quad::ZERO))),
            Kind::Equal => each!(|a: a + 1, b: b + 1| test(a.0.cmp_eq(b.0) & a.1.cmp_eq(b.1))),
            Kind::Greater => each!(|a: a + 1, b: b + 1| {
                test((a.1 ^ bias).cmp_gt(b.1 ^ bias) | a.1.cmp_eq(b.1) & above(a.0, b.0))
            }),
            _ => unreachable!(),
        }
        if matches!(self.kind, Kind::Zero | Kind::Equal | Kind::Greater) {
            return self.decide(registers, mask, result[0].mask());
        }
        registers.set_row(self.dst, mask, &result[0]);
        registers.set_row(self.dst + 1, mask, &result[1]);
    }
}

/// What makes a shift of a negative number round towards zero, as a division does.
#[inline(always)]
fn rounding(signed: Quad, low_bits: Quad) -> Quad {
    signed >> 31u32 & low_bits
}

#[inline(always)]
fn remainder(a: Quad, low_bits: Quad) -> Quad {
    ((a + rounding(a, low_bits)) & low_bits) - rounding(a, low_bits)
}

#[inline(always)]
fn count_ones(a: Quad) -> Quad {
    let pairs = a - (a >> 1u32 & splat(0x5555_5555));
    let nibbles = (pairs & splat(0x3333_3333)) + (pairs >> 2u32 & splat(0x3333_3333));
    (((nibbles + (nibbles >> 4u32)) & splat(0x0f0f_0f0f)) * splat(0x0101_0101)) >> 24u32
}

#[inline(always)]
fn float(bits: Quad) -> f32x4 {
    cast(bits)
}

/// With the GPU's NaN.
#[inline(always)]
fn canonical(value: f32x4) -> Quad {
    cast::<_, Quad>(value.cmp_eq(value)).blend(cast(value), splat(0x7fff_ffff))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{LANES, Reg, arith, has_lane};
    use Arith::*;
    use Scalar::*;

    const EDGES: [u64; 16] = [
        0,
        1,
        2,
        7,
        31,
        1 << 30,
        1 << 31,
        0x7fff_ffff,
        0xffff_fff9,
        0x7f80_0000,
        0x3fc0_0000,
        1 << 63,
        !0,
        !0 - 11,
        0x1234_5678_9abc_def0,
        0x1234_5678_0000_0001,
    ];

    /// Runs one operation on every edge, against `second` as a constant. False if it has no vector form.
    fn check(op: Arith, ty: Scalar, second: u64, mask: u32) -> bool {
        let first_type = if op == Index { U64 } else { ty };
        let stride = second.rotate_left(1);
        let second = if matches!(op, Shl | Shr) { U32 } else { ty }.normalize(second);
        let program = Program {
            registers: [2; 3],
            constants: vec![second, stride],
            ..Program::default()
        };
        let first = Reg {
            bank: first_type.bank(),
            index: 0,
        };
        let dst = Reg {
            bank: op.result(ty).bank(),
            index: 1,
        };
        let args = [Operand::Reg(first), Operand::Const(0), Operand::Const(1)];
        let Some(vector) = Vector::decode(&program, &Op::Compute { op, ty, dst, args }) else {
            return false;
        };
        let edge = |lane: usize| first_type.normalize(EDGES[(lane + lane / 16) % 16]);
        let mut registers = Registers::new(&program);
        registers.set_each(first, !0, edge);
        registers.fill(dst, !0, 1);
        vector.run(&mut registers, mask, &mut [LaneRow::ZERO; 2]);
        let expected: [u64; LANES] = std::array::from_fn(|lane| {
            if has_lane(mask, lane) {
                arith::evaluate(op, ty, [edge(lane), second, stride])
            } else {
                1
            }
        });
        assert_eq!(
            registers.bits(Operand::Reg(dst), dst.bank),
            expected,
            "{op:?} {ty:?} {second:#x}"
        );
        true
    }

    #[test]
    fn vectors_compute_what_arithmetic_defines() {
        let plain = [
            Move, Add, Sub, Mul, Div, Rem, Min, Max, And, Or, Xor, Not, Shl, Shr, Index, PopCount,
        ];
        let ops = [
            &plain[..],
            &[Eq, Ne, Lt, Le, Gt, Ge],
            &[Bool, I32, I64, U64, F32].map(Convert),
        ]
        .concat();
        let mut checked = 0;
        for (op, ty) in ops
            .iter()
            .flat_map(|&op| [Bool, I8, U16, I32, U32, I64, U64, F32, F64].map(|ty| (op, ty)))
        {
            for (second, mask) in EDGES
                .iter()
                .flat_map(|&second| [(second, !0), (second, 0x8f0f_f5a6)])
            {
                checked += u32::from(check(op, ty, second, mask));
            }
        }
        assert!(checked > 3000, "only {checked} had a vector form");
    }
}
