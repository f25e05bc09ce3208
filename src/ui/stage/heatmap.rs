//! The idle-slot heatmap, which follows the current cycle and zooms out over a long run.

use super::rows::RowView;
use super::view::{Arrangement, View};
use crate::diagnostic::SourceLine;
use crate::figure::heatmap::Extent;
use crate::figure::layout::row::RowKind;
use crate::figure::layout::slots;
use crate::figure::palette::Colour;
use crate::figure::{Look, Panel, Row, Stress};
use crate::runner::{Move, Turn};
use crate::trace::Letter;
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stores::{Pointer, RunStore, change};
use crate::ui::widgets::{Glyph, IconButton, Indexed};
use crate::words::{count, grouped};
use leptos::ev::WheelEvent;
use leptos::html::Div;
use leptos::prelude::*;
use std::collections::BTreeSet;

const ZOOM_STEP: u64 = 4;

#[component]
pub fn HeatmapView() -> impl IntoView {
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let arrangement: Arrangement = expect_context();
    let leads = arrangement.leads(Panel::Heatmap);
    let columns = arrangement.columns_of(Panel::Heatmap);
    let area = NodeRef::<Div>::new();
    let room = use_measured(area).height;
    let rows = run.of_warp(|views| views.slots.clone());
    let extent = run.of_warp(|views| views.extent);
    let totals = run.of_warp(|views| views.idle_totals.clone());
    let is_veiled = run.of_summary(|summary| summary.overview.is_none());
    Effect::new(move || {
        let lowest = if leads.get() {
            slots::LOWEST_ROW
        } else {
            slots::COMPACT_ROW
        };
        let fitting = (room.get() / lowest) as u64;
        if fitting > 0 {
            run.measure(|room| room.heatmap_rows = fitting.max(2));
        }
    });
    let row_count = Memo::new(move |_| rows.read().len());
    let row_height =
        Memo::new(move |_| slots::row_height(row_count.get(), room.get(), is_veiled.get()));
    let frame = Memo::new(move |_| slots::heatmap(&rows.read(), &columns.get(), row_height.get()));
    let words = Memo::new(move |_| {
        rows.read()
            .iter()
            .map(|row| {
                (
                    row.description(),
                    row.line,
                    row.step,
                    row.stress == Stress::Current,
                )
            })
            .collect::<Vec<_>>()
    });
    // Over each row of the canvas lies its text for a screen reader, which also takes the pointer.
    let item = move |_, words: Memo<(String, Option<SourceLine>, Option<u64>, bool)>| {
        let seek = move |_| {
            if let Some(step) = words.get().2 {
                run.go(Move::To(step));
            }
        };
        view! {
            <li
                aria-current=move || words.read().3.then_some("step")
                aria-label=move || words.get().0
                class:lit=move || {
                    pointer.line.get().is_some_and(|line| words.read().1 == Some(line))
                }
                on:pointerenter=move |_| change(pointer.line, words.get().1)
                on:click=seek
            ></li>
        }
    };
    let paths = run.of_warp(|views| views.paths.clone());
    let legend = Memo::new(move |_| Legend::of(rows.read().iter(), &paths.read()));
    view! {
        <View panel=Panel::Heatmap header=move || view! { <HeatmapHeader extent legend /> }>
            <div class="body area" node_ref=area on:wheel=use_wheel(extent)>
                <Figure frame dense=true />
                <ol class="slots" style=("--row", move || rems(row_height.get()))>
                    <Indexed items=words row=item />
                </ol>
                <Show when=move || is_veiled.get()>
                    <p class="empty veil" style:top=move || rems(frame.read().height)>
                        <span>"The rest of the run is hidden until you predict."</span>
                    </p>
                </Show>
            </div>
            <div class="totals">
                <RowView
                    row=totals
                    kind=RowKind::Totals
                    columns
                    growth=Signal::derive(move || if leads.get() { 1.25 } else { 1.0 })
                />
            </div>
        </View>
    }
}

