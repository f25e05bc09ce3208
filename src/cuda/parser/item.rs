//! The top level of a file, and functions. What cannot be read is set aside, not refused.

use super::*;

impl Parser<'_> {
    pub(super) fn file(mut self) -> Result<Items> {
        let mut items = Items::default();
        let mut open_namespaces = 0u32;
        let mut heads = HashSet::new();
        // What best explains a `}` too many, should one follow.
        let mut suspect = None;
        while !self.at_end() {
            let start = self.position;
            if self.eat(";") {
                continue;
            } else if self.opens_namespace() {
                open_namespaces += 1;
            } else if self.eat("}") {
                let Some(still_open) = open_namespaces.checked_sub(1) else {
                    return Err(suspect.unwrap_or_else(|| {
                        Diagnostic::at(self.previous().span, "this `}` closes nothing")
                            .hint("a `{` is missing above, or an earlier `}` closed the function too soon")
                    }));
                };
                open_namespaces = still_open;
            } else if let Err(error) = self.declaration(&mut items.declarations, None) {
                self.position = start;
                (self.depth, self.in_template_arguments) = (0, false);
                let item = self.skip_item(self.blame_keyword(start, error))?;
                if item.is_kernel || item.is_device {
                    suspect = Some(item.error.clone());
                }
                items.unread.push(item);
            } else if let Some(Decl::Function(function)) =
                items.declarations.last().filter(|_| self.previous().is("}"))
            {
                suspect = self.closed_too_soon(start, function);
                let head =
                    self.tokens[start..].iter().take_while(|token| !token.is("{")).map(|token| &*token.text);
                if function.runs_on_device && open_namespaces == 0 && !heads.insert(head.collect::<Vec<_>>())
                {
                    bail!(function.name.span, "`{}` is defined twice", function.name.text; "remove one of the two, or rename it");
                }
            }
        }
        Ok(Items { type_names: self.type_names, ..items })
    }

    /// The first `}` of the function just read that stands right of its partner's line.
    fn closed_too_soon(&self, start: usize, function: &Function) -> Option<Diagnostic> {
        let (_, close) = self
            .brace_pairs(start)
            .find(|((_, indent), close)| close.starts_line && close.indent > *indent)?;
        let hint = format!(
            "it makes `{}` end too soon: add the `{{` above, or remove this `}}`",
            function.name.text
        );
        Some(Diagnostic::at(close.span, "this `}` has no `{` of its own").hint(hint))
    }

    /// Reads `namespace name {` or `extern "C" {`, if that comes next.
    fn opens_namespace(&mut self) -> bool {
        let is_linkage = self.at("extern") && self.ahead(1).kind == Kind::Text;
        if !is_linkage && !self.at("namespace") {
            return false;
        }
        let in_name = |token: &Token| matches!(token.kind, Kind::Word | Kind::Text) || token.is("::");
        let length = (1..).find(|&distance| !in_name(self.ahead(distance))).unwrap_or(0);
        let opens = self.ahead(length).is("{") && (!is_linkage || length == 2);
        self.position += if opens { length + 1 } else { 0 };
        opens
    }

    fn skip_item(&mut self, error: Diagnostic) -> Result<Unread> {
        let is_kernel =
            self.ahead(1).is("void") && self.intended_keyword(self.position) == Some("__global__");
        let mut item = Unread { names: Vec::new(), is_kernel, is_device: false, error };
        let mut previous_is_word = false;
        while !self.at_end() && !self.at("}") && !self.eat(";") {
            let token = self.peek();
            item.is_kernel |= token.is("__global__");
            item.is_device |= ["__device__", "__constant__", "__shared__"].contains(&&*token.text)
                || token.kind == Kind::Stray;
            if !["(", "[", "{"].contains(&&*token.text) {
                // The first word is a type that is used, not a name that is declared.
                if token.kind == Kind::Word && previous_is_word {
                    item.names.push(token.text.clone());
                }
                previous_is_word |= token.kind == Kind::Word;
                self.advance();
            } else if !self.skip_brackets() {
                return if item.is_kernel || item.is_device { Err(item.error) } else { never_closed(token) };
            } else if token.is("{") && !(self.at_name() && self.ahead(1).is(";")) {
                break;
            }
        }
        Ok(item)
    }

    pub(super) fn template_parameters(&mut self) -> Result<Vec<TemplateParameter>> {
        let keyword = self.previous().span;
        if !self.eat("<") || self.at(">") {
            return unsupported(
                keyword,
                "specialising a template is",
                "write an overload, or an `if` in the template",
            );
        }
        self.list(">", |parser| {
            let is_type = parser.eat("typename") || parser.eat("class");
            let ty = if is_type { None } else { Some(parser.type_name()?) };
            let name = parser.name()?;
            parser.introduce(&name.text, is_type);
            let default = if parser.eat("=") { Some(parser.template_argument()?) } else { None };
            Ok(TemplateParameter { name, ty, default })
        })
    }

    pub(super) fn template_arguments(&mut self) -> Result<Vec<TemplateArgument>> {
        self.expect("<")?;
        self.list(">", Self::template_argument)
    }

    fn template_argument(&mut self) -> Result<TemplateArgument> {
        Ok(if self.at_type() {
            TemplateArgument::Type(self.type_name()?)
        } else {
            TemplateArgument::Value(self.assignment()?)
        })
    }

    /// From a function's opening bracket to the end of its body, or to just before its `;`.
    pub(super) fn function(
        &mut self,
        name: Ident,
        mut returns: TypeExpr,
        storage: Storage,
    ) -> Result<Function> {
        self.expect("(")?;
        if self.at("void") && self.ahead(1).is(")") {
            self.advance();
        }
        let parameters = self.list(")", Self::parameter)?;
        while self.eat("const") || self.eat("noexcept") || self.skip_attribute() {}
        if self.eat("->") {
            returns = self.type_name()?;
        }
        let runs_on_device = storage.is_device || storage.is_global || storage.is_constexpr;
        if runs_on_device {
            self.check_head(&parameters)?;
        }
        let body = if self.at("{") || self.at(":") { self.body(runs_on_device)? } else { None };
        let (is_kernel, is_constexpr) = (storage.is_global, storage.is_constexpr);
        Ok(Function {
            name,
            template: Vec::new(),
            returns,
            parameters,
            is_kernel,
            runs_on_device,
            is_constexpr,
            body,
        })
    }

    /// The slips between a device function's name and its body.
    fn check_head(&mut self, parameters: &[Variable]) -> Result<()> {
        for parameter in parameters.iter().filter(|parameter| parameter.name.text.is_empty()) {
            if let Some(name) = self.unknown_type(&parameter.ty) {
                return Err(mistakes::untyped(name, parameter.ty.span));
            }
        }
        match &*self.peek().text {
            ";" if self.ahead(1).is("{") => {
                bail!(self.peek().span, "this `;` cuts the function off from its body"; "remove it")
            }
            ";" | "," | "=" | ":" | "{" => Ok(()),
            word if declaration::is_storage(word) => self.expect(";"),
            _ => self.expect("{"),
        }
    }

    fn parameter(&mut self) -> Result<Variable> {
        let (base, _) = self.specifiers(&mut Vec::new())?;
        let (name, ty) = self.declarator(base)?;
        let name = name.unwrap_or_else(|| Ident { text: "".into(), span: ty.span });
        self.introduce(&name.text, false);
        let value = if self.eat("=") { Some(self.assignment()?) } else { None };
        if self.at(";") && declaration::is_specifier(&self.ahead(1).text) && !self.ahead(1).starts_line {
            return Err(self.expected("`,` or `)`", "put a `,` between each parameter and the next"));
        }
        Ok(Variable { name, ty, storage: Storage::default(), value })
    }

    fn body(&mut self, runs_on_device: bool) -> Result<Option<Result<Body>>> {
        let mut initializers = Vec::new();
        while self.eat(if initializers.is_empty() { ":" } else { "," }) {
            initializers.push((self.name()?, self.bracketed_list()?));
        }
        let (start, open) = (self.position, self.peek());
        self.expect("{")?;
        self.position = start;
        let closed = self.skip_brackets();
        let end = self.position;
        if !runs_on_device {
            return if closed { Ok(None) } else { never_closed(open) };
        }
        (self.position, self.returns) = (start, 0);
        let body = self.block().map(|statements| {
            let ends_in_return = matches!(statements.last(), Some(Stmt { kind: StmtKind::Return(_), .. }));
            let returns_early = self.returns > u32::from(ends_in_return);
            Body { initializers, statements, returns_early, closing_brace: self.previous().span }
        });
        (self.position, self.in_template_arguments) = (end, false);
        if closed { Ok(Some(body)) } else { body.map(|_| None) }
    }
}

pub(super) fn never_closed<T>(open: &Token) -> Result<T> {
    bail!(open.span, "this `{}` is never closed", open.text; "check that each opening bracket below it has its closing one")
}
