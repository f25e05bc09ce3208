//! Defining and expanding macros.

use crate::cuda::Result;
use crate::cuda::lexer::{self, Kind, Token};
use crate::cuda::{MAX_NESTING, MAX_TOKENS};
use crate::diagnostic::{ErrorKind, Limit, Lines, Span, bail};
use crate::words;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

/// Tokens that expansion may handle on the way, so that macros which multiply into nothing end too.
const MAX_WORK: usize = 6 * MAX_TOKENS;

struct Macro {
    name: Rc<str>,
    /// Absent if it is used without brackets. The last may be `__VA_ARGS__`.
    parameters: Option<Vec<Rc<str>>>,
    variadic: bool,
    body: Vec<Token>,
    expanding: Cell<bool>,
}

enum Pending {
    Token(Token),
    EndOf(Rc<Macro>),
}

/// What is still to be scanned, last first.
struct Input(Vec<Pending>);

impl Input {
    fn put_back(&mut self, mut tokens: Vec<Token>) {
        while let Some(token) = tokens.pop() {
            self.0.push(Pending::Token(token));
        }
    }

    fn peek(&mut self) -> Option<&Token> {
        while let Some(Pending::EndOf(ended)) =
            self.0.pop_if(|next| matches!(next, Pending::EndOf(_)))
        {
            ended.expanding.set(false);
        }
        self.0.last().and_then(|next| {
            if let Pending::Token(token) = next {
                Some(token)
            } else {
                None
            }
        })
    }

    fn next(&mut self) -> Option<Token> {
        self.peek()?;
        self.0.pop().and_then(|next| {
            if let Pending::Token(token) = next {
                Some(token)
            } else {
                None
            }
        })
    }
}

pub struct Macros {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    lines: Lines,
    counter: u32,
    produced: usize,
    work: usize,
    depth: u32,
}

