//! One mistake shows in many calls, kernels and lines, and is one finding.

use super::Gpu;
use crate::diagnostic::{SourceLine, Span};
use crate::host::ProgramFinding;
use crate::host::findings::Likeness;
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{Finding, FindingKind};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The call here frees memory that is still needed.
    FreedAt(Span),
    /// Allocations of so many bytes are too small. One wrong size usually serves several.
    TooSmall(u64),
    /// A pointer was never given memory.
    Null,
}

/// Each cause so far, with the index of its finding.
#[derive(Default)]
pub struct Blame(FxHashMap<Cause, usize>);

impl Blame {
    pub fn finding_for(&self, cause: Option<Cause>) -> Option<usize> {
        self.0.get(&cause?).copied()
    }
}

/// Adds a new finding.
pub fn push(
    world: &mut World,
    finding: ProgramFinding,
    cause: Option<Cause>,
) -> &mut ProgramFinding {
    let index = world.findings.len();
    if let Some(cause) = cause {
        world.gpu.blame.0.entry(cause).or_insert(index);
    }
    let lines = finding.lines.clone();
    world.findings.push(finding);
    add_lines(world, index, lines);
    &mut world.findings[index]
}

/// To the finding of this index.
pub fn add_lines(world: &mut World, index: usize, lines: impl IntoIterator<Item = SourceLine>) {
    let finding = &mut world.findings[index];
    let array = finding
        .in_launch
        .as_ref()
        .and_then(|it| array_of_lanes(&it.1));
    for line in lines {
        finding.add_line(line);
        if let Some(array) = array {
            world
                .finding_index
                .note(Likeness::LanesRace(array, line), index);
        }
    }
}

/// The index of the finding that a fault in a kernel is more of. For a race, it is enough that one
/// barrier would mend both, or that lanes of a warp go on racing on one array from line to line,
/// as in an unrolled reduction.
pub fn earlier_finding(world: &mut World, own: &Finding, cause: Option<Cause>) -> Option<usize> {
    let mut likenesses = vec![Likeness::InKernel(own.key())];
    likenesses.extend(own.barrier_after.map(Likeness::Barrier));
    if let Some(array) = array_of_lanes(own) {
        let lines = own.accesses.iter().map(|access| access.line);
        likenesses.extend(lines.map(|line| Likeness::LanesRace(array, line)));
    }
    // Each line of a kernel that overruns a buffer may need a guard of its own.
    let is_overrun = matches!(cause, Some(Cause::TooSmall(_)));
    let blamed = world.gpu.blame.finding_for(cause);
    let blamed = blamed.filter(|&index| !is_overrun || world.findings[index].in_launch.is_none());
    let alike = likenesses
        .into_iter()
        .filter_map(|it| world.finding_like(it));
    alike.chain(blamed).min()
}

/// The region of a race within a warp.
fn array_of_lanes(finding: &Finding) -> Option<usize> {
    match &finding.accesses[..] {
        [one, other] if one.warp == other.warp => Some(pointer::split(one.address).0),
        _ => None,
    }
}

/// Of a fault in a kernel.
pub fn cause_of(gpu: &Gpu, finding: &Finding) -> Option<Cause> {
    let address = finding.address?;
    let Some(region) = gpu.allocations.region_of(address) else {
        return (address >> 32 == 0).then_some(Cause::Null);
    };
    let allocation = &gpu.allocations[region];
    match finding.kind {
        FindingKind::UseAfterFree => allocation.freed_at.map(Cause::FreedAt),
        FindingKind::OutOfBounds => Some(Cause::TooSmall(allocation.bytes)),
        _ => None,
    }
}
