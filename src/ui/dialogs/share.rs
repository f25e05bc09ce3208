//! The link, also as a QR code and as a frame, and the run as pictures, pages and a table.

use super::{NumberField, Printing};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::document::Document;
use crate::export::{Choice, embed, qr};
use crate::figure::Panel;
use crate::figure::palette::Theme;
use crate::runner::{LinkFile, Task};
use crate::ui::engine::{TaskSlot, TaskState, use_task};
use crate::ui::present::PanelChoice;
use crate::ui::stores::{Appearance, Chrome, Dialog, DocumentStore, Messages, RunStore};
use crate::ui::widgets::{ErrorNote, Explained, Menu, TaskStatus, options};
use crate::ui::{browser, files};
use leptos::either::Either;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// How many steps are offered for printing at first.
const FIRST_PAGES: u64 = 12;

/// The fragment, if a room or a course page may have it.
fn use_public_fragment() -> Memo<Result<String>> {
    let run: RunStore = expect_context();
    expect_context::<DocumentStore>().select(move |document| {
        run.scene.track();
        let link = document.link();
        if link.is_private() {
            bail!(None, "this link holds your reference kernel or private inputs";
                "under Teach, copy the students' link, and share that");
        }
        link.encode()
    })
}

/// Black on white in either theme, since not every scanner reads the reverse.
#[component]
fn QrCode(fragment: Memo<Result<String>>) -> impl IntoView {
    move || match fragment
        .get()
        .and_then(|fragment| qr::code(&(browser::site() + &fragment)))
    {
        Ok(qr::Code { side, squares }) => Either::Left(view! {
            <svg
                class="qr"
                role="img"
                aria-label="QR code of the link"
                viewBox=format!("0 0 {side} {side}")
            >
                <path d=squares />
            </svg>
        }),
        Err(error) => Either::Right(view! {
            <p class="banner warning">
                <span>
                    <Explained error />
                </span>
            </p>
        }),
    }
}

#[component]
pub fn ForRoom() -> impl IntoView {
    const LONGEST_TO_TYPE: usize = 120;
    let fragment = use_public_fragment();
    let address = move || {
        Some(browser::site() + &fragment.get().ok()?)
            .filter(|address| address.len() <= LONGEST_TO_TYPE)
    };
    view! {
        <QrCode fragment />
        <p class="address">{address}</p>
    }
}

#[component]
fn Part(name: &'static str, about: &'static str, children: Children) -> impl IntoView {
    view! {
        <div>
            <h3>{name}</h3>
            <p class="hint">{about}</p>
            {children()}
        </div>
    }
}

#[component]
pub fn Share() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let messages: Messages = expect_context();
    let chrome: Chrome = expect_context();
    let task = use_task();
    let fragment = use_public_fragment();
    let snippet = document.select(move |document| {
        Ok(embed::snippet(
            &browser::site(),
            &fragment.get()?,
            document.title(),
        ))
    });
    let about_picture = if document.peek(Document::has_open_question) {
        "As it stands at this step. It shows the whole run, so it may answer the open question."
    } else {
        "As it stands at this step."
    };
    view! {
        <div class="halves">
            <Part name="Link" about="It holds everything, and opens at this very step.">
                <div class="actions">
                    <button
                        type="button"
                        class="primary"
                        autofocus
                        on:click=move |_| messages.copy_link(&document.peek(Document::link))
                    >
                        "Copy link"
                    </button>
                    <button type="button" on:click=move |_| chrome.dialog.set(Some(Dialog::QrCode))>
                        "Enlarge the code"
                    </button>
                    <p class="right" role="status">
                        {messages.toast}
                    </p>
                </div>
                <ErrorNote error=messages.notice />
                <QrCode fragment />
            </Part>
            <div class="stacked">
                <Part name="Panels" about="What a presentation, a frame and a picture show.">
                    <PanelChoice />
                </Part>
                <Part name="Embed" about="A frame for slides and course pages.">
                    <div class="actions">
                        <input
                            aria-label="Embed snippet"
                            readonly
                            prop:value=move || snippet.get().unwrap_or_default()
                        />
                        <button
                            type="button"
                            on:click=move |_| messages.copy(snippet.get(), "Snippet copied")
                        >
                            "Copy snippet"
                        </button>
                    </div>
                </Part>
                <Part name="Picture" about=about_picture>
                    <Pictures task />
                </Part>
                <Part name="Range" about="A page or a row for each step of this warp.">
                    <Range task />
                </Part>
                <TaskStatus task />
            </div>
        </div>
    }
}

