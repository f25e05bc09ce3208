//! What a student has done: the pages seen, the predictions made and the checks passed. It is kept
//! in the browser, and travels to another in a file.

use super::store::{Store, entries_under};
use crate::diagnostic::{Diagnostic, ErrorKind, Limit, Result, bail};
use crate::scenario::VERSION;
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const PAGES: &str = "progress.";
const PASSED: &str = "passed.";
const OPENED: &str = "opened";
const SEEN: &str = "seen";
/// A file must not crowd the drafts out of the browser's storage.
const MOST_ENTRIES: usize = 5000;
const LONGEST_KEY: usize = 200;
const HOW_TO_SAVE: &str = "choose the file that Save progress made, under Learn";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prediction {
    /// Nothing if the student only asked to be shown.
    pub said: Option<i128>,
    /// The answer at that time, before any knob was turned.
    pub was: i128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PageRecord {
    /// It has a check, which is to be passed.
    Opened,
    Seen,
    Answered(Prediction),
}

impl PageRecord {
    fn read(stored: &str) -> Option<Self> {
        match stored {
            OPENED => return Some(Self::Opened),
            SEEN => return Some(Self::Seen),
            _ => {}
        }
        let (said, was) = stored.split_once(' ')?;
        Some(Self::Answered(Prediction {
            said: said.parse().ok(),
            was: was.parse().ok()?,
        }))
    }

    fn written(self) -> String {
        match self {
            Self::Opened => OPENED.into(),
            Self::Seen => SEEN.into(),
            Self::Answered(Prediction { said: None, was }) => format!("- {was}"),
            Self::Answered(Prediction {
                said: Some(said),
                was,
            }) => format!("{said} {was}"),
        }
    }

    /// Of two records of one page, the one that has come further is kept.
    fn rank(self) -> u8 {
        match self {
            Self::Opened => 0,
            Self::Seen => 1,
            Self::Answered(prediction) => 2 + u8::from(prediction.said.is_some()),
        }
    }

    pub fn prediction(self) -> Option<Prediction> {
        match self {
            Self::Answered(prediction) => Some(prediction),
            Self::Opened | Self::Seen => None,
        }
    }
}

/// Both by the keys of pages. A check goes under the first page that has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub pages: BTreeMap<String, PageRecord>,
    pub passed: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct RecordFile {
    version: u64,
    progress: BTreeMap<String, String>,
    #[serde(default)]
    passed: BTreeSet<String>,
}

impl Record {
    pub fn load(store: &dyn Store) -> Self {
        let mut record = Self::default();
        for (key, text) in entries_under(store, PAGES) {
            let page = PageRecord::read(&text).unwrap_or(PageRecord::Seen);
            record.pages.insert(key, page);
        }
        for (key, _) in entries_under(store, PASSED) {
            record.passed.insert(key);
        }
        record
    }

    /// False if there is no room in the store.
    pub fn set_page(&mut self, store: &dyn Store, key: &str, page: PageRecord) -> bool {
        self.pages.insert(key.into(), page);
        store.set(&format!("{PAGES}{key}"), &page.written())
    }

    /// Takes up what another tab has done with the page, and otherwise notes it as `first`.
    pub fn open_page(&mut self, store: &dyn Store, key: &str, first: PageRecord) {
        let stored = store.get(&format!("{PAGES}{key}"));
        let known = stored.and_then(|text| PageRecord::read(&text));
        let page = known.or(self.pages.get(key).copied()).unwrap_or(first);
        self.set_page(store, key, page);
    }

    /// False if there is no room in the store.
    pub fn pass(&mut self, store: &dyn Store, key: &str) -> bool {
        self.passed.insert(key.into());
        store.set(&format!("{PASSED}{key}"), "yes")
    }

    /// What this has done and `other` has not, or not as far.
    pub fn beyond(&self, other: &Record) -> Record {
        let mut news = self.clone();
        news.pages.retain(|key, page| {
            let known = other.pages.get(key);
            known.is_none_or(|known| known.rank() < page.rank())
        });
        news.passed.retain(|key| !other.passed.contains(key));
        news
    }

    /// Takes up what other tabs have stored.
    pub fn refresh(&mut self, store: &dyn Store) {
        let news = Self::load(store).beyond(self);
        self.pages.extend(news.pages);
        self.passed.extend(news.passed);
    }

    pub fn to_file(&self) -> String {
        let pages = self.pages.iter();
        let file = RecordFile {
            version: VERSION,
            progress: BTreeMap::from_iter(pages.map(|(key, page)| (key.clone(), page.written()))),
            passed: self.passed.clone(),
        };
        format!("{:#}\n", serde_json::json!(file))
    }

    /// Whether a text is meant as such a file, however broken.
    pub fn is_file(text: &str) -> bool {
        let value = serde_json::from_str::<serde_json::Value>(text);
        value.is_ok_and(|value| value.get("progress").is_some() && value.get("source").is_none())
    }

    pub fn from_file(text: &str) -> Result<Self> {
        if !Self::is_file(text) {
            bail!(None, "it is not a file of progress, or is cut short"; "{HOW_TO_SAVE}");
        }
        let damaged =
            |how: &str| Diagnostic::new(format!("it is damaged: {how}")).hint(HOW_TO_SAVE);
        let file: RecordFile =
            serde_json::from_str(text).map_err(|error| damaged(&error.to_string()))?;
        if file.version != VERSION {
            bail!(
                ErrorKind::Version => None,
                "it is of version {}, and this Warpscope reads version {VERSION}", file.version;
                "open it in a newer Warpscope"
            );
        }
        if file.progress.len() + file.passed.len() > MOST_ENTRIES {
            bail!(
                Limit::SourceSize => None,
                "it is over the limit of {} pages and checks", grouped(MOST_ENTRIES as u64);
                "{HOW_TO_SAVE}"
            );
        }
        let names_page = |key: &String| key.contains('/') && key.len() <= LONGEST_KEY;
        if !file.progress.keys().chain(&file.passed).all(names_page) {
            return Err(damaged("it has an entry that names no page"));
        }
        let mut pages = BTreeMap::new();
        for (key, text) in file.progress {
            let Some(page) = PageRecord::read(&text) else {
                return Err(damaged(&format!("its entry for `{key}` cannot be read")));
            };
            pages.insert(key, page);
        }
        Ok(Self {
            pages,
            passed: file.passed,
        })
    }
}
