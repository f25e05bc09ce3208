//! The syntax tree to the [typed tree](super::typed), by the rules of C++17.
//!
//! Nothing is looked at until a kernel needs it, so host code that we do not understand does no
//! harm. A template is checked anew for each instance.

mod aggregates;
mod allocation;
mod arguments;
mod arithmetic;
mod assignment;
mod associated;
mod bad_calls;
mod bindings;
mod bodies;
mod builtin_calls;
mod calls;
mod casts;
mod class_arguments;
mod classes;
mod constants;
mod constructors;
mod conversions;
mod deduction;
mod definitions;
mod enums;
mod exceptions;
mod expressions;
mod foreign;
mod function_names;
mod functions;
mod globals;
mod host_globals;
mod initialization;
mod lambdas;
mod launches;
mod layout;
mod lookup;
mod loops;
mod members;
mod operators;
mod ordering;
mod overload_sets;
mod overloads;
mod packs;
mod program;
mod ranking;
mod reroute;
mod resolve;
mod returns;
mod scopes;
mod select;
mod sides;
mod sieve;
mod special_members;
mod specializations;
mod statements;
mod strictness;
mod synthesis;
mod templates;
mod traits;
mod unknown;
mod variable_arrays;
mod variables;
mod virtual_calls;
mod vtables;

pub use program::{Pass, Reached, program};

use super::ast::{self, Name};
use super::evaluate::Evaluation;
use super::items::Items;
use super::nesting::{Nesting, Nests, Weight, too_deep};
use super::typed::{
    Arena, ClassId, EnumId, FunctionId, GlobalId, ListId, LocalId, Module, TemplateId, Type, Types,
};
use super::{Error, MAX_NESTING, Result, Unit};
use crate::diagnostic::{ErrorKind, Limit, Span, bail};
use bodies::Frame;
use classes::ClassSource;
use functions::{Declared, DeclaredId, FunctionSource, SetId};
use globals::GlobalSource;
use host_globals::Initializer;
use overload_sets::OverloadSet;
use rustc_hash::{FxHashMap, FxHashSet};
use scopes::{Entity, PackId, Scope, ScopeId};
use std::collections::VecDeque;
use std::rc::Rc;
use templates::Template;
use variables::LocalSource;

/// Nodes that may be checked, so that templates which multiply end too.
const MAX_WORK: usize = 4_000_000;

/// A kernel to compile.
pub struct Request {
    /// Among the [`Items`].
    pub item: usize,
    pub arguments: Vec<ast::TemplateArgument>,
}

/// Checks these kernels, and all that they reach.
pub fn kernels<'a>(unit: &'a Unit, requests: &'a [Request]) -> Result<(Module, Vec<FunctionId>)> {
    let mut checker = Checker::new(unit);
    let mut kernels = Vec::new();
    for request in requests {
        kernels.push(checker.kernel(request)?);
        while let Some((function, place)) = checker.wanted.pop_front() {
            checker.wanted_body(function, place)?;
        }
    }
    checker.check_assertions()?;
    Ok((checker.module, kernels))
}

/// Tells one piece of syntax from all others, even where a macro gave them one span.
type Key = usize;

fn key_of<T>(node: &T) -> Key {
    std::ptr::from_ref(node).addr()
}

/// Where the syntax that is being checked stands.
#[derive(Clone, Copy)]
struct Context {
    scope: ScopeId,
    /// Template parameters may stand for themselves, since a pattern is being made.
    is_pattern: bool,
    /// Only a type is wanted, so nothing needs a definition.
    is_unevaluated: bool,
    /// A template or a trait may be asking whether this is valid, so what we let pass elsewhere fails.
    is_strict: bool,
}

/// What is known of each thing in the module, beyond what a back end needs, is kept under the same index.
struct Checker<'a> {
    unit: &'a Unit,
    items: &'a Items,
    module: Module,
    scopes: Arena<ScopeId, Scope>,
    packs: Arena<PackId, Rc<[Entity]>>,
    classes: Arena<ClassId, ClassSource<'a>>,
    enum_scopes: Arena<EnumId, ScopeId>,
    templates: Arena<TemplateId, Template<'a>>,
    sets: Arena<SetId, OverloadSet>,
    declared: Arena<DeclaredId, Declared<'a>>,
    functions: Arena<FunctionId, FunctionSource>,
    locals: Arena<LocalId, LocalSource>,
    globals: Arena<GlobalId, GlobalSource>,
    /// What each declaration means in each scope that it was read in.
    meanings: FxHashMap<(Key, ScopeId), Entity>,
    under_way: FxHashSet<(Key, ScopeId)>,
    /// The names that the built-in headers have given these meanings.
    from_library: FxHashSet<(Name, Entity)>,
    instances: FxHashMap<(TemplateId, ListId), Entity>,
    function_instances: FxHashMap<(DeclaredId, ListId), FunctionId>,
    unions: FxHashMap<(SetId, SetId), SetId>,
    builtin_sets: FxHashMap<Name, Option<SetId>>,
    /// The vectors, and structs that are only ever named.
    bare_classes: FxHashMap<Name, Type>,
    /// Functions whose bodies are still to be checked, each with the place that first needed it.
    wanted: VecDeque<(FunctionId, Span)>,
    /// For each of the host's globals that gets its value in the run.
    initializers: Vec<Initializer>,
    context: Context,
    frame: Box<Frame>,
    nesting: Nesting,
    /// How many definitions are being worked out for one another.
    defining: u32,
    /// A template's argument, or a variable, has been named since this was last cleared.
    may_depend: bool,
    /// A kernel's own template arguments are being bound.
    is_launching: bool,
    evaluation: Evaluation,
}

