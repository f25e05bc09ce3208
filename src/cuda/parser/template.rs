//! Templates: their parameters, their arguments, and the types that they define.

use super::*;

impl Parser<'_> {
    /// What follows the word `template`.
    pub(super) fn template(&mut self, into: &mut Vec<Decl>, owner: Option<&Ident>) -> Result<()> {
        let outer = self.shadowed.len();
        let mut heads = Vec::new();
        let mut parsed = self.template_parameters().map(|head| heads.push(head));
        if parsed.is_ok() && self.eat("template") {
            parsed = self.template_parameters().map(|head| heads.push(head));
        }
        let introduced = outer..self.shadowed.len();
        let parsed = parsed.and_then(|()| match &*self.peek().text {
            "struct" | "class" | "union" | "using" => {
                self.type_template(into, heads.swap_remove(0))
            }
            _ => self.declarators(into, owner, heads),
        });
        self.forget(introduced);
        parsed
    }

    fn type_template(
        &mut self,
        into: &mut Vec<Decl>,
        parameters: Vec<TemplateParameter>,
    ) -> Result<()> {
        let keyword = self.advance();
        let alignment = self.alignment()?;
        let name = self.name()?;
        self.introduce(&name.text, Meaning::TypeTemplate);
        let arguments = if self.at("<") {
            self.template_arguments()?
        } else {
            Vec::new()
        };
        let ty = match &*self.peek().text {
            ";" => None,
            "=" => Some(self.expect("=").and_then(|()| self.type_name())?),
            _ => {
                let mut ty =
                    self.nested(|parser| parser.members(keyword, name.clone(), alignment))?;
                ty.span = name.span;
                Some(ty)
            }
        };
        into.push(Decl::Template(TypeTemplate {
            name,
            pattern: Pattern {
                parameters,
                arguments,
            },
            ty,
        }));
        self.expect(";")
    }

    pub(super) fn variable_template(
        &mut self,
        mut variable: Variable,
        parameters: Vec<TemplateParameter>,
        arguments: Option<Vec<TemplateArgument>>,
    ) -> Decl {
        let name = variable.name.clone();
        self.introduce(&name.text, Meaning::FunctionTemplate);
        variable.storage.is_static = true;
        let ty = Some(
            TypeKind::Struct(Struct::holding(name.clone(), Decl::Variable(variable))).at(name.span),
        );
        Decl::Template(TypeTemplate {
            name,
            pattern: Pattern {
                parameters,
                arguments: arguments.unwrap_or_default(),
            },
            ty,
        })
    }

    fn template_parameters(&mut self) -> Result<Vec<TemplateParameter>> {
        self.expect("<")?;
        self.list(">", |parser| {
            let is_type =
                parser.at("class") || parser.at("typename") && !parser.ahead(2).is_any(":: <");
            parser.position += usize::from(is_type);
            let ty = if is_type {
                None
            } else {
                Some(parser.type_name()?)
            };
            if parser.at("...") {
                return Err(unsupported(
                    parser.peek().span,
                    "variadic templates are",
                    "write one overload for each count",
                ));
            }
            let name = if parser.at_name() {
                parser.name()?
            } else {
                Ident::new("", parser.peek().span)
            };
            parser.introduce(
                &name.text,
                if is_type {
                    Meaning::Type
                } else {
                    Meaning::Value
                },
            );
            let default = if parser.eat("=") {
                Some(parser.template_argument()?)
            } else {
                None
            };
            Ok(TemplateParameter { name, ty, default })
        })
    }

    pub(super) fn template_arguments(&mut self) -> Result<Vec<TemplateArgument>> {
        self.expect("<")?;
        self.list(">", Self::template_argument)
    }

    fn template_argument(&mut self) -> Result<TemplateArgument> {
        let is_cast = self.ahead(self.peek_name().1).is("(") && !self.at("decltype");
        Ok(if self.at_type() && !is_cast {
            TemplateArgument::Type(self.type_name()?)
        } else {
            TemplateArgument::Value(Rc::new(self.assignment()?))
        })
    }
}
