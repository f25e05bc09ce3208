//! Predict, then run.

use crate::diagnostic::Diagnostic;
use crate::ir::Scalar;
use crate::lessons::Question;
use crate::machine::WarpId;
use crate::scenario::typed;
use crate::trace::Goal;
use crate::ui::state::{Prediction, Status, app};
use crate::ui::widgets::{explained, prose};
use leptos::prelude::*;

#[component]
pub fn Predict(
    /// What to ask, and how the run answers it.
    question: &'static Question,
    /// The lesson's ID and the page, under which the prediction is kept.
    page: (&'static str, usize),
) -> impl IntoView {
    let app = app();
    let answer = Memo::new(move |_| {
        app.of_trace(question.measure).filter(|_| app.run.status.get() == Status::Current)
    });
    let prediction = Memo::new(move |_| app.doc.predictions.read().get(&page).copied());
    let (typed, error) = (RwSignal::new(String::new()), RwSignal::new(None::<Diagnostic>));
    let settle = move |said: Option<i128>| {
        let answer = answer.get();
        app.doc.predictions.update(|predictions| {
            _ = predictions.insert(
                page,
                Prediction { said: answer.and(said), was: answer.map_or(0, |answer| answer.value) },
            )
        });
        let followed = app.of_trace(|trace| trace.followed);
        match answer.map(|answer| (answer.warp.filter(|&warp| warp != followed.warp), answer.step)) {
            Some((Some(warp), step)) => app.follow(WarpId { warp, ..followed }, Goal::Step(step)),
            Some((None, step)) => app.go_to_step(step),
            None => {}
        }
    };
    let check = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let said =
            typed::one_number(&typed.get().replace(',', ""), Scalar::I64).ok().and_then(|said| said.as_i64());
        error
            .set(said.is_none().then(|| {
                Diagnostic::new("your prediction must be one whole number").hint("a guess will do")
            }));
        said.into_iter().for_each(|said| settle(Some(said.into())));
    };
    let again = move |_| {
        app.doc.predictions.update(|predictions| _ = predictions.remove(&page));
        typed.set(String::new());
        app.go_to(0);
    };
    let verdict = move || {
        let Prediction { said, was } = prediction.get()?;
        let (right, headline) = match (said, answer.get().map(|answer| answer.value)) {
            (_, None) => {
                return Some(view! { <p>"The kernel as it stands has no answer to this."</p> }.into_any());
            }
            (Some(said), Some(now)) if now == was && said == now => (true, format!("Right: {now}.")),
            (Some(said), Some(now)) if now == was => (false, format!("You said {said}. It is {now}.")),
            (_, Some(now)) if now == was => (false, format!("It is {now}.")),
            (_, Some(now)) => (false, format!("With your changes, it is {now}.")),
        };
        Some(
            view! {
                <p class:right=right>
                    <strong>{headline}</strong>
                    " "
                    {app.has_edits().then_some("For the lesson without your edits: ")}
                    {prose(question.because)}
                    " "
                    <button class="link" on:click=again>
                        "Predict again"
                    </button>
                </p>
            }
            .into_any(),
        )
    };
    view! {
        <div class="predict">
            <h3 class="eyebrow">"Predict"</h3>
            <p>{prose(question.ask)}</p>
            <Show when=move || prediction.get().is_none()>
                <form on:submit=check>
                    <input
                        aria-label="Your prediction"
                        inputmode="numeric"
                        autocomplete="off"
                        bind:value=typed
                    />
                    <button class="primary">"Check"</button>
                    <button type="button" class="link" on:click=move |_| settle(None)>
                        "Just show me"
                    </button>
                </form>
                {move || {
                    error
                        .get()
                        .map(|error| {
                            view! {
                                <p class="field-error" role="alert">
                                    {explained(&error)}
                                </p>
                            }
                        })
                }}
            </Show>
            <div role="status">{verdict}</div>
        </div>
    }
}
