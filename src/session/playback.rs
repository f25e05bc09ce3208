//! Playing the run at a steady rate.

use super::Session;
use crate::runner::{Move, RunnerCommand};

/// In steps a second.
pub const SPEEDS: [u32; 8] = [1, 2, 4, 10, 30, 100, 1000, 10_000];
/// A tab that was hidden does not race to catch up.
const LONGEST_TICK_MS: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// While it plays: the steps that are due.
    due: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed: 1,
            due: None,
        }
    }
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub(super) fn pause(&mut self) {
        self.due = None;
    }

    pub fn set_speed(&mut self, speed: usize) {
        self.speed = speed.min(SPEEDS.len() - 1);
    }
}

impl Session {
    pub(super) fn toggle_play(&mut self) {
        match &self.scene {
            Some(scene) if !self.playback.is_playing() => {
                let starts_again = scene.position == scene.last_position;
                if starts_again {
                    self.go(Move::To(0));
                }
                // Something moves at once, so that the button is seen to work.
                self.playback.due = Some(if starts_again { 0.0 } else { 1.0 });
                self.tick(0.0);
            }
            _ => self.playback.pause(),
        }
    }

    /// So many milliseconds have passed.
    pub fn tick(&mut self, elapsed: f64) {
        let Some(due) = self.playback.due else { return };
        let rate = f64::from(SPEEDS[self.playback.speed]);
        let mut due = due + elapsed.min(LONGEST_TICK_MS) / 1000.0 * rate;
        if due >= 1.0 && self.drawn == self.sent {
            let breakpoints = self.document.breakpoints.clone();
            self.send(RunnerCommand::Move(Move::Play {
                steps: due as u64,
                breakpoints,
            }));
            due = due.fract();
        }
        self.playback.due = Some(due.min(rate / 4.0 + 1.0));
    }
}
