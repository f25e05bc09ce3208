//! The runner's thread. Requests come as JSON, and replies leave as postcard's bytes. A reply that is
//! text is a panic's message.

use crate::runner::Runner;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::js_sys::{self, Date, Uint8Array};
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent};

/// How long work goes on before requests are heard again.
const SLICE_MS: f64 = 20.0;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

pub fn serve() {
    std::panic::set_hook(Box::new(|panic| {
        let _ = scope().post_message(&panic.to_string().into());
    }));
    let runner = Rc::new(RefCell::new(Runner::default()));
    // A message to oneself lets those from the page go first, and has none of a timer's delay.
    let turns = MessageChannel::new().expect("a worker has message channels");
    let is_turn_due = Rc::new(Cell::new(false));
    let ask_for_turn = {
        let port = turns.port2();
        let is_turn_due = is_turn_due.clone();
        move || {
            if !is_turn_due.replace(true) {
                let _ = port.post_message(&0.into());
            }
        }
    };
    let hear = {
        let runner = runner.clone();
        let ask_for_turn = ask_for_turn.clone();
        Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            let text = message.data().as_string().unwrap_or_default();
            runner
                .borrow_mut()
                .receive(serde_json::from_str(&text).expect("the page sends requests"));
            ask_for_turn();
        })
    };
    let take_turn = Closure::<dyn Fn()>::new(move || {
        is_turn_due.set(false);
        if work(&mut runner.borrow_mut()) {
            ask_for_turn();
        }
    });
    scope().set_onmessage(Some(hear.into_js_value().unchecked_ref()));
    turns
        .port1()
        .set_onmessage(Some(take_turn.into_js_value().unchecked_ref()));
}

/// False once nothing is left to do.
fn work(runner: &mut Runner) -> bool {
    let deadline = Date::now() + SLICE_MS;
    let mut has_work = runner.advance();
    while has_work && !runner.has_news() && Date::now() < deadline {
        has_work = runner.advance();
    }
    for reply in runner.take_replies() {
        let bytes = postcard::to_allocvec(&reply).expect("replies are plain data");
        let _ = scope().post_message(&Uint8Array::from(&bytes[..]));
    }
    has_work
}
