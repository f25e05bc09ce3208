//! What the launch would cost on a GPU: compact under the stage, or leading it.

mod header;
mod launches;
mod lists;

pub use header::CostSwitch;
pub use launches::LaunchCosts;

use super::view::{Enlarge, View, is_left_out};
use crate::figure::Panel;
use crate::figure::cost::CostView;
use crate::figure::layout::cost::{self, COMPACT_HEIGHT, NARROWEST_ABREAST, Size};
use crate::runner::CostState;
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Explained, Prose, lasting};
use crate::words;
use header::{GpuChoice, RivalChoice, SharesChoice, WayToDetails};
use leptos::html::Div;
use leptos::prelude::*;
use leptos_use_media_query::use_media_query;
use lists::CostLists;

/// The estimate to draw. The last one stays while the next is on its way.
fn use_estimate() -> Memo<Option<CostView>> {
    let run: RunStore = expect_context();
    Memo::new(
        move |last: Option<&Option<CostView>>| match &run.cost.get()?.state {
            CostState::Ready(view) => Some((**view).clone()),
            CostState::Working => last?.clone(),
            _ => None,
        },
    )
}

fn use_is_working() -> Memo<bool> {
    expect_context::<RunStore>().of_cost(|cost| cost.state == CostState::Working)
}

#[component]
pub fn LeadingCost(width: Memo<f64>) -> impl IntoView {
    let estimate = use_estimate();
    let is_working = use_is_working();
    let header = || {
        view! {
            <GpuChoice />
            <RivalChoice />
            <SharesChoice />
        }
    };
    view! {
        <View panel=Panel::Cost header>
            <div class="estimate" aria-busy=move || is_working.get().to_string()>
                <CostFigure estimate width size=Size::Large />
                {move || estimate.get().map(|view| view! { <CostLists view /> })}
            </div>
        </View>
    }
}

/// It takes only the height that the views above can spare, and is one line where that is little.
#[component]
pub fn CompactCost(width: Memo<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_shown =
        document.select(|document| document.shows_cost() && !is_left_out(document, Panel::Cost));
    let estimate = use_estimate();
    let is_working = use_is_working();
    let is_in_one_column = use_media_query("(width < 56rem)");
    let is_tall = use_media_query("(height >= 54rem)");
    let findings = expect_context::<RunStore>().finding_count;
    let wants_figure =
        document.select(move |document| !document.is_presenting && findings.get() == 0);
    let is_elastic = Memo::new(move |_| {
        let is_roomy = is_tall.get() && width.get() >= NARROWEST_ABREAST;
        wants_figure.get() && is_roomy && !is_in_one_column.get()
    });
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let size = Memo::new(move |_| match is_elastic.get() {
        true => Size::Compact(room.get().min(COMPACT_HEIGHT)),
        false => Size::Compact(COMPACT_HEIGHT),
    });
    let has_figure = Memo::new(move |_| {
        let fits = |view| cost::cost(&view, width.get(), size.get()).height <= room.get();
        match is_elastic.get() {
            true => estimate.get().is_none_or(fits),
            false => wants_figure.get() && is_in_one_column.get(),
        }
    });
    let in_a_line = move || {
        let view = estimate.get()?;
        let (headline, _, warns) = view.gist(true);
        Some(view! {
            <b>{words::time(view.runs.first()?.nanoseconds)}</b>
            <span class:warning=warns>
                <Prose text=headline.to_string() />
            </span>
        })
    };
    view! {
        <Show when=move || is_shown.get()>
            <section class="view cost compact" class:elastic=is_elastic aria-label="Cost">
                <div class="view-head">
                    <h2>
                        <Enlarge panel=Panel::Cost titles=["Cost"; 2] />
                    </h2>
                    <GpuChoice />
                    <RivalChoice />
                    <WayToDetails estimate />
                </div>
                <div class="estimate" aria-busy=move || is_working.get().to_string() node_ref=body>
                    <Show
                        when=move || has_figure.get()
                        fallback=move || {
                            view! { <div class="in-a-line">{in_a_line} <Standing /></div> }
                        }
                    >
                        <CostFigure estimate width size />
                    </Show>
                </div>
            </section>
        </Show>
    }
}

#[component]
fn CostFigure(
    estimate: Memo<Option<CostView>>,
    width: Memo<f64>,
    #[prop(into)] size: Signal<Size>,
) -> impl IntoView {
    let frame = Memo::new(move |_| match &*estimate.read() {
        Some(view) => cost::cost(view, width.get(), size.get()),
        None => Default::default(),
    });
    let description = move || estimate.read().as_ref().map(CostView::description);
    view! {
        <div class="cost-figure" style:min-height=move || rems(size.get().least_height())>
            <Show when=move || estimate.read().is_some()>
                <div role="img" aria-label=description>
                    <Figure frame />
                </div>
            </Show>
            <Standing />
        </div>
    }
}

/// Why there is no estimate, or none of this run yet.
#[component]
fn Standing() -> impl IntoView {
    let run: RunStore = expect_context();
    let is_working = use_is_working();
    let is_slow = lasting(move || is_working.get());
    let state = run.of_cost(|cost| match &cost.state {
        CostState::Ready(_) => CostState::Absent,
        other => other.clone(),
    });
    let offer = move |told: &'static str, deed: &'static str, act: fn(RunStore)| {
        view! {
            {told}
            " "
            <button type="button" class="link" on:click=move |_| act(run)>
                {deed}
            </button>
        }
        .into_any()
    };
    move || {
        let told = match state.get() {
            CostState::Working if is_slow.get() => offer("Estimating…", "Stop", RunStore::cancel),
            CostState::Cancelled => offer("Not estimated.", "Run again", RunStore::run_again),
            CostState::Veiled => "The estimate is hidden until you predict.".into_any(),
            CostState::Failed(error) => view! { <Explained error /> }.into_any(),
            _ => return None,
        };
        Some(view! { <p class="standing">{told}</p> })
    }
}
