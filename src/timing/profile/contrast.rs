//! Which of two runs is faster, and why.

use super::Figures;
use crate::timing::model::{Bound, Gpu};
use crate::words::{self, count, grouped, time};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Estimates that are nearer than this do not say which a GPU would run faster.
const CLEAR_RATIO: f64 = 1.15;
/// A second reason is given if it gains this share of what the first gains.
const SECOND_REASON: f64 = 0.4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    pub nanoseconds: [f64; 2],
    /// 0 or 1. Nothing if it is too close to call.
    pub faster: Option<usize>,
    /// The longer time over the shorter.
    pub ratio: f64,
    pub sentence: String,
    /// At most two sentences. Launches that are too small to tell apart may have some too.
    pub reasons: Vec<String>,
}

impl Contrast {
    /// `names` stand in sentences as they are.
    pub fn new(runs: [&Figures; 2], names: [&str; 2], gpu: Gpu) -> Self {
        let nanoseconds = runs.map(|run| run.nanoseconds);
        let better = usize::from(nanoseconds[1] < nanoseconds[0]);
        let fast = runs[better];
        let slow = runs[1 - better];
        if fast.launches == 0 {
            return Self::undecided(runs, &format!("{} launches nothing", names[better]));
        }
        let ratio = slow.nanoseconds / fast.nanoseconds;
        let gpu = gpu.with_article();
        let is_clear = ratio >= CLEAR_RATIO;
        let is_too_small = runs.iter().all(|run| run.work() < run.nanoseconds / 2.0);
        let mut sentence = if is_clear {
            format!(
                "{} is {} times as fast as {}: an estimated {} against {} on {gpu}.",
                words::capitalized(names[better]),
                words::rounded(ratio),
                names[1 - better],
                time(fast.nanoseconds),
                time(slow.nanoseconds)
            )
        } else {
            format!(
                "It is too close to call: an estimated {} for {} and {} for {} on {gpu}.",
                time(nanoseconds[0]),
                names[0],
                time(nanoseconds[1]),
                names[1]
            )
        };
        if is_too_small && !is_clear {
            sentence += " At this size, most of that is the launch itself.";
        }
        let does_less = is_too_small && slow.work() >= CLEAR_RATIO * fast.work();
        let mut reasons = Vec::new();
        if is_clear || does_less {
            let subject = words::capitalized(names[better]);
            for reason in reasons_for(fast, slow) {
                let subject = if reasons.is_empty() { &subject } else { "It" };
                reasons.push(format!("{subject} {reason}."));
            }
        }
        Self {
            nanoseconds,
            faster: is_clear.then_some(better),
            ratio,
            sentence,
            reasons,
        }
    }

    pub fn undecided(runs: [&Figures; 2], why: &str) -> Self {
        Self {
            nanoseconds: runs.map(|run| run.nanoseconds),
            faster: None,
            ratio: 1.0,
            sentence: format!("The times cannot be compared, since {why}."),
            reasons: Vec::new(),
        }
    }
}

/// The limits under which it gains most, each told by the count behind it.
fn reasons_for(fast: &Figures, slow: &Figures) -> Vec<String> {
    let gain = |bound: Bound| slow.time_of(bound) - fast.time_of(bound);
    let mut bounds = Bound::VARIANTS.to_vec();
    bounds.sort_by(|&a, &b| gain(b).total_cmp(&gain(a)));
    let greatest = bounds[0];
    bounds.retain(|&bound| gain(bound) > 0.0 && gain(bound) >= SECOND_REASON * gain(greatest));

    let mut reasons = Vec::new();
    for bound in bounds {
        let reason = counted_reason(bound, fast, slow).or_else(|| spread(bound, fast, slow));
        reasons.extend(reason.filter(|reason| !reasons.contains(reason)));
    }
    if reasons.is_empty() {
        reasons.push(format!(
            "spends {} on {}, not {}",
            time(fast.time_of(greatest)),
            greatest.label(),
            time(slow.time_of(greatest))
        ));
    }
    reasons.truncate(2);
    reasons
}

fn counted_reason(bound: Bound, fast: &Figures, slow: &Figures) -> Option<String> {
    let fewer = |of: fn(&Figures) -> u64| {
        let is_fewer = of(fast) as f64 * CLEAR_RATIO < of(slow) as f64;
        is_fewer.then(|| (of(fast), of(slow)))
    };
    let told = |of, verb: &str, noun: &str, place: &str| {
        let (few, many) = fewer(of)?;
        Some(format!(
            "{verb} {}{place}, not {}",
            count(few, noun),
            grouped(many)
        ))
    };
    match bound {
        Bound::Instructions => {
            let issues = |of, place| told(of, "issues", "warp instruction", place);
            issues(|it| it.double_instructions, " for double precision")
                .filter(|_| slow.is_held_by_doubles())
                .or_else(|| issues(|it| it.instructions, ""))
        }
        Bound::Sectors => told(Figures::sectors, "asks for", "sector", " of global memory"),
        Bound::SharedMemory => told(Figures::turns, "takes", "turn", " at shared memory's banks"),
        Bound::Atomics => told(
            |it| it.global_atomics,
            "makes",
            "atomic",
            " in global memory",
        ),
        Bound::Blocks => told(|it| it.blocks, "starts", "block", ""),
        Bound::Launch => told(|it| it.launches, "makes", "launch", ""),
        Bound::Bandwidth => fewer(|it| it.dram_bytes).map(|(few, many)| {
            format!(
                "moves {} past the caches, not {}",
                words::size(few),
                words::size(many)
            )
        }),
        Bound::Waiting => None,
    }
}

/// The same work takes less time if more of the GPU shares it.
fn spread(bound: Bound, fast: &Figures, slow: &Figures) -> Option<String> {
    let is_more = |of: fn(&Figures) -> u64| of(fast) as f64 > of(slow) as f64 * CLEAR_RATIO;
    if is_more(|it| it.multiprocessors) {
        let busy = count(fast.multiprocessors, "multiprocessor");
        Some(format!("keeps {busy} busy, not {}", slow.multiprocessors))
    } else if bound == Bound::Waiting && is_more(|it| it.resident_warps) {
        Some(format!(
            "has {} on a multiprocessor to hide its waits, not {}",
            count(fast.resident_warps, "warp"),
            slow.resident_warps
        ))
    } else {
        None
    }
}
