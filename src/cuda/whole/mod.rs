//! A whole program: `main`, all that it reaches, and the kernels among that.

use super::Result;
use super::typed::{FunctionId, GlobalId, Module};
use crate::diagnostic::{ErrorKind, Sources, bail};
use crate::ir::Program;
use std::collections::BTreeMap;

pub struct Checked {
    pub module: Module,
    /// It takes nothing and never returns: it sets up the globals, and calls `main` and `exit`.
    pub entry: FunctionId,
    /// Each is the kernel of the same index in `program`.
    pub kernels: Vec<FunctionId>,
    pub program: Program,
    /// The region in `program` of each `__device__`, `__constant__` or `__managed__` variable. Of
    /// every other global that it names, such as a string, the host has a copy of its own.
    pub symbols: BTreeMap<GlobalId, usize>,
}

/// `units` are the paths of the files that are compiled beside the main one.
pub fn check(
    _sources: &Sources,
    _units: &[String],
    _defines: &BTreeMap<String, String>,
) -> Result<Checked> {
    bail!(ErrorKind::Unsupported => None, "`main` cannot be run"; "run a kernel")
}
