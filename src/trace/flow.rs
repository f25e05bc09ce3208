//! Follows the elements of one region through the registers, to tell what each write was computed
//! from. That is how a scan's network is drawn from the run, whatever the kernel.

use crate::ir::{LANES, Op, Operand, Reg, lanes_of, pointer};
use crate::machine::{Machine, Tick};
use std::collections::HashMap;

/// Up to two elements, each with the level at which it was last written.
pub type Sources = [Option<(u32, u32)>; 2];

#[derive(Debug)]
pub(super) struct Flow {
    pub region: usize,
    /// By warp, bank and index.
    registers: HashMap<(u32, u8, u32), [Sources; LANES]>,
    /// For each element.
    levels: Vec<u32>,
    deepest: u32,
    /// The deepest level before the last barrier.
    floor: u32,
}

fn key(warp: u32, reg: Reg) -> (u32, u8, u32) {
    (warp, reg.bank as u8, reg.index)
}

impl Flow {
    pub fn new(region: usize, elements: u32) -> Self {
        Self {
            region,
            registers: HashMap::new(),
            levels: vec![0; elements as usize],
            deepest: 0,
            floor: 0,
        }
    }

    pub fn pass_barrier(&mut self) {
        self.floor = self.deepest;
    }

    fn register(&mut self, warp: u32, reg: Reg) -> &mut [Sources; LANES] {
        self.registers
            .entry(key(warp, reg))
            .or_insert([Sources::default(); LANES])
    }

    fn sources(&self, warp: u32, operand: Operand, lane: usize) -> Sources {
        let Operand::Reg(reg) = operand else {
            return Sources::default();
        };
        self.registers
            .get(&key(warp, reg))
            .map(|lanes| lanes[lane])
            .unwrap_or_default()
    }

    /// `machine` has just made `tick`.
    pub fn note(&mut self, machine: &Machine, tick: &Tick, op: &Op) {
        let Some(dst) = op.written() else { return };
        let size = machine
            .job
            .region(self.region)
            .map_or(1, |region| region.element.size());
        let mut lanes = *self.register(tick.warp, dst);
        for lane in lanes_of(tick.mask) {
            let detail = machine.lane_detail[lane];
            lanes[lane] = match op {
                Op::Load { .. } if pointer::split(detail).0 == self.region => {
                    let index = (pointer::split(detail).1 / i64::from(size)) as u32;
                    [
                        Some((index, self.levels.get(index as usize).copied().unwrap_or(0))),
                        None,
                    ]
                }
                Op::Shuffle { value, .. } => self.sources(tick.warp, *value, detail as usize),
                Op::Compute { op, args, .. } => {
                    let mut found = Sources::default();
                    for &arg in &args[..op.arity()] {
                        for source in self.sources(tick.warp, arg, lane) {
                            if found[0].is_none() {
                                found[0] = source;
                            } else if found[1].is_none() && source != found[0] {
                                found[1] = source;
                            }
                        }
                    }
                    found
                }
                _ => Sources::default(),
            };
        }
        *self.register(tick.warp, dst) = lanes;
    }

    /// Gives the sources and the level of one lane's write to element `index`.
    pub fn store(&mut self, warp: u32, lane: usize, op: &Op, index: u32) -> (Sources, u32) {
        let (Op::Store { value, .. } | Op::Atomic { value, .. }) = *op else {
            return Default::default();
        };
        let sources = self.sources(warp, value, lane);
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
            self.register(warp, reg)[lane] = [Some((index, level)), None];
        }
        (sources, level)
    }
}
