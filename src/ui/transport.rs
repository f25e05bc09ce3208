//! The controls that move through the run, the model, and the clock.

use super::prelude::*;
use super::state::SPEEDS;
use crate::figure::colour;
use crate::figure::heatmap::{self, Bar};
use crate::lessons::Show;
use crate::machine::Cost;
use crate::scenario::WARP_SIZES;
use crate::trace::Stop;
use crate::words::{grouped, percent};

const MOST_BARS: u64 = 120;

pub fn transport() -> View {
    let app = app();
    live(move || {
        let speed = live(move || {
            let options = SPEEDS.iter().enumerate().map(|(index, &speed)| {
                option(&index.to_string(), &format!("{}/s", grouped(speed.into())))
            });
            menu("Speed", &app.view.speed.get().to_string(), move |index| {
                app.view.speed.set(index.parse().unwrap_or(0))
            })
            .each(options)
        });
        el("div.card.transport")
            .class_if(
                matches!(app.view.show.get(), Show::Chart | Show::Study),
                "hidden",
            )
            .child(live(controls))
            .child(live(clock))
            .child(el("div.timeline").child(speed).child(scrubber()))
            .child(live(model))
    })
}

fn controls() -> View {
    let app = app();
    let (at_start, at_end) = (
        app.run.position.get() == 0,
        app.run.position.get() >= app.last_position(),
    );
    let (has_phases, has_calls) = app.of_trace(|trace| {
        (
            !trace.history.phase_ends.is_empty(),
            !trace.job().program.calls.is_empty(),
        )
    });
    let jump = |text: &str, name: &str, title: &str| button(text).label(name).set("title", title);
    let jumps = el("span.joined")
        .child(
            jump("Line", "Next line", "To the next source line (Shift →)")
                .click(move || app.go_to_next(Stop::Line, true)),
        )
        .when(has_calls, || {
            jump("Over", "Over calls", "To the next line, over any call (O)")
                .click(move || app.step_over(true))
        })
        .child(
            jump(
                "Branch",
                "Next branch or vote",
                "To the next branch or vote ( ] )",
            )
            .click(move || app.go_to_next(Stop::BranchOrVote, true)),
        )
        .when(!app.view.breakpoints.read().is_empty(), || {
            jump("", "Next breakpoint", "To the next breakpoint (C)")
                .child(el("span.dot"))
                .click(move || app.go_to_next(app.breakpoint(), true))
        });
    let back = el("button")
        .child(icon(icons::LEFT))
        .text("Back")
        .set("title", "One step back (←)");
    let play = button(if app.run.playing.get() {
        "Pause"
    } else {
        "Play"
    })
    .class("primary play")
    .set("title", "Play or pause (Space)");
    let onward =
        |text: &str, title: &str| button(text).child(icon(icons::RIGHT)).set("title", title);
    el("div.controls")
        .role("group", "Run")
        .state("aria-busy", app.run.queue.is_waiting.get())
        .child(
            icon_button("square", "Restart", icons::RESTART)
                .set("title", "To the start (Home)")
                .class_if(at_start, "spent")
                .click(move || app.go_to(0)),
        )
        .child(
            back.class_if(at_start, "spent")
                .click(move || app.step_by(-1)),
        )
        .child(play.click(move || app.toggle_play()))
        .child(
            onward("Step", "One step on (→)")
                .class_if(at_end, "spent")
                .click(move || app.step_by(1)),
        )
        .when(has_phases, || {
            onward("Phase", "Take the whole block to its next barrier (.)")
                .click(move || app.go_to_next(Stop::Phase, true))
        })
        .child(jumps)
}

