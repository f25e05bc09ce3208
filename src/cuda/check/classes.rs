//! Structs, classes and unions. One is named first, opened when a member is looked for, and laid out when its size matters.

use super::functions::SetId;
use super::lambdas::Closure;
use super::layout::Member;
use super::lookup::Search;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::special_members::Facts;
use super::vtables::Virtuals;
use super::{Checker, key_of};
use crate::cuda::ast::{self, Decl, DeclKind, Ident, Name, Variable};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Argument, Class, ClassId, Id, ListId, TemplateId, Type, TypeKind};
use crate::cuda::{Error, Result};
use crate::diagnostic::{Limit, Span, bail};
use rustc_hash::FxHashMap;

/// Templates that multiply each other end here.
const MAX_STRUCTS: usize = 4096;

pub struct ClassSource<'a> {
    pub ty: Type,
    /// Absent for a vector or a lambda, and for one that is never defined.
    pub syntax: Option<&'a ast::Class>,
    pub scope: ScopeId,
    pub template: Option<(TemplateId, ListId)>,
    /// The arguments of the parameters of the template, or the partial specialisation, that defines it.
    pub bound: Option<Vec<Argument>>,
    pub stage: Stage,
    pub bases: Vec<Base>,
    /// For each field of its layout, its declaration.
    pub fields: Vec<Option<&'a Variable>>,
    pub by_name: FxHashMap<Name, Member>,
    pub facts: Facts,
    pub constructors: Option<SetId>,
    pub assignments: Option<SetId>,
    pub closure: Option<Closure>,
    /// Present if it has virtual functions.
    pub virtuals: Option<Virtuals>,
}

pub enum Stage {
    Named,
    Open,
    LayingOut,
    Complete,
    Failed(Error),
}

#[derive(Clone, Copy)]
pub struct Base {
    pub class: ClassId,
    /// It is written in terms of a template's parameters.
    pub is_dependent: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn new_class(
        &mut self,
        name: Name,
        syntax: Option<&'a ast::Class>,
        parent: ScopeId,
        span: Span,
    ) -> Result<ClassId> {
        if self.classes.count() == MAX_STRUCTS {
            bail!(Limit::Structs => span,
                "the {} is over the limit of 4,096 structs", self.subject();
                "make fewer instances of templates");
        }
        let class = ClassId::new(self.classes.count());
        self.module.types.classes.add(Class {
            name,
            is_closure: false,
            layout: None,
            destructor: None,
        });
        let ty = self.module.types.intern(TypeKind::Class(class));
        let scope = self.open_scope(parent, ScopeKind::Class(class));
        Ok(self.classes.add(ClassSource {
            ty,
            syntax,
            scope,
            template: None,
            bound: None,
            stage: Stage::Named,
            bases: Vec::new(),
            fields: Vec::new(),
            by_name: FxHashMap::default(),
            facts: Facts::default(),
            constructors: None,
            assignments: None,
            closure: None,
            virtuals: None,
        }))
    }

    pub(super) fn declared_class(
        &mut self,
        declaration: &'a Decl,
        mut syntax: Option<&'a ast::Class>,
    ) -> Result<Type> {
        let (name, mut scope) = (declaration.name(), self.context.scope);
        if syntax.is_none() {
            for outside in self.outside(scope, &name.text, false)? {
                if let DeclKind::Class(Some(found)) = &outside.declaration.kind {
                    (syntax, scope) = (Some(&**found), outside.scope);
                    break;
                }
            }
        }
        let class = self.new_class(name.text.clone(), syntax, scope, name.span)?;
        Ok(self.classes[class].ty)
    }

    pub(super) fn unnamed_class(&mut self, syntax: &'a ast::Class) -> Result<Type> {
        let key = (key_of(syntax), self.context.scope);
        if let Some(&Entity::Type(known)) = self.meanings.get(&key) {
            return Ok(known);
        }
        let class = self.new_class(
            syntax.name.text.clone(),
            Some(syntax),
            key.1,
            syntax.name.span,
        )?;
        self.meanings
            .insert(key, Entity::Type(self.classes[class].ty));
        Ok(self.classes[class].ty)
    }

    /// What `struct name` means where no such struct is declared.
    pub(super) fn bare_class(&mut self, name: Ident) -> Result<Type> {
        if let Some(&known) = self.bare_classes.get(&name.text) {
            return Ok(known);
        }
        let class = self.new_class(name.text.clone(), None, ScopeId::GLOBAL, name.span)?;
        self.bare_classes.insert(name.text, self.classes[class].ty);
        Ok(self.classes[class].ty)
    }

    /// The struct of `typedef struct name name;`, which is not one of this scope.
    pub(super) fn tagged_outside(&mut self, name: &Ident) -> Result<Type> {
        if let Some(outer) = self.scopes[self.context.scope].parent {
            let search = Search {
                wants_type: true,
                ..Search::anywhere(&name.text, name.span)
            };
            if let Some(Entity::Type(ty)) =
                self.in_scope(outer, |checker| checker.unqualified(search))?
            {
                return Ok(ty);
            }
        }
        self.bare_class(name.clone())
    }

