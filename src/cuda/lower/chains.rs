//! Chains of operators. Those on the right of one another nest deepest of all, so they wait in a list
//! and not on the stack.

use super::holding::Held;
use super::*;
use crate::cuda::typed::{Operation, Step};

/// A step whose left side has run.
struct Waiting<'e> {
    step: &'e Step,
    left: Held,
    is_pointer: bool,
}

impl Lowerer<'_> {
    /// Runs all that stands before a chain's last comma, and gives what follows it.
    pub(super) fn after_commas<'e>(
        &mut self,
        first: &ExprNode,
        steps: &'e [Step],
    ) -> Result<&'e ExprNode> {
        self.chain(first, &steps[..steps.len() - 1])?;
        Ok(&steps[steps.len() - 1].right)
    }

    pub(super) fn chain(&mut self, first: &ExprNode, mut steps: &[Step]) -> Result<Value> {
        let mut outer_chains = Vec::new();
        let mut mark = self.next;
        let mut left = self.expr(first)?;
        loop {
            let (step, value) = if let Some(step) = steps.split_off_first() {
                let value = match (step.operation, &step.right.kind) {
                    (Operation::Comma, _) => self.expr(&step.right)?,
                    (Operation::And | Operation::Or, _) => {
                        self.nested(Weight::Node, step.left.to(step.right.span), |this| {
                            this.short_circuit(left, step)
                        })?
                    }
                    (_, ExprKind::Chain(inner, inner_steps)) => {
                        outer_chains.push((self.start_step(left, step)?, mark, steps));
                        (mark, steps) = (self.next, inner_steps);
                        left = self.expr(inner)?;
                        continue;
                    }
                    _ => {
                        let waiting = self.start_step(left, step)?;
                        let right = self.expr(&step.right)?;
                        self.finish_step(waiting, right)?
                    }
                };
                (step, value)
            } else if let Some((waiting, outer_mark, later)) = outer_chains.pop() {
                (mark, steps) = (outer_mark, later);
                (waiting.step, self.finish_step(waiting, left)?)
            } else {
                return Ok(left);
            };
            left = self.settle(mark, value.typed(step.ty));
        }
    }

    #[inline(never)]
    fn start_step<'e>(&mut self, left: Value, step: &'e Step) -> Result<Waiting<'e>> {
        let is_pointer = self.types.inner(left.ty).is_some();
        let left = self
            .read(left, step.left)
            .and_then(|it| self.hold_left(step, it))?;
        Ok(Waiting {
            step,
            left,
            is_pointer,
        })
    }

    #[inline(never)]
    fn finish_step(
        &mut self,
        Waiting {
            step,
            left,
            is_pointer,
        }: Waiting,
        mut right: Value,
    ) -> Result<Value> {
        let mut left = self.release(left);
        if matches!(step.operation, Operation::Offset(_)) && !is_pointer {
            std::mem::swap(&mut left, &mut right);
        }
        self.apply(step.operation, left, right, step.left.to(step.right.span))
    }
}
