//! `Pair p(1, 2.0f)`: a class template's arguments, from those of its constructor.

use super::Checker;
use super::conversions::Style;
use super::functions::{Declared, DeclaredId};
use super::initialization::Given;
use super::overloads::{Call, Choice};
use super::scopes::Entity;
use crate::cuda::Result;
use crate::cuda::ast::{self, CONSTRUCTOR, DeclKind, TypeExpr, TypeSyntax};
use crate::cuda::typed::{Expr, TemplateId, Type};
use crate::diagnostic::{Span, bail};

impl<'a> Checker<'a> {
    /// The class template that a type names without arguments.
    pub(super) fn template_to_deduce(
        &mut self,
        written: &'a TypeExpr,
    ) -> Result<Option<TemplateId>> {
        if let TypeSyntax::Named(path) = &written.kind
            && path.last().arguments.is_none()
            && let Some(Entity::Template(template)) = self.find_path(path, false)?
        {
            return Ok(
                matches!(self.templates[template].primary.kind, DeclKind::Class(_))
                    .then_some(template),
            );
        }
        Ok(None)
    }

    pub(super) fn deduced_object(
        &mut self,
        template: TemplateId,
        written: Option<&'a ast::Expr>,
        is_direct: bool,
        span: Span,
    ) -> Result<Expr> {
        let (mut arguments, is_braced) = match written.map(|it| (it, &it.kind)) {
            Some((_, ast::ExprKind::Arguments(items))) => (self.givens(items)?, false),
            Some((_, ast::ExprKind::List(items))) => (self.givens(items)?, true),
            Some((value, _)) => (vec![self.given(value)?], false),
            None => (Vec::new(), false),
        };
        let ty = self.deduced_class(template, &arguments, span)?;
        match written {
            None => self.default_initialize(ty, span),
            Some(_) if is_braced => {
                self.initialize(ty, Given::List(arguments, span), Style::Direct)
            }
            Some(_) if is_direct => self.initialize_from(ty, arguments, span),
            Some(_) => self.initialize(ty, arguments.remove(0), Style::Copy),
        }
    }

    fn deduced_class(
        &mut self,
        template: TemplateId,
        arguments: &[Given],
        span: Span,
    ) -> Result<Type> {
        if let [Given::Expr(only)] = arguments
            && self.template_of(only.ty).is_some_and(|it| it.0 == template)
        {
            return Ok(only.ty.bare());
        }
        let name = self.templates[template].primary.name();
        let (guides, mut found) = (self.guides(template), Vec::new());
        for (is_guide, all) in [
            (true, guides),
            (false, self.constructors_as_guides(template)),
        ] {
            let mut viable = Vec::new();
            self.try_each(&all, Call::new(arguments, span), &mut viable)?;
            if let Choice::Best(best) = self.choose(viable, arguments.len())?
                && let Some(function) = self.function_of(&best, span)?
            {
                if is_guide {
                    return self.result_of(function);
                }
                found = self.flattened(&self.functions[function].arguments);
            }
        }
        match self.instance_of(Entity::Template(template), &found, name) {
            Ok(Entity::Type(ty)) => Ok(ty),
            _ => {
                bail!(span, "the template arguments of `{}` are missing, or do not fit it", name.text; "give one for each of its parameters, between `<` and `>`")
            }
        }
    }

    fn guides(&mut self, template: TemplateId) -> Vec<DeclaredId> {
        let (related, scope) = (
            self.templates[template].related.clone(),
            self.templates[template].scope,
        );
        let mut guides = Vec::new();
        for &declaration in related
            .iter()
            .filter(|it| matches!(it.kind, DeclKind::Guide(_)))
        {
            guides.extend(
                self.read_declaration(scope, declaration)
                    .map(|it| self.declared.add(it)),
            );
        }
        guides
    }

    /// Each constructor, as a function template with the parameters of its class.
    fn constructors_as_guides(&mut self, template: TemplateId) -> Vec<DeclaredId> {
        let (primary, scope) = (
            self.templates[template].primary,
            self.templates[template].scope,
        );
        let (mut guides, DeclKind::Class(Some(syntax))) = (Vec::new(), &primary.kind) else {
            return Vec::new();
        };
        for member in syntax
            .index
            .get(CONSTRUCTOR)
            .iter()
            .map(|&index| &syntax.members[index])
            .filter(|it| it.heads.is_empty())
        {
            if let (Some(function), Some(declared)) =
                (member.as_function(), self.read_declaration(scope, member))
            {
                let parameters = self.as_pattern(scope, primary.template(), |checker| {
                    checker.parameters_of(&function.signature)
                });
                guides.push(self.declared.add(Declared {
                    template: primary.template(),
                    parameters,
                    ..declared
                }));
            }
        }
        guides
    }
}
