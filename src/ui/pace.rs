//! When Leptos's effects run. Usually that is at once, so that a step is drawn whole. Opening a
//! scenario or revealing an answer changes most of the page, which is spread over a few frames so that no
//! task is long.

use super::browser;
use super::reactive::{Signal, document, spawn};
use any_spawner::{CustomExecutor, Executor, PinnedFuture, PinnedLocalFuture};
use std::cell::{Cell, RefCell};
use std::task::{Poll, Waker};

/// Styling, laying out and painting what a turn has built take about three times as long again.
const TURN_MS: f64 = 6.0;
/// A long run reports its progress for as long as it lasts, so there would always be more to draw.
const MOST_TURNS: u32 = 20;

thread_local! {
    static TURN_ENDS: Cell<Option<f64>> = const { Cell::new(None) };
    static TURNS_LEFT: Cell<u32> = const { Cell::new(0) };
    static BUSY: Signal<bool> = Signal::new(false);
    static WAITING: RefCell<Vec<Waker>> = const { RefCell::new(Vec::new()) };
}

struct Paced;

impl CustomExecutor for Paced {
    fn spawn(&self, effect: PinnedFuture<()>) {
        self.spawn_local(effect);
    }

    fn spawn_local(&self, mut effect: PinnedLocalFuture<()>) {
        spawn(std::future::poll_fn(move |context| {
            if !is_turn_over() {
                return effect.as_mut().poll(context);
            }
            WAITING.with_borrow_mut(|waiting| waiting.push(context.waker().clone()));
            Poll::Pending
        }));
    }

    fn poll_local(&self) {}
}

/// Must come before the first effect or owner is made.
pub fn start() {
    busy();
    // What is typed must not go into the last scenario's text.
    browser::listen("beforeinput", |_: &web_sys::Event| catch_up());
    let _ = Executor::init_custom_executor(Paced);
}

/// Whether parts of the page are still to be drawn, so that what is measured now may change.
pub fn busy() -> Signal<bool> {
    BUSY.with(|busy| *busy)
}

/// Waits until all that has changed is in the document.
pub async fn drawn() {
    browser::sleep(0).await;
    while TURN_ENDS.get().is_some() {
        browser::after_frame().await;
    }
}

fn set_busy(is_busy: bool) {
    busy().set(is_busy);
    let _ = document()
        .body()
        .map(|body| body.set_attribute("aria-busy", if is_busy { "true" } else { "false" }));
}

pub fn is_turn_over() -> bool {
    is_overdue_by(0.0)
}

/// Whether the turn ended more than so many milliseconds ago.
pub fn is_overdue_by(milliseconds: f64) -> bool {
    TURN_ENDS
        .get()
        .is_some_and(|end| browser::now() > end + milliseconds)
}

/// Runs effects in turns, one between two frames, until none is left. Meanwhile the page is `aria-busy`.
pub fn spread_over_frames() {
    TURNS_LEFT.set(MOST_TURNS);
    if TURN_ENDS.get().is_some() {
        return;
    }
    begin_turn();
    set_busy(true);
    spawn(async move {
        loop {
            browser::after_frame().await;
            if WAITING.with_borrow(Vec::is_empty) || TURNS_LEFT.get() == 0 {
                return catch_up();
            }
            TURNS_LEFT.set(TURNS_LEFT.get() - 1);
            begin_turn();
        }
    });
}

fn begin_turn() {
    TURN_ENDS.set(Some(browser::now() + TURN_MS));
    WAITING.take().into_iter().for_each(Waker::wake);
}

/// Runs all that is still waiting.
fn catch_up() {
    if TURN_ENDS.take().is_some() {
        WAITING.take().into_iter().for_each(Waker::wake);
        set_busy(false);
    }
}
