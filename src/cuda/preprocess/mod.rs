//! Directives: conditional compilation, and including one file in another.

mod condition;
mod definition;
mod include;
mod macros;
mod pragma;
mod spelling;
mod substitution;

pub use include::{HeaderName, included_names};

use super::lexer::{self, Kind, Token};
use super::{MAX_NESTING, Result, missing};
use crate::diagnostic::{self, ErrorKind, Limit, SourceFile, Sources, Span, bail};
use definition::macro_name;
use include::{Files, ReadFile};
use macros::{Macros, Presumed};
use std::collections::BTreeMap;
use std::sync::Arc;

/// So many times may headers be sought, and so many of their tokens read. Without these, a few files
/// that each include the next twice would never end.
const MAX_INCLUDES: usize = 20_000;
const MAX_INCLUDED_TOKENS: usize = 4 * super::MAX_TOKENS;

pub struct Preprocessed {
    /// What the parser sees, closed by a [`Kind::End`]. Across files, their spans are not in order.
    pub tokens: Vec<Token>,
    /// The first header that is neither among the sources nor a standard one.
    pub missing_header: Option<String>,
}

/// A text that has no other files.
pub fn run(source: &str, defines: &BTreeMap<String, String>) -> Result<Preprocessed> {
    run_files(&Sources::lone(source), defines)
}

pub fn run_files(sources: &Sources, defines: &BTreeMap<String, String>) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(Files::new(sources.clone(), None));
    preprocessor.read_main(defines)?;
    Ok(preprocessor.finish())
}

/// One translation unit of a whole program. Only the device's side has `__CUDA_ARCH__`.
pub fn run_unit(
    sources: &Sources,
    unit: &Arc<SourceFile>,
    defines: &BTreeMap<String, String>,
    is_for_device: bool,
) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor::new(Files::new(sources.clone(), None));
    if !is_for_device {
        preprocessor.macros.definitions.undefine("__CUDA_ARCH__");
    }
    preprocessor.read_unit(unit, defines)?;
    Ok(preprocessor.finish())
}

/// Adds each header that the sources come to include, as `read` gives it, and names the first
/// that is missing. A mistake in the text ends the search, and is left for the compiler to report.
pub fn with_headers(
    sources: Sources,
    defines: &BTreeMap<String, String>,
    read: ReadFile,
) -> diagnostic::Result<(Sources, Option<String>)> {
    let mut preprocessor = Preprocessor::new(Files::new(sources, Some(read)));
    match preprocessor.read_main(defines) {
        Err(error) if error.span.is_none() => Err(*error),
        _ => Ok((preprocessor.files.sources, preprocessor.missing_header)),
    }
}

/// `>>` becomes two tokens, since it may close two templates.
fn closed(whole: Vec<Token>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(whole.len() + 1);
    for mut token in whole {
        if token.is(">>") {
            token.text = ">".into();
            tokens.push(token.clone());
            token.starts_line = false;
            token.after_space = false;
        } else if token.kind == Kind::Word {
            spelling::respell_operator(&mut token);
        }
        tokens.push(token);
    }
    let span = tokens.last().map_or(Span::default(), |last| last.span);
    tokens.push(Token {
        kind: Kind::End,
        text: "".into(),
        span,
        starts_line: true,
        after_space: true,
        indent: 0,
        from_macro: None,
        inert: true,
        pack: None,
    });
    tokens
}

/// An open `#if`.
struct Condition {
    span: Span,
    active: bool,
    /// One of its sides has been chosen, or all of it is being skipped.
    decided: bool,
    after_else: bool,
    /// The macro that `#ifdef` or `#ifndef` did not find.
    lacks: Option<String>,
}

struct Preprocessor<'a> {
    files: Files<'a>,
    macros: Macros,
    /// Those of the file that is being read.
    conditions: Vec<Condition>,
    /// What is not expanded yet. A condition may stand among a macro's arguments, so this waits for a
    /// directive that changes what it means.
    text: Vec<Token>,
    output: Vec<Token>,
    missing_header: Option<String>,
    include_depth: u32,
    includes: usize,
    included_tokens: usize,
}

impl<'a> Preprocessor<'a> {
    fn new(files: Files<'a>) -> Self {
        Self {
            macros: Macros::new(files.sources.main()),
            files,
            conditions: Vec::new(),
            text: Vec::new(),
            output: Vec::new(),
            missing_header: None,
            include_depth: 0,
            includes: 0,
            included_tokens: 0,
        }
    }

    fn finish(self) -> Preprocessed {
        Preprocessed {
            tokens: closed(self.output),
            missing_header: self.missing_header,
        }
    }

    fn read_main(&mut self, defines: &BTreeMap<String, String>) -> Result<()> {
        let main = self.files.sources.main().clone();
        self.read_unit(&main, defines)
    }

