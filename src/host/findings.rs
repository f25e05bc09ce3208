//! The faults of a whole program. Each kind is reported once for a line.

use super::world::World;
use crate::diagnostic::{SourceLine, Span};
use crate::machine::{Finding, FindingKey, FindingKind, Keyed, LineSet};

/// So many calls are named among a finding's lines.
const MOST_CALLS: usize = 8;

/// All but `count` describe the first time that it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct ProgramFinding {
    pub kind: FindingKind,
    /// In the kernel, if that is where it happened.
    pub span: Span,
    /// What the host was running: for a fault in a kernel, the launch.
    pub host_span: Span,
    /// Its own line, and then others that had a part in it.
    pub lines: Vec<SourceLine>,
    pub count: u64,
    pub message: String,
    pub hint: String,
    /// How many steps the host had made.
    pub step: u64,
    /// For a fault in a kernel, the launch's number and the machine's own finding.
    pub in_launch: Option<(u32, Finding)>,
    /// The variable or the allocation that it is about.
    subject: Option<u64>,
    line_set: LineSet,
}

/// What a fault can share with an earlier finding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Likeness {
    Line(FindingKind, SourceLine),
    Subject(FindingKind, u64),
    InKernel(FindingKey),
    /// A barrier after this line would mend it.
    Barrier(SourceLine),
    /// Lanes of one warp race on this region, and this is among the lines.
    LanesRace(usize, SourceLine),
}

impl Keyed<Likeness> for ProgramFinding {
    fn keys(&self) -> Vec<Likeness> {
        let mut keys = vec![Likeness::Line(self.kind, self.lines[0])];
        keys.extend(self.subject.map(|it| Likeness::Subject(self.kind, it)));
        if let Some((_, own)) = &self.in_launch {
            keys.push(Likeness::InKernel(own.key()));
            keys.extend(own.barrier_after.map(Likeness::Barrier));
        }
        keys
    }
}

impl ProgramFinding {
    /// It belongs to another place of the host's than the one that is running.
    pub(super) fn move_to(&mut self, span: Span, line: SourceLine) {
        self.span = span;
        self.host_span = span;
        self.lines = vec![line];
    }

    pub fn add_line(&mut self, line: SourceLine) {
        self.line_set.add(&mut self.lines, line);
    }
}

impl World {
    /// The index of the first finding that is like this.
    pub(super) fn finding_like(&mut self, likeness: Likeness) -> Option<usize> {
        self.finding_index.find(&self.findings, likeness)
    }

    /// A fault of the host's line, from its message and its hint. It is not reported yet.
    pub(super) fn new_finding(
        &self,
        kind: FindingKind,
        (message, hint): (String, String),
    ) -> ProgramFinding {
        let span = self.place();
        let mut finding = ProgramFinding {
            kind,
            span,
            host_span: span,
            lines: vec![self.line_of(span)],
            count: 1,
            message,
            hint,
            step: self.step_before(),
            in_launch: None,
            subject: None,
            line_set: LineSet::default(),
        };
        for call in self.places().take(MOST_CALLS) {
            finding.add_line(self.line_of(call));
        }
        finding
    }

    /// Counts a fault of the host's line. `describe` gives its message and its hint.
    pub(super) fn report(
        &mut self,
        kind: FindingKind,
        describe: impl FnOnce(&Self) -> (String, String),
    ) -> &mut ProgramFinding {
        let index = self.finding_here(kind, describe);
        self.findings[index].count += 1;
        &mut self.findings[index]
    }

    /// Likewise, for a fault of one variable or allocation, which `cause` stands for. Other lines
    /// that then do the same to it are part of that finding. Gives its count.
    pub(super) fn report_about(
        &mut self,
        kind: FindingKind,
        cause: u64,
        story: &[Span],
        describe: impl FnOnce(&Self) -> (String, String),
    ) -> u64 {
        let index = match self.finding_like(Likeness::Subject(kind, cause)) {
            Some(index) => index,
            None => self.finding_here(kind, describe),
        };
        let mut places = vec![self.place()];
        if self.findings[index].count == 0 {
            self.findings[index].subject = Some(cause);
            places.extend(story);
        }
        for place in places {
            let line = self.line_of(place);
            self.findings[index].add_line(line);
        }
        self.findings[index].count += 1;
        self.findings[index].count
    }

    /// Takes back a finding that this very call has made, since it has a better one to give.
    pub(super) fn withdraw(&mut self, kind: FindingKind) {
        let span = self.place();
        let last = self.findings.len().saturating_sub(1);
        let is_it = |it: &ProgramFinding| it.kind == kind && it.span == span && it.count == 1;
        self.finding_index.withdraw(&mut self.findings, last, is_it);
    }

    /// The index of this line's finding of a kind. A new one has no count yet.
    fn finding_here(
        &mut self,
        kind: FindingKind,
        describe: impl FnOnce(&Self) -> (String, String),
    ) -> usize {
        let line = self.line_of(self.place());
        let known = self.finding_like(Likeness::Line(kind, line));
        known.unwrap_or_else(|| {
            let mut finding = self.new_finding(kind, describe(self));
            finding.count = 0;
            self.findings.push(finding);
            self.findings.len() - 1
        })
    }
}
