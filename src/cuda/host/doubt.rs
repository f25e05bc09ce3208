//! Whether what was read off the tokens is surely what a run of the host would give. A likely
//! value will do for a guess, but only a sure one may be blamed.

use super::{FUEL, HostLaunch};
use crate::cuda::lexer::Kind;

const CHANGES: &str = "= += -= *= /= %= <<= >>= &= |= ^= ++ --";
/// How far the bracket around a mention is looked for, in tokens.
const NEAR: usize = 200;

impl HostLaunch<'_> {
    /// What `read` gives, if nothing puts it in doubt.
    pub fn surely<T>(&self, read: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        self.is_sure.set(!self.is_conditional());
        let fuel = self.fuel.replace(FUEL);
        let value = read(self);
        let had_enough_fuel = self.fuel.replace(fuel) > 0;
        let is_sure = self.is_sure.replace(false);
        value.filter(|_| is_sure && had_enough_fuel)
    }

    /// Whether it stands under an `if` or a `switch`, which may be there to keep it legal.
    fn is_conditional(&self) -> bool {
        let mut depth = 0;
        let mut is_in_head = true;
        for token in self.tokens[..self.start].iter().rev() {
            match &*token.text {
                "}" => {
                    is_in_head &= depth > 0;
                    depth += 1;
                }
                ")" => depth += 1,
                "{" | "(" if depth > 0 => depth -= 1,
                "{" => is_in_head = true,
                ";" if depth == 0 => is_in_head = false,
                "if" | "else" | "switch" if depth == 0 && is_in_head => return true,
                _ => {}
            }
        }
        false
    }

    /// `path` is used at `used`, and was set at `settings`, the earliest first. Anything else that
    /// changes or tests it in between is a doubt.
    pub(super) fn doubt_between(&self, path: &str, settings: &[usize], used: usize) {
        if !self.is_sure.get() {
            return;
        }
        let mut words = path.split('.');
        let name = words.next().unwrap_or(path);
        let field = words.next();
        let set = settings[0];
        let between = if !self.tokens[set].is(name) {
            // A parameter has its value from a call, which may stand anywhere.
            let is_parameter = |&at: &usize| self.tokens[at].is(name) && self.is_declared_at(at);
            (2..used).rfind(is_parameter).unwrap_or(used)..used
        } else if self.is_outside_functions(set) {
            set..self.tokens.len() - 3
        } else {
            set..used
        };
        for at in between.take_while(|_| self.spend(1).is_some()) {
            if !self.tokens[at].is(name) || settings.contains(&at) {
                continue;
            }
            let has_field = self.tokens[at + 1].is(".");
            if has_field && field.is_some_and(|field| !self.tokens[at + 2].is(field)) {
                continue;
            }
            let after = if has_field { at + 3 } else { at + 1 };
            if self.is_changed_or_tested(at, after) {
                self.is_sure.set(false);
            }
        }
    }

    fn is_outside_functions(&self, at: usize) -> bool {
        let count = |bracket| self.tokens[..at].iter().filter(|it| it.is(bracket)).count();
        self.spend(at / 16).is_some() && count("{") == count("}")
    }

    /// Of the mention that stands from `at` up to `after`.
    fn is_changed_or_tested(&self, at: usize, after: usize) -> bool {
        let before = &self.tokens[at - 1];
        let after = &self.tokens[after];
        if before.is_any(". ->") || before.kind == Kind::Word && !before.is_any("else return") {
            return false;
        }
        let is_read_in = before.is(">") && self.tokens[at - 2].is(">");
        if is_read_in || before.is_any("& ++ --") || after.is_any(CHANGES) {
            return true;
        }
        let is_argument = before.is_any("( ,") && after.is_any(") ,");
        let mut depth = 0;
        for open in (1..at).rev().take(NEAR) {
            let callee = &self.tokens[open - 1];
            match &*self.tokens[open].text {
                ";" | "{" | "}" => break,
                ")" => depth += 1,
                "(" if depth > 0 => depth -= 1,
                "(" if callee.is_any("if while switch") => return true,
                "(" if is_argument && self.takes_reference(&callee.text) => return true,
                _ => {}
            }
        }
        false
    }

    fn takes_reference(&self, function: &str) -> bool {
        let tokens = self.tokens;
        self.spend(tokens.len() / 16);
        for at in 2..tokens.len() - 1 {
            if tokens[at].is(function) && tokens[at + 1].is("(") && self.is_declared_at(at) {
                let mut parameters = tokens[at..].iter().take_while(|token| !token.is(")"));
                if parameters.any(|token| token.is("&")) {
                    return true;
                }
            }
        }
        false
    }
}
