//! Where the bases and the fields of a class lie, as the Itanium ABI has it, which nvcc follows.

use super::Checker;
use super::classes::Stage;
use super::scopes::{Entity, ScopeId};
use super::special_members::Facts;
use crate::cuda::ast::{Attributes, DeclKind, Ident, LIBRARY, Name, TemplateArgument, Variable};
use crate::cuda::typed::{Argument, Bits, ClassId, Field, Layout, Type, TypeKind};
use crate::cuda::{Result, basic};
use crate::diagnostic::{ErrorKind, Span, bail};
use crate::ir::Scalar;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A field as its name finds it.
#[derive(Clone, Copy)]
pub struct Member {
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<Bits>,
    pub is_mutable: bool,
}

/// A layout in the making.
pub struct Placing<'a> {
    pub layout: Layout,
    declarations: Vec<Option<&'a Variable>>,
    names: FxHashSet<Name>,
    /// Where the next field may start.
    next_bit: u64,
    /// An empty base takes a byte that a field may share.
    least_bytes: u32,
}

impl Placing<'_> {
    pub fn new(is_union: bool) -> Self {
        let layout = Layout {
            alignment: 1,
            is_union,
            is_empty: true,
            ..Layout::default()
        };
        Self {
            layout,
            declarations: Vec::new(),
            names: FxHashSet::default(),
            next_bit: 0,
            least_bytes: 1,
        }
    }

    fn start_bit(&self) -> u64 {
        if self.layout.is_union {
            0
        } else {
            self.next_bit
        }
    }
}

impl<'a> Checker<'a> {
    /// Of a class that is complete.
    pub(super) fn fields_of(&self, ty: Type) -> Rc<Layout> {
        self.types().layout(ty).cloned().unwrap_or_default()
    }

    pub(super) fn field_named(&mut self, class: ClassId, name: &Ident) -> Result<Option<Member>> {
        self.complete_class(class, name.span)?;
        Ok(self.classes[class].by_name.get(&name.text).copied())
    }

    pub(super) fn lay_out(&mut self, class: ClassId) -> Result<()> {
        let Some(syntax) = self.classes[class].syntax else {
            return Ok(());
        };
        let mut placing = Placing::new(syntax.is_union);
        self.place_bases(&mut placing, class, syntax.name.span)?;
        for member in &syntax.members {
            if let DeclKind::Variable(field) = &member.kind
                && !field.storage.is_static
            {
                self.place_declared(&mut placing, member.name(), field, &syntax.attributes)?;
            }
        }
        let asked = self.alignment_asked(&syntax.attributes.alignments)?;
        placing.layout.alignment = placing.layout.alignment.max(asked);
        self.finish_layout(class, placing)?;
        for member in &syntax.members {
            if let DeclKind::StaticAssert(holds) = &member.kind
                && let Err(error) = self.static_assertion(holds)
                && error.kind == ErrorKind::StaticAssert
            {
                return Err(error);
            }
        }
        Ok(())
    }

    pub(super) fn finish_layout(&mut self, class: ClassId, placing: Placing<'a>) -> Result<()> {
        let Placing {
            mut layout,
            declarations,
            next_bit,
            least_bytes,
            ..
        } = placing;
        let data_bytes = next_bit.div_ceil(8) as u32;
        layout.bytes = data_bytes
            .max(least_bytes)
            .next_multiple_of(layout.alignment);
        let mut kinds = Vec::new();
        if self.classes[class].virtuals.is_some() {
            kinds.push(None);
        }
        for (field, declaration) in layout.fields.iter().zip(&declarations) {
            if !self
                .types()
                .layout(field.ty)
                .is_some_and(|it| it.is_empty && field.is_base)
            {
                kinds.push(
                    self.types()
                        .sole_scalar(field.ty)
                        .filter(|_| field.bits.is_none()),
                );
            }
            self.name_field(
                class,
                field,
                declaration.is_some_and(|it| it.storage.is_mutable),
            );
        }
        layout.sole_scalar = kinds
            .first()
            .copied()
            .flatten()
            .filter(|&first| kinds.iter().all(|&kind| kind == Some(first)));
        if let Some(syntax) = self.classes[class]
            .syntax
            .filter(|it| it.name.span == LIBRARY)
        {
            match &*syntax.name.text {
                "__half" => layout.sole_scalar = Some(Scalar::F16),
                "__nv_bfloat16" => layout.sole_scalar = Some(Scalar::Bf16),
                _ => {}
            }
        }
        self.classes[class].fields = declarations;
        let facts = self.facts_of(class, &mut layout)?;
        // What is derived from a class that C could not have written may use the padding at its end.
        let data_bytes = if facts.is_plain_data {
            layout.bytes
        } else {
            data_bytes
        };
        self.classes[class].facts = Facts {
            data_bytes,
            ..facts
        };
        self.classes[class].stage = Stage::Complete;
        self.module.types.classes[class].layout = Some(Rc::new(layout));
        Ok(())
    }

