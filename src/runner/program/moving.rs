//! Moving through a whole program: along the host's statements, and into and out of its launches.

use super::ProgramRun;
use super::stepper::{Arrival, Stand, Statements, Walk, Walking};
use crate::diagnostic::SourceLine;
use crate::document::Asked;
use crate::machine::Job;
use crate::runner::batch::Target;
use crate::runner::{Activity, Move, News, Progress, Runner};
use crate::scenario::link::ProgramPlace;
use crate::trace::{Goal, Stop};
use std::collections::BTreeSet;
use std::rc::Rc;

/// A walk of fewer slices is not worth a progress bar.
const SLICES_UNREPORTED: u32 = 40;

/// A walk, and what is to follow it.
pub struct Journey {
    walking: Walking,
    then: Then,
    slices: u32,
}

enum Then {
    Stay,
    Enter(u32, Target),
    /// A link names a line. If another release counts steps otherwise, that line's first run does.
    CheckLine(SourceLine),
    /// Makes this move next, unless this is the end or one of these lines.
    Repeat(Move, BTreeSet<SourceLine>),
    /// This launch has a breakpoint too, and wins if it comes first.
    OrLaunch(u32, BTreeSet<SourceLine>),
}

impl ProgramRun {
    pub(super) fn stops_anywhere(&self, breakpoints: &BTreeSet<SourceLine>) -> bool {
        let stops = self.lines.stopping_at(breakpoints);
        !stops.host.is_empty() || !stops.device.is_empty()
    }

    fn line(&self) -> Option<SourceLine> {
        let frame = self.stand.frames.first()?;
        Some(self.sources().line_of(frame.span.start))
    }

    /// Where the host stands, also while a launch is stepped.
    fn host_steps(&self) -> u64 {
        let launched_at = self.launch.and_then(|it| self.timeline.steps_of_launch(it));
        launched_at.unwrap_or(self.stand.steps)
    }

    fn walk_among(&self, statements: Statements, forwards: bool) -> Walk {
        match forwards {
            true => Walk::After(self.stand.steps, statements),
            false => Walk::Before(self.stand.steps, statements),
        }
    }
}

impl Runner {
    /// To the page's question, if that is about the whole program.
    pub(in crate::runner) fn program_answer(&self) -> Option<i128> {
        let visit = self.compiled.as_ref()?.visit.as_ref()?;
        let question = visit.page().question.as_ref()?;
        let answer = question
            .measure
            .of_program(&self.program.as_ref()?.schedule);
        answer.filter(|_| self.look.asked == Some(Asked::ByPage))
    }

    /// Gives back a move that is for the launch which is being stepped.
    pub(in crate::runner) fn move_in_program(&mut self, wanted: Move) -> Option<Move> {
        if let (Move::ToAnswer, Some(answer)) = (&wanted, self.program_answer()) {
            self.tell(News::Answered(Some(answer)));
            self.go_to_place(ProgramPlace::End, Target::default());
            return None;
        }
        let Some(program) = &mut self.program else {
            return Some(wanted);
        };
        program.is_place_chosen |= !matches!(wanted, Move::ToAnswer | Move::ToQuestion);
        let steps = program.host_steps();
        let start = Target::default();
        match wanted {
            Move::ToPlace(place) => self.go_to_place(place, start),
            Move::ToHost => self.go_to_place(ProgramPlace::Host(steps), start),
            Move::ToNearestLaunch => {
                let launch = program.timeline.launch_near(steps)?;
                self.go_to_place(ProgramPlace::Launch(launch), start);
            }
            Move::IntoLaunch { launch, warp, goal } => {
                let target = Target {
                    warp,
                    goal,
                    ..start
                };
                self.go_to_place(ProgramPlace::Launch(launch), target);
            }
            _ if program.launch.is_some() => return self.move_in_launch(wanted),
            _ => self.move_on_host(wanted),
        }
        None
    }

