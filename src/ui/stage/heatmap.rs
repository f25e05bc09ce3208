//! The idle-slot heatmap, which follows the current cycle and zooms out over a long run.

use super::rows::{Section, colour, row};
use crate::figure::heatmap::{self, Window};
use crate::figure::{Look, Row};
use crate::ui::browser;
use crate::ui::state::app;
use crate::ui::widgets::{icon, icons};
use crate::words::count;
use leptos::prelude::*;
use std::collections::BTreeSet;

const ZOOM_STEP: u64 = 4;

/// Which cycles a heatmap has in view.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub area: NodeRef<leptos::html::Div>,
    /// The last cycle that may be shown.
    pub until: Memo<u64>,
    pub window: Memo<Window>,
    zoom: RwSignal<u64>,
    widest: Memo<u64>,
    /// Rows that the wheel has moved, in all. The window goes back to the current cycle when that changes.
    wheeled: RwSignal<i64>,
}

impl Viewport {
    /// Rows are at least `row_rem` high. `zoom` is the cycles in each, at first.
    pub fn new(now: Memo<u64>, end: Signal<u64>, row_rem: f64, zoom: u64) -> Self {
        let (app, area, fitting) = (app(), NodeRef::<leptos::html::Div>::new(), RwSignal::new(16));
        area.on_load(move |area| {
            browser::watch_height(&area, move |height| {
                _ = fitting.try_set(((height / (row_rem * browser::rem())) as u64).max(2))
            })
        });
        let until = Memo::new(move |_| if app.hides_future() { now.get() } else { end.get() });
        let (zoom, wheeled) = (RwSignal::new(zoom), RwSignal::new(0));
        let widest = Memo::new(move |_| until.get().div_ceil(fitting.get()).max(1));
        let scrolled = Memo::new(move |last: Option<&(Window, i64)>| {
            let window = Window {
                first_row: last.map_or(0, |last| last.0.first_row),
                rows: fitting.get(),
                cycles_per_row: zoom.get().min(widest.get()),
            };
            let (now, until) = (now.get(), until.get());
            let moved = match wheeled.get() - last.map_or(0, |last| last.1) {
                0 => window.showing(now, until),
                by => window.moved(by, until),
            };
            (moved, wheeled.get())
        });
        Self { area, until, window: Memo::new(move |_| scrolled.get().0), zoom, widest, wheeled }
    }

    pub fn wheel(self, event: &web_sys::WheelEvent) {
        let (window, by) =
            (self.window.get(), (event.delta_y() / 30.0).abs().ceil().copysign(event.delta_y()) as i64);
        if window.moved(by, self.until.get()) != window {
            event.prevent_default();
            self.wheeled.update(|wheeled| *wheeled += by);
        }
    }

    /// The caption, and the buttons that zoom.
    pub fn controls(self) -> impl IntoView {
        let per_row = move || self.window.get().cycles_per_row;
        let is_whole = move || per_row() == self.widest.get();
        view! {
            <p class="caption">
                {move || {
                    if per_row() == 1 {
                        "time runs down".into()
                    } else {
                        format!("{} a row", count(per_row(), "cycle"))
                    }
                }}
            </p>
            <span class="zoom" class:unneeded=move || self.widest.get() == 1>
                <button
                    class="quiet"
                    aria-label="Zoom out"
                    title="Zoom out"
                    on:click=move |_| self.zoom.set(per_row().saturating_mul(ZOOM_STEP))
                >
                    {icon(icons::MINUS)}
                </button>
                <button
                    class="quiet"
                    aria-label="Zoom in"
                    title="Zoom in"
                    on:click=move |_| self.zoom.set(per_row().div_ceil(ZOOM_STEP))
                >
                    {icon(icons::PLUS)}
                </button>
                <button class="quiet" on:click=move |_| self.zoom.set(if is_whole() { 1 } else { u64::MAX })>
                    {move || if is_whole() { "Each cycle" } else { "Whole run" }}
                </button>
            </span>
        }
    }
}

#[component]
pub fn Heatmap() -> impl IntoView {
    let app = app();
    let now = Memo::new(move |_| app.of_moment(|moment| moment.tally.cycles));
    let viewport =
        Viewport::new(now, Signal::derive(move || app.of_trace(|trace| trace.end.cycles)), 0.8125, 1);
    let hidden = Memo::new(move |_| app.hides_future());
    let rows = Memo::new(move |_| {
        app.of_trace(|trace| heatmap::rows(trace, viewport.window.get(), now.get(), viewport.until.get()))
    });
    let veil = move || {
        hidden
            .get()
            .then(|| view! { <p class="empty">"The rest of the run is hidden until you predict."</p> })
    };
    view! {
        <Section name="Idle slots" id="heatmap">
            {viewport.controls()}
            <p class="legend">{move || rows.with(|rows| legend(rows))}</p>
            <div class="body area" node_ref=viewport.area on:wheel=move |event| viewport.wheel(&event)>
                <div class="rows" class:veiled=hidden>
                    {move || {
                        rows.get()
                            .into_iter()
                            .map(|cycle| row(cycle, false, app.view.pointed_line.get()))
                            .collect_view()
                    }}
                    {veil}
                </div>
            </div>
            <div class="body totals">
                {move || row(
                    app.of_moment(|moment| heatmap::totals(&moment.trace, &moment.tally)),
                    false,
                    None,
                )}
            </div>
        </Section>
    }
}

/// Explains what is in view, and no more.
pub fn legend(rows: &[Row]) -> impl IntoView + use<> {
    const MOST_PATHS: usize = 5;
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let paths: BTreeSet<_> = cells()
        .filter(|cell| matches!(cell.look, Look::Busy | Look::Share(1..)))
        .map(|cell| cell.letter)
        .collect();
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
    keys.push(("idle".into(), "idle".into()));
    for (look, class, name) in [(Look::Exited, "exited", "exited"), (Look::Absent, "absent", "no thread")] {
        keys.extend(cells().any(|cell| cell.look == look).then(|| (class.into(), name.into())));
    }
    keys.into_iter()
        .map(|(class, name)| {
            view! {
                <span>
                    <i class=class />
                    {name}
                </span>
            }
        })
        .collect_view()
}
