//! The host's instructions.

use super::{FunctionIndex, Quick, Register};
use crate::ir::{Arith, Pc, Scalar};

#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Copies a value, set or not.
    Move {
        dst: Register,
        src: Register,
    },
    /// A variable comes into scope without a value.
    Unset {
        dst: Register,
    },
    Quick {
        op: Quick,
        dst: Register,
        args: [Register; 2],
    },
    /// Whatever is not [`Quick`].
    Compute {
        op: Arith,
        ty: Scalar,
        dst: Register,
        args: [Register; 3],
    },
    /// A pointer plus so many strides. The index is an `int` unless it is long.
    Index {
        is_long: bool,
        dst: Register,
        args: [Register; 2],
        stride: i32,
    },
    Load {
        ty: Scalar,
        dst: Register,
        base: Register,
        offset: i32,
    },
    Store {
        ty: Scalar,
        src: Register,
        base: Register,
        offset: i32,
    },
    Copy {
        to: Register,
        from: Register,
        bytes: u32,
    },
    Zero {
        to: Register,
        bytes: u32,
    },
    /// Gives the frame memory for one of the executable's objects, unless `dst` has it already.
    /// Where it is fresh, what it held is forgotten.
    Reserve {
        dst: Register,
        object: u32,
        is_fresh: bool,
    },
    Jump {
        to: Pc,
    },
    /// Jumps if the comparison gives `when`.
    Branch {
        op: Quick,
        when: bool,
        args: [Register; 2],
        to: Pc,
    },
    /// `first` and `count` are among the executable's arguments.
    Call {
        function: Register,
        dst: Register,
        first: u32,
        count: u16,
        /// The code looks at what it returns.
        is_used: bool,
    },
    Return {
        value: Register,
    },
    /// An object has been built, and this function must destroy it. Within a frame, later lives
    /// have higher numbers.
    BeginLife {
        kind: LifeKind,
        object: Register,
        destroyer: FunctionIndex,
        number: u32,
    },
    /// Destroys the frame's objects from this number on, last first.
    EndLives {
        ending: Ending,
        from: u32,
    },
    /// An object is whole, so the lives of its parts, from this number on, are now its own.
    Adopt {
        from: u32,
    },
    /// Gives memory for an exception.
    NewException {
        dst: Register,
        bytes: u32,
    },
    /// `thrown` is an index into the executable's thrown types.
    Throw {
        object: Register,
        thrown: u32,
    },
    /// Throws again what is being handled.
    Rethrow,
    /// Takes the exception in flight as a life of this number, if it has this type, or else jumps.
    Catch {
        ty: Option<u32>,
        dst: Register,
        number: u32,
        otherwise: Pc,
    },
    /// Passes the exception in flight on to the next `try` or, from a function's last instruction,
    /// to its caller.
    PassOn,
    /// Stands in place of that where no exception may leave. It never runs.
    Forbid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LifeKind {
    Temporary,
    Variable,
    /// It is the function's result, or part of what is still being built. A `return` spares it.
    Result,
}

/// What ends, and with it some lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Expression,
    Scope,
    Function,
}

impl Ending {
    pub fn ends(self, kind: LifeKind) -> bool {
        match self {
            Self::Expression => kind == LifeKind::Temporary,
            Self::Scope => true,
            Self::Function => kind != LifeKind::Result,
        }
    }
}
