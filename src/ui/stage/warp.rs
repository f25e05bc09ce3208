//! One warp: its picture, its lanes, its ballots, its divergence stack and its idle slots.

use super::heatmap::HeatmapView;
use super::memory::MemoryView;
use super::picture::PictureView;
use super::rows::{RowView, use_growth};
use super::scales::{BlockView, GridView};
use super::view::{Arrangement, LARGER_SCALES, View, is_left_out};
use super::warps::WarpPicker;
use crate::document::Command;
use crate::figure::layout::Columns;
use crate::figure::layout::row::{self, RowKind};
use crate::figure::{Panel, Row, lanes, stack};
use crate::runner::Move;
use crate::trace::Stop;
use crate::ui::figure::{Figure, rems, use_point};
use crate::ui::stores::{Appearance, DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::{Glyph, IconButton, Indexed, Keyed, Menu};
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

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
    // The larger scales need the room, so they are there only when they lead.
    let scale = Memo::new(move |_| {
        arrangement
            .lead
            .get()
            .filter(|lead| LARGER_SCALES.contains(lead))
    });
    let point = use_point();
    let follow = move |event: PointerEvent| {
        change(
            pointer.lane,
            columns.get_untracked().lane_at(point(&event).0),
        )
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
            class:narrow=move || columns.get().is_narrow
            on:pointermove=follow
            on:pointerleave=leave
        >
            <Show when=move || scale.get().is_none()>
                <PictureView />
            </Show>
            <Show when=move || scale.get() == Some(Panel::Grid)>
                <GridView />
            </Show>
            <Show when=move || scale.get() == Some(Panel::Block)>
                <BlockView />
            </Show>
            <Show when=move || {
                has_memory.get() && (scale.get() == Some(Panel::Memory) || is_memory_chosen.get())
            }>
                <MemoryView />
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
    Arrangement { columns, lead }
}

#[component]
fn LanesView() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let grid = run.of_warp(|views| views.grid.clone());
    let lane_lines = run.of_warp(|views| views.lane_lines.clone());
    let watched = run.of_warp(|views| views.watched.clone());
    let names = Memo::new(move |_| {
        watched
            .read()
            .iter()
            .map(|row| row.label.clone())
            .collect::<Vec<_>>()
    });
    let growth = use_growth(Panel::Lanes, body, move || {
        let columns = columns.get();
        RowKind::Lanes.height(&columns)
            + names.read().len() as f64 * RowKind::Watched.height(&columns)
    });
    let toggle = move |name: String| {
        let mut chosen = names.get();
        match chosen.iter().position(|known| *known == name) {
            Some(index) => drop(chosen.remove(index)),
            None => chosen.push(name),
        }
        document.send(Command::Watch(chosen));
    };
    let others = run.of_summary(move |summary| {
        let unwatched = summary
            .watchable
            .iter()
            .filter(|name| !names.read().contains(name));
        let mut options = vec![(String::new(), "Watch…".to_string())];
        options.extend(unwatched.map(|name| (name.clone(), name.clone())));
        options
    });
    let numbers = Memo::new(move |_| {
        columns.with(|columns| row::row(&lanes::numbers(columns.lanes), RowKind::Numbers, columns))
    });
    let header = move || {
        view! {
            <Figure frame=numbers class:numbers=true />
            <Menu label="Watch a variable" options=others choose=toggle class:extra=true />
        }
    };
    let point = use_point();
    let lane_of = move |event: &MouseEvent| columns.get_untracked().lane_at(point(event).0);
    let light_line = move |event: PointerEvent| {
        change(
            pointer.line,
            lane_of(&event).and_then(|lane| *lane_lines.read_untracked().get(lane)?),
        )
    };
    let go_to_lane = move |event: MouseEvent| {
        if let Some(lane) = lane_of(&event) {
            run.go(Move::Around(Stop::Lane(lane)));
        }
    };
    let variable = move |values: Memo<Row>| {
        let name = values.read_untracked().label.clone();
        let row = Memo::new(move |_| {
            let mut row = values.get();
            let pointed = pointer
                .lane
                .get()
                .and_then(|lane| row.lane_notes.get(lane)?.clone());
            row.note = pointed.unwrap_or(row.note);
            row
        });
        view! {
            <div class="watched">
                <RowView row kind=RowKind::Watched growth />
                <IconButton
                    label=format!("Stop watching {name}")
                    glyph=Glyph::Close
                    quiet=true
                    on:click=move |_| toggle(name.clone())
                />
            </div>
        }
    };
    view! {
        <View panel=Panel::Lanes header>
            <div class="body" node_ref=body>
                <div class="rows">
                    <div class="grid" on:pointermove=light_line on:click=go_to_lane>
                        <RowView row=grid kind=RowKind::Lanes growth />
                    </div>
                    <Keyed items=watched key=|row| row.label.clone() row=variable />
                </div>
            </div>
        </View>
    }
}

