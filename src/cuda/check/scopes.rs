//! Scopes, and the things that a name can mean.

use super::Checker;
use super::functions::SetId;
use crate::cuda::Result;
use crate::cuda::ast::{Ident, Name, Order};
use crate::cuda::items::{Items, SpaceId};
use crate::cuda::typed::{Arena, ClassId, GlobalId, Id, LocalId, TemplateId, Type, ids};
use crate::diagnostic::bail;
use rustc_hash::FxHashMap;

ids!(ScopeId, PackId);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);

    /// The namespaces are the first scopes.
    pub fn of(space: SpaceId) -> Self {
        Self(space.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    Space(SpaceId),
    Type(Type),
    /// Of classes, aliases or variables.
    Template(TemplateId),
    Functions(SetId),
    /// An enumerator, or the value of a template's parameter.
    Constant(Type, u64),
    Local(LocalId),
    Global(GlobalId),
    /// A field of this class, or of an unnamed struct in it.
    Field(ClassId),
    Pack(PackId),
    /// `threadIdx` and its like.
    BuiltinVariable,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScopeKind {
    Space(SpaceId),
    Class(ClassId),
    /// Holds the arguments of a template.
    Arguments,
    Block,
}

pub struct Scope {
    pub parent: Option<ScopeId>,
    pub kind: ScopeKind,
    /// Each with where it is declared. A namespace or a class holds only those that have been asked for.
    pub names: FxHashMap<Name, (Order, Entity)>,
    /// What `using namespace` names in a block.
    pub used: Vec<SpaceId>,
}

impl Scope {
    fn new(parent: Option<ScopeId>, kind: ScopeKind) -> Self {
        Self {
            parent,
            kind,
            names: FxHashMap::default(),
            used: Vec::new(),
        }
    }
}

pub fn of_namespaces(items: &Items) -> Arena<ScopeId, Scope> {
    let mut scopes = Arena::default();
    for (index, space) in items.spaces.iter().enumerate() {
        scopes.add(Scope::new(
            space.parent.map(ScopeId::of),
            ScopeKind::Space(SpaceId(index as u32)),
        ));
    }
    scopes
}

impl Checker<'_> {
    pub(super) fn open_scope(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        self.scopes.add(Scope::new(Some(parent), kind))
    }

    pub(super) fn in_block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.open_scope(self.context.scope, ScopeKind::Block);
        self.in_scope(scope, check)
    }

    /// A scope, then the one around it, and so on.
    pub(super) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub(super) fn namespace_around(&self, scope: ScopeId) -> SpaceId {
        let outer = self
            .enclosing(scope)
            .find(|scope| scope.index() < self.items.spaces.len());
        outer.map_or(SpaceId::GLOBAL, |scope| SpaceId(scope.0))
    }

    /// Gives a name a meaning, whatever it had before.
    pub(super) fn bind(&mut self, scope: ScopeId, name: &Name, entity: Entity) {
        if !name.is_empty() {
            self.scopes[scope].names.insert(name.clone(), (0, entity));
        }
    }

    /// Declares a name in the current block.
    pub(super) fn declare(&mut self, name: &Ident, order: Order, mut entity: Entity) -> Result<()> {
        if name.text.is_empty() {
            return Ok(());
        }
        let scope = self.context.scope;
        let mut first = order;
        if let Some(&(earlier, known)) = self.scopes[scope].names.get(&name.text) {
            first = earlier;
            match (known, entity) {
                (Entity::Functions(a), Entity::Functions(b)) => {
                    entity = Entity::Functions(self.union_of(a, b))
                }
                (Entity::Type(ty), Entity::Local(_)) if self.types().is_class(ty) => first = order,
                _ if known == entity => {}
                _ => bail!(name.span, "`{}` is already declared here", name.text;
                    "to change its value, leave out the type; otherwise choose another name"),
            }
        }
        self.scopes[scope]
            .names
            .insert(name.text.clone(), (first, entity));
        Ok(())
    }
}
