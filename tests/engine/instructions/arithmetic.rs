//! Bit-fields, halves, and the atomics of floats.

use super::*;
use crate::ir::Atomic;
use crate::ir::arith::{MATH2, evaluate};
use Scalar::{F32, U16, U32};

impl Assembler {
    fn atomic(&mut self, op: Atomic, ty: Scalar, address: Address, bits: u64) {
        let value = self.constant(bits);
        let compare = value;
        self.produce(ty.bank(), |dst| Op::Atomic {
            op,
            ty,
            dst,
            address,
            value,
            compare,
        });
    }
}

#[test]
fn a_bit_field_may_be_written_into_an_unset_word_but_not_from_one() {
    let run = |is_set: bool| {
        let mut code = Assembler::new(1);
        let word = code.array("word", Space::Local, 4);
        let mask = code.constant(0xf0);
        let field = if is_set {
            code.constant(0x35f)
        } else {
            code.unset()
        };
        let old = code.load(U32, at(word, 0));
        let new = code.compute(Arith::InsertBits, U32, &[old, field, mask]);
        code.store(U32, at(word, 0), new);
        code.line = 3;
        let read = code.load(U32, at(word, 0));
        let field = code.with(Arith::Shr, read, 4);
        code.give(field);
        code.finish()
    };
    assert_eq!(
        (findings(&run(true)), buffer(&run(true), "out")[0]),
        (vec![], 5)
    );
    assert_eq!(findings(&run(false)), [(FindingKind::Uninitialized, 2)]);
    assert_eq!(
        evaluate(Arith::InsertBits, Scalar::U64, [!0, 0, 3 << 40]),
        !(3 << 40)
    );
}

#[test]
fn a_half_is_converted_like_any_number() {
    let mut code = Assembler::new(1);
    let third = code.constant((1.0f32 / 3.0).to_bits().into());
    let half = code.compute(Arith::FloatToHalf, F32, &[third]);
    let back = code.compute(Arith::HalfToFloat, U32, &[half]);
    code.store(U32, at(code.output, 0), half);
    code.store(F32, at(code.output, 4), back);
    let unset = code.unset();
    let converted = code.compute(Arith::HalfToFloat, U32, &[unset]);
    code.line = 3;
    code.compute(Arith::Neg, F32, &[converted]);
    let run = code.finish();
    assert_eq!(buffer(&run, "out")[..2], [0x3555, 0x3eaa_a000]);
    assert_eq!(findings(&run), [(FindingKind::Uninitialized, 3)]);
}

#[test]
fn halves_are_added_atomically_alone_and_in_pairs() {
    let mut code = Assembler::new(32);
    code.atomic(Atomic::AddHalf, U16, at(code.output, 2), 0x3c00);
    // Minus one half, and the least subnormal.
    code.atomic(Atomic::AddHalf2, U32, at(code.output, 4), 0xb800_0001);
    let run = code.finish();
    assert_eq!(
        buffer(&run, "out")[..2],
        [0x5000_0000, (0xcc00_0020u32 as i32).into()]
    );
    assert_eq!(findings(&run), []);
}

#[test]
fn only_global_memory_flushes_the_subnormals_of_a_float_sum() {
    let add = Atomic::Apply(Arith::Add);
    let sum = |space: Space, first: u64, second: u64| {
        let mut code = Assembler::new(1);
        let cell = code.array("cell", space, 4);
        let first = code.constant(first);
        code.store(F32, at(cell, 0), first);
        code.atomic(add, F32, at(cell, 0), second);
        let sum = code.load(F32, at(cell, 0));
        code.give(sum);
        buffer(&code.finish(), "out")[0] as u32
    };
    let least_normal = 1 << 23;
    assert_eq!(sum(Space::Shared, 5, 6), 11);
    assert_eq!(sum(Space::Global, 5, least_normal), least_normal as u32);
    assert_eq!(sum(Space::Global, least_normal, 5), least_normal as u32);
    assert_eq!(
        sum(Space::Global, least_normal, 1 << 31 | least_normal | 1),
        1 << 31
    );
}

#[test]
fn the_fast_functions_have_their_own_domains() {
    let of = |name: &str, x: f32, y: f32| {
        let index = MATH2.iter().position(|known| known.0 == name).unwrap();
        let args = [x, y, 0.0].map(|number| number.to_bits().into());
        f32::from_bits(evaluate(Arith::Math2(index as u8), F32, args) as u32)
    };
    assert!(of("pow.approx", -2.0, 2.0).is_nan() && of("pow.approx", 0.0, 0.0).is_nan());
    assert_eq!(of("pow.approx", 3.0, 2.0), 9.0);
    assert_eq!(of("div.approx", 1e38, 1e38), 0.0);
    assert!(of("div.approx", f32::INFINITY, 1e38).is_nan());
    assert_eq!(of("div.approx", 1.0, 8.0), 0.125);
}
