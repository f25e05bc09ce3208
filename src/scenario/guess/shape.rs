//! The blocks and the grid of a guessed launch.

use super::plan::{Guesser, Scale};
use super::{BLOCK, GRID, Proposal};
use crate::ir::{Instruction, Op, Space, Special};
use crate::machine::{Dim3, MAX_BLOCK_THREADS};

impl Guesser<'_> {
    pub(super) fn written_block(&self) -> Option<Dim3> {
        self.host
            .as_ref()?
            .block()
            .map(Dim3)
            .filter(|block| block.count() <= MAX_BLOCK_THREADS)
    }

    pub(super) fn written_grid(&self) -> Option<Dim3> {
        self.host.as_ref()?.grid().map(Dim3)
    }

    /// A kernel that says nothing gets one warp. Its shared arrays hint at what else it may need.
    pub(super) fn blocks(&self) -> Vec<Dim3> {
        let Proposal {
            scenario, program, ..
        } = self.start;
        if let Some(block) = scenario.block.or(self.written_block()) {
            return vec![block];
        }
        let reads = |axis: u8, spelt: &str| {
            let is_it = |it: &Instruction| match it.op {
                Op::Special { which, .. } => which == Special::ThreadIdx(axis),
                _ => false,
            };
            let files = program.sources.files();
            files.iter().any(|file| file.text.contains(spelt)) && program.code.iter().any(is_it)
        };
        let shared = program
            .regions
            .iter()
            .filter(|region| region.space == Space::Shared);
        let lengths = shared
            .map(|region| region.bytes / region.element.size())
            .filter(|&length| length > 3)
            .take(2);
        let mut blocks = Vec::new();
        if reads(2, "threadIdx.z") {
            blocks.extend([4, 8, 2].map(|side| Dim3([side; 3])));
        } else if reads(1, "threadIdx.y") {
            let tiles = lengths.map(u32::isqrt);
            blocks.extend(
                tiles
                    .chain([8, 4, 16, 32, 2])
                    .map(|side| Dim3([side, side, 1])),
            );
            blocks.push(Dim3::linear(scenario.warp_size()));
        } else {
            let sizes = lengths
                .flat_map(|length| [length, length / 2])
                .filter(|&size| size > 8);
            // Atomics are for many threads, and one alone would hide a lock's faults.
            let is_atomic = |it: &Instruction| matches!(it.op, Op::Atomic { .. });
            let alone = (!reads(0, "") && !program.code.iter().any(is_atomic)).then_some(1);
            blocks.extend(
                [scenario.warp_size()]
                    .into_iter()
                    .chain(alone)
                    .chain(sizes)
                    .chain([256, 64, 128, 512, 1024])
                    .map(Dim3::linear),
            );
        }
        let is_new = |&(index, block): &(usize, &Dim3)| {
            block.count() <= MAX_BLOCK_THREADS && !blocks[..index].contains(block)
        };
        blocks
            .iter()
            .enumerate()
            .filter(is_new)
            .map(|(_, block)| *block)
            .collect()
    }

    pub(super) fn shape(&self, proposal: &mut Proposal, block: Dim3, scale: Scale) {
        let is_written = Some(block) == self.written_block();
        let is_default = self.host.is_none() && block == proposal.scenario.block();
        if proposal.scenario.block.is_none() && !is_default {
            proposal.scenario.block = Some(block);
            proposal.note(BLOCK, is_written);
        }
        if proposal.scenario.grid.is_none()
            && let Some(written) = self.written_grid()
        {
            let most = match scale {
                Scale::AsWritten => u32::MAX,
                Scale::Blocks(most) => most,
                Scale::Tiny => 1,
            };
            let grid = Dim3(written.0.map(|side| side.min(most)));
            proposal.scenario.grid = Some(grid);
            proposal.note(GRID, grid == written);
        }
    }
}
