//! Reading a page's settings, and checking the marks in its text.

use super::sections::Section;
use super::{chart, knob, speed};
use crate::diagnostic::Diagnostic;
use crate::figure::Panel;
use crate::lessons::entry::Entry;
use crate::lessons::files::MAIN;
use crate::lessons::formula::{Names, check_templates};
use crate::lessons::measures::Measure;
use crate::lessons::mistake::{Checked, Place, unknown};
use crate::lessons::text::{self, Element};
use crate::lessons::{FillIn, Knob, KnobKind, LessonFiles, Page, Question, Show, glossary};
use crate::machine::{Action, FindingKind};
use std::collections::BTreeMap;

const KEYS: &str = "knobs set run lead watch memory question fill_in race chart opens_on plays \
    speed follow picture_sets finds needs_own_input done_when_seen shows_cost";

pub fn read(section: Section, given: Entry, names: &Names, files: &LessonFiles) -> Checked<Page> {
    let knobs = names.knobs;
    given.allow(KEYS)?;
    if let Some(run) = given.get("run") {
        run.entries()?;
        check_templates(run, names)?;
    }
    check_marks(&section, &files[MAIN])?;
    let knob_id = |entry: &Entry| Ok(knob::named(entry, knobs)?.id.clone());
    let staged = |entry: &Entry| Ok(entry.text()?.into());
    let page = Page {
        title: section.title,
        markdown: section.markdown,
        first_line: section.place.line + 1,
        knobs: given.or_default("knobs", |shown| shown.list(knob_id))?,
        sets: given.or_default("set", |sets| read_sets(sets, knobs))?,
        needs_own_input: given.or_default("needs_own_input", Entry::truth)?,
        watch: given.or_default("watch", Entry::texts)?,
        question: given.optional("question", read_question)?,
        is_done_when_seen: given.or_default("done_when_seen", Entry::truth)?,
        fill_in: given.optional("fill_in", read_fill_in)?,
        compares: given.optional("race", |race| read_race(race, knobs))?,
        sweeps: given.or_default("chart", |chart| chart::read(chart, names, files))?,
        speed: given.optional("speed", |it| speed::read(it, names, files))?,
        follows: given.or_default("follow", speed::read_follows)?,
        opens_on: given.or_default("opens_on", read_show)?,
        plays: given.or_default("plays", Entry::truth)?,
        lead: given.optional("lead", read_view)?.unwrap_or(Panel::Picture),
        memory: given.or_default("memory", |memory| memory.list(staged))?,
        shows_cost: given.or_default("shows_cost", Entry::truth)?,
        picture_sets: given.or_default("picture_sets", |set| read_poked(set, knobs))?,
        finds: given.or_default("finds", |kinds| kinds.list(read_finding))?,
        settings: given,
    };
    if page.question.is_some() && page.fill_in.is_some() {
        let place = page.place_of(&["fill_in"]);
        return Err(place.mistake(
            "the page has a `question` already",
            "give each its own page",
        ));
    }
    if page.opens_on == Show::Chart && page.sweeps.is_empty() {
        let place = page.place_of(&["opens_on"]);
        return Err(place.mistake("the page has no chart", "give it `[[chart.sweeps]]`"));
    }
    if page.opens_on == Show::Speed && page.speed.is_none() {
        let place = page.place_of(&["opens_on"]);
        return Err(place.mistake("the page has nothing to time", "give it `[speed]`"));
    }
    if page.speed.is_some() && page.compares.is_none() {
        let place = page.place_of(&["speed"]);
        return Err(place.mistake("nothing stands side by side", "name a knob in `race`"));
    }
    Ok(page)
}

fn read_sets(entry: &Entry, knobs: &[Knob]) -> Checked<BTreeMap<String, String>> {
    let mut sets = BTreeMap::new();
    for set in entry.entries()? {
        sets.insert(set.key.clone(), knob::value(set, knob::keyed(set, knobs)?)?);
    }
    Ok(sets)
}

fn read_question(entry: &Entry) -> Checked<Question> {
    entry.allow("ask answer because shown_at")?;
    let answer = entry.required("answer")?;
    let measure = Measure::named(&answer.value()?).map_err(|error| answer.blame(error))?;
    let steps = [("vote", Action::Vote), ("split", Action::Split)];
    let step = |entry: &Entry| Ok(entry.one_of("kind of step", &steps, |step| step.0)?.1);
    Ok(Question {
        ask: entry.required("ask")?.text()?,
        measure,
        shown_at: entry.optional("shown_at", step)?,
        because: entry.or_default("because", Entry::text)?,
    })
}

fn read_fill_in(entry: &Entry) -> Checked<FillIn> {
    entry.allow("buffer ask because writes")?;
    let writes = entry.optional("writes", Entry::whole)?;
    Ok(FillIn {
        buffer: entry.required("buffer")?.text()?,
        writes: writes.map_or(usize::MAX, |writes| writes as usize),
        ask: entry.required("ask")?.text()?,
        because: entry.or_default("because", Entry::text)?,
    })
}

fn read_race(entry: &Entry, knobs: &[Knob]) -> Checked<String> {
    const MOST_RIVALS: usize = 6;
    let knob = knob::named(entry, knobs)?;
    match &knob.kind {
        KnobKind::Choice(rivals) if (2..=MOST_RIVALS).contains(&rivals.len()) => {
            Ok(knob.id.clone())
        }
        _ => Err(entry.place.mistake(
            format!("the knob `{}` cannot race", knob.id),
            format!("it needs from 2 to {MOST_RIVALS} `choices`"),
        )),
    }
}

fn read_poked(entry: &Entry, knobs: &[Knob]) -> Checked<Vec<String>> {
    entry.list(|item| {
        let knob = knob::named(item, knobs)?;
        if knob.poke().is_none() {
            let message = format!("a picture cannot set the knob `{}`", knob.id);
            let hint = "it sets a `range`, or `numbers`, `indices` or `queues`";
            return Err(item.place.mistake(message, hint));
        }
        Ok(knob.id.clone())
    })
}

fn read_show(entry: &Entry) -> Checked<Show> {
    let show = entry.one_of("stage", &Show::ALL, |show| show.name());
    show.copied()
}

fn read_view(entry: &Entry) -> Checked<Panel> {
    view_named(&entry.text()?).map_err(|error| entry.blame(error))
}

fn view_named(name: &str) -> Result<Panel, Diagnostic> {
    let found = Panel::STAGE.into_iter().find(|view| view.name() == name);
    found.ok_or_else(|| unknown("view", name, Panel::STAGE.map(Panel::name)))
}

fn read_finding(entry: &Entry) -> Checked<FindingKind> {
    serde_json::from_value(entry.to_json()).map_err(|error| {
        let hint = "`docs/findings.md` lists the kinds";
        entry.place.mistake(error.to_string(), hint)
    })
}

fn check_marks(section: &Section, whole_text: &str) -> Checked<()> {
    for (element, offset) in text::elements(&section.markdown) {
        let error = match element {
            Element::Term(term) if glossary::meaning(&term).is_none() => {
                unknown("term", &term, glossary::TERMS.iter().map(|known| known.0))
            }
            Element::View(name) if let Err(error) = view_named(&name) => error,
            _ => continue,
        };
        let before = section.markdown[..offset].matches('\n').count() as u32;
        let line = section.place.line + 1 + before;
        return Err(Place::of_line(MAIN, whole_text, line).blame(error));
    }
    Ok(())
}
