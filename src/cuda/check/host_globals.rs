//! The host's global and `static` variables, whose first values may take a run to work out.

use super::constants::unless_too_long;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::{Entity, ScopeId, ScopeKind};
use super::sides::Side;
use super::variables::Source;
use super::{Checker, is_misfit};
use crate::cuda::Result;
use crate::cuda::ast::{DeclKind, Ident, LIBRARY, Order, Variable};
use crate::cuda::evaluate::{self, Reach};
use crate::cuda::typed::{
    Expr, ExprKind, ExprNode, FunctionId, GlobalId, Stmt, StmtKind, Type, unnamed,
};
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::ir::Space;

/// Gives a global its value, before `main`.
pub struct Initializer {
    pub function: FunctionId,
    pub order: Order,
}

impl<'a> Checker<'a> {
    /// One that nothing names may still do something as it is built.
    pub(super) fn check_globals_of_host(&mut self) -> Result<()> {
        for item in &self.items.items {
            let declaration = &item.declaration;
            let DeclKind::Variable(variable) = &declaration.kind else {
                continue;
            };
            let storage = variable.storage;
            let is_of_device = storage.is_device || storage.is_constant || storage.is_shared;

            let path = &declaration.path;
            if is_of_device
                || storage.is_constexpr
                || variable.is_announcement()
                || path.order == 0
                || !declaration.heads.is_empty()
            {
                continue;
            }
            self.define(ScopeId::of(item.space), path.span, |checker| {
                if path.is_qualified() {
                    checker.find_path(path, false)
                } else if variable.value.is_none()
                    && checker
                        .resolve(&variable.ty)
                        .is_err_and(|it| !is_misfit(&it))
                {
                    // A type that we lack, or a header that is missing, matters once it is used.
                    Ok(None)
                } else {
                    checker.space_member(item.space, Search::new(declaration.name(), path.order))
                }
            })?;
        }
        Ok(())
    }

    /// What a linker would say of a global that is used.
    pub(super) fn check_linkable(
        &self,
        name: &Ident,
        variable: &Variable,
        is_member: bool,
        used_at: Span,
    ) -> Result<()> {
        if self.items.repeated.contains(&name.span) {
            bail!(ErrorKind::Unsupported => used_at,
                "`{}` is defined in more than one translation unit, which is not supported",
                name.text;
                "define it in one file, and declare it `extern` in the header");
        } else if variable.is_announcement() && !variable.storage.is_shared && !is_member {
            bail!(used_at, "`{}` is declared, but never defined", name.text;
                "add the file that defines it, without `extern`");
        }
        Ok(())
    }

    pub(super) fn global_of_host(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
        order: Order,
    ) -> Result<GlobalId> {
        let mut made = None;
        let function = self.synthesize(&name.text, &[], Type::VOID, |checker, _| {
            let (global, statements) = checker.lasting_on_host(name, variable)?;
            made = Some((global, !statements.is_empty()));
            Ok(statements)
        })?;
        let Some((global, needs_run)) = made else {
            unreachable!("it has just been made");
        };
        if needs_run {
            self.initializers.push(Initializer { function, order });
        }
        Ok(global)
    }

    /// For a variable of the function that is being checked.
    pub(super) fn is_static_of_host(&self, variable: &Variable) -> bool {
        let storage = variable.storage;
        let is_of_device = storage.is_shared || storage.is_device || storage.is_constant;
        let Some(function) = self.frame.function.filter(|_| self.unit.is_whole) else {
            return false;
        };
        let declared = &self.declared[self.functions[function].declared];
        let may_be_host = self.side_of(function) == Side::Host
            || self.frame.closure.is_some()
            || declared.syntax().all(|it| !it.storage.is_device);
        storage.is_static && !storage.is_constexpr && !is_of_device && may_be_host
    }

