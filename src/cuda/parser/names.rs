//! Names, qualified or not, and what they mean for parsing.

use super::tables::{Meaning, Tables};
use super::{Parser, is_keyword, specifiers, unsupported};
use crate::cuda::ast::{CONVERSION, DESTRUCTOR, Ident, Path, Root, Segment, TemplateArgument};
use crate::cuda::lexer::{Kind, Token};
use crate::cuda::{Result, builtins};

/// How far to look for the `>` that closes a template's arguments.
const LONGEST_ARGUMENTS: usize = 1024;

/// What is known of the scope that a name is looked up in.
#[derive(Clone, Copy)]
enum Within {
    Here,
    Members(Meaning),
    Unknown,
}

/// The name that comes next, without reading it.
pub(super) struct Peeked<'a> {
    pub last: &'a Token,
    /// In tokens.
    pub length: usize,
    pub meaning: Option<Meaning>,
}

impl<'a> Parser<'a> {
    pub(super) fn at_name(&self) -> bool {
        is_name(self.peek())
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

    /// A name, or that of an operator or a destructor. A conversion has its type as an argument.
    fn segment(&mut self) -> Result<Segment> {
        let start = self.peek().span;
        if !self.at_any("~ operator") {
            return Ok(Segment {
                name: self.name()?,
                arguments: None,
            });
        }
        let (mut text, mut arguments) = (String::from("operator"), None);
        if self.advance().is("~") {
            self.name()?;
            text = DESTRUCTOR.into();
        } else if self.eat("\"\"") {
            text = format!("operator\"\"{}", self.name()?.text);
        } else if self.at_any("new delete") && self.tables.is_whole {
            text = format!("operator {}", self.advance().text);
            if self.eat("[") {
                self.expect("]")?;
                text += "[]";
            }
        } else if self.at_any("new delete") {
            return Err(unsupported(
                self.since(start),
                "this operator is",
                "write a plain function",
            ));
        } else if self.peek().kind == Kind::Word || self.at("::") {
            let (base, _) = self.specifiers(&mut Vec::new())?;
            arguments = Some(vec![TemplateArgument::Type(
                self.stacked(|parser| parser.pointers(base))?,
            )]);
            text = CONVERSION.into();
        } else {
            text += &self.advance().text;
            if text.ends_with(['(', '[']) || text == "operator>" && self.at(">") {
                text += &self.advance().text;
            }
        }
        Ok(Segment {
            name: Ident::new(&text, self.since(start)),
            arguments,
        })
    }

    fn meaning_within(&self, within: Within, name: &str) -> Option<Meaning> {
        let found = match within {
            Within::Here => self.tables.find(self.table, name).map(|found| found.0),
            Within::Members(owner) => owner
                .members()
                .and_then(|table| self.tables.member(table, name)),
            Within::Unknown => None,
        };
        if found.is_some() {
            return found;
        }
        // The built-in functions are in no table, and a type of another scope does not hide them.
        let guessed = self.tables.guess(name)?;
        let is_open = matches!(
            within,
            Within::Here | Within::Members(Meaning::Namespace(_))
        );
        let is_builtin = is_open && guessed.is_type() && builtins::is_builtin(name);
        Some(if is_builtin { Meaning::Value } else { guessed })
    }

    /// With `is_no_value`, a `<` can only open template arguments.
    pub(super) fn path(&mut self, is_no_value: bool) -> Result<Path> {
        self.path_within(Within::Here, is_no_value)
    }

    /// What follows `.` or `->`.
    pub(super) fn member_path(&mut self) -> Result<Path> {
        self.path_within(Within::Unknown, false)
    }

    fn path_within(&mut self, mut within: Within, is_no_value: bool) -> Result<Path> {
        let (start, depth, order) = (self.peek().span, self.depth, self.order());
        let mut root = Root::Here;
        if self.at("decltype") {
            (root, within) = (Root::Of(self.decltype()?), Within::Unknown);
            self.expect("::")?;
        } else if self.eat("::") {
            (root, within) = (
                Root::Global,
                Within::Members(Meaning::Namespace(Tables::GLOBAL)),
            );
        }
        let mut segments = Vec::with_capacity(1);
        loop {
            let is_template = self.eat("template");
            let mut segment = self.segment()?;
            let meaning = self
                .at_any("< ::")
                .then(|| self.meaning_within(within, &segment.name.text))
                .flatten();
            if self.at("<")
                && (is_no_value || is_template || self.opens_arguments(0, within, meaning))
            {
                segment.arguments = Some(self.template_arguments()?);
            }
            segments.push(segment);
            if self.at("::") && self.ahead(1).is("*") {
                return Err(unsupported(
                    self.since(start),
                    "pointers to members are",
                    "use a lambda, or an index",
                ));
            } else if !self.eat("::") {
                self.depth = depth;
                return Ok(Path {
                    root,
                    segments,
                    span: self.since(start),
                    order,
                });
            }
            self.deepen()?;
            within = meaning.map_or(Within::Unknown, Within::Members);
        }
    }

    /// Whether the `<` that is `distance` ahead, after a name of this meaning, opens template arguments.
    fn opens_arguments(&self, distance: usize, within: Within, meaning: Option<Meaning>) -> bool {
        let Some(meaning) = meaning else {
            // A template that we do not have is refused by name, for which it must be read.
            let (next, after) = (self.ahead(distance + 1), self.ahead(distance + 2));
            let is_type =
                specifiers::is_specifier(&next.text) || self.tables.is_ever_type(&next.text);
            return is_type && (after.kind == Kind::Word || after.is_any("> , *"))
                || self.tokens[self.position + distance - 1].is("fragment");
        };
        let is_sure = match within {
            Within::Here => true,
            Within::Members(owner) => owner.members().is_some(),
            Within::Unknown => false,
        };
        if is_sure || !meaning.is_template() {
            return meaning.is_template();
        }
        let length = self.arguments_length(distance);
        length > 0 && (meaning.is_type() || self.ahead(distance + length).is_any("( ::"))
    }

    pub(super) fn peek_name(&self) -> Peeked<'a> {
        let (mut length, mut within) = (0, Within::Here);
        if self.at("::") {
            (length, within) = (1, Within::Members(Meaning::Namespace(Tables::GLOBAL)));
        }
        loop {
            let is_template = self.ahead(length).is("template");
            length += 1 + usize::from(is_template);
            let last = self.ahead(length - 1);
            let meaning = self.meaning_within(within, &last.text);
            if self.ahead(length).is("<")
                && (is_template || self.opens_arguments(length, within, meaning))
            {
                length += self.arguments_length(length);
            }
            if !self.ahead(length).is("::") || length > LONGEST_ARGUMENTS {
                return Peeked {
                    last,
                    length,
                    meaning,
                };
            }
            length += 1;
            within = meaning.map_or(Within::Unknown, Within::Members);
        }
    }

