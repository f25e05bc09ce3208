//! Each lane's queue of records, draining.

use super::picture::{Bound, require_variable};
use super::{Cell, Look, Row, Stress, cells, short_number};
use crate::diagnostic::Result;
use crate::ir::{LANES, has_lane};
use crate::trace::{Letter, Moment};
use crate::words::{count, grouped};
use serde::{Deserialize, Serialize};

/// A buffer of letters in which each thread's queue starts at its own number, goes on in strides of
/// the block's size, and ends at a zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Queues {
    pub buffer: String,
    /// The variable with the index of a thread's next record.
    pub cursor: String,
    /// The variable with the letter that this round runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub winner: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub caption: String,
    /// The winner's variable and its letter, once this round has one.
    pub winner: Option<(String, Letter)>,
    /// The next records, then how many are left.
    pub rows: Vec<Row>,
}

fn letter(bits: u64) -> Option<Letter> {
    (65..91).contains(&bits).then(|| Letter(bits as u32 - 65))
}

/// Whether the round's votes are all in, and all empty.
fn has_nobody_voted(moment: &Moment) -> bool {
    let votes: Vec<_> = moment
        .tally
        .votes
        .iter()
        .flatten()
        .map(|vote| vote.event)
        .collect();
    let [latest, _, ..] = votes[..] else {
        return false;
    };
    votes
        .iter()
        .all(|vote| vote.bits == 0 && vote.pc <= latest.pc)
}

impl Queues {
    pub fn draw(&self, moment: &Moment, depth: u32) -> Result<Drawn> {
        let trace = &moment.trace;
        let queue = Bound::find(moment, &self.buffer)?;
        require_variable(moment, &self.cursor)?;
        if let Some(winner) = &self.winner {
            require_variable(moment, winner)?;
        }
        let stride = trace.job().launches[trace.followed.launch as usize]
            .block
            .count();
        let cursors = moment.values(&self.cursor);
        let live = if moment.is_last() {
            trace.end.live
        } else {
            moment.tally.live
        };
        let record = |lane: usize, ahead: u32| {
            if !has_lane(live, lane) {
                return None;
            }
            let head = cursors[lane].map_or(
                u64::from(moment.warp().first_thread) + lane as u64,
                |(_, bits)| bits,
            );
            let index = u32::try_from(head.saturating_add(u64::from(ahead) * stride)).ok()?;
            queue
                .bits(index)
                .filter(|&bits| bits != 0)
                .map(|bits| (index, bits))
        };
        let length = |lane: usize| {
            let mut low = 0;
            let mut high = (u64::from(queue.length) / stride) as u32 + 1;
            while low < high {
                let middle = low.midpoint(high);
                if record(lane, middle).is_some() {
                    low = middle + 1
                } else {
                    high = middle
                }
            }
            low
        };
        let lengths: [u32; LANES] = std::array::from_fn(length);
        let row = |ahead: u32| {
            let cell = |lane: usize| match record(lane, ahead) {
                Some((index, bits)) => {
                    let text = letter(bits).map_or("?".into(), |letter| letter.to_string());
                    Cell {
                        item: Some(index),
                        ..Cell::new(
                            if ahead == 0 { Look::Busy } else { Look::Queued },
                            letter(bits),
                            text,
                        )
                    }
                }
                None => Cell::new(Look::Clear, None, ""),
            };
            Row {
                label: if ahead == 1 { "after that" } else { "" }.into(),
                cells: cells(trace, cell),
                ..Row::default()
            }
        };
        // The buffer ends with a row of zeros.
        let longest = (u64::from(queue.length).div_ceil(stride) as u32).max(2) - 1;
        let mut rows: Vec<Row> = (0..depth.min(longest)).map(row).collect();
        if let Some(heads) = rows.first_mut() {
            let wanting = |letter| {
                heads
                    .cells
                    .iter()
                    .filter(|cell| cell.letter == Some(Letter(letter)))
                    .count()
            };
            (heads.note, heads.label, heads.stress) = (
                format!("{} A · {} B", wanting(0), wanting(1)),
                "next record".into(),
                Stress::Current,
            );
        }
        let left = cells(trace, |lane| {
            Cell::new(Look::Bare, None, short_number(lengths[lane].into()))
        });
        let figure = grouped(lengths.iter().map(|&length| u64::from(length)).sum());
        rows.push(Row {
            label: "records left".into(),
            cells: left,
            figure,
            note: "in all".into(),
            ..Row::default()
        });
        let chosen = |name: &String| {
            moment
                .values(name)
                .iter()
                .flatten()
                .find_map(|&(_, bits)| letter(bits))
                .map(|letter| (name.clone(), letter))
        };
        let winner = if moment.is_last() {
            None
        } else {
            self.winner.as_ref().and_then(chosen)
        };
        let mut caption = if moment.is_last() {
            format!(
                "{} in {}",
                count(trace.end.passes, "pass"),
                count(trace.end.rounds, "round")
            )
        } else {
            format!(
                "round {}, {} so far",
                grouped(moment.tally.rounds + 1),
                count(moment.tally.passes, "pass")
            )
        };
        if self.winner.is_some() && !moment.is_last() && has_nobody_voted(moment) {
            caption += "; 0 to 0 is a tie: no lane that is left may vote";
        }
        Ok(Drawn {
            caption,
            winner,
            rows,
        })
    }
}
