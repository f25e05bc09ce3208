//! Several runs side by side, under one clock.

use super::Headline;
use super::heatmap::{Viewport, legend};
use super::pictures::flip_on_click;
use super::rows::{Section, cells, colour};
use crate::figure::queues::Queues;
use crate::figure::{Cell, Look, Picture, Row, heatmap, race};
use crate::ui::browser;
use crate::ui::state::{App, Entrant, Status, app};
use crate::ui::widgets::{icon, icons};
use crate::words::grouped;
use leptos::prelude::*;

/// What each part of a run's column is drawn from.
#[derive(Clone, Copy)]
struct Column {
    index: usize,
    viewport: Viewport,
    now: Memo<u64>,
    /// Every run's rows. They change with the window, not with each cycle.
    rows: Memo<Vec<Vec<Row>>>,
}

impl Column {
    fn of_entrant<T: Default>(self, app: App, read: impl FnOnce(&Entrant) -> T) -> T {
        app.run.entrants.with(|entrants| entrants.get(self.index).map(read)).unwrap_or_default()
    }
}

#[component]
pub fn Race() -> impl IntoView {
    let app = app();
    let now = Memo::new(move |_| {
        app.run
            .standings
            .with(|standings| standings.iter().map(|(_, moment)| moment.tally.cycles).max().unwrap_or(0))
    });
    let viewport = Viewport::new(now, Signal::derive(move || app.last_position()), 0.5, u64::MAX);
    let rows = Memo::new(move |_| {
        let of =
            |entrant: &Entrant| heatmap::rows(&entrant.trace, viewport.window.get(), 0, viewport.until.get());
        app.run.entrants.get().iter().map(of).collect::<Vec<_>>()
    });
    let count = Memo::new(move |_| app.run.entrants.with(Vec::len));
    let each = move |part: fn(Column) -> AnyView| {
        view! {
            <For
                each=move || 0..count.get()
                key=|&index| index
                children=move |index| part(Column {
                    index,
                    viewport,
                    now,
                    rows,
                })
            />
        }
    };
    let has_queues =
        move || app.run.entrants.with(|entrants| entrants.iter().any(|entrant| queues_of(entrant).is_some()));
    let account = Signal::derive(move || {
        let standings = app.run.standings.get();
        let runs: Vec<_> =
            standings.iter().map(|(entrant, _)| (entrant.entry.label.as_str(), &*entrant.trace)).collect();
        let (headline, detail) =
            if runs.is_empty() { Default::default() } else { race::account(&runs, now.get()) };
        (headline, detail, false)
    });
    view! {
        <div
            class="views race"
            class:stale=move || app.run.status.get() != Status::Current
            style=("--runs", move || count.get().max(1).to_string())
        >
            <Headline account />
            <div class="abreast names">
                <span />
                {each(name)}
            </div>
            <Show when=has_queues>
                <section class="abreast queues" aria-label="Queues" on:click=flip_on_click(app)>
                    <h2 class="eyebrow">"Queues"</h2>
                    {each(queues)}
                </section>
            </Show>
            <Section name="Idle slots" id="heatmap">
                {viewport.controls()}
                <p class="legend">{move || legend(&rows.read().concat())}</p>
                <div class="body area" node_ref=viewport.area on:wheel=move |event| viewport.wheel(&event)>

                    <div class="abreast rows" style=("--rows", move || rows_in_view(viewport).to_string())>
                        <div class="axis">{move || axis(viewport)}</div>
                        {each(slots)}
                    </div>
                </div>
            </Section>
            <Scores />
        </div>
    }
}

/// A short race stretches to fill the room, unless its length is a secret.
fn rows_in_view(viewport: Viewport) -> u64 {
    let window = viewport.window.get();
    if app().hides_future() {
        window.rows
    } else {
        (viewport.until.get().div_ceil(window.cycles_per_row) + 2).min(window.rows)
    }
}

