//! The words that a declaration starts with: its type, and where it lives.

use super::names::Peeked;
use super::{Parser, attributes, unsupported};
use crate::cuda::Result;
use crate::cuda::ast::{Attributes, Decl, Ident, Storage, TypeExpr, TypeSyntax};
use crate::cuda::basic::Basic;
use crate::cuda::lexer::Kind;
use crate::diagnostic::{ErrorKind, bail};
use std::rc::Rc;

pub(super) fn is_basic_word(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
            | "auto"
    )
}

pub(super) fn is_storage(word: &str) -> bool {
    matches!(
        word,
        "extern"
            | "static"
            | "constexpr"
            | "typedef"
            | "friend"
            | "__shared__"
            | "__constant__"
            | "__device__"
            | "__managed__"
            | "__global__"
    )
}

/// These change no result.
pub(super) fn is_ignored(word: &str) -> bool {
    matches!(
        word,
        "register"
            | "inline"
            | "typename"
            | "__host__"
            | "__forceinline__"
            | "__noinline__"
            | "__inline__"
            | "__inline"
            | "__restrict__"
            | "__restrict"
            | "__grid_constant__"
            | "__extension__"
    )
}

pub(super) fn is_specifier(word: &str) -> bool {
    is_basic_word(word)
        || is_storage(word)
        || is_ignored(word)
        || attributes::is_attribute(word)
        || matches!(
            word,
            "struct"
                | "class"
                | "union"
                | "enum"
                | "decltype"
                | "__typeof__"
                | "__underlying_type"
                | "const"
                | "volatile"
                | "__volatile__"
                | "explicit"
                | "mutable"
        )
}

#[derive(Clone, Default)]
pub(super) struct Specifiers {
    pub storage: Storage,
    pub attributes: Attributes,
    /// A constructor, a destructor, a conversion or a guide follows.
    pub is_untyped: bool,
}

