//! One run of a whole program. It is deterministic, so to go back is to run it again.

use super::gpu::{self, Gpu};
use super::inspect::{self, FrameView};
use super::interpreter::Interpreter;
use super::libc::{Files, Libc};
use super::world::World;
use super::{Console, MAX_HOST_STEPS, Outcome, ProgramFinding, Stop, call, heap};
use crate::bytecode::{Body, Executable};
use crate::diagnostic::{self, ErrorKind, Limit, Span, bail};
use crate::machine::{Fallback, FindingKind, Scheduler};
use crate::timing::model::{self, Counts};
use crate::words;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A warp's instruction takes us about as long as so many steps of the host.
const STEPS_PER_INSTRUCTION: u64 = 32;

/// The box that a program runs in.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    /// The program's name is the first.
    pub argv: Vec<String>,
    /// Absent if it is to be asked for, by [`Status::WantsInput`].
    pub stdin: Option<Vec<u8>>,
    /// What it may open, by relative path.
    pub files: BTreeMap<String, Rc<[u8]>>,
    /// Lowers both the limit on warps' instructions and that on the host's steps.
    pub step_limit: Option<u64>,
    pub scheduler: Scheduler,
    /// Whose times its clocks and events read.
    pub gpu: model::Gpu,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Running,
    /// It stands before a statement that was asked for.
    Paused,
    /// It goes on once its library has been given more.
    WantsInput,
    Ended(Stop),
}

pub struct Process {
    interpreter: Interpreter,
    step_limit: u64,
    wanted_launch: Option<u32>,
    end: Option<Stop>,
}

impl Process {
    pub fn new(executable: Rc<Executable>, setting: &Setting) -> diagnostic::Result<Self> {
        let mut primitives = Vec::new();
        for function in &executable.functions {
            let Body::Primitive(span) = function.body else {
                primitives.push(None);
                continue;
            };
            let Some(primitive) = call::find(&function.name) else {
                bail!(
                    ErrorKind::Unsupported => span, "`{}` is not supported", function.name;
                    "a program here has the CUDA runtime, and the usual parts of C and C++"
                );
            };
            primitives.push(Some(primitive));
        }
        check_globals(&executable)?;
        let mut interpreter = Interpreter::new(World::new(executable.clone(), setting), primitives);
        let entry = executable.routine(executable.entry);
        Ok(Self {
            end: interpreter.enter(executable.entry, entry).err(),
            interpreter,
            wanted_launch: None,
            step_limit: setting.step_limit.unwrap_or(u64::MAX).min(MAX_HOST_STEPS),
        })
    }

    /// Does about so many steps' work. A million take a few milliseconds.
    pub fn advance(&mut self, work: u64) -> Status {
        self.advance_to(u64::MAX, work)
    }

    /// Likewise, but pauses once the host has made `steps` in all, and the GPU has done its work.
    pub fn advance_to(&mut self, steps: u64, work: u64) -> Status {
        if self.end.is_none() {
            match self.work(steps, work) {
                Ok(()) if self.steps() >= steps && !self.gpu().is_busy() => return Status::Paused,
                Ok(()) => return Status::Running,
                Err(Stop::WantsInput) => return Status::WantsInput,
                Err(stop) => self.finish(stop),
            }
        }
        self.end.clone().map_or(Status::Running, Status::Ended)
    }

    /// Likewise, but pauses once the launch of this number has been made, before any of it runs.
    pub fn advance_to_launch(&mut self, launch: u32, work: u64) -> Status {
        self.wanted_launch = Some(launch);
        let status = self.advance(work);
        let is_there = self.is_at_wanted_launch();
        self.wanted_launch = None;
        if is_there { Status::Paused } else { status }
    }

    fn is_at_wanted_launch(&self) -> bool {
        self.wanted_launch.is_some() && self.gpu().running_launch() == self.wanted_launch
    }

    /// Likewise, but pauses before the next statement that `is_wanted`, given its span and how
    /// many calls deep it is.
    pub fn advance_until(&mut self, work: u64, is_wanted: &dyn Fn(Span, usize) -> bool) -> Status {
        for _ in 0..work.div_ceil(8) {
            let next = self.steps() + u64::from(!self.gpu().is_busy());
            let status = self.advance_to(next, work);
            let is_there = self
                .statement()
                .is_some_and(|it| is_wanted(it, self.depth()));
            if status != Status::Paused || is_there {
                return status;
            }
        }
        Status::Running
    }

