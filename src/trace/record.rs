//! A run's first pass, made in slices so that the caller stays in control.

use super::checkpoints::Checkpoints;
use super::counts::Counts;
use super::cursor::{Bookmark, Cursor, WarpAccess};
use super::footprint::Footprint;
use super::history::History;
use super::idle::Causes;
use super::outline::Outline;
use super::tiles::Tiles;
use super::traffic::Traffic;
use super::{Outcome, Totals, Trace, log, paths, phases};
use crate::diagnostic::Span;
use crate::machine::{Job, Journal, Machine, Memory, Meter, Tick, WarpId};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What the log and the checkpoints may each take.
const BUDGET_BYTES: usize = 96 << 20;

/// A place in the followed warp's run, which the recording turns into a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    #[default]
    Start,
    /// Cut to the last step.
    Step(u64),
    Bookmark(Bookmark),
    /// The step that the machine's tick with this number belongs to, or the next one.
    Tick(u64),
}

pub struct Recording {
    machine: Machine,
    counts: Counts,
    journal: Journal,
    wanted: Option<(WarpId, Goal)>,
    follower: Option<Box<Follower>>,
    /// Only where a warp is followed, so that the command does not pay for them.
    survey: Option<(Causes, Tiles)>,
    budget: usize,
    finished: bool,
}

/// Records the followed warp while its block runs.
struct Follower {
    id: WarpId,
    cursor: Cursor,
    log: log::Writer,
    checkpoints: Checkpoints,
    history: History,
    footprint: Footprint,
    traffic: Traffic,
    outline: Outline,
    deepest_stack: (usize, u64),
    first_access: Option<WarpAccess>,
    goal: Goal,
    goal_step: Option<u64>,
    /// The bookmarked statement is the latest one to have begun.
    in_bookmark: bool,
    /// Once its block is over: each warp's totals, and the memory.
    ended: Option<(Vec<Totals>, Memory)>,
}

impl Follower {
    fn new(machine: &Machine, id: WarpId, goal: Goal, budget: usize) -> Self {
        let cursor = Cursor::new(machine.clone(), id.warp);
        Self {
            id,
            log: log::Writer::new(machine.job.present_lanes(id), budget),
            checkpoints: Checkpoints::new(&cursor, budget),
            cursor,
            history: History::new(&machine.job),
            footprint: Footprint::new(&machine.job, id.warp),
            traffic: Traffic::default(),
            outline: Outline::new(&machine.job.program),
            deepest_stack: (1, 0),
            first_access: None,
            goal,
            goal_step: None,
            in_bookmark: false,
            ended: None,
        }
    }

    #[inline]
    fn tick(&mut self, journal: &mut Journal) -> Option<Tick> {
        let advance = self.cursor.advance(journal)?;
        let cursor = &self.cursor;
        if let Some(event) = advance.event {
            self.log.push(event, &cursor.machine.lane_detail);
            let depth = cursor.machine.warps[self.id.warp as usize].height();
            if depth > self.deepest_stack.0 && event.steps() > 0 {
                self.deepest_stack = (depth, cursor.steps - event.steps() + 1);
            }
        }
        self.history.note(&cursor.machine, &advance.tick, || {
            cursor.is_at_barrier().then_some(cursor.steps)
        });
        self.footprint.note(&cursor.machine, &advance.tick);
        self.traffic.note(cursor, &advance.tick);
        if advance.tick.warp == self.id.warp {
            self.outline.note(cursor, &advance.tick);
            if self.first_access.is_none() {
                self.first_access.clone_from(&cursor.access);
            }
        }
        match self.goal {
            Goal::Tick(tick) if tick + 1 == cursor.machine.ticks => {
                self.goal_step =
                    Some(cursor.steps + 1 - advance.event.map_or(0, |event| event.steps()));
            }
            Goal::Bookmark(bookmark) if advance.began_statement => self.look_for(bookmark),
            _ => {}
        }
        self.checkpoints.offer(&self.cursor);
        Some(advance.tick)
    }