    /// How many tokens the template arguments take that start `distance` ahead.
    fn arguments_length(&self, distance: usize) -> usize {
        let (mut angles, mut brackets) = (0, 0);
        for length in 0..LONGEST_ARGUMENTS {
            match &*self.ahead(distance + length).text {
                ";" | "" => break,
                "(" | "{" | "[" => brackets += 1,
                ")" | "}" | "]" if brackets == 0 => break,
                ")" | "}" | "]" => brackets -= 1,
                "<" if length == 0 => angles = 1,
                "<" if brackets == 0 => {
                    let before = self.ahead(distance + length - 1);
                    let is_member = self.ahead(distance + length.max(2) - 2).is("::");
                    let within = if is_member {
                        Within::Unknown
                    } else {
                        Within::Here
                    };
                    let meaning = self.meaning_within(within, &before.text);
                    angles += i32::from(
                        before.kind == Kind::Word && meaning.is_none_or(Meaning::is_template),
                    );
                }
                ">" if brackets == 0 && angles == 1 => return length + 1,
                ">" if brackets == 0 => angles -= 1,
                _ => {}
            }
        }
        0
    }

    /// What a path that has been read means.
    pub(super) fn meaning_of(&self, root: &Root, segments: &[Segment]) -> Option<Meaning> {
        let mut within = match root {
            Root::Here => Within::Here,
            Root::Global => Within::Members(Meaning::Namespace(Tables::GLOBAL)),
            Root::Of(_) => Within::Unknown,
        };
        let mut meaning = None;
        for segment in segments {
            meaning = self.meaning_within(within, &segment.name.text);
            within = meaning.map_or(Within::Unknown, Within::Members);
        }
        meaning
    }

