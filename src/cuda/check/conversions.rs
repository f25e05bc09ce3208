//! Implicit conversions: binding references, making temporaries, and what constructors and operators convert.

use super::deduction::Deduction;
use super::functions::DeclaredId;
use super::initialization::{Given, stand_in};
use super::overloads::{Call, Candidate, Choice};
use super::ranking::{Fit, Route, takes_temporary};
use super::{Checker, fitting};
use crate::cuda::ast::{Binds, CONSTRUCTOR, CONVERSION, LIBRARY};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{
    Category, Expr, ExprKind, ExprNode, FunctionId, Init, Type, TypeKind, unnamed,
};
use crate::cuda::{Error, Result};
use crate::diagnostic::{Span, bail, fault};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// After `=`, and for arguments and results.
    Copy,
    /// In brackets, where what is `explicit` counts too.
    Direct,
}

pub struct OwnConversion {
    pub fit: Fit,
    way: Way,
}

enum Way {
    Constructor(Candidate),
    Operator(Candidate),
    /// A `dim3` or a `uint3` from the other, or a `dim3` from a number.
    Size,
    Lambda(FunctionId),
    Several,
}

impl Checker<'_> {
    /// An expression as an object. A prvalue is put into a temporary.
    pub(super) fn materialized(&mut self, expr: Expr) -> Result<Expr> {
        if expr.is_place() {
            return Ok(expr);
        }
        let (ty, span) = (expr.ty, expr.span);
        self.size_of(ty, span)?;
        self.require_destructor(ty, span)?;
        let needs_local = self.types().needs_destroying(ty) || self.types().scalar(ty).is_some();
        let local = needs_local.then(|| self.new_local(unnamed(span), ty));
        Ok(ExprKind::Temporary(expr, local).of(ty, Category::Xvalue, span))
    }

    /// An expression whose value nobody wants.
    pub(super) fn discarded(&mut self, expr: Expr) -> Result<Expr> {
        if self.types().needs_destroying(expr.ty) {
            self.materialized(expr)
        } else {
            Ok(expr)
        }
    }

    /// The part of an object that is the class `base`.
    pub(super) fn as_base(&mut self, object: Expr, base: Type) -> Result<Expr> {
        let object = self.materialized(object)?;
        if object.ty.bare() == base.bare() {
            return Ok(object);
        }
        let (ty, category, span) = (
            base.bare().with(object.ty.qualifiers()),
            object.category,
            object.span,
        );
        let offset = self.base_offset(object.ty, base, span)?.into();
        Ok(ExprKind::Part {
            object,
            offset,
            bits: None,
        }
        .of(ty, category, span))
    }

    /// To a number, an enum or a pointer, which it is known to convert to.
    pub(super) fn converted(&mut self, mut expr: Expr, to: Type) -> Result<Expr> {
        let (to, span) = (to.bare(), expr.span);
        if expr.ty.bare() == to && !expr.is_place() {
            expr.ty = to;
            return Ok(expr);
        }
        if let (Some(from), Some(base)) = (self.types().inner(expr.ty), self.types().pointee(to))
            && self.derivation(from, base)?.is_some_and(|steps| steps > 0)
            && let offset @ 1.. = self
                .check_base_access(from, span)
                .and_then(|()| self.base_offset(from, base, span))?
        {
            return Ok(ExprKind::Rebase {
                pointer: expr,
                offset: offset.into(),
            }
            .value(to, span));
        }
        Ok(ExprKind::Convert(expr).value(to, span))
    }

    /// Whether a standard conversion does it. `nullptr` becomes a `bool` only when asked directly.
    pub(super) fn converts_plainly(
        &mut self,
        expr: &ExprNode,
        to: Type,
        style: Style,
    ) -> Result<bool> {
        let tests_null = expr.ty.bare() == Type::NULL && to.bare() == Type::BOOL;
        Ok(tests_null && style == Style::Direct || self.standard_fit(expr, to)?.is_some())
    }

    /// In a `.c` file, a `void*` becomes any pointer without a cast.
    pub(super) fn is_untyped_pointer_of_c(&self, expr: &ExprNode) -> bool {
        self.unit.is_whole
            && self.types().pointee(expr.ty).is_some_and(Type::is_void)
            && expr.span != LIBRARY
            && self
                .unit
                .sources
                .file_of(expr.span.start)
                .path
                .ends_with(".c")
    }

    /// Gives a value to something that is no class, no array and no reference.
    pub(super) fn convert(&mut self, expr: Expr, to: Type, style: Style) -> Result<Expr> {
        if self.converts_plainly(&expr, to, style)? {
            return self.converted(expr, to);
        }
        match self.own_conversion(&expr, to, style)? {
            Some(conversion) => {
                let result = self.apply_conversion(conversion, expr, to)?;
                self.converted(result, to)
            }
            None => Err(self.cannot_convert(&expr, to)),
        }
    }

    pub(super) fn condition(&mut self, expr: Expr) -> Result<Expr> {
        self.convert(expr, Type::BOOL, Style::Direct)
    }

    /// The object that a reference of type `to` is bound to.
    pub(super) fn bind_reference(
        &mut self,
        mut expr: Expr,
        to: Type,
        style: Style,
    ) -> Result<Expr> {
        let referred = self.types().referred(to);
        if self.standard_fit(&expr, to)?.is_none() {
            let Some(conversion) = self.own_conversion(&expr, to, style)? else {
                return Err(self.cannot_bind(&expr, to));
            };
            expr = self.apply_conversion(conversion, expr, referred)?;
        }
        if self.relation(&expr, referred)?.is_some()
            && expr.bits().is_none()
            && (expr.is_place() || self.types().scalar(referred).is_none())
        {
            return self.as_base(expr, referred);
        }
        let mut value = self.converted(expr, referred)?;
        value.ty = referred;
        self.materialized(value)
    }

    /// The conversion operators of a class and of its bases.
    pub(super) fn conversion_operators(&mut self, ty: Type, span: Span) -> Result<Vec<DeclaredId>> {
        let mut all = Vec::new();
        if let Some(class) = self.types().class(ty) {
            for (class, _) in self.lineage(class, span)? {
                if let Some(set) = self.own_functions(class, CONVERSION, span)? {
                    all.append(&mut self.candidates_in(set));
                }
            }
        }
        Ok(all)
    }

    /// The numbers and pointers that an object of a class becomes without a cast.
    pub(super) fn scalar_conversions(&mut self, expr: &ExprNode) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        for id in self.conversion_operators(expr.ty, expr.span)? {
            if self.declared[id].template.is_empty() && !self.declared[id].is_explicit() {
                let function = self.function_instance(id, &[], expr.span)?;
                let ty = self.result_of(function).map(|ty| self.plain_type(ty))?;
                if self.types().scalar(ty).is_some() && !types.contains(&ty) {
                    types.push(ty);
                }
            }
        }
        if let Some(function) = self.lambda_as_function(expr.ty)? {
            let ty = self.type_of_function(function)?;
            types.push(self.module.types.pointer(ty));
        }
        Ok(types)
    }

    /// How a constructor or an operator makes `expr` fit `to`, which may be a reference.
    pub(super) fn own_conversion(
        &mut self,
        expr: &ExprNode,
        to: Type,
        style: Style,
    ) -> Result<Option<OwnConversion>> {
        let (target, span) = (self.types().referred(to).bare(), expr.span);
        if !self.types().is_class(expr.ty) && !self.types().is_class(target)
            || self.relation(expr, target)?.is_some()
        {
            return Ok(None);
        }
        let mut viable = Vec::new();
        let made = ExprKind::Nothing.value(target, span);
        let made_fit = self.standard_fit(&made, to)?;
        if let Some(fit) = made_fit
            && let Some(way) = self.builtin_conversion(expr, target)?
        {
            return Ok(Some(OwnConversion {
                fit: fit.by(Route::Own(None)),
                way,
            }));
        }
        if let Some(class) = self.types().class(target).filter(|_| made_fit.is_some())
            && fitting(self.open_class(class, span))?.is_some()
            && !self.declares_none(class, CONSTRUCTOR)
        {
            let (set, arguments) = (
                self.constructors(class, span)?,
                [Given::Expr(stand_in(expr))],
            );
            self.gather(
                set,
                Call {
                    is_direct: true,
                    ..Call::new(&arguments, span)
                },
                &mut viable,
            )?;
            viable.retain(|it| {
                it.declared
                    .is_some_and(|id| !self.declared[id].is_explicit())
            });
        }
        for id in self.conversion_operators(expr.ty, span)? {
            viable.extend(self.operator_candidate(id, expr, to, style)?);
        }
        let (fit, via, way) = match self.choose(viable, 1)? {
            Choice::Nothing => return Ok(None),
            Choice::Tie(..) => (None, None, Way::Several),
            Choice::Best(best) if best.result_fit.is_some() => {
                (best.result_fit, best.declared, Way::Operator(best))
            }
            Choice::Best(best) => (made_fit, best.declared, Way::Constructor(best)),
        };
        Ok(Some(OwnConversion {
            fit: fit.unwrap_or_default().by(Route::Own(via)),
            way,
        }))
    }

    fn builtin_conversion(&mut self, expr: &ExprNode, to: Type) -> Result<Option<Way>> {
        let is_size = |ty| self.is_vector_named(ty, "dim3") || self.is_vector_named(ty, "uint3");
        if is_size(to) && is_size(expr.ty)
            || self.is_vector_named(to, "dim3") && self.promoted(expr).is_some()
        {
            return Ok(Some(Way::Size));
        }
        if let Some(pointee) = self.types().pointee(to)
            && let Some(function) = self.lambda_as_function(expr.ty)?
        {
            return Ok(
                (self.type_of_function(function)? == pointee).then_some(Way::Lambda(function))
            );
        }
        Ok(None)
    }

    fn operator_candidate(
        &mut self,
        id: DeclaredId,
        object: &ExprNode,
        to: Type,
        style: Style,
    ) -> Result<Option<Candidate>> {
        let (target, span) = (self.types().referred(to), object.span);
        let declared = &self.declared[id];
        let (is_explicit, template, scope) =
            (declared.is_explicit(), declared.template, declared.scope);
        let Some(signature) = declared
            .signature()
            .filter(|_| !is_explicit || style == Style::Direct)
        else {
            return Ok(None);
        };
        let function = if template.is_empty() {
            self.function_instance(id, &[], span)
        } else {
            let pattern = self.as_pattern(scope, template, |checker| {
                checker.resolve(&signature.returns)
            })?;
            let mut deduction = Deduction::new(template);
            if !self.match_type(
                &mut deduction,
                self.types().referred(pattern).bare(),
                target.bare(),
            ) {
                return Ok(None);
            }
            self.finish_deduction(id, vec![None; template.len()], deduction, span)
        };
        let Some(function) = fitting(function)? else {
            return Ok(None);
        };
        let returns = self.result_of(function)?;
        let result = self.result_node(ExprKind::Nothing, returns, span);
        let result_fit = self
            .standard_fit(&result, to)?
            .filter(|_| !is_explicit || result.ty.bare() == target.bare());
        let call = Call {
            object: Some(object),
            ..Call::new(&[], span)
        };
        let fits = self.fits_of(id, &self.functions[function].parameters.clone(), call)?;
        let instance = (!template.is_empty()).then_some(function);
        Ok(fits.filter(|_| result_fit.is_some()).map(|fits| Candidate {
            declared: Some(id),
            instance,
            fits,
            result_fit,
        }))
    }

    /// Gives what the constructor or the operator gives, which may need a standard conversion yet.
    pub(super) fn apply_conversion(
        &mut self,
        conversion: OwnConversion,
        expr: Expr,
        to: Type,
    ) -> Result<Expr> {
        let (to, span) = (to.bare(), expr.span);
        match conversion.way {
            Way::Constructor(best) => self
                .construct_with(&best, to, vec![Given::Expr(expr)], span)
                .map(|built| ExprKind::Cast(built).value(to, span)),
            Way::Operator(best) => self.finish_call(&best, Some(expr), Vec::new(), span),
            Way::Size if self.types().is_class(expr.ty) => {
                let same = ExprKind::Reinterpret(self.materialized(expr)?).lvalue(to, span);
                Ok(ExprKind::Copy(same).value(to, span))
            }
            Way::Size => {
                let one = |axis: u32| {
                    Init::at(
                        4 * axis,
                        Type::UINT,
                        ExprKind::Constant(1).value(Type::UINT, span),
                    )
                };
                let first = Init::at(0, Type::UINT, self.converted(expr, Type::UINT)?);
                Ok(ExprKind::Aggregate(None, vec![first, one(1), one(2)]).value(to, span))
            }
            Way::Lambda(function) => {
                let named = self.function_value(function, span)?;
                let pointer = self.converted(named, to)?;
                self.comma(expr, pointer, span)
            }
            Way::Several => {
                bail!(span, "{} can become {} in more than one way", self.described(expr.ty), self.described(to);
                "cast it to the type that you mean first")
            }
        }
    }

    pub(super) fn cannot_convert(&mut self, expr: &ExprNode, to: Type) -> Error {
        let from = self.module.types.decayed(expr.ty);
        let types = self.types();
        let cast_it = format!("if you mean it, cast it: `({})`", types.spelt(to));
        let hint = match (types.kind(from), types.kind(to)) {
            (TypeKind::Basic(Basic::Void), _) => "a `void` function gives no value",
            (TypeKind::Pointer(_), TypeKind::Basic(_)) => {
                "to get at what it points to, index it: `[i]`"
            }
            (TypeKind::Basic(_), TypeKind::Pointer(_)) => {
                "to write through a pointer, index it: `[i]`; to pass a variable, take its address with `&`"
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b))
                if a.bare() == b.bare() && a.is_const() =>
            {
                "keep the `const` on both, or on neither"
            }
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) if a.bare() == b.bare() => {
                "keep the `volatile` on both, or on neither"
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(_))
            | (TypeKind::Enum(_) | TypeKind::Basic(_), TypeKind::Enum(_) | TypeKind::Basic(_)) => {
                &cast_it
            }
            (_, TypeKind::Basic(_))
                if self.is_vector_named(from, "uint3") || self.is_vector_named(from, "dim3") =>
            {
                "pick one of its parts: `.x`, `.y` or `.z`"
            }
            _ => "check the types on both sides",
        };
        fault!(expr.span, "{} cannot be used as {}", types.described(from), types.described(to); "{hint}")
    }

    fn cannot_bind(&mut self, expr: &ExprNode, to: Type) -> Error {
        match self.types().kind(to) {
            TypeKind::Reference(referred, Binds::Rvalue) if referred.bare() == expr.ty.bare() => {
                fault!(expr.span, "`&&` binds to a temporary, and `{}` is a variable", self.quote(expr.span); "use `&`, or `std::move` it")
            }
            TypeKind::Reference(referred, binds) if !takes_temporary(referred, binds) => {
                fault!(expr.span, "this reference needs {} variable that can be changed", self.described(referred); "make it a `const` reference, or a copy")
            }
            _ => self.cannot_convert(expr, self.types().referred(to)),
        }
    }
}
