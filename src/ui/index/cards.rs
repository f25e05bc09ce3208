//! One lesson in the index.

use super::Done;
use crate::document::{Attainment, Command, Shelf};
use crate::export::thumbnail::SIZE;
use crate::figure::frame::Frame;
use crate::lessons::{Lesson, Visit};
use crate::runner::{Product, Task};
use crate::ui::browser;
use crate::ui::engine::use_task;
use crate::ui::figure::Figure;
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Glyph, Icon, InnerLink, Prose};
use leptos::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

/// By the lessons' IDs. Each is drawn once, whatever is searched for or listed.
#[derive(Clone, Copy)]
pub struct Thumbnails(StoredValue<HashMap<String, Thumbnail>>);

#[derive(Default)]
struct Thumbnail {
    frame: ArcRwSignal<Option<Frame>>,
    /// An instructor's lesson may change under its ID.
    of: Option<Arc<Lesson>>,
}

impl Thumbnails {
    pub fn provide(shelves: Memo<Vec<Shelf>>) {
        let thumbnails = Self(StoredValue::default());
        provide_context(thumbnails);
        let task = use_task();
        Effect::new(move || {
            let mut wanted = Vec::new();
            for (_, lesson) in shelves.read().iter().flat_map(|shelf| &shelf.lessons) {
                let mut all = thumbnails.0.write_value();
                let known = all.entry(lesson.id.clone()).or_default();
                let is_same = known.of.replace(lesson.clone()).as_ref() == Some(lesson);
                if !is_same || known.frame.read_untracked().is_none() {
                    wanted.push(Visit::first_page(lesson).link());
                }
            }
            task.start(Task::Thumbnails(wanted), move |product| {
                if let Product::Thumbnail { lesson, frame } = product {
                    thumbnails.of(&lesson).set(Some(frame));
                }
            });
        });
    }

    fn of(self, id: &str) -> ArcRwSignal<Option<Frame>> {
        let mut all = self.0.write_value();
        all.entry(id.into()).or_default().frame.clone()
    }
}

fn use_attainment(lesson: &Arc<Lesson>) -> Memo<Attainment> {
    let Done(record) = expect_context();
    let lesson = lesson.clone();
    Memo::new(move |_| record.read().attainment(&lesson))
}

#[component]
fn LessonLink(lesson: Arc<Lesson>, children: Children) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let attainment = use_attainment(&lesson);
    let fragment = match lesson.is_built_in {
        true => Ok(format!("#lesson/{}", lesson.id)),
        false => Visit::first_page(&lesson).plain_link().encode(),
    };
    let id = lesson.id.clone();
    let is_open = document.select(move |document| {
        let open = document.visit.as_ref();
        open.is_some_and(|visit| visit.lesson.id == id)
    });
    let open = move || {
        browser::close_menus();
        document.send(Command::OpenLesson(lesson.clone()));
    };
    view! {
        <li>
            <InnerLink
                fragment=fragment.unwrap_or_default()
                open
                class:done=move || attainment.get().is_done()
                attr:aria-current=move || is_open.get().then_some("page")
            >
                {children()}
            </InnerLink>
        </li>
    }
}

#[component]
pub fn PathStop(lesson: Arc<Lesson>) -> impl IntoView {
    let title = lesson.title.clone();
    view! { <LessonLink lesson>{title}</LessonLink> }
}

/// `number` is its place in a course.
#[component]
pub fn LessonCard(lesson: Arc<Lesson>, number: Option<usize>) -> impl IntoView {
    let attainment = use_attainment(&lesson);
    let thumbnail = expect_context::<Thumbnails>().of(&lesson.id);
    let frame = Signal::derive(move || thumbnail.get().unwrap_or(Frame::new(SIZE.0, SIZE.1)));
    let title = lesson.title.clone();
    let summary = lesson.summary.clone();
    let origin = (!lesson.is_built_in).then(|| view! { <em>"Instructor's lesson. "</em> });
    view! {
        <LessonLink lesson>
            <div class="thumbnail">
                <Figure frame dense=true />
            </div>
            <strong>{number.map(|number| view! { <i>{number}" "</i> })}{title}</strong>
            <small class:right=move || attainment.get().is_done()>
                <Show when=move || attainment.get().is_done()>
                    <Icon glyph=Glyph::Tick />
                </Show>
                {move || attainment.get().in_words()}
            </small>
            <span>{origin}<Prose text=summary /></span>
        </LessonLink>
    }
}
