//! From a lesson's files to a [`Lesson`], or to the mistakes in them.

mod chart;
pub mod knob;
mod page;
pub mod script;
mod sections;
mod settings;
mod speed;

use super::entry::Entry;
use super::files::{self, MAIN};
use super::formula::{Formula, Names, check_templates};
use super::lesson::Listing;
use super::mistake::{Checked, Place};
use super::recipe::Recipe;
use super::recipe::TIMED;
use super::source::named_file;
use super::{Lesson, LessonFiles, Mistake, catalog};
use sections::Section;
use settings::SettingsReader;
use std::collections::BTreeSet;

const KEYS: &str = "run when knobs values every_page include revision chapter order suggested";

/// Only a built-in lesson has an `id`. If it fails, there is at least one mistake.
pub fn lesson(given: &LessonFiles, id: Option<&str>) -> Result<Lesson, Vec<Mistake>> {
    let mut mistakes = Vec::new();
    match read(given, id, &mut mistakes) {
        Ok(lesson) if mistakes.is_empty() => return Ok(lesson),
        Ok(_) => {}
        Err(mistake) => mistakes.push(mistake),
    }
    Err(mistakes)
}

/// A page's mistake does not keep the other pages from being read.
fn read(given: &LessonFiles, id: Option<&str>, mistakes: &mut Vec<Mistake>) -> Checked<Lesson> {
    let nowhere = Place::of_line(MAIN, "", 1);
    files::check(given).map_err(|error| nowhere.blame(error))?;
    let mut files = LessonFiles::new();
    for (name, text) in given {
        files.insert(name.clone(), files::tidy(name, text));
    }
    let Some(text) = files.get(MAIN).cloned() else {
        return Err(nowhere.mistake("there is no `lesson.md`", "it holds the lesson's pages"));
    };
    let mut reader = SettingsReader::default();
    let mut sections = sections::split(&text)?;
    let introduction = sections.remove(0);
    let mut front = introduction.settings(&text, &mut reader)?;
    let changes = include(&mut front, &mut files, &mut reader)?;

    let mut read_pages = Vec::new();
    for section in sections {
        match page_settings(&section, &text, &front, &mut reader) {
            Ok(settings) => {
                add_common_files(&settings, &mut files);
                read_pages.push((section, settings));
            }
            Err(mistake) => note(mistakes, mistake),
        }
    }
    let knobs = front.or_default("knobs", |knobs| knob::read_all(knobs, &files))?;
    let mut names = Names {
        knobs: &knobs,
        values: vec![TIMED.into()],
    };
    let recipe = recipe(&front, changes, &mut names)?;
    let mut pages = Vec::new();
    for (section, settings) in read_pages {
        match page::read(section, settings, &names, &files) {
            Ok(page) => pages.push(page),
            Err(mistake) => note(mistakes, mistake),
        }
    }
    Ok(Lesson {
        id: id.map_or_else(|| own_id(&introduction.title), String::from),
        revision: front.optional("revision", Entry::whole)?.unwrap_or(1),
        is_built_in: id.is_some(),
        listing: listing(&front)?,
        title: introduction.title,
        summary: introduction.markdown.trim().into(),
        knobs,
        pages,
        files,
        recipe,
    })
}

/// One in `[every_page]` is met on each page.
fn note(mistakes: &mut Vec<Mistake>, mistake: Mistake) {
    if !mistakes.contains(&mistake) {
        mistakes.push(mistake);
    }
}

/// Completes `front` by the files that it includes, and gives the `[[when]]` tables of all.
fn include(
    front: &mut Entry,
    files: &mut LessonFiles,
    reader: &mut SettingsReader,
) -> Checked<Vec<Entry>> {
    let changes_of = |entry: &Entry| entry.get("when").map(Entry::items).unwrap_or_default();
    front.allow(KEYS)?;
    add_common_files(front, files);
    let mut changes = changes_of(front);
    let mut names = BTreeSet::new();
    for entry in front.get("include").map(Entry::items).unwrap_or_default() {
        let (name, text) = named_file(files, &entry)?;
        if !names.insert(name.clone()) {
            continue;
        }
        let included = reader.read(name, text, 0..text.len())?;
        included.allow("run when knobs values every_page")?;
        add_common_files(&included, files);
        changes.splice(0..0, changes_of(&included));
        front.complete(&included, 2);
    }
    Ok(changes)
}

/// So that a copy of the lesson's files is whole.
fn add_common_files(settings: &Entry, files: &mut LessonFiles) {
    for name in settings
        .descendants()
        .into_iter()
        .filter_map(Entry::as_text)
    {
        if let Some(text) = catalog::common_file(name) {
            let tidied = || files::tidy(name, text);
            files.entry(name.into()).or_insert_with(tidied);
        }
    }
}

fn page_settings(
    section: &Section,
    text: &str,
    front: &Entry,
    reader: &mut SettingsReader,
) -> Checked<Entry> {
    let mut settings = section.settings(text, reader)?;
    if let Some(usual) = front.get("every_page") {
        usual.entries()?;
        settings.complete(usual, 2);
    }
    Ok(settings)
}

fn recipe(front: &Entry, changes: Vec<Entry>, names: &mut Names) -> Checked<Recipe> {
    let mut written = front.or_default("values", |values| Ok(values.entries()?.to_vec()))?;
    // The lesson's own may use those that it includes.
    written.sort_by_key(|entry| *entry.place.file == *MAIN);
    let mut values = Vec::new();
    for entry in written {
        if names.knobs.iter().any(|knob| knob.id == entry.key) {
            let message = format!("`{}` is a knob already", entry.key);
            return Err(entry.place.mistake(message, "give the value another name"));
        }
        let formula = Formula::checked(&entry.value()?, names);
        let formula = formula.map_err(|error| entry.blame(error))?;
        names.values.push(entry.key.clone());
        values.push((entry, formula));
    }
    let no_run = || Entry::empty("run", front.place.clone());
    let run = front.get("run").cloned().unwrap_or_else(no_run);
    run.entries()?;
    check_templates(&run, names)?;
    for change in &changes {
        change.required("if")?;
        check_templates(change, names)?;
    }
    Ok(Recipe {
        values,
        knobs: front.get("knobs").unwrap_or(front).clone(),
        run,
        changes,
    })
}

fn listing(front: &Entry) -> Checked<Listing> {
    let chapter = front.or_default("chapter", Entry::text)?;
    let numbered = chapter.split_once(". ");
    let numbered = numbered.and_then(|(number, title)| Some((number.parse().ok()?, title)));
    let (chapter_number, title) = numbered.unwrap_or((u32::MAX, &chapter));
    Ok(Listing {
        chapter_number,
        chapter: title.into(),
        order: front.or_default("order", Entry::whole)?,
        is_suggested: front.or_default("suggested", Entry::truth)?,
    })
}

fn own_id(title: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let start: String = title.to_lowercase().chars().take(MOST_LETTERS).collect();
    let mut id = "own".to_string();
    for word in start.split(|letter: char| !letter.is_alphanumeric()) {
        if !word.is_empty() {
            id.push('-');
            id += word;
        }
    }
    id
}
