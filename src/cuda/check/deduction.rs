//! What a template's parameters must be for a pattern to be a type.

use super::initialization::Given;
use super::{Checker, Context};
use crate::cuda::Result;
use crate::cuda::ast::{self, Binds, TemplateParameter, TypeExpr, TypeSyntax};
use crate::cuda::typed::{Argument, Category, Qualifiers, Type, TypeKind};
use crate::diagnostic::bail;

/// What has been found for each parameter.
pub struct Deduction<'p> {
    parameters: &'p [TemplateParameter],
    pub found: Vec<Option<Argument>>,
}

impl<'p> Deduction<'p> {
    pub fn new(parameters: &'p [TemplateParameter]) -> Self {
        Self {
            parameters,
            found: vec![None; parameters.len()],
        }
    }

    fn is_pack(&self, index: usize) -> bool {
        self.parameters.get(index).is_some_and(|it| it.is_pack)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn deduce_list(
        &mut self,
        parameters: &[TemplateParameter],
        patterns: &[Argument],
        actual: &[Argument],
    ) -> Option<Vec<Option<Argument>>> {
        let mut deduction = Deduction::new(parameters);
        self.match_list(&mut deduction, patterns, actual)
            .then_some(deduction.found)
    }

    fn record(&self, deduction: &mut Deduction, index: usize, value: Argument) -> bool {
        if deduction.found.len() <= index {
            deduction.found.resize(index + 1, None);
        }
        self.same_argument(*deduction.found[index].get_or_insert(value), value)
    }

    /// An array's length may be compared with an `int`.
    pub(super) fn same_argument(&self, a: Argument, b: Argument) -> bool {
        let number = |ty: Type, bits| self.types().scalar(ty).map(|scalar| scalar.integer(bits));
        match (a, b) {
            (Argument::Value(a, x), Argument::Value(b, y)) => number(a, x) == number(b, y),
            _ => a == b,
        }
    }

    fn match_argument(
        &mut self,
        deduction: &mut Deduction,
        pattern: Argument,
        actual: Argument,
    ) -> bool {
        match (pattern, actual) {
            (Argument::Type(pattern), Argument::Type(actual)) => {
                self.match_type(deduction, pattern, actual)
            }
            (Argument::Type(pattern), _) => match self.types().kind(pattern) {
                TypeKind::Parameter(index) => self.record(deduction, index as usize, actual),
                kind => kind == TypeKind::Opaque,
            },
            _ => self.same_argument(pattern, actual),
        }
    }

    fn match_list(
        &mut self,
        deduction: &mut Deduction,
        patterns: &[Argument],
        actual: &[Argument],
    ) -> bool {
        for (index, &pattern) in patterns.iter().enumerate() {
            if let Argument::Type(ty) = pattern
                && let TypeKind::Expansion(inner) = self.types().kind(ty)
            {
                // Only one at the end says where it stops.
                let rest = actual.get(index..).unwrap_or_default();
                return index + 1 < patterns.len()
                    || self
                        .match_pack(deduction, inner, rest.len(), |checker, deduction, at| {
                            let element = checker.closed(rest[at]);
                            Ok(checker.match_argument(deduction, Argument::Type(inner), element))
                        })
                        .unwrap_or(false);
            }
            if !actual.get(index).is_some_and(|&it| {
                !self.is_expansion(it) && self.match_argument(deduction, pattern, it)
            }) {
                return false;
            }
        }
        patterns.len() == actual.len()
    }

    /// When patterns are compared, an expansion counts as one element.
    fn closed(&self, argument: Argument) -> Argument {
        match argument {
            Argument::Type(ty) if let TypeKind::Expansion(inner) = self.types().kind(ty) => {
                Argument::Type(inner)
            }
            _ => argument,
        }
    }

    /// Matches `count` elements with one pattern, and gathers what each says of the packs in it.
    fn match_pack(
        &mut self,
        deduction: &mut Deduction,
        pattern: Type,
        count: usize,
        mut element: impl FnMut(&mut Self, &mut Deduction, usize) -> Result<bool>,
    ) -> Result<bool> {
        let mut packs = Vec::new();
        self.parameters_in(pattern, &mut packs);
        packs.retain(|&index| deduction.is_pack(index));
        let earlier: Vec<_> = packs
            .iter()
            .map(|&index| deduction.found[index].take())
            .collect();
        let mut gathered = vec![Vec::new(); packs.len()];
        for at in 0..count {
            if !element(self, deduction, at)? {
                return Ok(false);
            }
            for (&index, elements) in packs.iter().zip(&mut gathered) {
                elements.extend(deduction.found[index].take());
            }
        }
        for ((index, earlier), elements) in packs.into_iter().zip(earlier).zip(gathered) {
            deduction.found[index] = earlier;
            let pack = Argument::Pack(self.module.types.list_of(&elements));
            if elements.len() == count && !self.record(deduction, index, pack) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// But for those that an inner expansion has to itself.
    fn parameters_in(&self, pattern: Type, found: &mut Vec<usize>) {
        let mut inner = Vec::new();
        match self.types().kind(pattern) {
            _ if !self.types().is_dependent(pattern) => {}
            TypeKind::Parameter(index) if !found.contains(&(index as usize)) => {
                found.push(index as usize)
            }
            TypeKind::Pointer(to) | TypeKind::Reference(to, _) | TypeKind::Array(to, _) => {
                inner.push(to)
            }
            TypeKind::Rows(element, length) => inner = vec![element, length],
            TypeKind::Function(returns, list) => {
                inner = [vec![returns], self.types().types_in(list)].concat()
            }
            TypeKind::Instance(list) => inner = self.types().types_in(list),
            _ => {}
        }
        for ty in inner {
            self.parameters_in(ty, found);
        }
    }

    pub(super) fn match_type(
        &mut self,
        deduction: &mut Deduction,
        pattern: Type,
        actual: Type,
    ) -> bool {
        if !self.types().is_dependent(pattern) {
            return pattern == actual;
        }
        let (wanted, has) = (pattern.qualifiers(), actual.qualifiers());
        let rest = has.without(wanted);
        match (self.types().kind(pattern), self.types().kind(actual)) {
            (TypeKind::Opaque, _) => true,
            _ if !has.includes(wanted) => false,
            (TypeKind::Parameter(index), _) => self.record(
                deduction,
                index as usize,
                Argument::Type(actual.bare().with(rest)),
            ),
            (TypeKind::Array(a, m), TypeKind::Array(b, n)) => {
                m == n && self.match_type(deduction, a, b.with(rest))
            }
            (TypeKind::Rows(a, length), TypeKind::Array(b, Some(n))) => {
                self.match_type(deduction, a, b.with(rest))
                    && self.match_argument(
                        deduction,
                        Argument::Type(length),
                        Argument::Value(Type::SIZE, n.into()),
                    )
            }
            (TypeKind::Rows(a, m), TypeKind::Rows(b, n)) => {
                self.match_type(deduction, a, b.with(rest)) && self.match_type(deduction, m, n)
            }
            _ if has != wanted => false,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => self.match_type(deduction, a, b),
            (TypeKind::Reference(a, x), TypeKind::Reference(b, y)) => {
                x == y && self.match_type(deduction, a, b)
            }
            (TypeKind::Function(a, x), TypeKind::Function(b, y)) => {
                self.match_type(deduction, a, b)
                    && self.match_list(deduction, &self.types().list(x), &self.types().list(y))
            }
            (TypeKind::Instance(x), TypeKind::Instance(y)) => {
                self.match_list(deduction, &self.types().list(x), &self.types().list(y))
            }
            (TypeKind::Instance(x), TypeKind::Class(_)) => {
                self.template_of(actual).is_some_and(|(template, y)| {
                    let actual = [&[Argument::Template(template)], &*self.types().list(y)].concat();
                    self.match_list(deduction, &self.types().list(x), &actual)
                })
            }
            _ => false,
        }
    }

    /// What the parameter refers or points to may be more qualified than the argument, or a base of it.
    fn match_loosely(
        &mut self,
        deduction: &mut Deduction,
        pattern: Type,
        actual: Type,
        may_be_base: bool,
    ) -> Result<bool> {
        let actual = match self.types().kind(actual) {
            TypeKind::Function(..) => {
                return Ok(self.match_type(deduction, pattern.bare(), actual));
            }
            _ => actual.with(pattern.qualifiers()),
        };
        match (self.types().kind(pattern), self.types().kind(actual)) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                self.match_loosely(deduction, a, b, may_be_base)
            }
            (TypeKind::Instance(_), TypeKind::Class(class)) if may_be_base => {
                let before = deduction.found.clone();
                if self.match_type(deduction, pattern, actual) {
                    return Ok(true);
                }
                for (base, _) in self.lineage(class, self.nesting.place)?.into_iter().skip(1) {
                    deduction.found.clone_from(&before);
                    if self.match_type(
                        deduction,
                        pattern,
                        self.classes[base].ty.with(actual.qualifiers()),
                    ) {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Ok(self.match_type(deduction, pattern, actual)),
        }
    }

    /// Deduces from one argument of a call.
    pub(super) fn deduce_from(
        &mut self,
        deduction: &mut Deduction,
        parameter: Type,
        given: &Given,
    ) -> Result<bool> {
        let pattern = self.types().referred(parameter);
        if !self.types().is_dependent(pattern) {
            return Ok(true);
        }
        let (ty, category) = match given {
            Given::Expr(expr) => (expr.ty, expr.category),
            Given::List(items, _) => return self.deduce_from_list(deduction, pattern, items),
            Given::Functions(named) => match self.sole_function(named)? {
                Some(function) => (self.type_of_function(function)?, Category::Lvalue),
                None => return Ok(true),
            },
            Given::Designated(..) => return Ok(true),
        };
        match (self.types().kind(parameter), self.types().kind(pattern)) {
            (TypeKind::Reference(to, Binds::Rvalue), TypeKind::Parameter(_))
                if to == to.bare() && category == Category::Lvalue =>
            {
                let forwarded = self.module.types.reference(ty, Binds::Lvalue);
                Ok(self.match_type(deduction, pattern, forwarded))
            }
            (TypeKind::Reference(..), _) => self.match_loosely(deduction, pattern, ty, true),
            _ => {
                let decayed = self.module.types.decayed(ty);
                self.match_loosely(deduction, pattern.bare(), decayed, true)
            }
        }
    }

    fn deduce_from_list(
        &mut self,
        deduction: &mut Deduction,
        pattern: Type,
        items: &[Given],
    ) -> Result<bool> {
        let element = match self.types().kind(pattern) {
            TypeKind::Array(element, _) => element,
            TypeKind::Rows(element, length) => {
                if !self.match_argument(
                    deduction,
                    Argument::Type(length),
                    Argument::Value(Type::SIZE, items.len() as u64),
                ) {
                    return Ok(false);
                }
                element
            }
            TypeKind::Instance(list) => match *self.types().list(list) {
                [Argument::Template(template), Argument::Type(element)]
                    if self.is_initializer_list(template) =>
                {
                    element
                }
                _ => return Ok(true),
            },
            _ => return Ok(true),
        };
        for item in items {
            if !self.deduce_from(deduction, element, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn deduce_from_call(
        &mut self,
        deduction: &mut Deduction,
        patterns: &[Type],
        mut arguments: &[Given],
    ) -> Result<bool> {
        for (index, &pattern) in patterns.iter().enumerate() {
            let fits = match self.types().kind(pattern) {
                TypeKind::Expansion(_) if index + 1 < patterns.len() => true,
                TypeKind::Expansion(inner) => self.match_pack(
                    deduction,
                    inner,
                    arguments.len(),
                    |checker, deduction, at| checker.deduce_from(deduction, inner, &arguments[at]),
                )?,
                _ => match arguments.split_off_first() {
                    Some(argument) => self.deduce_from(deduction, pattern, argument)?,
                    None => true,
                },
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The type of a variable or a result that is written with `auto`. `source` is its value's text.
    pub(super) fn deduce_auto(
        &mut self,
        written: &'a TypeExpr,
        given: &Given,
        source: Option<&'a ast::Expr>,
    ) -> Result<Type> {
        match (&written.kind, given, source) {
            (TypeSyntax::DecltypeAuto, Given::Expr(expr), Some(source)) => {
                return self.declared_type_of(source, expr);
            }
            (TypeSyntax::Auto, Given::Expr(expr), _) => {
                let ty = self.module.types.decayed(expr.ty);
                return Ok(ty.with(Qualifiers::new(written.is_const, written.is_volatile)));
            }
            _ => {}
        }
        let mut stand_in = self.module.types.intern(TypeKind::Parameter(0));
        if let Given::List(_, span) = given {
            stand_in = self.initializer_list_of(stand_in, *span)?;
        }
        let pattern = self.in_context(
            Context {
                is_pattern: true,
                ..self.context
            },
            |checker| checker.resolve_with_auto(written, stand_in),
        )?;
        let mut deduction = Deduction::new(&[]);
        let fits = self.deduce_from(&mut deduction, pattern, given)?;
        let (true, Some(&Some(Argument::Type(mut ty)))) = (fits, deduction.found.first()) else {
            bail!(given.span(), "the type of `{}` does not fit `{}`", self.quote(given.span()), self.quote(written.span); "write the type out");
        };
        if let Given::List(_, span) = given {
            ty = self.initializer_list_of(ty, *span)?;
        }
        self.resolve_with_auto(written, ty)
    }
}
