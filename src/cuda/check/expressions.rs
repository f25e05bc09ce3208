//! Expressions: which kind each is, and what a name gives.

use super::Checker;
use super::functions::SetId;
use super::initialization::{Given, Named};
use super::scopes::Entity;
use super::unknown::{Role, type_as_value};
use crate::cuda::ast::{self, BinaryOp, Path, UnaryOp};
use crate::cuda::builtins::{self, Builtin};
use crate::cuda::nesting::{Nests, Weight};
use crate::cuda::typed::{Expr, ExprKind, ExprNode, FunctionId, Type};
use crate::cuda::{MAX_NESTING, Result};
use crate::diagnostic::{ErrorKind, Limit, Span, bail};
use crate::ir::Special;
use crate::words;

/// How many overloaded operators may follow one another in a statement, since each makes its tree deeper.
const MOST_WRAPPINGS: u32 = 3 * MAX_NESTING;

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, written: &'a ast::Expr) -> Result<Expr> {
        let given = self.given(written)?;
        self.plain_expr(given)
    }

    /// Where nothing says what type is wanted.
    pub(super) fn plain_expr(&mut self, given: Given) -> Result<Expr> {
        match given {
            Given::Expr(expr) => Ok(expr),
            Given::Functions(named) => match self.sole_function(&named)? {
                Some(function) => self.function_value(function, named.span),
                None => {
                    bail!(named.span, "`{0}` is a function", self.sets[named.set].name; "call it, as in `{}()`", self.sets[named.set].name)
                }
            },
            other => {
                bail!(other.span(), "nothing says what these braces build"; "put the type's name in front of them")
            }
        }
    }

    pub(super) fn givens(&mut self, written: &'a [ast::Expr]) -> Result<Vec<Given>> {
        let mut all = Vec::with_capacity(written.len());
        for item in written {
            if let ast::ExprKind::Expansion(pattern, names) = &item.kind {
                for scope in self.expansion_scopes(names, item.span)? {
                    all.push(self.in_scope(scope, |checker| checker.given(pattern))?);
                }
            } else {
                all.push(self.given(item)?);
            }
        }
        Ok(all)
    }

    pub(super) fn given(&mut self, written: &'a ast::Expr) -> Result<Given> {
        let span = written.span;
        let weight = if matches!(written.kind, ast::ExprKind::Call(..)) {
            Weight::Heavy
        } else {
            Weight::Node
        };
        self.nested(weight, span, |checker| match &written.kind {
            ast::ExprKind::Chain(first, rest) => checker.chain(first, rest, span).map(Given::Expr),
            ast::ExprKind::Name(path) => checker.name(path, span),
            ast::ExprKind::List(items) | ast::ExprKind::Arguments(items) => {
                checker.givens(items).map(|items| Given::List(items, span))
            }
            ast::ExprKind::Designated(name, value) => Ok(Given::Designated(
                name.clone(),
                Box::new(checker.given(value)?),
            )),
            ast::ExprKind::Unary(op, operand) => match checker.given(operand)? {
                functions @ Given::Functions(_)
                    if *op == UnaryOp::AddressOf && checker.is_overloaded(&functions) =>
                {
                    Ok(functions)
                }
                operand => checker
                    .plain_expr(operand)
                    .and_then(|it| checker.unary(*op, it, span))
                    .map(Given::Expr),
            },
            _ => checker.compound(written).map(Given::Expr),
        })
    }

    fn compound(&mut self, written: &'a ast::Expr) -> Result<Expr> {
        let span = written.span;
        match &written.kind {
            ast::ExprKind::Literal(basic, bits) => {
                Ok(ExprKind::Constant(*bits).value(Type::of(*basic), span))
            }
            ast::ExprKind::Text(bytes) => Ok(self.text(bytes, span)),
            ast::ExprKind::This => match self.this_object(span)? {
                Some(object) => self.address_of(object, span),
                None => {
                    bail!(span, "`this` means something only in a method that is not `static`"; "pass the object as a parameter")
                }
            },
            ast::ExprKind::Count {
                op,
                postfix,
                target,
            } => self
                .expr(target)
                .and_then(|target| self.count(*op, *postfix, target, span)),
            ast::ExprKind::Assign(op, target, value) => {
                let value = self.given(value)?;
                self.expr(target)
                    .and_then(|target| self.assign(*op, target, value, span))
            }
            ast::ExprKind::Select(test, yes, no) => self.select(test, yes, no, span),
            ast::ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
            ast::ExprKind::Index(array, index) => self.written_index(array, index, span),
            ast::ExprKind::Member {
                object,
                is_arrow,
                member,
            } => self.member(object, *is_arrow, member, span),
            ast::ExprKind::Cast(form, ty, value) => self.cast(*form, ty, value, span),
            ast::ExprKind::SizeOf(ty) if let Some(size) = self.variable_size(ty)? => Ok(size),
            ast::ExprKind::SizeOf(ty) | ast::ExprKind::AlignOf(ty) => {
                let ty = self.resolve(ty).map(|ty| self.types().referred(ty))?;
                self.check_measurable(ty, span)?;
                let bytes = self.size_of(ty, span)?;
                let value = if let ast::ExprKind::SizeOf(_) = written.kind {
                    bytes
                } else {
                    self.types().alignment(ty)
                };
                Ok(ExprKind::Constant(value.into()).value(Type::SIZE, span))
            }
            ast::ExprKind::New(new) => self.allocation(new, span),
            ast::ExprKind::Delete { pointer, is_array } => self.deletion(pointer, *is_array, span),
            ast::ExprKind::Throw(value) => self.throw(value.as_ref(), span),
            ast::ExprKind::Launch(settings, call) => self.launch(settings, call, span),
            ast::ExprKind::PackSize(pack) => self.pack_size(pack, span),
            ast::ExprKind::Trait(name, arguments) => self.type_trait(name, arguments, span),
            ast::ExprKind::Lambda(lambda) => self.lambda(lambda, span),
            ast::ExprKind::Fold(fold) => self.fold(fold, span),
            _ => {
                bail!(span, "a pack cannot be expanded here"; "expand it in a call, in braces or in a fold")
            }
        }
    }

    /// Those on the right of one another, as in `a + b * c`, wait in a list and not on the stack.
    fn chain(
        &mut self,
        first: &'a ast::Expr,
        mut rest: &'a [(BinaryOp, ast::Expr)],
        mut span: Span,
    ) -> Result<Expr> {
        let mut outer_chains = Vec::new();
        let (mut left, mut done) = (self.expr(first)?, 0);
        loop {
            let (op, right) = if let Some((op, right)) = rest.get(done) {
                if done > 1 {
                    self.count_wrapping(&left, false, span)?;
                }
                done += 1;
                if let (ast::ExprKind::Chain(inner, inner_rest), false) =
                    (&right.kind, right.is_bracketed)
                {
                    outer_chains.push((left, *op, rest, done, span));
                    (left, rest, done, span) = (self.expr(inner)?, inner_rest, 0, right.span);
                    continue;
                }
                (*op, self.expr(right)?)
            } else {
                left.span = span;
                let Some(outer) = outer_chains.pop() else {
                    return Ok(left);
                };
                let right = left;
                let op;
                (left, op, rest, done, span) = outer;
                (op, right)
            };
            let whole = left.span.to(right.span);
            left = self.binary(op, left, right, whole)?;
        }
    }

    /// A chain of built-in operators stays flat, unless it `goes_inwards`.
    pub(super) fn count_wrapping(
        &mut self,
        so_far: &ExprNode,
        goes_inwards: bool,
        span: Span,
    ) -> Result<()> {
        self.frame.wrappings +=
            u32::from(goes_inwards || !matches!(so_far.kind, ExprKind::Chain(..)));
        if self.frame.wrappings > MOST_WRAPPINGS {
            bail!(Limit::Nesting => span, "this statement is over the limit of {MOST_WRAPPINGS} calls of operators in a row"; "split it into several");
        }
        Ok(())
    }

    #[inline(never)]
    fn written_index(
        &mut self,
        array: &'a ast::Expr,
        index: &'a ast::Expr,
        span: Span,
    ) -> Result<Expr> {
        if let Some(name) = self.axes_named(index)? {
            bail!(index.span, "`{name}` has three parts"; "pick one: `{name}.x`, `.y` or `.z`");
        }
        let (array, index) = (self.expr(array)?, self.given(index)?);
        self.index(array, index, span)
    }

    /// Its name, if it is `threadIdx` or one of its like.
    pub(super) fn axes_named(&mut self, written: &'a ast::Expr) -> Result<Option<&'a str>> {
        if let ast::ExprKind::Name(path) = &written.kind
            && builtins::axes(&path.last().name.text).is_some()
            && self.find_path(path, false)? == Some(Entity::BuiltinVariable)
        {
            return Ok(Some(&path.last().name.text));
        }
        Ok(None)
    }

    #[inline(never)]
    fn name(&mut self, path: &'a Path, span: Span) -> Result<Given> {
        match (self.find_path(path, false)?, self.frame.function) {
            (Some(entity), _) => self.entity_value(entity, path, span),
            (None, Some(function))
                if matches!(
                    path.word().map(|it| &**it),
                    Some("__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__")
                ) =>
            {
                let mut name = self.module.functions[function].name.text.to_string();
                if self.unit.is_whole && &*path.last().name.text == "__PRETTY_FUNCTION__" {
                    name = self.pretty_name(function);
                }
                Ok(Given::Expr(self.text(name.as_bytes(), span)))
            }
            _ => Err(self.unknown_path(path, Role::Value)),
        }
    }

    fn pretty_name(&self, function: FunctionId) -> String {
        let types = self.types();
        let known = &self.module.functions[function];
        let mut name = known.name.text.to_string();
        if let Some(class) = self.declared[self.functions[function].declared].owner {
            name = format!("{}::{name}", types.classes[class].name);
        }
        let returns = known.returns.map_or("auto".into(), |ty| types.spelt(ty));
        let parameters = words::commas(known.parameters.iter().map(|&ty| types.spelt(ty)));
        format!("{returns} {name}({parameters})")
    }

    pub(super) fn named(&mut self, set: SetId, path: &'a Path, span: Span) -> Result<Named> {
        let explicit = self.explicit_arguments(path)?;
        Ok(Named {
            set,
            explicit,
            span,
        })
    }

    pub(super) fn entity_value(
        &mut self,
        entity: Entity,
        path: &'a Path,
        span: Span,
    ) -> Result<Given> {
        let name = &path.last().name;
        Ok(Given::Expr(match self.applied(entity, path.last())? {
            Entity::Functions(set) => {
                return Ok(Given::Functions(Box::new(self.named(set, path, span)?)));
            }
            Entity::Constant(ty, bits) => {
                self.require_pointed_to(ty, bits, span)?;
                ExprKind::Constant(bits).value(ty, span)
            }
            Entity::Local(local) => self.local_value(local, span)?,
            Entity::Global(global) => self.global_value(global, span)?,
            Entity::Field(class) => {
                let object = self.implicit_object(class, &name.text, span)?;
                self.field_of(object, class, name, span)?
            }
            Entity::BuiltinVariable => self.builtin_variable(&name.text, span)?,
            Entity::Space(_) => {
                bail!(span, "`{}` is a namespace, not a value", name.text; "name one of its members, after `::`")
            }
            Entity::Template(_) | Entity::Pack(_) => {
                bail!(span, "`{}` is a template, not a value", name.text; "give its arguments, between `<` and `>`")
            }
            Entity::Type(_) => return Err(type_as_value(&name.text, span)),
        }))
    }

    fn builtin_variable(&mut self, name: &str, span: Span) -> Result<Expr> {
        self.note_device_use(span);
        let Some(axes) = builtins::axes(name) else {
            return Ok(ExprKind::Special(Special::WarpSize).value(Type::INT, span));
        };
        let ty = self
            .vector_type(
                &if name.ends_with("Dim") {
                    "dim3"
                } else {
                    "uint3"
                }
                .into(),
            )?
            .unwrap_or(Type::VOID);
        let parts = (0..3)
            .map(|axis| ExprKind::Special(axes(axis)).value(Type::UINT, span))
            .collect();
        Ok(ExprKind::Builtin(Builtin::MakeVector.into(), parts).value(ty, span))
    }

    /// A function that is named without being called.
    pub(super) fn function_value(&mut self, function: FunctionId, span: Span) -> Result<Expr> {
        let ty = self.type_of_function(function)?;
        let declared = &self.declared[self.functions[function].declared];
        if declared.object.is_some()
            && !declared
                .owner
                .is_some_and(|class| self.types().classes[class].is_closure)
        {
            bail!(span, "`{0}` is a method", declared.name.text; "call it, as in `{}()`. Pointers to members are not supported", declared.name.text);
        }
        if declared.takes_more() && self.unit.is_whole && !self.context.is_unevaluated {
            bail!(ErrorKind::Unsupported => span,
                "a pointer to a function that takes `...` is not supported";
                "call it by its name");
        }
        let pointer = self.module.types.pointer(ty);
        self.require_pointed_to(pointer, function.address(), span)?;
        Ok(ExprKind::Constant(function.address()).lvalue(ty, span))
    }

    /// If these bits point to a function, a call through a pointer may reach that.
    fn require_pointed_to(&mut self, ty: Type, bits: u64, span: Span) -> Result<()> {
        if let Some(function) = FunctionId::at(bits)
            && self
                .types()
                .pointee(ty)
                .is_some_and(|to| self.types().is_function(to))
        {
            self.want(function, span)?;
            if !self.context.is_unevaluated && !self.module.pointed_to.contains(&(function, ty)) {
                self.module.pointed_to.push((function, ty));
            }
        }
        Ok(())
    }
}
