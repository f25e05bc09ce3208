//! Several runs side by side, under one clock.

use super::heatmap::{HeatmapHeader, Legend, use_wheel};
use crate::document::Command;
use crate::figure::layout::race::{self, Tracks};
use crate::figure::race::Score;
use crate::figure::stage::{RaceViews, RunViews};
use crate::runner::{Move, Rival, Stage};
use crate::ui::figure::{Figure, rems, use_measured, use_point};
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Glyph, IconButton, Indexed};
use leptos::ev::MouseEvent;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn RaceStage(width: Memo<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let views = run.of_scene(|scene| match &scene.stage {
        Stage::Race(views) => views.clone(),
        _ => RaceViews::default(),
    });
    let tracks = Memo::new(move |_| Tracks::new(width.get(), views.read().runs.len()));
    let rivals = run.of_summary(|summary| summary.rivals.clone());
    let queues = Memo::new(move |_| race::queues(&views.read(), &tracks.get()));
    let queue_words = move || {
        let of_run = |run: &RunViews| {
            Some(format!(
                "{}: {} records left",
                run.label,
                run.queues.as_ref()?.rows.last()?.figure
            ))
        };
        views
            .read()
            .runs
            .iter()
            .filter_map(of_run)
            .collect::<Vec<_>>()
            .join(". ")
    };
    let point = use_point();
    let flip = move |event: MouseEvent| {
        let record = race::record_at(
            &views.read_untracked(),
            &tracks.get_untracked(),
            point(&event),
        );
        if let Some(index) = record {
            document.send(Command::Poke { index, value: 0 });
        }
    };
    view! {
        <div
            class="race"
            class:narrow=move || tracks.get().label == 0.0
            style=("--runs", move || tracks.get().runs.to_string())
            style=("--label", move || rems(tracks.get().label))
            style=("--between", move || rems(tracks.get().between))
        >
            <div class="abreast names">
                <span></span>
                <Indexed items=rivals row=|_, rival| view! { <RivalName rival /> } />
            </div>
            <section class="runs" aria-label="Picture">
                <Show when=move || { queues.read().height > 0.0 }>
                    <section class="queues" aria-label="Queues">
                        <h2 class="eyebrow">"Queues"</h2>
                        <div role="img" aria-label=queue_words on:click=flip>
                            <Figure frame=queues />
                        </div>
                    </section>
                </Show>
                <Slots views tracks />
            </section>
            <Scores views />
            <p class="whole-run">
                <span>
                    "Unless marked as the H100's, these count cycles. They leave out memory delays, and the other warps that a GPU runs meanwhile: Cost estimates the time."
                </span>
            </p>
        </div>
    }
}

#[component]
fn RivalName(rival: Memo<Rival>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let label = move || rival.get().label;
    let identity = Memo::new(move |_| rival.with(|rival| (rival.choice.clone(), rival.pin)));
    let name = move || match identity.get() {
        (Some(choice), _) => view! {
            <button
                type="button"
                title="Put this kernel in the editor"
                aria-pressed=move || rival.read().is_own.to_string()
                on:click=move |_| document.send(Command::ChooseRival(choice.clone()))
            >
                {label}
            </button>
        }
        .into_any(),
        (None, Some(pin)) => view! {
            <button
                type="button"
                title="Swap this kernel with the one in the editor"
                on:click=move |_| document.send(Command::SwapWithPinned(pin))
            >
                {label}
            </button>
            <IconButton
                label=Signal::derive(move || format!("Unpin {}", label()))
                glyph=Glyph::Close
                quiet=true
                on:click=move |_| document.send(Command::Unpin(pin))
            />
        }
        .into_any(),
        (None, None) => view! {
            <b>{label}</b>
            <small>"in the editor"</small>
        }
        .into_any(),
    };
    view! { <div>{name}</div> }
}

#[component]
fn Slots(views: Memo<RaceViews>, tracks: Memo<Tracks>) -> impl IntoView {
    let run: RunStore = expect_context();
    let area = NodeRef::<Div>::new();
    let room = use_measured(area).height;
    Effect::new(move || {
        let fitting = (room.get() / race::LOWEST_ROW) as u64;
        if fitting > 0 {
            run.measure(|room| room.race_rows = fitting.max(2));
        }
    });
    let extent = Memo::new(move |_| views.read().extent);
    let row_height = Memo::new(move |_| race::row_height(&views.read(), room.get()));
    let slots = Memo::new(move |_| race::slots(&views.read(), &tracks.get(), row_height.get()));
    let cursor = Memo::new(move |_| race::cursor(&views.read(), &tracks.get(), row_height.get()));
    let legend =
        Memo::new(move |_| Legend::of(views.read().runs.iter().flat_map(|run| &run.slots), &[]));
    let point = use_point();
    let seek = move |event: MouseEvent| {
        let window = extent.get_untracked().window;
        let row = (point(&event).1 / row_height.get_untracked()) as u64;
        run.go(Move::To(
            (window.first_row + row + 1) * window.cycles_per_row,
        ));
    };
    view! {
        <section class="view heatmap" aria-label="Idle slots">
            <div class="view-head">
                <h2>"Idle slots"</h2>
                <HeatmapHeader extent legend />
            </div>
            <div class="body area clickable" node_ref=area on:wheel=use_wheel(extent) on:click=seek>
                <Figure frame=slots dense=true />
                <Figure frame=cursor />
                <Show when=move || views.with(|views| !views.is_whole && views.now == 0)>
                    <p class="empty">"The rest of the race is hidden until you predict."</p>
                </Show>
            </div>
        </section>
    }
}

#[component]
fn Scores(views: Memo<RaceViews>) -> impl IntoView {
    let labels = Memo::new(move |_| {
        views
            .read()
            .runs
            .iter()
            .map(|run| run.label.clone())
            .collect::<Vec<_>>()
    });
    let scores = Memo::new(move |_| views.read().scores.clone());
    let line = |Score {
                    name,
                    values,
                    is_stressed,
                }| {
        view! {
            <tr class="abreast" class:stressed=is_stressed>
                <th scope="row">{name}</th>
                {values.into_iter().map(|value| view! { <td>{value}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="scores" aria-label="Scores">
            <thead>
                <tr class="abreast">
                    <th class="eyebrow">
                        {move || if views.read().is_whole { "Whole run" } else { "So far" }}
                    </th>
                    {move || {
                        labels
                            .get()
                            .into_iter()
                            .map(|label| view! { <th scope="col">{label}</th> })
                            .collect_view()
                    }}
                </tr>
            </thead>
            <tbody>{move || scores.get().into_iter().map(line).collect_view()}</tbody>
        </table>
    }
}
