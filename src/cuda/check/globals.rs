//! What lasts the whole run: global, `static` and `__shared__` variables, and strings.

use super::scopes::ScopeKind;
use super::sides::HostUse;
use super::variables::Source;
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::ast::{Decl, DeclKind, Ident, Storage, TypeSyntax, Variable};
use crate::cuda::basic::Basic;
use crate::cuda::typed::{
    Expr, ExprKind, ExprNode, FunctionId, Global, GlobalId, Qualifiers, Type,
};
use crate::diagnostic::{Span, bail};
use crate::ir::Space;

#[derive(Default)]
pub struct GlobalSource {
    /// Of a `const` number or pointer, or the address that a reference is bound to.
    pub constant: Option<u64>,
    /// Constant expressions may read it.
    pub is_known: bool,
    /// It is declared `__device__` or `__constant__`.
    pub is_of_device: bool,
    /// The host hands it to the CUDA runtime, which finds the device's by it.
    pub is_symbol: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn new_global(&mut self, name: Ident, ty: Type, space: Space) -> GlobalId {
        self.globals.add(GlobalSource::default());
        self.module.globals.add(Global {
            name,
            ty,
            space,
            initial: Vec::new(),
            pointers: Vec::new(),
            is_input: false,
            is_set: false,
            is_of_host: false,
            is_managed: false,
        })
    }

    pub(super) fn text(&mut self, bytes: &[u8], span: Span) -> Expr {
        let name = format!(
            "{:?}",
            String::from_utf8_lossy(&bytes[..bytes.len().min(24)])
        );
        let ty = self.module.types.array(
            Type::of(Basic::Char).with(Qualifiers::CONST),
            Some(bytes.len() as u32 + 1),
        );
        let global = self.new_global(Ident::new(&name, span), ty, Space::Text);
        self.module.globals[global].initial = bytes.to_vec();
        self.globals[global].is_known = true;
        ExprKind::Global(global).lvalue(ty, span)
    }

    pub(super) fn global_value(&mut self, global: GlobalId, span: Span) -> Result<Expr> {
        let Global {
            ty,
            space,
            is_of_host,
            ..
        } = self.module.globals[global];
        if is_of_host {
            self.note_host_use(HostUse::Variable(global), span)?;
        } else if matches!(space, Space::Shared | Space::DynamicShared) {
            self.note_device_use(span);
        }
        let referred = self.types().referred(ty);
        Ok(match self.globals[global].constant {
            Some(address) if ty != referred => {
                let pointer =
                    ExprKind::Constant(address).value(self.module.types.pointer(referred), span);
                ExprKind::Dereference(pointer).lvalue(referred, span)
            }
            Some(bits) => ExprKind::Constant(bits).lvalue(ty, span),
            None if ty != referred => {
                let object = ExprKind::Global(global).lvalue(Type::SIZE, span);
                ExprKind::Referred { object, offset: 0 }.lvalue(referred, span)
            }
            None => ExprKind::Global(global).lvalue(ty, span),
        })
    }

    /// One of a namespace, or a static member.
    pub(super) fn global_variable(
        &mut self,
        declaration: &'a Decl,
        mut variable: &'a Variable,
        used_at: Span,
    ) -> Result<GlobalId> {
        let (name, mut scope) = (declaration.name(), self.context.scope);
        let mut order = declaration.path.order;
        let is_member = matches!(self.scopes[scope].kind, ScopeKind::Class(_));
        if is_member || variable.storage.is_extern {
            for outside in self.outside(scope, &name.text, false)? {
                if let DeclKind::Variable(defined @ Variable { value: Some(_), .. }) =
                    &outside.declaration.kind
                {
                    (variable, scope) = (defined, outside.scope);
                    order = outside.declaration.path.order;
                    break;
                }
            }
        }
        self.in_scope(scope, |checker| {
            let Storage {
                is_shared,
                is_constant,
                is_device,
                is_constexpr,
                ..
            } = variable.storage;
            if checker.unit.is_whole {
                checker.check_linkable(name, variable, is_member, used_at)?;
                if !(is_shared || is_constant || is_device || is_constexpr) {
                    return checker.global_of_host(name, variable, order);
                }
            }
            let is_plain =
                !variable.ty.has_auto() && checker.template_to_deduce(&variable.ty)?.is_none();
            let is_texture = match &variable.ty.kind {
                TypeSyntax::Named(path) => &*path.last().name.text == "texture",
                _ => false,
            };
            let ty = if is_plain {
                checker.resolve(&variable.ty).map(Some)
            } else {
                Ok(None)
            };
            let is_const =
                ty.as_ref().is_ok_and(|ty| ty.is_some_and(Type::is_const)) || variable.ty.is_const;
            if is_shared
                || is_constant
                || is_device
                || is_constexpr
                || is_const && (variable.value.is_some() || !is_member)
            {
                return checker.lasting_variable(name, variable);
            } else if is_texture {
                ty.clone().map_err(|mut error| {
                    error.span = Some(used_at);
                    error
                })?;
            }
            let global = checker.new_global(
                name.clone(),
                ty.ok().flatten().unwrap_or(Type::VOID),
                Space::Global,
            );
            checker.module.globals[global].is_of_host = true;
            Ok(global)
        })
    }

