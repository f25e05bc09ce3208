//! The stage: the four views of one warp, which share a column for each lane, or a race, or a chart.

mod chart;
mod drawing;
mod heatmap;
mod pictures;
mod race;
mod rows;
mod status;
mod views;
mod warps;

use super::prelude::*;
use crate::lessons::Show;
use crate::trace::Stop;

pub fn stage() -> View {
    let app = app();
    let (lanes, shown) = (
        memo(move || app.of_trace(|trace| trace.job().warp_size).max(4)),
        memo(move || app.view.show.get()),
    );
    let pictures = memo(move || app.doc.draft.read().pictures.len());
    live(move || {
        // A stage of another shape is made anew, so that old cells are never laid out in the new shape.
        let shape = format!("{} {} {}", shown.get().name(), lanes.get(), pictures.get());
        let contents = match shown.get() {
            Show::Warp => one_warp,
            Show::Race => race::race,
            Show::Chart => chart::charts,
            Show::Study => super::study::study,
        };
        rows::in_lanes(el("div.card.stage"), lanes.get())
            .child(live(status::run_status))
            .child(keep(&shape, contents))
    })
}

/// What this step did, with the choice of what the stage shows beside it. `stressed` comes first.
pub fn headline(stressed: &str, rest: &str, is_free: bool) -> View {
    let app = app();
    let (has_race, has_chart) = (
        !app.run.entrants.read().is_empty(),
        app.page().is_some_and(|page| !page.sweeps.is_empty()),
    );
    let choices = [
        (Show::Warp, "One warp", true),
        (Show::Race, "Race", has_race),
        (Show::Chart, "Chart", has_chart),
        (Show::Study, "Analyse", true),
    ];
    let choice = |(show, label, _): (Show, &str, bool)| {
        button(label)
            .state("aria-pressed", app.view.show.get() == show)
            .click(move || app.show(show))
    };
    let account = el("p.account")
        .role("status", "")
        .set(
            "aria-live",
            if app.run.playing.get() {
                "off"
            } else {
                "polite"
            },
        )
        .child(el("strong").child(prose(stressed)))
        .text(" ")
        .child(prose(rest))
        .text(" ")
        .when(is_free, || el("span.free").text("costs no cycle"));
    let shows = el("div.shows")
        .child(
            el("span.joined")
                .role("group", "Show")
                .each(choices.into_iter().filter(|choice| choice.2).map(choice)),
        )
        .child(
            button("Pin run")
                .class("pin")
                .set("title", "Keep this run, then edit the kernel and compare")
                .click(move || app.pin()),
        );
    el("div.headline").child(shows).child(account)
}

fn one_warp() -> View {
    let app = app();
    let point = move |event: &MouseEvent| {
        let lane = rows::pointed_lane(event);
        let of_lane = || {
            app.of_moment(|moment| {
                Some(
                    moment
                        .trace
                        .job()
                        .program
                        .at(moment.lane_position(lane?)?)
                        .line,
                )
            })
        };
        app.view.pointed_lane.change(lane);
        app.view
            .pointed_line
            .change(if browser::is_within(event, ".grid") {
                of_lane()
            } else {
                browser::number(event, "line")
            });
    };
    let leave = move |_: &Event| {
        app.view.pointed_lane.change(None);
        app.view.pointed_line.change(None);
    };
    let click = move |event: &Event| match (
        browser::number(event, "step"),
        browser::number(event, "lane"),
    ) {
        (Some(step), _) => app.go_to(step),
        (None, Some(lane)) if browser::is_within(event, ".grid") => {
            app.cycle_through(Stop::Lane(lane))
        }
        _ => {}
    };
    let account = move || {
        let account = app.of_moment(|moment| moment.account());
        headline(&account.headline, &account.detail, account.is_free)
    };
    let contents = move || {
        let columns = el("div.columns")
            .child(views::lanes())
            .child(pictures::pictures())
            .child(live(views::ballots))
            .child(views::stack())
            .child(heatmap::heatmap());
        list()
            .child(live(account))
            .child(live(warps::picker))
            .child(columns)
            .child(live(status::whole_run))
    };
    live(move || {
        let pointed = app.view.pointed_lane.get();
        el("div.views")
            .class_if(!app.is_current(), "stale")
            .class_if(pointed.is_some(), "pointing")
            .set_if(
                pointed.is_some(),
                "style",
                &format!("--pointed:{}", pointed.unwrap_or(0)),
            )
            .on("pointerover", point)
            .on("pointermove", point)
            .on("pointerleave", leave)
            .on("click", click)
            .child(keep("views", contents))
    })
}
