//! Moving through the run: stepping, searching and playing.

use super::{App, change};
use crate::trace::{Search, Stop};
use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::rc::Rc;

/// In steps a second.
pub const SPEEDS: [u32; 8] = [1, 2, 4, 10, 30, 100, 1000, 10_000];
const FRAME_MS: u32 = 16;
const TICKS_BETWEEN_LOOKS: u32 = 2000;

impl App {
    /// Does `work` in slices, the first at once, and then `done`, unless a later seek has taken over.
    fn in_slices<W: 'static>(self, mut work: W, advance: fn(&mut W) -> bool, done: impl FnOnce(W) + 'static) {
        let is_wanted = self.run.seeking.begin();
        if browser::slice(|| advance(&mut work)) {
            return done(work);
        }
        spawn_local(async move {
            loop {
                browser::sleep(0).await;
                if !is_wanted() {
                    return;
                } else if browser::slice(|| advance(&mut work)) {
                    return done(work);
                }
            }
        });
    }

    pub(super) fn seek(self, step: u64) {
        let Some(trace) = self.run.trace.get_untracked() else { return };
        change(self.run.position, step.min(trace.end.steps));
        let seek = trace.seek(step, self.run.moment.get_untracked().as_deref());
        self.in_slices(
            seek,
            |seek| seek.advance(TICKS_BETWEEN_LOOKS),
            move |seek| self.run.moment.set(Some(Rc::new(seek.finish()))),
        );
    }

    /// Cut to the last step.
    pub fn go_to(self, step: u64) {
        self.pause();
        self.seek(step);
    }

    pub fn step_by(self, steps: i64) {
        self.go_to(self.run.position.get_untracked().saturating_add_signed(steps));
    }

    fn search(self, stop: Stop, from: u64, forwards: bool, found: impl FnOnce(Option<u64>) + 'static) {
        if let Some(trace) = self.run.trace.get_untracked() {
            self.in_slices(Search::new(trace, stop, from, forwards), Search::advance, move |search| {
                found(search.found)
            });
        }
    }

    /// With no such step left, goes to that end of the run.
    pub fn go_to_next(self, stop: Stop, forwards: bool) {
        self.pause();
        let end = if forwards { u64::MAX } else { 0 };
        self.search(stop, self.run.position.get_untracked(), forwards, move |step| {
            self.seek(step.unwrap_or(end))
        });
    }

    /// With no such step left, starts again from the first. With none at all, stays.
    pub fn cycle_through(self, stop: Stop) {
        self.pause();
        self.search(stop.clone(), self.run.position.get_untracked(), true, move |step| match step {
            Some(step) => self.seek(step),
            None => self.search(stop, 0, true, move |step| step.into_iter().for_each(|step| self.seek(step))),
        });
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
        if self.run.position.get_untracked() == trace.end.steps {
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
                    let to = from.saturating_add(due as u64).min(trace.end.steps);
                    let stop = Search::new(trace.clone(), self.breakpoint(), from, true).up_to(to);
                    due = f64::fract(due);
                    self.seek(stop.unwrap_or(to));
                    if stop.is_some() || to == trace.end.steps {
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
