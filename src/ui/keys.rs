//! The keyboard. One table both runs the keys and lists them.

use super::stores::{Chrome, Dialog, DocumentStore, RunStore};
use super::{browser, present};
use crate::document::Command;
use crate::runner::Move;
use crate::session::RunAction;
use crate::trace::Stop;
use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use leptos_use_event_listener::use_event_listener;

#[derive(Clone, Copy)]
struct Stores {
    document: DocumentStore,
    run: RunStore,
    chrome: Chrome,
}

/// A pair of keys that do one thing forwards and backwards, or a single key.
pub struct Binding {
    /// As `KeyboardEvent.key` names them, after `Shift+` or `Ctrl+` where that matters.
    pub keys: &'static [&'static str],
    pub does: &'static str,
    /// Is told whether it was the first key.
    action: fn(Stores, bool),
}

const fn bind(
    keys: &'static [&'static str],
    does: &'static str,
    action: fn(Stores, bool),
) -> Binding {
    Binding { keys, does, action }
}

fn sign(forwards: bool) -> isize {
    if forwards { 1 } else { -1 }
}

fn next(stores: Stores, stop: Stop, forwards: bool) {
    stores.run.go(Move::Next { stop, forwards });
}

pub const BINDINGS: &[Binding] = &[
    bind(
        &["ArrowRight", "ArrowLeft"],
        "Step, and back",
        |stores, forwards| stores.run.go(Move::By(sign(forwards) as i64)),
    ),
    bind(
        &["PageDown", "PageUp"],
        "The same, for a clicker. In a lecture: next and previous moment",
        |stores, forwards| stores.run.act(RunAction::Click { forwards }),
    ),
    bind(
        &["Shift+ArrowRight", "Shift+ArrowLeft"],
        "Next and previous source line",
        |stores, forwards| next(stores, Stop::Line, forwards),
    ),
    bind(
        &["o", "O"],
        "The same, but over calls",
        |stores, forwards| stores.run.go(Move::Over { forwards }),
    ),
    bind(
        &[".", ","],
        "Next and previous phase",
        |stores, forwards| next(stores, Stop::Phase, forwards),
    ),
    bind(
        &["]", "["],
        "Next and previous branch or vote",
        |stores, forwards| next(stores, Stop::BranchOrVote, forwards),
    ),
    bind(
        &["c", "C"],
        "Next and previous breakpoint",
        |stores, forwards| stores.run.act(RunAction::NextBreakpoint { forwards }),
    ),
    bind(
        &["b"],
        "Set or clear a breakpoint on this line (F9 in the editor)",
        |stores, _| stores.run.act(RunAction::ToggleBreakpoint(None)),
    ),
    bind(
        &["Home", "End"],
        "Start and end of the run",
        |stores, is_start| stores.run.go(Move::To(if is_start { 0 } else { u64::MAX })),
    ),
    bind(&[" "], "Play or pause", |stores, _| {
        stores.run.act(RunAction::TogglePlay)
    }),
    bind(
        &["+", "-"],
        "Faster and slower",
        |Stores { run, .. }, is_faster| {
            run.set_speed(
                run.playback
                    .get_untracked()
                    .speed
                    .saturating_add_signed(sign(is_faster)),
            )
        },
    ),
    bind(&["w", "W"], "Next and previous warp", |stores, forwards| {
        stores.run.go(Move::NextWarp { forwards })
    }),
    bind(
        &["n", "p"],
        "Next and previous page of the lesson",
        |stores, forwards| stores.document.send(Command::TurnPage(sign(forwards))),
    ),
    bind(&["r"], "Reveal the answer", |stores, _| {
        stores.run.act(RunAction::Reveal(None))
    }),
    bind(
        &["Ctrl+z", "Ctrl+Z"],
        "Undo and redo: typing, knobs and the launch",
        |stores, is_undo| {
            // A field shows what was typed into it for as long as it has the focus.
            browser::blur("textarea:focus");
            stores.document.send(if is_undo {
                Command::Undo
            } else {
                Command::Redo
            });
        },
    ),
    bind(&["m"], "Mark this moment for a lecture", |stores, _| {
        stores.run.act(RunAction::MarkMoment)
    }),
    bind(
        &["f"],
        "Present, or stop presenting",
        |Stores {
             document, chrome, ..
         },
         _| {
            present::present(
                document,
                chrome,
                !document.peek(|document| document.is_presenting),
            )
        },
    ),
    bind(&["?"], "This list", |stores, _| {
        stores.chrome.dialog.set(Some(Dialog::Help))
    }),
];

/// As [`Binding::keys`] spells it.
fn name_of(event: &KeyboardEvent) -> Option<String> {
    let key = event.key();
    // AltGr types brackets on many keyboards, and shows up as Ctrl and Alt together.
    let is_bracket = ["[", "]"].contains(&key.as_str()) && !event.meta_key();
    if (event.ctrl_key() || event.meta_key() || event.alt_key()) && !is_bracket {
        return match key.to_lowercase().as_str() {
            _ if event.alt_key() => None,
            "z" if !event.shift_key() => Some("Ctrl+z".into()),
            "z" | "y" => Some("Ctrl+Z".into()),
            _ => None,
        };
    }
    Some(match key.as_str() {
        "=" => "+".into(),
        _ if event.shift_key() && key.len() > 1 => format!("Shift+{key}"),
        _ => key,
    })
}

/// Whether the focused control has its own use for this key.
fn is_taken(event: &KeyboardEvent, key: &str, is_presenting: bool) -> bool {
    let within = |selector: &str| browser::is_within(event, selector);
    let is_typing = within("textarea, input:not([type=range], [type=radio]), .cm-editor");
    match key {
        _ if event.default_prevented() || within("dialog") => true,
        "PageDown" | "PageUp" => within("textarea, .cm-editor") && !is_presenting,
        "Ctrl+z" | "Ctrl+Z" => is_typing && !within(".knobs, .launch"),
        _ if is_typing => true,
        " " => within("select, input:not(.position), button, a, summary"),
        _ => key.len() > 1 && within("select, input:not(.position)"),
    }
}

fn press(stores: Stores, event: &KeyboardEvent) {
    let Some(key) = name_of(event) else { return };
    if is_taken(
        event,
        &key,
        stores.document.peek(|document| document.is_presenting),
    ) {
        return;
    }
    if key == "Escape" && browser::find(":popover-open").is_none() {
        return present::present(stores.document, stores.chrome, false);
    }
    for binding in BINDINGS {
        if let Some(position) = binding.keys.iter().position(|known| *known == key) {
            event.prevent_default();
            (binding.action)(stores, position == 0);
        }
    }
}

pub fn listen() {
    let stores = Stores {
        document: expect_context(),
        run: expect_context(),
        chrome: expect_context(),
    };
    // A control that was used with the pointer lets go of the focus, so that the keys work at once.
    let used_pointer = StoredValue::new(false);
    let let_go = move |controls: &str| {
        if used_pointer.get_value() {
            browser::blur(controls);
        }
    };
    let _ = use_event_listener(window(), ev::keydown, move |event| {
        used_pointer.set_value(false);
        press(stores, &event);
    });
    let _ = use_event_listener(window(), ev::pointerdown, move |_| {
        used_pointer.set_value(true)
    });
    let _ = use_event_listener(window(), ev::click, move |_| {
        let_go("button:focus:not([popovertarget], dialog *, .cm-editor *)")
    });
    let _ = use_event_listener(window(), ev::change, move |_| {
        let_go(":is(select, input[type=range]):focus:not(dialog *)")
    });
}
