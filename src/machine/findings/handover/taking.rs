//! Two ways of taking a lock that keep nobody out, though one order of the threads may hide it.

use super::Handovers;
use super::roles::Role;
use super::signal::Signal;
use crate::ir::Pc;
use crate::machine::findings::order::pc_of;

/// How a thread has gone about taking one.
#[derive(Debug, Default)]
pub struct Taking {
    has_polled: bool,
    /// An exchange with which it began, before any poll or fence, and whose result it ignored.
    pub unchecked_at: Option<Pc>,
    test: Option<Test>,
}

/// A thread's latest poll, if that changed nothing.
#[derive(Clone, Copy, Debug)]
struct Test {
    place: (usize, u32),
    value: u64,
    /// The instruction that has since put another value there, before any fence.
    set_at: Option<Pc>,
}

/// A thread that has found a value in a cell, overwritten it blindly, and later put it back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Holder {
    block: usize,
    thread: u32,
}

impl Taking {
    pub fn fence(&mut self) {
        self.test.take_if(|test| test.set_at.is_none());
    }

    /// Where it has set a cell that it had found to be zero.
    pub fn set_after_test(&self) -> Option<Pc> {
        self.test.filter(|test| test.value == 0)?.set_at
    }
}

impl Handovers {
    /// `value` gives what the cell holds after the access.
    pub(super) fn watch_taking(&mut self, signal: Signal, value: impl Fn() -> u64) {
        let pc = pc_of(signal.time);
        let place = (signal.region, signal.offset);
        let thread = &mut self.threads[signal.thread as usize];
        let taking = &mut thread.taking;
        if signal.role.polls() {
            taking.has_polled = true;
            taking.test = (signal.role != Role::HeededExchange).then(|| Test {
                place,
                value: value(),
                set_at: None,
            });
        } else if signal.role == Role::BlindExchange && !taking.has_polled && thread.last_fence == 0
        {
            taking.unchecked_at.get_or_insert(pc);
        }
        let is_set = |test: &&mut Test| signal.role.sets() && test.place == place;
        let Some(test) = taking.test.as_mut().filter(is_set) else {
            return;
        };
        let cell = self.cells[usize::from(signal.is_shared)].open(signal.word(), signal.time);
        let holder = Holder {
            block: self.reach_of_blocks.len(),
            thread: signal.thread,
        };
        if value() != test.value {
            test.set_at.get_or_insert(pc);
            // Both could have passed the test before either set it, so it acquired nothing.
            if cell
                .holder
                .is_some_and(|it| it.0 == test.value && it.1 != holder)
            {
                thread.clock.forget(cell.id);
            }
        } else if test.set_at.is_some() {
            cell.holder = Some((test.value, holder));
            taking.test = None;
        }
    }
}
