//! What the declarations of a namespace or a class mean, worked out when they are first named.

use super::lookup::Search;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::unknown::Role;
use super::{Checker, fitting, key_of};
use crate::cuda::ast::{Decl, DeclKind, Head, Path, TemplateArgument, TypeExpr, TypeSyntax};
use crate::cuda::typed::{Argument, Type};
use crate::cuda::{Error, Result};
use crate::diagnostic::{ErrorKind, Span, bail, fault};

pub fn defined_twice(name: &str, span: Span) -> Error {
    fault!(span, "`{name}` is defined twice";
        "remove one of the two, or rename it. A header that is included twice needs `#pragma once`")
}

/// A variable hides the types of its name, and a file may have its own of what is built in.
fn check_defined_once(name: &str, variables: &[&Decl], types: &[&Decl]) -> Result<()> {
    let mut definitions = Vec::new();
    for declaration in variables {
        match &declaration.kind {
            _ if declaration.path.order == 0 => return Ok(()),
            DeclKind::Variable(it) if it.is_announcement() => {}
            _ => definitions.push(declaration),
        }
    }
    if variables.is_empty() {
        for declaration in types {
            if matches!(declaration.kind, DeclKind::Class(Some(_))) && declaration.path.order > 0 {
                definitions.push(declaration);
            }
        }
    }
    definitions.retain(|it| it.heads.is_empty());
    match definitions.get(1) {
        Some(second) => Err(defined_twice(name, second.name().span)),
        None => Ok(()),
    }
}

/// A program's own variable or type takes its name from the built-in headers, which hold more than
/// the ones that it includes.
fn replaces_library(declaration: &Decl) -> bool {
    declaration.path.order > 0
        && match &declaration.kind {
            DeclKind::Variable(it) => !it.storage.is_extern,
            DeclKind::Class(Some(_)) | DeclKind::Enum(_) => true,
            _ => false,
        }
}

/// A member that is defined outside its class or its namespace, or a specialisation of a function.
pub struct Outside<'a> {
    pub declaration: &'a Decl,
    /// Inside its owner, with the owner's template arguments under the names that it gives them.
    pub scope: ScopeId,
}