impl Macros {
    pub fn new(source: &str) -> Self {
        Self {
            defined: HashMap::new(),
            lines: Lines::new(source),
            counter: 0,
            produced: 0,
            work: 0,
            depth: 0,
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn define(&mut self, tokens: &[Token], directive: Span) -> Result<()> {
        let name = super::macro_name(tokens, directive)?;
        let (mut parameters, mut variadic, mut body) = (None, false, &tokens[1..]);
        if let Some(open) = body
            .first()
            .filter(|open| open.is("(") && !open.after_space)
        {
            let Some(close) = body.iter().position(|token| token.is(")")) else {
                bail!(
                    ErrorKind::Syntax => open.span,
                    "the parameters of `{name}` are never closed";
                    "add a `)`"
                );
            };
            let mut names = Vec::new();
            for parameter in body[1..close]
                .split(|token| token.is(","))
                .filter(|_| close > 1)
            {
                names.push(match parameter {
                    [dots] if dots.is("...") && !variadic => "__VA_ARGS__".into(),
                    [word] if word.kind == Kind::Word && !variadic => word.text.clone(),
                    [word, dots] if dots.is("...") && !variadic => word.text.clone(),
                    _ => bail!(
                        ErrorKind::Syntax => open.span.to(body[close].span),
                        "a macro's parameters are plain names";
                        "write them without types, as in `#define SQUARE(x) ((x) * (x))`"
                    ),
                });
                variadic = parameter.iter().any(|token| token.is("..."));
            }
            (parameters, body) = (Some(names), &body[close + 1..]);
        }
        let definition = Macro {
            name: name.into(),
            parameters,
            variadic,
            body: body.to_vec(),
            expanding: Cell::new(false),
        };
        self.defined.insert(name.into(), Rc::new(definition));
        Ok(())
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        let mut input = Input(Vec::with_capacity(tokens.len()));
        input.put_back(tokens);
        let mut output = Vec::new();
        while let Some(mut token) = input.next() {
            self.work += 1;
            self.check_size(output.len(), token.span)?;
            let found = (token.kind == Kind::Word && !token.inert)
                .then(|| self.defined.get(&token.text).cloned());
            match found.flatten() {
                Some(found) if found.expanding.get() => token.inert = true,
                Some(found)
                    if found.parameters.is_none()
                        || input.peek().is_some_and(|next| next.is("(")) =>
                {
                    let (arguments, used_at) = read_arguments(&found, &token, &mut input)?;
                    let mut body = self.substitute(&found, &arguments, used_at)?;
                    if let Some(first) = body.first_mut() {
                        first.after_space = token.after_space;
                    }
                    found.expanding.set(true);
                    input.0.push(Pending::EndOf(found));
                    input.put_back(body);
                    continue;
                }
                None if token.is("__COUNTER__") => {
                    (token.kind, token.text) = (Kind::Number, self.counter.to_string().into());
                    self.counter += 1;
                }
                None if token.is("__LINE__") => {
                    (token.kind, token.text) = (
                        Kind::Number,
                        self.lines.line_of(token.span.start).to_string().into(),
                    );
                }
                _ => {}
            }
            output.push(token);
        }
        if self.depth == 0 {
            self.produced += output.len();
        }
        Ok(output)
    }

    fn check_size(&self, pending: usize, span: Span) -> Result<()> {
        if self.produced + pending > MAX_TOKENS || self.work > MAX_WORK {
            bail!(
                Limit::Tokens => span,
                "macros expand to more than the limit of {} tokens",
                words::grouped(MAX_TOKENS as u64);
                "use a loop or a function in place of macros that repeat each other"
            );
        }
        Ok(())
    }

    fn expand_argument(&mut self, argument: &[Token], used_at: Span) -> Result<Vec<Token>> {
        if self.depth >= MAX_NESTING {
            bail!(
                Limit::Nesting => used_at,
                "macros are nested deeper than the limit of {MAX_NESTING}";
                "use variables for the inner ones"
            );
        }
        self.depth += 1;
        self.work += argument.len();
        let expanded = self.expand(argument.to_vec());
        self.depth -= 1;
        expanded
    }

    fn substitute(
        &mut self,
        definition: &Macro,
        arguments: &[Vec<Token>],
        used_at: Span,
    ) -> Result<Vec<Token>> {
        let names = definition.parameters.as_deref().unwrap_or_default();
        let position = |token: &Token| names.iter().position(|name| *name == token.text);
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; arguments.len()];
        let mut output: Vec<Token> = Vec::new();
        let mut body = definition.body.iter().peekable();
        let (mut pastes, mut left_is_empty) = (false, true);
        while let Some(token) = body.next() {
            if token.is("##") {
                pastes = true;
                continue;
            }
            let own = Token {
                span: used_at,
                from_macro: Some(definition.name.clone()),
                ..token.clone()
            };
            let quoted = body
                .next_if(|next| token.is("#") && position(next).is_some())
                .and_then(position);
            let mut piece = match (quoted, position(token)) {
                (Some(index), _) => {
                    let text = spelling(&arguments[index])
                        .replace('\\', "\\\\")
                        .replace('"', "\\\"");
                    self.work += text.len();
                    vec![Token {
                        kind: Kind::Text,
                        text: format!("\"{text}\"").into(),
                        ..own
                    }]
                }
                (_, Some(index)) if pastes || body.peek().is_some_and(|next| next.is("##")) => {
                    arguments[index].clone()
                }
                (_, Some(index)) => match &expanded[index] {
                    Some(known) => known.clone(),
                    None => expanded[index]
                        .insert(self.expand_argument(&arguments[index], used_at)?)
                        .clone(),
                },
                _ => vec![own],
            };
            if let Some(first) = piece.first_mut() {
                first.after_space = token.after_space;
            }
            let is_empty = piece.is_empty();
            if pastes && !left_is_empty {
                let is_rest = definition.variadic && position(token) == Some(names.len() - 1);
                self.paste(&mut output, &mut piece, is_rest, used_at)?;
            }
            left_is_empty = is_empty && (left_is_empty || !pastes);
            pastes = false;
            self.work += piece.len();
            output.append(&mut piece);
            self.check_size(output.len(), used_at)?;
        }
        Ok(output)
    }

    /// Joins the last token of `output` to the first of `piece`.
    fn paste(
        &mut self,
        output: &mut Vec<Token>,
        piece: &mut [Token],
        is_rest: bool,
        used_at: Span,
    ) -> Result<()> {
        // `, ##__VA_ARGS__` drops the comma when nothing follows it.
        if is_rest && output.last().is_some_and(|last| last.is(",")) {
            output.truncate(output.len() - usize::from(piece.is_empty()));
        } else if let Some(right) = piece.first_mut()
            && let Some(left) = output.pop()
        {
            let text = format!("{}{}", left.text, right.text);
            self.work += text.len();
            let Ok([joined]) = <[Token; 1]>::try_from(lexer::tokens(&text)) else {
                bail!(
                    ErrorKind::Syntax => used_at,
                    "`##` makes `{text}`, which is not one token";
                    "remove the `##` between them"
                );
            };
            *right = Token {
                span: used_at,
                after_space: left.after_space,
                ..joined
            };
        }
        Ok(())
    }
}

/// The arguments of a macro's use, and the span of all of that use.
fn read_arguments(
    definition: &Macro,
    name: &Token,
    input: &mut Input,
) -> Result<(Vec<Vec<Token>>, Span)> {
    let Some(parameters) = &definition.parameters else {
        return Ok((Vec::new(), name.span));
    };
    input.next();
    let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    let used_at = loop {
        let Some(token) = input.next() else {
            bail!(
                ErrorKind::Syntax => name.span,
                "the arguments of the macro `{}` are never closed", name.text;
                "add a `)`"
            );
        };
        let in_rest = definition.variadic && arguments.len() + 1 == parameters.len();
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        match &*token.text {
            ")" if depth < 0 => break name.span.to(token.span),
            "," if depth == 0 && !in_rest => arguments.push(std::mem::take(&mut current)),
            _ => current.push(token),
        }
    };
    if !(parameters.is_empty() && arguments.is_empty() && current.is_empty()) {
        arguments.push(current);
    }
    if definition.variadic && arguments.len() + 1 == parameters.len() {
        arguments.push(Vec::new());
    }
    if arguments.len() != parameters.len() {
        let wanted = words::count(parameters.len() as u64, "argument");
        bail!(used_at, "the macro `{}` takes {wanted}, not {}", name.text, arguments.len();
            "it is defined as `{}({})`", name.text, parameters.join(", "));
    }
    Ok((arguments, used_at))
}

/// Tokens as text, with one space wherever there was any.
pub fn spelling(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += if token.after_space { " " } else { "" };
        text += &token.text;
    }
    text.trim_start().into()
}
