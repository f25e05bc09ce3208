//! Which of several functions a call means.

use super::layout::Qualified;
use super::*;
use crate::cuda::types;
use crate::words;

/// Costs of fitting an argument. A template is a slightly worse fit than a plain function, the more so
/// the more of its parameters take any type.
const TEMPLATE: u32 = 1;
const PROMOTION: u32 = 100;
const CONVERSION: u32 = 10_000;
const OWN_CONVERSION: u32 = 1_000_000;

pub(super) fn binds_to_reference(value: &Value, to: &Qualified) -> bool {
    value.ty == to.ty && (to.is_const || value.is_assignable() && !value.read_only)
}

/// A default may stand in the prototype alone.
pub(super) fn default_argument<'a>(
    function: &'a Function,
    declarations: &[&'a Function],
    index: usize,
) -> Option<&'a Expr> {
    let prototypes = declarations.iter().filter(|other| {
        other.body.is_none() && other.parameters.len() == function.parameters.len()
    });
    std::iter::once(&function)
        .chain(prototypes)
        .find_map(|declared| declared.parameters[index].value.as_ref())
}

/// Functions of one name.
#[derive(Default)]
pub(super) struct Overloads<'a> {
    pub functions: Vec<&'a Function>,
    /// The struct whose methods they are.
    pub owner: Option<usize>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn functions(&self, name: &str, used_at: Span) -> Overloads<'a> {
        let mut found = Overloads::default();
        for function in self
            .items
            .named(name, true, used_at)
            .into_iter()
            .filter_map(Decl::as_function)
        {
            found.functions.push(function);
        }
        found
    }

    /// Those of the struct itself or else of its nearest base. The `const` ones come first for a `const` object.
    pub(super) fn methods(&self, ty: &Type, name: &str, is_const: bool) -> Overloads<'a> {
        for owner in self.lineage(ty) {
            let layout = &self.structs[owner];
            let members = layout
                .definition
                .map_or(&[][..], |definition| &definition.members);
            let outside = self.items.spelt(&format!("{}::{name}", layout.name));
            let all = outside.chain(members.iter().filter(|member| &*member.name().text == name));
            let (mut functions, mut others) = (Vec::new(), Vec::new());
            for method in all.filter_map(Decl::as_function) {
                if method.is_const == is_const {
                    &mut functions
                } else {
                    &mut others
                }
                .push(method);
            }
            functions.append(&mut others);
            if !functions.is_empty() {
                return Overloads {
                    functions,
                    owner: Some(owner),
                };
            }
        }
        Overloads::default()
    }

    pub(super) fn constructors(&self, ty: &Type) -> Overloads<'a> {
        ty.struct_index().map_or(Overloads::default(), |index| {
            self.methods(ty, &self.structs[index].name, false)
        })
    }

    /// The defined device function that fits best, and whether it fits without any conversion.
    pub(super) fn choose(
        &mut self,
        Overloads { functions, owner }: &Overloads<'a>,
        template: &[Binding],
        arguments: &[Value],
    ) -> Result<Option<(&'a Function, bool)>> {
        self.work += functions.len();
        let is_specialized = functions
            .iter()
            .any(|function| function.specializes.is_some());
        let mut best: Option<(u32, &Function)> = None;
        for &function in functions {
            let is_defined =
                function.body.is_some() || is_specialized && !function.template.is_empty();
            if is_defined
                && !function.is_kernel
                && (function.specializes.is_none() || function.owner.is_some())
                && arguments.len() <= function.parameters.len()
                && (arguments.len()..function.parameters.len())
                    .all(|index| default_argument(function, functions, index).is_some())
                && let Some(cost) =
                    self.in_frame_of(*owner, |this| this.cost(function, template, arguments))?
                && best.is_none_or(|(least, other)| {
                    cost < least || cost == least && other.body.is_none()
                })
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
        let is_general = |pattern: &Pattern| !pattern.parameters.is_empty();
        let mut cost = TEMPLATE
            * u32::from(
                !function.template.is_empty() || function.owner.as_ref().is_some_and(is_general),
            );
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let wanted = self.parameter_type(parameter)?;
            let is_reference = parameter.ty.is_reference();
            let bare = if let TypeKind::Reference(to) = &parameter.ty.kind {
                to
            } else {
                &parameter.ty
            };
            let takes_any = |it: &TemplateParameter| matches!(&bare.kind, TypeKind::Named(name) if *name == it.name.text);
            let fit = match (argument.decayed_type(), &wanted.ty) {
                _ if is_reference && binds_to_reference(argument, &wanted) => 0,
                _ if self.is_base(&wanted.ty, &argument.ty) => CONVERSION,
                _ if is_reference && !wanted.is_const => return Ok(None),
                _ if !value::converts_implicitly(argument, &wanted.ty) => {
                    match self.conversion(argument, &wanted.ty)? {
                        Some(_) => OWN_CONVERSION,
                        None => return Ok(None),
                    }
                }
                (given, wanted)
                    if given == *wanted
                        || given.pointee().is_some() && given.pointee() == wanted.pointee() =>
                {
                    0
                }
                (Type::Scalar(from), Type::Scalar(to))
                    if types::promoted(from) == *to
                        || (from, *to) == (Scalar::F32, Scalar::F64) =>
                {
                    PROMOTION
                }
                _ => CONVERSION,
            };
            cost = cost.saturating_add(
                fit + TEMPLATE * u32::from(function.template.iter().any(takes_any)),
            );
        }
        Ok(Some(cost))
    }

    pub(super) fn no_match(
        &self,
        candidates: &[&'a Function],
        arguments: &[Value],
        span: Span,
    ) -> Error {
        let function = candidates
            .iter()
            .find(|function| function.body.is_some())
            .unwrap_or(&candidates[0]);
        let (name, line) = (
            &function.name.text,
            self.sources.line_of(function.name.span.start),
        );
        if function.is_kernel {
            return fault!(span, "`{name}` is a kernel, which only the host can start";
                "to call it from here, make it `__device__`");
        } else if !candidates.iter().any(|function| function.runs_on_device) {
            return fault!(span, "`{name}` is a host function, which a kernel cannot call";
                "put `__device__` in front of it, on line {line}");
        } else if function.body.is_none() {
            return fault!(span, "`{name}` is declared, but never defined";
                "copy its body into this file, with `__device__` in front");
        }
        let given = words::commas(
            arguments
                .iter()
                .map(|argument| argument.decayed_type().to_string()),
        );
        let quote = |parameter: &Variable| self.quote(parameter.ty.span.to(parameter.name.span));
        let (wanted, count) = (
            words::commas(function.parameters.iter().map(quote)),
            function.parameters.len(),
        );
        if function.name.span == LIBRARY {
            fault!(span, "`{name}` cannot be called with `({given})`"; "check the call against CUDA's documentation")
        } else if arguments.len() == count {
            fault!(span, "`{name}` cannot be called with `({given})`"; "line {line} declares it as `{name}({wanted})`")
        } else {
            fault!(span, "`{name}` takes {}, not {}", words::count(count as u64, "argument"), arguments.len();
                "line {line} declares it as `{name}({wanted})`")
        }
    }
}