impl<'a> Checker<'a> {
    pub(super) fn meaning_of(
        &mut self,
        scope: ScopeId,
        declarations: &[&'a Decl],
        search: Search,
    ) -> Result<Option<Entity>> {
        let (mut functions, mut types, mut variables) = (Vec::new(), Vec::new(), Vec::new());
        let mut used = Vec::new();
        let has_own = self.unit.is_whole && declarations.iter().any(|it| replaces_library(it));
        for &declaration in declarations {
            match &declaration.kind {
                _ if has_own && declaration.path.order == 0 => {}
                DeclKind::Function(function) if function.storage.is_friend || search.wants_type => {
                }
                DeclKind::Function(_) => functions.push(declaration),
                DeclKind::Variable(_) | DeclKind::Bindings(..) if search.wants_type => {}
                DeclKind::Variable(_) | DeclKind::Bindings(..) => variables.push(declaration),
                DeclKind::Enum(_) if declaration.name().text != *search.name => {
                    variables.push(declaration)
                }
                DeclKind::Class(_) | DeclKind::Alias(..) | DeclKind::Enum(_) => {
                    types.push(declaration)
                }
                DeclKind::Using(path) => {
                    used.append(&mut self.once(declaration, scope, search.span, |it| {
                        it.used_by(declaration, path)
                    })?)
                }
                _ => {}
            }
        }
        let sets: Vec<_> = used
            .iter()
            .filter_map(|it| {
                if let Entity::Functions(set) = *it {
                    Some(set)
                } else {
                    None
                }
            })
            .collect();
        if !functions.is_empty() || !sets.is_empty() {
            return Ok(Some(Entity::Functions(self.overload_set(
                scope,
                search.name,
                &functions,
                &sets,
            )?)));
        }
        check_defined_once(search.name, &variables, &types)?;
        let all = if variables.is_empty() {
            types
        } else {
            variables
        };

        // A definition says more than what announces it, and a struct more than its `typedef`.
        let Some(&best) = all.iter().min_by_key(|it| match &it.kind {
            DeclKind::Class(Some(_)) => 0,
            DeclKind::Enum(definition) => u8::from(definition.enumerators.is_empty()),
            DeclKind::Variable(variable) => u8::from(variable.is_announcement()),
            DeclKind::Class(None) => 1,
            _ => 2,
        }) else {
            return Ok(used.first().copied());
        };
        let key = (key_of(best), scope);
        let entity = match self.meanings.get(&key) {
            Some(&known) => known,
            None if !best.heads.is_empty() => {
                Entity::Template(self.new_template(scope, declarations, &all)?)
            }
            None => self.once(best, scope, search.span, |checker| {
                checker.definition(best, search)
            })?,
        };
        if let DeclKind::Enum(_) = best.kind
            && best.name().text != *search.name
        {
            return self.within(
                entity,
                Search {
                    wants_type: false,
                    ..search
                },
            );
        }
        self.meanings.insert(key, entity);
        Ok(Some(entity))
    }

    /// Works out a declaration, which must not need itself.
    fn once<T>(
        &mut self,
        declaration: &'a Decl,
        scope: ScopeId,
        used_at: Span,
        check: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let key = (key_of(declaration), scope);
        if !self.under_way.insert(key) {
            bail!(used_at, "`{}` is defined by itself", declaration.name().text; "give it a value of its own");
        }
        let checked = self.define(scope, used_at, check);
        self.under_way.remove(&key);
        checked
    }

    fn definition(&mut self, declaration: &'a Decl, search: Search) -> Result<Entity> {
        let scope = self.context.scope;
        match (&declaration.kind, self.scopes[scope].kind) {
            (DeclKind::Class(syntax), _) => self
                .declared_class(declaration, syntax.as_deref())
                .map(Entity::Type),
            (DeclKind::Enum(definition), _) => self.enum_type(definition).map(Entity::Type),
            (DeclKind::Alias(ty, alignments), _) => {
                self.aliased(declaration, ty, alignments).map(Entity::Type)
            }
            (DeclKind::Variable(field), ScopeKind::Class(class)) if !field.storage.is_static => {
                Ok(Entity::Field(class))
            }
            (DeclKind::Variable(variable), _) if !declaration.name().text.is_empty() => self
                .global_variable(declaration, variable, search.span)
                .map(Entity::Global),
            _ => {
                bail!(ErrorKind::Unsupported => search.span, "`{}` is declared in a way that is supported only inside a function", search.name;
                "make it a variable of its own")
            }
        }
    }

    pub(super) fn aliased(
        &mut self,
        declaration: &'a Decl,
        written: &'a TypeExpr,
        alignments: &'a [TemplateArgument],
    ) -> Result<Type> {
        let name = declaration.name();
        let ty = match &written.kind {
            TypeSyntax::Tagged(path)
                if path.word() == Some(&name.text)
                    && self
                        .under_way
                        .contains(&(key_of(declaration), self.context.scope)) =>
            {
                self.tagged_outside(name)?
            }
            _ => self.resolve(written)?,
        };
        if let (TypeSyntax::Class(_), Some(class)) = (&written.kind, self.types().class(ty)) {
            self.module.types.classes[class].name = name.text.clone();
        }
        if !alignments.is_empty() {
            self.size_of(ty, name.span)?;
            if self.alignment_asked(alignments)? > self.types().alignment(ty) {
                bail!(ErrorKind::Unsupported => name.span, "an alignment on a `typedef` is not supported";
                    "put it after `struct`, as in `struct alignas(16) {{ … }}`");
            }
        }
        Ok(ty)
    }

    /// Overloads that are declared after a using-declaration do not come with it.
    pub(super) fn used_name(&mut self, path: &'a Path) -> Result<Entity> {
        let entity = self.path(path, Role::Value)?;
        if let Entity::Functions(set) = entity
            && self.sets[set].builtin.is_none()
        {
            let (seen, later): (Vec<_>, Vec<_>) = self
                .candidates_in(set)
                .into_iter()
                .partition(|&id| self.declared[id].order <= path.order);
            if !seen.is_empty() && !later.is_empty() {
                return Ok(Entity::Functions(self.set_of(&path.last().name.text, seen)));
            }
        }
        Ok(entity)
    }

    /// What a using-declaration names: one thing, or one for each base of a pack.
    pub(super) fn used_by(&mut self, declaration: &'a Decl, path: &'a Path) -> Result<Vec<Entity>> {
        if declaration.path.last().arguments.is_none() {
            return Ok(vec![self.used_name(path)?]);
        }
        let names: Vec<_> = path
            .segments
            .iter()
            .map(|it| it.name.text.clone())
            .collect();
        let mut used = Vec::new();
        for scope in self.expansion_scopes(&names, path.span)? {
            used.push(self.in_scope(scope, |checker| checker.path(path, Role::Value))?);
        }
        Ok(used)
    }

    /// What defines the member `name` of `owner` from outside, the most specialised first.
    /// The last head of a member that `is_template` is left unbound.
    pub(super) fn outside(
        &mut self,
        owner: ScopeId,
        name: &str,
        is_template: bool,
    ) -> Result<Vec<Outside<'a>>> {
        let items = self.items;
        let mut found = Vec::new();
        for &index in items.outside.get(name) {
            let item = &items.items[index];
            let declaration = &item.declaration;
            let Some(count) = declaration.heads.len().checked_sub(is_template.into()) else {
                continue;
            };
            let Some(bound) = self.owners_arguments(owner, &declaration.heads[..count]) else {
                continue;
            };
            self.nesting.work += 1;
            let written_in = ScopeId::of(item.space);
            let named = if declaration.path.is_qualified() {
                let scope = self.with_heads(written_in, &bound);
                let qualifier = self.define(scope, declaration.path.span, |checker| {
                    checker.qualifier(&declaration.path)
                });
                fitting(qualifier)?
                    .flatten()
                    .and_then(|entity| self.scope_of(entity))
            } else {
                Some(written_in)
            };
            if named == Some(owner) {
                found.push(Outside {
                    declaration,
                    scope: self.with_heads(owner, &bound),
                });
            }
        }
        found.sort_by_key(|it| {
            it.declaration
                .heads
                .iter()
                .filter(|head| !head.is_empty())
                .count()
        });
        Ok(found)
    }