    /// From a launch's end, the next breakpoint is sought in the rest of the program.
    fn move_in_launch(&mut self, mut wanted: Move) -> Option<Move> {
        let program = self.program.as_ref()?;
        let run = self.run.as_ref()?;
        match &mut wanted {
            Move::Next {
                stop: Stop::Breakpoint(lines),
                forwards,
            } => {
                let own = program.lines.stopping_at(lines).device;
                if *forwards && (own.is_empty() || run.position == run.last_position()) {
                    self.go_to_breakpoint_after(program.host_steps() + 1, lines);
                    return None;
                }
                *lines = own;
            }
            Move::Play { breakpoints, .. } => {
                *breakpoints = program.lines.stopping_at(breakpoints).device
            }
            _ => {}
        }
        Some(wanted)
    }

    fn move_on_host(&mut self, wanted: Move) {
        let Some(program) = &self.program else { return };
        let here = program.stand.steps;
        let mut then = Then::Stay;
        let walk = match wanted {
            Move::To(steps) => Walk::After(steps.saturating_sub(1), Statements::All),
            Move::By(0) => return,
            Move::By(steps) => {
                then = Then::Repeat(Move::By(steps - steps.signum()), BTreeSet::new());
                program.walk_among(Statements::All, steps > 0)
            }
            Move::Play { steps: 0, .. } => return,
            Move::Play { steps, breakpoints } => {
                let stops = program.lines.stopping_at(&breakpoints).host;
                let steps = steps - 1;
                then = Then::Repeat(Move::Play { steps, breakpoints }, stops);
                Walk::After(here, Statements::All)
            }
            Move::Over { forwards } if program.is_at_end() => {
                program.walk_among(Statements::All, forwards)
            }
            Move::Over { forwards } => {
                program.walk_among(Statements::NoDeeperThan(program.stand.depth), forwards)
            }
            Move::Next { stop, forwards } => match stop {
                Stop::Line => program.walk_among(Statements::All, forwards),
                Stop::Breakpoint(lines) if forwards => {
                    return self.go_to_breakpoint_after(here, &lines);
                }
                Stop::Breakpoint(lines) => {
                    let lines = program.lines.stopping_at(&lines).host;
                    Walk::Before(here, Statements::OnLines(lines))
                }
                _ => return,
            },
            Move::ToAnswer => return self.tell(News::Answered(None)),
            _ => return,
        };
        self.set_out(walk, then);
    }

    /// It may be the host's or a kernel's. With none left, to the end.
    pub(super) fn go_to_breakpoint_after(&mut self, steps: u64, lines: &BTreeSet<SourceLine>) {
        let Some(program) = &mut self.program else {
            return;
        };
        program.is_place_chosen = true;
        let stops = program.lines.stopping_at(lines);
        let kernels = stops.kernels(&program.executable.program);
        let then = match program.timeline.next_launch_of(&kernels, steps) {
            Some(launch) => Then::OrLaunch(launch, stops.device),
            None => Then::Stay,
        };
        let walk = match stops.host.is_empty() {
            true => Walk::To(u64::MAX),
            // The statement that follows a launch may begin at the very next step.
            false => Walk::After(
                program.host_steps().min(steps),
                Statements::OnLines(stops.host),
            ),
        };
        self.set_out(walk, then);
    }

    /// `target` is the place within a launch.
    pub(super) fn go_to_place(&mut self, place: ProgramPlace, target: Target) {
        let Some(program) = &self.program else { return };
        match (place, target.goal) {
            (ProgramPlace::End, _) => self.set_out(Walk::To(u64::MAX), Then::Stay),
            (ProgramPlace::Host(steps), Goal::Bookmark(bookmark)) => {
                let line = program.sources().line_of(bookmark.span[0]);
                self.set_out(Walk::To(steps), Then::CheckLine(line));
            }
            (ProgramPlace::Host(steps), _) => self.set_out(Walk::To(steps), Then::Stay),
            // While the draft does not compile, nothing more is recorded.
            (ProgramPlace::Launch(_), _) if self.compiled.is_none() => {}
            (ProgramPlace::Launch(launch), _) if program.launch == Some(launch) => {
                self.record(target)
            }
            (ProgramPlace::Launch(launch), _) => {
                if let Some(steps) = program.timeline.steps_of_launch(launch) {
                    self.set_out(
                        Walk::ToLaunch { launch, steps },
                        Then::Enter(launch, target),
                    );
                }
            }
        }
    }

