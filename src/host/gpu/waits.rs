//! The host waits for the GPU, or a stream for the host.

use super::errors::{Attempt, Code, Failure};
use super::printing;
use super::streams::{self, Clock};
use super::timeline::{self, Deed};
use crate::host::Outcome;
use crate::host::call::Call;
use crate::host::world::World;

/// The host goes on once all before `clock` is done, and so learns of a kernel's failure.
pub fn catch_up(world: &mut World, clock: &Clock) {
    world.wait_until(clock.time);
    let gpu = &mut world.gpu;
    gpu.streams.host.follow(clock);
    if let Some((ticket, code)) = gpu.errors.fatal
        && clock.covers(ticket)
    {
        gpu.errors.sticky = Some(code);
    }
}

/// Likewise, and shows what those kernels have printed.
pub fn wait(world: &mut World, clock: &Clock) -> Outcome<()> {
    catch_up(world, clock);
    printing::flush_covered(world, clock)
}

pub fn wait_for_all(world: &mut World) -> Outcome<()> {
    wait(world, &world.gpu.streams.all.clone())
}

/// For a call that does nothing but wait.
pub fn wait_on_timeline(world: &mut World, clock: &Clock) -> Attempt {
    let start = world.now();
    wait(world, clock)?;
    timeline::note(world, Deed::Wait, start);
    Ok(())
}

/// To be told that work is done is as good as to wait for it.
pub fn query(world: &mut World, clock: &Clock) -> Attempt {
    if clock.time > world.now() {
        return Err(Failure::Error(Code::NOT_READY, None));
    }
    catch_up(world, clock);
    Ok(())
}

pub fn for_device(call: &mut Call) -> Attempt {
    let clock = call.world.gpu.streams.all.clone();
    wait_on_timeline(call.world, &clock)
}

fn clock_of_stream(call: &mut Call) -> Attempt<Clock> {
    let handle = call.bits(0);
    let streams = &call.world.gpu.streams;
    Ok(streams.awaited(streams.slot_of(handle)?).clone())
}

pub fn for_stream(call: &mut Call) -> Attempt {
    let clock = clock_of_stream(call)?;
    wait_on_timeline(call.world, &clock)
}

pub fn query_stream(call: &mut Call) -> Attempt {
    let clock = clock_of_stream(call)?;
    query(call.world, &clock)
}

/// A callback runs when it is queued, like all else, and the host has its stream's clock meanwhile.
pub fn begin_callback(call: &mut Call) -> Attempt {
    let handle = call.bits(0);
    let world = &mut *call.world;
    world.gpu.errors.check()?;
    let work = streams::begin(world, handle)?;
    let streams = &mut world.gpu.streams;
    streams.end(&work, 0);
    let clock = streams.clock(work.ticket.slot).clone();
    let own = std::mem::replace(&mut streams.host, clock.clone());
    streams.callback.get_or_insert((work, own));
    Ok(printing::flush_covered(world, &clock)?)
}

pub fn end_callback(call: &mut Call) -> Outcome<u64> {
    let streams = &mut call.world.gpu.streams;
    if let Some((_, own)) = streams.callback.take() {
        streams.host = own;
    }
    Ok(0)
}
