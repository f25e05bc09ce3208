//! What the same run costs on other hardware. Knows nothing of C.
//!
//! Every model reads one [`Sample`] of the run. `docs/machines.md` states their rules.

pub mod designs;
pub mod latency;
pub mod memory;
pub mod regroup;
pub mod rerun;
mod sample;
mod schedule;

pub use sample::{Issue, Sample};
pub use schedule::Slot;
