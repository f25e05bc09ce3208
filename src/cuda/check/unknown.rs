//! Why a name means nothing.

use super::Checker;
use super::scopes::Entity;
use crate::cuda::ast::{DeclKind, Path};
use crate::cuda::missing::{self, Missing};
use crate::cuda::typed::{Id, LocalId};
use crate::cuda::{Error, builtins};
use crate::diagnostic::{ErrorKind, Span, closest, fault};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Function,
    Type,
}

/// Why a name that CUDA knows is refused, and what to do about it.
pub fn refusal(name: &str) -> Option<(&'static str, &'static str)> {
    let starts = |prefixes: &str| prefixes.split(' ').any(|prefix| name.starts_with(prefix));
    Some(match name {
        _ if starts("wmma:: nvcuda::") => (
            "tensor cores are not modelled",
            "multiply the tiles with loops",
        ),
        _ if starts("__nv_fp8 __nv_fp4 __nv_fp6") => (
            "floats narrower than 16 bits are not modelled",
            "use `__half`",
        ),
        _ if starts("tex1D tex2D tex3D texCube surf1D surf2D surf3D cudaTexture cudaSurface")
            || name == "texture" =>
        {
            ("textures are not modelled", "pass a plain buffer")
        }
        _ if starts("cg:: cooperative_groups::") => (
            "of cooperative groups, only blocks, tiles and coalesced groups are",
            "use `__syncthreads()` and the `__shfl_sync` family",
        ),
        "malloc" | "free" => (
            "a kernel cannot allocate here",
            "use a local array or a buffer",
        ),
        _ if starts("curand cub:: thrust:: cuda::") => (
            "it belongs to a library",
            "write the few lines that you need in the kernel's file",
        ),
        _ if starts("std::")
            && !starts(
                "std::cout std::cerr std::cin std::endl std::vector std::rand std::exit",
            )
            && name != "std::string" =>
        {
            (
                "it is not among the parts of the standard library that kernels have here",
                "write the few lines that you need in the kernel's file",
            )
        }
        _ if starts("cuda std::") || ["rand", "cout", "exit"].contains(&name) => (
            "it exists only on the host",
            "a kernel can call `printf`, the maths functions and `__device__` functions",
        ),
        _ => return None,
    })
}

pub fn type_as_value(name: &str, span: Span) -> Error {
    fault!(span, "`{name}` is a type, not a value"; "declare a variable of that type, and use it")
}

impl<'a> Checker<'a> {
    /// `role` is what the path was used as.
    pub(super) fn unknown_path(&mut self, path: &'a Path, role: Role) -> Error {
        let (last, span) = (&*path.last().name.text, path.span);
        if let Ok(Some(Entity::Type(owner))) = self.qualifier(path) {
            let unread = self
                .items
                .error_about(last)
                .filter(|_| role == Role::Function);
            return unread.unwrap_or_else(|| fault!(span, "{} has no member `{last}`", self.described(owner); "check its spelling"));
        }
        let name = path.spelling();
        let refused = if self.unit.is_whole {
            self.refusal_in_program(&name, role)
        } else {
            refusal(&name)
        };
        if let Some((what, hint)) = refused {
            return fault!(ErrorKind::Unsupported => span, "`{name}` is not supported: {what}"; "{hint}");
        } else if let Some(error) = path
            .segments
            .iter()
            .rev()
            .find_map(|it| self.items.error_about(&it.name.text))
        {
            return error;
        }
        let is_template = role == Role::Type && path.last().arguments.is_some();
        let mut error: Error = match role {
            Role::Value => {
                fault!(span, "`{name}` is not declared"; "declare it before this line, as in `int {name} = 0;`")
            }
            Role::Function if self.unit.is_whole => {
                fault!(span, "there is no function named `{name}`";
                    "{}", self.where_function_may_be())
            }
            Role::Function => {
                fault!(span, "there is no function named `{name}`"; "define it above the kernel, starting with `__device__`, or add the header that has it")
            }
            Role::Type if is_template => {
                fault!(span, "there is no template named `{name}`"; "add the header that has it, or copy its definition into this file")
            }
            Role::Type => {
                fault!(span, "there is no type named `{name}`"; "add the header that has it, or copy its definition into this file")
            }
        };
        if let Some(space) = self.namespace_with(last) {
            error.hint = Some(format!("it is in a namespace: write `{space}::{last}`"));
            return error;
        }
        if let Some(holder) = self.enum_with(last) {
            error.hint = Some(format!(
                "it is in an `enum class`: write `{holder}::{last}`"
            ));
            return error;
        }
        let near = self.similar(&name, role);
        let is_declared = self.unit.tables.borrow().is_declared(&name);
        let is_foreign = role != Role::Function
            && !is_template
            && !path.is_qualified()
            && (missing::looks_like_macro(&name) || near.is_none() && !is_declared);
        if let Some(header) = self.items.missing_header.as_ref().filter(|_| is_foreign) {
            return Missing {
                name: &name,
                is_type: role == Role::Type,
            }
            .error(header, span);
        }
        if let Some(near) = near {
            error.hint = Some(format!("did you mean `{near}`?"));
        }
        if role == Role::Value && self.had_local(last) {
            error.hint = Some(format!(
                "the `{last}` above ends with its loop or its braces: declare it before those"
            ));
        }
        error
    }

    fn had_local(&self, name: &str) -> bool {
        (0..self.locals.count()).map(LocalId::new).any(|local| {
            self.locals[local].owner == self.frame.function
                && &*self.module.locals[local].name.text == name
        })
    }

    fn enum_with(&self, name: &str) -> Option<&str> {
        self.items
            .items
            .iter()
            .find_map(|item| match &item.declaration.kind {
                DeclKind::Enum(it)
                    if it.is_scoped
                        && it.enumerators.iter().any(|known| &*known.0.text == name) =>
                {
                    Some(&*it.name.text)
                }
                _ => None,
            })
    }

    fn namespace_with(&self, name: &str) -> Option<&str> {
        let holder = self.items.spaces.iter().find(|space| {
            !space.name.is_empty()
                && !space.name.starts_with("__")
                && !space.members.get(name).is_empty()
        });
        holder.map(|space| &*space.name)
    }

    pub(super) fn similar(&self, name: &str, role: Role) -> Option<&str> {
        let tables = self.unit.tables.borrow();
        let mut known: Vec<&str> = Vec::new();
        for scope in self.enclosing(self.context.scope) {
            known.extend(self.scopes[scope].names.keys().map(|it| &**it));
        }
        for space in &self.items.spaces {
            known.extend(space.members.names().map(|it| &**it));
        }
        known.retain(|it| !it.starts_with('(') && (role == Role::Type) == tables.is_ever_type(it));
        match role {
            Role::Value => known.extend(
                builtins::VARIABLES
                    .into_iter()
                    .chain(["true", "false", "break", "continue", "return"]),
            ),
            Role::Function => builtins::add_function_names(&mut known),
            Role::Type => known
                .extend("float double unsigned int bool char short long size_t return".split(' ')),
        }
        closest(name, known)
    }
}
