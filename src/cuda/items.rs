//! All that a source declares outside functions, by namespace and by name.

use super::Error;
use super::ast::{Decl, DeclKind, Name, Order, TypeSyntax};
use crate::diagnostic::Span;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpaceId(pub u32);

impl SpaceId {
    pub const GLOBAL: Self = Self(0);
    /// It is always there, since the built-in functions and types are in it too.
    pub const STD: Self = Self(1);
}

#[derive(Debug, Default)]
pub struct Namespace {
    pub name: Name,
    pub parent: Option<SpaceId>,
    pub members: Members,
    /// Its namespaces, and its names for others.
    pub children: FxHashMap<Name, SpaceId>,
    /// Those of its namespaces whose members count as its own.
    pub inlined: Vec<SpaceId>,
    /// What `using namespace` names in it.
    pub used: Vec<(SpaceId, Order)>,
    /// Each holds what one translation unit keeps to itself, under a name that another has too.
    pub private: Vec<(Range<Order>, SpaceId)>,
}

/// For each name of a namespace or a struct, the indices of the declarations that bring it.
#[derive(Debug, Default)]
pub struct Members(FxHashMap<Name, Vec<usize>>);

impl Members {
    pub fn add(&mut self, declaration: &Decl, index: usize) {
        match &declaration.kind {
            DeclKind::Enum(definition) if !definition.is_scoped => {
                for (name, _) in &definition.enumerators {
                    self.insert(&name.text, index);
                }
            }
            // The fields of `union { … };` belong to what is around it.
            DeclKind::Variable(field) if declaration.name().text.is_empty() => {
                if let TypeSyntax::Class(inner) = &field.ty.kind {
                    for name in inner.index.names() {
                        self.insert(name, index);
                    }
                }
            }
            _ => {}
        }
        if !declaration.name().text.is_empty() {
            self.insert(&declaration.name().text, index);
        }
    }

    fn insert(&mut self, name: &Name, index: usize) {
        self.0.entry(name.clone()).or_default().push(index);
    }

    pub fn get(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.0.keys()
    }
}

#[derive(Debug)]
pub struct Item {
    pub declaration: Decl,
    /// Where it is written.
    pub space: SpaceId,
}

/// What the built-in headers declare, and then what the source does.
#[derive(Debug, Default)]
pub struct Items {
    pub items: Vec<Item>,
    pub spaces: Vec<Namespace>,
    /// Definitions with a qualified name, and specialisations of functions.
    pub outside: Members,
    pub kernels: Members,
    pub assertions: Vec<usize>,
    pub unread: Vec<Unread>,
    /// The names of the variables that several translation units define, through one header.
    pub repeated: Vec<Span>,
    /// The first header that is included but not found, and is not a standard one.
    pub missing_header: Option<String>,
}

/// An item that could not be parsed. That is no error until a kernel needs it.
#[derive(Debug)]
pub struct Unread {
    /// The words outside its brackets, one of which is its name.
    pub names: Vec<Name>,
    pub is_kernel: bool,
    pub is_device: bool,
    /// It may do something though nothing names it, as the value of a variable can.
    pub runs_unnamed: bool,
    /// The function or the template that it might be chosen for, in place of what could be read.
    pub rivals: Option<Name>,
    pub error: Error,
}

impl Items {
    pub fn space(&self, space: SpaceId) -> &Namespace {
        &self.spaces[space.0 as usize]
    }

    pub fn space_mut(&mut self, space: SpaceId) -> &mut Namespace {
        &mut self.spaces[space.0 as usize]
    }

    pub fn add(&mut self, declaration: Decl, space: SpaceId) {
        let index = self.items.len();
        let function = declaration.as_function();
        if function.is_some_and(|it| it.storage.is_global && it.has_body())
            && !declaration.is_specialization()
        {
            self.kernels.add(&declaration, index);
        }
        match declaration.kind {
            DeclKind::UsingNamespace(used) => self
                .space_mut(space)
                .used
                .push((used, declaration.path.order)),
            DeclKind::NamespaceAlias(named) => {
                self.space_mut(space)
                    .children
                    .insert(declaration.name().text.clone(), named);
            }
            DeclKind::StaticAssert(_) => self.assertions.push(index),
            _ if declaration.path.is_qualified()
                || function.is_some() && declaration.is_specialization() =>
            {
                self.outside.add(&declaration, index);
            }
            _ => self.space_mut(space).members.add(&declaration, index),
        }
        self.items.push(Item { declaration, space });
    }

    /// A namespace, then the one around it, and so on.
    pub fn enclosing(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        std::iter::successors(Some(space), |&space| self.space(space).parent)
    }

    pub fn unread_named(&self, name: &str) -> Option<&Unread> {
        self.unread
            .iter()
            .find(|item| item.names.iter().any(|word| &**word == name))
    }

    pub fn check_rivals(&self, name: &Name) -> Result<(), Error> {
        match self
            .unread
            .iter()
            .find(|item| item.rivals.as_ref() == Some(name))
        {
            Some(item) => Err(item.error.clone()),
            None => Ok(()),
        }
    }

    pub fn error_about(&self, name: &str) -> Option<Error> {
        self.unread_named(name).map(|item| item.error.clone())
    }
}
