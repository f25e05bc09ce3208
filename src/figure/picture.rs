//! The pictures that a scenario can ask for. Each finds its data by name, in the run's memory.

use super::drawing::Drawing;
use super::{Row, array, bars, network, queues, terrain};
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
    Map(terrain::Map),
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
    /// The buffers that it shows.
    pub fn buffers(&self) -> Vec<&str> {
        let names = match self {
            Picture::Queues(_) => Vec::new(),
            Picture::Array(array) => std::iter::once(&array.buffer)
                .chain(&array.heads)
                .chain(&array.until)
                .collect(),
            Picture::Moves(buffer) | Picture::Network(buffer) => vec![buffer],
            Picture::Bars(bars) => [&bars.buffer]
                .into_iter()
                .chain(&bars.heads)
                .chain(&bars.pivot)
                .collect(),
            Picture::Terrain(terrain) => vec![&terrain.angle, &terrain.highest, &terrain.visible],
            Picture::Map(map) => vec![&map.visible],
        };
        names.into_iter().map(String::as_str).collect()
    }

    pub fn is_tall(&self) -> bool {
        matches!(
            self,
            Picture::Network(_) | Picture::Bars(_) | Picture::Terrain(_) | Picture::Map(_)
        )
    }

    pub fn shows_flow(&self) -> bool {
        matches!(self, Picture::Network(_))
    }

    /// With `hides_future`, nothing that is still to come is hinted at. Queues are drawn by themselves.
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Option<Result<Part>> {
        Some(match self {
            Picture::Queues(_) => return None,
            Picture::Array(array) => array.draw(moment).map(Part::Row),
            Picture::Moves(buffer) => array::moves(moment, buffer).map(Part::Drawing),
            Picture::Network(buffer) => {
                network::draw(moment, buffer, hides_future).map(Part::Drawing)
            }
            Picture::Bars(bars) => bars.draw(moment).map(Part::Drawing),
            Picture::Terrain(terrain) => terrain.draw(moment).map(Part::Drawing),
            Picture::Map(map) => map.draw(moment).map(Part::Drawing),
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

    /// The element's latest write so far.
    pub fn write(self, index: u32) -> Option<&'a Write> {
        let writes = self.moment.trace.history.writes(self.region, index)?;
        writes[..writes.partition_point(|write| write.tick < self.moment.ticks())].last()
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
    let (job, followed) = (moment.trace.job(), moment.trace.followed);
    let first = followed.block * job.launches[followed.launch as usize].block.count() as u32
        + moment.warp().first_thread;
    first..first + job.warp_size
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
