//! The syntax tree to instructions: names, types and inlining in one pass.
//!
//! A scalar variable lives in a register until its address is taken. When that happens the pass
//! notes the variable and runs again, with it in local memory. The first pass also only counts a
//! large function that it has inlined before, so that calls which multiply are refused at once.

mod branching;
mod calls;
mod conversions;
mod declare;
mod emit;
mod expr;
mod initialize;
mod inline;
mod inputs;
mod intrinsics;
mod layout;
mod maths;
mod names;
mod operators;
mod overloads;
mod stmt;
mod templates;
mod unknown;
mod value;

use super::ast::*;
use super::builtins;
use super::items::Items;
use super::types::Type;
use super::{Error, MAX_LOCAL_BYTES, MAX_SHARED_BYTES, Result, Unit};

use crate::diagnostic::{ErrorKind, Limit, Sources, Span, bail, fault};
use crate::ir::{self, Op, Operand, Pc, Program, Scalar, Space};
use emit::Watermark;
use layout::Layout;
use names::{Binding, Frame};
use overloads::Overloads;
use std::collections::{HashMap, HashSet};
use value::{Location, Value};

/// For a thread's registers and temporaries together.
const MAX_SCRATCH_BYTES: u64 = 4 * MAX_LOCAL_BYTES;

/// Tells one declaration from all others, even where a macro gave them one span.
type Key = usize;

fn key_of<T>(node: &T) -> Key {
    std::ptr::from_ref(node).addr()
}

pub struct Request<'a> {
    pub kernel: &'a Function,
    pub arguments: Vec<TemplateArgument>,
}

/// Leaves the program's `source` empty.
pub fn program<'a>(unit: &'a Unit, requests: &'a [Request<'a>]) -> Result<Program> {
    let (mut in_memory, mut sizes) = (HashSet::new(), Some(HashMap::new()));
    loop {
        let known = in_memory.len();
        let mut lowerer = Lowerer::new(unit, in_memory);
        lowerer.sizes = sizes.take();
        requests
            .iter()
            .try_for_each(|request| lowerer.kernel(request))?;
        if lowerer.in_memory.len() == known && lowerer.skipped == 0 {
            return Ok(lowerer.program);
        }
        in_memory = lowerer.in_memory;
    }
}

struct Lowerer<'a> {
    program: Program,
    sources: &'a Sources,
    items: &'a Items,
    /// Globals are resolved on first use. `None` means that this is under way.
    resolved: HashMap<Key, Option<Binding>>,
    frame: Box<Frame<'a>>,
    /// The functions being inlined, outermost first, each with its instance.
    inlining: Vec<(&'a Function, String)>,
    structs: Vec<Layout<'a>>,
    /// The variables whose address is taken.
    in_memory: HashSet<Key>,
    /// The region of each declaration, in each instance of its template.
    regions: HashMap<(Key, String), usize>,
    /// Those that the current kernel uses, with where they are declared.
    used_regions: HashMap<usize, Span>,
    temporary_regions: Vec<usize>,
    /// The region whose initial bytes are being worked out, if any.
    filling: Option<usize>,
    constants: HashMap<u64, u32>,
    statements: HashMap<Span, u32>,
    next: Watermark,
    path: Option<u32>,
    call: Option<u32>,
    begins: Option<Span>,
    /// The innermost place in the source, where code of the built-in headers is shown.
    place: Span,
    /// A constructor is being tried as a conversion, so its own argument gets none.
    converting: bool,
    /// In a side of `?:` that a constant rules out, and whose type alone is needed.
    is_dead: bool,
    device_bytes: u64,
    /// In the first pass: about how many instructions each large instance of a function takes.
    sizes: Option<HashMap<(Key, String), usize>>,
    skipped: usize,
    /// Where the stack was at the start.
    stack: usize,
    depth: u32,
    work: usize,
}

impl<'a> Lowerer<'a> {
    fn new(unit: &'a Unit, in_memory: HashSet<Key>) -> Self {
        Self {
            program: Program::default(),
            sources: &unit.sources,
            items: &unit.items,
            resolved: HashMap::new(),
            frame: Frame::new(None),
            inlining: Vec::new(),
            structs: Vec::new(),
            in_memory,
            regions: HashMap::new(),
            used_regions: HashMap::new(),
            temporary_regions: Vec::new(),
            filling: None,
            constants: HashMap::new(),
            statements: HashMap::new(),
            next: Watermark::default(),
            path: None,
            call: None,
            begins: None,
            place: Span::default(),
            converting: false,
            is_dead: false,
            device_bytes: 0,
            sizes: None,
            skipped: 0,
            stack: key_of(&unit),
            depth: 0,
            work: 0,
        }
    }

