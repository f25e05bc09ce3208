//! Operators on classes and enums: the source's own, weighed against the built-in ones.

use super::Checker;
use super::conversions::Style;
use super::functions::SetId;
use super::initialization::Given;
use super::lookup::Search;
use super::overloads::{Call, Candidate, Choice};
use super::ranking::{Fit, Route};
use super::scopes::Entity;
use crate::cuda::ast::{Name, Order};
use crate::cuda::typed::{Expr, ExprNode, Type, TypeKind};
use crate::cuda::{Error, Result};
use crate::diagnostic::{Span, fault};
use crate::words;

pub enum Resolved {
    Called(Expr),
    /// No operator of the source's own is meant. The operands are as a built-in one takes them.
    Builtin(Vec<Given>),
}

impl Checker<'_> {
    pub(super) fn is_overloadable(&self, ty: Type) -> bool {
        matches!(
            self.types().kind(ty),
            TypeKind::Class(_) | TypeKind::Enum(_)
        )
    }

    pub(super) fn overloaded(
        &mut self,
        symbol: &str,
        mut operands: Vec<Given>,
        span: Span,
    ) -> Result<Resolved> {
        let name = Name::from(format!("operator{symbol}"));
        let search = Search {
            skips_members: true,
            ..Search::anywhere(&name, span)
        };
        let mut viable = Vec::new();
        let mut members = None;
        if let Some(object) = operands[0].as_expr()
            && let Some(class) = self.types().class(object.ty)
            && let Some(Entity::Functions(set)) = self.class_member(class, search, true)?
        {
            members = Some(set);
            self.gather(
                set,
                Call {
                    object: Some(object),
                    ..Call::new(&operands[1..], span)
                },
                &mut viable,
            )?;
        }
        let (call, mut sets) = (Call::new(&operands, span), Vec::new());
        if !matches!(symbol, "()" | "[]" | "->") {
            sets = self.free_operators(search, &operands)?;
        }
        let builtin = self.builtin_operands(symbol, &operands)?;
        // One that is declared further down counts only if nothing else can be meant.
        for order in self.frame.order.into_iter().chain([Order::MAX]) {
            for &set in &sets {
                self.gather(set, Call { order, ..call }, &mut viable)?;
            }
            if builtin.is_some() || !viable.is_empty() {
                break;
            }
        }
        // A lambda is called as itself, and not as the pointer that it can become.
        if let Some(types) = builtin
            .as_ref()
            .filter(|_| symbol != "()" || viable.is_empty())
        {
            viable.push(self.operator_fits(types, &operands)?);
        }
        match (self.choose(viable, operands.len())?, builtin) {
            (Choice::Best(best), _) if let Some(id) = best.declared => {
                let object = self.declared[id]
                    .owner
                    .map(|_| self.plain_expr(operands.remove(0)))
                    .transpose()?;
                self.finish_call(&best, object, operands, span)
                    .map(Resolved::Called)
            }
            (Choice::Tie(a, b), _) => Err(self.ambiguous(&name, [&a, &b], call)),
            (_, Some(types)) => {
                let mut converted = Vec::new();
                for (operand, ty) in operands.into_iter().zip(types) {
                    converted.push(match ty {
                        Some(ty) => Given::Expr(self.initialize(ty, operand, Style::Direct)?),
                        None => operand,
                    });
                }
                Ok(Resolved::Builtin(converted))
            }
            _ if matches!(symbol, "&" | "," | "->") && (operands.len() == 1 || symbol == ",") => {
                Ok(Resolved::Builtin(operands))
            }
            _ => Err(match members.filter(|_| matches!(symbol, "()" | "[]")) {
                Some(set) => self.no_match(
                    set,
                    Call {
                        object: operands[0].as_expr(),
                        ..Call::new(&operands[1..], span)
                    },
                ),
                None => self.no_operator(symbol, &operands, span),
            }),
        }
    }

    fn free_operators(&mut self, search: Search, operands: &[Given]) -> Result<Vec<SetId>> {
        if !self.unit.tables.borrow().is_declared(search.name) {
            return Ok(Vec::new());
        }
        let mut sets = self.associated_sets(search, operands)?;
        if let Some(Entity::Functions(set)) = self.unqualified(search)?
            && !sets.contains(&set)
        {
            sets.push(set);
        }
        Ok(sets)
    }

    /// For the built-in operator: what each operand that is a class must become. Absent if one cannot.
    fn builtin_operands(
        &mut self,
        symbol: &str,
        operands: &[Given],
    ) -> Result<Option<Vec<Option<Type>>>> {
        let changes = matches!(symbol, "++" | "--")
            || symbol.ends_with('=') && !matches!(symbol, "==" | "!=" | "<=" | ">=");
        if matches!(symbol, "," | "->") || symbol == "&" && operands.len() == 1 {
            return Ok(None);
        }
        let mut types = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let is_first = index == 0;
            let expr = match operand.as_expr() {
                Some(expr) if self.types().is_class(expr.ty) && (is_first || symbol != "()") => {
                    expr
                }
                _ => {
                    types.push(None);
                    continue;
                }
            };
            let mut choices = self.scalar_conversions(expr)?;
            if matches!(symbol, "!" | "&&" | "||") {
                choices = Vec::from_iter(
                    self.own_conversion(expr, Type::BOOL, Style::Direct)?
                        .map(|_| Type::BOOL),
                );
            } else if is_first
                && (matches!(symbol, "[]" | "()") || symbol == "*" && operands.len() == 1)
            {
                choices.retain(|&ty| self.types().is_pointer(ty));
                // Of `T*` and `const T*`, the object's own constness chooses.
                choices.sort_by_key(|&ty| {
                    self.types().pointee(ty).is_some_and(Type::is_const) != expr.ty.is_const()
                });
                choices.truncate(1);
            }
            match choices[..] {
                [only] if !(changes && is_first) => types.push(Some(only)),
                _ => return Ok(None),
            }
        }
        Ok(Some(types))
    }

    fn operator_fits(&mut self, types: &[Option<Type>], operands: &[Given]) -> Result<Candidate> {
        let mut fits = Vec::new();
        for (operand, ty) in operands.iter().zip(types) {
            let ty = ty.or_else(|| self.promoted(operand.as_expr()?).map(Type::of));
            let fit = ty.map(|ty| self.fit(operand, ty, false)).transpose()?;
            // Only a conversion that is `explicit` has no fit, and only a condition takes that.
            fits.push(fit.map_or(Fit::default(), |fit| {
                fit.unwrap_or(Fit::default().by(Route::Own(None)))
            }));
        }
        Ok(Candidate::builtin(fits))
    }

    /// An object of a class as the one number or pointer that it converts to.
    pub(super) fn as_scalar(&mut self, expr: Expr) -> Result<Expr> {
        match self.scalar_conversions(&expr)?[..] {
            [only] => self.convert(expr, only, Style::Copy),
            _ => Ok(expr),
        }
    }

    pub(super) fn no_operator(&self, symbol: &str, operands: &[Given], span: Span) -> Error {
        let count = if matches!(symbol, "++" | "--") {
            1
        } else {
            operands.len()
        };
        let described = |it: &Given| {
            it.as_expr().map_or_else(
                || format!("`{}`", self.quote(it.span())),
                |it| self.described(it.ty),
            )
        };
        let types = words::list(operands[..count].iter().map(described), "and");
        let kind = if self.unit.is_whole {
            "an"
        } else {
            "a `__device__`"
        };
        fault!(span, "`{symbol}` does not work on {types}";
            "work on the fields, or define {kind} `operator{symbol}`")
    }

    pub(super) fn not_a_number(&self, expr: &ExprNode) -> Error {
        let hint = if expr.ty.is_void() {
            "it gives no value"
        } else if self.types().spelt(expr.ty) == "string" {
            "its `c_str()` gives a C string"
        } else {
            "use one of its fields"
        };
        fault!(expr.span, "`{}` is {}, where a number or a pointer is needed", self.quote(expr.span), self.described(expr.ty); "{hint}")
    }

    /// Calls the source's own operator, or else `builtin` on what the operands convert to.
    pub(super) fn operator<const N: usize>(
        &mut self,
        symbol: &str,
        operands: [Given; N],
        span: Span,
        builtin: impl FnOnce(&mut Self, [Expr; N]) -> Result<Expr>,
    ) -> Result<Expr> {
        let mut operands = Vec::from(operands);
        if operands
            .iter()
            .filter_map(Given::as_expr)
            .any(|it| self.is_overloadable(it.ty))
        {
            match self.overloaded(symbol, operands, span)? {
                Resolved::Called(result) => return Ok(result),
                Resolved::Builtin(converted) => operands = converted,
            }
        }
        let mut plain = Vec::with_capacity(N);
        for operand in operands {
            plain.push(self.plain_expr(operand)?);
        }
        match plain.try_into() {
            Ok(plain) => builtin(self, plain),
            Err(_) => unreachable!("there are as many as before"),
        }
    }
}
