//! Filling in what a scenario leaves out, so that a bare kernel runs.
//!
//! A short trial run on roomy buffers shows how far the kernel reaches into each, and whether it
//! reads a cell before writing it. Those that it does are inputs, and get varied numbers.

use super::Scenario;
use super::data::Generator;
use crate::diagnostic::Result;
use crate::ir::{Op, Parameter, Program, Scalar, Special, lanes_of, pointer};
use crate::machine::{Dim3, Job, Journal, Machine};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

const LEAST_TRIAL_ELEMENTS: u64 = 1 << 14;
const TRIAL_TICKS: u32 = 20_000;

/// A scenario that is ready to run, and what had to be guessed for that.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub scenario: Scenario,
    /// The names of arguments, `block` and `shared_bytes`.
    pub guessed: BTreeSet<String>,
    pub program: Rc<Program>,
    /// All that the source has.
    pub kernels: Vec<String>,
}

#[derive(Clone, Default)]
struct Usage {
    elements: u64,
    written: HashSet<i64>,
    is_input: bool,
}

impl Scenario {
    /// The opposite of [`Self::propose`].
    pub fn without_guesses(&self, guessed: &BTreeSet<String>) -> Self {
        let mut scenario = self.clone();
        scenario.args.retain(|name, _| !guessed.contains(name));
        scenario.block = self.block.filter(|_| !guessed.contains("block"));
        scenario.shared_bytes = self.shared_bytes.filter(|_| !guessed.contains("shared_bytes"));
        scenario
    }

    /// With `repair`, a kernel or an argument that no longer fits the source is replaced too.
    pub fn propose(&self, repair: bool) -> Result<Proposal> {
        let unit = self.parse()?;
        let kernels: Vec<String> = unit.kernel_names().into_iter().map(String::from).collect();
        let mut scenario = self.clone();
        let named = self.kernel.as_deref().and_then(|kernel| kernel.split('<').next()).map(str::trim);
        if repair && self.launches.is_empty() && !kernels.iter().any(|kernel| Some(kernel.as_str()) == named)
        {
            scenario.kernel = kernels.first().cloned().filter(|_| kernels.len() > 1);
        }
        let program = scenario.compile(&unit)?;
        let guessed = match scenario.square_block(&program, repair) {
            Some((squared, guessed)) => {
                scenario = squared;
                guessed
            }
            None if self.launches.is_empty() => scenario.guess(&program, repair, None),
            None => BTreeSet::new(),
        };
        Ok(Proposal { scenario, guessed, program, kernels })
    }

    /// For a kernel that reads `threadIdx.y`: the first square block on which nothing is found.
    fn square_block(&self, program: &Rc<Program>, repair: bool) -> Option<(Scenario, BTreeSet<String>)> {
        let reads_y = program
            .code
            .iter()
            .any(|instruction| matches!(instruction.op, Op::Special { which: Special::ThreadIdx(1), .. }));
        let sides = [8, 4, 16, 32, 2]
            .into_iter()
            .filter(|_| reads_y && self.block.is_none() && self.launches.is_empty());
        let mut tries = sides.map(|side| {
            let mut scenario = Scenario { block: Some(Dim3([side, side, 1])), ..self.clone() };
            let mut guessed = scenario.guess(program, repair, Some(side.into()));
            guessed.insert("block".into());
            (scenario, guessed)
        });
        let is_clean = |(scenario, _): &(Scenario, _)| {
            scenario.job(program.clone()).is_ok_and(|job| trial(Rc::new(job)).is_clean)
        };
        tries.clone().find(is_clean).or_else(|| tries.next())
    }

