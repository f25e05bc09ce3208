//! How large a program may grow, and how much memory a kernel may take.

use super::*;
use crate::cuda::{MAX_INSTRUCTIONS, MAX_LOCAL_BYTES, MAX_SHARED_BYTES};
use crate::diagnostic::Limit;
use crate::words;

/// For a thread's registers and temporaries together.
const MAX_SCRATCH_BYTES: u64 = 4 * MAX_LOCAL_BYTES;
/// Nodes that a pass may visit, so that what multiplies into no instructions ends too.
const FREE_WORK: usize = 1_500_000;
const WORK_PER_INSTRUCTION: usize = 32;
const WORK_OF_EARLIER_PASSES: usize = 30_000_000;
/// So many instructions make a function large.
const LARGE: usize = 4000;

/// The first pass only counts a large function that it has inlined before, so that calls which
/// multiply are refused at once.
#[derive(Default)]
pub struct Budget {
    sizes: Option<FxHashMap<FunctionId, usize>>,
    pub skipped: usize,
    spent: usize,
}

impl Budget {
    pub fn first() -> Self {
        Self {
            sizes: Some(FxHashMap::default()),
            ..Self::default()
        }
    }

    pub fn after(self, work: usize) -> Self {
        Self {
            spent: self.spent + work,
            ..Self::default()
        }
    }

    pub fn skips(&mut self, function: FunctionId) -> bool {
        let size = self.sizes.as_ref().and_then(|sizes| sizes.get(&function));
        self.skipped += size.unwrap_or(&0);
        size.is_some()
    }
}

impl Nests for Lowerer<'_> {
    fn nesting(&mut self) -> &mut Nesting {
        &mut self.nesting
    }

    fn count_work(&mut self) -> Result<()> {
        let length = self.program.code.len();
        if length + self.budget.skipped > MAX_INSTRUCTIONS
            || self.nesting.work > FREE_WORK + WORK_PER_INSTRUCTION * length
            || self.budget.spent > WORK_OF_EARLIER_PASSES
        {
            bail!(
                Limit::Instructions => self.nesting.place,
                "with its calls inlined, the kernel is over the limit of 1,000,000 instructions";
                "call functions from a loop, not many times over from each other"
            );
        }
        Ok(())
    }
}

impl Lowerer<'_> {
    /// In instructions, and in work.
    pub(super) fn size(&self) -> [usize; 2] {
        [
            self.program.code.len(),
            self.nesting.work / WORK_PER_INSTRUCTION,
        ]
        .map(|it| it + self.budget.skipped)
    }

    pub(super) fn note_size(&mut self, function: FunctionId, before: [usize; 2]) {
        let now = self.size();
        let grown = (now[0] - before[0]).max(now[1] - before[1]);
        if let Some(sizes) = self.budget.sizes.as_mut().filter(|_| grown >= LARGE) {
            sizes.insert(function, grown);
        }
    }

    /// Registers and temporaries are a thread's own too. They get room of their own beside its arrays.
    pub(super) fn check_scratch(&self, kernel: Span) -> Result<()> {
        let [predicates, words, longs] = self.program.registers.map(u64::from);
        let temporaries = self
            .storage
            .temporaries
            .iter()
            .map(|&region| u64::from(self.program.regions[region].bytes));
        if predicates + 4 * words + 8 * longs + temporaries.sum::<u64>() > MAX_SCRATCH_BYTES {
            bail!(
                Limit::Temporaries => kernel,
                "this kernel's variables and temporaries are over the limit of {} KiB for a thread",
                MAX_SCRATCH_BYTES >> 10;
                "keep the data in a buffer"
            );
        }
        Ok(())
    }

    /// How much shared or local memory the current kernel uses, if that is within the limit.
    pub(super) fn check_bytes(&self, space: Space) -> Result<u32> {
        let (kind, limit, what) = if space == Space::Shared {
            (
                Limit::SharedMemory,
                MAX_SHARED_BYTES,
                "shared memory for a block",
            )
        } else {
            (
                Limit::LocalMemory,
                MAX_LOCAL_BYTES,
                "local memory for a thread",
            )
        };
        let (mut total, mut largest) = (0, None);
        for (&index, &span) in &self.storage.used {
            let region = &self.program.regions[index];
            if region.space == space {
                total += u64::from(region.bytes);
                largest = largest.max(Some((region.bytes, span)));
            }
        }
        if total > limit {
            bail!(
                kind => largest.map(|largest| largest.1),
                "the kernel needs {} bytes of {what}, and the limit is {} KiB",
                words::grouped(total),
                limit >> 10;
                "make this array smaller, or pass a buffer in its place"
            );
        }
        Ok(total as u32)
    }
}
