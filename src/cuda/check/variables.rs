//! What a function declares.

use super::Checker;
use super::constants::unless_too_long;
use super::conversions::Style;
use super::initialization::Given;
use super::lookup::Search;
use super::scopes::Entity;

use crate::cuda::Result;
use crate::cuda::ast::{self, Decl, DeclKind, Ident, Order, Variable};
use crate::cuda::typed::{
    Expr, ExprKind, FunctionId, GlobalId, Local, LocalId, Operation, Qualifiers, Stmt, StmtKind,
    Type, TypeKind, unnamed,
};
use crate::diagnostic::{ErrorKind, Span, bail};

pub struct LocalSource {
    pub owner: Option<FunctionId>,
    /// What `decltype` says of it.
    pub declared: Type,
    /// Of a `const` number that is known before the run.
    pub constant: Option<u64>,
    /// A `constexpr` array or struct has its value here too, for constant expressions.
    pub twin: Option<GlobalId>,
    /// What holds the elements of an array of variable length.
    pub holder: Option<LocalId>,
}

/// Where a variable's value comes from.
pub enum Source {
    Written,
    Checked(Expr),
}

impl<'a> Checker<'a> {
    pub(super) fn new_local(&mut self, name: Ident, ty: Type) -> LocalId {
        self.locals.add(LocalSource {
            owner: self.frame.function,
            declared: ty,
            constant: None,
            twin: None,
            holder: None,
        });
        self.module.locals.add(Local {
            span: name.span,
            name,
            ty,
            is_extended: false,
        })
    }

    pub(super) fn local_value(&mut self, local: LocalId, span: Span) -> Result<Expr> {
        self.may_depend = true;
        let (source, ty) = (
            &self.locals[local],
            self.types().referred(self.module.locals[local].ty),
        );
        let kind = match (source.constant, source.twin) {
            (Some(bits), _) => ExprKind::Constant(bits),
            _ if source.owner == self.frame.function => ExprKind::Local(local),
            (_, Some(twin)) => ExprKind::Global(twin),
            _ if let Some(captured) = self.captured(local, span) => return Ok(captured),
            _ if self.context.is_unevaluated => ExprKind::Local(local),
            _ => {
                let name = Some(&*self.module.locals[local].name.text)
                    .filter(|it| !it.is_empty())
                    .unwrap_or("this");
                bail!(span, "`{name}` belongs to the function around this one, and is not captured"; "start the lambda with `[&]`, or pass it as an argument")
            }
        };
        Ok(kind.lvalue(ty, span))
    }

    #[inline(never)]
    pub(super) fn declaration(
        &mut self,
        declaration: &'a Decl,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let (name, scope) = (declaration.name(), self.context.scope);
        if !declaration.heads.is_empty() {
            bail!(name.span, "a template cannot be declared inside a function"; "move it above the function");
        }
        let entity = match &declaration.kind {
            DeclKind::Variable(_) | DeclKind::Bindings(..) => {
                return self.variables(declaration, Source::Written, into);
            }
            DeclKind::StaticAssert(holds) => return self.static_assertion(holds),
            DeclKind::Function(function)
                if function.signature.parameters.is_empty()
                    && !function.storage.is_extern
                    && self.unqualified(Search::new(name, Order::MAX))?.is_none() =>
            {
                bail!(name.span, "with `()`, this declares a function `{}`, and no variable", name.text; "leave the brackets out, or write `{}{{}}`", name.text)
            }
            DeclKind::Function(_) | DeclKind::Guide(_) | DeclKind::Class(None) => return Ok(()),
            DeclKind::Class(syntax) => {
                Entity::Type(self.declared_class(declaration, syntax.as_deref())?)
            }
            DeclKind::Alias(ty, alignments) => {
                Entity::Type(self.aliased(declaration, ty, alignments)?)
            }
            DeclKind::Enum(definition) => Entity::Type(self.local_enum(definition)?),
            DeclKind::Using(path) => self.used_name(path)?,
            DeclKind::NamespaceAlias(space) => Entity::Space(*space),
            DeclKind::UsingNamespace(space) => {
                self.scopes[scope].used.push(*space);
                return Ok(());
            }
        };
        let is_early = matches!(declaration.kind, DeclKind::Enum(_));
        self.declare(
            name,
            if is_early { 0 } else { declaration.path.order },
            entity,
        )
    }

    fn local_enum(&mut self, definition: &'a ast::Enum) -> Result<Type> {
        let ty = self.enum_type(definition)?;
        if let (TypeKind::Enum(id), false) = (self.types().kind(ty), definition.is_scoped) {
            for (name, _) in &definition.enumerators {
                self.declare(
                    name,
                    0,
                    self.scopes[self.enum_scopes[id]].names[&name.text].1,
                )?;
            }
        }
        Ok(ty)
    }

