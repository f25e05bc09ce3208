//! Typed registers and PTX-like instructions. Knows nothing of C's syntax.
//!
//! The rules that every [`Program`] keeps:
//!
//! - Calls are inlined, but for those of a [`Routine`]. An instruction remembers its chain of
//!   inlined calls, its span and its path.
//! - A register lives in one bank. Integers narrower than 32 bits sit in a word, extended by
//!   their own sign. A constant is the same bits, zero-extended to 64.
//! - Control flow is structured. Each instruction that can part lanes names the [`Op::Join`] where
//!   they meet again, and no two share one. Only [`Op::Repeat`] and [`Op::Call`] go backwards.
//! - Markers ([`Op::is_marker`]) shape the control flow but are no instructions: they cost nothing.
//! - A pointer is a region and a biased offset: see [`pointer`].

pub mod arith;
pub mod flow;
pub mod half;
mod hints;
mod input;
mod maths;
mod nesting;
mod op;
pub mod pointer;
pub mod print;
mod scalar;
mod shape;

pub use arith::Arith;
pub use hints::Hints;
pub use input::*;
pub use nesting::Nesting;
pub use op::*;
pub use scalar::{Bank, Scalar};
pub use shape::Shape;

use crate::diagnostic::{SourceLine, Sources, Span};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The most lanes that a warp can have.
pub const LANES: usize = 32;

/// An index into [`Program::code`].
pub type Pc = u32;

/// The lanes of a mask, lowest first.
#[inline(always)]
pub fn lanes_of(mask: u32) -> impl Iterator<Item = usize> {
    struct Lanes(u32);
    impl Iterator for Lanes {
        type Item = usize;

        #[inline(always)]
        fn next(&mut self) -> Option<usize> {
            let rest = self.0;
            self.0 &= rest.wrapping_sub(1);
            if rest == 0 {
                None
            } else {
                Some(rest.trailing_zeros() as usize % LANES)
            }
        }
    }
    Lanes(mask)
}

#[inline(always)]
pub fn has_lane(mask: u32, lane: usize) -> bool {
    mask >> lane & 1 == 1
}

/// Those lanes of a mask for which something holds.
#[inline(always)]
pub fn lanes_where(mask: u32, holds: impl Fn(usize) -> bool) -> u32 {
    let mut found = 0;
    for lane in lanes_of(mask) {
        found |= u32::from(holds(lane)) << lane;
    }
    found
}

