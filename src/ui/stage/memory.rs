//! Buffers in their own shapes.

use super::fitted::{FittedFigure, use_body_room};
use super::story::{Story, StorySpot};
use super::view::{Arrangement, View};
use crate::document::Command;
use crate::figure::Panel;
use crate::figure::layout::memory;
use crate::figure::shape::Staged;
use crate::runner::{CellStory, Turn};
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::Menu;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

#[component]
pub fn MemoryView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let room = use_body_room();
    let height = room.height;
    let buffers = run.of_warp(|views| views.memory.clone().unwrap_or_default());
    let story = run.of_scene(|scene| scene.story.clone());
    let least = Memo::new(move |_| memory::extent(&buffers.read(), &columns.get()).0);
    let frame = Memo::new(move |_| memory::memory(&buffers.read(), &columns.get(), height.get()));
    let cell_at = move |at| memory::cell_at(&buffers.read(), &columns.get(), height.get(), at);
    let tip = Callback::new(move |at| buffers.read().tip(cell_at(at)?));
    let pick = Callback::new(move |at| run.turn(Turn::Cell(cell_at(at))));
    let spot = Memo::new(move |_| {
        let buffers = buffers.read();
        let (from, to) = memory::area_of(&buffers, &columns.get(), height.get(), buffers.chosen?)?;
        // The figure stands in the middle of its room.
        let below = (height.get() + frame.read().height) / 2.0;
        Some(StorySpot {
            across: (from.0 + to.0) / 2.0,
            up: below - to.1,
        })
    });
    let description = Signal::derive(move || {
        let buffers = buffers.read().description();
        format!("{buffers} Arrow keys choose a cell, and Enter the next buffer.")
    });
    let walk = Callback::new(move |event: KeyboardEvent| {
        let (across, down, buffers_on) = match event.key().as_str() {
            "ArrowLeft" => (-1, 0, 0),
            "ArrowRight" => (1, 0, 0),
            "ArrowUp" => (0, -1, 0),
            "ArrowDown" => (0, 1, 0),
            "Enter" => (0, 0, 1),
            _ => return,
        };
        event.prevent_default();
        event.stop_propagation();
        let next = buffers.read().beside_chosen(across, down, buffers_on);
        run.turn(Turn::Cell(next));
    });
    view! {
        <View panel=Panel::Memory header=|| view! { <MemoryHeader /> }>
            <FittedFigure room least frame description tip pick walk />
            <p class="unseen" aria-live="polite">
                {move || story.read().as_ref().map(CellStory::description)}
            </p>
            {move || story.get().map(|story| view! { <Story story spot /> })}
        </View>
    }
}

/// Gives the way to put a buffer on the stage, or to take it off.
pub fn use_staging() -> (Memo<Vec<Staged>>, impl Fn(String) + Copy + Send + Sync) {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let usual = run.of_summary(|summary| summary.usual_memory.clone());
    let staged = document.select(move |document| document.staged_or(&usual.read()));
    let toggle = move |name: String| {
        let mut buffers = staged.get();
        match buffers.iter().position(|buffer| buffer.name == name) {
            Some(index) => drop(buffers.remove(index)),
            None => buffers.push(Staged::named(name)),
        }
        document.send(Command::Stage(buffers));
    };
    (staged, toggle)
}

#[component]
fn MemoryHeader() -> impl IntoView {
    let run: RunStore = expect_context();
    let (staged, toggle) = use_staging();
    let options = run.of_summary(move |summary| {
        let mut options = vec![(String::new(), "Buffers…".to_string())];
        for name in &summary.stageable {
            let is_staged = staged.read().iter().any(|buffer| buffer.name == *name);
            options.push((
                name.clone(),
                format!("{} {name}", if is_staged { "Hide" } else { "Show" }),
            ));
        }
        options
    });
    view! {
        <p class="caption">"click a cell to see who wrote it, and from what"</p>
        <Menu label="Buffers on the stage" options choose=toggle class:extra=true />
    }
}
