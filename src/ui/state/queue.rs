//! Keys and clicks that come before their run is ready wait for it, in their order.

use super::App;
use crate::ui::browser;
use crate::ui::reactive::{Signal, spawn, untrack};
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct Queue {
    actions: RefCell<Vec<Box<dyn FnOnce()>>>,
    /// What an action does in turn must not wait behind later ones.
    is_acting: Cell<bool>,
    pub is_waiting: Signal<bool>,
}

impl Queue {
    /// When a waiting click has turned the page, those after it are for the new one.
    pub fn clear(&self) {
        if !self.is_acting.get() {
            self.actions.take();
        }
    }

    fn act(&self, action: Box<dyn FnOnce()>) {
        let was_acting = self.is_acting.replace(true);
        untrack(action);
        self.is_acting.set(was_acting);
    }
}

impl App {
    fn is_ready(self) -> bool {
        !self.run.recording.is_running()
            && (!self.run.seeking.is_running() || *self.run.playing.peek())
    }

    pub(super) fn has_waiting_actions(self) -> bool {
        !self.run.queue.actions.borrow().is_empty()
    }

    /// Usually that is now. Opening another scenario, or Cancel, drops what is waiting.
    pub fn when_ready(self, action: impl FnOnce() + 'static) {
        self.enqueue(Box::new(action));
    }

    fn enqueue(self, action: Box<dyn FnOnce()>) {
        let queue = &self.0.run.queue;
        if queue.is_acting.get() || self.is_ready() && !self.has_waiting_actions() {
            return queue.act(action);
        }
        queue.actions.borrow_mut().push(action);
        if *queue.is_waiting.peek() {
            return;
        }
        queue.is_waiting.set(true);
        spawn(async move {
            while self.has_waiting_actions() {
                browser::after_frame().await;
                browser::slice(&mut || {
                    let is_due = self.is_ready() && self.has_waiting_actions();
                    let next = is_due.then(|| queue.actions.borrow_mut().remove(0));
                    next.map(|next| queue.act(next)).is_none()
                });
            }
            queue.is_waiting.set(false);
        });
    }
}
