//! What a name means where it stands.

use super::Checker;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::unknown::Role;
use crate::cuda::ast::{Decl, DeclKind, Ident, Name, Order, Path, Root, Segment};
use crate::cuda::items::SpaceId;
use crate::cuda::typed::{ClassId, Type, TypeKind};
use crate::cuda::{Result, basic, builtins};
use crate::diagnostic::{Span, bail};

#[derive(Clone, Copy)]
pub struct Search<'n> {
    pub name: &'n Name,
    pub span: Span,
    /// Only what is declared up to here counts.
    pub order: Order,
    /// Before `::` and after `struct`, variables and functions do not count.
    pub wants_type: bool,
    /// An operator's symbol does not look among the members of the class that it stands in.
    pub skips_members: bool,
}

impl<'n> Search<'n> {
    pub fn new(name: &'n Ident, order: Order) -> Self {
        Self {
            name: &name.text,
            span: name.span,
            order,
            wants_type: false,
            skips_members: false,
        }
    }

    pub fn anywhere(name: &'n Name, span: Span) -> Self {
        Self {
            name,
            span,
            order: Order::MAX,
            wants_type: false,
            skips_members: false,
        }
    }

    fn accepts(self, entity: Entity) -> bool {
        !self.wants_type
            || matches!(
                entity,
                Entity::Space(_) | Entity::Type(_) | Entity::Template(_) | Entity::Pack(_)
            )
    }
}

impl<'a> Checker<'a> {
    /// What a path means, but for the template arguments of its last name.
    pub(super) fn path(&mut self, path: &'a Path, role: Role) -> Result<Entity> {
        match self.find_path(path, false)? {
            Some(entity) => Ok(entity),
            None => Err(self.unknown_path(path, role)),
        }
    }

    pub(super) fn find_path(&mut self, path: &'a Path, wants_type: bool) -> Result<Option<Entity>> {
        let search = Search {
            wants_type,
            ..Search::new(&path.last().name, path.order)
        };
        if !path.is_qualified() {
            return self.unqualified(search);
        }
        match self.qualifier(path)? {
            Some(owner) => self.within(owner, search),
            None => Ok(None),
        }
    }

    /// What stands before the last `::`.
    pub(super) fn qualifier(&mut self, path: &'a Path) -> Result<Option<Entity>> {
        let mut owner = match &path.root {
            Root::Here => None,
            Root::Global => Some(Entity::Space(SpaceId::GLOBAL)),
            Root::Of(ty) => Some(Entity::Type(self.resolve(ty)?)),
        };
        for segment in &path.segments[..path.segments.len() - 1] {
            let search = Search {
                wants_type: true,
                ..Search::new(&segment.name, path.order)
            };
            let found = match owner {
                Some(owner) => self.within(owner, search)?,
                None => self.unqualified(search)?,
            };
            let Some(found) = found else {
                return Ok(None);
            };
            owner = Some(self.applied(found, segment)?);
        }
        Ok(owner)
    }

    /// With the template arguments that follow its name, if any do.
    pub(super) fn applied(&mut self, entity: Entity, segment: &'a Segment) -> Result<Entity> {
        match (&segment.arguments, entity) {
            (_, Entity::Pack(_)) => {
                bail!(segment.name.span, "`{}` stands for several things", segment.name.text;
                "expand it, with `...` after what it is used in")
            }
            (None, _) | (_, Entity::Functions(_)) => Ok(entity),
            (Some(written), _) => {
                let arguments = self.template_arguments(written)?;
                self.instance_of(entity, &arguments, &segment.name)
            }
        }
    }

    pub(super) fn unqualified(&mut self, search: Search) -> Result<Option<Entity>> {
        // A name that is used before it is declared has only one thing that it can mean.
        let found = match self.outwards(search, false)? {
            None => self.outwards(search, true)?,
            found => found,
        };
        if let Some(Entity::Type(ty)) = found
            && self.types().is_dependent(ty)
            && !self.context.is_pattern
        {
            bail!(search.span, "`{}` is not known yet", search.name; "give the template's arguments");
        }
        Ok(found)
    }

