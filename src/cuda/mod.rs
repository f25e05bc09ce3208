//! CUDA text to [`ir`](crate::ir). Knows nothing of execution.
//!
//! Host code is skipped without being understood, and only what a kernel reaches is compiled.

mod ast;
pub mod highlight;
mod lexer;
mod literal;
mod lower;
mod parser;
mod preprocess;
mod types;

use crate::diagnostic::{Diagnostic, Result, bail, closest};
use crate::ir::Program;
use crate::words;
use std::collections::BTreeMap;

const MAX_SOURCE_BYTES: usize = 512 << 10;
const MAX_TOKENS: usize = 1_000_000;
const MAX_INSTRUCTIONS: usize = 1_000_000;
const MAX_NESTING: u32 = 128;
const MAX_LOCAL_BYTES: u64 = 16 << 10;
pub const MAX_SHARED_BYTES: u64 = 48 << 10;
pub const MAX_DEVICE_BYTES: u64 = 64 << 20;

/// A parsed source file.
pub struct Unit {
    source: String,
    items: ast::Items,
}

impl Unit {
    pub fn parse(source: &str, defines: &BTreeMap<String, String>) -> Result<Self> {
        if source.len() > MAX_SOURCE_BYTES {
            bail!(None, "the source is {} KiB long, and the limit is 512 KiB", source.len().div_ceil(1024);
                "keep only the kernel and the functions that it calls");
        }
        let tokens = preprocess::run(source, defines)?;
        Ok(Self { source: source.into(), items: parser::parse_file(&tokens)? })
    }

    fn kernels(&self) -> impl Iterator<Item = &ast::Function> {
        self.items.functions().filter(|function| function.is_kernel && function.body.is_some())
    }

    /// In the order of the source.
    pub fn kernel_names(&self) -> Vec<&str> {
        let mut seen = std::collections::BTreeSet::new();
        self.kernels().map(|kernel| &*kernel.name.text).filter(|name| seen.insert(*name)).collect()
    }

    /// The kernel to run when none is named.
    pub fn only_kernel(&self) -> Result<&str> {
        match self.kernel_names()[..] {
            [only] => Ok(only),
            [] => Err(self.no_kernel()),
            ref several => bail!(None, "the source has several kernels";
                "say which to run: {}", words::code_list(several.iter().copied(), "or")),
        }
    }

    /// Compiles these kernels, in this order. A name may carry template arguments.
    pub fn compile(&self, names: &[&str]) -> Result<Program> {
        let requests = names.iter().map(|name| self.request(name)).collect::<Result<Vec<_>>>()?;
        lower::program(&self.source, &self.items, &requests)
    }

    /// Compiles every kernel by itself. A template, whose arguments are unknown, is only parsed.
    pub fn check(&self) -> Vec<(&str, Result<()>)> {
        let check = |kernel: &ast::Function| match &kernel.body {
            Some(Err(error)) => Err(error.clone()),
            _ if !kernel.template.is_empty() => Ok(()),
            _ => {
                lower::program(&self.source, &self.items, &[lower::Request { kernel, arguments: Vec::new() }])
                    .map(drop)
            }
        };
        let unread =
            self.items.unread.iter().filter(|item| item.is_kernel).map(|item| ("", Err(item.error.clone())));
        let mut results: Vec<_> =
            self.kernels().map(|kernel| (&*kernel.name.text, check(kernel))).chain(unread).collect();
        if results.is_empty() {
            results.push(("", Err(self.no_kernel())));
        }
        results
    }

    fn request(&self, text: &str) -> Result<lower::Request<'_>> {
        let unreadable = |_| {
            Diagnostic::new(format!("`{text}` is not a kernel's name"))
                .hint("write it as `name` or `name<float, 64>`")
        };
        let tokens = preprocess::run(text, &BTreeMap::new()).map_err(unreadable)?;
        let (name, arguments) = parser::parse_kernel_name(&tokens, &self.items).map_err(unreadable)?;
        let name = name.rsplit("::").next().unwrap_or_default();
        if let Some(kernel) = self.kernels().find(|kernel| &*kernel.name.text == name) {
            return Ok(lower::Request { kernel, arguments });
        }
        if let Some(error) = self.items.error_about(name) {
            return Err(error.clone());
        }
        let names = self.kernel_names();
        let hint = match closest(name, names.iter().copied()) {
            _ if names.is_empty() => return Err(self.no_kernel()),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("it has {}", words::code_list(names, "and")),
        };
        bail!(None, "the source has no kernel named `{name}`"; "{hint}")
    }

    fn no_kernel(&self) -> Diagnostic {
        let unread = &self.items.unread;
        let likely = unread.iter().find(|item| item.is_kernel).or(unread.iter().find(|item| item.is_device));
        likely.map(|item| item.error.clone()).unwrap_or_else(|| Diagnostic {
            span: self.items.functions().next().map(|function| function.name.span),
            message: "the source has no kernel".into(),
            hint: Some(
                "a kernel starts with `__global__`, as in `__global__ void add(int* out) { … }`".into(),
            ),
        })
    }
}
