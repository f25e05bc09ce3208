//! An array in the lanes' columns.

use super::marks::Marks;
use super::picture::{Bound, columns};
use super::{Cell, Look, Row, Stress};
use crate::diagnostic::Result;
use crate::trace::{Moment, Trace};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Array {
    pub buffer: String,
    /// Stands to its right.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Its ones are filled, and its zeros are pale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flags: bool,
    /// The buffer whose ones start its segments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heads: Option<String>,
    /// It is drawn faintly once this buffer has been written after it, since it no longer fits that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    #[serde(default, skip_serializing_if = "Marks::is_empty")]
    pub marks: Marks,
    /// Its numbers are shown without their decimals, once one has two digits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rounded: bool,
}

/// The indices that stand in the followed warp's columns: those of its threads in the grid.
pub fn shown_indices(trace: &Trace) -> Range<u32> {
    let job = trace.job();
    let followed = trace.followed;
    let block_size = job.launches[followed.launch as usize].block.count() as u32;
    let first = followed.block * block_size + followed.warp * job.warp_size;
    first..first + job.warp_size
}

fn read_now(moment: &Moment, array: Bound) -> Vec<i64> {
    let mut read = Vec::new();
    for touch in moment.touches().iter().filter(|touch| touch.reads) {
        read.extend(touch.elements(array.region, array.ty).into_iter().flatten());
    }
    read
}

/// It was written in this phase, and not by a scan that left it as it was.
fn is_fresh(array: Bound, index: u32) -> bool {
    match array.writes(index) {
        [.., old, new] if new.sources[0].is_some() && old.bits == new.bits => false,
        _ => array.fresh_write(index).is_some(),
    }
}

impl Array {
    pub fn draw(&self, moment: &Moment) -> Result<Row> {
        let array = Bound::find(moment, &self.buffer)?.rounded(self.rounded);
        let heads = Bound::optional(moment, &self.heads)?;
        let marker = self.marks.bind(moment)?;
        let read = read_now(moment, array);
        let stress = self.stress(moment, array)?;
        // A row that is out of date was made within other segments than these.
        let heads = heads.filter(|_| stress != Stress::Faint);
        let mut cells = Vec::new();
        for (thread, index) in (moment.warp().first_thread..).zip(columns(moment)) {
            let Some(bits) = array.known_bits(index) else {
                let is_inside = index < array.length;
                let look = if is_inside { Look::Absent } else { Look::Bare };
                cells.push(Cell::new(look, None, ""));
                continue;
            };
            let mark = marker.of_element(array, index);
            let look = match bits {
                0 if self.flags => Look::Clear,
                _ if self.flags || mark.is_some() => Look::Busy,
                _ if read.contains(&index.into()) => Look::Read,
                _ if is_fresh(array, index) => Look::Fresh,
                _ if marker.is_decided(index) => Look::Clear,
                _ => Look::Element,
            };
            let mut cell = Cell::new(look, mark.and_then(|tint| tint.letter()), array.text(bits));
            if let Some(write) = array.fresh_write(index) {
                // From beyond the warp, it comes in over the edge.
                cell.travel = (write.thread as i32 - thread as i32).clamp(-32, 32);
            }
            cell.is_head = heads.is_some_and(|heads| heads.is_set(index));
            cells.push(cell);
        }
        Ok(Row {
            stress,
            label: self.buffer.clone(),
            cells,
            note: if stress == Stress::Faint {
                "of the round before".into()
            } else {
                self.note.clone()
            },
            ..Row::default()
        })
    }

    fn stress(&self, moment: &Moment, array: Bound) -> Result<Stress> {
        let latest = |bound: Bound| {
            let phases = columns(moment).filter_map(|index| Some(bound.write(index)?.phase));
            phases.max()
        };
        Ok(match Bound::optional(moment, &self.until)? {
            Some(other) if latest(array).is_some() && latest(other) > latest(array) => {
                Stress::Faint
            }
            _ => Stress::Plain,
        })
    }
}
