//! What the page shows of a whole program: its console, its timeline and its host.

mod console;
mod host;
mod switch;
mod timeline;

pub use console::ConsoleCard;
pub use host::HostStage;
pub use switch::{KernelAlone, MainNotRun, RunMain};
pub use timeline::Timeline;
