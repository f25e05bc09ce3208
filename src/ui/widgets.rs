//! Small parts that several panels use.

use super::browser;
use super::reactive::{Signal, effect};
use super::view::{Handle, View, el, list, live};
use crate::diagnostic::{Diagnostic, Result};
use std::rc::Rc;
use web_sys::{Event, KeyboardEvent};

/// Text in which code stands between backticks. All of it stays text.
pub fn prose(text: &str) -> View {
    let add = |view: View, (index, part): (usize, &str)| {
        if index % 2 == 0 {
            view.text(part)
        } else {
            view.child(el("code").text(part))
        }
    };
    text.split('`').enumerate().fold(list(), add)
}

/// The engine's messages are clauses, as compilers write them.
pub fn sentence(clause: &str) -> String {
    let mut text = clause.to_string();
    text.get_mut(..1)
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    if text.is_empty() || text.ends_with(['.', '?']) {
        text
    } else {
        text + "."
    }
}

pub fn explained(error: &Diagnostic) -> View {
    let hint = sentence(error.hint.as_deref().unwrap_or_default());
    list()
        .child(el("strong").child(prose(&sentence(&error.message))))
        .text(" ")
        .child(el("span.hint").child(prose(&hint)))
}

pub fn error_note(error: &Option<Diagnostic>) -> View {
    list().maybe(error.as_ref().map(|error| {
        el("p.field-error")
            .role("alert", "")
            .child(explained(error))
    }))
}

/// A line drawing on a 16 by 16 grid.
pub fn icon(path: &str) -> View {
    el("svg.icon")
        .set("viewBox", "0 0 16 16")
        .state("aria-hidden", true)
        .child(el("path").set("d", path))
}

pub mod icons {
    pub const LEFT: &str = "M10 3.5 5.5 8l4.5 4.5";
    pub const RIGHT: &str = "M6 3.5 10.5 8 6 12.5";
    pub const DOWN: &str = "M4 6l4 4 4-4";
    pub const UP: &str = "M4 10l4-4 4 4";
    pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
    pub const TICK: &str = "M3 8.5 6.5 12 13 4.5";
    pub const RESTART: &str = "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3";
    pub const PLUS: &str = "M8 3.5v9M3.5 8h9";
    pub const MINUS: &str = "M3.5 8h9";
}

pub fn button(text: &str) -> View {
    el("button").set("type", "button").text(text)
}

pub fn icon_button(class: &str, name: &str, path: &str) -> View {
    el("button").class(class).label(name).child(icon(path))
}

pub fn checkbox(text: &str, is_on: bool) -> View {
    el("button.checkbox")
        .role("checkbox", "")
        .state("aria-checked", is_on)
        .child(icon(icons::TICK))
        .text(text)
}

/// An entry of a legend. `class` gives its swatch a cell's look.
pub fn swatch(class: &str, name: &str) -> View {
    el("span").child(el("i").class(class)).text(name)
}

/// A text box that takes effect as it is typed in. What `commit` refuses stays, with the reason under it.
/// `value` is what it shows while it is not being typed in.
pub fn field(label: &str, value: &str, commit: impl Fn(&str) -> Result<()> + 'static) -> View {
    text_box(label, value, "", Rc::new(commit))
}

/// Likewise, with room for a list.
pub fn long_field(label: &str, value: &str, commit: impl Fn(&str) -> Result<()> + 'static) -> View {
    text_box(label, value, "long", Rc::new(commit))
}

/// Likewise, for words, of which any will do.
pub fn words_field(
    label: &str,
    value: &str,
    is_long: bool,
    commit: impl Fn(String) + 'static,
) -> View {
    let commit = move |text: &str| {
        commit(text.into());
        Ok(())
    };
    text_box(
        label,
        value,
        if is_long { "long words" } else { "words" },
        Rc::new(commit),
    )
}

type Commit = Rc<dyn Fn(&str) -> Result<()>>;

/// What the user last typed, and why it was refused. Only one box is typed in at a time.
#[derive(Clone, PartialEq)]
pub struct Typed {
    label: String,
    text: String,
    /// The box's value at that time. Refused text stays until that changes.
    value: String,
    error: Option<Diagnostic>,
}

fn text_box(label: &str, value: &str, class: &'static str, commit: Commit) -> View {
    let (label, value, typed) = (
        label.to_string(),
        value.to_string(),
        super::state::app().view.typed,
    );
    let is_long = class.starts_with("long");
    live(move || {
        let typed_now = typed.read();
        let has_focus = || {
            browser::focused()
                .is_some_and(|focused| focused.get_attribute("aria-label").as_ref() == Some(&label))
        };
        let own = Option::as_ref(&typed_now).filter(|own| {
            own.label == label && (has_focus() || own.error.is_some() && own.value == value)
        });
        let (commit, name, before) = (commit.clone(), label.clone(), value.clone());
        let input = el("textarea")
            .class(class)
            .label(&label)
            .set("rows", if is_long { "2" } else { "1" })
            .state("aria-invalid", own.is_some_and(|own| own.error.is_some()))
            .set_if(!class.ends_with("words"), "spellcheck", "false")
            .set_if(!class.ends_with("words"), "autocapitalize", "off")
            .set(".value", own.map_or(&value, |own| &own.text))
            .on("input", move |event: &Event| {
                let text = browser::value(event);
                typed.set(Some(Typed {
                    label: name.clone(),
                    error: commit(&text).err(),
                    text,
                    value: before.clone(),
                }));
            })
            .on("blur", move |_: &Event| {
                typed.update(|typed| _ = typed.take_if(|typed| typed.error.is_none()))
            })
            .on("keydown", move |event: &KeyboardEvent| {
                match event.key().as_str() {
                    "Enter" if !is_long => event.prevent_default(),
                    "Escape" => {
                        _ = browser::find("textarea:focus:not(dialog *)").map(|own| own.blur())
                    }
                    _ => {}
                }
            });
        el("span.field")
            .child(input)
            .maybe(own.and_then(|own| Some(refusal(own.error.as_ref()?, &own.text))))
    })
}

