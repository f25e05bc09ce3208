//! Which specialisation of a template an instance comes from.

use super::scopes::ScopeId;
use super::templates::Template;
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Decl, DeclKind, Ident, TemplateArgument};
use crate::cuda::typed::{Argument, ListId, TemplateId};
use crate::diagnostic::{Span, bail};
use std::rc::Rc;

pub struct Specialization<'a> {
    declaration: &'a Decl,
    scope: ScopeId,
    pattern: Vec<Argument>,
}

/// The definition that an instance comes from.
pub struct Chosen<'a> {
    pub declaration: &'a Decl,
    pub scope: ScopeId,
    /// For each of the definition's own parameters. Absent for an explicit specialisation.
    pub bound: Option<Vec<Argument>>,
}

impl<'a> Checker<'a> {
    fn specializations(&mut self, template: TemplateId) -> Result<Rc<[Specialization<'a>]>> {
        let Template {
            primary,
            scope,
            ref related,
            ref specializations,
        } = self.templates[template];
        if let Some(known) = specializations {
            return Ok(known.clone());
        }
        self.items.check_rivals(&primary.name().text)?;
        let mut written: Vec<_> = related
            .iter()
            .map(|&declaration| (declaration, scope))
            .collect();
        for outside in self.outside(scope, &primary.name().text, true)? {
            written.push((outside.declaration, outside.scope));
        }
        let mut all = Vec::new();
        for (declaration, scope) in written {
            if let (Some(arguments), DeclKind::Class(Some(_)) | DeclKind::Variable(_)) =
                (&declaration.path.last().arguments, &declaration.kind)
            {
                let pattern = self.as_pattern(scope, declaration.template(), |checker| {
                    checker.specialized_for(template, arguments, declaration.name())
                });
                // One for a type that we do not know cannot be the one that is needed.
                all.extend(pattern.ok().map(|pattern| Specialization {
                    declaration,
                    scope,
                    pattern,
                }));
            }
        }
        let all: Rc<[_]> = all.into();
        self.templates[template].specializations = Some(all.clone());
        Ok(all)
    }

    /// The whole list that a specialisation's arguments stand for.
    fn specialized_for(
        &mut self,
        template: TemplateId,
        written: &'a [TemplateArgument],
        name: &Ident,
    ) -> Result<Vec<Argument>> {
        let arguments = self.template_arguments(written)?;
        let parameters = self.templates[template].primary.template();
        if arguments
            .iter()
            .zip(parameters)
            .any(|(&it, parameter)| self.is_expansion(it) && !parameter.is_pack)
        {
            return Ok(arguments);
        }
        let (_, bound) = self.bind_template(template, &arguments, name)?;
        Ok(self.flattened(&bound))
    }

    fn matching(
        &mut self,
        template: TemplateId,
        special: &Specialization<'a>,
        actual: &[Argument],
    ) -> Result<Option<Chosen<'a>>> {
        let Specialization {
            declaration,
            scope,
            ref pattern,
        } = *special;
        let parameters = declaration.template();
        if parameters.is_empty() {
            return Ok((pattern == actual).then_some(Chosen {
                declaration,
                scope,
                bound: None,
            }));
        }
        let Some(found) = self.deduce_list(parameters, pattern, actual) else {
            return Ok(None);
        };
        let written = declaration.path.arguments();
        let substituted = self
            .bind_parameters(scope, &[parameters], &found, declaration.name())
            .and_then(|(scope, bound)| {
                let gives = self.in_scope(scope, |checker| {
                    checker.specialized_for(template, written, declaration.name())
                })?;
                Ok((gives == actual).then_some(Chosen {
                    declaration,
                    scope,
                    bound: Some(bound),
                }))
            });
        Ok(fitting(substituted)?.flatten())
    }

    /// The most specialised definition that fits.
    pub(super) fn choose_definition(
        &mut self,
        template: TemplateId,
        list: ListId,
        span: Span,
    ) -> Result<Chosen<'a>> {
        let (all, actual) = (self.specializations(template)?, self.types().list(list));
        self.nesting.work += all.len() / 16;
        let mut fits = Vec::new();
        for special in all.iter() {
            fits.extend(
                self.matching(template, special, &actual)?
                    .map(|chosen| (special, chosen)),
            );
        }
        let primary = self.templates[template].primary;
        if fits.is_empty() {
            let (scope, bound) = self.bind_template(template, &actual, primary.name())?;
            return Ok(Chosen {
                declaration: primary,
                scope,
                bound: Some(bound),
            });
        }
        let mut covers = |general: &Specialization<'a>, special: &Specialization<'a>| {
            self.deduce_list(
                general.declaration.template(),
                &general.pattern,
                &special.pattern,
            )
            .is_some()
        };
        let mut beats = |a: &Specialization<'a>, b: &Specialization<'a>| {
            std::ptr::eq(a, b)
                || a.declaration.template().is_empty()
                || covers(b, a) && !covers(a, b)
        };
        match fits
            .iter()
            .position(|one| fits.iter().all(|other| beats(one.0, other.0)))
        {
            Some(best) => Ok(fits.swap_remove(best).1),
            None => {
                bail!(span, "more than one specialisation of `{}` fits `<{}>`", primary.name().text, self.types().spelt_arguments(&actual);
                "add one for just these arguments")
            }
        }
    }
}
