//! The frame of the page.

use super::author::{self, Desk};
use super::code::CodeCard;
use super::dialogs::Dialogs;
use super::header::{Header, Notices};
use super::lecture::LectureBand;
use super::lesson::LessonCard;
use super::panes::{Axis, Split, Splitter};
use super::program::ConsoleCard;
use super::room::{self, KernelSeat};
use super::stage::{FirstFinding, StageCard};
use super::stores::{self, Chrome, DocumentStore};
use super::{address, files, keys, present, storage};
use crate::figure::Panel;
use crate::figure::style::{HATCH_PERIOD, HATCH_STRIPES};
use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    stores::provide();
    address::follow();
    keys::listen();
    files::listen();
    present::follow_full_screen();
    author::follow_desk();

    let document: DocumentStore = expect_context();
    let chrome: Chrome = expect_context();
    let is_embedded = storage::is_embedded();
    let is_presenting = document.select(|document| document.is_presenting);
    let is_lesson = document.select(|document| document.visit.is_some());
    let is_left_out = move |panel: Panel| {
        document.select(move |document| {
            (document.is_presenting || is_embedded) && document.hides(panel)
        })
    };
    let seat = room::provide_kernel_seat();
    let is_kernel_hidden = is_left_out(Panel::Kernel);
    let has_no_kernel =
        Memo::new(move |_| is_kernel_hidden.get() || seat.get() == KernelSeat::Away);
    // There the side has room to spare, and the stage has none.
    let is_finding_beside = Memo::new(move |_| {
        is_presenting.get() && !has_no_kernel.get() && seat.get() == KernelSeat::Beside
    });
    // A lesson, one's own code and a projector each want other sizes, so each remembers its own.
    let layout = Signal::derive(move || match (is_presenting.get(), is_lesson.get()) {
        (true, _) => "room",
        (false, true) => "lesson",
        (false, false) => "code",
    });
    let side = Split::new("side", layout);
    let text = Split::new("text", layout);
    let editor = Split::new("editor", layout);
    let is_program = document.select(|document| document.draft.main);

    view! {
        <div
            class="app"
            class:presenting=is_presenting
            class:embedded=is_embedded
            class:authoring=move || chrome.is_authoring.get() && !is_presenting.get()
            class:checking=document.select(|document| document.draft.is_checked())
            class:simple=document
                .select(|document| {
                    document.visit.as_ref().is_some_and(|visit| visit.lesson.pages[0].plays)
                })
            class:program=is_program
            class:own-code=move || !is_lesson.get()
            class:without-text=is_left_out(Panel::Text)
            class:without-kernel=has_no_kernel
            class:banded=move || seat.get() == KernelSeat::Above && !has_no_kernel.get()
            class:without-controls=is_left_out(Panel::Controls)
        >
            <Header />
            <Notices />
            <main>
                <LectureBand />
                <div class="desk" class:folded=side.is_folded() style=("--side", side.length())>
                    <div
                        class="side"
                        class:folded=text.is_folded()
                        class:resized=text.is_resized()
                        class:editor-folded=editor.is_folded()
                        style=("--text", text.length())
                        style=("--editor", editor.length())
                    >
                        <LessonCard />
                        <Splitter split=text axis=Axis::Down name="the text" />
                        <CodeCard />
                        <Show when=move || is_program.get()>
                            <Splitter split=editor axis=Axis::Down name="the editor" />
                            <ConsoleCard />
                        </Show>
                        <Show when=move || is_finding_beside.get()>
                            <FirstFinding />
                        </Show>
                    </div>
                    <Splitter split=side axis=Axis::Across name="the side" />
                    <StageCard has_finding=Signal::derive(move || !is_finding_beside.get()) />
                    <Show when=move || chrome.is_authoring.get()>
                        <Desk />
                    </Show>
                </div>
            </main>
            <Dialogs />
            <Hatching />
        </div>
    }
}

/// The pattern that all the figures' idle slots are filled with.
#[component]
fn Hatching() -> impl IntoView {
    view! {
        <svg class="offstage" aria-hidden="true">
            <pattern id="idle" patternUnits="userSpaceOnUse" width=HATCH_PERIOD height=HATCH_PERIOD>
                <rect width=HATCH_PERIOD height=HATCH_PERIOD style="fill: var(--wash)" />
                <path d=HATCH_STRIPES style="stroke: var(--hatch)" />
            </pattern>
        </svg>
    }
}
