//! Analyses of whatever kernel is in the editor. Each view of one is a [`StudySheet`] of drawings and
//! tables.

mod costliest;
mod designs;
mod latency;
mod memory;
mod pen;
mod registers;
mod regroup;
mod scalars;
mod settings;

pub use settings::{
    LATENCY, LIVENESS, MOVE_COST, SETTINGS, Setting, Study, VIEW, WAIT_COST, WARPS,
};

use super::drawing::Drawing;
use crate::analysis::Analysis;
use crate::diagnostic::{Diagnostic, Limit, Result, SourceLine};
use crate::machine::Job;
use crate::timing::Sample;
use crate::trace::Account;
use crate::words::{count, grouped};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use strum::IntoStaticStr;

/// A study is made in one go, so these bound its work, whatever the kernel and its launch.
const MOST_INSTRUCTIONS: usize = 5_000;
pub const SAMPLED_INSTRUCTIONS: u64 = 40_000;

/// What every view of a run is made from.
pub struct Subject {
    analysis: Result<Analysis>,
    pub sample: Sample,
}

impl Subject {
    pub fn new(job: Rc<Job>) -> Self {
        let analysis = match job.program.code.len() {
            ..=MOST_INSTRUCTIONS => Analysis::new(job.program.clone()),
            _ => Err(Diagnostic::new(format!(
                "with its calls inlined, the kernel is over this view's limit of {} instructions",
                grouped(MOST_INSTRUCTIONS as u64)
            ))
            .with_kind(Limit::Instructions)
            .hint("the command `warpscope analyze` takes larger ones")),
        };
        Self {
            analysis,
            sample: Sample::new(job, SAMPLED_INSTRUCTIONS),
        }
    }

    pub fn analysis(&self) -> Result<&Analysis> {
        self.analysis.as_ref().map_err(Diagnostic::clone)
    }

    /// A sentence about the sample's limit, if the run is longer.
    fn cut(&self) -> String {
        if self.sample.is_cut {
            format!(
                " This covers only the run's start: at most {}.",
                count(SAMPLED_INSTRUCTIONS, "instruction")
            )
        } else {
            String::new()
        }
    }
}

/// Where the reader has turned within a sheet. Nothing leaves the choice to the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub position: Option<u32>,
    pub pick: Option<u32>,
    /// How many characters fit across a drawing.
    pub columns: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StudySheet {
    /// Which of [`VIEW`]'s choices it is.
    pub view: u32,
    pub headline: String,
    pub detail: String,
    pub slider: Option<Slider>,
    /// The line of a table that the other sections are about.
    pub pick: Option<u32>,
    pub sections: Vec<Section>,
    /// The model's rules, and what it leaves out.
    pub rules: String,
}

/// Sets [`Focus::position`], from 0 to `most`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slider {
    pub name: String,
    pub value: u32,
    pub most: u32,
    pub reading: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub caption: String,
    pub body: Body,
    /// It stands beside the section before it, where there is room.
    pub is_aside: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Drawing(Drawing),
    Table(Table),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub head: Vec<String>,
    pub lines: Vec<Line>,
}

/// Stretches of text.
pub type InkedText = Vec<(Ink, String)>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ink {
    /// Code stands between backticks.
    Prose,
    Code,
    ScalarCode,
    VectorCode,
    ScalarBadge,
    VectorBadge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Weight {
    #[default]
    Plain,
    Main,
    Minor,
    /// A line of the source, above its instructions.
    Quoted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The last spans the columns that are left.
    pub cells: Vec<InkedText>,
    /// What choosing it sets [`Focus::pick`] to.
    pub pick: Option<u32>,
    pub source_line: Option<SourceLine>,
    pub weight: Weight,
}

impl Line {
    fn of(cells: &[&str]) -> Self {
        Self {
            cells: cells
                .iter()
                .map(|&cell| vec![(Ink::Prose, cell.into())])
                .collect(),
            ..Self::default()
        }
    }
}

impl StudySheet {
    /// Such a sheet lists the kernel's code, with answers beside it.
    pub fn has_asides(&self) -> bool {
        self.sections.iter().any(|section| section.is_aside)
    }

    pub fn new(subject: &Subject, study: &Study, focus: Focus) -> Result<Self> {
        study.check()?;
        let draw = [
            scalars::sheet,
            registers::sheet,
            designs::sheet,
            regroup::sheet,
            latency::sheet,
            memory::sheet,
        ];
        let view = study.get(&VIEW);
        let sheet = draw[view as usize](subject, study, focus)?;
        Ok(Self { view, ..sheet })
    }

    pub fn account(&self) -> Account {
        Account {
            headline: self.headline.clone(),
            detail: self.detail.clone(),
            is_free: false,
        }
    }

    fn saying(headline: String, detail: String, rules: String) -> Self {
        Self {
            headline,
            detail,
            rules,
            ..Self::default()
        }
    }

    fn add(&mut self, title: &'static str, caption: &str, body: Body) -> &mut Section {
        let index = self.sections.len();
        self.sections.push(Section {
            title: title.into(),
            caption: caption.into(),
            body,
            is_aside: false,
        });
        &mut self.sections[index]
    }

    fn add_drawing(&mut self, title: &'static str, caption: &str, pen: pen::Pen) {
        self.add(title, caption, Body::Drawing(pen.finish(title)));
    }

    fn add_table(
        &mut self,
        title: &'static str,
        caption: &str,
        head: &[&'static str],
        lines: Vec<Line>,
    ) -> &mut Section {
        self.add(
            title,
            caption,
            Body::Table(Table {
                head: head.iter().map(|&name| name.into()).collect(),
                lines,
            }),
        )
    }

    /// Lets the reader move a window of `length` cycles over `cycles`, and gives the window.
    fn window(&mut self, focus: Focus, length: u64, cycles: u64) -> std::ops::Range<u64> {
        let stride = length / 2;
        let most = cycles
            .saturating_sub(length)
            .div_ceil(stride)
            .min(u32::MAX.into()) as u32;
        let value = focus.position.unwrap_or(0).min(most);
        let start = u64::from(value) * stride;
        let end = cycles.min(start + length).max(1);
        let reading = format!(
            "{} to {} of {}",
            grouped(start),
            grouped(end),
            grouped(cycles)
        );
        self.slider = (most > 0).then_some(Slider {
            name: "Cycles".into(),
            value,
            most,
            reading,
        });
        start..start + length.min(cycles.max(1))
    }
}
