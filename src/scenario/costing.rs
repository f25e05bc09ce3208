//! What the region Cost shows: a launch's profile, beside those of the runs that it is compared
//! with. The page and the exports both make it here.

use super::compare::{Agreement, Comparison, Likeness, Standard};
use super::profile::Profiled;
use super::{Args, Scenario};
use crate::diagnostic::{Result, bail};
use crate::figure::Panel;
use crate::figure::cost::{ComparisonNote, CostRun, CostView};
use crate::machine::{Cost, Job};
use crate::timing::profile::{Contrast, LaunchProfile};
use crate::words;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

/// The user's choices about Cost. Nothing stands for the usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CostLook {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
    /// Whether the editor has each line's share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares: Option<bool>,
}

impl CostLook {
    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }

    /// `of_page` is a lesson's own choice. Outside one, it is there if the machine is like a GPU.
    pub fn is_shown(&self, lead: Option<Panel>, of_page: Option<bool>, run: &Scenario) -> bool {
        let is_like_gpu = run.warp_size() == 32 && run.cost != Some(Cost::Work);
        lead == Some(Panel::Cost) || self.shown.or(of_page).unwrap_or(is_like_gpu)
    }
}

/// Another part of the same source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Against {
    /// From 0.
    Launch(u32),
    Kernel(String),
}

impl From<&str> for Against {
    fn from(text: &str) -> Self {
        text.parse().map_or(Self::Kernel(text.into()), Self::Launch)
    }
}

impl fmt::Display for Against {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Launch(launch) => launch.fmt(formatter),
            Self::Kernel(name) => name.fmt(formatter),
        }
    }
}

#[derive(Clone)]
pub struct CostEntry {
    pub label: String,
    pub scenario: Scenario,
    /// Of a program, that of one launch.
    pub job: Rc<Job>,
}

impl PartialEq for CostEntry {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label && self.scenario == other.scenario
    }
}

#[derive(Clone, PartialEq)]
pub struct CostRequest {
    /// The one that is stepped, and then those that it races.
    pub entries: Vec<CostEntry>,
    /// The number of the one that is stepped, in the program or among those described.
    pub launch: u32,
    /// It takes the place of those that are raced.
    pub against: Option<Against>,
}

/// A part of a scenario. All of its described launches are one run, which counts as launch 0.
type RunKey = (Scenario, Against);

/// Those of the latest request, so that an edit of one run leaves the others' as they are.
#[derive(Default)]
pub struct Profiles(RefCell<Vec<(RunKey, Rc<Profiled>)>>);

impl Profiles {
    async fn of(
        &self,
        key: RunKey,
        job: impl Future<Output = Result<Rc<Job>>>,
    ) -> Result<Rc<Profiled>> {
        if let Some((_, known)) = self.0.borrow().iter().find(|known| known.0 == key) {
            return Ok(known.clone());
        }
        let profiled = Rc::new(Profiled::of_job(job.await?, key.0.gpu()).await?);
        self.0.borrow_mut().push((key, profiled.clone()));
        Ok(profiled)
    }
}

impl CostRequest {
    fn own(&self) -> &Scenario {
        &self.entries[0].scenario
    }

    /// All are estimated for the GPU of the one that is stepped.
    fn key_of(&self, entry: &CostEntry) -> RunKey {
        let scenario = Scenario {
            gpu: self.own().gpu,
            ..entry.scenario.clone()
        };
        let launch = if scenario.main { self.launch } else { 0 };
        (scenario, Against::Launch(launch))
    }

    async fn profile_of(&self, entry: &CostEntry, profiles: &Profiles) -> Result<Rc<Profiled>> {
        let job = async { Ok(entry.job.clone()) };
        profiles.of(self.key_of(entry), job).await
    }

    pub async fn view(&self, profiles: &Profiles) -> Result<CostView> {
        let mut wanted = Vec::from_iter(self.entries.iter().map(|it| self.key_of(it)));
        wanted.extend(
            self.against
                .clone()
                .map(|other| (self.own().clone(), other)),
        );
        profiles
            .0
            .borrow_mut()
            .retain(|known| wanted.contains(&known.0));

        let own = self.profile_of(&self.entries[0], profiles).await?;
        let launch = launch_of(&own, if self.own().main { 0 } else { self.launch })?;
        // The GPU's name already says whether it was measured.
        let mut doubts = own.profile.notes();
        doubts.retain(|note| Some(note) != own.profile.note_on_gpu().as_ref());
        let mut view = CostView::new(launch, &doubts);
        let compared = match &self.against {
            Some(against) if !self.is_own(against, launch) => {
                self.add_other(&mut view, &own, against, profiles).await
            }
            _ => self.add_rivals(&mut view, &own, profiles).await,
        };
        if let Err(error) = compared {
            let why = words::capitalized(&error.message) + ".";
            view.warning
                .get_or_insert(("There is no comparison.".into(), why));
        }
        Ok(view)
    }

    fn is_own(&self, against: &Against, launch: &LaunchProfile) -> bool {
        match against {
            Against::Launch(number) => *number == self.launch,
            Against::Kernel(name) => name == launch.kernel(),
        }
    }

