//! The proof that a block will never end.
//!
//! Either each warp that can run comes back to the same state without changing what the others see,
//! or else the whole block comes back to the same state.

use super::{Journal, Machine, Tick, Warp};
use crate::ir::{Op, Pc, Space, lanes_of, pointer};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// In ticks: how long a warp is tried alone, and how long the whole block.
const MOST_ALONE: u32 = 32_768;
const MOST_TOGETHER: u32 = 131_072;

/// Lanes that go round one loop for ever.
#[derive(Clone, Copy, Debug)]
pub struct Spin {
    pub warp: u32,
    pub lanes: u32,
    /// The loop's first instruction.
    pub opens: Pc,
    /// A cell that they keep reading, and that other threads could write.
    pub polled: Option<u64>,
}

pub struct Stall {
    pub spins: Vec<Spin>,
}

/// What one lane has done since the state that is to come back.
#[derive(Clone, Copy, Default)]
struct Lap {
    /// The `Repeat` of its outermost loop, under how many calls deep that is.
    repeat: Option<(Reverse<u32>, Pc)>,
    /// Whether it was read as if to wait for it, and the address.
    read: Option<(bool, u64)>,
}

/// By warp and lane.
type Laps = BTreeMap<(u32, usize), Lap>;

enum Doubt {
    /// No state came back in time.
    GoesOn,
    /// The warp does what others can see, so it cannot be judged alone.
    Sociable,
}

impl Stall {
    /// Failing that, a warp that seems to make progress.
    pub fn of(machine: &Machine) -> Result<Self, u32> {
        let mut laps = Laps::new();
        for (index, warp) in (0..).zip(&machine.warps) {
            if !warp.is_ready() {
                continue;
            }
            match lap_alone(machine, index) {
                Ok(own) => laps.extend(own),
                Err(Doubt::GoesOn) => return Err(index),
                Err(Doubt::Sociable) => {
                    let laps = lap_together(machine).ok_or(index)?;
                    return Self::of_laps(machine, laps).ok_or(index);
                }
            }
        }
        Self::of_laps(machine, laps).ok_or(machine.running.warp)
    }

    fn of_laps(machine: &Machine, laps: Laps) -> Option<Self> {
        let mut spins: Vec<Spin> = Vec::new();
        for ((warp, lane), lap) in laps {
            let Some((_, repeat)) = lap.repeat else {
                continue;
            };
            let (opens, _) = machine.job.program.loops_around(repeat).next()?;
            let is_same = |spin: &&mut Spin| spin.warp == warp && spin.opens == opens;
            match spins.iter_mut().find(is_same) {
                Some(spin) => spin.lanes |= 1 << lane,
                None => spins.push(Spin {
                    warp,
                    lanes: 1 << lane,
                    opens,
                    polled: lap.read.map(|(_, address)| address),
                }),
            }
        }
        (!spins.is_empty()).then_some(Self { spins })
    }

    pub fn spinning_in(&self, warp: u32) -> u32 {
        let own = self.spins.iter().filter(|spin| spin.warp == warp);
        own.fold(0, |lanes, spin| lanes | spin.lanes)
    }

    /// One that keeps lanes of its warp from running, although they could.
    pub fn starving(&self, machine: &Machine) -> Option<Spin> {
        self.spins.iter().copied().find(|spin| {
            let warp = &machine.warps[spin.warp as usize];
            warp.live() & !warp.parked.blocked() & !self.spinning_in(spin.warp) != 0
        })
    }
}

/// Brent's search for a cycle. `advance` gives the ticks that it has made, and whether the machine
/// is now worth comparing.
fn find_lap(
    mut trial: Machine,
    most: u32,
    advance: impl Fn(&mut Machine, &mut Laps) -> Result<(u32, bool), Doubt>,
    is_same: impl Fn(&Machine, &Machine) -> bool,
) -> Result<Laps, Doubt> {
    let mut kept: Option<Machine> = None;
    let mut laps = Laps::new();
    let mut ticks = 0;
    let mut keeps_until = 0;
    while ticks < most {
        let (made, is_at_rest) = advance(&mut trial, &mut laps)?;
        ticks += made;
        if !is_at_rest {
            continue;
        }
        if (kept.as_ref()).is_some_and(|kept| is_same(kept, &trial) && kept.memory == trial.memory)
        {
            return Ok(laps);
        }
        if ticks >= keeps_until {
            kept = Some(trial.clone());
            laps.clear();
            keeps_until = 2 * ticks;
        }
    }
    Err(Doubt::GoesOn)
}