    fn name_field(&mut self, class: ClassId, field: &Field, is_mutable: bool) {
        if !field.name.is_empty() {
            let member = Member {
                ty: field.ty,
                offset: field.offset,
                bits: field.bits,
                is_mutable,
            };
            self.classes[class]
                .by_name
                .insert(field.name.clone(), member);
        } else if let Some(inner) = self.types().class(field.ty).filter(|_| !field.is_base) {
            for (name, member) in self.classes[inner].by_name.clone() {
                self.classes[class].by_name.insert(
                    name,
                    Member {
                        offset: member.offset + field.offset,
                        ..member
                    },
                );
            }
        }
    }

    /// The pointer to a table of virtual functions comes first, or else the base that has one.
    fn place_bases(&mut self, placing: &mut Placing<'a>, class: ClassId, span: Span) -> Result<()> {
        self.find_virtuals(class, span)?;
        let primary = self.classes[class].virtuals.as_ref().map(|it| it.primary);
        match primary {
            Some(Some(base)) => self.place_base(placing, base, span)?,
            Some(None) => {
                placing.next_bit = 64;
                placing.layout.alignment = 8;
                placing.layout.is_empty = false;
            }
            None => {}
        }
        let mut first = placing.layout.fields.pop();
        for base in self.classes[class].bases.clone() {
            match first.take_if(|_| primary == Some(Some(base.class))) {
                Some(field) => placing.layout.fields.push(field),
                None => self.place_base(placing, base.class, span)?,
            }
        }
        Ok(())
    }

    fn place_base(&mut self, placing: &mut Placing<'a>, base: ClassId, span: Span) -> Result<()> {
        let ty = self.classes[base].ty;
        let bytes = self.size_of(ty, span)?;
        let Layout {
            alignment,
            is_empty,
            ..
        } = *self.fields_of(ty);
        let start = if is_empty {
            0
        } else {
            placing.next_bit.div_ceil(8) as u32
        };
        let offset = self.apart_from_empty_bases(placing, ty, start.next_multiple_of(alignment))?;
        if !is_empty {
            placing.next_bit = 8 * u64::from(self.within_limit(
                u64::from(offset) + u64::from(self.classes[base].facts.data_bytes),
                span,
            )?);
        }
        placing.least_bytes = placing.least_bytes.max(offset + bytes);
        placing.layout.is_empty &= is_empty;
        placing.layout.alignment = placing.layout.alignment.max(alignment);
        placing.layout.fields.push(Field {
            name: Name::default(),
            ty,
            offset,
            bits: None,
            is_base: true,
        });
        placing.declarations.push(None);
        Ok(())
    }

    /// Two objects of one type never share an address, even if they are empty.
    fn apart_from_empty_bases(
        &mut self,
        placing: &Placing,
        ty: Type,
        mut offset: u32,
    ) -> Result<u32> {
        let Some(class) = self.types().class(self.types().innermost_element(ty)) else {
            return Ok(offset);
        };
        for field in placing
            .layout
            .fields
            .iter()
            .take_while(|field| field.is_base)
        {
            if field.offset != offset || !self.fields_of(field.ty).is_empty {
                continue;
            }
            for (own, _) in self.lineage(class, self.nesting.place)? {
                if self.derivation(field.ty, self.classes[own].ty)?.is_some() {
                    offset += self.types().alignment(ty);
                    break;
                }
            }
        }
        Ok(offset)
    }

    fn place_declared(
        &mut self,
        placing: &mut Placing<'a>,
        name: &Ident,
        field: &'a Variable,
        class: &Attributes,
    ) -> Result<()> {
        if !name.text.is_empty() && !placing.names.insert(name.text.clone()) {
            bail!(name.span, "this struct already has a field `{}`", name.text; "rename one of the two");
        }
        let ty = self.resolve(&field.ty)?;
        let is_open_ended = matches!(self.types().kind(ty), TypeKind::Array(_, None));
        self.size_of(
            if is_open_ended {
                self.types().innermost_element(ty)
            } else {
                ty
            },
            name.span,
        )?;
        let natural = self.types().alignment(ty);
        let packing = field
            .attributes
            .packing
            .or(class.packing)
            .filter(|&most| most < natural || field.bits.is_some());
        if packing.is_some()
            && (field.bits.is_some()
                || self.types().scalar(ty).is_none()
                || self.types().is_reference(ty)
                || natural > 8)
        {
            bail!(ErrorKind::Unsupported => name.span, "only numbers and pointers can be packed, and `{}` would not be aligned", name.text; "remove the packing, or make it an array of `unsigned char`");
        }
        if let Some(width) = &field.bits {
            let width = self.constant_integer(width, "a bit-field's width", "use a number")?;
            self.place_bits(placing, name, ty, width)?;
        } else {
            let asked = self.alignment_asked(&field.attributes.alignments)?;
            let alignment = packing.unwrap_or(natural).max(asked);
            self.place_field(placing, name, ty, alignment)?;
            if let Some(placed) = placing
                .layout
                .fields
                .last_mut()
                .filter(|_| alignment < natural)
            {
                let unit = [Scalar::U8, Scalar::U16, Scalar::U32][alignment.ilog2() as usize];
                placed.bits = Some(Bits {
                    unit,
                    shift: 0,
                    width: 8 * natural as u8,
                    is_signed: false,
                });
            }
        }
        placing
            .declarations
            .resize(placing.layout.fields.len(), Some(field));
        Ok(())
    }

