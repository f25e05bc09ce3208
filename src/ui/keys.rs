//! The keyboard. One table both runs the keys and lists them.

use super::prelude::*;
use super::state::Dialog;
use crate::machine::WarpId;
use crate::trace::{Goal, Stop};

/// A pair of keys that do one thing forwards and backwards, or a single key.
pub struct Binding {
    /// As `KeyboardEvent.key` names them, after `Shift+` where that matters.
    pub keys: &'static [&'static str],
    pub does: &'static str,
    /// Is told whether it was the first key.
    action: fn(App, bool),
}

fn sign(forwards: bool) -> isize {
    if forwards { 1 } else { -1 }
}

pub const BINDINGS: &[Binding] = &[
    Binding {
        keys: &["ArrowRight", "ArrowLeft"],
        does: "Step, and back",
        action: |app, on| app.step_by(sign(on) as i64),
    },
    Binding {
        keys: &["PageDown", "PageUp"],
        does: "The same, for a clicker. In a lecture: next and previous moment",
        action: |app, on| app.click_on(on),
    },
    Binding {
        keys: &["Shift+ArrowRight", "Shift+ArrowLeft"],
        does: "Next and previous source line",
        action: |app, on| app.go_to_next(Stop::Line, on),
    },
    Binding {
        keys: &["o", "O"],
        does: "The same, but over calls",
        action: |app, on| app.step_over(on),
    },
    Binding {
        keys: &[".", ","],
        does: "Next and previous phase: the whole block to a barrier",
        action: |app, on| app.go_to_next(Stop::Phase, on),
    },
    Binding {
        keys: &["]", "["],
        does: "Next and previous branch or vote",
        action: |app, on| app.go_to_next(Stop::BranchOrVote, on),
    },
    Binding {
        keys: &["c", "C"],
        does: "Next and previous breakpoint",
        action: |app, on| app.go_to_next(app.breakpoint(), on),
    },
    Binding {
        keys: &["b"],
        does: "Set or clear a breakpoint on this line (F9 in the editor)",
        action: |app, _| app.when_ready(move || toggle_breakpoint(app)),
    },
    Binding {
        keys: &["Home", "End"],
        does: "Start and end of the run",
        action: |app, start| app.go_to(if start { 0 } else { u64::MAX }),
    },
    Binding {
        keys: &[" "],
        does: "Play or pause",
        action: |app, _| app.toggle_play(),
    },
    Binding {
        keys: &["+", "-"],
        does: "Faster and slower",
        action: |app, on| app.change_speed(sign(on)),
    },
    Binding {
        keys: &["w", "W"],
        does: "Next and previous warp",
        action: |app, on| app.when_ready(move || next_warp(app, on)),
    },
    Binding {
        keys: &["n", "p"],
        does: "Next and previous page of the lesson",
        action: |app, on| app.turn_page(sign(on)),
    },
    Binding {
        keys: &["r"],
        does: "Reveal the answer",
        action: |app, _| app.reveal(None),
    },
    Binding {
        keys: &["m"],
        does: "Mark this moment for a lecture",
        action: |app, _| app.mark_moment(),
    },
    Binding {
        keys: &["f"],
        does: "Present, or stop presenting",
        action: |app, _| app.present(!app.view.presenting.get()),
    },
    Binding {
        keys: &["?"],
        does: "This list",
        action: |app, _| app.view.dialog.set(Some(Dialog::Help)),
    },
];

fn toggle_breakpoint(app: App) {
    let line = app.of_moment(|moment| {
        moment
            .event
            .map(|event| moment.trace.job().program.at(event.pc).line)
    });
    line.into_iter()
        .for_each(|line| app.toggle_breakpoint(line));
}

fn next_warp(app: App, forwards: bool) {
    let Some(trace) = app.run.trace.get() else {
        return;
    };
    let (
        WarpId {
            launch,
            block,
            warp,
        },
        per_block,
    ) = (trace.followed, trace.by_warp.len() as u32);
    let index = (block * per_block + warp).saturating_add_signed(sign(forwards) as i32);
    if u64::from(index / per_block) < trace.job().launches[launch as usize].grid.count() {
        app.follow(
            WarpId {
                launch,
                block: index / per_block,
                warp: index % per_block,
            },
            Goal::Step(app.run.position.get()),
        );
    }
}

/// Whether the focused control has its own use for this key.
fn is_taken(event: &KeyboardEvent) -> bool {
    let within = |selector: &str| browser::is_within(event, selector);
    let key = event.key();
    if key.starts_with("Page") {
        return within("dialog") || within("textarea") && !app().view.presenting.get();
    }
    event.default_prevented()
        || within("textarea, input:not([type=range]), dialog")
        || within("select, input:not(.position)") && (key.len() > 1 || key == " ")
        || within("button, a, summary") && key == " "
}

fn press(event: &KeyboardEvent) {
    // AltGr types brackets on many keyboards, and shows up as Ctrl and Alt together.
    let is_bracket = ["[", "]"].contains(&event.key().as_str());
    if event.meta_key() || (event.ctrl_key() || event.alt_key()) && !is_bracket || is_taken(event) {
        return;
    }
    let key = match event.key() {
        key if key == "Escape" && browser::find(":popover-open").is_none() => {
            return app().present(false);
        }
        key if key == "=" => "+".into(),
        key if event.shift_key() && key.len() > 1 => format!("Shift+{key}"),
        key => key,
    };
    let found = BINDINGS.iter().find_map(|binding| {
        Some((
            binding,
            binding.keys.iter().position(|known| *known == key)?,
        ))
    });
    if let Some((binding, position)) = found {
        event.prevent_default();
        (binding.action)(app(), position == 0);
    }
}

pub fn listen() {
    browser::listen("keydown", press);
    // A control that was used with the pointer lets go of the focus, so that the keys work at once.
    let used_pointer = Signal::new(false);
    browser::listen("pointerdown", move |_: &Event| used_pointer.set(true));
    browser::listen("keydown", move |_: &Event| used_pointer.set(false));
    for (event, controls) in [
        ("click", "button:focus:not([popovertarget], dialog *)"),
        (
            "change",
            ":is(select, input[type=range]):focus:not(dialog *)",
        ),
    ] {
        browser::listen(event, move |_: &Event| {
            _ = browser::find(controls)
                .filter(|_| used_pointer.get())
                .map(|focused| focused.blur())
        });
    }
    browser::listen("fullscreenchange", |_: &Event| {
        _ = document()
            .fullscreen_element()
            .is_none()
            .then(|| app().present(false))
    });
}
