//! Whether two runs gave the same: their buffers, what they printed and how they ended.

use super::numbers::{self, Gap};
use super::printed;
use crate::host::{Process, Stop, Stream};
use crate::ir::{Region, Space, pointer};
use crate::machine::{Job, Memory};
use crate::scenario::data;
use crate::scenario::sliced::pause;
use crate::trace::Outcome;
use crate::words;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const ELEMENTS_BETWEEN_PAUSES: usize = 1 << 16;

/// What a run leaves. It is cheap to keep, since memory is copy-on-write.
#[derive(Clone, Debug)]
pub struct Results {
    /// A whole program has none: it is judged by what it prints.
    buffers: Option<(Rc<Job>, Memory)>,
    printed: String,
    exit_code: Option<i32>,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Likeness {
    Same,
    /// Only floats differ, and by no more than another order of operations explains.
    Rounding,
    /// The runs do not tell: one was cut short, their inputs differ, or neither gave anything.
    Unknown,
    Different,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub likeness: Likeness,
    /// The first real difference or, if there is none, the first in rounding.
    pub first: Option<Difference>,
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Such as `` `out[3]` `` or `printed line 2`.
    pub place: String,
    pub values: [String; 2],
    /// How many differ as much, in that buffer or text.
    pub count: u64,
    pub is_rounding: bool,
}

/// What counts as a result.
#[derive(Clone, Copy, Default)]
pub struct Standard<'a> {
    /// Without any, all buffers count.
    pub outputs: &'a [String],
    /// As a scenario's, in place of our own idea of rounding.
    pub tolerance: Option<f64>,
}

struct Buffer<'a> {
    name: &'a str,
    index: usize,
    region: &'a Region,
    start: &'a Memory,
    end: &'a Memory,
}

impl Results {
    pub fn of_kernels(outcome: &Outcome) -> Self {
        Self {
            buffers: Some((outcome.job.clone(), outcome.memory.clone())),
            printed: outcome.journal.printed.clone(),
            exit_code: None,
        }
    }

    pub fn of_program(process: &Process) -> Self {
        Self {
            buffers: None,
            printed: process.console().text(Stream::Output),
            exit_code: process.end().and_then(Stop::exit_code),
        }
    }

    fn buffers<'a>(&'a self, start: Option<&'a Memory>) -> Vec<Buffer<'a>> {
        let (Some((job, end)), Some(start)) = (&self.buffers, start) else {
            return Vec::new();
        };
        let mut buffers = Vec::new();
        for (name, index) in named_regions(job) {
            let region = job.region(index).filter(|it| it.space == Space::Global);
            buffers.extend(region.map(|region| Buffer {
                name,
                index,
                region,
                start,
                end,
            }));
        }
        buffers
    }

    fn start(&self) -> Option<Memory> {
        self.buffers.as_ref().map(|(job, _)| Memory::new(job))
    }
}

/// A program's launch has all of its allocations, so there only the kernel's parameters count, by
/// their own names.
fn named_regions(job: &Job) -> Vec<(&str, usize)> {
    let mut named = Vec::from_iter(job.regions().map(|region| region.name.as_str()).zip(0..));
    if let (Some(_), [launch]) = (&job.start, &job.launches[..]) {
        named.truncate(job.program.regions.len());
        let parameters = &job.program.kernels[launch.kernel].parameters;
        for (parameter, &bits) in parameters.iter().zip(&launch.args) {
            if parameter.is_buffer {
                named.push((&parameter.name, pointer::split(bits).0));
            }
        }
    }
    named
}

impl Buffer<'_> {
    fn has_changed(&self) -> bool {
        !self.end.holds_same(self.index, self.start, self.index)
    }

    fn numbers(&self) -> impl Iterator<Item = numbers::Number> {
        data::numbers(self.end, self.index, self.region)
    }
}

impl Agreement {
    pub fn unknown(why: &str) -> Self {
        Self {
            likeness: Likeness::Unknown,
            first: None,
            sentence: format!("The results cannot be compared, since {why}."),
        }
    }

    /// `names` are what to call the two runs.
    pub async fn of(runs: [&Results; 2], names: [&str; 2], standard: Standard<'_>) -> Self {
        if runs[0].buffers.is_some() != runs[1].buffers.is_some() {
            return Self::unknown("one is a whole program and the other is not");
        }
        let starts = runs.map(Results::start);
        let sides = [0, 1].map(|side| runs[side].buffers(starts[side].as_ref()));
        let (pairs, unpaired) = pair_up(&sides);
        let is_wanted = |buffer: &Buffer| standard.outputs.iter().any(|it| it == buffer.name);
        for name in standard.outputs {
            if !pairs.iter().any(|[first, _]| first.name == name) {
                return Self::unknown(&format!("they do not both have a buffer `{name}`"));
            }
        }
        let mut compared = Vec::new();
        let mut differences = Vec::new();
        let mut other_inputs = Vec::new();
        let mut inherited = Vec::new();
        for [first, second] in pairs {
            let starts_alike = first
                .start
                .holds_same(first.index, second.start, second.index);
            if !starts_alike && first.region.bytes == second.region.bytes {
                other_inputs.push(first.name);
            }
            let is_result = match standard.outputs {
                [] => first.has_changed() || second.has_changed(),
                _ => is_wanted(first),
            };
            if is_result && !starts_alike && first.has_changed() != second.has_changed() {
                inherited.push(first.name);
            }
            if is_result {
                compared.push(format!("`{}`", first.name));
                differences.extend(difference(first, second, standard.tolerance).await);
            }
        }
        let printed = runs.map(|run| run.printed.as_str());
        if printed != ["", ""] {
            compared.push("what they print".into());
            differences.extend(printed::difference(printed, standard.tolerance).await);
        }
        differences.extend(ending_difference(runs));

        let first = differences.into_iter().min_by_key(|it| it.is_rounding);
        let left_out = unpaired.iter().filter(|buffer| buffer.has_changed());
        let left_out = words::code_list(left_out.map(|buffer| buffer.name), "and");
        if first.is_none() && compared.is_empty() && !left_out.is_empty() {
            return Self::unknown(&format!("only one of them has {left_out}"));
        } else if first.is_none() && compared.is_empty() {
            return Self::unknown("neither changes a buffer or prints, on this input");
        }
        let mut agreement = Self::told(first, compared, names);
        if agreement.likeness == Likeness::Different && !other_inputs.is_empty() {
            let inputs = words::code_list(other_inputs, "and");
            agreement.doubt(&format!("they start with different values in {inputs}"));
        } else if agreement.likeness != Likeness::Different && !inherited.is_empty() {
            let buffers = words::code_list(inherited, "and");
            agreement.doubt(&format!(
                "one of them found those values in {buffers} already"
            ));
        }
        if !left_out.is_empty() && standard.outputs.is_empty() {
            agreement.sentence += &format!(" Only one of them has {left_out}.");
        }
        agreement
    }

