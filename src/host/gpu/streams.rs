//! Streams, and the vector clocks that say what is ordered after what.

use super::engines::{Engine, Engines};
use super::errors::{Attempt, Code, Complaint, Failure, failure, result_place};
use crate::diagnostic::{Limit, Span, bail};
use crate::host::call::Call;
use crate::host::world::World;
use crate::ir::Scalar;
use crate::machine::FindingKind;
use rustc_hash::FxHashMap;

/// From queueing work on an idle stream to its start. A round figure.
const QUEUEING_NANOSECONDS: u64 = 1_500;

const MOST_STREAMS: usize = 1024;
/// The default stream's slot.
const DEFAULT: usize = 0;
/// Below this, a handle stands for the default stream.
const FIRST_HANDLE: u64 = 3;
const PRIORITIES: std::ops::RangeInclusive<i32> = -5..=0;

/// One piece of work: its stream's slot, and its place there from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub slot: usize,
    count: u64,
}

/// How much of each stream's work is done by some point, and the time of that.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    counts: Vec<u64>,
    pub time: u64,
}

impl Clock {
    #[inline(always)]
    pub fn covers(&self, ticket: Ticket) -> bool {
        self.counts
            .get(ticket.slot)
            .is_some_and(|&done| done >= ticket.count)
    }

    /// Leaves its time as it is.
    pub fn follow(&mut self, other: &Clock) {
        self.counts
            .resize(self.counts.len().max(other.counts.len()), 0);
        for (own, &other) in self.counts.iter_mut().zip(&other.counts) {
            *own = other.max(*own);
        }
    }

    pub fn wait_for(&mut self, other: &Clock) {
        self.follow(other);
        self.time = self.time.max(other.time);
    }
}

/// A launch, a copy or the like.
#[derive(Clone, Debug)]
pub struct Work {
    pub ticket: Ticket,
    pub stream_number: u32,
    pub span: Span,
    pub start: u64,
}

#[derive(Default)]
struct Stream {
    /// After its latest work.
    clock: Clock,
    number: u32,
    is_non_blocking: bool,
    priority: i32,
    is_destroyed: bool,
}

pub struct Streams {
    slots: Vec<Stream>,
    /// The slot of each that is alive.
    handles: FxHashMap<u64, usize>,
    created: u32,
    /// What the host has waited for.
    pub host: Clock,
    /// While a callback runs: its work, and the host's own clock.
    pub callback: Option<(Work, Clock)>,
    /// After all work, and after that which the default stream waits for.
    pub all: Clock,
    blocking: Clock,
    engines: Engines,
}

impl Streams {
    pub fn new() -> Self {
        Self {
            slots: vec![Stream::default()],
            handles: FxHashMap::default(),
            created: 0,
            host: Clock::default(),
            callback: None,
            all: Clock::default(),
            blocking: Clock::default(),
            engines: Engines::default(),
        }
    }

    pub fn slot_of(&self, handle: u64) -> Attempt<usize> {
        if handle < FIRST_HANDLE {
            return Ok(DEFAULT);
        }
        let was_made = handle - FIRST_HANDLE < self.created.into();
        let slot = self.handles.get(&handle).copied();
        slot.ok_or_else(|| bad_handle("stream", "cudaStreamCreate", was_made))
    }

    /// After the stream's own latest work.
    pub fn clock(&self, slot: usize) -> &Clock {
        &self.slots[slot].clock
    }

    pub fn clock_mut(&mut self, slot: usize) -> &mut Clock {
        &mut self.slots[slot].clock
    }

    /// What waiting for the stream waits for.
    pub fn awaited(&self, slot: usize) -> &Clock {
        match slot {
            DEFAULT => &self.blocking,
            _ => self.clock(slot),
        }
    }

    /// Takes a place on a stream. Nothing else may be queued until it is ended.
    fn begin(&mut self, slot: usize, earliest: u64, span: Span) -> Work {
        let mut clock = std::mem::take(self.clock_mut(slot));
        clock.follow(&self.host);
        if slot == DEFAULT {
            clock.wait_for(&self.blocking);
        } else if !self.slots[slot].is_non_blocking {
            clock.wait_for(self.clock(DEFAULT));
        }
        clock.time = clock.time.max(earliest);
        clock.counts.resize(self.slots.len(), 0);
        clock.counts[slot] += 1;
        let count = clock.counts[slot];
        let start = clock.time;
        *self.clock_mut(slot) = clock;
        Work {
            ticket: Ticket { slot, count },
            stream_number: self.slots[slot].number,
            span,
            start,
        }
    }

