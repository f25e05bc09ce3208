//! Compiling and running each page of a lesson, to find the mistakes that reading cannot.

use super::files::MAIN;
use super::mistake::{Checked, Place, unknown};
use super::recipe::Built;
use super::source::RIGHT_ANSWERS;
use super::text::{self, Element};
use super::{KnobKind, Lesson, Mistake, Visit, locate};
use crate::diagnostic::{Diagnostic, Span};
use crate::figure::speed::streams::Schedule;
use crate::figure::study::Study;
use crate::figure::{Panel, lanes};
use crate::machine::FindingKind;
use crate::scenario::exercise::Standing;
use crate::scenario::link::Link;
use crate::scenario::{Scenario, report, sliced};
use crate::trace::{Goal, Trace};
use crate::words::count;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageReport {
    /// What its run gave, and its question's answer. Empty if it did not run.
    pub summary: String,
    pub mistakes: Vec<Mistake>,
}

pub async fn pages(lesson: &Arc<Lesson>) -> Vec<PageReport> {
    let mut reports = Vec::new();
    for visit in Visit::of_each_page(lesson) {
        reports.push(page(&visit).await);
    }
    reports
}

pub async fn page(visit: &Visit) -> PageReport {
    let mut report = PageReport {
        summary: String::new(),
        mistakes: Vec::new(),
    };
    match Trial::of(visit) {
        Ok(trial) => match trial.run().await {
            Ok(facts) => report.summary = facts.join(", "),
            Err(mistake) => report.mistakes.push(mistake),
        },
        Err(mistake) => report.mistakes.push(mistake),
    }
    if report.mistakes.is_empty() {
        report.mistakes.extend(try_knobs(visit).await.err());
    }
    report.mistakes.extend(try_links(visit).await.err());
    report
}

/// Each link within Warpscope must open.
async fn try_links(visit: &Visit) -> Checked<()> {
    let page = visit.page();
    for (element, offset) in text::elements(&page.markdown) {
        let Element::InnerLink(address) = element else {
            continue;
        };
        sliced::pause().await;
        if let Err(error) = Link::decode(&address).and_then(|link| super::open(&link)) {
            let line = page.first_line + page.markdown[..offset].matches('\n').count() as u32;
            let place = Place::of_line(MAIN, &visit.lesson.files[MAIN], line);
            return Err(place.blame(error.prefixed("this link does not open: ")));
        }
    }
    Ok(())
}

/// Each value that the page offers must give a scenario, and each other kernel must compile.
async fn try_knobs(visit: &Visit) -> Checked<()> {
    let page = visit.page();
    let mut compiled = vec![visit.build()?.sources];
    for knob in &visit.lesson.knobs {
        if !page.shows(&knob.id) && page.compares.as_ref() != Some(&knob.id) {
            continue;
        }
        for value in knob.kind.samples() {
            let Ok(turned) = visit.turn(&knob.id, &value) else {
                continue;
            };
            let with_value = |mut mistake: Mistake| {
                let value = Span::new(0, value.len()).excerpt(&value);
                let context = format!("with `{}` at `{value}`, ", knob.id);
                mistake.error.message.insert_str(0, &context);
                mistake
            };
            sliced::pause().await;
            let trial = Trial::of(&turned).map_err(with_value)?;
            let is_code = matches!(knob.kind, KnobKind::Code(_) | KnobKind::Choice(_));
            if is_code && turned != *visit || !compiled.contains(&trial.built.sources) {
                let built = &trial.built;
                let compiles = trial.compile(&built.scenario, &built.sources);
                compiles.map_err(with_value)?;
                compiled.push(built.sources.clone());
            }
        }
    }
    Ok(())
}

struct Trial<'a> {
    visit: &'a Visit,
    built: Built,
}

impl<'a> Trial<'a> {
    fn of(visit: &'a Visit) -> Checked<Self> {
        let built = visit.build()?;
        Ok(Self { visit, built })
    }

