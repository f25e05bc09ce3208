//! What the scene says of the cell of memory that the user has chosen.

use super::finding::Site;
use super::request::StageLook;
use crate::figure::buffers;
use crate::scenario::sliced::TICKS_BETWEEN_PAUSES;
use crate::trace::{CellId, Inquiry, Moment, Past, Visitor};
use crate::words::{self, count, grouped};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellStory {
    pub cell: CellId,
    /// `right[7][5]`, and what it holds. Nothing in shared memory that is known to be unwritten.
    pub name: String,
    pub value: Option<String>,
    /// Nothing while the replay is on its way. Another scene follows when it has arrived.
    pub past: Option<CellPast>,
    /// The two sides of a race on it, each with who does what.
    pub race: Vec<(Site, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellPast {
    /// The latest write, and who made it: "thread (5, 7) of block (2, 1), line 23".
    pub write: Option<(Site, String)>,
    /// The first of the cells that were loaded to make its value.
    pub sources: Vec<CellSource>,
    /// The first to have read it since.
    pub readers: Vec<(Site, String)>,
    /// All that as two sentences. Code stands between backticks.
    pub written: String,
    pub read: String,
}

/// It may have changed since, or lie in another block's shared memory, so it is to be shown at the
/// `tick` at which the writer's warp loaded it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellSource {
    pub cell: CellId,
    pub name: String,
    pub tick: u64,
}

impl CellStory {
    /// In words, for a screen reader.
    pub fn description(&self) -> String {
        let mut sentences = vec![match &self.value {
            Some(value) => format!("`{}` is {value}.", self.name),
            None => format!("`{}` has no value.", self.name),
        }];
        if let Some(past) = &self.past {
            sentences.extend([past.written.clone(), past.read.clone()]);
        }
        if !self.race.is_empty() {
            let sides = self
                .race
                .iter()
                .map(|(site, deed)| format!("{deed} on line {}", site.line));
            sentences.push(format!("A race: {}.", words::list(sides, "and")));
        }
        sentences.join(" ")
    }
}

/// The chosen cell, and the replay that asks about it.
#[derive(Default)]
pub struct Asking {
    cell: Option<CellId>,
    inquiry: Option<Inquiry>,
}

impl Asking {
    pub fn choose(&mut self, cell: Option<CellId>) {
        self.cell = cell;
        self.inquiry.take_if(|inquiry| Some(inquiry.cell) != cell);
    }

    /// Replays for a moment. Nothing if no replay was needed, or else whether it has now arrived.
    pub fn advance(&mut self, moment: &Moment) -> Option<bool> {
        let cell = self.cell?;
        let name_in =
            |trace: &crate::trace::Trace| Some(trace.job().region(cell.region)?.name.clone());
        let stale = self
            .inquiry
            .take_if(|inquiry| !Rc::ptr_eq(&inquiry.trace, &moment.trace));
        // After an edit, its number may be another buffer's.
        let has_moved = stale.is_some_and(|stale| name_in(&stale.trace) != name_in(&moment.trace));
        if has_moved || cell.index >= buffers::length_of(moment, cell.region) {
            self.choose(None);
            return None;
        }
        let inquiry = self
            .inquiry
            .get_or_insert_with(|| Inquiry::new(moment.trace.clone(), cell));
        if inquiry.past(moment.ticks()).is_some() {
            return None;
        }
        Some(inquiry.advance(moment.ticks(), TICKS_BETWEEN_PAUSES))
    }

    pub fn story(&mut self, moment: &Moment, look: &StageLook) -> Option<CellStory> {
        // A short replay is waited for, so that the story does not blink at each step.
        const SLICES: usize = 5;
        for _ in 0..SLICES {
            if self.advance(moment) != Some(false) {
                break;
            }
        }
        let cell = self.cell?;
        let region = moment.trace.job().region(cell.region)?;
        let past = self.inquiry.as_ref()?.past(moment.ticks());
        let is_unset = region.space.is_shared() && past.is_some_and(|past| past.writer.is_none());
        let bits =
            moment
                .memory_of(cell.region)
                .element(cell.region, region.element, cell.index)?;
        let findings = &moment.trace.outcome.journal.findings;
        let race = findings
            .iter()
            .find(|finding| buffers::raced_cell(moment, finding, look.is_veiled) == Some(cell));
        let sides = race.iter().flat_map(|race| &race.accesses);
        Some(CellStory {
            cell,
            name: name(moment, cell, look),
            value: (!is_unset).then(|| region.element.show(bits)),
            past: past.map(|past| told(past, moment, look)),
            race: sides
                .map(|side| (Site::of(side), side.deed.clone()))
                .collect(),
        })
    }
}

fn name(moment: &Moment, cell: CellId, look: &StageLook) -> String {
    let region = moment.trace.job().region(cell.region);
    let shape = buffers::shape_of(moment, cell.region, &look.memory);
    region.map_or(String::new(), |region| region.name.clone()) + &shape.subscript(cell.index)
}

fn visit(moment: &Moment, visitor: Visitor) -> (Site, String) {
    let job = moment.trace.job();
    let Visitor { warp, tick, pc, .. } = visitor;
    let launch = &job.launches[warp.launch as usize];
    let instruction = job.program.at(pc);
    let mut who = visitor.name(job);
    if warp.launch != moment.trace.followed.launch {
        who += &format!(" in `{}`", job.program.kernels[launch.kernel].name);
    }
    let site = Site {
        warp,
        tick,
        line: instruction.line,
        span: instruction.span,
    };
    (site, format!("{who}, line {}", instruction.line))
}

fn told(past: &Past, moment: &Moment, look: &StageLook) -> CellPast {
    const MOST_LISTED: usize = 3;
    let origin = &past.origin;
    let write = past.writer.map(|writer| visit(moment, writer));
    let sources: Vec<_> = origin
        .cells
        .iter()
        .map(|&(cell, tick)| CellSource {
            cell,
            name: name(moment, cell, look),
            tick,
        })
        .collect();
    let readers: Vec<_> = past
        .readers
        .iter()
        .map(|&reader| visit(moment, reader))
        .collect();

    let mut from: Vec<String> = sources
        .iter()
        .take(MOST_LISTED)
        .map(|source| format!("`{}`", source.name))
        .collect();
    match origin.count - from.len() {
        0 if origin.has_more => from.push("what was worked out long before".into()),
        0 => {}
        _ if origin.has_more => from.push("many more".into()),
        more => from.push(format!("{} more", grouped(more as u64))),
    }
    let mut written = match &write {
        None => "No thread has written it.".into(),
        Some((_, who)) if from.is_empty() => format!("Written by {who}."),
        Some((_, who)) => format!("Written by {who}, from {}.", words::list(from, "and")),
    };
    if past.writes > 1 {
        written += &format!(" That is the latest of {}.", count(past.writes, "write"));
    }
    let since = if write.is_some() { " since" } else { "" };
    let read = match (readers.first(), past.reads) {
        (None, _) => format!("Not read{since}."),
        (Some((_, who)), 1) => format!("Read{since} by {who}."),
        (Some((_, who)), reads) => format!("Read {}{since}, first by {who}.", count(reads, "time")),
    };
    CellPast {
        write,
        sources,
        readers,
        written,
        read,
    }
}
