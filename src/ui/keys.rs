//! The keyboard. One table both runs the keys and lists them.

use super::browser;
use super::state::App;
use crate::machine::WarpId;
use crate::trace::{Goal, Stop};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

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
        does: "The same, for a clicker",
        action: |app, on| app.step_by(sign(on) as i64),
    },
    Binding {
        keys: &["Shift+ArrowRight", "Shift+ArrowLeft"],
        does: "Next and previous source line",
        action: |app, on| app.go_to_next(Stop::Line, on),
    },
    Binding { keys: &["o", "O"], does: "The same, but over calls", action: |app, on| app.step_over(on) },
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
        action: |app, _| toggle_breakpoint(app),
    },
    Binding {
        keys: &["Home", "End"],
        does: "Start and end of the run",
        action: |app, start| app.go_to(if start { 0 } else { u64::MAX }),
    },
    Binding { keys: &[" "], does: "Play or pause", action: |app, _| app.toggle_play() },
    Binding { keys: &["+", "-"], does: "Faster and slower", action: |app, on| app.change_speed(sign(on)) },
    Binding { keys: &["w", "W"], does: "Next and previous warp", action: next_warp },
    Binding {
        keys: &["n", "p"],
        does: "Next and previous page of the lesson",
        action: |app, on| app.turn_page(sign(on)),
    },
    Binding { keys: &["?"], does: "This list", action: |app, _| app.view.help.set(true) },
];

fn toggle_breakpoint(app: App) {
    let line = app.of_moment(|moment| moment.event.map(|event| moment.trace.job().program.at(event.pc).line));
    line.into_iter().for_each(|line| app.toggle_breakpoint(line));
}

fn next_warp(app: App, forwards: bool) {
    let Some(trace) = app.run.trace.get() else { return };
    let (WarpId { launch, block, warp }, per_block) = (trace.followed, trace.by_warp.len() as u32);
    let index = (block * per_block + warp).saturating_add_signed(sign(forwards) as i32);
    if u64::from(index / per_block) < trace.job().launches[launch as usize].grid.count() {
        app.follow(
            WarpId { launch, block: index / per_block, warp: index % per_block },
            Goal::Step(app.run.position.get()),
        );
    }
}

/// Whether the focused control has its own use for this key.
fn is_taken(event: &KeyboardEvent) -> bool {
    let within = |selector: &str| {
        browser::target(event).is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
    };
    let key = event.key();
    let is_clicker = key.starts_with("Page");
    event.default_prevented()
        || within("textarea, input:not([type=range]), dialog")
        || within("select, input:not(.position)") && !is_clicker && (key.len() > 1 || key == " ")
        || within("button, a, summary") && key == " "
}

pub fn listen(app: App) {
    window_event_listener(leptos::ev::keydown, move |event| {
        // AltGr types brackets on many keyboards, and shows up as Ctrl and Alt together.
        let is_shortcut = event.meta_key()
            || event.ctrl_key() != event.alt_key() && event.key() != "[" && event.key() != "]";
        if is_shortcut || is_taken(&event) {
            return;
        }
        let key = match event.key() {
            key if key == "Escape" => return app.present(false),
            key if key == "=" => "+".into(),
            key if event.shift_key() && key.len() > 1 => format!("Shift+{key}"),
            key => key,
        };
        let found = BINDINGS
            .iter()
            .find_map(|binding| Some((binding, binding.keys.iter().position(|known| *known == key)?)));
        if let Some((binding, position)) = found {
            event.prevent_default();
            untrack(|| (binding.action)(app, position == 0));
        }
    });
    // A control that was used with the pointer lets go of the focus, so that the keys work at once.
    let used_pointer = StoredValue::new(false);
    window_event_listener(leptos::ev::pointerdown, move |_| used_pointer.set_value(true));
    window_event_listener(leptos::ev::keydown, move |_| used_pointer.set_value(false));
    for (event, controls) in
        [("click", "button:not([popovertarget])"), ("change", "select, input[type=range]")]
    {
        window_event_listener_untyped(event, move |_| {
            let focused = document()
                .active_element()
                .filter(|focused| used_pointer.get_value() && focused.matches(controls).unwrap_or(false));
            let _ = focused.map(|focused| focused.unchecked_into::<web_sys::HtmlElement>().blur());
        });
    }
    window_event_listener_untyped("fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() {
            app.present(false);
        }
    });
}
