//! Conditions, and the expressions that branch.

use super::Assembler;
use super::emit::Label;
use crate::bytecode::Register;
use crate::cuda::Result;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{ExprKind, ExprNode, Operation, Step, Type};
use crate::ir::Arith;

impl Assembler<'_> {
    /// Jumps if a `bool` is `when`.
    pub(super) fn branch(&mut self, test: &ExprNode, when: bool, to: Label) -> Result<()> {
        self.nested(Weight::Light, test.span, |this| match &test.kind {
            ExprKind::Chain(first, steps) => this.branch_chain(first, steps, when, to),
            ExprKind::Unary(Arith::Not, inner) if inner.ty.bare() == Type::BOOL => {
                this.branch(inner, !when, to)
            }
            _ => {
                let condition = this.value(test)?;
                this.jump_if(condition, when, to);
                Ok(())
            }
        })
    }

    fn branch_chain(
        &mut self,
        first: &ExprNode,
        steps: &[Step],
        when: bool,
        to: Label,
    ) -> Result<()> {
        let Some(last) = steps.last() else {
            return self.branch(first, when, to);
        };
        if !matches!(last.operation, Operation::And | Operation::Or) {
            let condition = self.chain(first, steps)?;
            self.jump_if(condition, when, to);
            return Ok(());
        }
        // Any operand of this run of `&&` or `||` may decide it.
        let decides = last.operation == Operation::Or;
        let is_other = |step: &Step| step.operation != last.operation;
        let start = steps.iter().rposition(is_other).map_or(0, |at| at + 1);
        let past = self.label();
        let decided = if decides == when { to } else { past };
        self.branch_chain(first, &steps[..start], decides, decided)?;
        for step in &steps[start..steps.len() - 1] {
            self.branch(&step.right, decides, decided)?;
        }
        self.branch(&last.right, when, to)?;
        self.bind(past);
        Ok(())
    }

    /// The value of a chain that ends in `&&` or `||`.
    #[inline(never)]
    pub(super) fn truth(&mut self, first: &ExprNode, steps: &[Step]) -> Result<Register> {
        let result = self.register();
        let end = self.label();
        let no = self.constant(0);
        self.move_to(result, no);
        self.branch_chain(first, steps, false, end)?;
        let yes = self.constant(1);
        self.move_to(result, yes);
        self.bind(end);
        Ok(result)
    }

    /// Runs one side of a `?:`.
    #[inline(never)]
    pub(super) fn select(
        &mut self,
        test: &ExprNode,
        [yes, no]: [&ExprNode; 2],
        side: &dyn Fn(&mut Self, &ExprNode) -> Result<()>,
    ) -> Result<()> {
        let otherwise = self.label();
        let end = self.label();
        self.branch(test, false, otherwise)?;
        side(self, yes)?;
        self.jump(end);
        self.bind(otherwise);
        side(self, no)?;
        self.bind(end);
        Ok(())
    }

    /// What `give` makes of the chosen side.
    pub(super) fn selected(
        &mut self,
        test: &ExprNode,
        sides: [&ExprNode; 2],
        give: fn(&mut Self, &ExprNode) -> Result<Register>,
    ) -> Result<Register> {
        let result = self.register();
        self.select(test, sides, &|this, side| {
            let given = give(this, side)?;
            this.move_to(result, given);
            Ok(())
        })?;
        Ok(result)
    }
}
