//! Failed calls that the program has not looked at yet.

use super::blame::Cause;
use crate::diagnostic::SourceLine;
use crate::host::ProgramFinding;
use crate::machine::{FirstIndex, Keyed};

type Held = (ProgramFinding, Option<Cause>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Line(SourceLine),
    Cause(Cause),
}

impl Keyed<Key> for Held {
    fn keys(&self) -> Vec<Key> {
        let mut keys = vec![Key::Line(self.0.lines[0])];
        keys.extend(self.1.map(Key::Cause));
        keys
    }
}

#[derive(Default)]
pub struct Unheeded {
    held: Vec<Held>,
    index: FirstIndex<Key>,
}

impl Unheeded {
    pub fn push(&mut self, finding: ProgramFinding, cause: Option<Cause>) {
        self.held.push((finding, cause));
    }

    /// Counts a failure as more of one with its line or its cause, if there is such a one.
    pub fn count_again(&mut self, line: SourceLine, cause: Option<Cause>) -> bool {
        let of_line = self.index.find(&self.held, Key::Line(line));
        let Some(index) = of_line.into_iter().chain(self.first_of(cause)).min() else {
            return false;
        };
        let known = &mut self.held[index].0;
        known.count += 1;
        known.add_line(line);
        true
    }

    fn first_of(&mut self, cause: Option<Cause>) -> Option<usize> {
        self.index.find(&self.held, Key::Cause(cause?))
    }

    pub fn take(&mut self, cause: Option<Cause>) -> Vec<Held> {
        let first = self.first_of(cause).unwrap_or(self.held.len());
        self.index
            .withdraw(&mut self.held, first, |held| held.1 == cause)
    }

    pub fn into_all(self) -> Vec<Held> {
        self.held
    }
}
