//! Copies of the machine, evenly spread over the followed block's run.

use super::cursor::Cursor;

/// In ticks. Replaying this many takes about a millisecond.
pub(super) const FIRST_INTERVAL: u64 = 16_384;
/// A checkpoint is put off while it would take more bytes than this for each tick since the last…
const MOST_BYTES_A_TICK: u64 = 6;
/// …but not beyond this many ticks, so that a seek stays quick.
const LONGEST_DELAY: u64 = 16 * FIRST_INTERVAL;
const MOST: usize = 2048;

#[derive(Debug)]
pub(super) struct Checkpoints {
    /// The first is the block's start.
    saved: Vec<Cursor>,
    /// In ticks. It doubles whenever every other checkpoint is dropped.
    interval: u64,
    /// The tick at which the next is considered.
    due: u64,
    pub bytes: usize,
    budget: usize,
}

impl Checkpoints {
    pub fn new(start: &Cursor, budget: usize) -> Self {
        // A large machine is copied less often, so that copying stays a small share of the time.
        let interval = FIRST_INTERVAL
            .min(budget as u64 / 8)
            .max(start.clone_bytes() as u64 / 8);
        Self {
            saved: vec![start.clone()],
            interval,
            due: start.machine.ticks + interval,
            bytes: 0,
            budget,
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, cursor: &Cursor) {
        if cursor.machine.ticks >= self.due {
            self.save(cursor);
        }
    }

    fn save(&mut self, cursor: &Cursor) {
        let last = &self.saved[self.saved.len() - 1];
        let now = cursor.machine.ticks;
        let bytes = cost(last, cursor);
        let since = now - last.machine.ticks;
        if bytes as u64 > MOST_BYTES_A_TICK * since && since < LONGEST_DELAY {
            self.due = now + self.interval / 4;
            return;
        }
        self.bytes += bytes;
        self.saved.push(cursor.clone());
        while self.saved.len() > MOST || self.bytes > self.budget && self.saved.len() > 2 {
            let mut is_kept = false;
            self.saved.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.bytes = self
                .saved
                .windows(2)
                .map(|pair| cost(&pair[0], &pair[1]))
                .sum();
            self.interval *= 2;
        }
        self.due = now + self.interval;
    }

    /// The last one that `is_early` holds for, or the first.
    pub fn latest(&self, is_early: impl Fn(&Cursor) -> bool) -> &Cursor {
        &self.saved[self.saved.partition_point(is_early).saturating_sub(1)]
    }
}

fn cost(earlier: &Cursor, cursor: &Cursor) -> usize {
    size_of::<Cursor>()
        + cursor.clone_bytes()
        + cursor
            .machine
            .memory
            .bytes_changed_since(&earlier.machine.memory)
}
