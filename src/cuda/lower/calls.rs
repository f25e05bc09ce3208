//! Calls: of functions, methods, constructors and operators.

use super::unknown::Role;
use super::*;
use crate::cuda::types;

impl<'a> Lowerer<'a> {
    pub(super) fn arguments(&mut self, written: &'a [Expr]) -> Result<Vec<Value>> {
        let mut arguments = Vec::new();
        for argument in written {
            arguments.push(self.expr(argument)?);
        }
        Ok(arguments)
    }

    pub(super) fn call(
        &mut self,
        callee: &'a Expr,
        written: &'a [Expr],
        span: Span,
    ) -> Result<Value> {
        match &callee.kind {
            ExprKind::Member(object, name, template) => {
                let object = self.expr(object)?;
                if let Some(functor) = self.field(&object, &name.text) {
                    return self.call_object(functor, callee.span, written, span);
                }
                let methods = self.methods(&object.ty, &name.text, object.read_only);
                self.call_method(
                    methods,
                    (&object.ty.clone(), &name.text),
                    template,
                    Some(object),
                    written,
                    span,
                )
            }
            ExprKind::Scoped(owner, name, template) => {
                let owner = self.resolve(owner)?.ty;
                self.call_scoped(&owner, name, template, written, span)
            }
            ExprKind::Name(name, template) if self.local(name).is_none() => {
                self.call_by_name(name, template, written, callee.span, span)
            }
            _ => {
                let object = self.expr(callee)?;
                self.call_object(object, callee.span, written, span)
            }
        }
    }

    fn call_object(
        &mut self,
        object: Value,
        callee: Span,
        written: &'a [Expr],
        span: Span,
    ) -> Result<Value> {
        if !object.ty.is_struct() {
            bail!(callee, "`{}` is {:#}, not a function", self.quote(callee), object.ty; "to multiply, write `*`; to index, `[…]`");
        }
        let mut arguments = self.arguments(written)?;
        arguments.insert(0, object);
        self.call_operator("()", arguments, span)
    }

    /// `Owner::name(…)`: a static method, or one of this object's base.
    fn call_scoped(
        &mut self,
        owner: &Type,
        name: &str,
        template: &'a [TemplateArgument],
        written: &'a [Expr],
        span: Span,
    ) -> Result<Value> {
        let this = self
            .frame
            .this
            .clone()
            .filter(|this| this.ty == *owner || self.is_base(owner, &this.ty));
        self.call_method(
            self.methods(owner, name, false),
            (owner, name),
            template,
            this,
            written,
            span,
        )
    }

    fn call_method(
        &mut self,
        methods: Overloads<'a>,
        (owner, name): (&Type, &str),
        template: &'a [TemplateArgument],
        this: Option<Value>,
        written: &'a [Expr],
        span: Span,
    ) -> Result<Value> {
        if methods.functions.is_empty() {
            let absent = || fault!(span, "{owner:#} has no method `{name}`"; "check its spelling");
            return Err(self.items.error_about(name).unwrap_or_else(absent));
        }
        let (template, arguments) = (self.template_arguments(template)?, self.arguments(written)?);
        self.call_best(&methods, &template, this, arguments, span)
    }

    fn call_by_name(
        &mut self,
        name: &str,
        template: &'a [TemplateArgument],
        written: &'a [Expr],
        name_span: Span,
        span: Span,
    ) -> Result<Value> {
        if let Some(owner @ Type::Struct(..)) = self.owner_in(name, name_span)? {
            return self.call_scoped(&owner, types::unqualified(name), template, written, span);
        }
        let (this, owner) = (
            self.frame.this.clone(),
            self.frame
                .owner
                .map_or(Type::Void, |index| Type::Struct(index, Name::default())),
        );
        let methods = self.methods(
            &owner,
            name,
            this.as_ref().is_some_and(|this| this.read_only),
        );
        if methods.functions.iter().any(|method| !method.is_friend) {
            return self.call_method(methods, (&owner, name), template, this, written, span);
        }
        let (mut candidates, builtin) = (self.functions(name, name_span), builtins::find(name));
        let is_unknown = candidates.functions.is_empty() && builtin.is_none();
        if is_unknown && !self.items.meanings.contains_key(name) {
            return Err(self.unknown(name, Role::Function, name_span));
        }
        let (template, arguments) = (self.template_arguments(template)?, self.arguments(written)?);
        if let Some(friends) = self.friends(name, &arguments)? {
            candidates = friends;
        } else if is_unknown {
            return Err(self.unknown(name, Role::Function, name_span));
        } else if let Some(builtin) = builtin {
            // The source's own function wins where it fits as well as the built-in one would.
            let misfits = name == "doWork"
                || !builtin.arity(name).contains(&arguments.len())
                || arguments.iter().any(|argument| argument.ty.is_struct());
            if !self
                .choose(&candidates, &template, &arguments)?
                .is_some_and(|(_, is_exact)| is_exact || misfits)
            {
                return self.builtin(builtin, name, arguments, span);
            }
        }
        self.call_best(&candidates, &template, None, arguments, span)
    }

