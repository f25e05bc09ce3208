//! Work that runs in slices, so that the page gets its turns.

use crate::scenario::sliced::Sliced;
use crate::ui::reactive::{Signal, spawn, untrack};
use crate::ui::{browser, pace};

/// When opening a scenario is this far behind, one more slice would make its task long.
const LATE_MS: f64 = 14.0;

/// A kind of work of which only the latest counts. It stops when its view goes.
#[derive(Clone, Copy, Default)]
pub struct Task(
    /// Counts beginnings and ends, so it is odd while the work runs.
    Signal<u64>,
);

impl Task {
    pub fn cancel(self) {
        self.0.update(|count| *count += *count % 2);
    }

    pub fn is_running(self) -> bool {
        *self.0.peek() % 2 == 1
    }

    /// Cancels the earlier work, and gives the test of whether this is still wanted.
    pub fn begin(self) -> impl Fn() -> bool + Copy {
        self.0.update(|count| *count += *count % 2 + 1);
        let own = *self.0.peek();
        move || self.0.is_alive() && *self.0.peek() == own
    }

    /// `work` calls `sliced::pause` now and then. The first slice runs at once, so short work leaves no
    /// gap on the screen.
    pub fn run(self, work: impl Future<Output = ()> + 'static) {
        self.run_sliced(Sliced::new(work), Box::new(|| ()));
    }

    /// Likewise, once the next frame has been drawn.
    pub fn run_after_frame(self, work: impl Future<Output = ()> + 'static) {
        let (is_wanted, work) = (self.begin(), Sliced::new(work));
        spawn(async move {
            browser::after_frame().await;
            is_wanted().then(|| self.run_sliced(work, Box::new(|| ())));
        });
    }

    /// Like [`Self::run`], and calls `between` before each further slice.
    pub fn run_sliced(self, mut work: Sliced, between: Box<dyn Fn()>) {
        let is_wanted = self.begin();
        let mut is_over = move || {
            if untrack(|| browser::slice(&mut || !is_wanted() || work.advance())) && is_wanted() {
                self.cancel();
            }
            !is_wanted()
        };
        if pace::is_overdue_by(LATE_MS) || !is_over() {
            spawn(async move {
                while is_wanted() {
                    between();
                    browser::sleep(0).await;
                    if is_over() {
                        break;
                    }
                }
            });
        }
    }
}
