//! The tolerance that a new exercise starts with.

use crate::scenario::{data, report};
use crate::trace::Outcome;

/// Nothing if the run writes only whole numbers. Otherwise it is above the rounding by which a sum
/// in another order differs, and below the share that one element has of the longest buffer's sum.
pub fn usual_tolerance(outcome: &Outcome) -> Option<f64> {
    let changed = report::changed_buffers(outcome);
    let mut largest_result: Option<f64> = None;
    let mut narrowest = u32::MAX;
    let mut longest = 1;
    for (index, buffer) in report::buffers(outcome) {
        let is_result = changed.contains(&buffer.name);
        let numbers = data::numbers(&outcome.memory, index, buffer);
        for (ty, bits) in numbers.filter(|(ty, _)| ty.is_float()) {
            if is_result {
                largest_result = Some(ty.number(bits).abs().max(largest_result.unwrap_or(0.0)));
            }
            narrowest = narrowest.min(ty.size());
            longest = longest.max(buffer.bytes / ty.size());
        }
    }
    let (digit, exponent) = match (narrowest, longest) {
        (..4, _) => (1, -2),
        (4, ..=2048) => (1, -4),
        (4, ..=8192) => (3, -5),
        (4, _) => (1, -5),
        _ => (1, -10),
    };
    // Below 1 a tolerance is absolute, and would let anything pass for a tiny result.
    let smallness = libm::log10(largest_result?).round().clamp(-30.0, 0.0) as i32;
    format!("{digit}e{}", exponent + smallness).parse().ok()
}
