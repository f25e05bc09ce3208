//! Letters for the paths of a run.
//!
//! Paths that hold a `doWork` are lettered first, in the order of the source, so a worksheet's
//! two sides are always A and B. Then come those whose branch really parted lanes in this run,
//! unless they take no cycles or only lead to such work.

use super::{Outcome, Trace};
use crate::ir::{BranchForm, Op, Pc, Program};
use crate::machine::Cost;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Letter(pub u32);

impl std::fmt::Display for Letter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}",
            ('A'..='Z')
                .chain('a'..='z')
                .nth(self.0 as usize % 52)
                .unwrap_or('?')
        )
    }
}

/// Up to this many paths are told apart well enough by their letters.
const MOST_UNNAMED: usize = 2;

#[derive(Debug)]
pub(super) struct Letters {
    /// For each path: its letter or that of the nearest path around it, and whether that one works.
    of_paths: Vec<Option<(Letter, bool)>>,
    /// For each letter, a path that has it.
    paths: Vec<usize>,
}

impl Letters {
    pub fn new(outcome: &Outcome) -> Self {
        let program = &outcome.job.program;
        let mut works = vec![false; program.paths.len()];
        for instruction in &program.code {
            if let Op::Work { .. } = instruction.op
                && let Some(path) = instruction.path
            {
                works[path as usize] = true;
            }
        }
        // A path comes after the one around it, so one pass from the end finds all that wrap work.
        let mut wraps_work = vec![false; works.len()];
        for (index, path) in program.paths.iter().enumerate().rev() {
            if let Some(parent) = path.parent {
                wraps_work[parent as usize] |= works[index] || wraps_work[index];
            }
        }
        let key = |index: usize| {
            let path = &program.paths[index];
            let takes_cycles = outcome.job.cost == Cost::Instructions && !wraps_work[index];
            (works[index]
                || takes_cycles && outcome.by_instruction[path.decided_by as usize].splits > 0)
                .then_some((!works[index], path.span))
        };
        let mut order: Vec<_> = (0..works.len()).filter_map(key).collect();
        order.sort_unstable();
        order.dedup();
        let mut letters: Vec<Option<(Letter, bool)>> = Vec::new();
        let mut paths = vec![0; order.len()];
        for (index, path) in program.paths.iter().enumerate() {
            let own = key(index).map(|key| {
                (
                    Letter(order.partition_point(|earlier| *earlier < key) as u32),
                    works[index],
                )
            });
            if let Some((letter, _)) = own {
                paths[letter.0 as usize] = index;
            }
            letters.push(own.or_else(|| letters[path.parent? as usize]));
        }
        Self {
            of_paths: letters,
            paths,
        }
    }
}

/// By its code: `if, line 12`.
fn name(program: &Program, index: usize) -> String {
    let path = &program.paths[index];
    let decider = program.at(path.decided_by);
    let is_second = program.paths[..index]
        .iter()
        .any(|earlier| earlier.decided_by == path.decided_by);
    let own_line = || program.sources.line_of(path.span.start);
    let (word, line) = match decider.op {
        Op::Branch { form, .. } => match (form, is_second) {
            (BranchForm::If, false) => ("if", decider.line),
            (BranchForm::If, true) => ("else", own_line()),
            (BranchForm::And, _) => ("after &&", decider.line),
            (BranchForm::Or, _) => ("after ||", decider.line),
            (BranchForm::Select, false) => ("after ?", decider.line),
            (BranchForm::Select, true) => ("after :", decider.line),
        },
        Op::Switch { is_call: true, .. } => ("call", own_line()),
        Op::Switch { .. } => ("case", own_line()),
        _ => ("loop", decider.line),
    };
    format!("{word}, line {line}")
}

impl Trace {
    pub fn letter_count(&self) -> u32 {
        self.letters.paths.len() as u32
    }

    /// A path's name by its code, once there are more than two.
    pub fn path_name(&self, letter: Letter) -> Option<String> {
        let paths = &self.letters.paths;
        let path = *paths.get(letter.0 as usize)?;
        (paths.len() > MOST_UNNAMED).then(|| name(&self.job().program, path))
    }

    /// The path that `mask` is on at `pc`. A warp that is all together is on none, except at work.
    pub fn letter(&self, pc: Pc, mask: u32, live: u32) -> Option<Letter> {
        let (letter, works) = self.letters.of_paths[self.job().program.at(pc).path? as usize]?;
        (works || mask != live).then_some(letter)
    }
}
