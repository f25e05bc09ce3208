//! Which of several functions a call means.

use super::deduction::Deduction;
use super::functions::{DeclaredId, Parameters, SetId};
use super::initialization::Given;
use super::ranking::{Fit, Route, takes_temporary};
use super::scopes::ScopeKind;
use super::{Checker, Context, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Binds, CONVERSION, Order};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Argument, Category, ExprNode, FunctionId, Type, TypeKind};
use crate::diagnostic::{ErrorKind, Span};
use std::cmp::Ordering;

/// Among more functions than this, those that take just the arguments' types are tried first.
const FEW: usize = 8;

#[derive(Clone, Copy)]
pub struct Call<'c> {
    pub object: Option<&'c ExprNode>,
    pub arguments: &'c [Given],
    /// What stands between `<` and `>`.
    pub explicit: Option<&'c [Argument]>,
    /// Only what is declared up to here is tried.
    pub order: Order,
    /// No constructor or operator may convert the first argument.
    pub is_direct: bool,
    pub span: Span,
}

impl<'c> Call<'c> {
    pub fn new(arguments: &'c [Given], span: Span) -> Self {
        Self {
            object: None,
            arguments,
            explicit: None,
            order: Order::MAX,
            is_direct: false,
            span,
        }
    }
}

pub struct Candidate {
    /// Absent for a built-in function or operator.
    pub declared: Option<DeclaredId>,
    /// For a template.
    pub instance: Option<FunctionId>,
    /// For the object, if the call has one, and then for each argument.
    pub fits: Vec<Fit>,
    /// For a conversion: how its result fits.
    pub result_fit: Option<Fit>,
}

impl Candidate {
    pub fn builtin(fits: Vec<Fit>) -> Self {
        Self {
            declared: None,
            instance: None,
            fits,
            result_fit: None,
        }
    }
}

pub enum Choice {
    Best(Candidate),
    Tie(Candidate, Candidate),
    Nothing,
}

impl<'a> Checker<'a> {
    /// Adds those of a set that can take the call.
    pub(super) fn gather(
        &mut self,
        set: SetId,
        call: Call,
        viable: &mut Vec<Candidate>,
    ) -> Result<()> {
        for group in self.sets[set].groups.clone() {
            let before = viable.len();
            if group.all.len() > FEW
                && let Some(exact) = self
                    .plain_types(call.arguments)
                    .and_then(|key| group.by_types.get(&key))
            {
                self.try_each(exact, call, viable)?;
            }
            // Whatever else fits does so by a conversion, and loses.
            let rest = if viable.len() > before {
                &group.others
            } else {
                &group.all
            };
            let sifted = (rest.len() > FEW)
                .then(|| self.sift(&group, call))
                .flatten();
            match sifted.filter(|sifted| sifted.len() < rest.len()) {
                Some(sifted) => {
                    viable.truncate(before);
                    self.try_each(&sifted, call, viable)?;
                }
                None => self.try_each(rest, call, viable)?,
            }
        }
        Ok(())
    }

    fn plain_types(&mut self, arguments: &[Given]) -> Option<Vec<Type>> {
        let mut types = Vec::new();
        for argument in arguments {
            types.push(self.plain_type(argument.as_expr()?.ty));
        }
        Some(types)
    }

    pub(super) fn try_each(
        &mut self,
        all: &[DeclaredId],
        call: Call,
        viable: &mut Vec<Candidate>,
    ) -> Result<()> {
        for &id in all {
            if self.declared[id].order <= call.order
                && !viable
                    .iter()
                    .rev()
                    .take(FEW)
                    .any(|known| known.declared == Some(id))
            {
                viable.extend(self.nested(Weight::Heavy, call.span, |checker| {
                    checker.candidate(id, call)
                })?);
            }
        }
        Ok(())
    }

    fn candidate(&mut self, id: DeclaredId, call: Call) -> Result<Option<Candidate>> {
        let declared = &self.declared[id];
        let mut parameters = match &declared.parameters {
            Ok(parameters) => parameters.clone(),
            // No argument has a type that is refused, but one may have a type that a missing header names.
            Err(error)
                if error.kind != ErrorKind::Unsupported
                    && (declared.runs_on_device() || self.unit.is_whole)
                    && declared.template.is_empty()
                    && declared
                        .signature()
                        .is_some_and(|it| it.parameters.len() == call.arguments.len()) =>
            {
                return Err(error.clone());
            }
            Err(_) => return Ok(None),
        };
        let mut instance = None;
        if !declared.template.is_empty() {
            let Some(function) = fitting(self.deduced_instance(id, &parameters, call))?.flatten()
            else {
                return Ok(None);
            };
            instance = Some(function);
            parameters = self.functions[function].parameters.clone();
        } else if call.explicit.is_some() {
            return Ok(None);
        }
        Ok(self.fits_of(id, &parameters, call)?.map(|fits| Candidate {
            declared: Some(id),
            instance,
            fits,
            result_fit: None,
        }))
    }

