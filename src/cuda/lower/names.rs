//! Scopes, and what a name means.

use super::layout::Qualified;
use super::*;
use crate::cuda::types;
use crate::diagnostic::closest;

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
}

/// What one function, or one global's definition, can see.
pub(super) struct Frame<'a> {
    scopes: Vec<Scope>,
    /// Its template arguments, which tell its instances apart.
    pub instance: String,
    pub this: Option<Value>,
    /// Absent in a kernel.
    pub returning: Option<calls::Returning<'a>>,
    /// For each loop or switch that we are in, its `break`s. Likewise for loops and `continue`.
    pub breaks: Vec<Vec<Pc>>,
    pub continues: Vec<Vec<Pc>>,
}

impl Default for Frame<'_> {
    fn default() -> Self {
        let scopes = vec![Scope::default()];
        Self {
            scopes,
            instance: String::new(),
            this: None,
            returning: None,
            breaks: Vec::new(),
            continues: Vec::new(),
        }
    }
}

/// The name, then the name without its first qualifier, and so on.
pub(super) fn spellings(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| name.split_once("::").map(|(_, rest)| rest))
}

impl<'a> Lowerer<'a> {
    pub(super) fn in_new_frame<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.frame);
        let lowered = lower(self);
        self.frame = outer;
        lowered
    }

    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (mark, declared) = (self.next, self.program.declarations.len());
        self.frame.scopes.push(Scope::default());
        let lowered = lower(self);
        let end = self.here();
        for declaration in self.program.declarations.iter_mut().skip(declared) {
            declaration.scope.end = declaration.scope.end.min(end);
        }
        for variable in self.frame.scopes.pop().map_or(Vec::new(), |scope| scope.variables) {
            self.program.variables[variable].scope.end = self.here();
        }
        self.next = mark;
        lowered
    }

    fn scope(&mut self) -> &mut Scope {
        self.frame.scopes.last_mut().expect("a frame always has a scope")
    }

    pub(super) fn bind(&mut self, name: &Ident, binding: Binding) -> Result<()> {
        // A frame's first scope holds only template arguments.
        if let (Binding::Value(value), 2.., false) = (&binding, self.frame.scopes.len(), name.text.is_empty())
        {
            let holder = match value.place {
                Place::Register(reg, _) | Place::Temporary(reg) => ir::Holder::Register(reg),
                Place::Memory(address) if value.ty.scalar().is_some() => ir::Holder::Cell(address.base),
                Place::Memory(_) => ir::Holder::Aggregate,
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
        if !name.text.is_empty() && self.scope().names.insert(name.text.clone(), binding).is_some() {
            bail!(name.span, "`{}` is already declared here", name.text; "to change its value, leave out the type; otherwise choose another name");
        }
        Ok(())
    }

    /// Binds a variable, and lists it for watching from here to the end of its scope.
    pub(super) fn bind_variable(&mut self, name: &Ident, value: Value, is_parameter: bool) -> Result<()> {
        let home = match value.place {
            Place::Register(reg, _) => Some(ir::Home::Operand(Operand::Reg(reg))),
            Place::Memory(address) => self.constant_bits(address.base).map(ir::Home::Memory),
            _ => None,
        };
        if let (Some(ty), Some(home), false) = (value.ty.scalar(), home, name.text.is_empty()) {
            let (index, here, is_pointer) =
                (self.program.variables.len(), self.here(), value.ty.pointee().is_some());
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
        let declared = self.frame.scopes.iter().rev().find_map(|scope| scope.names.get(name)).cloned();
        declared.or_else(|| self.field(self.frame.this.as_ref()?, name).map(Binding::Value))
    }

    pub(super) fn lookup(&mut self, name: &str, span: Span) -> Result<Option<Binding>> {
        for spelling in spellings(name) {
            if let Some(binding) = self.local(spelling).filter(|_| !name.starts_with("::")) {
                return Ok(Some(binding));
            }
            // A definition comes after the `extern` that announces it.
            let declarations = self.globals.get(spelling).into_iter().flatten();
            if let Some(&declaration) =
                declarations.rev().find(|declaration| declaration.as_function().is_none())
            {
                return self.global(declaration, span).map(Some);
            }
        }
        Ok(None)
    }

    fn global(&mut self, declaration: &'a Decl, used_at: Span) -> Result<Binding> {
        let key = key_of(declaration);
        match (self.resolved.get(&key), declaration) {
            (Some(Some(binding)), _) => return Ok(binding.clone()),
            // A struct may point to itself.
            (Some(None), Decl::Alias(_, ty @ TypeExpr { kind: TypeKind::Struct(_), .. })) => {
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
            Decl::Function(_) => unreachable!("functions are looked up by their calls"),
        })?;
        self.filling = filling;
        self.resolved.insert(key, Some(binding.clone()));
        Ok(binding)
    }

    /// Why `name` means nothing here. `role` is what it was used as.
    pub(super) fn unknown(&self, name: &str, role: Role, span: Span) -> Diagnostic {
        if let Some(error) = spellings(name).find_map(|spelling| self.items.error_about(spelling)) {
            return error.clone();
        }
        if let Some((what, hint)) = builtins::refusal(name) {
            return Diagnostic::at(span, format!("`{name}` is not supported: {what}")).hint(hint);
        }
        let locals = self.frame.scopes.iter().flat_map(|scope| scope.names.keys().map(|name| &**name));
        let known = locals.chain(self.globals.keys().copied());
        let (near, hint) = match role {
            Role::Value => (
                closest(
                    name,
                    known.chain(builtins::VARIABLES).chain(["true", "false", "break", "continue", "return"]),
                ),
                format!("declare it before this line, as in `int {name} = 0;`"),
            ),
            Role::Function => (
                closest(name, known.chain(builtins::names())),
                "define it above the kernel, starting with `__device__`".into(),
            ),
            Role::Type => (
                closest(
                    name,
                    known.chain([
                        "float", "double", "unsigned", "int", "bool", "char", "short", "long", "size_t",
                        "return",
                    ]),
                ),
                "headers are not read, so copy its definition into this file".into(),
            ),
        };
        let message = match role {
            Role::Value if self.globals.contains_key(name) || is_builtin(name) => {
                return Diagnostic::at(span, format!("`{name}` is a function"))
                    .hint(format!("call it, as in `{name}()`"));
            }
            Role::Value if types::is_builtin_name(name) => format!("`{name}` is a type, not a value"),
            Role::Value => format!("`{name}` is not declared"),
            Role::Function => format!("there is no function named `{name}`"),
            Role::Type => format!("there is no type named `{name}`"),
        };
        Diagnostic::at(span, message).hint(near.map_or(hint, |near| format!("did you mean `{near}`?")))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Value,
    Function,
    Type,
}
