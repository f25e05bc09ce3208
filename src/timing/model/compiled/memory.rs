//! Loads and stores. A value that is known to be in memory is not loaded again, unless a store
//! through a pointer that may lead there has come between.

use super::fold::words_of;
use super::graph::{Kind, NodeId, Value};
use super::prices;
use super::summary::Motion;
use super::walk::{State, Walk};
use crate::ir::{Address, Arith, Atomic, Op, Scalar, Space, pointer};
use crate::timing::model::Direction;

/// Older knowledge is dropped, and older stores are taken to have been passed.
const MOST_CELLS: usize = 400;
const MOST_STORES_IN_VIEW: usize = 48;

/// What a pointer leads into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Unknown,
    Parameter {
        index: usize,
        is_restricted: bool,
    },
    Region(usize, Space),
    /// One of several local variables, as `std::max` gives. nvcc chooses among their values
    /// instead.
    Choice,
}

impl Root {
    pub fn is_local(self) -> bool {
        matches!(self, Self::Region(_, Space::Local) | Self::Choice)
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Self::Region(_, space) if space.is_shared())
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Region(_, Space::Constant | Space::Text))
    }

    fn is_restricted(self) -> bool {
        matches!(self, Self::Parameter { is_restricted, .. } if is_restricted)
    }

    pub fn may_meet(self, other: Self) -> bool {
        let is_global = |root| {
            matches!(
                root,
                Self::Parameter { .. } | Self::Region(_, Space::Global)
            )
        };
        match (self, other) {
            _ if self == other => true,
            (Self::Choice, root) | (root, Self::Choice) => root.is_local(),
            (Self::Unknown, root) | (root, Self::Unknown) => {
                !root.is_constant() && !root.is_local()
            }
            (Self::Region(..), Self::Region(..)) => false,
            _ if self.is_restricted() || other.is_restricted() => false,
            _ => is_global(self) && is_global(other),
        }
    }
}

/// Some bytes of memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub address: Value,
    pub bytes: u32,
    pub root: Root,
    pub is_read_only: bool,
}

impl Extent {
    pub fn may_overlap(&self, other: &Self) -> bool {
        if self.is_read_only || other.is_read_only {
            false
        } else if self.address.node == other.address.node {
            let ahead = other.address.offset.wrapping_sub(self.address.offset) as i64;
            -i64::from(other.bytes) < ahead && ahead < i64::from(self.bytes)
        } else {
            self.root.may_meet(other.root)
        }
    }

    /// Whether what another thread does can change it.
    pub fn is_open_to_others(&self) -> bool {
        !(self.is_read_only || self.root.is_local() || self.root.is_constant())
    }

    fn part(self, offset: u32, ty: Scalar) -> Self {
        Self {
            address: self.address.plus(offset.into()),
            bytes: ty.size(),
            ..self
        }
    }
}

/// What memory is known to hold.
#[derive(Clone, Copy)]
pub struct Cell {
    pub extent: Extent,
    pub value: Value,
    /// The store that put it there, if nothing can have read it since.
    pub unread: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub struct Access {
    pub extent: Extent,
    pub direction: Direction,
    /// The latest store that it cannot be moved above.
    pub after: Option<NodeId>,
    /// What the address would be a multiple of, less `offset`.
    pub alignment: u32,
    pub offset: u64,
    pub is_volatile: bool,
    /// Of an atomic: lanes on one address make one request.
    pub is_aggregated: bool,
    /// Of an atomic: it adds floating-point numbers.
    pub is_float: bool,
    /// How many accesses, with itself, have become one wider one.
    pub merged: u32,
}

impl State {
    pub fn known(&self, extent: Extent) -> Option<Value> {
        known_in(&self.cells, extent)
    }

    fn learn(&mut self, cell: Cell) {
        if self.cells.len() == MOST_CELLS {
            self.cells.drain(..MOST_CELLS / 4);
        }
        self.cells.push(cell);
    }

