//! CUDA text to [`ir`](crate::ir) and [`bytecode`](crate::bytecode). Knows nothing of execution.
//!
//! Only what is reached is compiled: from the kernels that are asked for, or from `main`.

pub mod assemble;
mod ast;
mod basic;
mod builtins;
mod check;
mod evaluate;
mod has_main;
pub mod highlight;
mod host;
mod items;
mod kernels;
mod lexer;
mod library;
mod literal;
mod lower;
mod missing;
mod nesting;
mod parser;
pub mod preprocess;
mod typed;
mod whole;

pub use has_main::has_main;
pub use host::HostLaunch;
pub use kernels::likely_value;
pub use missing::Missing;

use crate::diagnostic::{self, Diagnostic, Sources};
use crate::ir::Program;
use std::cell::RefCell;
use std::collections::BTreeMap;

const MAX_TOKENS: usize = 1_000_000;
const MAX_INSTRUCTIONS: usize = 1_000_000;
const MAX_NESTING: u32 = 128;
/// Each level of nesting can hold one operator of every precedence.
const MAX_TREE_DEPTH: u32 = 12 * MAX_NESTING;
const MAX_LOCAL_BYTES: u64 = 16 << 10;
pub const MAX_SHARED_BYTES: u64 = 48 << 10;
pub const MAX_DEVICE_BYTES: u64 = 64 << 20;
pub const MAX_PROGRAM_DEVICE_BYTES: u64 = 256 << 20;

/// Boxed, since the passes recurse as deep as the source nests, and each of their
/// frames holds several results.
type Error = Box<Diagnostic>;
type Result<T> = std::result::Result<T, Error>;

/// A parsed program.
pub struct Unit {
    sources: Sources,
    tokens: Vec<lexer::Token>,
    /// Those of the built-in headers.
    library: Vec<lexer::Token>,
    items: items::Items,
    /// Host code counts too.
    is_whole: bool,
    /// A body adds its own when it is parsed.
    tables: RefCell<parser::Tables>,
}

impl Unit {
    pub fn parse(sources: Sources, defines: &BTreeMap<String, String>) -> diagnostic::Result<Self> {
        let preprocessed = preprocess::run_files(&sources, defines)?;
        let library = library::tokens(&preprocessed)?;
        let (mut items, tables) = parser::parse_file(&preprocessed.tokens, &library)?;
        items.missing_header = preprocessed.missing_header;
        Ok(Self {
            sources,
            tokens: preprocessed.tokens,
            library,
            items,
            is_whole: false,
            tables: RefCell::new(tables),
        })
    }

    /// Compiles these kernels, in this order. A name may carry template arguments. Of overloads, the
    /// first is taken that has the most parameters among `given`.
    pub fn compile(&self, names: &[&str], given: &[&str]) -> diagnostic::Result<Program> {
        let mut requests = Vec::new();
        for name in names {
            requests.push(self.request(name, given)?);
        }
        let mut program = self.program(&requests)?;
        program.sources = self.sources.clone();

        Ok(program)
    }

    /// Leaves the program's `sources` empty.
    fn program(&self, requests: &[check::Request]) -> Result<Program> {
        let (module, kernels) = check::kernels(self, requests)?;
        lower::program(&self.sources, &module, &kernels)
    }

    pub fn has_main(&self) -> bool {
        self.tokens
            .windows(2)
            .any(|pair| pair[0].is("main") && pair[1].is("("))
    }
}
