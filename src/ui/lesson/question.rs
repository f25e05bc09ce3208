//! Predict, then run.

use crate::diagnostic::Diagnostic;
use crate::document::{Asked, Command, Prediction};
use crate::ir::Scalar;
use crate::lessons;
use crate::scenario::typed;
use crate::session::RunAction;
use crate::ui::browser;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{ErrorNote, Prose};
use crate::words::count;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

#[derive(Clone, Default, PartialEq)]
struct AnswerVerdict {
    is_right: bool,
    headline: String,
    because: String,
}

/// For the open page's or moment's question. `because` follows the answer.
#[component]
pub fn Answering(#[prop(into)] because: Signal<String>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let text = RwSignal::new(String::new());
    let error = RwSignal::new(None);
    let check = move || {
        let typed = text.get();
        let said = lessons::whole(&typed)
            .or_else(|| typed::one_number(&typed, Scalar::I64).ok()?.as_i64());
        let refusal =
            Diagnostic::new("your prediction must be one whole number").hint("a guess will do");
        error.set(said.is_none().then_some(refusal));
        if let Some(said) = said {
            run.act(RunAction::Reveal(Some(said.into())));
        }
    };
    let prediction = document.select(|document| document.prediction());
    Effect::new(move || {
        if prediction.get().is_some() {
            text.set(String::new());
        }
    });
    // Until the run has an answer of its own, the one from when the question was closed stands.
    let answer =
        Memo::new(
            move |last: Option<&Option<i128>>| match run.summary.read().as_deref() {
                summary if run.is_on_host.get() => summary.and_then(|summary| summary.answer),
                Some(summary) if summary.overview.is_some() && !run.state.read().is_working() => {
                    summary.answer.filter(|_| run.is_ready.get())
                }
                _ => last
                    .copied()
                    .flatten()
                    .or(prediction.get().map(|prediction| prediction.was)),
            },
        );
    let whose = run.of_summary(|summary| {
        summary
            .rivals
            .iter()
            .find(|rival| rival.is_own)
            .map(|own| own.label.clone())
    });
    let is_racing = run.of_scene(|scene| scene.is_racing);
    let preface = document.select(move |document| match (document.asked(), whose.get()) {
        (Some(Asked::ByPage), _) if document.has_edits() => {
            "For the lesson without your edits: ".into()
        }
        (Some(Asked::ByMoment(_)), Some(label)) if is_racing.get() => {
            format!("That is for {label}. ")
        }
        _ => String::new(),
    });
    let verdict = Signal::derive(move || {
        let Prediction { said, was } = prediction.get().unwrap_or_default();
        let Some(now) = answer.get() else {
            let headline = match run.is_on_host.get() {
                true => "Only a launch has an answer to this, and the stage shows the host.",
                false => "The kernel as it stands has no answer to this.",
            };
            return AnswerVerdict {
                headline: headline.into(),
                ..AnswerVerdict::default()
            };
        };
        let headline = match said {
            _ if now != was => format!("With your changes, it is {now}."),
            Some(said) if said == now => format!("Right: {now}."),
            Some(said) => format!("You said {said}. It is {now}."),
            None => format!("It is {now}."),
        };
        AnswerVerdict {
            is_right: now == was && said == Some(now),
            headline,
            because: preface.get() + &because.get(),
        }
    });
    view! {
        <Asking check verdict>
            <input
                aria-label="Your prediction"
                inputmode="numeric"
                autocomplete="off"
                bind:value=text
            />
        </Asking>
        <ErrorNote error />
    }
}

/// For a row of the picture that the student writes before the run does.
#[component]
pub fn RowAnswering(because: String) -> impl IntoView {
    let run: RunStore = expect_context();
    let mistakes = run.of_summary(|summary| summary.mistakes.clone());
    let verdict = Signal::derive(move || {
        let headline = match mistakes.read().as_deref() {
            None => "The run has filled it in.".into(),
            Some([]) => "Right, in every cell.".into(),
            Some(wrong @ [first, ..]) => format!(
                "Your row is wrong in {}, first at index {first}.",
                count(wrong.len() as u64, "cell")
            ),
        };
        AnswerVerdict {
            is_right: mistakes.get().is_some_and(|wrong| wrong.is_empty()),
            headline,
            because: because.clone(),
        }
    });
    view! { <Asking check=move || run.act(RunAction::Reveal(None)) verdict /> }
}

/// The form while the question is open, and then the verdict.
#[component]
fn Asking(
    #[prop(into)] check: Callback<()>,
    verdict: Signal<AnswerVerdict>,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let is_open = document.select(|document| document.has_open_question());
    let is_presenting = document.select(|document| document.is_presenting);
    // The control that was used goes, and the focus must not go with it.
    let was_used = StoredValue::new(false);
    Effect::new(move || {
        let is_open = is_open.get();
        if std::mem::take(&mut *was_used.write_value()) {
            // In a presentation, a text box would keep the keys from stepping.
            let wants_form = is_open && !is_presenting.get_untracked();
            request_animation_frame(move || {
                browser::focus(if wants_form {
                    "#prediction :is(input, button)"
                } else {
                    "#verdict"
                });
            });
        }
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        was_used.set_value(true);
        check.run(());
    };
    let show = move |_| {
        was_used.set_value(true);
        document.send(Command::FillIn(Vec::new()));
        run.act(RunAction::Reveal(None));
    };
    let again = move |_| {
        was_used.set_value(true);
        run.act(RunAction::AskAgain);
    };
    view! {
        <Show when=move || is_open.get()>
            <form id="prediction" on:submit=submit>
                {children.as_ref().map(|children| children())}
                <button class="primary">"Check"</button>
                <button type="button" class="link" on:click=show>
                    {move || if is_presenting.get() { "Reveal" } else { "Just show me" }}
                </button>
            </form>
        </Show>
        <div id="verdict" role="status" tabindex="-1">
            <Show when=move || !is_open.get()>
                <p class:right=move || verdict.read().is_right>
                    <strong>{move || verdict.get().headline}</strong>
                    " "
                    <Prose text=Signal::derive(move || verdict.get().because) />
                    " "
                    <button type="button" class="link" on:click=again>
                        "Predict again"
                    </button>
                </p>
            </Show>
        </div>
    }
}