    fn mark_read(&mut self, extent: Extent) {
        for cell in &mut self.cells {
            cell.unread.take_if(|_| cell.extent.may_overlap(&extent));
        }
    }
}

fn known_in(cells: &[Cell], extent: Extent) -> Option<Value> {
    let is_it =
        |cell: &&Cell| cell.extent.address == extent.address && cell.extent.bytes == extent.bytes;
    cells.iter().rev().find(is_it).map(|cell| cell.value)
}

impl Walk<'_> {
    pub fn root_of(&self, value: Value) -> Root {
        // A small negative offset from a region's start still lies within its range.
        let (index, _) = pointer::split(value.offset);
        match (self.program.regions.get(index), value.node) {
            (Some(region), _) => Root::Region(index, region.space),
            (None, Some(node)) => self.graph.nodes[node].root,
            (None, None) => Root::Unknown,
        }
    }

    fn access_at(&mut self, state: &State, op: &Op, address: Address, bytes: u32) -> Access {
        self.spend(state.cells.len() / 16);
        let hints = self.hints();
        let at = self.read(state, address.base).plus(address.offset as u64);
        let root = self.root_of(at);
        self.roots.insert((self.graph.pc, root));
        let is_never_written = root.is_restricted() && self.is_never_written(root);
        let extent = Extent {
            address: at,
            bytes,
            root,
            is_read_only: op.is_load() && (hints.is_read_only || is_never_written),
        };
        let mut recent = self.stores.iter().rev().take(MOST_STORES_IN_VIEW).copied();
        let is_in_the_way = |&store: &NodeId| {
            let earlier = self.graph.nodes[store].access();
            earlier.is_some_and(|earlier| earlier.extent.may_overlap(&extent))
        };
        // nvcc aligns a shared array as far as that helps.
        let (alignment, offset) = match root.is_shared() {
            true => (
                1 << self.graph.zeros_of(at.without_offset()).min(4),
                at.offset,
            ),
            false => (hints.alignment.into(), address.offset as u64),
        };
        Access {
            extent,
            direction: Direction::of(op),
            after: recent.find(is_in_the_way),
            alignment,
            offset,
            is_volatile: hints.is_volatile,
            is_aggregated: false,
            is_float: false,
            merged: 1,
        }
    }

    /// As its declaration says.
    fn is_never_written(&self, root: Root) -> bool {
        matches!(root, Root::Parameter { index, .. } if self.parameters[index].is_const)
    }

    fn add_access(&mut self, access: Access, values: &[Value]) -> NodeId {
        let mut args = self.graph.operands(values);
        args.extend(access.extent.address.node);
        let writes = access.direction != Direction::Load;
        let has_effect = access.is_volatile || writes && !access.extent.root.is_local();
        let is_local = access.extent.root.is_local();
        let words = access.extent.bytes.div_ceil(4);
        let id = self.graph.add(Kind::Access(access), args, prices::ONE);
        let node = &mut self.graph.nodes[id];
        node.has_effect = has_effect;
        node.is_uniform &= !writes && !is_local;
        node.words = words;
        if writes {
            self.stores.push(id);
        }
        id
    }

    fn motion(&self, access: &Access) -> Option<Motion> {
        let summary = &self.rolled.last()?.summary;
        let motion = summary.motions.get(&self.graph.pc).copied();
        motion.filter(|_| self.graph.is_invariant(access.extent.address))
    }

    fn move_before_loop(&mut self, id: NodeId) {
        if let Some(&open) = self.graph.loops.last() {
            self.graph.move_before(id, open);
        }
    }

    pub fn load(&mut self, state: &mut State, op: &Op, address: Address, bytes: u32) {
        let access = self.access_at(state, op, address, bytes);
        let whole = access.extent;
        let motion = self.motion(&access);
        let mut load = None;
        for (offset, ty, dst) in op.loaded() {
            let extent = whole.part(offset, ty);
            if let Some(value) = state.known(extent).filter(|_| !access.is_volatile) {
                self.write(state, dst, value);
                continue;
            }
            let before_loop = (self.rolled.last())
                .filter(|_| motion.is_some() && !whole.root.is_local())
                .and_then(|rolled| known_in(&rolled.cells_before, extent));
            let mut value = before_loop.unwrap_or_else(|| {
                let load = *load.get_or_insert_with(|| self.add_access(access.clone(), &[]));
                self.loaded_part(load, ty, motion.is_some())
            });
            if motion == Some(Motion::Carried) {
                value = Value::of(self.carry(value, words_of(ty)));
            }
            state.learn(Cell {
                extent,
                value,
                unread: None,
            });
            self.write(state, dst, value);
        }
        if load.is_some() {
            state.mark_read(whole);
        }
    }

