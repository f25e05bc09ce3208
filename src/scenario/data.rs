//! Numbers and buffers as JSON holds them.

use crate::cuda::MAX_DEVICE_BYTES;
use crate::diagnostic::{Diagnostic, Limit, Result, bail};
use crate::ir::{Record, RecordCell, Region, Scalar, cell_of};
use crate::machine::Memory;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// The register bits of a number, if `ty` can hold it.
pub fn bits(value: &Value, ty: Scalar) -> Result<u64> {
    let whole = value
        .as_i64()
        .map(i128::from)
        .or(value.as_u64().map(i128::from))
        .or(value.as_bool().map(i128::from));
    let number = match (value.as_str(), whole) {
        (Some("nan"), _) => f64::NAN,
        (Some("inf"), _) => f64::INFINITY,
        (Some("-inf"), _) => f64::NEG_INFINITY,
        (_, Some(whole)) => whole as f64,
        _ => value.as_f64().ok_or_else(|| {
            Diagnostic::new(format!("{} is not a number", brief(value)))
                .hint(format!("its type is `{}`", ty.c_name()))
        })?,
    };
    if ty.is_float() {
        return Ok(ty.bits_of(number));
    }
    let Some(whole) = whole.or((number.fract() == 0.0).then_some(number as i128)) else {
        bail!(None, "{value} is not a whole number"; "its type is `{}`", ty.c_name());
    };
    let (least, most) = range(ty);
    if !(least..=most).contains(&whole) {
        bail!(None, "{value} does not fit in the type `{}`", ty.c_name(); "that holds {least} to {most}");
    }
    Ok(ty.normalize(whole as u64))
}