    fn set_out(&mut self, walk: Walk, then: Then) {
        let Some(program) = &self.program else { return };
        self.activity = Activity::Walking(Box::new(Journey {
            walking: program.stepper.begin(walk),
            then,
            slices: 0,
        }));
    }

    pub(in crate::runner) fn go_on_walking(&mut self, mut journey: Box<Journey>) {
        let Some(program) = &mut self.program else {
            return;
        };
        match (program.stepper.advance(&mut journey.walking), journey.then) {
            (None, then) => {
                journey.then = then;
                journey.slices = journey.slices.saturating_add(1);
                self.activity = Activity::Walking(journey);
            }
            (Some(Arrival::AtLaunch(job)), Then::Enter(launch, target)) => {
                self.enter_launch(launch, &job, target)
            }
            (Some(Arrival::AtLaunch(_)), _) => {}
            (Some(Arrival::OnHost(stand)), then) => {
                self.stand_at(stand);
                self.follow_up(then);
            }
        }
    }

    fn follow_up(&mut self, then: Then) {
        let Some(program) = &self.program else { return };
        let here = program.line();
        match then {
            Then::CheckLine(line) if here != Some(line) => self.set_out(
                Walk::After(0, Statements::OnLines([line].into())),
                Then::Stay,
            ),
            Then::Repeat(again, stops) => {
                if program.is_at_end() || here.is_some_and(|line| stops.contains(&line)) {
                    self.tell(News::Stopped);
                } else {
                    self.move_on_host(again);
                }
            }
            Then::OrLaunch(launch, lines) => {
                let launched_at = program.timeline.steps_of_launch(launch);
                if launched_at.is_some_and(|steps| steps < program.stand.steps) {
                    self.moves.push_front(Move::Next {
                        stop: Stop::Breakpoint(lines),
                        forwards: true,
                    });
                    self.go_to_place(ProgramPlace::Launch(launch), Target::default());
                }
            }
            Then::Stay | Then::Enter(..) | Then::CheckLine(_) => {}
        }
    }

    fn stand_at(&mut self, stand: Stand) {
        let Some(program) = &mut self.program else {
            return;
        };
        program.stand_before = std::mem::replace(&mut program.stand, stand);
        program.launch = None;
        program.first_listed = None;
        self.run = None;
        self.opening = None;
    }

    pub(super) fn enter_launch(&mut self, launch: u32, job: &Job, target: Target) {
        let (Some(program), Some(compiled)) = (&mut self.program, &mut self.compiled) else {
            return;
        };
        program.launch = Some(launch);
        let mut job = compiled.own().job_of_launch(job);
        if let Some((_, instructions)) = program.cut_launch.filter(|cut| cut.0 == launch) {
            job.step_limit = instructions.max(1);
        }
        compiled.job = Some(Rc::new(job));
        self.run = None;
        self.record(target);
    }

    /// A walk that is cancelled ends where it has got to.
    pub(in crate::runner) fn abandon_walk(&mut self) {
        let Some(program) = &self.program else { return };
        let stepper = &program.stepper;
        self.stand_at(stepper.abandon().unwrap_or_else(|| stepper.end.clone()));
    }

    pub(in crate::runner) fn report_walk(&mut self, journey: &Journey) {
        let Some(program) = self
            .program
            .as_ref()
            .filter(|_| journey.slices > SLICES_UNREPORTED)
        else {
            return;
        };
        let (host_steps, instructions) = program.stepper.work_done();
        self.tell(News::Progress(Progress {
            instructions,
            host_steps,
            share: host_steps as f64 / program.stepper.end.steps.max(1) as f64,
        }));
    }

    pub(in crate::runner) fn tell_program(&mut self) {
        if let Some(view) = self.program.as_mut().and_then(ProgramRun::fresh_view) {
            self.tell(News::Program(view));
        }
    }
}
