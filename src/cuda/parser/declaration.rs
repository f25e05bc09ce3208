//! Declarations.

use super::Parser;
use super::declarator::{Brackets, Declarator};
use super::specifiers::Specifiers;
use super::tables::Meaning;
use crate::cuda::Result;
use crate::cuda::ast::{
    CONSTRUCTOR, Decl, DeclKind, Head, Ident, Path, Storage, TypeExpr, TypeSyntax, Variable,
};
use crate::cuda::lexer::Kind;
use crate::diagnostic::{ErrorKind, Span, bail};

impl Parser<'_> {
    /// One declaration with its `;`, or one function. `owner` is the struct that it stands in.
    pub(super) fn declaration(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
    ) -> Result<()> {
        match &*self.peek().text {
            "using" => self.using(into, &[]),
            "namespace" => self.namespace_alias(into),
            "static_assert" => self.static_assertion(into),
            "template" => self.template(into, owner),
            _ => self.declarators(into, owner, &[]),
        }
    }

    pub(super) fn plain(&self, name: Ident, kind: DeclKind) -> Decl {
        Decl {
            heads: Vec::new(),
            path: Path::of(name, self.order()),
            kind,
        }
    }

    pub(super) fn unnamed(&self, span: Span, kind: DeclKind) -> Decl {
        self.plain(Ident::new("", span), kind)
    }

    /// `heads` are the parameters after each `template` in front of it.
    pub(super) fn declarators(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
        heads: &[Head],
    ) -> Result<()> {
        let (base, specifiers) = self.specifiers_in(into, owner)?;
        if self.eat(";") {
            return Ok(());
        }
        loop {
            let is_member = owner.is_some();
            let mut declared = self.one_declarator(&base, &specifiers, is_member, heads)?;
            let ends = matches!(declared.kind, DeclKind::Function(_)) && self.previous().is("}");
            match &mut declared.kind {
                DeclKind::Variable(variable) | DeclKind::Bindings(_, variable) => {
                    self.value_of(variable, is_member)?
                }
                _ => {}
            }
            into.push(declared);
            if ends {
                return Ok(());
            } else if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    /// A function, an alias, or a variable up to its value.
    pub(super) fn one_declarator(
        &mut self,
        base: &TypeExpr,
        specifiers: &Specifiers,
        is_member: bool,
        heads: &[Head],
    ) -> Result<Decl> {
        let (storage, mut attributes) = (specifiers.storage, specifiers.attributes.clone());
        let variable = |ty, attributes| Variable {
            ty,
            storage,
            value: None,
            is_direct: false,
            bits: None,
            attributes,
        };
        if base.has_auto() && self.ahead(usize::from(self.at_any("& &&"))).is("[") {
            let ty = self.stacked(|parser| parser.pointers(base.clone()))?;
            let start = self.advance().span;
            let names = self.list("]", Self::name)?;
            for name in &names {
                self.introduce(&name.text, Meaning::Value);
            }
            return Ok(self.unnamed(
                self.since(start),
                DeclKind::Bindings(names, variable(ty, attributes)),
            ));
        }
        let brackets = if storage.is_typedef {
            Brackets::Typed
        } else {
            Brackets::Left
        };
        let Declarator {
            path,
            ty,
            attributes: mut more,
            resumes_at,
            ..
        } = self.declarator(base.clone(), brackets)?;
        attributes.alignments.append(&mut more.alignments);
        attributes.packing = attributes.packing.or(more.packing);
        let path = match path {
            Some(path) => path,
            None if is_member && self.at(":") => {
                Path::of(Ident::new("", self.peek().span), self.order())
            }
            None => return Err(self.nameless(base, &ty)),
        };
        let name = path.last().name.clone();
        let kind = if storage.is_typedef {
            self.introduce_alias(&name, &ty, false);
            DeclKind::Alias(ty, attributes.alignments)
        } else if self.at("(")
            && (is_member || specifiers.is_untyped || self.at_parameters(&path, storage))
        {
            return self.function(path, ty, resumes_at, specifiers, is_member, heads);
        } else if storage.is_global {
            bail!(
                ErrorKind::Syntax => name.span,
                "the kernel `{}` has no parameter list", name.text;
                "put `()` after its name, with any parameters inside"
            );
        } else {
            self.introduce_value(&path, heads);
            DeclKind::Variable(variable(ty, attributes))
        };
        Ok(Decl {
            heads: heads.to_vec(),
            path,
            kind,
        })
    }

    pub(super) fn introduce_value(&mut self, path: &Path, heads: &[Head]) {
        if !path.is_qualified() {
            let meaning = if heads.is_empty() {
                Meaning::Value
            } else {
                Meaning::ValueTemplate
            };
            self.introduce(&path.last().name.text, meaning);
        }
    }

    fn introduce_alias(&mut self, name: &Ident, ty: &TypeExpr, is_template: bool) {
        let members = self.members_of(ty);
        self.introduce(
            &name.text,
            if is_template {
                Meaning::TypeTemplate(members)
            } else {
                Meaning::Type(members)
            },
        );
    }

    pub(super) fn members_of(&self, ty: &TypeExpr) -> Option<super::TableId> {
        match &ty.kind {
            TypeSyntax::Named(path) | TypeSyntax::Tagged(path) => {
                self.meaning_of(&path.root, &path.segments)?.members()
            }
            _ => None,
        }
    }

    pub(super) fn value_of(&mut self, variable: &mut Variable, is_member: bool) -> Result<()> {
        if is_member && self.eat(":") {
            variable.bits = Some(self.conditional()?);
        }
        variable.is_direct = self.at_any("{ (");
        if variable.is_direct {
            variable.value = Some(self.bracketed_list()?);
        } else if self.eat("=") {
            variable.value = Some(self.assignment()?);
        }
        Ok(())
    }

    /// Tells `T f(int a)` from `T x(a)`.
    fn at_parameters(&mut self, path: &Path, storage: Storage) -> bool {
        let has_body = self
            .ahead(self.brackets_length(0))
            .is_any("{ const noexcept ->");
        self.position += 1;
        let is_unknown =
            self.peek().kind == Kind::Word && !self.tables.is_declared(&self.peek().text);
        let is_function = has_body
            || self.at_any(") ...")
            || self.at_declaration()
            || storage.is_global
            || storage.is_device && is_unknown
            || path.last().name.text.starts_with("operator");
        self.position -= 1;
        is_function
    }

    pub(super) fn using(&mut self, into: &mut Vec<Decl>, heads: &[Head]) -> Result<()> {
        let start = self.advance().span;
        if self.eat("namespace") {
            // One that we do not have holds nothing that could be found.
            if let Some(table) = self.namespace_named()?
                && let Some(space) = self.tables.space(table)
            {
                self.tables.include(self.declares_into, table);
                into.push(self.unnamed(start, DeclKind::UsingNamespace(space)));
            }
            return self.expect(";");
        }
        loop {
            let is_type = self.eat("typename");
            let path = self.path(true)?;
            self.skip_attributes()?;
            if self.eat("=") {
                let ty = self
                    .type_name()
                    .and_then(|ty| self.suffixes(ty, Brackets::Typed))?;
                self.introduce_alias(&path.last().name, &ty, !heads.is_empty());
                into.push(Decl {
                    heads: heads.to_vec(),
                    path,
                    kind: DeclKind::Alias(ty, Vec::new()),
                });
            } else {
                into.push(self.using_declaration(path, is_type));
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    fn using_declaration(&mut self, path: Path, is_type: bool) -> Decl {
        let mut name = path.last().name.clone();
        if let [.., owner, _] = &path.segments[..]
            && owner.name.text == name.text
        {
            name.text = CONSTRUCTOR.into();
        }
        let known = self
            .meaning_of(&path.root, &path.segments)
            .filter(|it| !is_type || it.is_type());
        self.introduce(
            &name.text,
            known.unwrap_or(if is_type {
                Meaning::Type(None)
            } else {
                Meaning::Value
            }),
        );
        let mut declaration = self.plain(name, DeclKind::Using(path));
        // `using Bases::f...;` has its pack in the qualifier.
        if self.eat("...") {
            declaration.path.segments[0].arguments = Some(Vec::new());
        }
        declaration
    }

    fn namespace_named(&mut self) -> Result<Option<super::TableId>> {
        let path = self.path(true)?;
        Ok(self
            .meaning_of(&path.root, &path.segments)
            .and_then(Meaning::members))
    }

    fn namespace_alias(&mut self, into: &mut Vec<Decl>) -> Result<()> {
        self.advance();
        let name = self.name()?;
        self.expect("=")?;
        if let Some(table) = self.namespace_named()?
            && let Some(space) = self.tables.space(table)
        {
            self.introduce(&name.text, Meaning::Namespace(table));
            into.push(self.plain(name, DeclKind::NamespaceAlias(space)));
        }
        self.expect(";")
    }

    fn static_assertion(&mut self, into: &mut Vec<Decl>) -> Result<()> {
        let start = self.advance().span;
        self.expect("(")?;
        let Some(holds) = self.values(")")?.into_iter().next() else {
            bail!(
                ErrorKind::Syntax => start,
                "this `static_assert` has no condition";
                "write one between the brackets"
            );
        };
        into.push(self.unnamed(start, DeclKind::StaticAssert(holds)));
        self.expect(";")
    }
}