    pub(super) fn class_instance(
        &mut self,
        template: TemplateId,
        arguments: ListId,
        span: Span,
    ) -> Result<Type> {
        let source = &self.templates[template];
        let name = format!(
            "{}<{}>",
            source.primary.name().text,
            self.types().spelt_arguments(&self.types().list(arguments))
        );
        let class = self.new_class(name.into(), None, source.scope, span)?;
        self.classes[class].template = Some((template, arguments));
        Ok(self.classes[class].ty)
    }

    /// Finds its definition and its bases.
    pub(super) fn open_class(&mut self, class: ClassId, span: Span) -> Result<()> {
        match &self.classes[class].stage {
            Stage::Named => self.advance(class, Stage::Open, span, Self::find_bases),
            Stage::Failed(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    pub(super) fn complete_class(&mut self, class: ClassId, span: Span) -> Result<()> {
        self.open_class(class, span)?;
        let source = &self.classes[class];
        match source.stage {
            Stage::Complete => Ok(()),
            Stage::Open if source.syntax.is_some() => {
                self.advance(class, Stage::LayingOut, span, Self::lay_out)
            }
            Stage::Open => {
                let name = &self.types().classes[class].name;
                if let Some(error) = self.items.error_about(name) {
                    return Err(error);
                }
                bail!(span, "`{name}` is declared, but never defined"; "copy its definition into this file")
            }
            _ => {
                bail!(span, "{} has no size here", self.described(source.ty); "use a pointer to it, or another type")
            }
        }
    }

    fn advance(
        &mut self,
        class: ClassId,
        stage: Stage,
        span: Span,
        work: fn(&mut Self, ClassId) -> Result<()>,
    ) -> Result<()> {
        self.classes[class].stage = stage;
        let done = self.define(self.classes[class].scope, span, |checker| {
            work(checker, class)
        });
        if let Err(error) = &done {
            self.classes[class].stage = Stage::Failed(error.clone());
        }
        done
    }

    fn find_bases(&mut self, class: ClassId) -> Result<()> {
        let scope = self.classes[class].scope;
        if let Some((template, arguments)) = self.classes[class].template {
            let chosen = self.choose_definition(template, arguments, self.nesting.place)?;
            self.scopes[scope].parent = Some(chosen.scope);
            self.classes[class].bound = chosen.bound;
            if let DeclKind::Class(Some(syntax)) = &chosen.declaration.kind {
                self.classes[class].syntax = Some(syntax);
            }
        }
        let (Some(syntax), Some(outer)) = (self.classes[class].syntax, self.scopes[scope].parent)
        else {
            return Ok(());
        };
        for written in &syntax.bases {
            self.may_depend = false;
            let bases = self.in_scope(outer, |checker| {
                checker.template_arguments(std::slice::from_ref(written))
            })?;
            let is_dependent = self.may_depend;
            for base in bases {
                let found = if let Argument::Type(ty) = base {
                    self.types().class(ty)
                } else {
                    None
                };
                let Some(base) = found else {
                    bail!(syntax.name.span, "`{}` cannot be a base", self.types().spelt_arguments(&[base]); "only a struct can");
                };
                if self
                    .lineage(base, syntax.name.span)?
                    .iter()
                    .any(|it| it.0 == class)
                {
                    bail!(syntax.name.span, "`{}` is its own base", syntax.name.text; "derive it from another struct");
                }
                self.classes[class].bases.push(Base {
                    class: base,
                    is_dependent,
                });
            }
        }
        Ok(())
    }

    pub(super) fn through_base<T>(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.nested(Weight::Node, span, check)
    }

    /// A class and each of its bases, nearest first, with how many steps away that is.
    pub(super) fn lineage(&mut self, class: ClassId, span: Span) -> Result<Vec<(ClassId, u32)>> {
        self.open_class(class, span)?;
        let (mut all, mut next) = (vec![(class, 0)], 0);
        while let Some(&(class, distance)) = all.get(next) {
            next += 1;
            self.nesting.work += all.len() / 32;
            for base in &self.classes[class].bases {
                if all.iter().all(|known| known.0 != base.class) {
                    all.push((base.class, distance + 1));
                }
            }
        }
        self.count_work().map(|()| all)
    }

    /// How many steps lie between a class and its base. Zero if they are one class.
    pub(super) fn derivation(&mut self, derived: Type, base: Type) -> Result<Option<u32>> {
        let (Some(derived), Some(base)) = (self.types().class(derived), self.types().class(base))
        else {
            return Ok(None);
        };
        if derived == base {
            return Ok(Some(0));
        }
        Ok(self
            .lineage(derived, self.nesting.place)?
            .into_iter()
            .find(|it| it.0 == base)
            .map(|it| it.1))
    }

    /// Where a base lies in a class that is derived from it.
    pub(super) fn base_offset(&mut self, derived: Type, base: Type, span: Span) -> Result<u32> {
        if derived.bare() == base.bare() {
            return Ok(0);
        }
        self.size_of(derived, span)?;
        let mut found = None;
        for field in self
            .fields_of(derived)
            .fields
            .iter()
            .filter(|field| field.is_base)
        {
            if self.derivation(field.ty, base)?.is_none() {
                continue;
            } else if found.is_some() {
                bail!(span, "{} holds `{}` more than once", self.described(derived), self.types().spelt(base);
                    "cast it to one of its own bases first");
            }
            found = Some(
                field.offset
                    + self
                        .through_base(span, |checker| checker.base_offset(field.ty, base, span))?,
            );
        }
        Ok(found.unwrap_or(0))
    }
}
