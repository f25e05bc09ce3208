//! Write the next row of the picture, then see the run write it.

use crate::lessons::FillIn;
use crate::ui::state::{Prediction, app};
use crate::ui::widgets::prose;
use crate::words::count;
use leptos::prelude::*;

#[component]
pub fn FillInCard(
    /// Which row, and what to say about it.
    fill_in: &'static FillIn,
    /// The lesson's ID and the page, under which the prediction is kept.
    page: (&'static str, usize),
) -> impl IntoView {
    let app = app();
    let reveal = move || {
        app.doc
            .predictions
            .update(|predictions| _ = predictions.insert(page, Prediction { said: None, was: 0 }));
        app.go_to_step(app.of_trace(|trace| fill_in.finished_at(trace)));
    };
    let check = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        reveal();
    };
    let show = move |_| {
        app.view.filled_in.set(Vec::new());
        reveal();
    };
    let again = move |_| {
        app.doc.predictions.update(|predictions| _ = predictions.remove(&page));
        app.view.filled_in.set(Vec::new());
        app.go_to_step(app.first_step());
    };
    let verdict = move || {
        let typed = app.view.filled_in.get();
        let mistakes = app.of_trace(|trace| fill_in.mistakes(trace, &typed)).filter(|_| !typed.is_empty());
        let headline = match mistakes.as_deref() {
            None => "The run writes it.".into(),
            Some([]) => "Right, in every cell.".into(),
            Some(wrong @ [first, ..]) => {
                format!("Your row is wrong in {}, first at index {first}.", count(wrong.len() as u64, "cell"))
            }
        };
        view! {
            <p class:right=mistakes.is_some_and(|mistakes| mistakes.is_empty())>
                <strong>{headline}</strong>
                " "
                {prose(fill_in.because)}
                " "
                <button class="link" on:click=again>
                    "Predict again"
                </button>
            </p>
        }
    };
    view! {
        <div class="predict">
            <h3 class="eyebrow">"Predict"</h3>
            <p>{prose(fill_in.ask)} " Its empty cells are in the picture."</p>
            <Show when=move || app.hides_future()>
                <form id="fill-in" on:submit=check>
                    <button class="primary">"Check"</button>
                    <button type="button" class="link" on:click=show>
                        "Just show me"
                    </button>
                </form>
            </Show>
            <div role="status">{move || (!app.hides_future()).then(verdict)}</div>
        </div>
    }
}
