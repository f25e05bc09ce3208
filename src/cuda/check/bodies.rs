//! The bodies of functions, and which definition an instance has.

use super::deduction::Deduction;
use super::functions::Progress;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::special_members::Special;
use super::statements::Cases;
use super::synthesis::plain_body;
use super::{Checker, Request};
use crate::cuda::ast::{
    self, Binds, CONSTRUCTOR, CONVERSION, DESTRUCTOR, Decl, Definition, Ident, LIBRARY, LazyBody,
    Name, Order,
};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{
    Argument, Body, ClassId, Expr, ExprKind, FunctionId, LocalId, Stmt, StmtKind, Type, unnamed,
};
use crate::cuda::{Error, Result, parser};
use crate::diagnostic::{Span, bail};
use std::rc::Rc;

/// The function whose body is being checked, if there is one.
#[derive(Default)]
pub struct Frame {
    pub function: Option<FunctionId>,
    /// The object that `this` points to.
    pub this: Option<LocalId>,
    /// In a lambda: its class, and its own object.
    pub closure: Option<(ClassId, LocalId)>,
    /// Where its body starts, unless it is a template's, which sees all.
    pub order: Option<Order>,
    pub loops: u32,
    /// The call after `>>>` is being checked.
    pub is_in_launch: bool,

    /// Of the innermost switch.
    pub cases: Option<Cases>,
    pub labels: Vec<Name>,
    /// Those whose labels are not in any block that has ended.
    pub gotos: Vec<Ident>,
    /// How deep the long chains of the statement have made its tree.
    pub wrappings: u32,
    /// For each `return` of a value, the variable that it names.
    pub returned: Vec<Option<LocalId>>,
}

fn returns_only_at_end(statements: &[Stmt]) -> bool {
    let Some((last, earlier)) = statements.split_last() else {
        return true;
    };
    let mut returns = false;
    for statement in earlier {
        statement.walk(&mut |inner| returns |= matches!(*inner.kind, StmtKind::Return(_)));
    }
    !returns
        && match &*last.kind {
            StmtKind::Block(inner) => returns_only_at_end(inner),
            kind => matches!(kind, StmtKind::Return(_)),
        }
}

impl<'a> Checker<'a> {
    pub(super) fn kernel(&mut self, request: &'a Request) -> Result<FunctionId> {
        let item = &self.items.items[request.item];
        let (declaration, scope) = (&item.declaration, ScopeId::of(item.space));
        let name = declaration.name();
        self.nested(Weight::Light, name.span, |checker| {
            let given = checker
                .define(scope, name.span, |checker| {
                    checker.template_arguments(&request.arguments)
                })
                .map_err(|mut error| {
                    error.span = Some(name.span);
                    error
                })?;
            let function = checker.kernel_instance(declaration, scope, &given)?;
            checker.check_kernel_result(function)?;
            checker.body(function).map(|()| function)
        })
    }

    pub(super) fn check_kernel_result(&self, kernel: FunctionId) -> Result<()> {
        let returns = self.module.functions[kernel].returns;
        if returns.is_some_and(|ty| !ty.is_void()) {
            let signature = self.declared[self.functions[kernel].declared].signature();
            bail!(signature.map(|it| it.returns.span), "a kernel cannot return a value";
                "make it `void`, and write the result through a pointer");
        }
        Ok(())
    }

