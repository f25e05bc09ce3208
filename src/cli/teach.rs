//! The commands for instructors: pictures, tables, exercises and worksheets.

use super::input::{CompilerFlags, Failure, LoadedInput};
use crate::diagnostic::Result;
use crate::export::{self, Choice, csv, print, worksheet};
use crate::figure::Panel;
use crate::figure::palette::Theme;
use crate::scenario::sliced::at_once;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io::Write;
use std::ops::RangeInclusive;

#[derive(clap::Subcommand)]
pub enum TeachCommand {
    /// Print a picture of a run, as SVG
    Figure {
        /// FILE.json, FILE.cu or a link
        input: String,
        /// One view [default: all that the stage shows]
        #[arg(long, value_parser = panels())]
        picture: Option<Panel>,
        /// The step or, in a race, the cycle [default: where a link or a saved file stands, or else the end]
        #[arg(long, value_name = "N")]
        step: Option<u64>,
        /// Use the dark theme
        #[arg(long)]
        dark: bool,
        #[command(flatten)]
        flags: CompilerFlags,
    },
    /// Print the followed warp's steps, as CSV
    Trace(Steps),
    /// Print a page for each step, as HTML
    Pages(Steps),
    /// Grade submissions against an exercise: one row of CSV for each
    Grade(super::grade::GradeCommand),
    /// Print the students' copy of an exercise, without its reference kernel and private cases
    Handout { exercise: String },
    /// Print worksheets, as HTML
    Worksheet {
        /// The same seed gives the same variants
        #[arg(long, default_value_t = 1)]
        seed: u32,
        #[arg(long, default_value_t = 1, value_name = "COUNT")]
        variants: u32,
        /// Print the answer key in their place
        #[arg(long)]
        key: bool,
    },
}

#[derive(clap::Args)]
pub struct Steps {
    /// FILE.json, FILE.cu or a link
    input: String,
    /// The first step
    #[arg(long, value_name = "STEP", default_value_t = 0)]
    from: u64,
    /// The last step [default: the end]
    #[arg(long, value_name = "STEP")]
    to: Option<u64>,
    #[command(flatten)]
    flags: CompilerFlags,
}

impl Steps {
    fn range(&self) -> RangeInclusive<u64> {
        self.from..=self.to.unwrap_or(u64::MAX)
    }
}

fn panels() -> impl TypedValueParser<Value = Panel> {
    let named = |name: String| {
        Panel::STAGE
            .into_iter()
            .find(|panel| panel.name() == name)
            .unwrap_or(Panel::Lanes)
    };
    PossibleValuesParser::new(Panel::STAGE.map(Panel::name)).map(named)
}

/// An error is shown at its place in the input's kernel.
fn made_from(
    argument: &str,
    flags: &CompilerFlags,
    make: impl FnOnce(LoadedInput) -> Result<String>,
) -> std::result::Result<String, Failure> {
    let input = LoadedInput::read(argument, flags)?;
    make(input.clone()).map_err(|error| input.failure(&error))
}

pub fn run(command: TeachCommand, out: &mut impl Write) -> std::result::Result<bool, Failure> {
    let text = match command {
        TeachCommand::Figure {
            input,
            picture,
            step,
            dark,
            flags,
        } => made_from(&input, &flags, |input| {
            let step = step.or(input.link.is_none().then_some(u64::MAX));
            let choice = Choice {
                panel: picture,
                step,
                theme: Theme {
                    is_dark: dark,
                    is_projected: false,
                },
            };
            let is_study = input.link.is_none() && input.scenario.study.is_some();
            let mut link = input.into_link();
            if is_study {
                link.view.show = Some(crate::lessons::Show::Study.name().into());
            }
            at_once(export::figure(&link, choice)).map(|svg| format!("{svg}\n"))
        })?,
        TeachCommand::Trace(steps) => made_from(&steps.input, &steps.flags, |input| {
            at_once(csv::trace(&input.into_link(), steps.range()))
        })?,
        TeachCommand::Pages(steps) => made_from(&steps.input, &steps.flags, |input| {
            at_once(print::steps(&input.into_link(), steps.range()))
        })?,
        TeachCommand::Handout { exercise } => {
            made_from(&exercise, &CompilerFlags::default(), |input| {
                at_once(input.scenario.handout())
                    .map(|copy| format!("{:#}\n", serde_json::json!(copy)))
            })?
        }
        TeachCommand::Worksheet {
            seed,
            variants,
            key,
        } => {
            let sheets = at_once(worksheet::worksheets(seed, variants))?;
            if key { sheets.key } else { sheets.questions }
        }
        TeachCommand::Grade(command) => return super::grade::run(&command, out),
    };
    out.write_all(text.as_bytes())?;
    Ok(true)
}
