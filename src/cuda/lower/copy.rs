//! Copying and zeroing the bytes of arrays and structs.

use super::*;
use crate::cuda::typed::TypeKind;
use std::rc::Rc;

/// The widest access that a GPU has.
const WIDEST: u32 = 16;

/// A number or a pointer, and its offset in an object.
type Leaf = (u32, Scalar);

pub struct Leaves {
    /// In order. None overlaps another, and there are none in padding.
    all: Vec<Leaf>,
    /// They were cut from the members of a union, or from bit-fields.
    are_cut: bool,
}

/// The widest unsigned type that fits at `offset`, before `end`, in an object of this alignment.
fn widest(offset: u32, end: u32, alignment: u32) -> Scalar {
    let fits =
        |ty: &Scalar| (offset | alignment).is_multiple_of(ty.size()) && offset + ty.size() <= end;
    [Scalar::U64, Scalar::U32, Scalar::U16]
        .into_iter()
        .find(fits)
        .unwrap_or(Scalar::U8)
}

fn cover(mut offset: u32, end: u32, alignment: u32, leaves: &mut Vec<Leaf>) {
    while offset < end {
        let ty = widest(offset, end, alignment);
        leaves.push((offset, ty));
        offset += ty.size();
    }
}

/// Cuts overlapping leaves at each other's ends, so that whichever was written is made of whole ones.
fn cut(overlapping: &[Leaf]) -> Vec<Leaf> {
    let mut edges = Vec::new();
    for &(offset, ty) in overlapping {
        edges.extend([(offset, 1), (offset + ty.size(), -1)]);
    }
    edges.sort_unstable();
    let (mut leaves, mut start, mut depth) = (Vec::new(), 0, 0);
    for (offset, step) in edges {
        if depth > 0 {
            cover(start, offset, WIDEST, &mut leaves);
        }
        (start, depth) = (offset, depth + step);
    }
    leaves
}

impl Lowerer<'_> {
    fn leaves_of(&mut self, ty: Type) -> Result<Rc<Leaves>> {
        if let Some(known) = self.leaves.get(&ty.bare()) {
            return Ok(known.clone());
        }
        let mut all = Vec::new();
        self.gather_leaves(ty, 0, &mut all)?;
        let are_cut = all
            .windows(2)
            .any(|pair| pair[0].0 + pair[0].1.size() > pair[1].0);
        let leaves = Rc::new(Leaves {
            all: if are_cut { cut(&all) } else { all },
            are_cut,
        });
        self.leaves.insert(ty.bare(), leaves.clone());
        Ok(leaves)
    }

    fn gather_leaves(&mut self, ty: Type, offset: u32, leaves: &mut Vec<Leaf>) -> Result<()> {
        let types = self.types;
        self.nested(Weight::Light, LIBRARY, |this| {
            if let TypeKind::Array(element, length) = types.kind(ty) {
                for index in 0..length.unwrap_or(0) {
                    this.gather_leaves(element, offset + index * types.size(element), leaves)?;
                }
            } else if let Some(layout) = types.layout(ty) {
                for field in &layout.fields {
                    let (ty, units) = field.bits.map_or((field.ty, 1), |bits| {
                        (Type::held_as(bits.unit), bits.units())
                    });
                    for unit in 0..units {
                        this.gather_leaves(
                            ty,
                            offset + field.offset + unit * types.size(ty),
                            leaves,
                        )?;
                    }
                }
            } else {
                leaves.push((offset, this.scalar(ty)));
            }
            Ok(())
        })
    }

    /// In the widest accesses that its alignment allows, as a GPU does. One local is copied to
    /// another field by field, since a GPU would keep both in registers.
    pub(super) fn copy(&mut self, target: Value, source: Value, span: Span) -> Result<()> {
        let (At::Memory(to), At::Memory(from)) = (target.at, source.at) else {
            self.keep_in_memory(target.ty);
            return Ok(());
        };
        let (leaves, alignment) = (self.leaves_of(target.ty)?, self.types.alignment(target.ty));
        let is_private = [target, source]
            .iter()
            .all(|&it| self.space_of(it) == Some(Space::Local));
        let is_padded =
            leaves.all.iter().map(|leaf| leaf.1.size()).sum::<u32>() < self.types.size(target.ty);
        let by_leaves = !leaves.are_cut && (is_private || is_padded && alignment < WIDEST);
        let bytes = alignment.min(WIDEST);
        for group in leaves
            .all
            .chunk_by(|a, b| !by_leaves && a.0 / bytes == b.0 / bytes)
        {
            let mark = self.next;
            self.nested(Weight::Light, span, |this| match *group {
                [(offset, ty)] => {
                    let part = |place: Place| {
                        Value::new(Type::held_as(ty), At::Memory(place.moved(offset.into())))
                    };
                    this.write(part(to), part(from), span).map(drop)
                }
                _ => {
                    this.copy_wide(to, from, group, bytes, span);
                    Ok(())
                }
            })?;
            self.next = mark;
        }
        Ok(())
    }

    fn copy_wide(&mut self, to: Place, from: Place, leaves: &[Leaf], bytes: u32, span: Span) {
        let start = leaves[0].0 / bytes * bytes;
        let (mut loaded, mut stored) = (Vec::new(), Vec::new());
        for &(offset, ty) in leaves {
            let reg = self.register(ty.bank());
            loaded.push((offset - start, ty, reg));
            stored.push((offset - start, ty, Operand::Reg(reg)));
        }
        let [to, from] = [to, from].map(|place| place.moved(start.into()));
        self.emit(
            Op::LoadWide {
                address: from.address,
                bytes,
                parts: loaded.into(),
            },
            span,
        );
        self.store(
            to,
            Op::StoreWide {
                address: to.address,
                bytes,
                parts: stored.into(),
            },
            span,
        );
    }

    /// Padding too, as `T{}` does.
    pub(super) fn zero(&mut self, target: Value, span: Span) -> Result<()> {
        let (leaves, bytes) = (self.leaves_of(target.ty)?, self.types.size(target.ty));
        let mut stores = Vec::new();
        for (index, &(offset, ty)) in leaves.all.iter().enumerate() {
            let end = leaves.all.get(index + 1).map_or(bytes, |next| next.0);
            if offset + ty.size() == end {
                stores.push((offset, ty));
            } else {
                cover(offset, end, self.types.alignment(target.ty), &mut stores);
            }
        }
        for (offset, ty) in stores {
            let part = target.part(Type::held_as(ty), offset.into(), None);
            self.nested(Weight::Light, span, |this| {
                this.write(part, Value::constant(ty, 0), span)
            })?;
        }
        Ok(())
    }
}
