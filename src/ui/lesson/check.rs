//! Whether the kernel gives what its scenario expects, on each input.

use crate::diagnostic::Result;
use crate::scenario::exercise::{Case, CaseResult, Standing};
use crate::ui::prelude::*;
use crate::ui::state::Task;
use crate::words::{count, grouped};

type Checked = Result<Vec<(Case, CaseResult)>>;

pub fn card() -> View {
    let (app, task, is_busy) = (app(), Task::default(), Signal::new(true));
    let checked = Signal::new(None::<Checked>);
    let subject = memo(move || {
        (app.is_current() && app.doc.draft.read().is_checked()).then(|| app.running())
    });
    effect(move || {
        task.cancel();
        is_busy.set(true);
        let (Some(scenario), starter) = (subject.get(), app.doc.starter.peek()) else {
            return;
        };
        task.run(async move {
            checked.set(Some(match scenario.solved().await {
                Ok(exercise) => {
                    let verdict = scenario.check(&exercise, &starter, scenario.source()).await;
                    Ok(exercise.cases.into_iter().zip(verdict.0).collect())
                }
                Err(error) => Err(error),
            }));
            is_busy.set(false);
        });
    });
    live(move || {
        let results = match &*checked.read() {
            _ if app.run.problem.read().is_some() => {
                el("p").text("Fix the error, and the check runs again.")
            }
            None => el("p").text("Checking…"),
            Some(Err(error)) => el("p").child(explained(error)),
            Some(Ok(cases)) => results(cases).class_if(is_busy.get(), "stale"),
        };
        el("div.predict.check")
            .role("status", "Check")
            .child(el("h3.eyebrow").text("Check"))
            .child(results)
    })
}

fn results(cases: &[(Case, CaseResult)]) -> View {
    let passed = cases
        .iter()
        .filter(|case| case.1.standing == Standing::Passed)
        .count();
    let headline = match (passed, cases.len()) {
        (1, 1) => "Passed.".into(),
        (_, 1) => "Not yet.".into(),
        (passed, all) if passed == all => format!("Passed, on all {all} inputs."),
        (passed, all) => format!("{passed} of {all} inputs pass."),
    };
    let entry = |(case, result): &(Case, CaseResult)| {
        let (case, has_passed) = (case.clone(), result.standing == Standing::Passed);
        let budget = result.allowed.map_or(String::new(), |allowed| {
            format!(", of {} allowed", grouped(allowed))
        });
        let told = result
            .difference
            .clone()
            .or(result.cycles.map(|cycles| count(cycles, "cycle") + &budget));
        let open = move || app().edit(|draft| *draft = draft.with_case(&case));
        let name = || {
            button(&result.name)
                .class("link")
                .set("title", "Run this input")
                .click(open)
        };
        el("li")
            .class(result.standing.name())
            .child(
                el("span")
                    .role("img", result.standing.name())
                    .child(icon(if has_passed {
                        icons::TICK
                    } else {
                        icons::CLOSE
                    })),
            )
            .child(
                el("span")
                    .when(cases.len() > 1, || list().child(name()).text(" "))
                    .child(prose(&sentence(&told.unwrap_or_default())))
                    .when(result.standing == Standing::Review, || {
                        el("span.hint").text(" This may be valid on a current GPU.")
                    }),
            )
    };
    el("div")
        .child(
            el("p")
                .class_if(passed == cases.len(), "right")
                .child(el("strong").text(&headline)),
        )
        .child(el("ul").each(cases.iter().map(entry)))
}
