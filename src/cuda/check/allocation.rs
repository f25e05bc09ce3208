//! `new` and `delete`. What needs a loop or a test is left to `host/language.h`.

use super::Checker;
use super::calls::Callee;
use super::conversions::Style;
use super::functions::SetId;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::Entity;
use super::sides::HostUse;
use super::synthesis::{flag, number};
use crate::cuda::Result;
use crate::cuda::ast::{self, Ident, New, Order, TypeSyntax};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Argument, Expr, ExprKind, Type, TypeKind};
use crate::diagnostic::{Span, bail};

pub const LENGTH: Type = Type::of(Basic::Long);

/// The first values of an array whose length only the run knows.
pub struct Elements {
    /// An array of those that stand in braces.
    pub listed: Option<Expr>,
    pub listed_count: u64,
    /// The template arguments that say how the rest are built.
    pub arguments: Vec<Argument>,
}

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn allocation(&mut self, new: &'a New, span: Span) -> Result<Expr> {
        let mut placement = self.givens(&new.placement)?;
        let is_placed =
            matches!(&placement[..], [Given::Expr(it)] if self.types().inner(it.ty).is_some());
        if !is_placed {
            self.note_host_use(HostUse::Allocation, span)?;
        }
        if let TypeSyntax::Array(element, Some(length)) = &new.ty.kind
            && self.unit.is_whole
            && !(is_placed && self.constant_given(length)?.1.is_some())
        {
            let element = self.resolve(element)?;
            placement.insert(0, Given::Expr(self.length(length)?));
            return self.array_allocation(new, element, placement, span);
        }
        let value = self.new_value(new, span)?;
        let ty = value.ty;
        self.check_concrete(ty, span)?;
        if self.is_on_host() && matches!(value.kind, ExprKind::Aggregate(..)) {
            // An exception may leave it half built.
            self.require_destructor(ty, span)?;
        }
        let anywhere = self.module.types.pointer(Type::VOID);
        let own = self.own_allocator(ty, "operator new", span)?;
        let place = match own.filter(|_| !new.is_global) {
            None if is_placed => self.initialize(anywhere, placement.remove(0), Style::Copy)?,
            own => {
                placement.insert(0, number(Type::SIZE, self.size_of(ty, span)?.into(), span));
                let name = if self.types().is_array(ty) {
                    "operator new[]"
                } else {
                    "operator new"
                };
                match own {
                    Some(set) => self.call_best(
                        Callee::free(vec![(set, Order::MAX)], None),
                        placement,
                        span,
                    )?,
                    None => self.call_library(name, &[], placement, span)?,
                }
            }
        };
        let pointer = self
            .module
            .types
            .pointer(self.types().element(ty).unwrap_or(ty));
        Ok(ExprKind::Place(place, value).value(pointer, span))
    }

    fn new_value(&mut self, new: &'a New, span: Span) -> Result<Expr> {
        let ty = self.resolve(&new.ty)?;
        match &new.value {
            Some(written) => self.initialize_as_written(ty, written, true),
            None => self.default_initialize(ty, span),
        }
    }

    /// The length of an array, as the run works it out.
    pub(super) fn length(&mut self, written: &'a ast::Expr) -> Result<Expr> {
        let length = self.expr(written).and_then(|it| self.as_scalar(it))?;
        if !self.promoted(&length).is_some_and(Basic::is_integer) {
            bail!(written.span,
                "an array's length must be a whole number, not {}", self.described(length.ty);
                "cast it: `(int)x`");
        }
        self.converted(length, LENGTH)
    }

    /// `arguments` are the length, and then the placement.
    fn array_allocation(
        &mut self,
        new: &'a New,
        element: Type,
        mut arguments: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let mut elements = self.first_elements(element, new.value.as_ref(), span)?;
        let own = self.own_allocator(element, "operator new[]", span)?;
        elements
            .arguments
            .push(flag(own.is_some() && !new.is_global));
        arguments.insert(1, number(LENGTH, elements.listed_count, span));
        let first = self.call_library("__new_array", &elements.arguments, arguments, span)?;
        let ty = first.ty;
        Ok(match elements.listed {
            Some(listed) => ExprKind::Place(first, listed).value(ty, span),
            None => first,
        })
    }

    pub(super) fn first_elements(
        &mut self,
        element: Type,
        written: Option<&'a ast::Expr>,
        span: Span,
    ) -> Result<Elements> {
        self.size_of(element, span)?;
        self.check_concrete(element, span)?;
        let mut listed = None;
        match written.map(|it| &it.kind) {
            Some(ast::ExprKind::List(items) | ast::ExprKind::Arguments(items))
                if items.is_empty() => {}
            _ if let Some(written) = written => {
                let open = self.module.types.array(element, None);
                let given = self.given(written)?;
                listed = Some(self.initialize(open, given, Style::Copy)?);
            }
            _ => {}
        }
        let listed_count = match listed.as_ref().map(|it| self.types().kind(it.ty)) {
            Some(TypeKind::Array(_, Some(length))) => length.into(),
            _ => 0,
        };
        let class = self.types().class(self.types().innermost_element(element));
        let is_plain = class.is_none_or(|class| self.classes[class].facts.starts_plainly);
        Ok(Elements {
            listed,
            listed_count,
            arguments: vec![
                Argument::Type(element),
                flag(is_plain),
                flag(written.is_some()),
            ],
        })
    }

    /// A class's own `operator new`, or one of its like.
    fn own_allocator(&mut self, ty: Type, name: &str, span: Span) -> Result<Option<SetId>> {
        let Some(class) = self.types().class(ty).filter(|_| self.unit.is_whole) else {
            return Ok(None);
        };
        let name = Ident::new(name, span);
        Ok(
            match self.class_member(class, Search::new(&name, Order::MAX), true)? {
                Some(Entity::Functions(set)) => Some(set),
                _ => None,
            },
        )
    }

    #[inline(never)]
    pub(super) fn deletion(
        &mut self,
        written: &'a ast::Expr,
        is_array: bool,
        span: Span,
    ) -> Result<Expr> {
        self.note_host_use(HostUse::Allocation, span)?;
        let pointer = self.expr(written).and_then(|it| self.as_scalar(it))?;
        let Some(ty) = self.types().inner(pointer.ty) else {
            bail!(span, "`delete` takes a pointer, not {}", self.described(pointer.ty);
                "only what `new` gave is deleted");
        };
        let name = if is_array {
            "operator delete[]"
        } else {
            "operator delete"
        };
        if !self.types().is_class(self.types().innermost_element(ty)) {
            let anything = self.module.types.pointer(Type::VOID);
            let room = Given::Expr(ExprKind::Convert(pointer).value(anything, span));
            return self.call_library(name, &[], vec![room], span);
        }
        self.size_of(ty, span)?;
        let mut own_parameters = 0;
        if let Some(set) = self.own_allocator(ty, name, span)? {
            let counts = self.candidates_in(set).into_iter();
            let counts =
                counts.filter_map(|id| Some(self.declared[id].signature()?.parameters.len()));
            own_parameters = counts.min().unwrap_or(0);
        }
        let mut explicit = vec![
            Argument::Type(ty),
            Argument::Value(Type::INT, own_parameters as u64),
        ];
        let arguments = vec![Given::Expr(pointer)];
        if is_array {
            return self.call_library("__delete_array", &explicit, arguments, span);
        }
        explicit.push(flag(self.has_virtual_destructor(ty)));
        self.call_library("__delete", &explicit, arguments, span)
    }
}
