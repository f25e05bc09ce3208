//! How long the GPU takes, in nanoseconds. A rough model of an H200, for events and timers.

use super::Direction;
use crate::machine::Metrics;

/// Of the host, for any call of the runtime.
pub const CALL: u64 = 500;
/// From queueing work on an idle stream to its start.
pub const QUEUEING: u64 = 1_500;
/// After this, what a finished kernel has printed appears though nothing waits for it.
pub const PRINTING: u64 = 1_000_000;

const EMPTY_LAUNCH: u64 = 2_500;
const EMPTY_COPY: u64 = 2_000;
/// With all multiprocessors busy.
const CYCLES_PER_NANOSECOND: u64 = 1_000;
/// A lone warp waits for each result before it can go on.
const LONE_CYCLE: u64 = 3;

pub fn launch(metrics: &Metrics, blocks: u64) -> u64 {
    let issuing = metrics.cycles / CYCLES_PER_NANOSECOND;
    let waiting = (metrics.cycles / metrics.warps.max(1)).saturating_mul(LONE_CYCLE);
    let starting = blocks * 6 / 10;
    issuing
        .max(waiting)
        .max(starting)
        .saturating_add(EMPTY_LAUNCH)
}

/// `is_pageable` if one side is the host's ordinary memory.
pub fn copy(bytes: u64, direction: Direction, is_pageable: bool) -> u64 {
    let bytes_per_nanosecond = match direction {
        Direction::WithinDevice => 2_000,
        _ if is_pageable => 12,
        _ => 50,
    };
    EMPTY_COPY + bytes / bytes_per_nanosecond
}

pub fn set(bytes: u64) -> u64 {
    copy(bytes / 2, Direction::WithinDevice, false)
}