    /// Gives what there is to say of the run.
    async fn run(&self) -> Checked<Vec<String>> {
        let scenario = &self.built.scenario;
        self.compile(scenario, &self.built.sources)?;
        let page = self.visit.page();
        let placed = |error| self.place(error, scenario, &self.built.sources);
        let mut facts = Vec::new();
        let mut findings = Vec::new();
        let mut of_program = None;
        if scenario.main {
            let process = scenario.finished_process().await.map_err(placed)?;
            for found in process.findings() {
                findings.push((found.kind, Diagnostic::at(found.span, &found.message)));
            }
            let launches = process.gpu().timeline().launches.len();
            facts.push(format!("launches: {launches}"));
            let schedule = Schedule::of(&process.gpu().timeline().entries, scenario.gpu());
            let question = page.question.as_ref();
            of_program = question.and_then(|it| it.measure.of_program(&schedule));
            facts.extend(of_program.map(|answer| format!("the answer is {answer}")));
        }
        if !scenario.main || page.asks() && of_program.is_none() {
            let trace = scenario.trace(page.follows.warp, Goal::Start).await;
            let trace = trace.map_err(placed)?;
            for found in &trace.outcome.journal.findings {
                findings.push((found.kind, Diagnostic::at(found.span, &found.message)));
            }
            self.check_findings(&findings)?;
            self.check_stage(&trace).await?;
            facts.push(count(trace.outcome.totals.cycles, "cycle"));
            facts.extend(self.answer(&trace)?);
        }
        self.check_findings(&findings)?;
        if page.speed.is_some() {
            let timed = self.visit.timed().build()?;
            self.compile(&timed.scenario, &timed.sources)?;
        }
        facts.extend(self.check_exercise().await?);
        Ok(facts)
    }

    fn compile(&self, scenario: &Scenario, sources: &[String]) -> Checked<()> {
        locate::prepare(scenario).map_err(|error| self.place(error, scenario, sources))
    }

    fn place(&self, error: Diagnostic, scenario: &Scenario, sources: &[String]) -> Mistake {
        let files = &self.visit.lesson.files;
        let placed = |span| locate::in_files(span, scenario, sources, files);
        match error.span.and_then(placed) {
            Some(place) => place.blame(error),
            None => locate::in_settings(error, scenario, &self.built.run),
        }
    }

    /// Whatever a student is to mend may have any.
    fn check_findings(&self, findings: &[(FindingKind, Diagnostic)]) -> Checked<()> {
        let page = self.visit.page();
        let scenario = &self.built.scenario;
        for (kind, found) in findings {
            if !scenario.is_checked() && !page.finds.contains(kind) {
                let name = serde_json::json!(kind);
                let hint = format!("mend it or, if the page is to show it, add `finds = [{name}]`");
                return Err(self.place(found.clone().hint(hint), scenario, &self.built.sources));
            }
        }
        for kind in &page.finds {
            if findings.iter().all(|(found, _)| found != kind) {
                let message = format!("the run has no finding {}", serde_json::json!(kind));
                return Err(page.place_of(&["finds"]).mistake(message, "leave it out"));
            }
        }
        Ok(())
    }

