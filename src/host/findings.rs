//! The faults of a whole program. Each kind is reported once for a line.

use super::world::World;
use crate::diagnostic::{SourceLine, Span};
use crate::machine::{Finding, FindingKind};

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
}

impl ProgramFinding {
    /// It belongs to another place of the host's than the one that is running.
    pub(super) fn move_to(&mut self, span: Span, line: SourceLine) {
        self.span = span;
        self.host_span = span;
        self.lines = vec![line];
    }

    pub fn add_line(&mut self, line: SourceLine) {
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }
}

impl World {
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
        let is_same = |it: &&(u64, usize)| it.0 == cause && self.findings[it.1].kind == kind;
        let index = match self.causes.iter().find(is_same) {
            Some(&(_, index)) => index,
            None => self.finding_here(kind, describe),
        };
        let mut places = vec![self.place()];
        if self.findings[index].count == 0 {
            self.causes.push((cause, index));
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
        self.findings
            .pop_if(|last| last.kind == kind && last.span == span && last.count == 1);
        let count = self.findings.len();
        self.causes.retain(|&(_, index)| index < count);
    }

    /// The index of this line's finding of a kind. A new one has no count yet.
    fn finding_here(
        &mut self,
        kind: FindingKind,
        describe: impl FnOnce(&Self) -> (String, String),
    ) -> usize {
        let line = self.line_of(self.place());
        let is_same = |known: &ProgramFinding| known.kind == kind && known.lines[0] == line;
        self.findings.iter().position(is_same).unwrap_or_else(|| {
            let mut finding = self.new_finding(kind, describe(self));
            finding.count = 0;
            self.findings.push(finding);
            self.findings.len() - 1
        })
    }
}
