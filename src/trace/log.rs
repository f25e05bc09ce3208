//! The followed warp's events, in pages. Each page starts with a [`Tally`] of all before it. Pages
//! beyond the budget keep only that, and are replayed when they are read.

use super::event::{Events, Packed};
use super::{Clock, Event, Tally, Trace};
use crate::ir::LANES;
use crate::machine::{Action, Journal};
use std::cell::RefCell;
use std::rc::Rc;

const PAGE_EVENTS: usize = 4096;
const OPEN_PAGES: usize = 16;

#[derive(Debug)]
pub(super) struct LogPage {
    pub before: Tally,
    events: Option<Packed>,
}

#[derive(Debug)]
pub(super) struct Log {
    pub pages: Vec<LogPage>,
    /// The pages that were read last.
    open: RefCell<Vec<(usize, Rc<Events>)>>,
}

pub(super) struct Writer {
    pages: Vec<LogPage>,
    before: Tally,
    events: Packed,
    tally: Tally,
    pub bytes: usize,
    budget: usize,
}

impl Writer {
    pub fn new(live: u32, budget: usize) -> Self {
        Self {
            pages: Vec::new(),
            before: Tally::new(live),
            events: Packed::default(),
            tally: Tally::new(live),
            bytes: 0,
            budget,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, event: Event, lane_detail: &[u64; LANES]) {
        let work;
        let mut uneven = None;
        if matches!(event.action, Action::UnevenWork) {
            work = lane_detail.map(|cycles| cycles as u32);
            uneven = Some(&work);
        }
        self.tally.add(event, uneven, event.steps());
        self.events.push(event, lane_detail);
        if self.events.count == PAGE_EVENTS {
            self.close_page();
        }
    }

    fn close_page(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        let bytes = events.shrink();
        let is_kept = self.bytes + bytes <= self.budget;
        self.bytes += size_of::<LogPage>() + if is_kept { bytes } else { 0 };
        let before = std::mem::replace(&mut self.before, self.tally.clone().settled());
        self.pages.push(LogPage {
            before,
            events: is_kept.then_some(events),
        });
    }

    pub fn finish(mut self) -> (Log, Tally) {
        self.close_page();
        (
            Log {
                pages: self.pages,
                open: RefCell::default(),
            },
            self.before,
        )
    }
}

impl Trace {
    /// The page that holds the `nth` step or cycle, counting from 1.
    pub(super) fn page_of(&self, clock: Clock, nth: u64) -> usize {
        self.log
            .pages
            .partition_point(|page| page.before.read(clock) < nth)
            .saturating_sub(1)
    }

    pub(super) fn events(&self, page: usize) -> Rc<Events> {
        let mut open = self.log.open.borrow_mut();
        if let Some((_, events)) = open.iter().find(|kept| kept.0 == page) {
            return events.clone();
        }
        let events = self.log.pages[page]
            .events
            .as_ref()
            .map_or_else(|| self.replay(page).unpack(), Packed::unpack);
        open.truncate(OPEN_PAGES - 1);
        open.insert(0, (page, Rc::new(events)));
        open[0].1.clone()
    }

    fn replay(&self, page: usize) -> Packed {
        let first = (page * PAGE_EVENTS) as u64;
        let mut cursor = self
            .checkpoints
            .latest(|cursor| cursor.events <= first)
            .clone();
        let mut events = Packed::default();
        let mut journal = Journal::muted();
        while events.count < PAGE_EVENTS
            && let Some(advance) = cursor.advance(&mut journal)
        {
            if cursor.events > first
                && let Some(event) = advance.event
            {
                events.push(event, &cursor.machine.lane_detail);
            }
        }
        events
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader {
            trace: self,
            page: 0,
            events: None,
            index: 0,
            work_index: 0,
            tally: self.log.pages[0].before.clone(),
        }
    }
}

/// Reads the log forwards. Each question must be about a later point than the one before.
pub struct Reader<'a> {
    trace: &'a Trace,
    page: usize,
    events: Option<Rc<Events>>,
    index: usize,
    work_index: usize,
    /// Of the events before `index`.
    tally: Tally,
}

impl Reader<'_> {
    /// The tally just after the `nth` step or cycle, and the event that this belongs to.
    pub fn after(&mut self, clock: Clock, nth: u64) -> (Tally, Option<Event>) {
        let page = self.trace.page_of(clock, nth);
        if page != self.page {
            *self = Reader {
                page,
                tally: self.trace.log.pages[page].before.clone(),
                ..self.trace.reader()
            };
        }
        let events = self.events.get_or_insert_with(|| self.trace.events(page));
        while nth > 0
            && let Some(&event) = events.list.get(self.index)
        {
            let work = (event.action == Action::UnevenWork).then(|| &events.work[self.work_index]);
            let wanted = nth - self.tally.read(clock);
            let length = if clock == Clock::Steps {
                event.steps()
            } else {
                event.cycles()
            };
            if wanted <= length {
                let mut partial = self.tally.clone();
                partial.add(event, work, wanted);
                return (partial.settled(), Some(event));
            }
            self.tally.add(event, work, event.steps());
            self.index += 1;
            self.work_index += usize::from(work.is_some());
        }
        (self.tally.clone().settled(), None)
    }

    /// Like [`Self::after`], but up to `slack` earlier if that saves a replay.
    pub fn near(&mut self, clock: Clock, nth: u64, slack: u64) -> (Tally, Option<Event>) {
        let page = &self.trace.log.pages[self.trace.page_of(clock, nth)];
        match page.events {
            _ if nth >= self.trace.end.read(clock) && slack > 0 => (self.trace.end.clone(), None),
            None if nth - page.before.read(clock) < slack => (page.before.clone(), None),
            _ => self.after(clock, nth),
        }
    }
}
