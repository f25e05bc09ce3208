//! The files that a new lesson starts with.

use super::run::changes;
use super::text::{Of, Text};
use crate::diagnostic::{Result, bail, path};
use crate::lessons::files::MAIN;
use crate::lessons::{Lesson, LessonFiles};
use crate::scenario::Scenario;
use serde_json::{Value, json};

/// They are about a built-in lesson's place in the list and its releases.
const BUILT_IN_KEYS: [&str; 4] = ["chapter", "order", "suggested", "revision"];
const SOLUTIONS: &str = "solution";

fn files(lesson: &str, kernel: &str) -> LessonFiles {
    LessonFiles::from([
        (MAIN.into(), lesson.into()),
        ("kernel.cu".into(), kernel.into()),
    ])
}

pub fn template() -> LessonFiles {
    files(include_str!("template.md"), include_str!("template.cu"))
}

/// The preview of files that have had a mistake from the start.
pub fn stand_in() -> LessonFiles {
    let lesson = "# A lesson with a mistake\n\n## Nothing to show yet\n\
        The lesson appears here once its files have no mistake.\n";
    files(lesson, "__global__ void nothing() {}\n")
}

pub fn copy(lesson: &Lesson) -> Result<Text> {
    let mut text = Text::read(&lesson.files, 0)?;
    text.part(Of::Lesson).title += " (copy)";
    for key in BUILT_IN_KEYS {
        text.set(Of::Lesson, &[key], Value::Null)?;
    }
    Ok(text)
}

/// An exercise's private inputs stay behind, also the one that is open.
fn for_students(scenario: &Scenario) -> Result<Scenario> {
    let mut public = scenario.clone().with_files(scenario.starter());
    let cases = scenario.exercise.as_ref().map_or(&[][..], |it| &it.cases);
    if cases.iter().any(|case| case.private) {
        let Some(first) = cases.iter().find(|case| !case.private) else {
            bail!(None, "every input is private"; "students need one to try their answer on");
        };
        public = public.on_case(first);
    }
    if let Some(exercise) = &mut public.exercise {
        exercise.cases.retain(|case| !case.private);
        exercise.starter = None;
    }
    Ok(public)
}

/// One page that runs it.
pub fn of_scenario(scenario: &Scenario) -> Result<Text> {
    let mut scenario = for_students(scenario)?;
    let mut text = Text::read(&template(), 0)?;
    text.script.pages.truncate(1);
    text.part(Of::Lesson).settings.clear();
    if let Some(title) = scenario.title.take() {
        text.part(Of::Lesson).title = title;
    }
    let page = text.part(Of::Page);
    page.title = "The first page".into();
    page.settings.clear();
    let usual_words = "Press **Step**, and watch the [lanes](view:lanes).";
    page.words = scenario.notes.take().unwrap_or(usual_words.into());

    text.files.clone_from(&scenario.files);
    let name = scenario.main_name().to_string();
    let name = add_file(&mut text.files, &name, scenario.source());
    text.set(Of::Lesson, &["run", "source"], name.as_str())?;
    // Its headers are sought from where it lies.
    if path::folder(&name).is_empty() {
        scenario.source_name = None;
    }
    if let Some(exercise) = &mut scenario.exercise {
        for answer in [&mut exercise.reference, &mut exercise.solution]
            .into_iter()
            .flatten()
        {
            *answer = add_file(&mut text.files, &format!("{SOLUTIONS}.cu"), answer);
        }
        for (path, reference) in &mut exercise.reference_files {
            // An `#include` finds a lesson's files by their names, in any folder.
            let name = format!("{SOLUTIONS}-{}", path::last_part(path));
            *reference = add_file(&mut text.files, &name, reference);
        }
    }
    for (path, value) in changes(&Scenario::default(), &scenario) {
        text.set_run(Of::Lesson, &path, value)?;
    }
    if scenario.pictures.is_empty() {
        text.set(Of::Page, &["lead"], json!("lanes"))?;
    }
    Ok(text)
}

/// Gives its name, which differs from that of any other.
fn add_file(files: &mut LessonFiles, name: &str, text: &str) -> String {
    let mut name = name.to_string();
    while name == MAIN || files.contains_key(&name) {
        name = format!("own-{name}");
    }
    files.insert(name.clone(), text.into());
    name
}