    /// It gets its value when the run first comes to it.
    pub(super) fn static_of_host(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
        into: &mut Vec<Stmt>,
    ) -> Result<GlobalId> {
        let span = name.span;
        let (global, mut statements) = self.lasting_on_host(name, variable)?;
        into.push(StmtKind::Reveal(global).at(span));
        if statements.is_empty() {
            return Ok(global);
        }
        let guard = self.new_of_host(unnamed(span), Type::BOOL);
        let is_done = || ExprKind::Global(guard).lvalue(Type::BOOL, span);
        let done = Given::Expr(ExprKind::Constant(1).value(Type::BOOL, span));
        statements.push(StmtKind::Expr(self.assign(None, is_done(), done, span)?).at(span));
        let nothing = StmtKind::Block(Vec::new()).at(span);
        let first_time = StmtKind::If {
            arms: vec![(self.condition(is_done())?, nothing)],
            otherwise: Some(StmtKind::Block(statements).at(span)),
        };
        into.push(first_time.at(span));
        Ok(global)
    }

    fn new_of_host(&mut self, name: Ident, ty: Type) -> GlobalId {
        let global = self.new_global(name, ty, Space::Global);
        self.module.globals[global].is_of_host = true;
        self.module.globals[global].is_set = true;
        global
    }

    /// The variable, and what must run to give it its value.
    fn lasting_on_host(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
    ) -> Result<(GlobalId, Vec<Stmt>)> {
        let span = name.span;
        let global = self.new_of_host(name.clone(), Type::VOID);
        let (mut ty, mut value) =
            self.typed_value(name, variable, Source::Written, |checker, ty| {
                // Its value may hold its own address.
                let scope = checker.context.scope;
                if let ScopeKind::Space(_) = checker.scopes[scope].kind {
                    checker.module.globals[global].ty = ty;
                    checker.bind(scope, &name.text, Entity::Global(global));
                }
                Ok(())
            })?;
        if self.types().is_reference(ty) {
            // A temporary that it refers to lasts as long as it does.
            (ty, value) = match value.kind {
                ExprKind::Temporary(inner, _) => (value.ty, inner),
                _ => (ty, self.address_of(value, span)?),
            };
        }
        self.module.globals[global].ty = ty;
        let needs_destroying = self.types().needs_destroying(ty);
        if !needs_destroying && self.fill_early(global, &value)? {
            return Ok((global, Vec::new()));
        }
        let pointer = self.module.types.pointer(value.ty);
        let object = ExprKind::Global(global).lvalue(value.ty, span);
        let place = self.address_of(object, span)?;
        let mut statements =
            vec![StmtKind::Expr(ExprKind::Place(place, value).value(pointer, span)).at(span)];
        if needs_destroying {
            statements.push(StmtKind::Expr(self.destruction_at_exit(global)?).at(LIBRARY));
        }
        Ok((global, statements))
    }

    /// False if only a run can tell its value. Kernels can see a constant that is known.
    fn fill_early(&mut self, global: GlobalId, value: &ExprNode) -> Result<bool> {
        let ty = self.module.globals[global].ty;
        let is_fixed = ty.is_const() && !ty.is_volatile() || self.types().is_reference(ty);
        if is_fixed && self.types().scalar(ty).is_some() && !matches!(value.kind, ExprKind::Nothing)
        {
            let bits = unless_too_long(self.constant_bits(value))?;
            self.globals[global].constant = bits;
            self.module.globals[global].is_of_host = bits.is_none();
            return Ok(bits.is_some());
        }
        let image = evaluate::image(self, global, value, Reach::Constexpr);
        let Some(image) = unless_too_long(image)? else {
            return Ok(false);
        };
        self.set_image(global, image);
        if is_fixed {
            self.globals[global].is_known = true;
            self.module.globals[global].is_of_host = false;
            self.module.globals[global].space = Space::Constant;
        }
        Ok(true)
    }

    fn destruction_at_exit(&mut self, global: GlobalId) -> Result<Expr> {
        let ty = self.module.globals[global].ty;
        let anything = self.module.types.pointer(Type::VOID);
        let destroy = self.synthesize("(destroy)", &[anything], Type::VOID, |checker, _| {
            let object = ExprKind::Global(global).lvalue(ty, LIBRARY);
            let destruction = checker.destruction(object, true, LIBRARY)?;
            Ok(vec![StmtKind::Expr(destruction).at(LIBRARY)])
        })?;
        let arguments = [
            self.pointer_to(destroy, LIBRARY)?,
            ExprKind::Constant(0).value(anything, LIBRARY),
        ];
        self.call_library("__at_exit", &[], arguments.map(Given::Expr).into(), LIBRARY)
    }
}
