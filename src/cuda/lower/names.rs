//! Scopes, and what a name means.

use super::layout::Qualified;
use super::*;
use crate::cuda::types;

#[derive(Clone, Debug)]
pub(super) enum Binding {
    Value(Value),
    Type(Qualified),
}

#[derive(Default)]
struct Scope {
    names: HashMap<Name, Binding>,
    /// Its entries in the program's list of variables, whose scopes end with it.
    variables: Vec<usize>,
    /// What was in use when it opened.
    mark: Watermark,
    first_declaration: usize,
}

/// What one function, or one global's definition, can see.
pub(super) struct Frame<'a> {
    scopes: Vec<Scope>,
    /// Its template arguments, and a text that tells its instances apart.
    pub arguments: Vec<Binding>,
    pub instance: String,
    pub this: Option<Value>,
    /// The struct whose member it is.
    pub owner: Option<usize>,
    /// Absent in a kernel.
    pub returning: Option<inline::Returning<'a>>,
    /// For each loop or switch that we are in, its `break`s. Likewise for loops and `continue`.
    pub breaks: Vec<Vec<Pc>>,
    pub continues: Vec<Vec<Pc>>,
}

impl Frame<'_> {
    pub fn new(owner: Option<usize>) -> Box<Self> {
        Box::new(Self {
            scopes: vec![Scope::default()],
            arguments: Vec::new(),
            instance: owner.map_or(String::new(), |owner| format!("{owner}:")),
            this: None,
            owner,
            returning: None,
            breaks: Vec::new(),
            continues: Vec::new(),
        })
    }
}

impl<'a> Lowerer<'a> {
    /// In a new frame that sees the members of a struct, if there is one.
    pub(super) fn in_frame_of<T>(
        &mut self,
        owner: Option<usize>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.open_frame(owner);
        let lowered = lower(self);
        self.close_frame(outer);
        lowered
    }

