//! What a presentation shows, how large, and in which theme.

use super::header::popover;
use super::prelude::*;
use super::state::Dialog;
use super::storage;
use crate::figure::{Panel, Picture};
use crate::lessons::Show;

/// In percent.
const SCALES: [u32; 9] = [60, 70, 80, 90, 100, 110, 125, 150, 200];
const USUAL_SCALE: u32 = 100;

/// The page's own, which the style sheets lay it out by. `:has()` would cost them time at every step.
pub fn classes(app: App) -> String {
    let (is_presenting, is_embedded) = (app.view.presenting.get(), storage::is_embedded());
    let (draft, show) = (app.doc.draft.read(), app.view.show.get());
    let modes = [
        (draft.is_checked(), " checking"),
        (!draft.pictures.is_empty(), " pictured"),
        (
            draft
                .pictures
                .iter()
                .any(|picture| !matches!(picture, Picture::Queues(_))),
            " phased",
        ),
        (is_presenting, " presenting"),
        (is_embedded, " embedded"),
        (app.view.authoring.get() && !is_presenting, " authoring"),
    ];
    let hidden = app.view.hidden.get();
    // Two charts need the whole width of a projector.
    let is_left_out = |panel: &Panel| {
        (is_presenting || is_embedded) && hidden.iter().any(|name| name == panel.name())
            || is_presenting && show == Show::Chart && *panel == Panel::Kernel
    };
    let without = Panel::AROUND
        .into_iter()
        .chain(Panel::VIEWS)
        .filter(is_left_out)
        .map(|panel| format!(" without-{}", panel.name()));
    modes
        .into_iter()
        .filter(|mode| mode.0)
        .map(|mode| mode.1.into())
        .chain(without)
        .fold("app".into(), |all: String, class: String| all + &class)
}

/// A stored choice, which the style sheets read as `data-NAME` on the root.
fn setting(name: &'static str) -> Signal<String> {
    let value = Signal::new(storage::get(name).unwrap_or_default());
    effect(move || {
        if let Some(root) = browser::find(":root") {
            let _ = root.set_attribute(&format!("data-{name}"), &value.read());
            let _ = root
                .style()
                .set_property(&format!("--{name}"), &value.read());
        }
    });
    value
}

thread_local! {
    static THEME: Signal<String> = setting("theme");
    static SCALE: Signal<String> = setting("scale");
}

/// Must be called before any view that comes and goes, since the settings belong to the caller.
pub fn apply_settings() {
    THEME.with(|_| ());
    SCALE.with(|_| ());
    // Only the root can set the size of a rem.
    effect(|| {
        let modes = [
            (app().view.presenting.get(), "projected"),
            (app().view.authoring.get(), "compact"),
        ];
        let mode = modes.iter().find(|mode| mode.0).map_or("", |mode| mode.1);
        browser::find(":root")
            .iter()
            .for_each(|root| root.set_class_name(mode));
    });
}

pub fn is_dark() -> bool {
    let by_system = || {
        window()
            .match_media("(prefers-color-scheme: dark)")
            .ok()
            .flatten()
            .is_some_and(|query| query.matches())
    };
    THEME.with(|theme| *theme.peek() == "dark" || *theme.peek() != "light" && by_system())
}

pub fn theme_choice() -> View {
    let theme = THEME.with(|theme| *theme);
    live(move || {
        let choice = |(value, name): (&'static str, &str)| {
            button(name)
                .state("aria-pressed", *theme.read() == value)
                .click(move || {
                    storage::set("theme", value);
                    theme.set(value.into());
                })
        };
        captioned(
            "Theme",
            el("span.joined.wide").role("group", "Theme").each(
                [("", "System"), ("light", "Light"), ("dark", "Dark")]
                    .into_iter()
                    .map(choice),
            ),
        )
    })
}

pub fn panel_choice() -> View {
    let hidden = app().view.hidden;
    let choice = move |panel: Panel| {
        let is_shown = hidden.read().iter().all(|name| name != panel.name());
        let toggle = move |names: &mut Vec<String>| {
            if is_shown {
                names.push(panel.name().into())
            } else {
                names.retain(|name| name != panel.name())
            }
        };
        checkbox(panel.title(), is_shown).click(move || hidden.update(toggle))
    };
    live(move || {
        el("div.choices")
            .role("group", "Panels to show")
            .each(Panel::AROUND.into_iter().chain(Panel::VIEWS).map(choice))
    })
}

/// What the header holds while presenting.
pub fn tools() -> View {
    let (app, scale) = (app(), SCALE.with(|scale| *scale));
    if !app.view.presenting.get() {
        return list();
    }
    let percent = scale.read().parse().unwrap_or(USUAL_SCALE);
    let turn = |name: &str, path: &str, to: Option<u32>| {
        icon_button("square", name, path)
            .class_if(to.is_none(), "spent")
            .set("title", name)
            .click(move || {
                storage::set("scale", &to.unwrap_or(percent).to_string());
                scale.set(to.unwrap_or(percent).to_string());
            })
    };
    let size = el("span.scale")
        .role("group", "Scale")
        .child(turn(
            "Smaller",
            icons::MINUS,
            SCALES.into_iter().rfind(|&other| other < percent),
        ))
        .child(el("span").text(&format!("{percent}%")))
        .child(turn(
            "Larger",
            icons::PLUS,
            SCALES.into_iter().find(|&other| other > percent),
        ));
    el("span.tools")
        .child(size)
        .child(popover(
            "panels",
            "Panels",
            el("div.menu").child(panel_choice()).child(theme_choice()),
        ))
        .child(button("QR code").click(move || app.view.dialog.set(Some(Dialog::QrCode))))
}