    pub(super) fn variables(
        &mut self,
        declaration: &'a Decl,
        source: Source,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let (name, order) = (declaration.name(), declaration.path.order);
        match &declaration.kind {
            DeclKind::Bindings(names, variable) => {
                self.bindings(declaration, names, variable, source, into)
            }
            DeclKind::Variable(variable)
                if variable.storage.is_extern && !variable.storage.is_shared =>
            {
                let space = Entity::Space(self.namespace_around(self.context.scope));
                self.within(space, Search::new(name, Order::MAX))?
                    .map_or(Ok(()), |entity| self.declare(name, order, entity))
            }
            DeclKind::Variable(variable) if self.is_static_of_host(variable) => {
                let global = self.static_of_host(name, variable, into)?;
                self.declare(name, order, Entity::Global(global))
            }
            DeclKind::Variable(variable)
                if variable.storage.is_shared || variable.storage.is_static =>
            {
                let global = self.lasting_variable(name, variable)?;
                into.push(StmtKind::Reveal(global).at(name.span));
                self.declare(name, order, Entity::Global(global))
            }
            DeclKind::Variable(variable)
                if variable.storage.is_constant || variable.storage.is_device =>
            {
                bail!(name.span, "a variable of a function cannot be `__device__` or `__constant__`"; "move `{}` above the function", name.text)
            }
            DeclKind::Variable(variable)
                if let Some(shape) = self.variable_shape(&variable.ty)? =>
            {
                self.variable_array(declaration, variable, shape, into)
            }
            DeclKind::Variable(variable) => {
                let local = self.local_variable(declaration, variable, source, into)?;
                if name.text.is_empty() {
                    self.unnamed_union(local, order, into)
                } else {
                    Ok(())
                }
            }
            _ => {
                bail!(ErrorKind::Syntax => name.span, "this is not a variable"; "declare one, as in `for (int x : values)`")
            }
        }
    }

    /// The type of a variable, and its first value. `named` is told the type as soon as that is known.
    pub(super) fn typed_value(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
        source: Source,
        named: impl FnOnce(&mut Self, Type) -> Result<()>,
    ) -> Result<(Type, Expr)> {
        let more = Qualifiers::new(variable.storage.is_constexpr, false);
        let written = variable.value.as_ref();
        if let (Some(template), Source::Written) = (self.template_to_deduce(&variable.ty)?, &source)
        {
            let value = self.deduced_object(template, written, variable.is_direct, name.span)?;
            let ty = value.ty.with(more).with(Qualifiers::new(
                variable.ty.is_const,
                variable.ty.is_volatile,
            ));
            return named(self, ty).map(|()| (ty, value));
        }
        if variable.ty.has_auto() {
            let (given, text) = self.sole_value(name, variable, source)?;
            let ty = self
                .deduce_auto(&variable.ty, &given, text)
                .map(|ty| self.types().qualified(ty, more))?;
            named(self, ty)?;
            let style = if variable.is_direct {
                Style::Direct
            } else {
                Style::Copy
            };
            return self
                .size_of(ty, name.span)
                .and_then(|_| Ok((ty, self.initialize(ty, given, style)?)));
        }
        let ty = self
            .resolve(&variable.ty)
            .map(|ty| self.types().qualified(ty, more))?;
        named(self, ty)?;
        let is_open = matches!(self.types().kind(ty), TypeKind::Array(_, None));
        self.size_of(
            if is_open && written.is_some() {
                self.types().innermost_element(ty)
            } else {
                ty
            },
            name.span,
        )?;
        let value = match (source, written) {
            (Source::Checked(expr), _) => self.initialize(ty, Given::Expr(expr), Style::Copy)?,
            (_, Some(written)) => self.initialize_as_written(ty, written, variable.is_direct)?,
            _ if self.types().is_reference(ty) => {
                bail!(name.span, "the reference `{}` refers to nothing", name.text; "give it a variable, with `=`")
            }
            _ => self.default_initialize(ty, name.span)?,
        };
        Ok((
            if is_open {
                value.ty.with(ty.qualifiers())
            } else {
                ty
            },
            value,
        ))
    }

    /// What `= x`, `{x}` and `(x)` all give an `auto`, and its text.
    pub(super) fn sole_value(
        &mut self,
        name: &Ident,
        variable: &'a Variable,
        source: Source,
    ) -> Result<(Given, Option<&'a ast::Expr>)> {
        let written = match (source, &variable.value) {
            (Source::Checked(expr), _) => return Ok((Given::Expr(expr), None)),
            (_, Some(written)) => written,
            _ => {
                bail!(variable.ty.span, "`auto` needs a value to take its type from"; "write the type out")
            }
        };
        match &written.kind {
            ast::ExprKind::List(items) | ast::ExprKind::Arguments(items) if variable.is_direct => {
                match &items[..] {
                    [only] => Ok((self.given(only)?, Some(only))),
                    _ => {
                        bail!(written.span, "`{}` takes its type from one value, not from {}", name.text, items.len(); "write the type out")
                    }
                }
            }
            _ => Ok((self.given(written)?, Some(written))),
        }
    }

