//! Guesses at what was meant, where the first token that does not fit is not the cause.

use super::{Parser, is_keyword};
use crate::cuda::ast::{Name, TypeExpr, TypeSyntax};
use crate::cuda::lexer::{Kind, Token};
use crate::cuda::{Error, builtins};
use crate::diagnostic::{ErrorKind, Span, closest, fault};

const MISSPELT: &str = "if else for while switch case default return const unsigned static extern struct typedef \
    template volatile __shared__ __constant__ __device__ __global__";

impl<'a> Parser<'a> {
    /// What the first word of the statement at `start` should have been, if it means nothing as it is.
    pub(super) fn intended_keyword(&self, start: usize) -> Option<&'static str> {
        let first = &self.tokens[start];
        let word = &*first.text;
        if first.kind != Kind::Word
            || is_keyword(word)
            || builtins::is_builtin(word)
            || self.tables.is_declared(word)
        {
            return None;
        }
        match word {
            "define" => Some("#define"),
            "include" => Some("#include"),
            "elif" | "elseif" | "elsif" => Some("else if"),
            _ => {
                let bare = word.trim_matches('_');
                let near = closest(
                    bare,
                    MISSPELT.split(' ').map(|known| known.trim_matches('_')),
                )
                .unwrap_or(bare);
                MISSPELT
                    .split(' ')
                    .find(|known| known.trim_matches('_') == near)
            }
        }
    }

    /// Lays the error of the statement at `start` on its first word, if that is a misspelt keyword.
    pub(super) fn blame_keyword(&self, start: usize, error: Error) -> Error {
        let first = &self.tokens[start];
        self.intended_keyword(start).map_or(error, |keyword| {
            fault!(
                ErrorKind::Syntax => first.span,
                "`{}` is not a keyword", first.text;
                "did you mean `{keyword}`?"
            )
        })
    }

    /// Why a declarator of type `ty` has no name.
    pub(super) fn nameless(&self, base: &TypeExpr, ty: &TypeExpr) -> Error {
        match (self.unknown_type(base), &ty.kind) {
            (_, TypeSyntax::Array(..)) if self.at_name() => {
                fault!(
                    ErrorKind::Syntax => ty.span,
                    "an array's brackets follow its name";
                    "write it as in `int values[32]`"
                )
            }
            (Some(name), _) => untyped(name, base.span),
            _ => self.expected(
                "a name",
                "a name starts with a letter or `_`, and is not a keyword",
            ),
        }
    }

    pub(super) fn unknown_type<'t>(&self, ty: &'t TypeExpr) -> Option<&'t Name> {
        ty.word().filter(|name| !self.tables.is_ever_type(name))
    }

    /// Which `{` from `start` on lacks its `}`. Counting blames the outermost, but a `}` that stands
    /// left of its partner's line was meant for another.
    pub(super) fn likely_unclosed(&self, start: usize) -> &'a Token {
        let pair = self.brace_pair(start, |indent, close| close.indent < indent);
        pair.map_or(&self.tokens[start], |(open, _)| open)
    }

    /// The first `{` and `}` read since `start` that are odd, given how far the statement of the `{` is indented.
    pub(super) fn brace_pair(
        &self,
        start: usize,
        is_odd: impl Fn(u32, &Token) -> bool,
    ) -> Option<(&'a Token, &'a Token)> {
        let (mut open, mut indent, mut brackets) = (Vec::new(), self.tokens[start].indent, 0);
        for token in self.tokens[start..self.position]
            .iter()
            .filter(|token| token.from_macro.is_none())
        {
            // The later lines of a long condition say nothing about where its statement starts.
            indent = if token.starts_line && brackets == 0 {
                token.indent
            } else {
                indent
            };
            brackets += i32::from(token.is("(")) - i32::from(token.is(")"));
            if token.is("{") {
                open.push((token, indent));
            } else if let Some((partner, indent)) = open.pop_if(|_| token.is("}"))
                && is_odd(indent, token)
            {
                return Some((partner, token));
            }
        }
        None
    }
}

pub(super) fn untyped(name: &str, span: Span) -> Error {
    fault!(
        ErrorKind::Syntax => span,
        "`{name}` has no type";
        "put one in front of it, such as `int`, or `void` for a function that gives nothing"
    )
}

/// A token from a macro cannot be seen where the error points, so the hint names the macro.
pub(super) fn in_macro(token: &Token, mut error: Error) -> Error {
    let Some(name) = &token.from_macro else {
        return error;
    };
    let advice = match &*token.text {
        ";" | "=" => "a `#define` has neither `=` nor `;`, as in `#define SIZE 32`",
        _ => "check its `#define`, and that no space stands before its parameters",
    };
    error.hint = Some(format!("it comes from the macro `{name}`: {advice}"));
    error
}
