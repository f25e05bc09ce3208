//! The steps at which the followed warp passed barriers and went round outermost loops. However long
//! the run, only so many are kept of each loop.

use super::cursor::Cursor;
use crate::ir::{Home, Op, Pc, Program, Variable, lanes_of};
use crate::machine::{Action, Tick, Warp};

const MOST_CUTS: usize = 256;
const MOST_ROUNDS: usize = 64;

/// What an instruction is to the outline. The first of a body may be a barrier too.
const BARRIER: u8 = 1;
const OPENS: u8 = 2;
const BODY: u8 = 4;
const REPEATS: u8 = 8;
const CLOSES: u8 = 16;

/// A barrier, or the end of a round.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub step: u64,
    pub pc: Pc,
    /// Where the kernel's own code stands: there too, or at the call that leads there.
    pub place: Pc,
    /// Counted from 0. Outside a loop, 0.
    pub round: u64,
    /// The value of the variable that a barrier's comment quotes.
    pub quoted: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    pub number: u64,
    /// The steps that came before it.
    pub after: u64,
    /// The loop's variable, if all lanes agree on it.
    pub counter: Option<i128>,
}

#[derive(Debug)]
pub(super) struct Loop {
    pub opens: Pc,
    pub closes: Pc,
    pub variable: Option<Variable>,
    /// Every `stride`th of `count`.
    pub rounds: Vec<Round>,
    pub count: u64,
    stride: u64,
    /// It begins unless the loop's test fails.
    next: Round,
    pub cuts: Vec<Cut>,
    pub last_step: u64,
}

#[derive(Debug)]
pub(super) enum Piece {
    Barrier(Cut),
    Loop(Loop),
}

pub(super) struct Outline {
    roles: Vec<u8>,
    pub pieces: Vec<Piece>,
}

/// The comment that ends an instruction's line.
pub(super) fn comment(program: &Program, pc: Pc) -> Option<&str> {
    let (file, span) = program.sources.locate(program.at(pc).span);
    let rest = file.text.get(span.end as usize..)?;
    let (_, comment) = rest.lines().next()?.split_once("//")?;
    Some(comment.trim())
}

impl Outline {
    pub fn new(program: &Program) -> Self {
        let mut roles = vec![0; program.code.len()];
        let mut outer_end = 0;
        for (pc, instruction) in program.code.iter().enumerate() {
            if let Op::Barrier { .. } = instruction.op {
                roles[pc] |= BARRIER;
            }
            let is_outermost = |_: &Pc| pc >= outer_end && program.routine_at(pc as Pc).is_none();
            let Some(join) = instruction.op.loop_end().filter(is_outermost) else {
                continue;
            };
            outer_end = join as usize;
            let is_own_test = |at: &usize| matches!(program.code[*at].op, Op::LoopTest { join: own, .. } if own == join);
            let repeat = outer_end - 1;
            let test_on_top = (pc..repeat).find(is_own_test).filter(|at| at + 1 < repeat);
            roles[pc] |= OPENS;
            roles[test_on_top.unwrap_or(pc) + 1] |= BODY;
            roles[repeat] |= REPEATS;
            roles[outer_end] |= CLOSES;
        }
        Self {
            roles,
            pieces: Vec::new(),
        }
    }

    /// The followed warp has just made `tick`.
    #[inline(always)]
    pub fn note(&mut self, cursor: &Cursor, tick: &Tick) {
        let role = self.roles.get(tick.pc as usize).copied().unwrap_or(0);
        let only_arrives = matches!(
            tick.action,
            Action::SwitchSides | Action::Wait | Action::Resume
        );
        if role != 0 && !only_arrives {
            self.note_role(role, cursor, tick);
        }
    }

