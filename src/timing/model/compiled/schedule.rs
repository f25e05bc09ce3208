//! How long a warp that is alone takes over each block, and which loads it waits for together.

use super::graph::{Kind, Node, NodeId};
use super::prune::Pruned;
use crate::timing::model::{Direction, Rates};
use rustc_hash::FxHashMap;

/// nvcc starts loads early, until so many registers wait for them.
pub const WORDS_IN_FLIGHT: u32 = 16;
/// Each has a warp of its own.
const SCHEDULERS: f64 = 4.0;

pub struct Schedule {
    /// The live nodes, in the order of the code.
    pub order: Vec<NodeId>,
    /// For each node: its share of its block's cycles, and of one wait for memory.
    pub delays: Vec<f64>,
    pub waits: Vec<f64>,
}

/// Its time depends on the caches, so only the run can tell it.
pub fn is_awaited(node: &Node) -> bool {
    node.access().is_some_and(|access| {
        let root = access.extent.root;
        access.direction != Direction::Store && !root.is_shared() && !root.is_constant()
    })
}

impl Schedule {
    pub fn new(pruned: &Pruned, rates: &Rates) -> Self {
        let nodes = &pruned.graph.nodes;
        let mut order: Vec<NodeId> = pruned.live().map(|(id, _)| id).collect();
        order.sort_by_key(|&id| nodes[id].block);
        // The blocks that no jump parts get one number.
        let mut stretches = Vec::new();
        let mut stretch = 0;
        for block in &pruned.graph.blocks {
            stretch += usize::from(block.parted_by.is_none_or(|it| !pruned.is_predicated[it]));
            stretches.push(stretch);
        }
        let stretch_of = |id: NodeId| stretches[nodes[id].block];
        let stretches = Vec::from_iter(order.chunk_by(|&a, &b| stretch_of(a) == stretch_of(b)));
        let mut is_used = vec![false; nodes.len()];
        for &arg in order.iter().flat_map(|&id| &nodes[id].args) {
            is_used[arg] = true;
        }
        Self {
            delays: delays(nodes, &stretches, &is_used, rates),
            waits: waits(pruned, &stretches, &is_used),
            order,
        }
    }
}

/// The longer of a stretch's longest chain, and of issuing all of it.
fn delays(nodes: &[Node], stretches: &[&[NodeId]], is_used: &[bool], rates: &Rates) -> Vec<f64> {
    let mut delays = vec![0.0; nodes.len()];
    let mut ready = vec![0.0f64; nodes.len()];
    let mut start = 0.0;
    for &stretch in stretches {
        let mut end: f64 = start;
        let mut busy = rates.unit_cycles.map(|_| 0.0f64);
        let mut instructions = 0.0;
        let mut jumping = 0.0;
        for &id in stretch {
            let node = &nodes[id];
            let after = node.access().and_then(|access| access.after);
            let inputs = node.args.iter().chain(&after).chain(&node.control);
            let begins = inputs.map(|&input| ready[input]).fold(start, f64::max);
            let latency = match node.access() {
                None => node.price.latency,
                Some(access) if access.direction == Direction::Store || !is_used[id] => 1.0,
                Some(_) if is_awaited(node) => 0.0,
                Some(_) => rates.shared_latency,
            };
            let is_jump =
                matches!(node.kind, Kind::Branch) || node.is_rigid && node.args.is_empty();
            if is_jump {
                jumping += latency;
            }
            ready[id] = begins + if is_jump { 0.0 } else { latency };
            end = end.max(ready[id]);
            let unit = node.price.unit as usize;
            busy[unit] += node.price.instructions * rates.unit_cycles[unit] * SCHEDULERS;
            instructions += node.price.instructions;
        }
        let cycles = busy
            .into_iter()
            .fold(instructions, f64::max)
            .max(end - start)
            + jumping;
        for &id in stretch {
            delays[id] = cycles * nodes[id].price.instructions / instructions.max(1.0);
        }
        start += cycles;
    }
    delays
}

/// A node's level is how many waits for memory come before it. The loads of one level are a batch.
fn waits(pruned: &Pruned, stretches: &[&[NodeId]], is_used: &[bool]) -> Vec<f64> {
    let nodes = &pruned.graph.nodes;
    let is_load = |id: NodeId| is_awaited(&nodes[id]) && is_used[id];
    let mut levels = vec![0u32; nodes.len()];
    let mut batches: FxHashMap<(Option<NodeId>, u32), Vec<NodeId>> = FxHashMap::default();
    let mut highest = 0;
    for &stretch in stretches {
        let mut lowest = highest;
        for &id in stretch {
            let node = &nodes[id];
            let after = node.access().and_then(|access| access.after);
            let mut level = after.map_or(0, |store| levels[store]).max(lowest);
            let is_alias = node.price.instructions == 0.0;
            for &input in node.args.iter().chain(&node.control) {
                level = level.max(levels[input]);
            }
            if is_load(id) {
                let within = pruned.graph.blocks[node.block].within;
                let words = |batch: &Vec<NodeId>| batch.iter().map(|&it| nodes[it].words).sum();
                while batches.get(&(within, level)).map_or(0, words) >= WORDS_IN_FLIGHT {
                    level += 1;
                    lowest = level;
                }
                batches.entry((within, level)).or_default().push(id);
            }
            // What is no instruction waits for nothing.
            if !is_alias {
                highest = highest.max(level);
            }
            levels[id] = level + u32::from(is_load(id));
        }
    }
    let mut waits = vec![0.0; nodes.len()];
    for batch in batches.values() {
        for &id in batch {
            waits[id] = 1.0 / batch.len() as f64;
        }
    }
    waits
}
