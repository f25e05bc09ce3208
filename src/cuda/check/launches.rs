//! `kernel<<<…>>>(…)`: the settings are put by, and then the kernel is called.

use super::Checker;
use super::sides::{HostUse, Side};
use crate::cuda::Result;
use crate::cuda::ast;
use crate::cuda::typed::{Expr, ExprKind, FunctionId};
use crate::diagnostic::{Span, bail};

impl<'a> Checker<'a> {
    #[inline(never)]
    pub(super) fn launch(
        &mut self,
        settings: &'a [ast::Expr],
        call: &'a ast::Expr,
        span: Span,
    ) -> Result<Expr> {
        self.note_host_use(HostUse::Launch, span)?;
        let settings = self.givens(settings)?;
        let third = settings.get(2).and_then(|it| it.as_expr());
        if let Some(third) = third.filter(|it| self.types().is_pointer(it.ty)) {
            bail!(third.span, "a launch's third setting is a number of shared bytes";
                "a stream comes fourth, as in `<<<blocks, threads, 0, stream>>>`");
        }
        let put_by = self.call_library("__push_launch", &[], settings, span)?;
        let outer = std::mem::replace(&mut self.frame.is_in_launch, true);
        let call = self.expr(call);
        self.frame.is_in_launch = outer;
        let call = call?;
        match call.kind {
            ExprKind::Call(function, _) if !self.module.functions[function].is_kernel => {
                let name = &self.module.functions[function].name.text;
                bail!(span, "`{name}` is not a kernel, so it cannot be launched";
                    "put `__global__` in front of it, or call it without `<<<…>>>`")
            }
            ExprKind::Call(..) | ExprKind::CallPointer(..) => self.comma(put_by, call, span),
            _ => bail!(span, "only a kernel can be launched"; "call this without `<<<…>>>`"),
        }
    }

    /// For any function that is called.
    pub(super) fn check_launched(&self, function: FunctionId, span: Span) -> Result<()> {
        let known = &self.module.functions[function];
        let caller = self.frame.function.map(|caller| self.side_of(caller));
        if known.is_kernel
            && self.unit.is_whole
            && !self.frame.is_in_launch
            && !self.context.is_unevaluated
            && caller != Some(Side::Device)
        {
            let name = &known.name.text;
            bail!(span, "`{name}` is a kernel, which must be launched";
                "write `{name}<<<blocks, threads>>>(…)`");
        }
        Ok(())
    }

    /// What `__launch_bounds__` allows a block.
    pub(super) fn most_threads(&mut self, kernel: FunctionId) -> Result<Option<u32>> {
        let source = &self.functions[kernel];
        let mut syntax = self.declared[source.declared].syntax();
        let Some(written) = syntax.find_map(|it| it.most_threads.as_deref()) else {
            return Ok(None);
        };
        drop(syntax);
        let most = self.define(source.scope, written.span, |checker| {
            checker.constant_integer(written, "a launch bound", "use a number or a macro")
        })?;
        Ok(u32::try_from(most).ok().filter(|&most| most > 0))
    }
}
