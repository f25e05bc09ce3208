//! The translation units of a program, as one set of items.
//!
//! What a unit repeats of an earlier one, as through a header, is dropped. What it keeps to itself,
//! under a name that an earlier one has too, goes into a namespace that only it looks in.

use super::item::{self, Written};
use super::{Parser, Tables};
use crate::cuda::Result;
use crate::cuda::ast::{Decl, DeclKind, Name, Order, Storage};
use crate::cuda::items::{Items, Members, Namespace, SpaceId};
use crate::cuda::lexer::{Kind, Token};
use crate::diagnostic::Span;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Each unit among `tokens` is closed by a [`Kind::End`].
pub fn parse_program(tokens: &[Token], library: &[Token]) -> Result<(Items, Tables)> {
    let (mut items, mut tables) = item::start();
    tables.is_whole = true;
    Parser::new(library, &mut tables, Tables::GLOBAL).file(&mut items, &mut item::add_all)?;
    let mut merger = Merger::default();
    let mut start = 0;
    for unit in tokens.split_inclusive(|token| token.kind == Kind::End) {
        let end = start + unit.len();
        merger.unit = start as Order + 1..end as Order + 1;
        let mut parser = Parser::new(&tokens[..end], &mut tables, Tables::GLOBAL);
        parser.position = start;
        if unit.len() == tokens.len() {
            parser.file(&mut items, &mut item::add_all)?;
        } else {
            parser.file(&mut items, &mut |items, written| merger.add(items, written))?;
        }
        start = end;
    }
    Ok((items, tables))
}

#[derive(Default)]
struct Merger {
    /// That which is being read.
    unit: Range<Order>,
    /// Where each item that all can see was first written, by its namespace and its text.
    seen: FxHashMap<(SpaceId, Vec<Name>), (Order, Span)>,
}

fn storage_of(declaration: &Decl) -> Storage {
    match &declaration.kind {
        DeclKind::Variable(variable) => variable.storage,
        DeclKind::Function(function) => function.storage,
        _ => Storage::default(),
    }
}

fn is_constant(declaration: &Decl) -> bool {
    matches!(&declaration.kind, DeclKind::Variable(it)
        if it.storage.is_constexpr || it.ty.is_of_constants())
}

fn is_announcement(declaration: &Decl) -> bool {
    match &declaration.kind {
        DeclKind::Variable(it) => it.is_announcement(),
        DeclKind::Class(definition) => definition.is_none(),
        _ => false,
    }
}

/// Whether each unit that has its text has a thing of its own.
fn is_internal(items: &Items, declaration: &Decl, space: SpaceId) -> bool {
    storage_of(declaration).is_static
        || space != SpaceId::GLOBAL && items.space(space).name.is_empty()
}

impl Merger {
    fn add(&mut self, items: &mut Items, mut written: Written) {
        let Some(first) = written.declared.first() else {
            return;
        };
        let space = written.space;
        let here = (first.path.order, written.tokens[0].span);
        let text = written.tokens.iter().map(|it| it.text.clone()).collect();
        let key = (space, text);
        if let Some(&(order, span)) = self.seen.get(&key)
            && !self.unit.contains(&order)
            && (span == here.1 || !is_internal(items, first, space))
        {
            return note_repeated(items, &written.declared);
        }
        if written
            .declared
            .iter()
            .any(|it| self.clashes(items, it, space))
        {
            written.space = self.private_space(items, space);
        } else {
            self.seen.insert(key, here);
        }
        item::add_all(items, written);
    }

    /// Whether an earlier unit means something else by one of its names.
    fn clashes(&self, items: &Items, new: &Decl, space: SpaceId) -> bool {
        if new.path.is_qualified() || is_announcement(new) || new.is_specialization() {
            return false;
        }
        let is_own = is_internal(items, new, space)
            || is_constant(new)
            || !matches!(new.kind, DeclKind::Variable(_) | DeclKind::Function(_));
        let mut names = Members::default();
        names.add(new, 0);
        for name in names.names() {
            if let Some(private) = self.own_space(items, space)
                && !items.space(private).members.get(name).is_empty()
            {
                return true;
            }
            for &index in items.space(space).members.get(name) {
                let old = &items.items[index].declaration;
                if (1..self.unit.start).contains(&old.path.order)
                    && !is_announcement(old)
                    && (is_own || storage_of(old).is_static || is_constant(old))
                {
                    return true;
                }
            }
        }
        false
    }

    fn own_space(&self, items: &Items, outer: SpaceId) -> Option<SpaceId> {
        let (unit, space) = items.space(outer).private.last()?;
        (*unit == self.unit).then_some(*space)
    }

    fn private_space(&self, items: &mut Items, outer: SpaceId) -> SpaceId {
        if let Some(known) = self.own_space(items, outer) {
            return known;
        }
        let space = SpaceId(items.spaces.len() as u32);
        items.spaces.push(Namespace {
            parent: Some(outer),
            ..Namespace::default()
        });
        let private = &mut items.space_mut(outer).private;
        private.push((self.unit.clone(), space));
        space
    }
}

fn note_repeated(items: &mut Items, declared: &[Decl]) {
    for declaration in declared {
        if let DeclKind::Variable(variable) = &declaration.kind
            && declaration.heads.is_empty()
            && !variable.storage.is_inline
            && !is_constant(declaration)
            && !is_announcement(declaration)
        {
            items.repeated.push(declaration.name().span);
        }
    }
}
