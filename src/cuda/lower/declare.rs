//! Where each variable lives, and the lists of them that a debugger shows.

use super::*;
use crate::cuda::ast::Ident;
use crate::cuda::typed::GlobalId;
use crate::ir::{Holder, Home, pointer};

impl Lowerer<'_> {
    /// What is declared in `lower` is gone after it.
    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (mark, variables, declarations) = (
            self.next,
            self.open_variables.len(),
            self.open_declarations.len(),
        );
        lower(self)?;
        let end = self.here();
        for variable in self.open_variables.drain(variables..) {
            self.program.variables[variable].scope.end = end;
        }
        for declaration in self.open_declarations.drain(declarations..) {
            self.program.declarations[declaration].scope.end = end;
        }
        self.next = mark;
        Ok(())
    }

    #[inline(never)]
    pub(super) fn declare(&mut self, local: LocalId, given: &ExprNode, span: Span) -> Result<()> {
        let ty = self.module.locals[local].ty;
        self.begin(span);
        self.bindings[local.index()] = None;
        self.fully(given, |this| {
            if this.types.is_reference(ty) {
                let object = this.place(given).map(|it| this.pin(it, span))?;
                this.bind(local, object);
                Ok(())
            } else if this.dissolved(ty).is_some() {
                let closure = this.expr(given)?;
                this.bind_parameter(local, closure, false, span)
            } else if this.types.is_object(ty) || this.needs(Need::Memory(local)) {
                this.declare_in_memory(local, given, span)
            } else {
                this.declare_in_register(local, given, span)
            }
        })
    }

    fn declare_in_register(&mut self, local: LocalId, given: &ExprNode, span: Span) -> Result<()> {
        let (ty, mark) = (self.module.locals[local].ty, self.next);
        let value = match given.kind {
            ExprKind::Nothing => None,
            _ => Some(self.expr(given).and_then(|it| self.read(it, span))?),
        };
        if !self.has_temporaries() {
            self.next = mark;
        }
        if let Some(constant) = value.filter(|it| ty.is_const() && it.is_constant()) {
            self.bind(local, constant.owned_by(Need::Memory(local)));
            return Ok(());
        }
        let dst = self.register(self.scalar(ty).bank());
        let home = Value::new(ty, At::Register(dst)).owned_by(Need::Memory(local));
        match value {
            Some(value) => _ = self.write(home, value, span)?,
            None => _ = self.emit(Op::Undefine { dst }, span),
        }
        self.bind_variable(local, home, false);
        Ok(())
    }

    fn declare_in_memory(&mut self, local: LocalId, given: &ExprNode, span: Span) -> Result<()> {
        let declared = &self.module.locals[local];
        let (region, home) = match self
            .frame
            .result
            .filter(|_| self.frame.named_result == Some(local))
        {
            Some(result) => (None, result),
            None => self
                .local_region(local)
                .map(|region| (Some(region), self.place_in(region, declared.ty)))?,
        };
        self.bindings[local.index()] = Some(home);
        if let Some(region) = region.filter(|_| span == declared.name.span) {
            self.emit(Op::UndefineRegion { region }, span);
        }
        let mark = self.next;
        if self.types.is_object(declared.ty) || matches!(given.kind, ExprKind::Nothing) {
            self.build(home, given)?;
        } else {
            self.expr(given)
                .and_then(|value| self.write(home, value, span))?;
        }
        if !self.has_temporaries() {
            self.next = mark;
        }
        self.start_life(declared.ty, region, true, span);
        self.bind_variable(local, home, false);
        Ok(())
    }

    /// A register for a scalar whose address is never taken, and local memory for the rest.
    pub(super) fn home(&mut self, local: LocalId) -> Result<Value> {
        let ty = self.module.locals[local].ty;
        if self.types.is_object(ty) || self.needs(Need::Memory(local)) {
            return self
                .local_region(local)
                .map(|region| self.place_in(region, ty));
        }
        Ok(self.temporary(ty, LIBRARY)?.owned_by(Need::Memory(local)))
    }

    /// With `folds`, a constant stays one.
    pub(super) fn bind_parameter(
        &mut self,
        local: LocalId,
        mut argument: Value,
        folds: bool,
        span: Span,
    ) -> Result<()> {
        let (ty, need) = (self.module.locals[local].ty, Need::Memory(local));
        if self.is_passed_as_place(ty) || matches!(argument.at, At::Closure(_)) {
            let object = self.pin(argument, span);
            self.bind(local, object);
            return Ok(());
        } else if !self.types.is_object(ty) {
            argument = self.convert(argument, ty, span)?;
        }
        let home = match argument.at {
            At::Constant(_) if (folds || ty.is_const()) && !self.needs(need) => {
                self.bind(local, argument.owned_by(need));
                return Ok(());
            }
            At::Temporary(reg) if !self.needs(need) => {
                Value::new(ty, At::Register(reg)).owned_by(need)
            }
            _ => {
                let home = self.home(local)?;
                self.write(home, argument, span).map(|_| home)?
            }
        };
        self.bind_variable(local, home, true);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn reveal(&mut self, id: GlobalId) -> Result<()> {
        let global = &self.module.globals[id];
        let is_fixed = global.ty.is_const() && global.is_set || self.types.is_reference(global.ty);
        let value = if is_fixed && !self.types.is_object(global.ty) {
            Value::new(global.ty, At::Nowhere)
        } else {
            self.global_region(id)
                .map(|region| self.place_in(region, global.ty))?
        };
        self.list_variable(&global.name, value, false);
        self.list_declaration(&global.name, value);
        Ok(())
    }

    pub(super) fn bind(&mut self, local: LocalId, value: Value) {
        self.bindings[local.index()] = Some(value);
        self.list_declaration(&self.module.locals[local].name, value);
    }

    /// Also lists it for watching, from here to the end of its scope.
    pub(super) fn bind_variable(&mut self, local: LocalId, value: Value, is_parameter: bool) {
        self.list_variable(&self.module.locals[local].name, value, is_parameter);
        self.bind(local, value);
    }

    fn list_variable(&mut self, name: &Ident, value: Value, is_parameter: bool) {
        let home = match value.at {
            At::Register(reg) => Home::Operand(Operand::Reg(reg)),
            At::Memory(Place {
                region: Some(region),
                ..
            }) => Home::Memory(pointer::to(region)),
            _ => return,
        };
        if let Some(ty) = self
            .types
            .number(value.ty)
            .filter(|_| is_listed(name) && !name.text.starts_with('('))
        {
            let (here, is_pointer) = (self.here(), self.types.is_pointer(value.ty));
            self.open_variables.push(self.program.variables.len());
            self.program.variables.push(ir::Variable {
                name: name.text.to_string(),
                ty,
                is_pointer,
                is_parameter,
                home,
                scope: here..here,
                call: self.call,
            });
        }
    }

    fn list_declaration(&mut self, name: &Ident, value: Value) {
        let holder = match value.at {
            _ if !is_listed(name) => return,
            At::Register(reg) | At::Temporary(reg) => Holder::Register(reg),
            At::Memory(place) if self.types.is_array(value.ty) => Holder::Array(place.address.base),
            At::Memory(place) if self.types.is_object(value.ty) => {
                Holder::Struct(place.address.base)
            }
            At::Memory(place) => Holder::Cell(place.address.base),
            _ => Holder::Constant,
        };
        self.open_declarations.push(self.program.declarations.len());
        self.program.declarations.push(ir::Declaration {
            name: name.text.to_string(),
            span: name.span,
            holder,
            scope: self.here()..Pc::MAX,
        });
    }
}

fn is_listed(name: &Ident) -> bool {
    !name.text.is_empty() && name.span != LIBRARY
}