    fn doubt(&mut self, why: &str) {
        self.likeness = Likeness::Unknown;
        self.sentence += &format!(" But {why}.");
    }

    fn told(first: Option<Difference>, compared: Vec<String>, names: [&str; 2]) -> Self {
        let Some(difference) = &first else {
            let compared = words::list(compared, "and");
            return Self {
                likeness: Likeness::Same,
                first,
                sentence: format!("The results are the same, in {compared}."),
            };
        };
        let (likeness, opening) = match difference.is_rounding {
            true => (Likeness::Rounding, "are the same but for rounding"),
            false => (Likeness::Different, "differ"),
        };
        let more = match difference.count - 1 {
            0 => String::new(),
            1 => " (and 1 more differs)".into(),
            more => format!(" (and {} more differ)", words::grouped(more)),
        };
        let Difference { place, values, .. } = difference;
        Self {
            likeness,
            sentence: format!(
                "The results {opening}: {place} is {} with {} and {} with {}{more}.",
                values[0], names[0], values[1], names[1]
            ),
            first,
        }
    }
}

type Pair<'a> = [&'a Buffer<'a>; 2];

/// By name. If as many are left on each side, they were renamed, and go by their order.
fn pair_up<'a>(sides: &'a [Vec<Buffer<'a>>; 2]) -> (Vec<Pair<'a>>, Vec<&'a Buffer<'a>>) {
    let mut pairs = Vec::new();
    let mut firsts = Vec::new();
    let mut seconds = Vec::from_iter(&sides[1]);
    for first in &sides[0] {
        match seconds.iter().position(|it| it.name == first.name) {
            Some(at) => pairs.push([first, seconds.remove(at)]),
            None => firsts.push(first),
        }
    }
    if firsts.len() == seconds.len() {
        pairs.extend(firsts.drain(..).zip(seconds.drain(..)).map(Pair::from));
    }
    firsts.extend(seconds);
    (pairs, firsts)
}

async fn difference(
    first: &Buffer<'_>,
    second: &Buffer<'_>,
    tolerance: Option<f64>,
) -> Option<Difference> {
    let name = first.name;
    let is_of_one_type = first.region.element == second.region.element;
    if is_of_one_type && first.end.holds_same(first.index, second.end, second.index) {
        return None;
    }
    let typical = numbers::typical_size(first.numbers());
    let mut tally = Tally::default();
    let mut firsts = first.numbers();
    let mut seconds = second.numbers();
    for at in 0.. {
        let pair = [firsts.next(), seconds.next()];
        let gap = match pair {
            [None, None] => break,
            [Some(a), Some(b)] => numbers::gap([a, b], typical, tolerance),
            _ => Gap::Real,
        };
        tally.note(gap, || {
            let shown = pair.map(|it| it.map_or("missing".into(), |(ty, bits)| ty.show(bits)));
            (format!("`{name}[{at}]`"), shown)
        });
        if (at + 1usize).is_multiple_of(ELEMENTS_BETWEEN_PAUSES) {
            pause().await;
        }
    }
    tally.first()
}

fn ending_difference(runs: [&Results; 2]) -> Option<Difference> {
    let codes = [runs[0].exit_code?, runs[1].exit_code?];
    (codes[0] != codes[1]).then(|| Difference {
        place: "the exit code".into(),
        values: codes.map(|code| code.to_string()),
        count: 1,
        is_rounding: false,
    })
}

/// The first difference of each kind, and how many there are.
#[derive(Default)]
pub(super) struct Tally {
    real: Option<Difference>,
    rounding: Option<Difference>,
}

impl Tally {
    /// `describe` gives the place and the two values.
    pub fn note(&mut self, gap: Gap, describe: impl FnOnce() -> (String, [String; 2])) {
        let kept = match gap {
            Gap::None => return,
            Gap::Rounding => &mut self.rounding,
            Gap::Real => &mut self.real,
        };
        let first = kept.get_or_insert_with(|| {
            let (place, values) = describe();
            Difference {
                place,
                values,
                count: 0,
                is_rounding: gap == Gap::Rounding,
            }
        });
        first.count += 1;
    }

    pub fn first(self) -> Option<Difference> {
        self.real.or(self.rounding)
    }
}
