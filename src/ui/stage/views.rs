//! The lane grid, the ballots and the divergence stack.

use super::rows::{cells, row, section};
use crate::figure::{self, Cell, Picture, Row};
use crate::ui::prelude::*;
use std::cell::RefCell;

/// A deeper stack makes room for itself as it grows.
const MOST_RESERVED_ENTRIES: usize = 6;
/// More would push the heatmap out of sight.
const MOST_SHOWN_ENTRIES: usize = 9;

pub fn lanes() -> View {
    let app = app();
    let watched = memo(move || app.watched());
    let watchable =
        memo(move || app.of_trace(|trace| figure::lanes::watchable(&trace.job().program)));
    let toggle = move |name: &str| {
        let mut names = watched.get();
        match names.iter().position(|known| known == name) {
            Some(index) => _ = names.remove(index),
            None => names.push(name.into()),
        }
        app.view.watch.set(Some(names));
    };
    let variable = move |name: String| {
        let values = app
            .of_moment(|moment| figure::lanes::watch(moment, &name, app.view.pointed_lane.get()));
        el("div.watched").child(row(&values, false)).child(
            icon_button("quiet", &format!("Stop watching {name}"), icons::CLOSE)
                .click(move || toggle(&name)),
        )
    };
    live(move || {
        let (all, chosen) = (watchable.read(), watched.read());
        let others = all
            .iter()
            .filter(|name| !chosen.contains(name))
            .map(|name| option(name, name));
        let numbers = figure::lanes::numbers(app.of_trace(|trace| trace.job().warp_size));
        section("Lanes", "lanes")
            .child(
                el("div.numbers")
                    .state("aria-hidden", true)
                    .child(cells(&numbers.cells)),
            )
            .child(
                menu("Watch a variable", "", toggle)
                    .child(option("", "Watch…"))
                    .each(others),
            )
            .child(live(move || {
                el("div.body.grid").child(row(&app.of_moment(figure::lanes::grid), false))
            }))
            .child(live(move || {
                el("div.body").each(watched.get().into_iter().map(variable))
            }))
    })
}

pub fn ballots() -> View {
    let ballots = app().of_moment(figure::ballots::ballots);
    let (caption, nothing) = match ballots.has_votes {
        true => ("each lane writes its own bit", "No vote yet."),
        false => (
            "no votes here, so this is the latest branch condition",
            "No branch yet.",
        ),
    };
    let body = el("div.body")
        .set("style", &format!("--room:{}", ballots.room))
        .each(ballots.rows.iter().map(|ballot| row(ballot, true)));
    section("Ballots", "ballots")
        .class_if(!ballots.has_votes, "voteless")
        .child(
            el("p.caption")
                .text(caption)
                .text("; lane 0 is the rightmost bit of the hex"),
        )
        .child(body.when(ballots.rows.is_empty(), || el("p.empty").text(nothing)))
}

pub fn stack() -> View {
    let app = app();
    let reserved = memo(move || {
        let deepest = if app.hides_future() {
            3
        } else {
            app.of_trace(|trace| trace.deepest_stack.0)
        };
        let pictures = &app.doc.draft.read().pictures;
        let is_crowded = pictures.len() > 5 || pictures.iter().any(Picture::is_tall);
        deepest.min(if is_crowded || deepest > MOST_SHOWN_ENTRIES {
            2
        } else {
            MOST_RESERVED_ENTRIES
        })
    });
    // From the bottom up. A place keeps its colours while it fades out.
    let places = RefCell::new(Vec::<Row>::new());
    let is_whole = Signal::new(false);
    live(move || {
        let (mut entries, mut places) = (app.of_moment(figure::stack::rows), places.borrow_mut());
        let is_deep = entries.len() > MOST_SHOWN_ENTRIES;
        if !is_whole.get() {
            figure::stack::fold(&mut entries, MOST_SHOWN_ENTRIES);
        }
        let toggle = || {
            button(if is_whole.get() {
                "Show fewer"
            } else {
                "Show all"
            })
            .class("link")
            .click(move || is_whole.set(!is_whole.get()))
        };
        places.resize(reserved.get().max(entries.len()), Row::default());
        for (height, place) in places.iter_mut().enumerate() {
            let fading = || Row {
                cells: place
                    .cells
                    .iter()
                    .map(|cell| Cell {
                        text: String::new(),
                        ..*cell
                    })
                    .collect(),
                ..Row::default()
            };
            *place = entries
                .iter()
                .rev()
                .nth(height)
                .cloned()
                .unwrap_or_else(fading);
        }
        let place = |(height, shown): (usize, &Row)| {
            el("div.place")
                .class_if(height >= entries.len(), "vacant")
                .child(row(shown, true))
        };
        section("Divergence stack", "stack")
            .child(el("p.caption").text("the top entry runs; outlined entries wait"))
            .when(is_deep, toggle)
            .child(el("div.body").each(places.iter().enumerate().rev().map(place)))
    })
}
