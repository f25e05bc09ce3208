//! What follows the specifiers: stars, perhaps a name, and array lengths.

use super::tables::Meaning;
use super::{Parser, names, specifiers, unsupported};
use crate::cuda::Result;
use crate::cuda::ast::{Attributes, Binds, Path, TypeExpr, TypeSyntax};
use std::rc::Rc;

pub(super) struct Declarator {
    pub path: Option<Path>,
    pub ty: TypeExpr,
    /// `...` stands before the name.
    pub is_pack: bool,
    pub attributes: Attributes,
    /// In `int (*f(bool))(int)`, the parameters come next, and the rest has been read up to here.
    pub resumes_at: Option<usize>,
}

/// Whether round brackets straight after the name belong to the type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    /// In a `typedef`, a parameter or a template argument, they make a function type.
    Typed,
    Left,
}

impl Parser<'_> {
    /// A type without a name, as in a cast.
    pub(super) fn type_name(&mut self) -> Result<TypeExpr> {
        let (base, _) = self.specifiers(&mut Vec::new())?;
        self.stacked(|parser| {
            let ty = parser.pointers(base)?;
            if parser.at_bracketed_declarator(0) && !names::is_name(parser.ahead(2)) {
                Ok(parser.declarator(ty, Brackets::Left)?.ty)
            } else {
                parser.suffixes(ty, Brackets::Left)
            }
        })
    }

    pub(super) fn pointers(&mut self, mut ty: TypeExpr) -> Result<TypeExpr> {
        loop {
            let span = ty.span.to(self.peek().span);
            match &*self.peek().text {
                "*" => ty = TypeSyntax::Pointer(ty).at(span),
                "&" => ty = TypeSyntax::Reference(ty, Binds::Lvalue).at(span),
                "&&" => ty = TypeSyntax::Reference(ty, Binds::Rvalue).at(span),
                "const" => Rc::make_mut(&mut ty).is_const = true,
                "volatile" | "__volatile__" => Rc::make_mut(&mut ty).is_volatile = true,
                word if specifiers::is_ignored(word) => {}
                _ => return Ok(ty),
            }
            self.deepen()?;
            self.advance();
        }
    }

    pub(super) fn declarator(&mut self, base: TypeExpr, brackets: Brackets) -> Result<Declarator> {
        self.stacked(|parser| {
            let ty = parser.pointers(base)?;
            let mut attributes = Attributes::default();
            parser.attributes(&mut attributes)?;
            if parser.at("(") && parser.ahead(1).is_any("* & &&") {
                return parser.bracketed_declarator(ty);
            } else if parser.at("(") && parser.ahead(2).is("::") && parser.ahead(3).is("*") {
                return Err(unsupported(
                    parser.ahead(1).span,
                    "pointers to members are",
                    "use a lambda, or an index",
                ));
            }
            let is_pack = parser.eat("...");
            let is_bracketed = brackets == Brackets::Left && parser.at_bracketed_name(0);
            parser.position += usize::from(is_bracketed);
            // In `int i = 0, i < n`, the `<` opens nothing.
            let is_variable = parser.tables.own(parser.declares_into, &parser.peek().text)
                == Some(Meaning::Value);
            let has_name = parser.at_name() || parser.at_any("operator ~");
            let path = has_name.then(|| parser.path(!is_variable)).transpose()?;
            parser.position += usize::from(is_bracketed);
            parser.attributes(&mut attributes)?;
            let ty = parser.suffixes(ty, brackets)?;
            parser.attributes(&mut attributes)?;
            Ok(Declarator {
                path,
                ty,
                is_pack,
                attributes,
                resumes_at: None,
            })
        })
    }

    /// In `int (*rows)[4]`, what follows the brackets applies first.
    fn bracketed_declarator(&mut self, ty: TypeExpr) -> Result<Declarator> {
        let inside = self.position + 1;
        self.skip_brackets();
        let ty = self.suffixes(ty, Brackets::Typed)?;
        let end = std::mem::replace(&mut self.position, inside);
        let declared = self.declarator(ty, Brackets::Left)?;
        if self.at("(") && declared.resumes_at.is_none() {
            return Ok(Declarator {
                resumes_at: Some(end),
                ..declared
            });
        }
        self.expect(")")?;
        self.position = end;
        Ok(declared)
    }

    pub(super) fn suffixes(&mut self, element: TypeExpr, brackets: Brackets) -> Result<TypeExpr> {
        let start = element.span;
        if self.at("(") && brackets == Brackets::Typed {
            let signature = self.scoped(|parser| parser.signature(element))?;
            return Ok(TypeSyntax::Function(Rc::new(signature)).at(self.since(start)));
        } else if self.ahead(1).is("[") || !self.eat("[") {
            return Ok(element);
        }
        let length = if self.at("]") {
            None
        } else {
            Some(Rc::new(self.enclosed(Self::expression)?))
        };
        self.expect("]")?;
        let inner = self.stacked(|parser| parser.suffixes(element, Brackets::Left))?;
        Ok(TypeSyntax::Array(inner, length).at(self.since(start)))
    }
}