    /// One that all threads share.
    pub(super) fn lasting_variable(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
    ) -> Result<GlobalId> {
        let storage = variable.storage;
        self.alignment_asked(&variable.attributes.alignments)?;
        if storage.is_shared {
            return self.shared_variable(name, variable);
        }
        let (ty, value) = match variable.value {
            Some(_) => self
                .typed_value(name, variable, Source::Written, |_, _| Ok(()))
                .map(|(ty, value)| (ty, Some(value)))?,
            None => {
                let ty = self.resolve(&variable.ty)?;
                self.size_of(ty, name.span)?;
                // nvcc allows only a constructor that does nothing, and that may be the host's.
                (ty, fitting(self.default_initialize(ty, name.span))?)
            }
        };
        let is_fixed = ty.is_const() && variable.value.is_some() || storage.is_constexpr;
        let global = self.new_global(
            name.clone(),
            ty,
            if storage.is_constant || ty.is_const() {
                Space::Constant
            } else {
                Space::Global
            },
        );
        self.module.globals[global].is_input =
            (storage.is_constant || storage.is_device) && !is_fixed;
        self.globals[global].is_of_device = storage.is_constant || storage.is_device;
        self.module.globals[global].is_managed = storage.is_managed;
        let Some(value) = value.filter(|it| !matches!(it.kind, ExprKind::Nothing)) else {
            return Ok(global);
        };
        self.module.globals[global].is_set = true;
        if self.types().is_reference(ty) {
            let address = self.address_of(value, name.span)?;
            self.globals[global].constant = Some(self.known_early(&address)?);
        } else if is_fixed && self.types().scalar(ty).is_some() {
            self.globals[global].constant = Some(self.known_early(&value)?);
        } else {
            self.fill_global(global, &value)?;
            self.globals[global].is_known = is_fixed;
        }
        Ok(global)
    }

    fn shared_variable(&mut self, name: &Ident, variable: &'a Variable) -> Result<GlobalId> {
        if let Some(given) = &variable.value {
            bail!(given.span, "a `__shared__` variable cannot be given a value where it is declared"; "have one thread set it, then call `__syncthreads()`");
        }
        let ty = self.resolve(&variable.ty)?;
        let is_dynamic = variable.storage.is_extern;
        self.size_of(
            if is_dynamic {
                self.types().innermost_element(ty)
            } else {
                ty
            },
            name.span,
        )?;
        Ok(self.new_global(
            name.clone(),
            ty,
            if is_dynamic {
                Space::DynamicShared
            } else {
                Space::Shared
            },
        ))
    }

    /// The host has its own copy of a device's constant, unless it names that to the runtime.
    pub(super) fn note_symbols(&mut self, function: FunctionId, arguments: &[Expr]) {
        let callee = &self.module.functions[function];
        if !callee.is_library || !callee.name.text.starts_with("cuda") {
            return;
        }
        for argument in arguments {
            if let ExprKind::Global(global) = argument.kind {
                self.globals[global].is_symbol = self.globals[global].is_of_device;
            }
        }
    }

    pub(super) fn constant_object(
        &mut self,
        name: Ident,
        ty: Type,
        value: &ExprNode,
    ) -> Result<GlobalId> {
        let global = self.new_global(name, ty, Space::Constant);
        self.fill_global(global, value)?;
        self.globals[global].is_known = true;
        Ok(global)
    }
}
