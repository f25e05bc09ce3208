//! Sets, of one, two or three dimensions.

use super::allocations::Residence;
use super::errors::{Attempt, Code, Complaint, Failure};
use super::sides::{Extent, Queueing, Side, count_row, excuse_if_failed, extent_at};
use super::timeline::{self, Deed};
use super::{streams, waits};
use crate::host::call::Call;
use crate::host::value::{SET, SPOILED};
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{AccessKind, FindingKind, PAGE_BYTES};
use std::rc::Rc;

/// Takes a side, the extent, the byte, the stream, and whether it is asynchronous.
pub fn set(call: &mut Call) -> Attempt {
    let to = Side::given(call, 0, AccessKind::Write);
    let extent = extent_at(call, 3);
    let byte = call.int(6) as u8;
    let queueing = Queueing::given(call, 7);
    let result = fill(call.world, to, extent, byte, queueing);
    excuse_if_failed(call.world, to, extent, result)
}

fn fill(world: &mut World, to: Side, extent: Extent, byte: u8, queueing: Queueing) -> Attempt {
    if extent.contains(&0) {
        return Ok(());
    }
    if pointer::is_of_host(to.address) {
        let problem = format!("sets {}, which is on the host", world.describe(to.address));
        let hint = "set the host's memory with `memset`";
        let complaint = Complaint::new(FindingKind::WrongMemory, problem, hint);
        return Err(complaint.failing(Code::INVALID_VALUE));
    }
    to.check(world, extent).map_err(|failure| match failure {
        Failure::Error(_, complaint) => Failure::Error(Code::INVALID_VALUE, complaint),
        stop => stop,
    })?;
    let work = Rc::new(streams::begin(world, queueing.stream)?);
    let width = extent[0];
    let bytes = [byte; PAGE_BYTES];
    let marks = [if queueing.is_doubtful { SPOILED } else { SET }; PAGE_BYTES];
    for row in to.rows(extent) {
        to.note(world, &work, row, width);
        for offset in (0..width).step_by(PAGE_BYTES) {
            let size = (width - offset).min(PAGE_BYTES as u64) as usize;
            if let Some(spot) = world.gpu.locate(row + offset, size as u64) {
                world.gpu.put(spot, &bytes[..size], &marks[..size]);
            }
        }
        count_row(world, width);
    }
    let bytes = extent.iter().product();
    let nanoseconds = world.gpu.rates.set_time(bytes);
    let end = world.gpu.streams.end(&work, nanoseconds);
    let name = to.name(world);
    timeline::note_work(world, Deed::Set { name, bytes }, &work, [work.start, end]);
    if !queueing.is_async && to.residence != Some(Residence::Device) {
        waits::wait(world, &world.gpu.streams.clock(work.ticket.slot).clone())?;
    }
    Ok(())
}
