//! Expanding macros.

use super::definition::{Definition, Definitions, Macro, Special};
use super::pragma::Pragmas;
use super::spelling;
use super::substitution::substitute;
use crate::cuda::lexer::{self, Kind, Token};
use crate::cuda::{MAX_NESTING, MAX_TOKENS, Result};
use crate::diagnostic::{ErrorKind, Limit, SourceFile, Span, bail};
use crate::words;
use std::rc::Rc;
use std::sync::Arc;

/// Tokens that expansion may handle on the way, so that macros which multiply into nothing end too.
const MAX_WORK: usize = 6 * MAX_TOKENS;

enum Pending {
    Token(Token),
    EndOf(Rc<Macro>),
}

/// What is still to be scanned, last first.
struct Input(Vec<Pending>);

impl Input {
    fn put_back(&mut self, tokens: Vec<Token>) {
        self.0.extend(tokens.into_iter().rev().map(Pending::Token));
    }

    fn peek(&mut self) -> Option<&Token> {
        while let Some(Pending::EndOf(ended)) =
            self.0.pop_if(|next| matches!(next, Pending::EndOf(_)))
        {
            ended.expanding.set(false);
        }
        match self.0.last()? {
            Pending::Token(token) => Some(token),
            Pending::EndOf(_) => None,
        }
    }

    fn next(&mut self) -> Option<Token> {
        self.peek()?;
        match self.0.pop()? {
            Pending::Token(token) => Some(token),
            Pending::EndOf(_) => None,
        }
    }

    fn is_next(&mut self, text: &str) -> bool {
        self.peek().is_some_and(|next| next.is(text))
    }

    fn take(&mut self, text: &str) -> bool {
        self.is_next(text) && self.next().is_some()
    }
}

/// What `__FILE__` and `__LINE__` say, which `#line` can change. Errors keep their true places.
pub struct Presumed {
    pub file: Arc<SourceFile>,
    /// With its quotes.
    pub name: Rc<str>,
    pub lines_added: i64,
}

impl Presumed {
    pub fn of(file: &Arc<SourceFile>) -> Self {
        Self {
            file: file.clone(),
            name: format!("\"{}\"", spelling::escaped(&file.path)).into(),
            lines_added: 0,
        }
    }
}

pub struct Macros {
    pub definitions: Definitions,
    pub pragmas: Pragmas,
    pub presumed: Presumed,
    is_in_condition: bool,
    counter: u32,
    produced: usize,
    work: usize,
    depth: u32,
}

impl Macros {
    pub fn new(main: &Arc<SourceFile>) -> Self {
        Self {
            definitions: Definitions::predefined(),
            pragmas: Pragmas::default(),
            presumed: Presumed::of(main),
            is_in_condition: false,
            counter: 0,
            produced: 0,
            work: 0,
            depth: 0,
        }
    }

