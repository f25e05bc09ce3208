//! Arithmetic, pointer arithmetic and assignment.

use super::*;
use crate::cuda::types;
use crate::ir::{Address, Arith};

/// What an assignment changed, and the value that it gives, which need not be loaded again.
pub(super) struct Assigned {
    pub target: Value,
    pub value: Value,
}

impl<'a> Lowerer<'a> {
    /// On structs: their own operator or, failing that, `plain` on what they convert to.
    fn overloaded(
        &mut self,
        symbol: &str,
        operands: &[Value],
        span: Span,
        plain: &dyn Fn(&mut Self, Value, Value) -> Result<Value>,
    ) -> Result<Value> {
        if let Some(result) = self.own_operator(symbol, operands, span)? {
            return Ok(result);
        }
        let scalars = self
            .as_scalars(operands, span)?
            .ok_or_else(|| calls::no_operator(symbol, operands, span))?;
        plain(self, scalars[0].clone(), scalars[scalars.len() - 1].clone())
    }

    pub(super) fn unary(&mut self, op: UnaryOp, value: Value, span: Span) -> Result<Value> {
        let (symbol, arith) = match op {
            UnaryOp::AddressOf => return self.address_of(value, span),
            UnaryOp::Dereference if value.ty.is_struct() => ("*", None),
            UnaryOp::Dereference => return self.dereference(value, span),
            UnaryOp::Plus => ("+", None),
            UnaryOp::Negate => ("-", Some(Arith::Neg)),
            UnaryOp::Not => ("!", Some(Arith::Not)),
            UnaryOp::Complement => ("~", Some(Arith::Not)),
        };
        let ty = match value.ty {
            Type::Struct(..) => {
                return self.overloaded(symbol, &[value], span, &|this, value, _| {
                    this.unary(op, value, span)
                });
            }
            _ if op == UnaryOp::Not => Scalar::Bool,
            Type::Scalar(ty) if op != UnaryOp::Complement || !ty.is_float() => types::promoted(ty),
            ref other => {
                bail!(span, "`{symbol}` does not work on {other:#}"; "convert it to an `int` first")
            }
        };
        let value = self.convert(value, &Type::Scalar(ty), span)?;
        let operand = self.operand(&value);
        Ok(arith.map_or(value, |arith| self.compute(arith, ty, &[operand], span)))
    }

    pub(super) fn binary(
        &mut self,
        op: Arith,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        if left.ty.is_struct() || right.ty.is_struct() {
            return self.overloaded(symbol(op), &[left, right], span, &|this, a, b| {
                this.binary(op, a, b, span)
            });
        }
        let (Type::Scalar(a), Type::Scalar(b)) = (&left.ty, &right.ty) else {
            return self.pointer_arithmetic(op, left, right, span);
        };
        let (common, is_shift) = (types::common(*a, *b), matches!(op, Arith::Shl | Arith::Shr));
        if common.is_float()
            && (is_shift || matches!(op, Arith::Rem | Arith::And | Arith::Or | Arith::Xor))
        {
            let hint = if op == Arith::Rem {
                "for floats, use `fmodf(a, b)`"
            } else {
                "cast the float to `int` first"
            };
            bail!(span, "`{}` works on whole numbers only, not on {:#}", symbol(op), Type::Scalar(common); "{hint}");
        }
        let (ty, right_type) = if is_shift {
            (types::promoted(*a), Scalar::U32)
        } else {
            (common, common)
        };
        let operands = [
            self.operand_as(left, ty, span)?,
            self.operand_as(right, right_type, span)?,
        ];
        Ok(self.compute(op, ty, &operands, span))
    }

    fn pointer_arithmetic(
        &mut self,
        op: Arith,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        let (a, b) = (left.decayed_type(), right.decayed_type());
        let compares = op.result(Scalar::U64) == Scalar::Bool;
        match (a.pointee(), b.pointee(), op) {
            (None, Some(_), Arith::Add) if a != Type::Void => {
                self.pointer_arithmetic(op, right, left, span)
            }
            (Some(_), None, Arith::Add | Arith::Sub) if b != Type::Void => {
                let element = self.element_at(left, right, op == Arith::Sub, span)?;
                Ok(self.address_of(element, span)?.typed(a))
            }
            (Some(element), Some(other), Arith::Sub) if element == other => {
                let size = Value::constant(Scalar::I64, self.size_of(element, span)?.into());
                let bytes = self.on_addresses(op, left, right, span)?;
                self.binary(Arith::Div, bytes, size, span)
            }
            (Some(_), Some(_), _) if compares => self.on_addresses(op, left, right, span),
            _ if compares && (left.is_null() || right.is_null()) => {
                self.on_addresses(op, left, right, span)
            }
            _ => {
                let hint = if a == Type::Void || b == Type::Void {
                    "a `void` function gives no value"
                } else {
                    "to use what a pointer points to, index it: `[i]`"
                };
                bail!(span, "`{}` does not work on {a:#} and {b:#}", symbol(op); "{hint}")
            }
        }
    }

    fn on_addresses(&mut self, op: Arith, left: Value, right: Value, span: Span) -> Result<Value> {
        let long = Type::Scalar(Scalar::I64);
        let (left, right) = (self.read(left, span)?, self.read(right, span)?);
        let (left, right) = (
            self.cast(left, &long, span)?,
            self.cast(right, &long, span)?,
        );
        self.binary(op, left, right, span)
    }

    pub(super) fn index(&mut self, array: Value, index: Value, span: Span) -> Result<Value> {
        match (&array.ty, index.decayed_type()) {
            (Type::Struct(..), _) => self.overloaded("[]", &[array, index], span, &|this, a, b| {
                this.index(a, b, span)
            }),
            (Type::Scalar(_), Type::Pointer { .. }) => self.element_at(index, array, false, span),
            _ => self.element_at(array, index, false, span),
        }
    }

