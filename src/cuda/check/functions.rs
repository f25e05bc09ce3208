//! Declared functions, and their instances.

use super::scopes::{Entity, ScopeId, ScopeKind};
use super::sides::{Uses, only_on_host};
use super::special_members::{ASSIGNMENT, Special, is_defaulted};
use super::{Checker, Context};
use crate::cuda::ast::{
    self, Binds, CONSTRUCTOR, CONVERSION, DESTRUCTOR, Decl, Definition, Ident, LIBRARY, Order,
    Signature, TemplateParameter, TypeSyntax,
};
use crate::cuda::nesting::too_deep;
use crate::cuda::typed::{Argument, ClassId, Function, FunctionId, LocalId, Qualifiers, Type, ids};
use crate::cuda::{MAX_NESTING, Result};
use crate::diagnostic::{Span, bail};
use std::rc::Rc;

ids!(SetId, DeclaredId);

/// A function or a function template, however often it is declared.
pub struct Declared<'a> {
    pub name: Ident,
    /// None for a member that a class has without saying.
    pub declarations: Vec<&'a Decl>,
    pub scope: ScopeId,
    pub order: Order,
    pub owner: Option<ClassId>,
    /// What a method asks of its object.
    pub object: Option<(Qualifiers, Option<Binds>)>,
    pub template: &'a [TemplateParameter],
    /// For a template, these are patterns.
    pub parameters: Result<Parameters>,
    pub special: Option<Special>,
    pub is_defaulted: bool,
    pub is_deleted: bool,
}

#[derive(Clone, Default)]
pub struct Parameters {
    pub types: Rc<[Type]>,
    /// For each, which of those written it comes from.
    pub written: Rc<[usize]>,
}

pub struct FunctionSource {
    pub declared: DeclaredId,
    pub arguments: Vec<Argument>,
    /// That of its first declaration, with the template's arguments.
    pub scope: ScopeId,
    pub parameters: Parameters,
    pub progress: Progress,
    /// The length of the shortest chain of calls that leads to it.
    pub distance: u32,
    pub uses: Uses,
    /// Of a virtual function: what calls the one that its object has.
    pub dispatcher: Option<FunctionId>,
}

impl FunctionSource {
    pub fn new(declared: DeclaredId, scope: ScopeId, parameters: Parameters) -> Self {
        Self {
            declared,
            arguments: Vec::new(),
            scope,
            parameters,
            progress: Progress::Unwanted,
            distance: 0,
            uses: Uses::default(),
            dispatcher: None,
        }
    }
}

#[derive(Clone)]
pub enum Progress {
    Unwanted,
    Wanted,
    UnderWay,
    Done(Result<()>),
}

