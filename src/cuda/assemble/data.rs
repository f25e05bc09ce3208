//! Globals, the objects of frames, and how each type is shown.

use super::Assembler;
use crate::bytecode::{Form, Global, Object, Op, Register, address};
use crate::cuda::typed::{GlobalId, Id, Type, TypeKind};
use crate::ir::{Scalar, Space, pointer};
use std::rc::Rc;

impl Assembler<'_> {
    pub(super) fn form(&mut self, ty: Type) -> Rc<Form> {
        if let Some(form) = self.forms.get(&ty.bare()) {
            return form.clone();
        }
        // A struct may hold a vector of its own type, whose elements are then not shown.
        let unseen = Rc::new(Form::Struct(Vec::new()));
        self.forms.insert(ty.bare(), unseen);
        let form = Rc::new(match self.types.kind(ty) {
            TypeKind::Array(element, length) => Form::Array {
                element: self.form(element),
                stride: self.types.size(element),
                length: length.unwrap_or(0),
            },
            TypeKind::Pointer(_) | TypeKind::Reference(..) => Form::Pointer,
            _ => match self.types.number(ty) {
                Some(number) => Form::Number(number),
                None => match self.element_of_container(ty) {
                    Some(element) => Form::Elements {
                        element: self.form(element),
                        stride: self.types.size(element),
                    },
                    None => Form::Struct(self.fields(ty, 0)),
                },
            },
        });
        self.forms.insert(ty.bare(), form.clone());
        form
    }

    fn element_of_container(&self, ty: Type) -> Option<Type> {
        let layout = self.types.layout(ty)?;
        let first = layout.fields.first().filter(|first| first.offset == 0)?;
        if first.name.is_empty() {
            return self.element_of_container(first.ty);
        }
        let is_container = &*first.name == "__first" && &*layout.fields.get(1)?.name == "__size";
        self.types.pointee(first.ty).filter(|_| is_container)
    }

    /// With those of its bases. A bit-field has no bytes of its own to show.
    fn fields(&mut self, ty: Type, start: u32) -> Vec<(String, u32, Rc<Form>)> {
        let mut fields = Vec::new();
        for field in self.types.layout(ty).iter().flat_map(|it| &it.fields) {
            let offset = start + field.offset;
            if field.name.is_empty() {
                fields.extend(self.fields(field.ty, offset));
            } else if field.bits.is_none() {
                fields.push((field.name.to_string(), offset, self.form(field.ty)));
            }
        }
        fields
    }

    fn add_object(&mut self, name: &str, bytes: u32, form: Rc<Form>) -> u32 {
        let name = name.into();
        self.out.objects.push(Object { name, bytes, form });
        self.out.objects.len() as u32 - 1
    }

    pub(super) fn object(&mut self, name: &str, ty: Type) -> u32 {
        let form = self.form(ty);
        self.add_object(name, self.types.size(ty), form)
    }

    /// One without a name or a type.
    pub(super) fn raw_object(&mut self, bytes: u32) -> u32 {
        self.add_object("", bytes, Rc::new(Form::Number(Scalar::U8)))
    }

    /// Gives the register that has the address of an object of the frame, which is now unset.
    pub(super) fn reserve(&mut self, object: u32) -> Register {
        let dst = self.preset(0);
        let is_fresh = true;
        self.emit(Op::Reserve {
            dst,
            object,
            is_fresh,
        });
        dst
    }

    pub(super) fn temporary(&mut self, ty: Type) -> Register {
        let object = self.object("", ty);
        self.reserve(object)
    }

    fn add_global(&mut self, object: u32, initial: Vec<u8>, is_read_only: bool) -> u64 {
        self.out.globals.push(Global {
            object,
            initial,
            is_read_only,
        });
        address::to(self.out.globals.len() - 1)
    }

    /// A C string that the source does not have as a literal.
    pub(super) fn text(&mut self, text: &str) -> Register {
        let object = self.raw_object(text.len() as u32 + 1);
        let address = self.add_global(object, text.into(), true);
        self.constant(address)
    }

    pub(super) fn global_address(&mut self, id: GlobalId) -> u64 {
        if let Some(&region) = self.checked.symbols.get(&id) {
            return pointer::to(region);
        } else if let Some(&address) = self.globals.get(&id) {
            return address;
        }
        let global = &self.module.globals[id];
        let object = self.object(&global.name.text, global.ty);
        let is_read_only = matches!(global.space, Space::Text | Space::Constant);
        let address = self.add_global(object, Vec::new(), is_read_only);
        self.globals.insert(id, address);
        self.unfilled.push(id);
        address
    }

    /// A pointer of the typed tree, whose region is the index of a global, as one of the program.
    pub(super) fn relocated(&mut self, bits: u64) -> u64 {
        let (global, offset) = pointer::split(bits);
        if global >= self.module.globals.count() {
            return bits;
        }
        self.global_address(GlobalId::new(global))
            .wrapping_add_signed(offset)
    }

    pub(super) fn fill_globals(&mut self) {
        while let Some(id) = self.unfilled.pop() {
            let global = &self.module.globals[id];
            let mut initial = global.initial.clone();
            for &offset in &global.pointers {
                if let Some(bytes) = initial[offset as usize..].first_chunk_mut() {
                    *bytes = self.relocated(u64::from_le_bytes(*bytes)).to_le_bytes();
                }
            }
            initial.truncate(self.types.size(global.ty) as usize);
            self.out.globals[address::slot(self.globals[&id])].initial = initial;
        }
    }
}
