//! The shape of a buffer: as the user chose it, as it is declared, or as the kernel indexes it.

use crate::ir::Scalar;
use crate::trace::Trace;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// Parameters with these names hold a width, if the buffer's length bears that out.
const WIDTH_NAMES: [&str; 10] = [
    "width", "w", "cols", "columns", "ncols", "num_cols", "numcols", "nx", "pitch", "ld",
];
const IMAGE_NAMES: [&str; 4] = ["image", "img", "pixel", "picture"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum MemoryForm {
    /// In the lanes' columns.
    Row,
    Matrix,
    /// The whole of it, shaded by value.
    Image,
}

impl MemoryForm {
    pub const ALL: [Self; 3] = [Self::Row, Self::Matrix, Self::Image];

    /// As links spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A buffer or a shared array that is put on the stage. Links spell it `a`, `a:64` or `a:image:64`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Staged {
    pub name: String,
    /// Nothing leaves these to the run.
    pub width: Option<u32>,
    pub form: Option<MemoryForm>,
}

impl Staged {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }
}

impl From<String> for Staged {
    fn from(text: String) -> Self {
        let mut staged = Self::default();
        let mut name = text.as_str();
        // From the end, since a name may hold `::`.
        while let Some((rest, last)) = name
            .rsplit_once(':')
            .filter(|(rest, _)| !rest.ends_with(':'))
        {
            staged.width = staged.width.or(last.parse().ok());
            staged.form = staged.form.or(last.parse().ok());
            name = rest;
        }
        staged.name = name.into();
        staged
    }
}

impl From<Staged> for String {
    fn from(staged: Staged) -> Self {
        let mut text = staged.name;
        if let Some(form) = staged.form {
            text += &format!(":{}", form.name());
        }
        if let Some(width) = staged.width {
            text += &format!(":{width}");
        }
        text
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemoryShape {
    pub form: MemoryForm,
    /// The elements in one line. For a row, the warp's lanes.
    pub width: u32,
    pub length: u32,
}

impl MemoryShape {
    pub fn of(trace: &Trace, region: usize, length: u32, chosen: Option<&Staged>) -> Self {
        let chosen_width = chosen
            .and_then(|chosen| chosen.width)
            .filter(|&width| width > 0);
        let width = chosen_width.or_else(|| own_width(trace, region, length));
        let usual = match width {
            None => MemoryForm::Row,
            Some(_) if looks_like_image(trace, region) => MemoryForm::Image,
            Some(_) => MemoryForm::Matrix,
        };
        let form = chosen.and_then(|chosen| chosen.form).unwrap_or(usual);
        let width = match form {
            MemoryForm::Row => trace.job().warp_size,
            _ => width.unwrap_or(length.isqrt()).clamp(1, length.max(1)),
        };
        Self {
            form,
            width,
            length,
        }
    }

    pub fn lines(&self) -> u32 {
        self.length.div_ceil(self.width)
    }

    /// `[5]` in a row, and `[23][37]` otherwise.
    pub fn subscript(&self, index: u32) -> String {
        match self.form {
            MemoryForm::Row => format!("[{index}]"),
            _ => format!("[{}][{}]", index / self.width, index % self.width),
        }
    }
}

fn looks_like_image(trace: &Trace, region: usize) -> bool {
    trace.job().region(region).is_some_and(|region| {
        let name = region.name.to_lowercase();
        region.element == Scalar::U8 || IMAGE_NAMES.iter().any(|word| name.contains(word))
    })
}

fn own_width(trace: &Trace, region: usize, length: u32) -> Option<u32> {
    let job = trace.job();
    if let Some([.., line, _]) = job.strides(region) {
        return Some(line / job.region(region)?.element.size()).filter(|&width| width > 0);
    }
    indexed_width(trace, region, length.into()).map(|width| width as u32)
}

/// The followed launch's whole numbers that could be a side of a matrix, with their names.
fn sides(trace: &Trace) -> Vec<(String, u64)> {
    let job = trace.job();
    let launch = &job.launches[trace.followed.launch as usize];
    let parameters = &job.program.kernels[launch.kernel].parameters;
    let mut sides = Vec::new();
    for (parameter, &bits) in parameters.iter().zip(&launch.args) {
        if !parameter.is_buffer
            && !parameter.ty.is_float()
            && let Ok(side @ 2..) = u32::try_from(parameter.ty.integer(bits))
        {
            sides.push((parameter.name.to_lowercase(), side.into()));
        }
    }
    sides
}

fn indexed_width(trace: &Trace, region: usize, length: u64) -> Option<u64> {
    let launch = &trace.job().launches[trace.followed.launch as usize];
    let sides = sides(trace);
    let makes_lines = |width: &u64| (2..length).contains(width);
    let divides = |width: &u64| makes_lines(width) && length.is_multiple_of(*width);
    let is_side = |width: u64| sides.iter().any(|side| side.1 == width);
    // The buffer is as long as the product of two arguments, and this is one of them.
    let is_factor = |width: &u64| divides(width) && is_side(*width) && is_side(length / width);
    let factors = || sides.iter().map(|side| side.1).filter(is_factor);

    let mut between_rows = Vec::new();
    let mut strides = Vec::new();
    for spacing in trace.footprint.spacings(region) {
        if launch.block.0[1] > 1 {
            // A transposed access has its rows along x.
            between_rows.extend(
                spacing
                    .down
                    .map(|down| down.max(spacing.across.unwrap_or(0))),
            );
        }
        strides.extend([spacing.across, spacing.again].into_iter().flatten());
    }
    between_rows.retain(makes_lines);
    let stride = between_rows
        .iter()
        .copied()
        .find(divides)
        .or(between_rows.first().copied());
    if let Some(stride) = stride {
        // A thread may take several rows.
        let within = factors()
            .filter(|&width| stride.is_multiple_of(width))
            .max();
        return within.or(Some(stride));
    }
    let is_named = |side: &&(String, u64)| WIDTH_NAMES.contains(&side.0.as_str());
    let named = sides
        .iter()
        .filter(is_named)
        .map(|side| side.1)
        .find(divides);
    let rows = u64::from(launch.grid.0[1]);
    let block_to_a_row = launch.block.0[1] == 1 && rows > 1 && length.is_multiple_of(rows);
    strides
        .into_iter()
        .find(is_factor)
        .or(named)
        .or(factors().find(|&side| side * side == length))
        .or(block_to_a_row.then(|| length / rows).filter(makes_lines))
}