    fn read_unit(
        &mut self,
        unit: &Arc<SourceFile>,
        defines: &BTreeMap<String, String>,
    ) -> Result<()> {
        self.macros.presumed = Presumed::of(unit);
        let definitions = &mut self.macros.definitions;
        for (name, value) in defines {
            let tokens = lexer::tokens(&format!("{name} {value}"));
            if let Err(mut error) = definitions.define(&tokens, Span::default()) {
                error.span = None;
                return Err(error.prefixed("in `defines`, ").into());
            }
        }
        // nvcc includes `assert.h` by itself, before the source.
        if defines.contains_key("NDEBUG") {
            definitions.reset_assert();
        }
        self.read(&self.files.tokens(unit))
    }

    fn is_active(&self) -> bool {
        self.conditions
            .last()
            .is_none_or(|condition| condition.active)
    }

    /// One whole file.
    fn read(&mut self, tokens: &[Token]) -> Result<()> {
        for line in lexer::lines(tokens) {
            match line {
                [.., last] if last.kind == Kind::Stray && last.text.starts_with("//") => bail!(
                    ErrorKind::Syntax => last.span,
                    "this comment is not UTF-8, and its last byte would hide the next line";
                    "{}", lexer::UNREAD_HINT
                ),
                [hash, name, rest @ ..] if hash.is("#") => {
                    self.directive(name, hash.span.to(name.span), rest)?;
                }
                [hash] if hash.is("#") => {}
                // What a notebook or a chat puts around a program: `%%cuda`, and a fence of backticks.
                [first, second, ..]
                    if first.text == second.text && (first.is("%") || first.is("`")) => {}
                _ if self.is_active() => self.text.extend_from_slice(line),
                _ => {}
            }
        }
        self.expand_text()?;
        if let Some(open) = self.conditions.last() {
            bail!(ErrorKind::Syntax => open.span, "this condition is never closed"; "add an `#endif`");
        }
        Ok(())
    }

    fn expand_text(&mut self) -> Result<()> {
        let mut expanded = self.macros.expand(std::mem::take(&mut self.text))?;
        if self.output.is_empty() {
            self.output = expanded;
        } else {
            self.output.append(&mut expanded);
        }
        if std::mem::take(&mut self.macros.pragmas.is_once) {
            self.files.read_only_once(&self.macros.presumed.file);
        }
        Ok(())
    }

