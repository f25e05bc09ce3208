//! The host and a stream, or two streams, touch one byte, one of them writing, and nothing orders
//! them. Atomics do not clash with each other.

use super::errors::Complaint;
use super::streams::{Clock, Work};
use crate::diagnostic::{SourceLine, Span};
use crate::host::world::World;
use crate::ir::pointer;
use crate::machine::{AccessKind, FindingKind, PAGE_BYTES, PageBits, Touch, pages_of, words_of};
use std::ops::Range;
use std::rc::Rc;

/// Some bytes of a page, one bit each, without the empty words at either end.
#[derive(Clone)]
struct ByteSet {
    first: usize,
    words: Vec<u64>,
}

impl ByteSet {
    fn of(bits: &PageBits) -> Self {
        let first = bits.iter().position(|&word| word != 0).unwrap_or(0);
        let end = bits
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |last| last + 1);
        let words = bits[first..end].to_vec();
        Self { first, words }
    }

    fn range(bytes: Range<usize>) -> Self {
        Self {
            first: bytes.start / 64,
            words: words_of(bytes).map(|(_, bits)| bits).collect(),
        }
    }

    fn common_words(&self, other: &Self) -> Range<usize> {
        let end = |set: &Self| set.first + set.words.len();
        self.first.max(other.first)..end(self).min(end(other))
    }

    fn first_in_both(&self, other: &Self) -> Option<usize> {
        self.common_words(other).find_map(|word| {
            let both = self.words[word - self.first] & other.words[word - other.first];
            (both != 0).then_some(word * 64 + both.trailing_zeros() as usize)
        })
    }

    /// False if nothing is left.
    fn remove(&mut self, other: &Self) -> bool {
        let common = self.common_words(other);
        for word in common.clone() {
            self.words[word - self.first] &= !other.words[word - other.first];
        }
        common.is_empty() || self.words.iter().any(|&word| word != 0)
    }
}

#[derive(Clone)]
struct Access {
    work: Rc<Work>,
    kind: AccessKind,
    /// In the kernel, if it is one's.
    line: Option<SourceLine>,
    bytes: ByteSet,
}

/// For each page of an allocation, the accesses that the host may not have waited for.
#[derive(Default)]
pub struct Pending(Vec<Vec<Access>>);

/// An earlier access, and a byte of the page that both touch.
type Clash = (Access, usize);

impl Pending {
    #[inline(always)]
    pub fn is_quiet(&self, page: usize) -> bool {
        self.0.as_slice().get(page).is_none_or(Vec::is_empty)
    }

    fn page(&mut self, page: usize) -> &mut Vec<Access> {
        self.0.resize_with(self.0.len().max(page + 1), Vec::new);
        &mut self.0[page]
    }
}

fn find_clash(
    earlier: &[Access],
    clock: &Clock,
    kind: AccessKind,
    bytes: &ByteSet,
) -> Option<Clash> {
    let may_clash = |other: &&Access| {
        (kind != other.kind || kind == AccessKind::Write) && !clock.covers(other.work.ticket)
    };
    let clash = |other: &Access| {
        other
            .bytes
            .first_in_both(bytes)
            .map(|byte| (other.clone(), byte))
    };
    earlier.iter().rev().filter(may_clash).find_map(clash)
}

/// The host's own access.
#[inline(always)]
pub fn check_host(world: &mut World, region: usize, bytes: Range<usize>, kind: AccessKind) {
    for (page, within) in pages_of(bytes) {
        if !world.gpu.allocations[region].pending.is_quiet(page) {
            check_host_page(world, Touch { region, page, kind }, within);
        }
    }
}

#[cold]
fn check_host_page(world: &mut World, touch: Touch, bytes: Range<usize>) {
    let bytes = ByteSet::range(bytes);
    let gpu = &mut world.gpu;
    let streams = &mut gpu.streams;
    let earlier = gpu.allocations[touch.region].pending.page(touch.page);
    if streams.callback.is_none() {
        earlier.retain(|other| !streams.host.covers(other.work.ticket));
    }
    let Some(clash) = find_clash(earlier, &streams.host, touch.kind, &bytes) else {
        return;
    };
    // From here on it is as if the host had waited, so that one missing wait is one finding.
    streams.host.follow(&streams.all);
    let hint =
        "wait first, with `cudaDeviceSynchronize()`, or for that stream or an event after it";
    report(world, touch, (world.place(), None), &clash, hint);
}

/// Work on a stream touches some bytes of a region.
pub fn note_range(
    world: &mut World,
    work: &Rc<Work>,
    (region, bytes): (usize, Range<usize>),
    kind: AccessKind,
) {
    let allocations = &world.gpu.allocations;
    if allocations.is_watched(allocations[region].residence) {
        for (page, within) in pages_of(bytes) {
            note(
                world,
                work,
                Touch { region, page, kind },
                None,
                ByteSet::range(within),
            );
        }
    }
}

/// Likewise, for a line of a kernel.
pub fn note_page(
    world: &mut World,
    work: &Rc<Work>,
    touch: Touch,
    line: SourceLine,
    bits: &PageBits,
) {
    note(world, work, touch, Some(line), ByteSet::of(bits));
}

fn note(
    world: &mut World,
    work: &Rc<Work>,
    touch: Touch,
    line: Option<SourceLine>,
    bytes: ByteSet,
) {
    let gpu = &mut world.gpu;
    let streams = &mut gpu.streams;
    let slot = work.ticket.slot;
    let clock = streams.clock(slot);
    let earlier = gpu.allocations[touch.region].pending.page(touch.page);
    let clash = find_clash(earlier, clock, touch.kind, &bytes);
    // Whatever would clash with an access that this one follows and repeats, clashes with this.
    earlier.retain_mut(|other| {
        let is_followed = other.kind == touch.kind && clock.covers(other.work.ticket);
        !streams.host.covers(other.work.ticket) && (!is_followed || other.bytes.remove(&bytes))
    });
    earlier.push(Access {
        work: work.clone(),
        kind: touch.kind,
        line,
        bytes,
    });
    if let Some(clash) = clash {
        let other = streams.clock(clash.0.work.ticket.slot).clone();
        streams.clock_mut(slot).follow(&other);
        let hint = "put both on one stream, or record an event after the first and have the second \
                    stream wait for it with `cudaStreamWaitEvent`";
        report(world, touch, (work.span, line), &clash, hint);
    }
}

/// The later access is the host's at this span, or that of a line of the kernel launched there.
fn report(
    world: &mut World,
    touch: Touch,
    (span, line): (Span, Option<SourceLine>),
    clash: &Clash,
    hint: &str,
) {
    let (other, byte) = clash;
    let offset = (touch.page * PAGE_BYTES + byte) as u64;
    let problem = format!(
        "{} byte {offset} of {}, which `{}` on line {} {}, and nothing waits for that to end",
        touch.kind.verb(),
        world.describe(pointer::to(touch.region)),
        world.code_at(other.work.span),
        world.line_of(other.work.span),
        other.kind.verb(),
    );
    let complaint = Complaint::new(FindingKind::Unsynchronized, problem, hint);
    let finding = complaint
        .with_story(vec![other.work.span])
        .report_at(world, span);
    if finding.count == 1 {
        for line in [line, other.line].into_iter().flatten() {
            finding.add_line(line);
        }
    }
}