    fn kernel(&mut self, request: &'a Request<'a>) -> Result<()> {
        (self.frame, self.next, self.place) = (
            Frame::new(None),
            Watermark::default(),
            request.kernel.name.span,
        );
        self.resolved.clear();
        self.used_regions.clear();
        let name = &request.kernel.name;
        let elsewhere = |mut error: Error| {
            error.span = Some(name.span);
            error
        };
        let given = self
            .template_arguments(&request.arguments)
            .map_err(elsewhere)?;
        if !self.bind_template(request.kernel, &given, &[])? {
            bail!(name.span, "the template arguments of `{}` are missing, or do not fit it", name.text;
                "give them with the kernel's name, as in `{}<float, 64>`", name.text);
        }
        let kernel = self.specialized(request.kernel, &self.functions(&name.text, name.span))?;
        let body = inline::body_of(kernel)?;
        self.inlining = vec![(kernel, self.frame.instance.clone())];
        if self.resolve(&kernel.returns)?.ty != Type::Void {
            bail!(kernel.returns.span, "a kernel cannot return a value"; "make it `void`, and write the result through a pointer");
        }
        let entry = self.here();
        let mut parameters = Vec::new();
        let mut starts = Vec::new();
        for parameter in &kernel.parameters {
            starts.push(self.kernel_parameter(parameter, &mut parameters)?);
        }
        self.scoped(|this| {
            for (parameter, parts) in kernel.parameters.iter().zip(starts) {
                this.receive(parameter, parts, name.span)?;
            }
            this.statements(&body.statements)?;
            this.begin(body.closing_brace);
            this.emit(Op::Exit { explicit: false }, body.closing_brace);
            Ok(())
        })?;
        let shared_bytes = self.check_bytes(Space::Shared)?;
        self.check_bytes(Space::Local)?;
        let uses_dynamic_shared = self
            .used_regions
            .keys()
            .any(|&region| self.program.regions[region].space == Space::DynamicShared);
        self.check_scratch(name.span)?;
        let name = name.text.to_string();
        self.program.kernels.push(ir::Kernel {
            name,
            entry,
            parameters,
            shared_bytes,
            uses_dynamic_shared,
        });
        Ok(())
    }

    /// Registers and temporaries are a thread's own too. They get room of their own beside its arrays.
    fn check_scratch(&self, kernel: Span) -> Result<()> {
        let [predicates, words, longs] = self.program.registers.map(u64::from);
        let temporaries = self
            .temporary_regions
            .iter()
            .map(|&region| u64::from(self.program.regions[region].bytes));
        if predicates + 4 * words + 8 * longs + temporaries.sum::<u64>() > MAX_SCRATCH_BYTES {
            bail!(
                Limit::Temporaries => kernel,
                "this kernel's variables and temporaries are over the limit of {} KiB for a thread",
                MAX_SCRATCH_BYTES >> 10;
                "keep the data in a buffer"
            );
        }
        Ok(())
    }

    /// How much shared or local memory the current kernel uses, if that is within the limit.
    fn check_bytes(&self, space: Space) -> Result<u32> {
        let (kind, limit, what) = if space == Space::Shared {
            (
                Limit::SharedMemory,
                MAX_SHARED_BYTES,
                "shared memory for a block",
            )
        } else {
            (
                Limit::LocalMemory,
                MAX_LOCAL_BYTES,
                "local memory for a thread",
            )
        };
        let (mut total, mut largest) = (0, None);
        for (&index, &span) in &self.used_regions {
            let region = &self.program.regions[index];
            if region.space == space {
                total += u64::from(region.bytes);
                largest = largest.max(Some((region.bytes, span)));
            }
        }
        if total > limit {
            bail!(
                kind => largest.map(|largest| largest.1),
                "the kernel needs {} bytes of {what}, and the limit is {} KiB",
                crate::words::grouped(total),
                limit >> 10;
                "make this array smaller, or pass a buffer in its place"
            );
        }
        Ok(total as u32)
    }
}