    pub(super) fn at_type(&self) -> bool {
        let token = self.peek();
        if self.at("decltype") {
            let after = self.brackets_length(1) + 1;
            return !self.ahead(after).is("::")
                || self
                    .tables
                    .guess(&self.ahead(after + 1).text)
                    .is_some_and(Meaning::is_type);
        }
        (token.kind == Kind::Word || token.is("::"))
            && (specifiers::is_specifier(&token.text)
                || self.peek_name().meaning.is_some_and(Meaning::is_type))
    }

    /// How many tokens the round brackets take that open `distance` ahead.
    pub(super) fn brackets_length(&self, distance: usize) -> usize {
        let mut depth = 0;
        for length in 0..LONGEST_ARGUMENTS {
            let token = self.ahead(distance + length);
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if depth <= 0 {
                return length + 1;
            }
        }
        0
    }

    /// Two names in a row start a declaration too, and so does `T* p =`, so that a type that is
    /// misspelt, or from a header, is reported as one.
    pub(super) fn at_declaration(&self) -> bool {
        if self.at_any("try throw") || self.at("::") && self.ahead(1).is_any("new delete") {
            return false;
        }
        if !self.at_name() && !self.at("::") {
            if specifiers::is_basic_word(&self.peek().text) && self.ahead(1).is_any("( {") {
                return self.at_bracketed_declarator(1);
            }
            return self.at_any("using namespace static_assert") || self.at_type();
        }
        let Peeked {
            length, meaning, ..
        } = self.peek_name();
        let is_type = meaning.is_some_and(Meaning::is_type);
        let (next, after) = (self.ahead(length), self.ahead(length + 1));
        match &*next.text {
            _ if next.kind == Kind::Word => is_type || is_name(next) && !next.starts_line,
            "*" | "&" if meaning.is_none() => {
                after.is_any("const __restrict__")
                    || is_name(after) && self.ahead(length + 2).is("=")
            }
            "*" | "&" | "&&" | "," | ")" | ";" | "..." | "[" | "=" => is_type,
            "(" => is_type && self.at_bracketed_declarator(length),
            _ => false,
        }
    }

    /// `(name)`, `distance` ahead.
    pub(super) fn at_bracketed_name(&self, distance: usize) -> bool {
        self.ahead(distance).is("(")
            && is_name(self.ahead(distance + 1))
            && self.ahead(distance + 2).is(")")
    }

    /// The statement `T(name);` declares `name`, and makes no temporary from it.
    pub(super) fn at_bracketed_variable(&self) -> bool {
        let length = self.peek_name().length;
        self.at_bracketed_name(length) && self.ahead(length + 3).is_any("; = [") && self.at_type()
    }

    /// `(*rows)[4]`, `(&row)[4]` or `(*f)(int)`, `distance` ahead.
    pub(super) fn at_bracketed_declarator(&self, distance: usize) -> bool {
        self.ahead(distance).is("(")
            && self.ahead(distance + 1).is_any("* & &&")
            && self
                .ahead(distance + self.brackets_length(distance))
                .is_any("[ (")
    }
}

pub(super) fn is_name(token: &Token) -> bool {
    token.kind == Kind::Word && !is_keyword(&token.text)
}
