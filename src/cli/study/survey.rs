//! `warpscope survey`: the models' results for every lesson's kernels, beside the published ones.

use super::{SAMPLED_INSTRUCTIONS, write_table};
use crate::analysis::{Analysis, Liveness, Rule};
use crate::cli::input::Failure;
use crate::diagnostic::Result;
use crate::lessons::{self, Visit};
use crate::machine::{Cost, Job};
use crate::timing::Sample;
use crate::timing::designs::{self, Design, RESIDENT_WARPS};
use std::io::Write;
use std::rc::Rc;

const HEAD: [&str; 7] = [
    "kernel",
    "lanes busy",
    "scalar: convergent",
    "scalar: lifetime",
    "registers saved",
    "temporal",
    "temporal + scalar",
];
/// The columns before these are shares, and the rest are speed-ups.
const SHARES: usize = 4;
const PUBLISHED: [[&str; 7]; 2] = [
    ["Lee et al.", "", "29%", "", "", "", ""],
    ["Lucas", "", "", "", "26.5%", "", "1.22"],
];

pub fn run(out: &mut impl Write) -> std::result::Result<(), Failure> {
    let mut measured = Vec::new();
    for (name, job) in kernels()? {
        measured.push((name, measure(job)?));
    }
    let mean = |column: usize| {
        let values = measured.iter().map(|row| row.1[column]);
        let count = measured.len() as f64;
        if column < SHARES {
            values.sum::<f64>() / count
        } else {
            (values.map(f64::ln).sum::<f64>() / count).exp()
        }
    };
    let means = (
        format!("mean of {}", measured.len()),
        std::array::from_fn(mean),
    );
    let row = |(name, values): &(String, [f64; 6])| {
        let show = |(column, value): (usize, &f64)| {
            if column < SHARES {
                format!("{:.0}%", value * 100.0)
            } else {
                format!("{value:.2}")
            }
        };
        [name.clone()]
            .into_iter()
            .chain(values.iter().enumerate().map(show))
            .collect()
    };
    let published = PUBLISHED.map(|row| Vec::from(row.map(String::from)));
    let rows: Vec<Vec<String>> = measured
        .iter()
        .chain([&means])
        .map(row)
        .chain(published)
        .collect();
    write_table(out, &HEAD, &rows)?;
    writeln!(
        out,
        "\nShares are of the executed instructions. Speed-ups are over spatial SIMT, with blocks \
         repeated\nto fill {RESIDENT_WARPS} warps; their mean is geometric. The published rows are \
         for other kernels, on other\nmodels: Lee et al. count the instructions that no longer \
         need to be dispatched."
    )?;
    Ok(())
}

/// Each kernel as the first page that has it launches it in 32-lane warps, counting instructions.
fn kernels() -> Result<Vec<(String, Job)>> {
    let mut kernels = Vec::new();
    let mut seen = Vec::new();
    for lesson in lessons::all().filter(|lesson| !lesson.is_program()) {
        for page in 0..lesson.pages.len() {
            let visit = Visit::at(lesson, page)?;
            let mut scenario = widened(visit).scenario()?;
            scenario.cost = Some(Cost::Instructions);
            let proposal = scenario.propose(false)?;
            let job = proposal.scenario.job(proposal.program)?;
            let name = job.program.kernels[0].name.clone();
            let identity = (name.clone(), job.program.code.len());
            let name = format!("{}: {name}", lesson.id);
            if job.warp_size == 32
                && !seen.contains(&identity)
                && kernels.iter().all(|(known, _)| *known != name)
            {
                seen.push(identity);
                kernels.push((name, job));
            }
        }
    }
    Ok(kernels)
}

/// A lesson with narrow warps gets more lanes, or else its input several times over.
fn widened(visit: Visit) -> Visit {
    let is_narrow = visit
        .scenario()
        .is_ok_and(|scenario| scenario.warp_size() < 32);
    let longer = || visit.turn("input", &[visit.value_of("input"); 16].join(" "));
    let wide = visit.turn("lanes", "32").or_else(|_| longer());
    wide.ok()
        .filter(|wide| is_narrow && wide.scenario().is_ok())
        .unwrap_or(visit)
}

fn measure(job: Job) -> Result<[f64; 6]> {
    let analysis = Analysis::new(job.program.clone())?;
    let mut sample = Sample::new(Rc::new(job), SAMPLED_INSTRUCTIONS / RESIDENT_WARPS as u64);
    let ratio = |(part, whole): (u64, u64)| part as f64 / whole.max(1) as f64;
    let slots = sample
        .issues()
        .map(|issue| (issue.busy_slots, u64::from(issue.cycles) * 32));
    let busy = ratio(slots.fold((0, 0), |sum, issue| (sum.0 + issue.0, sum.1 + issue.1)));
    let [convergent, lifetime] = Rule::ALL.map(|rule| ratio(sample.scalar_share(&analysis, rule)));
    let bytes = |rule| {
        analysis
            .allocate(rule, Liveness::Warp)
            .map(|allocation| allocation.bytes_per_warp(32))
    };
    let plain = bytes(None)?;
    let saved = ratio((plain, plain)) - ratio((bytes(Some(Rule::Lifetime))?, plain));
    sample.fill(RESIDENT_WARPS);
    let [spatial, _, temporal, both] = Design::ALL
        .map(|design| designs::time(design, &sample, &analysis, Rule::Lifetime, 0..0).cycles);
    Ok([
        busy,
        convergent,
        lifetime,
        saved,
        ratio((spatial, temporal)),
        ratio((spatial, both)),
    ])
}
