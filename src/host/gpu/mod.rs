//! The CUDA runtime. `library/host/runtime*.h` has its declarations, and what C++ can do itself.
//!
//! Work on a stream is done when it is queued. Clocks say when it would have been, and what is
//! ordered after it.

mod access;
mod allocations;
mod arguments;
mod blame;
mod copies;
mod device;
mod engines;
mod errors;
mod events;
mod hazards;
mod kernels;
mod launch;
mod memory;
mod printing;
mod sets;
mod sides;
mod streams;
mod timeline;
mod unheeded;
mod waits;

pub(super) use access::{read, write};
pub use allocations::Residence;
pub(super) use launch::{advance, early_finding, launch};
pub(super) use printing::flush_overdue;
pub use timeline::{Deed, Direction, Entry, LaunchRecord, Timeline};

use super::call::Primitive;
use super::world::World;
use super::{Setting, Stop};
use crate::bytecode::{Body, Executable};
use crate::ir::Op;
use crate::machine::{Device, Job, MAX_STEP_LIMIT};
use crate::timing::model::{Counter, Counts, Rates};
use errors::{attempt, attempt_anyway};
use std::rc::Rc;

pub struct Gpu {
    device: Device,
    rates: &'static Rates,
    /// Nothing if nobody can tell how long a launch takes. It then takes as long as an empty one.
    counter: Option<Counter>,
    /// Of the launches that have ended, if someone wants them.
    pub(super) kept_counts: Option<Vec<Counts>>,
    allocations: allocations::Allocations,
    streams: streams::Streams,
    events: events::Events,
    errors: errors::Errors,
    blame: blame::Blame,
    kernels: kernels::Kernels,
    printing: printing::Printing,
    running: Option<launch::Running>,
    timeline: Timeline,
}

impl Gpu {
    pub(super) fn new(executable: &Executable, setting: &Setting) -> Self {
        let step_limit = setting.step_limit.unwrap_or(MAX_STEP_LIMIT);
        let mut device = Device::new(executable.program.clone(), step_limit, setting.scheduler);
        let has_streams = calls_any(executable, &[CREATE_STREAM]);
        Self {
            allocations: allocations::Allocations::new(&mut device, has_streams),
            device,
            rates: setting.gpu.rates(),
            counter: Some(Counter::new(executable.program.clone(), setting.gpu)),
            kept_counts: None,
            streams: streams::Streams::new(),
            events: events::Events::default(),
            errors: errors::Errors::default(),
            blame: blame::Blame::default(),
            kernels: kernels::Kernels::default(),
            printing: printing::Printing::default(),
            running: None,
            timeline: Timeline::default(),
        }
    }

    /// When a kernel's text appears depends on the time too.
    pub(super) fn skip_unread_times(&mut self, executable: &Executable) {
        let mut code = executable.program.code.iter();
        let prints = code.any(|instruction| matches!(instruction.op, Op::Print { .. }));
        if !prints && !calls_any(executable, &READERS_OF_TIME) {
            self.counter = None;
        }
    }

    /// A launch has been made, and has not run to its end.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Its index among the timeline's launches.
    pub fn running_launch(&self) -> Option<u32> {
        self.running.as_ref().map(|running| running.number)
    }

    /// The launch that has been made, if none of it has run, as a job on the memory as it is now.
    pub fn job(&self) -> Option<Rc<Job>> {
        let running = self.running.as_ref().filter(|it| !it.has_begun)?;
        let mut job = self.device.job_from_here();
        arguments::tell_names_apart(&mut job, &running.arguments);
        Some(Rc::new(job))
    }

    /// Of warps, in all launches so far.
    pub fn instructions(&self) -> u64 {
        self.device.instructions()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }
}

const CREATE_STREAM: &str = "cudaStreamCreateWithPriority";
const READERS_OF_TIME: [&str; 5] = [
    "__nanoseconds",
    "clock",
    "cudaEventElapsedTime",
    "cudaEventQuery",
    "cudaStreamQuery",
];

fn calls_any(executable: &Executable, primitives: &[&str]) -> bool {
    executable.functions.iter().any(|function| {
        matches!(function.body, Body::Primitive(_)) && primitives.contains(&&*function.name)
    })
}

pub(super) fn primitive(name: &str) -> Option<Primitive> {
    Some(match name {
        "__cuda_allocate" => |call| attempt(call, memory::allocate),
        "__cuda_free" => |call| attempt(call, memory::free),
        "__cuda_free_async" => |call| attempt(call, memory::free_async),
        "__cuda_residence" => memory::residence,
        "__cuda_used_bytes" => |call| Ok(call.world.gpu.allocations.device_bytes),
        "__cuda_symbol" => |call| attempt(call, memory::find_symbol),
        "__cuda_hint" => |call| attempt(call, memory::hint),
        "__cuda_register" => |call| attempt(call, memory::register),
        "cudaHostUnregister" => |call| attempt(call, memory::unregister),
        "__cuda_device_pointer" => |call| attempt(call, memory::device_pointer),
        "__cuda_copy" => |call| attempt(call, copies::copy),
        "__cuda_copy_symbol" => |call| attempt(call, copies::copy_symbol),
        "__cuda_set" => |call| attempt(call, sets::set),
        "__cuda_configure" => kernels::configure,
        "__cuda_launch" => |call| attempt(call, launch::launch_by_pointer),
        "__cuda_describe_kernel" => |call| attempt(call, kernels::describe),
        "__cuda_allow_shared" => |call| attempt(call, kernels::allow_shared),
        CREATE_STREAM => |call| attempt(call, streams::create),
        "cudaStreamDestroy" => |call| attempt(call, streams::destroy),
        "__cuda_describe_stream" => |call| attempt(call, streams::describe),
        "cudaStreamSynchronize" => |call| attempt(call, waits::for_stream),
        "cudaStreamQuery" => |call| attempt(call, waits::query_stream),
        "cudaDeviceSynchronize" => |call| attempt(call, waits::for_device),
        "__cuda_begin_callback" => |call| attempt(call, waits::begin_callback),
        "__cuda_end_callback" => waits::end_callback,
        "cudaEventCreateWithFlags" => |call| attempt(call, events::create),
        "cudaEventDestroy" => |call| attempt(call, events::destroy),
        "cudaEventRecord" => |call| attempt(call, events::record),
        "cudaEventSynchronize" => |call| attempt(call, events::synchronize),
        "cudaEventQuery" => |call| attempt(call, events::query),
        "cudaEventElapsedTime" => |call| attempt(call, events::elapsed_time),
        "cudaStreamWaitEvent" => |call| attempt(call, events::make_stream_wait),
        "cudaGetLastError" => errors::take_last,
        "cudaPeekAtLastError" => errors::peek_at_last,
        "__cuda_fail" => |call| attempt_anyway(call, errors::fail),
        "cudaDeviceReset" => |call| attempt_anyway(call, device::reset),
        _ => return None,
    })
}

/// The run is given up. An error is not held against it, since it might yet have looked.
pub(super) fn abandon(world: &mut World) {
    launch::conclude(world);
    printing::finish(world, &Stop::Found);
}

/// The program has ended.
pub(super) fn finish(world: &mut World, stop: &Stop) {
    launch::conclude(world);
    printing::finish(world, stop);
    errors::report_unheeded(world);
}
