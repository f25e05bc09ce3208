//! The faults that a run can show. `docs/findings.md` states the rules.
//!
//! A fault is reported once for each kind and line. A value that comes of a reported fault is
//! *spoiled*, and whatever goes wrong because of it is not reported.

mod bounds;
mod buffers;
mod cells;
mod handover;
mod index;
mod masks;
mod mend;
mod order;
mod overflow;
mod plane;
mod race;
mod saved;
mod shadow;
mod shadows;
mod stop;
mod stray;
mod stuck;
mod swept;
mod undefined;
mod unset;
mod written;

pub use index::{FirstIndex, Keyed, LineSet};
pub(super) use masks::OpenCall;
pub(super) use order::AccessOrder;
pub(super) use overflow::StackLimit;
pub use shadow::AccessKind;
pub(super) use shadows::Shadows;
pub use stray::Fatal;
pub(super) use unset::{Use, ValueMark, ValueMarks};

use super::WarpId;
use super::execute::Step;
use crate::diagnostic::{SourceLine, Span};
use crate::ir::Pc;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    OutOfBounds,
    Misaligned,
    Uninitialized,
    Race,
    DivergentBarrier,
    BadMask,
    UndefinedShuffle,
    DivisionByZero,
    Assertion,
    StepLimit,
    StackOverflow,
    BadLaunch,
    WrongMemory,
    UseAfterFree,
    Unsynchronized,
    BadFormat,
    FailedCall,
}

impl FindingKind {
    /// As scenarios and reports spell it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    pub fn stops_run(self) -> bool {
        matches!(self, Self::StepLimit | Self::StackOverflow)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::OutOfBounds => "Out of bounds",
            Self::Misaligned => "Misaligned access",
            Self::Uninitialized => "Value never set",
            Self::Race => "Data race",
            Self::DivergentBarrier => "Barrier not reached by all",
            Self::BadMask => "Wrong member mask",
            Self::UndefinedShuffle => "Shuffle from a missing lane",
            Self::DivisionByZero => "Division by zero",
            Self::Assertion => "Assertion failed",
            Self::StepLimit => "Run stopped",
            Self::StackOverflow => "Recursion too deep",
            Self::BadLaunch => "Illegal launch",
            Self::WrongMemory => "Wrong kind of memory",
            Self::UseAfterFree => "Use after free",
            Self::Unsynchronized => "Missing synchronization",
            Self::BadFormat => "Wrong format",
            Self::FailedCall => "Failed call",
        }
    }
}

/// A fault of one kind at one place. All but `count` describe the first time that it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub span: Span,
    /// Its own line, or both lines of a race; then those of the calls and values that led there.
    pub lines: Vec<SourceLine>,
    pub warp: WarpId,
    pub lanes: u32,
    /// How many ticks the machine had made before it.
    pub tick: u64,
    /// How many times a thread did this.
    pub count: u64,
    pub message: String,
    pub hint: String,
    /// The code is beyond a stack machine, but may be right on a GPU since Volta.
    pub may_be_valid: bool,
    /// The two sides of a race, the earlier first.
    pub accesses: Vec<Access>,
    /// The line after which a barrier would mend a race.
    pub barrier_after: Option<SourceLine>,
    /// Of an access that fails, or that finds memory unset.
    pub address: Option<u64>,
    /// The lower and the higher line, which differ only for a race.
    place: [SourceLine; 2],
    detail: Detail,
    line_set: LineSet,
}

/// One thread's access to memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub span: Span,
    pub line: SourceLine,
    pub warp: WarpId,
    pub lane: u32,
    pub tick: u64,
    /// Who does what: "lane 3 writes `s[4]`".
    pub deed: String,
    pub address: u64,
    pc: Pc,
}

/// What is needed to revise a finding as the run goes on.
#[derive(Clone, Debug, PartialEq)]
enum Detail {
    None,
    /// The regions that the message names.
    Regions(Vec<usize>),
    /// The value came from a cell of this region.
    Unwritten(usize),
    /// How many of its calls no other lanes have matched.
    Unmatched(u64),
    /// The run would never have ended, whatever its limit.
    Stall,
}

/// What a fault can share with an earlier finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FindingKey {
    Kind(FindingKind),
    Place(FindingKind, [SourceLine; 2]),
    Region(FindingKind, usize),
}

impl Keyed<FindingKey> for Finding {
    fn keys(&self) -> Vec<FindingKey> {
        let region = match &self.detail {
            Detail::Regions(regions) => regions.first(),
            Detail::Unwritten(region) => Some(region),
            _ => None,
        };
        let mut keys = vec![FindingKey::Kind(self.kind), self.key()];
        keys.extend(region.map(|&region| FindingKey::Region(self.kind, region)));
        keys
    }
}

