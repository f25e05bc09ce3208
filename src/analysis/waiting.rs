//! Where lanes may be waiting while others run, given which branches can part them.

use super::{Budget, Ssa};
use crate::diagnostic::Result;
use crate::ir::{Op, Pc, flow};

/// Lanes may stand at `place` while others run any instruction from `since` up to it.
#[derive(Clone, Copy)]
pub struct Wait {
    pub place: Pc,
    pub since: Pc,
    /// The branch that parted them.
    pub branch: Pc,
}

pub struct Waiting {
    /// By place.
    pub at: Vec<Option<Wait>>,
    /// For each instruction, the nearest lanes that may be waiting while it runs.
    pub during: Vec<Option<Wait>>,
}

impl Waiting {
    pub fn nobody(ssa: &Ssa) -> Self {
        let nobody = vec![None; ssa.program.code.len()];
        Self {
            at: nobody.clone(),
            during: nobody,
        }
    }

    /// Adds the waits that a branch causes by parting lanes. [`Self::settle`] finds those that follow.
    pub fn part_at(&mut self, ssa: &Ssa, branch: Pc) {
        match ssa.program.at(branch).op {
            Op::Branch {
                otherwise, join, ..
            } => {
                self.add(Wait {
                    place: otherwise,
                    since: branch + 1,
                    branch,
                });
                if otherwise != join && ssa.reachable[otherwise as usize - 1] {
                    self.add(Wait {
                        place: join,
                        since: otherwise,
                        branch,
                    });
                }
            }
            // The test of a loop goes on to be a `break` that some lanes take.
            Op::LoopTest { join, .. } => self.add(Wait {
                place: join,
                since: branch,
                branch,
            }),
            _ => {
                for place in flow::successors(&ssa.program, branch) {
                    self.add(Wait {
                        place,
                        since: branch + 1,
                        branch,
                    });
                }
            }
        }
    }

    /// Lanes that leave a scope while others wait within it must themselves wait at its end.
    pub fn settle(&mut self, ssa: &Ssa, budget: &mut Budget) -> Result<()> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            budget.spend(self.at.len())?;
            self.find_nearest();
            let mut loops: Vec<(Pc, Pc)> = Vec::new();
            for (pc, instruction) in (0..).zip(&ssa.program.code) {
                loops.pop_if(|innermost| innermost.1 == pc);
                loops.extend(instruction.op.loop_end().map(|end| (pc, end)));
                if !ssa.reachable[pc as usize] {
                    continue;
                }
                let Some(others) = self.during[pc as usize] else {
                    continue;
                };
                let place = match instruction.op {
                    Op::Leave { join, .. } if others.place < join => join,
                    Op::LoopTest { join, .. } if others.branch == pc => join,
                    _ => continue,
                };
                let outermost_left = loops.iter().find(|(_, end)| *end <= place);
                let since = outermost_left.map_or(pc + 1, |(start, _)| *start);
                changed |= self.at[place as usize].is_none_or(|known| since < known.since)
                    && since < place;
                self.add(Wait {
                    place,
                    since,
                    branch: others.branch,
                });
            }
        }
        Ok(())
    }

    fn add(&mut self, wait: Wait) {
        let known = &mut self.at[wait.place as usize];
        if wait.since < known.map_or(wait.place, |known| known.since) {
            *known = Some(wait);
        }
    }

    fn find_nearest(&mut self) {
        let mut below: Vec<Wait> = Vec::new();
        for pc in (0..self.at.len()).rev() {
            while below.pop_if(|wait| wait.since as usize > pc).is_some() {}
            self.during[pc] = below.last().copied();
            below.extend(self.at[pc]);
        }
    }
}
