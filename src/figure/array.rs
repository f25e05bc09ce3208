//! An array in the lanes' columns, and the arrows of values on the move.

use super::drawing::{Drawing, across};
use super::frame::Form;
use super::picture::{Bound, columns};
use super::style::Style;
use super::{Cell, Look, Row, Stress, character, short_number};
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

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
}

impl Array {
    pub fn draw(&self, moment: &Moment) -> Result<Row> {
        let (array, heads, touches) = (
            Bound::find(moment, &self.buffer)?,
            Bound::optional(moment, &self.heads)?,
            moment.touches(),
        );
        let is_read = |index: u32| {
            touches.iter().any(|touch| {
                touch.reads
                    && touch
                        .elements(array.region, array.ty)
                        .is_some_and(|read| read.contains(&index.into()))
            })
        };
        let first_thread = moment.warp().first_thread;
        let cell = |(lane, index): (u32, u32)| {
            let (fresh, Some(bits)) = (array.fresh_write(index), array.known_bits(index)) else {
                return Cell::new(
                    if index < array.length {
                        Look::Absent
                    } else {
                        Look::Bare
                    },
                    None,
                    "",
                );
            };
            let look = match bits {
                0 if self.flags => Look::Clear,
                _ if self.flags => Look::Busy,
                _ if is_read(index) => Look::Read,
                _ if fresh.is_some() => Look::Fresh,
                _ => Look::Element,
            };
            let text = match (array.ty, bits) {
                (crate::ir::Scalar::I8, 0 | 32) => " ".into(),
                _ => character(array.ty, bits).map_or_else(
                    || short_number(array.ty.number(bits)).replace("inf", "∞"),
                    String::from,
                ),
            };
            // From beyond the warp, it comes in over the edge.
            let travel = fresh.map_or(0, |write| {
                (write.thread as i32 - (first_thread + lane) as i32).clamp(-32, 32)
            });
            Cell {
                travel,
                is_head: heads.is_some_and(|heads| heads.is_set(index)),
                ..Cell::new(look, None, text)
            }
        };
        let latest = |bound: Bound| {
            columns(moment)
                .filter_map(|index| bound.write(index))
                .map(|write| write.phase)
                .max()
        };
        let is_outdated = Bound::optional(moment, &self.until)?
            .is_some_and(|other| latest(array).is_some() && latest(other) > latest(array));
        Ok(Row {
            stress: if is_outdated {
                Stress::Faint
            } else {
                Stress::Plain
            },
            label: self.buffer.clone(),
            cells: (0..).zip(columns(moment)).map(cell).collect(),
            note: self.note.clone(),
            ..Row::default()
        })
    }
}

pub fn moves(moment: &Moment, buffer: &str) -> Result<Drawing> {
    let (array, shown, mut drawing) = (
        Bound::find(moment, buffer)?,
        columns(moment),
        Drawing::new("", 1.6),
    );
    let (lanes, first_thread) = (moment.trace.job().warp_size, moment.warp().first_thread);
    for index in 0..array.length.min(1 << 16) {
        let Some(write) = array.fresh_write(index) else {
            continue;
        };
        let (from, to) = (
            f64::from(write.thread) - f64::from(first_thread),
            f64::from(index) - f64::from(shown.start),
        );
        if shown.contains(&index) || (0.0..f64::from(lanes)).contains(&from) {
            drawing.add(
                Style::Move,
                Form::Line((across(from, lanes), 4.0), (across(to, lanes), 88.0)),
            );
            drawing.add(Style::Move, Form::Dot((across(to, lanes), 88.0)));
        }
    }
    Ok(drawing)
}
