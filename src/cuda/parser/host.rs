//! What only host code has: launches, `delete` and exceptions.

use super::Parser;
use crate::cuda::Result;
use crate::cuda::ast::{Expr, ExprKind, Handler, Stmt, StmtKind};
use crate::diagnostic::{ErrorKind, Span, bail};

impl Parser<'_> {
    pub(super) fn at_launch_end(&self) -> bool {
        (0..3).all(|distance| self.ahead(distance).is(">"))
    }

    /// From the `<<<` after a kernel to the end of its arguments.
    pub(super) fn launch(&mut self, kernel: Expr) -> Result<Expr> {
        const FORM: &str = "a launch is written as `kernel<<<blocks, threads>>>(arguments)`";
        let start = kernel.span;
        self.position += 2;
        let mut settings = vec![self.enclosed(Self::assignment)?];
        while self.eat(",") {
            settings.push(self.enclosed(Self::assignment)?);
        }
        if !self.at_launch_end() {
            return Err(self.expected("`>>>`", FORM));
        }
        self.position += 3;
        if !(2..=4).contains(&settings.len()) {
            bail!(
                ErrorKind::Syntax => self.since(start),
                "a launch takes two to four values between `<<<` and `>>>`, not {}", settings.len();
                "{FORM}"
            );
        } else if !self.eat("(") {
            return Err(self.expected("`(`", FORM));
        }
        let arguments = self.values(")")?;
        let call = self.node(start, ExprKind::Call(kernel, arguments));
        Ok(self.node(start, ExprKind::Launch(settings, call)))
    }

    pub(super) fn at_host_operator(&self) -> bool {
        self.at_any("delete throw") || self.at("::") && self.ahead(1).is("delete")
    }

    /// `delete` or `throw`, with its operand.
    pub(super) fn host_operator(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        self.eat("::");
        let kind = if self.advance().is("delete") {
            let is_array = self.eat("[");
            if is_array {
                self.expect("]")?;
            }
            let pointer = self.unary()?;
            ExprKind::Delete { pointer, is_array }
        } else if self.at_any("; ) , :") {
            ExprKind::Throw(None)
        } else {
            ExprKind::Throw(Some(self.assignment()?))
        };
        Ok(self.node(start, kind))
    }

    /// `asm volatile("" ::: "memory")` only keeps an optimiser from moving code.
    pub(super) fn skip_empty_assembly(&mut self) -> bool {
        let open = 1 + usize::from(self.ahead(1).is_any("volatile __volatile__"));
        let is_empty = self.ahead(open).is("(")
            && self.ahead(open + 1).is("\"\"")
            && self.ahead(open + 2).is_any(": :: )");
        if is_empty {
            self.position += open;
            self.skip_brackets();
        }
        is_empty
    }

    /// What follows `try`.
    pub(super) fn try_statement(&mut self, start: Span) -> Result<Stmt> {
        let body = self.braced()?;
        self.expect("catch")?;
        let mut handlers = vec![self.scoped(Self::handler)?];
        while self.eat("catch") {
            handlers.push(self.scoped(Self::handler)?);
        }
        Ok(self.ended(start, StmtKind::Try(body, handlers)))
    }

    fn handler(&mut self) -> Result<Handler> {
        self.expect("(")?;
        let caught = if self.eat("...") {
            None
        } else {
            Some(self.parameter()?)
        };
        self.expect(")")?;
        let body = self.braced()?;
        Ok(Handler { caught, body })
    }
}
