//! What a run leaves behind besides memory: its findings and its printed text.

use super::findings::{AccessOrder, Fatal, FindingKey, FirstIndex, OpenCall, Shadows, ValueMarks};
use super::{Finding, Machine, Touched};

pub const MAX_PRINTED_BYTES: usize = 1 << 20;

/// Kept on a run's first pass only. It never affects execution.
#[derive(Debug, Default)]
pub struct Journal {
    pub findings: Vec<Finding>,
    pub(super) index: FirstIndex<FindingKey>,
    pub printed: String,
    pub printed_was_cut: bool,
    /// The tick of each `printf`, and how long the text was after it.
    print_marks: Vec<(u64, usize)>,
    pub(super) muted: bool,
    /// The launch and the block that the checks below are at.
    block: Option<(u32, u32)>,
    pub(super) marks: ValueMarks,
    pub(super) order: AccessOrder,
    pub(super) shadows: Shadows,
    pub(super) touched: Touched,
    /// The first fault at which a GPU would have given up.
    pub(super) fatal: Option<Fatal>,
    /// A write was dropped, so what the kernel should have set may be unset.
    pub(super) has_lost_writes: bool,
    pub(super) open_calls: Vec<OpenCall>,
}

impl Journal {
    /// A journal that keeps nothing, for replays.
    pub fn muted() -> Self {
        Self {
            muted: true,
            ..Self::default()
        }
    }

    /// Without what only the checks needed, which can be large.
    pub fn closed(self) -> Self {
        Self {
            index: FirstIndex::default(),
            marks: ValueMarks::default(),
            order: AccessOrder::default(),
            shadows: Shadows::default(),
            ..self
        }
    }

    /// Keeps the checks at the block that `machine` is about to run.
    #[inline(always)]
    pub(super) fn follow(&mut self, machine: &Machine) {
        let here = machine.running;
        if !self.muted
            && !matches!(
                self.block,
                Some((launch, block)) if launch == here.launch && block == here.block
            )
        {
            self.start_block(machine);
        }
    }

    fn start_block(&mut self, machine: &Machine) {
        let here = machine.running;
        if self.block.is_none_or(|(launch, _)| launch != here.launch) {
            self.order = AccessOrder::of_launch(machine);
            self.shadows.start_launch(machine);
        }
        self.block = Some((here.launch, here.block));
        self.order.start_block(machine.ticks, machine.warps.len());
        self.marks
            .start_block(machine.warps.len(), machine.job.program.regions.len());
        let launch = machine.launch();
        let program = &machine.job.program;
        for &parameter in &launch.unset_args {
            self.marks
                .mark_parameter(program, &program.kernels[launch.kernel], parameter);
        }
        self.open_calls.clear();
    }

    /// The next block that runs is the first of another launch.
    pub(super) fn end_launch(&mut self) {
        self.block = None;
        self.index = FirstIndex::default();
        self.marks.excused.clear();
    }

    pub(super) fn take_printed(&mut self) -> String {
        self.print_marks.clear();
        std::mem::take(&mut self.printed)
    }

    pub(super) fn takes_text(&self) -> bool {
        !self.muted && !self.printed_was_cut
    }

    pub(super) fn print(&mut self, tick: u64, text: &str) {
        let room = MAX_PRINTED_BYTES - self.printed.len();
        let kept = (0..=text.len().min(room))
            .rfind(|&end| text.is_char_boundary(end))
            .unwrap_or(0);
        self.printed_was_cut |= kept < text.len();
        if kept > 0 {
            self.printed.push_str(&text[..kept]);
            self.print_marks.pop_if(|(last, _)| *last == tick);
            self.print_marks.push((tick, self.printed.len()));
        }
    }

    /// What had been printed once the machine had made `ticks` ticks.
    pub fn printed_after(&self, ticks: u64) -> &str {
        let marks =
            &self.print_marks[..self.print_marks.partition_point(|&(tick, _)| tick < ticks)];
        &self.printed[..marks.last().map_or(0, |&(_, length)| length)]
    }
}
