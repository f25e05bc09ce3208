//! Colours for an editor, from the compiler's own lexer.

use super::lexer::{Kind, pieces};
use super::{basic, builtins, parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Keyword,
    Builtin,
    Literal,
    Comment,
    Directive,
}

/// Each line of the source, as runs of one style.
pub fn lines(source: &str) -> Vec<Vec<(Style, String)>> {
    let mut lines = vec![Vec::<(Style, String)>::new()];
    let mut previous = "";
    for (kind, span) in pieces(source) {
        let text = span.text(source);
        let style = match kind {
            Kind::Comment => Style::Comment,
            Kind::Number | Kind::Character | Kind::Text => Style::Literal,
            Kind::Punctuation if text == "#" => Style::Directive,
            Kind::Word if previous == "#" => Style::Directive,
            Kind::Word if parser::is_keyword(text) || basic::is_builtin_name(text) => {
                Style::Keyword
            }
            Kind::Word if builtins::is_builtin(text) => Style::Builtin,
            _ => Style::Plain,
        };
        previous = text;
        for (index, part) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(Vec::new());
            }
            let line = lines.last_mut().expect("there is always a line");
            match line.last_mut() {
                Some((last, run)) if *last == style => run.push_str(part),
                _ => line.push((style, part.into())),
            }
        }
    }
    lines
}

/// The names that an editor completes.
#[derive(serde::Serialize)]
pub struct Names {
    keywords: Vec<&'static str>,
    variables: Vec<&'static str>,
    functions: Vec<&'static str>,
}

pub fn names() -> Names {
    const KEYWORDS: &str = "__global__ __device__ __host__ __shared__ __constant__ __restrict__ \
        __forceinline__ __launch_bounds__ dim3";
    let mut functions = Vec::new();
    builtins::add_function_names(&mut functions);
    functions.sort_unstable();
    functions.dedup();
    Names {
        keywords: KEYWORDS.split_whitespace().collect(),
        variables: builtins::VARIABLES.into(),
        functions,
    }
}
