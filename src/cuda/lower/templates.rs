//! Templates: deducing their arguments, and choosing among their specialisations.

use super::layout::Qualified;
use super::unknown::Role;
use super::*;
use crate::cuda::types;

/// `Pack<int, 2>`, for messages. Instances of instances would have names of no end, so it is cut short.
pub(super) fn title(name: &Name, arguments: &[Binding]) -> Name {
    if arguments.is_empty() {
        return name.clone();
    }
    let spelt = crate::words::commas(arguments.iter().map(|argument| match argument {
        Binding::Type(found) => found.ty.to_string(),
        Binding::Value(value) => number(value).to_string(),
    }));
    format!("{name}<{}>", Span::new(0, spelt.len()).excerpt(&spelt)).into()
}

fn number(value: &Value) -> i64 {
    match (value.place, value.ty.scalar()) {
        (Location::Constant(bits), Some(ty)) => ty.integer(bits) as i64,
        _ => 0,
    }
}

/// The same for equal arguments, and only for those.
fn identity(argument: &Binding) -> String {
    let Qualified { ty, is_const } = match argument {
        Binding::Type(found) => found,
        Binding::Value(value) => return format!("{},", number(value)),
    };
    let innermost = std::iter::successors(Some(ty), |ty| ty.inner()).last();
    let index = if let Some(Type::Struct(index, _)) = innermost {
        *index
    } else {
        0
    };
    format!("{ty} {index} {is_const},")
}

fn all_known(arguments: &[Binding]) -> Vec<Option<Binding>> {
    arguments.iter().cloned().map(Some).collect()
}

fn is_name(written: &Expr, name: &str) -> bool {
    matches!(&written.kind, ExprKind::Name(found, _) if **found == *name)
}

impl<'a> Lowerer<'a> {
    pub(super) fn template_arguments(
        &mut self,
        written: &'a [TemplateArgument],
    ) -> Result<Vec<Binding>> {
        let mut arguments = Vec::new();
        for argument in written {
            arguments.push(self.template_argument(argument)?);
        }
        Ok(arguments)
    }

    fn template_argument(&mut self, written: &'a TemplateArgument) -> Result<Binding> {
        Ok(match written {
            TemplateArgument::Type(ty) => Binding::Type(self.resolve(ty)?),
            TemplateArgument::Value(expr) => {
                let (ty, bits) = self.constant_integer(
                    expr,
                    "a template argument",
                    "pass it as an ordinary argument",
                )?;
                Binding::Value(Value::constant(ty, bits))
            }
        })
    }

    /// What the template parameter `name` must be for `written` to be `actual`.
    fn deduce(
        &self,
        name: &str,
        written: &TypeExpr,
        actual: &Type,
        is_const: bool,
    ) -> Option<Binding> {
        match (&written.kind, actual) {
            (TypeKind::Named(named), _) if **named == *name => Some(Binding::Type(Qualified {
                ty: actual.clone(),
                is_const: is_const && !written.is_const,
            })),
            (TypeKind::Reference(inner), _) => self.deduce(name, inner, actual, is_const),
            (
                TypeKind::Pointer(inner) | TypeKind::Array(inner, _),
                Type::Pointer { to, to_const },
            ) => self.deduce(name, inner, to, *to_const),
            (TypeKind::Array(_, Some(written)), Type::Array(_, Some(length)))
                if is_name(written, name) =>
            {
                Some(Binding::Value(Value::constant(
                    Scalar::U32,
                    (*length).into(),
                )))
            }
            (TypeKind::Array(inner, _), Type::Array(element, _)) => {
                self.deduce(name, inner, element, is_const)
            }
            (TypeKind::Instance(_, written), Type::Struct(..)) => self
                .lineage(actual)
                .find_map(|index| self.deduce_among(name, written, &self.structs[index].arguments)),
            _ => None,
        }
    }

    fn deduce_among(
        &self,
        name: &str,
        written: &[TemplateArgument],
        actual: &[Binding],
    ) -> Option<Binding> {
        written.iter().zip(actual).find_map(|pair| match pair {
            (TemplateArgument::Type(written), Binding::Type(it)) => {
                self.deduce(name, written, &it.ty, it.is_const)
            }
            (TemplateArgument::Value(written), found @ Binding::Value(_)) => {
                is_name(written, name).then(|| found.clone())
            }
            _ => None,
        })
    }

    /// Binds each parameter in the current frame, to what was found for it or to its default.
    fn bind_all(
        &mut self,
        parameters: &'a [TemplateParameter],
        found: Vec<Option<Binding>>,
    ) -> Result<bool> {
        let mut found = found.into_iter();
        for parameter in parameters {
            let found = match (found.next().flatten(), &parameter.default) {
                (Some(found), _) => found,
                (None, Some(default)) => self.template_argument(default)?,
                (None, None) => return Ok(false),
            };
            let binding = match (found, &parameter.ty) {
                (found @ Binding::Type(_), None) => found,
                (Binding::Value(value), Some(ty)) => {
                    let ty = self.resolve(ty)?.ty;
                    Binding::Value(
                        self.convert(value, &ty, parameter.name.span)?
                            .into_read_only(),
                    )
                }
                _ => return Ok(false),
            };
            self.frame.instance += &identity(&binding);
            self.frame.arguments.push(binding.clone());
            self.bind(&parameter.name, binding)?;
        }
        Ok(found.next().is_none())
    }

