//! All that a file declares at its top level, and which of it a name means.

use super::Error;
use super::ast::{Decl, Function, LIBRARY, Name};
use crate::diagnostic::Span;
use std::collections::HashMap;

/// All that a file declares, and then what the built-in headers do.
#[derive(Debug, Default)]
pub struct Items {
    pub declarations: Vec<Decl>,
    /// Indices into `declarations`.
    pub by_name: HashMap<Name, Vec<usize>>,
    pub unread: Vec<Unread>,
    pub meanings: HashMap<Name, Meaning>,
    /// From each offset on, the namespace that is open, as in `::outer::inner`.
    pub namespaces: Vec<(u32, Name)>,
    /// What `using` names.
    pub used: Vec<Name>,
    /// The first header that is included but is not a standard one.
    pub missing_header: Option<String>,
}

/// C++ cannot be parsed without knowing this of each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Value,
    FunctionTemplate,
    Type,
    TypeTemplate,
}

/// A top-level item that could not be parsed. That is no error until a kernel needs it.
#[derive(Debug)]
pub struct Unread {
    /// The words outside its brackets, one of which is its name.
    pub names: Vec<Name>,
    pub is_kernel: bool,
    pub is_device: bool,
    pub error: Error,
}

impl Items {
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.declarations.iter().filter_map(Decl::as_function)
    }

    pub fn index(&mut self) {
        // A header's offsets follow those of the file that includes it.
        self.namespaces.sort_by_key(|&(start, _)| start);
        for (index, declaration) in self.declarations.iter().enumerate() {
            // A method may be defined as `space::Struct::method`.
            let name =
                spellings(&declaration.name().text).find(|name| name.matches("::").count() < 2);
            self.by_name
                .entry(name.unwrap_or_default().into())
                .or_default()
                .push(index);
        }
    }

    pub fn spelt<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Decl> + use<'a> {
        self.by_name
            .get(name)
            .into_iter()
            .flatten()
            .map(|&index| &self.declarations[index])
    }

    /// The functions, or the other declarations, that `name` means at a place. Those from the nearest
    /// namespace come first, and the others only if they are overloads.
    pub fn named(&self, name: &str, functions: bool, used_at: Span) -> Vec<&Decl> {
        let here = self.namespace_at(used_at);
        for spelling in spellings(name) {
            let mut found: Vec<(usize, &Decl)> = Vec::new();
            for declaration in self
                .spelt(spelling)
                .filter(|it| it.as_function().is_some() == functions)
            {
                let (span, qualifier) = (
                    declaration.name().span,
                    name[..name.len() - spelling.len()].trim_end_matches(':'),
                );
                let space = self.namespace_at(span);
                let is_used = |used: &Name| {
                    space.ends_with(
                        used.strip_suffix(spelling)
                            .unwrap_or(used)
                            .trim_end_matches(':'),
                    )
                };
                let distance = match spelling.len() < name.len() {
                    true if space.ends_with(qualifier)
                        && space.is_empty() == qualifier.is_empty() =>
                    {
                        0
                    }
                    true if span == LIBRARY => 1,
                    true if qualifier.ends_with("std") => continue,
                    true => 2,
                    false if here.starts_with(space) => here.len() - space.len(),
                    false if span == LIBRARY => usize::MAX,
                    false => usize::MAX - 1 - usize::from(self.used.iter().take(64).any(is_used)),
                };
                found.push((distance, declaration));
            }
            found.sort_by_key(|&(distance, _)| distance);
            if let Some(&(least, _)) = found.first() {
                let mut meant = Vec::new();
                for (distance, declaration) in found {
                    if distance == least || functions && spelling == name {
                        meant.push(declaration);
                    }
                }
                return meant;
            }
        }
        Vec::new()
    }

    fn namespace_at(&self, span: Span) -> &str {
        let after = self
            .namespaces
            .partition_point(|(start, _)| *start <= span.start);
        after
            .checked_sub(1)
            .map_or("", |index| &self.namespaces[index].1)
    }

    pub fn error_about(&self, name: &str) -> Option<Error> {
        self.unread
            .iter()
            .find(|item| item.names.iter().any(|word| &**word == name))
            .map(|item| item.error.clone())
    }
}

/// The name, then the name without its first qualifier, and so on.
pub fn spellings(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| {
        name.split_once("::").map(|(_, rest)| rest)
    })
}