    fn note_role(&mut self, role: u8, cursor: &Cursor, tick: &Tick) {
        let program = &cursor.machine.job.program;
        let warp = &cursor.machine.warps[tick.warp as usize];
        let step = cursor.steps;
        if role & OPENS != 0 {
            let opened = Loop::new(program, warp, tick, step);
            return self.pieces.push(Piece::Loop(opened));
        }
        let outermost = warp.calls.activations().first();
        let place = outermost.map_or(tick.pc, |call| call.called_at);
        let cut = |round: u64| Cut {
            step,
            pc: tick.pc,
            place,
            round,
            quoted: quoted(program, warp, tick),
        };
        let current = match self.pieces.last_mut() {
            Some(Piece::Loop(last)) if (last.opens..=last.closes).contains(&place) => last,
            _ if role & BARRIER != 0 => return self.pieces.push(Piece::Barrier(cut(0))),
            _ => return,
        };
        if role & BODY != 0 {
            current.begin_round();
        }
        if role & (BARRIER | REPEATS) != 0 && current.has_all_cuts() {
            current.cuts.push(cut(current.count.saturating_sub(1)));
        }
        if role & REPEATS != 0 {
            current.expect_round(warp, tick.mask, step);
        }
        if role & CLOSES != 0 {
            current.last_step = step;
        }
    }
}

impl Loop {
    fn new(program: &Program, warp: &Warp, tick: &Tick, step: u64) -> Self {
        let closes = program.at(tick.pc).op.loop_end().unwrap_or(tick.pc);
        let mut opened = Self {
            opens: tick.pc,
            closes,
            variable: counter_of(program, tick.pc, closes).cloned(),
            rounds: Vec::new(),
            count: 0,
            stride: 1,
            next: Round {
                number: 0,
                after: step,
                counter: None,
            },
            cuts: Vec::new(),
            // The warp may never leave it.
            last_step: u64::MAX,
        };
        opened.expect_round(warp, tick.mask, step);
        opened
    }

    pub fn has_all_cuts(&self) -> bool {
        self.cuts.len() < MOST_CUTS
    }

    fn keeps_next_round(&self) -> bool {
        self.count & (self.stride - 1) == 0
    }

    fn expect_round(&mut self, warp: &Warp, mask: u32, step: u64) {
        if !self.keeps_next_round() {
            return;
        }
        let variable = self.variable.as_ref();
        self.next = Round {
            number: self.count,
            after: step,
            counter: variable
                .and_then(|variable| Some(variable.ty.integer(agreed(variable, warp, mask)?))),
        };
    }

    fn begin_round(&mut self) {
        if self.keeps_next_round() {
            self.rounds.push(self.next);
        }
        self.count += 1;
        if self.rounds.len() > MOST_ROUNDS {
            self.stride *= 2;
            self.rounds
                .retain(|round| round.number.is_multiple_of(self.stride));
        }
    }
}

/// The whole number that a loop's head names and that the loop changes.
fn counter_of(program: &Program, opens: Pc, closes: Pc) -> Option<&Variable> {
    let head = program.sources.text(program.at(opens).span);
    let words = || head.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let code = &program.code[opens as usize..closes as usize];
    program.variables.iter().rfind(|variable| {
        let Home::Operand(crate::ir::Operand::Reg(reg)) = variable.home else {
            return false;
        };
        variable.scope.contains(&(opens + 1))
            && !variable.is_pointer
            && !variable.ty.is_float()
            && words().any(|word| word == variable.name)
            && code
                .iter()
                .any(|next| next.op.results().any(|dst| dst == reg))
    })
}

/// A variable's bits, if they are the same in all of `mask`.
fn agreed(variable: &Variable, warp: &Warp, mask: u32) -> Option<u64> {
    let Home::Operand(operand) = variable.home else {
        return None;
    };
    let bits = warp.registers.bits(operand, variable.ty.bank());
    let first = bits[lanes_of(mask).next()?];
    lanes_of(mask)
        .all(|lane| bits[lane] == first)
        .then_some(first)
}

fn quoted(program: &Program, warp: &Warp, tick: &Tick) -> Option<String> {
    let name = comment(program, tick.pc)?.split('`').nth(1)?;
    let variable = program
        .variables
        .iter()
        .rfind(|variable| variable.name == name && variable.scope.contains(&tick.pc))?;
    Some(variable.ty.show(agreed(variable, warp, tick.mask)?))
}
