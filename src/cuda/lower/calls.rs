//! Calls, which are all inlined.

use super::names::{Role, spellings};
use super::*;
use crate::ir::{LeaveForm, ScopeForm};

/// How the function being inlined hands back its result.
pub(super) struct Returning<'a> {
    function: &'a Function,
    early: bool,
    /// Where room was left for the result, whose type `auto` may still be deciding.
    room: Mark,
    result: Option<Value>,
    leaves: Vec<Pc>,
}

pub(super) fn body_of(function: &Function) -> Result<&Body> {
    match &function.body {
        Some(body) => body.as_ref().map_err(Diagnostic::clone),
        None => {
            bail!(function.name.span, "`{}` is declared, but never defined", function.name.text; "copy its body into this file")
        }
    }
}

/// A `constexpr` function that is one `return`: on constants, it folds to a constant.
pub(super) fn is_formula(function: &Function) -> bool {
    function.is_constexpr
        && matches!(&function.body, Some(Ok(body)) if body.statements.len() == 1 && !body.returns_early)
}

impl<'a> Lowerer<'a> {
    pub(super) fn arguments(&mut self, written: &'a [Expr]) -> Result<Vec<Value>> {
        written.iter().map(|argument| self.expr(argument)).collect()
    }

    pub(super) fn call(&mut self, callee: &'a Expr, written: &'a [Expr], span: Span) -> Result<Value> {
        match &callee.kind {
            ExprKind::Member(object, name) => {
                let (object, arguments) = (self.expr(object)?, self.arguments(written)?);
                let methods = self.methods(&object.ty, &name.text);
                if methods.is_empty() {
                    bail!(name.span, "{:#} has no method `{}`", object.ty, name.text; "check its spelling");
                }
                self.call_best(&methods, &[], Some(object), arguments, span)
            }
            ExprKind::Name(name, template) if self.local(name).is_none() => {
                self.call_by_name(name, template, written, callee.span, span)
            }
            _ => {
                let object = self.expr(callee)?;
                if !matches!(object.ty, Type::Struct(..)) {
                    bail!(callee.span, "`{}` is {:#}, not a function", self.quote(callee.span), object.ty; "to multiply, write `*`; to index, `[…]`");
                }
                let arguments = std::iter::once(object).chain(self.arguments(written)?).collect();
                self.call_operator("()", arguments, span)
            }
        }
    }

    fn call_by_name(
        &mut self,
        name: &str,
        template: &'a [TemplateArgument],
        written: &'a [Expr],
        name_span: Span,
        span: Span,
    ) -> Result<Value> {
        let this = self.frame.this.clone().filter(|this| !self.methods(&this.ty, name).is_empty());
        let candidates = match &this {
            Some(this) => self.methods(&this.ty, name),
            None => spellings(name)
                .map(|spelling| self.functions(spelling))
                .find(|found| !found.is_empty())
                .unwrap_or_default(),
        };
        let builtin = builtins::find(name);
        if candidates.is_empty() && builtin.is_none() {
            return Err(self.unknown(name, Role::Function, name_span));
        }
        let (template, arguments) = (self.template_arguments(template)?, self.arguments(written)?);
        if let Some(builtin) = builtin {
            // The source's own function wins where it fits as well as the built-in one would.
            let own = self.choose(&candidates, &template, &arguments)?;
            if !own.is_some_and(|(_, is_exact)| is_exact || name == "doWork") {
                return self.builtin(builtin, name, arguments, span);
            }
        }
        self.call_best(&candidates, &template, this, arguments, span)
    }

