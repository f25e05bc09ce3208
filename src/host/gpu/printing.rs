//! What kernels print appears when the host waits for them, or a while after they end.

use super::streams::{Clock, Work};
use crate::host::world::World;
use crate::host::{Outcome, Stop, Stream};
use crate::machine::FindingKind;
use std::collections::VecDeque;

/// Past this, text appears at once, so that the console's limit ends a flood.
const MOST_HELD_BYTES: usize = 8 << 20;
/// After this, what a finished kernel has printed appears though nothing waits for it.
const OVERDUE_NANOSECONDS: u64 = 1_000_000;

struct Held {
    work: Work,
    text: String,
    /// When it appears by itself.
    due: u64,
}

/// In the order of the launches.
#[derive(Default)]
pub struct Printing {
    held: VecDeque<Held>,
    bytes: usize,
}

impl Printing {
    pub fn end_launch(&mut self, work: &Work, end: u64) {
        if let Some(last) = self
            .held
            .back_mut()
            .filter(|it| it.work.ticket == work.ticket)
        {
            last.due = end.saturating_add(OVERDUE_NANOSECONDS);
        }
    }
}

pub fn hold(world: &mut World, work: &Work, text: String) -> Outcome<()> {
    let printing = &mut world.gpu.printing;
    printing.bytes += text.len();
    match printing.held.back_mut() {
        _ if text.is_empty() => {}
        Some(last) if last.work.ticket == work.ticket => last.text += &text,
        _ => printing.held.push_back(Held {
            work: work.clone(),
            text,
            due: u64::MAX,
        }),
    }
    if printing.bytes > MOST_HELD_BYTES {
        flush_all(world)?;
    }
    Ok(())
}

fn flush(world: &mut World, launches: usize) -> Outcome<()> {
    let printing = &mut world.gpu.printing;
    for held in printing.held.drain(..launches) {
        printing.bytes -= held.text.len();
        world.console.print(Stream::Output, held.text.as_bytes())?;
    }
    Ok(())
}

fn flush_all(world: &mut World) -> Outcome<()> {
    flush(world, world.gpu.printing.held.len())
}

/// The device has one buffer, so the text of earlier launches on other streams comes too.
pub fn flush_covered(world: &mut World, clock: &Clock) -> Outcome<()> {
    let mut held = world.gpu.printing.held.iter();
    let last = held.rposition(|held| clock.covers(held.work.ticket));
    flush(world, last.map_or(0, |last| last + 1))
}

pub fn flush_overdue(world: &mut World) -> Outcome<()> {
    let now = world.now();
    let held = world.gpu.printing.held.iter();
    flush(world, held.take_while(|held| held.due <= now).count())
}

/// A program that ends without waiting loses the text, as on a GPU.
pub fn finish(world: &mut World, stop: &Stop) {
    // The run is over, so a full console can no longer stop it.
    if stop.exit_code().is_none() {
        _ = flush_all(world);
    }
    _ = flush_overdue(world);
    _ = flush_covered(world, &world.gpu.streams.host.clone());
    let Some(lost) = world.gpu.printing.held.front() else {
        return;
    };
    if *stop == Stop::Exit(0) {
        let span = lost.work.span;
        let message = format!(
            "`{}` prints, but the program ends without waiting for it, and so the text is lost",
            world.code_at(span)
        );
        let hint = "call `cudaDeviceSynchronize()` after the launch".into();
        let mut finding = world.new_finding(FindingKind::Unsynchronized, (message, hint));
        finding.move_to(span, world.line_of(span));
        world.findings.push(finding);
    }
}
