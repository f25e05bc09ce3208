//! Calls: of functions, methods, objects and pointers.

use super::Checker;
use super::conversions::Style;
use super::functions::SetId;
use super::initialization::Given;
use super::lookup::Search;
use super::operators::Resolved;
use super::overloads::{Call, Candidate, Choice};
use super::scopes::Entity;
use super::unknown::Role;
use crate::cuda::Result;
use crate::cuda::ast::{self, Binds, CONVERSION, DESTRUCTOR, Order, Path};
use crate::cuda::builtins::Builtin;
use crate::cuda::typed::{Argument, Category, Expr, ExprKind, Type, TypeKind};
use crate::diagnostic::{Span, bail, fault};
use crate::words;

/// The functions that a call chooses among.
pub struct Callee {
    /// Each with how far into the source it is visible.
    sets: Vec<(SetId, Order)>,
    explicit: Option<Vec<Argument>>,
    object: Option<Expr>,
    /// A method that is named with its class is not sought among the virtual functions.
    is_exact: bool,
}

impl Callee {
    pub fn free(sets: Vec<(SetId, Order)>, explicit: Option<Vec<Argument>>) -> Self {
        Self {
            sets,
            explicit,
            object: None,
            is_exact: false,
        }
    }

    fn method(set: SetId, explicit: Option<Vec<Argument>>, object: Expr) -> Self {
        Self {
            object: Some(object),
            ..Self::free(vec![(set, Order::MAX)], explicit)
        }
    }
}

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expr,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Result<Expr> {
        let object = match &callee.kind {
            ast::ExprKind::Name(path) => match self.find_path(path, false)? {
                Some(Entity::Functions(set)) => {
                    return self.call_by_name(Some(set), callee, path, written, span);
                }
                None => return self.call_by_name(None, callee, path, written, span),
                Some(entity) => match self.applied(entity, path.last())? {
                    Entity::Type(ty) => {
                        let arguments = self.givens(written)?;
                        return self.functional_cast(ty, arguments, span);
                    }
                    _ => self.expr(callee)?,
                },
            },
            ast::ExprKind::Member {
                object,
                is_arrow,
                member,
            } if self.axes_named(object)?.is_none() => {
                let object = self.object(object, *is_arrow)?;
                if &*member.last().name.text == DESTRUCTOR {
                    let object = self.materialized(object)?;
                    self.size_of(object.ty, span)?;
                    return self.destruction(object, member.is_qualified(), span);
                }
                if let (CONVERSION, Some([ast::TemplateArgument::Type(to)])) = (
                    &*member.last().name.text,
                    member.last().arguments.as_deref(),
                ) {
                    return self
                        .resolve(to)
                        .and_then(|to| self.initialize(to, Given::Expr(object), Style::Direct));
                }
                match self.find_member(&object, member)? {
                    Some(Entity::Functions(set)) => {
                        return self.call_method(set, object, member, written, span);
                    }
                    Some(entity) => self.member_value(object, entity, member, callee.span)?,
                    None => {
                        let name = &member.last().name.text;
                        let absent = || fault!(span, "{} has no method `{name}`", self.described(object.ty); "check its spelling");
                        return Err(self
                            .items
                            .error_about(name)
                            .filter(|_| self.types().is_class(object.ty))
                            .unwrap_or_else(absent));
                    }
                }
            }
            _ => self.expr(callee)?,
        };
        self.call_object(object, written, span)
    }

    fn call_method(
        &mut self,
        set: SetId,
        mut object: Expr,
        member: &'a Path,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Result<Expr> {
        if member.is_qualified()
            && let Ok(Some(Entity::Type(base))) = self.qualifier(member)
            && self.derivation(object.ty, base)?.is_some()
        {
            object = self.as_base(object, base)?;
        }
        let (explicit, arguments) = (
            self.named(set, member, span)?.explicit,
            self.givens(written)?,
        );
        self.call_best(
            Callee {
                is_exact: member.is_qualified(),
                ..Callee::method(set, explicit, object)
            },
            arguments,
            span,
        )
    }

    fn call_by_name(
        &mut self,
        set: Option<SetId>,
        callee: &'a ast::Expr,
        path: &'a Path,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Result<Expr> {
        let name = &path.last().name;
        let is_method = set.is_some_and(|set| self.is_member(Entity::Functions(set)));
        if let (Some(set), true) = (set, is_method)
            && let Some(owner) = self
                .candidates_in(set)
                .first()
                .and_then(|&id| self.declared[id].owner)
            && let Some(this) = self.frame.this
            && self
                .derivation(
                    self.types().referred(self.module.locals[this].ty),
                    self.classes[owner].ty,
                )?
                .is_some()
        {
            let object = self.local_value(this, callee.span)?;
            return self.call_method(set, object, path, written, span);
        }
        let is_in_class = set.is_some_and(|set| {
            self.sets[set].groups.iter().any(|group| {
                group
                    .all
                    .first()
                    .is_some_and(|&id| self.declared[id].owner.is_some())
            })
        });
        let looks_further = !path.is_qualified() && !callee.is_bracketed && !is_in_class;
        if set.is_none() && !(looks_further && self.unit.tables.borrow().is_declared(&name.text)) {
            return Err(self.unknown_path(path, Role::Function));
        }
        if let Some(Builtin::Refuse) = set.and_then(|set| self.sets[set].builtin) {
            return Err(self.refusal(written, span));
        }
        let outer = std::mem::take(&mut self.may_depend);
        let explicit = self.explicit_arguments(path)?;
        let arguments = self.givens(written)?;
        let is_dependent = self.may_depend;
        self.may_depend |= outer;
        let order = if is_in_class { Order::MAX } else { path.order };
        let mut sets = Vec::from_iter(set.map(|set| (set, order)));
        if looks_further
            && arguments
                .iter()
                .any(|it| it.as_expr().is_some_and(|it| it.ty.basic().is_none()))
        {
            // A template sees what its arguments bring, wherever that is declared.
            let order = if is_dependent && self.is_generic(order) || order == 0 {
                Order::MAX
            } else {
                order
            };
            for other in self.associated_sets(Search::new(name, Order::MAX), &arguments)? {
                sets.retain(|known| known.0 != other);
                sets.push((other, order));
            }
        }
        if sets.is_empty() {
            return Err(self.unknown_path(path, Role::Function));
        }
        self.call_best(Callee::free(sets, explicit), arguments, span)
    }

    /// `object.name()` or else `name(object)`, as a range and a structured binding call them.
    pub(super) fn call_member_or_free(
        &mut self,
        object: Expr,
        search: Search,
        explicit: Option<Vec<Argument>>,
    ) -> Result<Option<Expr>> {
        if let Some(class) = self.types().class(object.ty)
            && let Some(Entity::Functions(set)) = self.class_member(class, search, true)?
        {
            return self
                .call_best(
                    Callee::method(set, explicit, object),
                    Vec::new(),
                    search.span,
                )
                .map(Some);
        }
        let arguments = vec![Given::Expr(object)];
        let sets: Vec<_> = self
            .associated_sets(search, &arguments)?
            .into_iter()
            .map(|set| (set, Order::MAX))
            .collect();
        (!sets.is_empty())
            .then(|| self.call_best(Callee::free(sets, explicit), arguments, search.span))
            .transpose()
    }

    #[inline(never)]
    pub(super) fn call_best(
        &mut self,
        callee: Callee,
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let call = Call {
            object: callee.object.as_deref(),
            explicit: callee.explicit.as_deref(),
            ..Call::new(&arguments, span)
        };
        let first = callee.sets[0].0;
        let name = self.sets[first].name.clone();
        let mut viable = Vec::new();
        for &(set, order) in &callee.sets {
            self.gather(set, Call { order, ..call }, &mut viable)?;
        }
        let builtin = callee
            .sets
            .iter()
            .find_map(|&(set, _)| self.sets[set].builtin)
            // CUDA's own are no templates.
            .filter(|_| call.explicit.is_none() || viable.is_empty());
        let form = builtin.map(|builtin| self.builtin_form(builtin, &name, call));
        if let Some(Ok(form)) = &form {
            viable.extend(self.builtin_candidate(form, &arguments)?);
        }
        // A function that is called before it is declared can only be the one that is meant.
        for &(set, _) in callee.sets.iter().filter(|it| it.1 < Order::MAX) {
            if viable.is_empty() {
                self.gather(set, call, &mut viable)?;
            }
        }
        let has_own = |checker: &Self| {
            checker
                .candidates_in(first)
                .iter()
                .any(|&id| checker.declared[id].order > 0)
        };
        match (self.choose(viable, arguments.len())?, builtin.zip(form)) {
            (Choice::Best(best), _) if best.declared.is_some() => {
                self.call_chosen(&best, callee.object, callee.is_exact, arguments, span)
            }
            (Choice::Tie(a, b), _) => Err(self.ambiguous(&name, [&a, &b], call)),
            (Choice::Best(_), Some((builtin, form))) => {
                self.builtin_call(builtin, form?, arguments, span)
            }
            (_, Some((builtin, form))) if !has_own(self) => {
                self.builtin_call(builtin, form?, arguments, span)
            }
            _ => Err(self.no_match(first, call)),
        }
    }

    pub(super) fn finish_call(
        &mut self,
        best: &Candidate,
        object: Option<Expr>,
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        self.call_chosen(best, object, false, arguments, span)
    }

    fn call_chosen(
        &mut self,
        best: &Candidate,
        object: Option<Expr>,
        is_exact: bool,
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let Some(function) = self.function_of(best, span)? else {
            unreachable!("only a declared function is called");
        };
        self.check_launched(function, span)?;
        let called = if is_exact || object.as_ref().is_some_and(|it| self.is_whole_object(it)) {
            function
        } else {
            self.dispatcher_of(function, span)?
        };
        self.require(called, span)?;
        let returns = self.result_of(function)?;
        let mut passed = self.pass(function, arguments, span)?;
        self.note_symbols(function, &passed);
        let declared = &self.declared[self.functions[function].declared];
        let (Some(class), Some(_)) = (declared.owner, declared.object) else {
            let call = self.call_node(ExprKind::Call(function, passed), returns, span)?;
            return match object {
                Some(object) => self.after_object(object, call, span),
                None => Ok(call),
            };
        };
        let object = match object {
            Some(object) => object,
            None => self.implicit_object(class, &declared.name.text.clone(), span)?,
        };
        passed.insert(0, self.as_base(object, self.classes[class].ty)?);
        self.call_node(ExprKind::Call(called, passed), returns, span)
    }

    pub(super) fn call_node(&mut self, kind: ExprKind, returns: Type, span: Span) -> Result<Expr> {
        if self.types().is_class(returns) && !self.context.is_unevaluated {
            self.size_of(returns, span)?;
        }
        Ok(self.result_node(kind, returns, span))
    }

    /// What gives a result of this type: a reference makes it an object.
    pub(super) fn result_node(&self, kind: ExprKind, ty: Type, span: Span) -> Expr {
        match self.types().kind(ty) {
            TypeKind::Reference(to, Binds::Rvalue) if !self.types().is_function(to) => {
                kind.of(to, Category::Xvalue, span)
            }
            TypeKind::Reference(to, _) => kind.lvalue(to, span),
            TypeKind::Class(_) | TypeKind::Array(..) => kind.value(ty, span),
            _ => kind.value(ty.bare(), span),
        }
    }

    fn call_object(
        &mut self,
        mut object: Expr,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Result<Expr> {
        let mut arguments = self.givens(written)?;
        if self.types().is_class(object.ty) {
            arguments.insert(0, Given::Expr(object));
            match self.overloaded("()", arguments, span)? {
                Resolved::Called(result) => return Ok(result),
                Resolved::Builtin(operands) => arguments = operands,
            }
            object = self.plain_expr(arguments.remove(0))?;
        }
        let pointer = self.module.types.decayed(object.ty);
        let Some(TypeKind::Function(returns, parameters)) = self
            .types()
            .pointee(pointer)
            .map(|to| self.types().kind(to))
        else {
            bail!(object.span, "`{}` is {}, not a function", self.quote(object.span), self.described(object.ty); "to multiply, write `*`; to index, `[…]`");
        };
        let parameters = self.types().types_in(parameters);
        if parameters.len() != arguments.len() {
            bail!(span, "`{}` takes {}, not {}", self.quote(object.span), words::count(parameters.len() as u64, "argument"), arguments.len();
                "it is {}", self.described(pointer));
        }
        let mut passed = Vec::new();
        for (ty, given) in parameters.into_iter().zip(arguments) {
            passed.push(self.argument(ty, given)?);
        }
        let pointer = self.converted(object, pointer)?;
        self.call_node(ExprKind::CallPointer(pointer, passed), returns, span)
    }
}
