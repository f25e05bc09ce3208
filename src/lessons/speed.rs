//! A page's rivals side by side: each is drawn from a small run, and timed at its full size.

use super::Visit;
use super::edits::Edits;
use super::sweep::Measured;
use crate::diagnostic::{Diagnostic, Result};
use crate::figure::Part;
use crate::figure::drawing::Drawing;
use crate::figure::speed::contest::{Contest, Contestant, Pace};
use crate::figure::speed::streams::Schedule;
use crate::scenario::compare::{Agreement, Likeness, Results, Standard};
use crate::scenario::{Scenario, sliced};
use crate::timing::model::Bound;
use crate::trace::{Account, Goal};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// Of a run at full size.
const STEP_LIMIT: u64 = 400_000_000;
const MOST_REMEMBERED: usize = 256;

pub struct Speed {
    /// What the times are for, such as "2,097,152 floats".
    pub size: String,
    /// In nanoseconds.
    pub(super) measured: Option<Arc<Measured>>,
}

/// What stands above the kernels.
pub fn account(visit: &Visit) -> Account {
    let size = visit.page().speed.as_ref().map_or("", |speed| &speed.size);
    Account {
        headline: format!("Times are for {size}."),
        detail: match visit.lesson.is_program() {
            true => String::new(),
            false => "Pictures are of a small run.".into(),
        },
        is_free: false,
    }
}

/// The times of earlier runs, by their scenarios as JSON.
pub type Remembered = RefCell<HashMap<String, Result<Pace>>>;

/// What a small run shows.
struct Glimpse {
    drawing: Option<Drawing>,
    results: Results,
    /// The title of its first finding.
    finding: Option<&'static str>,
    /// A program is timed as it is.
    pace: Option<Pace>,
}

impl Glimpse {
    async fn of(scenario: &Scenario, visit: &Visit) -> Result<Self> {
        if scenario.main {
            let process = scenario.finished_process().await?;
            let schedule = Schedule::of(&process.gpu().timeline().entries, scenario.gpu());
            return Ok(Self {
                drawing: schedule.draw(u64::MAX, false),
                results: Results::of_program(&process),
                finding: process.findings().first().map(|found| found.kind.title()),
                pace: Some(Pace {
                    nanoseconds: schedule.span() as f64,
                    cause: schedule.cause().into(),
                }),
            });
        }
        let trace = scenario
            .trace(visit.page().follows.warp, Goal::Start)
            .await?;
        let end = sliced::moment(&trace, u64::MAX, None).await;
        let mut parts = scenario
            .pictures
            .iter()
            .filter_map(|it| it.draw(&end, false));
        let findings = &trace.outcome.journal.findings;
        Ok(Self {
            drawing: parts.find_map(|part| match part {
                Ok(Part::Drawing(drawing)) => Some(drawing),
                _ => None,
            }),
            results: Results::of_kernels(&trace.outcome),
            finding: findings.first().map(|found| found.kind.title()),
            pace: None,
        })
    }
}

/// The page's scenario at full size, with the student's edits.
pub fn timed_scenario(visit: &Visit, edits: &Edits) -> Result<Scenario> {
    let mut scenario = edits.apply_to(&visit.timed().scenario()?).scenario;
    scenario.step_limit.get_or_insert(STEP_LIMIT);
    Ok(scenario)
}

/// In nanoseconds, if it was measured with the knobs as they stand.
pub fn measured(visit: &Visit) -> Option<u64> {
    table(visit)?.at(visit)
}

fn table(visit: &Visit) -> Option<&Measured> {
    visit.page().speed.as_ref()?.measured.as_deref()
}

async fn pace(scenario: &Scenario) -> Result<Pace> {
    let profile = scenario.profiled().await?.profile;
    if let Some(warning) = profile.warning() {
        return Err(Diagnostic::new(warning));
    }
    let launches = profile.details.iter().map(|launch| launch.estimate);
    let slowest = launches.max_by(|a, b| a.nanoseconds.total_cmp(&b.nanoseconds));
    let bound = slowest.map_or(Bound::Launch, |estimate| estimate.bound_by());
    Ok(Pace {
        nanoseconds: profile.total.nanoseconds,
        cause: bound.label().into(),
    })
}

async fn remembered_pace(visit: &Visit, edits: &Edits, remembered: &Remembered) -> Result<Pace> {
    let scenario = timed_scenario(visit, edits)?;
    let key = serde_json::json!(scenario).to_string();
    if let Some(known) = remembered.borrow().get(&key) {
        return known.clone();
    }
    let pace = pace(&scenario).await;
    let mut remembered = remembered.borrow_mut();
    if remembered.len() == MOST_REMEMBERED {
        remembered.clear();
    }
    remembered.insert(key, pace.clone());
    pace
}

/// `first` is the label and the results of the first that has run.
async fn describe(
    contestant: &mut Contestant,
    glimpse: Glimpse,
    first: &mut Option<(String, Results)>,
) {
    contestant.drawing = glimpse.drawing;
    contestant.problem = glimpse
        .finding
        .map(|title| format!("Not timed, for a finding: {title}"));
    contestant.estimate = glimpse.pace.filter(|_| glimpse.finding.is_none());
    let Some((label, results)) = first else {
        *first = Some((contestant.label.clone(), glimpse.results));
        return;
    };
    let names = [label.as_str(), &contestant.label];
    let agreement = Agreement::of([results, &glimpse.results], names, Standard::default()).await;
    contestant.is_alike = agreement.likeness <= Likeness::Rounding;
    contestant.result = match agreement.likeness {
        Likeness::Same => "The same result",
        Likeness::Rounding => "The same result, but for rounding",
        Likeness::Unknown => "The results cannot be compared",
        Likeness::Different => "A different result",
    }
    .into();
}

/// `report` is told how it stands before each long run.
pub async fn contest(
    visit: &Visit,
    edits: &Edits,
    remembered: &Remembered,
    report: &dyn Fn(&Contest),
) -> Result<Contest> {
    let gpu = edits.apply_to(&visit.scenario()?).scenario.gpu();
    let mut contest = Contest {
        gpu: gpu.name().into(),
        ..Contest::default()
    };
    let mut rivals = Vec::new();
    let mut first = None;
    for (choice, label) in visit.rivals() {
        let rival = visit.as_rival(choice)?;
        let built = rival.scenario()?;
        let scenario = edits.apply_to(&built).scenario;
        let mut contestant = Contestant {
            label: label.clone(),
            choice: choice.clone(),
            is_own: rival == *visit,
            // Nobody has measured an edited kernel.
            measured: measured(&rival)
                .filter(|_| scenario == built)
                .map(|time| time as f64),
            ..Contestant::default()
        };
        match Glimpse::of(&scenario, &rival).await {
            Ok(glimpse) => describe(&mut contestant, glimpse, &mut first).await,
            Err(error) => contestant.problem = Some(error.message.clone()),
        }
        if contestant.measured.is_some() {
            contest.measured_on = table(visit).map(|table| table.name.clone());
        }
        contest.contestants.push(contestant);
        rivals.push(rival);
    }
    for (index, rival) in rivals.iter().enumerate() {
        let contestant = &contest.contestants[index];
        if contestant.problem.is_some() || contestant.estimate.is_some() {
            continue;
        }
        contest.timing = Some(index);
        report(&contest);
        match remembered_pace(rival, edits, remembered).await {
            Ok(pace) => contest.contestants[index].estimate = Some(pace),
            Err(error) => contest.contestants[index].problem = Some(error.message.clone()),
        }
    }
    contest.timing = None;
    Ok(contest)
}
