//! Arrays and structs that are built part by part.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::{Entity, ScopeId};
use crate::cuda::Result;
use crate::cuda::ast::{Binds, Ident, Name};
use crate::cuda::basic::Basic;
use crate::cuda::items::SpaceId;
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{
    Argument, ClassId, Expr, ExprKind, ExprNode, Field, Init, LocalId, Qualifiers, TemplateId,
    Type, TypeKind, unnamed,
};
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::ir::Space;
use std::collections::VecDeque;

const INITIALIZER_LIST: &str = "initializer_list";

fn init_of(field: &Field, value: Expr) -> Init {
    Init {
        bits: field.bits,
        ..Init::at(field.offset, field.ty, value)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn initialize_aggregate(
        &mut self,
        ty: Type,
        items: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let mut items = VecDeque::from(items);
        let built = self.fill(ty, &mut items, span)?;
        match items.front() {
            Some(Given::Designated(name, _)) => {
                bail!(name.span, "{} has no field `{}` after those that are set before it", self.described(ty), name.text;
                "name its fields in the order in which it declares them")
            }
            Some(extra) => {
                bail!(extra.span(), "there are more values here than {} holds", self.described(ty); "remove some, or make it longer")
            }
            None => Ok(built),
        }
    }

    /// Takes values for each part in turn.
    fn fill(&mut self, ty: Type, items: &mut VecDeque<Given>, span: Span) -> Result<Expr> {
        self.nested(Weight::Node, span, |checker| {
            match checker.types().kind(ty) {
                TypeKind::Array(element, length) => {
                    checker.fill_array(element.with(ty.qualifiers()), length, items, span)
                }
                TypeKind::Class(class) => checker.fill_class(class, items, span),
                _ => unreachable!("only arrays and classes have parts"),
            }
        })
    }

    fn fill_array(
        &mut self,
        element: Type,
        length: Option<u32>,
        items: &mut VecDeque<Given>,
        span: Span,
    ) -> Result<Expr> {
        let stride = self.size_of(element, span)?;
        let mut parts = Vec::new();
        let mut index = 0;
        while length.is_none_or(|length| index < length)
            && items
                .front()
                .is_some_and(|it| !matches!(it, Given::Designated(..)))
        {
            let before = items.len();
            parts.push(Init::at(
                index.saturating_mul(stride),
                element,
                self.take_part(element, items, span)?,
            ));
            index += 1;
            if items.len() == before {
                break;
            }
        }
        let length = length.unwrap_or(index.max(1));
        let ty = self.module.types.array(element, Some(length));
        self.size_of(ty, span)?;
        if index < length {
            parts.push(Init {
                count: length - index,
                ..Init::at(index * stride, element, self.left_out(element, span)?)
            });
        }
        Ok(ExprKind::Aggregate(None, parts).value(ty, span))
    }

    fn fill_class(
        &mut self,
        class: ClassId,
        items: &mut VecDeque<Given>,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.classes[class].ty;
        let layout = self.fields_of(ty);
        let (mut parts, mut this) = (Vec::new(), None);
        for (index, field) in layout.fields.iter().enumerate() {
            let value = match items.front() {
                Some(Given::Designated(name, _)) if name.text == field.name => {
                    let Some(Given::Designated(_, value)) = items.pop_front() else {
                        unreachable!("it was just seen")
                    };
                    self.initialize(field.ty, *value, Style::Copy)?
                }
                Some(Given::Designated(name, _)) if self.holds_field(field, name) => {
                    self.fill(field.ty, items, span)?
                }
                Some(Given::Designated(..)) if layout.is_union => continue,
                Some(Given::Designated(..)) | None => {
                    match self.field_default(class, index, &mut this, span)? {
                        Some(default) => default,
                        None if layout.is_union
                            && self.classes[class]
                                .fields
                                .iter()
                                .flatten()
                                .any(|it| it.value.is_some()) =>
                        {
                            continue;
                        }
                        None if layout.is_union && self.classes[class].facts.starts_plainly => {
                            return self.value_initialize(ty, span);
                        }
                        None if matches!(self.types().kind(field.ty), TypeKind::Array(_, None)) => {
                            continue;
                        }
                        None => self.left_out(field.ty, span)?,
                    }
                }
                Some(_) => self.take_part(field.ty, items, span)?,
            };
            parts.push(init_of(field, value));
            if layout.is_union {
                break;
            }
        }
        Ok(ExprKind::Aggregate(this, parts).value(ty, span))
    }

    /// Whether `field` is a struct or a union without a name, with a field of this one.
    pub(super) fn holds_field(&self, field: &Field, name: &Ident) -> bool {
        let inner = self
            .types()
            .class(field.ty)
            .filter(|_| field.name.is_empty() && !field.is_base);
        inner.is_some_and(|inner| self.classes[inner].by_name.contains_key(&name.text))
    }

    /// Inner braces may be left out, as in C.
    fn take_part(&mut self, ty: Type, items: &mut VecDeque<Given>, span: Span) -> Result<Expr> {
        let has_parts = self.types().is_array(ty)
            || self
                .types()
                .class(ty)
                .is_some_and(|class| self.classes[class].facts.is_aggregate);
        let is_elided = match items.front() {
            Some(given @ Given::Expr(expr)) if has_parts => {
                let spreads = self.is_vector_named(ty, "dim3") && !self.types().is_class(expr.ty);
                !self.is_text_for(ty, expr)
                    && (self.types().is_array(ty)
                        || !spreads && self.fit(given, ty, false)?.is_none())
            }
            Some(Given::Functions(_)) => has_parts,
            _ => false,
        };
        match items.pop_front_if(|_| !is_elided) {
            Some(given) => {
                self.check_narrowing(&given, ty)?;
                self.initialize(ty, given, Style::Copy)
            }
            None => self.fill(ty, items, span),
        }
    }

    /// A part that the braces say nothing of.
    fn left_out(&mut self, ty: Type, span: Span) -> Result<Expr> {
        match self.types().class(self.types().innermost_element(ty)) {
            Some(class) if !self.classes[class].facts.starts_plainly => {
                self.initialize(ty, Given::List(Vec::new(), span), Style::Copy)
            }
            _ => self.value_initialize(ty, span),
        }
    }

    /// The value that a field's declaration gives it. That may name other fields, through `this`.
    pub(super) fn field_default(
        &mut self,
        class: ClassId,
        index: usize,
        this: &mut Option<LocalId>,
        span: Span,
    ) -> Result<Option<Expr>> {
        let source = &self.classes[class];
        let (ty, scope) = (source.ty, source.scope);
        if self.is_vector_named(ty, "dim3") {
            return Ok(Some(ExprKind::Constant(1).value(Type::UINT, span)));
        }
        let Some((variable, written)) =
            source.fields[index].and_then(|it| Some((it, it.value.as_ref()?)))
        else {
            return Ok(None);
        };
        let reference = self.module.types.reference(ty, Binds::Lvalue);
        let this = *this.get_or_insert_with(|| self.new_local(unnamed(span), reference));
        let outer = self.frame.this.replace(this);
        let field = self.fields_of(ty).fields[index].ty;
        let value = self.in_scope(scope, |checker| {
            checker.nested(Weight::Heavy, span, |it| {
                it.initialize_as_written(field, written, variable.is_direct)
            })
        });
        self.frame.this = outer;
        value.map(Some)
    }

    /// What the default constructor that the compiler writes does. One base may be `inherited` already built.
    pub(super) fn default_parts(
        &mut self,
        ty: Type,
        mut inherited: Option<Expr>,
        span: Span,
    ) -> Result<Expr> {
        let Some(class) = self.types().class(ty) else {
            return self.default_initialize(ty, span);
        };
        let layout = self.fields_of(ty);
        let (mut parts, mut this) = (Vec::new(), None);
        let mut tables = self.table_pointers(class, span)?;
        for (index, field) in layout.fields.iter().enumerate() {
            if !field.is_base {
                parts.append(&mut tables);
            }
            let leads_there = match &inherited {
                Some(built) if field.is_base => self.derivation(field.ty, built.ty)?,
                _ => None,
            };
            let value =
                match (leads_there, inherited.take_if(|_| leads_there.is_some())) {
                    (Some(0), Some(built)) => Some(built),
                    (_, built @ Some(_)) => Some(self.through_base(span, |checker| {
                        checker.default_parts(field.ty, built, span)
                    })?),
                    _ => self.unmentioned(class, index, &mut this, span)?,
                };
            parts.extend(value.map(|value| init_of(field, value)));
        }
        parts.append(&mut tables);
        Ok(ExprKind::Aggregate(this, parts).value(ty, span))
    }

    /// A part that a constructor says nothing of, if anything is done for it.
    pub(super) fn unmentioned(
        &mut self,
        class: ClassId,
        index: usize,
        this: &mut Option<LocalId>,
        span: Span,
    ) -> Result<Option<Expr>> {
        let layout = self.fields_of(self.classes[class].ty);
        let ty = layout.fields[index].ty;
        match self.field_default(class, index, this, span)? {
            None if layout.is_union
                || matches!(self.types().kind(ty), TypeKind::Array(_, None)) =>
            {
                Ok(None)
            }
            None => Ok(Some(self.default_initialize(ty, span)?)
                .filter(|it| !matches!(it.kind, ExprKind::Nothing))),
            default => Ok(default),
        }
    }

    pub(super) fn is_text(&self, expr: &ExprNode) -> bool {
        matches!(expr.kind, ExprKind::Global(global) if self.module.globals[global].space == Space::Text)
    }

    pub(super) fn is_text_for(&self, ty: Type, expr: &ExprNode) -> bool {
        let element = self.types().element(ty).and_then(Type::basic);
        self.is_text(expr) && matches!(element, Some(Basic::Char | Basic::SChar | Basic::UChar))
    }

    pub(super) fn initialize_array(&mut self, ty: Type, expr: Expr) -> Result<Expr> {
        let span = expr.span;
        if !expr.is_place() && expr.ty.bare() == ty.bare() {
            return Ok(expr);
        }
        let (&ExprKind::Global(text), TypeKind::Array(element, length), true) = (
            &expr.kind,
            self.types().kind(ty),
            self.is_text_for(ty, &expr),
        ) else {
            bail!(span, "an array gets its values in braces"; "write them as `{{1, 2, 3}}`");
        };
        let bytes = &self.module.globals[text].initial;
        let needed = bytes.len() as u32 + 1;
        let length = length.unwrap_or(needed);
        if length < needed {
            bail!(span, "this text needs {needed} elements, with its closing zero, and the array has {length}"; "make the array longer");
        }
        let byte = Type::of(Basic::UChar);
        let at = |offset: u32, value: u8| {
            Init::at(
                offset,
                byte,
                ExprKind::Constant(value.into()).value(byte, span),
            )
        };
        let mut parts: Vec<Init> = (0..)
            .zip(bytes)
            .map(|(offset, &value)| at(offset, value))
            .collect();
        parts.push(Init {
            count: length - needed + 1,
            ..at(needed - 1, 0)
        });
        let ty = self
            .module
            .types
            .array(element.with(ty.qualifiers()), Some(length));
        Ok(ExprKind::Aggregate(None, parts).value(ty, span))
    }

    /// A copy of an array, which only a capture or a structured binding can ask for.
    pub(super) fn array_copy(&mut self, source: Expr) -> Result<Expr> {
        let (ty, span) = (source.ty.bare(), source.span);
        if self
            .types()
            .has_identity(self.types().innermost_element(ty))
        {
            bail!(ErrorKind::Unsupported => span, "copying an array of objects with their own copy constructor is not supported here"; "take it by reference");
        }
        Ok(ExprKind::Copy(source).value(ty, span))
    }

    pub(super) fn is_initializer_list(&self, template: TemplateId) -> bool {
        let source = &self.templates[template];
        source.scope == ScopeId::of(SpaceId::STD)
            && &*source.primary.name().text == INITIALIZER_LIST
    }

    /// The `T` of `std::initializer_list<T>`.
    pub(super) fn listed_type(&self, ty: Type) -> Option<Type> {
        let (template, list) = match self.types().kind(ty) {
            TypeKind::Instance(list)
                if let Argument::Template(template) = self.types().list(list)[0] =>
            {
                (template, list)
            }
            _ => self.template_of(ty)?,
        };
        self.is_initializer_list(template)
            .then(|| self.types().types_in(list).pop())
            .flatten()
    }

    pub(super) fn initializer_list_of(&mut self, element: Type, span: Span) -> Result<Type> {
        let name = Ident {
            text: Name::from(INITIALIZER_LIST),
            span,
        };
        if let Some(template) = self.within(
            Entity::Space(SpaceId::STD),
            Search::anywhere(&name.text, span),
        )? && let Entity::Type(ty) =
            self.instance_of(template, &[Argument::Type(element)], &name)?
        {
            return Ok(ty);
        }
        bail!(span, "nothing says what these braces build"; "put the type's name in front of them")
    }

    pub(super) fn initializer_list(
        &mut self,
        ty: Type,
        element: Type,
        items: Vec<Given>,
        span: Span,
    ) -> Result<Expr> {
        let (count, element) = (items.len(), element.with(Qualifiers::CONST));
        let array = self.module.types.array(element, Some(count as u32));
        let values = self.initialize_aggregate(array, items, span)?;
        let (values, pointer) = (
            self.materialized(values)?,
            self.module.types.pointer(element),
        );
        let first = Init::at(0, pointer, self.converted(values, pointer)?);
        let count = Init::at(
            8,
            Type::SIZE,
            ExprKind::Constant(count as u64).value(Type::SIZE, span),
        );
        Ok(ExprKind::Aggregate(None, vec![first, count]).value(ty.bare(), span))
    }
}
