//! Global memory, which moves whole sectors.

use super::{FILLED, LANES_BOTTOM, WANTED, lane_width};
use crate::figure::drawing::{Drawing, across, ribbon};
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::{LANES, lanes_of};
use crate::machine::Job;
use crate::timing::memory::{Pattern, SECTOR_BYTES};

/// Sectors that nobody touches are drawn too, if no more than these lie between the first and the
/// last.
const MOST_SECTORS: u64 = 64;
/// So many characters fit across the narrowest stage.
const CHARACTERS: f64 = 58.0;
/// In percent of the drawing's height.
const TOP: f64 = 52.0;
const BOTTOM: f64 = 70.0;
const NAMES: f64 = 78.0;
const TALLY_TOP: f64 = 88.0;
const TALLY_BOTTOM: f64 = 98.0;

pub fn draw(drawing: &mut Drawing, pattern: &Pattern, job: &Job) {
    let touched = pattern.pieces(SECTOR_BYTES);
    let (Some(&first), Some(&last)) = (touched.first(), touched.last()) else {
        return;
    };
    let has_gaps = last - first >= MOST_SECTORS;
    let drawn: Vec<u64> = match has_gaps {
        true => touched.clone(),
        false => (first..=last).collect(),
    };
    let pitch = 100.0 / drawn.len().max(4) as f64;
    let gap = f64::min(0.1 * pitch, 0.7);
    let byte = (pitch - gap) / SECTOR_BYTES as f64;
    let start = (100.0 - pitch * drawn.len() as f64 + gap) / 2.0;
    let left_of = |address: u64| {
        let before = drawn.partition_point(|&sector| sector < address / SECTOR_BYTES);
        start + before as f64 * pitch + (address % SECTOR_BYTES) as f64 * byte
    };

    let mut free_from = 0.0;
    for &sector in &drawn {
        let left = left_of(sector * SECTOR_BYTES);
        let area = Form::Box((left, TOP), (left + pitch - gap, BOTTOM));
        if !touched.contains(&sector) {
            drawing.add(Style::Clear, area);
            continue;
        }
        drawing.add(Style::Fetched, area);
        let name = job.describe_pointer(sector * SECTOR_BYTES);
        let width = name.chars().count() as f64 * 100.0 / CHARACTERS;
        let first_byte = left + byte;
        let middle = f64::max(first_byte, width / 2.0);
        if middle - width / 2.0 >= free_from && middle + width / 2.0 <= 100.0 {
            drawing.add(Style::Remark, Form::label((first_byte, NAMES), name));
            let tick = Form::Line((first_byte, BOTTOM), (first_byte, NAMES - 4.0));
            drawing.add(Style::Wire, tick);
            free_from = middle + width / 2.0 + 2.0;
        }
    }
    let width = pattern.bytes as f64 * byte * FILLED;
    for lane in lanes_of(pattern.mask) {
        let left = left_of(pattern.addresses[lane]) + width * (1.0 - FILLED) / 2.0;
        let right = f64::min(left + width, 100.0);
        let from = (across(lane as f64, job.warp_size), LANES_BOTTOM);
        let to = ((left + right) / 2.0, TOP);
        let band = ribbon(from, lane_width(job.warp_size), to, width);
        drawing.add(Style::Ribbon(WANTED), band);
        let bytes = Form::Box((left, TOP + 1.5), (right, BOTTOM - 1.5));
        drawing.add(Style::Bar(WANTED), bytes);
    }
    let name = if has_gaps {
        "distant sectors"
    } else {
        "sectors"
    };
    drawing.caption((TOP + BOTTOM) / 2.0, name);
    drawing.key(Style::Bar(WANTED), "bytes wanted");
    drawing.key(Style::Fetched, "moved too");
    add_tally(drawing, pattern);
}

/// The sectors above are stretched to fill the width. These keep their size from access to access.
fn add_tally(drawing: &mut Drawing, pattern: &Pattern) {
    let (cost, least) = pattern.cost();
    let pitch = 100.0 / cost.max(LANES as u64) as f64;
    for slot in 0..cost.max(LANES as u64) {
        let style = match slot {
            _ if slot < least => Style::Busy(Colour::Together),
            _ if slot < cost => Style::Busy(Colour::Warning),
            _ => Style::Clear,
        };
        let left = (slot as f64 + (1.0 - FILLED) / 2.0) * pitch;
        let area = Form::Box((left, TALLY_TOP), (left + pitch * FILLED, TALLY_BOTTOM));
        drawing.add(style, area);
    }
    drawing.caption((TALLY_TOP + TALLY_BOTTOM) / 2.0, "sectors moved");
    if cost > least {
        drawing.key(Style::Busy(Colour::Warning), "extra");
    }
}
