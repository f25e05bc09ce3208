//! Structs and enums.

use super::tables::{Meaning, TableId};
use super::{Parser, unsupported};
use crate::cuda::ast::{
    Attributes, Class, Decl, DeclKind, Enum, Head, Ident, Path, Storage, TemplateArgument,
    TypeExpr, TypeSyntax, Variable,
};
use crate::cuda::items::Members;
use crate::cuda::lexer::Token;
use crate::cuda::{Error, Result};
use std::rc::Rc;

const ACCESS: &str = "public private protected";

impl Parser<'_> {
    pub(super) fn structure(&mut self, into: &mut Vec<Decl>, is_friend: bool) -> Result<TypeExpr> {
        self.class(into, &[], is_friend)
    }

    /// From `struct`, `class` or `union` to the end of its name or of its members.
    pub(super) fn class(
        &mut self,
        into: &mut Vec<Decl>,
        heads: &[Head],
        is_friend: bool,
    ) -> Result<TypeExpr> {
        let keyword = self.advance();
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let path = self.at_name().then(|| self.path(true)).transpose()?;
        let is_announced = self.at(";") && !is_friend;
        if let Some(path) = path
            .as_ref()
            .filter(|_| !is_announced && !self.at_any("{ : final"))
        {
            return Ok(TypeSyntax::Tagged(path.clone()).at(path.span));
        }
        let table = self.introduce_class(path.as_ref(), !heads.is_empty());
        if let Some(path) = path.as_ref().filter(|_| is_announced) {
            into.push(Decl {
                heads: heads.to_vec(),
                path: path.clone(),
                kind: DeclKind::Class(None),
            });
            return Ok(TypeSyntax::Tagged(path.clone()).at(path.span));
        }
        let name = path.as_ref().map_or_else(
            || Ident::new(&keyword.text, keyword.span),
            |path| path.last().name.clone(),
        );
        let outer = (self.table, self.declares_into);
        (self.table, self.declares_into) = (table, table);
        let class = self.members(keyword, name, attributes);
        (self.table, self.declares_into) = outer;
        let class = Rc::new(class?);
        if self.peek().starts_line && self.at_type() {
            self.expect(";")?;
        }
        let ty = TypeSyntax::Class(class.clone()).at(keyword.span);
        if let Some(path) = path {
            let named = TypeSyntax::Tagged(path.clone()).at(keyword.span);
            into.push(Decl {
                heads: heads.to_vec(),
                path,
                kind: DeclKind::Class(Some(class)),
            });
            return Ok(named);
        } else if self.at(";") {
            let attributes = Attributes::default();
            let field = Variable {
                ty: ty.clone(),
                storage: Storage::default(),
                value: None,
                is_direct: false,
                bits: None,
                attributes,
            };
            into.push(self.unnamed(keyword.span, DeclKind::Variable(field)));
            self.tables.include(self.declares_into, table);
        }
        Ok(ty)
    }

    /// Gives the table for its members. An earlier declaration of the name sees them too.
    fn introduce_class(&mut self, path: Option<&Path>, is_template: bool) -> TableId {
        let table = self.tables.open(Some(self.table), None);
        let Some(path) = path else {
            return table;
        };
        let name = &path.last().name.text;
        let earlier = if path.is_qualified() {
            let count = path.segments.len();
            if let Some(owner) = self
                .meaning_of(&path.root, &path.segments[..count - 1])
                .and_then(Meaning::members)
            {
                self.tables.include(table, owner);
            }
            self.meaning_of(&path.root, &path.segments)
        } else {
            self.tables.own(self.declares_into, name)
        };
        match earlier.and_then(Meaning::members) {
            Some(earlier) => self.tables.include(earlier, table),
            None if is_template => self.introduce(name, Meaning::TypeTemplate(Some(table))),
            None => self.introduce(name, Meaning::Type(Some(table))),
        }
        table
    }

    /// From after a struct's name to its `}`.
    fn members(
        &mut self,
        keyword: &Token,
        name: Ident,
        mut attributes: Attributes,
    ) -> Result<Class> {
        self.eat("final");
        let (mut bases, mut hides_bases, mut has_friends) = (Vec::new(), true, false);
        while self.eat(if bases.is_empty() { ":" } else { "," }) {
            hides_bases &=
                self.at_any("private protected") || keyword.is("class") && !self.at("public");
            bases.push(self.base()?);
        }
        attributes.packing = attributes.packing.or(self.peek().pack.map(u32::from));
        self.expect("{")?;
        let (mut members, mut index, mut is_private) =
            (Vec::new(), Members::default(), keyword.is("class"));
        let outer = std::mem::take(&mut self.in_template_arguments);
        while !self.eat("}") {
            let (start, depth, count) = (self.position, self.depth, members.len());
            if self.at_any(ACCESS) {
                is_private = !self.advance().is("public");
                self.expect(":")?;
            } else if !self.eat(";")
                && let Err(error) = self.declaration(&mut members, Some(&name))
            {
                (self.position, self.depth, self.in_template_arguments) = (start, depth, false);
                self.set_method_aside(error)?;
            }
            for (place, member) in members.iter_mut().enumerate().skip(count) {
                match &mut member.kind {
                    DeclKind::Variable(field) => field.storage.is_private = is_private,
                    DeclKind::Function(method) => method.storage.is_private = is_private,
                    _ => {}
                }
                index.add(member, place);
            }
            has_friends |= self.tokens[start..self.position]
                .iter()
                .take(32)
                .any(|token| token.is("friend"));
        }
        self.in_template_arguments = outer;
        self.attributes(&mut attributes)?;
        Ok(Class {
            name,
            is_union: keyword.is("union"),
            bases,
            hides_bases,
            has_friends,
            members,
            index,
            attributes,
        })
    }

    fn base(&mut self) -> Result<TemplateArgument> {
        self.eat_any(ACCESS);
        if self.at("virtual") {
            return Err(unsupported(
                self.peek().span,
                "virtual bases are",
                "make the shared part a field",
            ));
        }
        let start = self.position;
        let ty = self.named_type(&mut Vec::new(), false)?;
        if let Some(inherited) = self.members_of(&ty) {
            self.tables.include(self.table, inherited);
        }
        Ok(self.perhaps_expanded(TemplateArgument::Type(ty), start))
    }

    /// A method that cannot be read does no harm until it is called. Any other member spoils its
    /// struct, and so does one that would run without being named.
    fn set_method_aside(&mut self, error: Error) -> Result<()> {
        let head = self.tokens[self.position..]
            .iter()
            .position(|token| token.is_any("( ; { ~ virtual"));
        let opens = head
            .is_some_and(|length| self.ahead(length).is("(") && !self.ahead(length + 1).is("*"));
        if !opens && !self.at_any("using friend") || self.at("}") {
            return Err(error);
        }
        let item = self.skip_item(error)?;
        let is_named = |name: &str| name != "operator" && !self.tables.is_ever_type(name);
        let may_run = item.is_device || self.tables.is_whole;
        if may_run && !item.names.last().is_some_and(|name| is_named(name)) {
            return Err(item.error);
        }
        self.unread.push(item);
        Ok(())
    }

    pub(super) fn enumeration(&mut self, into: &mut Vec<Decl>) -> Result<TypeExpr> {
        let span = self.advance().span;
        let is_scoped = self.eat_any("class struct");
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let tag = self.at_name().then(|| self.path(true)).transpose()?;
        if let Some(tag) = tag.as_ref().filter(|_| !self.at_any("{ : ;")) {
            return Ok(TypeSyntax::Named(tag.clone()).at(tag.span));
        }
        let name = tag.map_or_else(|| Ident::new("", span), |tag| tag.last().name.clone());
        self.introduce(&name.text, Meaning::Type(None));
        let underlying = self
            .eat(":")
            .then(|| self.stacked(Self::type_name))
            .transpose()?;
        let mut enumerators = Vec::new();
        if !self.at(";") {
            self.expect("{")?;
            enumerators = self.list("}", |parser| {
                let name = parser.name()?;
                parser.skip_attributes()?;
                let value = parser.eat("=").then(|| parser.assignment()).transpose()?;
                let table = if is_scoped {
                    parser.tables.open(None, None)
                } else {
                    parser.declares_into
                };
                parser.tables.declare(table, &name.text, Meaning::Value);
                Ok((name, value))
            })?;
            self.attributes(&mut attributes)?;
        }
        if attributes.packing.is_some() {
            return Err(unsupported(
                span,
                "a packed enum is",
                "give it a type, as in `enum E : unsigned char`",
            ));
        }
        let definition = Rc::new(Enum {
            name: name.clone(),
            is_scoped,
            underlying,
            enumerators,
        });
        into.push(self.plain(name, DeclKind::Enum(definition.clone())));
        Ok(TypeSyntax::Enum(definition).at(span))
    }
}
