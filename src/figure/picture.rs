//! The pictures that a scenario can ask for. Each finds its data by name, in the run's memory.

use super::drawing::Drawing;
use super::speed::{bins, funnel, halo, matrices, multiprocessor, reads};
use super::wanted::Wanted;
use super::{
    Row, array, automaton, bars, map, network, queues, rounds, scatter, splits, terrain, tree,
};
use super::{character, short_number};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::ir::Scalar;
use crate::trace::{Moment, Write};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Picture {
    Queues(queues::Queues),
    Array(array::Array),
    /// Arrows from the thread that wrote each element of this buffer to its place.
    Moves(String),
    /// How the elements of this buffer were computed from each other, level by level.
    Network(String),
    Bars(bars::Bars),
    Terrain(terrain::Terrain),
    Map(map::Map),
    Scatter(scatter::Scatter),
    Rounds(rounds::Rounds),
    Tree(tree::Tree),
    Splits(splits::Splits),
    Automaton(automaton::Automaton),
    Wanted(Wanted),
    /// The followed warp's latest read of this buffer, from its lanes to sectors or banks.
    Reads(String),
    Matrices(matrices::Matrices),
    Halo(halo::Halo),
    Bins(bins::Bins),
    Funnel(funnel::Funnel),
    Multiprocessor(multiprocessor::Multiprocessor),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Row(Row),
    Drawing(Drawing),
    /// A row that the student is to write. Its cells are empty.
    Blanks(Row),
    /// Why a part cannot be drawn.
    Problem(Diagnostic),
}

impl Picture {
    /// The buffers whose writes it follows.
    pub fn buffers(&self) -> Vec<&str> {
        let names = match self {
            Picture::Queues(_)
            | Picture::Wanted(_)
            | Picture::Reads(_)
            | Picture::Matrices(_)
            | Picture::Halo(_)
            | Picture::Bins(_)
            | Picture::Funnel(_)
            | Picture::Multiprocessor(_) => Vec::new(),
            Picture::Array(array) => std::iter::once(&array.buffer)
                .chain(&array.heads)
                .chain(&array.until)
                .chain(array.marks.0.keys())
                .collect(),
            Picture::Moves(buffer) | Picture::Network(buffer) => vec![buffer],
            Picture::Bars(bars) => [&bars.buffer]
                .into_iter()
                .chain(&bars.heads)
                .chain(&bars.pivot)
                .chain(&bars.level)
                .chain(bars.marks.0.keys())
                .collect(),
            Picture::Terrain(terrain) => vec![&terrain.angle, &terrain.highest, &terrain.visible],
            Picture::Map(map) => [&map.visible].into_iter().chain(&map.rays).collect(),
            Picture::Scatter(scatter) => [&scatter.buffer]
                .into_iter()
                .chain(scatter.marks.0.keys())
                .collect(),
            Picture::Rounds(rounds) => vec![&rounds.buffer],
            Picture::Tree(tree) => vec![&tree.buffer, &tree.heads, &tree.pivot],
            Picture::Splits(splits) => vec![&splits.buffer, &splits.first],
            Picture::Automaton(automaton) => vec![&automaton.tables, &automaton.state],
        };
        names.into_iter().map(String::as_str).collect()
    }

    pub fn is_tall(&self) -> bool {
        !matches!(
            self,
            Picture::Queues(_) | Picture::Array(_) | Picture::Moves(_) | Picture::Scatter(_)
        )
    }

    pub fn shows_flow(&self) -> bool {
        matches!(self, Picture::Network(_) | Picture::Rounds(_))
    }

    /// With `hides_future`, nothing that is still to come is hinted at. Queues and what is
    /// wanted have several parts, and are drawn by themselves.
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Option<Result<Part>> {
        Some(match self {
            Picture::Queues(_) | Picture::Wanted(_) => return None,
            Picture::Array(array) => array.draw(moment).map(Part::Row),
            Picture::Moves(buffer) => scatter::Scatter::plain(buffer)
                .draw(moment)
                .map(Part::Drawing),
            Picture::Network(buffer) => {
                network::draw(moment, buffer, hides_future).map(Part::Drawing)
            }
            Picture::Bars(bars) => bars.draw(moment).map(Part::Drawing),
            Picture::Terrain(terrain) => terrain.draw(moment, hides_future).map(Part::Drawing),
            Picture::Map(map) => map.draw(moment).map(Part::Drawing),
            Picture::Scatter(scatter) => scatter.draw(moment).map(Part::Drawing),
            Picture::Rounds(rounds) => rounds.draw(moment).map(Part::Drawing),
            Picture::Tree(tree) => tree.draw(moment, hides_future).map(Part::Drawing),
            Picture::Splits(splits) => splits.draw(moment, hides_future).map(Part::Drawing),
            Picture::Automaton(automaton) => automaton.draw(moment).map(Part::Drawing),
            Picture::Reads(buffer) => reads::draw(moment, buffer, hides_future).map(Part::Drawing),
            Picture::Matrices(matrices) => matrices.draw(moment, hides_future).map(Part::Drawing),
            Picture::Halo(halo) => halo.draw(moment, hides_future).map(Part::Drawing),
            Picture::Bins(bins) => bins.draw(moment, hides_future).map(Part::Drawing),
            Picture::Funnel(funnel) => funnel.draw(moment, hides_future).map(Part::Drawing),
            Picture::Multiprocessor(room) => Ok(Part::Drawing(room.draw(moment, hides_future))),
        })
    }
}

