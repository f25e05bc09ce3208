//! A warp's registers, and arithmetic on all of its lanes at once.

use crate::ir::arith::{self, Apply, Lane};
use crate::ir::{Arith, Bank, LANES, Operand, Program, Reg, Scalar};
use std::rc::Rc;

const LANE_BITS: [u32; LANES] = {
    let mut bits = [0; LANES];
    let mut lane = 0;
    while lane < LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

#[derive(Clone, Debug, PartialEq)]
struct Banks {
    predicates: Vec<u32>,
    words: Vec<[u32; LANES]>,
    longs: Vec<[u64; LANES]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Registers {
    own: Banks,
    /// The program's constants, spread over the lanes, so that they read like registers.
    constants: Rc<Banks>,
}

impl Registers {
    pub fn new(program: &Program) -> Self {
        let [predicates, words, longs] = program.registers.map(|count| count as usize);
        let values = || program.constants.iter();
        Self {
            own: Banks {
                predicates: vec![0; predicates],
                words: vec![[0; LANES]; words],
                longs: vec![[0; LANES]; longs],
            },
            constants: Rc::new(Banks {
                predicates: values().map(|&bits| if bits == 0 { 0 } else { !0 }).collect(),
                words: values().map(|&bits| [bits as u32; LANES]).collect(),
                longs: values().map(|&bits| [bits; LANES]).collect(),
            }),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.own.predicates) + size_of_val(&*self.own.words) + size_of_val(&*self.own.longs)
    }

    #[inline(always)]
    fn locate(&self, operand: Operand) -> (&Banks, usize) {
        match operand {
            Operand::Reg(reg) => (&self.own, reg.index as usize),
            Operand::Const(index) => (&self.constants, index as usize),
        }
    }

    #[inline(always)]
    pub fn predicate(&self, operand: Operand) -> u32 {
        let (banks, index) = self.locate(operand);
        banks.predicates[index]
    }

    #[inline(always)]
    pub fn words(&self, operand: Operand) -> &[u32; LANES] {
        let (banks, index) = self.locate(operand);
        &banks.words[index]
    }

    #[inline(always)]
    pub fn longs(&self, operand: Operand) -> &[u64; LANES] {
        let (banks, index) = self.locate(operand);
        &banks.longs[index]
    }

    /// Every lane's register bits, whatever the bank.
    pub fn bits(&self, operand: Operand, bank: Bank) -> [u64; LANES] {
        let mut bits = [0; LANES];
        match bank {
            Bank::Predicate => fill(&mut bits, self.reader::<bool>(operand), u64::from),
            Bank::Word => fill(&mut bits, self.reader::<u32>(operand), u64::from),
            Bank::Long => bits = *self.longs(operand),
        }
        bits
    }

    pub fn set_bits(&mut self, dst: Reg, mask: u32, bits: &[u64; LANES]) {
        let results = match dst.bank {
            Bank::Predicate => Results::of(|lane| bits[lane] != 0),
            Bank::Word => Results::of(|lane| bits[lane] as u32),
            Bank::Long => Results::Longs(*bits),
        };
        self.write(dst, mask, &results);
    }

    pub fn compute(&mut self, op: Arith, ty: Scalar, dst: Reg, args: &[Operand; 3], mask: u32) {
        arith::apply(op, ty, AllLanes { registers: self, dst, args, mask });
    }

    /// Reads one lane of an operand. The bank is known at compile time, so loops over it vectorise.
    #[inline(always)]
    fn reader<T: Lane>(&self, operand: Operand) -> impl Fn(usize) -> T + '_ {
        let predicate = if T::BANK == Bank::Predicate { self.predicate(operand) } else { 0 };
        let words = if T::BANK == Bank::Word { self.words(operand) } else { &[0; LANES] };
        let longs = if T::BANK == Bank::Long { self.longs(operand) } else { &[0; LANES] };
        move |lane| {
            T::from_register(match T::BANK {
                Bank::Predicate => u64::from(predicate & LANE_BITS[lane]),
                Bank::Word => u64::from(words[lane]),
                Bank::Long => longs[lane],
            })
        }
    }

    #[inline(always)]
    fn write(&mut self, dst: Reg, mask: u32, results: &Results) {
        let index = dst.index as usize;
        match results {
            Results::Predicate(bits) => {
                let old = &mut self.own.predicates[index];
                *old = *old & !mask | bits & mask;
            }
            Results::Words(values) => blend(&mut self.own.words[index], values, mask),
            Results::Longs(values) => blend(&mut self.own.longs[index], values, mask),
        }
    }
}

#[inline(always)]
fn fill<T, U>(values: &mut [U; LANES], of_lane: impl Fn(usize) -> T, convert: impl Fn(T) -> U) {
    for (lane, value) in values.iter_mut().enumerate() {
        *value = convert(of_lane(lane));
    }
}

fn blend<T: Copy>(old: &mut [T; LANES], new: &[T; LANES], mask: u32) {
    if mask == !0 {
        *old = *new;
        return;
    }
    for lane in 0..LANES {
        let (kept, written) = (old[lane], new[lane]);
        old[lane] = std::hint::select_unpredictable(mask & LANE_BITS[lane] != 0, written, kept);
    }
}

enum Results {
    Predicate(u32),
    Words([u32; LANES]),
    Longs([u64; LANES]),
}

impl Results {
    #[inline(always)]
    fn of<R: Lane>(of_lane: impl Fn(usize) -> R) -> Self {
        match R::BANK {
            Bank::Predicate => {
                let mut bits = 0;
                for (lane, bit) in LANE_BITS.iter().enumerate() {
                    bits |= bit & (of_lane(lane).to_register() as u32).wrapping_neg();
                }
                Results::Predicate(bits)
            }
            Bank::Word => {
                let mut words = [0; LANES];
                fill(&mut words, of_lane, |value| value.to_register() as u32);
                Results::Words(words)
            }
            Bank::Long => {
                let mut longs = [0; LANES];
                fill(&mut longs, of_lane, R::to_register);
                Results::Longs(longs)
            }
        }
    }
}

/// Computes every lane, masked or not, and keeps the results of those in the mask.
struct AllLanes<'a> {
    registers: &'a mut Registers,
    dst: Reg,
    args: &'a [Operand; 3],
    mask: u32,
}

impl Apply for AllLanes<'_> {
    fn three<A: Lane, B: Lane, C: Lane, R: Lane>(self, f: impl Fn(A, B, C) -> R) {
        let results = {
            let (registers, [a, b, c]) = (&*self.registers, *self.args);
            let (a, b, c) = (registers.reader(a), registers.reader(b), registers.reader(c));
            Results::of(|lane| f(a(lane), b(lane), c(lane)))
        };
        self.registers.write(self.dst, self.mask, &results);
    }

    fn two<A: Lane, B: Lane, R: Lane>(self, f: impl Fn(A, B) -> R) {
        let results = {
            let (a, b) = (self.registers.reader(self.args[0]), self.registers.reader(self.args[1]));
            Results::of(|lane| f(a(lane), b(lane)))
        };
        self.registers.write(self.dst, self.mask, &results);
    }

    fn one<A: Lane, R: Lane>(self, f: impl Fn(A) -> R) {
        let results = {
            let a = self.registers.reader(self.args[0]);
            Results::of(|lane| f(a(lane)))
        };
        self.registers.write(self.dst, self.mask, &results);
    }
}
