//! Moving through the run: stepping, searching, and following another warp.

use super::batch::Target;
use super::run::Run;
use super::{Activity, Move, News, NotFound, Runner};
use crate::diagnostic::SourceLine;
use crate::machine::WarpId;
use crate::scenario::sliced::TICKS_BETWEEN_PAUSES;
use crate::trace::{Goal, Search, Seek, Stop};
use std::collections::BTreeSet;

impl Runner {
    pub(super) fn start_move(&mut self, wanted: Move) {
        let Some(run) = &self.run else { return };
        let here = run.position;
        match wanted {
            Move::To(position) => self.seek(position),
            Move::By(steps) => self.seek(here.saturating_add_signed(steps)),
            Move::Next { stop, forwards } => self.search(
                stop,
                here,
                forwards,
                NotFound::GoTo(if forwards { u64::MAX } else { 0 }),
            ),
            Move::Over { forwards } => {
                let event = run.moment().and_then(|moment| moment.event);
                let routines = event.map_or(0, |event| event.calls);
                let inlined = event.map_or(0, |event| {
                    run.trace().job().program.calls_of(event.pc).count()
                });
                self.start_move(Move::Next {
                    stop: Stop::LineOver { routines, inlined },
                    forwards,
                });
            }
            Move::Around(stop) => self.search(stop.clone(), here, true, NotFound::FromStart(stop)),
            Move::Play { steps, breakpoints } => self.play(steps, &breakpoints),
            Move::Follow { warp, goal } => self.follow(warp, goal.unwrap_or(Goal::Step(here))),
            Move::NextWarp { forwards } => {
                if let Some(warp) = next_warp(run, forwards) {
                    self.follow(warp, Goal::Step(here));
                }
            }
            Move::ToPlace(_) | Move::IntoLaunch { .. } | Move::ToHost | Move::ToNearestLaunch => {}
            Move::ToAnswer => self.go_to_answer(),
            Move::ToQuestion => self.seek(run.position_of(run.trace(), run.first_step(&self.look))),
        }
    }

    pub(super) fn seek(&mut self, position: u64) {
        let Some(run) = &mut self.run else { return };
        run.position = position.min(run.last_position());
        let mut seeks = Vec::new();
        for (entrant, step) in run.steps() {
            let near = run.moments[entrant].as_ref();
            if near.is_none_or(|near| near.step != step) {
                seeks.push((entrant, run.entrants[entrant].trace.seek(step, near)));
            }
        }
        self.activity = Activity::Seeking(seeks);
    }

    pub(super) fn go_on_seeking(&mut self, mut seeks: Vec<(usize, Seek)>) {
        let Some(run) = &mut self.run else { return };
        if let Some((entrant, seek)) = seeks.pop_if(|(_, seek)| seek.advance(TICKS_BETWEEN_PAUSES))
        {
            run.moments[entrant] = Some(seek.finish());
        }
        if !seeks.is_empty() {
            self.activity = Activity::Seeking(seeks);
        }
    }

    /// Into the race or out of it, at the same point of the draft's run.
    pub(super) fn change_clock(&mut self) {
        let Some(run) = &mut self.run else { return };
        run.is_racing = !run.is_racing;
        let position = match run.moment() {
            Some(moment) if moment.is_last() => u64::MAX,
            Some(moment) if run.is_racing => moment.tally.cycles,
            moment => moment.map_or(0, |moment| moment.step),
        };
        self.seek(position);
    }

    fn search(&mut self, stop: Stop, from: u64, forwards: bool, otherwise: NotFound) {
        let Some(run) = &self.run else { return };
        let stop = match stop {
            Stop::Breakpoint(lines) => Stop::Breakpoint(run.stopping_lines(&lines)),
            other => other,
        };
        let search = Search::new(run.trace().clone(), stop, from, forwards);
        self.activity = Activity::Searching { search, otherwise };
    }

    pub(super) fn go_on_searching(&mut self, mut search: Search, otherwise: NotFound) {
        if !search.advance() {
            self.activity = Activity::Searching { search, otherwise };
            return;
        }
        match (search.found, otherwise) {
            (Some(step), _) | (None, NotFound::GoTo(step)) => self.seek(step),
            (None, NotFound::FromStart(stop)) => {
                let here = self.run.as_ref().map_or(0, |run| run.position);
                self.search(stop, 0, true, NotFound::GoTo(here));
            }
        }
    }

    fn play(&mut self, steps: u64, breakpoints: &BTreeSet<SourceLine>) {
        let Some(run) = &self.run else { return };
        let to = run.position.saturating_add(steps).min(run.last_position());
        let mut stop = None;
        if !run.is_racing && !breakpoints.is_empty() {
            let lines = Stop::Breakpoint(run.stopping_lines(breakpoints));
            stop = Search::new(run.trace().clone(), lines, run.position, true).up_to(to);
        }
        if stop.is_some() || to == run.last_position() {
            self.tell(News::Stopped);
        }
        self.seek(stop.unwrap_or(to));
    }

    fn follow(&mut self, warp: WarpId, goal: Goal) {
        self.record(Target {
            warp,
            goal,
            ..Target::default()
        });
    }

    fn go_to_answer(&mut self) {
        let Some(run) = &self.run else { return };
        let answer = run.answer(&self.look);
        let followed = run.trace().followed;
        let filled_at = run
            .fill_in(&self.look)
            .map(|fill_in| fill_in.finished_at(run.trace()));
        let position = answer
            .map(|answer| answer.step)
            .or(filled_at)
            .map(|step| run.position_of(run.trace(), step));
        self.tell(News::Answered(answer.map(|answer| answer.value)));
        match (
            answer.and_then(|answer| Some((answer.warp?, answer.step))),
            position,
        ) {
            (Some((warp, step)), _) if warp != followed.warp => {
                self.follow(WarpId { warp, ..followed }, Goal::Step(step))
            }
            (_, Some(position)) => self.seek(position),
            (_, None) => {}
        }
    }
}

/// It may be in another block of the launch.
fn next_warp(run: &Run, forwards: bool) -> Option<WarpId> {
    let trace = run.trace();
    let WarpId {
        launch,
        block,
        warp,
    } = trace.followed;
    let per_block = trace.by_warp.len() as u32;
    let index = (block * per_block + warp).checked_add_signed(if forwards { 1 } else { -1 })?;
    let blocks = trace.job().launches[launch as usize].grid.count();
    (u64::from(index / per_block) < blocks).then_some(WarpId {
        launch,
        block: index / per_block,
        warp: index % per_block,
    })
}
