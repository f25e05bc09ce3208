//! What `#define` says, and the table of all that is defined.

use crate::cuda::Result;
use crate::cuda::lexer::{self, Kind, Token};
use crate::diagnostic::{ErrorKind, Limit, Span, bail};
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

/// Each token of a macro's body is sought among them, at each use.
const MAX_PARAMETERS: usize = 256;

pub struct Macro {
    pub name: Rc<str>,
    /// Absent if it is used without brackets. The last may be `__VA_ARGS__`.
    pub parameters: Option<Vec<Rc<str>>>,
    pub variadic: bool,
    pub body: Vec<Token>,
    pub expanding: Cell<bool>,
}

/// A name that the preprocessor works out itself.
#[derive(Clone, Copy)]
pub enum Special {
    Counter,
    Line,
    File,
    FileName,
    Pragma,
    HasInclude,
}

const SPECIALS: [(&str, Special); 7] = [
    ("__COUNTER__", Special::Counter),
    ("__LINE__", Special::Line),
    ("__FILE__", Special::File),
    ("__FILE_NAME__", Special::FileName),
    ("_Pragma", Special::Pragma),
    ("__has_include", Special::HasInclude),
    ("__has_include_next", Special::HasInclude),
];

#[derive(Clone)]
pub enum Definition {
    Macro(Rc<Macro>),
    Special(Special),
    /// What follows `#define` in a predefined macro. A source uses few of them, so each is read on
    /// its first use.
    Unread(&'static str),
}

thread_local! {
    static PREDEFINED: HashMap<Rc<str>, Definition> = predefined();
}

fn predefined() -> HashMap<Rc<str>, Definition> {
    let mut table = HashMap::with_capacity(400);
    for line in include_str!("predefined.h").lines() {
        if let Some(text) = line.strip_prefix("#define ") {
            let name = text.split([' ', '(']).next().unwrap_or(text);
            table.insert(name.into(), Definition::Unread(text));
        }
    }
    for (name, special) in SPECIALS {
        table.insert(name.into(), Definition::Special(special));
    }
    table
}

pub struct Definitions {
    current: HashMap<Rc<str>, Definition>,
    /// What `#pragma push_macro` has put by. Nothing for a name that was not defined then.
    pushed: HashMap<String, Vec<Option<Definition>>>,
}

impl Definitions {
    pub fn predefined() -> Self {
        Self {
            current: PREDEFINED.with(HashMap::clone),
            pushed: HashMap::new(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.current.contains_key(name)
    }

    /// It is never [`Definition::Unread`].
    pub fn get(&mut self, name: &str) -> Result<Option<Definition>> {
        let Some(definition) = self.current.get_mut(name) else {
            return Ok(None);
        };
        if let Definition::Unread(text) = *definition {
            *definition = Definition::Macro(read(&lexer::tokens(text), Span::default())?);
        }
        Ok(Some(definition.clone()))
    }

    /// `tokens` follow `#define`.
    pub fn define(&mut self, tokens: &[Token], directive: Span) -> Result<()> {
        let defined = read(tokens, directive)?;
        self.current
            .insert(defined.name.clone(), Definition::Macro(defined));
        Ok(())
    }

    pub fn undefine(&mut self, name: &str) {
        self.current.remove(name);
    }

    /// What including `assert.h` does. Without `NDEBUG`, `assert` is a built-in function.
    pub fn reset_assert(&mut self) {
        if self.has("NDEBUG") {
            let nothing = Definition::Unread("assert(...) ((void)0)");
            self.current.insert("assert".into(), nothing);
        } else {
            self.undefine("assert");
        }
    }

    pub fn push(&mut self, name: &str) {
        let definition = self.current.get(name).cloned();
        self.pushed.entry(name.into()).or_default().push(definition);
    }

    pub fn pop(&mut self, name: &str) {
        match self.pushed.get_mut(name).and_then(Vec::pop) {
            Some(Some(definition)) => _ = self.current.insert(name.into(), definition),
            Some(None) => self.undefine(name),
            None => {}
        }
    }
}

pub fn macro_name(tokens: &[Token], directive: Span) -> Result<&Rc<str>> {
    match tokens.first() {
        Some(name) if name.kind == Kind::Word => Ok(&name.text),
        _ => {
            bail!(
                ErrorKind::Syntax => directive,
                "a macro's name is missing";
                "a name starts with a letter, as in `#define SIZE 32`"
            )
        }
    }
}

fn read(tokens: &[Token], directive: Span) -> Result<Rc<Macro>> {
    let name = macro_name(tokens, directive)?;
    let mut defined = Macro {
        name: name.clone(),
        parameters: None,
        variadic: false,
        body: Vec::new(),
        expanding: Cell::new(false),
    };
    let mut body = &tokens[1..];
    if let Some(open) = body.first()
        && open.is("(")
        && !open.after_space
    {
        let Some(close) = body.iter().position(|token| token.is(")")) else {
            bail!(
                ErrorKind::Syntax => open.span,
                "the parameters of `{name}` are never closed";
                "add a `)`"
            );
        };
        read_parameters(
            &mut defined,
            &body[1..close],
            open.span.to(body[close].span),
        )?;
        body = &body[close + 1..];
    }
    defined.body = body.to_vec();
    Ok(Rc::new(defined))
}

fn read_parameters(defined: &mut Macro, list: &[Token], span: Span) -> Result<()> {
    let names = defined.parameters.insert(Vec::new());
    if list.is_empty() {
        return Ok(());
    }
    for parameter in list.split(|token| token.is(",")) {
        if names.len() == MAX_PARAMETERS {
            bail!(
                Limit::Tokens => span,
                "this macro has more than the limit of {MAX_PARAMETERS} parameters";
                "take the rest with `...`"
            );
        }
        let may_follow = !defined.variadic;
        names.push(match parameter {
            [dots] if dots.is("...") && may_follow => "__VA_ARGS__".into(),
            [word] if word.kind == Kind::Word && may_follow => word.text.clone(),
            [word, dots] if dots.is("...") && may_follow => word.text.clone(),
            _ => bail!(
                ErrorKind::Syntax => span,
                "a macro's parameters are plain names";
                "write them without types, as in `#define SQUARE(x) ((x) * (x))`"
            ),
        });
        defined.variadic = parameter.iter().any(|token| token.is("..."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{Definitions, predefined};

    #[test]
    fn every_predefined_macro_can_be_read() {
        let mut definitions = Definitions::predefined();
        for name in predefined().keys() {
            assert!(matches!(definitions.get(name), Ok(Some(_))), "{name}");
        }
    }
}
