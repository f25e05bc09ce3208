//! The top level of a file, and its namespaces. What cannot be read is set aside, not refused.

use super::names::is_name;
use super::tables::{Meaning, TableId, Tables};
use super::{Depth, Parser};
use crate::cuda::ast::{Decl, Name};
use crate::cuda::items::{Items, Namespace, SpaceId, Unread};
use crate::cuda::lexer::{Kind, Token};
use crate::cuda::{Error, Result, missing};
use crate::diagnostic::{ErrorKind, bail, fault};
use rustc_hash::FxHashSet;

/// The namespaces that are there before anything is read.
pub(super) fn start() -> (Items, Tables) {
    let (mut items, mut tables) = (Items::default(), Tables::default());
    items.spaces.push(Namespace::default());
    let global = tables.open(None, Some(SpaceId::GLOBAL));
    let mut open =
        |outer, name: &str| open_namespace(&mut items, &mut tables, outer, &name.into(), false);
    let (std, cuda) = (open(global, "std"), open(global, "cuda"));
    let cuda_std = open(cuda, "std");
    tables.include(cuda_std, std);
    if let Some(space) = tables.space(cuda_std) {
        items.space_mut(space).used.push((SpaceId::STD, 0));
    }
    (items, tables)
}

fn open_namespace(
    items: &mut Items,
    tables: &mut Tables,
    outer: TableId,
    name: &Name,
    is_inline: bool,
) -> TableId {
    // One without a name is found again under a name that no source can spell.
    let known = if name.is_empty() {
        "(unnamed)".into()
    } else {
        name.clone()
    };
    if let Some(Meaning::Namespace(table)) = tables.own(outer, &known) {
        return table;
    }
    let (parent, space) = (
        tables.space(outer).unwrap_or(SpaceId::GLOBAL),
        SpaceId(items.spaces.len() as u32),
    );
    items.spaces.push(Namespace {
        name: name.clone(),
        parent: Some(parent),
        ..Namespace::default()
    });
    let table = tables.open(Some(outer), Some(space));
    tables.declare(outer, &known, Meaning::Namespace(table));
    items.space_mut(parent).children.insert(known, space);
    if is_inline || name.is_empty() {
        items.space_mut(parent).inlined.push(space);
        tables.include(outer, table);
    }
    table
}

/// What one item of a file declares.
pub(super) struct Written<'a> {
    pub declared: Vec<Decl>,
    pub space: SpaceId,
    pub tokens: &'a [Token],
}

pub(super) fn add_all(items: &mut Items, written: Written) {
    for declaration in written.declared {
        items.add(declaration, written.space);
    }
}

