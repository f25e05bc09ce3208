//! Functions and calls that no source spells.

use super::calls::Callee;
use super::functions::{Declared, FunctionSource, Parameters, Progress};
use super::initialization::{Given, Named};
use super::lookup::Search;
use super::scopes::{Entity, ScopeId};
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Ident, LIBRARY, Order};
use crate::cuda::builtins::Builtin;
use crate::cuda::builtins::maths::{Form, Maths, Takes};
use crate::cuda::items::SpaceId;
use crate::cuda::typed::{
    Argument, Body, Expr, ExprKind, Function, FunctionId, LocalId, Stmt, StmtKind, Type, TypeKind,
    unnamed,
};
use crate::diagnostic::{ErrorKind, Span, bail};
use std::rc::Rc;

pub fn plain_body(parameters: Vec<LocalId>, statements: Vec<Stmt>) -> Body {
    Body {
        parameters,
        statements,
        returns_early: false,
        is_formula: false,
        result: None,
        closing_brace: LIBRARY,
    }
}

pub fn flag(is_set: bool) -> Argument {
    Argument::Value(Type::BOOL, is_set.into())
}

pub fn number(ty: Type, value: u64, span: Span) -> Given {
    Given::Expr(ExprKind::Constant(value).value(ty, span))
}

impl Checker<'_> {
    /// A function whose statements `write` gives, from its parameters.
    pub(super) fn synthesize(
        &mut self,
        name: &str,
        parameters: &[Type],
        returns: Type,
        write: impl FnOnce(&mut Self, &[LocalId]) -> Result<Vec<Stmt>>,
    ) -> Result<FunctionId> {
        let name = Ident::new(name, LIBRARY);
        let declared = self.declared.add(Declared {
            name: name.clone(),
            declarations: Vec::new(),
            scope: ScopeId::GLOBAL,
            order: 0,
            owner: None,
            object: None,
            template: &[],
            parameters: Ok(Parameters::default()),
            special: None,
            is_defaulted: false,
            is_deleted: false,
        });
        let function = self.module.functions.add(Function {
            name,
            parameters: parameters.to_vec(),
            returns: Some(returns),
            has_object: false,
            is_kernel: false,
            is_primitive: false,
            is_library: true,
            is_noexcept: false,
            most_threads: None,
            body: None,
        });
        let taken = Parameters {
            types: parameters.into(),
            written: (0..parameters.len()).collect(),
        };
        self.functions.add(FunctionSource {
            progress: Progress::Done(Ok(())),
            ..FunctionSource::new(declared, ScopeId::GLOBAL, taken)
        });
        let body = self.define(self.context.scope, LIBRARY, |checker| {
            checker.frame.function = Some(function);
            let mut locals = Vec::new();
            for &ty in parameters {
                locals.push(checker.new_local(unnamed(LIBRARY), ty));
            }
            let statements = write(checker, &locals)?;
            Ok(plain_body(locals, statements))
        })?;
        self.module.functions[function].body = Some(Rc::new(body));
        Ok(function)
    }

    /// A pointer to a function.
    pub(super) fn pointer_to(&mut self, function: FunctionId, span: Span) -> Result<Expr> {
        let named = self.function_value(function, span)?;
        let ty = self.module.types.pointer(named.ty);
        Ok(ExprKind::Constant(function.address()).value(ty, span))
    }

    /// Parameters, as the arguments for others of their types.
    pub(super) fn forwarded(&mut self, parameters: &[LocalId]) -> Result<Vec<Expr>> {
        let mut arguments = Vec::new();
        for &local in parameters {
            let ty = self.module.locals[local].ty;
            let object = self.local_value(local, LIBRARY)?;
            self.size_of(ty, LIBRARY)?;
            arguments.push(
                if self.types().is_reference(ty) || self.types().has_identity(ty) {
                    object
                } else if self.types().is_class(ty) {
                    self.plain_copy(object, ty)?
                } else {
                    self.converted(object, ty)?
                },
            );
        }
        Ok(arguments)
    }

    /// What a name means outside all namespaces.
    pub(super) fn library_entity(&mut self, name: &str, span: Span) -> Result<Entity> {
        let name = Ident::new(name, span);
        match self.space_member(SpaceId::GLOBAL, Search::new(&name, Order::MAX))? {
            Some(entity) => Ok(entity),
            None => {
                bail!(ErrorKind::Unsupported => span,
                    "this needs `{}`, which is not built in", name.text;
                    "write it another way")
            }
        }
    }

    pub(super) fn call_library(
        &mut self,
        name: &str,
        explicit: &[Argument],
        arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let Entity::Functions(set) = self.library_entity(name, span)? else {
            bail!(span, "`{name}` is a name that the library needs"; "give yours another");
        };
        let explicit = (!explicit.is_empty()).then(|| explicit.to_vec());
        self.call_best(
            Callee::free(vec![(set, Order::MAX)], explicit),
            arguments,
            span,
        )
    }

    /// Stands for a built-in function of numbers that has no overloads, such as `sinf`.
    pub(super) fn sole_builtin(&mut self, named: &Named) -> Result<Option<FunctionId>> {
        let set = &self.sets[named.set];
        let Some(Builtin::Maths(Maths(Form::Op(op), Takes::Exactly(scalar)))) = set
            .builtin
            .filter(|_| self.unit.is_whole && set.groups.is_empty())
        else {
            return Ok(None);
        };
        let parameters = vec![Type::held_as(scalar); op.arity()];
        let ty = self
            .module
            .types
            .function(Type::held_as(op.result(scalar)), &parameters);
        self.wrapped_builtin(named, ty)
    }

    /// A function of the type `wanted` that calls a built-in one, if that takes its parameters.
    pub(super) fn wrapped_builtin(
        &mut self,
        named: &Named,
        wanted: Type,
    ) -> Result<Option<FunctionId>> {
        let TypeKind::Function(returns, parameters) = self.types().kind(wanted) else {
            return Ok(None);
        };
        let parameters = self.types().types_in(parameters);
        let name = self.sets[named.set].name.clone();
        fitting(
            self.synthesize(&name, &parameters, returns, |checker, locals| {
                let arguments = checker.forwarded(locals)?.into_iter().map(Given::Expr);
                let callee = Callee::free(vec![(named.set, Order::MAX)], None);
                let call = checker.call_best(callee, arguments.collect(), named.span)?;
                if call.ty != returns {
                    return Err(checker.cannot_convert(&call, returns));
                }
                Ok(vec![StmtKind::Return(Some(call)).at(LIBRARY)])
            }),
        )
    }
}
