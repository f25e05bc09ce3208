//! The commands that analyse kernels.

use super::input::Failure;
use std::io::Write;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _out: &mut impl Write) -> Result<bool, Failure> {
    match command {}
}
