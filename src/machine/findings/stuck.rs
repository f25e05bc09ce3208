//! Who waits for whom, in a block that will never end.

use super::stop::Told;
use crate::ir::{Pc, Space, pointer};
use crate::machine::stall::{Spin, Stall};
use crate::machine::{Machine, Wait, WarpId};
use crate::words::{self, verb_for};

/// More would make the sentence too long to read.
const MOST_NAMED: usize = 2;

impl Machine {
    pub(super) fn tell_stall(&self, stall: &Stall) -> Told {
        let first = stall.starving(self).unwrap_or(stall.spins[0]);
        let mut clauses = vec![self.tell_spin(first, "this loop")];
        clauses.extend(self.tell_waiters(stall, first).take(MOST_NAMED));
        let mut loops = vec![first.opens];
        for &spin in &stall.spins {
            if !loops.contains(&spin.opens) && loops.len() <= MOST_NAMED {
                loops.push(spin.opens);
                let line = self.job.program.at(spin.opens).line;
                clauses.push(self.tell_spin(spin, &format!("the loop on line {line}")));
            }
        }
        clauses.extend(self.tell_barrier(stall));
        let hint = match first.polled {
            Some(address) if self.later_block_could_write(address) => {
                "some thread that can still run must change it. Blocks run one after another here, \
                 and a GPU does not promise more, so never wait for a later block"
            }
            Some(_) => "some thread that can still run must change it, or the loop must move on",
            None => {
                "a trip through the loop changes nothing: see that its condition can turn false"
            }
        };
        Told {
            warp: first.warp,
            lanes: first.lanes,
            pc: first.opens,
            how: format!("since nothing changes any more: {}", clauses.join("; ")),
            hint,
        }
    }

    fn name_lanes(&self, warp: u32, lanes: u32) -> String {
        self.job.who(
            WarpId {
                warp,
                ..self.running
            },
            lanes,
        )
    }

    fn tell_spin(&self, spin: Spin, place: &str) -> String {
        let who = self.name_lanes(spin.warp, spin.lanes);
        match spin.polled {
            Some(address) => format!(
                "{who} {} in {place} for `{}` to change",
                verb_for(spin.lanes, "wait"),
                self.job.describe_pointer(address)
            ),
            None => format!(
                "{who} {} round {place} for ever",
                verb_for(spin.lanes, "go")
            ),
        }
    }

    /// The other lanes of a spin's own warp.
    fn tell_waiters(&self, stall: &Stall, spin: Spin) -> impl Iterator<Item = String> {
        let spinning = stall.spinning_in(spin.warp);
        let standings = self.warps[spin.warp as usize].standings().into_iter();
        let waiting = standings.filter(move |standing| standing.lanes & !spinning != 0);
        waiting.map(move |standing| {
            let lanes = standing.lanes & !spinning;
            let whom = match spin.lanes.count_ones() {
                1 => words::lanes(spin.lanes),
                _ => "them".into(),
            };
            let place = match standing.wait {
                Some(Wait::Call { .. } | Wait::Barrier) => "at",
                _ => "before",
            };
            let pc = self.next_instruction(standing.place);
            format!(
                "{} {} for {whom} {place} line {}",
                words::lanes(lanes),
                verb_for(lanes, "wait"),
                self.job.program.at(pc).line
            )
        })
    }

    fn next_instruction(&self, from: Pc) -> Pc {
        let program = &self.job.program;
        let mut later = from..program.code.len() as Pc;
        later
            .find(|&pc| !program.at(pc).op.is_marker())
            .unwrap_or(from)
    }

    /// The warps that wait for the spinning ones at a barrier.
    fn tell_barrier(&self, stall: &Stall) -> Option<String> {
        let mut barriers = Vec::new();
        for (index, warp) in (0..).zip(&self.warps) {
            barriers.extend(warp.waiting_at().filter(|_| stall.spinning_in(index) == 0));
        }
        let line = self.job.program.at(barriers.first()?.0).line;
        let who = match barriers.len() {
            1 => "another warp waits".into(),
            several => format!("{several} other warps wait"),
        };
        Some(format!("{who} at the barrier on line {line}"))
    }

    fn later_block_could_write(&self, address: u64) -> bool {
        let region = self.job.region(pointer::split(address).0);
        region.is_some_and(|region| region.space == Space::Global)
            && u64::from(self.running.block) + 1 < self.launch().grid.count()
    }
}
