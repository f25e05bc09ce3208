//! Giving arrays and structs their first values.

use super::*;
use crate::ir::{Address, pointer};

pub(super) fn known_early(value: Value, span: Span) -> Result<Value> {
    if !value.is_constant() {
        bail!(span, "this value must be known before the kernel runs"; "use numbers, macros and constants only");
    }
    Ok(value)
}

fn is_text_for(ty: &Type, given: &Expr) -> bool {
    let is_char = |element: &Type| matches!(element, Type::Scalar(Scalar::I8 | Scalar::U8));
    matches!((ty, &given.kind), (Type::Array(element, _), ExprKind::Text(_)) if is_char(element))
}

impl<'a> Lowerer<'a> {
    /// A value of type `ty` from an expression or from braces.
    pub(super) fn value_of(&mut self, ty: &Type, given: &'a Expr) -> Result<Value> {
        match (&given.kind, ty.scalar()) {
            (ExprKind::List(items), Some(_)) => match &items[..] {
                [] => Ok(Value::new(ty.clone(), Location::Constant(0))),
                [only] => self.value_of(ty, only),
                _ => {
                    bail!(given.span, "{ty:#} holds one value, not {}", items.len(); "for several, declare an array")
                }
            },
            (ExprKind::List(_), None) => {
                let built = self.temporary(ty.clone(), given.span)?;
                self.initialize(&built, given).map(|()| built)
            }
            _ => self
                .expr(given)
                .and_then(|value| self.convert(value, ty, given.span)),
        }
    }

    pub(super) fn initialize(&mut self, target: &Value, given: &'a Expr) -> Result<()> {
        let (mark, span) = (self.next, given.span);
        match &given.kind {
            ExprKind::Text(bytes) if is_text_for(&target.ty, given) => {
                self.initialize_text(target, bytes, span)?
            }
            ExprKind::List(items) if target.ty.scalar().is_none() => match &items[..] {
                [only] if is_text_for(&target.ty, only) => self.initialize(target, only)?,
                _ if self.has_constructor(&target.ty) => {
                    let mut arguments = self.arguments(items)?;
                    match arguments.pop_if(|only| items.len() == 1 && only.ty == target.ty) {
                        Some(same) => _ = self.write(target, same, span)?,
                        None => self.construct(target, arguments, span)?,
                    }
                }
                [only] if self.initialize_whole(target, only)? => {}
                _ => {
                    let mut items = &items[..];
                    self.fill(target, &mut items, span)?;
                    if let Some(extra) = items.first() {
                        bail!(extra.span, "there are more values here than {:#} holds", target.ty; "remove some, or make it longer");
                    }
                }
            },
            _ if matches!(target.ty, Type::Array(..)) => {
                bail!(span, "an array gets its values in braces"; "write them as `{{1, 2, 3}}`")
            }
            _ => {
                let value = self.value_of(&target.ty, given)?;
                self.write(target, value, span)?;
            }
        }
        self.next = mark;
        Ok(())
    }

    /// Copies `given` if it is such a struct itself, or converts to one. It is lowered only once, then.
    fn initialize_whole(&mut self, target: &Value, given: &'a Expr) -> Result<bool> {
        if !target.ty.is_struct()
            || matches!(given.kind, ExprKind::List(_) | ExprKind::Designated(..))
        {
            return Ok(false);
        }
        let before = self.checkpoint();
        let value = self.expr(given)?;
        if value.ty == target.ty || self.conversion(&value, &target.ty)?.is_some() {
            return self.write(target, value, given.span).map(|_| true);
        }
        self.roll_back(before);
        Ok(false)
    }

    /// A field's default sees the names of its struct.
    fn initialize_field(&mut self, whole: &Value, part: &Value, default: &'a Expr) -> Result<()> {
        let owner = whole.ty.struct_index();
        self.in_frame_of(owner, |this| {
            this.frame.this = Some(whole.clone());
            this.initialize(part, default)
        })
    }

    /// Whether `given` is a struct of this very type, not the value of its first field.
    fn is_whole(&mut self, ty: &Type, given: &'a Expr) -> Result<bool> {
        let possible = ty.is_struct() && !matches!(given.kind, ExprKind::List(_));
        Ok(possible && self.preview(given)?.ty == *ty)
    }

    /// The `index`th element or field, with the default that its struct gives it.
    fn nth_part(
        &self,
        whole: &Value,
        index: u32,
        span: Span,
    ) -> Result<Option<(Value, Option<&'a Expr>)>> {
        Ok(match &whole.ty {
            Type::Array(element, Some(length)) if index < *length => Some((
                whole.part((**element).clone(), index * self.size_of(element, span)?),
                None,
            )),
            Type::Struct(layout, _) => {
                let field = self.structs[*layout]
                    .fields
                    .iter()
                    .filter(|field| !field.is_alias)
                    .nth(index as usize);
                field.map(|field| (whole.part(field.ty.clone(), field.offset), field.default))
            }
            _ => None,
        })
    }

