//! Buffers and shared memory at the current step.

use crate::diagnostic::{Result, bail};
use crate::document::Command;
use crate::figure::memory::MemoryCell;
use crate::figure::shape::{MemoryForm, Staged};
use crate::ir::{Scalar, has_lane};
use crate::runner::{Inspection, RegionPage, Turn};
use crate::scenario::typed;
use crate::ui::stage::use_staging;
use crate::ui::stores::{DocumentStore, Pointer, RunStore};
use crate::ui::widgets::{Checkbox, Field, Glyph, IconButton, Indexed, Keyed, Menu, options};
use crate::words;
use leptos::html::Div;
use leptos::prelude::*;

/// Of a buffer that has no lines of its own, or ones too long for the panel.
const USUAL_COLUMNS: u32 = 8;
const MOST_COLUMNS: u32 = 64;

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
                {when} <span>
                    <i class="read"></i>
                    "read"
                </span> <span>
                    <i class="written"></i>
                    "written"
                </span>
            </p>
            <Keyed items=regions key=|page| page.region row=|page| view! { <Region page /> } />
        </div>
    }
}

#[component]
fn Region(page: Memo<RegionPage>) -> impl IntoView {
    let run: RunStore = expect_context();
    let element = NodeRef::<Div>::new();
    let page_cells = Memo::new(move |_| page.read().page_cells);
    let columns = Memo::new(move |_| match page.read().shape {
        shape if shape.form == MemoryForm::Row || shape.width > MOST_COLUMNS => USUAL_COLUMNS,
        shape => shape.width,
    });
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
    let cell = move |place: usize, cell| view! { <Value index=Signal::derive(move || first.get() + place as u32) cell columns /> };
    view! {
        <div class="region" node_ref=element>
            <h3>
                <code>{move || page.read().name.clone()}</code>
                <span>{move || page.read().about.clone()}</span>
                <Show when=move || { page.read().page.length > page_cells.get() }>
                    <IconButton
                        label="Earlier cells"
                        glyph=Glyph::Left
                        quiet=true
                        on:click=move |_| turn(first.get().saturating_sub(page_cells.get()))
                    />
                    <IconButton
                        label="Later cells"
                        glyph=Glyph::Right
                        quiet=true
                        on:click=move |_| turn(first.get() + page_cells.get())
                    />
                </Show>
            </h3>
            <OnStage page />
            <div class="values" style=("--across", move || columns.get().to_string())>
                <Indexed items=cells row=cell />
            </div>
        </div>
    }
}

/// Whether a buffer is on the stage, and in what shape.
#[component]
fn OnStage(page: Memo<RegionPage>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let (staged, toggle) = use_staging();
    let name = Memo::new(move |_| page.read().name.clone());
    let shape = Memo::new(move |_| page.read().shape);
    let is_on = Memo::new(move |_| {
        staged
            .read()
            .iter()
            .any(|buffer| buffer.name == *name.read())
    });
    let reshape = move |form: Option<MemoryForm>, width: Option<u32>| {
        let mut buffers: Vec<Staged> = staged.get();
        for buffer in buffers
            .iter_mut()
            .filter(|buffer| buffer.name == *name.read())
        {
            buffer.form = form.or(buffer.form);
            buffer.width = width.or(buffer.width);
        }
        document.send(Command::Stage(buffers));
    };
    let set_width = move |text: String| -> Result<()> {
        let length = shape.get().length;
        match typed::one_number(&text, Scalar::U32)?.as_u64() {
            Some(width @ 1..) if width <= length.into() => reshape(None, Some(width as u32)),
            _ => bail!(None, "a line cannot be that long"; "give a width from 1 to {length}"),
        }
        Ok(())
    };
    view! {
        <div
            class="on-stage"
            role="group"
            aria-label=move || format!("{} on the stage", name.read())
        >
            <Checkbox text="On the stage" is_on on:click=move |_| toggle(name.get()) />
            <Show when=move || is_on.get()>
                <Menu
                    label="Shape"
                    options=options(MemoryForm::ALL.map(|form| (form.name(), form.name())))
                    value=Signal::derive(move || shape.get().form.name().to_string())
                    choose=move |form: String| reshape(form.parse().ok(), None)
                />
                <Show when=move || shape.get().form != MemoryForm::Row>
                    <Field
                        label="Width"
                        value=Signal::derive(move || shape.get().width.to_string())
                        commit=set_width
                    />
                    "wide"
                </Show>
            </Show>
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
fn Value(index: Signal<u32>, cell: Memo<MemoryCell>, columns: Memo<u32>) -> impl IntoView {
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
        {move || {
            index.get().is_multiple_of(columns.get()).then(|| view! { <small>{index}</small> })
        }}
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