    /// Gives the time at which it ends.
    pub fn end(&mut self, work: &Work, nanoseconds: u64) -> u64 {
        let stream = &mut self.slots[work.ticket.slot];
        stream.clock.time = stream.clock.time.saturating_add(nanoseconds);
        self.all.wait_for(&stream.clock);
        if !stream.is_non_blocking {
            self.blocking.wait_for(&stream.clock);
        }
        stream.clock.time
    }

    /// Like [`Self::end`], for work that may have to wait for an engine. Gives its start too.
    pub fn end_on(&mut self, engine: Option<Engine>, work: &Work, nanoseconds: u64) -> [u64; 2] {
        let clock = &mut self.slots[work.ticket.slot].clock;
        if let Some(engine) = engine {
            clock.time = self.engines.book(engine, clock.time, nanoseconds);
        }
        [clock.time, self.end(work, nanoseconds)]
    }

    pub fn destroy_all(&mut self) {
        for (_, slot) in self.handles.drain() {
            self.slots[slot].is_destroyed = true;
        }
    }

    /// A stream goes on from the clock of the slot's last one, so one that is over is preferred.
    fn free_slot(&mut self) -> Option<usize> {
        let is_over = |slot: usize| {
            let count = self.clock(slot).counts.get(slot).copied().unwrap_or(0);
            count == 0 || self.host.covers(Ticket { slot, count })
        };
        let mut destroyed = (0..self.slots.len()).filter(|&slot| self.slots[slot].is_destroyed);
        if let Some(slot) = destroyed.clone().find(|&slot| is_over(slot)) {
            return Some(slot);
        } else if self.slots.len() > MOST_STREAMS {
            return destroyed.next();
        }
        self.slots.push(Stream::default());
        Some(self.slots.len() - 1)
    }
}

/// Takes a place on the stream that has this handle.
pub fn begin(world: &mut World, handle: u64) -> Attempt<Work> {
    let earliest = world.now().saturating_add(QUEUEING_NANOSECONDS);
    let span = world.place();
    let streams = &mut world.gpu.streams;
    let slot = streams.slot_of(handle)?;
    Ok(streams.begin(slot, earliest, span))
}

pub fn bad_handle(noun: &str, maker: &str, was_made: bool) -> Failure {
    if !was_made {
        let reason = format!("it is given no {noun}");
        return failure(
            Code::INVALID_HANDLE,
            &reason,
            &format!("make one with `{maker}`"),
        );
    }
    let problem = format!("uses a CUDA {noun} that has been destroyed");
    let hint = "destroy it once, after its last use. `cudaDeviceReset` destroys them all";
    Complaint::new(FindingKind::UseAfterFree, problem, hint).failing(Code::INVALID_HANDLE)
}

pub fn create(call: &mut Call) -> Attempt {
    let result = result_place(call, 0)?;
    let flags = call.int(1);
    let priority = call.int(2).clamp(*PRIORITIES.start(), *PRIORITIES.end());
    if flags & !1 != 0 {
        let hint = "pass `cudaStreamDefault` or `cudaStreamNonBlocking`";
        return Err(failure(
            Code::INVALID_VALUE,
            "no stream has such flags",
            hint,
        ));
    }
    let streams = &mut call.world.gpu.streams;
    let Some(slot) = streams.free_slot() else {
        bail!(
            Limit::HostMemory => None, "the program is over the limit of 1,024 streams at once";
            "use a few streams again and again, or destroy those that are done"
        );
    };
    let handle = FIRST_HANDLE + u64::from(streams.created);
    streams.created += 1;
    streams.handles.insert(handle, slot);
    streams.slots[slot] = Stream {
        clock: std::mem::take(streams.clock_mut(slot)),
        number: streams.created,
        is_non_blocking: flags == 1,
        priority,
        is_destroyed: false,
    };
    Ok(call.world.set_number(result, Scalar::U64, handle)?)
}

pub fn destroy(call: &mut Call) -> Attempt {
    let handle = call.bits(0);
    let streams = &mut call.world.gpu.streams;
    let slot = streams.slot_of(handle)?;
    if slot == DEFAULT {
        let reason = "the default stream cannot be destroyed";
        return Err(failure(Code::INVALID_HANDLE, reason, "remove this call"));
    }
    streams.handles.remove(&handle);
    streams.slots[slot].is_destroyed = true;
    Ok(())
}

/// Takes a stream, and the places for its flags and its priority.
pub fn describe(call: &mut Call) -> Attempt {
    let handle = call.bits(0);
    let streams = &call.world.gpu.streams;
    let stream = &streams.slots[streams.slot_of(handle)?];
    let values = [stream.is_non_blocking.into(), stream.priority as u32];
    for (index, value) in (1..).zip(values) {
        let result = result_place(call, index)?;
        call.world.set_number(result, Scalar::U32, value.into())?;
    }
    Ok(())
}
