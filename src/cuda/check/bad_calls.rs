//! Why a call fits no function, or several.

use super::Checker;
use super::conversions::Style;
use super::deduction::Deduction;
use super::functions::{DeclaredId, SetId};
use super::initialization::Given;
use super::overloads::{Call, Candidate};
use crate::cuda::Error;
use crate::cuda::ast::LIBRARY;
use crate::diagnostic::fault;
use crate::words;

impl<'a> Checker<'a> {
    pub(super) fn spelt_types(&mut self, arguments: &[Given]) -> String {
        let mut spelt = Vec::new();
        for argument in arguments {
            let ty = argument
                .as_expr()
                .map(|expr| self.module.types.decayed(expr.ty));
            spelt.push(ty.map_or_else(|| self.quote(argument.span()), |ty| self.types().spelt(ty)));
        }
        words::commas(spelt)
    }

    pub(super) fn ambiguous(&mut self, name: &str, tied: [&Candidate; 2], call: Call) -> Error {
        let given = self.spelt_types(call.arguments);
        let is_built_in = tied
            .iter()
            .all(|it| it.declared.is_none_or(|id| self.declared[id].is_library()));
        let [first, second] = tied.map(|it| {
            match it
                .declared
                .map(|id| self.declared[id].name.span)
                .filter(|&span| span != LIBRARY)
            {
                Some(span) => format!("the one on line {}", self.unit.sources.line_of(span.start)),
                None => "a built-in one".into(),
            }
        });
        let both = if is_built_in {
            "two that are built in do".into()
        } else {
            format!("{first} does, and so does {second}")
        };
        fault!(call.span, "more than one `{name}` fits `({given})` equally well";
            "{both}: cast the arguments to the types that you mean")
    }

    /// The end of a hint, if one thing keeps a function from taking a call.
    fn reason_against(&mut self, id: DeclaredId, call: Call) -> String {
        let Ok(parameters) = self.declared[id].parameters.clone() else {
            return String::new();
        };
        for (&ty, argument) in parameters.types.iter().zip(call.arguments) {
            if !self.types().is_dependent(ty)
                && matches!(self.fit(argument, ty, false), Ok(None))
                && let Err(error) = self
                    .unevaluated(|checker| checker.initialize(ty, argument.stand_in(), Style::Copy))
            {
                return format!(", and {}", error.message);
            }
        }
        let mut deduction = Deduction::new(self.declared[id].template);
        match self.deduce_from_call(&mut deduction, &parameters.types, call.arguments) {
            Ok(false) => {
                ", and no one choice of its template's types fits all the arguments".into()
            }
            _ => String::new(),
        }
    }

    /// A built-in header has no text to quote, so its parameters are spelt from their types.
    fn built_in_usage(&self, id: DeclaredId) -> String {
        let declared = &self.declared[id];
        let (Some(signature), Ok(parameters)) = (declared.signature(), &declared.parameters) else {
            return "check the call against its documentation".into();
        };
        let mut spelt = Vec::new();
        for (&ty, written) in parameters.types.iter().zip(&signature.parameters) {
            let parameter = format!("{} {}", self.types().spelt(ty), written.name.text);
            spelt.push(parameter.trim_end().to_string());
        }
        format!("one form of it takes `({})`", words::commas(spelt))
    }

    pub(super) fn no_match(&mut self, set: SetId, call: Call) -> Error {
        let (all, span) = (self.candidates_in(set), call.span);
        let suits = |id: &&DeclaredId| {
            let declared = &self.declared[**id];
            (
                declared.name.span == LIBRARY,
                !declared.runs_on_device() && !self.unit.is_whole,
                declared
                    .signature()
                    .is_none_or(|it| it.parameters.len() != call.arguments.len()),
            )
        };
        let Some(&id) = all.iter().min_by_key(suits) else {
            return fault!(span, "`{}` cannot be called like this", self.sets[set].name; "check the call against its declaration");
        };
        if let Err(error) = self
            .check_usable(id, span)
            .and_then(|()| self.declared[id].parameters.clone())
        {
            return error;
        }
        let (given, reason) = (
            self.spelt_types(call.arguments),
            self.reason_against(id, call),
        );
        let declared = &self.declared[id];
        let name = &declared.name.text;
        let Some(signature) = declared
            .signature()
            .filter(|_| declared.name.span != LIBRARY)
        else {
            return fault!(span, "`{name}` cannot be called with `({given})`";
                "{}", self.built_in_usage(id));
        };
        let line = self.unit.sources.line_of(declared.name.span.start);
        let wanted = words::commas(
            signature
                .parameters
                .iter()
                .map(|it| self.quote(it.ty.span.to(it.name.span))),
        );
        let count = signature.parameters.len();
        if call
            .object
            .is_some_and(|object| object.ty.is_const() && self.object_fit(id, object).is_none())
        {
            fault!(span, "`{name}` may change its object, which is read-only here"; "put `const` after its parameters, on line {line}")
        } else if call.arguments.len() == count
            || signature.parameters.iter().any(|it| it.packs.is_some())
        {
            fault!(span, "`{name}` cannot be called with `({given})`"; "line {line} declares it as `{name}({wanted})`{reason}")
        } else {
            fault!(span, "`{name}` takes {}, not {}", words::count(count as u64, "argument"), call.arguments.len();
                "line {line} declares it as `{name}({wanted})`")
        }
    }
}
