//! The length and the numbers of a guessed buffer.

use super::trial::{MOST_BYTES, Usage};
use crate::ir::{Input, Scalar};
use crate::scenario::Scenario;
use crate::scenario::data::Generator;
use serde_json::json;

/// Numbers may be indices, lengths or divisors, and then only some of them will do.
#[derive(Clone, Copy, PartialEq)]
pub enum GuessedFill {
    Varied,
    Rising,
    Small,
    Ones,
}

pub struct Buffer<'a> {
    pub input: &'a Input,
    pub bytes: u64,
    pub is_fixed: bool,
    /// What the host gives it.
    pub allocated: Option<u64>,
    pub offset: u32,
    pub is_filled: bool,
}

impl Buffer<'_> {
    /// Grows to what a trial reached, and empties a counter. Says whether the trial must be run again.
    pub fn adapt(&mut self, used: &Usage) -> bool {
        let grows = !self.is_fixed && used.bytes > self.bytes;
        let counts = self.is_filled && used.is_atomic && !used.is_input;
        if grows {
            self.bytes = used.bytes.next_power_of_two();
        }
        self.is_filled &= !counts;
        grows || counts
    }

    /// Only inputs need numbers. A trial that was cut short has not seen all that the kernel will reach.
    pub fn trim(&mut self, used: &Usage, threads: u64, room_if_cut: Option<u64>) {
        self.is_filled &= used.is_input || self.input.bytes.is_some() && used.bytes == 0;
        let each = threads
            .saturating_mul(self.input.ty.size().into())
            .min(MOST_BYTES);
        self.bytes = match (used.bytes, room_if_cut) {
            _ if self.is_fixed => self.bytes,
            (0, None) => each,
            (reached, None) => reached,
            (reached, Some(room)) => self
                .allocated
                .unwrap_or(if reached == 0 || reached > each {
                    room
                } else {
                    each
                })
                .max(reached),
        };
    }
}

pub fn describe(buffers: &[Buffer], fill: GuessedFill, scenario: &mut Scenario) {
    for (seed, buffer) in (1..).zip(buffers) {
        let Buffer {
            input,
            bytes,
            offset,
            is_filled,
            ..
        } = *buffer;
        let length = input.length_of(bytes);
        let mut generator = Generator {
            length: Some(length),
            offset: Some(offset).filter(|&it| it > 0),
            ..Generator::default()
        };
        if input
            .record
            .as_ref()
            .is_some_and(|record| record.cells.iter().any(|cell| cell.is_pointer))
        {
            generator.row_bytes = Some((MOST_BYTES / 2 / length.max(1)).min(4096) as u32);
        }
        let range = match (input.ty, fill) {
            _ if !is_filled => None,
            (ty, GuessedFill::Varied | GuessedFill::Rising)
                if ty.is_float() && input.record.is_none() =>
            {
                Some([0.0, 10.0])
            }
            (ty, GuessedFill::Small) if ty.is_float() => Some([0.0, 1.0]),
            (Scalar::Bool, _) => Some([0.0, 1.0]),
            (ty, GuessedFill::Rising) if ty.size() >= 4 => {
                generator.start = Some(0.0);
                generator.step = Some(1.0);
                None
            }
            (_, GuessedFill::Ones) => Some([1.0, 1.0]),
            (_, GuessedFill::Small) => Some([0.0, 3.0]),
            (Scalar::I8, GuessedFill::Varied) => Some([97.0, 122.0]),
            _ => Some([0.0, 99.0]),
        };
        generator.random = range;
        generator.seed = range.map(|_| seed);
        scenario.args.insert(input.name.clone(), json!(generator));
    }
}
