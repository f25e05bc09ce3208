//! What a run leaves behind besides memory: its findings and its printed text.

use super::WarpId;
use crate::diagnostic::Span;
use serde::{Deserialize, Serialize};

pub const MAX_PRINTED_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

impl FindingKind {
    /// As scenarios and reports spell it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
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
        }
    }
}

/// A fault of one kind at one place. All but `count` describe the first time that it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: FindingKind,
    pub span: Span,
    pub lines: Vec<u32>,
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
}

/// Kept on a run's first pass only. It never affects execution.
#[derive(Debug, Default)]
pub struct Journal {
    pub findings: Vec<Finding>,
    pub printed: String,
    pub printed_was_cut: bool,
    /// The tick of each `printf`, and how long the text was after it.
    print_marks: Vec<(u64, usize)>,
    muted: bool,
}

impl Journal {
    /// A journal that keeps nothing, for replays.
    pub fn muted() -> Self {
        Self { muted: true, ..Self::default() }
    }

    /// Counts a fault, and has it described if it is the first of its kind at its place.
    pub(super) fn report(
        &mut self,
        kind: FindingKind,
        span: Span,
        lanes: u32,
        describe: impl FnOnce() -> Finding,
    ) {
        if self.muted {
            return;
        }
        match self.findings.iter_mut().find(|known| known.kind == kind && known.span == span) {
            Some(known) => known.count += u64::from(lanes.count_ones()),
            None => self.findings.push(describe()),
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        !self.muted && !self.printed_was_cut
    }

    pub(super) fn print(&mut self, tick: u64, text: &str) {
        let room = MAX_PRINTED_BYTES - self.printed.len();
        let kept = (0..=text.len().min(room)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        self.printed_was_cut |= kept < text.len();
        if kept > 0 {
            self.printed.push_str(&text[..kept]);
            self.print_marks.pop_if(|(last, _)| *last == tick);
            self.print_marks.push((tick, self.printed.len()));
        }
    }

    /// What had been printed once the machine had made `ticks` ticks.
    pub fn printed_after(&self, ticks: u64) -> &str {
        let marks = &self.print_marks[..self.print_marks.partition_point(|&(tick, _)| tick < ticks)];
        &self.printed[..marks.last().map_or(0, |&(_, length)| length)]
    }
}
