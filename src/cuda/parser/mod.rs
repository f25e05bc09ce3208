//! Tokens to the syntax tree, by recursive descent.

mod declaration;
mod expression;
mod item;
mod mistakes;
mod names;
mod record;
mod specifiers;
mod statement;
mod template;

use super::ast::*;
use super::items::{Items, Meaning, Unread};
use super::lexer::{Kind, Token};
use super::{Error, MAX_NESTING, MAX_TOKENS, MAX_TREE_DEPTH, Result};

use crate::diagnostic::{ErrorKind, Limit, Span, bail, fault};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

const STATEMENT_WORDS: &[&str] = &[
    "if",
    "else",
    "for",
    "while",
    "do",
    "switch",
    "case",
    "default",
    "break",
    "continue",
    "return",
    "goto",
    "sizeof",
    "alignof",
    "true",
    "false",
    "nullptr",
    "template",
    "namespace",
    "using",
    "operator",
    "new",
    "delete",
    "asm",
    "static_cast",
    "reinterpret_cast",
    "const_cast",
    "static_assert",
    "public",
    "private",
    "protected",
];

pub fn is_keyword(word: &str) -> bool {
    STATEMENT_WORDS.contains(&word) || specifiers::is_specifier(word)
}

/// `int`, `unsigned`, `size_t`, `dim3` and their like.
pub fn is_type_word(word: &str) -> bool {
    specifiers::TYPE_WORDS.contains(&word) || super::types::is_builtin_name(word)
}

pub fn parse_file(tokens: &[Token], library: &[Token]) -> Result<Items> {
    let mut built_in = Parser::new(library, HashMap::new()).file()?;
    let mut items = Parser::new(tokens, built_in.meanings).file()?;
    items.declarations.append(&mut built_in.declarations);
    items.index();
    Ok(items)
}

pub fn parse_expression(tokens: &[Token]) -> Result<Expr> {
    let mut parser = Parser::new(tokens, HashMap::new());
    let expr = parser.expression()?;
    parser.finish(expr)
}

/// `name` or `name<arguments>`, where the arguments may use the file's types.
pub fn parse_kernel_name(tokens: &[Token], items: &Items) -> Result<(Name, Vec<TemplateArgument>)> {
    let mut parser = Parser::new(tokens, items.meanings.clone());
    let path = parser.path(true)?;
    parser.finish((path.name.text, path.arguments.unwrap_or_default()))
}

#[derive(Clone, Copy, Default)]
struct Depth {
    /// Brackets and statements.
    levels: u32,
    /// Operators that wait for their operand, since the last bracket.
    operators: u32,
    total: u32,
}

