//! The idle-slot heatmap, which follows the current cycle and zooms out over a long run.

use super::rows::{Section, colour, row};
use crate::figure::heatmap::{self, Window};
use crate::figure::{Look, Row};
use crate::ui::browser;
use crate::ui::state::{app, change};
use crate::ui::widgets::{icon, icons};
use crate::words::count;
use leptos::prelude::*;
use std::collections::BTreeSet;

/// The least height of a row. The rows of a short run stretch.
const ROW_REM: f64 = 0.8125;
const ZOOM_STEP: u64 = 4;

#[component]
pub fn Heatmap() -> impl IntoView {
    let app = app();
    let (area, fitting, zoom) = (NodeRef::<leptos::html::Div>::new(), RwSignal::new(16), RwSignal::new(1));
    area.on_load(move |area| {
        browser::watch_height(&area, move |height| {
            change(fitting, ((height / (ROW_REM * browser::rem())) as u64).max(2))
        })
    });
    let now = Memo::new(move |_| app.of_moment(|moment| moment.tally.cycles));
    let hidden = Memo::new(move |_| app.hides_future());
    let until =
        Memo::new(move |_| if hidden.get() { now.get() } else { app.of_trace(|trace| trace.end.cycles) });
    let widest = Memo::new(move |_| until.get().div_ceil(fitting.get()).max(1));
    let cycles_per_row = Memo::new(move |_| zoom.get().min(widest.get()));
    Effect::new(move || {
        app.doc.visit.track();
        app.run.trace.track();
        change(zoom, if widest.get_untracked() > 1 { zoom.get_untracked() } else { 1 });
    });
    // Rows that the wheel has moved, in all. The window goes back to the current cycle when that changes.
    let wheeled = RwSignal::new(0i64);
    let window = Memo::new(move |last: Option<&(Window, i64)>| {
        let window = Window {
            first_row: last.map_or(0, |last| last.0.first_row),
            rows: fitting.get(),
            cycles_per_row: cycles_per_row.get(),
        };
        let (now, until) = (now.get(), until.get());
        let moved = match wheeled.get() - last.map_or(0, |last| last.1) {
            0 => window.showing(now, until),
            by => Window { first_row: window.first_row.saturating_add_signed(by), ..window }.within(until),
        };
        (moved, wheeled.get())
    });
    let rows = Memo::new(move |_| {
        app.of_trace(|trace| heatmap::rows(trace, window.get().0, now.get(), until.get()))
    });
    let wheel = move |event: web_sys::WheelEvent| {
        let (window, by) =
            (window.get().0, (event.delta_y() / 30.0).abs().ceil().copysign(event.delta_y()) as i64);
        if (Window { first_row: window.first_row.saturating_add_signed(by), ..window }).within(until.get())
            != window
        {
            event.prevent_default();
            wheeled.update(|wheeled| *wheeled += by);
        }
    };
    let caption = move || match cycles_per_row.get() {
        1 => "time runs down".into(),
        cycles => format!("{} a row", count(cycles, "cycle")),
    };
    let veil = move || {
        hidden
            .get()
            .then(|| view! { <p class="empty">"The rest of the run is hidden until you predict."</p> })
    };
    view! {
        <Section name="Idle slots" id="heatmap">
            <p class="caption">{caption}</p>
            <span class="zoom" class:unneeded=move || widest.get() == 1>
                <button class="quiet" aria-label="Zoom out" title="Zoom out" on:click=move |_| zoom.set(cycles_per_row.get().saturating_mul(ZOOM_STEP))>
                    {icon(icons::MINUS)}
                </button>
                <button class="quiet" aria-label="Zoom in" title="Zoom in" on:click=move |_| zoom.set(cycles_per_row.get().div_ceil(ZOOM_STEP))>{icon(icons::PLUS)}</button>
                <button class="quiet" on:click=move |_| zoom.set(if cycles_per_row.get() == widest.get() { 1 } else { u64::MAX })>
                    {move || if cycles_per_row.get() == widest.get() { "Each cycle" } else { "Whole run" }}
                </button>
            </span>
            <p class="legend">{move || rows.with(|rows| legend(rows))}</p>
            <div class="body area" node_ref=area on:wheel=wheel>
                <div class="rows" class:veiled=hidden>
                    {move || rows.get().into_iter().map(|cycle| row(cycle, false, app.view.pointed_line.get())).collect_view()}
                    {veil}
                </div>
            </div>
            <div class="body totals">{move || row(app.of_moment(|moment| heatmap::totals(&moment.trace, &moment.tally)), false, None)}</div>
        </Section>
    }
}

/// Explains what is in view, and no more.
pub fn legend(rows: &[Row]) -> impl IntoView + use<> {
    const MOST_PATHS: usize = 5;
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let paths: BTreeSet<_> = cells().filter(|cell| cell.look == Look::Busy).map(|cell| cell.letter).collect();
    let name = |letter: Option<_>| {
        letter.map_or("busy".into(), |letter| {
            if paths.len() > 3 { format!("{letter}") } else { format!("path {letter}") }
        })
    };
    let mut keys: Vec<(String, String)> = paths
        .iter()
        .take(MOST_PATHS)
        .map(|&letter| (format!("busy {}", colour(letter)), name(letter)))
        .collect();
    if cells().any(|cell| matches!(cell.look, Look::Share(_))) {
        keys.push(("busy together".into(), "busy".into()));
    }
    keys.push(("idle".into(), "idle".into()));
    for (look, class, name) in [(Look::Exited, "exited", "exited"), (Look::Absent, "absent", "no thread")] {
        keys.extend(cells().any(|cell| cell.look == look).then(|| (class.into(), name.into())));
    }
    keys.into_iter().map(|(class, name)| view! { <span><i class=class />{name}</span> }).collect_view()
}
