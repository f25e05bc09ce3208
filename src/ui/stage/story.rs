//! What is known of the chosen cell of memory, with the ways to those steps.

use crate::runner::{CellPast, CellSource, CellStory, Site, Turn};
use crate::ui::figure::rems;
use crate::ui::findings::use_way_there;
use crate::ui::stores::RunStore;
use crate::ui::widgets::{Glyph, IconButton, Prose};
use leptos::prelude::*;

/// Where the cell is, from the bottom left corner of its view.
#[derive(Clone, Copy, PartialEq)]
pub struct StorySpot {
    pub across: f64,
    pub up: f64,
}

/// It hangs under the view, so that the cells stay in sight, by a line from its cell.
#[component]
pub fn Story(story: CellStory, spot: Memo<Option<StorySpot>>) -> impl IntoView {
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
    let source = move |write: Site, CellSource { cell, name, tick }| {
        let go_back = move |_| {
            go_there(write.warp, tick);
            run.turn(Turn::Cell(Some(cell)));
        };
        view! {
            <button type="button" class="link" title="Go to where it was read" on:click=go_back>
                {name}
            </button>
        }
    };
    let told = move |past: CellPast| {
        let write = past.write.map(|(site, _)| site);
        let sources = write.map(|write| {
            let sources = past.sources.into_iter();
            sources.map(|one| source(write, one)).collect_view()
        });
        view! {
            <span>
                <Prose text=format!("{} {}", past.written, past.read) />
            </span>
            {write.map(|site| way(site, "Go to the write".into()))}
            {past.readers.first().map(|(site, _)| way(*site, "Go to the first read".into()))}
            {sources}
        }
    };
    let side = move |(site, deed): (Site, String)| {
        view! {
            <p class="race-note">
                {format!("Race, line {}: ", site.line)}<Prose text=deed />" "{way(site, "Go there".into())}
            </p>
        }
    };
    let across = move || rems(spot.get().map_or(0.0, |spot| spot.across));
    let up = move || rems(spot.get().map_or(0.0, |spot| spot.up));
    view! {
        <i class="story-line" style:left=across style:height=up></i>
        <div class="story" role="group" aria-label="Chosen cell" style=("--across", across)>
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