/// A buffer or an array of the run, at one step.
#[derive(Clone, Copy)]
pub struct Bound<'a> {
    moment: &'a Moment,
    pub region: usize,
    pub ty: Scalar,
    pub length: u32,
    starts_filled: bool,
    drops_decimals: bool,
}

impl<'a> Bound<'a> {
    pub fn find(moment: &'a Moment, name: &str) -> Result<Self> {
        let job = moment.trace.job();
        let Some((index, region)) = job
            .region_named(name)
            .and_then(|index| Some((index, job.region(index)?)))
        else {
            bail!(None, "this picture shows `{name}`, and the kernel has no buffer or shared array of that name"; "bring that name back to see it");
        };
        let length = moment.memory_of(index).bytes_of(index) / region.element.size();
        Ok(Self {
            moment,
            region: index,
            ty: region.element,
            length,
            starts_filled: !region.initial.is_empty(),
            drops_decimals: false,
        })
    }

    pub fn optional(moment: &'a Moment, name: &Option<String>) -> Result<Option<Self>> {
        name.as_ref()
            .map(|name| Self::find(moment, name))
            .transpose()
    }

    pub fn bits(self, index: u32) -> Option<u64> {
        self.moment
            .memory_of(self.region)
            .element(self.region, self.ty, index)
    }

    /// All of the element's writes, with those that are still to come.
    pub fn all_writes(self, index: u32) -> &'a [Write] {
        let history = &self.moment.trace.history;
        history.writes(self.region, index).unwrap_or_default()
    }

    /// The element's writes so far, earliest first.
    pub fn writes(self, index: u32) -> &'a [Write] {
        let writes = self.all_writes(index);
        let now = self.moment.ticks();
        &writes[..writes.partition_point(|write| write.tick < now)]
    }

    /// The element's latest write so far, up to the end of a phase.
    pub fn write_by(self, index: u32, phase: u32) -> Option<&'a Write> {
        let writes = self.writes(index);
        writes[..writes.partition_point(|write| write.phase <= phase)].last()
    }

    /// What the element held at the end of a phase, or holds now if that is not over.
    pub fn bits_after(self, index: u32, phase: u32) -> Option<u64> {
        if let Some(write) = self.write_by(index, phase) {
            return Some(write.bits);
        }
        if self.writes(index).is_empty() {
            return self.known_bits(index);
        }
        self.given_bits(index)
    }

    /// What the element held before the run, if it was given a value.
    pub fn given_bits(self, index: u32) -> Option<u64> {
        let size = self.ty.size() as usize;
        let initial = &self.moment.trace.job().region(self.region)?.initial;
        let bytes = initial.chunks(size).nth(index as usize)?;
        let mut word = [0; 8];
        word.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(self.ty.normalize(u64::from_le_bytes(word)))
    }

    /// The thread that wrote the element last, by its number in the grid.
    pub fn writer(self, index: u32) -> Option<u32> {
        let block_start = columns(self.moment).start - self.moment.warp().first_thread;
        Some(block_start + self.write(index)?.thread)
    }

    /// If `is_wanted`, its texts have no decimals, unless its numbers are too small to do without.
    pub fn rounded(self, is_wanted: bool) -> Self {
        let is_large = |number: f64| number.is_finite() && number.abs() >= 10.0;
        let mut numbers = columns(self.moment).filter_map(|index| self.number(index));
        Self {
            drops_decimals: is_wanted && numbers.any(is_large),
            ..self
        }
    }

    /// A value of this array, in few characters.
    pub fn text(self, bits: u64) -> String {
        let number = self.ty.number(bits);
        let number = if self.drops_decimals {
            number.round()
        } else {
            number
        };
        match (self.ty, character(self.ty, bits)) {
            (_, Some(letter)) => letter.into(),
            (Scalar::I8, _) if bits == 0 || bits == u64::from(b' ') => " ".into(),
            _ => short_number(number).replace("inf", "∞"),
        }
    }

    /// The element's latest write so far.
    pub fn write(self, index: u32) -> Option<&'a Write> {
        self.writes(index).last()
    }

    /// Likewise, if that was in the latest phase.
    pub fn fresh_write(self, index: u32) -> Option<&'a Write> {
        self.write(index).filter(|write| {
            write.phase == self.moment.trace.history.phase_after(self.moment.ticks())
        })
    }

    /// Nothing for an element that was given no value, and that the followed block has not written.
    pub fn known_bits(self, index: u32) -> Option<u64> {
        let is_tracked = self
            .moment
            .trace
            .history
            .writes(self.region, index)
            .is_some();
        self.bits(index).filter(|&bits| {
            self.starts_filled || !is_tracked || bits != 0 || self.write(index).is_some()
        })
    }

    pub fn number(self, index: u32) -> Option<f64> {
        self.known_bits(index).map(|bits| self.ty.number(bits))
    }

    pub fn is_set(self, index: u32) -> bool {
        self.bits(index).is_some_and(|bits| bits != 0)
    }
}

/// The indices that stand in the followed warp's columns: those of its threads in the grid.
pub fn columns(moment: &Moment) -> std::ops::Range<u32> {
    array::shown_indices(&moment.trace)
}

pub fn require_variable(moment: &Moment, name: &str) -> Result<()> {
    if moment
        .trace
        .job()
        .program
        .variables
        .iter()
        .all(|variable| variable.name != name)
    {
        bail!(None, "this picture follows the variable `{name}`, and the kernel has none of that name"; "bring that name back to see it");
    }
    Ok(())
}
