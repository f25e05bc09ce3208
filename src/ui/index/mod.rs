//! The list of lessons: the followed course's or all of them, with the student's progress.

mod cards;
mod rail;

use super::browser;
use super::stores::DocumentStore;
use super::widgets::{Choices, Prose};
use crate::document::{Command, Course, CourseEdit, Record, Shelf};
use crate::lessons;
use cards::{LessonCard, PathStop, Thumbnails};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use rail::{ChapterList, Totals};

const COURSE: &str = "course";
const ALL: &str = "all";

/// What the student has done. It changes far less often than the document.
#[derive(Clone, Copy)]
struct Done(Memo<Record>);

/// The list, and the way on from a last page, need every lesson. Reading them all at once would
/// hold the page still, so they are read ahead, one at a time.
pub async fn read_lessons_ahead() {
    const AFTER_START_MS: u32 = 500;
    const BETWEEN_MS: u32 = 10;
    TimeoutFuture::new(AFTER_START_MS).await;
    for id in lessons::ids() {
        // Whoever opens an unreadable one is told.
        let _ = lessons::find(id);
        TimeoutFuture::new(BETWEEN_MS).await;
    }
}

#[component]
pub fn LessonIndex() -> impl IntoView {
    let document: DocumentStore = expect_context();
    // Most visits never open it.
    let has_opened = RwSignal::new(false);
    let joinings = document.select(|document| document.joinings);
    Effect::new(move || {
        if joinings.get() > 0
            && let Some(index) = browser::find("#lessons")
        {
            let _ = index.show_popover();
        }
    });
    let opening = move |_: web_sys::Event| {
        has_opened.set(true);
        request_animation_frame(|| browser::bring_into_view(".shelves .cards [aria-current]"));
    };
    view! {
        <nav id="lessons" class="index" popover="auto" aria-label="Lessons" on:beforetoggle=opening>
            <Show when=move || has_opened.get()>
                <Contents />
            </Show>
        </nav>
    }
}

#[component]
fn Contents() -> impl IntoView {
    let document: DocumentStore = expect_context();
    provide_context(Done(document.select(|document| document.record().clone())));
    let course = document.select(|document| {
        let course = document.course.as_ref();
        course.filter(|course| !course.lessons.is_empty()).cloned()
    });
    let chosen = RwSignal::new(COURSE.to_string());
    let joinings = document.select(|document| document.joinings);
    Effect::watch(
        move || joinings.get(),
        move |_, _, _| chosen.set(COURSE.into()),
        false,
    );
    let shown_course = Memo::new(move |_| course.get().filter(|_| *chosen.read() == COURSE));
    let shelves = document.select(move |document| document.shelves(shown_course.read().as_ref()));
    let sought = RwSignal::new(String::new());
    let found = Memo::new(move |_| Shelf::search(&shelves.read(), &sought.read()));
    Thumbnails::provide(shelves);
    let shelf = |shelf: Shelf| view! { <Section shelf /> };
    view! {
        <div class="rail">
            <Show when=move || course.read().is_some()>
                <Choices
                    label="Which lessons"
                    choices=vec![(COURSE, "My course"), (ALL, "All lessons")]
                    value=chosen
                    choose=move |name: &str| chosen.set(name.into())
                    class:wide=true
                />
            </Show>
            <input aria-label="Find a lesson" placeholder="Find a lesson" bind:value=sought />
            <Show when=move || shown_course.read().is_none()>
                <ChapterList shelves=found />
            </Show>
            <Totals shelves />
        </div>
        <div class="shelves">
            {move || match shown_course.get() {
                Some(course) => Some(view! { <CourseHead course /> }.into_any()),
                None => sought.read().is_empty().then(|| view! { <SuggestedPath /> }.into_any()),
            }} {move || found.get().into_iter().map(shelf).collect_view()}
            <p class="hint" role="status">
                {move || found.read().is_empty().then_some("No lesson has those words.")}
            </p>
        </div>
    }
}

#[component]
fn CourseHead(course: Course) -> impl IntoView {
    let document: DocumentStore = expect_context();
    view! {
        <div class="course-head">
            <h2>{course.name().to_string()}</h2>
            <button
                type="button"
                class="quiet"
                title="Your progress stays, and so does the course, among your drafts"
                on:click=move |_| document.send(Command::Course(CourseEdit::Leave))
            >
                "Leave this course"
            </button>
        </div>
    }
}

#[component]
fn SuggestedPath() -> impl IntoView {
    let stops = lessons::all().filter(|lesson| lesson.listing.is_suggested);
    view! {
        <section>
            <h2>"Short of time? A suggested path"</h2>
            <ol class="path">
                {stops.map(|lesson| view! { <PathStop lesson=lesson.clone() /> }).collect_view()}
            </ol>
        </section>
    }
}

#[component]
fn Section(shelf: Shelf) -> impl IntoView {
    let heading = shelf.heading();
    let card = |(number, lesson)| view! { <LessonCard lesson number /> };
    view! {
        <section data-shelf=shelf.number>
            {(!heading.is_empty())
                .then(|| {
                    view! {
                        <h2>
                            <Prose text=heading />
                        </h2>
                    }
                })} <ol class="cards">{shelf.lessons.into_iter().map(card).collect_view()}</ol>
        </section>
    }
}
