//! Runs an [`Executable`](crate::bytecode::Executable): the host's machine, its memory, the C
//! library and the CUDA runtime. Knows nothing of C's syntax, and reaches no real file or clock.

mod access;
mod arithmetic;
mod call;
mod console;
mod faults;
mod findings;
mod frames;
pub mod gpu;
mod heap;
mod inspect;
mod interpreter;
pub mod libc;
mod lives;
mod memory;
mod process;
mod value;
mod world;

pub use console::{Console, Stream};
pub use findings::ProgramFinding;
pub use inspect::FrameView;
pub use process::{Process, Setting, Status};

use crate::diagnostic::Diagnostic;

pub const MAX_HOST_STEPS: u64 = 4_000_000_000;

/// Why the program goes no further.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Exit(i32),
    /// A real program would be killed here.
    Killed(Signal),
    /// A finding says why, such as a step limit.
    Found,
    /// It is past a limit, or needs what is not implemented.
    Refused(Box<Diagnostic>),
    /// The primitive has done nothing yet, and is called again once there is input.
    WantsInput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Abort = 6,
    Arithmetic = 8,
    Segmentation = 11,
}

impl Stop {
    /// As a shell would report it. Nothing if it was Warpscope that stopped the program.
    pub fn exit_code(&self) -> Option<i32> {
        match *self {
            Self::Exit(code) => Some(code & 0xff),
            Self::Killed(signal) => Some(128 + signal as i32),
            _ => None,
        }
    }
}

/// Lets `bail!` stop the program. An error without a span gets that of the host's line.
impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(Box::new(error))
    }
}

type Outcome<T> = Result<T, Stop>;
