//! A launch: from the host's call, through its slices, to what it leaves behind.

use super::arguments::Arguments;
use super::blame;
use super::engines::Engine;
use super::errors::{self, Attempt, Code, Complaint, Failure, failure};
use super::kernels::{self, Configuration};
use super::streams::{self, Work};
use super::timeline::{self, Deed, LaunchRecord};
use super::{hazards, printing};
use crate::bytecode::KernelStub;
use crate::diagnostic::{Limit, bail};
use crate::host::call::Call;
use crate::host::value::Bytes;
use crate::host::world::World;
use crate::host::{Outcome, ProgramFinding, Stop};
use crate::ir::Scalar;
use crate::machine::{Dim3, Finding, FindingKind, JobLaunch, MAX_PROGRAM_THREADS, Metrics, shape};
use crate::timing::model::Counts;
use crate::words;
use std::rc::Rc;

const MAX_LAUNCHES: usize = 100_000;
/// What a kernel prints is collected after so many ticks, before the machine's own room is full.
const TICKS_BETWEEN_PRINTS: u64 = 128;

pub struct Running {
    pub number: u32,
    pub arguments: Arguments,
    pub has_begun: bool,
    work: Rc<Work>,
    /// Its place among the timeline's entries.
    entry: usize,
    step: u64,
}

/// Begins a launch, in the shape that `__push_launch` was last given.
pub fn launch(world: &mut World, stub: &KernelStub, given: &[Bytes]) -> Outcome<()> {
    errors::begin(world)?;
    let result = begin(world, stub, given);
    errors::settle(world, result).map(drop)
}

/// Takes a kernel, and an array of pointers to its arguments.
pub fn launch_by_pointer(call: &mut Call) -> Attempt {
    let pointer = call.bits(0);
    let pointers = call.bits(1);
    let world = &mut *call.world;
    let executable = world.executable.clone();
    let stub = kernels::stub_at(&executable, pointer)?;
    let mut given = Vec::new();
    for (index, passing) in (0..).zip(&stub.parameters) {
        let address = world.number(pointers.wrapping_add(8 * index), Scalar::U64)?;
        given.push(world.fetch(address, passing.bytes.into())?);
    }
    begin(world, stub, &given)
}

fn begin(world: &mut World, stub: &KernelStub, given: &[Bytes]) -> Attempt {
    let program = world.executable.program.clone();
    let kernel = &program.kernels[stub.kernel];
    let Some(configuration) = world.gpu.kernels.configurations.pop() else {
        let reason = "a kernel is called like an ordinary function";
        let hint = "launch it with `<<<blocks, threads>>>`";
        return Err(failure(Code::MISSING_CONFIGURATION, reason, hint));
    };
    let Configuration { grid, block, .. } = configuration;
    let mut arguments = Arguments::read(&world.gpu, kernel, given);
    arguments.is_doubtful |= configuration.is_doubtful;
    let admitted = admit(world, stub.kernel, configuration);
    let Ok(Some(work)) = admitted else {
        excuse_results(world, &arguments);
        let deed = Deed::RefusedLaunch {
            kernel: kernel.name.clone(),
            grid: grid.0,
            block: block.0,
        };
        timeline::note(world, deed, world.now());
        return admitted.map(drop);
    };
    if let Some(complaint) = arguments.complaint(&world.gpu) {
        complaint.report(world);
    }
    let gpu = &mut world.gpu;
    arguments.give(gpu, kernel, given);
    let shared_bytes = configuration.shared_bytes as u32;
    gpu.device.start(JobLaunch {
        kernel: stub.kernel,
        grid,
        block,
        shared_bytes,
        args: arguments.bits.clone(),
        unset_args: Arguments::unset(kernel, given),
    });
    let number = gpu.timeline.launches.len() as u32;
    gpu.timeline.launches.push(LaunchRecord {
        kernel: kernel.name.clone(),
        grid: grid.0,
        block: block.0,
        shared_bytes,
        metrics: Metrics::default(),
        fallback: None,
        estimate: None,
    });
    let entry = gpu.timeline.entries.len();
    timeline::note_work(world, Deed::Launch(number), &work, [work.start; 2]);
    world.gpu.running = Some(Running {
        number,
        arguments,
        has_begun: false,
        work: Rc::new(work),
        entry,
        step: world.step_before(),
    });
    Ok(())
}

/// Takes a place on its stream. Nothing if a kernel has failed, though the host does not know yet.
fn admit(world: &mut World, index: usize, configuration: Configuration) -> Attempt<Option<Work>> {
    let gpu = &world.gpu;
    gpu.errors.check()?;
    let program = &world.executable.program;
    let kernel = &program.kernels[index];
    let Configuration { grid, block, .. } = configuration;
    let limit = gpu.kernels.shared_limit(program, index);
    if let Some((problem, hint)) =
        shape::fault(kernel, grid, block, configuration.shared_bytes, limit)
    {
        if configuration.is_doubtful {
            return Err(Failure::Error(Code::INVALID_VALUE, None));
        }
        let complaint = Complaint::new(
            FindingKind::BadLaunch,
            format!("never runs: {problem}"),
            hint,
        );
        return Err(complaint.failing(Code::INVALID_VALUE));
    }
    let threads = grid.count().saturating_mul(block.count());
    if threads > MAX_PROGRAM_THREADS {
        bail!(
            Limit::Threads => None,
            "this launch has {} threads, and the limit is {}",
            words::grouped(threads), words::grouped(MAX_PROGRAM_THREADS);
            "use less data"
        );
    } else if gpu.timeline.launches.len() == MAX_LAUNCHES {
        bail!(
            Limit::Steps => None, "the program is over the limit of 100,000 launches";
            "see that the loop around this ends or, if it does, make fewer rounds"
        );
    } else if gpu.errors.fatal.is_some() {
        return Ok(None);
    }
    streams::begin(world, configuration.stream).map(Some)
}

