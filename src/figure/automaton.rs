//! An automaton's way through a text: a line for each state, and a wire for each transition.

use super::drawing::{Drawing, across};
use super::frame::{Form, Point, Shape};
use super::palette::Colour;
use super::picture::{Bound, columns};
use super::style::Style;
use crate::diagnostic::Result;
use crate::trace::Moment;
use serde::{Deserialize, Serialize};

/// States count from 1, and the text starts in the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Automaton {
    /// The buffer whose numbers have a decimal digit for each state: the one that follows it.
    pub tables: String,
    /// The buffer with the state after each letter.
    pub state: String,
    /// They are used while the tables have as many states.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

const MOST_STATES: usize = 9;

fn digits(tables: Bound, bits: u64) -> Vec<usize> {
    let number = tables.ty.number(bits) as u64;
    let text = number.to_string();
    let digits = text.bytes().map(|digit| usize::from(digit - b'0'));
    digits.take(MOST_STATES).collect()
}

impl Automaton {
    pub fn draw(&self, moment: &Moment) -> Result<Drawing> {
        let tables = Bound::find(moment, &self.tables)?;
        let state = Bound::find(moment, &self.state)?;
        let shown = columns(moment);
        let lanes = moment.trace.job().warp_size;
        let states = match tables.writes(shown.start).first() {
            Some(write) => digits(tables, write.bits).len(),
            None => self.names.len().clamp(1, MOST_STATES),
        };
        let y = |state: usize| (state.clamp(1, states) as f64 - 0.5) * 100.0 / states as f64;
        let x = |index: u32, by: f64| across(f64::from(index - shown.start) + by, lanes).max(0.0);
        let label = format!("the states of {}", self.tables);
        let mut drawing = Drawing::new(&label, (states as f64 * 1.8).clamp(6.0, 9.0));
        let indices = shown.start..shown.end.min(tables.length);
        let right = 100.0 * indices.len() as f64 / f64::from(lanes);
        for state in 1..=states {
            drawing.add(Style::Rail, Form::Line((0.0, y(state)), (right, y(state))));
            match self
                .names
                .get(state - 1)
                .filter(|_| self.names.len() == states)
            {
                Some(name) => drawing.caption(y(state), format!("{state}  {name}")),
                None => drawing.caption(y(state), format!("state {state}")),
            }
        }

        // What was first written is the letter's own table.
        for index in indices.clone() {
            let Some(own) = tables.writes(index).first() else {
                continue;
            };
            for (from, to) in (1..).zip(digits(tables, own.bits)) {
                let wire = Form::Line((x(index, -1.0), y(from)), (x(index, 0.0), y(to)));
                drawing.add(Style::Sight, wire);
            }
        }
        let known = |index: u32| state.number(index).map(|state| y(state as usize));
        let before = shown.start.checked_sub(1).map_or(Some(y(1)), known);
        let mut route = Vec::from_iter(before.map(|y| (0.0, y)));
        for index in indices.clone() {
            route.extend(known(index).map(|y| (x(index, 0.0), y)));
        }
        if route.len() > 1 {
            drawing.add(Style::Route, Form::Path(route));
        }
        for index in indices {
            let guess = |bits: u64| -> Point { (x(index, 0.0), y(digits(tables, bits)[0])) };
            if let Some(y) = known(index) {
                drawing.add(Style::Token(Colour::Accent), Form::Dot((x(index, 0.0), y)));
            } else if let [earlier @ .., latest] = tables.writes(index) {
                let at = guess(latest.bits);
                let from = tables.fresh_write(index).and(earlier.last());
                let dot = vec![Shape::new(Style::Guess, Form::Dot(at))];
                drawing.add_moved(dot, from.map(|write| guess(write.bits)), at);
            }
        }
        drawing.key(Style::Guess, "best guess");
        drawing.key(Style::Token(Colour::Accent), "real state");
        Ok(drawing)
    }
}
