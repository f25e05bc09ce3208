//! Takes out of a graph what is never used, and joins what a GPU does in one instruction.

use super::graph::{Graph, Kind, Node, NodeId};
use super::memory::Root;
use super::prices;
use crate::ir::{Arith, Scalar};
use crate::timing::model::Direction;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// nvcc predicates a branch whose sides have no more instructions than this.
const PREDICATED_SIDE: f64 = 8.0;
const WIDEST_ACCESS: u32 = 16;

pub struct Pruned {
    pub graph: Graph,
    /// For each node. An access that has become a register's is live, but free.
    pub is_live: Vec<bool>,
    /// Of a branch: it needs no jump.
    pub is_predicated: Vec<bool>,
}

impl Pruned {
    pub fn new(graph: Graph, overwritten: &[NodeId]) -> Self {
        let count = graph.nodes.len();
        let mut pruned = Self {
            graph,
            is_live: vec![false; count],
            is_predicated: vec![false; count],
        };
        pruned.find_live(&overwritten.iter().copied().collect());
        pruned.keep_in_registers();
        pruned.widen_accesses();
        pruned.fuse();
        pruned.predicate();
        pruned
    }

    pub fn live(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        let nodes = self.graph.nodes.iter().enumerate();
        nodes.filter(|&(id, _)| self.is_live[id])
    }

    fn find_live(&mut self, overwritten: &FxHashSet<NodeId>) {
        let nodes = &self.graph.nodes;
        let mut wanted = Vec::new();
        // A store to a local variable matters only if something may load it.
        let mut local_stores: FxHashMap<Root, Vec<NodeId>> = FxHashMap::default();
        for (id, node) in nodes.iter().enumerate() {
            if overwritten.contains(&id) {
                continue;
            } else if node.has_effect {
                wanted.push(id);
            } else if let Some(access) = node.access().filter(|it| it.direction != Direction::Load)
            {
                local_stores.entry(access.extent.root).or_default().push(id);
            }
        }
        while let Some(id) = wanted.pop() {
            if std::mem::replace(&mut self.is_live[id], true) {
                continue;
            }
            let node = &nodes[id];
            wanted.extend(node.args.iter().chain(&node.control));
            let load = node.access().filter(|it| it.direction == Direction::Load);
            match load.map(|load| load.extent.root) {
                Some(Root::Unknown | Root::Choice) => {
                    wanted.extend(local_stores.drain().flat_map(|(_, stores)| stores));
                }
                Some(root) if root.is_local() => {
                    for root in [root, Root::Choice] {
                        wanted.extend(local_stores.remove(&root).unwrap_or_default());
                    }
                }
                _ => {}
            }
        }
    }

    /// A local array stays in memory only if some index is not known before the run. A constant at
    /// a known address is an operand.
    fn keep_in_registers(&mut self) {
        let extents = self.live().filter_map(|(_, node)| node.access());
        let indexed: FxHashSet<Root> = extents
            .filter(|access| access.extent.address.node.is_some() || access.is_volatile)
            .map(|access| access.extent.root)
            .collect();
        for node in &mut self.graph.nodes {
            let Some(extent) = node.access().map(|access| access.extent) else {
                continue;
            };
            let root = extent.root;
            let is_operand = root.is_constant() && extent.address.node.is_none();
            if is_operand || root == Root::Choice || root.is_local() && !indexed.contains(&root) {
                node.price = prices::FREE;
                node.words = 0;
                node.kind = Kind::Other;
            }
        }
    }

    /// Neighbouring elements that are known to be aligned move in one access.
    fn widen_accesses(&mut self) {
        let mut neighbours: FxHashMap<_, BTreeMap<u64, NodeId>> = FxHashMap::default();
        for (id, node) in self.live() {
            if let Some(access) = node.access()
                && access.alignment > access.extent.bytes
                && access.direction != Direction::Atomic
                && !access.is_volatile
            {
                let extent = access.extent;
                let is_load = access.direction == Direction::Load;
                let kind = (is_load, extent.bytes, access.after.filter(|_| is_load));
                let group = neighbours.entry((node.block, extent.address.node, kind));
                group.or_default().insert(extent.address.offset, id);
            }
        }
        for mut group in neighbours.into_values() {
            while let Some((address, first)) = group.pop_first() {
                let run = self.take_run(&mut group, address, first);
                for &id in &run {
                    let node = &mut self.graph.nodes[id];
                    node.price.instructions /= run.len() as f64;
                    if let Kind::Access(access) = &mut node.kind {
                        access.merged = run.len() as u32;
                    }
                }
            }
        }
    }