#[component]
fn Pictures(task: TaskSlot) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let theme = expect_context::<Appearance>().theme;
    let chosen = RwSignal::new(String::new());
    let make = move |deliver: fn(String, String, TaskSlot)| {
        let panel: Option<Panel> = chosen.read().parse().ok();
        let choice = Choice {
            panel,
            step: None,
            theme: Theme {
                is_projected: false,
                ..theme.get()
            },
        };
        let ending = panel.map_or(String::new(), |panel| format!("-{}", panel.name()));
        let stem = document.peek(Document::file_stem) + &ending;
        let link = LinkFile::of(&document.peek(Document::link));
        task.make_text(Task::Figure(link, choice), move |svg| {
            deliver(stem.clone(), svg, task)
        });
    };
    let as_svg =
        |stem, svg: String, _| files::download(&format!("{stem}.svg"), "image/svg+xml", &svg);
    let as_png = |stem, svg: String, task: TaskSlot| {
        spawn_local(async move {
            if files::download_png(&format!("{stem}.png"), &svg)
                .await
                .is_none()
            {
                let refused = Diagnostic::new("the browser could not make a PNG")
                    .hint("save the picture as SVG");
                task.state.try_set(TaskState::Failed(refused));
            }
        });
    };
    let has_picture = document.peek(|document| !document.draft.pictures.is_empty());
    let panels = Panel::STAGE
        .into_iter()
        .filter(|&panel| has_picture || panel != Panel::Picture);
    let panels = options(
        [("", "All that is shown")]
            .into_iter()
            .chain(panels.map(|panel| (panel.name(), panel.title()))),
    );
    view! {
        <div class="actions">
            <Menu
                label="Which picture"
                options=panels
                value=chosen
                choose=move |name| chosen.set(name)
            />
            <button type="button" on:click=move |_| make(as_svg)>
                "Save as SVG"
            </button>
            <button type="button" on:click=move |_| make(as_png)>
                "Save as PNG"
            </button>
        </div>
    }
}

#[component]
fn Range(task: TaskSlot) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let scene = expect_context::<RunStore>().scene.get_untracked();
    let steps = scene.as_ref().map_or(0, |scene| scene.last_position);
    let now = scene
        .filter(|scene| !scene.is_racing)
        .map_or(0, |scene| scene.position);
    let first = if steps <= FIRST_PAGES || now == steps {
        0
    } else {
        now
    };
    let from = RwSignal::new(first);
    let to = RwSignal::new(steps.min(first + FIRST_PAGES));
    let link = move || LinkFile::of(&document.peek(Document::link));
    let stem = move || document.peek(Document::file_stem);
    let table = move |steps| {
        task.make_text(Task::Table(link(), steps), move |text| {
            files::download(&format!("{}.csv", stem()), "text/csv", &text)
        })
    };
    view! {
        <div class="actions">
            <NumberField name="From step" value=from />
            <NumberField name="To step" value=to />
            <Printing
                task
                name="pages"
                file=format!("{}.html", stem())
                make=move || Task::Pages(link(), from.get()..=to.get())
            />
            <button
                type="button"
                aria-label="Save the range as CSV"
                on:click=move |_| table(from.get()..=to.get())
            >
                "CSV"
            </button>
            <button type="button" on:click=move |_| table(0..=u64::MAX)>
                "Whole trace as CSV"
            </button>
        </div>
    }
}
