//! The stage: the views of one warp, which share a column for each lane, or a race, a chart or an
//! analysis.

mod chart;
mod fitted;
mod headline;
mod heatmap;
mod lanes;
mod memory;
mod picture;
mod poke;
mod race;
mod rows;
mod scales;
mod status;
mod story;
mod study;
mod view;
mod warp;
mod warps;

pub use memory::use_staging;
pub use status::FirstFinding;

use super::figure::use_measured;
use super::stores::RunStore;
use super::transport::Transport;
use super::widgets::lasting;
use crate::lessons;
use crate::runner::Stage;
use chart::ChartStage;
use headline::Headline;
use leptos::html::Div;
use leptos::prelude::*;
use race::RaceStage;
use status::RunStatus;
use study::StudyStage;
use warp::WarpStage;

#[component]
pub fn StageCard(#[prop(into)] has_finding: Signal<bool>) -> impl IntoView {
    let run: RunStore = expect_context();
    let views = NodeRef::<Div>::new();
    let width = use_measured(views).width;
    let shown = run.of_scene(move |scene| {
        let show = match scene.stage {
            Stage::Warp(_) => lessons::Show::Warp,
            Stage::Race(_) => lessons::Show::Race,
            Stage::Chart => lessons::Show::Chart,
            Stage::Study(_) => lessons::Show::Study,
        };
        (width.get() > 0.0).then_some(show)
    });
    let contents = move || {
        shown.get().map(|show| match show {
            lessons::Show::Warp => view! { <WarpStage width /> }.into_any(),
            lessons::Show::Race => view! { <RaceStage width /> }.into_any(),
            lessons::Show::Chart => view! { <ChartStage width /> }.into_any(),
            lessons::Show::Study => view! { <StudyStage width /> }.into_any(),
        })
    };
    // The next run is usually there at once, and fading would only paint everything twice more.
    let is_stale = lasting(move || !run.is_ready.get());
    view! {
        <div class="card bench">
            <div class="stage">
                <RunStatus />
                <Show when=move || has_finding.get()>
                    <FirstFinding />
                </Show>
                <div class="views" class:stale=is_stale node_ref=views>
                    <Headline />
                    {contents}
                </div>
            </div>
            <Transport />
        </div>
    }
}