    pub(super) fn place_hidden(
        &mut self,
        placing: &mut Placing<'a>,
        name: &Ident,
        ty: Type,
    ) -> Result<u32> {
        self.size_of(ty, name.span)?;
        let offset = self.place_field(placing, name, ty, self.types().alignment(ty))?;
        placing.declarations.push(None);
        Ok(offset)
    }

    fn place_field(
        &mut self,
        placing: &mut Placing<'a>,
        name: &Ident,
        ty: Type,
        alignment: u32,
    ) -> Result<u32> {
        let start = (placing.start_bit().div_ceil(8) as u32).next_multiple_of(alignment);
        let offset = self.apart_from_empty_bases(placing, ty, start)?;
        let end = self.within_limit(
            u64::from(offset) + u64::from(self.types().size(ty)),
            name.span,
        )?;
        placing.next_bit = placing.next_bit.max(8 * u64::from(end));
        placing.layout.is_empty = false;
        placing.layout.alignment = placing.layout.alignment.max(alignment);
        placing.layout.fields.push(Field {
            name: name.text.clone(),
            ty,
            offset,
            bits: None,
            is_base: false,
        });
        Ok(offset)
    }

    fn place_bits(
        &mut self,
        placing: &mut Placing<'a>,
        name: &Ident,
        ty: Type,
        width: i128,
    ) -> Result<()> {
        let room = 8 * u64::from(self.types().size(ty));
        let least = i128::from(!name.text.is_empty());
        if !self.is_integer_or_enum(ty) || !(least..=room.into()).contains(&width) {
            bail!(name.span, "{} cannot be a bit-field of {width} bits", self.described(ty);
                "a bit-field is a whole number, no wider than its type");
        }
        let (width, mut start) = (width as u64, placing.start_bit());
        if width == 0 || start % room + width > room {
            start = start.next_multiple_of(room);
        }
        placing.next_bit = placing.next_bit.max(start + width);
        placing.layout.is_empty &= width == 0;
        if name.text.is_empty() {
            return Ok(());
        }
        // The narrowest unit that holds it, so that its neighbours are touched as little as can be.
        let holds = |unit: &Scalar| {
            start % (8 * u64::from(unit.size())) + width <= 8 * u64::from(unit.size())
        };
        let unit = [Scalar::U8, Scalar::U16, Scalar::U32]
            .into_iter()
            .find(holds)
            .unwrap_or(Scalar::U64);
        let shift = start % (8 * u64::from(unit.size()));
        let bits = Some(Bits {
            unit,
            shift: shift as u8,
            width: width as u8,
            is_signed: match self.types().kind(ty) {
                TypeKind::Enum(id) => self.types().enums[id].underlying.scalar(),
                _ => self.types().scalar(ty),
            }
            .is_some_and(Scalar::is_signed),
        });
        placing.layout.alignment = placing.layout.alignment.max(room as u32 / 8);
        placing.layout.fields.push(Field {
            name: name.text.clone(),
            ty,
            offset: ((start - shift) / 8) as u32,
            bits,
            is_base: false,
        });
        Ok(())
    }

    pub(super) fn alignment_asked(&mut self, written: &'a [TemplateArgument]) -> Result<u32> {
        const MOST: u64 = 4096;
        let (mut most, span) = (1, self.nesting.place);
        for argument in self.template_arguments(written)? {
            most = most.max(match argument {
                Argument::Type(ty) => self.size_of(ty, span).map(|_| self.types().alignment(ty))?,
                Argument::Value(_, bits @ 0..=MOST) if bits.count_ones() <= 1 => bits as u32,
                _ => bail!(span, "an alignment is a power of two, up to 4,096"; "use 4, 8 or 16"),
            });
        }
        Ok(most)
    }

    /// `float4` and its like.
    pub(super) fn vector_type(&mut self, name: &Name) -> Result<Option<Type>> {
        let Some((element, length)) = basic::vector(name) else {
            return Ok(None);
        };
        if let Some(&known) = self.bare_classes.get(name) {
            return Ok(Some(known));
        }
        let span = self.nesting.place;
        let class = self.new_class(name.clone(), None, ScopeId::GLOBAL, span)?;
        let mut placing = Placing::new(false);
        for field in ["x", "y", "z", "w"].into_iter().take(length as usize) {
            let field = Ident::new(field, span);
            self.place_hidden(&mut placing, &field, Type::of(element))?;
            self.bind(self.classes[class].scope, &field.text, Entity::Field(class));
        }
        if length != 3 {
            placing.layout.alignment = (length * placing.layout.alignment).min(16);
        }
        self.bare_classes
            .insert(name.clone(), self.classes[class].ty);
        self.finish_layout(class, placing)?;
        Ok(Some(self.classes[class].ty))
    }

    pub(super) fn is_vector_named(&self, ty: Type, name: &str) -> bool {
        self.bare_classes.get(name) == Some(&ty.bare())
    }
}
