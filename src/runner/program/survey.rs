//! A program's first run, to its end, and where the user is put after it.

use super::console::{self, ConsoleRoom};
use super::stepper::Stand;
use super::{Ending, ProgramRun};
use crate::diagnostic::{Result, SourceLine};
use crate::figure::cost::LaunchCost;
use crate::figure::speed::streams::Schedule;
use crate::host::{MAX_HOST_STEPS, Process, Status, Stop};
use crate::machine::{Job, MAX_STEP_LIMIT};
use crate::runner::batch::Target;
use crate::runner::summary::MOST_FINDINGS;
use crate::runner::{Activity, FindingNote, News, Progress, Runner, Setup};
use crate::scenario::Scenario;
use crate::scenario::link::ProgramPlace;
use crate::scenario::program::STEPS_BETWEEN_PAUSES;
use crate::scenario::program_report::unmet_needs;
use std::collections::BTreeSet;
use std::rc::Rc;

/// A run of fewer slices is shown only at its end, so that the page does not blink at each key.
const SLICES_UNSHOWN: u32 = 20;
/// To look inside a run is to repeat it. One that is longer than these waits to be asked.
const MOST_REPEATED_INSTRUCTIONS: u64 = 5_000_000;
const MOST_REPEATED_STEPS: u64 = 100_000_000;

pub struct Survey {
    process: Process,
    /// The launch that is likeliest to be stepped, which is kept on the way.
    wanted_launch: u32,
    kept: Option<Rc<Job>>,
    /// The user is taken to the first of these.
    breakpoints: BTreeSet<SourceLine>,
    step_limit: u64,
    slices: u32,
    told_bytes: Option<usize>,
}

impl Survey {
    fn progress(&self) -> Progress {
        let host_steps = self.process.steps();
        let instructions = self.process.gpu().instructions();
        let of_host = host_steps as f64 / self.step_limit.min(MAX_HOST_STEPS) as f64;
        let of_device = instructions as f64 / self.step_limit.min(MAX_STEP_LIMIT) as f64;
        Progress {
            instructions,
            host_steps,
            share: of_host.max(of_device),
        }
    }

    /// The first finding if there is one, and otherwise the first launch.
    fn usual_place(&self) -> ProgramPlace {
        let process = &self.process;
        let is_long = process.steps() > MOST_REPEATED_STEPS
            || process.gpu().instructions() > MOST_REPEATED_INSTRUCTIONS;
        if is_long || matches!(process.end(), None | Some(Stop::Refused(_))) {
            return ProgramPlace::End;
        }
        match process.findings().first() {
            Some(finding) => match &finding.in_launch {
                Some((launch, _)) => ProgramPlace::Launch(*launch),
                None => ProgramPlace::Host(finding.step),
            },
            None if self.kept.is_some() => ProgramPlace::Launch(self.wanted_launch),
            None => ProgramPlace::End,
        }
    }
}

impl ProgramRun {
    fn catch_up(&mut self, process: &Process) {
        self.timeline.catch_up(process.gpu().timeline());
        let early = process.early_finding();
        let findings = match process.findings() {
            [] => early.as_slice(),
            findings => findings,
        };
        self.whole.finding_count = findings.len();
        self.whole.findings.clear();
        for finding in findings.iter().take(MOST_FINDINGS) {
            let note = FindingNote::of_program(finding, self.sources());
            self.whole.findings.push(note);
        }
        self.timeline.mark(&self.whole.findings);
    }
}

impl Runner {
    /// The last run stays if this one does not compile.
    pub(in crate::runner) fn begin_survey(
        &mut self,
        scenario: &Scenario,
        breakpoints: BTreeSet<SourceLine>,
    ) -> Result<()> {
        let executable = scenario.executable()?;
        let setting = scenario.setting()?;
        let process = Process::new(executable.clone(), &setting)?;
        let program = ProgramRun::new(executable, setting);
        let setup = Setup::of_program(scenario, program.lines.both());
        self.tell(News::Compiled(Box::new(setup)));
        let present = self.program.as_ref().map(|_| self.present_target());
        let target = self.opening.or(present).unwrap_or_default();
        self.opening = Some(target);
        self.run = None;
        self.program = Some(program);
        self.activity = Activity::Surveying(Box::new(Survey {
            process,
            wanted_launch: match target.program {
                Some(ProgramPlace::Launch(launch)) => launch,
                _ => 0,
            },
            kept: None,
            breakpoints,
            step_limit: scenario.step_limit.unwrap_or(u64::MAX),
            slices: 0,
            told_bytes: None,
        }));
        Ok(())
    }