    pub(super) fn in_new_frame<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame_of(None, lower)
    }

    /// Gives the frame that it replaces.
    fn open_frame(&mut self, owner: Option<usize>) -> Box<Frame<'a>> {
        // The way here takes as much of the stack as several operators do.
        self.depth += 3;
        std::mem::replace(&mut self.frame, Frame::new(owner))
    }

    fn close_frame(&mut self, outer: Box<Frame<'a>>) {
        self.depth -= 3;
        self.frame = outer;
    }

    /// The names of the current frame, innermost first.
    pub(super) fn locals(&self) -> impl Iterator<Item = (&Name, &Binding)> {
        self.frame
            .scopes
            .iter()
            .rev()
            .flat_map(|scope| &scope.names)
    }

    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.open_scope();
        let lowered = lower(self);
        self.close_scope();
        lowered
    }

    fn open_scope(&mut self) {
        let (mark, first_declaration) = (self.next, self.program.declarations.len());
        self.frame.scopes.push(Scope {
            mark,
            first_declaration,
            ..Scope::default()
        });
    }

    fn close_scope(&mut self) {
        let (Some(scope), end) = (self.frame.scopes.pop(), self.here()) else {
            return;
        };
        for declaration in self
            .program
            .declarations
            .iter_mut()
            .skip(scope.first_declaration)
        {
            declaration.scope.end = declaration.scope.end.min(end);
        }
        for &variable in &scope.variables {
            self.program.variables[variable].scope.end = end;
        }
        self.next = scope.mark;
    }

    fn scope(&mut self) -> &mut Scope {
        self.frame
            .scopes
            .last_mut()
            .expect("a frame always has a scope")
    }

    pub(super) fn bind(&mut self, name: &Ident, binding: Binding) -> Result<()> {
        // A frame's first scope holds only template arguments.
        if let (Binding::Value(value), 2.., false) = (
            &binding,
            self.frame.scopes.len(),
            name.text.is_empty() || name.span == LIBRARY,
        ) {
            let holder = match value.place {
                Location::Register(reg, _) | Location::Temporary(reg) => ir::Holder::Register(reg),
                Location::Memory(address) if value.ty.scalar().is_some() => {
                    ir::Holder::Cell(address.base)
                }
                Location::Memory(address) if matches!(value.ty, Type::Array(..)) => {
                    ir::Holder::Array(address.base)
                }
                Location::Memory(address) => ir::Holder::Struct(address.base),
                _ => ir::Holder::Constant,
            };
            let (span, scope) = (name.span, self.here()..Pc::MAX);
            self.program.declarations.push(ir::Declaration {
                name: name.text.to_string(),
                span,
                holder,
                scope,
            });
        }
        if !name.text.is_empty()
            && self
                .scope()
                .names
                .insert(name.text.clone(), binding)
                .is_some()
        {
            bail!(name.span, "`{}` is already declared here", name.text; "to change its value, leave out the type; otherwise choose another name");
        }
        Ok(())
    }

    /// Binds a variable, and lists it for watching from here to the end of its scope.
    pub(super) fn bind_variable(
        &mut self,
        name: &Ident,
        value: Value,
        is_parameter: bool,
    ) -> Result<()> {
        if name.span == LIBRARY {
            return self.bind(name, Binding::Value(value));
        }
        let home = match value.place {
            Location::Register(reg, _) => Some(ir::Home::Operand(Operand::Reg(reg))),
            Location::Memory(address) => self.constant_bits(address.base).map(ir::Home::Memory),
            _ => None,
        };
        if let (Some(ty), Some(home), false) = (value.ty.scalar(), home, name.text.is_empty()) {
            let (index, here, is_pointer) = (
                self.program.variables.len(),
                self.here(),
                value.ty.pointee().is_some(),
            );
            let name = name.text.to_string();
            self.program.variables.push(ir::Variable {
                name,
                ty,
                is_pointer,
                is_parameter,
                home,
                scope: here..here,
                call: self.call,
            });
            self.scope().variables.push(index);
        }
        self.bind(name, Binding::Value(value))
    }

    pub(super) fn local(&self, name: &str) -> Option<Binding> {
        let declared = self
            .frame
            .scopes
            .iter()
            .rev()
            .find_map(|scope| scope.names.get(name))
            .cloned();
        declared
            .or_else(|| {
                self.field(self.frame.this.as_ref()?, name)
                    .map(Binding::Value)
            })
            .or_else(|| self.member_named(self.frame.owner?, name))
    }

    pub(super) fn lookup(&mut self, name: &str, span: Span) -> Result<Option<Binding>> {
        if let Some(binding) = self.local(name) {
            return Ok(Some(binding));
        }
        if let Some(Type::Struct(owner, _)) = self.owner_in(name, span)? {
            return Ok(self.member_named(owner, types::unqualified(name)));
        }
        // A definition comes after the `extern` that announces it.
        match self.items.named(name, false, span).last() {
            Some(Decl::Template(_)) => self
                .instantiate(name, &[], span)
                .map(|ty| Some(Binding::Type(ty))),
            Some(declaration) => self.global(declaration, span).map(Some),
            None => Ok(self.local(types::unqualified(name))),
        }
    }

    /// The type that qualifies a name, as `Matrix` does `Matrix::size`.
    pub(super) fn owner_in(&mut self, name: &str, span: Span) -> Result<Option<Type>> {
        let qualified = &name[..name.len() - types::unqualified(name).len()];
        let Some(qualifier) = qualified.strip_suffix("::") else {
            return Ok(None);
        };
        Ok(
            match self.guarded(span, |this| this.lookup(qualifier, span))? {
                Some(Binding::Type(owner)) => Some(owner.ty),
                _ => None,
            },
        )
    }

    fn global(&mut self, declaration: &'a Decl, used_at: Span) -> Result<Binding> {
        let key = key_of(declaration);
        match (self.resolved.get(&key), declaration) {
            (Some(Some(binding)), _) => return Ok(binding.clone()),
            // A struct may point to itself.
            (Some(None), Decl::Alias(_, ty)) if matches!(ty.kind, TypeKind::Struct(_)) => {
                return self.resolve(ty).map(Binding::Type);
            }
            (Some(None), _) => {
                bail!(used_at, "`{}` is defined by itself", declaration.name().text; "give it a value of its own")
            }
            (None, _) => self.resolved.insert(key, None),
        };
        let filling = self.filling.take();
        let binding = self.in_new_frame(|this| match declaration {
            Decl::Alias(_, ty) => this.resolve(ty).map(Binding::Type),
            Decl::Variable(variable) => this.global_variable(variable, used_at).map(Binding::Value),
            Decl::Function(_) | Decl::Template(_) => unreachable!("these need arguments"),
        });
        self.filling = filling;
        let binding = binding?;
        self.resolved.insert(key, Some(binding.clone()));
        Ok(binding)
    }
}
