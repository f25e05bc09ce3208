//! What a run's ticks add up to: in all, for each warp, and for each instruction.

use super::Totals;
use crate::ir::LANES;
use crate::machine::{Action, Cost, Journal, Machine, Meter, Tick};

#[derive(Default)]
pub struct Counts {
    pub totals: Totals,
    pub warps: u64,
    pub split_warps: u64,
    pub longest_warp: u64,
    by_instruction: Vec<Count>,
    /// Of the current block.
    pub by_warp: Vec<Totals>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    /// Ordinary instructions of all 32 lanes. Most are, and then need no other number.
    plain: u64,
    others: Totals,
}

impl Count {
    fn totals(mut self, cycles_each: u64) -> Totals {
        let cycles = self.plain * cycles_each;
        self.others.add(Totals {
            cycles,
            busy_slots: cycles * LANES as u64,
            splits: 0,
        });
        self.others
    }
}

/// Adds a tick to its turn's count, and to its instruction's, where a free one counts as a cycle.
#[inline(always)]
fn count(tick: Tick, turn: &mut Count, by_instruction: &mut [Count]) {
    if !tick.action.is_instruction() {
        return;
    }
    let own = &mut by_instruction[tick.pc as usize];
    if tick.mask == !0 && matches!(tick.action, Action::Instruction | Action::Agree) {
        turn.plain += 1;
        own.plain += 1;
        return;
    }
    let mut totals = Totals {
        cycles: tick.cycles.into(),
        busy_slots: tick.busy_slots,
        splits: u64::from(matches!(tick.action, Action::Split)),
    };
    turn.others.add(totals);
    if tick.cycles == 0 {
        totals.cycles = 1;
        totals.busy_slots = tick.mask.count_ones().into();
    }
    own.others.add(totals);
}

impl Counts {
    pub fn new(instructions: usize) -> Self {
        Self {
            by_instruction: vec![Count::default(); instructions],
            ..Self::default()
        }
    }

    /// Like [`Machine::run`].
    #[inline(never)]
    pub fn run(
        &mut self,
        machine: &mut Machine,
        journal: &mut Journal,
        most: u32,
        meter: &mut impl Meter,
    ) -> u32 {
        let mut turn = Count::default();
        let by_instruction = &mut self.by_instruction[..];
        let made = machine.run_metered(
            journal,
            most,
            meter,
            #[inline(always)]
            |tick| count(tick, &mut turn, by_instruction),
        );
        self.end_turn(turn, machine.running.warp, machine.job.cost);
        made
    }

    /// One that was made elsewhere.
    pub fn add(&mut self, tick: Tick, cost: Cost) {
        let mut turn = Count::default();
        count(tick, &mut turn, &mut self.by_instruction);
        self.end_turn(turn, tick.warp, cost);
    }

    #[inline(always)]
    fn end_turn(&mut self, turn: Count, warp: u32, cost: Cost) {
        self.by_warp.as_mut_slice()[warp as usize].add(turn.totals(cost.of_instruction().into()));
    }

    pub fn end_block(&mut self) {
        for warp in &self.by_warp {
            self.totals.add(*warp);
            self.warps += 1;
            self.longest_warp = self.longest_warp.max(warp.cycles);
            self.split_warps += u64::from(warp.splits > 0);
        }
    }

    pub fn by_instruction(&self) -> Vec<Totals> {
        self.by_instruction.iter().map(|it| it.totals(1)).collect()
    }
}
