//! The host's part of the [typed tree](super::typed) to [`bytecode`](crate::bytecode).
//!
//! A function is assembled with its numbers in registers. If that shows that the address of one is
//! taken, it is assembled again, with that one in memory.

mod branches;
mod builtins;
mod calls;
mod data;
mod emit;
mod exceptions;
mod inlining;
mod lives;
mod objects;
mod operators;
mod places;
mod statements;
mod values;
mod variables;

use super::Result;
use super::ast::LIBRARY;
use super::nesting::{Nesting, Nests};
use super::typed::{self, FunctionId, GlobalId, Id, LocalId, Module, Type, Types};
use super::whole::{self, Checked};
use crate::bytecode::{Body, Executable, Form, Function, FunctionIndex, KernelStub, Passing};
use crate::diagnostic::{self, Sources, Span, bail};
use emit::Draft;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Compiles a whole program. `units` are the paths of the files that go beside the main one.
pub fn executable(
    sources: &Sources,
    units: &[String],
    defines: &BTreeMap<String, String>,
) -> diagnostic::Result<Executable> {
    let checked = whole::check(sources, units, defines)?;
    let mut executable = Assembler::new(sources, &checked).run()?;
    let mut program = checked.program;
    program.sources = sources.clone();
    executable.program = Rc::new(program);
    Ok(executable)
}

/// What is called, but is still to be assembled.
enum Wanted {
    Function(FunctionId),
    Destroyer(Type, FunctionIndex),
}

struct Assembler<'a> {
    out: Executable,
    sources: &'a Sources,
    checked: &'a Checked,
    module: &'a Module,
    types: &'a Types,
    nesting: Nesting,
    /// Each with the user's code that first led to it.
    wanted: Vec<(Wanted, Span)>,
    /// Likewise, for the function in hand.
    reached_from: Span,
    requested: FxHashSet<FunctionId>,
    destroyers: FxHashMap<Type, FunctionIndex>,
    primitives: FxHashMap<&'static str, FunctionIndex>,
    globals: FxHashMap<GlobalId, u64>,
    /// Those whose first bytes are still to be filled in.
    unfilled: Vec<GlobalId>,
    forms: FxHashMap<Type, Rc<Form>>,
    /// The types that exceptions have, or are caught as.
    tags: Vec<Type>,
    in_memory: FxHashSet<LocalId>,
    draft: Box<Draft>,
}

impl<'a> Assembler<'a> {
    fn new(sources: &'a Sources, checked: &'a Checked) -> Self {
        let module = &checked.module;
        let mut out = Executable::default();
        out.functions
            .resize_with(module.functions.count(), Function::default);
        Self {
            out,
            sources,
            checked,
            module,
            types: &module.types,
            nesting: Nesting::new(),
            wanted: Vec::new(),
            reached_from: LIBRARY,
            requested: FxHashSet::default(),
            destroyers: FxHashMap::default(),
            primitives: FxHashMap::default(),
            globals: FxHashMap::default(),
            unfilled: Vec::new(),
            forms: FxHashMap::default(),
            tags: Vec::new(),
            in_memory: FxHashSet::default(),
            draft: Box::default(),
        }
    }

    fn run(mut self) -> Result<Executable> {
        self.nesting.place = LIBRARY;
        for &(function, _) in &self.module.pointed_to {
            self.want(function);
        }
        self.out.terminate = self.want(self.checked.terminate);
        self.out.entry = self.want(self.checked.entry);
        while let Some((wanted, place)) = self.wanted.pop() {
            self.reached_from = place;
            match wanted {
                Wanted::Function(id) => self.out.functions[id.index()] = self.function(id)?,
                Wanted::Destroyer(ty, index) => {
                    self.out.functions[index as usize].body = self.destroyer_body(ty)?
                }
            }
        }
        self.fill_globals();
        Ok(self.out)
    }

    /// The user's code that is being assembled, or that led here.
    fn blamed(&self) -> Option<Span> {
        let places = [self.nesting.place, self.reached_from];
        places.into_iter().find(|&place| place != LIBRARY)
    }

    fn queue(&mut self, wanted: Wanted) {
        self.wanted.push((wanted, self.blamed().unwrap_or(LIBRARY)));
    }

    fn want(&mut self, function: FunctionId) -> FunctionIndex {
        if self.requested.insert(function) {
            self.queue(Wanted::Function(function));
        }
        function.index() as FunctionIndex
    }

    /// Adds a function that the source does not have.
    fn add_function(&mut self, name: &str, body: Body) -> FunctionIndex {
        let name = name.into();
        self.out.functions.push(Function { name, body });
        self.out.functions.len() as FunctionIndex - 1
    }

    fn function(&mut self, id: FunctionId) -> Result<Function> {
        let function = &self.module.functions[id];
        let name = function.name.text.to_string();
        let kernel = self.checked.kernels.iter().position(|&it| it == id);
        let body = match (&function.body, kernel) {
            _ if function.is_primitive => Body::Primitive(self.blamed()),
            (_, Some(kernel)) => Body::Kernel(self.stub(function, kernel)),
            (Some(body), None) if !function.is_kernel => self.routine(id, body)?,
            _ => bail!(
                self.blamed(), "`{name}` is declared, but never defined";
                "add its body, or the file that has it"
            ),
        };
        Ok(Function { name, body })
    }

    fn stub(&self, function: &typed::Function, kernel: usize) -> KernelStub {
        let mut parameters = Vec::new();
        for &ty in &function.parameters {
            parameters.push(Passing {
                bytes: self.types.size(ty),
                is_object: self.types.is_object(ty),
            });
        }
        KernelStub { kernel, parameters }
    }

    fn routine(&mut self, id: FunctionId, body: &typed::Body) -> Result<Body> {
        let first_argument = self.out.arguments.len();
        loop {
            let known = self.in_memory.len();
            self.start_routine();
            self.draft.function = Some(id);
            self.function_body(&self.module.functions[id], body)?;
            if self.in_memory.len() == known {
                return Ok(self.finish_routine());
            }
            self.out.code.truncate(self.draft.routine.entry as usize);
            self.out.sites.truncate(self.out.code.len());
            self.out.arguments.truncate(first_argument);
        }
    }
}

impl Nests for Assembler<'_> {
    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    /// Nothing of the user's is inlined or unrolled, so the checker's own limit bounds the work.
    fn count_work(&mut self) -> Result<()> {
        Ok(())
    }
}
