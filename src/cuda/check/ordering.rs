//! Which of two function templates is the more specialised.

use super::Checker;
use crate::cuda::ast::{Binds, TemplateParameter};
use crate::cuda::typed::{Argument, Type, TypeKind};

impl Checker<'_> {
    /// Whether whatever the parameters `special` take, those of `general` take too.
    fn covers(
        &mut self,
        parameters: &[TemplateParameter],
        general: &[Type],
        special: &[Type],
    ) -> bool {
        let [general, special] = [general, special].map(|types| {
            types
                .iter()
                .map(|&ty| Argument::Type(self.stripped(ty)))
                .collect::<Vec<_>>()
        });
        self.deduce_list(parameters, &general, &special).is_some()
    }

    fn stripped(&mut self, ty: Type) -> Type {
        match self.types().kind(ty) {
            TypeKind::Expansion(inner) => {
                let inner = self.stripped(inner);
                self.module.types.intern(TypeKind::Expansion(inner))
            }
            _ => self.types().referred(ty).bare(),
        }
    }

    /// Partial ordering, by the parameters that a call with `count` arguments uses.
    pub(super) fn is_more_specialized(
        &mut self,
        a: (&[TemplateParameter], &[Type]),
        b: (&[TemplateParameter], &[Type]),
        count: usize,
    ) -> bool {
        let (first, second) = (&a.1[..count.min(a.1.len())], &b.1[..count.min(b.1.len())]);
        match (
            self.covers(b.0, second, first),
            self.covers(a.0, first, second),
        ) {
            (true, true) => {}
            (is_covered, _) => return is_covered,
        }
        let (mut wins, mut loses) = (false, false);
        for (&x, &y) in first.iter().zip(second) {
            if let (TypeKind::Reference(x, p), TypeKind::Reference(y, q)) =
                (self.types().kind(x), self.types().kind(y))
            {
                let rank = |ty: Type, binds| (binds == Binds::Lvalue, ty.qualifiers().count());
                wins |= rank(x, p) > rank(y, q);
                loses |= rank(x, p) < rank(y, q);
            }
        }
        let is_open = |types: &[Type]| {
            types
                .last()
                .is_some_and(|&ty| self.is_expansion(Argument::Type(ty)))
        };
        !loses && (wins || !is_open(a.1) && is_open(b.1))
    }
}