    /// Also works out `defined`, wherever it comes from.
    pub fn expand_condition(&mut self, tokens: &[Token]) -> Result<Vec<Token>> {
        self.is_in_condition = true;
        let expanded = self.expand(tokens.to_vec());
        self.is_in_condition = false;
        expanded
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut input = Input(Vec::new());
        input.put_back(tokens);
        // The space before a macro stays, even if the macro comes to nothing.
        let mut owes_space = false;
        while let Some(mut token) = input.next() {
            self.work += 1;
            self.check_size(output.len(), token.span)?;
            token.after_space |= std::mem::take(&mut owes_space);
            token.pack = self.pragmas.pack;
            if token.kind != Kind::Word || token.inert {
                output.push(token);
                continue;
            }
            match self.definitions.get(&token.text)? {
                Some(Definition::Macro(found)) if found.expanding.get() => token.inert = true,
                Some(Definition::Macro(found))
                    if found.parameters.is_none() || input.is_next("(") =>
                {
                    let (arguments, used_at) = read_arguments(&found, &token, &mut input)?;
                    let mut body = substitute(self, &found, &arguments, used_at)?;
                    if let Some(first) = body.first_mut() {
                        first.after_space = false;
                    }
                    owes_space = token.after_space;
                    found.expanding.set(true);
                    input.0.push(Pending::EndOf(found));
                    input.put_back(body);
                    continue;
                }
                // Within an argument it waits, since the macro may drop it or move it.
                Some(Definition::Special(Special::Pragma)) if self.depth == 0 => {
                    self.pragma_operator(&token, &mut input)?;
                    continue;
                }
                Some(Definition::Special(Special::HasInclude)) => {
                    output.push(token);
                    pass_header_name(&mut input, &mut output);
                    continue;
                }
                Some(Definition::Special(special)) => self.work_out(special, &mut token),
                None if self.is_in_condition && token.is("defined") => {
                    let is_defined = self.definitions.has(&defined_name(&token, &mut input)?);
                    token.kind = Kind::Number;
                    token.text = if is_defined { "1" } else { "0" }.into();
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

    fn work_out(&mut self, special: Special, token: &mut Token) {
        let presumed = &self.presumed;
        (token.kind, token.text) = match special {
            Special::Counter => {
                self.counter += 1;
                (Kind::Number, (self.counter - 1).to_string().into())
            }
            Special::Line => {
                let line = i64::from(presumed.file.line_of(token.span.start).number);
                let shown = (line + presumed.lines_added).max(0);
                (Kind::Number, shown.to_string().into())
            }
            Special::File => (Kind::Text, presumed.name.clone()),
            Special::FileName => {
                let path = &presumed.name[1..presumed.name.len() - 1];
                let last = path.rsplit('/').next().unwrap_or(path);
                self.work += last.len();
                (Kind::Text, format!("\"{last}\"").into())
            }
            Special::Pragma | Special::HasInclude => return,
        };
    }

    /// `_Pragma("…")` is `#pragma …`.
    fn pragma_operator(&mut self, word: &Token, input: &mut Input) -> Result<()> {
        let mut operand = Vec::new();
        let mut open = u32::from(input.take("("));
        while open > 0
            && let Some(token) = input.next()
        {
            open = open + u32::from(token.is("(")) - u32::from(token.is(")"));
            operand.extend((open > 0).then_some(token));
        }
        let operand = self.expand_argument(&operand, word.span)?;
        let Some(text) = operand.last().and_then(spelling::unquoted) else {
            bail!(
                ErrorKind::Syntax => word.span,
                "`_Pragma` needs a string in brackets";
                "write it as `_Pragma(\"unroll\")`"
            );
        };
        self.work += text.len();
        let tokens = lexer::tokens(&text.replace("\\\"", "\""));
        self.pragmas.obey(&tokens, word.span, &mut self.definitions)
    }

    pub fn count_work(&mut self, tokens: usize) {
        self.work += tokens;
    }

    pub fn check_size(&self, pending: usize, span: Span) -> Result<()> {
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

    pub fn expand_argument(&mut self, argument: &[Token], used_at: Span) -> Result<Vec<Token>> {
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
}

/// The `NAME` or `(NAME)` after `defined`.
fn defined_name(word: &Token, input: &mut Input) -> Result<Rc<str>> {
    let is_bracketed = input.take("(");
    match input.next() {
        Some(name) if name.kind == Kind::Word && (!is_bracketed || input.take(")")) => {
            Ok(name.text)
        }
        _ => bail!(
            ErrorKind::Syntax => word.span,
            "`defined` needs one macro's name";
            "write it as `defined(SIZE)`"
        ),
    }
}

/// The words in `(<linux/limits.h>)` are no macros.
fn pass_header_name(input: &mut Input, output: &mut Vec<Token>) {
    if !input.is_next("(") {
        return;
    }
    output.extend(input.next());
    if input.is_next("<") {
        while let Some(token) = input.next() {
            let is_last = token.is(">");
            output.push(Token {
                inert: true,
                ..token
            });
            if is_last {
                break;
            }
        }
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
