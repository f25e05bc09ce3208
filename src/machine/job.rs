//! Everything that decides a run: the program, its launches, its buffers and the machine's model.

use super::{Finding, Memory, Scheduler};
use crate::ir::{Program, Region, Shape, Space, pointer};
use crate::words;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const MAX_BLOCK_THREADS: u64 = 1024;
pub const MAX_THREADS: u64 = 4_194_304;
/// Of a launch that a whole program makes.
pub const MAX_PROGRAM_THREADS: u64 = 33_554_432;
/// The shared memory that a block can have, if the host asks for more than the usual.
pub const MAX_OPTED_SHARED_BYTES: u32 = 232_448;
pub const MAX_STEP_LIMIT: u64 = 1_000_000_000;

/// What takes a cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    /// Every instruction takes one, and `doWork(n)` takes n.
    #[default]
    Instructions,
    /// Only `doWork` takes any.
    Work,
}

impl Cost {
    /// The cycles of any but a `doWork`.
    #[inline(always)]
    pub fn of_instruction(self) -> u32 {
        u32::from(matches!(self, Cost::Instructions))
    }
}

/// The size of a grid or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dim3(pub [u32; 3]);

impl Dim3 {
    pub fn linear(x: u32) -> Self {
        Self([x, 1, 1])
    }

    pub fn count(self) -> u64 {
        self.0
            .iter()
            .fold(1u64, |count, &side| count.saturating_mul(side.into()))
    }

    /// The coordinates of the `index`th item, where x varies fastest.
    pub fn coordinates(self, index: u32) -> [u32; 3] {
        let [x, y, _] = self.0;
        [index % x, index / x % y, index / x / y]
    }

    /// An item as the source would count it: `5`, `(5, 7)` or `(5, 7, 1)`.
    pub fn name_of(self, index: u32) -> String {
        let [x, y, z] = self.coordinates(index);
        match self.0 {
            [_, 1, 1] => x.to_string(),
            [_, _, 1] => format!("({x}, {y})"),
            _ => format!("({x}, {y}, {z})"),
        }
    }

    /// The coordinates of the next item.
    #[inline(always)]
    pub(super) fn after(self, [x, y, z]: [u32; 3]) -> [u32; 3] {
        match (x + 1 < self.0[0], y + 1 < self.0[1]) {
            (true, _) => [x + 1, y, z],
            (false, true) => [0, y + 1, z],
            (false, false) => [0, 0, z + 1],
        }
    }
}

#[derive(Clone, Debug)]
pub struct JobLaunch {
    /// An index into the program's kernels.
    pub kernel: usize,
    pub grid: Dim3,
    pub block: Dim3,
    pub shared_bytes: u32,
    /// Register bits, one for each parameter.
    pub args: Vec<u64>,
    /// The parameters for which the host passed a member of a struct that it never set.
    pub unset_args: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Job {
    pub program: Rc<Program>,
    pub launches: Vec<JobLaunch>,
    /// These are numbered after the program's own regions.
    pub buffers: Vec<Region>,
    /// The memory as a whole program has left it, in place of the regions' `initial` bytes.
    pub start: Option<Memory>,
    pub warp_size: u32,
    pub cost: Cost,
    pub scheduler: Scheduler,
    pub step_limit: u64,
    /// Those of a thread on a GPU, where the user knows them. This never affects execution.
    pub registers: Option<u32>,
    /// Regions whose writes a trace should keep, and whether also what each was computed from.
    /// This never affects execution.
    pub watched: Vec<(usize, bool)>,
    /// What was found in the file's text. The run's findings follow these.
    pub found_before: Vec<Finding>,
}

/// One warp of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WarpId {
    pub launch: u32,
    pub block: u32,
    pub warp: u32,
}

impl Job {
    /// For the models that take a divergence stack for granted.
    pub fn on_stack(self: &Rc<Self>) -> Rc<Job> {
        let mut job = self.clone();
        if job.scheduler != Scheduler::Stack {
            Rc::make_mut(&mut job).scheduler = Scheduler::Stack;
        }
        job
    }

    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.program.regions.iter().chain(&self.buffers)
    }

    pub fn region(&self, index: usize) -> Option<&Region> {
        let own = &self.program.regions;
        own.get(index)
            .or_else(|| self.buffers.get(index - own.len()))
    }

    /// The buffer of that name or, failing that, the array that the source declares.
    pub fn region_named(&self, name: &str) -> Option<usize> {
        let own = &self.program.regions;
        let buffer = self
            .buffers
            .iter()
            .position(|buffer| buffer.name == name)
            .map(|index| index + own.len());
        buffer.or_else(|| {
            own.iter()
                .position(|region| region.name == name && region.space != Space::Local)
        })
    }

    /// A pointer as the element it points at: `out[3]`, `tile[3][4]` or `p.x`.
    pub fn describe_pointer(&self, address: u64) -> String {
        let (index, mut offset) = pointer::split(address);
        let Some(region) = self.region(index) else {
            return if address == 0 {
                "null".into()
            } else {
                format!("{address:#x}")
            };
        };
        let mut text = region.name.clone();
        match self.program.shapes.get(&index).map(|shape| &**shape) {
            Some(Shape::Whole | Shape::Struct(_))
                if !(0..region.bytes.into()).contains(&offset) =>
            {
                return format!("((char*)&{text})[{offset}]");
            }
            Some(shape) => return text + &shape.path_to(offset),
            None => {}
        }
        for &stride in self.strides(index).unwrap_or(&[region.element.size()]) {
            text += &format!("[{}]", offset.div_euclid(stride.into()));
            offset = offset.rem_euclid(stride.into());
        }
        text
    }

    /// Of a region that the source declares as an array, or takes as one of several dimensions.
    pub fn strides(&self, region: usize) -> Option<&[u32]> {
        for launch in &self.launches {
            for (parameter, &bits) in self.program.kernels[launch.kernel]
                .parameters
                .iter()
                .zip(&launch.args)
            {
                if bits == pointer::to(region) && !parameter.strides.is_empty() {
                    return Some(&parameter.strides);
                }
            }
        }
        self.program.arrays.get(&region).map(Vec::as_slice)
    }

    /// Names lanes, with their warp and block where the run has more than one.
    pub fn who(&self, id: WarpId, lanes: u32) -> String {
        let mut who = words::lanes(lanes);
        if self.warps_per_block(id.launch) > 1 {
            who += &format!(" of warp {}", id.warp);
        }
        if self.launches[id.launch as usize].grid.count() > 1 {
            who += &format!(" in block {}", id.block);
        }
        who
    }

    pub fn warps_per_block(&self, launch: u32) -> u32 {
        (self.launches[launch as usize].block.count() as u32).div_ceil(self.warp_size)
    }

    /// The lanes of a warp that hold a thread.
    pub fn present_lanes(&self, id: WarpId) -> u32 {
        let threads = self.launches[id.launch as usize].block.count() as u32;
        crate::ir::first_lanes((threads - id.warp * self.warp_size).min(self.warp_size))
    }

    /// The warp nearest to `id` that this job has.
    pub fn nearest_warp(&self, id: WarpId) -> WarpId {
        let launch = id.launch.min(self.launches.len() as u32 - 1);
        let blocks = self.launches[launch as usize].grid.count() as u32;
        WarpId {
            launch,
            block: id.block.min(blocks - 1),
            warp: id.warp.min(self.warps_per_block(launch) - 1),
        }
    }
}
