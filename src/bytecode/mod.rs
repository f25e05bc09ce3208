//! The host's code: scalar instructions on the registers of a frame. Knows nothing of C's syntax.
//!
//! A register holds a number as [`ir`](crate::ir) does. A variable lies in memory only if it is an
//! array or a struct, or if its address is taken.

pub mod address;
mod op;
mod quick;

pub use op::{Ending, LifeKind, Op};
pub use quick::Quick;

use crate::diagnostic::Span;
use crate::ir::{Pc, Program, Scalar};
use std::ops::Range;
use std::rc::Rc;

/// Counted from a frame's first parameter. Its presets lie below that.
pub type Register = i32;

/// An index into [`Executable::functions`]. A pointer to the function is one more.
pub type FunctionIndex = u32;

/// A whole program.
#[derive(Debug, Default)]
pub struct Executable {
    /// Its kernels, and its sources.
    pub program: Rc<Program>,
    pub code: Vec<Op>,
    /// One for each of `code`.
    pub sites: Vec<Site>,
    pub functions: Vec<Function>,
    pub entry: FunctionIndex,
    /// Ends the program for an exception that nothing catches.
    pub terminate: FunctionIndex,
    /// Each is the block of memory of its own index.
    pub globals: Vec<Global>,
    pub objects: Vec<Object>,
    /// The arguments of all calls, one list after another.
    pub arguments: Vec<Register>,
    pub thrown: Vec<ThrownType>,
}

impl Executable {
    #[inline(always)]
    pub fn function_at(&self, pointer: u64) -> Option<&Function> {
        let index = usize::try_from(pointer.checked_sub(1)?).ok()?;
        self.functions.get(index)
    }

    /// Of a function that is known to have code.
    pub fn routine(&self, function: FunctionIndex) -> &Routine {
        match &self.functions[function as usize].body {
            Body::Code(routine) => routine,
            _ => unreachable!("only code gets a frame"),
        }
    }

    /// The kernel that a host's function pointer stands for.
    pub fn kernel_at(&self, pointer: u64) -> Option<&KernelStub> {
        match &self.function_at(pointer)?.body {
            Body::Kernel(stub) => Some(stub),
            _ => None,
        }
    }
}

/// Where an instruction comes from.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Absent in a built-in header.
    pub span: Option<Span>,
    /// The user's statement that begins here.
    pub begins: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Function {
    pub name: String,
    pub body: Body,
}

#[derive(Debug, Default)]
pub enum Body {
    /// The host never reaches it.
    #[default]
    Absent,
    Code(Routine),
    /// The host machine has it, under the function's name. It is first called at this place.
    Primitive(Option<Span>),
    Kernel(KernelStub),
}

#[derive(Debug, Default)]
pub struct Routine {
    pub entry: Pc,
    /// With its object first and, if it builds its result, the place for that last.
    pub parameters: u32,
    pub registers: u32,
    /// What its registers below zero start as: constants, and nulls for the addresses of objects.
    pub presets: Vec<u64>,
    /// Its `try` blocks, inner ones first, each with the code that an exception leads to.
    pub landings: Vec<(Range<Pc>, Pc)>,
    pub variables: Vec<Variable>,
}

impl Routine {
    /// An [`Op::EndLives`] stands there, and then any handlers.
    pub fn landing_for(&self, pc: Pc) -> Option<Pc> {
        let found = self.landings.iter().find(|it| it.0.contains(&pc));
        found.map(|it| it.1)
    }
}

/// Calling it launches a kernel.
#[derive(Debug)]
pub struct KernelStub {
    /// An index into the program's kernels.
    pub kernel: usize,
    pub parameters: Vec<Passing>,
}

#[derive(Clone, Copy, Debug)]
pub struct Passing {
    pub bytes: u32,
    /// The register has its address, and not its value.
    pub is_object: bool,
}

/// A variable or a temporary in memory.
#[derive(Debug)]
pub struct Object {
    /// Empty for a temporary.
    pub name: String,
    pub bytes: u32,
    pub form: Rc<Form>,
}

#[derive(Debug)]
pub struct Global {
    /// An index into [`Executable::objects`].
    pub object: u32,
    /// Its first bytes. The rest start as zero.
    pub initial: Vec<u8>,
    pub is_read_only: bool,
}

/// How a type is shown.
#[derive(Debug)]
pub enum Form {
    Number(Scalar),
    Pointer,
    Array {
        element: Rc<Form>,
        stride: u32,
        length: u32,
    },
    /// The library's vector or string, which starts with a pointer to them and then their number.
    Elements {
        element: Rc<Form>,
        stride: u32,
    },
    /// Names and offsets.
    Struct(Vec<(String, u32, Rc<Form>)>),
}

/// A name of the user's, for watching.
#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub written_type: String,
    pub form: Rc<Form>,
    pub register: Register,
    /// The register has its address, and not its value.
    pub is_in_memory: bool,
    pub scope: Range<Pc>,
}

#[derive(Debug)]
pub struct ThrownType {
    pub name: String,
    pub destroyer: Option<FunctionIndex>,
    /// The types that catch it, as [`Op::Catch`] numbers them, and where each lies in it.
    pub caught_as: Vec<(u32, u32)>,
}

impl ThrownType {
    /// Where the part lies that a handler for this type gets. One without a type takes all.
    pub fn offset_as(&self, ty: Option<u32>) -> Option<u32> {
        let Some(ty) = ty else { return Some(0) };
        self.caught_as.iter().find(|it| it.0 == ty).map(|it| it.1)
    }
}

/// What one of the extra arguments of a `...` call is, once promoted. Each is an entry of
/// [`Self::ENTRY_BYTES`]: its register bits, and then this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum ArgumentKind {
    /// Follows the last.
    End,
    Int,
    Unsigned,
    Long,
    UnsignedLong,
    Double,
    LongDouble,
    /// To `char` of any sign.
    Text,
    /// To numbers of these sizes and sorts, as `scanf` must know.
    ShortPointer,
    IntPointer,
    LongPointer,
    FloatPointer,
    DoublePointer,
    LongDoublePointer,
    /// To anything else.
    Pointer,
    /// A struct. Its bits are its address.
    Object,
}

impl ArgumentKind {
    pub const ENTRY_BYTES: u32 = 16;
}