fn refusal(error: &Diagnostic, text: &str) -> View {
    let place = error
        .span
        .filter(|span| text.len() > 3 && text.get(span.range()).is_some())
        .map(|span| {
            let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
            let before: String = before
                .chars()
                .skip(before.chars().count().saturating_sub(14))
                .collect();
            let after: String = after.chars().take(14).collect();
            el("code.place")
                .text(&before)
                .child(el("mark").text(&span.excerpt(text)))
                .text(&after)
        });
    el("span.field-error")
        .role("alert", "")
        .maybe(place)
        .child(explained(error))
}

pub fn option(value: &str, label: &str) -> View {
    el("option").set("value", value).text(label)
}

/// A native menu, to add [`option`]s to. It shows `value` again if choosing does not change that.
pub fn menu(label: &str, value: &str, choose: impl Fn(&str) + 'static) -> View {
    fn erased(label: &str, value: &str, choose: Box<dyn Fn(&str)>) -> View {
        let before = value.to_string();
        el("select")
            .label(label)
            .set(".value", value)
            .on("change", move |event: &Event| {
                let chosen = browser::value(event);
                browser::target(event)
                    .iter()
                    .for_each(|menu| browser::set_value(menu, &before));
                choose(&chosen);
            })
    }
    erased(label, value, Box::new(choose))
}

/// A control under its name, which the control repeats for screen readers.
pub fn captioned(name: &str, control: View) -> View {
    el("div.captioned")
        .child(el("small").state("aria-hidden", true).text(name))
        .child(control)
}

/// Work that is under way, with the share of it that is done if that is known.
pub fn progress(text: &str, share: Option<f64>, cancel: impl Fn() + 'static) -> View {
    let bar = el("progress").label("Progress").set_if(
        share.is_some(),
        "value",
        &share.unwrap_or(0.0).to_string(),
    );
    el("div.banner")
        .child(el("p").text(text))
        .child(bar)
        .child(button("Cancel").click(cancel))
}

/// The rows of a long list that are in view. Rows are `ROW_REM` high.
#[derive(Clone, Copy)]
pub struct Scroller {
    pub element: Handle,
    top: Signal<u32>,
    /// The row to bring into view again, once a scenario that is opening has been drawn.
    wanted: Signal<Option<u32>>,
}

impl Scroller {
    const ROW_REM: f64 = 1.375;
    const ROWS: u32 = 160;

    pub fn new() -> Self {
        let scroller = Self {
            element: Handle::default(),
            top: Signal::new(0),
            wanted: Signal::new(None),
        };
        effect(move || {
            if let (false, Some(row)) = (super::pace::busy().get(), *scroller.wanted.peek()) {
                scroller.reveal(row);
            }
        });
        scroller
    }

    /// A style that sets a length to so many rows.
    pub fn style(property: &str, rows: u32) -> String {
        format!("{property}:{}rem", f64::from(rows) * Self::ROW_REM)
    }

    pub fn row_at(pixels: f64) -> u32 {
        (pixels / (Self::ROW_REM * browser::rem())) as u32
    }

    pub fn attach(self, view: View) -> View {
        // Moving in large steps means that most scrolling redraws nothing.
        let scrolled = move |element: &web_sys::HtmlElement| {
            self.top
                .change((Self::row_at(element.scroll_top().into()) / 32).saturating_sub(1) * 32)
        };
        view.handle(self.element).on("scroll", move |_: &Event| {
            self.element.peek().iter().for_each(scrolled)
        })
    }

    pub fn visible(self, rows: u32) -> std::ops::Range<u32> {
        self.top.get().min(rows)..(self.top.get() + Self::ROWS).min(rows)
    }

    /// Keeps the row that `row` gives in view.
    pub fn follow(self, row: impl Fn() -> Option<u32> + 'static) {
        effect(move || row().into_iter().for_each(|row| self.reveal(row)));
    }

    fn reveal(self, row: u32) {
        self.wanted.set(super::pace::busy().peek().then_some(row));
        let Some(element) = self.element.get() else {
            return;
        };
        let height = Self::ROW_REM * browser::rem();
        let (at, top, room) = (
            f64::from(row) * height,
            f64::from(element.scroll_top()),
            f64::from(element.client_height()),
        );
        if at < top || at + 2.0 * height > top + room {
            element.set_scroll_top((at - room / 3.0) as i32);
        }
    }
}
