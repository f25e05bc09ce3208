//! The host's arrays of variable length. A hidden variable holds the elements, and the array's name
//! is a reference to them or, if its rows vary too, an object that finds each row.

use super::Checker;
use super::allocation::LENGTH;
use super::initialization::Given;
use super::scopes::Entity;
use super::sides::Side;
use super::synthesis::{flag, number};
use crate::cuda::Result;
use crate::cuda::ast::{
    self, BinaryOp, Binds, Decl, Ident, LIBRARY, TypeExpr, TypeSyntax, Variable,
};
use crate::cuda::typed::{Argument, Expr, ExprKind, LocalId, Stmt, StmtKind, Type, unnamed};
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::ir::Arith;

const ROWS: &str = "__variable_rows";

pub struct Shape<'a> {
    /// From the outermost, up to the last that varies.
    lengths: Vec<&'a ast::Expr>,
    element: &'a TypeExpr,
}

impl<'a> Checker<'a> {
    /// Absent unless a length is known only in the run.
    pub(super) fn variable_shape(&mut self, mut ty: &'a TypeExpr) -> Result<Option<Shape<'a>>> {
        let side = self.frame.function.map(|function| self.side_of(function));
        if !self.unit.is_whole || side == Some(Side::Device) {
            return Ok(None);
        }
        let mut lengths = Vec::new();
        let mut shape = None;
        while let TypeSyntax::Array(element, Some(length)) = &ty.kind {
            lengths.push(&**length);
            if self.constant_given(length)?.1.is_none() {
                let lengths = lengths.clone();
                shape = Some(Shape { lengths, element });
            }
            ty = element;
        }
        Ok(shape)
    }

    pub(super) fn variable_array(
        &mut self,
        declaration: &'a Decl,
        variable: &'a Variable,
        shape: Shape<'a>,
        into: &mut Vec<Stmt>,
    ) -> Result<()> {
        let name = declaration.name();
        let span = name.span;
        let element = self.resolve(shape.element)?;
        let mut lengths = Vec::new();
        for written in shape.lengths {
            let length = Given::Expr(self.length(written)?);
            lengths.push(self.hidden_variable(unnamed(span), LENGTH, length, into)?);
        }
        let holder = self.holder(element, variable, &lengths, span, into)?;
        let first = self.held(holder, "first", span)?;
        let (ty, value) = if lengths.len() == 1 {
            let array = self.module.types.array(element, None);
            let pointer = ExprKind::Convert(first).value(self.module.types.pointer(array), span);
            let elements = ExprKind::Dereference(pointer).lvalue(array, span);
            (
                self.module.types.reference(array, Binds::Lvalue),
                Given::Expr(elements),
            )
        } else {
            let rank = Argument::Value(Type::INT, lengths.len() as u64);
            let mut parts = vec![Given::Expr(first)];
            for &length in &lengths[1..] {
                parts.push(Given::Expr(self.local_value(length, span)?));
            }
            let rows = self.library_type(ROWS, &[Argument::Type(element), rank], span)?;
            (rows, Given::List(parts, span))
        };
        let local = self.hidden_variable(name.clone(), ty, value, into)?;
        self.locals[local].holder = Some(holder);
        self.declare(name, declaration.path.order, Entity::Local(local))
    }

    fn holder(
        &mut self,
        element: Type,
        variable: &'a Variable,
        lengths: &[LocalId],
        span: Span,
        into: &mut Vec<Stmt>,
    ) -> Result<LocalId> {
        let mut elements = self.first_elements(element, variable.value.as_ref(), span)?;
        if lengths.len() > 1 && elements.listed_count > 1 {
            bail!(ErrorKind::Unsupported => span,
                "values for rows of variable length are not supported";
                "make the lengths `const`, or fill it in a loop");
        }
        let mut count = self.local_value(lengths[0], span)?;
        for &length in &lengths[1..] {
            let length = self.local_value(length, span)?;
            count = self.binary(BinaryOp::Arith(Arith::Mul), count, length, span)?;
        }
        elements
            .arguments
            .push(flag(self.types().needs_destroying(element)));
        let ty = self.library_type("__stack_array", &elements.arguments, span)?;
        let arguments = vec![
            Given::Expr(count),
            number(LENGTH, elements.listed_count, span),
        ];
        let value = Given::Expr(self.initialize_from(ty, arguments, span)?);
        let holder = self.hidden_variable(unnamed(span), ty, value, into)?;
        if let Some(listed) = elements.listed {
            let first = self.held(holder, "first", span)?;
            let pointer = first.ty;
            let first = self.converted(first, pointer)?;
            into.push(StmtKind::Expr(ExprKind::Place(first, listed).value(pointer, span)).at(span));
        }
        Ok(holder)
    }

    fn library_type(&mut self, name: &str, arguments: &[Argument], span: Span) -> Result<Type> {
        let template = self.library_entity(name, span)?;
        match self.instance_of(template, arguments, &Ident::new(name, span))? {
            Entity::Type(ty) => Ok(ty),
            _ => bail!(span, "`{name}` is a name that the library needs"; "give yours another"),
        }
    }

    fn held(&mut self, holder: LocalId, field: &str, span: Span) -> Result<Expr> {
        let object = self.local_value(holder, span)?;
        let Some(class) = self.types().class(object.ty) else {
            unreachable!("a holder is of a class");
        };
        self.field_of(object, class, &Ident::new(field, LIBRARY), span)
    }

    /// A field of the holder, if `written` names an array of variable length.
    fn measure(&mut self, written: &'a ast::Expr, field: &str) -> Result<Option<Expr>> {
        if let ast::ExprKind::Name(path) = &written.kind
            && let Ok(Some(Entity::Local(local))) = self.find_path(path, false)
            && let Some(holder) = self.locals[local].holder
        {
            let Ok(value) = self.held(holder, field, written.span) else {
                bail!(written.span,
                    "this array's length varies, and the lambda does not capture it";
                    "name it in the `[…]`, after `&`");
            };
            return self.converted(value, Type::SIZE).map(Some);
        }
        Ok(None)
    }

    pub(super) fn variable_length(&mut self, written: &'a ast::Expr) -> Result<Option<Expr>> {
        self.measure(written, "count")
    }

    /// For the operand of `sizeof`.
    pub(super) fn variable_size(&mut self, ty: &'a TypeExpr) -> Result<Option<Expr>> {
        match &ty.kind {
            TypeSyntax::Of(measured) => self.measure(measured, "bytes"),
            _ => Ok(None),
        }
    }

    pub(super) fn check_measurable(&self, ty: Type, span: Span) -> Result<()> {
        let template = self.template_of(ty).map(|it| self.templates[it.0].primary);
        if template.is_some_and(|it| &*it.name().text == ROWS) {
            bail!(ErrorKind::Unsupported => span,
                "the size of a row of variable length is not supported";
                "multiply the lengths by the size of an element");
        }
        Ok(())
    }
}
