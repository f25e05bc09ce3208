//! A program's events, as a strip of a few segments and as a page of a list. Neither takes longer
//! to make for a long run than for a short one.

use super::events::Event;
use super::stepper::Stand;
use crate::diagnostic::{SourceLine, Sources};
use crate::host::gpu::{self, Deed};
use crate::runner::FindingNote;
use crate::scenario::link::ProgramPlace;
use crate::words::{commas, count, grouped};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::Range;

/// So many events are on a page of the list.
pub const LISTED: usize = 12;
const MOST_SEGMENTS: usize = 10;
/// Of a strip that is folded, so many stay at each end.
const KEPT_AT_ENDS: usize = 3;
const MOST_NAMES: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub kind: SegmentKind,
    pub label: String,
    pub about: String,
    pub is_current: bool,
    pub has_finding: bool,
    pub leads_to: ProgramPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SegmentKind {
    Launches,
    Other,
    /// It stands for those that there is no room for.
    Fold,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventNote {
    pub line: SourceLine,
    pub label: String,
    pub detail: String,
    pub is_launch: bool,
    pub has_happened: bool,
    pub is_current: bool,
    pub has_finding: bool,
    pub leads_to: ProgramPlace,
}

/// Events of one sort in a row, and the waits among them.
struct Group {
    events: Range<usize>,
    /// Without the waits.
    count: u64,
    /// The first few that differ.
    names: Vec<String>,
}

#[derive(Default)]
pub struct Timeline {
    events: Vec<Event>,
    groups: Vec<Group>,
    /// The index of each launch's event.
    launches: Vec<usize>,
    with_findings: BTreeSet<usize>,
    omitted: u64,
}

impl Timeline {
    pub fn catch_up(&mut self, timeline: &gpu::Timeline) {
        for entry in &timeline.entries[self.events.len()..] {
            self.add(Event::new(entry, &timeline.launches));
        }
        self.omitted = timeline.omitted;
    }

    fn add(&mut self, event: Event) {
        let index = self.events.len();
        let is_wait = event.entry.deed == Deed::Wait;
        let joins = self.groups.last().is_some_and(|last| {
            let first = &self.events[last.events.start];
            is_wait
                || first.sort == event.sort && first.launch().is_some() == event.launch().is_some()
        });
        if !joins {
            self.groups.push(Group {
                events: index..index,
                count: 0,
                names: Vec::new(),
            });
        }
        if let Some(group) = self.groups.last_mut() {
            group.events.end += 1;
            group.count += u64::from(!is_wait || !joins);
            let is_new = !event.name.is_empty() && !group.names.contains(&event.name);
            if is_new && group.names.len() <= MOST_NAMES {
                group.names.push(event.name.clone());
            }
        }
        self.launches.extend(event.launch().map(|_| index));
        self.events.push(event);
    }

    pub fn mark(&mut self, findings: &[FindingNote]) {
        for host in findings.iter().filter_map(|finding| finding.host) {
            // A library function may go on for a while after its event, or before it.
            let next = self.count_before(host.steps);
            let is_its = |&index: &usize| {
                let event = self.events.get(index);
                event.is_some_and(|event| event.entry.span == host.span)
            };
            let index = [next, next.wrapping_sub(1)].into_iter().find(is_its);
            self.with_findings.extend(index);
        }
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn count_before(&self, steps: u64) -> usize {
        self.events.partition_point(|it| it.entry.step < steps)
    }

    /// The next event, if it is on the host's present line.
    pub fn index_at(&self, stand: &Stand, sources: &Sources) -> Option<usize> {
        let line = sources.line_of(stand.frames.first()?.span.start);
        let next = self.count_before(stand.steps);
        (sources.line_of(self.events.get(next)?.entry.span.start) == line).then_some(next)
    }

    pub fn launch_count(&self) -> u32 {
        self.launches.len() as u32
    }

    pub fn index_of_launch(&self, launch: u32) -> Option<usize> {
        self.launches.get(launch as usize).copied()
    }

    pub fn steps_of_launch(&self, launch: u32) -> Option<u64> {
        Some(self.events[self.index_of_launch(launch)?].entry.step)
    }

    fn launches_before(&self, index: usize) -> u32 {
        self.launches.partition_point(|&launch| launch < index) as u32
    }

    /// The next, or else the last.
    pub fn launch_near(&self, steps: u64) -> Option<u32> {
        let next = self.launches_before(self.count_before(steps));
        Some(next.min(self.launch_count().checked_sub(1)?))
    }

    /// The first from these steps on that runs one of these kernels.
    pub fn next_launch_of(&self, kernels: &BTreeSet<&str>, steps: u64) -> Option<u32> {
        let later = self.events[self.count_before(steps)..].iter();
        let mut own = later.filter(|event| kernels.contains(event.sort.as_str()));
        own.find_map(Event::launch)
    }

    pub fn summary(&self) -> String {
        let launches = match self.launch_count() {
            0 => return String::new(),
            1 => "1 launch".into(),
            many => format!("{} launches", grouped(many.into())),
        };
        let omitted = match self.omitted {
            0 => String::new(),
            events => format!(" The list leaves out {}.", count(events, "later event")),
        };
        format!("It made {launches}. Click one to step it.{omitted}")
    }

    /// `current` is the index of an event, around which nothing is folded.
    pub fn segments(&self, current: Option<usize>) -> Vec<Segment> {
        let all = self.groups.len();
        let own = current.map(|it| self.groups.partition_point(|group| group.events.end <= it));
        let mut shown = BTreeSet::new();
        if all <= MOST_SEGMENTS {
            shown.extend(0..all);
        } else {
            let middle = own
                .unwrap_or(0)
                .clamp(KEPT_AT_ENDS + 1, all - KEPT_AT_ENDS - 2);
            shown.extend(0..KEPT_AT_ENDS);
            shown.extend(middle - 1..=middle + 1);
            shown.extend(all - KEPT_AT_ENDS..all);
        }
        let mut segments = Vec::new();
        let mut next = 0;
        for index in shown {
            match index - next {
                0 => {}
                1 => segments.push(self.segment(&self.groups[next], false)),
                _ => {
                    let events = self.groups[next].events.start..self.groups[index].events.start;
                    segments.push(self.fold(events));
                }
            }
            segments.push(self.segment(&self.groups[index], own == Some(index)));
            next = index + 1;
        }
        segments
    }

    fn first_with_finding(&self, events: &Range<usize>) -> Option<&Event> {
        let index = self.with_findings.range(events.clone()).next()?;
        Some(&self.events[*index])
    }

    fn segment(&self, group: &Group, is_current: bool) -> Segment {
        let first = &self.events[group.events.start];
        let are_all_named = group.names.len() as u64 == group.count;
        let label = match group.count {
            1 => first.label(&first.name),
            _ if are_all_named && group.names.len() <= MOST_NAMES => {
                first.label(&commas(group.names.clone()))
            }
            many => format!("{} × {}", first.sort, grouped(many)),
        };
        let about = match group.count {
            1 => format!("{label}: {}", first.detail()),
            _ => label.clone(),
        };
        let faulty = self.first_with_finding(&group.events);
        let is_alike = |event: &&Event| event.sort == first.sort;
        Segment {
            kind: first
                .launch()
                .map_or(SegmentKind::Other, |_| SegmentKind::Launches),
            label,
            about,
            is_current,
            has_finding: faulty.is_some(),
            leads_to: faulty.filter(is_alike).unwrap_or(first).place(),
        }
    }

    fn fold(&self, events: Range<usize>) -> Segment {
        let launch = self.index_of_launch(self.launches_before(events.start));
        let first = launch
            .filter(|it| events.contains(it))
            .unwrap_or(events.start);
        let faulty = self.first_with_finding(&events);
        Segment {
            kind: SegmentKind::Fold,
            label: format!("{} more", grouped(events.len() as u64)),
            about: "The scale Program lists them all".into(),
            is_current: false,
            has_finding: faulty.is_some(),
            leads_to: faulty.unwrap_or(&self.events[first]).place(),
        }
    }

    /// A page of the list, as seen from `stand`.
    pub fn notes(&self, first: usize, stand: &Stand, sources: &Sources) -> Vec<EventNote> {
        let current = self.index_at(stand, sources);
        let mut notes = Vec::new();
        for (index, event) in self.events.iter().enumerate().skip(first).take(LISTED) {
            notes.push(EventNote {
                line: sources.line_of(event.entry.span.start),
                label: event.label(&event.name),
                detail: event.detail(),
                is_launch: event.launch().is_some(),
                has_happened: event.entry.step < stand.steps,
                is_current: current == Some(index),
                has_finding: self.with_findings.contains(&index),
                leads_to: event.place(),
            });
        }
        notes
    }
}
