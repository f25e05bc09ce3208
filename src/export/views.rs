//! Lays the stage's views out on a sheet.

use super::Subject;
use super::sheet::{HATCHED, LEFT, MARGIN, Sheet, WIDTH, label, rect};
use crate::figure::chart::{self, colour_of_rival};
use crate::figure::heatmap::{self, Window};
use crate::figure::markup::Tag;
use crate::figure::{Panel, Part, Picture, ballots, lanes, race, stack};
use crate::trace::{Moment, Trace};
use crate::words::grouped;

const ROW: f64 = 24.0;
const HEATMAP_ROWS: u64 = 48;

fn whole_run(cycles: u64) -> Window {
    Window {
        first_row: 0,
        rows: HEATMAP_ROWS,
        cycles_per_row: cycles.div_ceil(HEATMAP_ROWS).max(1),
    }
}

/// One panel or else, under the step's sentence, all that the link does not hide.
pub fn one_warp(sheet: &mut Sheet, subject: &Subject, moment: &Moment, only: Option<Panel>) {
    let (trace, view, pictures) = (
        &moment.trace,
        &subject.link.view,
        &subject.scenario.pictures,
    );
    if only.is_none() {
        let account = moment.account();
        sheet.sentence(&account.headline, &account.detail);
    }
    let mut numbers = Some(lanes::numbers(trace.job().warp_size));
    let is_wanted = |panel: &Panel| only.map_or(!view.hides(*panel), |only| only == *panel);
    for panel in Panel::VIEWS
        .into_iter()
        .filter(is_wanted)
        .filter(|&panel| panel != Panel::Picture || !pictures.is_empty())
    {
        sheet.heading(panel.title());
        numbers
            .take()
            .into_iter()
            .for_each(|numbers| sheet.row(&numbers, 18.0));
        match panel {
            Panel::Lanes => {
                sheet.row(&lanes::grid(moment), 40.0);
                let chosen = view
                    .watch
                    .clone()
                    .or(subject.visit.as_ref().map(|visit| visit.page().watched()));
                lanes::watched(&trace.job().program, chosen)
                    .iter()
                    .for_each(|name| sheet.row(&lanes::watch(moment, name, None), ROW));
            }
            Panel::Picture => pictures
                .iter()
                .for_each(|picture| draw_picture(sheet, picture, moment)),
            Panel::Ballots => ballots::ballots(moment)
                .rows
                .iter()
                .for_each(|row| sheet.row(row, ROW)),
            Panel::Stack => stack::rows(moment)
                .iter()
                .for_each(|row| sheet.row(row, ROW)),
            _ => {
                let rows = heatmap::rows(
                    trace,
                    whole_run(trace.end.cycles),
                    moment.tally.cycles,
                    trace.end.cycles,
                );
                rows.iter()
                    .for_each(|row| sheet.row(row, (320.0 / rows.len() as f64).clamp(12.0, 32.0)));
                sheet.y += 4.0;
                sheet.row(&heatmap::totals(trace, &moment.tally), ROW);
            }
        }
    }
}

fn draw_picture(sheet: &mut Sheet, picture: &Picture, moment: &Moment) {
    let parts = match picture {
        Picture::Queues(queues) => queues
            .draw(moment, 6)
            .map(|drawn| drawn.rows.into_iter().map(Part::Row).collect()),
        _ => picture
            .draw(moment, false)
            .into_iter()
            .collect::<Result<Vec<Part>, _>>(),
    };
    for part in parts.unwrap_or_else(|error| {
        sheet.sentence("", &error.message);
        Vec::new()
    }) {
        match part {
            Part::Row(row) => sheet.row(&row, ROW),
            Part::Drawing(drawing) => sheet.drawing(&drawing),
        }
    }
}