impl<'a> Parser<'a> {
    pub(super) fn file(
        mut self,
        items: &mut Items,
        add: &mut dyn FnMut(&mut Items, Written<'a>),
    ) -> Result<()> {
        let mut outer_tables = Vec::new();
        let mut defined = FxHashSet::default();
        // What best explains a `}` too many, should one follow.
        let mut suspect = None;
        while !self.at_end() {
            let (start, mut declared) = (self.position, Vec::new());
            self.declares_into = self.table;
            if self.eat(";") {
                continue;
            } else if let Some(inner) = self.opens_namespace(items) {
                self.depth.levels = outer_tables.len() as u32;
                self.nested(|_| Ok(()))?;
                self.depth = Depth::default();
                outer_tables.push((std::mem::replace(&mut self.table, inner), self.is_c));
                if self.tokens[start].is("extern") {
                    self.is_c = self.tokens[start + 1].is("\"C\"");
                }
            } else if self.eat("}") {
                let Some(outer) = outer_tables.pop() else {
                    return Err(suspect.unwrap_or_else(|| closes_nothing(self.previous())));
                };
                (self.table, self.is_c) = outer;
            } else if let Err(error) = self.declaration(&mut declared, None) {
                self.position = start;
                (self.depth, self.in_template_arguments) = (Depth::default(), false);
                if !self.skip_foreign_macro() {
                    let item = self.skip_item(self.blame_keyword(start, error))?;
                    if item.is_kernel || item.is_device {
                        suspect = Some(item.error.clone());
                    }
                    self.unread.push(item);
                }
            } else if let Some(last) = declared.last()
                && let Some(function) = last.as_function().filter(|it| it.has_body())
            {
                let name = last.name();
                suspect = self.closed_too_soon(start, &name.text);
                if function.storage.is_global
                    && !defined.insert((self.tables.space(self.table), self.head_from(start)))
                {
                    bail!(name.span, "`{}` is defined twice", name.text; "remove one of the two, or rename it");
                }
            }
            let written = Written {
                declared,
                space: self.tables.space(self.table).unwrap_or(SpaceId::GLOBAL),
                tokens: &self.tokens[start..self.position],
            };
            add(items, written);
        }
        items.unread.append(&mut self.unread);
        Ok(())
    }

    fn head_from(&self, start: usize) -> Vec<Name> {
        let head = self.tokens[start..]
            .iter()
            .take_while(|token| !token.is("{"));
        head.map(|token| token.text.clone()).collect()
    }

    /// A macro from a header may stand on a line of its own, with no `;`, and must not take the next item with it.
    fn skip_foreign_macro(&mut self) -> bool {
        let (start, word) = (self.position, &self.peek().text);
        if self.at_name() && !self.tables.is_declared(word) && missing::looks_like_macro(word) {
            self.advance();
            if (!self.at("(") || self.skip_brackets()) && self.peek().starts_line && !self.at("{") {
                return true;
            }
        }
        self.position = start;
        false
    }

    /// The first `}` of the function just read that stands right of its partner's line.
    fn closed_too_soon(&self, start: usize, name: &str) -> Option<Error> {
        let (_, close) = self.brace_pair(start, |indent, close| {
            close.starts_line && close.indent > indent
        })?;
        Some(fault!(
            ErrorKind::Syntax => close.span,
            "this `}}` has no `{{` of its own";
            "it makes `{}` end too soon: add the `{{` above, or remove this `}}`",
            name
        ))
    }

    /// Reads `namespace name {` or `extern "C" {`, if that comes next. Gives the table for what is inside.
    fn opens_namespace(&mut self, items: &mut Items) -> Option<TableId> {
        if self.at("extern") && self.ahead(1).kind == Kind::Text && self.ahead(2).is("{") {
            self.position += 3;
            return Some(self.table);
        }
        let is_inline = self.at("inline");
        let first = 1 + usize::from(is_inline);
        if !self.ahead(first - 1).is("namespace") {
            return None;
        }
        let in_name = |token: &Token| token.kind == Kind::Word || token.is("::");
        let length = (first..16).find(|&distance| !in_name(self.ahead(distance)))?;
        if !self.ahead(length).is("{") {
            return None;
        }
        let mut table = self.table;
        for distance in (first..length.max(first + 1)).step_by(2) {
            let name = if length == first {
                Name::default()
            } else {
                self.ahead(distance).text.clone()
            };
            table = open_namespace(items, self.tables, table, &name, is_inline);
        }
        self.position += length + 1;
        Some(table)
    }

    pub(super) fn skip_item(&mut self, error: Error) -> Result<Unread> {
        let is_kernel =
            self.ahead(1).is("void") && self.intended_keyword(self.position) == Some("__global__");
        let mut item = Unread {
            names: Vec::new(),
            is_kernel,
            is_device: false,
            runs_unnamed: false,
            rivals: None,
            error,
        };
        let start = self.position;
        let mut previous_is_word = false;
        let is_instantiation =
            self.at("template") && !self.ahead(1).is("<") || self.ahead(1).is("template");
        while !self.at_end() && !self.at("}") && !self.eat(";") {
            let token = self.peek();
            item.is_kernel |= token.is("__global__") && !is_instantiation;
            item.is_device |=
                token.is_any("__device__ __constant__ __shared__") || token.kind == Kind::Stray;
            item.runs_unnamed |= token.is("=") && !self.tokens[start].is_any("template using")
                || token.is("__attribute__") && self.ahead(3).is_any("constructor destructor");
            if !token.is_any("( [ {") {
                // The first word is a type that is used, not a name that is declared.
                if token.kind == Kind::Word && previous_is_word && !is_instantiation {
                    item.names.push(token.text.clone());
                }
                previous_is_word |= token.kind == Kind::Word;
                self.advance();
            } else if !self.skip_brackets() {
                return if item.is_kernel || item.is_device {
                    Err(item.error)
                } else {
                    Err(never_closed(token))
                };
            } else if token.is("{") && !(self.at_name() && self.ahead(1).is(";") || self.at(",")) {
                break;
            }
        }
        item.rivals = self.rivalled(start, &item);
        Ok(item)
    }

    /// The name of a specialised struct whose members cannot be read, or of a device function. A
    /// function that takes a type which is refused is no rival, since no argument can have that.
    fn rivalled(&self, start: usize, item: &Unread) -> Option<Name> {
        let tokens = &self.tokens[start..self.position];
        let head = &tokens[..tokens.iter().position(|token| token.is("{"))?];
        if let Some(words) = head
            .windows(3)
            .find(|words| words[0].is_any("struct class") && words[2].is("<"))
        {
            let is_in_body = item.error.span?.start > head.last()?.span.end;
            return is_in_body.then(|| words[1].text.clone());
        }
        let name = head
            .windows(2)
            .rfind(|words| is_name(&words[0]) && words[1].is("("))?;
        let may_run = item.is_device || self.tables.is_whole;
        (may_run && item.error.kind != ErrorKind::Unsupported).then(|| name[0].text.clone())
    }
}

fn closes_nothing(close: &Token) -> Error {
    fault!(
        ErrorKind::Syntax => close.span,
        "this `}}` closes nothing";
        "a `{{` is missing above, or an earlier `}}` closed the function too soon"
    )
}

pub(super) fn never_closed(open: &Token) -> Error {
    fault!(
        ErrorKind::Syntax => open.span,
        "this `{}` is never closed", open.text;
        "check that each opening bracket below it has its closing one"
    )
}
