//! One access of a warp: its lanes, falling into global sectors or shared banks.

mod banks;
mod sectors;

use super::drawing::{Drawing, MapTile, across};
use super::frame::Form;
use super::palette::Colour;
use super::style::Style;
use crate::diagnostic::{SourceLine, Span};
use crate::ir::{Op, Pc, has_lane, lanes_of, pointer};
use crate::machine::Job;
use crate::timing::memory::{BANKS, Pattern, SECTOR_BYTES, WORD_BYTES};
use crate::trace::Moment;
use crate::words::count;
use serde::{Deserialize, Serialize};

/// In rows of the other views. It is the same for every access, so that the stage holds still.
const HEIGHT: f64 = 9.0;
/// In percent of the drawing's height.
const LANES_BOTTOM: f64 = 12.0;
/// Of a lane's column, what its cell takes.
const FILLED: f64 = 0.9;
const WANTED: Colour = Colour::Blue;

/// The followed warp's latest access or, before it has made any, its first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AccessView {
    /// Code stands between backticks.
    pub headline: String,
    pub detail: String,
    /// When it is made, as seen from this step.
    pub caption: String,
    pub line: Option<SourceLine>,
    pub drawing: Option<Drawing>,
    /// For each lane, where it goes.
    pub tips: Vec<Option<String>>,
}

impl AccessView {
    pub fn new(moment: &Moment, is_veiled: bool) -> Self {
        let trace = &moment.trace;
        let job = trace.job();
        let coming = trace.first_access.as_ref().filter(|_| !is_veiled);
        let made = moment.latest_access();
        let drawn = made.or(coming).and_then(|access| {
            let mut patterns = Pattern::of(job, access.pc, access.mask, &access.addresses);
            Some((access, patterns.next()?))
        });
        let Some((access, pattern)) = drawn else {
            let verb = if is_veiled { "has made" } else { "makes" };
            return Self {
                headline: format!("This warp {verb} no access to global or shared memory."),
                ..Self::default()
            };
        };
        let line = job.program.at(access.pc).line;
        let when = match made {
            None => "the first access, still to come",
            Some(made) if made.step == moment.step => "this step's access",
            Some(_) => "the latest access",
        };
        let (headline, detail) = verdict(&pattern, job, access.pc);
        let tip = |lane| has_lane(pattern.mask, lane).then(|| tip(&pattern, job, access.pc, lane));
        Self {
            headline,
            detail,
            caption: format!("line {line}: {when}"),
            line: Some(line),
            drawing: Some(drawing(&pattern, job)),
            tips: (0..job.warp_size as usize).map(tip).collect(),
        }
    }
}

/// Its lanes stand in the lanes' columns.
pub fn drawing(pattern: &Pattern, job: &Job) -> Drawing {
    let mut drawing = of_lanes(pattern.mask, job);
    let (cost, least) = pattern.cost();
    let ending = if cost == 1 { "" } else { "s" };
    let name = match cost > least {
        true => format!("{}{ending}; {least} would do", unit(pattern)),
        false => format!("{}{ending}, the fewest", unit(pattern)),
    };
    drawing.note(cost, &name);
    match pattern.is_shared {
        true => banks::draw(&mut drawing, pattern, job.warp_size),
        false => sectors::draw(&mut drawing, pattern, job),
    }
    drawing
}

/// Before a read of this region: the lanes, and the sectors or banks that they might fall into.
pub fn awaited(region: usize, job: &Job) -> Drawing {
    const TOP: f64 = 52.0;
    let mut drawing = of_lanes(u32::MAX, job);
    let is_shared = job.region(region).is_some_and(|it| it.space.is_shared());
    for place in 0..BANKS as u32 {
        let tile = MapTile {
            middle: (across(place.into(), BANKS as u32), TOP + 9.0),
            size: (lane_width(BANKS as u32), 18.0),
            style: Style::Clear,
        };
        drawing.shapes.extend(tile.with_value(place.to_string()));
    }
    let name = if is_shared { "banks" } else { "sectors" };
    drawing.caption(TOP + 9.0, name);
    let question = Form::label(
        (50.0, (LANES_BOTTOM + TOP) / 2.0),
        "Where will each lane land?",
    );
    drawing.add(Style::Remark, question);
    drawing
}

