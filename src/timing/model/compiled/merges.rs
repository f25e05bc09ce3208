//! Where two ways through the code meet, what they disagree on becomes a new value.

use super::graph::{Kind, NodeId, Value};
use super::memory::Root;
use super::prices;
use super::walk::{State, Walk};
use crate::ir::Pc;

impl Walk<'_> {
    pub fn jump_with(&mut self, mut state: State, target: Pc) {
        self.spend((state.registers.len() + state.cells.len()) / 8);
        if let Some(other) = self.arrived.remove(&target) {
            state = self.merge(other, &state, None);
        }
        self.arrived.insert(target, state);
    }

    pub fn merge(&mut self, mut state: State, other: &State, branch: Option<NodeId>) -> State {
        self.spend(state.cells.len() * other.cells.len() / 256);
        for (own, &theirs) in state.registers.iter_mut().zip(&other.registers) {
            *own = self.either(*own, theirs, branch);
        }
        state.cells.retain_mut(|cell| {
            let Some(theirs) = other.known(cell.extent) else {
                return false;
            };
            cell.unread = None;
            cell.value = self.either(cell.value, theirs, branch);
            true
        });
        state
    }

    fn either(&mut self, a: Value, b: Value, branch: Option<NodeId>) -> Value {
        if a == b {
            return a;
        }
        self.spend(1);
        let roots = [a, b].map(|value| self.root_of(value));
        let is_variable = |value: Value, root: Root| {
            root == Root::Choice || root.is_local() && value.node.is_none()
        };
        let mut args = self.graph.operands(&[a, b]);
        let words = args.iter().map(|&arg| self.graph.nodes[arg].words).max();
        args.extend(branch);
        let id = self.graph.add(Kind::Merge, args, prices::FREE);
        let zeros = self.graph.zeros_of(a).min(self.graph.zeros_of(b));
        let node = &mut self.graph.nodes[id];
        node.words = words.unwrap_or(1);
        node.zeros = zeros;
        node.is_uniform &= branch.is_some();
        node.root = match roots {
            _ if is_variable(a, roots[0]) && is_variable(b, roots[1]) => Root::Choice,
            [first, second] if first == second || first.is_shared() && second.is_shared() => first,
            _ => Root::Unknown,
        };
        Value::of(id)
    }
}
