//! Enums: their values, and the types that hold them.

use super::scopes::{Entity, ScopeKind};
use super::{Checker, key_of};
use crate::cuda::Result;
use crate::cuda::ast;
use crate::cuda::basic::Basic;
use crate::cuda::typed::{Enum, EnumId, Type, TypeKind};
use crate::diagnostic::bail;
use crate::ir::Scalar;

fn holds(basic: Basic, value: i128) -> bool {
    basic
        .scalar()
        .is_some_and(|scalar| scalar.integer(scalar.normalize(value as u64)) == value)
}

fn first_to_hold(choices: &[Basic], values: &[i128]) -> Option<Basic> {
    choices
        .iter()
        .copied()
        .find(|&basic| values.iter().all(|&value| holds(basic, value)))
}

const PROMOTIONS: [Basic; 4] = [Basic::Int, Basic::UInt, Basic::Long, Basic::ULong];

impl<'a> Checker<'a> {
    pub(super) fn enum_type(&mut self, syntax: &'a ast::Enum) -> Result<Type> {
        let key = (key_of(syntax), self.context.scope);
        if let Some(&Entity::Type(known)) = self.meanings.get(&key) {
            return Ok(known);
        }
        let fixed = match &syntax.underlying {
            Some(written) => match self.resolve(written)?.basic() {
                Some(basic) if basic.is_integer() => Some(basic),
                _ => {
                    bail!(written.span, "an enum's values are whole numbers"; "use a type such as `int` or `unsigned char`")
                }
            },
            None => syntax.is_scoped.then_some(Basic::Int),
        };
        let underlying = fixed.unwrap_or(Basic::UInt);
        let name = if syntax.name.text.is_empty() {
            "enum".into()
        } else {
            syntax.name.text.clone()
        };
        let id = self.module.types.enums.add(Enum {
            name,
            is_scoped: syntax.is_scoped,
            is_fixed: fixed.is_some(),
            underlying,
            promoted: underlying.promoted(),
        });
        let scope = self.open_scope(key.1, ScopeKind::Block);
        self.enum_scopes.add(scope);
        let ty = self.module.types.intern(TypeKind::Enum(id));
        self.bind(scope, &syntax.name.text, Entity::Type(ty));
        self.in_scope(scope, |checker| checker.enumerate(syntax, id, fixed, ty))?;
        self.meanings.insert(key, Entity::Type(ty));
        Ok(ty)
    }

    fn enumerate(
        &mut self,
        syntax: &'a ast::Enum,
        id: EnumId,
        fixed: Option<Basic>,
        ty: Type,
    ) -> Result<()> {
        let scope = self.context.scope;
        let mut values: Vec<i128> = Vec::new();
        // Until the closing brace, each has the type of its own value.
        let mut own = fixed.unwrap_or(Basic::Int);
        for (name, given) in &syntax.enumerators {
            let mut value = values.last().map_or(0, |last| last + 1);
            if let Some(given) = given {
                let (ty, found) = self.typed_constant(
                    given,
                    "an enum's value",
                    "use numbers, macros and constants only",
                )?;
                (own, value) = (fixed.unwrap_or(ty), found);
            }
            if !holds(own, value) {
                match first_to_hold(&PROMOTIONS, &[value]).filter(|_| fixed.is_none()) {
                    Some(wider) => own = wider,
                    None => {
                        bail!(name.span, "`{}` is {value}, which {} cannot hold", name.text, self.described(Type::of(own));
                        "give the enum a wider type")
                    }
                }
            }
            let bits = own.scalar().unwrap_or(Scalar::I32).normalize(value as u64);
            self.declare(name, 0, Entity::Constant(Type::of(own), bits))?;
            values.push(value);
        }
        if fixed.is_none() {
            let made = &mut self.module.types.enums[id];
            made.promoted = first_to_hold(&PROMOTIONS, &values).unwrap_or(Basic::Long);
            made.underlying = first_to_hold(&[Basic::UInt, Basic::Int, Basic::ULong], &values)
                .unwrap_or(Basic::Long);
        }
        let scalar = self.types().scalar(ty).unwrap_or(Scalar::I32);
        for ((name, _), value) in syntax.enumerators.iter().zip(values) {
            self.bind(
                scope,
                &name.text,
                Entity::Constant(ty, scalar.normalize(value as u64)),
            );
        }
        Ok(())
    }
}