    pub(super) fn local_variable(
        &mut self,
        declaration: &'a Decl,
        variable: &'a Variable,
        source: Source,
        into: &mut Vec<Stmt>,
    ) -> Result<LocalId> {
        let name = declaration.name();
        let local = self.new_local(name.clone(), Type::VOID);
        let has_value = variable.value.is_some() || matches!(source, Source::Checked(_));
        let (ty, mut value) = self.typed_value(name, variable, source, |checker, ty| {
            checker.set_type(local, ty);
            checker.declare(name, declaration.path.order, Entity::Local(local))
        })?;
        self.set_type(local, ty);
        self.alignment_asked(&variable.attributes.alignments)?;
        let span = match &variable.value {
            Some(written) => name.span.to(written.span),
            None if has_value => name.span.to(value.span),
            None => name.span,
        };
        if let ExprKind::Construct(..) | ExprKind::Zero = value.kind {
            value.span = span;
        }
        if (has_value || variable.storage.is_constexpr) && ty.is_const() && !ty.is_volatile() {
            self.note_constant(local, variable, &mut value)?;
        }
        self.finish_variable(local, value, span, into)
            .map(|()| local)
    }

    fn set_type(&mut self, local: LocalId, ty: Type) {
        self.module.locals[local].ty = ty;
        self.locals[local].declared = ty;
    }

    fn note_constant(
        &mut self,
        local: LocalId,
        variable: &Variable,
        value: &mut Expr,
    ) -> Result<()> {
        let Local { ref name, ty, .. } = self.module.locals[local];
        if self.types().scalar(ty).is_some() {
            let bits = match variable.storage.is_constexpr {
                true => Some(self.known_early(value)?),
                false => unless_too_long(self.constant_bits(value))?,
            };
            if let Some(bits) = bits {
                self.locals[local].constant = Some(bits);
                value.kind = ExprKind::Constant(bits);
            }
        } else if variable.storage.is_constexpr && !self.types().is_closure(ty) {
            let twin = self.constant_object(name.clone(), ty, value)?;
            self.locals[local].twin = Some(twin);
            // What took a computation is copied, as nvcc would. A list is stored as it is written.
            if matches!(value.kind, ExprKind::Call(..)) {
                value.kind = ExprKind::Copy(ExprKind::Global(twin).lvalue(ty, value.span));
            }
        }
        Ok(())
    }

    pub(super) fn hidden_variable(
        &mut self,
        name: Ident,
        ty: Type,
        given: Given,
        into: &mut Vec<Stmt>,
    ) -> Result<LocalId> {
        let span = name.span;
        let (local, value) = (
            self.new_local(name, ty),
            self.initialize(ty, given, Style::Copy)?,
        );
        self.finish_variable(local, value, span, into)
            .map(|()| local)
    }

    pub(super) fn finish_variable(
        &mut self,
        local: LocalId,
        mut value: Expr,
        span: Span,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let ty = self.module.locals[local].ty;
        self.check_concrete(ty, span)?;
        self.require_destructor(ty, span)?;
        self.extend_temporaries(&mut value, self.types().is_reference(ty), false);
        into.push(StmtKind::Declare(local, value).at(span));
        Ok(())
    }

    /// Lets the temporaries that a variable refers to live as long as it does. One `is_bound` if
    /// `expr` names it for a reference, and `is_inner` if that reference is a field.
    fn extend_temporaries(&mut self, expr: &mut Expr, is_bound: bool, is_inner: bool) {
        let (ty, span) = (expr.ty, expr.span);
        let is_list = self.listed_type(ty).is_some();
        match &mut expr.kind {
            ExprKind::Temporary(value, local) if is_bound => {
                if is_inner && local.is_none() {
                    *local = Some(self.new_local(unnamed(span), ty));
                }
                if let Some(local) = *local {
                    self.module.locals[local].is_extended = true;
                }
                self.extend_temporaries(value, false, is_inner);
            }
            ExprKind::Part { object: inner, .. }
            | ExprKind::Reinterpret(inner)
            | ExprKind::Cast(inner) => self.extend_temporaries(inner, is_bound, is_inner),
            ExprKind::Index(array, _) if self.types().is_array(array.ty) => {
                self.extend_temporaries(array, is_bound, is_inner)
            }
            ExprKind::Convert(array) if is_bound => {
                self.extend_temporaries(array, is_bound, is_inner)
            }
            ExprKind::Chain(_, steps) => {
                if let Some(last) = steps
                    .last_mut()
                    .filter(|it| it.operation == Operation::Comma)
                {
                    self.extend_temporaries(&mut last.right, is_bound, is_inner);
                }
            }
            ExprKind::Aggregate(_, parts) => {
                for part in parts {
                    self.extend_temporaries(
                        &mut part.value,
                        is_list || self.types().is_reference(part.ty),
                        true,
                    );
                }
            }
            _ => {}
        }
    }
}