    /// Where each has several launches, their sums are compared.
    async fn add_rivals(
        &self,
        view: &mut CostView,
        own: &Profiled,
        profiles: &Profiles,
    ) -> Result<()> {
        let own_name = self.entries[0].label.as_str();
        for rival in &self.entries[1..] {
            let other = self.profile_of(rival, profiles).await?;
            view.runs[0] = CostRun::new(own_name, &own.profile.total);
            let names = [own_name, &rival.label];
            view.runs.push(self.compared([own, &other], names).await);
        }
        Ok(())
    }

    async fn add_other(
        &self,
        view: &mut CostView,
        own: &Profiled,
        against: &Against,
        profiles: &Profiles,
    ) -> Result<()> {
        let scenario = self.own();
        let key = (scenario.clone(), against.clone());
        let (other, number) = match against {
            Against::Launch(number) if !scenario.main => {
                return self.add_later_step(view, own, *number);
            }
            Against::Launch(number) => (
                profiles.of(key, scenario.job_to_step(*number)).await?,
                *number,
            ),
            Against::Kernel(name) => (
                profiles
                    .of(key, async { job_of_kernel(scenario, name) })
                    .await?,
                0,
            ),
        };
        let names = names([
            (launch_of(own, 0)?, self.launch),
            (launch_of(&other, 0)?, number),
        ]);
        view.runs[0].label = names[0].replace('`', "");
        let names = names.each_ref().map(String::as_str);
        view.runs.push(self.compared([own, &other], names).await);
        Ok(())
    }

    /// Another of the described launches.
    fn add_later_step(&self, view: &mut CostView, own: &Profiled, number: u32) -> Result<()> {
        let launches = [launch_of(own, self.launch)?, launch_of(own, number)?];
        let names = names([(launches[0], self.launch), (launches[1], number)]);
        let names = names.each_ref().map(String::as_str);
        let figures = launches.map(LaunchProfile::figures);
        let comparison = Comparison {
            results: Agreement::unknown("the launches are steps of one run"),
            speed: Contrast::new(figures.each_ref(), names, own.profile.gpu),
            warnings: Vec::new(),
        };
        view.runs[0].label = names[0].replace('`', "");
        view.runs.push(CostRun {
            comparison: Some(note(comparison, names)),
            ..CostRun::new(names[1], &figures[1])
        });
        Ok(())
    }

    /// The second of them.
    async fn compared(&self, runs: [&Profiled; 2], names: [&str; 2]) -> CostRun {
        let exercise = self.own().exercise.as_ref();
        let standard = Standard {
            outputs: exercise.map_or(&[], |exercise| &exercise.outputs),
            tolerance: self.own().tolerance,
        };
        let mut comparison = Comparison::of(runs, names, standard).await;
        comparison.warnings = Vec::from_iter(
            runs[1]
                .profile
                .warning()
                .map(|warning| format!("As for {}: {warning}", names[1])),
        );
        CostRun {
            comparison: Some(note(comparison, names)),
            ..CostRun::new(names[1], &runs[1].profile.total)
        }
    }
}

fn launch_of(profiled: &Profiled, number: u32) -> Result<&LaunchProfile> {
    let Some(launch) = profiled.profile.details.get(number as usize) else {
        bail!(None, "the run ends before launch {}", u64::from(number) + 1; "see its findings");
    };
    Ok(launch)
}

/// On the data and the launch that the scenario's own kernel has.
fn job_of_kernel(scenario: &Scenario, name: &str) -> Result<Rc<Job>> {
    if scenario.main || !scenario.launches.is_empty() {
        bail!(None, "`{name}` is a kernel, and this is one of several launches"; "choose a launch");
    }
    let first = scenario.propose(true)?.scenario;
    let other = Scenario {
        kernel: Some(name.into()),
        args: Args::new(),
        grid: None,
        block: None,
        shared_bytes: None,
        ..first.clone()
    };
    other.on_input_of(&first)?.proposed_job()
}

/// Their kernels' or, where that is one, their numbers.
fn names(launches: [(&LaunchProfile, u32); 2]) -> [String; 2] {
    let is_one_kernel = launches[0].0.kernel() == launches[1].0.kernel();
    launches.map(|(launch, number)| match is_one_kernel {
        true => format!("launch {}", u64::from(number) + 1),
        false => format!("`{}`", launch.kernel()),
    })
}

fn note(comparison: Comparison, names: [&str; 2]) -> ComparisonNote {
    let Comparison {
        results,
        speed,
        warnings,
    } = comparison;
    let likeness = match results.likeness {
        Likeness::Same => "same results",
        Likeness::Rounding => "same but for rounding",
        Likeness::Unknown => "results not compared",
        Likeness::Different => "other results",
    };
    let brief = match speed.faster {
        _ if !warnings.is_empty() => format!("The run of {} is faulty.", names[1]),
        Some(faster) => format!(
            "{} is {} times as fast.",
            words::capitalized(names[faster]),
            words::rounded(speed.ratio)
        ),
        None => "Too close to call.".into(),
    };
    let differs = results.likeness == Likeness::Different;
    let is_suspect = differs || !warnings.is_empty();
    let told = warnings.into_iter().chain([results.sentence]);
    ComparisonNote {
        brief,
        verdict: speed.sentence,
        reasons: speed.reasons.join(" "),
        likeness: likeness.into(),
        results: Vec::from_iter(told).join(" "),
        is_suspect,
    }
}
