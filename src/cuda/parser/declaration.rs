//! Types and declarations.

use super::*;
use crate::cuda::types;
use crate::ir::Scalar;
use std::rc::Rc;

const TYPE_WORDS: &[&str] =
    &["void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto"];
const TYPE_STARTS: &[&str] = &["struct", "class", "union", "enum", "decltype", "const"];
const STORAGE_WORDS: &[&str] = &[
    "extern",
    "static",
    "constexpr",
    "typedef",
    "__shared__",
    "__constant__",
    "__device__",
    "__managed__",
    "__global__",
];
/// These change nothing in this model.
const IGNORED_WORDS: &[&str] = &[
    "volatile",
    "register",
    "inline",
    "explicit",
    "mutable",
    "friend",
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
const ATTRIBUTES: &[&str] = &["__launch_bounds__", "__align__", "alignas", "__attribute__", "__declspec"];

pub(super) fn is_specifier(word: &str) -> bool {
    [TYPE_WORDS, TYPE_STARTS, STORAGE_WORDS, IGNORED_WORDS, ATTRIBUTES]
        .iter()
        .any(|words| words.contains(&word))
}

pub(super) fn is_storage(word: &str) -> bool {
    STORAGE_WORDS.contains(&word)
}

impl Parser<'_> {
    /// The last word of the qualified name that comes next, and how many tokens that name takes.
    pub(super) fn peek_name(&self) -> (&Token, usize) {
        let last = (0..).step_by(2).find(|&distance| !self.ahead(distance + 1).is("::")).unwrap_or(0);
        (self.ahead(last), last + 1)
    }

    pub(super) fn at_type(&self) -> bool {
        if self.peek().kind != Kind::Word {
            return false;
        }
        let name = &self.peek_name().0.text;
        is_specifier(&self.peek().text) || self.type_names.contains(name) || types::is_builtin_name(name)
    }

    /// Two names in a row start a declaration too, so that a misspelt type is reported as one.
    pub(super) fn at_declaration(&self) -> bool {
        let next = self.ahead(self.peek_name().1);
        let two_names =
            self.at_name() && next.kind == Kind::Word && !is_keyword(&next.text) && !next.starts_line;
        let is_value =
            self.at_name() && ["=", ".", "[", "(", "{", "++", "--", "+=", "-="].contains(&&*next.text);
        self.at("using") || two_names || self.at_type() && !is_value
    }

    pub(super) fn skip_attribute(&mut self) -> bool {
        let named = ATTRIBUTES.contains(&&*self.peek().text) && self.ahead(1).is("(");
        self.position += usize::from(named);
        (named || self.at("[") && self.ahead(1).is("[")) && self.skip_brackets()
    }

    /// One declaration with its `;`, or one function. `owner` is the struct that it stands in.
    pub(super) fn declaration(&mut self, into: &mut Vec<Decl>, owner: Option<&Ident>) -> Result<()> {
        if self.eat("using") {
            return self.using(into);
        }
        if !self.eat("template") {
            return self.declarators(into, owner, Vec::new());
        }
        self.scoped(|parser| {
            parser.template_parameters().and_then(|template| parser.declarators(into, owner, template))
        })
    }

    fn declarators(
        &mut self,
        into: &mut Vec<Decl>,
        owner: Option<&Ident>,
        template: Vec<TemplateParameter>,
    ) -> Result<()> {
        if !template.is_empty() && ["struct", "class", "using"].contains(&&*self.peek().text) {
            return unsupported(
                self.peek().span,
                "class templates are",
                "write the struct for the one type that you use",
            );
        }
        let (base, storage) = self.specifiers_in(into, owner)?;
        if self.eat(";") {
            return Ok(());
        }
        loop {
            let (name, mut ty) = self.declarator(base.clone())?;
            let name = name.ok_or_else(|| self.nameless(&base, &ty))?;
            if owner.is_none() {
                self.introduce(&name.text, false);
            }
            if storage.is_typedef {
                self.declare_type(into, name, ty);
            } else if self.at_parameters(storage) {
                if !template.is_empty() {
                    self.template_names.insert(name.text.clone());
                }
                into.push(Decl::Function(Function {
                    template: template.clone(),
                    ..self.scoped(|parser| parser.function(name, ty, storage))?
                }));
                if self.previous().is("}") || self.eat("=") && self.eat("default") && self.eat(";") {
                    return Ok(());
                }
            } else if storage.is_global {
                bail!(name.span, "the kernel `{}` has no parameter list", name.text; "put `()` after its name, with any parameters inside");
            } else {
                ty.is_const |= storage.is_constexpr;
                let value = match &*self.peek().text {
                    "=" => Some(self.expect("=").and_then(|()| self.assignment())?),
                    "{" | "(" => Some(self.bracketed_list()?),
                    _ => None,
                };
                into.push(Decl::Variable(Variable { name, ty, storage, value }));
            }
            if !self.eat(",") {
                return self.expect(";");
            }
        }
    }

    /// Tells `T f(int a)` from `T x(a)`.
    fn at_parameters(&mut self, storage: Storage) -> bool {
        if !self.eat("(") {
            return false;
        }
        let is_function = self.at(")")
            || self.at_declaration() && !self.ahead(1).is("(")
            || storage.is_global
            || storage.is_device;
        self.position -= 1;
        is_function
    }

    fn using(&mut self, into: &mut Vec<Decl>) -> Result<()> {
        self.eat("namespace");
        let name = self.qualified_name()?;
        if self.eat("=") {
            let ty = self.type_name()?;
            self.declare_type(into, name, ty);
        }
        self.expect(";")
    }

    pub(super) fn declare_type(&mut self, into: &mut Vec<Decl>, name: Ident, ty: TypeExpr) {
        self.introduce(&name.text, true);
        // `typedef struct Node Node;` says nothing new.
        if !matches!(&ty.kind, TypeKind::Named(same) if *same == name.text) {
            into.push(Decl::Alias(name, ty));
        }
    }

    /// A type without a name, as in a cast.
    pub(super) fn type_name(&mut self) -> Result<TypeExpr> {
        let (base, _) = self.specifiers(&mut Vec::new())?;
        self.nested(|parser| {
            let ty = parser.pointers(base)?;
            let is_abstract =
                parser.at("[") || parser.at("(") && parser.ahead(1).is("*") && parser.ahead(2).is(")");
            if is_abstract { Ok(parser.declarator(ty)?.1) } else { Ok(ty) }
        })
    }

    pub(super) fn specifiers(&mut self, into: &mut Vec<Decl>) -> Result<(TypeExpr, Storage)> {
        self.specifiers_in(into, None)
    }

    /// The words before a declared name. A struct or an enum that they define goes `into`.
    fn specifiers_in(&mut self, into: &mut Vec<Decl>, owner: Option<&Ident>) -> Result<(TypeExpr, Storage)> {
        let start = self.peek().span;
        let (mut storage, mut is_const, mut words, mut kind) = (Storage::default(), false, Vec::new(), None);
        loop {
            let word = &*self.peek().text;
            let untyped = kind.is_none() && words.is_empty();
            match word {
                _ if self.skip_attribute() => continue,
                "const" => is_const = true,
                "static" => storage.is_static = true,
                "constexpr" => storage.is_constexpr = true,
                "typedef" => storage.is_typedef = true,
                "__shared__" => storage.is_shared = true,
                "__constant__" => storage.is_constant = true,
                "__device__" | "__managed__" => storage.is_device = true,
                "__global__" => storage.is_global = true,
                "extern" if self.ahead(1).kind == Kind::Text => self.position += 1,
                "extern" => storage.is_extern = true,
                _ if IGNORED_WORDS.contains(&word) => {}
                _ if TYPE_WORDS.contains(&word) && kind.is_none() => words.push(word),
                _ if !untyped => break,
                _ if owner.is_some_and(|owner| *owner.text == *word) && self.ahead(1).is("(") => {
                    kind = Some(TypeKind::Void);
                    break;
                }
                _ => {
                    kind = Some(self.named_type(into)?);
                    continue;
                }
            }
            self.advance();
        }
        let span = self.since(start);
        let Some(kind) = kind.or_else(|| basic_type(&words)) else {
            bail!(span, "`{}` is not a type", words.join(" "); "keep one of them, or add a missing `;` or `,`");
        };
        Ok((TypeExpr { kind, is_const, span }, storage))
    }

    fn named_type(&mut self, into: &mut Vec<Decl>) -> Result<TypeKind> {
        match &*self.peek().text {
            "struct" | "class" | "union" => self.nested(|parser| parser.structure(into)),
            "enum" => self.enumeration(into),
            "decltype" => {
                self.advance();
                Ok(TypeKind::Of(Rc::new(self.bracketed()?)))
            }
            _ if self.at_name() || self.at("::") => {
                let name = self.qualified_name()?;
                if self.at("<") {
                    let what = format!("class templates such as `{}` are", name.text);
                    return unsupported(name.span, &what, "use plain arrays and structs");
                }
                Ok(TypeKind::Named(name.text))
            }
            _ => Err(self.expected("a type", "a declaration starts with a type, as in `int count`")),
        }
    }

    fn pointers(&mut self, mut ty: TypeExpr) -> Result<TypeExpr> {
        loop {
            let span = ty.span.to(self.peek().span);
            match &*self.peek().text {
                "*" => ty = TypeExpr { kind: TypeKind::Pointer(Rc::new(ty)), is_const: false, span },
                "&" | "&&" => ty = TypeExpr { kind: TypeKind::Reference(Rc::new(ty)), is_const: false, span },
                "const" => ty.is_const = true,
                word if IGNORED_WORDS.contains(&word) => {}
                _ => return Ok(ty),
            }
            self.deepen()?;
            self.advance();
        }
    }

    /// What follows the specifiers: stars, perhaps a name, and array lengths.
    pub(super) fn declarator(&mut self, base: TypeExpr) -> Result<(Option<Ident>, TypeExpr)> {
        self.nested(|parser| {
            let ty = parser.pointers(base)?;
            if !(parser.at("(") && (parser.ahead(1).is("*") || parser.ahead(1).is("&"))) {
                let name = parser.declared_name()?;
                let ty = parser.array_lengths(ty)?;
                while parser.skip_attribute() {}
                return Ok((name, ty));
            }
            // In `int (*rows)[4]`, what follows the brackets applies first.
            let inside = parser.position + 1;
            parser.skip_brackets();
            if parser.at("(") {
                return unsupported(
                    parser.tokens[inside].span,
                    "function pointers are",
                    "choose the function with an `if` or a `switch`",
                );
            }
            let ty = parser.array_lengths(ty)?;
            let end = std::mem::replace(&mut parser.position, inside);
            let declared = parser.declarator(ty)?;
            parser.expect(")")?;
            parser.position = end;
            Ok(declared)
        })
    }

    fn declared_name(&mut self) -> Result<Option<Ident>> {
        let start = self.peek().span;
        if !self.eat("operator") {
            return self.at_name().then(|| self.qualified_name()).transpose();
        }
        let mut text = format!("operator{}", self.advance().text);
        if text.ends_with(['(', '[']) {
            text += &self.advance().text;
        }
        Ok(Some(Ident { text: text.into(), span: self.since(start) }))
    }

    fn array_lengths(&mut self, element: TypeExpr) -> Result<TypeExpr> {
        if !self.eat("[") {
            return Ok(element);
        }
        let length = if self.at("]") { None } else { Some(Rc::new(self.expression()?)) };
        self.expect("]")?;
        let inner = self.nested(|parser| parser.array_lengths(element))?;
        Ok(TypeExpr {
            is_const: inner.is_const,
            span: self.since(inner.span),
            kind: TypeKind::Array(Rc::new(inner), length),
        })
    }
}

/// The type that words such as `unsigned long int` spell, in any order.
pub(super) fn basic_type(words: &[&str]) -> Option<TypeKind> {
    let count = |word: &str| words.iter().filter(|other| **other == word).count();
    let sized: Vec<&str> =
        words.iter().copied().filter(|word| !["signed", "unsigned", "int"].contains(word)).collect();
    let either = |signed, unsigned| if count("unsigned") > 0 { unsigned } else { signed };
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