    /// The functions that an argument's struct defines as its friends, if one of them fits.
    fn friends(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Overloads<'a>>> {
        for argument in arguments {
            let mut friends = self.methods(&argument.ty, name, false);
            friends.functions.retain(|function| function.is_friend);
            if self.choose(&friends, &[], arguments)?.is_some() {
                return Ok(Some(friends));
            }
        }
        Ok(None)
    }

    pub(super) fn has_constructor(&self, ty: &Type) -> bool {
        self.constructors(ty)
            .functions
            .iter()
            .any(|constructor| constructor.body.is_some())
    }

    pub(super) fn construct(
        &mut self,
        target: &Value,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<()> {
        let constructors = self.constructors(&target.ty);
        let is_defaulted = |constructor: &&Function| {
            constructor.parameters.is_empty() && constructor.body.is_none()
        };
        if arguments.is_empty()
            && constructors.functions.iter().any(is_defaulted)
            && self.choose(&constructors, &[], &[])?.is_none()
        {
            return self.initialize_parts_by_default(target, span);
        }
        self.call_best(&constructors, &[], Some(target.clone()), arguments, span)
            .map(drop)
    }

    /// The call of the source's own operator, if it has one that fits.
    pub(super) fn own_operator(
        &mut self,
        symbol: &str,
        arguments: &[Value],
        span: Span,
    ) -> Result<Option<Value>> {
        let name = format!("operator{symbol}");
        let mut methods = self.methods(&arguments[0].ty, &name, arguments[0].read_only);
        methods.functions.retain(|function| !function.is_friend);
        let (candidates, this, arguments) =
            if self.choose(&methods, &[], &arguments[1..])?.is_some() {
                (methods, Some(arguments[0].clone()), &arguments[1..])
            } else {
                let functions = self
                    .friends(&name, arguments)?
                    .unwrap_or_else(|| self.functions(&name, span));
                if self.choose(&functions, &[], arguments)?.is_none() {
                    return Ok(None);
                }
                (functions, None, arguments)
            };
        self.call_best(&candidates, &[], this, arguments.to_vec(), span)
            .map(Some)
    }

    pub(super) fn call_operator(
        &mut self,
        symbol: &str,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        self.own_operator(symbol, &arguments, span)?
            .ok_or_else(|| no_operator(symbol, &arguments, span))
    }

    pub(super) fn call_best(
        &mut self,
        candidates: &Overloads<'a>,
        template: &[Binding],
        this: Option<Value>,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let Some((function, _)) = self.choose(candidates, template, &arguments)? else {
            return Err(self.no_match(&candidates.functions, &arguments, span));
        };
        let this = this.map(|object| self.pin(object, span));
        let (outer_call, outer_depth) = (self.call, self.inlining.len());
        let result = self.in_frame_of(candidates.owner, |lowerer| {
            lowerer.bind_template(function, template, &arguments)?;
            let function = lowerer.specialized(function, candidates)?;
            if let Some(stand_in) = lowerer.enter(function, &arguments, span)? {
                return Ok(stand_in);
            }
            lowerer.frame.this = this;
            lowerer.guarded(span, |lowerer| {
                lowerer.inline_or_count(function, &candidates.functions, arguments, span)
            })
        });
        self.call = outer_call;
        self.inlining.truncate(outer_depth);
        result
    }
}

pub(super) fn no_operator(symbol: &str, operands: &[Value], span: Span) -> Error {
    let types = crate::words::list(
        operands.iter().map(|operand| format!("{:#}", operand.ty)),
        "and",
    );
    fault!(span, "`{symbol}` does not work on {types}";
        "work on the fields, or define a `__device__` `operator{symbol}`")
}
