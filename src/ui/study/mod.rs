//! The stage, while it shows an analysis of the kernel.

mod sheet;

use super::prelude::*;
use super::stage::headline;
use crate::figure::study::{Focus, SETTINGS, Setting, Sheet, Study, Subject, VIEW};
use crate::lessons::{Page, Show};
use std::rc::Rc;

/// The width of a character in a drawing.
const CHARACTER_REM: f64 = 0.6 * 0.6875;

/// The same for as long as the job is, whichever warp is followed.
struct Studied(Subject);

impl PartialEq for Studied {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0.sample.job, &other.0.sample.job)
    }
}

pub fn study() -> View {
    let app = app();
    let subject =
        memo(move || app.of_trace(|trace| Some(Studied(Subject::new(trace.outcome.job.clone())))));
    let study = memo(move || app.doc.draft.read().study.clone().unwrap_or_default());
    // Another page or another view starts with nothing chosen.
    let place = memo(move || (app.page().map(std::ptr::from_ref), study.read().get(&VIEW)));
    let chosen = Signal::new((place.get(), Focus::default()));
    let focus = memo(move || {
        Some(chosen.get())
            .filter(|own| own.0 == place.get())
            .map(|own| own.1)
            .unwrap_or_default()
    });
    let turn = Rc::new(move |change: &dyn Fn(&mut Focus)| {
        let mut turned = focus.get();
        change(&mut turned);
        chosen.change((place.get(), turned));
    });
    let (frame, columns) = (Handle::default(), Signal::new(None));
    effect(move || {
        let Some(frame) = frame.get() else { return };
        let measured = frame.clone();
        browser::watch_height(&frame, move |_| {
            if columns.is_alive() && columns.peek().is_none() {
                super::pace::spread_over_frames();
            }
            columns.change(Some(
                (f64::from(measured.client_width()) / (CHARACTER_REM * browser::rem())) as u32,
            ))
        });
    });
    live(move || {
        let (subject, study) = (subject.read(), study.read());
        let studied = Option::as_ref(&subject).filter(|_| !app.hides_future());
        let drawn = studied.filter(|_| columns.get().is_some()).map(|subject| {
            Sheet::new(
                &subject.0,
                &study,
                Focus {
                    columns: columns.get(),
                    ..focus.get()
                },
            )
        });
        let (top, slider, body) = match &drawn {
            Some(Ok(drawn)) => (
                headline(&drawn.headline, &drawn.detail, false),
                drawn
                    .slider
                    .as_ref()
                    .map(|slider| sheet::slider(slider, turn.clone())),
                sheet::sections(drawn, turn.clone()),
            ),
            Some(Err(error)) => (
                headline("", "", false),
                None,
                el("p.blank").child(el("span").child(explained(error))),
            ),
            None if app.hides_future() => (
                headline("Predict first.", "", false),
                None,
                el("p.blank").text(
                    "The analysis appears here once you have answered the lesson's question.",
                ),
            ),
            None if studied.is_some() => (headline("", "", false), None, list()),
            None => (
                headline("", "", false),
                None,
                el("p.blank").text("The analysis appears here once the kernel runs."),
            ),
        };
        // A page that teaches this analysis brings in each setting when it has explained it.
        let is_offered = |setting: &&Setting| {
            let is_left_to = |page: &Page| {
                page.knobs.contains(&setting.id) || page.opens_on == Show::Study && !app.has_edits()
            };
            study.is_affected_by(setting) && !app.page().is_some_and(is_left_to)
        };
        let settings = SETTINGS
            .into_iter()
            .filter(is_offered)
            .filter(|_| drawn.is_some());
        let controls = el("div.dials")
            .each(settings.map(|setting| control(setting, &study)))
            .maybe(slider);
        el("div.views.study")
            .class_if(!app.is_current(), "stale")
            .on("pointerover", move |event: &Event| {
                app.view.pointed_line.change(browser::number(event, "line"))
            })
            .on("pointerleave", move |_: &Event| {
                app.view.pointed_line.change(None)
            })
            .handle(frame)
            .child(top)
            .child(
                el("div.toolbar")
                    .child(choices(&VIEW, &study).class("analyses"))
                    .child(controls),
            )
            .child(body)
    })
}

/// A lesson's own knob does it if there is one, so that the link stays short.
fn set(setting: &'static Setting, text: &str) {
    let app = app();
    let wanted = Some(
        app.doc
            .draft
            .read()
            .study
            .clone()
            .unwrap_or_default()
            .with(setting.id, text),
    );
    if app.turn_knob(setting.id, text).is_err() || app.doc.draft.read().study != wanted {
        app.edit(|draft| draft.study = wanted);
    }
}

fn choices(setting: &'static Setting, study: &Study) -> View {
    let now = setting.text(study.get(setting));
    let choice = |&(own, label): &(&'static str, &str)| {
        button(label)
            .state("aria-pressed", own == now)
            .click(move || set(setting, own))
    };
    el("span.joined")
        .role("group", setting.label)
        .each(setting.choices.iter().map(choice))
}

fn control(setting: &'static Setting, study: &Study) -> View {
    let value = study.get(setting);
    match setting.choices {
        [] => sheet::range(
            setting.label,
            [setting.least, value, setting.most],
            &value.to_string(),
            Rc::new(move |text| set(setting, text)),
        ),
        _ => el("span.setting")
            .child(el("span").state("aria-hidden", true).text(setting.label))
            .child(choices(setting, study)),
    }
}
