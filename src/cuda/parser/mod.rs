//! Tokens to the syntax tree, by recursive descent.

mod attributes;
mod declaration;
mod declarator;
mod expression;
mod function;
mod host;
mod item;
mod lambda;
mod mistakes;
mod names;
mod primary;
mod record;
mod specifiers;
mod statement;
mod tables;
mod template;
mod units;

pub use primary::no_allocation;
pub use tables::{TableId, Tables};
pub use units::parse_program;

use super::ast::{Body, Expr, Ident, LIBRARY, LazyBody, Name, Order, Path};
use super::items::{Items, SpaceId, Unread};
use super::lexer::{self, Kind, Token};
use super::{Error, MAX_NESTING, MAX_TOKENS, MAX_TREE_DEPTH, Result};
use crate::diagnostic::{ErrorKind, Limit, Span, bail, fault};
use std::ops::Range;
use tables::Meaning;

pub fn is_keyword(word: &str) -> bool {
    specifiers::is_specifier(word)
        || matches!(
            word,
            "if" | "else"
                | "for"
                | "while"
                | "do"
                | "switch"
                | "case"
                | "default"
                | "break"
                | "continue"
                | "return"
                | "goto"
                | "sizeof"
                | "alignof"
                | "true"
                | "false"
                | "nullptr"
                | "this"
                | "template"
                | "namespace"
                | "using"
                | "operator"
                | "new"
                | "delete"
                | "asm"
                | "static_cast"
                | "reinterpret_cast"
                | "const_cast"
                | "static_assert"
                | "public"
                | "private"
                | "protected"
        )
}

/// `int`, `unsigned`, `size_t`, `dim3` and their like.
pub fn is_type_word(word: &str) -> bool {
    specifiers::is_basic_word(word) || super::basic::is_builtin_name(word)
}

pub fn parse_file(tokens: &[Token], library: &[Token]) -> Result<(Items, Tables)> {
    let (mut items, mut tables) = item::start();
    Parser::new(library, &mut tables, Tables::GLOBAL).file(&mut items, &mut item::add_all)?;
    Parser::new(tokens, &mut tables, Tables::GLOBAL).file(&mut items, &mut item::add_all)?;
    Ok((items, tables))
}

pub fn parse_body(tokens: &[Token], tables: &mut Tables, lazy: &LazyBody) -> Result<Body> {
    let mut parser = Parser::new(tokens, tables, lazy.table);
    parser.position = lazy.start;
    parser.body()
}

pub fn parse_expression(tokens: &[Token]) -> Result<Expr> {
    let mut tables = Tables::default();
    let table = tables.open(None, None);
    let mut parser = Parser::new(tokens, &mut tables, table);
    let expr = parser.expression()?;
    parser.finish(expr)
}

/// `name` or `name<arguments>`, where the arguments may use the source's types.
pub fn parse_kernel_name(tokens: &[Token], tables: &mut Tables, space: SpaceId) -> Result<Path> {
    let table = tables.of_space(space);
    let mut parser = Parser::new(tokens, tables, table);
    let path = parser.path(true)?;
    parser.finish(path)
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
    tables: &'a mut Tables,
    table: TableId,
    /// Differs from `table` after `template <…>`, whose parameters have a scope of their own.
    declares_into: TableId,
    unread: Vec<Unread>,
    depth: Depth,
    /// Counts descents, since what may be a type or a value is read twice, and that can multiply.
    work: usize,
    /// Between a template's angle brackets, `>` is no operator.
    in_template_arguments: bool,
    /// Inside `extern "C" {`.
    is_c: bool,
    returns: u32,
    continues: bool,
    /// The tokens of each pack expansion so far, whose packs an outer one leaves alone.
    expansions: Vec<Range<usize>>,
    /// For each open lambda: its outermost table, and the names from outside that it mentions.
    lambdas: Vec<(TableId, Vec<Ident>)>,
}

impl<'a> Parser<'a> {
    fn new(tokens: &'a [Token], tables: &'a mut Tables, table: TableId) -> Self {
        Self {
            tokens,
            position: 0,
            tables,
            table,
            declares_into: table,
            unread: Vec::new(),
            depth: Depth::default(),
            work: 0,
            in_template_arguments: false,
            is_c: false,
            returns: 0,
            continues: false,
            expansions: Vec::new(),
            lambdas: Vec::new(),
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
            (Kind::Stray, _) if first != '/' && token.text.contains(lexer::UNREAD) => {
                fault!(
                    ErrorKind::Syntax => span,
                    "some bytes here are not UTF-8";
                    "{}", lexer::UNREAD_HINT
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

    /// Runs `parse` in a scope of its own.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.table, self.declares_into);
        self.table = self.tables.open(Some(self.table), None);
        self.declares_into = self.table;
        let parsed = parse(self);
        (self.table, self.declares_into) = outer;
        parsed
    }

    /// Says what `name` means, from here to the end of the scope.
    fn introduce(&mut self, name: &Name, meaning: Meaning) {
        self.tables.declare(self.declares_into, name, meaning);
    }

    fn is_library(&self) -> bool {
        self.tokens[0].span == LIBRARY
    }

    fn order(&self) -> Order {
        if self.is_library() {
            0
        } else {
            self.position as Order + 1
        }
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
