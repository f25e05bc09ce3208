//! What the host gives a kernel: its parameters, and its `__constant__` and `__device__` data.

use super::{Reg, Scalar, Strides};
use crate::diagnostic::Span;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A number or a list of numbers. A struct is one of these for each field, named as in `m.width`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    /// Its type as C writes it.
    pub written_type: String,
    /// Its own type or, for a buffer, that of the elements.
    pub ty: Scalar,
    pub is_buffer: bool,
    /// The size of an array. A pointer's buffer has no fixed size.
    pub bytes: Option<u32>,
    pub record: Option<Arc<Record>>,
    pub span: Span,
}

impl Input {
    /// How many numbers it takes to fill so many bytes of its buffer.
    pub fn length_of(&self, bytes: u64) -> u64 {
        match &self.record {
            Some(record) => bytes.div_ceil(record.bytes.into()) * record.cells.len() as u64,
            None => bytes.div_ceil(self.ty.size().into()),
        }
    }
}

/// An element that is not just numbers of one type. A list of numbers fills its cells in turn.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub cells: Vec<RecordCell>,
    pub bytes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordCell {
    pub offset: u32,
    pub ty: Scalar,
    pub is_pointer: bool,
}

/// Where the `index`th number of a buffer lies.
pub fn cell_of(record: Option<&Record>, ty: Scalar, index: u32) -> RecordCell {
    let Some(Record { cells, bytes }) = record else {
        return RecordCell {
            offset: index * ty.size(),
            ty,
            is_pointer: false,
        };
    };
    let cell = cells[index as usize % cells.len()];
    RecordCell {
        offset: cell.offset + index / cells.len() as u32 * bytes,
        ..cell
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub input: Input,
    /// Holds the argument when the kernel starts.
    pub reg: Reg,
    /// Empty unless it points to the rows of an array, as `float m[][4]` does.
    pub strides: Strides,
    /// Which of the source's parameters it is a part of, and at which byte.
    pub argument: usize,
    pub offset: u32,
    /// `__restrict__`: no other pointer reaches what it reaches.
    pub is_restricted: bool,
    /// It points to `const`.
    pub is_const: bool,
}

impl std::ops::Deref for Parameter {
    type Target = Input;

    fn deref(&self) -> &Input {
        &self.input
    }
}

/// A global variable that the host may set before the first launch.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub input: Input,
    pub region: usize,
    pub offset: u32,
    /// The source gives it a value.
    pub is_set: bool,
}