fn axis(viewport: Viewport) -> impl IntoView {
    let (window, rows) = (viewport.window.get(), rows_in_view(viewport));
    let every = rows.div_ceil(12).max(1);
    let label = |row: u64| {
        let cycle = (row + 1) * window.cycles_per_row;
        view! {
            <span>
                {((row + 1).is_multiple_of(every) && cycle <= viewport.until.get())
                    .then(|| format!("cycle {}", grouped(cycle)))}
            </span>
        }
    };
    (window.first_row..window.first_row + rows).map(label).collect_view()
}

fn name(column: Column) -> AnyView {
    let app = app();
    let who = Memo::new(move |_| {
        column.of_entrant(app, |Entrant { entry, .. }| {
            (entry.label.clone(), entry.choice, entry.pin, entry.job.is_some())
        })
    });
    let edit = move |choice: &str| {
        app.doc.visit.get_untracked().and_then(|visit| app.turn_to(visit.as_rival(choice).ok()?).ok())
    };
    let heading = move || match who.get() {
        (label, Some(choice), _, is_own) => view! {
            <button
                aria-pressed=is_own.to_string()
                title="Put this kernel in the editor"
                on:click=move |_| _ = edit(choice)
            >
                {label}
            </button>
        }
        .into_any(),
        (label, _, Some(pin), _) => {
            let unpin = format!("Unpin {label}");
            view! {
                <button
                    title="Swap this kernel with the one in the editor"
                    on:click=move |_| app.swap_with_pinned(pin)
                >
                    {label}
                </button>
                <button class="quiet" aria-label=unpin title="Unpin" on:click=move |_| app.unpin(pin)>
                    {icon(icons::CLOSE)}
                </button>
            }
            .into_any()
        }
        (label, ..) => view! {
            <b>{label}</b>
            <small>"in the editor"</small>
        }
        .into_any(),
    };
    view! { <div>{heading}</div> }.into_any()
}

fn queues_of(entrant: &Entrant) -> Option<&Queues> {
    entrant
        .entry
        .scenario
        .pictures
        .iter()
        .find_map(|picture| if let Picture::Queues(queues) = picture { Some(queues) } else { None })
}

fn queues(column: Column) -> AnyView {
    let app = app();
    let lanes = Memo::new(move |_| column.of_entrant(app, |entrant| entrant.trace.job().warp_size));
    let shown = move || {
        let (entrant, moment) = app.run.standings.get().into_iter().nth(column.index)?;
        let mut rows = queues_of(&entrant)?.draw(&moment, if lanes.get() > 8 { 3 } else { 4 }).ok()?.rows;
        let left = rows.pop()?.figure;
        Some(view! {
            {rows.into_iter().map(|row| cells(row.cells)).collect_view()}
            <small>{left} " left"</small>
        })
    };
    view! {
        <div data-lanes=lanes style=("--lanes", move || lanes.get().to_string())>
            {shown}
        </div>
    }
    .into_any()
}