    fn scope_of(&self, entity: Entity) -> Option<ScopeId> {
        match entity {
            Entity::Space(space) => Some(ScopeId::of(space)),
            Entity::Type(ty) => Some(self.classes[self.types().class(ty)?].scope),
            _ => None,
        }
    }

    /// Pairs each head with the arguments of a template instance that holds `owner`, from the inside out.
    fn owners_arguments(
        &self,
        owner: ScopeId,
        heads: &'a [Head],
    ) -> Option<Vec<(&'a Head, Vec<Argument>)>> {
        let mut instances =
            self.enclosing(owner)
                .filter_map(|scope| match self.scopes[scope].kind {
                    ScopeKind::Class(class) => self.classes[class].bound.as_ref(),
                    _ => None,
                });
        let mut bound = Vec::new();
        for head in heads.iter().rev() {
            let arguments = instances.next()?;
            if !head.is_empty() && head.len() != arguments.len() {
                return None;
            }
            bound.push((head, arguments.clone()));
        }
        Some(bound)
    }

    fn with_heads(&mut self, mut scope: ScopeId, bound: &[(&'a Head, Vec<Argument>)]) -> ScopeId {
        for (head, arguments) in bound {
            scope = self.with_arguments(scope, head, arguments);
        }
        scope
    }

    /// A false one stops the compiler, whether or not a kernel needs it. One that we cannot work out is the host's affair.
    pub(super) fn check_assertions(&mut self) -> Result<()> {
        let items = self.items;
        for &index in &items.assertions {
            let item = &items.items[index];
            if let DeclKind::StaticAssert(holds) = &item.declaration.kind
                && let Err(error) = self.define(ScopeId::of(item.space), holds.span, |checker| {
                    checker.static_assertion(holds)
                })
                && error.kind == ErrorKind::StaticAssert
            {
                return Err(error);
            }
        }
        Ok(())
    }
}
