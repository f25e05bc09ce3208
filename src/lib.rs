//! Warpscope steps real CUDA kernels on a simulated warp.
//!
//! The stable interfaces are the `warpscope` command, the scenario format and links. This library
//! exposes only the entry points of its two programs. `docs/architecture.md` maps the modules.

// Each program uses a part of the engine. CI checks for dead code with both switched on.
#![cfg_attr(
    not(all(feature = "cli", feature = "web")),
    allow(dead_code, unused_imports)
)]

mod analysis;
mod bytecode;
mod cuda;
mod diagnostic;
mod document;
mod export;
mod figure;
mod host;
mod ir;
mod lessons;
mod machine;
mod runner;
mod scenario;
mod session;
mod timing;
mod trace;
mod words;

#[cfg(all(test, not(target_family = "wasm")))]
#[path = "../tests/engine/mod.rs"]
mod tests;

#[cfg(feature = "bench")]
pub mod bench;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(any(fuzzing, all(test, not(target_family = "wasm"))))]
pub mod fuzz;
#[cfg(feature = "web")]
pub mod ui;
