//! Work that runs in slices, so that the page gets its turns.

use crate::ui::browser;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// A kind of work of which only the latest counts.
#[derive(Clone, Copy)]
pub struct Task(StoredValue<u64>);

impl Task {
    pub fn new() -> Self {
        Self(StoredValue::new(0))
    }

    pub fn cancel(self) {
        self.0.try_update_value(|latest| *latest += 1);
    }

    /// Cancels the earlier work, and gives the test of whether this is still wanted.
    pub fn begin(self) -> impl Fn() -> bool + Copy {
        self.cancel();
        let own = self.0.try_get_value();
        move || own.is_some() && self.0.try_get_value() == own
    }

    /// Calls `advance` until it gives true, and then `done`. The first slice runs at once, so short
    /// work leaves no gap on the screen. Between slices, `paused` says whether to go on.
    pub fn run<W: 'static>(
        self,
        mut work: W,
        advance: fn(&mut W) -> bool,
        paused: impl Fn(&mut W) -> bool + 'static,
        done: impl FnOnce(W) + 'static,
    ) {
        let is_wanted = self.begin();
        if browser::slice(|| advance(&mut work)) {
            return done(work);
        }
        spawn_local(async move {
            while is_wanted() && paused(&mut work) {
                browser::sleep(0).await;
                if is_wanted() && browser::slice(|| advance(&mut work)) {
                    return done(work);
                }
            }
        });
    }
}
