//! The parts of CUDA's and C++'s headers that are plain C++ themselves. Each is read only if the
//! source seems to use it.

pub mod host;
mod parts;
mod words;

use super::ast::LIBRARY;
use super::lexer::{Token, is_among};
use super::preprocess::{self, Preprocessed};
use crate::cuda::Result;
use parts::Scope::{Anywhere, Beside, MissingHeader, Standard};
use parts::{PARTS, Part};
use std::collections::BTreeMap;
use words::{Words, has_any};

/// The parts that `source` calls for, and those that they need.
fn wanted<'a>(parts: &[&'a Part], words: &Words, source: &Preprocessed) -> Vec<&'a Part> {
    let mut names = Vec::new();
    for part in parts {
        let among = match part.scope {
            Standard => &words.standard,
            Anywhere => &words.anywhere,
            MissingHeader if source.missing_header.is_some() => &words.anywhere,
            Beside(others) if names.iter().any(|&name| is_among(name, others)) => &words.anywhere,
            MissingHeader | Beside(_) => continue,
        };
        if has_any(among, part.words) {
            names.push(part.name);
        }
    }
    for part in parts.iter().rev() {
        if names.contains(&part.name) {
            names.extend(part.needs.split_whitespace());
        }
    }
    let mut wanted = parts.to_vec();
    wanted.retain(|part| names.contains(&part.name));
    wanted
}

/// What a source's kernels need.
pub fn tokens(source: &Preprocessed) -> Result<Vec<Token>> {
    let parts = wanted(&Vec::from_iter(PARTS), &Words::of(&source.tokens), source);
    if parts.is_empty() {
        return Ok(marked(Vec::from_iter(source.tokens.last().cloned())));
    }
    read(&texts(&parts))
}

fn texts(parts: &[&Part]) -> String {
    parts.iter().map(|part| part.text).collect()
}

/// The source's macros do not reach `headers`.
fn read(headers: &str) -> Result<Vec<Token>> {
    let text = [include_str!("base.h"), headers].concat();
    Ok(marked(preprocess::run(&text, &BTreeMap::new())?.tokens))
}

fn marked(mut tokens: Vec<Token>) -> Vec<Token> {
    for token in &mut tokens {
        token.span = LIBRARY;
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::{BTreeMap, PARTS, Part, Words, host, preprocess, wanted};

    fn parts(source: &str) -> String {
        let source = preprocess::run(source, &BTreeMap::new()).unwrap();
        let all = Vec::from_iter(PARTS);
        let parts = wanted(&all, &Words::of(&source.tokens), &source);
        let mut names: Vec<_> = parts.iter().map(|part| part.name).collect();
        names.sort_unstable();
        names.join(" ")
    }

    #[test]
    fn a_part_needs_only_parts_above_it() {
        let all: Vec<&Part> = PARTS.iter().chain(host::PARTS).collect();
        for (at, part) in all.iter().enumerate() {
            for name in part.needs.split_whitespace() {
                assert!(all[..at].iter().any(|above| above.name == name), "{name}");
            }
        }
    }

    #[test]
    fn words_call_for_parts_and_what_those_need() {
        assert_eq!(parts("std::pair<int, int> p;"), "elements pair swap traits");
        assert_eq!(parts("using namespace std; less<int> f;"), "functional");
        assert_eq!(
            parts("const half* p = hexp(x);"),
            "half narrow narrow_maths"
        );
        assert_eq!(parts("using namespace std; f(move(x));"), "traits utility");
        assert_eq!(parts("std::numeric_limits<int>::max();"), "limits traits");
        assert_eq!(parts("for (int x : {1, 2}) {}"), "initializer_list");
    }

    #[test]
    fn a_files_own_names_call_for_nothing() {
        assert_eq!(parts("using namespace std; int array[4], reduce;"), "");
        assert_eq!(parts("int half = n / 2; f(half * 2);"), "");
        assert_eq!(parts("#include \"own.h\"\nint clamp(int); clamp(1);"), "");
    }
}