    fn look_for(&mut self, bookmark: Bookmark) {
        let Some((span, nth, before)) = self.cursor.statement() else {
            return;
        };
        if std::mem::take(&mut self.in_bookmark) {
            // If the statement now takes fewer steps than it did, stay inside it.
            self.goal_step = self.goal_step.map(|step| step.min(before));
        } else if span
            == (Span {
                start: bookmark.span[0],
                end: bookmark.span[1],
            })
            && nth == bookmark.nth
        {
            self.goal_step = Some(before.saturating_add(bookmark.steps));
            self.in_bookmark = true;
        }
    }
}

impl Recording {
    /// Without a warp to follow, only the [`Outcome`] is recorded.
    pub fn new(job: Rc<Job>, follow: Option<(WarpId, Goal)>) -> Self {
        Self::with_budget(job, follow, BUDGET_BYTES)
    }

    pub(crate) fn with_budget(job: Rc<Job>, follow: Option<(WarpId, Goal)>, budget: usize) -> Self {
        let wanted = follow.map(|(id, goal)| (job.nearest_warp(id), goal));
        let tiles =
            wanted.map(|(id, _)| Tiles::new(id.launch, job.launches[id.launch as usize].grid));
        let mut journal = Journal::default();
        journal.findings.clone_from(&job.found_before);
        let mut recording = Self {
            counts: Counts::new(job.program.code.len()),
            journal,
            wanted,
            survey: tiles.map(|tiles| (Causes::default(), tiles)),
            machine: Machine::new(job),
            follower: None,
            budget,
            finished: false,
        };
        recording.start_block();
        recording
    }

    fn start_block(&mut self) {
        self.counts.by_warp.clear();
        self.counts
            .by_warp
            .resize(self.machine.warps.len(), Totals::default());
        if let Some((causes, _)) = &mut self.survey {
            causes.start_block(&self.machine.warps);
        }
        let here = self.machine.running;
        if let Some((id, goal)) = self
            .wanted
            .take_if(|(id, _)| (id.launch, id.block) == (here.launch, here.block))
        {
            self.follower = Some(Box::new(Follower::new(
                &self.machine,
                id,
                goal,
                self.budget,
            )));
        }
    }

    fn end_block(&mut self) {
        self.counts.end_block();
        if let Some((causes, tiles)) = &mut self.survey {
            let here = self.machine.running;
            let lanes = self.machine.job.warp_size;
            let by_warp = &self.counts.by_warp;
            let idle = causes.end_block(by_warp, lanes);
            let slots = by_warp
                .iter()
                .map(|warp| warp.slots(lanes))
                .fold(0, u64::saturating_add);
            let idle_slots = idle.by_branch.saturating_add(idle.finished);
            tiles.note(
                (here.launch, here.block),
                slots,
                idle_slots,
                &self.journal.findings,
            );
        }
    }

    /// Runs for about `ticks` ticks. True once the run is over.
    pub fn advance(&mut self, ticks: u32) -> bool {
        self.advance_metered(ticks, &mut ())
    }

    /// Likewise. `meter` sees every block but one that is followed.
    pub fn advance_metered(&mut self, ticks: u32, meter: &mut impl Meter) -> bool {
        let mut left = ticks;
        while left > 0 && !self.finished {
            let mut follower = self
                .follower
                .as_mut()
                .filter(|follower| follower.ended.is_none());
            let mut block_is_over = false;
            while left > 0 && !block_is_over {
                let counts = &mut self.counts;
                let made = match &mut follower {
                    Some(follower) => follower.tick(&mut self.journal).map_or(0, |tick| {
                        counts.add(tick, self.machine.job.cost);
                        1
                    }),
                    None => counts.run(&mut self.machine, &mut self.journal, left, meter),
                };
                if let Some((causes, _)) = &mut self.survey {
                    let machine = follower
                        .as_ref()
                        .map_or(&self.machine, |follower| &follower.cursor.machine);
                    causes.note(machine, &counts.by_warp);
                }
                left -= made.max(1);
                block_is_over = made == 0;
            }
            if !block_is_over {
                break;
            }
            if let Some(follower) = follower {
                self.machine = follower.cursor.machine.clone();
                follower.ended = Some((self.counts.by_warp.clone(), self.machine.memory.clone()));
            }
            self.end_block();
            self.finished = !self.machine.next_block();
            if !self.finished {
                self.start_block();
            }
        }
        self.finished
    }