/// Gives a message and a hint.
type Describe<'a> = &'a dyn Fn(&Step) -> (String, String);

impl Step<'_> {
    pub fn who(&self, lanes: u32) -> String {
        self.job.who(self.id, lanes)
    }

    pub fn code(&self) -> String {
        self.program.excerpt(self.pc)
    }

    /// Counts a fault of `lanes` at this instruction. Gives its finding, and whether that is new.
    pub fn report(
        &mut self,
        kind: FindingKind,
        lanes: u32,
        describe: Describe,
    ) -> Option<(&mut Finding, bool)> {
        self.report_with(self.pc, kind, lanes, describe)
    }

    fn first_finding(&mut self, key: FindingKey) -> Option<usize> {
        self.journal.index.find(&self.journal.findings, key)
    }

    /// Counts a fault of `lanes` here as more of an earlier finding, if there is such a one.
    fn count_again(&mut self, lanes: u32, key: FindingKey) -> bool {
        let Some(index) = self.first_finding(key) else {
            return false;
        };
        let known = &mut self.journal.findings[index];
        known.count += u64::from(lanes.count_ones());
        known.add_line(self.program.at(self.pc).line);
        true
    }

    /// Takes back what was said about unwritten cells of a region.
    fn withdraw_unwritten(&mut self, region: usize) {
        let key = FindingKey::Region(FindingKind::Uninitialized, region);
        if let Some(first) = self.first_finding(key) {
            let is_of_region = |finding: &Finding| finding.detail == Detail::Unwritten(region);
            let journal = &mut *self.journal;
            journal
                .index
                .withdraw(&mut journal.findings, first, is_of_region);
        }
    }

    /// Like [`Self::report`], for a fault in which the instruction at `other` has an equal part.
    #[cold]
    fn report_with(
        &mut self,
        other: Pc,
        kind: FindingKind,
        lanes: u32,
        describe: Describe,
    ) -> Option<(&mut Finding, bool)> {
        if self.journal.muted {
            return None;
        }
        let instruction = self.program.at(self.pc);
        let other_line = self.program.at(other).line;
        let place = [
            instruction.line.min(other_line),
            instruction.line.max(other_line),
        ];
        let known = self.first_finding(FindingKey::Place(kind, place));
        if known.is_none() {
            let (message, hint) = describe(self);
            let mut finding = Finding {
                warp: self.id,
                lanes,
                tick: self.tick,
                count: 0,
                place,
                ..Finding::new(kind, instruction.span, place[0], message, hint)
            };
            for line in place {
                finding.add_line(line);
            }
            for pc in [self.pc, other] {
                for call in self.program.calls_of(pc) {
                    finding.add_line(call.line);
                }
            }
            if self.program.routine_at(self.pc).is_some() {
                for activation in self.warp.calls.activations().iter().rev() {
                    finding.add_line(self.program.at(activation.called_at).line);
                    for call in self.program.calls_of(activation.called_at) {
                        finding.add_line(call.line);
                    }
                }
            }
            self.journal.findings.push(finding);
        }
        let findings = &mut self.journal.findings;
        let index = known.unwrap_or(findings.len() - 1);
        findings[index].count += u64::from(lanes.count_ones());
        Some((&mut findings[index], known.is_none()))
    }
}

impl Finding {
    /// One that has happened once, and in no lane.
    pub fn new(
        kind: FindingKind,
        span: Span,
        line: SourceLine,
        message: String,
        hint: String,
    ) -> Self {
        Self {
            kind,
            span,
            lines: vec![line],
            warp: WarpId::default(),
            lanes: 0,
            tick: 0,
            count: 1,
            message,
            hint,
            may_be_valid: false,
            accesses: Vec::new(),
            barrier_after: None,
            address: None,
            place: [line; 2],
            detail: Detail::None,
            line_set: LineSet::default(),
        }
    }

    /// Its kind and its place. It is the same for one fault in different launches.
    pub fn key(&self) -> FindingKey {
        FindingKey::Place(self.kind, self.place)
    }

    pub fn is_stall(&self) -> bool {
        self.detail == Detail::Stall
    }

    /// Counts its ticks from that one on.
    pub(super) fn start_ticks_at(&mut self, first: u64) {
        self.tick -= first;
        for access in &mut self.accesses {
            access.tick -= first;
        }
    }

    pub fn add_line(&mut self, line: SourceLine) {
        self.line_set.add(&mut self.lines, line);
    }
}
