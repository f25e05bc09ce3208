//! Charts whose points are runs, beside measurements of real hardware.

use super::headline;
use crate::figure::chart::{Chart, Series, colour_of_rival};
use crate::lessons::sweep::Cycles;
use crate::lessons::{Show, Sweep, Visit};
use crate::scenario::{Scenario, sliced};
use crate::ui::prelude::*;
use crate::ui::state::Task;
use crate::words;
use std::rc::Rc;

/// A page, and each point of its charts with what its run gave. That is missing until it has been run.
type Points = (Visit, Vec<(Visit, Option<Option<Cycles>>)>);

/// Finds the points that are known, which are shown together, and then runs the others.
async fn sweep(app: App, visit: Visit, shown: Signal<Option<Points>>) {
    let edits = app.current_edits();
    let known = |scenario: &Scenario| {
        app.run
            .swept
            .peek()
            .iter()
            .find(|known| *known.0 == *scenario)
            .map(|known| known.1)
    };
    let (mut points, mut scenarios) = (Vec::new(), Vec::new());
    for sweep in visit.page().sweeps {
        for point in sweep.points(&visit) {
            sliced::pause().await;
            let Ok(built) = point.scenario() else {
                continue;
            };
            let scenario = Rc::new(edits.apply_to(&built).scenario);
            points.push((point, known(&scenario)));
            scenarios.push(scenario);
        }
    }
    for (index, scenario) in scenarios.into_iter().enumerate() {
        // Two charts can share a point.
        points[index].1 = points[index].1.or_else(|| known(&scenario));
        if points[index].1.is_none() {
            shown.set(Some((visit.clone(), points.clone())));
            let cycles = Cycles::of(&scenario).await;
            points[index].1 = Some(cycles);
            app.run.swept.update(|swept| swept.push((scenario, cycles)));
        }
    }
    shown.set(Some((visit, points)));
}

pub fn charts() -> View {
    let (app, task, is_cancelled, shown) = (
        app(),
        Task::default(),
        Signal::new(false),
        Signal::default(),
    );
    let start = move || {
        app.doc.draft.track();
        let Some(visit) = app.doc.visit.get().filter(|_| app.is_current()) else {
            return task.cancel();
        };
        is_cancelled.set(false);
        // An edit is drawn first.
        task.run_after_frame(sweep(app, visit, shown));
    };
    effect(start);
    let cancel = move || {
        task.cancel();
        is_cancelled.set(true);
    };
    let contents = move || {
        let Some((visit, points)) = &*shown.read() else {
            return list();
        };
        let cycles = |point: &Visit| points.iter().find(|known| known.0 == *point)?.1?;
        let (sweeps, done) = (
            visit.page().sweeps,
            points.iter().filter(|point| point.1.is_some()).count(),
        );
        let (title, footnote) = sweeps
            .first()
            .map_or(("", ""), |sweep| (sweep.headline, sweep.footnote));
        let status = || match is_cancelled.get() {
            true => el("div.banner")
                .child(el("p").text("Some of the model's points are missing."))
                .child(button("Run the rest").click(start)),
            false => progress(
                &format!("Running the model: {done} of {} runs", points.len()),
                Some(done as f64 / points.len() as f64),
                cancel,
            ),
        };
        list()
            .child(headline(title, "Click a point to open that run.", false))
            .when(!visit.rivals().is_empty(), || legend(visit))
            .child(
                el("div.plots").each(
                    sweeps
                        .iter()
                        .map(|sweep| plot(sweep, &sweep.chart(visit, &cycles), visit)),
                ),
            )
            .when(done < points.len(), status)
            .child(el("p.whole-run").child(prose(footnote)))
    };
    live(move || {
        el("div.views.charts")
            .class_if(!app.is_current(), "stale")
            .child(keep("charts", move || live(contents)))
    })
}

fn legend(visit: &Visit) -> View {
    let rival = |(rival, (_, label)): (usize, &(&str, &str))| {
        swatch(&format!("busy {}", colour_of_rival(rival)), label)
    };
    let key = |(line, spot, name): (&str, &str, &str)| {
        let sample = el("svg.plot")
            .set("viewBox", "0 0 30 10")
            .state("aria-hidden", true)
            .child(el("path").class(line).set("d", "M0 5h30"));
        el("span")
            .child(
                sample.child(
                    el("path.spot")
                        .class(line.trim_start_matches("trend"))
                        .set("d", spot),
                ),
            )
            .text(name)
    };
    let keys = [
        ("trend", "M15 1.5a3.5 3.5 0 1 0 .01 0z", "this model"),
        ("trend measured", "M11.5 1.5h7v7h-7z", "measured on an H100"),
        ("claim", "", "claimed by the case study"),
    ];
    el("p.legend")
        .each(visit.rivals().iter().enumerate().skip(1).map(rival))
        .each(keys.into_iter().map(key))
        .child(el("span").text("◆ break-even"))
}

fn plot(sweep: &'static Sweep, chart: &Chart, visit: &Visit) -> View {
    let (app, rivals, stressed) = (app(), visit.rivals(), visit.chosen_rival().max(1));
    let open = move |event: &Event| {
        let point = || {
            sweep
                .point(
                    &app.doc.visit.get()?,
                    browser::number(event, "rival")?,
                    browser::number(event, "value")?,
                )
                .ok()
        };
        let Some(point) = point() else { return };
        app.push_history();
        if app.turn_to(point).is_ok() {
            app.show(if rivals.is_empty() {
                Show::Warp
            } else {
                Show::Race
            });
        }
        // On a phone, the second chart is far below the top of the run that takes its place.
        browser::find(".stage")
            .filter(|stage| stage.get_bounding_client_rect().top() < 0.0)
            .inspect(|stage| stage.scroll_into_view());
    };
    let others = visit
        .page()
        .sweeps
        .iter()
        .filter(|other| other.knob != sweep.knob);
    let fixed: String = others
        .map(|other| format!("at {}{}", visit.settings().text(other.knob), other.unit))
        .collect();
    let drawn = View::from(sweep.plot(chart, visit, true))
        .role("group", sweep.title)
        .on("click", open)
        .on("keydown", move |event: &KeyboardEvent| {
            _ = (event.key() == "Enter").then(|| open(event))
        });
    let verdicts: String = chart
        .series
        .iter()
        .filter(|series| series.rival == stressed)
        .map(|series| verdict(sweep, series))
        .collect();
    el("figure")
        .child(
            el("h2")
                .text(sweep.title)
                .text(" ")
                .child(el("small").text(&fixed)),
        )
        .child(drawn)
        .maybe(rivals.get(stressed).map(|rival| {
            el("figcaption")
                .child(el("b").text(rival.1).text("."))
                .text(&verdicts)
        }))
}

fn verdict(sweep: &Sweep, series: &Series) -> String {
    let text = match series.points.first() {
        None if series.is_measured => "nothing was measured with these settings".into(),
        _ if !series.is_measured && series.points.len() < sweep.values.len() => {
            "not every point is known yet".into()
        }
        Some(&(_, saving)) if series.break_even.is_empty() => {
            format!(
                "it {} pays in this range",
                if saving > 0.0 { "always" } else { "never" }
            )
        }
        _ => format!(
            "it breaks even at about {}{}",
            words::list(
                series.break_even.iter().map(|value| format!("{value:.0}")),
                "and"
            ),
            sweep.unit
        ),
    };
    format!(
        " {}, {text}.",
        if series.is_measured {
            "On the H100"
        } else {
            "In the model"
        }
    )
}
