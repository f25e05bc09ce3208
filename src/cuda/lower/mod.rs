//! The [typed tree](super::typed) to instructions.
//!
//! A pass takes the cheapest way at every turn: a variable lives in a register, and a call is
//! inlined. Where that proves wrong, it notes a [`Need`] and goes on with a stand-in, and then the
//! pass runs again.

mod bit_fields;
mod branching;
mod calls;
mod chains;
mod closures;
mod copy;
mod declare;
mod emit;
mod expr;
mod gotos;
mod hints;
mod holding;
mod inputs;
mod intrinsics;
mod limits;
mod lives;
mod maths;
mod objects;
mod operators;
mod routines;
mod stmt;
mod storage;
mod value;

use super::Result;
use super::ast::LIBRARY;
use super::nesting::{Nesting, Nests, Weight};
use super::typed::{
    Body, ClassId, Expr, ExprKind, ExprNode, FunctionId, GlobalId, Id, LocalId, Module, Stmt,
    StmtKind, Type, Types,
};
use crate::diagnostic::{Sources, Span, bail, fault};
use crate::ir::{self, Arith, Bank, Op, Operand, Pc, Program, Reg, Scalar, Space};
use calls::Frame;
use emit::Watermark;
use rustc_hash::{FxHashMap, FxHashSet};
use value::{At, Place, Value};

/// Tells one node from all others, even where a macro gave them one span.
type Node = usize;

fn node_of(expr: &ExprNode) -> Node {
    std::ptr::from_ref(expr).addr()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Need {
    /// A variable whose address is taken lies in memory.
    Memory(LocalId),
    /// So does a lambda that is kept somewhere.
    Closure(ClassId),
    /// An operand is copied, since a later one changes what it names.
    Held(Node),
    /// An object is built where it ends up, since it keeps its own address.
    InPlace(Node),
    /// A full expression has this many flags and one, each for a temporary that it may not make.
    Flag(Node, usize),
    /// A function calls itself.
    Routine(FunctionId),
    /// It does so too often to be worked out here, even on constants.
    Unfolded(FunctionId),
    /// Arguments and results of routines pass in this many registers and one, of a bank.
    Transfer(usize, usize),
}

/// Leaves the program's `sources` empty.
pub fn program(sources: &Sources, module: &Module, kernels: &[FunctionId]) -> Result<Program> {
    Ok(lower(sources, module, kernels, None)?.0)
}

/// Likewise, for kernels that a host launches. Also gives the region of each of these variables,
/// whether or not a kernel uses it.
pub fn with_symbols(
    sources: &Sources,
    module: &Module,
    kernels: &[FunctionId],
    symbols: &[GlobalId],
) -> Result<(Program, Vec<usize>)> {
    lower(sources, module, kernels, Some(symbols))
}

fn lower(
    sources: &Sources,
    module: &Module,
    kernels: &[FunctionId],
    symbols: Option<&[GlobalId]>,
) -> Result<(Program, Vec<usize>)> {
    let mut needs = FxHashSet::default();
    let mut budget = limits::Budget::first();
    loop {
        let known = needs.len();
        let mut lowerer = Lowerer::new(sources, module, needs, budget);
        lowerer.is_whole = symbols.is_some();
        for &kernel in kernels {
            lowerer.kernel(kernel)?;
        }
        if lowerer.needs.len() == known && lowerer.budget.skipped == 0 {
            let mut regions = Vec::new();
            for &symbol in symbols.unwrap_or_default() {
                regions.push(lowerer.global_region(symbol)?);
            }
            return Ok((lowerer.program, regions));
        }
        budget = lowerer.budget.after(lowerer.nesting.work);
        needs = lowerer.needs;
    }
}

fn no_exceptions(span: Span) -> super::Error {
    fault!(span, "a kernel cannot throw or catch exceptions"; "return an error code instead")
}

struct Lowerer<'a> {
    program: Program,
    sources: &'a Sources,
    module: &'a Module,
    types: &'a Types,
    needs: FxHashSet<Need>,
    budget: limits::Budget,
    nesting: Nesting,
    /// A host gives the kernels their arguments, and no scenario does.
    is_whole: bool,

    /// What each local stands for.
    bindings: Vec<Option<Value>>,
    /// The entries of the program's variables and declarations whose scopes are still open.
    open_variables: Vec<usize>,
    open_declarations: Vec<usize>,
    frame: Box<Frame<'a>>,
    /// The functions being inlined, outermost first.
    inlining: Vec<FunctionId>,
    storage: storage::Storage,
    closures: closures::Closures,
    routines: routines::Routines,
    changes: holding::Changes,
    leaves: FxHashMap<Type, std::rc::Rc<copy::Leaves>>,

    constants: FxHashMap<u64, u32>,
    statements: FxHashMap<Span, u32>,
    next: Watermark,
    path: Option<u32>,
    call: Option<u32>,
    begins: Option<Span>,
}

