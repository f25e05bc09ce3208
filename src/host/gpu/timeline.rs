//! What the program has asked of the GPU, in order.

use super::Residence;
use super::streams::Work;
use crate::diagnostic::Span;
use crate::host::world::World;
use crate::machine::{Fallback, Metrics};
use crate::timing::model::Estimate;
use serde::{Deserialize, Serialize};

/// Past so many entries, only launches get one.
const MOST_ENTRIES: usize = 100_000;

/// Both lists only grow.
#[derive(Debug, Default)]
pub struct Timeline {
    pub entries: Vec<Entry>,
    /// Those that began to run.
    pub launches: Vec<LaunchRecord>,
    /// How many entries were left out.
    pub omitted: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub deed: Deed,
    /// The host's call, and how many steps it had made.
    pub span: Span,
    pub step: u64,
    /// 0 is the default stream, and the others count from 1. Nothing for the host's own doings.
    pub stream: Option<u32>,
    /// In nanoseconds, by the model.
    pub start: u64,
    pub end: u64,
}

/// A name is that of the host's variable. Memory that has none has an empty one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Allocate {
        name: String,
        bytes: u64,
        residence: Residence,
    },
    Free {
        name: String,
        bytes: u64,
    },
    Copy {
        to: String,
        from: String,
        bytes: u64,
        direction: Direction,
    },
    Set {
        name: String,
        bytes: u64,
    },
    /// An index into the launches.
    Launch(u32),
    /// It was illegal, or an earlier one had failed.
    RefusedLaunch {
        kernel: String,
        grid: [u32; 3],
        block: [u32; 3],
    },
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    WithinHost,
    ToDevice,
    ToHost,
    WithinDevice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LaunchRecord {
    pub kernel: String,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    /// All zero until it has ended, as is the end of its entry.
    pub metrics: Metrics,
    pub fallback: Option<Fallback>,
    /// Nothing until it has ended.
    pub estimate: Option<Estimate>,
}

/// Notes what the host has done itself, from `start` until now.
pub fn note(world: &mut World, deed: Deed, start: u64) {
    let end = world.now();
    push(world, deed, None, [start, end]);
}

pub fn note_work(world: &mut World, deed: Deed, work: &Work, times: [u64; 2]) {
    push(world, deed, Some(work.stream_number), times);
}

fn push(world: &mut World, deed: Deed, stream: Option<u32>, [start, end]: [u64; 2]) {
    let span = world.place();
    let step = world.step_before();
    let timeline = &mut world.gpu.timeline;
    if timeline.entries.len() >= MOST_ENTRIES && !matches!(deed, Deed::Launch(_)) {
        timeline.omitted += 1;
        return;
    }
    timeline.entries.push(Entry {
        deed,
        span,
        step,
        stream,
        start,
        end,
    });
}
