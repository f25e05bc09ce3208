//! The stage of one warp: which view leads it, and which others stand under that.

use super::access::AccessView;
use super::cost::{CompactCost, LeadingCost};
use super::heatmap::HeatmapView;
use super::lanes::{BallotsView, LanesView, StackView};
use super::memory::MemoryView;
use super::picture::PictureView;
use super::scales::{BlockView, GridView};
use super::view::{Arrangement, LARGER_SCALES, is_left_out};
use super::warps::WarpPicker;
use crate::figure::Panel;
use crate::figure::layout::Columns;
use crate::ui::figure::{rems, use_point};
use crate::ui::stores::{Appearance, DocumentStore, Pointer, RunStore, change};
use leptos::ev::PointerEvent;
use leptos::prelude::*;
use leptos_use_media_query::use_media_query;

#[component]
pub fn WarpStage(width: Memo<f64>) -> impl IntoView {
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let theme = expect_context::<Appearance>().theme;
    let lanes = run.of_warp(|views| views.lanes);
    let columns =
        Memo::new(move |_| Columns::new(width.get(), lanes.get(), theme.get().is_projected));
    let arrangement = arrange(columns);
    provide_context(arrangement);
    let has_memory = run.of_warp(|views| views.memory.is_some());
    let is_memory_chosen =
        expect_context::<DocumentStore>().select(|document| document.staging.memory.is_some());
    let scale = Memo::new(move |_| {
        arrangement
            .lead
            .get()
            .filter(|lead| LARGER_SCALES.contains(lead))
    });
    let cost_leads = arrangement.leads(Panel::Cost);
    let point = use_point();
    let follow = move |event: PointerEvent| {
        // These have no lanes.
        let views = ".view.memory, .view.grid, .view.cost";
        let around = event_target::<web_sys::Element>(&event).closest(views);
        let lane = match around {
            Ok(None) => columns.get_untracked().lane_at(point(&event).0),
            _ => None,
        };
        change(pointer.lane, lane);
    };
    let leave = move |_| {
        change(pointer.lane, None);
        change(pointer.line, None);
    };
    let beam = move || {
        let columns = columns.get();
        let left = rems(columns.middle_of(pointer.lane.get()?) - columns.pitch() / 2.0);
        Some(view! { <i class="beam" style:left=left style:width=rems(columns.pitch())></i> })
    };
    let totals = run.of_summary(|summary| {
        summary
            .overview
            .as_ref()
            .map(|overview| (overview.scope.clone(), overview.totals.clone()))
    });
    view! {
        <WarpPicker />
        <div
            class="columns"
            style=("--left", move || rems(columns.get().left))
            style=("--note", move || rems(columns.with(|columns| columns.width - columns.right)))
            style=("--lanes", move || lanes.get().to_string())
            class:narrow=move || columns.get().is_narrow
            class:wide=move || columns.get().is_wide
            on:pointermove=follow
            on:pointerleave=leave
        >
            <Show when=move || cost_leads.get()>
                <LeadingCost width />
            </Show>
            <Show when=move || scale.get().is_none()>
                <PictureView />
            </Show>
            <Show when=move || scale.get() == Some(Panel::Grid)>
                <GridView />
            </Show>
            <Show when=move || scale.get() == Some(Panel::Block)>
                <BlockView />
            </Show>
            <Show when=move || scale.get() == Some(Panel::Access)>
                <AccessView />
            </Show>
            <Show when=move || {
                let is_of_memory = matches!(scale.get(), Some(Panel::Memory | Panel::Access));
                has_memory.get() && (is_of_memory || is_memory_chosen.get())
            }>
                <MemoryView />
            </Show>
            <Show when=move || arrangement.has_small_block.get()>
                <div class="scales" class:both=arrangement.has_small_grid>
                    <Show when=move || arrangement.has_small_grid.get()>
                        <GridView />
                    </Show>
                    <BlockView />
                </div>
            </Show>
            <LanesView />
            <BallotsView />
            <StackView />
            <HeatmapView />
            {beam}
        </div>
        <p class="whole-run">
            {move || {
                totals
                    .get()
                    .map(|(scope, totals)| {
                        view! {
                            {scope}
                            ": "
                            <b>{totals}</b>
                        }
                    })
            }}
        </p>
        <Show when=move || !cost_leads.get()>
            <CompactCost width />
        </Show>
    }
}

/// What is hidden or missing gives the lead to the next.
fn arrange(columns: Memo<Columns>) -> Arrangement {
    const USUAL: [Panel; 5] = [
        Panel::Picture,
        Panel::Heatmap,
        Panel::Lanes,
        Panel::Stack,
        Panel::Ballots,
    ];
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let has_picture = run.of_warp(|views| views.picture.is_some() || !views.queues.is_empty());
    let has_memory = run.of_warp(|views| views.memory.is_some());
    let lead = document.select(move |document| {
        let has_content = |panel: Panel| match panel {
            Panel::Picture => has_picture.get(),
            Panel::Memory => has_memory.get(),
            _ => true,
        };
        let is_there = |&panel: &Panel| has_content(panel) && !is_left_out(document, panel);
        document.lead().into_iter().chain(USUAL).find(is_there)
    });
    let is_tall = use_media_query("(height >= 50rem)");
    let has_other_warps = run.of_summary(|summary| summary.blocks > 1 || summary.warps.len() > 1);
    let has_other_blocks = run.of_summary(|summary| summary.blocks > 1);
    let has_small_block = document.select(move |document| {
        // A lesson's own picture keeps its room.
        let is_wanted = match lead.get() {
            Some(Panel::Block | Panel::Access | Panel::Cost) => false,
            Some(Panel::Grid) => true,
            Some(Panel::Memory) if document.staging.enlarged.is_some() => true,
            _ => document.visit.is_none(),
        };
        let has_room = is_tall.get() && columns.get().is_wide && !document.is_presenting;
        is_wanted && has_room && has_other_warps.get() && !is_left_out(document, Panel::Block)
    });
    let has_small_grid = document.select(move |document| {
        has_small_block.get()
            && has_other_blocks.get()
            && lead.get() != Some(Panel::Grid)
            && !is_left_out(document, Panel::Grid)
    });
    Arrangement {
        columns,
        lead,
        has_small_block,
        has_small_grid,
    }
}