    pub(super) fn fits_of(
        &mut self,
        id: DeclaredId,
        parameters: &Parameters,
        call: Call,
    ) -> Result<Option<Vec<Fit>>> {
        let (declared, count) = (&self.declared[id], call.arguments.len());
        let lacks = parameters
            .written
            .iter()
            .skip(count)
            .any(|&written| declared.default_of(written).is_none());
        if lacks || count > parameters.types.len() && !declared.takes_more() {
            return Ok(None);
        }
        let mut fits = Vec::new();
        if let Some(object) = call.object {
            let Some(fit) = self.object_fit(id, object) else {
                return Ok(None);
            };
            fits.push(fit);
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            let fit = match parameters.types.get(index) {
                Some(&ty) => self.fit(argument, ty, call.is_direct && index == 0)?,
                None => Some(Fit::default().by(Route::Ellipsis)),
            };
            let Some(fit) = fit else {
                return Ok(None);
            };
            fits.push(fit);
        }
        Ok(Some(fits))
    }

    pub(super) fn object_fit(&self, id: DeclaredId, object: &ExprNode) -> Option<Fit> {
        let Some((qualifiers, binds)) = self.declared[id].object else {
            return Some(Fit::default());
        };
        let to = object.ty.bare().with(qualifiers);
        let is_lvalue = object.category == Category::Lvalue;
        let binds_it = match binds {
            Some(Binds::Lvalue) => is_lvalue || takes_temporary(to, Binds::Lvalue),
            Some(Binds::Rvalue) => !is_lvalue,
            None => true,
        };
        (binds_it && qualifiers.includes(object.ty.qualifiers()))
            .then(|| Fit::to_base(self.steps_to_method(object.ty, id)).referring(to, binds))
    }

    /// How far away the base is that has a method's name. A conversion counts as the class's own.
    fn steps_to_method(&self, ty: Type, id: DeclaredId) -> u32 {
        let (Some(class), Some(first)) = (
            self.types().class(ty),
            self.declared[id].declarations.first(),
        ) else {
            return 0;
        };
        let name = &*first.name().text;
        if self.declared[id].owner == Some(class) || name == CONVERSION {
            return 0;
        }
        let mut level = vec![class];
        let mut steps = 0;
        while !level.is_empty() && level.iter().all(|&it| self.declares_none(it, name)) {
            level = level
                .iter()
                .flat_map(|&it| &self.classes[it].bases)
                .map(|base| base.class)
                .collect();
            level.sort_unstable();
            level.dedup();
            steps += 1;
        }
        steps
    }

    /// Puts explicit arguments in their parameters' places, and gives the patterns for what is left.
    pub(super) fn start_deduction(
        &mut self,
        id: DeclaredId,
        explicit: &[Argument],
    ) -> Result<Option<(Vec<Option<Argument>>, Parameters)>> {
        let declared = &self.declared[id];
        let (template, scope, signature) =
            (declared.template, declared.scope, declared.signature());
        let (Some(mut given), Some(signature)) = (self.spread(template, explicit), signature)
        else {
            return Ok(None);
        };
        if explicit.is_empty() {
            return Ok(Some((given, self.declared[id].parameters.clone()?)));
        }
        let inner = self.open_scope(scope, ScopeKind::Arguments);
        let context = Context {
            scope: inner,
            is_pattern: true,
            is_unevaluated: true,
            is_strict: false,
        };
        let name = self.declared[id].name.clone();
        let patterns = self.define(inner, name.span, |checker| {
            checker.in_context(context, |checker| {
                for (index, (parameter, given)) in template.iter().zip(&mut given).enumerate() {
                    *given = given
                        .map(|it| checker.fitted(parameter, it, &name))
                        .transpose()?;
                    let argument = match *given {
                        Some(Argument::Pack(list)) => {
                            checker.stand_in(index, true, &checker.types().list(list))
                        }
                        Some(argument) => argument,
                        None => checker.stand_in(index, parameter.is_pack, &[]),
                    };
                    let entity = checker.entity_of(argument);
                    checker.bind(inner, &parameter.name.text, entity);
                }
                checker.parameters_of(signature)
            })
        })?;
        Ok(Some((given, patterns)))
    }

