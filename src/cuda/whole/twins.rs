//! A source that asks for `__CUDA_ARCH__` is checked once for each side. This finds the device's
//! twin of each kernel and symbol that the host has.

use crate::cuda::Result;
use crate::cuda::ast::Ident;
use crate::cuda::check::Reached;
use crate::diagnostic::{ErrorKind, bail};

/// Leaves `device` just the twins, in the host's order.
pub fn align(host: &Reached, device: &mut Reached) -> Result<()> {
    device.kernels = twins(&kernel_names(host), kernel_names(device), &device.kernels)?;
    device.symbols = twins(&symbol_names(host), symbol_names(device), &device.symbols)?;
    Ok(())
}

/// A name, with what tells the instances of a template apart.
type Spelling<'a> = (&'a Ident, String);

fn kernel_names(reached: &Reached) -> Vec<Spelling<'_>> {
    let mut names = Vec::new();
    for (&kernel, arguments) in reached.kernels.iter().zip(&reached.kernel_arguments) {
        names.push((&reached.module.functions[kernel].name, arguments.clone()));
    }
    names
}

fn symbol_names(reached: &Reached) -> Vec<Spelling<'_>> {
    let mut names = Vec::new();
    for &symbol in &reached.symbols {
        let global = &reached.module.globals[symbol];
        names.push((&global.name, reached.module.types.spelt(global.ty)));
    }
    names
}

/// Those that are spelt alike are paired in the order in which they were reached.
fn twins<T: Copy>(wanted: &[Spelling], mut names: Vec<Spelling>, things: &[T]) -> Result<Vec<T>> {
    let mut things = things.to_vec();
    let mut found = Vec::new();
    for (name, more) in wanted {
        let is_twin = |other: &Spelling| {
            other.0.span == name.span && other.0.text == name.text && other.1 == *more
        };
        let Some(at) = names.iter().position(is_twin) else {
            bail!(
                ErrorKind::Unsupported => name.span,
                "the host and the device do not agree on `{}`", name.text;
                "test `__CUDA_ARCH__` only inside the bodies of device functions"
            );
        };
        names.remove(at);
        found.push(things.remove(at));
    }
    Ok(found)
}
