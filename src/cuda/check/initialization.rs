//! How an object gets its first value.

use super::Checker;
use super::conversions::Style;
use super::functions::SetId;
use super::overloads::{Call, Candidate, Choice};
use super::ranking::{Fit, Route};
use super::special_members::Special;
use crate::cuda::Result;
use crate::cuda::ast::{self, CONSTRUCTOR, Ident};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{
    Argument, Brackets, ClassId, Expr, ExprKind, ExprNode, Init, Type, TypeKind,
};
use crate::diagnostic::{Span, bail};

/// What stands where a value is wanted. All but an expression take their type from their use.
pub enum Given {
    Expr(Expr),
    /// `{…}`.
    List(Vec<Given>, Span),
    /// `.field = value`, in braces.
    Designated(Ident, Box<Given>),
    Functions(Box<Named>),
}

/// The functions that a name means.
#[derive(Clone)]
pub struct Named {
    pub set: SetId,
    pub explicit: Option<Vec<Argument>>,
    pub span: Span,
}

/// One that fits whatever `expr` does.
pub fn stand_in(expr: &ExprNode) -> Expr {
    let kind = match (&expr.kind, expr.bits()) {
        (&ExprKind::Constant(bits), _) => ExprKind::Constant(bits),
        (&ExprKind::Global(global), _) => ExprKind::Global(global),
        (_, bits @ Some(_)) => ExprKind::Part {
            object: ExprKind::Nothing.lvalue(Type::VOID, expr.span),
            offset: 0,
            bits,
        },
        _ => ExprKind::Nothing,
    };
    kind.of(expr.ty, expr.category, expr.span)
}

impl Given {
    pub fn span(&self) -> Span {
        match self {
            Given::Expr(expr) => expr.span,
            Given::List(_, span) => *span,
            Given::Designated(name, value) => name.span.to(value.span()),
            Given::Functions(named) => named.span,
        }
    }

    pub fn as_expr(&self) -> Option<&ExprNode> {
        if let Given::Expr(expr) = self {
            Some(expr)
        } else {
            None
        }
    }

    pub fn stand_in(&self) -> Self {
        match self {
            Given::Expr(expr) => Given::Expr(stand_in(expr)),
            Given::List(items, span) => {
                Given::List(items.iter().map(Self::stand_in).collect(), *span)
            }
            Given::Designated(name, value) => {
                Given::Designated(name.clone(), Box::new(value.stand_in()))
            }
            Given::Functions(named) => Given::Functions(named.clone()),
        }
    }
}

impl<'a> Checker<'a> {
    /// From what follows a declared name: `= value`, `(…)` or `{…}`.
    pub(super) fn initialize_as_written(
        &mut self,
        ty: Type,
        written: &'a ast::Expr,
        is_direct: bool,
    ) -> Result<Expr> {
        if let ast::ExprKind::Arguments(items) = &written.kind {
            let arguments = self.givens(items)?;
            return self.initialize_from(ty, arguments, written.span);
        }
        let given = self.given(written)?;
        self.initialize(
            ty,
            given,
            if is_direct {
                Style::Direct
            } else {
                Style::Copy
            },
        )
    }

    /// A prvalue of type `ty` or, for a reference, the object that it is bound to.
    pub(super) fn initialize(&mut self, ty: Type, given: Given, style: Style) -> Result<Expr> {
        let expr = match given {
            Given::List(items, span) => {
                return self.nested(Weight::Node, span, |checker| {
                    checker.initialize_from_list(ty, items, style, span)
                });
            }
            Given::Functions(named) if let Some(function) = self.function_for(&named, ty)? => {
                self.function_value(function, named.span)?
            }
            other => self.plain_expr(other)?,
        };
        match self.types().kind(ty) {
            TypeKind::Reference(..) => self.bind_reference(expr, ty, style),
            TypeKind::Array(..) => self.initialize_array(ty, expr),
            TypeKind::Class(class) => self.initialize_class(class, expr, style),
            _ => self.convert(expr, ty, style),
        }
    }

