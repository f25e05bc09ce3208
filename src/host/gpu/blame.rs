//! One mistake shows in many calls, kernels and lines, and is one finding.

use super::Gpu;
use crate::diagnostic::Span;
use crate::host::ProgramFinding;
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{Finding, FindingKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub struct Blame(Vec<(Cause, usize)>);

impl Blame {
    pub fn finding_for(&self, cause: Option<Cause>) -> Option<usize> {
        let known = self.0.iter().find(|known| Some(known.0) == cause);
        known.map(|known| known.1)
    }
}

/// Adds a new finding.
pub fn push(
    world: &mut World,
    finding: ProgramFinding,
    cause: Option<Cause>,
) -> &mut ProgramFinding {
    let index = world.findings.len();
    world.gpu.blame.0.extend(cause.map(|cause| (cause, index)));
    world.findings.push(finding);
    &mut world.findings[index]
}

/// Whether a race is more of an earlier one: one barrier would mend both, or lanes of a warp go on
/// racing on one array from line to line, as in an unrolled reduction.
pub fn is_more_of_race(known: &ProgramFinding, first: &Finding, race: &Finding) -> bool {
    let array_of_lanes = |finding: &Finding| match &finding.accesses[..] {
        [one, other] if one.warp == other.warp => Some(pointer::split(one.address).0),
        _ => None,
    };
    let shares_line = race
        .accesses
        .iter()
        .any(|it| known.lines.contains(&it.line));
    let array = array_of_lanes(race);
    race.barrier_after.is_some() && race.barrier_after == first.barrier_after
        || shares_line && array.is_some() && array == array_of_lanes(first)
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