/// The kernel has not written what it should have, for a reason that has been reported.
fn excuse_results(world: &mut World, arguments: &Arguments) {
    for &region in &arguments.regions {
        world.gpu.device.memory_mut().excuse(region);
    }
    for &address in &arguments.host_pointers {
        errors::excuse(world, address, u64::MAX);
    }
}

/// Runs up to so many instructions of the launch under way, and gives their number.
pub fn advance(world: &mut World, most: u64) -> Outcome<u64> {
    let mut done = 0;
    while done < most
        && let Some(running) = &mut world.gpu.running
    {
        running.has_begun = true;
        let allowed = (most - done).min(TICKS_BETWEEN_PRINTS) as u32;
        let mut left = allowed;
        let is_over = match &mut world.gpu.counter {
            Some(counter) => world.gpu.device.advance(&mut left, counter),
            None => world.gpu.device.advance(&mut left, &mut ()),
        };
        done += u64::from(allowed - left);
        let Some(text) = world.gpu.device.take_printed() else {
            bail!(
                Limit::Output => None, "a warp has printed more than the limit of 1 MiB at once";
                "print a few values, or a sum"
            );
        };
        if !text.is_empty() {
            let work = running.work.clone();
            printing::hold(world, &work, text)?;
        }
        if is_over && conclude(world) {
            return Err(Stop::Found);
        }
    }
    Ok(done)
}

/// Ends the launch under way, if there is one. True if a finding of it stops the program.
pub fn conclude(world: &mut World) -> bool {
    let Some(running) = world.gpu.running.take() else {
        return false;
    };
    let aftermath = world.gpu.device.finish();
    let work = &running.work;
    for (touch, pc, bits) in &aftermath.touched {
        let line = world.executable.program.at(*pc).line;
        hazards::note_page(world, work, *touch, line, bits);
    }
    let gpu = &mut world.gpu;
    let record = &mut gpu.timeline.launches[running.number as usize];
    record.metrics = aftermath.metrics;
    record.fallback = aftermath.fallback;
    let counts = (gpu.counter.as_mut()).map(|counter| counter.end_launch(gpu.device.job()));
    record.estimate = counts.as_ref().map(Counts::estimate);
    let nanoseconds = record
        .estimate
        .map_or(gpu.rates.launch_ns, |it| it.nanoseconds);
    // A kernel that leaves multiprocessors free runs beside others.
    let fills_gpu = Dim3(record.grid).count() >= gpu.rates.multiprocessors.into();
    let engine = fills_gpu.then_some(Engine::Multiprocessors);
    if let Some(kept) = &mut gpu.kept_counts {
        kept.extend(counts);
    }
    let [start, end] = gpu.streams.end_on(engine, work, nanoseconds as u64);
    gpu.timeline.entries[running.entry].start = start;
    gpu.timeline.entries[running.entry].end = end;
    gpu.printing.end_launch(work, end);
    gpu.errors.fatal = aftermath.fatal.map(|fatal| (work.ticket, Code::of(fatal)));
    if aftermath.has_lost_writes || running.arguments.is_doubtful {
        excuse_results(world, &running.arguments);
    }
    let mut stops = false;
    for finding in aftermath.findings {
        stops |= finding.kind.stops_run();
        if !running.arguments.is_doubtful || finding.kind.stops_run() {
            report(world, &running, finding);
        }
    }
    running.arguments.take_back(&mut world.gpu);
    stops
}

/// A fault in a kernel is one finding, however often that is launched.
fn report(world: &mut World, running: &Running, own: Finding) {
    let region = own
        .address
        .and_then(|address| world.gpu.allocations.region_of(address));
    let story = region.map_or(Vec::new(), |region| world.gpu.allocations[region].story());
    if let (FindingKind::Uninitialized | FindingKind::WrongMemory, Some(address)) =
        (own.kind, own.address)
    {
        errors::excuse(world, address, u64::MAX);
    }
    let cause = blame::cause_of(&world.gpu, &own);
    // A call that has failed for the same cause is nearer to the mistake.
    errors::report_unheeded_of(world, cause);
    let launch_line = world.line_of(running.work.span);
    if let Some(index) = blame::earlier_finding(world, &own, cause) {
        world.findings[index].count += own.count;
        return blame::add_lines(world, index, own.lines.into_iter().chain([launch_line]));
    }
    let mut finding = in_program(world, running, own);
    for span in story {
        finding.add_line(world.line_of(span));
    }
    blame::push(world, finding, cause);
}

/// The program's first finding, if that is in the launch under way. Later ones wait for the launch's
/// end, since only then is it known which merely follow from others.
pub fn early_finding(world: &World) -> Option<ProgramFinding> {
    let running = world.gpu.running.as_ref()?;
    if running.arguments.is_doubtful || !world.findings.is_empty() {
        return None;
    }
    Some(in_program(
        world,
        running,
        world.gpu.device.first_finding()?,
    ))
}

fn in_program(world: &World, running: &Running, own: Finding) -> ProgramFinding {
    let launch_line = world.line_of(running.work.span);
    let kernel = &world.gpu.timeline.launches[running.number as usize].kernel;
    let message = format!(
        "in `{kernel}`, launched on line {launch_line}, {}",
        own.message
    );
    let mut finding = world.new_finding(own.kind, (message, own.hint.clone()));
    finding.span = own.span;
    finding.host_span = running.work.span;
    finding.lines = own.lines.clone();
    finding.count = own.count;
    finding.step = running.step;
    finding.add_line(launch_line);
    finding.in_launch = Some((running.number, own));
    finding
}
