//! Functions: their parameters, and where their bodies lie.

use super::declarator::Brackets;
use super::item::never_closed;
use super::specifiers::{self, Specifiers};
use super::tables::Meaning;
use super::{Parser, mistakes, unsupported};
use crate::cuda::Result;
use crate::cuda::ast::{
    Binds, Body, CONSTRUCTOR, CONVERSION, DESTRUCTOR, Decl, DeclKind, Definition, Function, Head,
    Ident, Initializer, LazyBody, Parameter, Path, Signature, StmtKind, TemplateArgument, TypeExpr,
};
use crate::diagnostic::{ErrorKind, bail};
use std::cell::OnceCell;

impl Parser<'_> {
    /// From a function's opening bracket to the end of its body, or to just before its `;`.
    pub(super) fn function(
        &mut self,
        mut path: Path,
        mut returns: TypeExpr,
        resumes_at: Option<usize>,
        specifiers: &Specifiers,
        is_member: bool,
        heads: &[Head],
    ) -> Result<Decl> {
        let mut storage = specifiers.storage;
        let count = path.segments.len();
        let name = &path.last().name.text;
        storage.is_static |=
            is_member && (name.starts_with("operator new") || name.starts_with("operator delete"));
        let is_guide = specifiers.is_untyped && !is_member && count == 1;
        let last = &mut path.segments[count - 1];
        match &*last.name.text {
            CONVERSION => {
                if let Some(TemplateArgument::Type(ty)) =
                    last.arguments.take().and_then(|mut it| it.pop())
                {
                    returns = ty;
                }
            }
            DESTRUCTOR => {}
            _ if is_guide => {}
            _ if specifiers.is_untyped => {
                (last.name.text, last.arguments) = (CONSTRUCTOR.into(), None)
            }
            _ => self.introduce_value(&path, heads),
        }
        let owner = self
            .meaning_of(&path.root, &path.segments[..count - 1])
            .and_then(Meaning::members);
        let function = self.scoped(|parser| -> Result<_> {
            if let Some(owner) = owner {
                parser.tables.include(parser.table, owner);
            }
            let signature = parser.signature(returns)?;
            if let Some(position) = resumes_at {
                parser.expect(")")?;
                parser.position = position;
            }
            let mut function = Box::new(Function {
                signature,
                storage,
                most_threads: specifiers.attributes.most_threads.clone(),
                definition: Definition::Absent,
            });
            if function.runs_on_device()
                && !(parser.at(";") && storage.is_global && !parser.ahead(1).is("{"))
            {
                parser.check_head(&function.signature.parameters)?;
            }
            if parser.tables.is_whole && is_member && parser.at("=") && parser.ahead(1).is("0") {
                parser.position += 2;
                function.storage.is_pure = true;
                return Ok(function);
            }
            function.definition =
                parser.definition(function.runs_on_device() || parser.tables.is_whole)?;
            Ok(function)
        })?;
        let kind = if is_guide {
            DeclKind::Guide(function)
        } else {
            DeclKind::Function(function)
        };
        Ok(Decl {
            heads: heads.to_vec(),
            path,
            kind,
        })
    }

    /// The parameters and what follows them. A lambda may leave out its brackets.
    pub(super) fn signature(&mut self, returns: TypeExpr) -> Result<Signature> {
        let mut signature = Signature {
            returns,
            parameters: Vec::new(),
            takes_more: false,
            is_const: false,
            is_volatile: false,
            is_noexcept: None,
            reference: None,
        };
        if self.eat("(") {
            if self.at("void") && self.ahead(1).is(")") {
                self.advance();
            }
            let listed = self.list(")", |parser| {
                if parser.eat("...") {
                    Ok(None)
                } else {
                    parser.parameter().map(Some)
                }
            })?;
            signature.takes_more = listed.iter().any(Option::is_none);
            signature.parameters = listed.into_iter().flatten().collect();
        }
        loop {
            match &*self.peek().text {
                "const" => signature.is_const = true,
                "volatile" => signature.is_volatile = true,
                "&" => signature.reference = Some(Binds::Lvalue),
                "&&" => signature.reference = Some(Binds::Rvalue),
                "noexcept" | "throw" if self.ahead(1).is("(") => {
                    self.advance();
                    let is_true = self.ahead(1).is("true") && self.ahead(2).is(")");
                    signature.is_noexcept = Some(is_true || self.ahead(1).is(")"));
                    self.skip_brackets();
                    continue;
                }
                "noexcept" => signature.is_noexcept = Some(true),
                "override" | "final" | "mutable" | "constexpr" | "__device__" | "__host__"
                | "__restrict__" => {}
                "->" => {
                    self.advance();
                    signature.returns = self.type_name()?;
                    continue;
                }
                _ if self.skip_attributes()? => continue,
                _ => return Ok(signature),
            }
            self.advance();
        }
    }

    /// The slips between a device function's name and its body.
    fn check_head(&mut self, parameters: &[Parameter]) -> Result<()> {
        for parameter in parameters {
            if parameter.name.text.is_empty()
                && let Some(name) = self.unknown_type(&parameter.ty)
            {
                return Err(mistakes::untyped(name, parameter.ty.span));
            }
        }
        match &*self.peek().text {
            ";" if self.ahead(1).is("{") => bail!(
                ErrorKind::Syntax => self.peek().span,
                "this `;` cuts the function off from its body";
                "remove it"
            ),
            ";" | "," | "=" | ":" | "{" => Ok(()),
            word if specifiers::is_storage(word) => self.expect(";"),
            _ => self.expect("{"),
        }
    }

    pub(super) fn parameter(&mut self) -> Result<Parameter> {
        let start = self.position;
        let (base, _) = self.specifiers(&mut Vec::new())?;
        let declared = self.declarator(base, Brackets::Typed)?;
        let packs = declared.is_pack.then(|| self.expand_since(start));
        let ty = declared.ty;
        let name = declared
            .path
            .map_or_else(|| Ident::new("", ty.span), |path| path.last().name.clone());
        self.introduce(&name.text, Meaning::Value);
        let default = self.eat("=").then(|| self.assignment()).transpose()?;
        if self.at(";")
            && specifiers::is_specifier(&self.ahead(1).text)
            && !self.ahead(1).starts_line
        {
            return Err(self.expected(
                "`,` or `)`",
                "put a `,` between each parameter and the next",
            ));
        }
        Ok(Parameter {
            name,
            ty,
            default,
            packs,
        })
    }

    fn definition(&mut self, may_run: bool) -> Result<Definition> {
        if self.eat("=") {
            return match &*self.advance().text {
                "delete" => Ok(Definition::Deleted),
                "default" => Ok(Definition::Defaulted),
                _ => bail!(
                    ErrorKind::Syntax => self.previous().span,
                    "a function has no value";
                    "give it a body in braces"
                ),
            };
        } else if self.at("try") && self.tables.is_whole {
            let hint = "put the `try` inside the function's braces";
            return Err(unsupported(
                self.peek().span,
                "a `try` around a whole function is",
                hint,
            ));
        } else if !self.at_any("{ :") {
            return Ok(Definition::Absent);
        }
        let mut initializers = Vec::new();
        while self.eat(if initializers.is_empty() { ":" } else { "," }) {
            let start = self.position;
            let (target, value) = (self.path(true)?, self.bracketed_list()?);
            let packs = self.eat("...").then(|| self.expand_since(start));
            initializers.push(Initializer {
                target,
                value,
                packs,
            });
        }
        let (start, open) = (self.position, self.peek());
        self.expect("{")?;
        self.position = start;
        if !self.skip_brackets() {
            self.position = start;
            // Reading it tells better than counting which brace is missing.
            let error = may_run.then(|| self.body().err()).flatten();
            return Err(error.unwrap_or_else(|| never_closed(open)));
        }
        let (is_library, table) = (self.is_library(), self.table);
        Ok(Definition::Body(LazyBody {
            initializers,
            start,
            is_empty: self.position == start + 2,
            is_library,
            table,
            parsed: OnceCell::new(),
        }))
    }

    pub(super) fn body(&mut self) -> Result<Body> {
        self.returns = 0;
        let statements = self.block()?;
        let ends_in_return = statements
            .last()
            .is_some_and(|last| matches!(last.kind, StmtKind::Return(_)));
        let returns_early = self.returns > u32::from(ends_in_return);
        Ok(Body {
            statements,
            returns_early,
            closing_brace: self.previous().span,
        })
    }
}
