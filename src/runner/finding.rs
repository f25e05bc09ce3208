//! A finding, as the page shows it.

use crate::diagnostic::{SourceLine, Sources, Span};
use crate::host::ProgramFinding;
use crate::machine::{Access, Finding, FindingKind, WarpId};
use serde::{Deserialize, Serialize};

/// A moment of some warp.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    pub warp: WarpId,
    pub tick: u64,
    pub line: SourceLine,
    pub span: Span,
}

impl Site {
    pub(super) fn of(access: &Access) -> Self {
        Self {
            warp: access.warp,
            tick: access.tick,
            line: access.line,
            span: access.span,
        }
    }
}

/// A moment of the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostSite {
    pub steps: u64,
    pub line: SourceLine,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FindingNote {
    pub title: String,
    pub count: u64,
    pub message: String,
    pub hint: String,
    pub caveat: Option<String>,
    /// The independent scheduler is worth a try.
    pub may_be_valid: bool,
    /// In a kernel.
    pub site: Option<Site>,
    /// The two sides of a race, each with who does what.
    pub accesses: Vec<(Site, String)>,
    pub barrier_after: Option<SourceLine>,
    /// In a whole program: the fault itself, or else the launch that has it and that one's number.
    pub host: Option<HostSite>,
    pub launch: Option<u32>,
}

impl FindingNote {
    pub(super) fn new(finding: &Finding, caveat: Option<String>) -> Self {
        let mut accesses = Vec::new();
        for access in &finding.accesses {
            accesses.push((Site::of(access), access.deed.clone()));
        }
        Self {
            title: finding.kind.title().into(),
            count: finding.count,
            message: finding.message.clone(),
            hint: finding.hint.clone(),
            // That is the file's own, whatever was guessed.
            caveat: caveat.filter(|_| finding.kind != FindingKind::BadLaunch),
            may_be_valid: finding.may_be_valid,
            site: Some(Site {
                warp: finding.warp,
                tick: finding.tick,
                line: finding.lines[0],
                span: finding.span,
            }),
            accesses,
            barrier_after: finding.barrier_after,
            host: None,
            launch: None,
        }
    }

    pub(super) fn of_program(finding: &ProgramFinding, sources: &Sources) -> Self {
        let in_launch = finding.in_launch.as_ref();
        Self {
            title: finding.kind.title().into(),
            count: finding.count,
            message: finding.message.clone(),
            hint: finding.hint.clone(),
            host: Some(HostSite {
                steps: finding.step,
                line: sources.line_of(finding.host_span.start),
                span: finding.host_span,
            }),
            launch: in_launch.map(|(launch, _)| *launch),
            ..in_launch.map_or_else(Self::default, |(_, own)| Self::new(own, None))
        }
    }

    /// What the editor marks.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::from_iter(self.accesses.first().map(|(site, _)| site.span));
        spans.extend(self.site.map(|site| site.span));
        spans.extend(self.host.map(|host| host.span));
        spans.dedup();
        spans
    }
}
