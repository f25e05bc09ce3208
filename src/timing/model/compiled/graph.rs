//! The instructions that a compiler would keep in view: one node for each value that it computes.

use super::memory::{Access, Root};
use super::prices::Price;
use crate::ir::{Arith, Pc, Scalar, Special};
use rustc_hash::FxHashMap;

pub type NodeId = usize;

/// A node's value plus a constant, which an address takes for nothing. Or just a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value {
    pub node: Option<NodeId>,
    pub offset: u64,
}

impl Value {
    pub fn constant(bits: u64) -> Self {
        Self {
            node: None,
            offset: bits,
        }
    }

    pub fn of(node: NodeId) -> Self {
        Self {
            node: Some(node),
            offset: 0,
        }
    }

    pub fn bits(self) -> Option<u64> {
        self.node.is_none().then_some(self.offset)
    }

    pub fn plus(self, offset: u64) -> Self {
        Self {
            offset: self.offset.wrapping_add(offset),
            ..self
        }
    }

    pub fn without_offset(self) -> Self {
        Self { offset: 0, ..self }
    }
}

/// Two nodes with one formula have one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Arithmetic(Arith, Scalar, [Value; 3]),
    Special(Special),
    /// The part of an integer division that needs only the divisor.
    Reciprocal(Value),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Pure(Formula),
    /// One of two values, where paths meet. Its branch is its last argument, if it has one.
    Merge,
    /// What a variable holds at the top of a loop.
    Carried,
    Access(Access),
    Branch,
    /// Its argument is its branch.
    Side,
    /// Its arguments are its jumps.
    Loop,
    Other,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub args: Vec<NodeId>,
    pub price: Price,
    /// The instruction that it comes from, and the one that it runs as often as.
    pub pc: Pc,
    pub site: Pc,
    /// The start of the loop that it has been moved out of.
    pub moved_to: Option<Pc>,
    pub block: usize,
    /// The innermost side or loop that holds it.
    pub control: Option<NodeId>,
    /// What it points into.
    pub root: Root,
    /// How many of its lowest bits are surely zero.
    pub zeros: u32,
    /// The registers that hold it.
    pub words: u32,
    /// All lanes surely have the same.
    pub is_uniform: bool,
    /// It grows by the same amount in each round of its loop.
    pub is_stepping: bool,
    /// It is kept even if nothing uses its value.
    pub has_effect: bool,
    /// A branch around it has to jump.
    pub is_rigid: bool,
    /// Of a side or a loop: the walk has left it.
    pub is_closed: bool,
}

impl Node {
    pub fn access(&self) -> Option<&Access> {
        match &self.kind {
            Kind::Access(access) => Some(access),
            _ => None,
        }
    }

    pub fn arithmetic(&self) -> Option<(Arith, Scalar, [Value; 3])> {
        match self.kind {
            Kind::Pure(Formula::Arithmetic(op, ty, args)) => Some((op, ty, args)),
            _ => None,
        }
    }
}

/// Code with no jump into it or out of it. Blocks are numbered in the order of the code.
#[derive(Clone, Copy)]
pub struct Block {
    /// If this branch needs no jump, the block is one with the block before it.
    pub parted_by: Option<NodeId>,
    /// The innermost loop that holds it.
    pub within: Option<NodeId>,
}

/// A loop that the walk is in, and that is not unrolled in full.
#[derive(Clone, Copy)]
pub struct OpenLoop {
    /// It stands in the block before the loop's first.
    pub node: NodeId,
    pub first_block: usize,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    formulas: FxHashMap<Formula, NodeId>,
    /// Where the walk is.
    pub pc: Pc,
    pub control: Option<NodeId>,
    pub loops: Vec<OpenLoop>,
}

impl Graph {
    pub fn start_block(&mut self, parted_by: Option<NodeId>) {
        let within = self.loops.last().map(|open| open.node);
        self.blocks.push(Block { parted_by, within });
    }

    pub fn add(&mut self, kind: Kind, args: Vec<NodeId>, price: Price) -> NodeId {
        self.nodes.push(Node {
            kind,
            price,
            pc: self.pc,
            site: self.pc,
            moved_to: None,
            block: self.blocks.len() - 1,
            control: self.control,
            root: Root::Unknown,
            zeros: 0,
            words: 0,
            is_uniform: args.iter().all(|&arg| self.nodes[arg].is_uniform),
            is_stepping: false,
            has_effect: false,
            is_rigid: price.has_jumps,
            is_closed: false,
            args,
        });
        self.nodes.len() - 1
    }

    /// The node that already has this formula, or a new one outside all loops that do not change
    /// it.
    pub fn pure(&mut self, formula: Formula, args: Vec<NodeId>, price: Price) -> NodeId {
        if let Some(&known) = self.formulas.get(&formula)
            && let Some(node) = self.nodes.get(known)
            && matches!(node.kind, Kind::Pure(own) if own == formula)
            && node.control.is_none_or(|it| !self.nodes[it].is_closed)
        {
            return known;
        }
        let mut loops = self.loops.iter().copied();
        let outermost = loops.find(|&open| args.iter().all(|&arg| self.is_before(arg, open)));
        let id = self.add(Kind::Pure(formula), args, price);
        self.formulas.insert(formula, id);
        match outermost {
            Some(open) => self.move_before(id, open),
            None if price.has_jumps => self.start_block(None),
            None => {}
        }
        id
    }

    pub fn is_before(&self, node: NodeId, open: OpenLoop) -> bool {
        self.nodes[node].block < open.first_block
    }

    /// Whether it is the same in all rounds of the innermost loop.
    pub fn is_invariant(&self, value: Value) -> bool {
        let open = self.loops.last();
        open.is_some_and(|&open| value.node.is_none_or(|node| self.is_before(node, open)))
    }

    pub fn move_before(&mut self, id: NodeId, open: OpenLoop) {
        let Node {
            site,
            block,
            control,
            ..
        } = self.nodes[open.node];
        let node = &mut self.nodes[id];
        node.site = site;
        node.moved_to = Some(site);
        node.block = block;
        node.control = control;
    }

    pub fn zeros_of(&self, value: Value) -> u32 {
        let own = value.node.map_or(u64::BITS, |node| self.nodes[node].zeros);
        own.min(value.offset.trailing_zeros())
    }
}