impl Parser<'_> {
    pub(super) fn specifiers(&mut self, into: &mut Vec<Decl>) -> Result<(TypeExpr, Specifiers)> {
        self.specifiers_in(into, None)
    }

    /// The words before a declared name. A struct or an enum that they define goes `into`.
    pub(super) fn specifiers_in(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
    ) -> Result<(TypeExpr, Specifiers)> {
        let start = self.peek().span;
        let mut found = Specifiers::default();
        found.storage.is_c = self.is_c;
        let (mut is_const, mut is_volatile, mut words, mut named) =
            (false, false, Vec::new(), None);
        loop {
            if self.attributes(&mut found.attributes)? {
                continue;
            }
            let (word, storage) = (&*self.peek().text, &mut found.storage);
            match word {
                "const" => is_const = true,
                "volatile" | "__volatile__" => is_volatile = true,
                "static" => storage.is_static = true,
                "constexpr" => storage.is_constexpr = true,
                "typedef" => storage.is_typedef = true,
                "friend" => storage.is_friend = true,
                "explicit" => storage.is_explicit = true,
                "mutable" => storage.is_mutable = true,
                "inline" => storage.is_inline = true,
                "virtual" if self.tables.is_whole => storage.is_virtual = true,
                "virtual" => {
                    return Err(unsupported(
                        self.peek().span,
                        "virtual functions are",
                        "choose with an `if` or a template",
                    ));
                }
                "__shared__" => storage.is_shared = true,
                "__constant__" => storage.is_constant = true,
                "__device__" => storage.is_device = true,
                "__managed__" => {
                    storage.is_device = true;
                    storage.is_managed = true;
                }
                "__host__" => storage.is_host = true,
                "__global__" => storage.is_global = true,
                "extern" if self.ahead(1).kind == Kind::Text => {
                    storage.is_c = self.ahead(1).is("\"C\"");
                    self.position += 1;
                }
                // There is one thread.
                "thread_local" if self.tables.is_whole => storage.is_static = true,
                "extern" => storage.is_extern = true,
                _ if is_ignored(word) => {}
                _ if is_basic_word(word) && named.is_none() => words.push(word),
                _ if named.is_some() || !words.is_empty() && word != "__int128" => break,
                "main" if self.tables.is_whole && self.ahead(1).is("(") => {
                    words.push("int");
                    break;
                }
                _ if self.at_untyped(owner) => {
                    (named, found.is_untyped) =
                        (Some(TypeSyntax::Basic(Basic::Void).at(start)), true);
                    break;
                }
                _ => {
                    named = Some(self.named_type(into, found.storage.is_friend)?);
                    continue;
                }
            }
            self.advance();
        }
        let span = self.since(start);
        let Some(mut ty) = named.or_else(|| Some(basic_type(&words)?.at(span))) else {
            bail!(
                ErrorKind::Syntax => span,
                "`{}` is not a type", words.join(" ");
                "keep one of them, or add a missing `;` or `,`"
            );
        };
        let node = Rc::make_mut(&mut ty);
        (node.is_const, node.is_volatile, node.span) = (is_const, is_volatile, span);
        Ok((ty, found))
    }

    fn at_untyped(&self, owner: Option<&Ident>) -> bool {
        if !self.at_name() {
            return owner.is_some() && self.at_any("~ operator");
        }
        let Peeked { last, length, .. } = self.peek_name();
        if last.is_any("~ operator") {
            return true;
        } else if !self.ahead(length).is("(") || self.at_bracketed_declarator(length) {
            return false;
        }
        let is_repeated =
            length > 2 && (0..length - 2).any(|distance| self.ahead(distance).text == last.text);
        let is_guide = length == 1 && self.ahead(1 + self.brackets_length(1)).is("->");
        owner.is_some_and(|owner| owner.text == last.text)
            || is_repeated && self.ahead(length - 2).is("::")
            || is_guide
    }

    pub(super) fn named_type(&mut self, into: &mut Vec<Decl>, is_friend: bool) -> Result<TypeExpr> {
        let start = self.peek().span;
        match &*self.peek().text {
            "struct" | "class" | "union" => self.nested(|parser| parser.structure(into, is_friend)),
            "enum" => self.enumeration(into),
            "decltype" | "__typeof__" if !self.ahead(1 + self.brackets_length(1)).is("::") => {
                self.decltype()
            }
            "__underlying_type" => {
                self.advance();
                self.expect("(")?;
                let ty = self.nested(Self::type_name)?;
                self.expect(")")
                    .map(|()| TypeSyntax::Underlying(ty).at(start))
            }
            "wchar_t" | "char16_t" | "char32_t" | "__int128" | "__int128_t" | "__uint128_t"
            | "thread_local" => Err(unsupported(
                start,
                &format!("`{}` is", self.peek().text),
                "use a plain integer type",
            )),
            _ if self.at_name() || self.at_any(":: decltype") => {
                Ok(TypeSyntax::Named(self.path(true)?).at(self.since(start)))
            }
            _ => Err(self.expected(
                "a type",
                "a declaration starts with a type, as in `int count`",
            )),
        }
    }

    pub(super) fn decltype(&mut self) -> Result<TypeExpr> {
        let keyword = self.advance();
        if self.ahead(1).is("auto") && self.ahead(2).is(")") {
            self.position += 3;
            return Ok(TypeSyntax::DecltypeAuto.at(keyword.span));
        }
        let mut inner = self.bracketed()?;
        if keyword.is("__typeof__") {
            inner.is_bracketed = false;
        }
        Ok(TypeSyntax::Of(Rc::new(inner)).at(keyword.span))
    }
}

/// The type that words such as `unsigned long int` spell, in any order.
pub(super) fn basic_type(words: &[&str]) -> Option<TypeSyntax> {
    let count = |word: &str| words.iter().filter(|other| **other == word).count();
    let mut sized = words.to_vec();
    sized.retain(|word| !matches!(*word, "signed" | "unsigned" | "int"));
    let either = |signed, unsigned| {
        if count("unsigned") > 0 {
            unsigned
        } else {
            signed
        }
    };
    let alone = sized.len() == words.len();
    Some(TypeSyntax::Basic(match sized[..] {
        _ if count("int") > 1 || count("signed") + count("unsigned") > 1 => return None,
        ["auto"] if alone => return Some(TypeSyntax::Auto),
        ["void"] if alone => Basic::Void,
        ["bool"] if alone => Basic::Bool,
        ["float"] if alone => Basic::Float,
        ["double"] if alone => Basic::Double,
        ["long", "double"] | ["double", "long"] if alone => Basic::LongDouble,
        ["char"] if alone => Basic::Char,
        ["char"] if count("int") == 0 => either(Basic::SChar, Basic::UChar),
        ["short"] => either(Basic::Short, Basic::UShort),
        [] => either(Basic::Int, Basic::UInt),
        ["long"] => either(Basic::Long, Basic::ULong),
        ["long", "long"] => either(Basic::LongLong, Basic::ULongLong),
        _ => return None,
    }))
}