    /// The instance for what was given and what was deduced.
    pub(super) fn finish_deduction(
        &mut self,
        id: DeclaredId,
        mut found: Vec<Option<Argument>>,
        deduction: Deduction,
        span: Span,
    ) -> Result<FunctionId> {
        for (given, deduced) in found.iter_mut().zip(deduction.found) {
            *given = match (*given, deduced) {
                (Some(first @ Argument::Pack(_)), Some(more)) => Some(Argument::Pack(
                    self.module.types.list_of(&self.flattened(&[first, more])),
                )),
                (given, deduced) => given.or(deduced),
            };
        }
        let declared = &self.declared[id];
        let (scope, name) = (declared.scope, declared.name.clone());
        let mut heads = vec![declared.template];
        heads.extend(declared.declarations.iter().skip(1).map(|it| it.template()));
        let (_, arguments) = self.define(scope, span, |checker| {
            checker.bind_parameters(scope, &heads, &found, &name)
        })?;
        self.function_instance(id, &arguments, span)
    }

    fn deduced_instance(
        &mut self,
        id: DeclaredId,
        patterns: &Parameters,
        call: Call,
    ) -> Result<Option<FunctionId>> {
        let is_open = patterns
            .types
            .iter()
            .any(|&ty| matches!(self.types().kind(ty), TypeKind::Expansion(_)));
        if call.arguments.len() > patterns.types.len()
            && !is_open
            && !self.declared[id].takes_more()
        {
            return Ok(None);
        }
        let Some((given, patterns)) =
            self.start_deduction(id, call.explicit.unwrap_or_default())?
        else {
            return Ok(None);
        };
        let mut deduction = Deduction::new(self.declared[id].template);
        if !self.deduce_from_call(&mut deduction, &patterns.types, call.arguments)? {
            return Ok(None);
        }
        self.finish_deduction(id, given, deduction, call.span)
            .map(Some)
    }

    pub(super) fn choose(&mut self, mut viable: Vec<Candidate>, count: usize) -> Result<Choice> {
        let mut best = 0;
        for index in 1..viable.len() {
            if self.beats(&viable[index], &viable[best], count)? {
                best = index;
            }
        }
        if viable.is_empty() {
            return Ok(Choice::Nothing);
        }
        let best = viable.swap_remove(best);
        for other in viable {
            if other.declared != best.declared && !self.beats(&best, &other, count)? {
                return Ok(Choice::Tie(best, other));
            }
        }
        Ok(Choice::Best(best))
    }

    fn beats(&mut self, a: &Candidate, b: &Candidate, count: usize) -> Result<bool> {
        let mut wins = false;
        for (&first, &second) in a.fits.iter().zip(&b.fits) {
            match first.compare(second) {
                Ordering::Greater => return Ok(false),
                order => wins |= order.is_lt(),
            }
        }
        if wins {
            return Ok(true);
        } else if let Some(order) = a
            .result_fit
            .zip(b.result_fit)
            .map(|(a, b)| a.compare(b))
            .filter(|order| order.is_ne())
        {
            return Ok(order.is_lt());
        } else if a.instance.is_some() != b.instance.is_some() {
            return Ok(b.instance.is_some());
        }
        let (Some(a), Some(b)) = (a.declared, b.declared) else {
            let only_repeats = a
                .declared
                .or(b.declared)
                .is_some_and(|id| self.only_repeats(id));
            return Ok(b.declared.is_none() != only_repeats);
        };
        let (first, second) = (&self.declared[a], &self.declared[b]);
        if let (Ok(p), Ok(q), false) = (
            first.parameters.clone(),
            second.parameters.clone(),
            first.template.is_empty(),
        ) {
            let (p, q) = ((first.template, &*p.types), (second.template, &*q.types));
            if self.is_more_specialized(p, q, count) {
                return Ok(true);
            } else if self.is_more_specialized(q, p, count) {
                return Ok(false);
            }
        }
        let (first, second) = (&self.declared[a], &self.declared[b]);
        match (first.owner, second.owner) {
            // A class's own hides the one that it takes from a base.
            (Some(p), Some(q)) if p != q => Ok(self
                .derivation(self.classes[p].ty, self.classes[q].ty)?
                .is_some()),
            // Our headers hold more than the ones that a file includes.
            _ if first.is_library() == second.is_library() => Ok(false),
            _ if first.is_library() => Ok(self.only_repeats(b)),
            _ => Ok(!self.only_repeats(a)),
        }
    }

    /// Whether it may be a program's own prototype of something that is built in.
    fn only_repeats(&self, id: DeclaredId) -> bool {
        let declared = &self.declared[id];
        self.unit.is_whole
            && declared.owner.is_none()
            && !declared.is_library()
            && !declared.has_body()
    }

    pub(super) fn function_of(
        &mut self,
        candidate: &Candidate,
        span: Span,
    ) -> Result<Option<FunctionId>> {
        match (candidate.instance, candidate.declared) {
            (None, Some(declared)) => self.function_instance(declared, &[], span).map(Some),
            (instance, _) => Ok(instance),
        }
    }
}