fn model() -> View {
    let app = app();
    let draft = app.doc.draft.read();
    let set_lanes = move |lanes: &str| {
        let has_knob = app
            .doc
            .visit
            .get()
            .is_some_and(|visit| visit.lesson.knob("lanes").is_ok());
        if !has_knob || app.turn_knob("lanes", lanes).is_err() {
            app.edit(|draft| draft.warp_size = lanes.parse().ok());
        }
    };
    let lanes = menu("Warp size", &draft.warp_size().to_string(), set_lanes).each(
        WARP_SIZES
            .iter()
            .map(|size| option(&size.to_string(), &format!("{size} lanes"))),
    );
    let set_cost = move |cost: &str| {
        app.edit(|draft| draft.cost = Some(Cost::Work).filter(|_| cost == "work"))
    };
    let cost = menu(
        "What costs a cycle",
        if draft.cost == Some(Cost::Work) {
            "work"
        } else {
            "instructions"
        },
        set_cost,
    )
    .child(option("instructions", "every instruction"))
    .child(option("work", "work only"));
    let is_fixed = draft.exercise.is_some() && !draft.is_private();
    let fixed = |menu: View| {
        menu.set_if(is_fixed, "disabled", "")
            .set_if(is_fixed, "title", "The exercise sets this")
    };
    el("div.model")
        .role("group", "Model")
        .child(fixed(lanes))
        .child(fixed(cost))
}

fn clock() -> View {
    let (app, frame) = (app(), el("div.clock").role("group", "Clock"));
    let figure = |value: &str, name: &str| {
        el("p")
            .child(el("b").text(value))
            .text(" ")
            .child(el("span").text(name))
    };
    if app.is_racing() {
        return frame.child(figure(
            &grouped(app.run.position.get()),
            "cycles, on the clock that all runs share",
        ));
    }
    let (cycles, busy, lanes) = app.of_moment(|moment| {
        (
            moment.tally.cycles,
            moment.tally.busy_slots(),
            moment.trace.job().warp_size,
        )
    });
    let slots = cycles * u64::from(lanes);
    frame
        .child(figure(
            &grouped(cycles),
            if cycles == 1 {
                "cycle, this warp"
            } else {
                "cycles, this warp"
            },
        ))
        .child(figure(&grouped(busy), "busy slots"))
        .child(figure(&grouped(slots - busy), "idle slots"))
        .child(figure(
            &if slots == 0 {
                "–".into()
            } else {
                format!("{}%", percent(busy, slots))
            },
            "lanes busy",
        ))
}

fn scrubber() -> View {
    let app = app();
    // Bars of equal width would tell how long the run is.
    let is_veiled = memo(move || app.hides_future() || app.is_racing());
    let bars = memo(move || {
        if is_veiled.get() {
            Vec::new()
        } else {
            app.of_trace(|trace| heatmap::overview(trace, MOST_BARS))
        }
    });
    live(move || {
        let (steps, position) = (app.last_position(), app.run.position.get());
        let bar = |bar: &Bar| {
            let drawn = el("i")
                .class(colour(bar.letter))
                .class_if(bar.last_step > position, "ahead");
            match bar.busy_percent {
                Some(busy) => drawn.set("style", &format!("height:{}%", busy.max(6))),
                None => drawn.class("free"),
            }
        };
        let said = format!(
            "step {}{}",
            grouped(position),
            if app.hides_future() {
                String::new()
            } else {
                format!(" of {}", grouped(steps))
            }
        );
        let slider = el("input.position")
            .set("type", "range")
            .label("Position")
            .set("min", "0")
            .set("max", &steps.to_string())
            .set(".value", &position.to_string())
            .set("aria-valuetext", &said)
            .on("input", move |event: &Event| {
                app.go_to(crate::decimal::read::<f64>(&browser::value(event)).unwrap_or(0.0) as u64)
            });
        let track = el("div.track")
            .set(
                "style",
                &format!("--at:{}", position as f64 / steps.max(1) as f64),
            )
            .child(
                el("div.bars")
                    .state("aria-hidden", true)
                    .each(bars.read().iter().map(bar)),
            )
            .child(slider)
            .when(!is_veiled.get(), || {
                keep("flags", || live(super::findings::on_scrubber))
            });
        el("div.scrubber")
            .class_if(is_veiled.get(), "veiled")
            .child(track)
            .child(el("span.count").state("aria-hidden", true).text(&said))
    })
}