fn of_lanes(mask: u32, job: &Job) -> Drawing {
    let lanes = job.warp_size;
    let mut drawing = Drawing::new("lanes and their addresses", HEIGHT);
    drawing.cell = Some((100.0 / BANKS as f64, LANES_BOTTOM));
    drawing.caption(LANES_BOTTOM / 2.0, "lanes");
    for lane in 0..lanes as usize {
        let is_active = has_lane(mask, lane);
        let tile = MapTile {
            middle: (across(lane as f64, lanes), LANES_BOTTOM / 2.0),
            size: (lane_width(lanes), LANES_BOTTOM),
            style: match is_active {
                true => Style::Busy(WANTED),
                false => Style::Idle,
            },
        };
        let number = is_active.then(|| lane.to_string());
        drawing
            .shapes
            .extend(tile.with_value(number.unwrap_or_default()));
    }
    drawing
}

fn lane_width(lanes: u32) -> f64 {
    FILLED * 100.0 / f64::from(lanes)
}

/// What its cost is counted in.
pub fn unit(pattern: &Pattern) -> &'static str {
    if pattern.is_shared { "turn" } else { "sector" }
}

pub fn verb(op: &Op) -> &'static str {
    match op {
        Op::Load { .. } | Op::LoadWide { .. } => "reads",
        Op::Store { .. } | Op::StoreWide { .. } => "writes",
        _ => "updates",
    }
}

/// What it takes, and why.
pub fn verdict(pattern: &Pattern, job: &Job, pc: Pc) -> (String, String) {
    let (cost, least) = pattern.cost();
    let code = code_of(pattern, job, pc);
    let headline = format!("`{code}` takes {}.", count(cost, unit(pattern)));
    let crowd = most_on_one_address(pattern);
    let detail = match (cost > least, pattern.is_shared) {
        _ if crowd > 1 && matches!(job.program.at(pc).op, Op::Atomic { .. }) => {
            format!("Besides that, {crowd} lanes update one address, and atomics on it queue.")
        }
        (false, true) if cost > 1 => format!(
            "At {} bytes a lane, a turn serves only a part of the warp. No bank has a conflict.",
            pattern.bytes
        ),
        (false, _) => "No access of that much data takes fewer.".into(),
        (true, true) if least > 1 => format!(
            "The warp is served in {least} parts, and within a part, different words lie in one \
             bank. Spread over the banks, they would take {least}."
        ),
        (true, true) => format!(
            "That many different words lie in one bank. Spread over the banks, they would take \
             {least}."
        ),
        (true, false) => format!(
            "Side by side, the same data would fit in {}.",
            count(least, "sector")
        ),
    };
    (headline, detail)
}

fn most_on_one_address(pattern: &Pattern) -> usize {
    let addresses = || lanes_of(pattern.mask).map(|lane| pattern.addresses[lane]);
    let crowd = |address| addresses().filter(|&other| other == address).count();
    addresses().map(crowd).max().unwrap_or(0)
}

fn tip(pattern: &Pattern, job: &Job, pc: Pc, lane: usize) -> String {
    let address = pattern.addresses[lane];
    let place = match pattern.is_shared {
        true => format!("bank {}", address / WORD_BYTES % BANKS),
        false => {
            let offset = pointer::split(address).1;
            format!("sector {}", offset.div_euclid(SECTOR_BYTES as i64))
        }
    };
    let verb = verb(&job.program.at(pc).op);
    let element = job.describe_pointer(address);
    format!("Lane {lane} {verb} {element}, in {place}")
}

/// That of its first lane.
pub fn buffer_of<'a>(pattern: &Pattern, job: &'a Job) -> &'a str {
    let first = pattern.addresses[pattern.mask.trailing_zeros() as usize];
    job.region(pointer::split(first).0)
        .map_or("", |region| &region.name)
}

/// An instruction's span is the whole expression that uses the access. If that names the buffer
/// just once, this is only `buffer[…]`.
pub fn code_of(pattern: &Pattern, job: &Job, pc: Pc) -> String {
    let span = job.program.at(pc).span;
    let name = buffer_of(pattern, job).as_bytes();
    let text = job.program.sources.text(span).as_bytes();
    let is_start = |&at: &usize| {
        let is_in_word = at > 0 && (text[at - 1].is_ascii_alphanumeric() || text[at - 1] == b'_');
        !is_in_word && text[at..].starts_with(name) && text.get(at + name.len()) == Some(&b'[')
    };
    let mut starts = (0..text.len()).filter(is_start);
    let (Some(start), None) = (starts.next(), starts.next()) else {
        return job.program.excerpt(pc);
    };
    let mut end = start + name.len();
    let mut depth = 0;
    while end < text.len() && (depth > 0 || text[end] == b'[') {
        depth += i32::from(text[end] == b'[') - i32::from(text[end] == b']');
        end += 1;
    }
    job.program.sources.excerpt(Span {
        start: span.start + start as u32,
        end: span.start + end as u32,
    })
}
