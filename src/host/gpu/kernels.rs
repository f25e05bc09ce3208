//! What the host says of a kernel, and asks about it, before it is launched.

use super::errors::{self, Attempt, Code, failure};
use crate::bytecode::{Executable, KernelStub};
use crate::cuda::MAX_SHARED_BYTES;
use crate::host::Outcome;
use crate::host::call::Call;
use crate::ir::{Program, Scalar, Space};
use crate::machine::{Dim3, MAX_BLOCK_THREADS, MAX_OPTED_SHARED_BYTES};
use std::collections::BTreeMap;

/// An exception among a launch's arguments leaves its configuration behind. No more are kept.
const MOST_CONFIGURATIONS: usize = 64;

/// What stands between `<<<` and `>>>`.
#[derive(Clone, Copy)]
pub struct Configuration {
    pub grid: Dim3,
    pub block: Dim3,
    pub shared_bytes: u64,
    pub stream: u64,
    /// Some of it comes of a fault that has been reported.
    pub is_doubtful: bool,
}

#[derive(Default)]
pub struct Kernels {
    /// A launch's arguments may make launches of their own.
    pub configurations: Vec<Configuration>,
    /// Those that have held the arrays among earlier arguments.
    pub spare_regions: Vec<usize>,
    /// For each kernel that has been given one, its limit on dynamic shared memory.
    dynamic_limits: BTreeMap<usize, u64>,
}

impl Kernels {
    /// On a block's shared memory in all.
    pub fn shared_limit(&self, program: &Program, kernel: usize) -> u64 {
        match self.dynamic_limits.get(&kernel) {
            Some(dynamic) => dynamic + u64::from(program.kernels[kernel].shared_bytes),
            None => MAX_SHARED_BYTES,
        }
    }
}

pub fn configure(call: &mut Call) -> Outcome<u64> {
    let configuration = Configuration {
        grid: Dim3([0, 1, 2].map(|index| call.int(index) as u32)),
        block: Dim3([3, 4, 5].map(|index| call.int(index) as u32)),
        shared_bytes: call.bits(6),
        stream: call.bits(7),
        is_doubtful: errors::is_doubtful(call),
    };
    let configurations = &mut call.world.gpu.kernels.configurations;
    if configurations.len() == MOST_CONFIGURATIONS {
        configurations.remove(0);
    }
    configurations.push(configuration);
    Ok(0)
}

pub fn stub_at(executable: &Executable, pointer: u64) -> Attempt<&KernelStub> {
    executable.kernel_at(pointer).ok_or_else(|| {
        let hint = "pass a `__global__` function";
        failure(Code::INVALID_FUNCTION, "it is given no kernel", hint)
    })
}

/// Takes a kernel and an array, for its bytes of shared, constant and local memory, its most
/// threads, and its most bytes of dynamic shared memory.
pub fn describe(call: &mut Call) -> Attempt {
    let pointer = call.bits(0);
    let results = call.bits(1);
    let world = &mut *call.world;
    let index = stub_at(&world.executable, pointer)?.kernel;
    let program = &world.executable.program;
    let kernel = &program.kernels[index];
    let constants = program
        .regions
        .iter()
        .filter(|it| it.space == Space::Constant);
    let shared = u64::from(kernel.shared_bytes);
    let values = [
        shared,
        constants.map(|region| u64::from(region.bytes)).sum(),
        kernel.local_bytes.into(),
        kernel
            .most_threads
            .map_or(MAX_BLOCK_THREADS, u64::from)
            .min(MAX_BLOCK_THREADS),
        world.gpu.kernels.shared_limit(program, index) - shared,
    ];
    for (result, value) in (results..).step_by(8).zip(values) {
        world.set_number(result, Scalar::U64, value)?;
    }
    Ok(())
}

/// Takes a kernel, and how many bytes of dynamic shared memory it may have.
pub fn allow_shared(call: &mut Call) -> Attempt {
    let pointer = call.bits(0);
    let bytes = u64::from(call.int(1) as u32);
    let world = &mut *call.world;
    let kernel = stub_at(&world.executable, pointer)?.kernel;
    let own = world.executable.program.kernels[kernel].shared_bytes;
    if bytes + u64::from(own) > MAX_OPTED_SHARED_BYTES.into() {
        let reason = "a block has at most 232,448 bytes of shared memory";
        return Err(failure(Code::INVALID_VALUE, reason, "ask for less"));
    }
    world.gpu.kernels.dynamic_limits.insert(kernel, bytes);
    Ok(())
}