    fn initialize_class(&mut self, class: ClassId, expr: Expr, style: Style) -> Result<Expr> {
        let (ty, span) = (self.classes[class].ty, expr.span);
        self.complete_class(class, span)?;
        if expr.ty.bare() == ty && !expr.is_place() {
            return Ok(expr);
        }
        let is_related = self.relation(&expr, ty)?.is_some();
        let is_silent = self.declares_none(class, CONSTRUCTOR);
        if is_related
            && is_silent
            && !self.classes[class].facts.rules_copies
            && self.fields_of(ty).copies_plainly
        {
            return self.plain_copy(expr, ty);
        } else if is_related || style == Style::Direct && !is_silent {
            return self.construct(class, vec![Given::Expr(expr)], style, span);
        }
        match self.own_conversion(&expr, ty, style)? {
            Some(conversion) => {
                let result = self.apply_conversion(conversion, expr, ty)?;
                self.initialize_class(class, result, Style::Direct)
            }
            None => Err(self.cannot_convert(&expr, ty)),
        }
    }

    /// From the values in round brackets.
    pub(super) fn initialize_from(
        &mut self,
        ty: Type,
        mut arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let class = self.types().class(ty);
        if let Some(class) = class {
            self.complete_class(class, span)?;
        }
        let is_aggregate = class.is_some_and(|class| self.classes[class].facts.is_aggregate);
        let is_whole = match &arguments[..] {
            [] => return self.value_initialize(ty, span),
            [Given::Expr(only)] if is_aggregate => {
                self.relation(only, ty)?.is_some()
                    || self.own_conversion(only, ty, Style::Direct)?.is_some()
            }
            [Given::Expr(_)] => true,
            [_] => is_aggregate || class.is_none(),
            _ => false,
        };
        match class {
            _ if is_whole => self.initialize(ty, arguments.remove(0), Style::Direct),
            Some(_) if is_aggregate => self.initialize_aggregate(ty, arguments, span),
            Some(class) => self.construct(class, arguments, Style::Direct, span),
            None => {
                bail!(span, "{} holds one value, not {}", self.described(ty), arguments.len(); "for several, declare an array")
            }
        }
    }

    fn initialize_from_list(
        &mut self,
        ty: Type,
        mut items: Vec<Given>,
        style: Style,
        span: Span,
    ) -> Result<Expr> {
        let referred = self.types().referred(ty);
        let sole = if let [Given::Expr(only)] = &items[..] {
            Some(only)
        } else {
            None
        };
        let is_whole = sole
            .map(|only| self.relation(only, referred))
            .transpose()?
            .flatten()
            .is_some();
        match self.types().kind(ty) {
            TypeKind::Reference(..) if is_whole => self.initialize(ty, items.remove(0), style),
            TypeKind::Reference(..) => {
                let value = self.initialize_from_list(referred, items, style, span)?;
                self.bind_reference(value, ty, style)
            }
            TypeKind::Array(..) if sole.is_some_and(|only| self.is_text_for(ty, only)) => {
                self.initialize(ty, items.remove(0), style)
            }
            TypeKind::Array(..) => self.initialize_aggregate(ty, items, span),
            TypeKind::Class(class) => {
                self.complete_class(class, span)?;
                let is_size = sole.is_some_and(|only| {
                    self.is_vector_named(ty, "dim3") && self.is_vector_named(only.ty, "uint3")
                });
                match (self.classes[class].facts.is_aggregate, self.listed_type(ty)) {
                    (true, _) | (_, Some(_)) if is_whole || is_size => {
                        self.initialize(ty, items.remove(0), style)
                    }
                    (true, _) => self.initialize_aggregate(ty, items, span),
                    (_, Some(element)) if !items.is_empty() => {
                        self.initializer_list(ty, element, items, span)
                    }
                    _ => self.construct_from_list(class, items, is_whole, style, span),
                }
            }
            _ if items.is_empty() => self.value_initialize(ty, span),
            _ if items.len() > 1 => {
                bail!(span, "{} holds one value, not {}", self.described(ty), items.len(); "for several, declare an array")
            }
            TypeKind::Enum(id)
                if self.types().enums[id].is_fixed && style == Style::Direct && !is_whole =>
            {
                let number = self.initialize(
                    Type::of(self.types().enums[id].underlying),
                    items.remove(0),
                    style,
                )?;
                self.converted(number, ty)
            }
            _ => {
                self.check_narrowing(&items[0], ty)?;
                self.initialize(ty, items.remove(0), style)
            }
        }
    }