impl<'a> Checker<'a> {
    fn new(unit: &'a Unit) -> Self {
        Self {
            unit,
            items: &unit.items,
            module: Module::default(),
            scopes: scopes::of_namespaces(&unit.items),
            packs: Arena::default(),
            classes: Arena::default(),
            enum_scopes: Arena::default(),
            templates: Arena::default(),
            sets: Arena::default(),
            declared: Arena::default(),
            functions: Arena::default(),
            locals: Arena::default(),
            globals: Arena::default(),
            meanings: FxHashMap::default(),
            under_way: FxHashSet::default(),
            from_library: FxHashSet::default(),
            instances: FxHashMap::default(),
            function_instances: FxHashMap::default(),
            unions: FxHashMap::default(),
            builtin_sets: FxHashMap::default(),
            bare_classes: FxHashMap::default(),
            wanted: VecDeque::new(),
            initializers: Vec::new(),
            context: Context {
                scope: ScopeId::GLOBAL,
                is_pattern: false,
                is_unevaluated: false,
                is_strict: false,
            },
            frame: Box::default(),
            nesting: Nesting::new(),
            defining: 0,
            may_depend: false,
            is_launching: false,
            evaluation: Evaluation::default(),
        }
    }

    fn wanted_body(&mut self, function: FunctionId, place: Span) -> Result<()> {
        self.nested(Weight::Light, place, |checker| checker.body(function))
            .map_err(|error| self.in_instance(error, function, place))
    }

    fn types(&self) -> &Types {
        &self.module.types
    }

    /// What is being compiled, for messages.
    fn subject(&self) -> &'static str {
        if self.unit.is_whole {
            "program"
        } else {
            "kernel"
        }
    }

    fn described(&self, ty: Type) -> String {
        self.types().described(ty)
    }

    fn quote(&self, span: Span) -> String {
        self.unit.sources.excerpt(self.nesting.shown(span))
    }

    fn in_context<T>(&mut self, context: Context, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let checked = check(self);
        self.context = outer;
        checked
    }

    fn in_scope<T>(&mut self, scope: ScopeId, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(
            Context {
                scope,
                ..self.context
            },
            check,
        )
    }

    fn unevaluated<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(
            Context {
                is_unevaluated: true,
                is_pattern: false,
                ..self.context
            },
            check,
        )
    }

    /// Works on a definition that stands in `scope`, which owes nothing to the place that needs it.
    fn define<T>(
        &mut self,
        scope: ScopeId,
        span: Span,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.defining > MAX_NESTING + 8 {
            return Err(too_deep(span));
        }
        self.defining += 1;
        let frame = std::mem::take(&mut self.frame);
        let may_depend = self.may_depend;
        let context = Context {
            scope,
            is_pattern: false,
            is_unevaluated: false,
            is_strict: false,
        };
        let checked = self.in_context(context, |checker| {
            checker.nested(Weight::Heavy, span, check)
        });
        self.may_depend = may_depend;
        self.frame = frame;
        self.defining -= 1;
        checked
    }
}

impl Nests for Checker<'_> {
    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn count_work(&mut self) -> Result<()> {
        if self.nesting.work > MAX_WORK {
            bail!(
                Limit::Instructions => self.nesting.place,
                "with its templates written out, the {} is over the limit of 1,000,000 \
                 instructions",
                self.subject();
                "make fewer instances of templates"
            );
        }
        Ok(())
    }
}

/// Whether an error only says that some arguments do not fit. What we cannot do, or what lies past
/// a limit, must never make another overload win in silence.
fn is_misfit(error: &Error) -> bool {
    error.kind == ErrorKind::BadInput
}

/// Substitution failure is not an error.
fn fitting<T>(tried: Result<T>) -> Result<Option<T>> {
    match tried {
        Ok(value) => Ok(Some(value)),
        Err(error) if is_misfit(&error) => Ok(None),
        Err(error) => Err(error),
    }
}
