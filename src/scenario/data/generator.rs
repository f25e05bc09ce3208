//! Buffers that are described, not listed.

use super::{bits, brief, photo};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::ir::Scalar;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A buffer that is described, not listed, so that a large one fits in a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generator {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Element `i` is `start + i * step`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<f64>,
    /// The least and the greatest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub random: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// Its UTF-8 bytes, then zeros up to `length`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// So many letters `A` and `B`, then zeros up to `length`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub records: Option<Records>,
    /// A photograph that is so many pixels wide and high, row by row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photo: Option<u32>,
    /// The element that the kernel's pointer points at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u32>,
    /// Each pointer in it points at so many bytes of one more buffer, which start as zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row_bytes: Option<u32>,
}

/// Work for a warp of 32 lanes, in which record `i` belongs to lane `i % 32`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Records {
    pub count: u32,
    /// The share of `A`s.
    pub percent: u32,
    pub layout: Layout,
    /// The records that get the other letter.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub flip: BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Random,
    /// All the `A`s come first.
    Sorted,
    /// Runs of 24 records share a letter.
    Classes,
    /// Each lane's letters alternate, and odd lanes start with `B`.
    Alternating,
}

impl Records {
    fn letter(&self, index: u32, seed: u32) -> u8 {
        let is_a = match self.layout {
            _ if index >= self.count => return 0,
            Layout::Random => mix(index, seed) % 100 < self.percent,
            Layout::Sorted => {
                u64::from(index) * 100 < u64::from(self.count) * u64::from(self.percent)
            }
            Layout::Classes => mix(index / 24, seed) % 100 < self.percent,
            Layout::Alternating => (index + index / 32).is_multiple_of(2),
        };
        if is_a == self.flip.contains(&index) {
            b'B'
        } else {
            b'A'
        }
    }
}

/// Stored scenarios depend on every bit of this.
pub fn mix(index: u32, seed: u32) -> u32 {
    let mut x = index.wrapping_add(seed.wrapping_mul(0x9e37_79b9));
    x = (x ^ x >> 16).wrapping_mul(0x7feb_352d);
    x = (x ^ x >> 15).wrapping_mul(0x846c_a68b);
    x ^ x >> 16
}

impl Generator {
    pub fn read(value: &Value) -> Result<Self> {
        let hint = "a buffer is a list such as `[3, 1, 4]`, or `{\"length\": 32}` for zeros";
        if !value.is_object() {
            bail!(None, "{} is not a buffer", brief(value); "{hint}");
        }
        let generator = Self::deserialize(value)
            .map_err(|error| Diagnostic::new(error.to_string()).hint(hint))?;
        let kinds = [
            generator.start.or(generator.step).is_some(),
            generator.random.is_some(),
            generator.text.is_some(),
            generator.records.is_some(),
            generator.photo.is_some(),
        ];
        match generator.random {
            _ if kinds.iter().filter(|&&given| given).count() > 1 => {
                bail!(
                    None,
                    "this buffer is described in two ways";
                    "keep one of `start`, `random`, `text`, `records` and `photo`"
                )
            }
            _ if generator.length.is_none() && generator.text.is_none() => {
                bail!(None, "this buffer has no `length`"; "{hint}")
            }
            _ if generator.photo == Some(0) => {
                bail!(None, "this `photo` is 0 pixels wide"; "give its width, such as 64")
            }
            Some([least, most]) if least > most => {
                bail!(
                    None,
                    "`random` goes from {least} down to {most}";
                    "put the smaller number first"
                )
            }
            _ => Ok(generator),
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.length
            .or(self.text.as_ref().map(|text| text.len() as u64))
            .unwrap_or(0)
    }

    pub(super) fn element(&self, index: u32, ty: Scalar) -> f64 {
        let drawn = || f64::from(mix(index, self.seed.unwrap_or(0)));
        if let Some(records) = &self.records {
            return records.letter(index, self.seed.unwrap_or(0)).into();
        }
        if let Some(side) = self.photo {
            return photo::brightness(index, side).into();
        }
        match (self.random, &self.text) {
            (Some([least, most]), _) if ty.is_float() => {
                least + (most - least) * drawn() / f64::from(u32::MAX)
            }
            (Some([least, most]), _) => {
                least + (drawn() as u64 % ((most - least) as u64).saturating_add(1)) as f64
            }
            (_, Some(text)) => text.as_bytes().get(index as usize).map_or(0.0, |&byte| {
                ty.number(ty.normalize(ty.bits_of(byte.into())))
            }),
            _ => self.start.unwrap_or(0.0) + f64::from(index) * self.step.unwrap_or(0.0),
        }
    }

    /// The bytes of a long buffer of whole numbers, several times as fast as [`Self::element`]
    /// gives them. Nothing for any other buffer.
    pub(super) fn whole_bytes(&self, ty: Scalar) -> Option<Vec<u8>> {
        if ty.is_float() || ty == Scalar::Bool || self.text.is_some() || self.photo.is_some() {
            return None;
        }
        let seed = self.seed.unwrap_or(0);
        if let Some(records) = &self.records {
            return self.bytes_of(ty, |index| records.letter(index, seed).into());
        }
        if let Some([least, most]) = self.random {
            if least < -1e9 || most > 1e9 {
                return None;
            }
            let choices = (most - least) as u32 + 1;
            return self.bytes_of(ty, |index| {
                least as i64 + i64::from(mix(index, seed) % choices)
            });
        }
        let whole = |given: Option<f64>| {
            let number = given.unwrap_or(0.0);
            (number.abs() <= 1e6 && number.fract() == 0.0).then_some(number as i64)
        };
        let start = whole(self.start)?;
        let step = whole(self.step)?;
        self.bytes_of(ty, |index| start + i64::from(index) * step)
    }

    fn bytes_of(&self, ty: Scalar, number: impl Fn(u32) -> i64) -> Option<Vec<u8>> {
        let size = ty.size() as usize;
        // Each number is written as 8 bytes, of which the next one overwrites what is not its own.
        let mut bytes = vec![0; self.len() as usize * size + 8];
        for index in 0..self.len() as u32 {
            *bytes[index as usize * size..].first_chunk_mut()? = number(index).to_le_bytes();
        }
        bytes.truncate(bytes.len() - 8);
        Some(bytes)
    }

    /// Checks the numbers that bound all the others.
    pub(super) fn check(&self, ty: Scalar) -> Result<()> {
        let last = self.len().saturating_sub(1) as u32;
        let bounds = match self.random {
            Some(range) => range.to_vec(),
            None if self.photo.is_some() => vec![255.0],
            None => [0, last.min(1), last]
                .map(|index| self.element(index, ty))
                .to_vec(),
        };
        for bound in bounds {
            bits(&json!(bound), ty)?;
        }
        Ok(())
    }
}
