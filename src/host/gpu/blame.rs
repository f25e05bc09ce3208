//! One mistake with memory shows in many calls and kernels, and is one finding.

use super::Gpu;
use crate::diagnostic::Span;
use crate::host::ProgramFinding;
use crate::host::world::World;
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