impl<'a> Lowerer<'a> {
    fn new(
        sources: &'a Sources,
        module: &'a Module,
        needs: FxHashSet<Need>,
        budget: limits::Budget,
    ) -> Self {
        Self {
            program: Program::default(),
            sources,
            module,
            types: &module.types,
            needs,
            budget,
            nesting: Nesting::new(),
            is_whole: false,
            bindings: vec![None; module.locals.count()],
            open_variables: Vec::new(),
            open_declarations: Vec::new(),
            frame: Box::default(),
            inlining: Vec::new(),
            storage: storage::Storage::default(),
            closures: closures::Closures::default(),
            routines: routines::Routines::default(),
            changes: holding::Changes::default(),
            leaves: FxHashMap::default(),
            constants: FxHashMap::default(),
            statements: FxHashMap::default(),
            next: Watermark::default(),
            path: None,
            call: None,
            begins: None,
        }
    }

    fn needs(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    fn body_of(&self, function: FunctionId) -> Result<&'a Body> {
        let function = &self.module.functions[function];
        match &function.body {
            Some(body) => Ok(body),
            None => {
                bail!(self.nesting.place, "`{}` is declared, but never defined", function.name.text; "copy its body into this file")
            }
        }
    }

    fn kernel(&mut self, kernel: FunctionId) -> Result<()> {
        let (name, body) = (&self.module.functions[kernel].name, self.body_of(kernel)?);
        (self.frame, self.inlining) = (Box::default(), vec![kernel]);
        (self.next, self.nesting.place) = (Watermark::default(), name.span);
        self.storage.used.clear();
        let entry = self.here();
        let mut parameters = Vec::new();
        let mut arriving = Vec::new();
        for (argument, &parameter) in body.parameters.iter().enumerate() {
            arriving.push(self.kernel_parameter(parameter, argument, &mut parameters)?);
        }
        self.prepare_routines();
        self.scoped(|this| {
            for (&parameter, parts) in body.parameters.iter().zip(arriving) {
                this.receive(parameter, parts, name.span)?;
            }
            this.block(&body.statements, body.closing_brace)?;
            this.begin(body.closing_brace);
            this.emit(Op::Exit { explicit: false }, body.closing_brace);
            Ok(())
        })?;
        self.lower_routines()?;
        let shared_bytes = self.check_bytes(Space::Shared)?;
        let local_bytes = self.check_bytes(Space::Local)?;
        self.check_scratch(name.span)?;
        let is_dynamic =
            |&region: &usize| self.program.regions[region].space == Space::DynamicShared;
        let uses_dynamic_shared = self.storage.used.keys().any(is_dynamic);
        self.program.kernels.push(ir::Kernel {
            name: name.text.to_string(),
            entry,
            parameters,
            shared_bytes,
            uses_dynamic_shared,
            local_bytes,
            most_threads: self.module.functions[kernel].most_threads,
        });
        Ok(())
    }
}
