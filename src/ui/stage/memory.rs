//! Buffers in their own shapes, and the story of the cell that was clicked.

use super::view::{Arrangement, View};
use crate::document::Command;
use crate::figure::Panel;
use crate::figure::layout::memory;
use crate::figure::shape::Staged;
use crate::runner::{CellPast, CellStory, Site, Turn};
use crate::trace::CellId;
use crate::ui::figure::{Figure, rems, use_measured, use_point};
use crate::ui::findings::use_way_there;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Glyph, IconButton, Menu, Prose};
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn MemoryView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let buffers = run.of_warp(|views| views.memory.clone().unwrap_or_default());
    let story = run.of_scene(|scene| scene.story.clone());
    let least = Memo::new(move |_| memory::extent(&buffers.read(), &columns.get()).0);
    let frame = Memo::new(move |_| memory::memory(&buffers.read(), &columns.get(), room.get()));
    let point = use_point();
    let cell_at = move |event: &MouseEvent| {
        memory::cell_at(&buffers.read(), &columns.get(), room.get(), point(event))
    };
    let tip = RwSignal::new(None);
    let show_tip = move |event: PointerEvent| {
        tip.set(cell_at(&event).and_then(|cell| buffers.read().tip(cell)))
    };
    let walk = move |event: KeyboardEvent| {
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
        run.turn(Turn::Cell(
            buffers.get().beside_chosen(across, down, buffers_on),
        ));
    };
    view! {
        <View panel=Panel::Memory header=|| view! { <MemoryHeader /> }>
            <div class="body parts" style:min-height=move || rems(least.get()) node_ref=body>
                <div class="rows">
                    <div
                        class="row clickable"
                        role="application"
                        tabindex="0"
                        aria-label=move || {
                            format!(
                                "{} Arrow keys choose a cell, and Enter the next buffer.",
                                buffers.read().description(),
                            )
                        }
                        title=tip
                        on:pointermove=show_tip
                        on:click=move |event| run.turn(Turn::Cell(cell_at(&event)))
                        on:keydown=walk
                    >
                        <Figure frame />
                    </div>
                </div>
            </div>
            <p class="unseen" aria-live="polite">
                {move || story.read().as_ref().map(CellStory::description)}
            </p>
            {move || story.get().map(|story| view! { <Story story /> })}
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

#[component]
fn Story(story: CellStory) -> impl IntoView {
    let run: RunStore = expect_context();
    let go_there = use_way_there();
    let CellStory {
        name,
        value,
        past,
        race,
        ..
    } = story;
    let way = move |site: Site, text: String| {
        view! {
            <button type="button" class="link" on:click=move |_| go_there(site.warp, site.tick)>
                {text}
            </button>
        }
    };
    let source = move |(cell, name): (CellId, String)| {
        view! {
            <button type="button" class="link" on:click=move |_| run.turn(Turn::Cell(Some(cell)))>
                {name}
            </button>
        }
    };
    let told = move |past: CellPast| {
        view! {
            <span>
                <Prose text=format!("{} {}", past.written, past.read) />
            </span>
            {past.write.map(|(site, _)| way(site, "Go to the write".into()))}
            {past.readers.first().map(|(site, _)| way(*site, "Go to the first read".into()))}
            {past.sources.into_iter().map(source).collect_view()}
        }
    };
    let side = move |(site, deed): (Site, String)| {
        view! {
            <p class="race-note">
                "Race, line "{site.line}": "<Prose text=deed />" "{way(site, "Go there".into())}
            </p>
        }
    };
    view! {
        <div class="story" role="group" aria-label="Chosen cell">
            <p>
                <code>{name}{value.map(|value| format!(" = {value}"))}</code>
                {past.map(told)}
            </p>
            {race.into_iter().map(side).collect_view()}
            <IconButton
                label="Close"
                glyph=Glyph::Close
                quiet=true
                on:click=move |_| run.turn(Turn::Cell(None))
            />
        </div>
    }
}
