//! Parameter packs. An expansion is checked once for each element, with its packs' names bound to that.

use super::Checker;
use super::lookup::Search;
use super::scopes::{Entity, ScopeId, ScopeKind};
use crate::cuda::Result;
use crate::cuda::ast::{self, Fold, Ident, Name};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Expr, ExprKind, Type, TypeKind};
use crate::diagnostic::{Span, bail};
use std::rc::Rc;

impl<'a> Checker<'a> {
    pub(super) fn new_pack(&mut self, elements: Vec<Entity>) -> Entity {
        Entity::Pack(self.packs.add(elements.into()))
    }

    /// With `whole`, an element that an expansion has put in the pack's place does not hide it.
    fn pack_named(&self, name: &Name, whole: bool) -> Option<Rc<[Entity]>> {
        for scope in self.enclosing(self.context.scope) {
            match self.scopes[scope].names.get(name) {
                Some(&(_, Entity::Pack(pack))) => return Some(self.packs[pack].clone()),
                Some(_) if !whole && !self.scopes[scope].names.contains_key(ELEMENT) => {
                    return None;
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn has_pack(&self, names: &[Name]) -> bool {
        names
            .iter()
            .any(|name| self.pack_named(name, false).is_some())
    }

    /// For each element, a scope and whether it is a pattern's stand-in for any number of elements.
    fn elements(&mut self, names: &[Name], span: Span) -> Result<Vec<(ScopeId, bool)>> {
        let mut packs = Vec::new();
        for name in names {
            packs.extend(self.pack_named(name, false).map(|pack| (name, pack)));
        }
        let Some(length) = packs.first().map(|pack| pack.1.len()) else {
            bail!(span, "this `...` has no pack to expand"; "remove it");
        };
        if packs.iter().any(|pack| pack.1.len() != length) {
            bail!(span, "the packs that this expands have different lengths"; "give each as many arguments as the others");
        }
        self.nesting.work += length;
        let mut elements = Vec::new();
        let marker = Name::from(ELEMENT);
        for index in 0..length {
            let scope = self.open_scope(self.context.scope, ScopeKind::Arguments);
            self.bind(scope, &marker, Entity::BuiltinVariable);
            let mut is_open = false;
            for (name, pack) in &packs {
                let mut element = pack[index];
                if let Entity::Type(ty) = element
                    && let TypeKind::Expansion(inner) = self.types().kind(ty)
                {
                    element = Entity::Type(inner);
                    is_open = true;
                }
                self.bind(scope, name, element);
            }
            if is_open && !self.context.is_pattern {
                bail!(span, "this pack is not known yet"; "give the template's arguments");
            }
            elements.push((scope, is_open));
        }
        Ok(elements)
    }

    pub(super) fn expansion_scopes(&mut self, names: &[Name], span: Span) -> Result<Vec<ScopeId>> {
        Ok(self
            .elements(names, span)?
            .into_iter()
            .map(|element| element.0)
            .collect())
    }

    /// Checks `pattern...`. `reopen` turns a stand-in's result into one for any number of elements.
    pub(super) fn expanded<T>(
        &mut self,
        names: &[Name],
        span: Span,
        mut check: impl FnMut(&mut Self) -> Result<T>,
        reopen: fn(&mut Self, T) -> T,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        for (scope, is_open) in self.elements(names, span)? {
            let result = self.in_scope(scope, &mut check)?;
            results.push(if is_open {
                reopen(self, result)
            } else {
                result
            });
        }
        Ok(results)
    }

    pub(super) fn expanded_types(
        &mut self,
        names: &[Name],
        span: Span,
        check: impl FnMut(&mut Self) -> Result<Type>,
    ) -> Result<Vec<Type>> {
        if self.is_undecided(names) {
            let opaque = self.opaque();
            return Ok(vec![self.module.types.intern(TypeKind::Expansion(opaque))]);
        }
        self.expanded(names, span, check, |checker, ty| {
            checker.module.types.intern(TypeKind::Expansion(ty))
        })
    }

    /// In a pattern, a pack that is known may be expanded beside one that is not.
    pub(super) fn is_undecided(&self, names: &[Name]) -> bool {
        let mut lengths = names
            .iter()
            .filter_map(|name| self.pack_named(name, false))
            .map(|pack| pack.len());
        self.context.is_pattern
            && lengths
                .next()
                .is_some_and(|first| lengths.any(|length| length != first))
    }

    pub(super) fn pack_size(&mut self, name: &Ident, span: Span) -> Result<Expr> {
        let Some(pack) = self.pack_named(&name.text, true) else {
            self.unqualified(Search::anywhere(&name.text, name.span))?;
            bail!(name.span, "`{}` is not a pack", name.text; "for its bytes, write `sizeof` without `...`");
        };
        if pack.iter().any(|it| matches!(*it, Entity::Type(ty) if matches!(self.types().kind(ty), TypeKind::Expansion(_)))) {
            bail!(span, "this pack is not known yet"; "give the template's arguments");
        }
        Ok(ExprKind::Constant(pack.len() as u64).value(Type::of(Basic::ULong), span))
    }

    #[inline(never)]
    pub(super) fn fold(&mut self, fold: &'a Fold, span: Span) -> Result<Expr> {
        let runs_rightwards = fold
            .right
            .as_ref()
            .is_some_and(|side| self.has_pack(&side.1));
        let mut operands = Vec::new();
        for (is_pack, side) in [
            (!runs_rightwards, &fold.left),
            (runs_rightwards, &fold.right),
        ] {
            match side {
                Some((pattern, names)) if is_pack => {
                    for scope in self.expansion_scopes(names, span)? {
                        operands.push(self.in_scope(scope, |checker| checker.expr(pattern))?);
                    }
                }
                Some((first, _)) => operands.push(self.expr(first)?),
                None => {}
            }
        }
        // These give the same either way round, and a chain from the left is flat.
        let is_logical = !matches!(fold.op, ast::BinaryOp::Arith(_))
            && operands.iter().all(|it| !self.is_overloadable(it.ty));
        let from_left = runs_rightwards || is_logical;
        if from_left {
            operands.reverse();
        }
        let Some(mut result) = operands.pop() else {
            return empty_fold(fold.op, span);
        };
        while let Some(next) = operands.pop() {
            self.count_wrapping(&result, !from_left, span)?;
            let (left, right) = if from_left {
                (result, next)
            } else {
                (next, result)
            };
            result = self.binary(fold.op, left, right, span)?;
        }
        Ok(result)
    }
}

/// Marks the scope of one element of an expansion.
const ELEMENT: &str = "(element)";

fn empty_fold(op: ast::BinaryOp, span: Span) -> Result<Expr> {
    match op {
        ast::BinaryOp::And => Ok(ExprKind::Constant(1).value(Type::BOOL, span)),
        ast::BinaryOp::Or => Ok(ExprKind::Constant(0).value(Type::BOOL, span)),
        ast::BinaryOp::Comma => Ok(ExprKind::Nothing.value(Type::VOID, span)),
        ast::BinaryOp::Arith(op) => bail!(span, "this folds an empty pack, which has no value";
            "give it a first value, as in `(0 {0} ... {0} pack)`", ast::symbol(op)),
    }
}
