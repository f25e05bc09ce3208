//! Which of the host and the device may run a function. In a whole program both can reach one
//! body, so what each needs is noted as it is checked, and held against its callers at the end.

use super::Checker;
use super::functions::Declared;
use crate::cuda::ast::{self, LIBRARY};
use crate::cuda::parser::no_allocation;
use crate::cuda::typed::{FunctionId, GlobalId};
use crate::cuda::{Error, Result};
use crate::diagnostic::{ErrorKind, Span, bail, fault};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Host,
    Device,
    Both,
}

/// What only the host can do.
#[derive(Clone, Copy)]
pub enum HostUse {
    Variable(GlobalId),
    Allocation,
    Exception,
    Launch,
}

/// What a body does that one side may be unable to.
#[derive(Default)]
pub struct Uses {
    calls: Vec<(FunctionId, Span)>,
    of_host: Option<(HostUse, Span)>,
    of_device: Option<Span>,
}

pub fn only_on_host(name: &str, span: Span) -> Error {
    if matches!(name, "malloc" | "free") {
        return no_allocation(span);
    }
    fault!(span, "`{name}` exists only on the host";
        "a kernel can call `printf`, the maths functions and `__device__` functions")
}

fn side(declared: &Declared) -> Side {
    let is_shared = |it: &ast::Function| it.storage.is_host || !it.storage.is_device;
    if declared.is_kernel() {
        Side::Device
    } else if !declared.runs_on_device() {
        Side::Host
    } else if declared.is_library() || declared.syntax().any(is_shared) {
        Side::Both
    } else {
        Side::Device
    }
}

impl Checker<'_> {
    pub(super) fn side_of(&self, function: FunctionId) -> Side {
        side(&self.declared[self.functions[function].declared])
    }

    /// Whether what is being checked is a function of the host alone.
    pub(super) fn is_on_host(&self) -> bool {
        let side = self.frame.function.map(|function| self.side_of(function));
        self.unit.is_whole && side == Some(Side::Host)
    }

    /// Those of the function that is being checked, if what stands here will run.
    fn current_uses(&mut self) -> Option<&mut Uses> {
        let counts = self.unit.is_whole && !self.context.is_unevaluated;
        let function = self.frame.function.filter(|_| counts)?;
        Some(&mut self.functions[function].uses)
    }

    pub(super) fn note_call(&mut self, function: FunctionId, span: Span) {
        if let Some(uses) = self.current_uses() {
            uses.calls.push((function, span));
        }
    }

    pub(super) fn note_device_use(&mut self, span: Span) {
        if let Some(uses) = self.current_uses() {
            uses.of_device.get_or_insert(span);
        }
    }

    pub(super) fn note_host_use(&mut self, what: HostUse, span: Span) -> Result<()> {
        if !self.unit.is_whole && !self.context.is_unevaluated {
            return Err(self.beyond_device(what, span));
        } else if let Some(uses) = self.current_uses() {
            uses.of_host.get_or_insert((what, span));
        }
        Ok(())
    }

    fn beyond_device(&self, what: HostUse, span: Span) -> Error {
        match what {
            HostUse::Variable(global) => {
                let name = &self.module.globals[global].name.text;
                fault!(span, "`{name}` is a variable of the host, which a kernel cannot see";
                    "pass it as a parameter, or declare it `const` or `__device__`")
            }
            HostUse::Allocation => no_allocation(span),
            HostUse::Exception => {
                fault!(span, "a kernel cannot throw or catch exceptions";
                    "return a code, or use `assert`")
            }
            HostUse::Launch => {
                fault!(ErrorKind::Unsupported => span,
                    "launching a kernel from a kernel is not supported";
                    "make it a `__device__` function, and call it")
            }
        }
    }

    /// Fails if `side` cannot run the body of `root`, or something that it calls. `passed` are
    /// those that are known to be fine, and gains all that are found so.
    pub(super) fn check_side(
        &self,
        root: FunctionId,
        side: Side,
        passed: &mut FxHashSet<FunctionId>,
    ) -> Result<()> {
        let mut seen = FxHashSet::from_iter([root]);
        let mut waiting = vec![(root, self.module.functions[root].name.span)];
        while let Some((function, place)) = waiting.pop() {
            let shown = |span| if span == LIBRARY { place } else { span };
            let uses = &self.functions[function].uses;
            match (side, uses.of_host, uses.of_device) {
                (Side::Device, Some((what, span)), _) => {
                    return Err(self.beyond_device(what, shown(span)));
                }
                (Side::Host, _, Some(span)) => {
                    bail!(shown(span), "`{}` exists only on the device", self.quote(shown(span));
                        "use it in a kernel, or in a `__device__` function");
                }
                _ => {}
            }
            for &(callee, span) in &uses.calls {
                if self.check_call(callee, side, shown(span))?
                    && !passed.contains(&callee)
                    && seen.insert(callee)
                {
                    waiting.push((callee, shown(span)));
                }
            }
        }
        passed.extend(seen);
        Ok(())
    }

    /// Whether `side` then runs the callee's body.
    pub(super) fn check_call(&self, callee: FunctionId, side: Side, span: Span) -> Result<bool> {
        let known = &self.module.functions[callee];
        if side == Side::Device {
            self.check_callable_by_device(self.functions[callee].declared, span)?;
            return Ok(true);
        } else if known.is_kernel || known.is_primitive {
            return Ok(false);
        } else if self.side_of(callee) == Side::Device {
            let line = self.unit.sources.line_of(known.name.span.start);
            bail!(span,
                "`{}` is a `__device__` function, which the host cannot call", known.name.text;
                "put `__host__` in front of it too, on line {line}");
        }
        Ok(true)
    }
}
