//! When objects are destroyed.

use super::*;
use crate::cuda::typed::TypeKind;
use crate::ir::BranchForm;

/// An object that has been built, and has a destructor.
#[derive(Clone, Copy)]
pub struct Life {
    ty: Type,
    /// Absent for the variable that is the function's result.
    region: Option<usize>,
    /// Says which lanes made it, if it is a temporary in a side of `?:`, `&&` or `||`.
    flag: Option<Reg>,
    outlasts_expression: bool,
}

/// An expression that is no part of another.
#[derive(Default)]
pub struct FullExpression {
    node: Node,
    first_life: usize,
    flags: Vec<Reg>,
    flags_taken: usize,
    /// How many sides the current code is in.
    pub sides: u32,
}

impl Lowerer<'_> {
    pub(super) fn start_life(
        &mut self,
        ty: Type,
        region: Option<usize>,
        outlasts_expression: bool,
        span: Span,
    ) {
        if !self.types.needs_destroying(ty) {
            return;
        }
        let full = &mut self.frame.full;
        let mut flag = None;
        if full.sides > 0 {
            self.needs.insert(Need::Flag(full.node, full.flags_taken));
            flag = full.flags.get(full.flags_taken).copied();
            full.flags_taken += 1;
        }
        if let Some(flag) = flag {
            self.set_constant(flag, Scalar::Bool, 1, span);
        }
        self.frame.lives.push(Life {
            ty,
            region,
            flag,
            outlasts_expression,
        });
    }

    pub(super) fn has_temporaries(&self) -> bool {
        self.frame.lives.len() > self.frame.full.first_life
    }

    /// Lowers a full expression, and then destroys its temporaries.
    pub(super) fn fully<T>(
        &mut self,
        expr: &ExprNode,
        lower: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.start_expression(expr);
        let lowered = lower(self)?;
        self.end_expression(outer, expr.span)?;
        Ok(lowered)
    }

    fn start_expression(&mut self, expr: &ExprNode) -> FullExpression {
        let mut full = FullExpression {
            node: node_of(expr),
            first_life: self.frame.lives.len(),
            ..FullExpression::default()
        };
        while self.needs(Need::Flag(full.node, full.flags.len())) {
            let flag = self.register(Bank::Predicate);
            self.set_constant(flag, Scalar::Bool, 0, expr.span);
            full.flags.push(flag);
        }
        std::mem::replace(&mut self.frame.full, full)
    }

    fn end_expression(&mut self, outer: FullExpression, span: Span) -> Result<()> {
        let first = std::mem::replace(&mut self.frame.full, outer).first_life;
        let ending: Vec<Life> = self
            .frame
            .lives
            .extract_if(first.., |life| !life.outlasts_expression)
            .collect();
        ending
            .into_iter()
            .rev()
            .try_for_each(|life| self.end_life(life, span))
    }

    /// Destroys all but the first `kept` objects, for the lanes that leave their scopes here.
    pub(super) fn end_lives(&mut self, kept: usize, is_returning: bool, span: Span) -> Result<()> {
        for index in (kept..self.frame.lives.len()).rev() {
            let life = self.frame.lives[index];
            if life.region.is_some() || !is_returning {
                self.end_life(life, span)?;
            }
        }
        Ok(())
    }

    fn end_life(&mut self, life: Life, span: Span) -> Result<()> {
        let mark = self.next;
        let object = match life.region {
            Some(region) => self.place_in(region, life.ty),
            None => self.frame.result.unwrap_or(Value::VOID),
        };
        if let Some(flag) = life.flag {
            let branch = self.branch(Operand::Reg(flag), true, BranchForm::If, span);
            self.on_path(span, branch, |this| this.destroy(object, span))?;
            self.join(&[branch], span);
        } else {
            self.destroy(object, span)?;
        }
        self.next = mark;
        Ok(())
    }

    pub(super) fn destroy(&mut self, object: Value, span: Span) -> Result<()> {
        let types = self.types;
        if !types.needs_destroying(object.ty) {
            return Ok(());
        }
        self.nested(Weight::Node, span, |this| {
            if let TypeKind::Array(element, length) = types.kind(object.ty) {
                for index in (0..length.unwrap_or(0)).rev() {
                    this.destroy(
                        object.part(element, (index * types.size(element)).into(), None),
                        span,
                    )?;
                }
            }
            if let Some(destructor) = types
                .class(object.ty)
                .and_then(|class| types.classes[class].destructor)
            {
                let mark = this.next;
                this.invoke(destructor, vec![object], None, span)?;
                this.next = mark;
            }
            if let Some(layout) = types.layout(object.ty).filter(|layout| !layout.is_union) {
                for field in layout.fields.iter().rev() {
                    this.destroy(object.part(field.ty, field.offset.into(), None), span)?;
                }
            }
            Ok(())
        })
    }
}
