//! The estimates for all launches of a job or of a whole program.

mod report;

pub use report::ProfileReport;

use super::Scenario;
use super::compare::Results;
use super::program::STEPS_BETWEEN_PAUSES;
use super::sliced::{counted_outcome, pause};
use crate::diagnostic::Result;
use crate::host::gpu::Deed;
use crate::host::{Process, Status, Stop};
use crate::machine::{Dim3, Job};
use crate::timing::model::{Bound, Counts, Gpu};
use crate::timing::profile::{Figures, LaunchProfile};
use crate::trace::Outcome;
use crate::words;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A run with more launches is told kernel by kernel.
const MOST_TOLD_SINGLY: usize = 24;
const AS_WRITTEN: &str = "A kernel is too long to work out what nvcc would leave of it. It is \
    counted as written, so its estimate may be far too high.";

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub gpu: Gpu,
    /// Of all launches, one after another.
    pub total: Figures,
    /// Each that began.
    pub launches: Vec<LaunchRow>,
    /// The same in full: all of a job's, and the first few of a program's.
    pub details: Vec<LaunchProfile>,
    /// By the program's number for the kernel.
    kernels: BTreeMap<usize, Group>,
    /// That number, for each launch.
    kernel_numbers: Vec<usize>,
    /// The names of the kinds of what was found.
    pub findings: Vec<String>,
    /// It was stopped or it crashed, so that there are counts only of a part.
    pub is_cut_short: bool,
    /// A kernel was too long to work out what nvcc would leave of it.
    counts_as_written: bool,
    /// That the stack could not go on, and the lanes were scheduled apart.
    pub scheduler_note: Option<String>,
    /// What a program has ended with.
    pub exit_code: Option<i32>,
}

/// What is kept of every launch.
#[derive(Clone, Debug)]
pub struct LaunchRow {
    pub kernel: String,
    pub grid: Dim3,
    pub block: Dim3,
    pub figures: Figures,
    pub bound_by: Bound,
    pub occupancy: f64,
    pub registers: u32,
}

/// Launches of one kernel that are told together.
#[derive(Clone, Debug)]
pub struct Group {
    pub total: Figures,
    pub slowest: LaunchProfile,
    /// The slowest one's place among all launches.
    pub number: usize,
}

/// A profile, with what is needed to compare its run with another.
#[derive(Clone, Debug)]
pub struct Profiled {
    pub profile: Profile,
    pub results: Results,
}

impl Profile {
    pub fn new(gpu: Gpu) -> Self {
        Self {
            gpu,
            ..Self::default()
        }
    }

    /// From what [`counted_outcome`] gave.
    pub fn of_outcome(outcome: &Outcome, counts: Vec<Counts>, gpu: Gpu) -> Self {
        let job = &outcome.job;
        let findings = &outcome.journal.findings;
        let mut profile = Self::new(gpu);
        for (launch, counts) in job.launches.iter().zip(counts) {
            let launch = LaunchProfile::new(job.program.clone(), launch.grid, launch.block, counts);
            profile.add(launch, usize::MAX);
        }
        profile.scheduler_note = outcome.scheduler_note();
        for finding in findings {
            profile.note_finding(finding.kind.name());
            if finding.kind.stops_run() {
                profile.is_cut_short = true;
                profile.change_launch(finding.warp.launch, |it| it.is_cut_short = true);
            }
        }
        profile
    }

    /// Takes in the launches that have ended. The process must keep its counts.
    pub fn take_launches(&mut self, process: &mut Process) {
        for counts in process.take_counts() {
            let record = &process.gpu().timeline().launches[self.launches.len()];
            let program = process.executable().program.clone();
            let launch = LaunchProfile::new(program, Dim3(record.grid), Dim3(record.block), counts);
            self.add(launch, MOST_TOLD_SINGLY);
        }
    }

    /// Once the process has ended.
    pub fn close(&mut self, process: &mut Process) {
        self.take_launches(process);
        self.is_cut_short = !matches!(process.end(), Some(Stop::Exit(_)));
        for finding in process.findings() {
            self.note_finding(finding.kind.name());
            if let Some((number, _)) = finding.in_launch.as_ref()
                && finding.kind.stops_run()
            {
                self.change_launch(*number, |it| it.is_cut_short = true);
            }
        }
        let program = &process.executable().program;
        self.scheduler_note = process.scheduler_note();
        self.exit_code = process.end().and_then(Stop::exit_code);
        for entry in &process.gpu().timeline().entries {
            if let Deed::Launch(number) = entry.deed {
                let line = || Some(program.sources.line_of(entry.span.start));
                self.change_launch(number, |it| it.host_line = line());
            }
        }
    }

