//! The lesson's pages, and the open one's words, pictures and question.

use super::Writer;
use crate::document::{Command, Document, Drawn, LessonEdit, Predicted, QuestionForm, Writing};
use crate::lessons::measures::MEASURES;
use crate::ui::stores::RunStore;
use crate::ui::widgets::{Captioned, Field, Indexed, Keyed, Menu, Prose, Reorder, options};
use leptos::prelude::*;
use strum::VariantArray;

/// These stand for the kinds of question that name something, in the menu.
const NAMED: &str = "[";
const ROW: &str = "row";

#[component]
pub fn Pages() -> impl IntoView {
    let writer: Writer = expect_context();
    let titles = Memo::new(move |_| {
        let forms = writer.forms.read();
        Vec::from_iter(forms.script.pages.iter().map(|page| page.title.clone()))
    });
    let open = Memo::new(move |_| {
        let forms = writer.forms.read();
        let page = forms.script.pages.get(forms.page);
        page.cloned().unwrap_or_default()
    });
    view! {
        <Worded
            name="Lesson's title"
            value=writer.text(|forms| &forms.script.introduction.title)
            edit=LessonEdit::Title
        />
        <Worded
            name="In one sentence"
            value=writer.text(|forms| &forms.script.introduction.words)
            edit=LessonEdit::Summary
            long=true
        />
        <ol class="entries">
            <Indexed items=titles row=|index, title| view! { <Entry index title /> } />
        </ol>
        <button type="button" on:click=move |_| writer.edit(LessonEdit::AddPage)>
            "Add a page"
        </button>
        <div class="stacked about">
            <h2 class="eyebrow">{move || format!("Page {}", writer.forms.read().page + 1)}</h2>
            <Worded
                name="Page's title"
                value=Signal::derive(move || open.get().title)
                edit=LessonEdit::PageTitle
            />
            <Worded
                name="Text, in Markdown"
                value=Signal::derive(move || open.get().words)
                edit=LessonEdit::PageWords
                long=true
                class:prose=true
            />
        </div>
        <Question />
        <Pictures />
    }
}

#[component]
fn Worded(
    name: &'static str,
    value: Signal<String>,
    #[prop(into)] edit: Callback<(String,), LessonEdit>,
    #[prop(optional)] long: bool,
) -> impl IntoView {
    let writer: Writer = expect_context();
    let commit = move |text: String| writer.try_edit(edit.run((text,)));
    view! {
        <Captioned name>
            <Field label=name value commit long words=true />
        </Captioned>
    }
}

#[component]
fn Entry(index: usize, title: Memo<String>) -> impl IntoView {
    let writer: Writer = expect_context();
    let is_open = move || writer.forms.read().page == index;
    view! {
        <li class:open=is_open>
            <button
                type="button"
                class="entry"
                aria-current=move || is_open().then_some("true")
                on:click=move |_| writer.document.send(Command::Write(Writing::OpenPage(index)))
            >
                <b>{index + 1}</b>
                <span>
                    <Prose text=title />
                </span>
            </button>
            <Reorder
                noun="page"
                index
                move_down=move |index| writer.edit(LessonEdit::MovePageDown(index))
                remove=move || writer.edit(LessonEdit::RemovePage(index))
            />
        </li>
    }
}

