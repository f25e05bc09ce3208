//! The typed tree: a program in which every name is resolved, every conversion, copy and temporary
//! is explicit, and every layout is known. It knows nothing of threads or of registers, so any
//! back end can start from it.

mod spelling;
mod tree;
mod types;

pub use tree::{
    Body, Brackets, Category, Expr, ExprKind, ExprNode, Handler, Init, Loop, Operation, Step, Stmt,
    StmtKind,
};
pub use types::{Argument, Bits, Class, Enum, Field, Layout, Qualifiers, Type, TypeKind, Types};

use super::ast::{Ident, Name};
use crate::diagnostic::Span;
use crate::ir::Space;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

pub trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $crate::cuda::typed::Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(super) use ids;

ids!(ClassId, EnumId, FunctionId, GlobalId, LocalId, TemplateId,
    /// Equal lists of [`Argument`]s have one.
    ListId);

/// Things of one kind, each under a typed index.
#[derive(Debug)]
pub struct Arena<I, T>(Vec<T>, PhantomData<I>);

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I: Id, T> Arena<I, T> {
    pub fn add(&mut self, item: T) -> I {
        self.0.push(item);
        I::new(self.0.len() - 1)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

#[derive(Default)]
pub struct Module {
    pub types: Types,
    pub functions: Arena<FunctionId, Function>,
    pub locals: Arena<LocalId, Local>,
    pub globals: Arena<GlobalId, Global>,
    /// The functions that a pointer may point to, each with that pointer's type.
    pub pointed_to: Vec<(FunctionId, Type)>,
}

/// A function, or one instance of a template.
pub struct Function {
    pub name: Ident,
    pub parameters: Vec<Type>,
    /// Absent until its body has said what `auto` stands for.
    pub returns: Option<Type>,
    /// The object comes before its parameters, as a reference.
    pub has_object: bool,
    /// The host's call of it is a launch.
    pub is_kernel: bool,
    /// On the host it is linked by its name, and any body is the device's.
    pub is_primitive: bool,
    /// It stands in a built-in header.
    pub is_library: bool,
    /// An exception that leaves it ends the program.
    pub is_noexcept: bool,
    /// What `__launch_bounds__` allows a block.
    pub most_threads: Option<u32>,
    /// Present for all that the kernels, or `main`, can reach.
    pub body: Option<Rc<Body>>,
}

impl FunctionId {
    /// The bits of a pointer to it.
    pub fn address(self) -> u64 {
        u64::from(self.0) + 1
    }

    pub fn at(address: u64) -> Option<Self> {
        Some(Self(u32::try_from(address).ok()?.checked_sub(1)?))
    }
}

/// A parameter, a variable of a function, or a temporary that needs a place of its own.
pub struct Local {
    /// Empty if the source gives it none.
    pub name: Ident,
    pub ty: Type,
    /// As it is declared, for a parameter.
    pub span: Span,
    /// A temporary that is bound to a reference, and lives as long as that does.
    pub is_extended: bool,
}

/// What lasts the whole run: a global, `static` or `__shared__` variable, or a string.
pub struct Global {
    pub name: Ident,
    pub ty: Type,
    pub space: Space,
    /// Its first bytes. The rest start as zero.
    pub initial: Vec<u8>,
    /// Where those hold a pointer to a global. It has the global's index for its region.
    pub pointers: Vec<u32>,
    /// The host may set it.
    pub is_input: bool,
    pub is_set: bool,
    /// No kernel can see it.
    pub is_of_host: bool,
    /// `__managed__`: the host may read and write the device's variable.
    pub is_managed: bool,
}

pub fn unnamed(span: Span) -> Ident {
    Ident {
        text: Name::default(),
        span,
    }
}
