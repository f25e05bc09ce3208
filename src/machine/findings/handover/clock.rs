//! Which releases a thread has heard of, or a cell has to tell, in bounded room.

use crate::machine::findings::order::Stamp;

/// A word of memory that has had a release, named by the first.
pub type CellId = Stamp;

const MOST_CELLS: usize = 8;

/// Where room runs out it claims too much, so a race may be missed but is never made up.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// It knows every release up to this, of whatever cell.
    floor: Stamp,
    /// And for each of these cells, every release up to a time.
    cells: Vec<(CellId, Stamp)>,
    newest: Stamp,
}

impl Clock {
    /// The time of the latest release that it knows, or 0.
    pub fn newest(&self) -> Stamp {
        self.newest
    }

    pub fn knows(&self, cell: CellId, time: Stamp) -> bool {
        time <= self.floor || self.cells.iter().any(|it| it.0 == cell && time <= it.1)
    }

    pub fn learn(&mut self, cell: CellId, time: Stamp) {
        self.newest = self.newest.max(time);
        if let Some(known) = self.cells.iter_mut().find(|known| known.0 == cell) {
            known.1 = known.1.max(time);
        } else if time > self.floor {
            self.cells.push((cell, time));
        }
        if self.cells.len() > MOST_CELLS {
            let oldest = self.cells.iter().map(|known| known.1).min();
            self.learn_all(oldest.unwrap_or(time));
        }
    }

    pub fn learn_all(&mut self, time: Stamp) {
        if time > self.floor {
            self.floor = time;
            self.newest = self.newest.max(time);
            self.cells.retain(|known| known.1 > time);
        }
    }

    pub fn join(&mut self, other: &Clock) {
        self.learn_all(other.floor);
        for &(cell, time) in &other.cells {
            self.learn(cell, time);
        }
    }

    pub fn forget(&mut self, cell: CellId) {
        self.cells.retain(|known| known.0 != cell);
    }

    pub fn clear(&mut self) {
        self.floor = 0;
        self.newest = 0;
        self.cells.clear();
    }
}