    pub fn instructions(&self) -> u64 {
        self.machine.instructions.max(
            self.follower
                .as_ref()
                .map_or(0, |follower| follower.cursor.machine.instructions),
        )
    }

    /// Makes the run stop here, as at its step limit, so that what has run can be looked at.
    pub fn cut_short(&mut self) {
        let limit = self.instructions();
        self.machine.step_limit = limit;
        if let Some(follower) = &mut self.follower {
            follower.cursor.machine.step_limit = limit;
        }
    }

    /// What the log and the checkpoints take so far.
    #[cfg(any(test, feature = "bench"))]
    pub fn bytes(&self) -> usize {
        self.follower.as_ref().map_or(0, |follower| {
            follower.log.bytes + follower.checkpoints.bytes
        })
    }

    pub fn step_limit(&self) -> u64 {
        self.machine.job.step_limit
    }

    /// Runs whatever is left.
    pub fn into_outcome(mut self) -> Outcome {
        while !self.advance(u32::MAX) {}
        let by_instruction = self.counts.by_instruction();
        let Counts {
            totals,
            warps,
            split_warps,
            longest_warp,
            ..
        } = self.counts;
        let Machine {
            job,
            memory,
            instructions,
            fallback,
            ..
        } = self.machine;
        Outcome {
            job,
            memory,
            journal: self.journal.closed(),
            fallback,
            totals,
            instructions,
            warps,
            split_warps,
            longest_warp,
            by_instruction,
        }
    }

    /// Runs whatever is left. If the run stopped before the wanted warp began, or none was wanted,
    /// this gives the last warp that did run, to follow in its place.
    pub fn into_trace(mut self) -> Result<Trace, WarpId> {
        while !self.advance(u32::MAX) {}
        let Some(mut follower) = self.follower.take() else {
            return Err(self.machine.running);
        };
        let (by_warp, block_memory) = follower.ended.take().ok_or(self.machine.running)?;
        let (causes, mut tiles) = self.survey.take().ok_or(self.machine.running)?;
        let Follower {
            id,
            log,
            checkpoints,
            history,
            footprint,
            traffic,
            outline,
            deepest_stack,
            first_access,
            goal,
            goal_step,
            ..
        } = *follower;
        let (log, end) = log.finish();
        let goal_step = match goal {
            Goal::Step(step) => step,
            Goal::Tick(_) => goal_step.unwrap_or(end.steps),
            Goal::Start | Goal::Bookmark(_) => goal_step.unwrap_or(0),
        };
        let outcome = self.into_outcome();
        let letters = paths::Letters::new(&outcome);
        tiles.close(&outcome.journal.findings);
        let program = &outcome.job.program;
        let entry = program.kernels[outcome.job.launches[id.launch as usize].kernel].entry;
        let phases = phases::phases(
            program,
            &outline.pieces,
            &history.phase_ends,
            entry,
            end.steps,
        );
        Ok(Trace {
            outcome,
            followed: id,
            by_warp,
            goal_step: goal_step.min(end.steps),
            end,
            deepest_stack,
            first_access,
            history,
            footprint: footprint.closed(),
            traffic,
            idle_in_all: causes.idle,
            tiles,
            phases,
            block_memory,
            letters,
            log,
            checkpoints,
        })
    }
}
