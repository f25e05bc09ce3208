//! Buffers and shared memory at the current step.

use crate::figure::memory::{MemoryCell, PAGE_CELLS};
use crate::ir::has_lane;
use crate::runner::{Inspection, RegionPage, Turn};
use crate::ui::stores::{Pointer, RunStore};
use crate::ui::widgets::{Glyph, IconButton, Indexed, Keyed};
use crate::words;
use leptos::html::Div;
use leptos::prelude::*;

const COLUMNS: u32 = 8;

#[component]
pub fn MemoryPanel() -> impl IntoView {
    let run: RunStore = expect_context();
    let regions = run.of_scene(|scene| match &scene.inspection {
        Inspection::Memory(regions) => regions.clone(),
        _ => Vec::new(),
    });
    let when = run.of_scene(|scene| match &scene.inspection {
        Inspection::Memory(regions) if regions.is_empty() => {
            "This kernel has no buffers and no shared memory."
        }
        _ if scene.position == scene.last_position => "At the end of the run",
        _ => "After this step",
    });
    view! {
        <div class="panel memory" role="group" aria-label="Memory" tabindex="0">
            <p class="legend">
                {when}
                <span><i class="read"></i>"read"</span>
                <span><i class="written"></i>"written"</span>
            </p>
            <Keyed items=regions key=|page| page.region row=|page| view! { <Region page /> } />
        </div>
    }
}

#[component]
fn Region(page: Memo<RegionPage>) -> impl IntoView {
    let run: RunStore = expect_context();
    let element = NodeRef::<Div>::new();
    let first = Memo::new(move |_| page.read().page.first);
    let turn = move |to: u32| {
        run.turn(Turn::MemoryPage {
            region: page.read().region,
            first: to,
        })
    };
    Effect::new(move || {
        if page.read().is_touched {
            request_animation_frame(move || {
                element
                    .try_get_untracked()
                    .flatten()
                    .and_then(|region| show_touched(&region));
            });
        }
    });
    let cells = Memo::new(move |_| page.read().page.cells.clone());
    let cell = move |place: usize, cell| view! { <Value index=Signal::derive(move || first.get() + place as u32) cell /> };
    view! {
        <div class="region" node_ref=element>
            <h3>
                <code>{move || page.read().name.clone()}</code>
                <span>{move || page.read().about.clone()}</span>
                <Show when=move || { page.read().page.length > PAGE_CELLS }>
                    <IconButton label="Earlier cells" glyph=Glyph::Left quiet=true on:click=move |_| turn(first.get().saturating_sub(PAGE_CELLS)) />
                    <IconButton label="Later cells" glyph=Glyph::Right quiet=true on:click=move |_| turn(first.get() + PAGE_CELLS) />
                </Show>
            </h3>
            <div class="values"><Indexed items=cells row=cell /></div>
        </div>
    }
}

/// Scrolls the panel, and not the page, to the first cell that this step touches.
fn show_touched(region: &web_sys::Element) -> Option<()> {
    let panel = region.parent_element()?;
    let cell = region.query_selector(".read, .written").ok()??;
    let below_top = cell.get_bounding_client_rect().top() - panel.get_bounding_client_rect().top();
    let room = f64::from(panel.client_height());
    if !(0.0..room * 0.6).contains(&below_top) {
        panel.set_scroll_top(panel.scroll_top() + (below_top - room * 0.2) as i32);
    }
    Some(())
}

#[component]
fn Value(index: Signal<u32>, cell: Memo<MemoryCell>) -> impl IntoView {
    let lane = expect_context::<Pointer>().lane;
    let title = move || {
        let cell = cell.read();
        let verb = if cell.written { "written" } else { "read" };
        let by = if cell.lanes == 0 {
            String::new()
        } else {
            format!(", {verb} by {}", words::lanes(cell.lanes))
        };
        format!("[{}] = {}{by}", index.get(), cell.exact)
    };
    view! {
        {move || index.get().is_multiple_of(COLUMNS).then(|| view! { <small>{index}</small> })}
        <span
            class:read=move || cell.read().read
            class:written=move || cell.read().written
            class:lit=move || lane.get().is_some_and(|lane| has_lane(cell.read().lanes, lane))
            title=title
        >
            {move || cell.read().text.clone()}
        </span>
    }
}