fn lap_alone(machine: &Machine, warp: u32) -> Result<Laps, Doubt> {
    let advance = |trial: &mut Machine, laps: &mut Laps| {
        trial.running.warp = warp;
        trial.turn_left = 1;
        let tick = tick_noted(trial, laps)?;
        let op = &machine.job.program.at(tick.pc).op;
        let is_instruction = tick.action.is_instruction();
        if !trial.warps[warp as usize].is_ready()
            || is_instruction && has_changed_memory(machine, trial, &tick)
        {
            return Err(Doubt::Sociable);
        }
        Ok((1, is_instruction && matches!(op, Op::Repeat { .. })))
    };
    let is_same =
        |a: &Machine, b: &Machine| a.warps[warp as usize].stands_like(&b.warps[warp as usize]);
    find_lap(machine.trial(), MOST_ALONE, advance, is_same)
}

fn lap_together(machine: &Machine) -> Option<Laps> {
    let advance = |trial: &mut Machine, laps: &mut Laps| {
        tick_noted(trial, laps)?;
        Ok((1, trial.turn_left == 0))
    };
    let is_same = |a: &Machine, b: &Machine| {
        a.running == b.running && a.fallback == b.fallback && a.warps == b.warps
    };
    find_lap(machine.trial(), MOST_TOGETHER, advance, is_same).ok()
}

fn tick_noted(trial: &mut Machine, laps: &mut Laps) -> Result<Tick, Doubt> {
    let tick = trial.tick(&mut Journal::muted()).ok_or(Doubt::GoesOn)?;
    let program = &trial.job.program;
    let op = &program.at(tick.pc).op;
    if !tick.action.is_instruction() {
        return Ok(tick);
    } else if trial.stopped || op.reads_clock() {
        return Err(Doubt::GoesOn);
    }
    let is_repeat = matches!(op, Op::Repeat { .. });
    if !is_repeat && !op.transfer().is_some_and(|access| access.reads) {
        return Ok(tick);
    }
    for lane in lanes_of(tick.mask) {
        let lap = laps.entry((tick.warp, lane)).or_default();
        let address = trial.lane_detail[lane];
        if is_repeat {
            let calls = trial.warps[tick.warp as usize].calls.depth();
            lap.repeat = lap.repeat.max(Some((Reverse(calls), tick.pc)));
        } else if is_common(trial, address) {
            let polls = program.polls_at(tick.pc);
            if lap.read.is_none_or(|(polled, _)| polls && !polled) {
                lap.read = Some((polls, address));
            }
        }
    }
    Ok(tick)
}

/// Whether other threads can write there.
pub fn is_common(machine: &Machine, address: u64) -> bool {
    let region = machine.job.region(pointer::split(address).0);
    region.is_some_and(|region| region.space == Space::Global || region.space.is_shared())
}

fn has_changed_memory(before: &Machine, trial: &Machine, tick: &Tick) -> bool {
    for (offset, ty, _) in before.job.program.at(tick.pc).op.stored() {
        for lane in lanes_of(tick.mask) {
            let address = trial.lane_detail[lane].wrapping_add(offset.into());
            if is_common(before, address)
                && trial.memory.load(address, ty, 0) != before.memory.load(address, ty, 0)
            {
                return true;
            }
        }
    }
    false
}

impl Warp {
    /// But for the counts that decide when its groups take turns.
    fn stands_like(&self, other: &Warp) -> bool {
        self.stack == other.stack
            && self.registers == other.registers
            && self.parked.groups == other.parked.groups
            && self.calls == other.calls
            && self.saved == other.saved
    }
}
