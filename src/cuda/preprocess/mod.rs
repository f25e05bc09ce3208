//! Directives and conditional compilation.

mod condition;
mod macros;

use super::lexer::{self, Kind, Token};
use super::missing;
use super::{Error, Result};
use crate::diagnostic::{ErrorKind, Span, bail};
use macros::Macros;
use std::collections::BTreeMap;

const PREDEFINED: &str = include_str!("predefined.h");

pub struct Preprocessed {
    /// What the parser sees, closed by a [`Kind::End`].
    pub tokens: Vec<Token>,
    pub missing_header: Option<String>,
}

pub fn run(source: &str, defines: &BTreeMap<String, String>) -> Result<Preprocessed> {
    let mut preprocessor = Preprocessor {
        macros: Macros::new(source),
        conditions: Vec::new(),
        output: Vec::new(),
        missing_header: None,
    };
    preprocessor.read(&lexer::tokens(PREDEFINED))?;
    for (name, value) in defines {
        let tokens = lexer::tokens(&format!("{name} {value}"));
        let misspelt = |mut error: Error| {
            (error.span, error.message) = (None, format!("in `defines`, {}", error.message));
            error
        };
        preprocessor
            .macros
            .define(&tokens, Span::default())
            .map_err(misspelt)?;
    }
    preprocessor.read(&lexer::tokens(source))?;
    if let Some(open) = preprocessor.conditions.last() {
        bail!(ErrorKind::Syntax => open.span, "this condition is never closed"; "add an `#endif`");
    }
    Ok(Preprocessed {
        tokens: closed(preprocessor.output),
        missing_header: preprocessor.missing_header,
    })
}

/// `>>` becomes two tokens, since it may close two templates.
fn closed(whole: Vec<Token>) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(whole.len() + 1);
    for token in whole {
        if token.is(">>") {
            let half = Token {
                text: ">".into(),
                ..token
            };
            tokens.push(half.clone());
            tokens.push(Token {
                starts_line: false,
                after_space: false,
                ..half
            });
        } else {
            tokens.push(token);
        }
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

struct Preprocessor {
    macros: Macros,
    conditions: Vec<Condition>,
    output: Vec<Token>,
    missing_header: Option<String>,
}

impl Preprocessor {
    fn is_active(&self) -> bool {
        self.conditions
            .last()
            .is_none_or(|condition| condition.active)
    }

    fn read(&mut self, tokens: &[Token]) -> Result<()> {
        let mut text = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            match line {
                [hash, name, rest @ ..] if hash.is("#") => {
                    // A condition may stand among a macro's arguments, so it does not end the text.
                    if matches!(&*name.text, "define" | "undef") {
                        self.output
                            .append(&mut self.macros.expand(std::mem::take(&mut text))?);
                    }
                    self.directive(&name.text, hash.span.to(name.span), rest)?;
                }
                [hash] if hash.is("#") => {}
                // What a notebook or a chat puts around a program: `%%cuda`, and a fence of backticks.
                [first, second, ..]
                    if first.text == second.text && (first.is("%") || first.is("`")) => {}
                _ if self.is_active() => text.extend_from_slice(line),
                _ => {}
            }
        }
        self.output.append(&mut self.macros.expand(text)?);
        Ok(())
    }

    fn directive(&mut self, name: &str, span: Span, rest: &[Token]) -> Result<()> {
        match name {
            "if" | "ifdef" | "ifndef" => {
                let skipped = !self.is_active();
                let active = !skipped && self.holds(name, span, rest)?;
                let tested = rest
                    .first()
                    .filter(|tested| name != "if" && !self.macros.is_defined(&tested.text));
                self.conditions.push(Condition {
                    lacks: tested.map(|tested| tested.text.to_string()),
                    span,
                    active,
                    decided: active || skipped,
                    after_else: false,
                });
            }
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                let Some(open) = self
                    .conditions
                    .pop()
                    .filter(|open| name == "endif" || !open.after_else)
                else {
                    bail!(
                        ErrorKind::Syntax => span,
                        "this `#{name}` belongs to no `#if`";
                        "remove it, or add the `#if` above"
                    );
                };
                if name != "endif" {
                    let active =
                        !open.decided && (name == "else" || self.holds(&name[2..], span, rest)?);
                    let decided = open.decided || active;
                    self.conditions.push(Condition {
                        span: open.span,
                        lacks: open.lacks,
                        active,
                        decided,
                        after_else: name == "else",
                    });
                }
            }
            _ if !self.is_active() => {}
            "define" => self.macros.define(rest, span)?,
            "undef" => self.macros.undefine(macro_name(rest, span)?),
            "error" => match self.conditions.last().and_then(|open| open.lacks.as_ref()) {
                Some(lacking) => {
                    return Err(missing::demanded(lacking, &macros::spelling(rest), span));
                }
                None => bail!(span, "the source stops itself: {}", macros::spelling(rest);
                    "define the macro that the condition around this `#error` asks for"),
            },
            "include" | "import" | "include_next" if self.missing_header.is_none() => {
                self.missing_header = missing::header(&macros::spelling(rest));
            }
            "include" | "import" | "include_next" | "pragma" | "warning" | "line" | "ident" => {}
            _ if name.starts_with(|first: char| first.is_ascii_digit()) => {}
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

    fn holds(&mut self, test: &str, span: Span, rest: &[Token]) -> Result<bool> {
        match test {
            "if" => condition::holds(&mut self.macros, span, rest),
            _ => Ok(self.macros.is_defined(macro_name(rest, span)?) == (test == "ifdef")),
        }
    }
}

fn macro_name(tokens: &[Token], directive: Span) -> Result<&str> {
    match tokens.first() {
        Some(name) if name.kind == Kind::Word => Ok(&name.text),
        _ => {
            bail!(
                ErrorKind::Syntax => directive,
                "a macro's name is missing";
                "a name starts with a letter, as in `#define SIZE 32`"
            )
        }
    }
}