    fn kernel_instance(
        &mut self,
        declaration: &'a Decl,
        scope: ScopeId,
        given: &[Argument],
    ) -> Result<FunctionId> {
        let name = declaration.name();
        let Some(mut declared) = self.read_declaration(scope, declaration) else {
            unreachable!("a kernel is a function");
        };
        declared.parameters.clone()?;
        // The template's defaults may stand in a prototype.
        for &index in self
            .items
            .space(self.namespace_around(scope))
            .members
            .get(&name.text)
        {
            let other = &self.items.items[index].declaration;
            if other.as_function().is_some_and(|it| !it.has_body())
                && other.template().len() == declared.template.len()
            {
                declared.declarations.push(other);
            }
        }
        let (template, id) = (declared.template, self.declared.add(declared));
        let fits = self.spread(template, given).filter(|found| {
            let is_defaulted = |index: usize| {
                self.declared[id]
                    .declarations
                    .iter()
                    .any(|it| it.template()[index].default.is_some())
            };
            found
                .iter()
                .zip(template)
                .enumerate()
                .all(|(index, (given, parameter))| {
                    given.is_some() || parameter.is_pack || is_defaulted(index)
                })
        });
        let Some(found) = fits else {
            bail!(name.span, "the template arguments of `{}` are missing, or do not fit it", name.text;
                "give them with the kernel's name, as in `{}<float, 64>`", name.text);
        };
        self.is_launching = true;
        let instance = self.finish_deduction(id, found, Deduction::new(template), name.span);
        self.is_launching = false;
        instance
    }

    pub(super) fn body(&mut self, function: FunctionId) -> Result<()> {
        match &self.functions[function].progress {
            Progress::Done(result) => return result.clone(),
            Progress::UnderWay => return Ok(()),
            Progress::Wanted | Progress::Unwanted => {}
        }
        if self.module.functions[function].is_primitive
            && !self.declared[self.functions[function].declared].has_body()
        {
            return Ok(());
        }
        self.functions[function].progress = Progress::UnderWay;
        let body = self.define(
            self.functions[function].scope,
            self.nesting.place,
            |checker| checker.checked_body(function),
        );
        let result = body.map(|body| self.module.functions[function].body = Some(Rc::new(body)));
        self.functions[function].progress = Progress::Done(result.clone());
        result
    }

    /// Says which instance of a template an error is in, and which call needs that.
    pub(super) fn in_instance(&self, mut error: Error, function: FunctionId, call: Span) -> Error {
        let (arguments, name) = (
            self.flattened(&self.functions[function].arguments),
            &self.module.functions[function].name,
        );
        if let Some(hint) = error
            .hint
            .as_mut()
            .filter(|_| !arguments.is_empty() && name.span != LIBRARY)
        {
            let (arguments, line) = (
                self.types().spelt_arguments(&arguments),
                self.unit.sources.line_of(call.start),
            );
            *hint += &format!(
                ". This is in `{}<{arguments}>`, which line {line} calls",
                name.text
            );
        }
        error
    }

    /// An explicit specialisation comes before the template's own body.
    fn definition_of(
        &mut self,
        function: FunctionId,
    ) -> Result<Option<(&'a ast::Function, ScopeId)>> {
        let source = &self.functions[function];
        let (declared, arguments) = (&self.declared[source.declared], source.arguments.clone());
        let (scope, is_template) = (declared.scope, !declared.template.is_empty());
        let own = declared
            .declarations
            .iter()
            .copied()
            .find(|it| it.as_function().is_some_and(ast::Function::has_body));
        let Some(&first) = declared.declarations.first() else {
            return Ok(None);
        };
        for outside in self.outside(scope, &first.name().text, is_template)? {
            let Some(syntax) = outside
                .declaration
                .as_function()
                .filter(|it| !matches!(it.definition, Definition::Absent))
            else {
                continue;
            };
            let head = if is_template {
                outside.declaration.template()
            } else {
                &[]
            };
            let scope = self.with_arguments(outside.scope, head, &arguments);
            if first.path.order <= outside.declaration.path.order
                && (head.is_empty() || head.len() == arguments.len())
                && self
                    .in_scope(scope, |checker| {
                        checker.defines(outside.declaration, syntax, function)
                    })
                    .unwrap_or(false)
            {
                return Ok(Some((syntax, scope)));
            }
        }
        match own.and_then(|own| Some((own.as_function()?, own.template()))) {
            Some((syntax, [])) => Ok(Some((syntax, scope))),
            Some((syntax, head)) => {
                Ok(Some((syntax, self.with_arguments(scope, head, &arguments))))
            }
            None if self.declared[self.functions[function].declared].is_defaulted => Ok(None),
            None => {
                let name = &self.module.functions[function].name.text;
                if let Some(error) = self.items.error_about(name) {
                    return Err(error);
                }
                let hint = if self.unit.is_whole {
                    "add the file that has its body, and check that both give the same parameters"
                } else {
                    "copy its body into this file, with `__device__` in front"
                };
                bail!(self.nesting.place, "`{name}` is declared, but never defined"; "{hint}")
            }
        }
    }

