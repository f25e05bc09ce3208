//! The functions that share a name.

use super::Checker;
use super::definitions::defined_twice;
use super::functions::{Declared, DeclaredId, SetId};
use super::scopes::{ScopeId, ScopeKind};
use super::sieve::Sieve;
use crate::cuda::Result;
use crate::cuda::ast::{CONVERSION, Decl, Name};
use crate::cuda::builtins::{self, Builtin};
use crate::cuda::typed::Type;

use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

pub struct OverloadSet {
    pub name: Name,
    /// The sets that it is made of. A large one is made only once.
    pub groups: Vec<Rc<Group>>,
    pub builtin: Option<Builtin>,
}

#[derive(Default)]
pub struct Group {
    pub all: Vec<DeclaredId>,
    /// Those that take just these types, but for references and qualifiers.
    pub by_types: FxHashMap<Vec<Type>, Vec<DeclaredId>>,
    /// Templates, and those that take more than one number of arguments.
    pub others: Vec<DeclaredId>,
    /// One for each parameter.
    pub sieves: OnceCell<Vec<Sieve>>,
}

impl<'a> Checker<'a> {
    pub(super) fn candidates_in(&self, set: SetId) -> Vec<DeclaredId> {
        self.sets[set]
            .groups
            .iter()
            .flat_map(|group| &group.all)
            .copied()
            .collect()
    }

    pub(super) fn builtin_set(&mut self, name: &Name) -> Option<SetId> {
        if let Some(&known) = self.builtin_sets.get(name) {
            return known;
        }
        let set = builtins::find(name).map(|builtin| {
            self.sets.add(OverloadSet {
                name: name.clone(),
                groups: Vec::new(),
                builtin: Some(builtin),
            })
        });
        self.builtin_sets.insert(name.clone(), set);
        set
    }

    pub(super) fn union_of(&mut self, a: SetId, b: SetId) -> SetId {
        if a == b {
            return a;
        } else if let Some(&known) = self.unions.get(&(a, b)) {
            return known;
        }
        let (first, second) = (&self.sets[a], &self.sets[b]);
        let mut groups = first.groups.clone();
        for group in &second.groups {
            if !groups.iter().any(|known| Rc::ptr_eq(known, group)) {
                groups.push(group.clone());
            }
        }
        let union = self.sets.add(OverloadSet {
            name: first.name.clone(),
            groups,
            builtin: first.builtin.or(second.builtin),
        });
        self.unions.insert((a, b), union);
        union
    }

    pub(super) fn set_of(&mut self, name: &Name, all: Vec<DeclaredId>) -> SetId {
        let mut group = Group::default();
        for &id in &all {
            let declared = &self.declared[id];
            let has_defaults = declared.syntax().any(|it| {
                it.signature
                    .parameters
                    .iter()
                    .any(|it| it.default.is_some())
            });
            match declared.parameters.clone() {
                Ok(parameters)
                    if declared.template.is_empty() && !has_defaults && !declared.takes_more() =>
                {
                    let key = parameters
                        .types
                        .iter()
                        .map(|&ty| self.plain_type(ty))
                        .collect();
                    group.by_types.entry(key).or_default().push(id);
                }
                _ => group.others.push(id),
            }
        }
        group.all = all;
        self.sets.add(OverloadSet {
            name: name.clone(),
            groups: vec![Rc::new(group)],
            builtin: None,
        })
    }

    /// What a parameter and an argument share if one is just the other.
    pub(super) fn plain_type(&mut self, ty: Type) -> Type {
        let referred = self.types().referred(ty);
        self.module.types.decayed(referred)
    }

    /// The functions that these declare in `scope`, with those of the sets `used`.
    pub(super) fn overload_set(
        &mut self,
        scope: ScopeId,
        name: &Name,
        declarations: &[&'a Decl],
        used: &[SetId],
    ) -> Result<SetId> {
        if declarations.iter().any(|it| it.path.order > 0)
            && matches!(self.scopes[scope].kind, ScopeKind::Space(_))
        {
            self.items.check_rivals(name)?;
        }
        let mut all: Vec<DeclaredId> = Vec::new();
        let mut by_signature: FxHashMap<_, DeclaredId> = FxHashMap::default();
        for &declaration in declarations {
            let Some(new) = self.read_declaration(scope, declaration) else {
                continue;
            };
            let key = new
                .parameters
                .as_ref()
                .ok()
                .filter(|_| &**name != CONVERSION)
                .map(|it| (it.types.clone(), new.object, new.template.len()));
            let new = match key.as_ref().and_then(|key| by_signature.get(key)) {
                Some(&earlier) => self.redeclare(earlier, new)?,
                None => Some(new),
            };
            if let Some(new) = new {
                let id = self.declared.add(new);
                by_signature.extend(key.map(|key| (key, id)));
                all.push(id);
            }
        }
        let mut set = self.set_of(name, all);
        for &other in used {
            set = self.union_of(set, other);
        }
        Ok(set)
    }

    /// Gives `new` back if it is another function after all.
    fn redeclare(
        &mut self,
        earlier: DeclaredId,
        mut new: Declared<'a>,
    ) -> Result<Option<Declared<'a>>> {
        let is_whole = self.unit.is_whole;
        let may_run = |it: &Declared| is_whole || it.runs_on_device();
        let known = &mut self.declared[earlier];
        let completes = known.owner.is_none()
            && known.has_body() != new.has_body()
            && !known.is_deleted
            && !new.is_deleted;
        if known.order == 0 && new.order > 0 {
            // A file's own stands in for that of a header that it does not include.
            if new.has_body() && may_run(&new) {
                *known = Declared { order: 0, ..new };
            }
        } else if !new.template.is_empty() && !completes {
            // They may differ in what substitution makes of them.
            return Ok(Some(new));
        } else if known.has_body() && new.has_body() && may_run(known) && may_run(&new) {
            return Err(defined_twice(&new.name.text, new.name.span));
        } else if known.has_body() && !may_run(known) && may_run(&new) {
            *known = new;
        } else {
            known.declarations.append(&mut new.declarations);
        }
        Ok(None)
    }
}
