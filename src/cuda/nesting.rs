//! Keeps a pass that recurses off the stack's end, and knows where in the source it is.

use super::ast::LIBRARY;
use super::{Error, MAX_NESTING, MAX_TREE_DEPTH, Result};
use crate::diagnostic::{Limit, Span, fault};

/// Calls and instances add to the nesting of the source, so their sum has a limit of its own.
const MAX_DEPTH: u32 = MAX_TREE_DEPTH + 32;
/// WASM has 4 MiB of stack, and what a level takes of it depends on the build.
const MAX_STACK_BYTES: usize = 7 << 19;

/// How much a level counts. A browser's worker has about 500 KB of stack for calls. So that a level takes
/// little of it, what a pass does for each kind of node is `#[inline(never)]`.
#[derive(Clone, Copy)]
pub enum Weight {
    Light = 1,
    Node = 2,
    /// A call, or a definition that another one needs.
    Heavy = 3,
    /// Or a switch.
    Loop = 7,
}

pub struct Nesting {
    /// The innermost place in the source, where the code and the errors of the built-in headers are shown.
    pub place: Span,
    /// How many levels have been entered.
    pub work: usize,
    depth: u32,
    stack_start: usize,
}

fn stack_now() -> usize {
    let here = 0u8;
    std::ptr::from_ref(&here).addr()
}

impl Nesting {
    pub fn new() -> Self {
        Self {
            place: Span::default(),
            work: 0,
            depth: 0,
            stack_start: stack_now(),
        }
    }

    pub fn shown(&self, span: Span) -> Span {
        if span == LIBRARY { self.place } else { span }
    }

    fn descend(&mut self, weight: Weight, span: Span) -> Result<()> {
        self.work += 1;
        self.depth += weight as u32;
        self.place = self.shown(span);
        if self.depth > MAX_DEPTH || self.stack_start.abs_diff(stack_now()) > MAX_STACK_BYTES {
            return Err(too_deep(self.place));
        }
        Ok(())
    }

    fn ascend(&mut self, weight: Weight, outer: Span, error: Option<&mut Error>) {
        if let Some(span) = error.and_then(|error| error.span.as_mut()) {
            *span = self.shown(*span);
        }
        self.depth -= weight as u32;
        self.place = outer;
    }
}

pub fn too_deep(span: Span) -> Error {
    fault!(
        Limit::Nesting => span,
        "calls and definitions are nested deeper than the limit of {MAX_NESTING}";
        "shorten the chain that leads to this. A template that uses itself needs a last case, by a \
         specialisation or `if constexpr`"
    )
}

pub trait Nests: Sized {
    fn nesting(&mut self) -> &mut Nesting;

    /// Fails once the pass has done too much.
    fn count_work(&mut self) -> Result<()>;

    /// Goes one level down, within the limits on depth and size.
    fn nested<T>(
        &mut self,
        weight: Weight,
        span: Span,
        visit: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.nesting().place;
        let entered = self
            .nesting()
            .descend(weight, span)
            .and_then(|()| self.count_work());
        let mut visited = entered.and_then(|()| visit(self));
        self.nesting().ascend(weight, outer, visited.as_mut().err());
        visited
    }
}
