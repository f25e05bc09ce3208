//! Which function a name means where it is not called.

use super::deduction::Deduction;
use super::initialization::{Given, Named};
use super::overloads::{Call, Choice};
use super::{Checker, fitting};
use crate::cuda::Result;
use crate::cuda::builtins::Builtin;
use crate::cuda::typed::{ExprKind, FunctionId, Type, TypeKind};
use crate::diagnostic::{ErrorKind, bail};

impl Checker<'_> {
    pub(super) fn is_overloaded(&mut self, given: &Given) -> bool {
        matches!(given, Given::Functions(named) if self.sole_function(named).is_ok_and(|it| it.is_none()))
    }

    /// The one function that a name can mean, whatever it is used as.
    pub(super) fn sole_function(&mut self, named: &Named) -> Result<Option<FunctionId>> {
        if let Some(function) = self.sole_builtin(named)? {
            return Ok(Some(function));
        }
        let mut found = Vec::new();
        for id in self.candidates_in(named.set) {
            match (self.declared[id].template, &named.explicit) {
                ([], None) => found.push(self.function_instance(id, &[], named.span)?),
                (_, None) => return Ok(None),
                ([], Some(_)) => {}
                (template, Some(explicit)) => {
                    let Some(given) = self.spread(template, explicit) else {
                        continue;
                    };
                    found.extend(fitting(self.finish_deduction(
                        id,
                        given,
                        Deduction::new(template),
                        named.span,
                    ))?);
                }
            }
        }
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    /// The function of a name that a pointer or a reference of type `to` can hold.
    pub(super) fn function_for(&mut self, named: &Named, to: Type) -> Result<Option<FunctionId>> {
        let to = self.plain_type(to);
        let Some((wanted, TypeKind::Function(_, parameters))) = self
            .types()
            .pointee(to)
            .map(|it| (it, self.types().kind(it)))
        else {
            return Ok(None);
        };
        let mut arguments = Vec::new();
        for ty in self.types().types_in(parameters) {
            arguments.push(Given::Expr(self.result_node(
                ExprKind::Nothing,
                ty,
                named.span,
            )));
        }
        let (mut viable, mut exact) = (Vec::new(), Vec::new());
        self.gather(
            named.set,
            Call {
                explicit: named.explicit.as_deref(),
                ..Call::new(&arguments, named.span)
            },
            &mut viable,
        )?;
        for candidate in viable {
            if let Some(function) = self.function_of(&candidate, named.span)?
                && self.type_of_function(function)? == wanted
            {
                exact.push(candidate);
            }
        }
        match self.choose(exact, arguments.len())? {
            Choice::Best(best) => self.function_of(&best, named.span),
            Choice::Nothing
                if let Some(Builtin::Maths(_)) = self.sets[named.set].builtin
                    && self.unit.is_whole =>
            {
                self.wrapped_builtin(named, wanted)
            }
            Choice::Nothing if self.sets[named.set].builtin.is_some() => {
                bail!(ErrorKind::Unsupported => named.span, "a pointer to a built-in function is not supported"; "wrap it in a function or a lambda of your own")
            }
            _ => Ok(None),
        }
    }
}
