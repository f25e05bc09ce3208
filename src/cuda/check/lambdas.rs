//! Lambdas. Each is a class with a field for each capture, and an `operator()`.

use super::Checker;
use super::conversions::Style;
use super::functions::{Declared, DeclaredId};
use super::initialization::Given;
use super::layout::{Member, Placing};
use super::lookup::Search;
use super::scopes::{Entity, ScopeKind};
use crate::cuda::Result;
use crate::cuda::ast::{self, Binds, Ident, Lambda, Order};
use crate::cuda::typed::{Expr, ExprKind, FunctionId, Init, LocalId, Qualifiers, Type};
use crate::diagnostic::{Span, bail};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Closure {
    /// The object of the method that it stands in.
    pub this: Option<LocalId>,
    captures: FxHashMap<LocalId, Member>,
    call: DeclaredId,
}

/// What is captured, in order: the variable, and its value or, for a reference, the object.
#[derive(Default)]
struct Captures {
    list: Vec<(LocalId, Type, Expr)>,
    seen: FxHashSet<LocalId>,
}

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn lambda(&mut self, lambda: &'a Lambda, span: Span) -> Result<Expr> {
        let scope = self.open_scope(self.context.scope, ScopeKind::Block);
        let mut captures = Captures::default();
        for capture in &lambda.captures {
            match &capture.value {
                Some(value) => {
                    let local = self.capture_value(capture, value, &mut captures)?;
                    self.bind(scope, &capture.name.text, Entity::Local(local));
                }
                None if self.capture_name(&capture.name, capture.is_copied, &mut captures)? => {}
                None => {
                    bail!(capture.name.span, "`{}` is not a variable of this function, so it cannot be captured", capture.name.text; "leave it out of the `[…]`")
                }
            }
        }
        if let Some(copies) = lambda.copies_by_default {
            for name in &lambda.mentions {
                self.capture_name(name, copies && &*name.text != "this", &mut captures)?;
            }
        }
        let class = self.new_class("lambda".into(), None, scope, span)?;
        self.module.types.classes[class].is_closure = true;
        let (mut placing, mut parts, mut members) =
            (Placing::new(false), Vec::new(), FxHashMap::default());
        for (local, ty, value) in captures.list {
            let name = Ident {
                text: format!("({})", self.module.locals[local].name.text).into(),
                span,
            };
            let offset = self.place_hidden(&mut placing, &name, ty)?;
            members.insert(
                local,
                Member {
                    ty,
                    offset,
                    bits: None,
                    is_mutable: false,
                },
            );
            parts.push(Init::at(offset, ty, value));
        }
        self.finish_layout(class, placing)?;
        let (Some(function), Some(declared)) = (
            lambda.call.as_function(),
            self.read_declaration(scope, &lambda.call),
        ) else {
            unreachable!("a lambda is a function");
        };
        let object = Some((Qualifiers::new(function.signature.is_const, false), None));
        let call = self.declared.add(Declared {
            owner: Some(class),
            object,
            ..declared
        });
        let name = &lambda.call.name().text;
        let set = self.set_of(name, vec![call]);
        self.bind(self.classes[class].scope, name, Entity::Functions(set));
        self.classes[class].closure = Some(Closure {
            this: self.frame.this,
            captures: members,
            call,
        });
        Ok(ExprKind::Aggregate(None, parts).value(self.classes[class].ty, span))
    }

    /// `[name = value]`.
    fn capture_value(
        &mut self,
        capture: &ast::Capture,
        written: &'a ast::Expr,
        captures: &mut Captures,
    ) -> Result<LocalId> {
        let value = match &written.kind {
            ast::ExprKind::List(items) | ast::ExprKind::Arguments(items) if items.len() == 1 => {
                self.expr(&items[0])?
            }
            _ => self.expr(written)?,
        };
        let ty = if capture.is_copied {
            self.module.types.decayed(value.ty)
        } else {
            self.module.types.reference(value.ty, Binds::Lvalue)
        };
        let (local, value) = (
            self.new_local(capture.name.clone(), ty),
            self.initialize(ty, Given::Expr(value), Style::Copy)?,
        );
        captures.list.push((local, ty, value));
        Ok(local)
    }

    /// False if the name needs no capture.
    fn capture_name(
        &mut self,
        name: &Ident,
        is_copied: bool,
        captures: &mut Captures,
    ) -> Result<bool> {
        let is_this = &*name.text == "this";
        let found = if is_this {
            None
        } else {
            self.unqualified(Search::new(name, Order::MAX))
                .ok()
                .flatten()
        };
        let (entities, is_copied) = match found {
            Some(Entity::Pack(pack)) => (self.packs[pack].to_vec(), is_copied),
            Some(entity) if !self.is_member(entity) => (vec![entity], is_copied),
            None if !is_this => return Ok(false),
            _ => (
                Vec::from_iter(self.frame.this.map(Entity::Local)),
                is_copied && is_this,
            ),
        };
        let mut is_variable = entities.is_empty() && !is_this;
        for entity in entities {
            // A `__shared__` or a `static` one needs none, but nvcc lets it be listed.
            is_variable |= matches!(entity, Entity::Local(_) | Entity::Global(_));
            if let Entity::Local(local) = entity
                && self.locals[local].constant.is_none()
                && captures.seen.insert(local)
                && let Ok(object) = self.local_value(local, name.span)
            {
                self.capture_object(local, object, is_copied, captures)?;
                if let Some(holder) = self.locals[local].holder {
                    let object = self.local_value(holder, name.span)?;
                    self.capture_object(holder, object, false, captures)?;
                }
            }
        }
        Ok(is_variable)
    }

    fn capture_object(
        &mut self,
        local: LocalId,
        object: Expr,
        is_copied: bool,
        captures: &mut Captures,
    ) -> Result<()> {
        let ty = object.ty;
        captures
            .list
            .push(if !is_copied || self.types().is_function(ty) {
                (
                    local,
                    self.module.types.reference(ty, Binds::Lvalue),
                    object,
                )
            } else if self.types().is_array(ty) {
                (local, ty, self.array_copy(object)?)
            } else {
                (
                    local,
                    ty,
                    self.initialize(ty, Given::Expr(object), Style::Direct)?,
                )
            });
        Ok(())
    }

    /// In a lambda: what stands for a variable of the function around it.
    pub(super) fn captured(&self, local: LocalId, span: Span) -> Option<Expr> {
        let (class, object) = self.frame.closure?;
        let member = *self.classes[class].closure.as_ref()?.captures.get(&local)?;
        let closure = ExprKind::Local(object)
            .lvalue(self.types().referred(self.module.locals[object].ty), span);
        Some(self.member_of(closure, member, span))
    }

    /// The function of a lambda that captures nothing, to which a pointer may point.
    pub(super) fn lambda_as_function(&mut self, ty: Type) -> Result<Option<FunctionId>> {
        let closure = self
            .types()
            .class(ty)
            .and_then(|class| self.classes[class].closure.as_ref());
        let call = closure
            .filter(|it| it.captures.is_empty() && self.declared[it.call].template.is_empty())
            .map(|it| it.call);
        call.map(|call| self.function_instance(call, &[], self.nesting.place))
            .transpose()
    }
}
