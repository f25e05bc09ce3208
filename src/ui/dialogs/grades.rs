//! Grading submissions against the open exercise.

use super::Maker;
use crate::export::csv;
use crate::scenario::exercise::grade::{self, COLUMNS, Grader};
use crate::ui::files;
use crate::ui::prelude::*;

pub fn grades() -> View {
    let (app, maker, rows, table) = (
        app(),
        Maker::default(),
        Signal::new(Vec::<Vec<String>>::new()),
        Signal::new(String::new()),
    );
    effect(move || {
        let (submissions, exercise) = (app.view.submissions.get(), untrack(|| app.running()));
        rows.set(Vec::new());
        table.set(String::new());
        let grading = async move {
            let (grader, mut table) = (Grader::new(exercise).await?, csv::line(&COLUMNS));
            for (name, text) in submissions {
                let row = grade::row(&name, &grader.verdict(text).await);
                table += &csv::line(&row);
                rows.update(|rows| rows.push(row));
            }
            Ok(table)
        };
        maker.make(
            Box::pin(grading),
            Box::new(move |made| table.set(made.into())),
        );
    });
    let heading = |name: &&str| el("th").set("scope", "col").text(&name.replace('_', " "));
    let line = |row: &Vec<String>| {
        el("tr")
            .class(&row[1])
            .each(row.iter().map(|cell| el("td").text(cell)))
    };
    let results = live(move || {
        let save = move || {
            files::download(
                &format!("{}-grades.csv", files::stem(app)),
                "text/csv",
                &table.read(),
            )
        };
        let are_graded = !table.read().is_empty() && !rows.read().is_empty();
        let drawn = el("table")
            .child(el("thead").child(el("tr").each(COLUMNS.iter().map(heading))))
            .child(el("tbody").each(rows.read().iter().map(line)));
        list()
            .when(!rows.read().is_empty(), || {
                el("div.scrolling")
                    .role("group", "Results")
                    .set("tabindex", "0")
                    .child(drawn)
            })
            .child(
                el("div.actions")
                    .child(button("Add files…").click(|| files::choose(files::grade)))
                    .when(are_graded, || {
                        button("Save as CSV").class("primary").click(save)
                    }),
            )
    });
    let about = "Drop the students' kernels, scenario files or links here. Only their kernel is taken: the inputs, the cost model and the budget are yours. “Review” means that a kernel fails here in a way that may be valid on a current GPU.";
    let warning = app
        .doc
        .draft
        .read()
        .is_handout()
        .then(|| el("p.banner.warning").text(grade::HANDOUT_WARNING));
    list()
        .child(el("p.hint").text(about))
        .maybe(warning)
        .child(results)
        .child(maker.status())
}