    /// A constructor that takes an `initializer_list` comes before all others.
    fn construct_from_list(
        &mut self,
        class: ClassId,
        mut items: Vec<Given>,
        is_whole: bool,
        style: Style,
        span: Span,
    ) -> Result<Expr> {
        let (ty, set) = (self.classes[class].ty, self.constructors(class, span)?);
        let mut listing = self.candidates_in(set);
        listing.retain(|&id| {
            let first = self.declared[id]
                .parameters
                .as_ref()
                .ok()
                .and_then(|it| it.types.first());
            first.is_some_and(|&first| self.listed_type(self.types().referred(first)).is_some())
        });
        let mut viable = Vec::new();
        if items.is_empty() {
            self.gather(set, Call::new(&[], span), &mut viable)?;
            if !viable.is_empty() || listing.is_empty() {
                return self.value_initialize(ty, span);
            }
        }
        if !listing.is_empty() {
            let whole = [Given::List(
                items.iter().map(Given::stand_in).collect(),
                span,
            )];
            self.try_each(&listing, Call::new(&whole, span), &mut viable)?;
            if let Choice::Best(best) = self.choose(viable, 1)? {
                return self.construct_with(&best, ty, vec![Given::List(items, span)], span);
            }
        }
        if is_whole {
            return self.initialize(ty, items.remove(0), style);
        }
        let mut built = self.construct(class, items, style, span)?;
        if let ExprKind::Construct(.., brackets) = &mut built.kind {
            *brackets = Brackets::Braces;
        }
        Ok(built)
    }

    fn best_constructor(
        &mut self,
        class: ClassId,
        arguments: &[Given],
        style: Style,
        span: Span,
    ) -> Result<Candidate> {
        let set = self.constructors(class, span)?;
        let (call, mut viable) = (Call::new(arguments, span), Vec::new());
        self.gather(set, call, &mut viable)?;
        let is_copy = |it: &Candidate| {
            it.declared
                .is_some_and(|id| matches!(self.declared[id].special, Some(Special::Build(_))))
        };
        // To copy what another constructor could make is never better than to call that one.
        if viable.iter().any(|it| !is_copy(it)) {
            viable.retain(|it| !is_copy(it) || !self.is_made_by_constructor(it.fits[0]));
        }
        let name = self.types().classes[class].name.clone();
        match self.choose(viable, arguments.len())? {
            Choice::Best(best)
                if style == Style::Copy
                    && best
                        .declared
                        .is_some_and(|id| self.declared[id].is_explicit()) =>
            {
                bail!(span, "this constructor of `{name}` is `explicit`"; "name the type, as in `{name}(…)`")
            }
            Choice::Best(best) => Ok(best),
            Choice::Tie(first, second) => Err(self.ambiguous(&name, [&first, &second], call)),
            Choice::Nothing => Err(self.no_match(set, call)),
        }
    }

    fn is_made_by_constructor(&self, fit: Fit) -> bool {
        match fit.route {
            Route::Own(via) => via.is_none_or(|id| self.declared[id].is_named(CONSTRUCTOR)),
            _ => false,
        }
    }

    fn construct(
        &mut self,
        class: ClassId,
        arguments: Vec<Given>,
        style: Style,
        span: Span,
    ) -> Result<Expr> {
        let best = self.best_constructor(class, &arguments, style, span)?;
        self.construct_with(&best, self.classes[class].ty, arguments, span)
    }