    /// Takes values for each part of `target` in turn. Inner braces may be left out, as in C.
    fn fill(&mut self, target: &Value, items: &mut &'a [Expr], span: Span) -> Result<()> {
        let mut index = 0;
        while let Some((part, default)) = self.nth_part(target, index, span)? {
            index += 1;
            let is_scalar = part.ty.scalar().is_some();
            let item = items.first();
            let designated = item.and_then(|item| match &item.kind {
                ExprKind::Designated(name, value) => Some((self.field(target, name), value)),
                _ => None,
            });
            let is_this = |field: &Value| matches!((field.place, part.place), (Location::Memory(a), Location::Memory(b)) if a.offset == b.offset);
            if let Some((_, value)) = designated
                .as_ref()
                .filter(|it| it.0.as_ref().is_some_and(is_this))
            {
                *items = &items[1..];
                self.initialize(&part, value)?;
                continue;
            }
            match (item.filter(|_| designated.is_none()), default) {
                // What lasts the whole run starts as zero.
                (None, _) if self.filling.is_some() && matches!(target.ty, Type::Array(..)) => {
                    break;
                }
                (None, Some(default)) => self.initialize_field(target, &part, default)?,
                (None, None) if self.has_constructor(&part.ty) => {
                    self.construct(&part, Vec::new(), span)?
                }
                (None, None) if is_scalar => {
                    let one = matches!(&target.ty, Type::Struct(_, name) if &**name == "dim3");
                    self.write_part(
                        &part,
                        Value::new(part.ty.clone(), Location::Constant(one.into())),
                        span,
                    )?;
                }
                (Some(item), _)
                    if is_scalar
                        || matches!(item.kind, ExprKind::List(_))
                        || is_text_for(&part.ty, item)
                        || self.has_constructor(&part.ty)
                        || self.is_whole(&part.ty, item)? =>
                {
                    *items = &items[1..];
                    self.initialize(&part, item)?;
                }
                (item, _) => {
                    let items = if item.is_some() {
                        &mut *items
                    } else {
                        &mut &[][..]
                    };
                    self.guarded(span, |this| this.fill(&part, items, span))?
                }
            }
        }
        Ok(())
    }

    fn initialize_text(&mut self, target: &Value, bytes: &[u8], span: Span) -> Result<()> {
        let length = self.size_of(&target.ty, span)? as usize;
        if bytes.len() >= length {
            bail!(span, "this text needs {} elements, with its closing zero, and the array has {length}", bytes.len() + 1; "make the array longer");
        }
        for index in 0..if self.filling.is_some() {
            bytes.len()
        } else {
            length
        } {
            let byte = Value::constant(Scalar::U8, bytes.get(index).map_or(0, |&byte| byte.into()));
            self.write_part(&target.part(byte.ty.clone(), index as u32), byte, span)?;
        }
        Ok(())
    }

    /// For a variable declared without a value: only constructors and fields' defaults run.
    pub(super) fn initialize_by_default(&mut self, target: &Value, span: Span) -> Result<()> {
        if self.has_constructor(&target.ty) {
            return self.construct(target, Vec::new(), span);
        }
        if matches!(&target.ty, Type::Struct(_, name) if &**name == "dim3") {
            return self.fill(target, &mut &[][..], span);
        }
        self.initialize_parts_by_default(target, span)
    }

    pub(super) fn initialize_parts_by_default(&mut self, target: &Value, span: Span) -> Result<()> {
        let mut index = 0;
        let base = target
            .ty
            .struct_index()
            .and_then(|own| self.structs[own].base.clone());
        if let Some(base @ Type::Struct(parent, _)) = base {
            self.guarded(span, |this| {
                this.initialize_by_default(&target.clone().typed(base), span)
            })?;
            index = self.structs[parent].fields.len() as u32;
        }
        while let Some((part, default)) = self.nth_part(target, index, span)? {
            index += 1;
            match default {
                Some(default) => self.initialize_field(target, &part, default)?,
                None if part.ty.scalar().is_none() => {
                    self.guarded(span, |this| this.initialize_by_default(&part, span))?
                }
                None if matches!(target.ty, Type::Array(..)) => break,
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn implied_length(&mut self, element: &Type, given: &'a Expr) -> Result<u32> {
        let length = match &given.kind {
            ExprKind::Text(bytes) => bytes.len() as u32 + 1,
            ExprKind::List(items) => match (&items[..], self.sole_scalar(element)) {
                ([only], _)
                    if matches!((&only.kind, element), (ExprKind::Text(_), Type::Scalar(_))) =>
                {
                    self.implied_length(element, only)?
                }
                ([first, ..], Some(scalar))
                    if !matches!(first.kind, ExprKind::List(_) | ExprKind::Text(_))
                        && !self.is_whole(element, first)? =>
                {
                    (items.len() as u32)
                        .div_ceil(self.size_of(element, given.span)? / scalar.size())
                }
                _ => items.len() as u32,
            },
            _ => 1,
        };
        Ok(length.max(1))
    }

    /// A store into the region that is being filled becomes part of its initial bytes.
    pub(super) fn write_initial(
        &mut self,
        address: Address,
        ty: Scalar,
        value: &Value,
        span: Span,
    ) -> Result<()> {
        let target = self
            .constant_bits(address.base)
            .map(|base| pointer::split(base.wrapping_add_signed(address.offset)));
        let inside = |&(region, offset): &(usize, i64)| {
            Some(region) == self.filling
                && (0..=i64::from(self.program.regions[region].bytes) - i64::from(ty.size()))
                    .contains(&offset)
        };
        let (Location::Constant(bits), Some((region, offset))) =
            (value.place, target.filter(inside))
        else {
            return known_early(Value::void(), span).map(drop);
        };
        let (initial, range) = (
            &mut self.program.regions[region].initial,
            offset as usize..(offset + i64::from(ty.size())) as usize,
        );
        initial.resize(initial.len().max(range.end), 0);
        initial[range].copy_from_slice(&bits.to_le_bytes()[..ty.size() as usize]);
        Ok(())
    }
}