struct Parser<'a> {
    tokens: &'a [Token],
    position: usize,
    meanings: HashMap<Name, Meaning>,
    /// Each name declared in an open scope, and what it meant before.
    shadowed: Vec<(Name, Meaning)>,
    unread: Vec<Unread>,
    used: Vec<Name>,
    depth: Depth,
    /// Counts descents, since what may be a type or a value is read twice, and that can multiply.
    work: usize,
    /// Between a template's angle brackets, `>` is no operator.
    in_template_arguments: bool,
    returns: u32,
    continues: bool,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], meanings: HashMap<Name, Meaning>) -> Self {
        Self {
            tokens,
            position: 0,
            meanings,
            shadowed: Vec::new(),
            unread: Vec::new(),
            used: Vec::new(),
            depth: Depth::default(),
            work: 0,
            in_template_arguments: false,
            returns: 0,
            continues: false,
        }
    }

    fn finish<T>(&self, parsed: T) -> Result<T> {
        if self.at_end() {
            Ok(parsed)
        } else {
            Err(self.expected("nothing more", "remove it"))
        }
    }

    fn ahead(&self, distance: usize) -> &'a Token {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &'a Token {
        self.ahead(0)
    }

    fn previous(&self) -> &'a Token {
        &self.tokens[self.position.saturating_sub(1)]
    }

    fn at(&self, text: &str) -> bool {
        self.peek().is(text)
    }

    fn at_any(&self, texts: &str) -> bool {
        self.peek().is_any(texts)
    }

    fn at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    fn advance(&mut self) -> &'a Token {
        let token = self.peek();
        self.position += usize::from(!self.at_end());
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        self.position += usize::from(found);
        found
    }

    fn eat_any(&mut self, texts: &str) -> bool {
        let found = self.at_any(texts);
        self.position += usize::from(found);
        found
    }

    /// From `start` to the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        let add_it = format!("add the `{text}`");
        let hint = match text {
            ";" if self.at_any(") ]") => {
                "this bracket closes nothing: remove it, or add its partner"
            }
            ";" if self.at("{") => {
                "a block follows only `if (…)`, `else`, a loop or a function; for a condition after `else`, write `else if`"
            }
            "(" => "put round brackets around what follows",
            ";" => "every statement and declaration ends with `;`",
            ")" | "]" | "}" => "check that each opening bracket has its closing one",
            _ => &add_it,
        };
        let kind = ErrorKind::MissingToken(text.into());
        // What is missing at the end of a line belongs there, not at the start of the next.
        if self.peek().starts_line && self.peek().kind != Kind::Stray {
            bail!(
                kind => self.previous().span,
                "expected `{text}` after `{}`", self.previous().text;
                "{hint}"
            );
        }
        let mut error = self.expected(&format!("`{text}`"), hint);
        // A stray character is the error, whatever had to come in its place.
        if self.peek().kind != Kind::Stray {
            error.kind = kind;
        }
        Err(error)
    }

    fn expected(&self, what: &str, hint: &str) -> Error {
        let token = self.peek();
        let (span, first) = (token.span, token.text.chars().next().unwrap_or_default());
        let error = match (token.kind, first) {
            (Kind::End, _) => {
                fault!(
                    ErrorKind::Syntax => span,
                    "expected {what}, but the source ends here";
                    "{hint}"
                )
            }
            (Kind::Stray, '"' | '\'' | 'R' | '“' | '”' | '„' | '‘' | '’') => {
                fault!(
                    ErrorKind::Syntax => span,
                    "this quote is never closed";
                    "close it on the same line"
                )
            }
            (Kind::Stray, '/') => {
                fault!(
                    ErrorKind::Syntax => span,
                    "this comment is never closed";
                    "end it with `*/`"
                )
            }
            (Kind::Stray, '—' | '…' | '×' | '≤' | '≥') => {
                fault!(
                    ErrorKind::Syntax => span,
                    "`{first}` is a typographic mark, which C does not know";
                    "it probably came from a slide or a document: type plain characters in its \
                     place"
                )
            }
            (Kind::Stray, _) => {
                fault!(
                    ErrorKind::Syntax => span,
                    "`{}` has no meaning in C", first.escape_debug();
                    "remove it"
                )
            }
            _ => {
                fault!(
                    ErrorKind::Syntax => span,
                    "expected {what}, but found `{}`", token.text;
                    "{hint}"
                )
            }
        };
        mistakes::in_macro(token, error)
    }

    /// Stacks one more operator, within the limits that keep every later pass off the stack's end.
    fn deepen(&mut self) -> Result<()> {
        let Depth {
            levels,
            operators,
            total,
        } = &mut self.depth;
        (*operators, *total, self.work) = (*operators + 1, *total + 1, self.work + 1);
        // The statement and the expression at the bottom are not nested in anything themselves.
        if (*levels).max(*operators) > MAX_NESTING + 4
            || *total > MAX_TREE_DEPTH
            || self.work > 4 * MAX_TOKENS
        {
            bail!(
                Limit::Nesting => self.peek().span,
                "this is nested deeper than the limit of {MAX_NESTING}";
                "move the inner part into a variable or a function"
            );
        }
        Ok(())
    }

    /// Parses the operand of an operator.
    fn stacked<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// Parses what stands in brackets, or in another statement.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.depth = Depth {
            levels: depth.levels + 1,
            operators: 0,
            ..depth
        };
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        let outer = std::mem::replace(&mut self.in_template_arguments, close == ">");
        let start = self.position;
        while !(self.at(close) && (self.position == start || close == "}")) {
            items.push(self.nested(&mut item)?);
            if !self.eat(",") {
                break;
            }
        }
        self.in_template_arguments = outer;
        if matches!(self.peek().kind, Kind::Word | Kind::Number | Kind::Text)
            && !self.peek().starts_line
        {
            return Err(self.expected(
                &format!("`,` or `{close}`"),
                "put a `,` between each item and the next",
            ));
        }
        self.expect(close)?;
        Ok(items)
    }

    /// Skips from an opening bracket to just after its partner. False if there is none.
    fn skip_brackets(&mut self) -> bool {
        let open = &*self.advance().text;
        let close = match open {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        let mut depth = 1;
        while depth > 0 && !self.at_end() {
            let token = self.advance();
            depth += i32::from(token.is(open)) - i32::from(token.is(close));
        }
        depth == 0
    }
}

/// Refuses a construct by name.
fn unsupported(span: Span, what: &str, hint: &str) -> Error {
    fault!(ErrorKind::Unsupported => span, "{what} not supported"; "{hint}")
}
