//! The conversions that structs bring: to a base, by an operator and by a constructor.

use super::*;

pub(super) enum Conversion<'a> {
    /// The same bytes serve as they are.
    Retype,
    Operator(Overloads<'a>),
    Constructor,
}

impl<'a> Lowerer<'a> {
    pub(super) fn is_base(&self, base: &Type, of: &Type) -> bool {
        matches!(base, Type::Struct(index, _) if self.lineage(of).skip(1).any(|ancestor| ancestor == *index))
    }

    /// How a value that C cannot convert to `to` becomes one.
    pub(super) fn conversion(
        &mut self,
        value: &Value,
        to: &Type,
    ) -> Result<Option<Conversion<'a>>> {
        let is_size =
            |ty: &Type| matches!(ty, Type::Struct(_, name) if ["dim3", "uint3"].contains(&&**name));
        let points_to_base = value
            .ty
            .pointee()
            .zip(to.pointee())
            .is_some_and(|(from, to)| self.is_base(to, from));
        if self.is_base(to, &value.ty) || points_to_base || is_size(&value.ty) && is_size(to) {
            return Ok(Some(Conversion::Retype));
        }
        if self.converting {
            return Ok(None);
        }
        if let Some(operator) = self.conversion_operator(value, Some(to))? {
            return Ok(Some(Conversion::Operator(operator)));
        }
        self.converting = true;
        let constructor = self.choose(&self.constructors(to), &[], std::slice::from_ref(value));
        self.converting = false;
        Ok(constructor?.map(|_| Conversion::Constructor))
    }

    /// The one that gives `to`, or else something that C converts to it. Without `to`, any number or pointer will do.
    fn conversion_operator(
        &mut self,
        value: &Value,
        to: Option<&Type>,
    ) -> Result<Option<Overloads<'a>>> {
        let Overloads { functions, owner } = self.methods(&value.ty, CONVERSION, value.read_only);
        let mut best = None;
        for function in functions
            .into_iter()
            .filter(|function| function.body.is_some())
        {
            let gives = Value::new(
                self.in_frame_of(owner, |this| this.resolve(&function.returns))?
                    .ty,
                Location::Nowhere,
            );
            let fits = to.map_or(gives.ty.scalar().is_some(), |to| {
                value::converts_implicitly(&gives, to)
            });
            if Some(&gives.ty) == to {
                best = Some(function);
                break;
            }
            best = best.or(fits.then_some(function));
        }
        Ok(best.map(|function| Overloads {
            functions: vec![function],
            owner,
        }))
    }

    pub(super) fn apply(
        &mut self,
        conversion: Conversion<'a>,
        value: Value,
        to: &Type,
        span: Span,
    ) -> Result<Value> {
        match conversion {
            Conversion::Retype if to.scalar().is_none() => Ok(value.typed(to.clone())),
            Conversion::Retype => self.cast(value, to, span),
            Conversion::Operator(operator) => {
                let converted = self.call_best(&operator, &[], Some(value), Vec::new(), span)?;
                self.cast(converted, to, span)
            }
            Conversion::Constructor => {
                let built = self.temporary(to.clone(), span)?;
                self.construct(&built, vec![value], span).map(|()| built)
            }
        }
    }

    /// The operands as numbers or pointers, if each struct among them has an operator to become one.
    pub(super) fn as_scalars(
        &mut self,
        operands: &[Value],
        span: Span,
    ) -> Result<Option<Vec<Value>>> {
        let mut scalars = Vec::new();
        for operand in operands {
            scalars.push(match self.conversion_operator(operand, None)? {
                Some(operator) => {
                    self.call_best(&operator, &[], Some(operand.clone()), Vec::new(), span)?
                }
                None if operand.ty.is_struct() => return Ok(None),
                None => operand.clone(),
            });
        }
        Ok(Some(scalars))
    }
}
