//! What the compiler itself must tell `<type_traits>`.

use super::conversions::Style;
use super::initialization::Given;
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Binds, Ident, TemplateArgument};
use crate::cuda::typed::{Argument, Expr, ExprKind, Type, TypeKind};
use crate::diagnostic::{ErrorKind, Span, bail};

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn type_trait(
        &mut self,
        name: &Ident,
        written: &'a [TemplateArgument],
        span: Span,
    ) -> Result<Expr> {
        let mut types = Vec::new();
        for argument in self.template_arguments(written)? {
            let Argument::Type(ty) = argument else {
                bail!(span, "`{}` takes types", name.text; "to get a value's type, write `decltype(value)`");
            };
            types.push(ty);
        }
        let holds = self.strictly(|checker| checker.trait_holds(name, &types, span))?;
        Ok(ExprKind::Constant(holds.into()).value(Type::BOOL, span))
    }

    fn trait_holds(&mut self, name: &Ident, types: &[Type], span: Span) -> Result<bool> {
        Ok(match (&*name.text, types) {
            ("__is_enum", &[ty]) => matches!(self.types().kind(ty), TypeKind::Enum(_)),
            ("__is_same", &[a, b]) => a == b,
            ("__is_class" | "__is_union", &[ty]) => match self.types().class(ty) {
                Some(class) => {
                    self.open_class(class, span)?;
                    self.classes[class].syntax.is_some_and(|it| it.is_union)
                        == (&*name.text == "__is_union")
                }
                None => false,
            },
            ("__is_polymorphic", &[ty]) => match self.types().class(ty) {
                Some(class) => {
                    self.complete_class(class, span)?;
                    self.classes[class].virtuals.is_some()
                }
                None => false,
            },
            ("__is_empty", &[ty]) => {
                self.types().is_class(ty)
                    && self
                        .size_of(ty, span)
                        .map(|_| self.fields_of(ty).is_empty)?
            }
            ("__is_trivially_copyable", &[ty]) => {
                let ty = self.types().innermost_element(ty);
                match self.types().class(ty) {
                    Some(class) => self.size_of(ty, span).map(|_| {
                        let facts = self.classes[class].facts;
                        !self.types().has_identity(ty)
                            && facts.assigns_plainly
                            && !facts.has_destructor
                    })?,
                    None => self.types().bytes(ty).is_some() && !self.types().is_reference(ty),
                }
            }
            ("__is_base_of", &[base, derived]) => self.derivation(derived, base)?.is_some(),
            ("__is_convertible", &[from, to]) if from.is_void() || to.is_void() => {
                from.is_void() && to.is_void()
            }
            ("__is_convertible", &[from, to]) => {
                let value = self.imagined(from, span);
                fitting(self.initialize(to, value, Style::Copy))?.is_some()
            }
            ("__is_constructible", &[ty, ref rest @ ..]) => {
                let arguments: Vec<Given> =
                    rest.iter().map(|&ty| self.imagined(ty, span)).collect();
                let is_aggregate = self.types().class(ty).is_some_and(|class| {
                    self.complete_class(class, span).is_ok()
                        && self.classes[class].facts.is_aggregate
                });
                // Round brackets fill an aggregate only from C++20 on.
                let built = match <[Given; 1]>::try_from(arguments) {
                    Ok([only]) => self.initialize(ty, only, Style::Direct),
                    Err(several) if is_aggregate && !several.is_empty() || ty.is_void() => {
                        return Ok(false);
                    }
                    Err(several) => self.initialize_from(ty, several, span),
                };
                fitting(built)?.is_some()
            }
            _ => {
                bail!(ErrorKind::Unsupported => span, "the trait `{}` is not supported", name.text; "use one from `<type_traits>`, or specialise a struct of your own")
            }
        })
    }

    /// `std::declval<T>()`.
    fn imagined(&mut self, ty: Type, span: Span) -> Given {
        let reference = if ty.is_void() {
            ty
        } else {
            self.module.types.reference(ty, Binds::Rvalue)
        };
        Given::Expr(self.result_node(ExprKind::Nothing, reference, span))
    }
}
