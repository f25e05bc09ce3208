//! A lecture: moments with captions, each a place in one of its scenarios.

use super::Scenario;
use super::link::{LessonLink, Link, View};
use crate::diagnostic::{Result, bail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lecture {
    pub title: String,
    pub scenarios: Vec<Topic>,
    pub moments: Vec<Mark>,
    /// The moment that is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<usize>,
}

/// A scenario, a lesson's page, or a page with edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Topic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<Scenario>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<LessonLink>,
}

/// A bookmarked moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mark {
    /// An index into the lecture's `scenarios`.
    pub scenario: usize,
    pub view: View,
    pub caption: String,
    /// What the room is to predict: see `lessons::measures`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub ask: String,
    /// Follows the answer.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub because: String,
}

impl Lecture {
    pub(super) fn check(&self) -> Result<()> {
        let Some(index) = self
            .moments
            .iter()
            .position(|mark| mark.scenario >= self.scenarios.len())
        else {
            return Ok(());
        };
        bail!(
            None,
            "moment {} of the lecture is in scenario {}, which it does not have",
            index + 1,
            self.moments[index].scenario;
            "it has {}, counted from 0", self.scenarios.len()
        );
    }

    pub fn current_mark(&self) -> Option<&Mark> {
        self.moments.get(self.current?)
    }

    /// What a moment opens.
    pub fn link_to(&self, index: usize) -> Option<Link> {
        let mark = self.moments.get(index)?;
        let Topic { scenario, lesson } = self.scenarios.get(mark.scenario)?.clone();
        Some(Link {
            scenario,
            lesson,
            view: mark.view.clone(),
            lecture: None,
        })
    }

    fn index_of(&mut self, subject: Topic) -> usize {
        if let Some(index) = self.scenarios.iter().position(|known| *known == subject) {
            return index;
        }
        self.scenarios.push(subject);
        self.scenarios.len() - 1
    }

    /// Marks what a link shows, after the open moment or else at the end, and makes it the open one.
    pub fn add(&mut self, link: Link, caption: String, ask: String) {
        let scenario = self.index_of(Topic {
            scenario: link.scenario,
            lesson: link.lesson,
        });
        let index = self
            .current
            .map_or(usize::MAX, |current| current.saturating_add(1))
            .min(self.moments.len());
        self.moments.insert(
            index,
            Mark {
                scenario,
                view: link.view,
                caption,
                ask,
                because: String::new(),
            },
        );
        self.current = Some(index);
    }

    /// Makes one moment show what a link shows. The others stay as they are.
    pub fn replace(&mut self, index: usize, link: Link) {
        if index >= self.moments.len() {
            return;
        }
        let subject = Topic {
            scenario: link.scenario,
            lesson: link.lesson,
        };
        self.moments[index].scenario = self.index_of(subject);
        self.moments[index].view = link.view;
        self.drop_unused();
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.moments.len() {
            self.moments.remove(index);
            self.current = self
                .current
                .filter(|&current| current != index)
                .map(|current| current - usize::from(current > index));
            self.drop_unused();
        }
    }

    /// Swaps a moment with the next.
    pub fn move_down(&mut self, index: usize) {
        if index + 1 < self.moments.len() {
            self.moments.swap(index, index + 1);
            let other = |current| {
                if (index..=index + 1).contains(&current) {
                    2 * index + 1 - current
                } else {
                    current
                }
            };
            self.current = self.current.map(other);
        }
    }

    /// Chains another lecture's moments on to the end.
    pub fn append(&mut self, other: Lecture) {
        for mark in other.moments {
            let scenario = self.index_of(other.scenarios[mark.scenario].clone());
            self.moments.push(Mark { scenario, ..mark });
        }
    }

    fn drop_unused(&mut self) {
        let old = std::mem::take(&mut self.scenarios);
        for index in 0..self.moments.len() {
            self.moments[index].scenario = self.index_of(old[self.moments[index].scenario].clone());
        }
    }
}
