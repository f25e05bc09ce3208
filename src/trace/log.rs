//! The followed warp's events, in pages. Each page starts with a [`Tally`] of all before it. Pages
//! beyond the budget keep only that, and are replayed when they are read.

use super::Trace;
use super::waits::Waits;
use crate::ir::{LANES, Pc, has_lane};
use crate::machine::{Action, Journal, Tick};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const PAGE_EVENTS: usize = 4096;
const REPLAYED_PAGES: usize = 16;
const VOTES_KEPT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub pc: Pc,
    pub mask: u32,
    /// As in a [`Tick`], except that for `doWork` it is the cycles.
    pub bits: u32,
    pub action: Action,
    costs_a_cycle: bool,
    ends_round: bool,
}

impl Event {
    /// A free instruction is kept only where it begins a statement, for breakpoints.
    #[inline]
    pub(super) fn of(tick: &Tick, begins_statement: bool, ends_round: bool) -> Option<Event> {
        let bits = match tick.action {
            Action::Nothing => return None,
            Action::Instruction if tick.cycles == 0 && !begins_statement && !ends_round => return None,
            Action::Work | Action::UnevenWork => tick.cycles,
            _ => tick.bits,
        };
        Some(Event {
            pc: tick.pc,
            mask: tick.mask,
            bits,
            action: tick.action,
            costs_a_cycle: tick.cycles > 0,
            ends_round,
        })
    }

    pub fn is_work(self) -> bool {
        matches!(self.action, Action::Work | Action::UnevenWork)
    }

    pub fn cycles(self) -> u64 {
        if self.is_work() { self.bits.into() } else { self.costs_a_cycle.into() }
    }

    /// A step is a cycle, a split, a switch of sides, a rejoin or a vote.
    pub fn steps(self) -> u64 {
        let notable =
            matches!(self.action, Action::Split | Action::SwitchSides | Action::Rejoin | Action::Vote);
        self.cycles().max(notable.into())
    }
}

/// A vote or a branch condition, and the step at which it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub event: Event,
    pub step: u64,
}

/// What the followed warp's events add up to, so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub steps: u64,
    pub cycles: u64,
    /// For each lane, the cycles in which it was busy.
    pub busy: [u64; LANES],
    pub live: u32,
    /// The latest vote of each of the places that voted last, the latest first.
    pub votes: [Option<Seen>; VOTES_KEPT],
    pub branch: Option<Seen>,
    /// Executions of a `doWork`, of any length.
    pub passes: u64,
    /// Finished trips through an outermost loop.
    pub rounds: u64,
    waits: Waits,
}

impl Tally {
    pub(super) fn new(live: u32) -> Self {
        Self {
            steps: 0,
            cycles: 0,
            busy: [0; LANES],
            live,
            votes: [None; VOTES_KEPT],
            branch: None,
            passes: 0,
            rounds: 0,
            waits: Waits::default(),
        }
    }

    pub fn busy_slots(&self) -> u64 {
        self.busy.iter().sum()
    }

    /// The most cycles in a row that a lane has sat idle before leaving the kernel.
    pub fn longest_wait(&self) -> u64 {
        self.waits.longest(self.live, self.cycles)
    }

    pub fn read(&self, clock: Clock) -> u64 {
        if clock == Clock::Steps { self.steps } else { self.cycles }
    }

