//! Buffers and shared memory at the current step.

use crate::figure::memory::{self, MemoryCell, PAGE_CELLS};
use crate::ir::{Space, has_lane};
use crate::ui::state::{app, change};
use crate::ui::widgets::{icon, icons};
use crate::words::{self, grouped};
use leptos::prelude::*;

const COLUMNS: usize = 8;

#[component]
pub fn MemoryPanel() -> impl IntoView {
    let app = app();
    let regions = Memo::new(move |_| app.of_trace(|trace| memory::regions(trace.job())));
    let when = move || match app.of_moment(|moment| moment.is_last()) {
        _ if regions.read().is_empty() => "This kernel has no buffers and no shared memory.",
        true => "At the end of the run",
        false => "After this step",
    };
    view! {
        <div class="panel memory" role="group" aria-label="Memory" tabindex="0">
            <p class="legend">
                {when} <span>
                    <i class="read" />
                    "read"
                </span> <span>
                    <i class="written" />
                    "written"
                </span>
            </p>
            <For
                each=move || regions.get()
                key=|&region| region
                children=|region| view! { <Region region /> }
            />
        </div>
    }
}

#[component]
fn Region(
    /// Its number in the job.
    region: usize,
) -> impl IntoView {
    let (app, first, element) = (app(), RwSignal::new(0), NodeRef::<leptos::html::Div>::new());
    Effect::new(move || {
        let Some(touched) = app.of_moment(|moment| memory::touched_page(moment, region)) else { return };
        change(first, touched);
        let Some((element, panel)) =
            element.get().and_then(|element| Some((element.clone(), element.parent_element()?)))
        else {
            return;
        };
        let below_top = element.offset_top() - panel.scroll_top();
        if !(0..panel.client_height() * 2 / 3).contains(&below_top) {
            panel.set_scroll_top(element.offset_top());
        }
    });
    let page = Memo::new(move |_| app.of_moment(|moment| memory::page(moment, region, first.get())));
    let about = Memo::new(move |_| {
        app.of_trace(|trace| {
            trace
                .job()
                .region(region)
                .map(|region| (region.name.clone(), region.element.c_name(), region.space))
        })
    });
    let heading = move || {
        about.get().map(|(name, ty, space)| {
            let space = match space {
                Space::Constant => "constant",
                _ if space.is_shared() => "shared, this block's",
                _ => "global",
            };
            view! {
                <code>{name}</code>
                <span>{format!("{ty} × {} · {space}", grouped(page.read().length.into()))}</span>
            }
        })
    };
    let cell = move |(offset, cell): (usize, MemoryCell)| {
        let index = page.read_untracked().first as usize + offset;
        let by = if cell.lanes == 0 {
            String::new()
        } else {
            format!(", {} by {}", if cell.written { "written" } else { "read" }, words::lanes(cell.lanes))
        };
        view! {
            {offset.is_multiple_of(COLUMNS).then(|| view! { <small>{index}</small> })}
            <span
                class:read=cell.read
                class:written=cell.written
                title=format!("[{index}] = {}{by}", cell.exact)
                class:lit=move || app.view.pointed_lane.get().is_some_and(|lane| has_lane(cell.lanes, lane))
            >
                {cell.text}
            </span>
        }
    };
    view! {
        <div class="region" node_ref=element>
            <h3>
                {heading} <Show when=move || { page.read().length > PAGE_CELLS }>
                    <button
                        class="quiet"
                        aria-label="Earlier cells"
                        on:click=move |_| first.set(page.get().first.saturating_sub(PAGE_CELLS))
                    >
                        {icon(icons::LEFT)}
                    </button>
                    <button
                        class="quiet"
                        aria-label="Later cells"
                        on:click=move |_| first.set(page.get().first + PAGE_CELLS)
                    >
                        {icon(icons::RIGHT)}
                    </button>
                </Show>
            </h3>
            <div class="values">
                {move || page.get().cells.into_iter().enumerate().map(cell).collect_view()}
            </div>
        </div>
    }
}