    fn directive(&mut self, word: &Token, span: Span, rest: &[Token]) -> Result<()> {
        let name = &*word.text;
        let whole = rest.last().map_or(span, |last| span.to(last.span));
        match name {
            "if" | "ifdef" | "ifndef" => self.open_condition(name, span, rest)?,
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                self.continue_condition(name, span, rest)?;
            }
            _ if !self.is_active() => {}
            "define" => {
                self.expand_text()?;
                self.macros.definitions.define(rest, span)?;
            }
            "undef" => {
                self.expand_text()?;
                self.macros.definitions.undefine(macro_name(rest, span)?);
            }
            "include" | "import" | "include_next" => self.include(name, whole, rest)?,
            "pragma" => {
                if pragma::divides_text(rest) {
                    self.expand_text()?;
                }
                let macros = &mut self.macros;
                macros.pragmas.obey(rest, whole, &mut macros.definitions)?;
            }
            "line" => self.renumber(whole, rest)?,
            // What a preprocessor leaves behind: `# 12 "file"`.
            _ if word.kind == Kind::Number => {
                self.renumber(whole, &[std::slice::from_ref(word), rest].concat())?;
            }
            // A macro that is guessed later may get past it, and then needs the headers below.
            "error" if self.files.read.is_some() => {}
            "error" => match self.conditions.last().and_then(|open| open.lacks.as_ref()) {
                Some(lacking) => return Err(missing::demanded(lacking, &spelling::of(rest), span)),
                None => bail!(span, "the source stops itself: {}", spelling::of(rest);
                    "define the macro that the condition around this `#error` asks for"),
            },
            "warning" | "ident" => {}
            _ => {
                bail!(
                    ErrorKind::Syntax => span,
                    "`#{name}` is not a directive";
                    "the usual ones are `#define`, `#include` and `#if`"
                )
            }
        }
        Ok(())
    }

    fn open_condition(&mut self, name: &str, span: Span, rest: &[Token]) -> Result<()> {
        let skipped = !self.is_active();
        let active = !skipped && self.holds(name, span, rest)?;
        let tested = rest
            .first()
            .filter(|tested| name != "if" && !self.macros.definitions.has(&tested.text));
        self.conditions.push(Condition {
            lacks: tested.map(|tested| tested.text.to_string()),
            span,
            active,
            decided: active || skipped,
            after_else: false,
        });
        Ok(())
    }

    fn continue_condition(&mut self, name: &str, span: Span, rest: &[Token]) -> Result<()> {
        let open = self.conditions.pop();
        let Some(open) = open.filter(|open| name == "endif" || !open.after_else) else {
            bail!(
                ErrorKind::Syntax => span,
                "this `#{name}` belongs to no `#if`";
                "remove it, or add the `#if` above"
            );
        };
        if name != "endif" {
            let active = !open.decided && (name == "else" || self.holds(&name[2..], span, rest)?);
            self.conditions.push(Condition {
                active,
                decided: open.decided || active,
                after_else: name == "else",
                ..open
            });
        }
        Ok(())
    }

    fn holds(&mut self, test: &str, span: Span, rest: &[Token]) -> Result<bool> {
        if test != "if" {
            return Ok(self.macros.definitions.has(macro_name(rest, span)?) == (test == "ifdef"));
        }
        let expanded = self.macros.expand_condition(rest)?;
        let mut rest = &expanded[..];
        let mut tokens = Vec::new();
        while let Some(mut token) = rest.split_off_first().cloned() {
            if token.is_any("__has_include __has_include_next") {
                let close = rest.iter().position(|token| token.is(")")).unwrap_or(0);
                let name = HeaderName::required(rest.get(1..close).unwrap_or(&[]), token.span)?;
                rest = &rest[close + 1..];
                let found = self.find(&name, token.span, token.is("__has_include_next"))?;
                let is_there = found.is_some() || missing::is_installed(&name.path);
                token.kind = Kind::Number;
                token.text = if is_there { "1" } else { "0" }.into();
            }
            spelling::respell_operator(&mut token);
            tokens.push(token);
        }
        condition::holds(span, &tokens)
    }

    fn find(
        &mut self,
        name: &HeaderName,
        span: Span,
        is_next: bool,
    ) -> Result<Option<Arc<SourceFile>>> {
        self.includes += 1;
        if self.includes > MAX_INCLUDES || self.included_tokens > MAX_INCLUDED_TOKENS {
            bail!(
                Limit::Tokens => span,
                "headers are included past the limit of {} times, or {} tokens",
                crate::words::grouped(MAX_INCLUDES as u64),
                crate::words::grouped(MAX_INCLUDED_TOKENS as u64);
                "start each header with `#pragma once`"
            );
        }
        self.files.find(name, &self.macros.presumed.file, is_next)
    }

    fn include(&mut self, directive: &str, span: Span, rest: &[Token]) -> Result<()> {
        self.expand_text()?;
        let name = match HeaderName::starting(rest) {
            Some(name) => name,
            None => HeaderName::required(&self.macros.expand(rest.to_vec())?, span)?,
        };
        let Some(file) = self.find(&name, span, directive == "include_next")? else {
            if matches!(&*name.path, "assert.h" | "cassert" | "cuda/std/cassert") {
                self.macros.definitions.reset_assert();
            }
            if self.missing_header.is_none() && !missing::is_standard(&name.path) {
                self.missing_header = Some(name.path);
            }
            return Ok(());
        };
        let lexed = self.files.lexed(&file);
        let is_guarded = |guard: &_| self.macros.definitions.has(guard);
        if self.files.is_spent(&file) || lexed.guard.as_deref().is_some_and(is_guarded) {
            return Ok(());
        }
        if self.include_depth >= MAX_NESTING {
            bail!(
                Limit::Nesting => span,
                "`{}` is included deeper than the limit of {MAX_NESTING}", name.path;
                "if headers include each other, start each with `#pragma once`"
            );
        }
        if directive == "import" {
            self.files.read_only_once(&file);
        }
        self.included_tokens += lexed.tokens.len();
        let outer_place = std::mem::replace(&mut self.macros.presumed, Presumed::of(&file));
        let outer_conditions = std::mem::take(&mut self.conditions);
        self.include_depth += 1;
        self.read(&lexed.tokens)?;
        self.include_depth -= 1;
        self.conditions = outer_conditions;
        self.macros.presumed = outer_place;
        Ok(())
    }

    /// `#line` gives the next line a number, and may give its file a name.
    fn renumber(&mut self, span: Span, rest: &[Token]) -> Result<()> {
        self.expand_text()?;
        let expanded = self.macros.expand(rest.to_vec())?;
        let Some(number) = expanded.first().and_then(|it| it.text.parse::<i32>().ok()) else {
            bail!(
                ErrorKind::Syntax => span,
                "`#line` needs a line's number";
                "write it as `#line 100` or `#line 100 \"name.cu\"`"
            );
        };
        let presumed = &mut self.macros.presumed;
        let next_line = presumed.file.line_of(span.end).number + 1;
        presumed.lines_added = i64::from(number) - i64::from(next_line);
        if let Some(name) = expanded
            .get(1)
            .filter(|it| spelling::unquoted(it).is_some())
        {
            presumed.name = name.text.clone();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
