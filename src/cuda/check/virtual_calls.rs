//! What goes by an object's [table](super::vtables): virtual calls and `dynamic_cast`.

use super::Checker;
use super::conversions::Style;
use super::initialization::Given;
use super::synthesis::number;
use super::vtables::{DESTRUCTOR_ENTRY, ENTRY, FIRST_METHOD_ENTRY, number_of};
use crate::cuda::Result;
use crate::cuda::ast::{Binds, CastForm, DESTRUCTOR, LIBRARY};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, FunctionId, Qualifiers, Stmt, StmtKind, Type};
use crate::diagnostic::{ErrorKind, Span, bail};

impl Checker<'_> {
    pub(super) fn has_virtual_destructor(&self, ty: Type) -> bool {
        let class = self.types().class(ty);
        let virtuals = class.and_then(|class| self.classes[class].virtuals.as_ref());
        virtuals.is_some_and(|it| it.has_destructor)
    }

    /// Whether it is known to be no base of something else.
    pub(super) fn is_whole_object(&self, object: &ExprNode) -> bool {
        matches!(object.kind, ExprKind::Local(local)
            if !self.types().is_reference(self.module.locals[local].ty))
    }

    /// What a call of this function goes to: itself, unless it is virtual.
    pub(super) fn dispatcher_of(&mut self, function: FunctionId, span: Span) -> Result<FunctionId> {
        let method = self.functions[function].declared;
        let declared = &self.declared[method];
        let may_dispatch = declared.object.is_some() && !self.context.is_unevaluated;
        let Some(class) = declared.owner.filter(|_| may_dispatch) else {
            return Ok(function);
        };
        if let Some(known) = self.functions[function].dispatcher {
            return Ok(known);
        }
        let slots = self.slots(class)?;
        let Some(slot) = self.slot_among(&slots, method)? else {
            return Ok(function);
        };
        if self.declared[method].takes_more() {
            bail!(ErrorKind::Unsupported => span,
                "a virtual function that takes `...` is not supported";
                "pass it a `va_list`");
        }
        let mut parameters = self.module.functions[function].parameters.clone();
        parameters.insert(
            0,
            self.module
                .types
                .reference(self.classes[class].ty, Binds::Lvalue),
        );
        let name = self.declared[method].name.text.clone();
        let returns = self.result_of(function)?;
        let dispatcher = self.dispatcher(&name, &parameters, returns, FIRST_METHOD_ENTRY + slot)?;
        self.functions[function].dispatcher = Some(dispatcher);
        Ok(dispatcher)
    }

    /// A function that hands its arguments to an entry in the table of the first.
    fn dispatcher(
        &mut self,
        name: &str,
        parameters: &[Type],
        returns: Type,
        entry: usize,
    ) -> Result<FunctionId> {
        let types = &mut self.module.types;
        let address = types.pointer(Type::VOID);
        let table = types.pointer(ENTRY.with(Qualifiers::CONST));
        let callee = types.function(returns, &[&[address], &parameters[1..]].concat());
        let callee = types.pointer(callee);
        self.synthesize(name, parameters, returns, |checker, locals| {
            let table = ExprKind::Part {
                object: checker.local_value(locals[0], LIBRARY)?,
                offset: 0,
                bits: None,
            }
            .lvalue(table, LIBRARY);
            let entry = checker.index(table, number(Type::INT, entry as u64, LIBRARY), LIBRARY)?;
            let callee = ExprKind::Convert(entry).value(callee, LIBRARY);
            let object = checker.local_value(locals[0], LIBRARY)?;
            let object = checker.address_of(object, LIBRARY)?;
            let mut arguments = checker.forwarded(&locals[1..])?;
            arguments.insert(0, checker.converted(object, address)?);
            checker.returning(ExprKind::CallPointer(callee, arguments), returns, returns)
        })
    }

    /// The body of a function that returns what one call gives.
    pub(super) fn returning(
        &mut self,
        call: ExprKind,
        given: Type,
        returns: Type,
    ) -> Result<Vec<Stmt>> {
        let call = self.call_node(call, given, LIBRARY)?;
        let kind = if returns.is_void() && given.is_void() {
            StmtKind::Expr(call)
        } else {
            StmtKind::Return(Some(self.initialize(
                returns,
                Given::Expr(call),
                Style::Copy,
            )?))
        };
        Ok(vec![kind.at(LIBRARY)])
    }

    /// Destroys an object and, unless its type `is_exact`, whatever it is a base of.
    pub(super) fn destruction(&mut self, object: Expr, is_exact: bool, span: Span) -> Result<Expr> {
        if is_exact || self.context.is_unevaluated || !self.has_virtual_destructor(object.ty) {
            self.require_destructor(object.ty, span)?;
            return Ok(ExprKind::Destroy(object).value(Type::VOID, span));
        }
        let reference = self.module.types.reference(object.ty.bare(), Binds::Lvalue);
        let dispatcher = self.dispatcher(DESTRUCTOR, &[reference], Type::VOID, DESTRUCTOR_ENTRY)?;
        self.require(dispatcher, span)?;
        Ok(ExprKind::Call(dispatcher, vec![object]).value(Type::VOID, span))
    }

    pub(super) fn dynamic_cast(&mut self, to: Type, value: Expr, span: Span) -> Result<Expr> {
        let is_reference = self.types().is_reference(to);
        let ends = if is_reference {
            Some((value.ty, self.types().referred(to)))
        } else {
            self.types().pointee(value.ty).zip(self.types().pointee(to))
        };
        let refused = self.cannot_cast(CastForm::Dynamic, value.ty, to, span);
        let Some((from, target)) = ends else {
            return Err(refused);
        };
        if self.derivation(from, target)?.is_some() {
            return self.initialize(to, Given::Expr(value), Style::Direct);
        }
        self.size_of(from, span)?;
        let class = self.types().class(from);
        if class.is_none_or(|class| self.classes[class].virtuals.is_none()) {
            return Err(refused);
        }
        let address = if is_reference {
            self.address_of(value, span)?
        } else {
            value
        };
        let mut arguments = vec![Given::Expr(address)];
        let name = match self.types().class(target) {
            Some(class) => {
                arguments.push(number(ENTRY, number_of(class), span));
                if is_reference {
                    "__dynamic_cast_or_throw"
                } else {
                    "__dynamic_cast"
                }
            }
            None if target.is_void() => "__whole_object",
            None => return Err(refused),
        };
        let found = self.call_library(name, &[], arguments, span)?;
        let found = ExprKind::Convert(found).value(self.module.types.pointer(target), span);
        Ok(if is_reference {
            ExprKind::Dereference(found).lvalue(target, span)
        } else {
            found
        })
    }
}