    /// `count` is what a whole number becomes, if not the number of threads.
    fn guess(&mut self, program: &Rc<Program>, repair: bool, count: Option<u64>) -> BTreeSet<String> {
        let kernel = &program.kernels[0];
        let fits = |name: &str, value: &Value| {
            kernel.parameters.iter().any(|parameter| {
                parameter.name == name && parameter.is_buffer == (value.is_array() || value.is_object())
            })
        };
        self.args.retain(|name, value| !repair || fits(name, value));
        let missing: Vec<&Parameter> =
            kernel.parameters.iter().filter(|parameter| !self.args.contains_key(&parameter.name)).collect();
        let mut guessed: BTreeSet<String> = missing.iter().map(|parameter| parameter.name.clone()).collect();
        let guesses_shared = kernel.uses_dynamic_shared && self.shared_bytes.is_none();
        let threads = self.grid().count().saturating_mul(self.block().count());
        for (seed, parameter) in (1..).zip(&missing) {
            let value = if parameter.is_buffer {
                varied(parameter.ty, threads.max(LEAST_TRIAL_ELEMENTS), seed)
            } else {
                scalar(parameter, count.unwrap_or(threads))
            };
            self.args.insert(parameter.name.clone(), value);
        }
        if guesses_shared {
            self.shared_bytes =
                Some(crate::cuda::MAX_SHARED_BYTES.saturating_sub(kernel.shared_bytes.into()));
            guessed.insert("shared_bytes".into());
        }
        if !guesses_shared && !missing.iter().any(|parameter| parameter.is_buffer) {
            return guessed;
        }
        // A launch that is refused here is refused again, with its message, when it is run.
        let job = self.job(program.clone()).ok().map(Rc::new);
        let Trial { usage, finished, .. } = job.clone().map(trial).unwrap_or_default();
        let usage_of =
            |region: Option<usize>| region.and_then(|region| usage.get(region)).cloned().unwrap_or_default();
        for (seed, parameter) in (1..).zip(&missing).filter(|(_, parameter)| parameter.is_buffer) {
            let used = usage_of(job.as_ref().and_then(|job| job.region_named(&parameter.name)));
            let length =
                if finished && used.elements > 0 { used.elements } else { used.elements.max(threads) };
            let value =
                if used.is_input { varied(parameter.ty, length, seed) } else { json!({"length": length}) };
            self.args.insert(parameter.name.clone(), value);
        }
        if let Some(region) = program
            .regions
            .iter()
            .position(|region| guesses_shared && region.space == crate::ir::Space::DynamicShared)
        {
            self.shared_bytes = Some(
                usage_of(Some(region)).elements.max(self.block().count())
                    * u64::from(program.regions[region].element.size()),
            );
        }
        guessed
    }
}

fn varied(ty: Scalar, length: u64, seed: u32) -> Value {
    let most = match ty {
        Scalar::Bool => 1.0,
        _ if ty.is_float() => 10.0,
        _ => 99.0,
    };
    json!(Generator {
        length: Some(length),
        random: Some([0.0, most]),
        seed: Some(seed),
        ..Generator::default()
    })
}

/// A whole number is most often a count of elements, one for each thread.
fn scalar(parameter: &Parameter, threads: u64) -> Value {
    match parameter.ty {
        Scalar::Bool => json!(1),
        ty if ty.is_float() => json!(2),
        ty if ty.size() < 4 => json!(threads.min(100)),
        _ => json!(threads),
    }
}

#[derive(Default)]
struct Trial {
    /// For each region.
    usage: Vec<Usage>,
    finished: bool,
    is_clean: bool,
}

fn trial(job: Rc<Job>) -> Trial {
    let mut usage = vec![Usage::default(); job.regions().count()];
    let (mut machine, mut journal) = (Machine::new(job.clone()), Journal::default());
    for _ in 0..TRIAL_TICKS {
        let Some(tick) = machine.tick(&mut journal) else {
            if machine.next_block() {
                continue;
            }
            return Trial { usage, finished: true, is_clean: journal.findings.is_empty() };
        };
        let op = &job.program.at(tick.pc).op;
        let (Op::Load { ty, .. } | Op::Store { ty, .. } | Op::Atomic { ty, .. }, true) =
            (op, tick.action.is_instruction())
        else {
            continue;
        };
        for (index, offset) in lanes_of(tick.mask).map(|lane| pointer::split(machine.lane_detail[lane])) {
            let Some(region) =
                job.region(index).filter(|_| (0..machine.memory.bytes_of(index).into()).contains(&offset))
            else {
                continue;
            };
            let used = &mut usage[index];
            used.elements = used
                .elements
                .max((offset as u64 + u64::from(ty.size())).div_ceil(region.element.size().into()));
            if matches!(op, Op::Load { .. }) {
                used.is_input |= !used.written.contains(&offset);
            } else {
                used.written.insert(offset);
            }
        }
    }
    Trial { usage, finished: false, is_clean: journal.findings.is_empty() }
}
