//! What an exercise asks for: its inputs, the output that is wanted, and the run's own.

mod matrices;
mod rows;

use super::map::argument;
use super::picture::{Bound, Part};
use crate::diagnostic::Result;
use crate::trace::Moment;
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wanted {
    pub inputs: Vec<String>,
    pub output: String,
    /// For each buffer that is a matrix, the kernel's parameter with the length of its rows.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub widths: BTreeMap<String, String>,
}

/// What a right answer leaves in the pictured outputs, on the input that is being run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RightResults {
    pub buffers: BTreeMap<String, Vec<u64>>,
    pub tolerance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Input,
    Wanted,
    Own,
}

/// One of the buffers that are shown.
struct Exhibit<'a> {
    role: Role,
    name: &'a str,
    buffer: Bound<'a>,
    width: Option<u32>,
    /// Those that this step reads or writes.
    touched: BTreeSet<u32>,
    /// The element to keep in view.
    focus: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Plain,
    Touched,
    Wrong,
    /// It still holds the filler that the output was given.
    Empty,
}

struct Element {
    mark: Mark,
    number: f64,
    text: String,
}

/// A [`Wanted`] at one step.
struct Comparison<'a> {
    moment: &'a Moment,
    output: Bound<'a>,
    right: Option<&'a [u64]>,
    tolerance: f64,
    /// The output starts full of a value that only shows what has not been written.
    has_filler: bool,
    shows_end: bool,
}

/// Before the first step there is nothing to see, so the picture shows how the run will end.
fn shows_end(moment: &Moment, hides_future: bool) -> bool {
    moment.step == 0 && !hides_future || moment.is_last()
}

pub fn caption(moment: &Moment, hides_future: bool) -> &'static str {
    if shows_end(moment, hides_future) {
        "as the run ends"
    } else {
        "as written so far"
    }
}

impl Wanted {
    /// Without `right`, it has only the inputs and the run's output.
    pub fn draw(
        &self,
        moment: &Moment,
        right: Option<&RightResults>,
        hides_future: bool,
    ) -> Result<Vec<Part>> {
        let right = right.filter(|_| !hides_future);
        let output = Bound::find(moment, &self.output)?;
        let mut comparison = Comparison {
            moment,
            output,
            right: right.and_then(|right| Some(right.buffers.get(&self.output)?.as_slice())),
            tolerance: right.map_or(0.0, |right| right.tolerance),
            has_filler: false,
            shows_end: shows_end(moment, hides_future),
        };
        comparison.has_filler = !self.inputs.contains(&self.output) && comparison.starts_filled();
        let first_wrong = comparison.wrong().next().unwrap_or(0);
        let own = self.exhibit(Role::Own, &self.output, moment, first_wrong)?;
        let mut exhibits = Vec::new();
        for name in &self.inputs {
            let is_alike = Bound::find(moment, name)?.length == output.length;
            let focus = if is_alike { own.focus } else { 0 };
            exhibits.push(self.exhibit(Role::Input, name, moment, focus)?);
        }
        if comparison.right.is_some() {
            exhibits.push(self.exhibit(Role::Wanted, &self.output, moment, own.focus)?);
        }
        let is_matrix = own.width.is_some();
        exhibits.push(own);
        Ok(if is_matrix {
            vec![Part::Drawing(matrices::draw(&comparison, &exhibits))]
        } else {
            rows::draw(&comparison, &exhibits)
        })
    }

    fn exhibit<'a>(
        &self,
        role: Role,
        name: &'a str,
        moment: &'a Moment,
        usual_focus: u32,
    ) -> Result<Exhibit<'a>> {
        let buffer = Bound::find(moment, name)?;
        let mut touched = BTreeSet::new();
        for touch in moment.touches() {
            if role == Role::Input && touch.reads || role == Role::Own && touch.writes {
                let indices = touch.elements(buffer.region, buffer.ty).into_iter();
                touched.extend(indices.flatten().filter_map(|at| u32::try_from(at).ok()));
            }
        }
        touched.retain(|&index| index < buffer.length);
        let width = match self.widths.get(name) {
            Some(parameter) => Some(argument(moment, parameter)?.clamp(1, buffer.length.max(1))),
            None => None,
        };
        Ok(Exhibit {
            role,
            name,
            buffer,
            width,
            focus: touched.first().copied().unwrap_or(usual_focus),
            touched,
        })
    }
}