    fn element_at(
        &mut self,
        array: Value,
        index: Value,
        backwards: bool,
        span: Span,
    ) -> Result<Value> {
        let first = self.dereference(array, span)?;
        let (Location::Memory(Address { base, offset }), &Type::Scalar(ty)) =
            (first.place, &index.ty)
        else {
            bail!(span, "an index must be a whole number, not {:#}", index.ty; "check what stands in the brackets");
        };
        if ty.is_float() {
            bail!(span, "an index must be a whole number, not {:#}", index.ty; "cast it: `(int)x`");
        }
        let (ty, stride) = (
            types::promoted(ty),
            i64::from(self.size_of(&first.ty, span)?) * if backwards { -1 } else { 1 },
        );
        let index = self.operand_as(index, ty, span)?;
        let address = match self.constant_bits(index) {
            Some(bits) => Address {
                base,
                offset: offset.wrapping_add((ty.integer(bits) as i64).wrapping_mul(stride)),
            },
            None => {
                let stride = self.constant_operand(stride as u64);
                let moved = self.compute(Arith::Index, ty, &[base, index, stride], span);
                Address {
                    base: self.operand(&moved),
                    offset,
                }
            }
        };
        Ok(first.at(Location::Memory(address)))
    }

    fn assignable(&mut self, target: &'a Expr) -> Result<Value> {
        let value = self.place(target)?;
        let (problem, hint) = match value.ty {
            _ if value.read_only && value.ty != Type::Void => (
                "is read-only",
                "remove the `const` from its declaration, or work on a copy",
            ),
            _ if self.space_of(&value) == Some(Space::Constant) => (
                "is read-only",
                "only the host can change `__constant__` data",
            ),
            Type::Array(..) => ("is a whole array", "assign its elements one by one"),
            _ if !value.is_assignable() => {
                ("is not a variable", "to compare two values, write `==`")
            }
            _ => return Ok(value),
        };
        bail!(target.span, "`{}` {problem}, so it cannot be changed", self.quote(target.span); "{hint}")
    }

    /// The right side runs first, as in C++17.
    pub(super) fn assign(
        &mut self,
        op: Option<Arith>,
        target: &'a Expr,
        given: &'a Expr,
        span: Span,
    ) -> Result<Assigned> {
        if let (None, ExprKind::List(_)) = (op, &given.kind) {
            let target = self.assignable(target)?;
            let value = self.value_of(&target.ty, given)?;
            return self
                .write(&target, value, span)
                .map(|value| Assigned { target, value });
        }
        let value = self.expr(given)?;
        let value = if value.ty.scalar().is_some() {
            self.read(value, given.span)?
        } else {
            value
        };
        let (target, value) = self.target_after(value, target)?;
        let value = match op {
            Some(op) if target.ty.is_struct() => {
                let value =
                    self.call_operator(&format!("{}=", symbol(op)), vec![target, value], span)?;
                return Ok(Assigned {
                    target: value.clone(),
                    value,
                });
            }
            Some(op) => self.binary(op, target.clone(), value, span)?,
            None if target.ty.is_struct() => {
                match self.own_operator("=", &[target.clone(), value.clone()], span)? {
                    Some(value) => return Ok(Assigned { target, value }),
                    None => value,
                }
            }
            None => value,
        };
        self.write(&target, value, span)
            .map(|value| Assigned { target, value })
    }

    /// In `a[k++] = k`, finding the target changes the variable that is assigned. Only then is it copied.
    fn target_after(&mut self, value: Value, target: &'a Expr) -> Result<(Value, Value)> {
        let (before, start) = (self.checkpoint(), self.program.code.len());
        let found = self.assignable(target)?;
        let Location::Register(reg, _) = value.place else {
            return Ok((found, value));
        };
        if !self.program.code[start..]
            .iter()
            .any(|next| next.op.written() == Some(reg))
        {
            return Ok((found, value));
        }
        self.roll_back(before);
        let copy = self.copied(value, target.span)?;
        Ok((self.assignable(target)?, copy))
    }

    pub(super) fn count(
        &mut self,
        op: Arith,
        postfix: bool,
        target: &'a Expr,
        span: Span,
    ) -> Result<Assigned> {
        let target = self.assignable(target)?;
        if target.ty.is_struct() {
            let (name, mut operands) = (symbol(op).repeat(2), vec![target.clone()]);
            if postfix {
                operands.push(Value::constant(Scalar::I32, 0));
            }
            return self
                .call_operator(&name, operands, span)
                .map(|value| Assigned { target, value });
        }
        let mut before = self.read(target.clone(), span)?;
        if postfix && matches!(before.place, Location::Register(..)) {
            before = self.copied(before, span)?;
        }
        let before = self.pin(before, span);
        let after = self.binary(op, before.clone(), Value::constant(Scalar::I32, 1), span)?;
        let after = self.write(&target, after, span)?;
        Ok(Assigned {
            target,
            value: if postfix { before } else { after },
        })
    }

    /// An expression whose value nobody wants, so `i++` need not keep the old one.
    pub(super) fn for_effect(&mut self, expr: &'a Expr) -> Result<()> {
        let mark = self.next;
        self.begin(expr.span);
        match &expr.kind {
            ExprKind::Count {
                op,
                target,
                postfix,
            } => {
                let is_overloaded = *postfix
                    && !self.structs.is_empty()
                    && self.without_code(|this| this.place(target))?.ty.is_struct();
                self.count(*op, is_overloaded, target, expr.span)?.value
            }
            _ => self.expr(expr)?,
        };
        self.next = mark;
        Ok(())
    }
}
