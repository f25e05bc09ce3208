//! A whole program: `main`, all that it reaches, and the kernels among that.

mod twins;

use super::check::{self, Pass, Reached};
use super::preprocess::{self, Preprocessed};
use super::typed::{FunctionId, GlobalId, Module};
use super::{Result, Unit, library, lower, parser};
use crate::diagnostic::{Sources, bail, path};
use crate::ir::Program;
use std::cell::RefCell;
use std::collections::BTreeMap;

pub struct Checked {
    pub module: Module,
    /// It takes nothing and never returns: it sets up the globals, and calls `main` and `exit`.
    pub entry: FunctionId,
    /// It has the last word on an exception that nothing catches, as if it had caught it.
    pub terminate: FunctionId,
    /// Each is the kernel of the same index in `program`.
    pub kernels: Vec<FunctionId>,
    pub program: Program,
    /// The region in `program` of each `__device__`, `__constant__` or `__managed__` variable. Of
    /// every other global that it names, such as a string, the host has a copy of its own.
    pub symbols: BTreeMap<GlobalId, usize>,
}

/// `units` are the paths of the files that are compiled beside the main one.
pub fn check(
    sources: &Sources,
    units: &[String],
    defines: &BTreeMap<String, String>,
) -> Result<Checked> {
    let defines = library::host::defines(defines);
    let reach = |pass| check::program(&parse(sources, units, &defines, pass)?, pass);
    let files = sources.files();
    let has_two_sides = files.iter().any(|file| file.text.contains("__CUDA_ARCH__"));
    let mut host = reach(if has_two_sides {
        Pass::Host
    } else {
        Pass::Both
    })?;
    let (program, regions) = if has_two_sides {
        let mut device = reach(Pass::Device)?;
        twins::align(&host, &mut device)?;
        lowered(sources, &mut device)?
    } else {
        lowered(sources, &mut host)?
    };
    host.module.pointed_to = host.pointed_to_on_host;
    Ok(Checked {
        module: host.module,
        entry: host.entry,
        terminate: host.terminate,
        kernels: host.kernels,
        program,
        symbols: host.symbols.into_iter().zip(regions).collect(),
    })
}

/// The kernels' instructions, and the region of each symbol.
fn lowered(sources: &Sources, reached: &mut Reached) -> Result<(Program, Vec<usize>)> {
    reached.module.pointed_to = std::mem::take(&mut reached.pointed_to_on_device);
    let (mut program, regions) =
        lower::with_symbols(sources, &reached.module, &reached.kernels, &reached.symbols)?;
    program.sources = sources.clone();
    Ok((program, regions))
}

fn parse(
    sources: &Sources,
    units: &[String],
    defines: &BTreeMap<String, String>,
    pass: Pass,
) -> Result<Unit> {
    let source = preprocessed(sources, units, defines, pass == Pass::Device)?;
    let library = library::host::tokens(&source)?;
    let (mut items, tables) = parser::parse_program(&source.tokens, &library)?;
    items.missing_header = source.missing_header;
    Ok(Unit {
        sources: sources.clone(),
        tokens: source.tokens,
        library,
        items,
        is_whole: true,
        tables: RefCell::new(tables),
    })
}

/// The tokens of each unit in turn, each with its own macros.
fn preprocessed(
    sources: &Sources,
    units: &[String],
    defines: &BTreeMap<String, String>,
    is_for_device: bool,
) -> Result<Preprocessed> {
    let mut all = preprocess::run_unit(sources, sources.main(), defines, is_for_device)?;
    for written in units {
        let Some(file) = sources.at_path(&path::normal(written)) else {
            bail!(None, "`{written}` is not among the program's files"; "add it, or leave it out");
        };
        // A file that another includes has been read with that.
        let own = file.start..file.start + file.text.len() as u32;
        if all.tokens.iter().any(|it| own.contains(&it.span.start)) {
            continue;
        }
        let mut unit = preprocess::run_unit(sources, file, defines, is_for_device)?;
        all.tokens.append(&mut unit.tokens);
        all.missing_header = all.missing_header.or(unit.missing_header);
    }
    Ok(all)
}
