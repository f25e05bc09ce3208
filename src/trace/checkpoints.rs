//! Copies of the machine, evenly spread over the followed block's run.

use super::cursor::Cursor;

const FIRST_INTERVAL: u64 = 2048;
const MOST: usize = 2048;

#[derive(Debug)]
pub(super) struct Checkpoints {
    /// The first is the block's start.
    saved: Vec<Cursor>,
    /// In ticks. It doubles whenever every other checkpoint is dropped.
    interval: u64,
    pub bytes: usize,
    budget: usize,
}

impl Checkpoints {
    pub fn new(start: &Cursor, budget: usize) -> Self {
        // A large machine is copied less often, so that copying stays a small share of the time.
        let interval = FIRST_INTERVAL.max(start.clone_bytes() as u64 / 4);
        Self { saved: vec![start.clone()], interval, bytes: 0, budget }
    }

    #[inline(always)]
    pub fn offer(&mut self, cursor: &Cursor) {
        if cursor.machine.ticks - self.saved[self.saved.len() - 1].machine.ticks >= self.interval {
            self.save(cursor);
        }
    }

    fn save(&mut self, cursor: &Cursor) {
        self.bytes += cost(&self.saved[self.saved.len() - 1], cursor);
        self.saved.push(cursor.clone());
        while self.saved.len() > MOST || self.bytes > self.budget && self.saved.len() > 2 {
            self.saved = std::mem::take(&mut self.saved).into_iter().step_by(2).collect();
            self.bytes = self.saved.windows(2).map(|pair| cost(&pair[0], &pair[1])).sum();
            self.interval *= 2;
        }
    }

    /// The last one that `is_early` holds for, or the first.
    pub fn latest(&self, is_early: impl Fn(&Cursor) -> bool) -> &Cursor {
        &self.saved[self.saved.partition_point(is_early).saturating_sub(1)]
    }
}

fn cost(earlier: &Cursor, cursor: &Cursor) -> usize {
    size_of::<Cursor>()
        + cursor.clone_bytes()
        + cursor.machine.memory.bytes_changed_since(&earlier.machine.memory)
}
