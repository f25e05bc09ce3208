//! `?:`.

use super::Checker;
use super::conversions::Style;
use super::initialization::{Given, stand_in};
use super::ranking::is_null;
use crate::cuda::Result;
use crate::cuda::ast;
use crate::cuda::typed::{Expr, ExprKind, ExprNode, Type};
use crate::diagnostic::{Span, bail};

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn select(
        &mut self,
        test: &'a ast::Expr,
        yes: &'a ast::Expr,
        no: &'a ast::Expr,
        span: Span,
    ) -> Result<Expr> {
        let (test, yes, no) = (self.test(test)?, self.expr(yes)?, self.expr(no)?);
        let yes = self.in_place_of(yes, &no)?;
        let no = self.in_place_of(no, &yes)?;
        self.select_between(test, yes, no, span)
    }

    /// A side that throws gives no value, so it may as well give what the other does.
    fn in_place_of(&mut self, side: Expr, other: &ExprNode) -> Result<Expr> {
        if !matches!(side.kind, ExprKind::Throw(_)) || other.ty.is_void() {
            return Ok(side);
        }
        let span = side.span;
        let never = if other.is_place() {
            let null = ExprKind::Constant(0).value(self.module.types.pointer(other.ty), span);
            ExprKind::Dereference(null).of(other.ty, other.category, span)
        } else if self.types().scalar(other.ty).is_some() {
            ExprKind::Constant(0).value(other.ty, span)
        } else {
            ExprKind::Nothing.value(other.ty, span)
        };
        self.comma(side, never, span)
    }

    fn select_between(
        &mut self,
        test: Expr,
        mut yes: Expr,
        mut no: Expr,
        span: Span,
    ) -> Result<Expr> {
        if let Some(ty) = self.common_object(&yes, &no)? {
            let category = yes.category;
            return Ok(
                ExprKind::Select(test, self.as_base(yes, ty)?, self.as_base(no, ty)?)
                    .of(ty, category, span),
            );
        }
        let mut ty = self.meeting_type(&yes, &no)?;
        if ty.is_none() {
            (yes, no) = (self.as_scalar(yes)?, self.as_scalar(no)?);
            ty = self.meeting_type(&yes, &no)?;
        }
        let Some(ty) = ty else {
            let [first, second] = [yes.ty, no.ty].map(|ty| self.module.types.decayed(ty));
            bail!(span, "one side of this `?:` is {} and the other {}", self.described(first), self.described(second); "both need the same type");
        };
        if !ty.is_void() {
            yes = self.initialize(ty, Given::Expr(yes), Style::Copy)?;
            no = self.initialize(ty, Given::Expr(no), Style::Copy)?;
        }
        Ok(ExprKind::Select(test, yes, no).value(ty, span))
    }

    /// Its type, if it names an object whichever way it goes.
    fn common_object(&mut self, yes: &ExprNode, no: &ExprNode) -> Result<Option<Type>> {
        if !yes.is_place()
            || yes.category != no.category
            || yes.bits().or(no.bits()).is_some()
            || self.types().is_function(yes.ty)
        {
            return Ok(None);
        }
        for (one, other) in [(yes, no), (no, yes)] {
            if self.relation(one, other.ty)?.is_some() {
                return Ok(Some(other.ty.with(one.ty.qualifiers())));
            }
        }
        Ok(None)
    }

    fn meeting_type(&mut self, yes: &ExprNode, no: &ExprNode) -> Result<Option<Type>> {
        let (a, b) = (
            self.module.types.decayed(yes.ty),
            self.module.types.decayed(no.ty),
        );
        if a == b {
            return Ok(Some(a));
        } else if let (Some(a), Some(b)) = (self.promoted(yes), self.promoted(no)) {
            return Ok(Some(Type::of(a.common(b))));
        } else if !self.types().is_class(a) && !self.types().is_class(b) {
            return self.common_pointer(yes, no);
        }
        let mut becomes = |expr: &ExprNode, ty| {
            self.fit(&Given::Expr(stand_in(expr)), ty, false)
                .map(|fit| fit.is_some())
        };
        Ok(match (becomes(yes, b)?, becomes(no, a)?) {
            (true, false) => Some(b),
            (false, true) => Some(a),
            (false, false) => None,
            (true, true) => {
                bail!(yes.span.to(no.span), "each side of this `?:` can become the other's type"; "cast one of them")
            }
        })
    }

    /// The type that two pointers, or a pointer and a null, both convert to.
    pub(super) fn common_pointer(&mut self, yes: &ExprNode, no: &ExprNode) -> Result<Option<Type>> {
        let (a, b) = (
            self.module.types.decayed(yes.ty),
            self.module.types.decayed(no.ty),
        );
        match (self.types().pointee(a), self.types().pointee(b)) {
            (Some(x), Some(y)) => {
                for (from, to) in [(x, y), (y, x)] {
                    let to = to.with(from.qualifiers());
                    if self.pointer_fit(from, to)?.is_some() {
                        return Ok(Some(self.module.types.pointer(to)));
                    }
                }
                Ok(None)
            }
            (Some(_), None) => Ok(is_null(no).then_some(a)),
            (None, Some(_)) => Ok(is_null(yes).then_some(b)),
            (None, None) => Ok((is_null(yes) && is_null(no)).then_some(Type::NULL)),
        }
    }
}
