//! The list of keys, and the glossary.

use crate::lessons::glossary::TERMS;
use crate::ui::keys::{BINDINGS, Binding};
use crate::ui::prelude::*;

fn key_cap(key: &&str) -> View {
    el("kbd").text(&match key.as_bytes() {
        b" " => "Space".into(),
        [b'A'..=b'Z'] => format!("Shift {key}"),
        [_] => key.to_ascii_uppercase(),
        _ => key
            .replace("ArrowRight", "→")
            .replace("ArrowLeft", "←")
            .replace('+', " ")
            .replace("Page", "Page "),
    })
}

pub fn help() -> View {
    let binding = |binding: &Binding| {
        list()
            .child(el("dt").each(binding.keys.iter().map(key_cap)))
            .child(el("dd").text(binding.does))
    };
    let term = |&(term, meaning): &(&str, &str)| {
        list()
            .child(el("dt").text(term))
            .child(el("dd").child(prose(meaning)))
    };
    let editor = "In the editor, Tab indents and Escape leaves. A click on a line's number sets a breakpoint, and one on its bar goes to where it runs.";
    el("div.halves")
        .child(
            el("div")
                .child(el("h3").text("Keys"))
                .child(el("dl.keys").each(BINDINGS.iter().map(binding)))
                .child(el("p.hint").text(editor)),
        )
        .child(
            el("div")
                .child(el("h3").text("Terms"))
                .child(el("dl.terms").each(TERMS.iter().map(term))),
        )
}
