//! Finding the file that an `#include` names.

use super::spelling;
use crate::cuda::lexer::{self, Token};
use crate::cuda::{Result, missing};
use crate::diagnostic::{self, ErrorKind, SourceFile, Sources, Span, bail, path};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Gives the text at one of the program's paths, if there is a file.
pub type ReadFile<'a> = &'a mut dyn FnMut(&str) -> diagnostic::Result<Option<String>>;

pub struct HeaderName {
    pub path: String,
    pub is_quoted: bool,
}

impl HeaderName {
    /// `"name"` or `<name>`, whatever follows it.
    pub(super) fn starting(tokens: &[Token]) -> Option<Self> {
        let (first, rest) = tokens.split_first()?;
        let is_quoted = !first.is("<");
        let path = if is_quoted {
            spelling::unquoted(first)?.into()
        } else {
            spelling::of(&rest[..rest.iter().position(|token| token.is(">"))?])
        };
        Some(Self { path, is_quoted })
    }

    /// Whether it is built in, and so need not be among the files.
    pub fn is_standard(&self) -> bool {
        missing::is_standard(&self.path)
    }

    /// Where it is sought, in order: a quoted name beside its includer, and any in the include folders.
    pub fn places(&self, includer: &str, include_dirs: &[String]) -> Vec<String> {
        let mut places = Vec::new();
        if self.is_quoted {
            places.push(path::joined(path::folder(includer), &self.path));
        }
        for folder in include_dirs {
            places.push(path::joined(folder, &self.path));
        }
        places
    }

    pub(super) fn required(tokens: &[Token], span: Span) -> Result<Self> {
        let Some(name) = Self::starting(tokens) else {
            bail!(
                ErrorKind::Syntax => span,
                "a file's name is missing, or is not closed";
                "write it as `\"util.h\"` or `<stdio.h>`"
            );
        };
        Ok(name)
    }
}

/// What the `#include`s of a text ask for, under any condition, but for the standard headers in `<…>`.
pub fn included_names(text: &str) -> Vec<HeaderName> {
    let mut names = Vec::new();
    for line in lexer::lines(&lexer::directives_from(text, 0)) {
        if let [_, directive, rest @ ..] = line
            && directive.is("include")
            && let Some(name) = HeaderName::starting(rest)
            && (name.is_quoted || !name.is_standard())
        {
            names.push(name);
        }
    }
    names
}

pub struct Lexed {
    pub tokens: Vec<Token>,
    /// The macro of an `#ifndef` that stands around all of it.
    pub guard: Option<Rc<str>>,
}

pub struct Files<'a> {
    pub sources: Sources,
    /// Only while a program's files are being gathered. Then only directives are read.
    pub read: Option<ReadFile<'a>>,
    /// By each file's first offset.
    lexed: HashMap<u32, Rc<Lexed>>,
    only_once: Vec<Arc<SourceFile>>,
    /// For each file that was asked about since the last `#pragma once`, whether that ends it.
    is_spent: HashMap<u32, bool>,
}

impl<'a> Files<'a> {
    pub fn new(sources: Sources, read: Option<ReadFile<'a>>) -> Self {
        Self {
            sources,
            read,
            lexed: HashMap::new(),
            only_once: Vec::new(),
            is_spent: HashMap::new(),
        }
    }

    /// `is_next` leaves out all places up to the one where `from` itself is.
    pub fn find(
        &mut self,
        name: &HeaderName,
        from: &SourceFile,
        is_next: bool,
    ) -> Result<Option<Arc<SourceFile>>> {
        if diagnostic::check_path(&name.path).is_err() {
            return Ok(None);
        }
        let mut places = name.places(&from.path, self.sources.include_dirs());
        if is_next {
            let passed = match places.iter().rposition(|place| *place == from.path) {
                Some(own) => own + 1,
                None => usize::from(name.is_quoted),
            };
            places.drain(..passed);
        }
        for place in places {
            if let Some(file) = self.sources.at_path(&place) {
                return Ok(Some(file.clone()));
            }
            if let Some(read) = &mut self.read
                && let Some(text) = read(&place)?
            {
                return Ok(Some(self.sources.add(&place, &text)?));
            }
        }
        Ok(None)
    }

    pub fn tokens(&self, file: &SourceFile) -> Vec<Token> {
        match self.read {
            Some(_) => lexer::directives_from(&file.text, file.start),
            None => lexer::tokens_from(&file.text, file.start),
        }
    }

    pub fn lexed(&mut self, file: &SourceFile) -> Rc<Lexed> {
        if let Some(known) = self.lexed.get(&file.start) {
            return known.clone();
        }
        let tokens = self.tokens(file);
        let guard = guard_of(&tokens);
        let lexed = Rc::new(Lexed { tokens, guard });
        self.lexed.insert(file.start, lexed.clone());
        lexed
    }

    pub fn read_only_once(&mut self, file: &Arc<SourceFile>) {
        self.only_once.push(file.clone());
        self.is_spent.clear();
    }

    /// Whether it has said `#pragma once`. One file may be reached by two paths, as `a.h` and
    /// `../src/a.h`, so files of one name and one text count as the same.
    pub fn is_spent(&mut self, file: &SourceFile) -> bool {
        *self.is_spent.entry(file.start).or_insert_with(|| {
            self.only_once.iter().any(|read| {
                path::last_part(&read.path) == path::last_part(&file.path) && read.text == file.text
            })
        })
    }
}

fn guard_of(tokens: &[Token]) -> Option<Rc<str>> {
    let mut lines = lexer::lines(tokens);
    let guard = match lines.next()? {
        [hash, test, name] if hash.is("#") && test.is("ifndef") => name,
        _ => return None,
    };
    let mut depth = 1;
    for line in lines {
        match line {
            _ if depth == 0 => return None,
            [hash, name, ..] if hash.is("#") => match &*name.text {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" => depth -= 1,
                other if depth == 1 && other.starts_with("el") => return None,
                _ => {}
            },
            _ => {}
        }
    }
    (depth == 0).then(|| guard.text.clone())
}
