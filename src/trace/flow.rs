//! Follows the elements of one region through the registers, to tell what each write was computed
//! from. That is how a scan's network is drawn from the run, whatever the kernel.

use super::shadow::{Owner, ShadowValues};
use crate::ir::{Op, Operand, lanes_of, pointer};
use crate::machine::{Machine, Tick};

/// Up to two elements, each with the level at which it was last written.
pub type Sources = [Option<(u32, u32)>; 2];

#[derive(Debug)]
pub(super) struct Flow {
    pub region: usize,
    registers: ShadowValues<Sources>,
    /// For each element.
    levels: Vec<u32>,
    deepest: u32,
    /// The deepest level before the last barrier.
    floor: u32,
}

/// The first two different ones are kept.
fn merge(found: &mut Sources, more: Sources) {
    for source in more {
        if found[0].is_none() {
            found[0] = source;
        } else if found[1].is_none() && source != found[0] {
            found[1] = source;
        }
    }
}

impl Flow {
    pub fn new(region: usize, elements: u32) -> Self {
        Self {
            region,
            registers: ShadowValues::default(),
            levels: vec![0; elements as usize],
            deepest: 0,
            floor: 0,
        }
    }

    pub fn pass_barrier(&mut self) {
        self.floor = self.deepest;
    }

    /// `machine` has just made `tick`.
    pub fn note(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        let owner = Owner::of(machine, tick);
        if op.is_load() {
            return self.load(machine, tick, op);
        }
        let Some(dst) = op.written() else { return };
        let mut lanes = *self.registers.register(owner, dst);
        for lane in lanes_of(tick.mask) {
            let detail = machine.lane_detail[lane];
            lanes[lane] = match op {
                Op::Shuffle { value, .. } => self.registers.in_lane(owner, *value, detail as usize),
                _ => Sources::default(),
            };
        }
        if let Op::Compute { op, args, .. } = op {
            for &arg in &args[..op.arity()] {
                let Some(operands) = self.registers.of(owner, arg) else {
                    continue;
                };
                for lane in lanes_of(tick.mask) {
                    merge(&mut lanes[lane], operands[lane]);
                }
            }
        }
        *self.registers.register(owner, dst) = lanes;
    }

    fn load(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        let size = machine
            .job
            .region(self.region)
            .map_or(1, |region| region.element.size());
        for (part, _, dst) in op.loaded() {
            let lanes = self.registers.register(Owner::of(machine, tick), dst);
            for lane in lanes_of(tick.mask) {
                let (region, offset) = pointer::split(machine.lane_detail[lane]);
                let index = ((offset + i64::from(part)) / i64::from(size)) as u32;
                let level = self.levels.get(index as usize).copied().unwrap_or(0);
                lanes[lane] = [(region == self.region).then_some((index, level)), None];
            }
        }
    }

    /// Gives the sources and the level of one lane's write of `value` to element `index`.
    pub fn store(
        &mut self,
        owner: Owner,
        lane: usize,
        value: Operand,
        index: u32,
    ) -> (Sources, u32) {
        let sources = self.registers.in_lane(owner, value, lane);
        let level = sources
            .iter()
            .flatten()
            .map(|source| source.1)
            .fold(self.floor, u32::max)
            + 1;
        self.levels[index as usize] = level;
        self.deepest = self.deepest.max(level);
        // A running total that stays in its register goes on from the element that it was put in.
        if let Operand::Reg(reg) = value {
            self.registers.register(owner, reg)[lane] = [Some((index, level)), None];
        }
        (sources, level)
    }
}
