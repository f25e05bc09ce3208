//! Pointers that a kernel cannot follow at all, and the faults that would end it on a GPU.

use super::{AccessKind, FindingKey, FindingKind, Step};
use crate::ir::{Space, lanes_of, lanes_where, pointer};
use crate::machine::memory::Fault;

/// A GPU maps memory in pieces this large, so it notices no smaller overrun of a buffer.
const MAPPED_BYTES: i64 = 2 << 20;
/// Every block has this much shared memory more than it asks for.
const SPARE_SHARED_BYTES: i64 = 1024;

/// What makes a GPU give up a launch, and fail every later call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fatal {
    IllegalAddress,
    Misaligned,
    Assertion,
    StrayCall,
}

impl Step<'_> {
    /// Reports those of `lanes` that use the host's memory or a freed buffer, and gives the rest.
    pub(super) fn report_stray_pointers(
        &mut self,
        mut lanes: u32,
        bytes: u32,
        touch: AccessKind,
    ) -> u32 {
        self.journal.has_lost_writes |= touch != AccessKind::Read;
        if self.journal.fatal.is_none() {
            self.journal.fatal = lanes_of(lanes).find_map(|lane| self.fatal(lane, bytes, touch));
        }
        for (fault, kind) in [
            (Fault::OfHost, FindingKind::WrongMemory),
            (Fault::Freed, FindingKind::UseAfterFree),
        ] {
            let stray = lanes_where(lanes, |lane| self.fault(lane, bytes, touch) == Some(fault));
            lanes &= !stray;
            // However many lines use the pointer, the fault is that the kernel was given it.
            if stray == 0 || self.count_again(stray, FindingKey::Kind(kind)) {
                continue;
            }
            let lane = stray.trailing_zeros() as usize;
            let address = self.detail[lane];
            let describe = |step: &Step| step.describe_stray(lane, fault, touch);
            if let Some((finding, _)) = self.report(kind, stray, &describe) {
                finding.address = Some(address);
            }
        }
        lanes
    }

    fn fatal(&self, lane: usize, bytes: u32, touch: AccessKind) -> Option<Fatal> {
        let (region, offset) = pointer::split(self.detail[lane]);
        let is_fatal = match self.fault(lane, bytes, touch)? {
            Fault::Misaligned => return Some(Fatal::Misaligned),
            Fault::Nowhere | Fault::OfHost | Fault::ReadOnly => true,
            Fault::Freed => false,
            Fault::Outside if self.job.region(region)?.space.is_shared() => {
                let launch = &self.job.launches[self.id.launch as usize];
                let own = self.program.kernels[launch.kernel].shared_bytes + launch.shared_bytes;
                offset.abs() >= i64::from(own) + SPARE_SHARED_BYTES
            }
            Fault::Outside => {
                let end = i64::from(self.memory.bytes_of(region));
                self.job.region(region)?.space == Space::Global
                    && !(-MAPPED_BYTES..end + MAPPED_BYTES).contains(&offset)
            }
        };
        is_fatal.then_some(Fatal::IllegalAddress)
    }

    fn describe_stray(&self, lane: usize, fault: Fault, touch: AccessKind) -> (String, String) {
        let deed = format!("{} {}", self.who(1 << lane), touch.verb());
        if fault == Fault::Freed {
            let cell = self.job.describe_pointer(self.detail[lane]);
            let hint = "free memory only after the last launch that uses it";
            return (
                format!("{deed} `{cell}`, which has been freed"),
                hint.into(),
            );
        }
        (
            format!("{deed} the host's memory in `{}`", self.code()),
            "a kernel cannot reach memory from `malloc`, `new` or the host's variables: allocate \
             with `cudaMalloc` and copy the data there, or use `cudaMallocManaged`"
                .into(),
        )
    }
}
