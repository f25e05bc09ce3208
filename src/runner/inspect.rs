//! What the tabs beside the kernel show at one step.

use super::request::StageLook;
use crate::diagnostic::SourceLine;
use crate::document::Tab;
use crate::figure::shape::{MemoryShape, Staged};
use crate::figure::{buffers, memory};
use crate::ir::{Space, print};
use crate::trace::Moment;
use crate::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many instructions are sent at once.
pub const LISTED: u32 = 160;
/// Laying out more text than this on every step would stall the page.
const PRINTED_BYTES: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Inspection {
    #[default]
    Nothing,
    Listing(Listing),
    Memory(Vec<RegionPage>),
    Printed {
        note: String,
        text: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub length: u32,
    /// Those in view.
    pub instructions: Vec<Listed>,
    /// Each line's first instruction.
    pub starts: BTreeMap<SourceLine, u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Listed {
    pub pc: u32,
    pub line: SourceLine,
    pub starts_line: bool,
    pub is_marker: bool,
    pub name: String,
    pub operands: String,
    pub excerpt: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegionPage {
    /// Its number in the job.
    pub region: usize,
    pub name: String,
    pub about: String,
    pub is_touched: bool,
    /// The first cell that this step touches.
    pub first_touched: Option<u32>,
    /// As on the stage. A page holds whole lines of its width, unless one is longer than a page.
    pub shape: MemoryShape,
    /// From one page to the next.
    pub page_cells: u32,
    pub page: memory::RegionSlice,
}

/// The first cell in view of each region. A step that touches a region turns to its cells.
#[derive(Default)]
pub struct MemoryPages {
    firsts: BTreeMap<usize, u32>,
    followed_step: Option<u64>,
}

impl MemoryPages {
    pub fn turn(&mut self, region: usize, first: u32) {
        self.firsts.insert(region, first);
    }

    /// Another warp's step of the same number touches other cells.
    pub fn forget_step(&mut self) {
        self.followed_step = None;
    }
}

pub fn inspect(moment: &Moment, look: &StageLook, pages: &mut MemoryPages) -> Inspection {
    match look.tab {
        Tab::Kernel | Tab::Launch => Inspection::Nothing,
        Tab::Instructions => Inspection::Listing(listing(moment, look.room.listing_top)),
        Tab::Memory => Inspection::Memory(regions(moment, &look.memory, pages)),
        Tab::Output => printed(moment),
    }
}

fn listing(moment: &Moment, top: u32) -> Listing {
    let program = &moment.trace.job().program;
    let length = program.code.len() as u32;
    let mut listing = Listing {
        length,
        ..Listing::default()
    };
    for (pc, instruction) in (0..).zip(&program.code) {
        listing.starts.entry(instruction.line).or_insert(pc);
    }
    let first = top.min(length.saturating_sub(LISTED));
    for pc in first..length.min(first + LISTED) {
        let (name, operands) = print::instruction(program, pc);
        let line = program.at(pc).line;
        listing.instructions.push(Listed {
            pc,
            line,
            starts_line: pc == 0 || program.at(pc - 1).line != line,
            is_marker: program.at(pc).op.is_marker(),
            name,
            operands,
            excerpt: program.excerpt(pc),
        });
    }
    listing
}

fn regions(moment: &Moment, staged: &[Staged], pages: &mut MemoryPages) -> Vec<RegionPage> {
    let job = moment.trace.job();
    let has_stepped = pages.followed_step.replace(moment.step) != Some(moment.step);
    let mut regions = Vec::new();
    for index in memory::regions(job) {
        let Some(region) = job.region(index) else {
            continue;
        };
        let shape = buffers::shape_of(moment, index, staged);
        let page_cells = memory::page_cells(shape.width);
        let touched = memory::first_touched(moment, index).filter(|&first| first < shape.length);
        if has_stepped && let Some(first) = touched {
            pages.turn(index, first);
        }
        let wanted = pages.firsts.get(&index).copied().unwrap_or(0);
        let page = memory::page(moment, index, wanted / page_cells * page_cells, page_cells);
        let space = match region.space {
            Space::Constant => "constant",
            space if space.is_shared() => "shared, this block's",
            _ => "global",
        };
        regions.push(RegionPage {
            region: index,
            name: region.name.clone(),
            about: format!(
                "{} × {} · {space}",
                region.element.c_name(),
                grouped(page.length.into())
            ),
            is_touched: touched.is_some(),
            first_touched: touched,
            shape,
            page_cells,
            page,
        });
    }
    regions
}

fn printed(moment: &Moment) -> Inspection {
    let text = moment.printed();
    let journal = &moment.trace.outcome.journal;
    let start = text.ceil_char_boundary(text.len().saturating_sub(PRINTED_BYTES));
    let note = match (text.len(), journal.printed.len()) {
        (_, 0) => "This kernel prints nothing.",
        (0, _) => "Nothing has been printed by this step.",
        (now, all) if now == all && journal.printed_was_cut => {
            "The output was cut after its first 1 MiB. This is the end of that."
        }
        _ if start > 0 => "Only the latest lines are shown. Go back in the run for earlier ones.",
        _ => "",
    };
    Inspection::Printed {
        note: note.into(),
        text: text[start..].into(),
    }
}