    pub(super) fn construct_with(
        &mut self,
        best: &Candidate,
        ty: Type,
        mut arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let Some(function) = self.function_of(best, span)? else {
            unreachable!("a constructor is declared");
        };
        let id = self.functions[function].declared;
        let declared = &self.declared[id];
        let own = declared.owner.map_or(ty, |class| self.classes[class].ty);
        match declared
            .special
            .filter(|_| declared.is_defaulted && !declared.is_deleted)
        {
            Some(Special::Default) => return self.default_parts(ty, None, span),
            Some(_) if self.fields_of(ty).copies_plainly => {
                let source = self.initialize(
                    self.module.functions[function].parameters[0],
                    arguments.remove(0),
                    Style::Copy,
                )?;
                return Ok(ExprKind::Copy(source).value(ty, span));
            }
            _ => {}
        }
        self.require(function, span)?;
        let built = ExprKind::Construct(
            function,
            self.pass(function, arguments, span)?,
            Brackets::Round,
        )
        .value(own, span);
        if own == ty {
            Ok(built)
        } else {
            self.default_parts(ty, Some(built), span)
        }
    }

    /// For what is declared without a value: only constructors and fields' defaults run.
    pub(super) fn default_initialize(&mut self, ty: Type, span: Span) -> Result<Expr> {
        self.size_of(ty, span)?;
        let element = self.types().innermost_element(ty);
        match self.types().class(element) {
            _ if self.types().is_reference(ty) => {
                bail!(span, "this reference refers to nothing"; "give it a variable")
            }
            Some(class) if !self.classes[class].facts.starts_plainly => {
                let one = self.nested(Weight::Node, span, |checker| {
                    checker.construct(class, Vec::new(), Style::Direct, span)
                })?;
                Ok(self.repeated(ty, one))
            }
            _ => Ok(ExprKind::Nothing.value(ty, span)),
        }
    }

    /// `T()`: zeros, unless a constructor of the source's own takes over.
    pub(super) fn value_initialize(&mut self, ty: Type, span: Span) -> Result<Expr> {
        if ty.is_void() {
            return Ok(ExprKind::Nothing.value(Type::VOID, span));
        }
        self.size_of(ty, span)?;
        let element = self.types().innermost_element(ty).bare();
        let class = match self.types().class(element) {
            _ if self.types().is_reference(ty) => return self.default_initialize(ty, span),
            _ if self.types().scalar(ty).is_some() => {
                return Ok(ExprKind::Constant(0).value(ty.bare(), span));
            }
            Some(class) if !self.classes[class].facts.starts_plainly => class,
            _ => return Ok(ExprKind::Zero.value(ty.bare(), span)),
        };
        let best = self.best_constructor(class, &[], Style::Direct, span)?;
        let one = if !best
            .declared
            .is_some_and(|id| self.declared[id].is_defaulted && !self.declared[id].is_deleted)
        {
            self.construct_with(&best, element, Vec::new(), span)?
        } else if self.classes[class].facts.is_aggregate && self.sets_all_itself(element) {
            self.initialize_aggregate(element, Vec::new(), span)?
        } else {
            let zeros = Init::at(0, element, ExprKind::Zero.value(element, span));
            let rest = Init::at(0, element, self.default_parts(element, None, span)?);
            ExprKind::Aggregate(None, vec![zeros, rest]).value(element, span)
        };
        Ok(self.repeated(ty, one))
    }

    /// Whether no constructor runs in a class that could leave some of it as it was.
    fn sets_all_itself(&self, ty: Type) -> bool {
        let layout = self.fields_of(ty);
        let is_plain = |ty| {
            self.types()
                .class(self.types().innermost_element(ty))
                .is_none_or(|class| self.classes[class].facts.starts_plainly)
        };
        !layout.is_union && layout.fields.iter().all(|field| is_plain(field.ty))
    }

    /// An array of any rank, each of whose elements is built as `one` is.
    fn repeated(&self, ty: Type, one: Expr) -> Expr {
        if !self.types().is_array(ty) {
            return one;
        }
        let (count, span) = (self.types().size(ty) / self.types().size(one.ty), one.span);
        ExprKind::Aggregate(
            None,
            vec![Init {
                count,
                ..Init::at(0, one.ty, one)
            }],
        )
        .value(ty, span)
    }
}
