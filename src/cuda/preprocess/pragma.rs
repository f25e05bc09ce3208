//! The pragmas that can change a result. All others, such as `unroll`, are hints to an optimiser.

use super::definition::Definitions;
use super::spelling;
use crate::cuda::lexer::{Kind, Token};
use crate::cuda::{Result, literal};
use crate::diagnostic::{ErrorKind, Span, bail};
use std::rc::Rc;

#[derive(Default)]
pub struct Pragmas {
    /// The greatest alignment that a struct's members get.
    pub pack: Option<u8>,
    /// What `pack(push)` has put by, each with its label.
    packs: Vec<(Option<Rc<str>>, Option<u8>)>,
    /// The file that is being read has said `#pragma once`.
    pub is_once: bool,
}

/// Whether the text before this pragma has to be expanded before it takes effect.
pub fn divides_text(tokens: &[Token]) -> bool {
    tokens
        .first()
        .is_some_and(|name| name.is_any("pack push_macro pop_macro"))
}

impl Pragmas {
    /// `tokens` follow `#pragma`.
    pub fn obey(
        &mut self,
        tokens: &[Token],
        span: Span,
        definitions: &mut Definitions,
    ) -> Result<()> {
        let Some((name, rest)) = tokens.split_first() else {
            return Ok(());
        };
        let bracketed = match rest {
            [open, inner @ .., close] | [open, inner @ .., close, _]
                if open.is("(") && close.is(")") =>
            {
                Some(inner)
            }
            _ => None,
        };
        match &*name.text {
            "once" => self.is_once = true,
            "pack" => {
                let obeyed = bracketed.and_then(|inner| self.set_pack(inner));
                if obeyed.is_none() {
                    bail!(
                        ErrorKind::Syntax => span,
                        "this `#pragma pack` cannot be read";
                        "write `pack(1)`, `pack(push, 1)`, `pack(pop)` or `pack()`, with the number \
                         1, 2, 4, 8 or 16 itself"
                    );
                }
            }
            "push_macro" | "pop_macro" => {
                let Some(named) = bracketed
                    .and_then(<[Token]>::first)
                    .and_then(spelling::unquoted)
                else {
                    bail!(
                        ErrorKind::Syntax => span,
                        "`{}` needs a macro's name, in quotes", name.text;
                        "write it as `#pragma {}(\"SIZE\")`", name.text
                    );
                };
                if name.is("push_macro") {
                    definitions.push(named);
                } else {
                    definitions.pop(named);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn set_pack(&mut self, arguments: &[Token]) -> Option<()> {
        let is_label = |token: &Token| token.kind == Kind::Word;
        let words: Vec<&Token> = arguments.iter().filter(|token| !token.is(",")).collect();
        match words[..] {
            [] => self.pack = None,
            [show] if show.is("show") => {}
            [push] if push.is("push") => self.packs.push((None, self.pack)),
            [pop] if pop.is("pop") => self.pop_pack(self.packs.len().saturating_sub(1)),
            [size] => self.pack = pack_size(size)?,
            [push, label] if push.is("push") && is_label(label) => {
                self.packs.push((Some(label.text.clone()), self.pack));
            }
            [push, size] if push.is("push") => {
                self.packs.push((None, self.pack));
                self.pack = pack_size(size)?;
            }
            [push, label, size] if push.is("push") && is_label(label) => {
                self.packs.push((Some(label.text.clone()), self.pack));
                self.pack = pack_size(size)?;
            }
            [pop, label] if pop.is("pop") && is_label(label) => {
                let is_it =
                    |(pushed, _): &(Option<Rc<str>>, _)| pushed.as_ref() == Some(&label.text);
                self.pop_pack(self.packs.iter().rposition(is_it)?);
            }
            _ => return None,
        }
        Some(())
    }

    fn pop_pack(&mut self, index: usize) {
        if let Some((_, pack)) = self.packs.drain(index..).next() {
            self.pack = pack;
        }
    }
}

/// 0 means no packing.
fn pack_size(token: &Token) -> Option<Option<u8>> {
    match literal::number(token).ok()?.1 {
        0 => Some(None),
        size @ (1 | 2 | 4 | 8 | 16) => Some(Some(size as u8)),
        _ => None,
    }
}
