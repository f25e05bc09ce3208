//! Declarations.

use super::names::Path;
use super::*;

impl Parser<'_> {
    /// One declaration with its `;`, or one function. `owner` is the struct that it stands in.
    pub(super) fn declaration(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
    ) -> Result<()> {
        if self.eat("using") {
            return self.using(into);
        }
        if self.eat("template") {
            self.template(into, owner)
        } else {
            self.declarators(into, owner, Vec::new())
        }
    }

    /// `heads` are the parameters after each `template` in front of it.
    pub(super) fn declarators(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
        heads: Vec<Vec<TemplateParameter>>,
    ) -> Result<()> {
        let (base, storage) = self.specifiers_in(into, owner)?;
        if self.eat(";") {
            return Ok(());
        }
        if self.at("~") {
            return self.destructor(storage);
        }
        loop {
            let (path, mut ty) = self.qualified_declarator(base.clone())?;
            let path = path.ok_or_else(|| self.nameless(&base, &ty))?;
            let name = path.name.clone();
            if storage.is_typedef {
                self.declare_type(into, name, ty);
            } else if self.at_parameters(storage) || owner.is_some() && self.at("(") {
                into.push(Decl::Function(self.function_named(
                    path,
                    ty,
                    storage,
                    heads.clone(),
                )?));
                if self.previous().is("}")
                    || self.eat("=") && (self.eat("default") || self.eat("delete")) && self.eat(";")
                {
                    return Ok(());
                }
            } else if storage.is_global {
                bail!(
                    ErrorKind::Syntax => name.span,
                    "the kernel `{}` has no parameter list", name.text;
                    "put `()` after its name, with any parameters inside"
                );
            } else {
                if owner.is_none() {
                    self.introduce(&name.text, Meaning::Value);
                }
                ty.is_const |= storage.is_constexpr;
                let value = match &*self.peek().text {
                    "=" => Some(self.expect("=").and_then(|()| self.assignment())?),
                    "{" | "(" => Some(self.bracketed_list()?),
                    ":" if owner.is_some() => {
                        return Err(unsupported(
                            name.span,
                            "bit-fields are",
                            "use shifts and masks",
                        ));
                    }
                    _ => None,
                };
                let variable = Variable {
                    name,
                    ty,
                    storage,
                    value,
                };
                into.push(match heads.last() {
                    Some(parameters) => {
                        self.variable_template(variable, parameters.clone(), path.arguments)
                    }
                    None => Decl::Variable(variable),
                });
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn function_named(
        &mut self,
        Path {
            owner,
            mut name,
            arguments,
        }: Path,
        returns: TypeExpr,
        storage: Storage,
        mut heads: Vec<Vec<TemplateParameter>>,
    ) -> Result<Box<Function>> {
        let mut pattern = None;
        if let Some(TypeKind::Instance(class, arguments)) = owner.as_ref().map(|owner| &owner.kind)
        {
            name.text = format!("{class}::{}", name.text).into();
            let parameters = if heads.is_empty() {
                Vec::new()
            } else {
                heads.remove(0)
            };
            pattern = Some(Pattern {
                parameters,
                arguments: arguments.to_vec(),
            });
        }
        let template = heads.pop();
        if template.is_some() || !self.is_declared(&name.text) {
            self.introduce(
                &name.text,
                if template.is_some() {
                    Meaning::FunctionTemplate
                } else {
                    Meaning::Value
                },
            );
        }
        let mut function = self.scoped(|parser| parser.function(name, returns, storage))?;
        function.owner = pattern;
        match template {
            Some(none) if none.is_empty() => {
                function.specializes = Some(arguments.unwrap_or_default())
            }
            template => function.template = template.unwrap_or_default(),
        }
        Ok(function)
    }

    /// One that does nothing on the device can be left out.
    fn destructor(&mut self, storage: Storage) -> Result<()> {
        let span = self.advance().span;
        while !self.at_end() && !self.at_any("{ ;") {
            self.advance();
        }
        if storage.is_device
            && !self.previous().is("default")
            && !(self.at("{") && self.ahead(1).is("}"))
        {
            return Err(unsupported(
                span,
                "destructors are",
                "call a method to do its work",
            ));
        }
        _ = self.eat(";") || self.skip_brackets();
        Ok(())
    }

    /// Tells `T f(int a)` from `T x(a)`.
    fn at_parameters(&mut self, storage: Storage) -> bool {
        if !self.eat("(") {
            return false;
        }
        let is_function = self.at(")")
            || self.at_declaration() && !self.ahead(1).is("(")
            || storage.is_global
            || storage.is_device && self.peek().kind == Kind::Word;
        self.position -= 1;
        is_function
    }

    fn using(&mut self, into: &mut Vec<Decl>) -> Result<()> {
        self.eat("namespace");
        self.eat("typename");
        let name = self.path(true)?.name;
        if self.eat("=") {
            let ty = self.type_name()?;
            self.declare_type(into, name, ty);
        } else {
            self.used.push(name.text);
        }
        self.expect(";")
    }

    pub(super) fn declare_type(&mut self, into: &mut Vec<Decl>, name: Ident, ty: TypeExpr) {
        self.introduce(&name.text, Meaning::Type);
        // `typedef struct Node Node;` says nothing new.
        if !matches!(&ty.kind, TypeKind::Named(same) if *same == name.text) {
            into.push(Decl::Alias(name, ty));
        }
    }

    /// A type without a name, as in a cast.
    pub(super) fn type_name(&mut self) -> Result<TypeExpr> {
        let (base, _) = self.specifiers(&mut Vec::new())?;
        self.stacked(|parser| {
            let ty = parser.pointers(base)?;
            let is_abstract = parser.at("[")
                || parser.at("(") && parser.ahead(1).is("*") && parser.ahead(2).is(")");
            if is_abstract {
                Ok(parser.declarator(ty)?.1)
            } else {
                Ok(ty)
            }
        })
    }

    fn pointers(&mut self, mut ty: TypeExpr) -> Result<TypeExpr> {
        loop {
            let span = ty.span.to(self.peek().span);
            match &*self.peek().text {
                "*" => ty = TypeKind::Pointer(Rc::new(ty)).at(span),
                "&" | "&&" => ty = TypeKind::Reference(Rc::new(ty)).at(span),
                "const" => ty.is_const = true,
                word if specifiers::IGNORED_WORDS.contains(&word) => {}
                _ => return Ok(ty),
            }
            self.deepen()?;
            self.advance();
        }
    }

    /// What follows the specifiers: stars, perhaps a name, and array lengths.
    pub(super) fn declarator(&mut self, base: TypeExpr) -> Result<(Option<Ident>, TypeExpr)> {
        self.qualified_declarator(base)
            .map(|(path, ty)| (path.map(|path| path.name), ty))
    }

    fn qualified_declarator(&mut self, base: TypeExpr) -> Result<(Option<Path>, TypeExpr)> {
        self.stacked(|parser| {
            let ty = parser.pointers(base)?;
            if parser.at("operator") && parser.ahead(1).kind == Kind::Word {
                let name = Ident::new(CONVERSION, parser.advance().span);
                return Ok((
                    Some(Path {
                        owner: None,
                        name,
                        arguments: None,
                    }),
                    parser.type_name()?,
                ));
            }
            if !(parser.at("(") && parser.ahead(1).is_any("* &")) {
                let name = (parser.at_name() || parser.at("operator"))
                    .then(|| parser.path(false))
                    .transpose()?;
                let ty = parser.array_lengths(ty)?;
                while parser.skip_attribute() {}
                return Ok((name, ty));
            }
            // In `int (*rows)[4]`, what follows the brackets applies first.
            let inside = parser.position + 1;
            parser.skip_brackets();
            if parser.at("(") {
                return Err(unsupported(
                    parser.tokens[inside].span,
                    "function pointers are",
                    "choose the function with an `if` or a `switch`",
                ));
            }
            let ty = parser.array_lengths(ty)?;
            let end = std::mem::replace(&mut parser.position, inside);
            let declared = parser.qualified_declarator(ty)?;
            parser.expect(")")?;
            parser.position = end;
            Ok(declared)
        })
    }

    fn array_lengths(&mut self, element: TypeExpr) -> Result<TypeExpr> {
        if !self.eat("[") {
            return Ok(element);
        }
        let length = if self.at("]") {
            None
        } else {
            Some(Rc::new(self.nested(Self::expression)?))
        };
        self.expect("]")?;
        let inner = self.stacked(|parser| parser.array_lengths(element))?;
        let (is_const, span) = (inner.is_const, self.since(inner.span));
        Ok(Box::new(TypeNode {
            kind: TypeKind::Array(Rc::new(inner), length),
            is_const,
            span,
        }))
    }
}