    pub(in crate::runner) fn go_on_surveying(&mut self, mut survey: Box<Survey>) {
        survey.slices = survey.slices.saturating_add(1);
        let process = &mut survey.process;
        let status = match survey.kept {
            None => process.advance_to_launch(survey.wanted_launch, STEPS_BETWEEN_PAUSES),
            Some(_) => process.advance(STEPS_BETWEEN_PAUSES),
        };
        match status {
            Status::Running => {}
            Status::Paused => survey.kept = process.gpu().job(),
            Status::Ended(_) | Status::WantsInput => return self.end_survey(*survey),
        }
        self.activity = Activity::Surveying(survey);
    }

    /// What has been printed and found so far.
    pub(in crate::runner) fn report_survey(&mut self, survey: &mut Survey) {
        self.tell(News::Progress(survey.progress()));
        let Some(program) = self
            .program
            .as_mut()
            .filter(|_| survey.slices > SLICES_UNSHOWN)
        else {
            return;
        };
        program.catch_up(&survey.process);
        // A number that keeps changing would take the buttons away from under the pointer.
        for finding in &mut program.whole.findings {
            finding.count = 1;
        }
        self.tell_program();
        let printed = survey.process.console();
        if survey.told_bytes.replace(printed.length()) != Some(printed.length()) {
            self.tell(News::Printed(console::parts(
                printed,
                ConsoleRoom::WHILE_RUNNING,
            )));
        }
    }

    /// It may have been cancelled, and then what has run is all there is.
    pub(in crate::runner) fn end_survey(&mut self, mut survey: Survey) {
        let gpu = self
            .compiled
            .as_ref()
            .map(|it| it.own().gpu())
            .unwrap_or_default();
        let Some(program) = &mut self.program else {
            return;
        };
        if survey.process.end().is_none() {
            let running = survey.process.gpu().running_launch();
            survey.process.abandon();
            let launches = &survey.process.gpu().timeline().launches;
            program.cut_launch = running.map(|it| (it, launches[it as usize].metrics.instructions));
        }
        let process = &survey.process;
        let end = Stand::of(process);
        program.catch_up(process);
        program.launch_costs = LaunchCost::list(&process.gpu().timeline().launches);
        program.schedule = Schedule::of(&process.gpu().timeline().entries, gpu);
        program.whole.ending = Some(Ending::new(process.end(), &end, program.sources()));
        program.whole.is_cut_short = matches!(process.end(), None | Some(Stop::Refused(_)));
        if let (Some(compiled), Some(_)) = (&self.compiled, process.end()) {
            let needs = unmet_needs(compiled.own(), process).into_iter();
            program.whole.notes = needs.map(|need| need.message).collect();
        }
        program.whole.notes.extend(process.scheduler_note());
        program.stand = end.clone();
        program.stepper.end = end;

        let wanted = self.opening.unwrap_or_default();
        let chosen = wanted.program.filter(|place| match place {
            _ if process.end().is_none() => false,
            ProgramPlace::Launch(launch) => *launch < program.timeline.launch_count(),
            ProgramPlace::Host(_) | ProgramPlace::End => true,
        });
        program.is_place_chosen = chosen.is_some();
        let place = chosen.unwrap_or_else(|| survey.usual_place());
        let is_as_wanted = chosen == wanted.program;
        let target = if is_as_wanted {
            wanted
        } else {
            Target::default()
        };
        let has_breakpoints = program.stops_anywhere(&survey.breakpoints);
        self.tell(News::Printed(console::parts(
            process.console(),
            ConsoleRoom::AT_END,
        )));
        self.tell_program();
        match survey.kept {
            _ if has_breakpoints => self.go_to_breakpoint_after(0, &survey.breakpoints),
            Some(job) if place == ProgramPlace::Launch(survey.wanted_launch) => {
                self.enter_launch(survey.wanted_launch, &job, target)
            }
            _ => self.go_to_place(place, target),
        }
    }
}
