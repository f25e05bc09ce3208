//! Settings whose texts hold formulas between braces, and whose tables may have an `if`.

use super::{Formula, Names, Scope, spelt, syntax};
use crate::diagnostic::{ErrorKind, Result, bail};
use crate::lessons::entry::{Content, Entry};
use crate::lessons::mistake::Checked;
use serde_json::Value;

const CONDITION: &str = "if";

/// A text's plain stretches, as constants, and its formulas.
fn pieces(text: &str) -> Result<Vec<Formula>> {
    let mut pieces = Vec::new();
    let mut plain = String::new();
    let mut rest = text;
    while let Some(at) = rest.find(['{', '}']) {
        plain += &rest[..at];
        let (brace, after) = rest[at..].split_at(1);
        if let Some(after) = after.strip_prefix(brace) {
            plain += brace;
            rest = after;
            continue;
        }
        let ("{", Some((formula, after))) = (brace, after.split_once('}')) else {
            bail!(
                ErrorKind::Syntax => None,
                "this `{brace}` has no partner";
                "a formula stands between braces. For a plain one, write `{brace}{brace}`"
            );
        };
        if !plain.is_empty() {
            pieces.push(Formula::Constant(std::mem::take(&mut plain).into()));
        }
        pieces.push(syntax::parse(formula)?);
        rest = after;
    }
    plain += rest;
    if !plain.is_empty() {
        pieces.push(Formula::Constant(plain.into()));
    }
    Ok(pieces)
}

/// All the formulas in an entry must be well formed, and use only known names.
pub fn check_templates(entry: &Entry, names: &Names) -> Checked<()> {
    for entry in entry.descendants() {
        let formulas = match entry.as_text() {
            _ if entry.key == CONDITION => syntax::parse(&entry.value()?).map(|it| vec![it]),
            Some(text) => pieces(text),
            None => continue,
        };
        let checked = formulas.and_then(|all| all.iter().try_for_each(|it| it.check(names)));
        checked.map_err(|error| entry.blame(error))?;
    }
    Ok(())
}

impl Scope {
    /// With its formulas worked out. Nothing if it has an `if` that does not hold.
    pub fn fill(&self, entry: &Entry) -> Checked<Option<Entry>> {
        if let Some(condition) = entry.get(CONDITION) {
            let holds = syntax::parse(&condition.value()?).and_then(|it| self.holds(&it));
            if !holds.map_err(|error| condition.blame(error))? {
                return Ok(None);
            }
        }
        let mut children = Vec::new();
        for child in entry.children().iter().filter(|it| it.key != CONDITION) {
            children.extend(self.fill(child)?);
        }
        Ok(Some(entry.with(match &entry.content {
            Content::Plain(Value::String(text)) => {
                Content::Plain(self.filled(text).map_err(|error| entry.blame(error))?)
            }
            Content::Plain(value) => Content::Plain(value.clone()),
            Content::List(_) => Content::List(children),
            Content::Table(_) => Content::Table(children),
        })))
    }

    /// A text that is one formula keeps that formula's type.
    fn filled(&self, text: &str) -> Result<Value> {
        let pieces = pieces(text)?;
        if let [only] = &pieces[..] {
            return self.value(only);
        }
        let mut filled = String::new();
        for piece in &pieces {
            filled += &spelt(&self.value(piece)?);
        }
        Ok(filled.into())
    }
}
