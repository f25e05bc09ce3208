//! What the browser keeps: drafts, progress and settings. Each has a key of its own, so tabs never
//! undo each other's writes. `docs/links.md` lists the keys, which must stay readable for ever.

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
    /// `lecture`, `scenario`, `course`, `writing`, or a lesson's ID and page.
    pub of: String,
    /// In milliseconds since 1970.
    pub time: f64,
    pub link: String,
}

impl Draft {
    pub const OF_LECTURE: &str = "lecture";
    pub const OF_SCENARIO: &str = "scenario";
    /// The links of these two are not scenarios': they start with these words.
    pub const OF_COURSE: &str = "course";
    pub const OF_WRITING: &str = "writing";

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

    pub fn all_of(store: &dyn Store, of: &str) -> Vec<Self> {
        let mut drafts = Self::all(store);
        drafts.retain(|draft| draft.of == of);
        drafts
    }

    /// Stores it in place of `earlier`, and gives it its ID and time. Nothing if there is no room.
    pub fn keep(mut self, store: &dyn Store, earlier: Option<&Draft>) -> Option<Self> {
        // An undo can return to a text that has a draft already.
        let twin = Self::all(store)
            .into_iter()
            .find(|draft| draft.link == self.link);
        self.id = twin
            .as_ref()
            .or(earlier)
            .map_or_else(|| store.new_id(), |draft| draft.id.clone());
        self.time = store.now();
        if !self.write(store) {
            return None;
        }
        if let Some(earlier) = earlier.filter(|earlier| earlier.id != self.id) {
            earlier.delete(store);
        }
        Some(self)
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
