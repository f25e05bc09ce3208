//! Putting a macro's arguments into its body: `#`, `##` and `__VA_OPT__`.

use super::definition::Macro;
use super::macros::Macros;
use super::spelling;
use crate::cuda::Result;
use crate::cuda::lexer::{self, Kind, Token};
use crate::diagnostic::{ErrorKind, Span, bail};

pub fn substitute(
    macros: &mut Macros,
    used: &Macro,
    arguments: &[Vec<Token>],
    used_at: Span,
) -> Result<Vec<Token>> {
    let mut substitution = Substitution {
        macros,
        used,
        arguments,
        expanded: vec![None; arguments.len()],
        used_at,
    };
    substitution.fill(&used.body)
}

struct Substitution<'a> {
    macros: &'a mut Macros,
    used: &'a Macro,
    arguments: &'a [Vec<Token>],
    /// Each argument is expanded once, and only if it is needed so.
    expanded: Vec<Option<Vec<Token>>>,
    used_at: Span,
}

impl Substitution<'_> {
    fn parameter(&self, token: &Token) -> Option<usize> {
        let names = self.used.parameters.as_ref()?;
        names.iter().position(|name| *name == token.text)
    }

    fn is_option(&self, token: &Token) -> bool {
        self.used.variadic && token.is("__VA_OPT__")
    }

    fn fill(&mut self, mut body: &[Token]) -> Result<Vec<Token>> {
        let mut output = Vec::new();
        let mut pastes = false;
        let mut left_is_empty = true;
        let mut owes_space = false;
        while let Some(token) = body.split_off_first() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let mut piece = self.piece(token, &mut body, pastes)?;
            owes_space |= token.after_space && !pastes;
            let is_empty = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.after_space = std::mem::take(&mut owes_space);
            }
            if pastes && !left_is_empty {
                self.paste(&mut output, &mut piece, token)?;
            }
            left_is_empty = is_empty && (left_is_empty || !pastes);
            pastes = false;
            self.macros.count_work(piece.len().max(1));
            output.append(&mut piece);
            self.macros.check_size(output.len(), self.used_at)?;
        }
        Ok(output)
    }

    /// What one token of the body stands for, with as much of the `rest` as belongs to it.
    fn piece(&mut self, token: &Token, rest: &mut &[Token], is_pasted: bool) -> Result<Vec<Token>> {
        if let Some(index) = self.parameter(token) {
            return if is_pasted || rest.first().is_some_and(|next| next.is("##")) {
                Ok(self.arguments[index].clone())
            } else {
                self.expanded(index).map(<[Token]>::to_vec)
            };
        }
        if self.is_option(token) {
            return self.option(token, rest);
        }
        let mut own = Token {
            span: self.used_at,
            from_macro: Some(self.used.name.clone()),
            ..token.clone()
        };
        if token.is("#")
            && let Some((next, after)) = rest.split_first()
            && (self.parameter(next).is_some() || self.is_option(next))
        {
            *rest = after;
            let text = stringized(&self.piece(next, rest, true)?);
            self.macros.count_work(text.len());
            own.kind = Kind::Text;
            own.text = text.into();
        }
        Ok(vec![own])
    }

    fn expanded(&mut self, index: usize) -> Result<&[Token]> {
        let tokens = match self.expanded[index].take() {
            Some(known) => known,
            None => self
                .macros
                .expand_argument(&self.arguments[index], self.used_at)?,
        };
        Ok(self.expanded[index].insert(tokens))
    }

    /// `__VA_OPT__(…)` is what stands in its brackets if there are variable arguments, or else nothing.
    fn option(&mut self, word: &Token, rest: &mut &[Token]) -> Result<Vec<Token>> {
        let mut depth = 0;
        let close = rest.iter().position(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth <= 0 || self.is_option(token)
        });
        let Some(close) = close.filter(|&close| close > 0 && rest[close].is(")")) else {
            bail!(
                ErrorKind::Syntax => word.span,
                "`__VA_OPT__` needs brackets, with no other `__VA_OPT__` between them";
                "write it as `__VA_OPT__(,)`"
            );
        };
        let inner = &rest[1..close];
        *rest = &rest[close + 1..];
        self.macros.count_work(close);
        if self.expanded(self.arguments.len() - 1)?.is_empty() {
            Ok(Vec::new())
        } else {
            self.fill(inner)
        }
    }

    /// Joins the last token of `output` to the first of `piece`, which `written` stands for.
    fn paste(
        &mut self,
        output: &mut Vec<Token>,
        piece: &mut [Token],
        written: &Token,
    ) -> Result<()> {
        let is_rest =
            self.used.variadic && self.parameter(written) == Some(self.arguments.len() - 1);
        // `, ##__VA_ARGS__` drops the comma when nothing follows it.
        if is_rest && output.last().is_some_and(|last| last.is(",")) {
            output.truncate(output.len() - usize::from(piece.is_empty()));
        } else if let Some(right) = piece.first_mut()
            && let Some(left) = output.pop()
        {
            let text = format!("{}{}", left.text, right.text);
            self.macros.count_work(text.len());
            let Ok([joined]) = <[Token; 1]>::try_from(lexer::tokens(&text)) else {
                bail!(
                    ErrorKind::Syntax => self.used_at,
                    "`##` makes `{text}`, which is not one token";
                    "remove the `##` between them"
                );
            };
            *right = Token {
                span: self.used_at,
                after_space: left.after_space,
                ..joined
            };
        }
        Ok(())
    }
}

/// Only within a string or a character is a backslash doubled, so `\n` by itself becomes a new line.
fn stringized(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.after_space && !text.is_empty() {
            text.push(' ');
        }
        if token.is("\\") {
            text.push('\\');
        } else {
            text += &spelling::escaped(&token.text);
        }
    }
    // A last backslash would escape the closing quote.
    if (text.len() - text.trim_end_matches('\\').len()) % 2 == 1 {
        text.pop();
    }
    format!("\"{text}\"")
}