    fn outwards(&mut self, mut search: Search, is_lenient: bool) -> Result<Option<Entity>> {
        let order = search.order;
        if is_lenient {
            search.order = Order::MAX;
        }
        let mut used: Vec<SpaceId> = Vec::new();
        let mut next = Some(self.context.scope);
        while let Some(id) = next {
            let scope = &self.scopes[id];
            next = scope.parent;
            let found = match scope.kind {
                ScopeKind::Block | ScopeKind::Arguments => {
                    used.extend(&scope.used);
                    let known = scope
                        .names
                        .get(search.name)
                        .filter(|known| known.0 <= order && search.accepts(known.1));
                    self.may_depend |= known.is_some() && scope.kind == ScopeKind::Arguments;
                    known.map(|known| known.1)
                }
                ScopeKind::Class(_) if search.skips_members => None,
                ScopeKind::Class(class) => {
                    let found = self.class_member(class, search, is_lenient)?;
                    self.may_depend |= found.is_some() && self.classes[class].template.is_some();
                    found
                }
                ScopeKind::Space(space) => self.in_space_and_used(space, &mut used, search)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The names of a used namespace appear in the nearest one that holds both it and its user.
    fn in_space_and_used(
        &mut self,
        space: SpaceId,
        used: &mut Vec<SpaceId>,
        search: Search,
    ) -> Result<Option<Entity>> {
        let items = self.items;
        let mut found = self.space_member(space, search)?;
        let mut user = Some(space);
        let mut next = 0;
        while let Some(space) = user {
            for &(other, order) in &items.space(space).used {
                if order <= search.order && !used.contains(&other) {
                    used.push(other);
                }
            }
            user = used.get(next).copied();
            next += 1;
        }
        for &other in used.iter() {
            if other != space && items.enclosing(other).any(|outer| outer == space) {
                let more = self.space_member(other, search)?;
                found = self.merged(found, more, search)?;
            }
        }
        Ok(found)
    }

    /// What `owner::name` means.
    pub(super) fn within(&mut self, owner: Entity, search: Search) -> Result<Option<Entity>> {
        let ty = match owner {
            Entity::Space(space) => {
                return match self.qualified_in(space, search)? {
                    None => self.qualified_in(
                        space,
                        Search {
                            order: Order::MAX,
                            ..search
                        },
                    ),
                    found => Ok(found),
                };
            }
            Entity::Type(ty) => ty,
            _ => {
                bail!(search.span, "the template before `::{}` has no arguments", search.name; "give them, between `<` and `>`")
            }
        };
        match self.types().kind(ty) {
            _ if self.types().is_dependent(ty) => Ok(Some(Entity::Type(self.opaque()))),
            TypeKind::Class(class) => self.class_member(class, search, true),
            TypeKind::Enum(id) => Ok(self.scopes[self.enum_scopes[id]]
                .names
                .get(search.name)
                .map(|known| known.1)),
            _ => Ok(None),
        }
    }

    fn qualified_in(&mut self, space: SpaceId, search: Search) -> Result<Option<Entity>> {
        let (mut spaces, mut next, mut found) = (vec![space], 0, None);
        while let Some(&space) = spaces.get(next) {
            next += 1;
            let own = self.space_member(space, search)?;
            found = self.merged(found, own, search)?;
            for &(other, order) in &self.items.space(space).used {
                if own.is_none() && order <= search.order && !spaces.contains(&other) {
                    spaces.push(other);
                }
            }
        }
        Ok(found)
    }

    /// A namespace's own member, or that of one that is inline in it.
    pub(super) fn space_member(
        &mut self,
        space: SpaceId,
        search: Search,
    ) -> Result<Option<Entity>> {
        let items = self.items;
        let namespace = items.space(space);
        for (unit, private) in &namespace.private {
            if unit.contains(&search.order)
                && let Some(own) = self.space_member(*private, search)?
            {
                return Ok(Some(own));
            }
        }
        let scope = ScopeId::of(space);
        let indices = namespace.members.get(search.name);
        if search.order == 0
            && let Some(own) = self.hidden_by_source(indices)
        {
            return self.meaning_of(scope, &own, search);
        }
        let first = indices
            .first()
            .map(|&index| items.items[index].declaration.path.order);
        let mut found = None;
        if first.is_some_and(|order| order <= search.order)
            && !self.only_announces(space, search.name)
        {
            let declarations = indices.iter().map(|&index| &items.items[index].declaration);
            found = self.declared_in(scope, declarations, search)?;
            if let (Some(entity), Some(&last)) = (found, indices.last())
                && items.items[last].declaration.path.order == 0
            {
                self.from_library.insert((search.name.clone(), entity));
            }
        }
        if let Some(&child) = namespace.children.get(search.name) {
            found = found.or(Some(Entity::Space(child)));
        }
        for &inner in &namespace.inlined {
            let more = self.space_member(inner, search)?;
            found = self.merged(found, more, search)?;
        }
        match found {
            None if [SpaceId::GLOBAL, SpaceId::STD].contains(&space) => {
                self.builtin_named(space, search)
            }
            Some(Entity::Functions(_))
                if space == SpaceId::GLOBAL && !builtins::is_only_ours(search.name) =>
            {
                let builtin = self
                    .builtin_named(space, search)?
                    .filter(|it| matches!(it, Entity::Functions(_)));
                self.merged(found, builtin, search)
            }
            _ => Ok(found),
        }
    }

    /// The library's own type or variable among these items, if the source has taken its name.
    fn hidden_by_source(&self, indices: &[usize]) -> Option<Vec<&'a Decl>> {
        let items = &self.items.items;
        if items[*indices.last()?].declaration.path.order == 0 {
            return None;
        }
        let mut own = Vec::from_iter(indices.iter().map(|&index| &items[index].declaration));
        own.retain(|it| it.path.order == 0);
        let is_plain = |it: &&Decl| it.heads.is_empty() && it.as_function().is_none();
        (!own.is_empty() && own.iter().all(is_plain)).then_some(own)
    }

    /// Whether a namespace just says `extern` of a variable that one inline in it has.
    fn only_announces(&self, space: SpaceId, name: &str) -> bool {
        let items = self.items;
        let namespace = items.space(space);
        let is_extern = |&index: &usize| match &items.items[index].declaration.kind {
            DeclKind::Variable(variable) => variable.is_announcement(),
            _ => false,
        };
        namespace.members.get(name).iter().all(is_extern)
            && namespace
                .inlined
                .iter()
                .any(|&inner| !items.space(inner).members.get(name).is_empty())
    }

    fn builtin_named(&mut self, space: SpaceId, search: Search) -> Result<Option<Entity>> {
        let name = search.name;
        let found = match basic::alias(name) {
            Some(basic) => Some(Entity::Type(Type::of(basic))),
            None if space != SpaceId::GLOBAL => None,
            None if builtins::VARIABLES.contains(&&**name) => Some(Entity::BuiltinVariable),
            None => self.vector_type(name)?.map(Entity::Type),
        };
        let found = found.or_else(|| self.builtin_set(name).map(Entity::Functions));
        Ok(found.filter(|&it| search.accepts(it)))
    }

    /// What these declarations of one name in one scope mean.
    pub(super) fn declared_in(
        &mut self,
        scope: ScopeId,
        declarations: impl Iterator<Item = &'a Decl>,
        search: Search,
    ) -> Result<Option<Entity>> {
        if let Some(&(_, known)) = self.scopes[scope].names.get(search.name)
            && search.accepts(known)
        {
            return Ok(Some(known));
        }
        let found = self.meaning_of(scope, &declarations.collect::<Vec<_>>(), search)?;
        if let Some(entity) = found.filter(|_| !search.wants_type) {
            self.bind(scope, search.name, entity);
        }
        Ok(found.filter(|&entity| search.accepts(entity)))
    }

    /// A template's own text cannot see into a base that depends on its arguments, unless it `sees_all`.
    pub(super) fn class_member(
        &mut self,
        class: ClassId,
        search: Search,
        sees_all: bool,
    ) -> Result<Option<Entity>> {
        self.open_class(class, search.span)?;
        let source = &self.classes[class];
        let scope = source.scope;
        let own = match source.syntax {
            Some(syntax)
                if syntax.name.text == *search.name
                    && (search.wants_type || syntax.index.get(search.name).is_empty()) =>
            {
                Some(Entity::Type(source.ty))
            }
            Some(syntax) if !syntax.index.get(search.name).is_empty() => {
                let declarations = syntax
                    .index
                    .get(search.name)
                    .iter()
                    .map(|&index| &syntax.members[index]);
                self.declared_in(scope, declarations, search)?
            }
            _ => self.scopes[scope]
                .names
                .get(search.name)
                .map(|known| known.1)
                .filter(|&it| search.accepts(it)),
        };
        if own.is_some() {
            return Ok(own);
        }
        let mut found = None;
        for base in self.classes[class].bases.clone() {
            if base.is_dependent && !sees_all {
                continue;
            }
            let more = self.through_base(search.span, |checker| {
                checker.class_member(base.class, search, true)
            })?;
            if found.is_some()
                && more.is_some()
                && found != more
                && !self.name_one_template([found, more], search.name)
            {
                bail!(search.span, "more than one base of {} has a `{}`", self.described(self.classes[class].ty), search.name;
                    "say which, as in `Base::{}`", search.name);
            }
            found = found.or(more);
        }
        Ok(found)
    }

    /// Whether both are instances of the template `name`, whose own name then stands for the template.
    fn name_one_template(&self, entities: [Option<Entity>; 2], name: &Name) -> bool {
        let [a, b] = entities.map(|entity| match entity {
            Some(Entity::Type(ty)) => self.template_of(ty).map(|it| it.0),
            _ => None,
        });
        a == b && a.is_some_and(|template| self.templates[template].primary.name().text == *name)
    }

    fn merged(
        &mut self,
        first: Option<Entity>,
        second: Option<Entity>,
        search: Search,
    ) -> Result<Option<Entity>> {
        match (first, second) {
            (Some(Entity::Functions(a)), Some(Entity::Functions(b))) => {
                Ok(Some(Entity::Functions(self.union_of(a, b))))
            }
            // Our headers hold more than the ones that a file includes, so its own names win.
            (Some(a), Some(b)) if a != b && self.is_from_library(b, search.name) => Ok(first),
            (Some(a), Some(b)) if a != b && self.is_from_library(a, search.name) => Ok(second),
            (Some(a), Some(b)) if a != b => {
                bail!(search.span, "`{}` is declared in more than one namespace that is in use here", search.name;
                "say which, as in `space::{}`", search.name)
            }
            _ => Ok(first.or(second)),
        }
    }

    fn is_from_library(&self, entity: Entity, name: &Name) -> bool {
        match entity {
            Entity::Template(template) => self.templates[template].primary.path.order == 0,
            Entity::Functions(set) => self
                .candidates_in(set)
                .iter()
                .all(|&it| self.declared[it].order == 0),
            Entity::Type(ty) if ty.basic().is_some_and(|it| basic::alias(name) == Some(it)) => true,
            _ => self.from_library.contains(&(name.clone(), entity)),
        }
    }
}
