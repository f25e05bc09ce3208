//! What the browser keeps: drafts, progress and settings. Each has a key of its own, so tabs never undo
//! each other's writes. `docs/scenarios.md` lists the keys, which must stay readable for ever.

use super::reactive::window;
use serde_json::{Value, json};
use web_sys::js_sys::{Date, Math};

const PREFIX: &str = "warpscope.";
const DRAFT: &str = "draft.";

pub fn is_embedded() -> bool {
    window()
        .location()
        .search()
        .is_ok_and(|query| query.split(['?', '&', '=']).any(|key| key == "embed"))
}

/// An embedded page keeps nothing, and a sandbox or a setting may forbid it.
fn store() -> Option<web_sys::Storage> {
    window().local_storage().ok()?.filter(|_| !is_embedded())
}

pub fn get(key: &str) -> Option<String> {
    store()?.get_item(&format!("{PREFIX}{key}")).ok()?
}

/// False if there is no room, in which case the old value stays.
pub fn set(key: &str, value: &str) -> bool {
    store().is_some_and(|store| store.set_item(&format!("{PREFIX}{key}"), value).is_ok())
}

pub fn remove(key: &str) {
    let _ = store().map(|store| store.remove_item(&format!("{PREFIX}{key}")));
}

/// The rest of each key that starts so, with its value.
pub fn under(start: &str) -> Vec<(String, String)> {
    let (Some(store), start) = (store(), format!("{PREFIX}{start}")) else {
        return Vec::new();
    };
    let entry = |index| {
        let key = store.key(index).ok()??;
        Some((
            key.strip_prefix(&start)?.to_string(),
            store.get_item(&key).ok()??,
        ))
    };
    (0..store.length().unwrap_or(0)).filter_map(entry).collect()
}

#[derive(Clone, Default, PartialEq)]
pub struct Draft {
    pub id: String,
    pub title: String,
    /// `lecture`, `scenario`, or a lesson's ID and page.
    pub of: String,
    /// In milliseconds since 1970.
    pub time: f64,
    pub link: String,
}

impl Draft {
    fn read(id: &str, stored: &str) -> Option<Self> {
        let stored: Value = serde_json::from_str(stored).ok()?;
        let text = |key: &str| stored[key].as_str().map(String::from);
        Some(Self {
            id: id.into(),
            title: text("title")?,
            of: text("of")?,
            time: stored["time"].as_f64()?,
            link: text("link")?,
        })
    }

    pub fn find(id: &str) -> Option<Self> {
        Self::read(id, &get(&format!("{DRAFT}{id}"))?)
    }

    /// The latest first.
    pub fn all() -> Vec<Self> {
        let mut drafts: Vec<Self> = Vec::new();
        for draft in under(DRAFT)
            .iter()
            .filter_map(|(id, stored)| Self::read(id, stored))
        {
            drafts.insert(
                drafts.partition_point(|later| later.time > draft.time),
                draft,
            );
        }
        drafts
    }

    /// Takes the place of `earlier`, unless another tab has changed that since. Nothing if there is no room.
    pub fn save(self, earlier: Option<&Draft>) -> Option<Self> {
        let untouched = earlier
            .filter(|earlier| Self::find(&earlier.id).is_none_or(|now| now.link == earlier.link));
        let id = untouched.map_or_else(
            || ((Math::random() * 1e15) as u64).to_string(),
            |earlier| earlier.id.clone(),
        );
        let draft = Self {
            id,
            time: Date::now(),
            ..self
        };
        let stored =
            json!({"title": draft.title, "of": draft.of, "time": draft.time, "link": draft.link});
        set(&format!("{DRAFT}{}", draft.id), &stored.to_string()).then_some(draft)
    }

    pub fn delete(&self) {
        remove(&format!("{DRAFT}{}", self.id));
    }
}
