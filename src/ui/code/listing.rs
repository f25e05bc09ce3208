//! The instructions. Pointing at one lights its line, and a line lights its instructions.

use crate::document::Command;
use crate::runner::{Inspection, Listed, Listing};
use crate::ui::figure::rems;
use crate::ui::stores::{Appearance, DocumentStore, Pointer, RunStore, change};
use leptos::html::Div;
use leptos::prelude::*;

const ROW_HEIGHT: f64 = 22.0;
/// The rows that are asked for start at a multiple of this, so most scrolling asks for nothing.
const ROWS_A_MOVE: u32 = 32;

#[component]
pub fn ListingPanel() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let unit = expect_context::<Appearance>().unit;
    let panel = NodeRef::<Div>::new();
    let listing = run.of_scene(|scene| match &scene.inspection {
        Inspection::Listing(listing) => listing.clone(),
        _ => Listing::default(),
    });
    let length = Memo::new(move |_| listing.read().length);
    let current = run.of_scene(|scene| scene.now.and_then(|now| now.pc));
    let row_pixels = move || ROW_HEIGHT * unit.get_untracked();
    let scrolled = move || {
        let Some(panel) = panel.get_untracked() else {
            return;
        };
        let first = (f64::from(panel.scroll_top()) / row_pixels()) as u32;
        run.measure(|room| {
            room.listing_top = (first / ROWS_A_MOVE).saturating_sub(1) * ROWS_A_MOVE
        });
    };
    let reveal = move |pc: u32| {
        let Some(panel) = panel.get_untracked() else {
            return;
        };
        let below_top = f64::from(pc) * row_pixels() - f64::from(panel.scroll_top());
        let room = f64::from(panel.client_height());
        if below_top < 0.0 || below_top + 2.0 * row_pixels() > room {
            panel.set_scroll_top(panel.scroll_top() + (below_top - room / 3.0) as i32);
        }
    };
    panel.on_load(move |_| scrolled());
    Effect::new(move || {
        if let (Some(pc), 1..) = (current.get(), length.get()) {
            request_animation_frame(move || reveal(pc));
        }
    });
    let clicked = StoredValue::new(pointer.caret_line.get_untracked());
    Effect::new(move || {
        let line = pointer
            .caret_line
            .get()
            .filter(|&line| Some(line) != clicked.get_value());
        if let Some(pc) = line.and_then(|line| listing.read_untracked().starts.get(&line).copied())
        {
            reveal(pc);
        }
    });
    let lit = Memo::new(move |_| pointer.line.get().or(pointer.caret_line.get()));
    let row = move |Listed {
                        pc,
                        line,
                        starts_line,
                        is_marker,
                        name,
                        operands,
                        excerpt,
                    }| {
        let show_line = move |_| {
            clicked.set_value(Some(line));
            document.send(Command::ShowFile(line.file));
            pointer.caret_line.set(Some(line));
        };
        view! {
            <div
                class="instruction"
                class:marker=is_marker
                class:current=move || current.get() == Some(pc)
                class:lit=move || lit.get() == Some(line)
                style:top=rems(f64::from(pc) * ROW_HEIGHT)
                title=excerpt
                on:click=show_line
                on:pointerenter=move |_| change(pointer.line, Some(line))
            >
                <span class="pc">{pc}</span>
                <span class="name">{name}</span>
                <span class="operands">{operands}</span>
                <span class="source">{starts_line.then(|| format!("line {line}"))}</span>
            </div>
        }
    };
    view! {
        <div
            class="listing"
            role="group"
            aria-label="Instructions"
            tabindex="0"
            node_ref=panel
            on:scroll=move |_| scrolled()
            on:pointerleave=move |_| change(pointer.line, None)
        >
            <div class="sheet" style:height=move || rems(f64::from(length.get()) * ROW_HEIGHT)>
                <For each=move || listing.get().instructions key=Listed::clone children=row />
            </div>
        </div>
    }
}
