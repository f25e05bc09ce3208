//! The value of the expression after `#if`.

use super::macros::Macros;
use crate::cuda::Result;
use crate::cuda::ast::{BinaryOp, Expr, ExprKind, UnaryOp};
use crate::cuda::lexer::{Kind, Token};
use crate::cuda::parser;
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::ir::{Arith, Scalar, arith};

pub fn holds(macros: &mut Macros, directive: Span, mut rest: &[Token]) -> Result<bool> {
    let number = |at: &Token, value: bool| Token {
        kind: Kind::Number,
        text: if value { "1" } else { "0" }.into(),
        ..at.clone()
    };
    let mut tokens = Vec::new();
    while let [first, after @ ..] = rest {
        let (token, next) = match after {
            [open, name, close, next @ ..]
                if first.is("defined") && open.is("(") && close.is(")") =>
            {
                (number(first, macros.is_defined(&name.text)), next)
            }
            [name, next @ ..] if first.is("defined") => {
                (number(first, macros.is_defined(&name.text)), next)
            }
            _ if first.is("__has_include") => (
                number(first, false),
                after
                    .splitn(2, |token| token.is(")"))
                    .nth(1)
                    .unwrap_or_default(),
            ),
            _ => (first.clone(), after),
        };
        tokens.push(token);
        rest = next;
    }
    let mut expanded = macros.expand(tokens)?.into_iter().peekable();
    let mut tokens = Vec::new();
    while let Some(token) = expanded.next() {
        // A name that is no macro is 0, and so is a test from a header, such as `__has_feature(x)`.
        if token.kind == Kind::Word && expanded.next_if(|next| next.is("(")).is_some() {
            expanded.find(|next| next.is(")"));
        }
        tokens.push(if token.kind == Kind::Word {
            number(&token, token.is("true"))
        } else {
            token
        });
    }
    if tokens.is_empty() {
        bail!(
            ErrorKind::Syntax => directive,
            "this directive has no condition";
            "write one, as in `#if SIZE > 32`"
        );
    }
    Ok(value(&parser::parse_expression(&super::closed(tokens))?)?.1 != 0)
}

/// All arithmetic here is in 64 bits, signed unless an operand is unsigned.
fn value(expr: &Expr) -> Result<(Scalar, u64)> {
    let truth = |holds: bool| (Scalar::I64, u64::from(holds));
    Ok(match &expr.kind {
        ExprKind::Literal(ty, bits) if !ty.is_float() => {
            (if ty.is_signed() { Scalar::I64 } else { Scalar::U64 }, ty.integer(*bits) as u64)
        }
        ExprKind::Unary(UnaryOp::Plus, inner) => value(inner)?,
        ExprKind::Unary(UnaryOp::Not, inner) => truth(value(inner)?.1 == 0),
        ExprKind::Unary(UnaryOp::Negate, inner) => value(inner).map(|(ty, bits)| (ty, bits.wrapping_neg()))?,
        ExprKind::Unary(UnaryOp::Complement, inner) => value(inner).map(|(ty, bits)| (ty, !bits))?,
        ExprKind::Select(test, yes, no) => value(if value(test)?.1 != 0 { yes } else { no })?,
        ExprKind::Chain(first, rest) => rest.iter().try_fold(value(first)?, |(ty, left), (op, right)| -> Result<_> {
            Ok(match *op {
                BinaryOp::And => truth(left != 0 && value(right)?.1 != 0),
                BinaryOp::Or => truth(left != 0 || value(right)?.1 != 0),
                BinaryOp::Comma => value(right)?,
                BinaryOp::Arith(op) => {
                    let (right_type, bits) = value(right)?;
                    if matches!(op, Arith::Div | Arith::Rem) && bits == 0 {
                        bail!(right.span, "this condition divides by zero"; "a name that is no macro counts as 0");
                    }
                    let ty = if right_type == Scalar::U64 && !matches!(op, Arith::Shl | Arith::Shr) { right_type } else { ty };
                    let result = arith::evaluate(op, ty, [left, bits, 0]);
                    if op.result(ty) == Scalar::Bool { truth(result != 0) } else { (ty, result) }
                }
            })
        })?,
        _ => bail!(expr.span, "`#if` cannot work this out"; "it knows only whole numbers, macros and `defined`"),
    })
}
