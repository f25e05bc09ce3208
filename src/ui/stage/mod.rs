//! The stage: the views of one warp, which share a column for each lane, or a race, a chart or an
//! analysis.

mod access;
mod chart;
mod cost;
mod fitted;
mod following;
mod headline;
mod heatmap;
mod lanes;
mod memory;
mod picture;
mod poke;
mod race;
mod rows;
mod scales;
mod speed;
mod status;
mod story;
mod study;
mod view;
mod warp;
mod warps;

pub use memory::use_staging;
pub use status::FirstFinding;
pub use warps::ScaleChoice;

use super::figure::use_measured;
use super::program::{HostStage, MainNotRun, Timeline};
use super::stores::{DocumentStore, RunStore};
use super::transport::Transport;
use super::widgets::lasting;
use crate::runner::Stage;
use chart::ChartStage;
use cost::{CompactCost, LaunchCosts};
use headline::Headline;
use leptos::html::Div;
use leptos::prelude::*;
use race::RaceStage;
use speed::SpeedStage;
use status::RunStatus;
use std::mem::discriminant;
use study::StudyStage;
use warp::WarpStage;

#[component]
pub fn StageCard(#[prop(into)] has_finding: Signal<bool>) -> impl IntoView {
    let run: RunStore = expect_context();
    let views = NodeRef::<Div>::new();
    let width = use_measured(views).width;
    let is_program = expect_context::<DocumentStore>().select(|document| document.draft.main);
    let shown = run.of_scene(move |scene| (width.get() > 0.0).then(|| discriminant(&scene.stage)));
    let contents = move || {
        shown.get()?;
        let scene = run.scene.get_untracked()?;
        Some(match scene.stage {
            Stage::Warp(_) => view! { <WarpStage width /> }.into_any(),
            Stage::Race(_) => view! {
                <RaceStage width />
                <CompactCost width />
            }
            .into_any(),
            Stage::Chart => view! { <ChartStage width /> }.into_any(),
            Stage::Speed { .. } => view! { <SpeedStage width /> }.into_any(),
            Stage::Study(_) => view! { <StudyStage width /> }.into_any(),
            Stage::Host(_) => view! {
                <HostStage width />
                <LaunchCosts />
            }
            .into_any(),
        })
    };
    // The next run is usually there at once, and fading would only paint everything twice more.
    let is_stale = lasting(move || !run.is_ready.get());
    view! {
        <div class="card bench">
            <Show when=move || is_program.get()>
                <Timeline />
            </Show>
            <div class="stage">
                <RunStatus />
                <MainNotRun />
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
