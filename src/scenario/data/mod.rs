//! Numbers and buffers as JSON holds them.

mod generator;
mod photo;

pub use generator::{Generator, mix};

use crate::cuda::MAX_DEVICE_BYTES;
use crate::diagnostic::{Diagnostic, Limit, Result, bail};
use crate::ir::{Record, RecordCell, Region, Scalar, cell_of};
use crate::machine::Memory;
use serde_json::{Value, json};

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
        bail!(
            None,
            "{value} does not fit in the type `{}`", ty.c_name();
            "that holds {least} to {most}"
        );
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
        _ if ty.is_float() => json!(ty.show(bits).parse::<f64>().ok()),
        _ if ty.is_signed() => json!(ty.integer(bits) as i64),
        _ => json!(bits),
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
        bail!(
            Limit::DeviceMemory => None,
            "with this buffer, the device's data is over the limit of {} MiB",
            MAX_DEVICE_BYTES >> 20;
            "make it shorter"
        );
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
