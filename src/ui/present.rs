//! Presenting: what is shown, how large, and in which theme.

use super::browser;
use super::room::KernelSeatChoice;
use super::stores::{Appearance, Chrome, Dialog, DocumentStore};
use super::widgets::{Captioned, Checkbox, Choices, Glyph, IconButton, Popover};
use crate::document::{Command, CostChoice, Document, LectureEdit};
use crate::figure::Panel;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_event_listener::use_event_listener;

/// In percent.
const SCALES: [u32; 9] = [60, 70, 80, 90, 100, 110, 125, 150, 200];

pub fn present(store: DocumentStore, chrome: Chrome, is_on: bool) {
    if is_on == store.peek(|document| document.is_presenting) {
        return;
    }
    store.send(Command::Present(is_on));
    if !is_on {
        if document().fullscreen_element().is_some() {
            document().exit_fullscreen();
        }
        return;
    }
    // From the author's desk, a lecture starts at its beginning.
    if chrome.is_authoring.get_untracked()
        || store.peek(|document| document.lecture.current.is_none())
    {
        store.edit_lecture(LectureEdit::Open(0));
    }
    // Where full screen is refused, the larger layout still helps.
    spawn_local(async {
        browser::ask_for_full_screen().await;
    });
}

pub fn follow_full_screen() {
    let store: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let _ = use_event_listener(document(), ev::fullscreenchange, move |_| {
        if document().fullscreen_element().is_none() {
            present(store, chrome, false);
        }
    });
}

#[component]
pub fn ThemeChoice() -> impl IntoView {
    let appearance: Appearance = expect_context();
    view! {
        <Captioned name="Theme">
            <Choices
                label="Theme"
                choices=vec![("", "System"), ("light", "Light"), ("dark", "Dark")]
                value=appearance.chosen_theme
                choose=move |name| appearance.choose_theme(name)
                class:wide=true
            />
        </Captioned>
    }
}

#[component]
pub fn PanelChoice() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let choice = move |panel: Panel| {
        let is_off = move |document: &Document| panel == Panel::Cost && !document.shows_cost();
        let is_on = document.select(move |document| !document.hides(panel) && !is_off(document));
        let toggle = move |_| {
            document.send(match document.peek(|it| is_off(it) && !it.hides(panel)) {
                true => Command::ChooseCost(CostChoice::Shown(true)),
                false => Command::TogglePanel(panel),
            })
        };
        view! { <Checkbox text=panel.title() is_on on:click=toggle /> }
    };
    view! {
        <div class="choices" role="group" aria-label="Panels to show">
            {Panel::AROUND.into_iter().chain(Panel::STAGE).map(choice).collect_view()}
        </div>
    }
}

/// What the header holds while presenting.
#[component]
pub fn PresenterTools() -> impl IntoView {
    let appearance: Appearance = expect_context();
    let chrome: Chrome = expect_context();
    let scale = appearance.scale;
    let turn = move |label: &'static str, glyph: Glyph, to: fn(u32) -> Option<u32>| {
        let is_spent = Signal::derive(move || to(scale.get()).is_none());
        let click = move |_| appearance.choose_scale(to(scale.get()).unwrap_or(scale.get()));
        view! { <IconButton label glyph is_spent on:click=click /> }
    };
    view! {
        <span class="tools">
            <span class="scale" role="group" aria-label="Scale">
                {turn(
                    "Smaller",
                    Glyph::Minus,
                    |now| SCALES.into_iter().rfind(|&other| other < now),
                )}
                <span>{scale}"%"</span>
                {turn("Larger", Glyph::Plus, |now| SCALES.into_iter().find(|&other| other > now))}
            </span>
            <Popover id="panels" name="Panels">
                <PanelChoice />
                <KernelSeatChoice />
                <ThemeChoice />
            </Popover>
            <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::QrCode))>
                "QR code"
            </button>
        </span>
    }
}