impl Comparison<'_> {
    fn bits_at_end(&self, index: u32) -> Option<u64> {
        let Bound { region, ty, .. } = self.output;
        self.moment.trace.outcome.memory.element(region, ty, index)
    }

    fn starts_filled(&self) -> bool {
        let first = self.output.given_bits(0);
        first.is_some_and(|bits| bits != 0)
            && (1..self.output.length).all(|at| self.output.given_bits(at) == first)
    }

    fn ends_wrong(&self, index: u32) -> bool {
        let right = self.right.and_then(|right| right.get(index as usize));
        let pair = self.bits_at_end(index).zip(right);
        pair.is_some_and(|(own, &right)| !self.output.ty.agrees(own, right, self.tolerance))
    }

    fn wrong(&self) -> impl Iterator<Item = u32> {
        (0..self.output.length).filter(|&index| self.ends_wrong(index))
    }

    fn is_filler(&self, index: u32, bits: Option<u64>) -> bool {
        self.has_filler && bits == self.output.given_bits(index)
    }

    /// A count and its words. Nothing if there is no right answer to compare with.
    fn verdict(&self) -> Option<(String, &'static str)> {
        self.right?;
        let is_missing = |&index: &u32| self.is_filler(index, self.bits_at_end(index));
        let missing = self.wrong().filter(is_missing).count() as u64;
        let wrong = self.wrong().count() as u64;
        Some(match wrong {
            0 => (grouped(self.output.length.into()), "right"),
            _ if wrong == missing => (grouped(missing), "missing"),
            _ if missing > 0 => (grouped(wrong), "wrong or missing"),
            _ => (grouped(wrong), "wrong"),
        })
    }

    fn title(&self, exhibit: &Exhibit) -> String {
        match exhibit.role {
            Role::Wanted => format!("wanted {}", exhibit.name),
            Role::Own if self.right.is_some() => format!("your {}", exhibit.name),
            Role::Own | Role::Input => exhibit.name.into(),
        }
    }

    /// Nothing past the buffer's end.
    fn element(&self, exhibit: &Exhibit, index: u32) -> Option<Element> {
        let Exhibit { role, buffer, .. } = *exhibit;
        let bits = match role {
            _ if index >= buffer.length => return None,
            Role::Input => buffer.given_bits(index).unwrap_or(0),
            Role::Wanted => *self.right?.get(index as usize)?,
            Role::Own if self.shows_end => self.bits_at_end(index)?,
            Role::Own => buffer.bits(index)?,
        };
        let is_final = role == Role::Own && Some(bits) == self.bits_at_end(index);
        let mark = if role != Role::Input && self.is_filler(index, Some(bits)) {
            Mark::Empty
        } else if is_final && self.ends_wrong(index) {
            Mark::Wrong
        } else if exhibit.touched.contains(&index) {
            Mark::Touched
        } else {
            Mark::Plain
        };
        Some(Element {
            mark,
            number: buffer.ty.number(bits),
            text: match mark {
                Mark::Empty => String::new(),
                _ => buffer.text(bits),
            },
        })
    }

    /// The number at an index, unless it is only the filler.
    fn number(&self, exhibit: &Exhibit, index: u32) -> Option<f64> {
        let element = self.element(exhibit, index)?;
        (element.mark != Mark::Empty && element.number.is_finite()).then_some(element.number)
    }
}

/// At most `most` of `all` places, starting at a multiple of `most` or ending at the last.
fn window(focus: u32, all: u32, most: u32) -> std::ops::Range<u32> {
    let start = (focus / most * most).min(all.saturating_sub(most));
    start..all.min(start + most)
}
