//! Types. Each is kept once, so two are the same if their handles are.

use super::{Arena, ClassId, EnumId, FunctionId, Id, ListId, TemplateId};
use crate::cuda::ast::{Binds, Name};
use crate::cuda::basic::Basic;
use crate::ir::Scalar;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers(u8);

impl Qualifiers {
    pub const NONE: Self = Self(0);
    pub const CONST: Self = Self(1);
    pub const VOLATILE: Self = Self(2);

    pub fn new(is_const: bool, is_volatile: bool) -> Self {
        Self(u8::from(is_const) | u8::from(is_volatile) << 1)
    }

    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// An index into [`Types`], above two bits of qualifiers. Those of an array are its elements'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(u32);

impl Type {
    pub const VOID: Self = Self::of(Basic::Void);
    pub const NULL: Self = Self::of(Basic::Null);
    pub const BOOL: Self = Self::of(Basic::Bool);
    pub const INT: Self = Self::of(Basic::Int);
    pub const UINT: Self = Self::of(Basic::UInt);
    pub const SIZE: Self = Self::of(Basic::ULong);

    pub const fn of(basic: Basic) -> Self {
        Self((basic as u32) << 2)
    }

    pub fn held_as(scalar: Scalar) -> Self {
        Self::of(Basic::of(scalar))
    }

    pub fn basic(self) -> Option<Basic> {
        Basic::ALL.get(self.0 as usize >> 2).copied()
    }

    pub fn bare(self) -> Self {
        Self(self.0 & !3)
    }

    pub fn qualifiers(self) -> Qualifiers {
        Qualifiers(self.0 as u8 & 3)
    }

    /// For an object's type. [`Types::qualified`] takes any.
    pub fn with(self, more: Qualifiers) -> Self {
        Self(self.0 | u32::from(more.0))
    }

    pub fn is_const(self) -> bool {
        self.qualifiers().includes(Qualifiers::CONST)
    }

    pub fn is_volatile(self) -> bool {
        self.qualifiers().includes(Qualifiers::VOLATILE)
    }

    pub fn is_void(self) -> bool {
        self.bare() == Self::VOID
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Basic(Basic),
    Pointer(Type),
    Reference(Type, Binds),
    /// The length is absent in `extern __shared__ int s[]`.
    Array(Type, Option<u32>),
    /// What it returns, and its parameters.
    Function(Type, ListId),
    Class(ClassId),
    Enum(EnumId),

    // The rest stand only in the patterns that template arguments are deduced from.
    /// The template parameter of this index, whether it takes a type, a value or a template.
    Parameter(u32),
    /// Depends on the parameters in a way that says nothing about them.
    Opaque,
    /// A template, and then its arguments.
    Instance(ListId),
    /// An array whose length is a parameter, or opaque.
    Rows(Type, Type),
    Expansion(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Type(Type),
    Value(Type, u64),
    Template(TemplateId),
    Pack(ListId),
    /// The functions of a name, by the checker's index, until the parameter has chosen one.
    Overloads(usize),
}

#[derive(Debug)]
pub struct Class {
    /// With its template arguments.
    pub name: Name,
    pub is_closure: bool,
    /// Absent until something needs it.
    pub layout: Option<Rc<Layout>>,
    /// The body of its own destructor. Those of its parts run after that, last first.
    pub destructor: Option<FunctionId>,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub bytes: u32,
    pub alignment: u32,
    /// Its bases, and then its fields.
    pub fields: Vec<Field>,
    pub is_union: bool,
    pub is_empty: bool,
    /// A copy of it is a copy of its bytes.
    pub copies_plainly: bool,
    /// It, or a part of it, has a destructor.
    pub needs_destroying: bool,
    /// The one scalar type that it is made of, if there is just one.
    pub sole_scalar: Option<Scalar>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty for a base, and for a struct or a union whose fields count as the outer one's.
    pub name: Name,
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<Bits>,
    pub is_base: bool,
}

/// Where a bit-field lies in the unit at its offset. A packed field that is not aligned fills several units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub unit: Scalar,
    pub shift: u8,
    pub width: u8,
    pub is_signed: bool,
}

impl Bits {
    pub fn units(self) -> u32 {
        u32::from(self.width).div_ceil(8 * self.unit.size())
    }

    pub fn is_packed(self) -> bool {
        self.units() > 1
    }

    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width) << self.shift
    }
}

#[derive(Debug)]
pub struct Enum {
    pub name: Name,
    pub is_scoped: bool,
    pub is_fixed: bool,
    pub underlying: Basic,
    /// What it computes as.
    pub promoted: Basic,
}

struct Known {
    kind: TypeKind,
    is_dependent: bool,
    /// How many types are nested in it.
    depth: u32,
}

