//! Shared memory, each of whose banks serves one word at a turn.

use super::{FILLED, LANES_BOTTOM, WANTED, lane_width};
use crate::figure::drawing::{Drawing, MapTile, across, ribbon};
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::lanes_of;
use crate::timing::memory::{BANKS, Pattern, WORD_BYTES};

/// In percent of the drawing's height.
const MOUTH: f64 = 38.0;
const NUMBERS: f64 = 43.0;
const TOP: f64 = 48.0;
const TALLEST_TURN: f64 = 13.0;
/// With more turns, a word is too low to say whose it is.
const MOST_LABELLED: u64 = 5;
const WAITING: Colour = Colour::Warning;

pub fn draw(drawing: &mut Drawing, pattern: &Pattern, lanes: u32) {
    let (turns, least) = pattern.cost();
    let row = f64::min(TALLEST_TURN, (100.0 - TOP) / turns as f64);
    let width = lane_width(BANKS as u32);
    let middle_of = |word: u64| across((word % BANKS) as f64, BANKS as u32);
    for bank in 0..BANKS {
        let number = Form::label((middle_of(bank), NUMBERS), bank.to_string());
        drawing.add(Style::Faded, number);
        let corner = (middle_of(bank) - width / 2.0, TOP);
        drawing.add(Style::Clear, Form::sized_box(corner, width, 100.0 - TOP));
    }
    drawing.caption(NUMBERS, "banks");
    for turn in (1..=turns).filter(|&turn| turn == 1 || turn == turns || turns <= MOST_LABELLED) {
        drawing.caption(TOP + (turn as f64 - 0.5) * row, format!("turn {turn}"));
    }

    let mut first_turn = 0;
    for group in pattern.groups() {
        let mut taken = [0; BANKS as usize];
        for word in group.pieces(WORD_BYTES) {
            let turn = &mut taken[(word % BANKS) as usize];
            let colour = if *turn == 0 { WANTED } else { WAITING };
            let askers = askers(&group, word);
            for &lane in &askers {
                let from = (across(lane as f64, lanes), LANES_BOTTOM);
                let to = (middle_of(word), MOUTH);
                if group.addresses[lane] / WORD_BYTES == word {
                    let band = ribbon(from, lane_width(lanes), to, width);
                    drawing.add(Style::Ribbon(colour), band);
                }
            }
            let tile = MapTile {
                middle: (
                    middle_of(word),
                    TOP + ((first_turn + *turn) as f64 + 0.5) * row,
                ),
                size: (width, row * FILLED),
                style: Style::Busy(colour),
            };
            drawing.shapes.extend(tile.with_value(match askers[..] {
                _ if turns > MOST_LABELLED => String::new(),
                [lane] => lane.to_string(),
                _ => format!("×{}", askers.len()),
            }));
            *turn += 1;
        }
        first_turn += group.turns();
    }
    drawing.key(Style::Busy(WANTED), "a lane's word");
    if turns > least {
        drawing.key(Style::Busy(WAITING), "waits its turn");
    }
}

/// The lanes that want a word.
fn askers(group: &Pattern, word: u64) -> Vec<usize> {
    let wants = |&lane: &usize| {
        let address = group.addresses[lane];
        let last = address.saturating_add(group.bytes - 1);
        (address / WORD_BYTES..=last / WORD_BYTES).contains(&word)
    };
    lanes_of(group.mask).filter(wants).collect()
}