/// Scrolls a heatmap for as long as it has rows that way, and then the page.
pub fn use_wheel(extent: Memo<Extent>) -> impl Fn(WheelEvent) + Copy + Send + Sync {
    let run: RunStore = expect_context();
    move |event| {
        let Extent { window, until } = extent.get_untracked();
        let rows = (event.delta_y() / 30.0)
            .abs()
            .ceil()
            .copysign(event.delta_y()) as i64;
        if window.moved(rows, until) != window {
            event.prevent_default();
            run.turn(Turn::Scroll(rows));
        }
    }
}

/// Explains what is in view, and no more: a class or a colour for each swatch, and its meaning.
#[derive(Clone, Default, PartialEq)]
pub struct Legend(Vec<(&'static str, Option<Colour>, String)>);

impl Legend {
    /// A path without one of the `names` goes by its letter.
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>, names: &[(Letter, String)]) -> Self {
        const MOST_PATHS: usize = 4;
        let mut paths = BTreeSet::new();
        let mut has_exited = false;
        let mut has_absent = false;
        for cell in rows.into_iter().flat_map(|row| &row.cells) {
            if matches!(cell.look, Look::Busy | Look::Share(1..)) {
                paths.insert(cell.letter);
            }
            has_exited |= cell.look == Look::Exited;
            has_absent |= cell.look == Look::Absent;
        }
        let name_of = |letter: Letter| match names.iter().find(|named| named.0 == letter) {
            Some((_, name)) => name.clone(),
            None => format!("path {letter}"),
        };
        let mut entries = Vec::new();
        for &letter in paths.iter().take(MOST_PATHS) {
            let name = letter.map_or("busy".into(), name_of);
            entries.push(("", Some(Colour::of_path(letter)), name));
        }
        if paths.len() > MOST_PATHS {
            entries.push(("hidden", None, format!("+{}", paths.len() - MOST_PATHS)));
        }
        entries.push(("idle", None, "idle".into()));
        entries.extend(has_exited.then(|| ("", Some(Colour::Rule), "finished".into())));
        entries.extend(has_absent.then(|| ("absent", None, "no thread".into())));
        Self(entries)
    }
}

#[component]
pub fn HeatmapHeader(extent: Memo<Extent>, legend: Memo<Legend>) -> impl IntoView {
    let run: RunStore = expect_context();
    let per_row = Memo::new(move |_| extent.get().window.cycles_per_row);
    let widest = Memo::new(move |_| extent.get().widest());
    let is_whole = move || per_row.get() == widest.get();
    let zoom = move |cycles: u64| run.turn(Turn::Zoom(cycles));
    let caption = move || {
        let Extent { window, until } = extent.get();
        let first = window.first_row * window.cycles_per_row + 1;
        let last = until.min((window.first_row + window.rows) * window.cycles_per_row);
        let scale = match window.cycles_per_row {
            1 => "time runs down".into(),
            cycles => format!("{} a row", count(cycles, "cycle")),
        };
        if first == 1 && last == until {
            return scale;
        }
        format!(
            "{scale}; {} to {} of {}",
            grouped(first),
            grouped(last),
            grouped(until)
        )
    };
    let swatch = |(class, colour, name): (&'static str, Option<Colour>, String)| {
        let style = colour.map(|colour| format!("background: var(--{})", colour.name()));
        view! {
            <span>
                <i class=class style=style></i>
                {name}
            </span>
        }
    };
    view! {
        <p class="caption">{caption}</p>
        <span class="zoom extra" class:unneeded=move || widest.get() == 1>
            <IconButton
                label="Zoom out"
                glyph=Glyph::Minus
                quiet=true
                on:click=move |_| zoom(per_row.get().saturating_mul(ZOOM_STEP))
            />
            <IconButton
                label="Zoom in"
                glyph=Glyph::Plus
                quiet=true
                on:click=move |_| zoom(per_row.get().div_ceil(ZOOM_STEP))
            />
            <button
                type="button"
                class="quiet"
                on:click=move |_| zoom(if is_whole() { 1 } else { u64::MAX })
            >
                {move || if is_whole() { "Each cycle" } else { "Whole run" }}
            </button>
        </span>
        <p class="legend">{move || legend.get().0.into_iter().map(swatch).collect_view()}</p>
    }
}
