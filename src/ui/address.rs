//! The address bar always holds the scenario and the position.

use super::stores::{DocumentStore, Messages, RunStore};
use crate::document::Command;
use crate::scenario::link::Link;
use gloo_timers::future::TimeoutFuture;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos_use_event_listener::use_event_listener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{NavigationType, PerformanceNavigationTiming};

/// Safari allows a hundred changes of the address in ten seconds.
const LEAST_GAP_MS: u32 = 120;
/// After the browser has refused one.
const RETRY_MS: u32 = 1000;
/// The browser learns of a change a little late, so a reload may ask for any of the last so many.
const RECENT: usize = 4;

#[derive(Clone, Copy)]
pub struct AddressBar {
    /// The fragment that needs no writing, and the one that the bar was last known to hold. They
    /// differ while a damaged link is left to be looked at.
    written: StoredValue<String>,
    seen: StoredValue<String>,
    /// The fragments that it has held since a link was last opened, oldest first.
    recent: StoredValue<Vec<String>>,
}

fn fragment_now() -> String {
    window().location().hash().unwrap_or_default()
}

impl AddressBar {
    pub fn new() -> Self {
        Self {
            written: StoredValue::default(),
            seen: StoredValue::default(),
            recent: StoredValue::default(),
        }
    }

    fn look(self) {
        self.seen.set_value(fragment_now());
        let mut recent = self.recent.write_value();
        recent.push(fragment_now());
        if recent.len() > RECENT {
            recent.remove(0);
        }
    }

    /// False if the browser refuses.
    fn write(self, link: &Link) -> bool {
        // The user has gone to another address, and the event that says so is still on its way.
        let has_moved_on = fragment_now() != *self.seen.read_value();
        let Ok(fragment) = link.encode() else {
            return true;
        };
        if has_moved_on || fragment == *self.written.read_value() {
            return true;
        }
        let replace = |history: web_sys::History| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment))
        };
        if window().history().and_then(replace).is_err() {
            return false;
        }
        self.look();
        self.written.set_value(fragment);
        true
    }

    /// Leaves a link as an entry that the browser's Back button returns to.
    pub fn leave(self, link: &Link) {
        self.write(link);
        let _ = window()
            .history()
            .and_then(|history| history.push_state(&JsValue::NULL, ""));
    }
}

/// Opens the address, now and when it changes, and keeps it and the drafts up to date.
pub fn follow() {
    let bar: AddressBar = expect_context();
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let messages: Messages = expect_context();
    let link = move || document.peek(|document| document.link());

    let open = move |fragment: String, is_reload: bool| {
        bar.recent.write_value().clear();
        bar.look();
        bar.written.set_value(fragment_now());
        if let Err(error) = document.try_send(Command::OpenAddress {
            fragment,
            is_reload,
        }) {
            messages.notice.set(Some(error));
            bar.written.set_value(link().encode().unwrap_or_default());
        }
    };
    open(fragment_now(), is_reload());
    let _ = use_event_listener(window(), ev::hashchange, move |_| {
        open(fragment_now(), false)
    });
    // A reload takes the address when it begins, and that may still be written afterwards.
    let at_reload = StoredValue::new(Vec::new());
    let _ = use_event_listener(window(), ev::beforeunload, move |_| {
        at_reload.set_value(bar.recent.get_value())
    });
    let _ = use_event_listener(window(), ev::pagehide, move |_| {
        document.save_before_closing(&[at_reload.get_value(), bar.recent.get_value()].concat())
    });

    let is_due = StoredValue::new(false);
    Effect::new(move || {
        document.track();
        run.scene.track();
        if is_due.get_value() {
            return;
        }
        is_due.set_value(true);
        spawn_local(async move {
            TimeoutFuture::new(LEAST_GAP_MS).await;
            document.save();
            while !bar.write(&link()) {
                TimeoutFuture::new(RETRY_MS).await;
                document.save();
            }
            is_due.set_value(false);
        });
    });
}

fn is_reload() -> bool {
    let Some(performance) = window().performance() else {
        return false;
    };
    let navigation = performance.get_entries_by_type("navigation").get(0);
    navigation
        .dyn_into::<PerformanceNavigationTiming>()
        .is_ok_and(|navigation| navigation.type_() == NavigationType::Reload)
}
