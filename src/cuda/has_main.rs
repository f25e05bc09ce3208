//! Whether a text is a whole program, told from its words alone: it may not compile.

use super::lexer::{self, Kind};

/// A `main` in a comment or a string does not count. One under `#if 0` does.
pub fn has_main(text: &str) -> bool {
    if !text.contains("main") {
        return false;
    }
    let mut last_two = ["", ""];
    for (kind, span) in lexer::pieces(text) {
        if matches!(kind, Kind::Comment | Kind::Space | Kind::Newline) {
            continue;
        }
        let word = span.text(text);
        if word == "(" && matches!(last_two, ["int" | "void" | "auto" | "int32_t", "main"]) {
            return true;
        }
        last_two = [last_two[1], word];
    }
    false
}
