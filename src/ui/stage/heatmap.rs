//! The idle-slot heatmap, which follows the current cycle and zooms out over a long run.

use super::rows::{row, section, slots};
use crate::figure::heatmap::{self, Window};
use crate::figure::{Look, Row, colour};
use crate::ui::prelude::*;
use crate::ui::view::scrolled;
use crate::words::count;

const ZOOM_STEP: u64 = 4;

/// Which cycles a heatmap has in view.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub now: Signal<u64>,
    /// The last cycle that may be shown.
    pub until: Signal<u64>,
    pub window: Signal<Window>,
    area: Handle,
    /// The area's, in pixels, once it is known.
    height: Signal<Option<f64>>,
    zoom: Signal<u64>,
    widest: Signal<u64>,
    /// Rows that the wheel has moved, in all. The window goes back to the current cycle when that changes.
    wheeled: Signal<i64>,
}

impl Viewport {
    /// Rows are at least `row_rem` high. `zoom` is the cycles in each, at first.
    pub fn new(now: Signal<u64>, end: fn(App) -> u64, row_rem: f64, zoom: u64) -> Self {
        let (app, area, height, fitting) =
            (app(), Handle::default(), Signal::new(None), Signal::new(16));
        let resized = move |pixels: f64| {
            height.change(Some(pixels));
            fitting.change(((pixels / (row_rem * browser::rem())) as u64).max(2));
        };
        effect(move || {
            area.read()
                .iter()
                .for_each(|area| browser::watch_height(area, resized))
        });
        let until = memo(move || {
            if app.hides_future() {
                now.get()
            } else {
                end(app)
            }
        });
        let (zoom, wheeled) = (Signal::new(zoom), Signal::new(0));
        let widest = memo(move || until.get().div_ceil(fitting.get()).max(1));
        let moved = memo_after(move |last: Option<&(Window, i64)>| {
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
        Self {
            now,
            area,
            height,
            until,
            window: memo(move || moved.get().0),
            zoom,
            widest,
            wheeled,
        }
    }

    /// The whole view, around `contents`. The legend explains `rows`.
    pub fn frame(self, rows: &[Row], contents: View) -> View {
        let wheel = move |event: &web_sys::WheelEvent| {
            let (window, by) = (
                self.window.get(),
                (event.delta_y() / 30.0)
                    .abs()
                    .ceil()
                    .copysign(event.delta_y()) as i64,
            );
            if window.moved(by, self.until.get()) != window {
                event.prevent_default();
                self.wheeled.update(|wheeled| *wheeled += by);
            }
        };
        let (per_row, widest) = (self.window.get().cycles_per_row, self.widest.get());
        let zoom = |view: View, to: u64| view.click(move || self.zoom.set(to));
        let buttons = el("span.zoom")
            .class_if(widest == 1, "unneeded")
            .child(zoom(
                icon_button("quiet", "Zoom out", icons::MINUS).set("title", "Zoom out"),
                per_row.saturating_mul(ZOOM_STEP),
            ))
            .child(zoom(
                icon_button("quiet", "Zoom in", icons::PLUS).set("title", "Zoom in"),
                per_row.div_ceil(ZOOM_STEP),
            ))
            .child(
                if per_row == widest {
                    zoom(button("Each cycle"), 1)
                } else {
                    zoom(button("Whole run"), u64::MAX)
                }
                .class("quiet"),
            );
        let height = self
            .height
            .get()
            .map_or(String::new(), |pixels| format!("height:{}px", pixels - 2.0));
        let contents = el("div").set("style", &height).child(contents);
        section("Idle slots", "heatmap")
            .child(el("p.caption").text(&if per_row == 1 {
                "time runs down".into()
            } else {
                format!("{} a row", count(per_row, "cycle"))
            }))
            .child(buttons)
            .child(legend(rows))
            .child(
                el("div.body.area")
                    .handle(self.area)
                    .on("wheel", wheel)
                    .child(contents),
            )
    }
}

pub fn heatmap() -> View {
    let app = app();
    let now = memo(move || app.of_moment(|moment| moment.tally.cycles));
    let viewport = Viewport::new(now, |app| app.of_trace(|trace| trace.end.cycles), 0.8125, 1);
    let rows = memo(move || {
        app.of_trace(|trace| {
            heatmap::rows(
                trace,
                viewport.window.get(),
                now.get(),
                viewport.until.get(),
            )
        })
    });
    let is_veiled = memo(move || app.hides_future());
    let totals = move || {
        el("div.body.totals").child(row(
            &app.of_moment(|moment| heatmap::totals(&moment.trace, &moment.tally)),
            false,
        ))
    };
    live(move || {
        let first = viewport.window.get().first_row;
        let drawn = el("div.rows")
            .class_if(is_veiled.get(), "veiled")
            .set("style", &format!("--count:{}", rows.read().len().max(1)))
            .child(
                rows.read()
                    .iter()
                    .map(slots)
                    .fold(scrolled(first), View::child),
            );
        let veil = || el("p.empty").text("The rest of the run is hidden until you predict.");
        viewport
            .frame(&rows.read(), drawn.when(is_veiled.get(), veil))
            .child(live(totals))
    })
}

/// Explains what is in view, and no more.
fn legend(rows: &[Row]) -> View {
    const MOST_PATHS: usize = 5;
    let (cells, mut paths) = (|| rows.iter().flat_map(|row| &row.cells), Vec::new());
    for cell in cells().filter(|cell| matches!(cell.look, Look::Busy | Look::Share(1..))) {
        paths
            .binary_search(&cell.letter)
            .err()
            .into_iter()
            .for_each(|place| paths.insert(place, cell.letter));
    }
    let word = if paths.len() > 3 { "" } else { "path " };
    let path = |&letter: &Option<_>| {
        swatch(
            &format!("busy {}", colour(letter)),
            &letter.map_or("busy".into(), |letter| format!("{word}{letter}")),
        )
    };
    el("p.legend")
        .each(paths.iter().take(MOST_PATHS).map(path))
        .when(paths.len() > MOST_PATHS, || {
            el("span").text(&format!("+{}", paths.len() - MOST_PATHS))
        })
        .child(swatch("idle", "idle"))
        .when(cells().any(|cell| cell.look == Look::Exited), || {
            swatch("exited", "exited")
        })
        .when(cells().any(|cell| cell.look == Look::Absent), || {
            swatch("absent", "no thread")
        })
}
