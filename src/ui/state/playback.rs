//! Moving through the run: stepping, searching and playing.

use super::{App, Entrant, change};
use crate::lessons::Show;
use crate::trace::{Clock, Moment, Search, Seek, Stop};
use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::rc::Rc;

/// In steps a second.
pub const SPEEDS: [u32; 8] = [1, 2, 4, 10, 30, 100, 1000, 10_000];
const FRAME_MS: u32 = 16;
const TICKS_BETWEEN_LOOKS: u32 = 2000;

impl App {
    pub(super) fn seek(self, position: u64) {
        let position = position.min(untrack(|| self.last_position()));
        change(self.run.position, position);
        if untrack(|| self.is_racing()) {
            return self.seek_race(position);
        }
        let Some(trace) = self.run.trace.get_untracked() else { return };
        let seek = trace.seek(position, self.run.moment.get_untracked().as_deref());
        let arrive = move |seek: Seek| self.run.moment.set(Some(Rc::new(seek.finish())));
        self.run.seeking.run(seek, |seek| seek.advance(TICKS_BETWEEN_LOOKS), |_| true, arrive);
    }

    fn seek_race(self, cycle: u64) {
        let (entrants, standings) = (self.run.entrants.get_untracked(), self.run.standings.get_untracked());
        let seek = |(index, entrant): (usize, &Entrant)| {
            entrant.trace.seek(entrant.trace.step_of_cycle(cycle), standings.get(index).map(|near| &*near.1))
        };
        let seeks: Vec<Seek> = entrants.iter().enumerate().map(seek).collect();
        let arrive = move |seeks: Vec<Seek>| {
            let standings: Vec<_> =
                entrants.into_iter().zip(seeks.into_iter().map(|seek| Rc::new(seek.finish()))).collect();
            self.run.moment.set(
                standings.iter().find(|(entrant, _)| entrant.entry.job.is_some()).map(|own| own.1.clone()),
            );
            self.run.standings.set(standings);
        };
        self.run.seeking.run(
            seeks,
            |seeks| seeks.iter_mut().all(|seek| seek.advance(TICKS_BETWEEN_LOOKS)),
            |_| true,
            arrive,
        );
    }

    /// Changes what fills the stage, and stays at the same point of the draft's run.
    pub fn show(self, show: Show) {
        if self.view.show.get_untracked() != show {
            let (step, cycle, is_last) =
                untrack(|| self.of_moment(|moment| (moment.step, moment.tally.cycles, moment.is_last())));
            self.view.show.set(show);
            self.go_to(if is_last {
                u64::MAX
            } else if untrack(|| self.is_racing()) {
                cycle
            } else {
                step
            });
        }
    }

    /// Goes to a step of the draft's run or, in a race, to its cycle.
    pub fn go_to_step(self, step: u64) {
        let cycle =
            || self.of_trace(|trace| trace.reader().after(Clock::Steps, step.min(trace.end.steps)).0.cycles);
        self.go_to(untrack(|| if self.is_racing() { cycle() } else { step }));
    }

    /// Cut to the last step.
    pub fn go_to(self, step: u64) {
        self.pause();
        self.seek(step);
    }

    pub fn step_by(self, steps: i64) {
        self.go_to(self.run.position.get_untracked().saturating_add_signed(steps));
    }

    /// Lines and branches are those of one warp, so a search leaves the race.
    fn search(
        self,
        stop: Stop,
        from: Option<u64>,
        forwards: bool,
        found: impl FnOnce(Option<u64>) + 'static,
    ) {
        self.show(Show::Warp);
        if let Some(trace) = self.run.trace.get_untracked() {
            let search =
                Search::new(trace, stop, from.unwrap_or(self.run.position.get_untracked()), forwards);
            self.run.seeking.run(search, Search::advance, |_| true, move |search| found(search.found));
        }
    }

    /// With no such step left, goes to that end of the run.
    pub fn go_to_next(self, stop: Stop, forwards: bool) {
        self.pause();
        let end = if forwards { u64::MAX } else { 0 };
        self.search(stop, None, forwards, move |step| self.seek(step.unwrap_or(end)));
    }

    /// With no such step left, starts again from the first. With none at all, stays.
    pub fn cycle_through(self, stop: Stop) {
        self.pause();
        self.search(stop.clone(), None, true, move |step| match step {
            Some(step) => self.seek(step),
            None => self
                .search(stop, Some(0), true, move |step| step.into_iter().for_each(|step| self.seek(step))),
        });
    }

    pub fn step_over(self, forwards: bool) {
        let depth = |moment: &Moment| {
            moment.event.map_or(0, |event| moment.trace.job().program.calls_of(event.pc).count())
        };
        self.go_to_next(Stop::LineOver(untrack(|| self.of_moment(depth))), forwards);
    }

    pub fn breakpoint(self) -> Stop {
        Stop::Breakpoint(self.view.breakpoints.get_untracked())
    }

    pub fn pause(self) {
        self.run.playback.cancel();
        change(self.run.playing, false);
    }

    pub fn toggle_play(self) {
        let Some(trace) = self.run.trace.get_untracked().filter(|_| !self.run.playing.get_untracked()) else {
            return self.pause();
        };
        let (end, is_racing) = untrack(|| (self.last_position(), self.is_racing()));
        if self.run.position.get_untracked() == end {
            self.seek(0);
        }
        self.run.playing.set(true);
        let is_wanted = self.run.playback.begin();
        spawn_local(async move {
            // The first step comes at once, so that the button is seen to work.
            let (mut due, mut last) = (1.0, browser::now());
            while is_wanted() {
                let from = self.run.position.get_untracked();
                if due >= 1.0 {
                    let to = from.saturating_add(due as u64).min(end);
                    let stop = (!is_racing)
                        .then(|| Search::new(trace.clone(), self.breakpoint(), from, true).up_to(to))
                        .flatten();
                    due = f64::fract(due);
                    self.seek(stop.unwrap_or(to));
                    if stop.is_some() || to == end {
                        return self.pause();
                    }
                }
                browser::sleep(FRAME_MS).await;
                // A tab that was hidden does not race to catch up.
                let elapsed = (browser::now() - last).min(100.0);
                due += elapsed / 1000.0 * f64::from(SPEEDS[self.view.speed.get_untracked()]);
                last = browser::now();
            }
        });
    }

    pub fn change_speed(self, by: isize) {
        self.view.speed.update(|speed| *speed = speed.saturating_add_signed(by).min(SPEEDS.len() - 1));
    }
}