    fn loaded_part(&mut self, load: NodeId, ty: Scalar, is_moved: bool) -> Value {
        let mut part = load;
        if self.graph.nodes[load].words > words_of(ty).max(1) {
            part = self.graph.add(Kind::Other, vec![load], prices::FREE);
            self.graph.nodes[part].words = words_of(ty);
        }
        if is_moved {
            self.move_before_loop(load);
            self.move_before_loop(part);
        }
        Value::of(part)
    }

    pub fn store(&mut self, state: &mut State, op: &Op, address: Address, bytes: u32) {
        let access = self.access_at(state, op, address, bytes);
        let whole = access.extent;
        let mut cells = Vec::new();
        for (offset, ty, operand) in op.stored() {
            cells.push(Cell {
                extent: whole.part(offset, ty),
                value: self.read(state, operand),
                unread: None,
            });
        }
        let is_there = |cell: &Cell| state.known(cell.extent) == Some(cell.value);
        if !access.is_volatile && cells.iter().all(is_there) {
            return;
        }
        let is_volatile = access.is_volatile;
        let is_sunk = self.motion(&access) == Some(Motion::Sunk);
        let values: Vec<Value> = cells.iter().map(|cell| cell.value).collect();
        let id = self.add_access(access, &values);
        if is_sunk {
            self.move_before_loop(id);
        }
        self.overwrite(state, whole, id);
        for cell in cells {
            let unread = (!is_volatile).then_some(id);
            state.learn(Cell { unread, ..cell });
        }
    }

    /// An earlier store to just these bytes is needless, if it surely comes with this one.
    fn overwrite(&mut self, state: &mut State, extent: Extent, by: NodeId) {
        let control = self.graph.nodes[by].control;
        for cell in &state.cells {
            if let Some(store) = cell.unread
                && let node = &self.graph.nodes[store]
                && let Some(earlier) = node.access()
                && earlier.extent == extent
                && node.control == control
            {
                self.overwritten.push(store);
            }
        }
        state.cells.retain(|cell| !cell.extent.may_overlap(&extent));
    }

    pub fn atomic(&mut self, state: &mut State, op: &Op, address: Address, bytes: u32) {
        let &Op::Atomic {
            op: kind,
            ty,
            dst,
            value,
            compare,
            ..
        } = op
        else {
            return;
        };
        let mut access = self.access_at(state, op, address, bytes);
        let extent = access.extent;
        let values = [value, compare].map(|operand| self.read(state, operand));
        let is_uniform = |value: Value| value.node.is_none_or(|it| self.graph.nodes[it].is_uniform);
        let is_whole = matches!(kind, Atomic::Apply(_)) && !ty.is_float();
        let is_one_request =
            is_whole && is_uniform(extent.address) && (ty.size() == 4 || is_uniform(values[0]));
        // Shared memory itself counts the lanes that add 1 to a word.
        let is_count = kind == Atomic::Apply(Arith::Add) && values[0].bits() == Some(1);
        access.is_aggregated =
            is_one_request || is_count && ty.size() == 4 && extent.root.is_shared();
        access.is_float = ty.is_float() || matches!(kind, Atomic::AddHalf | Atomic::AddHalf2);
        let id = self.add_access(access, &values);
        if is_one_request {
            self.graph.nodes[id].price = prices::AGGREGATED_ATOMIC;
        }
        state.cells.retain(|cell| !cell.extent.may_overlap(&extent));
        self.write(state, dst, Value::of(id));
    }
}
