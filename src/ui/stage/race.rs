//! Several runs side by side, under one clock.

use super::Headline;
use super::heatmap::{Viewport, legend};
use super::pictures::flip_on_click;
use super::rows::{Section, cells};
use crate::figure::{Picture, Row, Stress, heatmap, race};
use crate::ui::browser;
use crate::ui::state::{Status, app};
use crate::ui::widgets::{icon, icons};
use crate::words::grouped;
use leptos::prelude::*;

/// What one run shows.
#[derive(Clone, Default, PartialEq)]
struct Column {
    label: String,
    choice: Option<&'static str>,
    pin: Option<usize>,
    is_own: bool,
    lanes: u32,
    /// Its queues' next records, and how many are left in all.
    queues: Option<(Vec<Row>, String)>,
    rows: Vec<Row>,
    /// Its cycles, once the clock has passed them.
    finished: Option<u64>,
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
    let columns = Memo::new(move |_| {
        let standings = app.run.standings.get();
        let columns = standings.iter().map(|(entrant, moment)| {
            let (entry, trace) = (&entrant.entry, &entrant.trace);
            let queues = entry.scenario.pictures.iter().find_map(|picture| {
                if let Picture::Queues(queues) = picture { queues.draw(moment, 4).ok() } else { None }
            });
            Column {
                label: entry.label.clone(),
                choice: entry.choice,
                pin: entry.pin,
                is_own: entry.job.is_some(),
                lanes: trace.job().warp_size,
                queues: queues.and_then(|mut drawn| drawn.rows.pop().map(|left| (drawn.rows, left.figure))),
                rows: heatmap::rows(trace, viewport.window.get(), now.get(), viewport.until.get()),
                finished: Some(trace.end.cycles).filter(|&end| end <= now.get()),
            }
        });
        columns.collect::<Vec<_>>()
    });
    let count = Memo::new(move |_| columns.read().len());
    let each = move |part: fn(Signal<Column>, Viewport) -> AnyView| {
        let column = move |index: usize| {
            part(Signal::derive(move || columns.read().get(index).cloned().unwrap_or_default()), viewport)
        };
        view! { <For each=move || 0..count.get() key=|&index| index children=column /> }
    };
    let account = Signal::derive(move || {
        let standings = app.run.standings.get();
        let runs: Vec<_> =
            standings.iter().map(|(entrant, _)| (entrant.entry.label.as_str(), &*entrant.trace)).collect();
        let (headline, detail) =
            if runs.is_empty() { Default::default() } else { race::account(&runs, now.get()) };
        (headline, detail, false)
    });
    let seek = move |event: web_sys::MouseEvent| {
        browser::data(&event, "cycle").into_iter().for_each(|cycle| app.go_to(cycle))
    };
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
            <Show when=move || columns.read().iter().any(|column| column.queues.is_some())>
                <section class="abreast queues" aria-label="Queues" on:click=flip_on_click(app)>
                    <h2 class="eyebrow">"Queues"</h2>
                    {each(queues)}
                </section>
            </Show>
            <Section name="Idle slots" id="heatmap">
                {viewport.controls()}
                <p class="legend">
                    {move || legend(
                        &columns.read().iter().flat_map(|column| column.rows.clone()).collect::<Vec<_>>(),
                    )}
                </p>
                <div
                    class="body area"
                    node_ref=viewport.area
                    on:wheel=move |event| viewport.wheel(&event)
                    on:click=seek
                >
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

fn name(column: Signal<Column>, _: Viewport) -> AnyView {
    let app = app();
    let who = Memo::new(move |_| {
        column.with(|column| (column.label.clone(), column.choice, column.pin, column.is_own))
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

fn queues(column: Signal<Column>, _: Viewport) -> AnyView {
    let shown = move || {
        let (rows, left) = column.with(|column| column.queues.clone())?;
        Some(view! {
            {rows.into_iter().map(|row| cells(row.cells)).collect_view()}
            <small>{left} " left"</small>
        })
    };
    view! {
        <div
            data-lanes=move || column.read().lanes
            style=("--lanes", move || column.read().lanes.to_string())
        >
            {shown}
        </div>
    }
    .into_any()
}

fn slots(column: Signal<Column>, viewport: Viewport) -> AnyView {
    let rows = move || {
        let window = viewport.window.get();
        let row = |(row, index): (Row, u64)| {
            view! {
                <div
                    class:faint=row.stress == Stress::Faint
                    class:current=row.stress == Stress::Current
                    data-cycle=(index + 1) * window.cycles_per_row
                    title=format!("{}: {}", row.label, row.note)
                >
                    {cells(row.cells)}
                </div>
            }
        };
        column.get().rows.into_iter().zip(window.first_row..).map(row).collect_view()
    };
    let finished = move || {
        column
            .read()
            .finished
            .map(|cycles| view! { <p class="finish">{format!("done at {}", grouped(cycles))}</p> })
    };
    view! {
        <div
            data-lanes=move || column.read().lanes
            style=("--lanes", move || column.read().lanes.to_string())
        >
            {rows}
            {finished}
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
