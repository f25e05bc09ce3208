//! Why a name means nothing.

use super::*;
use crate::cuda::items::{Meaning, spellings};
use crate::cuda::missing::{self, Missing};
use crate::cuda::types;
use crate::diagnostic::closest;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value,
    Function,
    Type,
}

/// Why a name that CUDA knows is refused, and what to do about it.
fn refusal(name: &str) -> Option<(&'static str, &'static str)> {
    let starts = |prefixes: &str| prefixes.split(' ').any(|prefix| name.starts_with(prefix));
    Some(match name {
        "half" | "half2" => ("half precision is not modelled", "use `float`"),
        _ if starts("__") && (name.contains("half") || name.contains("bfloat"))
            || starts("nv_bfloat wmma:: nvcuda::") =>
        {
            ("half precision is not modelled", "use `float`")
        }
        _ if starts("tex1D tex2D tex3D texCube surf1D surf2D surf3D cudaTexture cudaSurface")
            || name == "texture" =>
        {
            ("textures are not modelled", "pass a plain buffer")
        }
        "__grid_sync" => (
            "blocks run one after another, so a grid cannot wait for itself",
            "split the kernel there into two launches",
        ),
        "__wide_tile" => (
            "a tile is 1, 2, 4, 8, 16 or 32 threads here",
            "use the block, or a narrower tile",
        ),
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
        _ if starts("cuda std::") || ["rand", "cout", "exit"].contains(&name) => (
            "it exists only on the host",
            "a kernel can call `printf`, the maths functions and `__device__` functions",
        ),
        _ => return None,
    })
}

pub(super) fn type_as_value(name: &str, span: Span) -> Error {
    fault!(span, "`{name}` is a type, not a value"; "declare a variable of that type, and use it")
}

impl Lowerer<'_> {
    /// `role` is what `name` was used as.
    pub(super) fn unknown(&self, name: &str, role: Role, span: Span) -> Error {
        if let Some((what, hint)) = refusal(name) {
            let name = if span == LIBRARY {
                self.quote(self.place)
            } else {
                name.into()
            };
            return fault!(
                ErrorKind::Unsupported => span,
                "`{name}` is not supported: {what}";
                "{hint}"
            );
        }
        if let Some(error) = spellings(name).find_map(|spelling| self.items.error_about(spelling)) {
            return error;
        }
        let is_function = self.items.spelt(name).any(|it| it.name().span != LIBRARY)
            || builtins::is_builtin(name);
        let mut error: Error = match role {
            Role::Value if is_function => {
                fault!(span, "`{name}` is a function"; "call it, as in `{name}()`")
            }
            Role::Value if types::is_builtin_name(name) => type_as_value(name, span),
            Role::Value => {
                fault!(span, "`{name}` is not declared"; "declare it before this line, as in `int {name} = 0;`")
            }
            Role::Function => fault!(span, "there is no function named `{name}`";
                "define it above the kernel, starting with `__device__`, or add the header that has it"),
            Role::Type => fault!(span, "there is no type named `{name}`";
                "add the header that has it, or copy its definition into this file"),
        };
        let near = self
            .similar(name, role)
            .filter(|_| role != Role::Value || !is_function);
        let is_macro = missing::looks_like_macro(name);
        let is_foreign = role != Role::Function
            && !is_function
            && !name.contains(':')
            && (is_macro || near.is_none() && !self.items.meanings.contains_key(name));
        if let Some(header) = self.items.missing_header.as_ref().filter(|_| is_foreign) {
            return Missing {
                name,
                is_type: role == Role::Type,
            }
            .error(header, span);
        }
        if let Some(near) = near {
            error.hint = Some(format!("did you mean `{near}`?"));
        }
        error
    }

    fn similar(&self, name: &str, role: Role) -> Option<&str> {
        let mut known: Vec<&str> = Vec::new();
        for declared in self
            .locals()
            .map(|(name, _)| name)
            .chain(self.items.by_name.keys())
        {
            if (role == Role::Type) == (self.items.meanings.get(declared) == Some(&Meaning::Type)) {
                known.push(declared);
            }
        }
        let words = match role {
            Role::Value => {
                known.extend(builtins::VARIABLES);
                "true false break continue return"
            }
            Role::Function => {
                builtins::add_function_names(&mut known);
                return closest(name, known);
            }
            Role::Type => "float double unsigned int bool char short long size_t return",
        };
        known.extend(words.split(' '));
        closest(name, known)
    }
}
