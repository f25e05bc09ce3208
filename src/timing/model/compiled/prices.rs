//! The instructions that a GPU needs for each operation.

use super::measured::{self, Measured};
use crate::ir::arith::{MATH1, MATH2};
use crate::ir::{Arith, Scalar};
use crate::timing::model::{Gpu, Unit};

#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub unit: Unit,
    pub instructions: f64,
    /// The cycles until its result is there.
    pub latency: f64,
    /// At the banks of shared memory.
    pub turns: f64,
    /// It has a slow path for rare arguments, and nothing is moved across that.
    pub has_jumps: bool,
}

const fn price(unit: Unit, instructions: f64, latency: f64) -> Price {
    Price {
        unit,
        instructions,
        latency,
        turns: 0.0,
        has_jumps: false,
    }
}

/// So many plain instructions, each of which needs the one before.
pub const fn general(instructions: f64) -> Price {
    let latency = instructions * measured::FLOAT_FMA[1];
    price(Unit::General, instructions, latency)
}

const fn integer(instructions: f64) -> Price {
    let latency = instructions * measured::INT_LOGIC[1];
    price(Unit::Integer, instructions, latency)
}

/// As many instructions as would take as long.
const fn as_long_as(unit: Unit, [cycles, latency]: Measured) -> Price {
    let each = Gpu::H200.rates().unit_cycles[unit as usize];
    price(unit, cycles / each, latency)
}

const fn by_the_banks([cycles, latency]: Measured) -> Price {
    Price {
        turns: cycles,
        ..price(Unit::General, 1.0, latency)
    }
}

pub const FREE: Price = general(0.0);
pub const ONE: Price = general(1.0);
pub const SELECT: Price = integer(1.0);
pub const FAST: Price = price(Unit::Special, 1.0, measured::FLOAT_FAST[1]);
pub const SHUFFLE: Price = by_the_banks(measured::SHUFFLE);
pub const REDUCE: Price = by_the_banks(measured::REDUCE);
/// It takes about as long as the special unit does, and counts there.
pub const BARRIER: Price = as_long_as(Unit::Special, measured::BARRIER);
pub const VOTE: Price = price(Unit::Integer, 1.0, measured::VOTE[1]);
pub const JUMP: Price = price(Unit::General, 1.0, measured::JUMP[1] - general(2.0).latency);
/// With the two instructions that bring the lanes together again.
pub const PARTING_JUMP: Price = price(Unit::General, 3.0, JUMP.latency);
/// With the saving of registers.
pub const CALL: Price = price(Unit::General, 12.0, 2.0 * JUMP.latency);
/// Electing a lane, and gathering the others' values.
pub const AGGREGATED_ATOMIC: Price = price(Unit::General, 6.0, VOTE.latency);

const DOUBLE: Price = price(Unit::Double, 1.0, measured::DOUBLE_FMA[1]);

pub fn of(op: Arith, ty: Scalar) -> Price {
    match op {
        Arith::Move => FREE,
        Arith::Convert(to) => conversion(ty, to),
        Arith::Math1(index) => function(MATH1[index as usize].0, ty),
        Arith::Math2(index) => function(MATH2[index as usize].0, ty),
        Arith::HalfToFloat | Arith::FloatToHalf => ONE,
        // These are flags on the instruction that reads the result.
        Arith::Neg | Arith::Abs if ty.is_float() => FREE,
        Arith::Not if ty == Scalar::Bool => FREE,
        Arith::NextAfter => general(10.0),
        _ if ty == Scalar::F64 => DOUBLE,
        Arith::Add | Arith::Sub | Arith::Mul | Arith::Fma if ty.is_float() => ONE,
        _ if ty.is_float() => SELECT,
        Arith::PopCount | Arith::LeadingZeros | Arith::FirstSet | Arith::Reverse => FAST,
        Arith::Index => ONE,
        _ if ty.size() < 8 => match op {
            Arith::Add | Arith::Sub | Arith::Neg | Arith::Mul | Arith::Mul24 => ONE,
            _ => SELECT,
        },
        Arith::Add | Arith::Sub | Arith::Neg => general(2.0),
        Arith::Mul => general(3.0),
        Arith::MulHigh => general(8.0),
        _ => integer(2.0),
    }
}

fn conversion(from: Scalar, to: Scalar) -> Price {
    let is_flag = from == Scalar::Bool || to == Scalar::Bool;
    if is_flag || to == Scalar::F32 && from.size() <= 4 {
        SELECT
    } else if from.is_float() || to.is_float() {
        FAST
    } else {
        FREE
    }
}

/// By a constant, which becomes a shift or a multiplication.
pub fn division_by(ty: Scalar, divisor: u64) -> Price {
    let halves = f64::from(ty.size() / 4);
    if divisor.is_power_of_two() {
        return integer(halves * if ty.is_signed() { 2.0 } else { 1.0 });
    }
    let [cycles, latency] = measured::INT_DIV_CONSTANT;
    as_long_as(Unit::General, [cycles * halves * halves, latency * halves])
}

/// What needs only the divisor, and the rest. nvcc divides `long`s that fit as it does `int`s,
/// unless they look like hashes.
pub fn division(ty: Scalar, is_hash: bool) -> [Price; 2] {
    let [all, rest] = [measured::INT_DIV, measured::INT_DIV_FIXED];
    if ty.size() == 8 {
        let cost = if is_hash { measured::LONG_DIV } else { all };
        let mut price = as_long_as(Unit::General, cost);
        price.instructions += PARTING_JUMP.instructions;
        price.has_jumps = true;
        return [FREE, price];
    }
    let preparing = [all[0] - rest[0], all[1] - rest[1]];
    [preparing, rest].map(|cost| as_long_as(Unit::General, cost))
}

/// Of the maths library.
pub fn function(name: &str, ty: Scalar) -> Price {
    const WITH_JUMPS: [&str; 11] = [
        "div",
        "rcp",
        "sqrt",
        "sin",
        "cos",
        "tan",
        "pow",
        "atan2",
        "fmod",
        "remainder",
        "lgamma",
    ];
    let name = match name {
        "ceil" | "trunc" | "rint" | "nearbyint" | "modf" => "floor",
        "pow.approx" => return price(Unit::Special, 2.0, 2.0 * FAST.latency),
        "min.first" | "max.first" | "copysign" | "saturate" => return of(Arith::Min, ty),
        _ => name,
    };
    let Some(&(_, float, double)) = measured::FUNCTIONS.iter().find(|it| it.0 == name) else {
        // The rest only take a number's bits apart.
        return general(6.0);
    };
    let cost = if ty == Scalar::F64 { double } else { float };
    if cost[0] <= measured::FLOAT_FAST[0] {
        return price(Unit::Special, 1.0, cost[1]);
    }
    let unit = if ty == Scalar::F64 {
        Unit::Double
    } else {
        Unit::General
    };
    Price {
        has_jumps: ty == Scalar::F64 || WITH_JUMPS.contains(&name),
        ..as_long_as(unit, cost)
    }
}