    /// Whether `written` are the first of `actual`.
    fn starts(&mut self, written: &'a [TemplateArgument], actual: &[Binding]) -> Result<bool> {
        let written = self.template_arguments(written)?;
        Ok(written.len() <= actual.len()
            && written
                .iter()
                .zip(actual)
                .all(|(a, b)| identity(a) == identity(b)))
    }

    fn bind_pattern(
        &mut self,
        Pattern {
            parameters,
            arguments,
        }: &'a Pattern,
        actual: &[Binding],
    ) -> Result<bool> {
        let mut found = Vec::new();
        for parameter in parameters {
            found.push(self.deduce_among(&parameter.name.text, arguments, actual));
        }
        Ok(self.bind_all(parameters, found)? && self.starts(arguments, actual)?)
    }

    /// Binds a function's template parameters in the current frame. False if one stays unknown.
    pub(super) fn bind_template(
        &mut self,
        function: &'a Function,
        given: &[Binding],
        arguments: &[Value],
    ) -> Result<bool> {
        if let (Some(pattern), Some(owner)) = (&function.owner, self.frame.owner)
            && !self.bind_pattern(pattern, &self.structs[owner].arguments.clone())?
        {
            return Ok(false);
        }
        let mut found = all_known(given);
        for parameter in function.template.iter().skip(given.len()) {
            found.push(function.parameters.iter().zip(arguments).find_map(
                |(written, argument)| match written.ty.kind {
                    TypeKind::Reference(_) => self.deduce(
                        &parameter.name.text,
                        &written.ty,
                        &argument.ty,
                        argument.read_only,
                    ),
                    _ => self.deduce(
                        &parameter.name.text,
                        &written.ty,
                        &argument.decayed_type(),
                        false,
                    ),
                },
            ));
        }
        self.bind_all(&function.template, found)
    }

    /// The explicit specialisation of a template that the current frame has bound, or else the template itself.
    pub(super) fn specialized(
        &mut self,
        general: &'a Function,
        others: &Overloads<'a>,
    ) -> Result<&'a Function> {
        for &special in others
            .functions
            .iter()
            .filter(|other| other.body.is_some() && !general.template.is_empty())
        {
            let Some(written) = &special.specializes else {
                continue;
            };
            let mut fits = special.parameters.len() == general.parameters.len()
                && self.starts(written, &self.frame.arguments.clone())?;
            for (a, b) in special.parameters.iter().zip(&general.parameters) {
                fits = fits && self.parameter_type(a)?.ty == self.parameter_type(b)?.ty;
            }
            if fits {
                return Ok(special);
            }
        }
        Ok(general)
    }

    pub(super) fn variable_instance(
        &mut self,
        name: &str,
        written: &'a [TemplateArgument],
        span: Span,
    ) -> Result<Value> {
        let holder = self.instantiate(name, written, span)?.ty;
        self.constant_of(&holder, types::unqualified(name))
            .ok_or_else(|| unknown::type_as_value(name, span))
    }

    /// The type that a class template or an alias template gives.
    pub(super) fn instantiate(
        &mut self,
        name: &str,
        written: &'a [TemplateArgument],
        span: Span,
    ) -> Result<Qualified> {
        let mut all: Vec<&TypeTemplate> = Vec::new();
        for found in self.items.named(name, false, span) {
            if let Decl::Template(template) = found {
                all.push(template);
            }
        }
        let is_general = |template: &&&TypeTemplate| template.pattern.arguments.is_empty();
        let Some(first) = all.iter().find(is_general) else {
            let error = self.unknown(name, Role::Type, span);
            return Err(if crate::cuda::Missing::of(&error).is_none() {
                error
            } else {
                fault!(span, "there is no template named `{name}`";
                    "add the header that has it, or copy its definition into this file")
            });
        };
        let given = all_known(&self.template_arguments(written)?);
        let arguments = self.in_new_frame(|this| -> Result<_> {
            Ok(this
                .bind_all(&first.pattern.parameters, given)?
                .then(|| this.frame.arguments.clone()))
        })?;
        let Some(arguments) = arguments else {
            bail!(span, "the template arguments of `{}` are missing, or do not fit it", types::unqualified(name);
                "give one for each of its parameters, between `<` and `>`");
        };
        self.work += all.len();
        // Of the specialisations that fit, the one that leaves the least open.
        let mut best = all
            .iter()
            .filter(is_general)
            .find(|template| template.ty.is_some());
        let openness = |it: &TypeTemplate| {
            if it.pattern.arguments.is_empty() {
                usize::MAX
            } else {
                it.pattern.parameters.len()
            }
        };
        for special in all
            .iter()
            .filter(|template| !is_general(template) && template.ty.is_some())
        {
            if best.is_none_or(|best| openness(special) < openness(best))
                && self.in_new_frame(|this| this.bind_pattern(&special.pattern, &arguments))?
            {
                best = Some(special);
            }
        }
        let Some(TypeTemplate {
            pattern,
            ty: Some(ty),
            ..
        }) = best
        else {
            bail!(span, "`{}` is declared, but never defined", title(&name.into(), &arguments); "copy its definition into this file");
        };
        self.in_new_frame(|this| {
            match pattern.arguments.is_empty() {
                true => this.bind_all(&pattern.parameters, all_known(&arguments))?,
                false => this.bind_pattern(pattern, &arguments)?,
            };
            match &ty.kind {
                TypeKind::Struct(definition) => Ok(Qualified {
                    ty: this.lay_out(definition, arguments)?,
                    is_const: false,
                }),
                _ => this.resolve(ty),
            }
        })
    }
}
