//! The headers of a whole program.

use super::parts::Scope::Standard;
use super::parts::{self, Part, parts};
use super::words::Words;
use super::{read, wanted};
use crate::cuda::Result;
use crate::cuda::lexer::Token;
use crate::cuda::preprocess::Preprocessed;
use std::collections::BTreeMap;

/// What the checker itself calls.
const LANGUAGE: &[&str] = &[include_str!("language.h")];

/// nvcc includes the C library and the runtime by itself, so these are always read. A macro that
/// one of them defines, and does not `#undef`, reaches the source.
const C_LIBRARY: &[&str] = &[
    include_str!("c_stdio.h"),
    include_str!("c_stdlib.h"),
    include_str!("c_string.h"),
    include_str!("c_math.h"),
    include_str!("c_time.h"),
    include_str!("c_unistd.h"),
];

const RUNTIME: &[&str] = &[include_str!("runtime.h")];

pub(super) const PARTS: &[Part] = parts! {
    "c_names" Standard, "": "std";
};

/// The macros that the source is preprocessed with: those of the headers, and then `given`.
pub fn defines(given: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut defines = BTreeMap::new();
    for header in [LANGUAGE, C_LIBRARY, RUNTIME].concat() {
        add_macros(header, &mut defines);
    }
    defines.extend(given.clone());
    defines
}

fn add_macros(header: &str, defines: &mut BTreeMap<String, String>) {
    for line in header.replace("\\\n", " ").lines() {
        if let Some(definition) = line.strip_prefix("#define ") {
            let mut end = definition.find([' ', '(']).unwrap_or(definition.len());
            if definition[end..].starts_with('(') {
                end = definition.find(')').map_or(end, |close| close + 1);
            }
            let (head, body) = definition.split_at(end);
            defines.insert(head.into(), body.into());
        } else if let Some(name) = line.strip_prefix("#undef ") {
            defines.retain(|head, _| head.split('(').next() != Some(name));
        }
    }
}

/// What a whole program needs, kernels included.
pub fn tokens(source: &Preprocessed) -> Result<Vec<Token>> {
    let all: Vec<&Part> = parts::PARTS.iter().chain(PARTS).collect();
    let mut parts = wanted(&all, &Words::of_whole_program(&source.tokens), source);
    parts.retain(|part| part.name != "memory");

    // These hold more than nvcc would declare. In a namespace of their own, they give way to the
    // source's own `index` or `sleep`.
    let mut text = String::from(include_str!("../memory.h"));
    text += "inline namespace __libc {\n";
    text += &C_LIBRARY.concat();
    text += "}\n";
    text += &LANGUAGE.concat();
    text += &RUNTIME.concat();
    read(text, &parts)
}