    /// All that the page puts on the stage must be in the run.
    async fn check_stage(&self, trace: &Rc<Trace>) -> Checked<()> {
        let page = self.visit.page();
        let scenario = &self.built.scenario;
        let variables = lanes::distinct_names(trace.job().program.variables.iter());
        if let Some(name) = page.watch.iter().find(|name| !variables.contains(name)) {
            let error = unknown("variable", name, variables.iter().map(String::as_str));
            return Err(page.place_of(&["watch"]).blame(error));
        }
        for staged in &page.memory {
            check_buffer(trace, &staged.name, page.place_of(&["memory"]))?;
        }
        let entries = self.built.run.get("pictures").map(|it| it.items());
        let end = sliced::moment(trace, u64::MAX, None).await;
        for (picture, entry) in scenario.pictures.iter().zip(entries.unwrap_or_default()) {
            for name in picture.buffers() {
                check_buffer(trace, name, &entry.place)?;
            }
            if let Some(Err(error)) = picture.draw(&end, false) {
                return Err(entry.blame(error));
            }
        }
        if let Some(Err(error)) = scenario.study.as_ref().map(Study::check) {
            return Err(self.built.place_of(&["study"]).blame(error));
        }
        let is_named = page.settings.get("lead").is_some();
        if is_named && page.lead == Panel::Picture && scenario.pictures.is_empty() {
            let hint = "list `pictures` under `[run]`, or let another view lead";
            return Err(page
                .place_of(&["lead"])
                .mistake("there is no picture", hint));
        }
        Ok(())
    }

    fn answer(&self, trace: &Rc<Trace>) -> Checked<Option<String>> {
        let page = self.visit.page();
        if let Some(question) = &page.question {
            let place = page.place_of(&["question", "answer"]);
            if let Some(name) = question.measure.buffer() {
                check_buffer(trace, name, place)?;
            }
            let Some(answer) = question.answer(trace) else {
                let hint = "ask for something that happens in it, or for an element that exists \
                    and is no float";
                return Err(place.mistake("the run has no answer to this question", hint));
            };
            return Ok(Some(format!("the answer is {}", answer.value)));
        }
        let Some(fill_in) = &page.fill_in else {
            return Ok(None);
        };
        let place = page.place_of(&["fill_in", "buffer"]);
        check_buffer(trace, &fill_in.buffer, place)?;
        let cells = fill_in.answers(trace, trace.job().warp_size);
        let written = cells.unwrap_or_default().into_iter().flatten().count();
        if written == 0 || !fill_in.is_among(&self.built.scenario.pictures) {
            let message = format!("there is no row of `{}` to fill in", fill_in.buffer);
            let hint = "it needs an `array` picture, and the first warp must write it";
            return Err(place.mistake(message, hint));
        }
        Ok(Some(format!(
            "{} to fill in",
            count(written as u64, "cell")
        )))
    }

    async fn check_exercise(&self) -> Checked<Option<String>> {
        let scenario = &self.built.scenario;
        if !scenario.is_checked() {
            return Ok(None);
        }
        let exercise = self.built.run.get("exercise");
        if let Some((entries, exercise)) = exercise.zip(scenario.exercise.as_ref()) {
            let texts = [&exercise.reference, &exercise.solution];
            for (key, text) in RIGHT_ANSWERS.into_iter().zip(texts) {
                let Some(name) = entries.get(key) else {
                    continue;
                };
                let mut right = scenario.clone();
                right.source.clone_from(text);
                right.files.extend(exercise.reference_files.clone());
                self.compile(&right, &[name.text()?])?;
            }
        }
        let key = if exercise.is_some() {
            "exercise"
        } else {
            "expect"
        };
        let place = self.built.place_of(&[key]);
        let solved = scenario.solved().await;
        let solved = solved.map_err(|error| place.blame(error))?;
        let starter = scenario.code();
        let verdict = scenario.check(&solved, &starter, &starter).await;
        let broken = verdict.0.iter().find(|it| it.standing == Standing::Broken);
        if let Some(why) = broken.and_then(|case| case.difference.as_ref()) {
            return Err(place.mistake(why, "the kernel that students start from must run"));
        }
        let checks = count(solved.cases.len() as u64, "check");
        Ok(Some(format!(
            "it starts with {} of {checks} passed",
            verdict.passed()
        )))
    }
}

fn check_buffer(trace: &Trace, name: &str, place: &Place) -> Checked<()> {
    if trace.job().region_named(name).is_some() {
        return Ok(());
    }
    let known = report::buffers(&trace.outcome).map(|(_, buffer)| buffer.name.as_str());
    Err(place.blame(unknown("buffer", name, known)))
}
