//! How many registers nvcc would give a thread.

use super::graph::{Kind, NodeId};
use super::prune::Pruned;
use super::schedule::{WORDS_IN_FLIGHT, is_awaited};

const FEWEST: u32 = 16;
/// With these, a multiprocessor can be full. nvcc goes past them only for values that it must keep.
const USUAL: u32 = 32;
const MOST: u32 = 255;
/// For addresses on their way, and nvcc's own.
const SPARE: u32 = 6;
/// Rather than keep more indices than this, nvcc works them out again.
const MOST_FOR_INDICES: i32 = 12;

/// `order` has the live nodes, in the order of the code.
pub fn estimate(pruned: &Pruned, order: &[NodeId]) -> u32 {
    let nodes = &pruned.graph.nodes;
    let last_uses = last_uses(pruned, order);
    // At each place, how the words of indices and of other values change.
    let mut changes = vec![[0i32; 2]; order.len() + 1];
    let mut is_index = vec![false; nodes.len()];
    let mut loaded = 0;
    for (place, &id) in order.iter().enumerate() {
        let node = &nodes[id];
        let is_source = matches!(node.kind, Kind::Pure(_) | Kind::Other) || node.is_stepping;
        let mut earlier = node.args.iter().filter(|&&arg| arg < id);
        is_index[id] = is_source && earlier.all(|&arg| is_index[arg]);
        let kind = usize::from(!is_index[id]);
        let last = last_uses[id].max(place);
        changes[place][kind] += node.words as i32;
        changes[last][kind] -= node.words as i32;
        loaded += if is_awaited(node) { node.words } else { 0 };
    }
    let mut live = [0; 2];
    let mut most = 0;
    for [indices, others] in changes {
        live = [live[0] + indices, live[1] + others];
        most = most.max(live[0].min(MOST_FOR_INDICES) + live[1]);
    }
    let needed = most as u32 + SPARE;
    let wanted = (needed + loaded.min(WORDS_IN_FLIGHT)).min(USUAL);
    needed.max(wanted).clamp(FEWEST, MOST)
}

/// For each node, a place in `order`. What a loop uses lasts to that loop's end.
fn last_uses(pruned: &Pruned, order: &[NodeId]) -> Vec<usize> {
    let nodes = &pruned.graph.nodes;
    let loop_around = |id: NodeId| pruned.graph.blocks[nodes[id].block].within;
    let mut last_uses = vec![0; nodes.len()];
    let mut loop_ends = vec![0; nodes.len()];
    for (place, &id) in order.iter().enumerate() {
        for around in std::iter::successors(loop_around(id), |&it| loop_around(it)) {
            loop_ends[around] = place;
        }
    }
    for (place, &id) in order.iter().enumerate() {
        let is_carried = matches!(nodes[id].kind, Kind::Carried);
        if is_carried && let Some(around) = loop_around(id) {
            last_uses[id] = loop_ends[around];
        }
        // A carried value takes over the register of what it starts as, and of what it becomes.
        for &arg in nodes[id].args.iter().filter(|_| !is_carried) {
            let around = std::iter::successors(loop_around(id), |&it| loop_around(it));
            let outermost = around
                .take_while(|&it| nodes[arg].block <= nodes[it].block)
                .last();
            last_uses[arg] = last_uses[arg].max(outermost.map_or(place, |it| loop_ends[it]));
        }
    }
    last_uses
}
