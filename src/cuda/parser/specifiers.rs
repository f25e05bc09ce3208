//! The words that a declaration starts with: its type, and where it lives.

use super::*;
use crate::cuda::lexer::is_among;
use crate::ir::Scalar;

pub(super) const TYPE_WORDS: &[&str] = &[
    "void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto",
];
const TYPE_STARTS: &[&str] = &["struct", "class", "union", "enum", "decltype", "const"];
const STORAGE_WORDS: &[&str] = &[
    "extern",
    "static",
    "constexpr",
    "typedef",
    "friend",
    "__shared__",
    "__constant__",
    "__device__",
    "__managed__",
    "__global__",
];
/// These change nothing in this model.
pub(super) const IGNORED_WORDS: &[&str] = &[
    "volatile",
    "register",
    "inline",
    "explicit",
    "mutable",
    "__volatile__",
    "typename",
    "__host__",
    "__forceinline__",
    "__noinline__",
    "__inline__",
    "__inline",
    "__restrict__",
    "__restrict",
    "__grid_constant__",
];
const ATTRIBUTES: &[&str] = &[
    "__launch_bounds__",
    "__align__",
    "alignas",
    "__attribute__",
    "__maxnreg__",
    "__declspec",
];

pub(super) fn is_specifier(word: &str) -> bool {
    [
        TYPE_WORDS,
        TYPE_STARTS,
        STORAGE_WORDS,
        IGNORED_WORDS,
        ATTRIBUTES,
    ]
    .iter()
    .any(|words| words.contains(&word))
}

pub(super) fn is_storage(word: &str) -> bool {
    STORAGE_WORDS.contains(&word)
}

impl Parser<'_> {
    pub(super) fn skip_attribute(&mut self) -> bool {
        let named = ATTRIBUTES.contains(&&*self.peek().text) && self.ahead(1).is("(");
        self.position += usize::from(named);
        (named || self.at("[") && self.ahead(1).is("[")) && self.skip_brackets()
    }

    pub(super) fn specifiers(&mut self, into: &mut Vec<Decl>) -> Result<(TypeExpr, Storage)> {
        self.specifiers_in(into, None)
    }

    /// The words before a declared name. A struct or an enum that they define goes `into`.
    pub(super) fn specifiers_in(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
    ) -> Result<(TypeExpr, Storage)> {
        let start = self.peek().span;
        let (mut storage, mut is_const, mut words, mut named) =
            (Storage::default(), false, Vec::new(), None);
        loop {
            let word = &*self.peek().text;
            let untyped = named.is_none() && words.is_empty();
            match word {
                _ if self.skip_attribute() => continue,
                "const" => is_const = true,
                "static" => storage.is_static = true,
                "constexpr" => storage.is_constexpr = true,
                "typedef" => storage.is_typedef = true,
                "friend" => storage.is_friend = true,
                "virtual" => {
                    return Err(unsupported(
                        self.peek().span,
                        "virtual functions are",
                        "choose with an `if` or a template",
                    ));
                }
                "__shared__" => storage.is_shared = true,
                "__constant__" => storage.is_constant = true,
                "__device__" | "__managed__" => storage.is_device = true,
                "__global__" => storage.is_global = true,
                "extern" if self.ahead(1).kind == Kind::Text => self.position += 1,
                "extern" => storage.is_extern = true,
                _ if IGNORED_WORDS.contains(&word) => {}
                _ if TYPE_WORDS.contains(&word) && named.is_none() => words.push(word),
                _ if !untyped => break,
                _ if self.at_untyped_method(owner) => {
                    named = Some(TypeKind::Void.at(start));
                    break;
                }
                _ => {
                    named = Some(self.named_type(into)?);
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
        (ty.is_const, ty.span) = (is_const, span);
        Ok((ty, storage))
    }

    /// A constructor, a destructor or a conversion.
    fn at_untyped_method(&self, owner: Option<&Ident>) -> bool {
        let (last, length) = self.peek_name();
        let names_owner = owner.is_some_and(|owner| owner.text == last.text)
            || length > 2 && self.ahead(length - 2).is("::") && last.text == self.peek().text;
        names_owner && self.ahead(length).is("(") || owner.is_some() && self.at_any("~ operator")
    }

    fn named_type(&mut self, into: &mut Vec<Decl>) -> Result<TypeExpr> {
        match &*self.peek().text {
            "struct" | "class" | "union" => self.nested(|parser| parser.structure(into)),
            "enum" => self.enumeration(into),
            "decltype" => {
                let span = self.advance().span;
                Ok(TypeKind::Of(Rc::new(self.bracketed()?)).at(span))
            }
            _ if self.at_name() || self.at("::") => Ok(self.path(true)?.into_type()),
            _ => Err(self.expected(
                "a type",
                "a declaration starts with a type, as in `int count`",
            )),
        }
    }
}

/// The type that words such as `unsigned long int` spell, in any order.
pub(super) fn basic_type(words: &[&str]) -> Option<TypeKind> {
    let count = |word: &str| words.iter().filter(|other| **other == word).count();
    let mut sized = words.to_vec();
    sized.retain(|word| !is_among(word, "signed unsigned int"));
    let either = |signed, unsigned| {
        if count("unsigned") > 0 {
            unsigned
        } else {
            signed
        }
    };
    let alone = sized.len() == words.len();
    Some(TypeKind::Scalar(match sized[..] {
        _ if count("int") > 1 || count("signed") + count("unsigned") > 1 => return None,
        ["void"] if alone => return Some(TypeKind::Void),
        ["auto"] if alone => return Some(TypeKind::Auto),
        ["bool"] if alone => Scalar::Bool,
        ["float"] if alone => Scalar::F32,
        ["double"] | ["long", "double"] if alone => Scalar::F64,
        ["char"] if count("int") == 0 => either(Scalar::I8, Scalar::U8),
        ["short"] => either(Scalar::I16, Scalar::U16),
        [] => either(Scalar::I32, Scalar::U32),
        ["long"] | ["long", "long"] => either(Scalar::I64, Scalar::U64),
        _ => return None,
    }))
}
