//! The views that are rows of lanes: the lanes themselves, their ballots and their stack.

use super::rows::{RowFit, RowView, use_row_fit};
use super::view::{Arrangement, View};
use crate::document::Command;
use crate::figure::layout::row::{self, RowKind};
use crate::figure::{Panel, Row, groups, lanes, stack};
use crate::runner::Move;
use crate::trace::Stop;
use crate::ui::figure::{Figure, rems, use_point};
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::{Glyph, IconButton, Indexed, Keyed, Menu};
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::prelude::*;

#[component]
pub fn LanesView() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let arrangement: Arrangement = expect_context();
    let columns = arrangement.columns_of(Panel::Lanes);
    let leads = arrangement.leads(Panel::Lanes);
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
    let RowFit {
        body,
        least,
        growth,
    } = use_row_fit(Panel::Lanes, move || {
        vec![
            (RowKind::Numbers, usize::from(leads.get())),
            (RowKind::Lanes, 1),
            (RowKind::Watched, names.read().len()),
        ]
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
            <Show when=move || !leads.get()>
                <Figure frame=numbers class:numbers=true />
            </Show>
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
                <RowView row kind=RowKind::Watched columns growth />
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
            <div class="body" style:min-height=move || rems(least.get()) node_ref=body>
                <div class="rows">
                    <Show when=move || leads.get()>
                        <Figure frame=numbers />
                    </Show>
                    <div class="grid" on:pointermove=light_line on:click=go_to_lane>
                        <RowView row=grid kind=RowKind::Lanes columns growth />
                    </div>
                    <Keyed items=watched key=|row| row.label.clone() row=variable />
                </div>
            </div>
        </View>
    }
}

#[component]
pub fn BallotsView() -> impl IntoView {
    let run: RunStore = expect_context();
    let columns = expect_context::<Arrangement>().columns_of(Panel::Ballots);
    let rows = run.of_warp(|views| views.ballots.rows.clone());
    let room = run.of_warp(|views| views.ballots.room);
    let has_votes = run.of_warp(|views| views.ballots.has_votes);
    let RowFit {
        body,
        least,
        growth,
    } = use_row_fit(Panel::Ballots, move || vec![(RowKind::Ballot, room.get())]);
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
                style:min-height=move || rems(least.get())
                node_ref=body
            >
                <div class="rows">
                    <Indexed
                        items=rows
                        row=move |_, row| {
                            view! { <RowView row kind=RowKind::Ballot columns growth /> }
                        }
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
pub fn StackView() -> impl IntoView {
    let run: RunStore = expect_context();
    let arrangement: Arrangement = expect_context();
    let leads = arrangement.leads(Panel::Stack);
    let columns = arrangement.columns_of(Panel::Stack);
    let is_whole = RwSignal::new(false);
    let is_deep = run.of_warp(|views| views.stack.len() > stack::MOST_SHOWN);
    // From the bottom up, so that an entry keeps its place while others are pushed on it.
    let entries = run.of_warp(move |views| {
        let mut entries = views.stack.clone();
        if !is_whole.get() {
            stack::fold(&mut entries, stack::MOST_SHOWN, views.stack_depth);
        }
        entries.reverse();
        entries
    });
    let places = run.of_warp(move |views| {
        let reserved = match leads.get() {
            true if views.has_groups => 3,
            true => views.stack_room.max(4),
            false => views.stack_room.min(2),
        };
        reserved.max(entries.read().len())
    });
    let RowFit {
        body,
        least,
        growth,
    } = use_row_fit(Panel::Stack, move || {
        vec![(RowKind::StackEntry, places.get())]
    });
    let has_groups = run.of_warp(|views| views.has_groups);
    let shown_as = Signal::derive(move || has_groups.get().then_some([groups::TITLE, "Groups"]));
    let caption = move || {
        if has_groups.get() {
            "one group runs at a time; ? marks the lanes that a group waits for"
        } else {
            "the top entry runs; outlined entries wait"
        }
    };
    let header = move || {
        view! {
            <p class="caption">{caption}</p>
            <Show when=move || is_deep.get()>
                <button type="button" class="link" on:click=move |_| is_whole.set(!is_whole.get())>
                    {move || if is_whole.get() { "Show fewer" } else { "Show all" }}
                </button>
            </Show>
        }
    };
    view! {
        <View panel=Panel::Stack shown_as header>
            <div class="body" style:min-height=move || rems(least.get()) node_ref=body>
                <div class="rows" class:groups=has_groups>
                    <Indexed
                        items=entries
                        row=move |_, row| {
                            view! { <RowView row kind=RowKind::StackEntry columns growth /> }
                        }
                    />
                </div>
            </div>
        </View>
    }
}
