//! The stage: the views of one warp, which share a column for each lane, or a race, a chart or an
//! analysis.

mod chart;
mod headline;
mod heatmap;
mod memory;
mod picture;
mod poke;
mod race;
mod rows;
mod scales;
mod status;
mod study;
mod view;
mod warp;
mod warps;

pub use memory::use_staging;

use super::figure::use_measured;
use super::stores::RunStore;
use super::transport::Transport;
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
pub fn StageCard() -> impl IntoView {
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
    view! {
        <div class="card bench">
            <div class="stage">
                <RunStatus />
                <div class="views" class:stale=move || !run.is_ready.get() node_ref=views>
                    <Headline />
                    {contents}
                </div>
            </div>
            <Transport />
        </div>
    }
}