    fn add(&mut self, launch: LaunchProfile, most_details: usize) {
        let figures = launch.figures();
        let number = self.launches.len();
        self.total.add(&figures);
        self.counts_as_written |= !launch.counts.is_optimised;
        self.launches.push(LaunchRow {
            kernel: launch.kernel().into(),
            grid: launch.grid,
            block: launch.block,
            figures,
            bound_by: launch.estimate.bound_by(),
            occupancy: launch.estimate.occupancy.fraction(),
            registers: launch.counts.registers,
        });
        self.kernel_numbers.push(launch.counts.kernel);
        if number < most_details {
            self.details.push(launch.clone());
        }
        let Some(group) = self.kernels.get_mut(&launch.counts.kernel) else {
            let kernel = launch.counts.kernel;
            self.kernels.insert(kernel, Group::of_one(launch, number));
            return;
        };
        group.total.add(&figures);
        if figures.nanoseconds > group.slowest.estimate.nanoseconds {
            group.slowest = launch;
            group.number = number;
        }
    }

    /// Wherever that launch is kept in full.
    fn change_launch(&mut self, number: u32, change: impl Fn(&mut LaunchProfile)) {
        let number = number as usize;
        if let Some(launch) = self.details.get_mut(number) {
            change(launch);
        }
        let kernel = self.kernel_numbers.get(number);
        let group = kernel.and_then(|kernel| self.kernels.get_mut(kernel));
        if let Some(group) = group.filter(|group| group.number == number) {
            change(&mut group.slowest);
        }
    }

    fn note_finding(&mut self, name: String) {
        if !self.findings.contains(&name) {
            self.findings.push(name);
        }
    }

    pub fn is_told_by_kernel(&self) -> bool {
        self.launches.len() > MOST_TOLD_SINGLY
    }

    /// One for each launch, in order. With many launches, one for each kernel, the costliest first.
    pub fn groups(&self) -> Vec<Group> {
        if !self.is_told_by_kernel() {
            let numbered = self.details.iter().cloned().zip(0..);
            return numbered.map(|(it, at)| Group::of_one(it, at)).collect();
        }
        let mut groups = Vec::from_iter(self.kernels.values().cloned());
        groups.sort_by(|a, b| b.total.nanoseconds.total_cmp(&a.total.nanoseconds));
        groups
    }

    /// All that must be said before its times.
    pub fn notes(&self) -> Vec<String> {
        let failure = self
            .exit_code
            .filter(|&code| code != 0 && !self.is_cut_short);
        let scheduling = self.scheduler_note.as_ref();
        let notes = [
            self.warning(),
            failure.map(|code| format!("The program ended with {code}, so it may have failed.")),
            scheduling.map(|note| words::capitalized(note) + "."),
            self.counts_as_written.then(|| AS_WRITTEN.into()),
            self.note_on_gpu(),
        ];
        notes.into_iter().flatten().collect()
    }

    pub fn note_on_gpu(&self) -> Option<String> {
        let name = self.gpu.name();
        let note = format!("The {name}'s rates are from published figures, and are unmeasured.");
        (!self.gpu.is_measured()).then_some(note)
    }

    /// Why its times must not be taken at their word, if there is a reason.
    pub fn warning(&self) -> Option<String> {
        let found = words::code_list(self.findings.iter().map(String::as_str), "and");
        match (self.is_cut_short, found.is_empty()) {
            (false, true) => None,
            (false, false) => Some(format!(
                "This run has findings ({found}), so its times are those of a faulty run."
            )),
            (true, true) => Some("This run was cut short, so its times are only of a part.".into()),
            (true, false) => Some(format!(
                "This run was cut short, with findings ({found}), so its times are only of a part."
            )),
        }
    }
}

impl Group {
    fn of_one(launch: LaunchProfile, number: usize) -> Self {
        Self {
            total: launch.figures(),
            slowest: launch,
            number,
        }
    }
}

impl Profiled {
    pub fn of_outcome(outcome: &Outcome, counts: Vec<Counts>, gpu: Gpu) -> Self {
        Self {
            profile: Profile::of_outcome(outcome, counts, gpu),
            results: Results::of_kernels(outcome),
        }
    }

    /// Runs it once, in slices, and keeps no trace.
    pub async fn of_job(job: Rc<Job>, gpu: Gpu) -> Result<Self> {
        let (outcome, counts) = counted_outcome(job, gpu).await?;
        Ok(Self::of_outcome(&outcome, counts, gpu))
    }
}

impl Scenario {
    /// Of its launches or its program. Guesses nothing.
    pub async fn profiled(&self) -> Result<Profiled> {
        if !self.main {
            return Profiled::of_job(Rc::new(self.prepare()?), self.gpu()).await;
        }
        let (process, profile) = self.profiled_process().await?;
        Ok(Profiled {
            profile,
            results: Results::of_program(&process),
        })
    }

    /// Run to its end.
    pub async fn profiled_process(&self) -> Result<(Process, Profile)> {
        let mut process = self.process()?;
        let mut profile = Profile::new(self.gpu());
        process.keep_counts();
        while process.advance(STEPS_BETWEEN_PAUSES) == Status::Running {
            profile.take_launches(&mut process);
            pause().await;
        }
        profile.close(&mut process);
        Ok((process, profile))
    }
}
