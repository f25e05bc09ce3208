//! The instruction set.

use super::{Arith, Operand, Pc, Reg, Scalar};

#[derive(Clone, Debug)]
pub enum Op {
    /// `ty` is that of the operands. Those beyond the operation's arity are ignored.
    Compute {
        op: Arith,
        ty: Scalar,
        dst: Reg,
        args: [Operand; 3],
    },
    Special {
        dst: Reg,
        which: Special,
    },
    Load {
        ty: Scalar,
        dst: Reg,
        address: Address,
    },
    Store {
        ty: Scalar,
        value: Operand,
        address: Address,
    },
    /// One access of `bytes`, aligned to that. A part is its offset in those, its type and its
    /// register. Bytes that no part covers are padding.
    LoadWide {
        address: Address,
        bytes: u32,
        parts: Box<[(u32, Scalar, Reg)]>,
    },
    /// Likewise. The padding keeps what it held, and counts as set.
    StoreWide {
        address: Address,
        bytes: u32,
        parts: Box<[(u32, Scalar, Operand)]>,
    },
    /// A pointer to the running activation's copy of a routine's local region.
    LocalAddress {
        dst: Reg,
        region: usize,
    },
    /// Lanes take their turns lowest first. Only compare-and-swap reads `compare`.
    Atomic {
        op: Atomic,
        ty: Scalar,
        dst: Reg,
        address: Address,
        value: Operand,
        compare: Operand,
    },
    Fence,
    ActiveMask {
        dst: Reg,
    },
    Vote {
        kind: Vote,
        dst: Reg,
        members: Operand,
        predicate: Operand,
    },
    Shuffle {
        mode: Shuffle,
        ty: Scalar,
        dst: Reg,
        members: Operand,
        value: Operand,
        lane: Operand,
        width: Operand,
    },
    /// The members that hold the same value or, with `all`, the members if they all do.
    Match {
        all: bool,
        ty: Scalar,
        dst: Reg,
        members: Operand,
        value: Operand,
    },
    Reduce {
        op: Arith,
        ty: Scalar,
        dst: Reg,
        members: Operand,
        value: Operand,
    },
    SyncWarp {
        members: Operand,
    },
    Barrier {
        vote: Option<(BlockVote, Reg, Operand)>,
    },
    /// `doWork`: each lane is busy for its own number of cycles.
    Work {
        cycles: Operand,
    },
    Print {
        format: Operand,
        args: Box<[(Scalar, Operand)]>,
    },
    Assert {
        holds: Operand,
        /// It is where a call ends whose pointer leads to no function.
        is_stray_call: bool,
    },

    /// Lanes whose condition equals `when` run on, first. The rest go to `otherwise`.
    Branch {
        condition: Operand,
        when: bool,
        otherwise: Pc,
        join: Pc,
        form: BranchForm,
    },
    /// Lanes whose condition is false leave the loop that ends at `join`.
    LoopTest {
        condition: Operand,
        join: Pc,
    },
    /// Back to the top of a loop.
    Repeat {
        target: Pc,
    },
    /// Lanes go to the [`Op::Case`] of their value. `default` is `join` where there is none.
    Switch {
        ty: Scalar,
        value: Operand,
        cases: Box<[(u64, Pc)]>,
        default: Pc,
        join: Pc,
        /// It chooses the function that a pointer points to.
        is_call: bool,
    },
    /// Runs one of the program's routines. The [`Op::Join`] at `join` comes next.
    Call {
        routine: u32,
        join: Pc,
    },
    /// The running lanes go and wait at the end of a scope, a switch or a routine.
    Leave {
        join: Pc,
        form: LeaveForm,
    },
    /// `explicit` tells a `return` from running off the kernel's end.
    Exit {
        explicit: bool,
    },

    /// Opens a stretch of code that lanes may leave early.
    Scope {
        join: Pc,
        form: ScopeForm,
    },
    /// The end of a branch's first side.
    EndSide {
        join: Pc,
    },
    Case,
    Join,
    /// A variable is declared without a value.
    Undefine {
        dst: Reg,
    },
    /// Likewise, for one in local memory: in a routine, for the running activation's copy.
    UndefineRegion {
        region: usize,
    },
}

// The machine reads one for each instruction that it runs.
const _: () = assert!(size_of::<Op>() <= 48);

impl Op {
    pub fn is_marker(&self) -> bool {
        matches!(
            self,
            Op::Scope { .. }
                | Op::EndSide { .. }
                | Op::Case
                | Op::Join
                | Op::Undefine { .. }
                | Op::UndefineRegion { .. }
        )
    }

    /// The join of the loop that this opens.
    pub fn loop_end(&self) -> Option<Pc> {
        if let Op::Scope {
            join,
            form: ScopeForm::Loop,
        } = *self
        {
            Some(join)
        } else {
            None
        }
    }