fn slots(column: Column) -> AnyView {
    let (app, Column { index, viewport, now, rows }) = (app(), column);
    let (length, end) = (
        Memo::new(move |_| rows.read().get(index).map_or(0, Vec::len)),
        Memo::new(move |_| column.of_entrant(app, |entrant| entrant.trace.end.cycles)),
    );
    let drawn = move || {
        let (lanes, length) = (column.of_entrant(app, |entrant| entrant.trace.job().warp_size), length.get());
        let fill = |(cell, outline): (Cell, String)| {
            let (class, share) = match cell.look {
                Look::Share(busy) => (colour(cell.letter), busy),
                Look::Exited => ("exited", 100),
                Look::Absent => ("no-thread", 100),
                _ => (colour(cell.letter), 100),
            };
            view! { <path class=class d=outline fill-opacity=f64::from(share) / 100.0 /> }
        };
        let gaps: String = (0..=lanes)
            .map(|x| format!("M{x} 0V{length}"))
            .chain((0..=length).map(|y| format!("M0 {y}H{lanes}")))
            .collect();
        view! {
            <svg
                viewBox=format!("0 0 {lanes} {}", length.max(1))
                preserveAspectRatio="none"
                aria-hidden="true"
            >
                {rows
                    .read()
                    .get(index)
                    .map(|rows| heatmap::outlines(rows).into_iter().map(fill).collect_view())}
                <path class="gaps" d=gaps />
            </svg>
        }
    };
    // How many of its rows have begun. The last of them is the current one, unless the run is over.
    let begun = Memo::new(move |_| {
        now.get()
            .div_ceil(viewport.window.get().cycles_per_row)
            .saturating_sub(viewport.window.get().first_row)
    });
    let seek = move |event: web_sys::MouseEvent| {
        let Some(frame) = browser::target(&event).map(|target| target.get_bounding_client_rect()) else {
            return;
        };
        let (row, window) = (
            (f64::from(event.client_y()) - frame.top()) / frame.height() * length.get() as f64,
            viewport.window.get(),
        );
        app.go_to((window.first_row + row as u64 + 1) * window.cycles_per_row);
    };
    let is_running = move || now.get() <= end.get() && (1..=length.get() as u64).contains(&begun.get());
    view! {
        <div
            style=("--length", move || length.get().max(1).to_string())
            style=("--begun", move || begun.get().to_string())
        >
            <div class="slots" class:hidden=move || length.get() == 0 on:click=seek>
                {drawn}
                <i class="ahead" />
                <i class="now" class:hidden=move || !is_running() />
            </div>
            {move || {
                (end.get() <= now.get())
                    .then(|| view! { <p class="finish">{format!("done at {}", grouped(end.get()))}</p> })
            }}
        </div>
    }
    .into_any()
}

#[component]
fn Scores() -> impl IntoView {
    let app = app();
    let results = Memo::new(move |_| {
        race::results(&app.run.entrants.get().iter().map(|entrant| &*entrant.trace).collect::<Vec<_>>())
    });
    let measured = Memo::new(move |_| {
        app.doc.visit.with(|visit| visit.as_ref()?.page().sweeps.first()?.measured_savings(visit.as_ref()?))
    });
    let table = Memo::new(move |_| {
        let (standings, are_whole) = (app.run.standings.get(), !app.hides_future());
        let runs: Vec<_> = standings
            .iter()
            .map(|(entrant, moment)| {
                (
                    &*entrant.trace,
                    if are_whole || moment.is_last() { &entrant.trace.end } else { &moment.tally },
                )
            })
            .collect();
        let labels: Vec<String> = standings.iter().map(|(entrant, _)| entrant.entry.label.clone()).collect();
        (labels.first().map(|baseline| race::scores(&runs, baseline, are_whole)).unwrap_or_default(), labels)
    });
    let line = |score: race::Score| {
        view! {
            <tr class:stressed=score.is_stressed>
                <th scope="row">{score.name}</th>
                {score.values.into_iter().map(|value| view! { <td>{value}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="scores" aria-label="Scores">
            <thead>
                <tr>
                    <th class="eyebrow">{move || if app.hides_future() { "So far" } else { "Whole run" }}</th>
                    {move || {
                        table
                            .get()
                            .1
                            .into_iter()
                            .map(|label| view! { <th scope="col">{label}</th> })
                            .collect_view()
                    }}
                </tr>
            </thead>
            <tbody>
                {move || {
                    results
                        .get()
                        .into_iter()
                        .chain(table.get().0)
                        .chain(measured.get())
                        .map(line)
                        .collect_view()
                }}
            </tbody>
        </table>
        <p class="whole-run">
            "Unless marked as the H100's, these are the model's figures. It leaves out memory delays, and the other warps that a GPU runs meanwhile."
        </p>
    }
}
