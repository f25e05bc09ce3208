//! The lane grid, and the variables watched under it.

use super::{Cell, Look, Row, cells, character, short_number};
use crate::ir::{Op, Operand, Program, Scalar, Variable, Vote, has_lane, pointer};
use crate::machine::Action;
use crate::trace::{Moment, Trace};

const WATCHED_BY_DEFAULT: usize = 4;

pub fn numbers(lanes: u32) -> Row {
    Row {
        cells: (0..lanes)
            .map(|lane| Cell::new(Look::Bare, None, lane.to_string()))
            .collect(),
        ..Row::default()
    }
}

pub fn grid(moment: &Moment) -> Row {
    let (trace, (running, pc), letter) = (&moment.trace, moment.running(), moment.letter());
    let program = &trace.job().program;
    let shuffled = match moment.op() {
        Some(Op::Shuffle { ty, dst, .. }) => {
            let result = Operand::Reg(moment.warp().result_of_call(program, *dst));
            Some((*ty, moment.warp().registers.bits(result, ty.bank())))
        }
        _ => None,
    };
    let is_finished = moment.is_finished();
    // Where leaving takes no step, the last step is another, whose lanes stay in view.
    let has_left = is_finished && matches!(moment.op(), Some(Op::Exit { .. }));
    let cell = |lane: usize| match shuffled {
        _ if has_left || !has_lane(moment.live(), lane) => Cell::new(Look::Exited, None, "×"),
        _ if !has_lane(running, lane) => {
            let side = moment
                .warp()
                .entries()
                .find(|entry| has_lane(entry.mask, lane));
            let next = side
                .filter(|side| side.awaits.is_none() && side.pc == side.start)
                .and_then(|side| trace.letter(side.pc, side.mask, moment.live()));
            Cell::new(
                Look::Idle,
                next,
                next.map_or(String::new(), |letter| letter.to_string()),
            )
        }
        Some((ty, values)) => Cell {
            travel: moment.lane_detail()[lane] as i32 - lane as i32,
            ..Cell::new(Look::Busy, letter, short_number(ty.number(values[lane])))
        },
        None => Cell::new(
            Look::Busy,
            letter,
            letter.map_or(String::new(), |letter| letter.to_string()),
        ),
    };
    let label = match moment.event.map(|event| (event.action, event.pc)) {
        None => "ready".into(),
        Some((Action::Rejoin, _)) => "rejoin".into(),
        Some((Action::SwitchSides, _)) => "switch sides".into(),
        Some((Action::Wait, _)) => "wait".into(),
        Some((Action::Resume, _)) => "next group".into(),
        Some((Action::Release, _)) => "go on alone".into(),
        Some((Action::Exit, _)) => "exit".into(),
        Some((_, pc)) => program.excerpt(pc),
    };
    let threads = trace.job().present_lanes(trace.followed).count_ones();
    let (figure, note) = if is_finished {
        (String::new(), "finished".into())
    } else {
        (
            running.count_ones().to_string(),
            format!("of {threads} active"),
        )
    };
    Row {
        label,
        cells: cells(trace, cell),
        figure,
        note,
        line: moment.event.map(|_| program.at(pc).line),
        ..Row::default()
    }
}

/// Those of the followed kernel. A program holds the variables of all its kernels.
fn variables(trace: &Trace) -> impl Iterator<Item = &Variable> {
    let job = trace.job();
    let launch = &job.launches[trace.followed.launch as usize];
    let code = job.program.code_of(launch.kernel);
    let all = job.program.variables.iter();
    all.filter(move |variable| code.contains(&variable.scope.start))
}

/// Every name that can be watched, in the order of the source.
pub fn watchable(trace: &Trace) -> Vec<String> {
    distinct_names(variables(trace))
}

/// Those of the chosen names that the kernel has or, if none were chosen, its first few numbers.
pub fn watched(trace: &Trace, chosen: Option<Vec<String>>) -> Vec<String> {
    if let Some(mut names) = chosen {
        names.retain(|name| variables(trace).any(|variable| variable.name == *name));
        return names;
    }
    let is_own = |variable: &&Variable| {
        !variable.is_pointer && !variable.is_parameter && variable.call.is_none()
    };
    let mut names = distinct_names(variables(trace).filter(is_own));
    names.truncate(WATCHED_BY_DEFAULT);
    names
}

pub fn distinct_names<'a>(variables: impl Iterator<Item = &'a Variable>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    variables
        .filter(|variable| seen.insert(&variable.name))
        .map(|variable| variable.name.clone())
        .collect()
}

/// Whether a variable starts out as a set of lanes, which reads best in hex.
fn is_mask(program: &Program, variable: &Variable) -> bool {
    let first_value = variable
        .scope
        .start
        .checked_sub(1)
        .map(|pc| &program.at(pc).op);
    matches!(
        first_value,
        Some(
            Op::Vote {
                kind: Vote::Ballot,
                ..
            } | Op::ActiveMask { .. }
                | Op::Match { .. }
        )
    ) && !variable.is_parameter
}

/// One variable in every lane. The note gives it in full if all lanes agree.
pub fn watch(moment: &Moment, name: &str) -> Row {
    let (job, values) = (moment.trace.job(), moment.values(name));
    let short = |(variable, bits): (&Variable, u64)| match job
        .region(pointer::split(bits).0)
        .filter(|_| variable.is_pointer)
    {
        Some(region) => format!(
            "[{}]",
            pointer::split(bits)
                .1
                .div_euclid(region.element.size().into())
        ),
        None => character(variable.ty, bits)
            .map_or_else(|| short_number(variable.ty.number(bits)), String::from),
    };
    let full = |(variable, bits): (&Variable, u64)| match variable.ty {
        _ if variable.is_pointer => job.describe_pointer(bits),
        _ if is_mask(&job.program, variable) => format!("{bits:#010x}"),
        ty => character(ty, bits)
            .map_or_else(|| ty.show(bits), |letter| format!("'{letter}' ({bits})")),
    };
    let mut known = values.iter().flatten();
    let common = known
        .next()
        .copied()
        .filter(|first| known.all(|other| other.1 == first.1));
    // A long value that all lanes share is written once, beside the row.
    let is_ditto =
        common.is_some_and(|value| short(value).len() > 3 || is_mask(&job.program, value.0));
    let note = common.map_or(String::new(), |first| format!("all: {}", full(first)));
    let lane_note = |lane: usize| Some(format!("lane {lane}: {}", full(values[lane]?)));
    let cell = |lane: usize| match values[lane] {
        Some((variable, bits)) if variable.ty == Scalar::Bool => Cell::new(
            if bits == 0 {
                Look::Clear
            } else {
                Look::Waiting
            },
            None,
            bits.to_string(),
        ),
        Some(_) if is_ditto => Cell::new(Look::Bare, None, "="),
        value => Cell::new(Look::Bare, None, value.map_or("·".into(), short)),
    };
    Row {
        label: name.into(),
        cells: (0..job.warp_size as usize).map(cell).collect(),
        note,
        lane_notes: (0..job.warp_size as usize).map(lane_note).collect(),
        ..Row::default()
    }
}
