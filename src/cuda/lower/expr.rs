//! Expressions, apart from arithmetic, calls and those that branch.

use super::unknown::Role;
use super::*;
use crate::diagnostic::closest;
use crate::ir::Special;
use std::rc::Rc;

impl<'a> Lowerer<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Result<Value> {
        let mark = self.next;
        let value = self.weighed(
            !matches!(expr.kind, ExprKind::Chain(..)),
            expr.span,
            |this| this.expr_kind(expr),
        )?;
        Ok(self.settle(mark, value))
    }

    /// An expression that is assigned to or referred to. In C++, `?:`, `=` and `++x` give a variable.
    pub(super) fn place(&mut self, expr: &'a Expr) -> Result<Value> {
        let span = expr.span;
        self.weighed(true, span, |this| match &expr.kind {
            ExprKind::Assign(op, target, value) => this
                .assign(*op, target, value, span)
                .map(|done| done.target),
            ExprKind::Count {
                op,
                postfix: false,
                target,
            } => this.count(*op, false, target, span).map(|done| done.target),
            ExprKind::Select(test, yes, no) => {
                let as_place = this.variable_type_of(expr)?.is_some();
                this.select(test, yes, no, as_place, span)
            }
            _ => this.expr(expr),
        })
    }

    /// Its type, if it is a variable whichever way its `?:`s go.
    fn variable_type_of(&mut self, expr: &'a Expr) -> Result<Option<Type>> {
        if let ExprKind::Select(_, yes, no) = &expr.kind {
            let (yes, no) = (self.variable_type_of(yes)?, self.variable_type_of(no)?);
            return Ok(yes.filter(|ty| Some(ty) == no.as_ref()));
        }
        let value = self.without_code(|this| this.place(expr))?;
        Ok(value.is_assignable().then(|| value.ty.clone()))
    }

    pub(super) fn condition(&mut self, expr: &'a Expr) -> Result<Operand> {
        let value = self.expr(expr)?;
        self.operand_as(value, Scalar::Bool, expr.span)
    }

    pub(super) fn constant_integer(
        &mut self,
        expr: &'a Expr,
        what: &str,
        hint: &str,
    ) -> Result<(Scalar, u64)> {
        let value = self.preview(expr)?;
        match (&value.ty, value.place) {
            (&Type::Scalar(ty), Location::Constant(bits)) if !ty.is_float() => Ok((ty, bits)),
            _ => {
                bail!(expr.span, "{what} must be a whole number that is known before the kernel runs"; "{hint}")
            }
        }
    }

    fn expr_kind(&mut self, expr: &'a Expr) -> Result<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(ty, bits) => Ok(Value::constant(*ty, *bits)),
            ExprKind::Null => Ok(Value::new(
                Type::pointer(Type::Void, false),
                Location::Constant(0),
            )),
            ExprKind::Text(bytes) => Ok(self.text(key_of(expr), bytes)),
            ExprKind::Name(name, arguments) if !arguments.is_empty() => {
                self.variable_instance(name, arguments, span)
            }
            ExprKind::Name(name, _) => self.name(name, span),
            ExprKind::Scoped(owner, name, _) => match self.member_of(owner, name)? {
                Binding::Value(value) => Ok(value),
                Binding::Type(_) => Err(self.unknown(name, Role::Value, span)),
            },
            ExprKind::Unary(UnaryOp::AddressOf, operand) => self
                .place(operand)
                .and_then(|value| self.address_of(value, span)),
            ExprKind::Unary(op, operand) => self
                .expr(operand)
                .and_then(|value| self.unary(*op, value, span)),
            ExprKind::Count {
                op,
                postfix,
                target,
            } => self
                .count(*op, *postfix, target, span)
                .map(|done| done.value),
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::Assign(op, target, value) => {
                self.assign(*op, target, value, span).map(|done| done.value)
            }
            ExprKind::Select(test, yes, no) => self.select(test, yes, no, false, span),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
            ExprKind::Index(array, index) => {
                if let ExprKind::Name(name, _) = &index.kind
                    && builtins::axes(name).is_some_and(|_| self.local(name).is_none())
                {
                    bail!(index.span, "`{name}` has three parts"; "pick one: `{name}.x`, `.y` or `.z`");
                }
                let (array, index) = (self.expr(array)?, self.expr(index)?);
                self.index(array, index, span)
            }
            ExprKind::Member(object, field, _) => self.member(object, field, span),
            ExprKind::Cast(ty, value) => self.explicit_cast(ty, value, span),
            ExprKind::SizeOf(ty) => {
                let ty = self.resolve(ty)?.ty;
                Ok(Value::constant(
                    Scalar::U64,
                    self.size_of(&ty, span)?.into(),
                ))
            }
            ExprKind::AlignOf(ty) => {
                let ty = self.resolve(ty)?.ty;
                Ok(Value::constant(Scalar::U64, self.alignment_of(&ty).into()))
            }
            ExprKind::LengthOf(range) => match &self.expr(range)?.ty {
                &Type::Array(_, Some(length)) => Ok(Value::constant(Scalar::I32, length.into())),
                other => {
                    bail!(span, "{other:#} has no length for this `for` to go by"; "count with an index")
                }
            },
            ExprKind::Lambda(closure, captures) => self.lambda(closure, captures, span),
            ExprKind::List(_) | ExprKind::Designated(..) => {
                bail!(span, "nothing says what these braces build"; "put the type's name in front of them")
            }
        }
    }

    fn text(&mut self, literal: Key, bytes: &[u8]) -> Value {
        let (key, length) = ((literal, String::new()), bytes.len() as u32 + 1);
        let region = self.regions.get(&key).copied().unwrap_or_else(|| {
            let name = format!(
                "{:?}",
                String::from_utf8_lossy(&bytes[..bytes.len().min(24)])
            );
            let region = self.new_region(&name, Space::Text, Scalar::I8, length);
            self.program.regions[region].initial = bytes.to_vec();
            self.regions.insert(key, region);
            region
        });
        self.place_in(
            region,
            Type::Array(Rc::new(Type::Scalar(Scalar::I8)), Some(length)),
        )
    }

    fn name(&mut self, name: &str, span: Span) -> Result<Value> {
        match (self.lookup(name, span)?, name, self.frame.this.clone()) {
            (Some(Binding::Value(value)), ..) => Ok(value),
            (Some(Binding::Type(_)), ..) => Err(unknown::type_as_value(name, span)),
            (None, "this", Some(object)) => self.address_of(object, span),
            (None, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__", _)
                if !self.inlining.is_empty() =>
            {
                let function = self.inlining[self.inlining.len() - 1].0;
                Ok(self.text(key_of(&function.name), function.name.text.as_bytes()))
            }
            (None, "warpSize", _) => Ok(self.special(Special::WarpSize, span).typed(Type::INT)),
            _ => {
                let axes =
                    builtins::axes(name).ok_or_else(|| self.unknown(name, Role::Value, span))?;
                let mut parts = Vec::new();
                for axis in 0..3 {
                    parts.push(self.special(axes(axis), span));
                }
                self.make_vector(
                    if name.ends_with("Dim") {
                        "dim3"
                    } else {
                        "uint3"
                    },
                    parts,
                    span,
                )
            }
        }
    }

    pub(super) fn special(&mut self, which: Special, span: Span) -> Value {
        self.produce(Scalar::U32, span, |dst| Op::Special { dst, which })
    }

    fn member(&mut self, object: &'a Expr, field: &Ident, span: Span) -> Result<Value> {
        if let ExprKind::Name(name, _) = &object.kind
            && let Some(special) = builtins::axes(name).filter(|_| self.local(name).is_none())
        {
            let Some(axis) = ["x", "y", "z"]
                .iter()
                .position(|axis| **axis == *field.text)
            else {
                bail!(field.span, "`{name}` has no part `{}`", field.text; "its parts are `x`, `y` and `z`");
            };
            return Ok(self.special(special(axis as u8), span));
        }
        let object = self.expr(object)?;
        let constant = self.constant_of(&object.ty, &field.text);
        let hint = match (self.field(&object, &field.text).or(constant), &object.ty) {
            (Some(found), _) => return Ok(found),
            (None, Type::Struct(index, _)) => {
                let names = || self.structs[*index].fields.iter().map(|field| &*field.name);
                closest(&field.text, names()).map_or_else(
                    || {
                        format!(
                            "it has {}",
                            crate::words::code_list(names().take(12), "and")
                        )
                    },
                    |near| format!("did you mean `{near}`?"),
                )
            }
            (None, Type::Pointer { to, .. }) if to.is_struct() => {
                "through a pointer, write `->` in place of `.`".into()
            }
            (None, Type::Pointer { .. } | Type::Array(..)) => {
                "only structs have fields; pass a length as a parameter".into()
            }
            _ => "only structs have fields".into(),
        };
        bail!(field.span, "{:#} has no field `{}`", object.ty, field.text; "{hint}")
    }

    fn explicit_cast(
        &mut self,
        written: &'a TypeExpr,
        given: &'a Expr,
        span: Span,
    ) -> Result<Value> {
        let ty = self.resolve(written)?.ty;
        let given = match &given.kind {
            ExprKind::List(items) if items.len() == 1 && ty.scalar().is_some() => &items[0],
            ExprKind::List(_) => return self.value_of(&ty, given),
            _ => given,
        };
        let value = self.expr(given)?;
        if written.is_reference() {
            let address = self
                .address_of(value, span)?
                .typed(Type::pointer(ty, false));
            return self.dereference(address, span);
        }
        self.cast(value, &ty, span)
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [(BinaryOp, Expr)]) -> Result<Value> {
        let mark = self.next;
        let (mut left, mut span) = (self.expr(first)?, first.span);
        for (op, right) in rest {
            let whole = span.to(right.span);
            let value = match *op {
                BinaryOp::Comma => self.expr(right)?,
                BinaryOp::And | BinaryOp::Or => self.guarded(whole, |this| {
                    this.short_circuit(*op == BinaryOp::And, left, span, right)
                })?,
                BinaryOp::Arith(op) => {
                    let left = if left.ty.is_struct() {
                        left
                    } else {
                        self.read(left, span)?
                    };
                    let right = self.expr(right)?;
                    self.binary(op, left, right, whole)?
                }
            };
            (left, span) = (self.settle(mark, value), whole);
        }
        Ok(left)
    }
}

/// A register that several sides wrote is a plain temporary once they have joined.
pub(super) fn joined(value: Value) -> Value {
    match value.place {
        Location::Register(reg, None) => value.at(Location::Temporary(reg)).read_only_if(false),
        _ => value,
    }
}