    fn work(&mut self, steps: u64, mut work: u64) -> Outcome<()> {
        while work > 0 && !self.is_at_wanted_launch() {
            let world = &mut self.interpreter.world;
            if world.gpu.is_busy() {
                let done = gpu::advance(world, work.div_ceil(STEPS_PER_INSTRUCTION))?;
                work = work.saturating_sub(done.max(1) * STEPS_PER_INSTRUCTION);
                continue;
            }
            let before = world.steps;
            if before >= steps {
                break;
            } else if before >= self.step_limit {
                return Err(self.stop_at_limit());
            }
            let goal = before.saturating_add(work).min(steps).min(self.step_limit);
            self.interpreter.run_to(goal)?;
            work = work.saturating_sub(self.steps() - before);
        }
        Ok(())
    }

    fn stop_at_limit(&mut self) -> Stop {
        let limit = words::grouped(self.step_limit);
        let world = &mut self.interpreter.world;
        world.report(FindingKind::StepLimit, |world| {
            let message = format!(
                "the host was stopped at `{}`, at the limit of {limit} steps",
                world.code()
            );
            let hint = "see that the loop around this ends or, if it does, use less data";
            (message, hint.into())
        });
        Stop::Found
    }

    fn finish(&mut self, mut stop: Stop) {
        let world = &mut self.interpreter.world;
        if let Stop::Refused(error) = &mut stop {
            error.span.get_or_insert(world.place());
        }
        gpu::finish(world, &stop);
        self.end = Some(stop);
    }

    /// Gives up a run that has not ended. It keeps what the launch under way has found and printed,
    /// and must not be advanced again.
    pub fn abandon(&mut self) {
        gpu::abandon(&mut self.interpreter.world);
    }

    pub fn executable(&self) -> &Rc<Executable> {
        &self.interpreter.world.executable
    }

    /// Why it has ended, if it has.
    pub fn end(&self) -> Option<&Stop> {
        self.end.as_ref()
    }

    pub fn console(&self) -> &Console {
        &self.interpreter.world.console
    }

    pub fn findings(&self) -> &[ProgramFinding] {
        &self.interpreter.world.findings
    }

    /// One that is not yet among the findings, since its launch has not ended.
    pub fn early_finding(&self) -> Option<ProgramFinding> {
        gpu::early_finding(&self.interpreter.world)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.interpreter.world.gpu
    }

    /// For one who will look at neither counts nor the timeline: if the program cannot tell how
    /// long its launches take either, that is not worked out.
    pub fn skip_unread_times(&mut self) {
        let world = &mut self.interpreter.world;
        world.gpu.skip_unread_times(&world.executable);
    }

    /// From now on, each launch's counts are kept until [`Self::take_counts`] is called.
    pub fn keep_counts(&mut self) {
        self.interpreter.world.gpu.kept_counts = Some(Vec::new());
    }

    /// Of the launches that have ended since it was last asked, in order.
    pub fn take_counts(&mut self) -> Vec<Counts> {
        let kept = &mut self.interpreter.world.gpu.kept_counts;
        kept.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Of the first launch that gave up the divergence stack.
    pub fn fallback(&self) -> Option<Fallback> {
        let mut launches = self.gpu().timeline().launches.iter();
        launches.find_map(|launch| launch.fallback)
    }

    pub fn scheduler_note(&self) -> Option<String> {
        Some(self.fallback()?.note(&self.executable().program))
    }

    pub fn files(&self) -> &Files {
        &self.interpreter.world.libc.files
    }

    pub fn libc(&mut self) -> &mut Libc {
        &mut self.interpreter.world.libc
    }

    /// How many the host has made. This is a place in the run.
    pub fn steps(&self) -> u64 {
        self.interpreter.world.steps
    }

    /// The user's code that is running.
    pub fn place(&self) -> Span {
        self.interpreter.world.place()
    }

    /// The user's statement that is about to begin, if one is.
    pub fn statement(&self) -> Option<Span> {
        self.executable().sites[self.interpreter.world.pc as usize].begins
    }

    pub fn depth(&self) -> usize {
        self.interpreter.world.frames.len()
    }

    /// The innermost of the user's functions that are running, and their variables.
    pub fn frames(&self) -> Vec<FrameView> {
        inspect::frames(&self.interpreter)
    }
}

fn check_globals(executable: &Executable) -> diagnostic::Result<()> {
    let mut total = 0;
    for global in &executable.globals {
        let object = &executable.objects[global.object as usize];
        total += u64::from(object.bytes);
        if total > heap::MAX_HOST_BYTES {
            bail!(
                Limit::HostMemory => None,
                "with `{}`, the host's variables are over the limit of {} MiB",
                object.name, heap::MAX_HOST_BYTES >> 20;
                "use less data"
            );
        }
    }
    Ok(())
}