#[component]
fn BallotsView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns;
    let body = NodeRef::<Div>::new();
    let rows = run.of_warp(|views| views.ballots.rows.clone());
    let room = run.of_warp(|views| views.ballots.room);
    let has_votes = run.of_warp(|views| views.ballots.has_votes);
    let usual_height = move || room.get() as f64 * RowKind::Ballot.height(&columns.get());
    let growth = use_growth(Panel::Ballots, body, usual_height);
    let caption = move || {
        if has_votes.get() {
            "each lane writes its own bit"
        } else {
            "no votes here, so this is the latest branch condition"
        }
    };
    let header = move || view! { <p class="caption">{caption}"; lane 0 is the rightmost bit of the hex"</p> };
    view! {
        <View panel=Panel::Ballots header>
            <div
                class="body"
                class:voteless=move || !has_votes.get()
                style:min-height=move || rems(usual_height())
                node_ref=body
            >
                <div class="rows">
                    <Indexed
                        items=rows
                        row=move |_, row| view! { <RowView row kind=RowKind::Ballot growth /> }
                    />
                    <Show when=move || rows.read().is_empty()>
                        <p class="empty">
                            {move || {
                                if has_votes.get() { "No vote yet." } else { "No branch yet." }
                            }}
                        </p>
                    </Show>
                </div>
            </div>
        </View>
    }
}

#[component]
fn StackView() -> impl IntoView {
    let run: RunStore = expect_context();
    let arrangement: Arrangement = expect_context();
    let leads = arrangement.leads(Panel::Stack);
    let body = NodeRef::<Div>::new();
    let is_whole = RwSignal::new(false);
    let is_deep = run.of_warp(|views| views.stack.len() > stack::MOST_SHOWN);
    // From the bottom up, so that an entry keeps its place while others are pushed on it.
    let entries = run.of_warp(move |views| {
        let mut entries = views.stack.clone();
        if !is_whole.get() {
            stack::fold(&mut entries, stack::MOST_SHOWN);
        }
        entries.reverse();
        entries
    });
    let places = run.of_warp(move |views| {
        let reserved = if leads.get() {
            views.stack_room.max(4)
        } else {
            views.stack_room.min(2)
        };
        reserved.max(entries.read().len())
    });
    let usual_height =
        move || places.get() as f64 * RowKind::StackEntry.height(&arrangement.columns.get());
    let growth = use_growth(Panel::Stack, body, usual_height);
    let header = move || {
        view! {
            <p class="caption">"the top entry runs; outlined entries wait"</p>
            <Show when=move || is_deep.get()>
                <button type="button" class="link" on:click=move |_| is_whole.set(!is_whole.get())>
                    {move || if is_whole.get() { "Show fewer" } else { "Show all" }}
                </button>
            </Show>
        }
    };
    view! {
        <View panel=Panel::Stack header>
            <div class="body" style:min-height=move || rems(usual_height()) node_ref=body>
                <div class="rows">
                    <Indexed
                        items=entries
                        row=move |_, row| view! { <RowView row kind=RowKind::StackEntry growth /> }
                    />
                </div>
            </div>
        </View>
    }
}