/// At cycle `now`, of `last`.
pub fn race(sheet: &mut Sheet, runs: &[(&str, &Trace)], now: u64, last: u64) {
    let (window, pitch) = (whole_run(last), (WIDTH - MARGIN - LEFT) / runs.len() as f64);
    let (left, rows) = (
        |run: usize| LEFT + pitch * run as f64,
        last.div_ceil(window.cycles_per_row).max(1),
    );
    let (top, row_height) = (sheet.y + 32.0, f64::min(24.0, 384.0 / rows as f64));
    let centred = |run: usize, y: f64, text: &str| {
        label(left(run) + pitch / 2.0 - 6.0, y, 13.0, "var(--ink)", text)
            .set("text-anchor", "middle")
    };
    for (run, &(name, trace)) in runs.iter().enumerate() {
        let rows = heatmap::rows(trace, window, 0, last);
        let (x, width, height) = (left(run), pitch - 12.0, row_height * rows.len() as f64);
        let passed = f64::min(
            height,
            row_height * now.div_ceil(window.cycles_per_row) as f64,
        );
        sheet
            .body
            .push(centred(run, top - 14.0, name).set("font-weight", "700"));
        sheet
            .body
            .push(rect(x, top, width, height).set("fill", HATCHED));
        sheet
            .body
            .push(heatmap::svg(&rows, trace.job().warp_size).at(&[
                ("x", x),
                ("y", top),
                ("width", width),
                ("height", height),
            ]));
        sheet.body.push(
            rect(x, top + passed, width, height - passed)
                .set("fill", "var(--card)")
                .set("opacity", "0.75"),
        );
    }
    for row in (1..=rows).filter(|row| row % rows.div_ceil(8) == 0) {
        let cycle = format!("cycle {}", grouped((row * window.cycles_per_row).min(last)));
        sheet.body.push(label(
            MARGIN,
            top + row_height * (row as f64 - 0.5),
            11.0,
            "var(--muted)",
            &cycle,
        ));
    }
    sheet.y = top + row_height * rows as f64 + 8.0;
    let ends: Vec<_> = runs.iter().map(|run| (run.1, &run.1.end)).collect();
    for score in race::scores(&ends, runs[0].0, true) {
        sheet.body.push(label(
            MARGIN,
            sheet.y + 10.0,
            12.0,
            "var(--muted)",
            &score.name,
        ));
        for (run, value) in score.values.iter().enumerate() {
            sheet.body.push(
                centred(run, sheet.y + 10.0, value)
                    .set("font-weight", if score.is_stressed { "700" } else { "400" }),
            );
        }
        sheet.y += 20.0;
    }
}

pub fn charts(sheet: &mut Sheet, rivals: &[(&str, &str)], plots: Vec<(&str, Tag)>) {
    for (rival, (_, name)) in rivals.iter().enumerate().skip(1) {
        let x = MARGIN + 110.0 * (rival - 1) as f64;
        sheet.body.push(
            rect(x, sheet.y + 3.0, 12.0, 12.0)
                .class(colour_of_rival(rival))
                .set("fill", "var(--path)"),
        );
        sheet
            .body
            .push(label(x + 18.0, sheet.y + 9.0, 13.0, "var(--ink)", name));
    }
    if !rivals.is_empty() {
        let key = "Solid: this model. Dashed: measured on an H100. Diamonds: break-even.";
        sheet.body.push(
            label(WIDTH - MARGIN, sheet.y + 9.0, 13.0, "var(--muted)", key)
                .set("text-anchor", "end"),
        );
        sheet.y += 28.0;
    }
    let pitch = (WIDTH - 2.0 * MARGIN) / plots.len() as f64;
    for (index, (title, plot)) in plots.into_iter().enumerate() {
        let x = MARGIN + pitch * index as f64 + (pitch - chart::WIDTH) / 2.0;
        sheet
            .body
            .push(label(x, sheet.y + 10.0, 15.0, "var(--ink)", title).set("font-weight", "700"));
        sheet.body.push(plot.at(&[
            ("x", x),
            ("y", sheet.y + 28.0),
            ("width", chart::WIDTH),
            ("height", chart::HEIGHT),
        ]));
    }
    sheet.y += chart::HEIGHT + 28.0;
}