impl<'a> Declared<'a> {
    pub fn syntax(&self) -> impl Iterator<Item = &'a ast::Function> {
        self.declarations
            .iter()
            .filter_map(|declaration| declaration.as_function())
    }

    pub fn signature(&self) -> Option<&'a Signature> {
        self.syntax().next().map(|function| &function.signature)
    }

    pub fn runs_on_device(&self) -> bool {
        self.declarations.is_empty() || self.syntax().any(ast::Function::runs_on_device)
    }

    pub fn is_kernel(&self) -> bool {
        self.syntax().any(|function| function.storage.is_global)
    }

    pub fn is_library(&self) -> bool {
        self.name.span == LIBRARY
    }

    fn is_primitive(&self) -> bool {
        self.is_library()
            && self.owner.is_none()
            && self.syntax().any(|function| function.storage.is_c)
            && (!self.has_body() || self.runs_on_device())
    }

    fn is_noexcept(&self) -> bool {
        self.signature()
            .and_then(|signature| signature.is_noexcept)
            .unwrap_or(self.is_named(DESTRUCTOR))
    }

    pub fn is_explicit(&self) -> bool {
        self.syntax().any(|function| function.storage.is_explicit)
    }

    pub fn takes_more(&self) -> bool {
        self.signature()
            .is_some_and(|signature| signature.takes_more)
    }

    pub fn is_named(&self, name: &str) -> bool {
        match self.declarations.first() {
            Some(first) => &*first.name().text == name,
            None => {
                name == if matches!(self.special, Some(Special::Assign(_))) {
                    ASSIGNMENT
                } else {
                    CONSTRUCTOR
                }
            }
        }
    }

    /// A default may stand in the prototype alone.
    pub fn default_of(&self, written: usize) -> Option<&'a ast::Expr> {
        self.syntax()
            .find_map(|function| function.signature.parameters.get(written)?.default.as_ref())
    }

    pub fn has_body(&self) -> bool {
        self.syntax().any(ast::Function::has_body)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn read_declaration(
        &mut self,
        scope: ScopeId,
        declaration: &'a Decl,
    ) -> Option<Declared<'a>> {
        let function = declaration.as_function()?;
        let (signature, template) = (&function.signature, declaration.template());
        let owner = match self.scopes[scope].kind {
            ScopeKind::Class(class) if !function.storage.is_friend => Some(class),
            _ => None,
        };
        let mut name = declaration.name().clone();
        let is_constructor = &*name.text == CONSTRUCTOR;
        let special = owner
            .filter(|_| is_constructor || &*name.text == ASSIGNMENT)
            .and_then(|class| self.special_kind(class, declaration));
        if let Some(syntax) = owner.and_then(|class| self.classes[class].syntax) {
            match &*name.text {
                CONSTRUCTOR => name.text = syntax.name.text.clone(),
                DESTRUCTOR => name.text = format!("~{}", syntax.name.text).into(),
                CONVERSION if name.span != LIBRARY => name.text = self.quote(name.span).into(),
                _ => {}
            }
        }
        let parameters = self.define(scope, name.span, |checker| match template {
            [] => checker.parameters_of(signature),
            _ => checker.as_pattern(scope, template, |checker| checker.parameters_of(signature)),
        });
        let is_method = owner.is_some() && !function.storage.is_static && !is_constructor;
        Some(Declared {
            name,
            declarations: vec![declaration],
            scope,
            owner,
            template,
            parameters,
            special,
            order: if matches!(self.scopes[scope].kind, ScopeKind::Space(_)) {
                declaration.path.order
            } else {
                declaration.path.order.min(1)
            },
            object: is_method.then_some((
                Qualifiers::new(signature.is_const, signature.is_volatile),
                signature.reference,
            )),
            is_defaulted: is_defaulted(declaration),
            is_deleted: matches!(function.definition, Definition::Deleted),
        })
    }

    pub(super) fn implicit_member(
        &mut self,
        class: ClassId,
        special: Special,
        is_deleted: bool,
    ) -> DeclaredId {
        let parameters = match special {
            Special::Default => Parameters::default(),
            Special::Build(binds) | Special::Assign(binds) => Parameters {
                types: [self.copied_from(class, binds)].into(),
                written: [0].into(),
            },
        };
        let assigns = matches!(special, Special::Assign(_));
        let text = if assigns {
            ASSIGNMENT.into()
        } else {
            self.types().classes[class].name.clone()
        };
        self.declared.add(Declared {
            name: Ident {
                text,
                span: LIBRARY,
            },
            declarations: Vec::new(),
            scope: self.classes[class].scope,
            order: 0,
            owner: Some(class),
            object: assigns.then_some((Qualifiers::NONE, None)),
            template: &[],
            parameters: Ok(parameters),
            special: Some(special),
            is_defaulted: true,
            is_deleted,
        })
    }

    pub(super) fn parameters_of(&mut self, signature: &'a Signature) -> Result<Parameters> {
        self.read_signature(signature, false).map(|read| read.0)
    }

    /// With `with_result`, also what it returns, unless its body must say.
    fn read_signature(
        &mut self,
        signature: &'a Signature,
        with_result: bool,
    ) -> Result<(Parameters, Option<Type>)> {
        let needs_names = with_result && mentions_values(&signature.returns)
            || signature
                .parameters
                .iter()
                .skip(1)
                .any(|it| mentions_values(&it.ty));
        let scope = if needs_names {
            self.open_scope(self.context.scope, ScopeKind::Block)
        } else {
            self.context.scope
        };
        self.in_context(
            Context {
                scope,
                is_unevaluated: true,
                ..self.context
            },
            |checker| {
                let (mut types, mut written) = (Vec::new(), Vec::new());
                for (index, parameter) in signature.parameters.iter().enumerate() {
                    let own = checker.parameter_types(parameter)?;
                    if needs_names {
                        checker.name_parameter(parameter, &own)?;
                    }
                    types.extend(own.iter().map(|ty| ty.bare()));
                    written.resize(types.len(), index);
                }
                let is_known = with_result && !signature.returns.has_auto();
                let returns = is_known
                    .then(|| checker.resolve(&signature.returns))
                    .transpose()?;
                Ok((
                    Parameters {
                        types: types.into(),
                        written: written.into(),
                    },
                    returns,
                ))
            },
        )
    }

    /// Declares a parameter, or each of a pack, in the current scope.
    pub(super) fn name_parameter(
        &mut self,
        parameter: &ast::Parameter,
        types: &[Type],
    ) -> Result<Vec<LocalId>> {
        let (mut locals, mut entities) = (Vec::new(), Vec::new());
        for &ty in types {
            let local = self.new_local(parameter.name.clone(), ty);
            self.module.locals[local].span = parameter.ty.span.to(parameter.name.span);
            locals.push(local);
            entities.push(if self.types().is_dependent(ty) {
                Entity::Type(ty)
            } else {
                Entity::Local(local)
            });
        }
        let entity = match (&parameter.packs, &entities[..]) {
            (None, &[only]) => only,
            _ => self.new_pack(entities),
        };
        self.declare(&parameter.name, 0, entity).map(|()| locals)
    }

    /// A function, or a template's instance for these arguments, one for each of its parameters.
    pub(super) fn function_instance(
        &mut self,
        id: DeclaredId,
        arguments: &[Argument],
        span: Span,
    ) -> Result<FunctionId> {
        let key = (id, self.module.types.list_of(arguments));
        if let Some(&known) = self.function_instances.get(&key) {
            return Ok(known);
        }
        let declared = &self.declared[id];
        let (name, has_object) = (
            declared.name.clone(),
            declared.object.is_some() || declared.is_named(CONSTRUCTOR),
        );
        let (signature, special, owner, template, mut scope) = (
            declared.signature(),
            declared.special,
            declared.owner,
            declared.template,
            declared.scope,
        );
        if !template.is_empty() {
            scope = self.with_arguments(scope, template, arguments);
        }
        let (parameters, returns) = match (signature, special, owner) {
            (Some(signature), ..) => self.define(scope, span, |checker| {
                checker.read_signature(signature, true)
            })?,
            (None, Some(Special::Assign(_)), Some(class)) => (
                self.declared[id].parameters.clone()?,
                Some(
                    self.module
                        .types
                        .reference(self.classes[class].ty, Binds::Lvalue),
                ),
            ),
            _ => (self.declared[id].parameters.clone()?, Some(Type::VOID)),
        };
        if returns.is_some_and(|ty| self.types().is_array(ty) || self.types().is_function(ty)) {
            bail!(name.span, "a function cannot return an array or a function"; "return a struct that holds it, or a pointer");
        }
        let declared = &self.declared[id];
        let function = self.module.functions.add(Function {
            name,
            parameters: parameters.types.to_vec(),
            returns,
            has_object,
            is_kernel: declared.is_kernel(),
            is_primitive: declared.is_primitive(),
            is_library: declared.is_library(),
            is_noexcept: declared.is_noexcept(),
            most_threads: None,
            body: None,
        });
        self.functions.add(FunctionSource {
            arguments: arguments.into(),
            ..FunctionSource::new(id, scope, parameters)
        });
        self.function_instances.insert(key, function);
        Ok(function)
    }

    pub(super) fn result_of(&mut self, function: FunctionId) -> Result<Type> {
        if self.module.functions[function].returns.is_none() {
            self.body(function)?;
        }
        let Function { returns, name, .. } = &self.module.functions[function];
        match returns {
            Some(ty) => Ok(*ty),
            None => {
                bail!(self.nesting.place, "`{}` is used before a `return` has said what type it gives", name.text; "write its result's type in place of `auto`")
            }
        }
    }

    pub(super) fn type_of_function(&mut self, function: FunctionId) -> Result<Type> {
        let returns = self.result_of(function)?;
        Ok(self
            .module
            .types
            .function(returns, &self.functions[function].parameters.types))
    }

    /// For a function that is called here.
    pub(super) fn require(&mut self, function: FunctionId, span: Span) -> Result<()> {
        self.note_call(function, span);
        self.want(function, span)
    }

    /// Makes sure that a function can be used here, and has its body checked in time.
    pub(super) fn want(&mut self, function: FunctionId, span: Span) -> Result<()> {
        let id = self.functions[function].declared;
        self.check_usable(id, span)?;
        if let Some(class) = self.declared[id].owner {
            self.check_access(class, self.declared[id].declarations.first().copied(), span)?;
        }
        if !self.context.is_unevaluated
            && matches!(self.functions[function].progress, Progress::Unwanted)
        {
            let distance = self
                .frame
                .function
                .map_or(0, |caller| self.functions[caller].distance)
                + 1;
            if distance > MAX_NESTING + 8 {
                return Err(too_deep(span));
            }
            self.functions[function].progress = Progress::Wanted;
            self.functions[function].distance = distance;
            self.wanted.push_back((function, self.nesting.shown(span)));
        }
        Ok(())
    }

    pub(super) fn check_usable(&self, id: DeclaredId, span: Span) -> Result<()> {
        let declared = &self.declared[id];
        let name = &declared.name.text;
        if declared.is_deleted {
            let why = if declared.declarations.is_empty() {
                "a field is `const`, a reference, or cannot be copied, or the struct can only be moved"
            } else {
                "the type forbids it"
            };
            bail!(span, "this needs a `{name}` that is deleted"; "{why}: pass a reference or a pointer, or use another overload");
        } else if self.context.is_unevaluated || self.unit.is_whole {
            return Ok(());
        }
        self.check_callable_by_device(id, span)
    }

    pub(super) fn check_callable_by_device(&self, id: DeclaredId, span: Span) -> Result<()> {
        let declared = &self.declared[id];
        let name = &declared.name.text;
        if declared.is_kernel() {
            bail!(span, "`{name}` is a kernel, which only the host can start"; "to call it from here, make it `__device__`");
        } else if !declared.runs_on_device() && declared.is_library() {
            return Err(only_on_host(name, span));
        } else if !declared.runs_on_device() {
            let line = self.unit.sources.line_of(declared.name.span.start);
            bail!(span, "`{name}` is a host function, which a kernel cannot call"; "put `__device__` in front of it, on line {line}");
        }
        Ok(())
    }
}

/// Whether a type holds an expression, which may name a parameter.
fn mentions_values(ty: &ast::TypeExpr) -> bool {
    match &ty.kind {
        TypeSyntax::Of(_) => true,
        TypeSyntax::Named(path) => {
            matches!(path.root, ast::Root::Of(_))
                || path.segments.iter().any(|it| it.arguments.is_some())
        }
        TypeSyntax::Pointer(inner) | TypeSyntax::Reference(inner, _) => mentions_values(inner),
        _ => false,
    }
}
