//! How long a launch would take on a GPU. `docs/time.md` states the rules and their accuracy.
//!
//! A [`Counter`] watches a run and gives each launch's [`Counts`]: the events that would be left
//! after nvcc has optimised the kernel. Their [`Estimate`] is a pure function of those and of a
//! GPU's [`Rates`], so changed counts say what a change to the kernel would save.

mod accesses;
mod cache;
mod clocks;
mod compiled;
mod counter;
mod counts;
mod estimate;
mod footprint;
mod gpu;
mod hierarchy;
mod occupancy;
mod queues;

#[cfg(test)]
pub use compiled::measured;
pub use counter::Counter;
pub use counts::{AccessCounts, Counts, Direction, InstructionCounts, Storage, WorstAccess};
pub use estimate::{Bound, Estimate};
pub use gpu::{Gpu, Rates, Route, Unit};
pub use occupancy::{Occupancy, Resource};
