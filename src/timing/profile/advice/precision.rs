//! Floats that become doubles, as they do beside a number without its `f`.

use super::{Advice, AdviceKind, Mend, named_lines};
use crate::ir::Scalar;
use crate::timing::model::Unit;
use crate::timing::profile::LaunchProfile;

/// A kernel that has only doubles gets none, since it means to.
pub fn advice(launch: &LaunchProfile) -> Option<Advice> {
    let mut mended = launch.counts.clone();
    let mut widenings = Vec::new();
    for counts in &mut mended.instructions {
        let doubles = std::mem::take(&mut counts.issued[Unit::Double as usize]);
        counts.issued[Unit::General as usize] += doubles;
        if let Some([_, to]) = launch.change_of_precision(counts) {
            let conversions = std::mem::take(&mut counts.issued[Unit::Special as usize]);
            counts.waiting = 0.0;
            if to == Scalar::F64 && conversions > 0.0 {
                widenings.push((conversions, launch.program.at(counts.pc).line));
            }
        }
    }
    let &(_, line) = widenings.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let fault = format!(
        "On {}, a `float` becomes a `double`, as it does beside `0.5` but not beside `0.5f`.",
        named_lines(widenings.iter().map(|widening| widening.1))
    );
    let mend = Mend {
        kind: AdviceKind::DoublePrecision,
        line,
        fault,
        remedy: "Computing only in `float`, if that is precise enough,".into(),
        worst: None,
        mended,
    };
    mend.if_worthwhile(launch)
}
