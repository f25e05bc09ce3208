//! What a click or a drag in a picture does to a knob.

use super::data::{integers, spelt};
use super::{DataKind, Knob, KnobKind, Visit};
use crate::diagnostic::Result;
use crate::ir::Scalar;
use crate::scenario::typed;
use serde_json::Value;

/// Takes a knob's text, the index of an element, and the value that it was dragged to.
type Poke = fn(&str, u32, i64) -> Result<String>;

impl Knob {
    pub(super) fn poke(&self) -> Option<Poke> {
        match self.kind {
            KnobKind::Number { .. } | KnobKind::Amount { .. } => {
                Some(|_, index, _| Ok(index.to_string()))
            }
            KnobKind::Data { kind, .. } => match kind {
                DataKind::Numbers => Some(set_element),
                DataKind::Indices => Some(toggle_index),
                DataKind::Queues => Some(flip_letter),
                DataKind::Text | DataKind::Flags | DataKind::Map => None,
            },
            KnobKind::Choice(_) | KnobKind::Code(_) => None,
        }
    }
}

impl Visit {
    /// Nothing if the page's picture sets no knob.
    pub fn poked(&self, index: u32, value: i64) -> Option<Result<Visit>> {
        let ids = self.page().picture_sets.iter();
        let mut knobs = ids.filter_map(|id| self.lesson.knob(id).ok());
        let knob = knobs.find(|knob| self.applies(knob))?;
        let text = knob.poke()?(self.value(knob), index, value);
        Some(text.and_then(|text| self.turn(&knob.id, &text)))
    }
}

fn set_element(text: &str, index: u32, value: i64) -> Result<String> {
    let mut numbers = integers(text)?;
    if let Some(element) = numbers.get_mut(index as usize) {
        *element = value.clamp(i32::MIN.into(), i32::MAX.into());
    }
    Ok(spelt(&numbers))
}

fn toggle_index(text: &str, index: u32, _: i64) -> Result<String> {
    let mut indices = typed::numbers(text, Scalar::U32)?;
    match indices.iter().position(|listed| *listed == index) {
        Some(at) => _ = indices.remove(at),
        None => indices.push(index.into()),
    }
    Ok(Vec::from_iter(indices.iter().map(Value::to_string)).join(","))
}

fn flip_letter(text: &str, index: u32, _: i64) -> Result<String> {
    let mut queues = typed::queues(text)?;
    let row = index as usize / queues.len();
    let lane = index as usize % queues.len();
    if let Some(letter) = queues[lane].get(row..=row) {
        let other = if letter == "A" { "B" } else { "A" };
        queues[lane].replace_range(row..=row, other);
    }
    for queue in queues.iter_mut().filter(|queue| queue.is_empty()) {
        queue.push('-');
    }
    Ok(queues.join(","))
}