fn range(ty: Scalar) -> (i128, i128) {
    let values = 1i128 << (8 * ty.size());
    match ty {
        Scalar::Bool => (0, 1),
        _ if ty.is_signed() => (-values / 2, values / 2 - 1),
        _ => (0, values - 1),
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    format!(
        "`{}`",
        crate::diagnostic::Span::new(0, text.len()).excerpt(&text)
    )
}

/// A `float` is written as the shortest number that reads back as itself.
pub fn to_json(bits: u64, ty: Scalar) -> Value {
    match ty {
        _ if !ty.number(bits).is_finite() => json!(ty.show(bits)),
        Scalar::F32 | Scalar::F64 => json!(ty.show(bits).parse::<f64>().ok()),
        _ if ty.is_signed() => json!(ty.integer(bits) as i64),
        _ => json!(bits),
    }
}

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
        ];
        match generator.random {
            _ if kinds.iter().filter(|&&given| given).count() > 1 => {
                bail!(None, "this buffer is described in two ways"; "keep one of `start`, `random`, `text` and `records`")
            }
            _ if generator.length.is_none() && generator.text.is_none() => {
                bail!(None, "this buffer has no `length`"; "{hint}")
            }
            Some([least, most]) if least > most => {
                bail!(None, "`random` goes from {least} down to {most}"; "put the smaller number first")
            }
            _ => Ok(generator),
        }
    }

    fn len(&self) -> u64 {
        self.length
            .or(self.text.as_ref().map(|text| text.len() as u64))
            .unwrap_or(0)
    }

    fn element(&self, index: u32, ty: Scalar) -> f64 {
        let drawn = || f64::from(mix(index, self.seed.unwrap_or(0)));
        if let Some(records) = &self.records {
            return records.letter(index, self.seed.unwrap_or(0)).into();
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

    /// The bytes of a long buffer of random whole numbers or of records, several times as fast as
    /// [`Self::element`] gives them. Nothing for any other buffer.
    fn whole_bytes(&self, ty: Scalar) -> Option<Vec<u8>> {
        let [least, most] = self.random.or(self.records.as_ref().map(|_| [0.0; 2]))?;
        if ty.is_float() || ty == Scalar::Bool || least < -1e9 || most > 1e9 {
            return None;
        }
        let seed = self.seed.unwrap_or(0);
        let size = ty.size() as usize;
        let first = least as i64;
        let choices = (most - least) as u32 + 1;
        // Each number is written as 8 bytes, of which the next one overwrites what is not its own.
        let mut bytes = vec![0; self.len() as usize * size + 8];
        for index in 0..self.len() as u32 {
            let number = match &self.records {
                Some(records) => i64::from(records.letter(index, seed)),
                None => first + i64::from(mix(index, seed) % choices),
            };
            *bytes[index as usize * size..].first_chunk_mut()? = number.to_le_bytes();
        }
        bytes.truncate(bytes.len() - 8);
        Some(bytes)
    }

    /// Checks the numbers that bound all the others.
    fn check(&self, ty: Scalar) -> Result<()> {
        let last = self.len().saturating_sub(1) as u32;
        let bounds = match self.random {
            Some(range) => range.to_vec(),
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

/// A buffer's size in bytes and its initial bytes. `room` is how much of the device's memory is left.
pub fn buffer(
    value: &Value,
    ty: Scalar,
    record: Option<&Record>,
    room: u64,
) -> Result<(u32, Vec<u8>)> {
    let generator = if value.is_array() {
        None
    } else {
        Some(Generator::read(value)?)
    };
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let length = generator
        .as_ref()
        .map_or(items.len() as u64, Generator::len);
    let (numbers, stride) = record.map_or((1, ty.size()), |record| {
        (record.cells.len() as u64, record.bytes)
    });
    let bytes = length.div_ceil(numbers).saturating_mul(stride.into());
    if bytes > room {
        bail!(Limit::DeviceMemory => None, "with this buffer, the device's data is over the limit of {} MiB", MAX_DEVICE_BYTES >> 20; "make it shorter");
    }
    let mut initial = Vec::new();
    let mut push = |RecordCell { offset, ty, .. }: RecordCell, bits: u64| {
        initial.resize(offset as usize, 0);
        initial.extend_from_slice(&bits.to_le_bytes()[..ty.size() as usize]);
    };
    for (index, item) in (0..).zip(items) {
        let cell = cell_of(record, ty, index);
        let at_index = |error: Diagnostic| error.prefixed(&format!("at index {index}, "));
        push(cell, bits(item, cell.ty).map_err(at_index)?);
    }
    let is_zeros = |it: &Generator| {
        *it == Generator {
            length: it.length,
            offset: it.offset,
            row_bytes: it.row_bytes,
            ..Generator::default()
        }
    };
    if let Some(generator) = generator.filter(|generator| !is_zeros(generator)) {
        generator.check(if record.is_some() { Scalar::F64 } else { ty })?;
        if record.is_none()
            && let Some(whole) = generator.whole_bytes(ty)
        {
            return Ok((bytes as u32, whole));
        }
        for index in 0..length as u32 {
            let cell = cell_of(record, ty, index);
            let bits = if cell.is_pointer {
                0
            } else {
                cell.ty.bits_of(generator.element(index, cell.ty))
            };
            push(cell, bits);
        }
    }
    Ok((bytes as u32, initial))
}

/// A buffer's numbers as a list, unless it has more than `most`.
pub fn listed(value: &Value, ty: Scalar, record: Option<&Record>, most: u64) -> Result<Value> {
    let (bytes, mut initial) = buffer(value, ty, record, most * u64::from(ty.size()))?;
    initial.resize(bytes as usize, 0);
    let number = |index| {
        let RecordCell { offset, ty, .. } = cell_of(record, ty, index);
        let raw = initial
            .get(offset as usize..(offset + ty.size()) as usize)?
            .iter()
            .rev();
        Some(to_json(
            ty.normalize(raw.fold(0, |raw, &byte| raw << 8 | u64::from(byte))),
            ty,
        ))
    };
    Ok((0..).map_while(number).collect())
}

/// The type and the register bits of each number that the `index`th region holds.
pub fn numbers<'a>(
    memory: &'a Memory,
    index: usize,
    region: &'a Region,
) -> impl Iterator<Item = (Scalar, u64)> + 'a {
    (0..).map_while(move |number| {
        let RecordCell { offset, ty, .. } =
            cell_of(region.record.as_deref(), region.element, number);
        Some((ty, memory.element(index, ty, offset / ty.size())?))
    })
}
