//! Constructors, assignments and destructors: which of them a class has without saying, and what those do.

use super::conversions::Style;
use super::functions::{DeclaredId, SetId};
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::Entity;
use super::{Checker, is_misfit};
use crate::cuda::Result;
use crate::cuda::ast::{
    self, Binds, CONSTRUCTOR, DESTRUCTOR, Decl, DeclKind, Definition, LIBRARY, Name,
};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{
    Category, ClassId, Expr, ExprKind, Field, Init, Layout, LocalId, Qualifiers, Stmt, StmtKind,
    Type, TypeKind,
};
use crate::diagnostic::{Span, bail};

pub const ASSIGNMENT: &str = "operator=";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Default,
    /// A copy, or a move, into a new object.
    Build(Binds),
    Assign(Binds),
}

#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub is_aggregate: bool,
    pub is_plain_data: bool,
    /// A variable of it that is given no value runs no code.
    pub starts_plainly: bool,
    pub assigns_plainly: bool,
    /// Even one that does nothing.
    pub has_destructor: bool,
    /// It or a part declares a copy or a move, so that another may be deleted.
    pub rules_copies: bool,
    /// Without the padding at its end, if that may be used.
    pub data_bytes: u32,
}

impl<'a> Checker<'a> {
    pub(super) fn declarations_named(&self, class: ClassId, name: &str) -> Vec<&'a Decl> {
        let syntax = self.classes[class].syntax;
        syntax.map_or(Vec::new(), |syntax| {
            syntax
                .index
                .get(name)
                .iter()
                .map(|&index| &syntax.members[index])
                .collect()
        })
    }

    /// Which special member a constructor or an assignment is, if any.
    pub(super) fn special_kind(
        &mut self,
        class: ClassId,
        declaration: &'a Decl,
    ) -> Option<Special> {
        let parameters = &declaration
            .as_function()
            .filter(|_| declaration.heads.is_empty())?
            .signature
            .parameters;
        let is_constructor = &*declaration.name().text == CONSTRUCTOR;
        let Some((first, rest)) = parameters.split_first() else {
            return is_constructor.then_some(Special::Default);
        };
        let ty = self
            .in_scope(self.classes[class].scope, |checker| {
                checker.resolve(&first.ty)
            })
            .ok()?;
        let binds = if let TypeKind::Reference(_, binds) = self.types().kind(ty) {
            binds
        } else {
            Binds::Lvalue
        };
        let takes_own = self.types().referred(ty).bare() == self.classes[class].ty
            && rest.iter().all(|it| it.default.is_some());
        takes_own.then_some(if is_constructor {
            Special::Build(binds)
        } else {
            Special::Assign(binds)
        })
    }

    /// Those that it declares, each with whether the compiler is to write it.
    fn declared_specials(&mut self, class: ClassId) -> Vec<(Special, bool)> {
        let mut found = Vec::new();
        for declaration in [
            self.declarations_named(class, CONSTRUCTOR),
            self.declarations_named(class, ASSIGNMENT),
        ]
        .concat()
        {
            found.extend(
                self.special_kind(class, declaration)
                    .map(|special| (special, is_defaulted(declaration))),
            );
        }
        found
    }

    /// Also fills in what the layout says of copying and destroying.
    pub(super) fn facts_of(&mut self, class: ClassId, layout: &mut Layout) -> Result<Facts> {
        let constructors = self.declarations_named(class, CONSTRUCTOR);
        let specials = self.declared_specials(class);
        let writes = |is_it: fn(Special) -> bool| {
            specials
                .iter()
                .any(|&(special, is_defaulted)| is_it(special) && !is_defaulted)
        };
        let is_provided = |it: &&Decl| {
            it.as_function()
                .is_none_or(|it| matches!(it.definition, Definition::Body(_) | Definition::Absent))
        };
        let source = &self.classes[class];
        let fields = || source.fields.iter().flatten();
        let has_defaults =
            fields().any(|field| field.value.is_some()) || self.is_vector_named(source.ty, "dim3");
        let has_table = source.virtuals.is_some();
        let is_aggregate = !constructors.iter().any(is_provided)
            && !has_table
            && !fields().any(|field| field.storage.is_private)
            && !self.types().classes[class].is_closure;
        let mut destructors = self.declarations_named(class, DESTRUCTOR);
        destructors.retain(|it| !is_defaulted(it));
        layout.needs_destroying = !destructors
            .iter()
            .all(|it| it.as_function().is_some_and(ast::Function::has_empty_body));
        layout.copies_plainly = !has_table && !writes(|it| matches!(it, Special::Build(_)));
        let mut facts = Facts {
            is_aggregate,
            is_plain_data: is_aggregate
                && source.bases.is_empty()
                && !has_defaults
                && destructors.is_empty(),
            has_destructor: !destructors.is_empty(),
            rules_copies: specials.iter().any(|it| it.0 != Special::Default),
            starts_plainly: !has_defaults
                && !has_table
                && (constructors.is_empty() || specials.contains(&(Special::Default, true))),
            assigns_plainly: !has_table && !writes(|it| matches!(it, Special::Assign(_))),
            data_bytes: 0,
        };
        facts.is_plain_data &= facts.assigns_plainly;
        for field in &layout.fields {
            let ty = self.types().innermost_element(field.ty);
            let is_reference = self.types().is_reference(ty);
            facts.assigns_plainly &= !is_reference && !ty.is_const();
            facts.starts_plainly &= !is_reference;
            if let (Some(part), Some(inner)) = (self.types().class(ty), self.types().layout(ty)) {
                let own = self.classes[part].facts;
                facts.is_plain_data &= own.is_plain_data;
                facts.has_destructor |= own.has_destructor;
                facts.rules_copies |= own.rules_copies;
                facts.starts_plainly &= own.starts_plainly;
                facts.assigns_plainly &= own.assigns_plainly;
                layout.copies_plainly &= inner.copies_plainly;
                layout.needs_destroying |= inner.needs_destroying && !layout.is_union;
            }
        }
        Ok(facts)
    }

    /// The functions of one name that a class itself declares.
    pub(super) fn own_functions(
        &mut self,
        class: ClassId,
        name: &str,
        span: Span,
    ) -> Result<Option<SetId>> {
        self.open_class(class, span)?;
        let declarations = self.declarations_named(class, name);
        let Some(name) = declarations.first().map(|first| &first.name().text) else {
            return Ok(None);
        };
        match self.declared_in(
            self.classes[class].scope,
            declarations.iter().copied(),
            Search::anywhere(name, span),
        )? {
            Some(Entity::Functions(set)) => Ok(Some(set)),
            _ => Ok(None),
        }
    }

    /// Whether it says nothing of how it is built, so that no overloads need be weighed.
    pub(super) fn declares_none(&self, class: ClassId, name: &str) -> bool {
        self.classes[class]
            .syntax
            .is_none_or(|syntax| syntax.index.get(name).is_empty())
    }

    pub(super) fn constructors(&mut self, class: ClassId, span: Span) -> Result<SetId> {
        if let Some(known) = self.classes[class].constructors {
            return Ok(known);
        }
        self.complete_class(class, span)?;
        let scope = self.classes[class].scope;
        let (own, inherited): (Vec<_>, Vec<_>) = self
            .declarations_named(class, CONSTRUCTOR)
            .into_iter()
            .partition(|it| it.as_function().is_some());
        for &declaration in &own {
            if let (Some(Special::Build(_)), Some(function)) = (
                self.special_kind(class, declaration),
                declaration.as_function(),
            ) && let written = &function.signature.parameters[0].ty
                && self
                    .in_scope(scope, |checker| checker.resolve(written))
                    .is_ok_and(|ty| !self.types().is_reference(ty))
            {
                bail!(written.span, "a copy constructor cannot take its object by value, which would need a copy"; "write `const {}&`", self.types().classes[class].name);
            }
        }
        let mut all = self.implicit(class, Special::Build);
        if own.is_empty() {
            all.push(self.implicit_member(class, Special::Default, false));
        }
        for declaration in inherited {
            all.append(&mut self.define(scope, span, |checker| {
                checker.inherited_constructors(declaration)
            })?);
        }
        let name = Name::from(CONSTRUCTOR);
        let implicit = self.set_of(&name, all);
        let set = self.overload_set(scope, &name, &own, &[implicit])?;
        self.classes[class].constructors = Some(set);
        Ok(set)
    }

    fn inherited_constructors(&mut self, declaration: &'a Decl) -> Result<Vec<DeclaredId>> {
        let DeclKind::Using(path) = &declaration.kind else {
            return Ok(Vec::new());
        };
        let base = if let Some(Entity::Type(ty)) = self.qualifier(path)? {
            self.types().class(ty)
        } else {
            None
        };
        let Some(base) = base else {
            bail!(path.span, "`{}` names no base", path.spelling(); "check its spelling");
        };
        let set = self.constructors(base, path.span)?;
        let mut inherited = self.candidates_in(set);
        inherited.retain(|&it| self.declared[it].special.is_none());
        Ok(inherited)
    }

    pub(super) fn assignments(&mut self, class: ClassId, span: Span) -> Result<SetId> {
        if let Some(known) = self.classes[class].assignments {
            return Ok(known);
        }
        self.complete_class(class, span)?;
        let all = self.implicit(class, Special::Assign);
        let mut set = self.set_of(&ASSIGNMENT.into(), all);
        if let Some(own) = self.own_functions(class, ASSIGNMENT, span)? {
            set = self.union_of(own, set);
        }
        self.classes[class].assignments = Some(set);
        Ok(set)
    }

    /// The copy and the move of one kind that a class gets without declaring them.
    fn implicit(&mut self, class: ClassId, kind: fn(Binds) -> Special) -> Vec<DeclaredId> {
        let mut declared = self.declared_specials(class);
        declared.retain(|it| it.0 != Special::Default);
        let moves = declared.iter().any(|it| {
            matches!(
                it.0,
                Special::Build(Binds::Rvalue) | Special::Assign(Binds::Rvalue)
            )
        });
        let mut implicit = Vec::new();
        if !declared.iter().any(|it| it.0 == kind(Binds::Lvalue)) {
            let is_deleted = moves || self.has_part_against(class, kind(Binds::Lvalue));
            implicit.push(self.implicit_member(class, kind(Binds::Lvalue), is_deleted));
        }
        if declared.is_empty()
            && self.declares_none(class, DESTRUCTOR)
            && !self.has_part_against(class, kind(Binds::Rvalue))
        {
            implicit.push(self.implicit_member(class, kind(Binds::Rvalue), false));
        }
        implicit
    }

    /// Whether a base or a field cannot be copied or moved in this way, so that the whole cannot.
    fn has_part_against(&mut self, class: ClassId, special: Special) -> bool {
        let (Special::Build(binds) | Special::Assign(binds)) = special else {
            return false;
        };
        let (span, assigns) = (self.nesting.place, matches!(special, Special::Assign(_)));
        for field in &self.fields_of(self.classes[class].ty).fields {
            let ty = self.types().innermost_element(field.ty);
            if assigns && (ty.is_const() || self.types().is_reference(ty)) {
                return true;
            }
            let Some(part) = self.types().class(ty) else {
                continue;
            };
            let from = self.copied_from(part, binds);
            let source = Given::Expr(self.result_node(ExprKind::Nothing, from, span));
            let tried = self.through_base(span, |checker| {
                checker.unevaluated(|checker| match assigns {
                    true => checker.assign(None, ExprKind::Nothing.lvalue(ty, span), source, span),
                    false => checker.initialize(ty.bare(), source, Style::Direct),
                })
            });
            if tried.is_err_and(|error| is_misfit(&error)) {
                return true;
            }
        }
        false
    }

    /// Makes sure that an object of this type can be destroyed here.
    pub(super) fn require_destructor(&mut self, ty: Type, span: Span) -> Result<()> {
        let ty = self.types().innermost_element(ty);
        let Some(class) = self
            .types()
            .class(ty)
            .filter(|_| self.types().needs_destroying(ty) && !self.context.is_unevaluated)
        else {
            return Ok(());
        };
        if let Some(set) = self.own_functions(class, DESTRUCTOR, span)?
            && let Some(&declared) = self.candidates_in(set).first()
            && !self.declared[declared].is_defaulted
        {
            let function = self.function_instance(declared, &[], span)?;
            self.require(function, span)?;
            self.module.types.classes[class].destructor = Some(function);
        }
        let layout = self.fields_of(ty);
        for field in layout.fields.iter().filter(|_| !layout.is_union) {
            self.through_base(span, |checker| checker.require_destructor(field.ty, span))?;
        }
        Ok(())
    }

    /// The body of a copy or a move that the compiler writes: the same, part by part.
    pub(super) fn memberwise(
        &mut self,
        special: Special,
        this: LocalId,
        other: LocalId,
    ) -> Result<Vec<Stmt>> {
        let ty = self.types().referred(self.module.locals[this].ty);
        let mut statements = Vec::new();
        for field in &self.fields_of(ty).fields {
            self.copy_part(special, [this, other], field, &mut statements)?;
        }
        if let Special::Build(_) = special {
            statements.extend(self.setting_of_tables(this)?);
        } else {
            statements.push(StmtKind::Return(Some(self.local_value(this, LIBRARY)?)).at(LIBRARY));
        }
        Ok(statements)
    }

    fn copy_part(
        &mut self,
        special: Special,
        [this, other]: [LocalId; 2],
        field: &Field,
        statements: &mut Vec<Stmt>,
    ) -> Result<()> {
        if let TypeKind::Array(element, length) = self.types().kind(field.ty) {
            for index in 0..length.unwrap_or(0) {
                let part = Field {
                    ty: element.with(field.ty.qualifiers()),
                    offset: field.offset + index * self.types().size(element),
                    ..field.clone()
                };
                self.nested(Weight::Node, LIBRARY, |checker| {
                    checker.copy_part(special, [this, other], &part, statements)
                })?;
            }
            return Ok(());
        }
        let mut source = self.local_value(other, LIBRARY)?;
        if matches!(
            special,
            Special::Build(Binds::Rvalue) | Special::Assign(Binds::Rvalue)
        ) {
            source.category = Category::Xvalue;
        }
        let source = Given::Expr(self.part_of(source, field, LIBRARY));
        let kind = if let Special::Build(_) = special {
            let value = self.initialize(field.ty, source, Style::Direct)?;
            let init = Init {
                bits: field.bits,
                ..Init::at(field.offset, field.ty, value)
            };
            StmtKind::Build(
                this,
                ExprKind::Aggregate(None, vec![init]).value(Type::VOID, LIBRARY),
            )
        } else {
            let whole = self.local_value(this, LIBRARY)?;
            let target = self.part_of(whole, field, LIBRARY);
            StmtKind::Expr(self.assign(None, target, source, LIBRARY)?)
        };
        statements.push(kind.at(LIBRARY));
        Ok(())
    }

    /// The type of the parameter of a copy or a move.
    pub(super) fn copied_from(&mut self, class: ClassId, binds: Binds) -> Type {
        let qualifiers = Qualifiers::new(binds == Binds::Lvalue, false);
        self.module
            .types
            .reference(self.classes[class].ty.with(qualifiers), binds)
    }

    /// A copy of an object's bytes, or of those of one of its bases.
    pub(super) fn plain_copy(&mut self, source: Expr, ty: Type) -> Result<Expr> {
        let span = source.span;
        let source = self.as_base(source, ty)?;
        Ok(ExprKind::Copy(source).value(ty.bare(), span))
    }
}

pub fn is_defaulted(declaration: &Decl) -> bool {
    matches!(
        declaration.as_function(),
        Some(ast::Function {
            definition: Definition::Defaulted,
            ..
        })
    )
}
