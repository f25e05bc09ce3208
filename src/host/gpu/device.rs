//! Resetting the device.

use super::errors::Attempt;
use super::{memory, waits};
use crate::host::call::Call;
use crate::ir::Space;

/// Frees all that the runtime has handed out, and gives the device's variables their first values.
pub fn reset(call: &mut Call) -> Attempt {
    let world = &mut *call.world;
    waits::wait_for_all(world)?;
    for region in world.gpu.allocations.live() {
        memory::release(world, region);
    }
    let program = world.executable.program.clone();
    for (index, region) in program.regions.iter().enumerate() {
        if matches!(region.space, Space::Global | Space::Constant) {
            let mut bytes = region.initial.clone();
            bytes.resize(region.bytes as usize, 0);
            world.gpu.device.memory_mut().write_bytes(index, 0, &bytes);
            world.count_bytes(region.bytes.into());
        }
    }
    let gpu = &mut world.gpu;
    gpu.allocations.registered.clear();
    gpu.streams.destroy_all();
    gpu.events.destroy_all();
    gpu.errors.fatal = None;
    gpu.errors.sticky = None;
    Ok(())
}
