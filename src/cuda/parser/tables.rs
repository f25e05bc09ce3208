//! Which names are types or templates, scope by scope. C++ cannot be parsed without knowing that.

use crate::cuda::ast::Name;
use crate::cuda::basic;
use crate::cuda::items::SpaceId;
use rustc_hash::FxHashMap;

/// How many bases and used namespaces one search goes through.
const LONGEST_SEARCH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Value,
    /// Of functions or of variables.
    ValueTemplate,
    /// With the table of its members, if that is known.
    Type(Option<TableId>),
    TypeTemplate(Option<TableId>),
    Namespace(TableId),
}

impl Meaning {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type(_) | Self::TypeTemplate(_))
    }

    pub fn is_template(self) -> bool {
        matches!(self, Self::ValueTemplate | Self::TypeTemplate(_))
    }

    pub fn members(self) -> Option<TableId> {
        match self {
            Self::Type(table) | Self::TypeTemplate(table) => table,
            Self::Namespace(table) => Some(table),
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
struct Table {
    parent: Option<TableId>,
    names: FxHashMap<Name, Meaning>,
    /// Bases, specialisations and used namespaces.
    also: Vec<TableId>,
    space: Option<SpaceId>,
}

/// What a name has meant in any scope.
#[derive(Clone, Copy, Debug, Default)]
struct Anywhere {
    is_type: bool,
    is_value: bool,
    is_template: bool,
}

#[derive(Debug, Default)]
pub struct Tables {
    tables: Vec<Table>,
    anywhere: FxHashMap<Name, Anywhere>,
    /// Host code is read too.
    pub(super) is_whole: bool,
}

impl Tables {
    pub const GLOBAL: TableId = TableId(0);

    pub(super) fn open(&mut self, parent: Option<TableId>, space: Option<SpaceId>) -> TableId {
        self.tables.push(Table {
            parent,
            space,
            ..Table::default()
        });
        TableId(self.tables.len() as u32 - 1)
    }

    fn table(&self, table: TableId) -> &Table {
        &self.tables[table.0 as usize]
    }

    pub(super) fn space(&self, table: TableId) -> Option<SpaceId> {
        self.table(table).space
    }

    pub(super) fn of_space(&self, space: SpaceId) -> TableId {
        let index = self
            .tables
            .iter()
            .position(|table| table.space == Some(space));
        TableId(index.unwrap_or(0) as u32)
    }

    pub(super) fn include(&mut self, table: TableId, other: TableId) {
        let also = &mut self.tables[table.0 as usize].also;
        if also.len() < LONGEST_SEARCH && !also.contains(&other) {
            also.push(other);
        }
    }

    pub(super) fn declare(&mut self, table: TableId, name: &Name, meaning: Meaning) {
        if name.is_empty() {
            return;
        }
        let seen = self.anywhere.entry(name.clone()).or_default();
        seen.is_type |= meaning.is_type();
        seen.is_value |= matches!(meaning, Meaning::Value | Meaning::ValueTemplate);
        seen.is_template |= meaning.is_template();
        let known = self.tables[table.0 as usize]
            .names
            .entry(name.clone())
            .or_insert(meaning);
        // One template among its overloads lets a name take arguments.
        if (*known, meaning) != (Meaning::ValueTemplate, Meaning::Value) {
            *known = meaning;
        }
    }

    pub(super) fn own(&self, table: TableId, name: &str) -> Option<Meaning> {
        self.table(table).names.get(name).copied()
    }

    pub(super) fn member(&self, table: TableId, name: &str) -> Option<Meaning> {
        let mut found = self.own(table, name);
        if self.table(table).also.is_empty() || found.is_some_and(|it| it != Meaning::Value) {
            return found;
        }
        let is_space = self.space(table).is_some();
        let (mut searched, mut next) = (vec![table], 0);
        while let Some(&table) = searched.get(next).filter(|_| next < LONGEST_SEARCH) {
            next += 1;
            match self.own(table, name) {
                // A function of a used namespace may be a template, beside plain ones.
                Some(Meaning::Value) if is_space => found = Some(Meaning::Value),
                Some(meaning) if found.is_none() || meaning == Meaning::ValueTemplate => {
                    return Some(meaning);
                }
                _ => {}
            }
            for other in &self.table(table).also {
                if !searched.contains(other) {
                    searched.push(*other);
                }
            }
        }
        found
    }

    /// What a name means in a scope, and the table that says so.
    pub(super) fn find(&self, from: TableId, name: &str) -> Option<(Meaning, TableId)> {
        if self.anywhere.contains_key(name) {
            let mut next = Some(from);
            while let Some(table) = next {
                if let Some(meaning) = self.member(table, name) {
                    return Some((meaning, table));
                }
                next = self.table(table).parent;
            }
        }
        basic::is_builtin_name(name).then_some((Meaning::Type(None), Self::GLOBAL))
    }

    /// For a name whose scope only an instance of a template can tell.
    pub(super) fn guess(&self, name: &str) -> Option<Meaning> {
        let Some(seen) = self.anywhere.get(name) else {
            return basic::is_builtin_name(name).then_some(Meaning::Type(None));
        };
        Some(match (seen.is_type && !seen.is_value, seen.is_template) {
            (true, true) => Meaning::TypeTemplate(None),
            (true, false) => Meaning::Type(None),
            (false, true) => Meaning::ValueTemplate,
            (false, false) => Meaning::Value,
        })
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.anywhere.contains_key(name)
    }

    pub fn is_ever_type(&self, name: &str) -> bool {
        self.anywhere.get(name).is_some_and(|seen| seen.is_type) || basic::is_builtin_name(name)
    }
}
