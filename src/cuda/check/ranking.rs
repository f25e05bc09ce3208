//! How well an argument fits a parameter: C++'s implicit conversion sequences.

use super::conversions::Style;
use super::functions::DeclaredId;
use super::initialization::Given;
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::Binds;
use crate::cuda::basic::Basic;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Category, ExprKind, ExprNode, Qualifiers, Type, TypeKind};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    #[default]
    Exact,
    Promotion,
    Conversion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Standard,
    /// Through this constructor or operator. Without one, braces build it, or several fit.
    Own(Option<DeclaredId>),
    /// Into `...`.
    Ellipsis,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub route: Route,
    /// Of what comes after a constructor or an operator, if there is one.
    pub rank: Rank,
    /// Decides within a rank: how far a base is, or how many qualifiers a pointer gains.
    distance: u32,
    /// What a reference refers to, and how it binds if that counts.
    reference: Option<(Type, Option<Binds>)>,
    is_initializer_list: bool,
}

/// Distances, each beyond any of the kind before it.
const PER_BASE: u32 = 1 << 8;
const TO_VOID: u32 = 1 << 24;
const TO_BOOL: u32 = 1 << 25;

impl Fit {
    pub fn of(rank: Rank, distance: u32) -> Self {
        Self {
            rank,
            distance,
            ..Self::default()
        }
    }

    /// Of an object, for a base that is so many steps away.
    pub fn to_base(steps: u32) -> Self {
        let rank = if steps == 0 {
            Rank::Exact
        } else {
            Rank::Conversion
        };
        Self::of(rank, steps * PER_BASE)
    }

    pub fn by(self, route: Route) -> Self {
        Self { route, ..self }
    }

    pub fn referring(self, to: Type, binds: Option<Binds>) -> Self {
        Self {
            reference: Some((to, binds)),
            ..self
        }
    }

    /// The better one is the lesser.
    pub fn compare(self, other: Self) -> Ordering {
        let level = |fit: Self| match fit.route {
            Route::Standard => 0,
            Route::Own(_) => 1,
            Route::Ellipsis => 2,
        };
        let by_route = other
            .is_initializer_list
            .cmp(&self.is_initializer_list)
            .then(level(self).cmp(&level(other)));
        if by_route.is_ne() || self.route != other.route {
            return by_route;
        }
        let by_rank = (self.rank, self.distance).cmp(&(other.rank, other.distance));
        let (Some((a, binds_a)), Some((b, binds_b)), Ordering::Equal) =
            (self.reference, other.reference, by_rank)
        else {
            return by_rank;
        };
        match (binds_a, binds_b) {
            (Some(Binds::Rvalue), Some(Binds::Lvalue)) => Ordering::Less,
            (Some(Binds::Lvalue), Some(Binds::Rvalue)) => Ordering::Greater,
            _ if a.bare() == b.bare() => a.qualifiers().count().cmp(&b.qualifiers().count()),
            _ => Ordering::Equal,
        }
    }
}

/// Whether a reference of this kind can refer to a temporary.
pub fn takes_temporary(to: Type, binds: Binds) -> bool {
    binds == Binds::Rvalue || to.qualifiers() == Qualifiers::CONST
}

pub fn is_null(expr: &ExprNode) -> bool {
    let is_zero = matches!(expr.kind, ExprKind::Constant(0)) && !expr.is_place();
    expr.ty.bare() == Type::NULL
        || is_zero
            && expr
                .ty
                .basic()
                .is_some_and(|it| it >= Basic::Int && it.is_integer())
}