pub struct Types {
    known: Vec<Known>,
    by_kind: FxHashMap<TypeKind, Type>,
    lists: Arena<ListId, Rc<[Argument]>>,
    by_list: FxHashMap<Rc<[Argument]>, ListId>,
    pub classes: Arena<ClassId, Class>,
    pub enums: Arena<EnumId, Enum>,
}

impl Default for Types {
    fn default() -> Self {
        let basic = |basic| Known {
            kind: TypeKind::Basic(basic),
            is_dependent: false,
            depth: 0,
        };
        Self {
            known: Basic::ALL.map(basic).into(),
            by_kind: FxHashMap::default(),
            lists: Arena::default(),
            by_list: FxHashMap::default(),
            classes: Arena::default(),
            enums: Arena::default(),
        }
    }
}

impl Types {
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        if let Some(&ty) = self.by_kind.get(&kind) {
            return ty;
        }
        let (is_dependent, depth) = match kind {
            TypeKind::Basic(basic) => return Type::of(basic),
            TypeKind::Class(_) | TypeKind::Enum(_) => (false, 0),
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner, _)
            | TypeKind::Array(inner, _) => (self.is_dependent(inner), self.depth(inner) + 1),
            TypeKind::Function(returns, list) => {
                let is_dependent =
                    self.is_dependent(returns) || self.any_dependent(&self.lists[list]);
                (
                    is_dependent,
                    self.depth(returns).max(self.deepest(list)) + 1,
                )
            }
            TypeKind::Parameter(_) | TypeKind::Opaque => (true, 0),
            TypeKind::Instance(list) => (true, self.deepest(list) + 1),
            TypeKind::Rows(inner, _) | TypeKind::Expansion(inner) => (true, self.depth(inner) + 1),
        };
        let ty = Type((self.known.len() as u32) << 2);
        self.known.push(Known {
            kind,
            is_dependent,
            depth,
        });
        self.by_kind.insert(kind, ty);
        ty
    }

    pub fn list_of(&mut self, arguments: &[Argument]) -> ListId {
        if let Some(&list) = self.by_list.get(arguments) {
            return list;
        }
        let shared: Rc<[Argument]> = arguments.into();
        self.by_list
            .insert(shared.clone(), ListId::new(self.lists.count()));
        self.lists.add(shared)
    }

    pub fn list(&self, list: ListId) -> Rc<[Argument]> {
        self.lists[list].clone()
    }

    pub fn types_in(&self, list: ListId) -> Vec<Type> {
        let mut types = Vec::new();
        for argument in &*self.lists[list] {
            if let Argument::Type(ty) = *argument {
                types.push(ty);
            }
        }
        types
    }

    fn deepest(&self, list: ListId) -> u32 {
        self.types_in(list)
            .into_iter()
            .map(|ty| self.depth(ty))
            .max()
            .unwrap_or(0)
    }

    pub fn kind(&self, ty: Type) -> TypeKind {
        self.known[ty.0 as usize >> 2].kind
    }

    pub fn depth(&self, ty: Type) -> u32 {
        self.known[ty.0 as usize >> 2].depth
    }

    pub fn is_dependent(&self, ty: Type) -> bool {
        self.known[ty.0 as usize >> 2].is_dependent
    }

    pub fn any_dependent(&self, arguments: &[Argument]) -> bool {
        arguments
            .iter()
            .any(|argument| matches!(*argument, Argument::Type(ty) if self.is_dependent(ty)))
    }

    /// References and functions cannot be qualified.
    pub fn qualified(&self, ty: Type, more: Qualifiers) -> Type {
        match self.kind(ty) {
            TypeKind::Reference(..) | TypeKind::Function(..) => ty,
            _ => ty.with(more),
        }
    }

    pub fn pointer(&mut self, to: Type) -> Type {
        self.intern(TypeKind::Pointer(to))
    }

    /// A reference to a reference collapses.
    pub fn reference(&mut self, to: Type, binds: Binds) -> Type {
        match self.kind(to) {
            TypeKind::Reference(inner, _) if binds == Binds::Lvalue => {
                self.intern(TypeKind::Reference(inner, binds))
            }
            TypeKind::Reference(..) => to,
            _ => self.intern(TypeKind::Reference(to, binds)),
        }
    }

    pub fn array(&mut self, element: Type, length: Option<u32>) -> Type {
        self.intern(TypeKind::Array(element.bare(), length))
            .with(element.qualifiers())
    }

    pub fn function(&mut self, returns: Type, parameters: &[Type]) -> Type {
        let parameters: Vec<Argument> = parameters.iter().copied().map(Argument::Type).collect();
        let list = self.list_of(&parameters);
        self.intern(TypeKind::Function(returns, list))
    }

    /// The type of its value: an array or a function is a pointer, and qualifiers are gone.
    pub fn decayed(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Array(element, _) | TypeKind::Rows(element, _) => {
                self.pointer(element.with(ty.qualifiers()))
            }
            TypeKind::Function(..) => self.pointer(ty),
            _ => ty.bare(),
        }
    }

    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Pointer(to) => Some(to),
            _ => None,
        }
    }

    pub fn element(&self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Array(element, _) => Some(element.with(ty.qualifiers())),
            _ => None,
        }
    }

    /// What it points to, or is an array of.
    pub fn inner(&self, ty: Type) -> Option<Type> {
        self.pointee(ty).or(self.element(ty))
    }

    /// Itself, or the element of an array of any rank.
    pub fn innermost_element(&self, mut ty: Type) -> Type {
        while let Some(element) = self.element(ty) {
            ty = element;
        }
        ty
    }

    /// What it refers to, or else itself.
    pub fn referred(&self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Reference(to, _) => to,
            _ => ty,
        }
    }

    pub fn class(&self, ty: Type) -> Option<ClassId> {
        match self.kind(ty) {
            TypeKind::Class(class) => Some(class),
            _ => None,
        }
    }

    pub fn is_class(&self, ty: Type) -> bool {
        self.class(ty).is_some()
    }

    pub fn is_closure(&self, ty: Type) -> bool {
        self.class(ty)
            .is_some_and(|class| self.classes[class].is_closure)
    }

    pub fn is_array(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Array(..))
    }

    /// Whether it is an array or a class, which no register can hold.
    pub fn is_object(&self, ty: Type) -> bool {
        self.scalar(ty).is_none() && !ty.is_void()
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        self.pointee(ty).is_some()
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Reference(..))
    }

    pub fn is_function(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Function(..))
    }

    /// How a register holds it, if one can. A reference or a function is held as its address.
    pub fn scalar(&self, ty: Type) -> Option<Scalar> {
        match self.kind(ty) {
            TypeKind::Basic(basic) => basic.scalar(),
            TypeKind::Pointer(_) | TypeKind::Reference(..) | TypeKind::Function(..) => {
                Some(Scalar::U64)
            }
            TypeKind::Enum(id) if self.enums[id].is_fixed => self.enums[id].underlying.scalar(),
            TypeKind::Enum(id) => self.enums[id].promoted.scalar(),
            _ => None,
        }
    }

    pub fn layout(&self, ty: Type) -> Option<&Rc<Layout>> {
        self.classes[self.class(ty)?].layout.as_ref()
    }

    /// Absent for a type that is not complete.
    pub fn bytes(&self, ty: Type) -> Option<u64> {
        match self.kind(ty) {
            TypeKind::Basic(Basic::LongDouble) => Some(16),
            TypeKind::Array(element, length) => {
                Some(self.bytes(element)?.saturating_mul(length?.into()))
            }
            TypeKind::Class(_) => Some(self.layout(ty)?.bytes.into()),
            TypeKind::Function(..) => None,
            _ => Some(self.scalar(ty)?.size().into()),
        }
    }

    /// Of a type that is known to be complete, and within the limit.
    pub fn size(&self, ty: Type) -> u32 {
        self.bytes(ty).unwrap_or(0) as u32
    }

    pub fn alignment(&self, ty: Type) -> u32 {
        let ty = self.innermost_element(ty);
        self.layout(ty)
            .map_or(self.size(ty).max(1), |layout| layout.alignment)
    }

    /// The one scalar type that it is made of, if there is just one.
    pub fn sole_scalar(&self, ty: Type) -> Option<Scalar> {
        match self.innermost_element(ty) {
            ty if ty.is_void() => Some(Scalar::U8),
            ty => self.scalar(ty).or_else(|| self.layout(ty)?.sole_scalar),
        }
    }

    /// The one number that it is to a user: also a `__half`, which is a struct to the compiler.
    pub fn number(&self, ty: Type) -> Option<Scalar> {
        let Some(layout) = self.layout(ty) else {
            return self.scalar(ty);
        };
        let [only] = &layout.fields[..] else {
            return None;
        };
        let is_narrow = only.ty == Type::of(Basic::UShort);
        layout.sole_scalar.filter(|it| is_narrow && it.is_float())
    }

    pub fn needs_destroying(&self, ty: Type) -> bool {
        self.layout(self.innermost_element(ty))
            .is_some_and(|layout| layout.needs_destroying)
    }

    /// Whether a program can tell one object of it from a copy, so that none may be made unasked.
    pub fn has_identity(&self, ty: Type) -> bool {
        self.layout(ty)
            .is_some_and(|layout| layout.needs_destroying || !layout.copies_plainly)
    }
}
