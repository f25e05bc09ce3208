//! Which of several functions a call means, and with which template arguments.

use super::layout::Qualified;
use super::*;
use crate::cuda::types;
use crate::words;

/// Costs of fitting an argument. A template is a slightly worse fit than a plain function.
const TEMPLATE: u32 = 1;
const PROMOTION: u32 = 10;
const CONVERSION: u32 = 1000;

pub(super) fn binds_to_reference(value: &Value, to: &Qualified) -> bool {
    value.ty == to.ty && (to.is_const || value.is_assignable() && !value.read_only)
}

/// A default may stand in the prototype alone.
pub(super) fn default_argument<'a>(
    function: &'a Function,
    declarations: &[&'a Function],
    index: usize,
) -> Option<&'a Expr> {
    let prototypes = declarations
        .iter()
        .filter(|other| other.body.is_none() && other.parameters.len() == function.parameters.len());
    std::iter::once(&function)
        .chain(prototypes)
        .find_map(|declared| declared.parameters[index].value.as_ref())
}

/// What the template parameter `name` must be for `written` to be `actual`.
fn deduce(name: &str, written: &TypeExpr, actual: &Type, is_const: bool) -> Option<Qualified> {
    match (&written.kind, actual) {
        (TypeKind::Named(named), _) if **named == *name => {
            Some(Qualified { ty: actual.clone(), is_const: is_const && !written.is_const })
        }
        (TypeKind::Reference(inner), _) => deduce(name, inner, actual, is_const),
        (TypeKind::Pointer(inner) | TypeKind::Array(inner, _), Type::Pointer { to, to_const }) => {
            deduce(name, inner, to, *to_const)
        }
        (TypeKind::Array(inner, _), Type::Array(element, _)) => deduce(name, inner, element, is_const),
        _ => None,
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn template_arguments(&mut self, written: &'a [TemplateArgument]) -> Result<Vec<Binding>> {
        written.iter().map(|argument| self.template_argument(argument)).collect()
    }

    fn template_argument(&mut self, written: &'a TemplateArgument) -> Result<Binding> {
        Ok(match written {
            TemplateArgument::Type(ty) => Binding::Type(self.resolve(ty)?),
            TemplateArgument::Value(expr) => {
                let (ty, bits) =
                    self.constant_integer(expr, "a template argument", "pass it as an ordinary argument")?;
                Binding::Value(Value::constant(ty, bits))
            }
        })
    }

    /// Binds a function's template parameters in the current frame. False if one stays unknown.
    pub(super) fn bind_template(
        &mut self,
        function: &'a Function,
        given: &[Binding],
        arguments: &[Value],
    ) -> Result<bool> {
        for (index, parameter) in function.template.iter().enumerate() {
            let deduced = function.parameters.iter().zip(arguments).find_map(|(written, argument)| {
                match written.ty.kind {
                    TypeKind::Reference(_) => {
                        deduce(&parameter.name.text, &written.ty, &argument.ty, argument.read_only)
                    }
                    _ => deduce(&parameter.name.text, &written.ty, &argument.decayed_type(), false),
                }
            });
            let found = match (given.get(index).cloned().or(deduced.map(Binding::Type)), &parameter.default) {
                (Some(found), _) => found,
                (None, Some(default)) => self.template_argument(default)?,
                (None, None) => return Ok(false),
            };
            let binding = match (found, &parameter.ty) {
                (Binding::Type(found), None) => {
                    self.frame.instance += &format!("{},", found.ty);
                    Binding::Type(found)
                }
                (Binding::Value(value), Some(ty)) => {
                    let ty = self.resolve(ty)?.ty;
                    let value = self.convert(value, &ty, parameter.name.span)?;
                    self.frame.instance += &format!("{:?},", value.place);
                    Binding::Value(Value { read_only: true, ..value })
                }
                _ => return Ok(false),
            };
            self.bind(&parameter.name, binding)?;
        }
        Ok(given.len() <= function.template.len())
    }

    /// The defined device function that fits best, and whether it fits without any conversion.
    pub(super) fn choose(
        &mut self,
        candidates: &[&'a Function],
        template: &[Binding],
        arguments: &[Value],
    ) -> Result<Option<(&'a Function, bool)>> {
        let mut best: Option<(u32, &Function)> = None;
        for &function in candidates.iter().filter(|function| function.body.is_some() && !function.is_kernel) {
            let has_defaults = (arguments.len()..function.parameters.len())
                .all(|index| default_argument(function, candidates, index).is_some());
            if arguments.len() <= function.parameters.len()
                && has_defaults
                && let Some(cost) = self.in_new_frame(|this| this.cost(function, template, arguments))?
                && best.is_none_or(|(least, _)| cost < least)
            {
                best = Some((cost, function));
            }
        }
        Ok(best.map(|(cost, function)| (function, cost < PROMOTION)))
    }

    fn cost(
        &mut self,
        function: &'a Function,
        template: &[Binding],
        arguments: &[Value],
    ) -> Result<Option<u32>> {
        if !self.bind_template(function, template, arguments)? {
            return Ok(None);
        }
        let mut cost = if function.template.is_empty() { 0 } else { TEMPLATE };
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let wanted = self.parameter_type(parameter)?;
            let is_reference = matches!(parameter.ty.kind, TypeKind::Reference(_));
            cost += match (argument.decayed_type(), &wanted.ty) {
                _ if is_reference && binds_to_reference(argument, &wanted) => 0,
                _ if is_reference && !wanted.is_const
                    || !value::converts_implicitly(argument, &wanted.ty) =>
                {
                    return Ok(None);
                }
                (given, wanted)
                    if given == *wanted
                        || given.pointee().is_some() && given.pointee() == wanted.pointee() =>
                {
                    0
                }
                (Type::Scalar(from), Type::Scalar(to))
                    if types::promoted(from) == *to || (from, *to) == (Scalar::F32, Scalar::F64) =>
                {
                    PROMOTION
                }
                _ => CONVERSION,
            };
        }
        Ok(Some(cost))
    }

    pub(super) fn no_match(
        &self,
        candidates: &[&'a Function],
        arguments: &[Value],
        span: Span,
    ) -> Diagnostic {
        let function = candidates.iter().find(|function| function.body.is_some()).unwrap_or(&candidates[0]);
        let (name, line) = (&function.name.text, self.lines.line_of(function.name.span.start));
        let (message, hint) = if function.is_kernel {
            (
                format!("`{name}` is a kernel, which only the host can start"),
                "to call it from here, make it `__device__`".into(),
            )
        } else if !candidates.iter().any(|function| function.runs_on_device) {
            (
                format!("`{name}` is a host function, which a kernel cannot call"),
                format!("put `__device__` in front of it, on line {line}"),
            )
        } else if function.body.is_none() {
            (
                format!("`{name}` is declared, but never defined"),
                "copy its body into this file, with `__device__` in front".into(),
            )
        } else {
            let given: Vec<String> =
                arguments.iter().map(|argument| argument.decayed_type().to_string()).collect();
            let wanted: Vec<String> = function
                .parameters
                .iter()
                .map(|parameter| self.quote(parameter.ty.span.to(parameter.name.span)))
                .collect();
            let message = match given.len() == wanted.len() {
                true => format!("`{name}` cannot be called with `({})`", given.join(", ")),
                false => format!(
                    "`{name}` takes {}, not {}",
                    words::count(wanted.len() as u64, "argument"),
                    given.len()
                ),
            };
            (message, format!("line {line} declares it as `{name}({})`", wanted.join(", ")))
        };
        Diagnostic::at(span, message).hint(hint)
    }
}
