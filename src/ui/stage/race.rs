//! Several runs side by side, under one clock.

use super::headline;
use super::heatmap::Viewport;
use super::pictures::flip_record;
use super::rows::{cells, in_lanes};
use crate::figure::{Picture, Row, heatmap, race};
use crate::lessons::race::Entry;
use crate::trace::Moment;
use crate::ui::prelude::*;
use crate::ui::state::Entrant;
use crate::words::grouped;
use std::rc::Rc;

pub fn race() -> View {
    let app = app();
    let now = memo(move || {
        app.run
            .standings
            .read()
            .iter()
            .map(|(_, moment)| moment.tally.cycles)
            .max()
            .unwrap_or(0)
    });
    let viewport = Viewport::new(now, App::last_position, 0.5, u64::MAX);
    // They change with the window, not with each cycle.
    let rows = memo(move || {
        let of = |entrant: &Entrant| {
            heatmap::rows(
                &entrant.trace,
                viewport.window.get(),
                0,
                viewport.until.get(),
            )
        };
        app.run.entrants.read().iter().map(of).collect::<Vec<_>>()
    });
    let account = move || {
        let entrants = app.run.entrants.read();
        let runs: Vec<_> = entrants
            .iter()
            .map(|entrant| (entrant.entry.label.as_str(), &*entrant.trace))
            .collect();
        let (stressed, rest) = if runs.is_empty() {
            Default::default()
        } else {
            race::account(&runs, now.get())
        };
        headline(&stressed, &rest, false)
    };
    let slots = move || {
        let (entrants, rows, in_view) =
            (app.run.entrants.read(), rows.read(), rows_in_view(viewport));
        if app.hides_future() && now.get() == 0 {
            let veil = el("p.empty").text("The rest of the race is hidden until you predict.");
            return viewport.frame(&[], el("div.rows").child(veil));
        }
        let columns = entrants
            .iter()
            .zip(rows.iter())
            .map(|(entrant, rows)| slots(entrant, rows, viewport));
        viewport.frame(
            &rows.concat(),
            el("div.abreast.rows")
                .set("style", &format!("--rows:{in_view}"))
                .child(axis(viewport, in_view))
                .each(columns),
        )
    };
    live(move || {
        let entrants = app.run.entrants.read();
        el("div.views.race")
            .class_if(!app.is_current(), "stale")
            .set("style", &format!("--runs:{}", entrants.len().max(1)))
            .child(live(account))
            .child(
                el("div.abreast.names")
                    .child(el("span"))
                    .each(entrants.iter().map(|entrant| name(&entrant.entry))),
            )
            .child(live(queues))
            .child(live(slots))
            .child(scores())
    })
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

fn axis(viewport: Viewport, rows: u64) -> View {
    let (window, every) = (viewport.window.get(), rows.div_ceil(12).max(1));
    let label = |row: u64| {
        let cycle = (row + 1) * window.cycles_per_row;
        el("span").when(
            (row + 1).is_multiple_of(every) && cycle <= viewport.until.get(),
            || list().text(&format!("cycle {}", grouped(cycle))),
        )
    };
    el("div.axis").each((window.first_row..window.first_row + rows).map(label))
}

fn name(entry: &Entry) -> View {
    let app = app();
    el("div").child(match (entry.choice, entry.pin) {
        (Some(choice), _) => button(&entry.label)
            .state("aria-pressed", entry.is_own)
            .set("title", "Put this kernel in the editor")
            .click(move || {
                _ = app
                    .doc
                    .visit
                    .get()
                    .map(|visit| app.turn_to(visit.as_rival(choice)?))
            }),
        (_, Some(pin)) => list()
            .child(
                button(&entry.label)
                    .set("title", "Swap this kernel with the one in the editor")
                    .click(move || app.swap_with_pinned(pin)),
            )
            .child(
                icon_button("quiet", &format!("Unpin {}", entry.label), icons::CLOSE)
                    .set("title", "Unpin")
                    .click(move || app.unpin(pin)),
            ),
        _ => list()
            .child(el("b").text(&entry.label))
            .child(el("small").text("in the editor")),
    })
}

fn queues() -> View {
    let column = |(entrant, moment): &(Entrant, Rc<Moment>)| {
        let lanes = entrant.trace.job().warp_size;
        let queues = entrant.entry.scenario.pictures.iter().find_map(|picture| {
            if let Picture::Queues(queues) = picture {
                Some(queues)
            } else {
                None
            }
        });
        let mut rows = queues?
            .draw(moment, if lanes > 8 { 3 } else { 4 })
            .ok()?
            .rows;
        let left = el("small").text(&rows.pop()?.figure).text(" left");
        Some(
            in_lanes(el("div"), lanes)
                .each(rows.iter().map(|row| cells(&row.cells)))
                .child(left),
        )
    };
    let columns: Vec<_> = app().run.standings.read().iter().map(column).collect();
    list().when(columns.iter().any(Option::is_some), || {
        let frame = el("section.abreast.queues")
            .label("Queues")
            .on("click", flip_record)
            .child(el("h2.eyebrow").text("Queues"));
        frame.each(
            columns
                .into_iter()
                .map(|column| column.unwrap_or_else(|| el("div"))),
        )
    })
}

fn slots(entrant: &Entrant, rows: &[Row], viewport: Viewport) -> View {
    let (length, end, window) = (
        rows.len() as u64,
        entrant.trace.end.cycles,
        viewport.window.get(),
    );
    let seek = move |event: &MouseEvent| {
        let Some(frame) = browser::target(event).map(|target| target.get_bounding_client_rect())
        else {
            return;
        };
        let row = (f64::from(event.client_y()) - frame.top()) / frame.height() * length as f64;
        app().go_to((window.first_row + row as u64 + 1) * window.cycles_per_row);
    };
    // How many of its rows have begun. The last of them is the current one, unless the run is over.
    let cursor = live(move || {
        let now = viewport.now.get();
        let begun = now
            .div_ceil(window.cycles_per_row)
            .saturating_sub(window.first_row);
        let mark = |selector| el(selector).set("style", &format!("--begun:{begun}"));
        list()
            .child(mark("i.ahead"))
            .when(now <= end && (1..=length).contains(&begun), || {
                mark("i.now")
            })
    });
    let drawn = View::from(heatmap::svg(rows, entrant.trace.job().warp_size))
        .class("plot")
        .state("aria-hidden", true);
    el("div")
        .set("style", &format!("--length:{}", length.max(1)))
        .child(
            el("div.slots")
                .class_if(length == 0, "hidden")
                .on("click", seek)
                .child(drawn)
                .child(cursor),
        )
        .child(live(move || {
            list().when(end <= viewport.now.get(), || {
                el("p.finish").text(&format!("done at {}", grouped(end)))
            })
        }))
}

fn scores() -> View {
    let app = app();
    let results = memo(move || {
        race::results(
            &app.run
                .entrants
                .read()
                .iter()
                .map(|entrant| &*entrant.trace)
                .collect::<Vec<_>>(),
        )
    });
    let measured = memo(move || {
        app.doc
            .visit
            .get()
            .and_then(|visit| visit.page().sweeps.first()?.measured_savings(&visit))
    });
    let line = |score: race::Score| {
        let name = el("th").set("scope", "row").text(&score.name);
        el("tr")
            .class_if(score.is_stressed, "stressed")
            .child(name)
            .each(score.values.iter().map(|value| el("td").text(value)))
    };
    let table = live(move || {
        let (standings, are_whole) = (app.run.standings.read(), !app.hides_future());
        let runs: Vec<_> = standings
            .iter()
            .map(|(entrant, moment)| {
                (
                    &*entrant.trace,
                    if are_whole || moment.is_last() {
                        &entrant.trace.end
                    } else {
                        &moment.tally
                    },
                )
            })
            .collect();
        let scores = standings
            .first()
            .map(|(baseline, _)| race::scores(&runs, &baseline.entry.label, are_whole));
        let names = standings
            .iter()
            .map(|(entrant, _)| el("th").set("scope", "col").text(&entrant.entry.label));
        el("table.scores")
            .label("Scores")
            .child(
                el("thead").child(
                    el("tr")
                        .child(el("th.eyebrow").text(if are_whole {
                            "Whole run"
                        } else {
                            "So far"
                        }))
                        .each(names),
                ),
            )
            .child(
                el("tbody").each(
                    results
                        .get()
                        .into_iter()
                        .chain(scores.unwrap_or_default())
                        .chain(measured.get())
                        .map(line),
                ),
            )
    });
    let limits = "Unless marked as the H100's, these are the model's figures. It leaves out memory delays, and the other warps that a GPU runs meanwhile.";
    list()
        .child(table)
        .child(el("p.whole-run").child(el("span").text(limits)))
}