    fn functions(&self, name: &str) -> Vec<&'a Function> {
        self.globals
            .get(name)
            .into_iter()
            .flatten()
            .filter_map(|declaration| declaration.as_function())
            .collect()
    }

    fn methods(&self, ty: &Type, name: &str) -> Vec<&'a Function> {
        let Type::Struct(index, owner) = ty else { return Vec::new() };
        let members = self.structs[*index].definition.into_iter().flat_map(|definition| &definition.members);
        let inside = members.filter_map(Decl::as_function).filter(|method| &*method.name.text == name);
        inside.chain(self.functions(&format!("{owner}::{name}"))).collect()
    }

    fn constructors(&self, ty: &Type) -> Vec<&'a Function> {
        if let Type::Struct(_, name) = ty { self.methods(ty, name) } else { Vec::new() }
    }

    pub(super) fn has_constructor(&self, ty: &Type) -> bool {
        self.constructors(ty).iter().any(|constructor| constructor.body.is_some())
    }

    pub(super) fn construct(&mut self, target: &Value, arguments: Vec<Value>, span: Span) -> Result<()> {
        let constructors = self.constructors(&target.ty);
        let is_defaulted =
            |constructor: &&Function| constructor.parameters.is_empty() && constructor.body.is_none();
        if arguments.is_empty() && constructors.iter().any(is_defaulted) {
            return self.initialize_parts_by_default(target, span);
        }
        self.call_best(&constructors, &[], Some(target.clone()), arguments, span).map(drop)
    }

    pub(super) fn call_operator(
        &mut self,
        symbol: &str,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let name = format!("operator{symbol}");
        let (methods, functions) = (self.methods(&arguments[0].ty, &name), self.functions(&name));
        if self.choose(&methods, &[], &arguments[1..])?.is_some() {
            let object = arguments.remove(0);
            return self.call_best(&methods, &[], Some(object), arguments, span);
        }
        if self.choose(&functions, &[], &arguments)?.is_none() {
            let types =
                crate::words::list(arguments.iter().map(|argument| format!("{:#}", argument.ty)), "and");
            bail!(span, "`{symbol}` does not work on {types}"; "work on the fields, or define a `__device__` `{name}`");
        }
        self.call_best(&functions, &[], None, arguments, span)
    }

    fn call_best(
        &mut self,
        candidates: &[&'a Function],
        template: &[Binding],
        this: Option<Value>,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let Some((function, _)) = self.choose(candidates, template, &arguments)? else {
            return Err(self.no_match(candidates, &arguments, span));
        };
        if self.inlining.iter().any(|outer| std::ptr::eq(*outer, function)) {
            bail!(span, "recursion is not supported: `{}` calls itself", function.name.text; "write it as a loop");
        }
        let this = this.map(|object| self.pin(object, span));
        let call = ir::Call {
            function: function.name.text.to_string(),
            line: self.lines.line_of(span.start),
            parent: self.call,
        };
        self.program.calls.push(call);
        self.inlining.push(function);
        let outer_call = self.call;
        let result = self.in_new_frame(|lowerer| {
            lowerer.bind_template(function, template, &arguments)?;
            lowerer.frame.this = this;
            lowerer.inline(function, candidates, arguments, span)
        });
        self.call = outer_call;
        self.inlining.pop();
        result
    }

    fn inline(
        &mut self,
        function: &'a Function,
        declarations: &[&'a Function],
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let (body, room, call) = (body_of(function)?, self.next, self.program.calls.len() as u32 - 1);
        self.next = room.after_one();
        self.frame.returning =
            Some(Returning { function, early: body.returns_early, room, result: None, leaves: Vec::new() });
        self.scoped(|this| {
            let (first_variable, mut arguments) = (this.program.variables.len(), arguments.into_iter());
            for (index, parameter) in function.parameters.iter().enumerate() {
                let default = overloads::default_argument(function, declarations, index);
                let argument = arguments.next().map(Ok).or_else(|| default.map(|default| this.expr(default)));
                this.bind_parameter(parameter, argument.unwrap_or(Ok(Value::VOID))?, span)?;
            }
            // Passing arguments belongs to the caller, but the parameters to the function.
            this.call = Some(call);
            this.program.variables[first_variable..]
                .iter_mut()
                .for_each(|variable| variable.call = Some(call));
            let scope =
                body.returns_early.then(|| this.emit(Op::Scope { join: 0, form: ScopeForm::Call }, span));
            this.initialize_fields(function, body)?;
            body.statements.iter().try_for_each(|statement| this.statement(statement))?;
            let leaves =
                this.frame.returning.as_ref().map_or(Vec::new(), |returning| returning.leaves.clone());
            if let Some(scope) = scope {
                this.join(leaves.into_iter().chain([scope]), body.closing_brace);
            }
            Ok(())
        })?;
        match self.frame.returning.take().and_then(|returning| returning.result) {
            Some(result) if matches!(function.returns.kind, TypeKind::Reference(_)) => {
                self.dereference(result, span)
            }
            Some(result) => Ok(expr::joined(result)),
            None if declare::auto_in(&function.returns).is_some()
                || self.resolve(&function.returns)?.ty == Type::Void =>
            {
                Ok(Value::VOID)
            }
            None => {
                bail!(body.closing_brace, "`{}` never returns its value", function.name.text; "end it with a `return`")
            }
        }
    }

    /// What a constructor does before its body.
    fn initialize_fields(&mut self, function: &'a Function, body: &'a Body) -> Result<()> {
        let is_constructor =
            |this: &Value| matches!(&this.ty, Type::Struct(_, name) if *name == function.name.text);
        let Some(object @ Value { ty: Type::Struct(index, _), .. }) =
            self.frame.this.clone().filter(is_constructor)
        else {
            return Ok(());
        };
        if let Some((name, _)) =
            body.initializers.iter().find(|(name, _)| self.field(&object, &name.text).is_none())
        {
            bail!(name.span, "{:#} has no field `{}`", object.ty, name.text; "check its spelling");
        }
        for field in self.structs[index].fields.clone() {
            let given =
                body.initializers.iter().find(|(name, _)| name.text == field.name).map(|(_, value)| value);
            let part = object.part(field.ty, field.offset);
            match given.or(field.default) {
                Some(given) => self.initialize(&part, given)?,
                None => self.initialize_by_default(&part, function.name.span)?,
            }
        }
        Ok(())
    }

    pub(super) fn return_statement(&mut self, given: Option<&'a Expr>, span: Span) -> Result<()> {
        let mark = self.next;
        self.begins = Some(span);
        let Some(mut returning) = self.frame.returning.take() else {
            if let Some(given) = given
                && self.expr(given)?.ty != Type::Void
            {
                bail!(given.span, "a kernel cannot return a value"; "write the result through a pointer");
            }
            self.emit(Op::Exit { explicit: true }, span);
            return Ok(());
        };
        if let Some(value) = self.returned_value(returning.function, given, span)? {
            let target = match returning.result.take() {
                _ if !returning.early && matches!(value.place, Place::Constant(_)) => None,
                Some(target) => Some(target),
                None => {
                    let now = std::mem::replace(&mut self.next, returning.room);
                    let target = self.temporary(value.ty.clone(), span)?;
                    self.next = now;
                    Some(target)
                }
            };
            returning.result =
                Some(target.map_or(Ok(value.clone()), |target| self.write(&target, value, span))?);
        }
        if returning.early {
            returning.leaves.push(self.emit(Op::Leave { join: 0, form: LeaveForm::Return }, span));
        }
        (self.frame.returning, self.next) = (Some(returning), mark);
        Ok(())
    }

    /// As the function's own type or, for a reference, as an address.
    fn returned_value(
        &mut self,
        function: &'a Function,
        given: Option<&'a Expr>,
        span: Span,
    ) -> Result<Option<Value>> {
        let (name, returns) = (&function.name.text, &function.returns);
        let declared =
            if declare::auto_in(returns).is_some() { None } else { Some(self.resolve(returns)?.ty) };
        let value = match (given, declared) {
            (None, None | Some(Type::Void)) => return Ok(None),
            (None, Some(ty)) => bail!(span, "`{name}` must return {ty:#}"; "put the value after `return`"),
            (Some(given), _) if matches!(returns.kind, TypeKind::Reference(_)) => {
                self.place(given).and_then(|place| self.address_of(place, span))?
            }
            (Some(given), Some(Type::Void)) => match self.expr(given)?.ty {
                Type::Void => Value::VOID,
                other => {
                    bail!(given.span, "`{name}` is `void`, so it cannot return a value"; "declare it as returning `{other}`")
                }
            },
            (Some(given), Some(ty)) => self.value_of(&ty, given)?,
            (Some(given), None) => {
                self.expr(given).and_then(|value| self.cast(value.clone(), &value.decayed_type(), span))?
            }
        };
        Ok(Some(value).filter(|value| value.ty != Type::Void))
    }
}
