//! The syntax tree to instructions: names, types and inlining in one pass.
//!
//! A scalar variable lives in a register until its address is taken. When that happens the pass
//! notes the variable and runs again, with it in local memory.

mod builtins;
mod calls;
mod declare;
mod emit;
mod expr;
mod initialize;
mod layout;
mod maths;
mod names;
mod operators;
mod overloads;
mod stmt;
mod value;

pub use builtins::is_builtin;

use super::ast::*;
use super::types::Type;
use super::{MAX_LOCAL_BYTES, MAX_SHARED_BYTES};
use crate::diagnostic::{Diagnostic, Lines, Result, Span, bail};
use crate::ir::{self, Op, Operand, Pc, Program, Scalar, Space};
use emit::Mark;
use layout::Layout;
use names::{Binding, Frame};
use std::collections::{HashMap, HashSet};
use value::{Place, Value};

/// Tells one declaration from all others, even where a macro gave them one span.
type Key = usize;

fn key_of<T>(node: &T) -> Key {
    std::ptr::from_ref(node).addr()
}

pub struct Request<'a> {
    pub kernel: &'a Function,
    pub arguments: Vec<TemplateArgument>,
}

pub fn program<'a>(source: &str, items: &'a Items, requests: &'a [Request<'a>]) -> Result<Program> {
    let mut in_memory = HashSet::new();
    loop {
        let known = in_memory.len();
        let mut lowerer = Lowerer::new(source, items, in_memory);
        requests.iter().try_for_each(|request| lowerer.kernel(request))?;
        if lowerer.in_memory.len() == known {
            return Ok(lowerer.program);
        }
        in_memory = lowerer.in_memory;
    }
}

struct Lowerer<'a> {
    program: Program,
    lines: Lines,
    items: &'a Items,
    globals: HashMap<&'a str, Vec<&'a Decl>>,
    /// Globals are resolved on first use. `None` means that this is under way.
    resolved: HashMap<Key, Option<Binding>>,
    frame: Frame<'a>,
    /// The functions being inlined, outermost first.
    inlining: Vec<&'a Function>,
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
    next: Mark,
    path: Option<u32>,
    call: Option<u32>,
    begins: Option<Span>,
    depth: u32,
    work: usize,
}

impl<'a> Lowerer<'a> {
    fn new(source: &str, items: &'a Items, in_memory: HashSet<Key>) -> Self {
        let mut globals: HashMap<&str, Vec<&Decl>> = HashMap::new();
        for declaration in &items.declarations {
            globals.entry(&declaration.name().text).or_default().push(declaration);
        }
        Self {
            program: Program { source: source.into(), ..Program::default() },
            lines: Lines::new(source),
            items,
            globals,
            resolved: HashMap::new(),
            frame: Frame::default(),
            inlining: Vec::new(),
            structs: Vec::new(),
            in_memory,
            regions: HashMap::new(),
            used_regions: HashMap::new(),
            temporary_regions: Vec::new(),
            filling: None,
            constants: HashMap::new(),
            statements: HashMap::new(),
            next: Mark::default(),
            path: None,
            call: None,
            begins: None,
            depth: 0,
            work: 0,
        }
    }

    fn kernel(&mut self, request: &'a Request<'a>) -> Result<()> {
        let kernel = request.kernel;
        let (name, body) = (&kernel.name, calls::body_of(kernel)?);
        (self.frame, self.next, self.inlining) = (Frame::default(), Mark::default(), vec![kernel]);
        self.resolved.clear();
        self.used_regions.clear();
        let elsewhere = |error: Diagnostic| Diagnostic { span: Some(name.span), ..error };
        let given = self.template_arguments(&request.arguments).map_err(elsewhere)?;
        if !self.bind_template(kernel, &given, &[])? {
            bail!(name.span, "the template arguments of `{}` are missing, or do not fit it", name.text;
                "give them with the kernel's name, as in `{}<float, 64>`", name.text);
        }
        if self.resolve(&kernel.returns)?.ty != Type::Void {
            bail!(kernel.returns.span, "a kernel cannot return a value"; "make it `void`, and write the result through a pointer");
        }
        let entry = self.here();
        let arguments = kernel
            .parameters
            .iter()
            .map(|parameter| self.kernel_parameter(parameter))
            .collect::<Result<Vec<_>>>()?;
        self.scoped(|this| {
            for (parameter, (_, argument)) in kernel.parameters.iter().zip(&arguments) {
                this.bind_parameter(parameter, argument.clone(), name.span)?;
            }
            body.statements.iter().try_for_each(|statement| this.statement(statement))?;
            this.begins = Some(body.closing_brace);
            this.emit(Op::Exit { explicit: false }, body.closing_brace);
            Ok(())
        })?;
        let shared_bytes = self.check_bytes(Space::Shared, MAX_SHARED_BYTES, "shared memory for a block")?;
        self.check_bytes(Space::Local, MAX_LOCAL_BYTES, "local memory for a thread")?;
        let uses_dynamic_shared = self
            .used_regions
            .keys()
            .any(|&region| self.program.regions[region].space == Space::DynamicShared);
        let parameters = arguments.into_iter().map(|(parameter, _)| parameter).collect();
        let name = name.text.to_string();
        self.program.kernels.push(ir::Kernel { name, entry, parameters, shared_bytes, uses_dynamic_shared });
        Ok(())
    }

    fn kernel_parameter(&mut self, parameter: &'a Variable) -> Result<(ir::Parameter, Value)> {
        let (ty, span) = (self.parameter_type(parameter)?.ty, parameter.ty.span.to(parameter.name.span));
        let (Some(scalar), false) = (ty.scalar(), matches!(parameter.ty.kind, TypeKind::Reference(_))) else {
            bail!(span, "a kernel's parameter must be a number or a pointer here"; "pass a pointer to it, or its fields one by one");
        };
        let element = ty.pointee().map_or(Ok(scalar), |pointee| self.element(pointee, span))?;
        let reg = self.register(scalar);
        let name = match &*parameter.name.text {
            "" => format!("unnamed{}", self.next.total()),
            name => name.into(),
        };
        let described = ir::Parameter {
            name,
            written_type: ty.to_string(),
            ty: element,
            is_buffer: ty.pointee().is_some(),
            span,
            reg,
        };
        Ok((described, Value::new(ty, Place::Temporary(reg))))
    }

    /// How much of a memory space the current kernel uses, if that is within the limit.
    fn check_bytes(&self, space: Space, limit: u64, what: &str) -> Result<u32> {
        let used = self.used_regions.iter().map(|(&index, &span)| (&self.program.regions[index], span));
        let sizes: Vec<(u64, Span)> = used
            .filter(|(region, _)| region.space == space)
            .map(|(region, span)| (region.bytes.into(), span))
            .collect();
        let total: u64 = sizes.iter().map(|size| size.0).sum();
        if total > limit {
            bail!(sizes.iter().max().map(|largest| largest.1), "the kernel needs {} bytes of {what}, and the limit is {} KiB",
                crate::words::grouped(total), limit >> 10; "make this array smaller, or pass a buffer in its place");
        }
        Ok(total as u32)
    }
}
