//! Events: a stream's clock, kept for the host or another stream to wait for.

use super::errors::{self, Attempt, Code, failure, result_place};
use super::streams::{self, Clock};
use super::waits;
use crate::diagnostic::{Limit, bail};
use crate::host::call::Call;
use crate::ir::Scalar;
use rustc_hash::FxHashMap;

const MOST_EVENTS: usize = 65_536;
const DISABLE_TIMING: i32 = 2;
const ALL_FLAGS: i32 = 7;

struct Event {
    recorded: Option<Clock>,
    has_time: bool,
}

/// Their handles count from 1.
#[derive(Default)]
pub struct Events {
    alive: FxHashMap<u64, Event>,
    created: u64,
}

impl Events {
    pub fn destroy_all(&mut self) {
        self.alive.clear();
    }
}

fn event<'a>(call: &'a mut Call, index: usize) -> Attempt<&'a mut Event> {
    let handle = call.bits(index);
    let events = &mut call.world.gpu.events;
    let was_made = (1..=events.created).contains(&handle);
    let event = events.alive.get_mut(&handle);
    event.ok_or_else(|| streams::bad_handle("event", "cudaEventCreate", was_made))
}

/// One that was never recorded is over from the start.
fn clock_of(call: &mut Call, index: usize) -> Attempt<Clock> {
    Ok(event(call, index)?.recorded.clone().unwrap_or_default())
}

pub fn create(call: &mut Call) -> Attempt {
    let result = result_place(call, 0)?;
    let flags = call.int(1);
    if flags & !ALL_FLAGS != 0 {
        let hint = "pass `cudaEventDefault`, or flags such as `cudaEventDisableTiming`";
        return Err(failure(
            Code::INVALID_VALUE,
            "no event has such flags",
            hint,
        ));
    }
    let events = &mut call.world.gpu.events;
    if events.alive.len() == MOST_EVENTS {
        bail!(
            Limit::HostMemory => None, "the program is over the limit of 65,536 events at once";
            "record a few events again and again, or destroy those that are done"
        );
    }
    events.created += 1;
    let handle = events.created;
    let event = Event {
        recorded: None,
        has_time: flags & DISABLE_TIMING == 0,
    };
    events.alive.insert(handle, event);
    Ok(call.world.set_number(result, Scalar::U64, handle)?)
}

pub fn destroy(call: &mut Call) -> Attempt {
    event(call, 0)?;
    let handle = call.bits(0);
    call.world.gpu.events.alive.remove(&handle);
    Ok(())
}

/// Queues nothing but a wait for `awaited` on a stream, and gives its clock after that.
fn pass(call: &mut Call, stream: usize, awaited: &Clock) -> Attempt<Clock> {
    let handle = call.bits(stream);
    let work = streams::begin(call.world, handle)?;
    let streams = &mut call.world.gpu.streams;
    streams.clock_mut(work.ticket.slot).wait_for(awaited);
    streams.end(&work, 0);
    Ok(streams.clock(work.ticket.slot).clone())
}

pub fn record(call: &mut Call) -> Attempt {
    event(call, 0)?;
    let clock = pass(call, 1, &Clock::default())?;
    event(call, 0)?.recorded = Some(clock);
    Ok(())
}

pub fn make_stream_wait(call: &mut Call) -> Attempt {
    let awaited = clock_of(call, 1)?;
    pass(call, 0, &awaited).map(drop)
}

pub fn synchronize(call: &mut Call) -> Attempt {
    let clock = clock_of(call, 0)?;
    waits::wait_on_timeline(call.world, &clock)
}

pub fn query(call: &mut Call) -> Attempt {
    let clock = clock_of(call, 0)?;
    waits::query(call.world, &clock)
}

pub fn elapsed_time(call: &mut Call) -> Attempt {
    let result = result_place(call, 0)?;
    errors::excuse(call.world, result, Scalar::F32.size().into());
    call.world.gpu.errors.check()?;
    let start = time_of(call, 1)?;
    let end = time_of(call, 2)?;
    let milliseconds = ((end as f64 - start as f64) / 1e6) as f32;
    let bits = milliseconds.to_bits().into();
    Ok(call.world.set_number(result, Scalar::F32, bits)?)
}

fn time_of(call: &mut Call, index: usize) -> Attempt<u64> {
    let now = call.world.now();
    let event = event(call, index)?;
    let (code, reason, hint) = match &event.recorded {
        _ if !event.has_time => (
            Code::INVALID_HANDLE,
            "an event keeps no time",
            "create it without `cudaEventDisableTiming`",
        ),
        None => (
            Code::INVALID_HANDLE,
            "an event was never recorded",
            "call `cudaEventRecord` on both",
        ),
        Some(clock) if clock.time > now => (
            Code::NOT_READY,
            "the GPU has not reached an event yet",
            "call `cudaEventSynchronize` on the later one first",
        ),
        Some(clock) => return Ok(clock.time),
    };
    Err(failure(code, reason, hint))
}
