//! The words of a source, which tell what it may need of the built-in headers.

use crate::cuda::lexer::{Kind, Token, is_among};
use std::collections::BTreeSet;

/// Names that a header gives, but that files without the header often declare for themselves.
const CONTESTED: &str = "half half2 clamp";
/// No word that counts anywhere is shorter.
const SHORTEST_WORD: usize = 4;

/// The words of a source.
#[derive(Default)]
pub struct Words<'a> {
    pub anywhere: BTreeSet<&'a str>,
    pub standard: BTreeSet<&'a str>,
}

impl<'a> Words<'a> {
    pub fn of(tokens: &'a [Token]) -> Self {
        let mut words = Self::default();
        let mut declared = Vec::new();
        let mut uses_std = false;
        let mut uses_cuda = false;
        let text = |at: usize| tokens.get(at).map_or("", |token| &*token.text);
        for (at, token) in tokens.iter().enumerate() {
            let before = |count| text(at.wrapping_sub(count));
            let word = &*token.text;
            if token.kind != Kind::Word {
                if word == "{" && (before(1) == ":" || before(1) == "=" && before(3) == "auto") {
                    words.standard.insert("initializer_list");
                }
                continue;
            }
            if before(1) == "namespace" {
                uses_std |= word == "std";
                uses_cuda |= word == "cuda";
            }
            // Device code can call no function of the host's `std`, so only its templates count,
            // and `move`, which nvcc allows.
            let through_std = uses_std && (text(at + 1) == "<" || word == "move");
            if before(1) == "::" && before(2) != ">" || uses_cuda || through_std {
                words.standard.insert(word);
            }
            if word.len() >= SHORTEST_WORD
                && words.anywhere.insert(word)
                && is_among(word, CONTESTED)
                && (ends_type(before(1)) || text(at + 1) == "=")
            {
                declared.push(word);
            }
        }
        for word in declared {
            words.anywhere.remove(word);
        }
        words
    }

    /// The host finds functions of `std` by their arguments too, so any word may name one.
    pub fn of_whole_program(tokens: &'a [Token]) -> Self {
        let mut words = Self::of(tokens);
        if tokens.iter().any(|token| token.is("std")) {
            for token in tokens {
                if token.kind == Kind::Word {
                    words.standard.insert(&token.text);
                }
            }
        }
        words
    }
}

fn ends_type(text: &str) -> bool {
    let others = "const constexpr else extern inline new operator return static typedef volatile";
    text.starts_with(char::is_alphabetic) && !is_among(text, others)
}

pub fn has_any(words: &BTreeSet<&str>, patterns: &'static str) -> bool {
    !words.is_empty()
        && patterns
            .split(' ')
            .any(|pattern| match pattern.strip_suffix('*') {
                Some(start) => words
                    .range(start..)
                    .next()
                    .is_some_and(|word| word.starts_with(start)),
                None => words.contains(pattern),
            })
}
