//! Two threads touch one byte, one of them with a plain write, and nothing orders them.

use super::mend::{self, Distance};
use super::order::{self, AccessOrder, Stamp};
use super::shadow::{Clash, Probe};
use super::{Access, AccessKind, FindingKind, Step};
use crate::ir::{Pc, Program, lanes_where};
use crate::machine::WarpId;
use crate::machine::memory::Reach;

impl Step<'_> {
    /// Gives the lanes that race. `changed` are those whose write changed what memory held.
    #[inline(always)]
    pub fn check_order(&mut self, reach: &Reach, touch: AccessKind, changed: u32) -> u32 {
        let can_race =
            self.journal.shadows.can_race(reach, self.memory) && self.tick <= order::LAST_TICK;
        if can_race {
            self.find_races(reach, touch, changed)
        } else {
            0
        }
    }

    #[inline(always)]
    fn find_races(&mut self, reach: &Reach, touch: AccessKind, changed: u32) -> u32 {
        if self.journal.order.handovers.is_some() {
            self.hand_over(reach);
        }
        let order = &self.journal.order;
        let probe = Probe {
            reach,
            order,
            horizon: order.horizon(self.id.warp, reach.space.is_shared()),
            stamp: order::stamp(self.tick, self.pc, reach.first_thread),
        };
        let shadow = self.journal.shadows.of(reach.region);
        match shadow.probe(&probe, touch, changed) {
            Some(clashes) => self.report_races(clashes, touch),
            None => 0,
        }
    }

    fn report_races(&mut self, clashes: [Clash; 3], touch: AccessKind) -> u32 {
        let raced = clashes[0].lanes | clashes[1].lanes | clashes[2].lanes;
        if raced != 0 {
            let mut counted = 0;
            for (clash, earlier) in
                clashes
                    .into_iter()
                    .zip([AccessKind::Read, AccessKind::Write, AccessKind::Atomic])
            {
                if clash.lanes != 0 {
                    self.report_race(clash, [earlier, touch], counted);
                    counted |= clash.lanes;
                }
            }
        }
        raced
    }

    /// The lanes of `counted` have been counted for another race of this instruction.
    #[cold]
    fn report_race(&mut self, clash: Clash, touches: [AccessKind; 2], counted: u32) {
        let order = &self.journal.order;
        let thread = self.thread(clash.lane);
        let other_pc = order::pc_of(clash.earlier);
        let threads = [order::thread_of(clash.earlier), thread];
        if order.missed.is_some()
            && order.block_of(clash.earlier) == self.id.block as usize
            && follows_from_missed_barrier(order, self.program, threads, [other_pc, self.pc])
        {
            return;
        }
        let index = match self.report_with(other_pc, FindingKind::Race, clash.lanes, &|_| {
            Default::default()
        }) {
            Some((_, true)) => self.journal.findings.len() - 1,
            Some((finding, false)) => {
                finding.count -= u64::from((clash.lanes & counted).count_ones());
                return;
            }
            None => return,
        };
        let start = self.detail[clash.lane];
        let address = start + u64::from(clash.offset);
        let first = self.access(clash.earlier, touches[0], address);
        let second = self.access(
            order::stamp(self.tick, self.pc, thread),
            touches[1],
            address,
        );
        let distance = match (
            first.warp.block == second.warp.block,
            first.warp == second.warp,
        ) {
            (false, _) => Distance::Blocks,
            (true, false) => Distance::Warps,
            (true, true) => Distance::Lanes,
        };
        let is_contested =
            lanes_where(self.mask, |lane| self.detail[lane] == start).count_ones() > 1;
        let is_contested = is_contested && touches[1] == AccessKind::Write;
        let finding = &mut self.journal.findings[index];
        finding.message = format!(
            "{} on line {}, and {} on line {}, with nothing to order the two",
            first.deed, first.line, second.deed, second.line
        );
        (finding.hint, finding.barrier_after) = mend::race(
            self.program,
            [first.pc, second.pc],
            touches,
            distance,
            is_contested,
        );
        if let Some(gap) = self.journal.order.gap(self.program, clash.earlier, thread) {
            finding.hint += &format!(". {}", gap.hint(self.program));
        }
        finding.accesses = vec![first, second];
    }

    fn access(&self, stamp: Stamp, touch: AccessKind, address: u64) -> Access {
        let thread = order::thread_of(stamp);
        let size = self.job.warp_size;
        let pc = order::pc_of(stamp);
        let warp = WarpId {
            block: self.journal.order.block_of(stamp) as u32,
            warp: thread / size,
            ..self.id
        };
        let lane = thread % size;
        let instruction = self.program.at(pc);
        let deed = format!(
            "{} {} `{}`",
            self.job.who(warp, 1 << lane),
            touch.verb(),
            self.job.describe_pointer(address)
        );
        Access {
            span: instruction.span,
            line: instruction.line,
            warp,
            lane,
            tick: order::tick_of(stamp),
            deed,
            address,
            pc,
        }
    }

    /// `lanes` have missed the barrier or the `__syncwarp` at `pc`. The races that it would have
    /// prevented are withdrawn, and later ones will not be reported.
    #[cold]
    pub fn fall_out_of_step(&mut self, lanes: u32) {
        if self.journal.muted {
            return;
        }
        let order = &mut self.journal.order;
        let program = self.program;
        let id = self.id;
        let size = self.job.warp_size;
        let is_news = order.fall_out_of_step(id.warp, lanes);
        if order.missed.is_none_or(|(known, _)| self.pc < known) {
            let outermost = program.loops_around(self.pc).last();
            order.missed = Some((self.pc, outermost.map_or(self.pc, |(start, _)| start)));
        } else if !is_news {
            return;
        }
        let findings = &mut self.journal.findings;
        let is_here = |warp: WarpId| (warp.launch, warp.block) == (id.launch, id.block);
        let first_here = findings.partition_point(|finding| !is_here(finding.warp));
        self.journal
            .index
            .withdraw(findings, first_here, |finding| {
                let [first, second] = &finding.accesses[..] else {
                    return false;
                };
                let threads = [first, second].map(|access| access.warp.warp * size + access.lane);
                is_here(first.warp)
                    && follows_from_missed_barrier(order, program, threads, [first.pc, second.pc])
            });
    }
}

/// Whether a barrier that one of two threads of this block missed might have come between their accesses.
fn follows_from_missed_barrier(
    order: &AccessOrder,
    program: &Program,
    threads: [u32; 2],
    [a, b]: [Pc; 2],
) -> bool {
    let Some((barrier, loop_start)) = order.missed else {
        return false;
    };
    let is_one_statement = program.at(a).line == program.at(b).line && loop_start == barrier;
    threads.iter().any(|&thread| order.is_out_of_step(thread))
        && a.max(b) >= loop_start
        && !is_one_statement
}
