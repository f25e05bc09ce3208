//! Making an exercise out of a kernel that works.

use crate::diagnostic::bail;
use crate::ir::Scalar;
use crate::scenario::exercise::{Case, Exercise};
use crate::scenario::link::Link;
use crate::scenario::typed;
use crate::ui::dialogs::Maker;
use crate::ui::files;
use crate::ui::prelude::*;
use crate::ui::state::{Dialog, Tab};

fn edit(change: impl FnOnce(&mut Exercise)) {
    app().edit(|draft| change(draft.exercise.get_or_insert_default()));
}

/// The guessed launch becomes the exercise's own, and what the kernel writes is what gets checked.
fn start(app: App) {
    let mut scenario = app.running();
    let outputs = app.of_trace(|trace| crate::scenario::report::changed_buffers(&trace.outcome));
    scenario.kernel = scenario
        .kernel
        .take()
        .or(app.kernel_name().filter(|_| scenario.launches.is_empty()));
    let cases = vec![Case {
        name: "Input 1".into(),
        ..Case::of(&scenario)
    }];
    scenario.exercise = Some(Exercise {
        cases,
        budget: None,
        reference: scenario.source.clone(),
        outputs,
    });
    scenario.expect = None;
    app.edit_as_own(|draft| *draft = scenario);
}

pub fn editor() -> View {
    let (app, maker) = (app(), Maker::default());
    let exercise = memo(move || app.doc.draft.read().exercise.clone());
    live(move || match &*exercise.read() {
        Some(exercise) => details(exercise, maker),
        None => {
            let about = "Put a right answer in the editor. It becomes the private reference: students' kernels must give what it gives, on each input that you add.";
            let begin = button("Make an exercise of this kernel")
                .class("primary")
                .set_if(!app.is_current(), "disabled", "")
                .click(move || start(app));
            el("div.stacked")
                .child(el("p.hint").text(about))
                .child(begin)
        }
    })
}

fn case((index, case): (usize, &Case)) -> View {
    let change = move |change: &dyn Fn(&mut Case)| {
        edit(|exercise| exercise.cases.get_mut(index).into_iter().for_each(change))
    };
    let name = words_field(
        &format!("Name of input {}", index + 1),
        &case.name,
        false,
        move |text| change(&|case| case.name = text.clone()),
    );
    let remove = move || {
        app().push_history();
        edit(|exercise| _ = (index < exercise.cases.len()).then(|| exercise.cases.remove(index)));
    };
    el("li")
        .child(name)
        .child(
            checkbox("private", case.private)
                .label(&format!("Input {} is private", index + 1))
                .click(move || change(&|case| case.private ^= true)),
        )
        .child(
            icon_button(
                "quiet",
                &format!("Remove input {}", index + 1),
                icons::CLOSE,
            )
            .click(remove),
        )
}

fn details(exercise: &Exercise, maker: Maker) -> View {
    let app = app();
    let add = move || {
        let case = Case::of(&app.running());
        edit(|exercise| {
            exercise.cases.push(Case {
                name: format!("Input {}", exercise.cases.len() + 1),
                ..case
            })
        });
    };
    let budget = field(
        "Budget",
        &exercise
            .budget
            .map_or(String::new(), |budget| budget.to_string()),
        |text| {
            let budget = if text.trim().is_empty() {
                None
            } else {
                typed::one_number(text, Scalar::F64)?.as_f64()
            };
            if budget.is_some_and(|budget| budget <= 0.0) {
                bail!(None, "a budget is above 0"; "1.25 allows a quarter more cycles than the reference takes");
            }
            edit(|exercise| exercise.budget = budget);
            Ok(())
        },
    );
    let outputs = words_field(
        "Buffers to check",
        &exercise.outputs.join(", "),
        false,
        |text| {
            edit(|exercise| {
                exercise.outputs = typed::items(&text).map(|(name, _)| name.into()).collect()
            })
        },
    );
    let hand_out = move |is_link: bool| {
        let (scenario, name) = (
            app.running(),
            format!("{}-for-students.json", files::stem(app)),
        );
        let copy = async move {
            let link = Link {
                scenario: Some(scenario.handout().await?),
                ..Link::default()
            };
            if is_link {
                Ok(browser::site() + &link.encode()?)
            } else {
                Ok(link.to_file())
            }
        };
        let deliver = move |text: &str| {
            if is_link {
                app.copy(Ok(text.into()), "Students' link copied")
            } else {
                files::download(&name, "application/json", text)
            }
        };
        maker.make(Box::pin(copy), Box::new(deliver));
    };
    let reference = exercise.reference.as_ref().map(|source| {
        let commit = |text: &str| {
            edit(|exercise| exercise.reference = Some(text.into()));
            Ok(())
        };
        el("details")
            .child(el("summary").text("Your reference kernel"))
            .child(long_field("Reference", source, commit))
    });
    let step = |text: &str| el("h2").text(text);
    let to_launch = button("launch panel")
        .class("link")
        .click(move || app.view.tab.set(Tab::Launch));
    el("div.stacked")
        .child(step("1. Inputs"))
        .child(el("ol.entries").each(exercise.cases.iter().enumerate().map(case)))
        .child(
            el("p.hint")
                .text("Set another input in the ")
                .child(to_launch)
                .text(", then add it. Students never see a private one."),
        )
        .child(button("Add the present input").click(add))
        .child(captioned("Buffers to check (none means all)", outputs))
        .child(captioned(
            "Budget, as a ratio to the reference's cycles",
            budget,
        ))
        .maybe(reference)
        .child(step("2. Students' copy"))
        .child(el("p.hint").text(
            "Edit the kernel into what they start from, and set the task in the notes below.",
        ))
        .child(
            el("div.actions")
                .child(
                    button("Copy their link")
                        .class("primary")
                        .click(move || hand_out(true)),
                )
                .child(button("Save their file").click(move || hand_out(false))),
        )
        .child(maker.status())
        .child(step("3. Grading"))
        .child(
            el("div.actions")
                .child(button("Save my copy").click(move || files::save(app)))
                .child(
                    button("Grade files…").click(move || app.view.dialog.set(Some(Dialog::Grades))),
                ),
        )
}