#[component]
fn Question() -> impl IntoView {
    let writer: Writer = expect_context();
    let run: RunStore = expect_context();
    let form = Memo::new(move |_| writer.forms.read().question.clone());
    let changed = move |change: &dyn Fn(&mut QuestionForm)| {
        let mut form = form.get_untracked();
        change(&mut form);
        LessonEdit::Question(form)
    };
    let kinds = [
        (NAMED, "an element of a buffer, or another measure"),
        (ROW, "a whole row of the picture"),
    ];
    let kinds = options([("", "nothing")].into_iter().chain(MEASURES).chain(kinds));
    let kind = Memo::new(move |_| match form.get().predicted {
        Predicted::Nothing => String::new(),
        Predicted::Row(_) => ROW.into(),
        Predicted::Number(name) if MEASURES.iter().any(|it| it.0 == name) => name,
        Predicted::Number(_) => NAMED.into(),
    });
    // Typing may pass through a measure of the menu, and the field must not go meanwhile.
    let is_typed = RwSignal::new(false);
    let last_buffer = run.of_summary(|summary| summary.last_buffer.clone());
    let choose = move |kind: String| {
        let buffer = last_buffer.get().unwrap_or("out".into());
        let predicted = match kind.as_str() {
            "" => Predicted::Nothing,
            ROW => Predicted::Row(buffer),
            NAMED => Predicted::Number(format!("{buffer}[0]")),
            _ => Predicted::Number(kind),
        };
        is_typed.set(false);
        writer.edit(changed(&|form| form.predict(predicted.clone())));
    };
    let subject = Signal::derive(move || match form.get().predicted {
        Predicted::Number(name) | Predicted::Row(name) => name,
        Predicted::Nothing => String::new(),
    });
    let rename = move |name: String| {
        is_typed.set(true);
        changed(&|form| match &mut form.predicted {
            Predicted::Number(old) | Predicted::Row(old) => old.clone_from(&name),
            Predicted::Nothing => {}
        })
    };
    let number = run.of_summary(|summary| summary.answer);
    let answer = move || match number.get() {
        _ if *kind.read() == ROW => "The run fills the row in, and marks the student's.".into(),
        Some(answer) => format!("The run's answer is {answer}."),
        None => "This run has no answer to that.".to_string(),
    };
    view! {
        <div class="stacked about">
            <h2 class="eyebrow">"Its question"</h2>
            <Captioned name="Students predict">
                <Menu label="Students predict" options=kinds value=kind choose />
            </Captioned>
            <Show when=move || !kind.read().is_empty()>
                <Show when=move || is_typed.get() || [NAMED, ROW].contains(&kind.read().as_str())>
                    <Worded name="Which one" value=subject edit=rename />
                </Show>
                <p class="answer">{answer}</p>
                <Worded
                    name="Question"
                    value=writer.text(|forms| &forms.question.ask)
                    edit=move |text: String| changed(&|form| form.ask.clone_from(&text))
                    long=true
                />
                <Worded
                    name="Explanation"
                    value=writer.text(|forms| &forms.question.because)
                    edit=move |text: String| changed(&|form| form.because.clone_from(&text))
                    long=true
                />
            </Show>
        </div>
    }
}

#[component]
fn Pictures() -> impl IntoView {
    let writer: Writer = expect_context();
    let run: RunStore = expect_context();
    let document = writer.document;
    let of_run = run.of_summary(|summary| summary.stageable.clone());
    let buffers = document.select(move |document| document.drawn_buffers(&of_run.read()));
    let has_left_start = document.select(Document::has_left_page_start);
    let row = move |buffer: Memo<(String, Drawn)>| {
        let name = buffer.get_untracked().0;
        let ways = Drawn::VARIANTS.iter().map(|how| (how.into(), how.label()));
        let value = Signal::derive(move || <&str>::from(buffer.get().1).to_string());
        let choose = move |how: String| {
            if let Ok(how) = how.parse() {
                writer.edit(LessonEdit::Draw(buffer.get().0, how));
            }
        };
        view! {
            <code>{name.clone()}</code>
            <Menu label=format!("Picture of {name}") options=options(ways) value choose />
        }
    };
    view! {
        <div class="stacked about">
            <h2 class="eyebrow">"Its pictures"</h2>
            <div class="drawn">
                <Keyed items=buffers key=|buffer| buffer.0.clone() row />
            </div>
            <p class="hint">
                "You can also turn knobs, enlarge a view, watch variables and put memory on the \
                 stage, and then keep that."
            </p>
            <button
                type="button"
                class:spent=move || !has_left_start.get()
                on:click=move |_| writer.edit(LessonEdit::KeepScreen)
            >
                "Open this page as it is now"
            </button>
        </div>
    }
}
