//! Constant evaluation: runs a piece of the [typed tree](super::typed) while it is being checked.

mod expressions;
mod memory;
mod objects;
mod statements;

pub use memory::Image;

use super::nesting::{Nesting, Nests};
use super::typed::{Body, ExprNode, FunctionId, GlobalId, Id, LocalId, Module, Types};
use super::{Error, Result};
use crate::diagnostic::{Limit, Span, bail, fault};
use crate::ir::pointer;
use memory::{Object, outlives_evaluation};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// For one value, and for all of a program's.
const MAX_STEPS: usize = 2_000_000;
const MAX_STEPS_IN_ALL: usize = 3 * MAX_STEPS;
/// What a value may take even when those are spent.
const FREE_STEPS: usize = 1000;

/// What lasts from one evaluation to the next.
#[derive(Default)]
pub struct Evaluation {
    steps: usize,
}

/// Which functions may be called.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Constexpr,
    /// The host works out a global's first value, and may call anything for it.
    Any,
}

/// The checker, as far as evaluation needs it.
pub trait Setting: Nests {
    fn module(&self) -> &Module;
    fn evaluation(&mut self) -> &mut Evaluation;
    /// Absent if it is out of reach.
    fn body_of(&mut self, function: FunctionId, reach: Reach) -> Result<Option<Rc<Body>>>;
    fn is_known(&self, global: GlobalId) -> bool;
    fn twin_of(&self, local: LocalId) -> Option<GlobalId>;
}

pub fn not_known(span: Span) -> Error {
    fault!(span, "this value must be known before the kernel runs"; "use numbers, macros and constants only")
}

/// The bits of a number or a pointer, unless only a run can tell.
pub fn scalar(setting: &mut impl Setting, expr: &ExprNode, reach: Reach) -> Result<Option<u64>> {
    let is_pointer = setting.module().types.is_pointer(expr.ty);
    let bits = run(setting, reach, |evaluator| evaluator.value(expr))?;
    Ok(bits.filter(|&bits| !is_pointer || outlives_evaluation(bits)))
}

/// The first bytes of a global, unless only a run can tell.
pub fn image(
    setting: &mut impl Setting,
    global: GlobalId,
    expr: &ExprNode,
    reach: Reach,
) -> Result<Option<Image>> {
    let image = run(setting, reach, |evaluator| {
        evaluator.filling = Some(global);
        evaluator.allocate(evaluator.setting.module().globals[global].ty);
        evaluator.build(pointer::to(global.index()), expr)?;
        Ok(evaluator.objects.swap_remove(0))
    })?;
    Ok(image.and_then(Object::into_image))
}

fn run<S: Setting, T>(
    setting: &mut S,
    reach: Reach,
    evaluate: impl FnOnce(&mut Evaluator<S>) -> Result<T>,
) -> Result<Option<T>> {
    let start = setting.nesting().work;
    let allowed = MAX_STEPS_IN_ALL
        .saturating_sub(setting.evaluation().steps)
        .clamp(FREE_STEPS, MAX_STEPS);
    let mut evaluator = Evaluator {
        place: setting.nesting().place,
        setting,
        reach,
        objects: Vec::new(),
        addresses: FxHashMap::default(),
        filling: None,
        steps: 0,
        allowed,
        is_unknown: false,
    };
    let result = evaluate(&mut evaluator);
    let Evaluator {
        steps, is_unknown, ..
    } = evaluator;
    setting.evaluation().steps += steps;
    // Its steps have a limit of their own, and are no part of the program's size.
    setting.nesting().work = start;
    if is_unknown {
        Ok(None)
    } else {
        result.map(Some)
    }
}

struct Evaluator<'s, S> {
    setting: &'s mut S,
    reach: Reach,
    /// Of the value that is wanted.
    place: Span,
    objects: Vec<Object>,
    /// Of the running function's variables or, for references, of what they refer to.
    addresses: FxHashMap<LocalId, u64>,
    /// The global that the first object stands for.
    filling: Option<GlobalId>,
    steps: usize,
    allowed: usize,
    is_unknown: bool,
}

impl<S: Setting> Evaluator<'_, S> {
    fn types(&self) -> &Types {
        &self.setting.module().types
    }

    /// Gives up, since only a run can tell.
    fn unknown<T>(&mut self) -> Result<T> {
        self.is_unknown = true;
        Err(not_known(self.place))
    }
}

impl<S: Setting> Nests for Evaluator<'_, S> {
    fn nesting(&mut self) -> &mut Nesting {
        self.setting.nesting()
    }

    fn count_work(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps > self.allowed {
            bail!(Limit::Instructions => self.place, "working out this constant is over the limit of 2,000,000 steps";
                "check that its loops end, or compute it in the kernel");
        }
        Ok(())
    }
}
