//! Argument-dependent lookup: the functions that come with the types of a call's arguments.

use super::functions::SetId;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::{Entity, ScopeKind};
use super::{Checker, fitting, key_of};
use crate::cuda::Result;
use crate::cuda::ast::Definition;
use crate::cuda::items::SpaceId;
use crate::cuda::typed::{ClassId, Type, TypeKind};

/// How many types one call's arguments bring with them.
const MOST_TYPES: usize = 256;

#[derive(Default)]
struct Associated {
    spaces: Vec<SpaceId>,
    classes: Vec<ClassId>,
}

fn add<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if !all.contains(&one) {
        all.push(one);
    }
}

impl Checker<'_> {
    pub(super) fn associated_sets(
        &mut self,
        search: Search,
        arguments: &[Given],
    ) -> Result<Vec<SetId>> {
        let associated = self.associated(arguments, search)?;
        let mut sets = Vec::new();
        for space in associated.spaces {
            if let Some(Entity::Functions(set)) = self.space_member(space, search)? {
                sets.push(set);
            }
        }
        for class in associated.classes {
            sets.extend(self.friends(class, search)?);
        }
        Ok(sets)
    }

    fn associated(&mut self, arguments: &[Given], search: Search) -> Result<Associated> {
        let mut found = Associated::default();
        let mut types: Vec<Type> = arguments
            .iter()
            .filter_map(Given::as_expr)
            .map(|it| it.ty)
            .filter(|ty| ty.basic().is_none())
            .collect();
        let mut next = 0;
        while let Some(&ty) = types.get(next).filter(|_| next < MOST_TYPES) {
            next += 1;
            let scope = match self.types().kind(ty) {
                TypeKind::Pointer(inner)
                | TypeKind::Reference(inner, _)
                | TypeKind::Array(inner, _) => {
                    add(&mut types, inner.bare());
                    continue;
                }
                TypeKind::Function(returns, parameters) => {
                    for inner in self
                        .types()
                        .types_in(parameters)
                        .into_iter()
                        .chain([returns])
                    {
                        add(&mut types, inner.bare());
                    }
                    continue;
                }
                TypeKind::Enum(id) => self.enum_scopes[id],
                TypeKind::Class(class) => {
                    for (base, _) in fitting(self.lineage(class, search.span))?.unwrap_or_default()
                    {
                        add(&mut types, self.classes[base].ty);
                    }
                    for argument in self
                        .template_of(ty)
                        .map_or(Vec::new(), |it| self.types().types_in(it.1))
                    {
                        add(&mut types, argument.bare());
                    }
                    self.classes[class].scope
                }
                _ => continue,
            };
            for outer in self.enclosing(scope) {
                if let ScopeKind::Class(class) = self.scopes[outer].kind {
                    add(&mut found.classes, class);
                }
            }
            let mut space = self.namespace_around(scope);
            while let Some(outer) = self
                .items
                .space(space)
                .parent
                .filter(|&outer| self.items.space(outer).inlined.contains(&space))
            {
                space = outer;
            }
            add(&mut found.spaces, space);
        }
        Ok(found)
    }

    /// The functions of one name that a class defines as its friends.
    fn friends(&mut self, class: ClassId, search: Search) -> Result<Option<SetId>> {
        let mut friends = self.declarations_named(class, search.name);
        friends.retain(|it| {
            it.as_function().is_some_and(|it| {
                it.storage.is_friend && !matches!(it.definition, Definition::Absent)
            })
        });
        let scope = self.classes[class].scope;
        let Some(key) = friends.first().map(|&first| (key_of(first), scope)) else {
            return Ok(None);
        };
        if let Some(&Entity::Functions(known)) = self.meanings.get(&key) {
            return Ok(Some(known));
        }
        let set = self.overload_set(scope, search.name, &friends, &[])?;
        self.meanings.insert(key, Entity::Functions(set));
        Ok(Some(set))
    }
}
