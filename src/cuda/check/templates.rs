//! Templates of classes, aliases and variables: their arguments and instances.

use super::functions::SetId;
use super::initialization::Named;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::specializations::{Chosen, Specialization};
use super::{Checker, Context};
use crate::cuda::ast::{
    self, Decl, DeclKind, Ident, Path, Takes, TemplateArgument, TemplateParameter, TypeSyntax,
};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Argument, Id, ListId, TemplateId, Type, TypeKind};
use crate::cuda::{Error, Result};
use crate::diagnostic::{bail, fault};
use std::rc::Rc;

pub struct Template<'a> {
    /// The definition, if it has one.
    pub primary: &'a Decl,
    pub scope: ScopeId,
    /// All that share its name: specialisations, deduction guides, and what announces it.
    pub related: Rc<[&'a Decl]>,
    /// Worked out when an instance first needs them.
    pub specializations: Option<Rc<[Specialization<'a>]>>,
}

impl<'a> Checker<'a> {
    pub(super) fn new_template(
        &mut self,
        scope: ScopeId,
        related: &[&'a Decl],
        own: &[&'a Decl],
    ) -> Result<TemplateId> {
        let general = own.iter().filter(|it| it.path.last().arguments.is_none());
        let Some(&primary) = general.min_by_key(|it| matches!(it.kind, DeclKind::Class(None)))
        else {
            let name = own[0].name();
            bail!(name.span, "`{}` is specialised, but there is no such template", name.text; "copy its definition into this file");
        };
        Ok(self.templates.add(Template {
            primary,
            scope,
            related: related.into(),
            specializations: None,
        }))
    }

    /// Those that are written after a function's name, if there is a list.
    pub(super) fn explicit_arguments(&mut self, path: &'a Path) -> Result<Option<Vec<Argument>>> {
        let written = path.last().arguments.as_ref();
        written.map(|it| self.template_arguments(it)).transpose()
    }

    pub(super) fn template_arguments(
        &mut self,
        written: &'a [TemplateArgument],
    ) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        for argument in written {
            match argument {
                TemplateArgument::Expansion(_, names) if self.is_undecided(names) => {
                    let opaque = Argument::Type(self.opaque());
                    arguments.push(self.reopened(opaque));
                }
                TemplateArgument::Expansion(pattern, names) => {
                    let each = |checker: &mut Self| checker.template_argument(pattern);
                    arguments.append(&mut self.expanded(
                        names,
                        self.nesting.place,
                        each,
                        Self::reopened,
                    )?);
                }
                _ => arguments.push(self.template_argument(argument)?),
            }
        }
        Ok(arguments)
    }

    fn reopened(&mut self, argument: Argument) -> Argument {
        let ty = if let Argument::Type(ty) = argument {
            ty
        } else {
            self.opaque()
        };
        Argument::Type(self.module.types.intern(TypeKind::Expansion(ty)))
    }

    pub(super) fn template_argument(&mut self, written: &'a TemplateArgument) -> Result<Argument> {
        match written {
            TemplateArgument::Type(ty) => {
                if let TypeSyntax::Named(path) = &ty.kind
                    && let Some(found) = self
                        .named_argument(path)?
                        .filter(|it| !matches!(it, Argument::Type(_)))
                {
                    return Ok(found);
                }
                self.resolve(ty).map(Argument::Type)
            }
            TemplateArgument::Value(expr) => {
                if let ast::ExprKind::Name(path) = &expr.kind
                    && let Some(found) = self.named_argument(path)?
                {
                    return Ok(found);
                }
                match self.unless_dependent(|checker| checker.constant_argument(expr))? {
                    Some(value) => Ok(value),
                    None => Ok(Argument::Type(self.opaque())),
                }
            }
            TemplateArgument::Expansion(..) => {
                bail!(self.nesting.place, "a pack cannot be expanded here"; "remove the `...`")
            }
        }
    }

    /// The parser cannot always tell what a bare name is.
    fn named_argument(&mut self, path: &'a Path) -> Result<Option<Argument>> {
        if path.last().arguments.is_some() || path.segments.iter().any(|it| it.arguments.is_some())
        {
            return Ok(None);
        }
        Ok(match self.find_path(path, false)? {
            Some(Entity::Type(ty)) => Some(Argument::Type(ty)),
            Some(Entity::Template(template)) => Some(Argument::Template(template)),
            Some(Entity::Constant(ty, bits)) => Some(Argument::Value(ty, bits)),
            Some(Entity::Functions(set)) if self.candidates_in(set).len() > 1 => {
                Some(Argument::Overloads(set.index()))
            }
            _ => None,
        })
    }

    /// In a pattern: the template parameter that an expression is just the name of.
    pub(super) fn placeholder(&mut self, expr: &'a ast::Expr) -> Result<Option<Type>> {
        if let (ast::ExprKind::Name(path), true) = (&expr.kind, self.context.is_pattern)
            && let Some(Argument::Type(ty)) = self.named_argument(path)?
        {
            return Ok(Some(ty).filter(|&ty| self.types().is_dependent(ty)));
        }
        Ok(None)
    }

    pub(super) fn entity_of(&mut self, argument: Argument) -> Entity {
        match argument {
            Argument::Type(ty) => Entity::Type(ty),
            Argument::Value(ty, bits) => Entity::Constant(ty, bits),
            Argument::Template(template) => Entity::Template(template),
            Argument::Overloads(set) => Entity::Functions(SetId::new(set)),
            Argument::Pack(list) => {
                let elements = self
                    .types()
                    .list(list)
                    .iter()
                    .map(|&it| self.entity_of(it))
                    .collect();
                self.new_pack(elements)
            }
        }
    }

    /// A scope in which each parameter has its argument.
    pub(super) fn with_arguments(
        &mut self,
        parent: ScopeId,
        parameters: &[TemplateParameter],
        arguments: &[Argument],
    ) -> ScopeId {
        let scope = self.open_scope(parent, ScopeKind::Arguments);
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            let entity = self.entity_of(argument);
            self.bind(scope, &parameter.name.text, entity);
        }
        scope
    }

    /// What stands for a parameter in a pattern. A pack may start with `known` elements.
    pub(super) fn stand_in(&mut self, index: usize, is_pack: bool, known: &[Argument]) -> Argument {
        let parameter = Argument::Type(self.module.types.intern(TypeKind::Parameter(index as u32)));
        if !is_pack {
            return parameter;
        }
        let elements = [known, &[self.reopened(parameter)]].concat();
        Argument::Pack(self.module.types.list_of(&elements))
    }

    /// Makes a pattern in `parent`, with each parameter standing for itself.
    pub(super) fn as_pattern<T>(
        &mut self,
        parent: ScopeId,
        parameters: &[TemplateParameter],
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut stand_ins = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            stand_ins.push(self.stand_in(index, parameter.is_pack, &[]));
        }
        let scope = self.with_arguments(parent, parameters, &stand_ins);
        self.in_context(
            Context {
                scope,
                is_pattern: true,
                is_unevaluated: true,
                is_strict: false,
            },
            check,
        )
    }

    /// Gives each parameter what was `found` for it, or else a default from one of the `declarations`.
    pub(super) fn bind_parameters(
        &mut self,
        parent: ScopeId,
        declarations: &[&'a [TemplateParameter]],
        found: &[Option<Argument>],
        name: &Ident,
    ) -> Result<(ScopeId, Vec<Argument>)> {
        let scope = self.open_scope(parent, ScopeKind::Arguments);
        let mut bound = Vec::new();
        for (index, parameter) in declarations[0].iter().enumerate() {
            let defaulted = declarations
                .iter()
                .find(|it| it.get(index).is_some_and(|it| it.default.is_some()));
            let given = match (found.get(index).copied().flatten(), defaulted) {
                (Some(given), _) => given,
                (None, _) if parameter.is_pack => Argument::Pack(self.module.types.list_of(&[])),
                (None, Some(&parameters)) => self.default_argument(parent, parameters, &bound)?,
                (None, None) => return Err(misfit(name)),
            };
            let argument =
                self.in_scope(scope, |checker| checker.fitted(parameter, given, name))?;
            let entity = self.entity_of(argument);
            self.bind(scope, &parameter.name.text, entity);
            bound.push(argument);
        }
        Ok((scope, bound))
    }

    fn default_argument(
        &mut self,
        parent: ScopeId,
        parameters: &'a [TemplateParameter],
        earlier: &[Argument],
    ) -> Result<Argument> {
        let scope = self.with_arguments(parent, parameters, earlier);
        let parameter = &parameters[earlier.len()];
        let Some(default) = &parameter.default else {
            return Err(misfit(&parameter.name));
        };
        self.in_scope(scope, |checker| {
            checker.nested(Weight::Heavy, parameter.name.span, |it| {
                it.template_argument(default)
            })
        })
    }

    /// An argument as its parameter takes it.
    pub(super) fn fitted(
        &mut self,
        parameter: &'a TemplateParameter,
        given: Argument,
        name: &Ident,
    ) -> Result<Argument> {
        match (&parameter.takes, given) {
            (_, Argument::Pack(list)) if parameter.is_pack => {
                let mut elements = self.types().list(list).to_vec();
                for element in &mut elements {
                    *element = self.fitted(parameter, *element, name)?;
                }
                Ok(Argument::Pack(self.module.types.list_of(&elements)))
            }
            (_, Argument::Type(ty)) if self.types().is_dependent(ty) => Ok(given),
            (Takes::Type, Argument::Type(_)) | (Takes::Template, Argument::Template(_)) => {
                Ok(given)
            }
            (Takes::Template, Argument::Type(ty)) => self
                .template_of(ty)
                .map(|it| Argument::Template(it.0))
                .ok_or_else(|| misfit(name)),
            (Takes::Value(written), Argument::Value(..)) if written.has_auto() => Ok(given),
            (Takes::Value(written), Argument::Overloads(set)) => {
                let to = self.resolve(written)?;
                let named = Named {
                    set: SetId::new(set),
                    explicit: None,
                    span: name.span,
                };
                let function = self.function_for(&named, to)?.ok_or_else(|| misfit(name))?;
                Ok(Argument::Value(self.plain_type(to), function.address()))
            }
            (Takes::Value(written), Argument::Value(from, bits)) => {
                let to = self.resolve(written)?;
                if self.types().is_dependent(to) {
                    return Ok(given);
                }
                let to = self.module.types.decayed(to);
                self.converted_argument(from, bits, to)?
                    .ok_or_else(|| misfit(name))
            }
            _ => Err(misfit(name)),
        }
    }

    /// The template and the arguments of an instance of a class template.
    pub(super) fn template_of(&self, ty: Type) -> Option<(TemplateId, ListId)> {
        self.classes[self.types().class(ty)?].template
    }

    /// One for each parameter: a pack takes all that are left. Absent if there are too many.
    pub(super) fn spread(
        &mut self,
        parameters: &[TemplateParameter],
        arguments: &[Argument],
    ) -> Option<Vec<Option<Argument>>> {
        let mut found = Vec::new();
        let mut rest = arguments;
        for parameter in parameters {
            if parameter.is_pack && !rest.is_empty() {
                found.push(Some(Argument::Pack(
                    self.module.types.list_of(std::mem::take(&mut rest)),
                )));
            } else {
                found.push(rest.split_off_first().copied());
            }
        }
        rest.is_empty().then_some(found)
    }

    pub(super) fn flattened(&self, bound: &[Argument]) -> Vec<Argument> {
        let mut flat = Vec::new();
        for &argument in bound {
            match argument {
                Argument::Pack(list) => flat.extend(&*self.types().list(list)),
                _ => flat.push(argument),
            }
        }
        flat
    }

    /// Binds a template's own parameters.
    pub(super) fn bind_template(
        &mut self,
        template: TemplateId,
        arguments: &[Argument],
        name: &Ident,
    ) -> Result<(ScopeId, Vec<Argument>)> {
        let Template {
            primary,
            scope,
            ref related,
            ..
        } = self.templates[template];
        let mut declarations = vec![primary.template()];
        for other in related
            .iter()
            .filter(|it| matches!(it.kind, DeclKind::Class(None)) && !it.is_specialization())
        {
            declarations.push(other.template());
        }
        let found = self
            .spread(primary.template(), arguments)
            .ok_or_else(|| misfit(name))?;
        self.bind_parameters(scope, &declarations, &found, name)
    }

    /// `entity<arguments>`.
    pub(super) fn instance_of(
        &mut self,
        entity: Entity,
        arguments: &[Argument],
        name: &Ident,
    ) -> Result<Entity> {
        let template = match entity {
            Entity::Template(template) => template,
            Entity::Type(ty) if self.types().is_dependent(ty) => {
                return Ok(self.instance_pattern(Argument::Type(ty), arguments));
            }
            Entity::Type(ty) if let Some((template, _)) = self.template_of(ty) => template,
            _ => {
                bail!(name.span, "`{}` is not a template", name.text; "remove what stands between `<` and `>`")
            }
        };
        if self.types().any_dependent(arguments) {
            return self.dependent_instance(template, arguments, name);
        }
        let key = (template, self.module.types.list_of(arguments));
        if let Some(&known) = self.instances.get(&key) {
            return Ok(known);
        }
        let scope = self.templates[template].scope;
        let instance = self.define(scope, name.span, |checker| {
            checker.new_instance(template, arguments, name)
        })?;
        self.instances.insert(key, instance);
        Ok(instance)
    }

    fn new_instance(
        &mut self,
        template: TemplateId,
        arguments: &[Argument],
        name: &Ident,
    ) -> Result<Entity> {
        let (scope, bound) = self.bind_template(template, arguments, name)?;
        let flat = self.flattened(&bound);
        let list = self.module.types.list_of(&flat);
        if let Some(&known) = self.instances.get(&(template, list)) {
            return Ok(known);
        }
        let instance = match &self.templates[template].primary.kind {
            DeclKind::Alias(ty, _) => {
                Entity::Type(self.in_scope(scope, |checker| checker.resolve(ty))?)
            }
            DeclKind::Class(_) => Entity::Type(self.class_instance(template, list, name.span)?),
            _ => {
                let Chosen {
                    declaration, scope, ..
                } = self.choose_definition(template, list, name.span)?;
                let DeclKind::Variable(variable) = &declaration.kind else {
                    return Err(misfit(name));
                };
                Entity::Global(self.in_scope(scope, |checker| {
                    checker.global_variable(declaration, variable, name.span)
                })?)
            }
        };
        self.instances.insert((template, list), instance);
        Ok(instance)
    }

    fn instance_pattern(&mut self, template: Argument, arguments: &[Argument]) -> Entity {
        let list = self
            .module
            .types
            .list_of(&[&[template], arguments].concat());
        Entity::Type(self.module.types.intern(TypeKind::Instance(list)))
    }

    pub(super) fn is_expansion(&self, argument: Argument) -> bool {
        matches!(argument, Argument::Type(ty) if matches!(self.types().kind(ty), TypeKind::Expansion(_)))
    }

    fn dependent_instance(
        &mut self,
        template: TemplateId,
        arguments: &[Argument],
        name: &Ident,
    ) -> Result<Entity> {
        let primary = self.templates[template].primary;
        let spills = arguments
            .iter()
            .zip(primary.template())
            .any(|(&it, parameter)| self.is_expansion(it) && !parameter.is_pack);
        match &primary.kind {
            DeclKind::Class(_) if spills => {
                Ok(self.instance_pattern(Argument::Template(template), arguments))
            }
            DeclKind::Class(_) => {
                let (_, bound) = self.bind_template(template, arguments, name)?;
                Ok(self.instance_pattern(Argument::Template(template), &self.flattened(&bound)))
            }
            DeclKind::Alias(ty, _) if !spills => {
                let (scope, _) = self.bind_template(template, arguments, name)?;
                let aliased = self.in_scope(scope, |checker| {
                    checker.nested(Weight::Heavy, name.span, |it| it.resolve(ty))
                })?;
                // `void_t<…>` is only `void` once its arguments prove to be types.
                Ok(Entity::Type(if self.types().is_dependent(aliased) {
                    aliased
                } else {
                    self.opaque()
                }))
            }
            _ => Ok(Entity::Type(self.opaque())),
        }
    }
}

fn misfit(name: &Ident) -> Error {
    fault!(name.span, "the template arguments of `{}` are missing, or do not fit it", name.text;
        "give one for each of its parameters, between `<` and `>`")
}
