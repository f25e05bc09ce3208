//! What the browser keeps: drafts, progress and settings. Each has a key of its own, so tabs never
//! undo each other's writes. `docs/scenarios.md` lists the keys, which must stay readable for ever.

use serde::{Deserialize, Serialize};

const DRAFT: &str = "draft.";

/// The browser's storage, with the clock and the dice that drafts need. Keys are without the prefix
/// that all of ours share.
pub trait Store: Send + Sync {
    fn get(&self, key: &str) -> Option<String>;
    /// False if there is no room, in which case the old value stays.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
    /// In milliseconds since 1970.
    fn now(&self) -> f64;
    fn new_id(&self) -> String;
}

/// The rest of each key that starts so, with its value.
pub fn entries_under(store: &dyn Store, start: &str) -> Vec<(String, String)> {
    let entry = |key: String| Some((key.strip_prefix(start)?.to_string(), store.get(&key)?));
    store.keys().into_iter().filter_map(entry).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    #[serde(skip)]
    pub id: String,
    pub title: String,
    /// `lecture`, `scenario`, or a lesson's ID and page.
    pub of: String,
    /// In milliseconds since 1970.
    pub time: f64,
    pub link: String,
}

impl Draft {
    pub const OF_LECTURE: &str = "lecture";
    pub const OF_SCENARIO: &str = "scenario";

    fn read(id: &str, stored: &str) -> Option<Self> {
        Some(Self {
            id: id.into(),
            ..serde_json::from_str(stored).ok()?
        })
    }

    pub fn find(store: &dyn Store, id: &str) -> Option<Self> {
        Self::read(id, &store.get(&format!("{DRAFT}{id}"))?)
    }

    /// The latest first.
    pub fn all(store: &dyn Store) -> Vec<Self> {
        let stored = entries_under(store, DRAFT);
        let mut drafts: Vec<Self> = stored
            .iter()
            .filter_map(|(id, text)| Self::read(id, text))
            .collect();
        drafts.sort_by(|one, other| other.time.total_cmp(&one.time));
        drafts
    }

    /// Whether another tab has saved over it.
    pub fn has_changed_in(&self, store: &dyn Store) -> bool {
        Self::find(store, &self.id).is_some_and(|stored| stored.link != self.link)
    }

    /// False if there is no room.
    pub fn write(&self, store: &dyn Store) -> bool {
        serde_json::to_string(self)
            .is_ok_and(|text| store.set(&format!("{DRAFT}{}", self.id), &text))
    }

    pub fn delete(&self, store: &dyn Store) {
        store.remove(&format!("{DRAFT}{}", self.id));
    }
}