    /// Adds the first `steps` steps of an event. `work` is each lane's own time, where they differ.
    #[inline]
    fn add(&mut self, event: Event, work: Option<&[u32; LANES]>, steps: u64) {
        let cycles = event.cycles().min(steps);
        if cycles > 0 || event.action == Action::Exit {
            self.waits.run(event.mask, self.cycles, cycles, work);
        }
        self.passes += u64::from(event.is_work());
        self.rounds += u64::from(event.ends_round);
        self.steps += steps;
        self.cycles += cycles;
        match work {
            Some(work) => {
                self.busy.iter_mut().zip(work).for_each(|(busy, &own)| *busy += cycles.min(own.into()))
            }
            None if cycles == 0 => {}
            None => self
                .busy
                .iter_mut()
                .enumerate()
                .for_each(|(lane, busy)| *busy += cycles * u64::from(has_lane(event.mask, lane))),
        }
        let seen = Some(Seen { event, step: self.steps });
        match event.action {
            Action::Exit => self.live &= !event.mask,
            Action::Agree | Action::Split => self.branch = seen,
            Action::Vote => {
                let same_place =
                    self.votes.iter().position(|vote| vote.is_some_and(|vote| vote.event.pc == event.pc));
                self.votes[..=same_place.unwrap_or(VOTES_KEPT - 1)].rotate_right(1);
                self.votes[0] = seen;
            }
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Steps,
    Cycles,
}

#[derive(Debug, Default)]
pub(super) struct Events {
    pub list: Vec<Event>,
    /// One for each [`Action::UnevenWork`] of the list.
    work: Vec<[u32; LANES]>,
}

impl Events {
    fn push(&mut self, event: Event, lane_detail: &[u64; LANES]) -> Option<&[u32; LANES]> {
        self.list.push(event);
        (event.action == Action::UnevenWork).then(|| {
            self.work.push(lane_detail.map(|cycles| cycles as u32));
            &self.work[self.work.len() - 1]
        })
    }
}

#[derive(Debug)]
pub(super) struct Page {
    pub before: Tally,
    events: Option<Rc<Events>>,
}

#[derive(Debug)]
pub(super) struct Log {
    pub pages: Vec<Page>,
    replayed: RefCell<VecDeque<(usize, Rc<Events>)>>,
}

pub(super) struct Writer {
    pages: Vec<Page>,
    before: Tally,
    events: Events,
    tally: Tally,
    room: usize,
}

impl Writer {
    pub fn new(live: u32, budget: usize) -> Self {
        Self {
            pages: Vec::new(),
            before: Tally::new(live),
            events: Events::default(),
            tally: Tally::new(live),
            room: budget,
        }
    }

    #[inline]
    pub fn push(&mut self, event: Event, lane_detail: &[u64; LANES]) {
        self.tally.add(event, self.events.push(event, lane_detail), event.steps());
        if self.events.list.len() == PAGE_EVENTS {
            self.close_page();
        }
    }

    fn close_page(&mut self) {
        let events = std::mem::take(&mut self.events);
        self.room = self.room.saturating_sub(size_of_val(&*events.list) + size_of_val(&*events.work));
        let before = std::mem::replace(&mut self.before, self.tally.clone());
        self.pages.push(Page { before, events: (self.room > 0).then(|| Rc::new(events)) });
    }

    pub fn finish(mut self) -> (Log, Tally) {
        self.close_page();
        (Log { pages: self.pages, replayed: RefCell::default() }, self.tally)
    }
}

impl Trace {
    /// The page that holds the `nth` step or cycle, counting from 1.
    pub(super) fn page_of(&self, clock: Clock, nth: u64) -> usize {
        self.log.pages.partition_point(|page| page.before.read(clock) < nth).saturating_sub(1)
    }

    pub(super) fn events(&self, page: usize) -> Rc<Events> {
        let mut replayed = self.log.replayed.borrow_mut();
        if let Some(events) = self.log.pages[page]
            .events
            .as_ref()
            .or(replayed.iter().find(|kept| kept.0 == page).map(|kept| &kept.1))
        {
            return events.clone();
        }
        let first = (page * PAGE_EVENTS) as u64;
        let mut cursor = self.checkpoints.latest(|cursor| cursor.events <= first).clone();
        let (mut events, mut journal) = (Events::default(), Journal::muted());
        while events.list.len() < PAGE_EVENTS
            && let Some(advance) = cursor.advance(&mut journal)
        {
            if let Some(event) = advance.event.filter(|_| cursor.events > first) {
                events.push(event, &cursor.machine.lane_detail);
            }
        }
        replayed.truncate(REPLAYED_PAGES - 1);
        replayed.push_front((page, Rc::new(events)));
        replayed[0].1.clone()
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
            *self = Reader { page, tally: self.trace.log.pages[page].before.clone(), ..self.trace.reader() };
        }
        let events = self.events.get_or_insert_with(|| self.trace.events(page));
        while let Some(&event) = events.list.get(self.index).filter(|_| nth > 0) {
            let work = (event.action == Action::UnevenWork).then(|| &events.work[self.work_index]);
            let (wanted, length) = (
                nth - self.tally.read(clock),
                if clock == Clock::Steps { event.steps() } else { event.cycles() },
            );
            if wanted <= length {
                let mut partial = self.tally.clone();
                partial.add(event, work, wanted);
                return (partial, Some(event));
            }
            self.tally.add(event, work, event.steps());
            self.index += 1;
            self.work_index += usize::from(work.is_some());
        }
        (self.tally.clone(), None)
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
