//! What the same run costs on other hardware. Knows nothing of C.
//!
//! The [`model`] of time counts a whole run. The others read one [`Sample`] of it, and
//! `docs/machines.md` states their rules.

pub mod designs;
pub mod latency;
pub mod memory;
pub mod model;
pub mod profile;
pub mod regroup;
pub mod rerun;
mod sample;
mod schedule;

pub use sample::{Issue, Sample};
pub use schedule::Slot;
