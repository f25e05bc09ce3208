//! All that a program can touch, and where it stands.

use super::console::Console;
use super::findings::Likeness;
use super::frames::Frame;
use super::gpu::Gpu;
use super::libc::Libc;
use super::memory::HostMemory;
use super::{ProgramFinding, Setting};
use crate::bytecode::Executable;
use crate::diagnostic::{SourceLine, Span};
use crate::ir::Pc;
use crate::machine::FirstIndex;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The model's host does so many of our steps in a nanosecond, about as unoptimised code does.
const STEPS_PER_NANOSECOND: u64 = 2;
/// Moving so many bytes counts as a step, so that the step limit bounds a loop of long copies too.
const BYTES_PER_STEP: u64 = 16;

pub struct World {
    pub executable: Rc<Executable>,
    pub memory: HostMemory,
    pub gpu: Gpu,
    pub libc: Libc,
    pub console: Console,
    pub findings: Vec<ProgramFinding>,
    /// The instruction that is running, or is next.
    pub pc: Pc,
    pub frames: Vec<Frame>,
    pub steps: u64,
    /// The steps before the instruction that is running, since that may count as many.
    pub began_at: Option<u64>,
    /// Those of the steps that stand for the GPU's work, and so take none of the host's time.
    pub untimed_steps: u64,
    /// Nanoseconds that the host has slept, or waited for the GPU.
    pub waited: u64,
    /// For each instruction that has fetched an unset value, the address that it last did so from.
    pub unset_sources: FxHashMap<Pc, u64>,
    pub(super) finding_index: FirstIndex<Likeness>,
}

impl World {
    pub fn new(executable: Rc<Executable>, setting: &Setting) -> Self {
        Self {
            memory: HostMemory::new(&executable),
            gpu: Gpu::new(&executable, setting),
            libc: Libc::new(setting),
            executable,
            console: Console::default(),
            findings: Vec::new(),
            pc: 0,
            frames: Vec::new(),
            steps: 0,
            began_at: None,
            untimed_steps: 0,
            waited: 0,
            unset_sources: FxHashMap::default(),
            finding_index: FirstIndex::default(),
        }
    }

    /// Nanoseconds since the program began, by the model.
    pub fn now(&self) -> u64 {
        self.waited
            .saturating_add((self.steps - self.untimed_steps) / STEPS_PER_NANOSECOND)
    }

    /// Where a rerun has to pause, to stand before what is happening now.
    pub fn step_before(&self) -> u64 {
        self.began_at.unwrap_or(self.steps)
    }

    pub fn wait_until(&mut self, nanoseconds: u64) {
        self.waited += nanoseconds.saturating_sub(self.now());
    }

    /// Counts the work of a primitive on so many bytes.
    pub fn count_bytes(&mut self, bytes: u64) {
        self.steps += bytes.min(u32::MAX.into()) / BYTES_PER_STEP;
    }

    pub fn count_untimed(&mut self, steps: u64) {
        self.steps += steps;
        self.untimed_steps += steps;
    }

    /// The user's code that is running, and then the calls that led to it.
    pub fn places(&self) -> impl Iterator<Item = Span> {
        let calls = self
            .frames
            .iter()
            .skip(1)
            .rev()
            .map(|frame| frame.called_at);
        std::iter::once(self.pc)
            .chain(calls)
            .filter_map(|pc| self.executable.sites[pc as usize].span)
    }

    pub fn place(&self) -> Span {
        self.places().next().unwrap_or_default()
    }

    pub fn line_of(&self, span: Span) -> SourceLine {
        self.executable.program.sources.line_of(span.start)
    }

    /// The user's code that is running, short enough to quote.
    pub fn code(&self) -> String {
        self.code_at(self.place())
    }

    pub fn code_at(&self, span: Span) -> String {
        self.executable.program.sources.excerpt(span)
    }
}
