//! The lecture's moments, with their captions and questions.

use crate::document::{Document, LectureEdit, MarkPart, OF_LESSON};
use crate::lessons::measures::MEASURES;
use crate::scenario::lecture::Mark;
use crate::session::RunAction;
use crate::ui::files;
use crate::ui::stores::{DocumentStore, Messages, RunStore};
use crate::ui::widgets::{Captioned, Indexed, Menu, Prose, Reorder, Words, options};
use leptos::prelude::*;

/// Stands for a buffer's element in the menu of questions.
const ELEMENT: &str = "[";

#[component]
pub fn LectureEditor() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let messages: Messages = expect_context();
    let moments = document.select(|document| document.lecture.moments.clone());
    let has_moments = move || !moments.read().is_empty();
    let title = document.select(|document| document.lecture.title.clone());
    let removed =
        document.select(|document| document.removed_moment.as_ref().map(|(_, index)| index + 1));
    let about = || {
        view! {
            <p class="hint">
                "Open any lesson or kernel, step to what you want to show, and mark it. A clicker walks through the moments, and they all travel in this page's link."
            </p>
        }
    };
    view! {
        <div class="stacked">
            <Show when=has_moments fallback=about>
                <Captioned name="Lecture's title">
                    <Words
                        label="Lecture's title"
                        value=title
                        commit=move |text| document.edit_lecture(LectureEdit::Title(text))
                    />
                </Captioned>
                <ol class="entries">
                    <Indexed items=moments row=|index, mark| view! { <Entry index mark /> } />
                </ol>
            </Show>
            <Show when=move || removed.get().is_some()>
                <button
                    type="button"
                    on:click=move |_| document.edit_lecture(LectureEdit::BringBackRemoved)
                >
                    "Bring back moment "
                    {removed}
                </button>
            </Show>
            <button
                type="button"
                class="primary"
                title="Add it after the open moment (M)"
                on:click=move |_| run.act(RunAction::MarkMoment)
            >
                "Mark this moment"
            </button>
            <Show when=has_moments>
                <div class="actions">
                    <button
                        type="button"
                        title="It opens on the first moment"
                        on:click=move |_| {
                            messages.copy_link(&document.peek(Document::link_to_lecture))
                        }
                    >
                        "Copy its link"
                    </button>
                    <button
                        type="button"
                        title="As a file"
                        on:click=move |_| files::save(document, Document::link_to_lecture)
                    >
                        "Save it"
                    </button>
                    <button
                        type="button"
                        title="It stays among your drafts"
                        on:click=move |_| document.edit_lecture(LectureEdit::Close)
                    >
                        "Close it"
                    </button>
                </div>
            </Show>
        </div>
    }
}

#[component]
fn Entry(index: usize, mark: Memo<Mark>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let number = index + 1;
    let is_open = document.select(move |document| document.lecture.current == Some(index));
    view! {
        <li class:open=is_open>
            <button
                type="button"
                class="entry"
                aria-current=move || is_open.get().then_some("true")
                on:click=move |_| document.edit_lecture(LectureEdit::Open(index))
            >
                <b>{number}</b>
                <span>
                    <Prose text=Signal::derive(move || mark.get().caption) />
                </span>
            </button>
            <Reorder
                noun="moment"
                index
                move_down=move |index| document.edit_lecture(LectureEdit::MoveDown(index))
                remove=move || document.edit_lecture(LectureEdit::Remove(index))
            />
            <Show when=move || is_open.get()>
                <Details index mark />
            </Show>
        </li>
    }
}

#[component]
fn Details(index: usize, mark: Memo<Mark>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let write = move |part: MarkPart| {
        move |text: String| {
            document.edit_lecture(LectureEdit::Write {
                moment: index,
                part,
                text,
            })
        }
    };
    let ask = Memo::new(move |_| mark.get().ask);
    let has_own_question = move || !["", OF_LESSON].contains(&ask.read().as_str());
    let is_element =
        move || has_own_question() && MEASURES.iter().all(|measure| measure.0 != *ask.read());
    let last_buffer = run.of_summary(|summary| summary.last_buffer.clone());
    let choose = move |name: String| {
        let element = format!("{}[0]", last_buffer.get().unwrap_or("out".into()));
        write(MarkPart::Ask)(if name == ELEMENT { element } else { name });
        document.edit_lecture(LectureEdit::Open(index));
    };
    let questions = document.select(|document| {
        let of_lesson = document
            .page()
            .is_some_and(|page| page.asks())
            .then_some((OF_LESSON, "what the lesson asks"));
        let element = (ELEMENT, "an element of a buffer, when the kernel ends");
        options(
            [("", "nothing")]
                .into_iter()
                .chain(of_lesson)
                .chain(MEASURES)
                .chain([element]),
        )
    });
    let number = run.of_summary(|summary| summary.answer);
    let answer = move || match number.get() {
        _ if run.is_on_host.get() => "Only a moment in a launch has an answer.".into(),
        Some(answer) => format!("The run's answer is {answer}."),
        None => "This run has no answer to that. An element must be a whole number.".into(),
    };
    let caption = Signal::derive(move || {
        if has_own_question() {
            "Question"
        } else {
            "Caption"
        }
        .to_string()
    });
    view! {
        <div class="stacked details">
            <Captioned name=caption>
                <Words
                    label=caption
                    value=Signal::derive(move || mark.get().caption)
                    commit=write(MarkPart::Caption)
                    long=true
                />
            </Captioned>
            <Captioned name="The room predicts">
                <Menu
                    label="The room predicts"
                    options=questions
                    value=Signal::derive(move || {
                        if is_element() { ELEMENT.into() } else { ask.get() }
                    })
                    choose
                />
            </Captioned>
            <Show when=is_element>
                <Captioned name="Element">
                    <Words label="Element" value=ask commit=write(MarkPart::Ask) />
                </Captioned>
            </Show>
            <Show when=has_own_question>
                <p class="hint">{answer}</p>
                <Captioned name="Explanation">
                    <Words
                        label="Explanation"
                        value=Signal::derive(move || mark.get().because)
                        commit=write(MarkPart::Because)
                        long=true
                    />
                </Captioned>
            </Show>
            <button type="button" on:click=move |_| run.act(RunAction::ReplaceMoment(index))>
                "Replace with what is on screen"
            </button>
        </div>
    }
}
