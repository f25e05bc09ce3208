//! Names, and which of them are types or templates.

use super::*;
use crate::cuda::types;

/// How far to look for the `>` that closes a template's arguments.
const LONGEST_ARGUMENTS: usize = 1024;

/// `std::min`, `Pack<int>`, or `Pack<int>::size`, whose owner is `Pack<int>`.
pub(super) struct Path {
    pub owner: Option<Rc<TypeExpr>>,
    pub name: Ident,
    pub arguments: Option<Vec<TemplateArgument>>,
}

impl Path {
    pub fn into_type(self) -> TypeExpr {
        let Ident { text, span } = self.name;
        let kind = match (self.owner, self.arguments) {
            (Some(owner), _) => TypeKind::Nested(owner, text),
            (None, Some(arguments)) => TypeKind::Instance(text, arguments.into()),
            (None, None) => TypeKind::Named(text),
        };
        kind.at(span)
    }
}

impl<'a> Parser<'a> {
    pub(super) fn at_name(&self) -> bool {
        self.peek().kind == Kind::Word && !is_keyword(&self.peek().text)
    }

    pub(super) fn name(&mut self) -> Result<Ident> {
        if !self.at_name() {
            return Err(self.expected(
                "a name",
                "a name starts with a letter or `_`, and is not a keyword",
            ));
        }
        let token = self.advance();
        Ok(Ident {
            text: token.text.clone(),
            span: token.span,
        })
    }

    /// A name, or that of an operator.
    pub(super) fn member_name(&mut self) -> Result<Ident> {
        let start = self.peek().span;
        self.eat("template");
        if !self.eat("operator") {
            return self.name();
        }
        let mut text = format!("operator{}", self.advance().text);
        if text.ends_with(['(', '[']) || text.ends_with('>') && self.at(">") {
            text += &self.advance().text;
        }
        Ok(Ident::new(&text, self.since(start)))
    }

    /// With `is_no_value`, a `<` can only open template arguments.
    pub(super) fn path(&mut self, is_no_value: bool) -> Result<Path> {
        let (start, depth, mut owner) = (self.peek().span, self.depth, None);
        let mut text = String::from(if self.eat("::") { "::" } else { "" });
        loop {
            text += &self.member_name()?.text;
            let name = Ident::new(&text, self.since(start));
            let has_arguments = self.at("<") && is_no_value || self.opens_arguments(self.position);
            let path = Path {
                owner,
                name,
                arguments: has_arguments
                    .then(|| self.template_arguments())
                    .transpose()?,
            };
            if !self.eat("::") {
                self.depth = depth;
                return Ok(path);
            }
            self.deepen()?;
            (owner, text) = match path {
                Path {
                    owner: None,
                    arguments: None,
                    ..
                } => (None, text + "::"),
                path => (Some(Rc::new(path.into_type())), String::new()),
            };
        }
    }

    /// Whether the token at `position` is a `<` that follows a template's name, or that a type follows.
    pub(super) fn opens_arguments(&self, position: usize) -> bool {
        let [before, open, next, after, ..] =
            &self.tokens[position.max(1).min(self.tokens.len()) - 1..]
        else {
            return false;
        };
        let starts_type = self.is_type(next) && (after.kind == Kind::Word || after.is_any("> , *"));
        let is_template = matches!(
            self.meaning(&before.text),
            Meaning::FunctionTemplate | Meaning::TypeTemplate
        );
        // Tensor cores are refused by name, for which their `fragment<…>` must be read.
        open.is("<")
            && (is_template
                || (starts_type || before.is("fragment")) && !self.is_declared(&before.text))
    }

    /// The last word of the qualified name that comes next, and how many tokens that name takes.
    pub(super) fn peek_name(&self) -> (&'a Token, usize) {
        let mut length = usize::from(self.at("::"));
        loop {
            let word = self.ahead(length);
            length += 1;
            if self.opens_arguments(self.position + length) {
                length += self.arguments_length(length);
            }
            if !self.ahead(length).is("::") || length > LONGEST_ARGUMENTS {
                return (word, length);
            }
            length += 1;
        }
    }

    /// How many tokens the template arguments take that start `distance` ahead.
    fn arguments_length(&self, distance: usize) -> usize {
        let (mut angles, mut brackets) = (0, 0);
        for length in 0..LONGEST_ARGUMENTS {
            match &*self.ahead(distance + length).text {
                ";" | "{" | "" => break,
                "(" => brackets += 1,
                ")" => brackets -= 1,
                "<" if brackets == 0 => angles += 1,
                ">" if brackets == 0 && angles == 1 => return length + 1,
                ">" if brackets == 0 => angles -= 1,
                _ => {}
            }
        }
        0
    }

    pub(super) fn meaning(&self, name: &str) -> Meaning {
        self.meanings.get(name).copied().unwrap_or(Meaning::Value)
    }

    /// In any scope so far.
    pub(super) fn is_declared(&self, name: &str) -> bool {
        self.meanings.contains_key(name)
    }

    pub(super) fn names_type(&self, name: &str) -> bool {
        matches!(self.meaning(name), Meaning::Type | Meaning::TypeTemplate)
            || types::is_builtin_name(name)
    }

    fn is_type(&self, token: &Token) -> bool {
        token.kind == Kind::Word
            && (specifiers::is_specifier(&token.text) || self.names_type(&token.text))
    }

    pub(super) fn at_type(&self) -> bool {
        (self.peek().kind == Kind::Word || self.at("::"))
            && (specifiers::is_specifier(&self.peek().text) || self.is_type(self.peek_name().0))
    }

    /// Two names in a row start a declaration too, and so does `T* p =`, so that a type that is
    /// misspelt, or from a header, is reported as one.
    pub(super) fn at_declaration(&self) -> bool {
        if !self.at_name() {
            return self.at("using") || self.at_type();
        }
        let length = self.peek_name().1;
        let (next, after) = (self.ahead(length), self.ahead(length + 1));
        let is_name = |token: &Token| token.kind == Kind::Word && !is_keyword(&token.text);
        match &*next.text {
            _ if next.kind == Kind::Word => self.at_type() || is_name(next) && !next.starts_line,
            "*" | "&" if !self.is_declared(&self.peek().text) && !self.at_type() => {
                after.is_any("const __restrict__")
                    || is_name(after) && self.ahead(length + 2).is("=")
            }
            _ if next.is_any("* & && , ) ;") => self.at_type(),
            "(" => self.at_type() && after.is("*") && self.ahead(length + 4).is("["),
            _ => false,
        }
    }

    /// Says what `name` means, from here to the end of the scope.
    pub(super) fn introduce(&mut self, name: &Name, meaning: Meaning) {
        let before = self.meanings.insert(name.clone(), meaning);
        self.shadowed
            .push((name.clone(), before.unwrap_or(Meaning::Value)));
    }

    /// Ends the scope of these of the names that have been introduced.
    pub(super) fn forget(&mut self, introduced: std::ops::Range<usize>) {
        for (name, before) in self.shadowed.drain(introduced).rev() {
            self.meanings.insert(name, before);
        }
    }

    pub(super) fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.shadowed.len();
        let parsed = parse(self);
        self.forget(outer..self.shadowed.len());
        parsed
    }
}
