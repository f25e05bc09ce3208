//! The numbers that a guessed launch is given: the file's own where they fit, or else likely ones.

use super::Proposal;
use super::plan::{Guesser, Scale};
use crate::cuda::likely_value;
use crate::ir::Scalar;
use crate::scenario::data;
use serde_json::json;

/// What sizes shrink to, when nothing else runs.
const TINY: u64 = 8;

impl Guesser<'_> {
    /// Says whether every whole number is the file's own.
    pub(super) fn numbers(&self, proposal: &mut Proposal, scale: Scale) -> bool {
        let grid = proposal.scenario.grid().0;
        let block = proposal.scenario.block().0;
        let covered = (0..3)
            .map(|axis| u64::from(grid[axis]) * u64::from(block[axis]))
            .max()
            .unwrap_or(1);
        let size = if scale == Scale::Tiny {
            TINY
        } else {
            covered.min(i32::MAX as u64)
        };
        let most = size as f64;
        // A kernel that gives each thread several elements keeps that ratio.
        let threads = self
            .written_grid()
            .filter(|grid| grid.0[1] == 1)
            .map(|grid| f64::from(grid.0[0]) * f64::from(block[0]));
        let mut is_faithful = true;
        for input in self.missing.iter().filter(|input| !input.is_buffer) {
            let name = input
                .name
                .rsplit('.')
                .next()
                .unwrap_or_default()
                .to_ascii_lowercase();
            let is_small = |value: &f64| match scale {
                _ if input.ty.is_float() || *value <= most || name.contains("seed") => true,
                Scale::AsWritten => true,
                Scale::Blocks(_) => *value < 1024.0 && !is_size(&name),
                Scale::Tiny => false,
            };
            let written = self
                .host
                .as_ref()
                .and_then(|host| host.value_of(&input.name));
            // A size that starts as 0 is read in later.
            let written =
                written.filter(|&value| value > 0.0 || input.ty.is_float() || !is_size(&name));
            let each = written
                .zip(threads)
                .map(|(value, threads)| libm::round(value / threads) as u64);
            let size = size
                * each
                    .filter(|each| (2..=16).contains(each) && scale != Scale::Tiny)
                    .unwrap_or(1);
            let written = written
                .filter(is_small)
                .map(|value| data::to_json(input.ty.bits_of(value), input.ty));
            let guess = || match input.ty {
                Scalar::Bool => json!(1),
                ty if ty.is_float() => json!(2),
                _ if name == "stride" && !input.name.contains('.') => json!(1),
                _ if name.contains("pitch") => json!(size * 16),
                ty => json!(likely_value(
                    &name,
                    if ty.size() < 4 { size.min(100) } else { size } as u32
                )),
            };
            is_faithful &= written.is_some() || input.ty.is_float();
            proposal.note(&input.name, written.is_some());
            proposal
                .scenario
                .args
                .insert(input.name.clone(), written.unwrap_or_else(guess));
        }
        is_faithful
    }
}

fn is_size(name: &str) -> bool {
    name.len() < 4
        || "size len width height row col num count dim elem pitch stride total"
            .split(' ')
            .any(|part| name.contains(part))
}
