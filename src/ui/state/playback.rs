//! Moving through the run: stepping, searching and playing.

use super::App;
use crate::lessons::Show;
use crate::scenario::sliced;
use crate::trace::{Clock, Moment, Search, Stop};
use crate::ui::browser;
use crate::ui::reactive::spawn;
use std::rc::Rc;

/// In steps a second.
pub const SPEEDS: [u32; 8] = [1, 2, 4, 10, 30, 100, 1000, 10_000];

impl App {
    pub(super) fn seek(self, position: u64) {
        let position = position.min(self.last_position());
        self.run.position.change(position);
        if self.is_racing() {
            return self.seek_race(position);
        }
        let Some(trace) = self.run.trace.get() else {
            return;
        };
        let near = self.run.moment.get();
        self.run.seeking.run(async move {
            self.run.moment.set(Some(Rc::new(
                sliced::moment(&trace, position, near.as_deref()).await,
            )))
        });
    }

    fn seek_race(self, cycle: u64) {
        let (entrants, before) = (self.run.entrants.get(), self.run.standings.read());
        self.run.seeking.run(async move {
            let mut standings = Vec::new();
            for (index, entrant) in entrants.into_iter().enumerate() {
                let (step, near) = (
                    entrant.trace.step_of_cycle(cycle),
                    before.get(index).map(|near| &*near.1),
                );
                let moment = Rc::new(sliced::moment(&entrant.trace, step, near).await);
                standings.push((entrant, moment));
            }
            self.run.moment.set(
                standings
                    .iter()
                    .find(|(entrant, _)| entrant.entry.is_own)
                    .map(|own| own.1.clone()),
            );
            self.run.standings.set(standings);
        });
    }

    /// Changes what fills the stage, and stays at the same point of the draft's run.
    pub fn show(self, show: Show) {
        self.when_ready(move || {
            if self.view.show.get() != show {
                let (step, cycle, is_last) =
                    self.of_moment(|moment| (moment.step, moment.tally.cycles, moment.is_last()));
                self.view.show.set(show);
                self.go_to(if is_last {
                    u64::MAX
                } else if self.is_racing() {
                    cycle
                } else {
                    step
                });
            }
        });
    }

    /// Goes to a step of the draft's run or, in a race, to its cycle.
    pub fn go_to_step(self, step: u64) {
        self.when_ready(move || {
            let cycle = || {
                self.of_trace(|trace| {
                    trace
                        .reader()
                        .after(Clock::Steps, step.min(trace.end.steps))
                        .0
                        .cycles
                })
            };
            self.go_to(if self.is_racing() { cycle() } else { step });
        });
    }

    /// Cut to the last step.
    pub fn go_to(self, step: u64) {
        // A slider that is dragged must not wait for each place that it passes.
        if !self.run.recording.is_running() {
            self.run.seeking.cancel();
        }
        self.when_ready(move || {
            self.pause();
            self.seek(step);
        });
    }

    pub fn step_by(self, steps: i64) {
        self.when_ready(move || {
            self.go_to(self.run.position.get().saturating_add_signed(steps));
        });
    }

    async fn search(self, stop: Stop, from: u64, forwards: bool) -> Option<u64> {
        let mut search = Search::new(self.run.trace.get()?, stop, from, forwards);
        while !search.advance() {
            sliced::pause().await;
        }
        search.found
    }

    /// Lines and branches are those of one warp, so a search leaves the race.
    fn start_search(self) -> u64 {
        self.pause();
        self.show(Show::Warp);
        self.run.position.get()
    }

    /// With no such step left, goes to that end of the run.
    pub fn go_to_next(self, stop: Stop, forwards: bool) {
        self.when_ready(move || {
            let (from, end) = (self.start_search(), if forwards { u64::MAX } else { 0 });
            self.run.seeking.run(async move {
                self.seek(self.search(stop, from, forwards).await.unwrap_or(end))
            });
        });
    }

    /// With no such step left, starts again from the first. With none at all, stays.
    pub fn cycle_through(self, stop: Stop) {
        self.when_ready(move || {
            let from = self.start_search();
            self.run.seeking.run(async move {
                for from in [from, 0] {
                    if let Some(step) = self.search(stop.clone(), from, true).await {
                        return self.seek(step);
                    }
                }
            });
        });
    }

    pub fn step_over(self, forwards: bool) {
        self.when_ready(move || {
            let depth = |moment: &Moment| {
                moment.event.map_or(0, |event| {
                    moment.trace.job().program.calls_of(event.pc).count()
                })
            };
            self.go_to_next(Stop::LineOver(self.of_moment(depth)), forwards);
        });
    }

    pub fn breakpoint(self) -> Stop {
        Stop::Breakpoint(self.view.breakpoints.get())
    }

    pub fn pause(self) {
        self.run.playback.cancel();
        self.run.playing.change(false);
    }

    pub fn toggle_play(self) {
        self.when_ready(move || self.play_or_pause());
    }

    fn play_or_pause(self) {
        let Some(trace) = self.run.trace.get().filter(|_| !self.run.playing.get()) else {
            return self.pause();
        };
        let (end, is_racing) = (self.last_position(), self.is_racing());
        let starts_again = self.run.position.get() == end;
        if starts_again {
            self.seek(0);
        }
        self.run.playing.set(true);
        let is_wanted = self.run.playback.begin();
        spawn(async move {
            // Something moves at once, so that the button is seen to work.
            let (mut due, mut last) = (if starts_again { 0.0 } else { 1.0 }, browser::now());
            while is_wanted() {
                let from = self.run.position.get();
                if due >= 1.0 {
                    let to = from.saturating_add(due as u64).min(end);
                    let stop = (!is_racing)
                        .then(|| {
                            Search::new(trace.clone(), self.breakpoint(), from, true).up_to(to)
                        })
                        .flatten();
                    due = f64::fract(due);
                    self.seek(stop.unwrap_or(to));
                    if stop.is_some() || to == end {
                        return self.pause();
                    }
                }
                browser::after_frame().await;
                // A tab that was hidden does not race to catch up.
                let elapsed = (browser::now() - last).min(100.0);
                due += elapsed / 1000.0 * f64::from(SPEEDS[self.view.speed.get()]);
                last = browser::now();
            }
        });
    }

    pub fn change_speed(self, by: isize) {
        self.view
            .speed
            .update(|speed| *speed = speed.saturating_add_signed(by).min(SPEEDS.len() - 1));
    }
}
