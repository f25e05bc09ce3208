//! Questions of the form "predict, then run". Every answer is measured on the run.

use super::measures::{Answer, Measure, first_step};
use crate::figure::Picture;
use crate::figure::array::shown_indices;
use crate::ir::Scalar;
use crate::machine::Action;
use crate::scenario::{data, typed};
use crate::trace::{Trace, Write};
use std::rc::Rc;

pub struct Question {
    pub ask: String,
    pub measure: Measure,
    /// The first step of this kind explains the answer, in place of the measure's own.
    pub shown_at: Option<Action>,
    /// Follows the answer. It must hold however the knobs are set.
    pub because: String,
}

impl Question {
    /// Nothing if an edit has removed what it measures.
    pub fn answer(&self, trace: &Rc<Trace>) -> Option<Answer> {
        let mut answer = self.measure.of(trace, 0)?;
        if let Some(step) = self.shown_at.and_then(|kind| first_step(trace, kind)) {
            answer.step = step;
        }
        Some(answer)
    }
}

/// A row of the picture that the student writes before the run does.
pub struct FillIn {
    pub buffer: String,
    /// It asks for the row as it is after at most this many writes to each cell.
    pub writes: usize,
    pub ask: String,
    /// Follows the verdict. It must hold however the knobs are set.
    pub because: String,
}

impl FillIn {
    pub(super) fn is_among(&self, pictures: &[Picture]) -> bool {
        let is_it = |it: &Picture| matches!(it, Picture::Array(row) if row.buffer == self.buffer);
        pictures.iter().any(is_it)
    }

    /// The write that it asks for, in each of the first `most` cells that the followed warp shows.
    fn asked<'a>(&self, trace: &'a Trace, most: u32) -> Option<Vec<Option<&'a Write>>> {
        let region = trace.job().region_named(&self.buffer)?;
        let mut cells = Vec::new();
        for index in shown_indices(trace).take(most as usize) {
            let Some(writes) = trace.history.writes(region, index) else {
                break;
            };
            cells.push(writes[..writes.len().min(self.writes)].last());
        }
        Some(cells)
    }

    /// What the run leaves in the first `most` cells that the followed warp shows. Nothing in a
    /// cell that it never writes.
    pub fn answers(&self, trace: &Trace, most: u32) -> Option<Vec<Option<u64>>> {
        let asked = self.asked(trace, most)?;
        Some(asked.into_iter().map(|write| Some(write?.bits)).collect())
    }

    /// The columns in which `typed` differs from the run. A cell that stays empty may be given as
    /// 0.
    pub fn mistakes(&self, trace: &Trace, typed: &[String]) -> Option<Vec<usize>> {
        let job = trace.job();
        let ty = job.region(job.region_named(&self.buffer)?)?.element;
        let mut mistakes = Vec::new();
        for (column, answer) in self.answers(trace, job.warp_size)?.into_iter().enumerate() {
            let text = typed.get(column).map_or("", |text| text.trim());
            let given = match text.as_bytes() {
                [] if answer.is_none() => continue,
                [] => None,
                [letter] if ty == Scalar::I8 => Some(u64::from(*letter)),
                _ => typed::one_number(text, ty)
                    .and_then(|value| data::bits(&value, ty))
                    .ok(),
            };
            if given != answer.or(Some(0)) {
                mistakes.push(column);
            }
        }
        Some(mistakes)
    }

    /// The step at which the row is finished. Only the end shows that it stays empty.
    pub fn finished_at(&self, trace: &Trace) -> u64 {
        let asked = self.asked(trace, u32::MAX).unwrap_or_default();
        let phase = asked.into_iter().flatten().map(|write| write.phase).max();
        phase
            .and_then(|phase| trace.history.phase_ends.get(phase as usize - 1))
            .map_or(trace.end.steps, |&step| step)
    }
}
