//! The browser's storage.

use crate::document::store::Store;
use leptos::prelude::window;
use web_sys::Storage;
use web_sys::js_sys::{Date, Math};

const PREFIX: &str = "warpscope.";

pub fn is_embedded() -> bool {
    let query = window().location().search().unwrap_or_default();
    query.split(['?', '&', '=']).any(|key| key == "embed")
}

pub struct BrowserStore;

/// An embedded page keeps nothing, and a sandbox or a setting may forbid it.
fn storage() -> Option<Storage> {
    if is_embedded() {
        None
    } else {
        window().local_storage().ok()?
    }
}

impl Store for BrowserStore {
    fn get(&self, key: &str) -> Option<String> {
        storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        match storage() {
            Some(storage) => storage.set_item(&format!("{PREFIX}{key}"), value).is_ok(),
            // Nobody expects a frame in a slide to keep drafts, so that is no failure to report.
            None => is_embedded(),
        }
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = storage() {
            let _ = storage.remove_item(&format!("{PREFIX}{key}"));
        }
    }

    fn keys(&self) -> Vec<String> {
        let Some(storage) = storage() else {
            return Vec::new();
        };
        let key = |index| Some(storage.key(index).ok()??.strip_prefix(PREFIX)?.to_string());
        (0..storage.length().unwrap_or(0)).filter_map(key).collect()
    }

    fn now(&self) -> f64 {
        Date::now()
    }

    fn new_id(&self) -> String {
        ((Math::random() * 1e15) as u64).to_string()
    }
}
