//! Keeps what the source says to an optimiser, for the model of time.

use super::{Lowerer, Type, Value};
use crate::diagnostic::{SourceLine, Span};
use crate::ir::{Hints, Pc};

impl Lowerer<'_> {
    pub(super) fn hint(&mut self, pc: Pc, hints: Hints) {
        if hints != Hints::default() {
            self.program.hints.insert(pc, hints);
        }
    }

    /// Its members are then known to be aligned as it is.
    pub(super) fn with_alignment(&self, mut object: Value, ty: Type) -> Value {
        let own = self.types.alignment(ty).min(16) as u8;
        object.alignment = object.alignment.max(own);
        object
    }

    /// The last instruction has read or written `object`.
    pub(super) fn hint_access(&mut self, object: Value) {
        let hints = Hints {
            is_volatile: object.ty.is_volatile(),
            is_read_only: object.is_read_only,
            alignment: object.alignment,
            ..Hints::default()
        };
        self.hint(self.here() - 1, hints);
    }

    /// The preprocessor drops `#pragma unroll`, so it is read from the line above the loop.
    pub(super) fn hint_loop(&mut self, scope: Pc, statement: Span) {
        let line = self.sources.line_of(statement.start);
        let above = SourceLine {
            number: line.number.saturating_sub(1).max(1),
            ..line
        };
        let text = self.sources.line(above).map_or("", |(_, text)| text);
        let is_outermost = (self.sources.line(line))
            .is_some_and(|(start, text)| start as usize + indent(text) == statement.start as usize);
        let hints = Hints {
            unroll: unroll_count(text).filter(|_| is_outermost),
            ..Hints::default()
        };
        self.hint(scope, hints);
    }

    /// The parser drops `__restrict__`, so it is read from the declaration.
    pub(super) fn is_restricted(&self, declaration: Span) -> bool {
        self.sources.text(declaration).contains("__restrict")
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn unroll_count(line: &str) -> Option<u16> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let pragma = directive.strip_prefix("pragma")?.trim_start();
    let count = pragma
        .strip_prefix("unroll")?
        .trim_start_matches([' ', '\t', '(']);
    let digits = count.split(|it: char| !it.is_ascii_digit()).next()?;
    Some(digits.parse().unwrap_or(u16::MAX))
}
