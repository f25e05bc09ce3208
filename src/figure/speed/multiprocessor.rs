//! Blocks filling one multiprocessor, until something runs out.

use crate::figure::drawing::{Drawing, MapTile};
use crate::figure::frame::{Anchor, Form, SMALL, Shape};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::LANES;
use crate::timing::model::{Counter, Counts, Gpu, Occupancy, Resource};
use crate::trace::{Moment, Trace};
use crate::words::{count, grouped, percent};
use serde::{Deserialize, Serialize};

const SEATS_ACROSS: u32 = 16;
const COLOURS: [Colour; 4] = [Colour::Blue, Colour::Sky, Colour::Green, Colour::Orange];
/// In percent of the drawing's height.
const SEATS_BOTTOM: f64 = 40.0;
const GAUGES_TOP: f64 = 43.0;
const GAUGE: f64 = 14.25;
const GAUGE_BAR: f64 = 5.5;
/// In percent of its width. What does not fit reaches beyond this.
const FULL: f64 = 88.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multiprocessor {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gpu: Option<Gpu>,
}

/// The followed launch's needs, without its events.
pub fn needs(trace: &Trace, gpu: Gpu) -> Counts {
    let job = trace.job();
    Counter::new(job.program.clone(), gpu).empty_counts(job, trace.followed.launch)
}

fn colour_of(block: u32) -> Colour {
    COLOURS[block as usize % COLOURS.len()]
}

impl Multiprocessor {
    /// With `hides_future`, only the first block has arrived.
    pub fn draw(&self, moment: &Moment, hides_future: bool) -> Drawing {
        let needs = needs(&moment.trace, self.gpu.unwrap_or_default());
        let occupancy = needs.occupancy();
        let blocks = match hides_future {
            _ if !occupancy.block_fits() => 0,
            true => 1,
            false => occupancy.blocks,
        };
        let mut drawing = Drawing::new("a multiprocessor", 13.0);
        drawing.caption(
            SEATS_BOTTOM / 2.0 - 3.0,
            format!("one of {}'s", needs.gpu.with_article()),
        );
        drawing.caption(SEATS_BOTTOM / 2.0 + 3.0, "multiprocessors");
        add_seats(&mut drawing, &occupancy, needs.warps_per_block(), blocks);
        for (place, &resource) in Resource::ALL.iter().enumerate() {
            let is_spent = !hides_future && occupancy.allowed[resource as usize] == blocks;
            let top = GAUGES_TOP + place as f64 * GAUGE;
            add_gauge(&mut drawing, &needs, resource, blocks, is_spent, top);
        }
        if !hides_future {
            let warps = blocks * needs.warps_per_block();
            let share = percent(warps.into(), occupancy.most_warps.into());
            let seats = format!("occupancy: {warps} of {} warps", occupancy.most_warps);
            drawing.note(format!("{share}%"), &seats);
            drawing.note(
                blocks,
                if blocks == 1 {
                    "block at once"
                } else {
                    "blocks at once"
                },
            );
        }
        drawing.key(Style::Busy(colour_of(0)), "a block, by number");
        drawing.key(Style::Idle, "a warp's free seat");
        drawing.key(Style::Wrong, "does not fit");
        drawing
    }
}

fn add_seats(drawing: &mut Drawing, occupancy: &Occupancy, block_warps: u32, blocks: u32) {
    let rows = occupancy.most_warps.div_ceil(SEATS_ACROSS);
    let pitch = (
        FULL / f64::from(SEATS_ACROSS),
        SEATS_BOTTOM / f64::from(rows),
    );
    drawing.cell = Some((0.55 * pitch.0, 0.62 * pitch.1));
    for seat in 0..occupancy.most_warps {
        let block = seat / block_warps.max(1);
        let middle = (
            (f64::from(seat % SEATS_ACROSS) + 0.46) * pitch.0,
            (f64::from(seat / SEATS_ACROSS) + 0.5) * pitch.1,
        );
        let mut tile = MapTile {
            middle,
            size: (0.92 * pitch.0, 0.88 * pitch.1),
            style: Style::Idle,
        };
        if block < blocks {
            tile.style = Style::Busy(colour_of(block));
            drawing.shapes.push(Shape::arriving(
                (0.0, -4.0),
                tile.with_value(block.to_string()),
            ));
        } else {
            drawing.shapes.extend(tile.with_value(String::new()));
        }
    }
}

/// What a block takes of a resource, and what there is.
fn amounts(needs: &Counts, resource: Resource) -> (u32, u32) {
    let rates = needs.gpu.rates();
    let warps = needs.warps_per_block();
    match resource {
        Resource::Threads => (warps * LANES as u32, rates.most_warps * LANES as u32),
        Resource::Blocks => (1, rates.most_blocks),
        Resource::Registers => (
            warps * Occupancy::warp_registers(needs.registers),
            rates.registers,
        ),
        Resource::SharedMemory => (
            Occupancy::block_bytes(rates, needs.shared_bytes),
            rates.shared_bytes,
        ),
    }
}

fn add_gauge(
    drawing: &mut Drawing,
    needs: &Counts,
    resource: Resource,
    blocks: u32,
    is_spent: bool,
    top: f64,
) {
    let (each, all) = amounts(needs, resource);
    let bar_top = top + GAUGE - GAUGE_BAR;
    let bar = |left: f64, right: f64| Form::Box((left, bar_top), (right, top + GAUGE));
    let edge = |block: u32| FULL * f64::from(block) * f64::from(each) / f64::from(all);
    drawing.add(Style::Bar(Colour::Wash), bar(0.0, FULL));
    let gap = f64::min(0.3, edge(1) / 4.0);
    for block in 0..blocks {
        drawing.add(
            Style::Bar(colour_of(block)),
            bar(edge(block), edge(block + 1) - gap),
        );
    }
    if is_spent {
        drawing.add(Style::Wrong, bar(edge(blocks), edge(blocks + 1).min(100.0)));
    }
    drawing.add(
        Style::Zero,
        Form::Line((FULL, bar_top - 1.0), (FULL, top + GAUGE)),
    );
    let [each, all] = [each, all].map(|amount| grouped(amount.into()));
    let amount = match resource {
        Resource::Blocks => format!("{} of {all}", count(blocks, "block")),
        Resource::SharedMemory => format!("{blocks} × {each} of {all} bytes of shared memory"),
        _ => format!("{blocks} × {each} of {all} {}", resource.label()),
    };
    let (style, words) = match is_spent {
        true => (Style::Callout(Colour::Warning), format!("{amount}: full")),
        false => (Style::Plain, amount),
    };
    let at = (0.0, top + (GAUGE - GAUGE_BAR) * 0.56);
    drawing.add(style, Form::text(at, Anchor::Start, SMALL, words));
}
