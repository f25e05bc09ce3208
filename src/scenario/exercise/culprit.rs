//! Which thread left a wrong element behind.

use crate::diagnostic::SourceLine;
use crate::machine::WarpId;
use crate::scenario::sliced::{self, TICKS_BETWEEN_PAUSES};
use crate::trace::{CellId, Outcome, WriterSearch};
use crate::words::count;

#[derive(Clone, Debug, PartialEq)]
pub enum Culprit {
    Nobody,
    Thread {
        /// "thread (5, 7) of block (2, 1)"
        who: String,
        line: SourceLine,
        warp: WarpId,
        tick: u64,
        /// To that element, of which this was the last.
        writes: u64,
    },
}

impl Culprit {
    pub(super) async fn of(outcome: &Outcome, cell: CellId) -> Self {
        let job = &outcome.job;
        let mut search = WriterSearch::new(job.clone(), cell);
        while !search.advance(TICKS_BETWEEN_PAUSES) {
            sliced::pause().await;
        }
        search.latest.map_or(Self::Nobody, |writer| Self::Thread {
            who: writer.name(job),
            line: job.program.at(writer.pc).line,
            warp: writer.warp,
            tick: writer.tick,
            writes: search.writes,
        })
    }

    pub fn sentence(&self) -> String {
        match self {
            Self::Nobody => "No thread wrote it.".into(),
            Self::Thread {
                who,
                line,
                writes: 1,
                ..
            } => format!("Written by {who}, on line {line}."),
            Self::Thread {
                who, line, writes, ..
            } => format!(
                "Written {}, last by {who}, on line {line}.",
                count(*writes, "time")
            ),
        }
    }
}