    fn defines(
        &mut self,
        declaration: &'a Decl,
        syntax: &'a ast::Function,
        function: FunctionId,
    ) -> Result<bool> {
        let written = declaration.path.arguments();
        let given = self.template_arguments(written)?;
        let actual = self.flattened(&self.functions[function].arguments);
        if given.len() > actual.len()
            || !given
                .iter()
                .zip(actual)
                .all(|(&a, b)| self.same_argument(a, b))
        {
            return Ok(false);
        }
        let is_alike = self.declared[self.functions[function].declared]
            .signature()
            .is_some_and(|it| {
                (it.is_const, it.is_volatile, it.reference)
                    == (
                        syntax.signature.is_const,
                        syntax.signature.is_volatile,
                        syntax.signature.reference,
                    )
            });
        let returns = self.module.functions[function].returns;
        let must_return = returns.filter(|_| {
            &*declaration.name().text == CONVERSION
                || declaration.is_specialization() && !syntax.signature.returns.has_auto()
        });
        Ok(is_alike
            && self.parameters_of(&syntax.signature)?.types
                == self.functions[function].parameters.types
            && (must_return.is_none()
                || must_return == Some(self.resolve(&syntax.signature.returns)?)))
    }

    fn parsed(&self, lazy: &'a LazyBody) -> Result<&'a ast::Body> {
        let tokens = if lazy.is_library {
            &self.unit.library
        } else {
            &self.unit.tokens
        };
        let parsed = lazy
            .parsed
            .get_or_init(|| parser::parse_body(tokens, &mut self.unit.tables.borrow_mut(), lazy));
        parsed.as_ref().map_err(Clone::clone)
    }

    fn checked_body(&mut self, function: FunctionId) -> Result<Body> {
        self.frame.function = Some(function);
        let definition = self.definition_of(function)?;
        let scope = self.open_scope(
            definition.map_or(self.context.scope, |it| it.1),
            ScopeKind::Block,
        );
        self.context.scope = scope;
        let mut parameters = Vec::from_iter(self.object_parameter(function));
        let lazy = match definition.map(|it| &it.0.definition) {
            Some(Definition::Body(lazy)) => Some(lazy),
            _ => None,
        };
        let (Some((syntax, _)), Some(lazy)) = (definition, lazy) else {
            return self.written_for_it(function, parameters);
        };
        let written = self.parsed(lazy)?;
        self.frame.order =
            Some(lazy.start as Order).filter(|_| !lazy.is_library && !self.is_generic(1));
        for parameter in &syntax.signature.parameters {
            let types = self.parameter_types(parameter)?;
            for &ty in &types {
                self.size_of(ty, parameter.ty.span)?;
            }
            parameters.append(&mut self.name_parameter(parameter, &types)?);
        }
        if syntax.signature.takes_more && self.unit.is_whole {
            parameters.push(self.rest_parameter()?);
        }
        let mut statements = Vec::new();
        let declared = &self.declared[self.functions[function].declared];
        if declared.is_named(CONSTRUCTOR) {
            statements = self.initializers(parameters[0], &lazy.initializers)?;
        } else if declared.is_named(DESTRUCTOR) {
            statements.extend(self.setting_of_tables(parameters[0])?);
        }
        statements.append(&mut self.block(&written.statements)?);
        if self.is_main(function) {
            let zero = ExprKind::Constant(0).value(Type::INT, written.closing_brace);
            let value = (self.result_of(function)? == Type::INT).then_some(zero);
            statements.push(StmtKind::Return(value).at(written.closing_brace));
        }
        self.reroute(&mut statements)?;
        let returns = *self.module.functions[function]
            .returns
            .get_or_insert(Type::VOID);
        // nvcc only warns of this, so a whole program runs, and using the result is a finding.
        if !returns.is_void() && self.frame.returned.is_empty() && !self.unit.is_whole {
            bail!(written.closing_brace, "`{}` never returns its value", self.module.functions[function].name.text; "end it with a `return`");
        }
        let first = self.frame.returned.first().copied().flatten();
        let result = first.filter(|&it| {
            self.types().has_identity(returns)
                && !parameters.contains(&it)
                && self.frame.returned.iter().all(|&other| other == first)
        });
        // The headers choose with `if constexpr`, which may leave one `return`.
        let returns_early =
            written.returns_early && !(lazy.is_library && returns_only_at_end(&statements));
        let is_formula =
            syntax.storage.is_constexpr && written.statements.len() == 1 && !written.returns_early;
        Ok(Body {
            parameters,
            statements,
            returns_early,
            is_formula,
            result,
            closing_brace: written.closing_brace,
        })
    }

    /// What `...` stands for, under the name by which `va_start` finds it.
    fn rest_parameter(&mut self) -> Result<LocalId> {
        let name = Ident::new("__rest", LIBRARY);
        let ty = self.module.types.pointer(Type::VOID);
        let local = self.new_local(unnamed(LIBRARY), ty);
        self.declare(&name, 0, Entity::Local(local))?;
        Ok(local)
    }

    fn object_parameter(&mut self, function: FunctionId) -> Option<LocalId> {
        let declared = &self.declared[self.functions[function].declared];
        let class = declared
            .owner
            .filter(|_| self.module.functions[function].has_object)?;
        let ty = self.classes[class]
            .ty
            .with(declared.object.unwrap_or_default().0);
        let reference = self.module.types.reference(ty, Binds::Lvalue);
        let object = self.new_local(unnamed(LIBRARY), reference);
        self.frame.this = Some(object);
        if let Some(closure) = &self.classes[class].closure {
            self.frame.this = closure.this;
            self.frame.closure = Some((class, object));
        }
        Some(object)
    }

    /// The body of a special member that the source leaves to the compiler.
    fn written_for_it(
        &mut self,
        function: FunctionId,
        mut parameters: Vec<LocalId>,
    ) -> Result<Body> {
        for ty in self.module.functions[function].parameters.clone() {
            parameters.push(self.new_local(unnamed(LIBRARY), ty));
        }
        let statements = match (
            self.declared[self.functions[function].declared].special,
            &parameters[..],
        ) {
            (Some(Special::Default), &[this]) => self.initializers(this, &[])?,
            (Some(special), &[this, other]) => self.memberwise(special, this, other)?,
            _ => Vec::new(),
        };
        Ok(plain_body(parameters, statements))
    }

    /// Whether the current scope lies in a template's instance, or in a built-in header.
    pub(super) fn is_generic(&self, order: Order) -> bool {
        order == 0
            || self
                .enclosing(self.context.scope)
                .any(|scope| self.scopes[scope].kind == ScopeKind::Arguments)
    }

    /// The object of the method that is being checked, even from a lambda in it.
    pub(super) fn this_object(&mut self, span: Span) -> Result<Option<Expr>> {
        self.frame
            .this
            .map(|this| self.local_value(this, span))
            .transpose()
    }

    /// Whether a name needs `this`.
    pub(super) fn is_member(&self, entity: Entity) -> bool {
        match entity {
            Entity::Field(_) => true,
            Entity::Functions(set) => self.sets[set].groups.iter().any(|group| {
                let has_owner = group
                    .all
                    .first()
                    .is_some_and(|&id| self.declared[id].owner.is_some());
                has_owner
                    && group
                        .all
                        .iter()
                        .any(|&id| self.declared[id].object.is_some())
            }),
            _ => false,
        }
    }
}
