//! Attributes. Those that can change a result are kept or refused, and the rest are passed over.

use super::{Parser, unsupported};
use crate::cuda::Result;
use crate::cuda::ast::{Attributes, ExprKind, TemplateArgument, TypeSyntax};
use crate::cuda::basic::Basic;
use std::rc::Rc;

pub(super) fn is_attribute(word: &str) -> bool {
    matches!(
        word,
        "__launch_bounds__"
            | "__align__"
            | "__builtin_align__"
            | "alignas"
            | "__attribute__"
            | "__maxnreg__"
            | "__declspec"
    )
}

impl Parser<'_> {
    /// Reads all that come next. False if there are none.
    pub(super) fn attributes(&mut self, into: &mut Attributes) -> Result<bool> {
        let start = self.position;
        loop {
            let is_named = is_attribute(&self.peek().text) && self.ahead(1).is("(");
            if !(is_named || self.at("[") && self.ahead(1).is("[")) {
                return Ok(self.position > start);
            }
            let first = self.position;
            self.position += usize::from(is_named);
            self.skip_brackets();
            let end = std::mem::replace(&mut self.position, first);
            while self.position < end {
                self.attribute_word(into)?;
            }
            self.position = end;
        }
    }

    fn attribute_word(&mut self, into: &mut Attributes) -> Result<()> {
        let token = self.advance();
        match token.text.trim_matches('_') {
            "align" | "builtin_align" | "alignas" | "aligned" if self.eat("(") => {
                let outer = std::mem::replace(&mut self.in_template_arguments, false);
                into.alignments.push(self.nested(Self::template_argument)?);
                self.in_template_arguments = outer;
            }
            "aligned" => {
                let widest = TypeSyntax::Basic(Basic::LongDouble).at(token.span);
                into.alignments.push(TemplateArgument::Type(widest));
            }
            "packed" => into.packing = Some(1),
            name @ ("vector_size" | "ext_vector_type" | "mode" | "cleanup"
            | "no_unique_address" | "alias") => {
                return Err(unsupported(
                    token.span,
                    &format!("the attribute `{name}` is"),
                    "remove it",
                ));
            }
            "constructor" | "destructor" | "init_priority" if self.tables.is_whole => {
                let what = format!("the attribute `{}` is", token.text);
                return Err(unsupported(token.span, &what, "call it from `main`"));
            }
            "launch_bounds" if self.tables.is_whole && self.at("(") => {
                let arguments = self.bracketed_list()?;
                if let ExprKind::Arguments(values) = arguments.kind {
                    into.most_threads = values.into_iter().next().map(Rc::new);
                }
            }
            "launch_bounds" | "maxnreg" => _ = self.skip_brackets(),
            _ => {}
        }
        Ok(())
    }

    /// Where no attribute can change a result.
    pub(super) fn skip_attributes(&mut self) -> Result<bool> {
        self.attributes(&mut Attributes::default())
    }
}
