//! Where each variable lives.

use super::layout::Qualified;
use super::*;
use crate::cuda::MAX_DEVICE_BYTES;
use std::rc::Rc;

/// The `auto` in `auto`, `const auto&` or `auto*`.
pub(super) fn auto_in(ty: &TypeExpr) -> Option<&TypeExpr> {
    match &ty.kind {
        TypeKind::Auto => Some(ty),
        TypeKind::Pointer(inner) | TypeKind::Reference(inner) => auto_in(inner),
        _ => None,
    }
}

/// What `= x`, `{x}` and `(x)` all give a scalar.
fn sole_value(value: &Expr) -> &Expr {
    match &value.kind {
        ExprKind::List(items) if items.len() == 1 => &items[0],
        _ => value,
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn declare(&mut self, declaration: &'a Decl) -> Result<()> {
        match declaration {
            Decl::Function(_) | Decl::Template(_) => Ok(()),
            Decl::Alias(name, ty) => {
                let ty = self.resolve(ty)?;
                self.bind(name, Binding::Type(ty))
            }
            Decl::Variable(variable)
                if variable.storage.is_shared || variable.storage.is_static =>
            {
                let value = self.lasting_variable(variable)?;
                self.bind_variable(&variable.name, value, false)
            }
            Decl::Variable(variable) => self.local_variable(variable),
        }
    }

    fn local_variable(&mut self, variable: &'a Variable) -> Result<()> {
        let Variable {
            name,
            ty: written,
            value: given,
            ..
        } = variable;
        let span = given
            .as_ref()
            .map_or(name.span, |given| name.span.to(given.span));
        self.begin(span);
        let mark = self.next;
        let is_reference = written.is_reference();
        let (ty, value) = match (auto_in(written), given) {
            (Some(auto), Some(given)) => {
                let value = if is_reference {
                    self.place(sole_value(given))?
                } else {
                    self.expr(sole_value(given))?
                };
                let ty = if is_reference {
                    value.ty.clone()
                } else {
                    value.decayed_type()
                };
                let is_const =
                    written.is_const || is_reference && (auto.is_const || value.read_only);
                (Qualified { ty, is_const }, Some(value))
            }
            (_, None) if is_reference => {
                bail!(span, "the reference `{}` refers to nothing", name.text; "give it a variable, with `=`")
            }
            (_, Some(given)) if is_reference => {
                (self.resolve(written)?, Some(self.place(sole_value(given))?))
            }
            _ => {
                let ty = self.variable_type(variable)?;
                let given = given.as_ref().filter(|_| ty.ty.scalar().is_some());
                let value = given
                    .map(|given| self.value_of(&ty.ty, given))
                    .transpose()?;
                (ty, value)
            }
        };
        let mut value = match value {
            Some(value) if is_reference => return self.bind_reference(name, ty, value, span),
            Some(value) => Some(self.convert(value, &ty.ty, span)?),
            None => None,
        };
        if let Some(constant) = value.take_if(|value| ty.is_const && value.is_constant()) {
            self.next = mark;
            return self.bind(name, Binding::Value(constant.into_read_only()));
        }
        if ty.ty.scalar().is_some() {
            self.next = mark;
        }
        let home = self.home(variable, ty.ty)?;
        if u64::from(self.size_of(&home.ty, span)?) > MAX_LOCAL_BYTES {
            // Filling a huge array would meet the limit on instructions first, which is not the cause.
            self.check_bytes(Space::Local)?;
        }
        let kept = self.next;
        match (value, given, home.place) {
            (Some(value), ..) => _ = self.write(&home, value, span)?,
            (None, Some(given), _) => self.initialize(&home, given)?,
            (None, None, Location::Register(dst, _)) => _ = self.emit(Op::Undefine { dst }, span),
            (None, None, place) => {
                if let Location::Memory(address) = place
                    && let Some(start) = self.constant_bits(address.base)
                {
                    self.emit(
                        Op::UndefineRegion {
                            region: ir::pointer::split(start).0,
                        },
                        span,
                    );
                }
                self.initialize_by_default(&home, span)?;
            }
        }
        self.next = kept;
        self.bind_variable(name, home.read_only_if(ty.is_const), false)
    }

    /// A register for a scalar whose address is never taken, and local memory for the rest.
    pub(super) fn home(&mut self, variable: &'a Variable, ty: Type) -> Result<Value> {
        match ty
            .scalar()
            .filter(|_| !self.in_memory.contains(&key_of(variable)))
        {
            Some(scalar) => Ok(Value::new(
                ty,
                Location::Register(self.register(scalar), Some(key_of(variable))),
            )),
            None => self
                .region_of(variable, &ty, Space::Local)
                .map(|(region, _)| self.place_in(region, ty)),
        }
    }

    fn bind_reference(
        &mut self,
        name: &Ident,
        to: Qualified,
        value: Value,
        span: Span,
    ) -> Result<()> {
        let value = if (to.is_const || self.is_base(&to.ty, &value.ty)) && value.ty != to.ty {
            self.convert(value, &to.ty, span)?
        } else {
            value
        };
        if !overloads::binds_to_reference(&value, &to) {
            bail!(span, "the reference `{}` needs {:#} variable that can be changed", name.text, to.ty; "make it a `const` reference, or a copy");
        }
        let value = self.pin(value.read_only_if(to.is_const), span);
        self.bind(name, Binding::Value(value))
    }

    /// An array parameter is a pointer.
    pub(super) fn parameter_type(&mut self, parameter: &'a Variable) -> Result<Qualified> {
        Ok(match self.resolve(&parameter.ty)? {
            Qualified {
                ty: Type::Array(to, _),
                is_const,
            } if !parameter.ty.is_reference() => Qualified {
                ty: Type::Pointer {
                    to,
                    to_const: is_const,
                },
                is_const: false,
            },
            other => other,
        })
    }

    pub(super) fn bind_parameter(
        &mut self,
        parameter: &'a Variable,
        argument: Value,
        span: Span,
    ) -> Result<()> {
        let ty = self.parameter_type(parameter)?;
        if parameter.ty.is_reference() {
            return self.bind_reference(&parameter.name, ty, argument, span);
        }
        let argument = self.convert(argument, &ty.ty, span)?;
        let folds = ty.is_const
            || self
                .inlining
                .last()
                .is_some_and(|(function, _)| inline::is_formula(function));
        let place = match argument.place {
            Location::Constant(_) if folds => {
                return self.bind(&parameter.name, Binding::Value(argument.into_read_only()));
            }
            Location::Temporary(reg) if !self.in_memory.contains(&key_of(parameter)) => {
                Location::Register(reg, Some(key_of(parameter)))
            }
            _ => {
                let home = self.home(parameter, ty.ty.clone())?;
                self.write(&home, argument, span)?;
                home.place
            }
        };
        self.bind_variable(
            &parameter.name,
            Value::new(ty.ty, place).read_only_if(ty.is_const),
            true,
        )
    }

    pub(super) fn global_variable(
        &mut self,
        variable: &'a Variable,
        used_at: Span,
    ) -> Result<Value> {
        let Storage {
            is_shared,
            is_constant,
            is_device,
            ..
        } = variable.storage;
        if !(is_shared || is_constant || is_device || variable.ty.is_const) {
            // A texture is declared like one.
            if matches!(&variable.ty.kind, TypeKind::Instance(name, _) if &**name == "texture") {
                return Err(self.unknown("texture", unknown::Role::Type, used_at));
            }
            bail!(used_at, "`{}` is a variable of the host, which a kernel cannot see", variable.name.text;
                "pass it as a parameter, or declare it `const` or `__device__`");
        }
        self.lasting_variable(variable)
    }

    /// One that all threads share: global, `static` or `__shared__`.
    fn lasting_variable(&mut self, variable: &'a Variable) -> Result<Value> {
        let Variable {
            name,
            storage,
            value: given,
            ..
        } = variable;
        let Qualified { ty, is_const } = match (auto_in(&variable.ty), given) {
            (Some(_), Some(given)) => Qualified {
                ty: self.preview(given)?.decayed_type(),
                is_const: variable.ty.is_const,
            },
            _ => self.variable_type(variable)?,
        };
        let space = match given {
            Some(given) if storage.is_shared => {
                bail!(given.span, "a `__shared__` variable cannot be given a value where it is declared";
                "have one thread set it, then call `__syncthreads()`")
            }
            Some(given) if is_const && ty.scalar().is_some() => {
                let value = self.without_code(|this| this.value_of(&ty, given))?;
                return initialize::known_early(value, given.span).map(Value::into_read_only);
            }
            _ if storage.is_shared && storage.is_extern => Space::DynamicShared,
            _ if storage.is_shared => Space::Shared,
            _ if storage.is_constant || is_const => Space::Constant,
            _ => Space::Global,
        };
        let (region, is_new) = self.region_of(variable, &ty, space)?;
        if is_new
            && (storage.is_constant || storage.is_device)
            && !storage.is_shared
            && !(is_const && given.is_some())
        {
            self.list_symbol(variable, &ty, region);
        }
        let value = self.place_in(region, ty);
        if let Some(given) = given.as_ref().filter(|_| is_new) {
            let outer = self.filling.replace(region);
            self.without_code(|this| this.initialize(&value, given))?;
            self.filling = outer;
        }
        self.used_regions.insert(region, name.span);
        Ok(value.read_only_if(is_const))
    }

    /// An array without a length takes it from its values.
    fn variable_type(&mut self, variable: &'a Variable) -> Result<Qualified> {
        let mut resolved = self.resolve(&variable.ty)?;
        if let (Type::Array(element, None), Some(given)) = (&resolved.ty, &variable.value) {
            resolved.ty = Type::Array(
                Rc::clone(element),
                Some(self.implied_length(element, given)?),
            );
        }
        Ok(resolved)
    }

    /// Also says whether the region is new. Every `extern __shared__` array is the same region.
    fn region_of(
        &mut self,
        variable: &'a Variable,
        ty: &Type,
        space: Space,
    ) -> Result<(usize, bool)> {
        let (name, is_dynamic) = (&variable.name, space == Space::DynamicShared);
        let key = if is_dynamic {
            (0, String::new())
        } else {
            (key_of(variable), self.frame.instance.clone())
        };
        let known = self.regions.get(&key).copied();
        let region = match known {
            Some(region) => region,
            None => {
                let bytes = if is_dynamic {
                    0
                } else {
                    self.size_of(ty, name.span)?
                };
                self.device_bytes += if matches!(space, Space::Global | Space::Constant) {
                    bytes.into()
                } else {
                    0
                };
                if self.device_bytes > MAX_DEVICE_BYTES {
                    bail!(
                        Limit::DeviceMemory => name.span,
                        "with `{}`, the device's data is over the limit of 64 MiB", name.text;
                        "make it smaller"
                    );
                }
                let fallback = if bytes % 4 == 0 {
                    Scalar::I32
                } else {
                    Scalar::U8
                };
                if let Type::Array(..) = ty {
                    self.program
                        .arrays
                        .insert(self.program.regions.len(), self.strides_of(ty));
                }
                self.new_region(
                    &name.text,
                    space,
                    self.sole_scalar(ty).unwrap_or(fallback),
                    bytes,
                )
            }
        };
        self.regions.insert(key, region);
        self.used_regions.insert(region, name.span);
        Ok((region, known.is_none()))
    }
}
