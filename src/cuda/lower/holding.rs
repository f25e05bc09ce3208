//! An operand is only named at first, and read once the operands after it have run. If those
//! change it, as in `a[k++] = k`, the next pass reads it at once.

use super::*;
use crate::cuda::typed::Step;

/// For each register and region, the instruction after the last one that wrote it.
#[derive(Default)]
pub struct Changes {
    registers: [Vec<Pc>; 3],
    /// Of the local regions that no pointer points into.
    private: FxHashMap<usize, Pc>,
    exposed: FxHashSet<usize>,
    /// Of all other memory.
    elsewhere: Pc,
}

impl Changes {
    pub fn note(&mut self, op: &Op, pc: Pc) {
        for reg in op.results() {
            self.note_register(reg, pc);
        }
        if matches!(
            op,
            Op::Atomic { .. } | Op::Barrier { .. } | Op::SyncWarp { .. } | Op::Call { .. }
        ) {
            self.elsewhere = pc + 1;
        }
    }

    pub fn note_register(&mut self, reg: Reg, pc: Pc) {
        let bank = &mut self.registers[reg.bank as usize];
        bank.resize(bank.len().max(reg.index as usize + 1), 0);
        bank[reg.index as usize] = pc + 1;
    }

    pub fn expose(&mut self, place: Place) {
        self.exposed.extend(place.region);
    }

    fn of_register(&self, reg: Reg) -> Pc {
        self.registers[reg.bank as usize]
            .get(reg.index as usize)
            .copied()
            .unwrap_or(0)
    }
}

/// What of an operand must stay as it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    Contents,
    Address,
}

pub struct Held {
    value: Value,
    kept: Kept,
    node: Node,
    since: Pc,
}

impl Lowerer<'_> {
    fn private_region(&self, place: Place) -> Option<usize> {
        place.region.filter(|region| {
            self.program.regions[*region].space == Space::Local
                && !self.changes.exposed.contains(region)
        })
    }

    pub(super) fn store(&mut self, place: Place, op: Op, span: Span) {
        let after = self.emit(op, span) + 1;
        match self.private_region(place) {
            Some(region) => _ = self.changes.private.insert(region, after),
            None => self.changes.elsewhere = after,
        }
    }

    pub(super) fn hold(&mut self, expr: &ExprNode, value: Value, kept: Kept) -> Result<Held> {
        self.hold_under(node_of(expr), value, kept, expr.span)
    }

    /// The left side of a step of a chain, which is no node of its own.
    pub(super) fn hold_left(&mut self, step: &Step, value: Value) -> Result<Held> {
        self.hold_under(
            std::ptr::from_ref(step).addr(),
            value,
            Kept::Contents,
            step.left,
        )
    }

    fn hold_under(&mut self, node: Node, mut value: Value, kept: Kept, span: Span) -> Result<Held> {
        let kept = if self.types.is_array(value.ty) {
            Kept::Address
        } else {
            kept
        };
        if self.needs(Need::Held(node)) {
            value = match kept {
                Kept::Address => self.pin(value, span),
                Kept::Contents if self.types.is_object(value.ty) => self.copied(value, span)?,
                Kept::Contents => self
                    .read(value, span)
                    .and_then(|it| self.detached(it, span))?,
            };
        }
        Ok(Held {
            value,
            kept,
            node,
            since: self.here(),
        })
    }

    pub(super) fn release(
        &mut self,
        Held {
            value,
            kept,
            node,
            since,
        }: Held,
    ) -> Value {
        let mut changed = 0;
        if let Some(Operand::Reg(base)) = value.place().map(|place| place.address.base) {
            changed = self.changes.of_register(base);
        }
        if kept == Kept::Contents {
            changed = changed.max(
                match (
                    value.at,
                    value.place().map(|place| self.private_region(place)),
                ) {
                    (At::Register(reg), _) => self.changes.of_register(reg),
                    (_, Some(Some(region))) => {
                        self.changes.private.get(&region).copied().unwrap_or(0)
                    }
                    (_, Some(None)) => self.changes.elsewhere,
                    _ => 0,
                },
            );
        }
        if changed > since {
            self.needs.insert(Need::Held(node));
        }
        value
    }
}