impl Checker<'_> {
    /// With `is_direct`, no constructor or operator may come between them.
    pub(super) fn fit(&mut self, given: &Given, to: Type, is_direct: bool) -> Result<Option<Fit>> {
        match given {
            Given::Expr(expr) => {
                let standard = self.standard_fit(expr, to)?;
                if standard.is_some() || is_direct {
                    return Ok(standard);
                }
                Ok(self
                    .own_conversion(expr, to, Style::Copy)?
                    .map(|found| found.fit))
            }
            Given::List(items, span) => self.nested(Weight::Heavy, *span, |checker| {
                checker.list_fit(given, items, to, is_direct)
            }),
            Given::Functions(named)
                if self.types().is_class(self.types().referred(to))
                    && let Some(function) = self.sole_function(named)? =>
            {
                let value = ExprKind::Nothing.lvalue(self.type_of_function(function)?, named.span);
                self.fit(&Given::Expr(value), to, is_direct)
            }
            Given::Functions(named) => Ok(self.function_for(named, to)?.map(|_| Fit::default())),
            Given::Designated(..) => Ok(None),
        }
    }

    pub(super) fn standard_fit(&mut self, expr: &ExprNode, to: Type) -> Result<Option<Fit>> {
        let TypeKind::Reference(referred, binds) = self.types().kind(to) else {
            return self.value_fit(expr, to.bare());
        };
        let fit = match self.relation(expr, referred)? {
            Some(distance) => {
                let is_lvalue =
                    expr.category == Category::Lvalue && !self.types().is_function(expr.ty);
                let binds_it = match binds {
                    Binds::Lvalue => {
                        expr.category == Category::Lvalue && expr.bits().is_none()
                            || takes_temporary(referred, binds)
                    }
                    Binds::Rvalue => !is_lvalue,
                };
                (binds_it && referred.qualifiers().includes(expr.ty.qualifiers()))
                    .then_some(Fit::to_base(distance))
            }
            None if takes_temporary(referred, binds) => self.value_fit(expr, referred.bare())?,
            None => None,
        };
        Ok(fit.map(|fit| fit.referring(referred, Some(binds))))
    }

    /// How many steps from its own type `to` is, if it is that or a base of it.
    pub(super) fn relation(&mut self, expr: &ExprNode, to: Type) -> Result<Option<u32>> {
        if expr.ty.bare() == to.bare() {
            Ok(Some(0))
        } else {
            self.derivation(expr.ty, to)
        }
    }

    fn value_fit(&mut self, expr: &ExprNode, to: Type) -> Result<Option<Fit>> {
        let from = self.module.types.decayed(expr.ty);
        let converts = |distance| Ok(Some(Fit::of(Rank::Conversion, distance)));
        match (self.types().kind(from), self.types().kind(to)) {
            _ if from == to => Ok((!to.is_void()).then(Fit::default)),
            (TypeKind::Class(_), TypeKind::Class(_)) => Ok(self
                .derivation(from, to)?
                .map(|steps| Fit::of(Rank::Conversion, steps * PER_BASE))),
            (_, TypeKind::Pointer(_) | TypeKind::Basic(Basic::Null)) if is_null(expr) => {
                converts(0)
            }
            (TypeKind::Pointer(_), TypeKind::Basic(Basic::Bool)) => converts(TO_BOOL),
            (TypeKind::Pointer(_), TypeKind::Pointer(to))
                if to == Type::of(Basic::Char) && self.is_text(expr) =>
            {
                converts(0)
            }
            (_, TypeKind::Pointer(_)) if self.is_untyped_pointer_of_c(expr) => converts(TO_VOID),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => self.pointer_fit(from, to),
            (_, TypeKind::Basic(to)) if to.is_number() => Ok(self.number_fit(expr, to)),
            _ => Ok(None),
        }
    }

    fn number_fit(&self, expr: &ExprNode, to: Basic) -> Option<Fit> {
        let promoted = self.promoted(expr)?;
        let is_underlying = matches!(self.types().kind(expr.ty), TypeKind::Enum(id) if self.types().enums[id].is_fixed && self.types().enums[id].underlying == to);
        Some(match (promoted, to) {
            _ if is_underlying => Fit::of(Rank::Promotion, 0),
            (Basic::Float, Basic::Double) => Fit::of(Rank::Promotion, 0),
            _ if promoted == to => Fit::of(Rank::Promotion, 1),
            _ => Fit::of(Rank::Conversion, 0),
        })
    }

    /// Between pointers to these.
    pub(super) fn pointer_fit(&mut self, from: Type, to: Type) -> Result<Option<Fit>> {
        if !to.qualifiers().includes(from.qualifiers()) {
            return Ok(None);
        }
        let gained = to.qualifiers().without(from.qualifiers()).count();
        Ok(match self.qualifiers_gained(from, to) {
            Some(gained) => Some(Fit::of(Rank::Exact, gained)),
            None if to.is_void() && !self.types().is_function(from) => {
                Some(Fit::of(Rank::Conversion, TO_VOID + gained))
            }
            None => self
                .derivation(from, to)?
                .map(|steps| Fit::of(Rank::Conversion, steps * PER_BASE + gained)),
        })
    }

    /// `int*` may become `const int*` only behind pointers that cannot themselves be changed.
    fn qualifiers_gained(&self, mut from: Type, mut to: Type) -> Option<u32> {
        let mut gained = 0;
        while to.qualifiers().includes(from.qualifiers()) {
            gained += to.qualifiers().without(from.qualifiers()).count();
            if from.bare() == to.bare() {
                return Some(gained);
            } else if !to.is_const() {
                break;
            }
            (from, to) = (self.types().pointee(from)?, self.types().pointee(to)?);
        }
        None
    }

    fn list_fit(
        &mut self,
        list: &Given,
        items: &[Given],
        to: Type,
        is_direct: bool,
    ) -> Result<Option<Fit>> {
        if let TypeKind::Reference(referred, binds) = self.types().kind(to) {
            if let [Given::Expr(only)] = items
                && self.relation(only, referred)?.is_some()
            {
                return self.standard_fit(only, to);
            }
            let fit = self
                .list_fit(list, items, referred, is_direct)?
                .filter(|_| takes_temporary(referred, binds));
            return Ok(fit.map(|fit| fit.referring(referred, Some(binds))));
        }
        let listed = self.listed_type(to);
        if let Some(element) = listed.or(self.types().element(to)) {
            let mut worst = Fit::default();
            for item in items {
                match self.fit(item, element, false)? {
                    Some(fit) if fit.compare(worst).is_gt() => {
                        worst = Fit::of(fit.rank, 0).by(fit.route)
                    }
                    Some(_) => {}
                    None => return Ok(None),
                }
            }
            let overflows = matches!(self.types().kind(to), TypeKind::Array(_, Some(length)) if items.len() > length as usize);
            return Ok((!overflows).then_some(Fit {
                is_initializer_list: listed.is_some(),
                ..worst
            }));
        }
        match items {
            [Given::Expr(only)] if self.relation(only, to)?.is_some() => {
                self.standard_fit(only, to)
            }
            _ if self.types().is_class(to) && is_direct => Ok(None),
            _ if self.types().is_class(to) => {
                let built = self
                    .unevaluated(|checker| checker.initialize(to, list.stand_in(), Style::Copy));
                Ok(fitting(built)?.map(|_| Fit::default().by(Route::Own(None))))
            }
            [] => Ok(Some(Fit::default())),
            [only @ (Given::Expr(_) | Given::Functions(_))] => self.fit(only, to, is_direct),
            _ => Ok(None),
        }
    }
}
