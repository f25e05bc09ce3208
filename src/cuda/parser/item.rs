//! The top level of a file, and functions. What cannot be read is set aside, not refused.

use super::*;
use crate::cuda::missing;

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Items> {
        let mut items = Items::default();
        let mut open_namespaces: Vec<Name> = Vec::new();
        let mut heads = HashSet::new();
        // What best explains a `}` too many, should one follow.
        let mut suspect = None;
        while !self.at_end() {
            let start = self.position;
            if self.eat(";") {
                continue;
            } else if let Some(name) = self.opens_namespace() {
                self.depth.levels = open_namespaces.len() as u32;
                self.nested(|_| Ok(()))?;
                self.depth = Depth::default();
                let inner: Name =
                    format!("{}{name}", open_namespaces.last().map_or("", |outer| outer)).into();
                items
                    .namespaces
                    .push((self.previous().span.start, inner.clone()));
                open_namespaces.push(inner);
            } else if self.eat("}") {
                if open_namespaces.pop().is_none() {
                    return Err(suspect.unwrap_or_else(|| {
                        fault!(
                            ErrorKind::Syntax => self.previous().span,
                            "this `}}` closes nothing";
                            "a `{{` is missing above, or an earlier `}}` closed the function too \
                             soon"
                        )
                    }));
                }
                items.namespaces.push((
                    self.previous().span.start,
                    open_namespaces.last().cloned().unwrap_or_default(),
                ));
            } else if let Err(error) = self.declaration(&mut items.declarations, None) {
                self.position = start;
                (self.depth, self.in_template_arguments) = (Depth::default(), false);
                if self.skip_foreign_macro() {
                    continue;
                }
                let item = self.skip_item(self.blame_keyword(start, error))?;
                if item.is_kernel || item.is_device {
                    suspect = Some(item.error.clone());
                }
                self.unread.push(item);
            } else if let Some(Decl::Function(function)) = items
                .declarations
                .last()
                .filter(|_| self.previous().is("}"))
            {
                suspect = self.closed_too_soon(start, function);
                let mut head = String::new();
                for token in self.tokens[start..]
                    .iter()
                    .take_while(|token| !token.is("{"))
                {
                    head += &token.text;
                    head += " ";
                }
                if function.runs_on_device && open_namespaces.is_empty() && !heads.insert(head) {
                    bail!(function.name.span, "`{}` is defined twice", function.name.text; "remove one of the two, or rename it");
                }
            }
        }
        items.namespaces.push((LIBRARY.start, "::(library)".into()));
        (items.meanings, items.unread, items.used) = (self.meanings, self.unread, self.used);
        Ok(items)
    }

    /// A macro from a header may stand on a line of its own, with no `;`, and must not take the next item with it.
    fn skip_foreign_macro(&mut self) -> bool {
        let (start, word) = (self.position, &self.peek().text);
        if self.at_name() && !self.is_declared(word) && missing::looks_like_macro(word) {
            self.advance();
            if (!self.at("(") || self.skip_brackets()) && self.peek().starts_line && !self.at("{") {
                return true;
            }
        }
        self.position = start;
        false
    }

    /// The first `}` of the function just read that stands right of its partner's line.
    fn closed_too_soon(&self, start: usize, function: &Function) -> Option<Error> {
        let (_, close) = self.brace_pair(start, |indent, close| {
            close.starts_line && close.indent > indent
        })?;
        Some(fault!(
            ErrorKind::Syntax => close.span,
            "this `}}` has no `{{` of its own";
            "it makes `{}` end too soon: add the `{{` above, or remove this `}}`",
            function.name.text
        ))
    }

    /// Reads `namespace name {` or `extern "C" {`, if that comes next. Gives `::name`, or nothing.
    fn opens_namespace(&mut self) -> Option<String> {
        let is_linkage = self.at("extern") && self.ahead(1).kind == Kind::Text;
        let first = 1 + usize::from(self.at("inline"));
        if !is_linkage && !self.ahead(first - 1).is("namespace") {
            return None;
        }
        let in_name =
            |token: &Token| matches!(token.kind, Kind::Word | Kind::Text) || token.is("::");
        let length = (first..16).find(|&distance| !in_name(self.ahead(distance)))?;
        if !self.ahead(length).is("{") || is_linkage && length != 2 {
            return None;
        }
        let mut name = String::new();
        for word in (first..length).map(|distance| self.ahead(distance)) {
            if word.kind == Kind::Word && first == 1 {
                name += "::";
                name += &word.text;
            }
        }
        self.position += length + 1;
        Some(name)
    }

    pub(super) fn skip_item(&mut self, error: Error) -> Result<Unread> {
        let is_kernel =
            self.ahead(1).is("void") && self.intended_keyword(self.position) == Some("__global__");
        let mut item = Unread {
            names: Vec::new(),
            is_kernel,
            is_device: false,
            error,
        };
        let mut previous_is_word = false;
        let is_instantiation =
            self.at("template") && !self.ahead(1).is("<") || self.ahead(1).is("template");
        while !self.at_end() && !self.at("}") && !self.eat(";") {
            let token = self.peek();
            item.is_kernel |= token.is("__global__") && !is_instantiation;
            item.is_device |=
                token.is_any("__device__ __constant__ __shared__") || token.kind == Kind::Stray;
            if !token.is_any("( [ {") {
                // The first word is a type that is used, not a name that is declared.
                if token.kind == Kind::Word && previous_is_word {
                    item.names.push(token.text.clone());
                }
                previous_is_word |= token.kind == Kind::Word;
                self.advance();
            } else if !self.skip_brackets() {
                return if item.is_kernel || item.is_device {
                    Err(item.error)
                } else {
                    Err(never_closed(token))
                };
            } else if token.is("{") && !(self.at_name() && self.ahead(1).is(";") || self.at(",")) {
                break;
            }
        }
        Ok(item)
    }

    /// From a function's opening bracket to the end of its body, or to just before its `;`.
    pub(super) fn function(
        &mut self,
        name: Ident,
        mut returns: TypeExpr,
        storage: Storage,
    ) -> Result<Box<Function>> {
        // A lambda may leave out its brackets.
        let has_brackets = self.eat("(");
        if self.at("void") && self.ahead(1).is(")") {
            self.advance();
        }
        let parameters = if has_brackets {
            self.list(")", Self::parameter)?
        } else {
            Vec::new()
        };
        let is_const = self.at("const");
        while self.eat_any("const volatile mutable noexcept override") || self.skip_attribute() {}
        if self.eat("->") {
            returns = self.type_name()?;
        }
        let runs_on_device = storage.is_device || storage.is_global || storage.is_constexpr;
        if runs_on_device && !(self.at(";") && storage.is_global && !self.ahead(1).is("{")) {
            self.check_head(&parameters)?;
        }
        let body = if self.at_any("{ :") {
            self.body(runs_on_device)?
        } else {
            None
        };
        let (is_kernel, is_constexpr) = (storage.is_global, storage.is_constexpr);
        Ok(Box::new(Function {
            name,
            template: Vec::new(),
            specializes: None,
            owner: None,
            is_const,
            is_friend: storage.is_friend,
            returns,
            parameters,
            is_kernel,
            runs_on_device,
            is_constexpr,
            body,
        }))
    }

    /// The slips between a device function's name and its body.
    fn check_head(&mut self, parameters: &[Variable]) -> Result<()> {
        for parameter in parameters
            .iter()
            .filter(|parameter| parameter.name.text.is_empty())
        {
            if let Some(name) = self.unknown_type(&parameter.ty) {
                return Err(mistakes::untyped(name, parameter.ty.span));
            }
        }
        match &*self.peek().text {
            ";" if self.ahead(1).is("{") => {
                bail!(
                    ErrorKind::Syntax => self.peek().span,
                    "this `;` cuts the function off from its body";
                    "remove it"
                )
            }
            _ if self.at_any("; , = : {") => Ok(()),
            word if specifiers::is_storage(word) => self.expect(";"),
            _ => self.expect("{"),
        }
    }

    fn parameter(&mut self) -> Result<Variable> {
        let (base, _) = self.specifiers(&mut Vec::new())?;
        let (name, ty) = self.declarator(base)?;
        let name = name.unwrap_or_else(|| Ident::new("", ty.span));
        self.introduce(&name.text, Meaning::Value);
        let value = if self.eat("=") {
            Some(self.assignment()?)
        } else {
            None
        };
        if self.at(";")
            && specifiers::is_specifier(&self.ahead(1).text)
            && !self.ahead(1).starts_line
        {
            return Err(self.expected(
                "`,` or `)`",
                "put a `,` between each parameter and the next",
            ));
        }
        Ok(Variable {
            name,
            ty,
            storage: Storage::default(),
            value,
        })
    }

    fn body(&mut self, runs_on_device: bool) -> Result<Option<Result<Body>>> {
        let mut initializers = Vec::new();
        while self.eat(if initializers.is_empty() { ":" } else { "," }) {
            initializers.push((self.path(true)?.name, self.bracketed_list()?));
        }
        let (start, open) = (self.position, self.peek());
        self.expect("{")?;
        self.position = start;
        let closed = self.skip_brackets();
        let end = self.position;
        if !runs_on_device {
            return if closed {
                Ok(None)
            } else {
                Err(never_closed(open))
            };
        }
        (self.position, self.returns) = (start, 0);
        let body = self.block().map(|statements| {
            let ends_in_return = statements
                .last()
                .is_some_and(|last| matches!(last.kind, StmtKind::Return(_)));
            let returns_early = self.returns > u32::from(ends_in_return);
            Body {
                initializers,
                statements,
                returns_early,
                closing_brace: self.previous().span,
            }
        });
        (self.position, self.in_template_arguments) = (end, false);
        if closed {
            Ok(Some(body))
        } else {
            body.map(|_| None)
        }
    }
}

pub(super) fn never_closed(open: &Token) -> Error {
    fault!(
        ErrorKind::Syntax => open.span,
        "this `{}` is never closed", open.text;
        "check that each opening bracket below it has its closing one"
    )
}