    /// The longest that starts with `first`, which has been taken from `group`.
    fn take_run(
        &self,
        group: &mut BTreeMap<u64, NodeId>,
        start: u64,
        first: NodeId,
    ) -> Vec<NodeId> {
        let mut run = vec![first];
        let Some(access) = self.graph.nodes[first].access() else {
            return run;
        };
        let each = access.extent.bytes;
        for count in [4, 2] {
            let bytes = each * count;
            let others = (1..count).map(|index| start.wrapping_add((index * each).into()));
            if bytes <= access.alignment.min(WIDEST_ACCESS)
                && access.offset.is_multiple_of(bytes.into())
                && others.clone().all(|address| group.contains_key(&address))
            {
                run.extend(others.filter_map(|address| group.remove(&address)));
                break;
            }
        }
        run
    }

    fn fuse(&mut self) {
        let count = self.graph.nodes.len();
        let mut uses = vec![0; count];
        let mut stepping_uses = vec![0; count];
        for (_, node) in self.live() {
            for &arg in &node.args {
                uses[arg] += 1;
                stepping_uses[arg] += u32::from(node.is_stepping && node.arithmetic().is_some());
            }
        }
        let nodes = &mut self.graph.nodes;
        for id in (0..count).rev().filter(|&id| self.is_live[id]) {
            // A loop adds to the final address, and does not work it out afresh.
            if nodes[id].is_stepping && stepping_uses[id] == uses[id] {
                nodes[id].price = prices::FREE;
            }
            let node = &nodes[id];
            let absorbs = |&&arg: &&NodeId| uses[arg] == 1 && can_absorb(node, &nodes[arg]);
            if let Some(&part) = node.args.iter().find(absorbs) {
                nodes[part].price = prices::FREE;
            }
        }
    }

    fn predicate(&mut self) {
        let count = self.graph.nodes.len();
        let nodes = &mut self.graph.nodes;
        // For a side, its instructions. For a branch, those of its longest side, and of both.
        let mut size = vec![0.0f64; count];
        let mut longest = vec![0.0f64; count];
        for id in (0..count).rev() {
            let node = &nodes[id];
            let mut own = size[id];
            if let Kind::Side = node.kind {
                let branch = node.args[0];
                longest[branch] = longest[branch].max(own);
                size[branch] += own;
                continue;
            }
            self.is_predicated[id] =
                matches!(node.kind, Kind::Branch) && longest[id] <= PREDICATED_SIDE;
            if !self.is_predicated[id] {
                own += if node.is_rigid {
                    f64::INFINITY
                } else {
                    node.price.instructions
                };
            }
            if let Some(control) = node.control.filter(|_| self.is_live[id]) {
                size[control] += own;
            }
        }
        for id in 0..count {
            if self.is_predicated[id] {
                nodes[id].price = prices::FREE;
            }
            // A predicated side runs whenever its branch does.
            if let Some(branch) = branch_around(nodes, id).filter(|&it| self.is_predicated[it]) {
                nodes[id].site = nodes[branch].site;
            }
            if let (Kind::Merge, Some((&branch, values))) =
                (&nodes[id].kind, nodes[id].args.split_last())
                && self.is_predicated[branch]
                && !values
                    .iter()
                    .any(|&value| branch_around(nodes, value) == Some(branch))
            {
                nodes[id].price = prices::SELECT;
            }
        }
    }
}

fn branch_around(nodes: &[Node], id: NodeId) -> Option<NodeId> {
    let control = &nodes[nodes[id].control?];
    matches!(control.kind, Kind::Side).then(|| control.args[0])
}

/// A GPU multiplies and adds, adds three integers, and combines three sets of bits, all at once.
fn can_absorb(whole: &Node, part: &Node) -> bool {
    let (Some((outer, outer_ty, _)), Some((inner, ty, _))) =
        (whole.arithmetic(), part.arithmetic())
    else {
        return false;
    };
    let is_logic = |op| matches!(op, Arith::And | Arith::Or | Arith::Xor | Arith::Not);
    let is_sum = |op| matches!(op, Arith::Add | Arith::Sub);
    let is_comparison = inner.result(ty) == Scalar::Bool;
    let fits = match outer {
        _ if is_sum(outer) => inner == Arith::Mul || is_sum(inner) && !ty.is_float(),
        _ if is_logic(outer) => is_logic(inner) || is_comparison && outer_ty == Scalar::Bool,
        Arith::Eq | Arith::Ne => inner == Arith::And,
        _ => false,
    };
    let are_unfused = whole.price.instructions > 0.0 && part.price.instructions > 0.0;
    fits && are_unfused && whole.block == part.block
}