    /// What it does to memory, if it is a load, a store or an atomic.
    #[inline(always)]
    pub fn transfer(&self) -> Option<Transfer> {
        let (address, bytes, reads, writes) = match *self {
            Op::Load { ty, address, .. } => (address, ty.size(), true, false),
            Op::Store { ty, address, .. } => (address, ty.size(), false, true),
            Op::Atomic { ty, address, .. } => (address, ty.size(), true, true),
            Op::LoadWide { address, bytes, .. } => (address, bytes, true, false),
            Op::StoreWide { address, bytes, .. } => (address, bytes, false, true),
            _ => return None,
        };
        Some(Transfer {
            address,
            bytes,
            reads,
            writes,
        })
    }

    pub fn is_load(&self) -> bool {
        matches!(self, Op::Load { .. } | Op::LoadWide { .. })
    }

    pub fn reads_clock(&self) -> bool {
        matches!(
            self,
            Op::Special {
                which: Special::Clock,
                ..
            }
        )
    }

    pub fn is_store(&self) -> bool {
        matches!(self, Op::Store { .. } | Op::StoreWide { .. })
    }

    /// The parts that it takes from memory. A plain load or an atomic has one.
    pub fn loaded(&self) -> impl Iterator<Item = (u32, Scalar, Reg)> {
        let (only, parts) = match self {
            Op::Load { ty, dst, .. } | Op::Atomic { ty, dst, .. } => {
                (Some((0, *ty, *dst)), &[][..])
            }
            Op::LoadWide { parts, .. } => (None, &parts[..]),
            _ => (None, &[][..]),
        };
        only.into_iter().chain(parts.iter().copied())
    }

    /// The parts that it gives to memory. A plain store or an atomic has one.
    pub fn stored(&self) -> impl Iterator<Item = (u32, Scalar, Operand)> {
        let (only, parts) = match self {
            Op::Store { ty, value, .. } | Op::Atomic { ty, value, .. } => {
                (Some((0, *ty, *value)), &[][..])
            }
            Op::StoreWide { parts, .. } => (None, &parts[..]),
            _ => (None, &[][..]),
        };
        only.into_iter().chain(parts.iter().copied())
    }

    /// Every register that it writes.
    pub fn results(&self) -> impl Iterator<Item = Reg> {
        let (only, parts) = match self {
            Op::LoadWide { parts, .. } => (None, &parts[..]),
            _ => (self.written(), &[][..]),
        };
        only.into_iter().chain(parts.iter().map(|part| part.2))
    }

    /// The one register that it writes. A wide load has only [`Self::results`].
    pub fn written(&self) -> Option<Reg> {
        match self {
            // Cloning these would allocate.
            Op::LoadWide { .. } | Op::StoreWide { .. } | Op::Print { .. } | Op::Switch { .. } => {
                None
            }
            _ => self.clone().destination().copied(),
        }
    }

    /// Likewise, to be changed.
    pub fn destination(&mut self) -> Option<&mut Reg> {
        match self {
            Op::Compute { dst, .. }
            | Op::Special { dst, .. }
            | Op::Load { dst, .. }
            | Op::LocalAddress { dst, .. }
            | Op::Atomic { dst, .. }
            | Op::ActiveMask { dst }
            | Op::Vote { dst, .. }
            | Op::Shuffle { dst, .. }
            | Op::Match { dst, .. }
            | Op::Reduce { dst, .. }
            | Op::Barrier {
                vote: Some((_, dst, _)),
            } => Some(dst),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: Operand,
    pub offset: i64,
}

/// One lane's access to memory.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub address: Address,
    pub bytes: u32,
    pub reads: bool,
    pub writes: bool,
}

/// The axis is 0, 1 or 2 for x, y or z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    ThreadIdx(u8),
    BlockIdx(u8),
    BlockDim(u8),
    GridDim(u8),
    WarpSize,
    LaneId,
    /// How many moves the machine has made.
    Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atomic {
    /// The cell becomes this operation of itself and the value.
    Apply(Arith),
    Exchange,
    CompareAndSwap,
    Increment,
    Decrement,
    /// Adds the half-precision number in a `U16`, or each of the two in a `U32`.
    AddHalf,
    AddHalf2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vote {
    Ballot,
    Any,
    All,
    Uniform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockVote {
    Count,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shuffle {
    Index,
    Up,
    Down,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchForm {
    If,
    And,
    Or,
    Select,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeForm {
    Loop,
    /// One trip through a loop's body that holds a `continue`.
    Trip,
    /// A call that may return early.
    Call,
    /// The statements before a label.
    Goto,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeaveForm {
    Break,
    Continue,
    Return,
    Goto,
    /// Out of the loop that jumps backwards make.
    Onward,
}
