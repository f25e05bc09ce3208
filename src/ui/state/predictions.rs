//! Which question is open, what was said to the others, and which pages have been seen.

use super::App;
use crate::lessons::{FillIn, Visit};
use crate::trace::Trace;
use crate::ui::reactive::Signal;
use crate::ui::{pace, storage};
use std::rc::Rc;

/// What a moment asks, if that is its lesson page's own question.
pub const OF_LESSON: &str = "lesson";
const PROGRESS: &str = "progress.";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Prediction {
    /// Nothing if the student only asked to be shown.
    pub said: Option<i128>,
    /// The answer at that time, before any knob was turned.
    pub was: i128,
}

/// By [`page_key`].
pub type Predictions = Vec<(String, Option<Prediction>)>;

pub fn page_key(lesson: &str, page: usize) -> String {
    format!("{lesson}/{}", page + 1)
}

impl App {
    pub(super) fn load_progress(self) {
        let read = |stored: &str| {
            let (said, was) = stored.split_once(' ')?;
            Some(Prediction {
                said: said.parse().ok(),
                was: was.parse().ok()?,
            })
        };
        self.doc.progress.set(
            storage::under(PROGRESS)
                .into_iter()
                .map(|(key, stored)| (key, read(&stored)))
                .collect(),
        );
    }

    pub(super) fn note_seen(self, visit: &Visit) {
        let key = page_key(visit.lesson.id, visit.page_index);
        if self.doc.progress.peek().iter().all(|seen| seen.0 != key) {
            let stored = format!("{PROGRESS}{key}");
            storage::get(&stored)
                .is_none()
                .then(|| storage::set(&stored, "seen"));
            self.doc
                .progress
                .update(|progress| progress.push((key, None)));
        }
    }

    fn is_for_a_room(self) -> bool {
        self.view.presenting.get() || self.doc.lecture.read().current_mark().is_some()
    }

    fn predictions(self) -> Signal<Predictions> {
        if self.is_for_a_room() {
            self.doc.revealed
        } else {
            self.doc.progress
        }
    }

    /// In a lecture, a lesson's page asks its question only if the moment says so.
    pub fn page_asks(self) -> bool {
        self.doc
            .lecture
            .read()
            .current_mark()
            .is_none_or(|mark| mark.ask == OF_LESSON)
            && self.page().is_some_and(|page| page.asks())
    }

    fn question_key(self) -> Option<String> {
        let (lecture, visit) = (self.doc.lecture.read(), self.doc.visit.read());
        match lecture
            .current_mark()
            .filter(|mark| !mark.ask.is_empty() && mark.ask != OF_LESSON)
        {
            Some(_) => Some("moment".into()),
            None => Option::as_ref(&visit)
                .filter(|_| self.page_asks())
                .map(|visit| page_key(visit.lesson.id, visit.page_index)),
        }
    }

    pub fn prediction(self) -> Option<Prediction> {
        let key = self.question_key()?;
        self.predictions()
            .read()
            .iter()
            .find(|known| known.0 == key)?
            .1
    }

    /// With nothing, the question is open again.
    pub fn predict(self, prediction: Option<Prediction>) {
        let Some(key) = self.question_key() else {
            return;
        };
        if !self.is_for_a_room() {
            let written = |Prediction { said, was }| {
                format!(
                    "{} {was}",
                    said.map_or("-".into(), |said: i128| said.to_string())
                )
            };
            storage::set(
                &format!("{PROGRESS}{key}"),
                &prediction.map_or("seen".into(), written),
            );
        }
        self.predictions().update(|predictions| {
            predictions.retain(|known| known.0 != key);
            predictions.push((key, prediction));
        });
    }

    /// While a prediction is open, all that would give its answer away is hidden.
    pub fn hides_future(self) -> bool {
        self.question_key().is_some() && self.prediction().is_none()
    }

    /// The row that the student is to fill in, while that is open.
    pub fn open_fill_in(self) -> Option<&'static FillIn> {
        self.page()?
            .fill_in
            .as_ref()
            .filter(|_| self.page_asks() && self.hides_future())
    }

    /// Where a run starts: at 0 or, for a row to fill in, with the rows before it written.
    pub fn first_step(self) -> u64 {
        let step = |trace: &Rc<Trace>| {
            trace
                .history
                .step_before_writing(trace.job().region_named(self.open_fill_in()?.buffer)?)
        };
        self.of_trace(step).unwrap_or(0)
    }

    /// What the run says to the open page's or moment's question.
    pub fn answer(self) -> Option<crate::lessons::question::Answer> {
        let (trace, lecture) = (
            self.run.trace.get().filter(|_| self.is_current())?,
            self.doc.lecture.read(),
        );
        match lecture.current_mark().filter(|mark| mark.ask != OF_LESSON) {
            Some(mark) => crate::lessons::question::measure(&mark.ask, &trace, trace.goal_step),
            None => (self.page()?.question.as_ref()?.measure)(&trace),
        }
    }

    /// Closes the question, and goes to the step that explains its answer.
    pub fn reveal(self, said: Option<i128>) {
        self.when_ready(move || _ = self.hides_future().then(|| self.close_question(said)));
    }

    fn close_question(self, said: Option<i128>) {
        let (answer, fill_in) = (self.answer(), self.open_fill_in());
        pace::spread_over_frames();
        self.predict(Some(Prediction {
            said: answer.and(said),
            was: answer.map_or(0, |answer| answer.value),
        }));
        let followed = self.of_trace(|trace| trace.followed);
        match (
            answer.map(|answer| {
                (
                    answer.warp.filter(|&warp| warp != followed.warp),
                    answer.step,
                )
            }),
            fill_in,
        ) {
            (Some((Some(warp), step)), _) => self.follow(
                crate::machine::WarpId { warp, ..followed },
                crate::trace::Goal::Step(step),
            ),
            (Some((None, step)), _) => self.go_to_step(step),
            (None, Some(fill_in)) => {
                self.go_to_step(self.of_trace(|trace| fill_in.finished_at(trace)))
            }
            (None, None) => {}
        }
    }
}
