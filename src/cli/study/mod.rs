//! The commands that analyse kernels.

mod analyze;
mod survey;

use super::input::Failure;
use super::overrides::Overrides;
use std::io::{self, Write};

/// Of a longer run, only this many instructions are counted and timed.
const SAMPLED_INSTRUCTIONS: u64 = 1_000_000;

#[derive(clap::Subcommand)]
pub enum StudyCommand {
    /// Say which variables and instructions are scalar, by the convergent and the lifetime rule
    Analyze {
        /// FILE.cu (each of its kernels), FILE.json, or a link
        input: String,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        overrides: Box<Overrides>,
    },
    /// Tabulate scalar share, register saving and speed-up over the lessons' kernels
    Survey,
}

pub fn run(command: StudyCommand, out: &mut impl Write) -> Result<bool, Failure> {
    match command {
        StudyCommand::Analyze {
            input,
            json,
            overrides,
        } => analyze::run(&input, json, &overrides, out)?,
        StudyCommand::Survey => survey::run(out)?,
    }
    Ok(true)
}

/// In Markdown, with its columns lined up. The first is set left and the others right.
fn write_table(out: &mut impl Write, head: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let widest = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = head
        .iter()
        .enumerate()
        .map(|(column, name)| widest(column).max(name.chars().count()))
        .collect();
    let rule = widths
        .iter()
        .enumerate()
        .map(|(column, &width)| match column {
            0 => "-".repeat(width),
            _ => format!("{:->width$}", ":"),
        });
    let top = [
        head.iter().map(|&name| name.into()).collect(),
        rule.collect(),
    ];
    for row in top.iter().chain(rows) {
        write!(out, "| {:<1$} |", row[0], widths[0])?;
        for (cell, &width) in row.iter().zip(&widths).skip(1) {
            write!(out, " {cell:>width$} |")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