/// The mask of the lowest `count` lanes.
pub fn first_lanes(count: u32) -> u32 {
    ((1u64 << count.min(32)) - 1) as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg {
    pub bank: Bank,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Reg(Reg),
    /// An index into [`Program::constants`].
    Const(u32),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub span: Span,
    pub line: SourceLine,
    /// The innermost of [`Program::paths`] that holds it.
    pub path: Option<u32>,
    /// The innermost of [`Program::calls`] that holds it.
    pub call: Option<u32>,
    /// Which of [`Program::statements`] begins here. Stored positions count these.
    pub begins: Option<u32>,
}

/// Code that only some lanes may run: a side of a branch, a case, a loop's body.
#[derive(Clone, Debug)]
pub struct Path {
    pub span: Span,
    pub parent: Option<u32>,
    /// The instruction that decides who runs it.
    pub decided_by: Pc,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub function: String,
    pub line: SourceLine,
    pub parent: Option<u32>,
}

/// A function that cannot be inlined, because it may call itself. Its code lies after its kernel's.
#[derive(Clone, Debug)]
pub struct Routine {
    pub name: String,
    pub entry: Pc,
    /// The [`Op::Join`] at which it returns.
    pub end: Pc,
    /// For each [`Bank`], those that a call saves and its return restores. Arguments and results
    /// pass in others.
    pub registers: [std::ops::Range<u32>; 3],
    /// The local regions of which each activation has a copy.
    pub regions: Vec<usize>,
}

impl Routine {
    pub fn owns(&self, reg: Reg) -> bool {
        self.registers[reg.bank as usize].contains(&reg.index)
    }

    pub fn own_registers(&self) -> impl Iterator<Item = Reg> {
        let of_bank = |bank: Bank| {
            let indices = self.registers[bank as usize].clone();
            indices.map(move |index| Reg { bank, index })
        };
        [Bank::Predicate, Bank::Word, Bank::Long]
            .into_iter()
            .flat_map(of_bank)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    Global,
    Constant,
    Shared,
    /// `extern __shared__`, whose size the launch gives.
    DynamicShared,
    /// One copy for each thread.
    Local,
    /// A string literal.
    Text,
}

impl Space {
    pub fn is_shared(self) -> bool {
        matches!(self, Space::Shared | Space::DynamicShared)
    }
}

/// One allocation: a buffer, an array or a variable in memory.
#[derive(Clone, Debug)]
pub struct Region {
    pub name: String,
    pub space: Space,
    /// What its cells are shown as.
    pub element: Scalar,
    pub bytes: u32,
    /// Its first bytes. The rest start as zero.
    pub initial: Vec<u8>,
    /// For a buffer of structs with fields of several types.
    pub record: Option<std::sync::Arc<Record>>,
}

/// For each index of an array, outermost first, how many bytes one step of it spans.
pub type Strides = Vec<u32>;

/// A named scalar of the source, for watching.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub ty: Scalar,
    pub is_pointer: bool,
    pub is_parameter: bool,
    pub home: Home,
    /// A lane that stands at one of these instructions has a value for it.
    pub scope: std::ops::Range<Pc>,
    pub call: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Home {
    Operand(Operand),
    /// Behind this pointer.
    Memory(u64),
}

/// A name that a function declares, of any type, once for each time that it is inlined.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub span: Span,
    pub holder: Holder,
    pub scope: std::ops::Range<Pc>,
}

#[derive(Clone, Copy, Debug)]
pub enum Holder {
    Constant,
    Register(Reg),
    /// One number or pointer, in memory at this address.
    Cell(Operand),
    Struct(Operand),
    Array(Operand),
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    pub entry: Pc,
    pub parameters: Vec<Parameter>,
    /// Of `__shared__` variables with a size of their own.
    pub shared_bytes: u32,
    pub uses_dynamic_shared: bool,
    /// Of its variables in local memory.
    pub local_bytes: u32,
    /// What `__launch_bounds__` allows a block.
    pub most_threads: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub sources: Sources,

    /// In the order of their code.
    pub kernels: Vec<Kernel>,
    pub routines: Vec<Routine>,
    pub code: Vec<Instruction>,
    pub constants: Vec<u64>,
    /// How many registers each [`Bank`] needs.
    pub registers: [u32; 3],
    /// Those that a warp stores once, so that a write reaches every lane, masked or not.
    pub scalar_registers: Vec<Reg>,
    pub regions: Vec<Region>,
    /// For each of those that the source declares as an array, its [`Strides`].
    pub arrays: BTreeMap<usize, Strides>,
    /// Of those that hold structs, or one number.
    pub shapes: BTreeMap<usize, std::sync::Arc<Shape>>,
    pub symbols: Vec<Symbol>,
    /// The regions of `__managed__` variables.
    pub managed: Vec<usize>,
    pub variables: Vec<Variable>,
    pub declarations: Vec<Declaration>,
    pub paths: Vec<Path>,
    pub calls: Vec<Call>,
    pub statements: Vec<Span>,
    pub hints: BTreeMap<Pc, Hints>,
    /// Filled when it is first needed, after which the control flow must stay as it is.
    pub nesting: OnceLock<Nesting>,
}

impl Program {
    #[inline(always)]
    pub fn at(&self, pc: Pc) -> &Instruction {
        &self.code.as_slice()[pc as usize]
    }

    /// The source text of an instruction, short enough to quote.
    pub fn excerpt(&self, pc: Pc) -> String {
        self.sources.excerpt(self.at(pc).span)
    }

    /// The instructions of a kernel and of its routines.
    pub fn code_of(&self, kernel: usize) -> std::ops::Range<Pc> {
        let next = self.kernels.get(kernel + 1);
        self.kernels[kernel].entry..next.map_or(self.code.len() as Pc, |next| next.entry)
    }

    /// The routine whose code holds an instruction.
    pub fn routine_at(&self, pc: Pc) -> Option<&Routine> {
        self.routines
            .iter()
            .find(|routine| (routine.entry..=routine.end).contains(&pc))
    }

    /// The calls that an instruction is inlined into, innermost first.
    pub fn calls_of(&self, pc: Pc) -> impl Iterator<Item = &Call> {
        self.call_indices_of(pc)
            .map(|call| &self.calls[call as usize])
    }

    /// Likewise, as indices into [`Self::calls`].
    pub fn call_indices_of(&self, pc: Pc) -> impl Iterator<Item = u32> {
        std::iter::successors(self.at(pc).call, |&call| self.calls[call as usize].parent)
    }
}
