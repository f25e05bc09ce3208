//! Accesses that fall outside their region, or are not aligned.

use super::{AccessKind, Detail, FindingKey, FindingKind, Step};
use crate::ir::{Space, lanes_of, lanes_where, pointer};
use crate::machine::memory::Fault;
use crate::words;

impl Step<'_> {
    pub(super) fn fault(&self, lane: usize, bytes: u32, touch: AccessKind) -> Option<Fault> {
        self.memory
            .locate(
                self.detail[lane],
                bytes,
                self.thread(lane),
                touch != AccessKind::Read,
            )
            .err()
    }

    #[cold]
    pub fn report_bad_addresses(&mut self, lanes: u32, bytes: u32, touch: AccessKind) {
        let lanes = self.report_stray_pointers(lanes, bytes, touch);
        let misaligned = lanes_where(lanes, |lane| {
            self.fault(lane, bytes, touch) == Some(Fault::Misaligned)
        });
        for (kind, lanes) in [
            (FindingKind::OutOfBounds, lanes & !misaligned),
            (FindingKind::Misaligned, misaligned),
        ] {
            let Some(lane) = lanes_of(lanes).next() else {
                continue;
            };
            let job = self.job;
            let address = self.detail[lane];
            let region = pointer::split(address).0;
            if kind == FindingKind::Misaligned && touch != AccessKind::Read {
                self.excuse_region(region);
            }
            // However many lines overrun it, the fault is the launch's.
            let is_dynamic = job
                .region(region)
                .is_some_and(|it| it.space == Space::DynamicShared);
            let key = FindingKey::Region(kind, region);
            if is_dynamic && self.memory.is_lasting() && self.count_again(lanes, key) {
                continue;
            }
            let Some((finding, _)) = self.report(kind, lanes, &|step| {
                step.describe_fault(lanes, bytes, touch)
            }) else {
                continue;
            };
            finding.address.get_or_insert(address);
            match (&mut finding.detail, job.region(region)) {
                (Detail::Regions(named), Some(other)) if !named.contains(&region) => {
                    named.push(region);
                    finding.message += &format!("; this line overruns `{}` too", other.name);
                }
                (Detail::None, _) => finding.detail = Detail::Regions(vec![region]),
                _ => {}
            }
        }
    }

    fn describe_fault(&self, lanes: u32, bytes: u32, touch: AccessKind) -> (String, String) {
        let lane = lanes.trailing_zeros() as usize;
        let address = self.detail[lane];
        let verb = touch.verb();
        let (index, offset) = pointer::split(address);
        let who = self.who(1 << lane);
        let others = lanes & (lanes - 1);
        let also = if others == 0 {
            String::new()
        } else {
            format!("; likewise {}", words::lanes(others))
        };
        let fault = self.fault(lane, bytes, touch);
        let region = self.job.region(index);
        let Some(region) = region.filter(|_| fault != Some(Fault::Nowhere)) else {
            let what = if address >> 32 == 0 {
                "a null pointer"
            } else {
                "a pointer that leads nowhere"
            };
            let hint = "point it at a buffer or an array before using it";
            return (
                format!("{who} {verb} through {what} in `{}`{also}", self.code()),
                hint.into(),
            );
        };
        let name = &region.name;
        let cell = self.job.describe_pointer(address);
        let length = match self.job.strides(index) {
            None if self.job.program.shapes.contains_key(&index) => {
                words::count(region.bytes, "byte")
            }
            strides => describe_length(
                self.memory.bytes_of(index),
                strides.unwrap_or(&[region.element.size()]),
            ),
        };
        let (problem, hint) = match fault {
            Some(Fault::Misaligned) => (
                format!(
                    "{bytes} bytes at byte {offset} of `{name}`, which is no multiple of {bytes}"
                ),
                "a GPU stops with an error here: cast a pointer only where it is aligned to its \
                 new type",
            ),
            Some(Fault::ReadOnly) => (
                format!("`{cell}`, which is read-only"),
                "copy the value into a variable of your own",
            ),
            _ => (
                if bytes > region.element.size() {
                    format!("{bytes} bytes from `{cell}` on, but `{name}` has {length}")
                } else {
                    format!("`{cell}`, but `{name}` has {length}")
                },
                match region.space {
                    _ if offset < 0 => {
                        "the index is negative: guard the access, as in `if (i >= 0)`"
                    }
                    Space::DynamicShared => {
                        "an `extern __shared__` array gets its size from the launch's shared bytes"
                    }
                    Space::Global => {
                        "a guard such as `if (i < n)` must hold for this very index, or the buffer \
                         must be longer"
                    }
                    _ => {
                        "a guard such as `if (i < n)` must hold for this very index, or the array \
                         must be longer"
                    }
                },
            ),
        };
        (format!("{who} {verb} {problem}{also}"), hint.into())
    }
}

/// `8 elements`, or `16 × 16 elements`.
fn describe_length(mut bytes: u32, strides: &[u32]) -> String {
    if let [stride] = strides {
        return words::count(bytes / stride, "element");
    }
    let mut text = String::new();
    for &stride in strides {
        text += if text.is_empty() { "" } else { " × " };
        text += &words::grouped((bytes / stride).into());
        bytes = stride;
    }
    text + " elements"
}
