//! The tables of a class's virtual functions.
//!
//! An object starts with a pointer to one, which it shares with its first base that has such
//! functions. Each further base that has them points to another. An entry points to a function that
//! takes the address of that part, finds the whole, and calls what overrides.

use super::Checker;
use super::functions::DeclaredId;
use crate::cuda::Result;
use crate::cuda::ast::{CONSTRUCTOR, DESTRUCTOR, Decl, Ident, LIBRARY};
use crate::cuda::typed::{
    ClassId, Expr, ExprKind, FunctionId, GlobalId, Id, Init, LocalId, Qualifiers, Stmt, StmtKind,
    Type,
};
use crate::diagnostic::{Limit, Span, bail};
use crate::ir::{Space, pointer};
use std::rc::Rc;

/// A table starts with where its part lies in the whole, and a pointer to the list of all parts.
pub const DESTRUCTOR_ENTRY: usize = 2;
pub const FIRST_METHOD_ENTRY: usize = 3;
pub const ENTRY: Type = Type::SIZE;

/// Bases that are repeated can double at each step.
const MAX_PARTS: usize = 256;

pub struct Virtuals {
    /// The base whose pointer it shares.
    pub primary: Option<ClassId>,
    pub has_destructor: bool,
    /// The method that first asked for each entry.
    slots: Option<Rc<[DeclaredId]>>,
    /// Each with where the pointer to it lies.
    tables: Option<Rc<[(u32, GlobalId)]>>,
}

/// An object, or a base in it: its class last, after those that it lies in, each with its offset.
type Nest = Vec<(ClassId, u32)>;

/// By which `dynamic_cast` knows a class. Zero ends a list.
pub fn number_of(class: ClassId) -> u64 {
    class.index() as u64 + 1
}

fn says_virtual(member: &Decl) -> bool {
    member.as_function().is_some_and(|it| it.storage.is_virtual)
}

