//! The lane grid, the ballots and the divergence stack.

use super::rows::{Section, cells, row};
use crate::figure::{self, Cell, Look, Picture, Row};
use crate::ui::state::app;
use crate::ui::widgets::{Menu, icon, icons};
use leptos::prelude::*;

/// A deeper stack makes room for itself as it grows.
const MOST_RESERVED_ENTRIES: usize = 6;

#[component]
pub fn Lanes() -> impl IntoView {
    let app = app();
    let watched = Memo::new(move |_| app.watched());
    let lanes = Memo::new(move |_| app.of_trace(|trace| trace.job().warp_size));
    let numbers =
        move || cells((0..lanes.get()).map(|lane| Cell::new(Look::Bare, None, lane.to_string())).collect());
    let set_watched = move |change: &dyn Fn(&mut Vec<String>)| {
        let mut names = watched.get();
        change(&mut names);
        app.view.watch.set(Some(names));
    };
    let unwatched = Signal::derive(move || {
        let names = app.of_trace(|trace| figure::lanes::watchable(&trace.job().program));
        let others =
            names.into_iter().filter(|name| !watched.read().contains(name)).map(|name| (name.clone(), name));
        std::iter::once((String::new(), "Watch…".to_string())).chain(others).collect::<Vec<_>>()
    });
    let variable = move |name: String| {
        let (own, label) = (name.clone(), format!("Stop watching {name}"));
        view! {
            <div class="watched">
                {move || row(
                    app.of_moment(|moment| figure::lanes::watch(moment, &name, app.view.pointed_lane.get())),
                    false,
                    None,
                )}
                <button
                    class="quiet"
                    aria-label=label
                    on:click=move |_| set_watched(&|names| names.retain(|name| *name != own))
                >
                    {icon(icons::CLOSE)}
                </button>
            </div>
        }
    };
    view! {
        <Section name="Lanes" id="lanes">
            <div class="numbers" aria-hidden="true">
                {numbers}
            </div>
            <Menu
                label="Watch a variable"
                options=unwatched
                value=String::new()
                choose=move |name| set_watched(&|names| names.push(name.clone()))
            />
            <div class="body grid" data-grid="">
                {move || row(app.of_moment(figure::lanes::grid), false, app.view.pointed_line.get())}
            </div>
            <div class="body">
                <For each=move || watched.get() key=String::clone children=variable />
            </div>
        </Section>
    }
}

#[component]
pub fn Ballots() -> impl IntoView {
    let app = app();
    let ballots = Memo::new(move |_| app.of_moment(figure::ballots::ballots));
    let caption = move || match ballots.read().has_votes {
        true => "each lane writes its own bit; lane 0 is the rightmost bit of the hex",
        false => {
            "no votes here, so this is the latest branch condition; lane 0 is the rightmost bit of the hex"
        }
    };
    let rows = move || {
        ballots
            .get()
            .rows
            .into_iter()
            .map(|ballot| row(ballot, true, app.view.pointed_line.get()))
            .collect_view()
    };
    let nothing_yet = move || {
        let ballots = ballots.read();
        ballots.rows.is_empty().then(|| view! { <p class="empty">{if ballots.has_votes { "No vote yet." } else { "No branch yet." }}</p> })
    };
    view! {
        <Section name="Ballots" id="ballots">
            <p class="caption">{caption}</p>
            <div class="body" style=("--room", move || ballots.read().room.to_string())>
                {rows}
                {nothing_yet}
            </div>
        </Section>
    }
}

#[component]
pub fn Stack() -> impl IntoView {
    let app = app();
    let entries = Memo::new(move |_| app.of_moment(figure::stack::rows));
    let room = Memo::new(move |_| {
        let deepest = if app.hides_future() { 3 } else { app.of_trace(|trace| trace.deepest_stack.0) };
        let is_crowded = app
            .doc
            .draft
            .with(|draft| draft.pictures.len() > 5 || draft.pictures.iter().any(Picture::is_tall));
        deepest.min(if is_crowded { 2 } else { MOST_RESERVED_ENTRIES }).max(entries.read().len())
    });
    // Places count from the bottom, so that entries stay put while others slide on and off.
    let place = move |height: usize| {
        let shown =
            Memo::new(move |last: Option<&(Row, bool)>| match entries.read().iter().rev().nth(height) {
                Some(entry) => (entry.clone(), true),
                None => {
                    let fading = last
                        .iter()
                        .flat_map(|last| &last.0.cells)
                        .map(|cell| Cell { text: String::new(), ..*cell });
                    (Row { cells: fading.collect(), ..Row::default() }, false)
                }
            });
        view! {
            <div class="place" class:vacant=move || !shown.read().1>
                {move || row(shown.get().0, true, app.view.pointed_line.get())}
            </div>
        }
    };
    view! {
        <Section name="Divergence stack" id="stack">
            <p class="caption">"the top entry runs; outlined entries wait"</p>
            <div class="body">
                <For each=move || (0..room.get()).rev() key=|&height| height children=place />
            </div>
        </Section>
    }
}
