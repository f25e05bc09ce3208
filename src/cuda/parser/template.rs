//! Templates: their parameters, their arguments, and the packs that they expand.

use super::declarator::Brackets;
use super::names::is_name;
use super::tables::Meaning;
use super::{Parser, specifiers};
use crate::cuda::Result;
use crate::cuda::ast::{Decl, Head, Ident, Name, Takes, TemplateArgument, TemplateParameter};
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn template(&mut self, into: &mut Vec<Decl>, owner: Option<&Ident>) -> Result<()> {
        let around = self.declares_into;
        if self.tables.is_whole && owner.is_none() && !self.ahead(1).is("<") {
            // An instance is made when it is needed, so asking for one changes nothing.
            while !self.at_end() && !self.advance().is(";") {}
            return Ok(());
        }
        self.scoped(|parser| {
            let mut heads = Vec::new();
            while parser.eat("template") {
                heads.push(parser.template_parameters()?);
            }
            parser.declares_into = around;
            let is_friend = parser.at("friend") && parser.ahead(1).is_any("struct class");
            parser.position += usize::from(is_friend);
            match &*parser.peek().text {
                "struct" | "class" | "union" => {
                    parser.nested(|parser| parser.class(into, &heads, is_friend))?;
                    parser.expect(";")
                }
                "using" => parser.using(into, &heads),
                _ => parser.declarators(into, owner, &heads),
            }
        })
    }

    fn template_parameters(&mut self) -> Result<Head> {
        self.expect("<")?;
        Ok(self.list(">", Self::template_parameter)?.into())
    }

    fn template_parameter(&mut self) -> Result<TemplateParameter> {
        let is_template = self.eat("template");
        if is_template {
            self.scoped(Self::template_parameters)?;
        }
        let is_type = self.at("class")
            || self.at("typename") && !(self.ahead(2).is_any(":: <") && is_name(self.ahead(1)));
        let (name, is_pack, takes, meaning);
        if is_type {
            self.advance();
            is_pack = self.eat("...");
            name = self.at_name().then(|| self.name()).transpose()?;
            (takes, meaning) = if is_template {
                (Takes::Template, Meaning::TypeTemplate(None))
            } else {
                (Takes::Type, Meaning::Type(None))
            };
        } else {
            let (base, _) = self.specifiers(&mut Vec::new())?;
            let declared = self.declarator(base, Brackets::Typed)?;
            (is_pack, name) = (
                declared.is_pack,
                declared.path.map(|path| path.last().name.clone()),
            );
            (takes, meaning) = (Takes::Value(declared.ty), Meaning::Value);
        }
        let name = name.unwrap_or_else(|| Ident::new("", self.peek().span));
        self.introduce(&name.text, meaning);
        let default = self
            .eat("=")
            .then(|| self.template_argument())
            .transpose()?;
        Ok(TemplateParameter {
            name,
            takes,
            is_pack,
            default,
        })
    }

    pub(super) fn template_arguments(&mut self) -> Result<Vec<TemplateArgument>> {
        self.expect("<")?;
        self.list(">", Self::template_argument)
    }

    pub(super) fn template_argument(&mut self) -> Result<TemplateArgument> {
        let start = self.position;
        let argument = if self.at_type() && !self.at_functional_cast() {
            let ty = self.type_name()?;
            TemplateArgument::Type(self.suffixes(ty, Brackets::Typed)?)
        } else {
            TemplateArgument::Value(Rc::new(self.assignment()?))
        };
        Ok(self.perhaps_expanded(argument, start))
    }

    /// Tells `int(3)` and `T{}` from the types `int(float)` and `int(*)()`.
    fn at_functional_cast(&mut self) -> bool {
        let is_plain =
            self.at_name() || self.at("::") || specifiers::is_basic_word(&self.peek().text);
        let length = self.peek_name().length;
        if !is_plain || !self.ahead(length).is_any("( {") || self.at_bracketed_declarator(length) {
            return false;
        }
        let is_braced = self.ahead(length).is("{");
        self.position += length + 1;
        let has_parameters = self.at(")") || self.at_declaration();
        self.position -= length + 1;
        is_braced || !has_parameters
    }

    pub(super) fn perhaps_expanded(
        &mut self,
        pattern: TemplateArgument,
        start: usize,
    ) -> TemplateArgument {
        if self.eat("...") {
            TemplateArgument::Expansion(Box::new(pattern), self.expand_since(start))
        } else {
            pattern
        }
    }

    /// Notes that the tokens from `start` on are expanded, and gives the names that may be their packs.
    pub(super) fn expand_since(&mut self, start: usize) -> Vec<Name> {
        let mut inner = Vec::new();
        while let Some(range) = self.expansions.pop_if(|range| range.start >= start) {
            // The same tokens may have been read before, as something else.
            if range != (start..self.position) {
                inner.push(range);
            }
        }
        let mut names = Vec::new();
        for at in start..self.position {
            let token = &self.tokens[at];
            let is_member = at > start && self.tokens[at - 1].is_any(". -> ::");
            if is_name(token) && !is_member && !inner.iter().any(|range| range.contains(&at)) {
                names.push(token.text.clone());
            }
        }
        self.expansions.push(start..self.position);
        names
    }
}