impl Checker<'_> {
    /// Before the class is laid out.
    pub(super) fn find_virtuals(&mut self, class: ClassId, span: Span) -> Result<()> {
        let mut primary = None;
        let mut has_destructor = self
            .declarations_named(class, DESTRUCTOR)
            .into_iter()
            .any(says_virtual);
        for base in self.classes[class].bases.clone() {
            self.complete_class(base.class, span)?;
            if let Some(inherited) = &self.classes[base.class].virtuals {
                primary = primary.or(Some(base.class));
                has_destructor |= inherited.has_destructor;
            }
        }
        let syntax = self.classes[class].syntax;
        if primary.is_some() || syntax.is_some_and(|it| it.members.iter().any(says_virtual)) {
            self.classes[class].virtuals = Some(Virtuals {
                primary,
                has_destructor,
                slots: None,
                tables: None,
            });
        }
        Ok(())
    }

    pub(super) fn is_same_method(&self, a: DeclaredId, b: DeclaredId) -> bool {
        let (a, b) = (&self.declared[a], &self.declared[b]);
        a.declarations
            .first()
            .is_some_and(|it| b.is_named(&it.name().text))
            && a.object == b.object
            && a.template.is_empty()
            && b.template.is_empty()
            && matches!((&a.parameters, &b.parameters), (Ok(p), Ok(q)) if p.types == q.types)
    }

    /// The methods of one name that a class itself declares.
    fn own_methods(&mut self, class: ClassId, name: &str) -> Result<Vec<DeclaredId>> {
        let set = self.own_functions(class, name, self.nesting.place)?;
        let mut methods = set.map_or(Vec::new(), |set| self.candidates_in(set));
        methods.retain(|&id| self.declared[id].owner == Some(class));
        Ok(methods)
    }

    fn method_result(&mut self, method: DeclaredId) -> Result<Type> {
        let function = self.function_instance(method, &[], self.nesting.place)?;
        self.result_of(function)
    }

    /// Those of its first base, and then its own. One that narrows a result's type gets another.
    pub(super) fn slots(&mut self, class: ClassId) -> Result<Rc<[DeclaredId]>> {
        let source = &self.classes[class];
        let (Some(virtuals), Some(syntax)) = (&source.virtuals, source.syntax) else {
            return Ok(Rc::default());
        };
        if let Some(known) = &virtuals.slots {
            return Ok(known.clone());
        }
        let mut slots = Vec::new();
        if let Some(primary) = virtuals.primary {
            slots.extend(&*self.through_base(LIBRARY, |checker| checker.slots(primary))?);
        }
        let mut inherited: Vec<DeclaredId> = Vec::new();
        for (base, _) in self.lineage(class, self.nesting.place)?.into_iter().skip(1) {
            inherited.extend(&*self.through_base(LIBRARY, |checker| checker.slots(base))?);
        }
        for member in &syntax.members {
            let name = &*member.name().text;
            let may_override = inherited.iter().any(|&it| self.declared[it].is_named(name));
            if [CONSTRUCTOR, DESTRUCTOR].contains(&name) || !says_virtual(member) && !may_override {
                continue;
            }
            for method in self.own_methods(class, name)? {
                let is_virtual = self.declared[method]
                    .syntax()
                    .any(|it| it.storage.is_virtual)
                    || inherited.iter().any(|&it| self.is_same_method(it, method));
                if is_virtual && self.slot_among(&slots, method)?.is_none() {
                    slots.push(method);
                }
            }
        }
        let slots: Rc<[DeclaredId]> = slots.into();
        if let Some(virtuals) = &mut self.classes[class].virtuals {
            virtuals.slots = Some(slots.clone());
        }
        Ok(slots)
    }

    pub(super) fn slot_among(
        &mut self,
        slots: &[DeclaredId],
        method: DeclaredId,
    ) -> Result<Option<usize>> {
        for (index, &slot) in slots.iter().enumerate() {
            if self.is_same_method(slot, method)
                && self.method_result(slot)? == self.method_result(method)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The object itself, and each base in it.
    fn nests(&mut self, class: ClassId) -> Result<Vec<Nest>> {
        let mut all = vec![vec![(class, 0)]];
        let mut next = 0;
        while let Some(nest) = all.get(next).cloned() {
            next += 1;
            if all.len() > MAX_PARTS {
                bail!(Limit::Structs => self.nesting.place,
                    "a class is over the limit of {MAX_PARTS} bases"; "derive it from fewer");
            }
            let (inner, offset) = nest[nest.len() - 1];
            for field in &self.fields_of(self.classes[inner].ty).fields {
                if let Some(base) = self.types().class(field.ty).filter(|_| field.is_base) {
                    all.push([&nest[..], &[(base, offset + field.offset)]].concat());
                }
            }
        }
        Ok(all)
    }

    fn primary_of(&self, class: ClassId) -> Option<ClassId> {
        self.classes[class].virtuals.as_ref()?.primary
    }

    /// Those that have a pointer to a table of their own.
    fn nests_with_tables(&mut self, class: ClassId) -> Result<Vec<Nest>> {
        let mut nests = self.nests(class)?;
        nests.retain(|nest| match nest[..] {
            [.., (outer, _), (inner, _)] if self.primary_of(outer) == Some(inner) => false,
            _ => self.classes[nest[nest.len() - 1].0].virtuals.is_some(),
        });
        Ok(nests)
    }

    /// What overrides a slot of the innermost class, and the offset of the class that declares it.
    fn overrider(&mut self, nest: &Nest, slot: DeclaredId) -> Result<(DeclaredId, u32)> {
        let (innermost, offset) = nest[nest.len() - 1];
        let mut classes = nest.clone();
        let shared = std::iter::successors(self.primary_of(innermost), |&it| self.primary_of(it));
        classes.extend(shared.map(|base| (base, offset)));
        let name = self.declared[slot].declarations[0].name().text.clone();
        for (class, offset) in classes {
            for method in self.own_methods(class, &name)? {
                if self.is_same_method(method, slot) {
                    return Ok((method, offset));
                }
            }
        }
        Ok((slot, offset))
    }

    fn is_pure(&self, method: DeclaredId) -> bool {
        self.declared[method].syntax().any(|it| it.storage.is_pure)
    }

    /// Before an object of this type is made.
    pub(super) fn check_concrete(&mut self, ty: Type, span: Span) -> Result<()> {
        let class = self.types().class(self.types().innermost_element(ty));
        let Some(class) = class.filter(|&it| self.classes[it].virtuals.is_some()) else {
            return Ok(());
        };
        for nest in self.nests_with_tables(class)? {
            for &slot in &*self.slots(nest[nest.len() - 1].0)? {
                let (method, _) = self.overrider(&nest, slot)?;
                if self.is_pure(method) {
                    let name = &self.declared[method].name.text;
                    bail!(span,
                        "{} cannot be made, since its `{name}` is pure virtual", self.described(ty);
                        "override `{name}`, with the same parameters and the same `const`");
                }
            }
        }
        Ok(())
    }

    /// What points an object at the tables of its own class.
    pub(super) fn table_pointers(&mut self, class: ClassId, span: Span) -> Result<Vec<Init>> {
        let mut parts = Vec::new();
        if self.classes[class].virtuals.is_none() || self.context.is_unevaluated {
            return Ok(parts);
        }
        let ty = self.module.types.pointer(ENTRY.with(Qualifiers::CONST));
        for &(offset, table) in &*self.tables(class)? {
            let entries = ExprKind::Global(table).lvalue(self.module.globals[table].ty, span);
            parts.push(Init::at(offset, ty, self.converted(entries, ty)?));
        }
        Ok(parts)
    }

    /// Likewise, as a constructor or a destructor does it.
    pub(super) fn setting_of_tables(&mut self, this: LocalId) -> Result<Option<Stmt>> {
        let ty = self.types().referred(self.module.locals[this].ty);
        let Some(class) = self.types().class(ty) else {
            return Ok(None);
        };
        let parts = self.table_pointers(class, LIBRARY)?;
        if parts.is_empty() {
            return Ok(None);
        }
        let setting = ExprKind::Aggregate(None, parts).value(Type::VOID, LIBRARY);
        Ok(Some(StmtKind::Build(this, setting).at(LIBRARY)))
    }

    fn tables(&mut self, class: ClassId) -> Result<Rc<[(u32, GlobalId)]>> {
        let virtuals = self.classes[class].virtuals.as_ref();
        if let Some(known) = virtuals.and_then(|it| it.tables.clone()) {
            return Ok(known);
        }
        let mut parts = Vec::new();
        for nest in self.nests(class)? {
            let (part, offset) = nest[nest.len() - 1];
            parts.extend([number_of(part), offset.into()]);
        }
        parts.extend([0, 0]);
        let parts = pointer::to(self.constant_entries(&parts).index());
        let mut tables = Vec::new();
        for nest in self.nests_with_tables(class)? {
            let (part, offset) = nest[nest.len() - 1];
            let mut entries = vec![offset.into(), parts, 0];
            if self.has_virtual_destructor(self.classes[part].ty) {
                entries[DESTRUCTOR_ENTRY] = self.destructor_entry(class, offset)?.address();
            }
            for &slot in &*self.slots(part)? {
                entries.push(
                    self.method_entry(&nest, slot)?
                        .map_or(0, FunctionId::address),
                );
            }
            let table = self.constant_entries(&entries);
            self.module.globals[table].pointers.push(8);
            tables.push((offset, table));
        }
        let tables: Rc<[_]> = tables.into();
        if let Some(virtuals) = &mut self.classes[class].virtuals {
            virtuals.tables = Some(tables.clone());
        }
        Ok(tables)
    }

    fn constant_entries(&mut self, entries: &[u64]) -> GlobalId {
        let element = ENTRY.with(Qualifiers::CONST);
        let ty = self.module.types.array(element, Some(entries.len() as u32));
        let name = Ident::new("virtual functions", self.nesting.place);
        let global = self.new_global(name, ty, Space::Constant);
        let known = &mut self.module.globals[global];
        known.initial = entries.iter().flat_map(|it| it.to_le_bytes()).collect();
        known.is_set = true;
        global
    }

    /// The object of `class` that lies so many bytes before where a parameter points.
    fn object_before(&mut self, address: LocalId, bytes: i64, class: ClassId) -> Result<Expr> {
        let ty = self.classes[class].ty;
        let pointer = self.module.types.pointer(ty);
        let mut start =
            ExprKind::Convert(self.local_value(address, LIBRARY)?).value(pointer, LIBRARY);
        if bytes != 0 {
            let moved = ExprKind::Rebase {
                pointer: start,
                offset: -bytes,
            };
            start = moved.value(pointer, LIBRARY);
        }
        Ok(ExprKind::Dereference(start).lvalue(ty, LIBRARY))
    }

    fn destructor_entry(&mut self, class: ClassId, offset: u32) -> Result<FunctionId> {
        let address = self.module.types.pointer(Type::VOID);
        let entry = self.synthesize(DESTRUCTOR, &[address], Type::VOID, |checker, locals| {
            let whole = checker.object_before(locals[0], offset.into(), class)?;
            Ok(vec![
                StmtKind::Expr(checker.destruction(whole, true, LIBRARY)?).at(LIBRARY),
            ])
        })?;
        self.pointer_to(entry, LIBRARY).map(|_| entry)
    }

    /// Absent for one that is pure.
    fn method_entry(&mut self, nest: &Nest, slot: DeclaredId) -> Result<Option<FunctionId>> {
        let (method, owner_offset) = self.overrider(nest, slot)?;
        let Some(owner) = self.declared[method]
            .owner
            .filter(|_| !self.is_pure(method))
        else {
            return Ok(None);
        };
        let distance = i64::from(nest[nest.len() - 1].1) - i64::from(owner_offset);
        let function = self.function_instance(method, &[], self.nesting.place)?;
        let returns = self.method_result(slot)?;
        let mut parameters = vec![self.module.types.pointer(Type::VOID)];
        parameters.extend(&self.module.functions[function].parameters);
        let name = self.declared[method].name.text.clone();
        let entry = self.synthesize(&name, &parameters, returns, |checker, locals| {
            checker.require(function, LIBRARY)?;
            let mut arguments = checker.forwarded(&locals[1..])?;
            arguments.insert(0, checker.object_before(locals[0], distance, owner)?);
            let given = checker.result_of(function)?;
            checker.returning(ExprKind::Call(function, arguments), given, returns)
        })?;
        self.pointer_to(entry, LIBRARY).map(|_| Some(entry))
    }
}
