//! The steps in which groups of lanes, scheduled apart, wait and take turns.

use super::{lanes, lanes_do};
use crate::ir::Op;
use crate::machine::{Standing, Wait};
use crate::trace::{Event, Moment};
use crate::words;

impl Moment {
    fn standing_of(&self, mask: u32) -> Option<Standing> {
        let mut standings = self.warp().standings().into_iter();
        standings.find(|standing| standing.lanes & mask != 0)
    }

    pub(super) fn wait(&self, event: Event) -> (String, String) {
        let awaited = self
            .standing_of(event.mask)
            .map_or(event.bits, |it| it.awaited);
        let detail = format!(
            "The mask of `{}` names {} more, which must first make such a call too.",
            self.program().excerpt(event.pc),
            awaited.count_ones()
        );
        let line = self.line(event.pc);
        (
            format!("{} at line {line}.", lanes_do(event.mask, "wait")),
            detail,
        )
    }

    pub(super) fn resumption(&self, event: Event) -> (String, String) {
        let going_on = format!("{} on with {}", lanes_do(event.mask, "go"), self.place());
        if event.mask == self.live() {
            return (
                "The lanes are one group again.".into(),
                format!("All {going_on}."),
            );
        }
        let Some(before) = self.standing_of(event.bits & !event.mask) else {
            return ("Another group runs.".into(), format!("{going_on}."));
        };
        let line = self.line(before.place);
        let reason = match before.wait {
            Some(Wait::Spin) => format!("{} way in the loop", lanes_do(before.lanes, "give")),
            Some(Wait::Join) => format!(
                "{} to rejoin after line {line}",
                lanes_do(before.lanes, "wait")
            ),
            Some(Wait::Turn) | None => format!("{} a turn later", lanes_do(before.lanes, "get")),
            _ => format!("{} at line {line}", lanes_do(before.lanes, "wait")),
        };
        (
            "Another group runs.".into(),
            format!("{reason}, and {going_on}."),
        )
    }

    pub(super) fn release(&self, event: Event) -> (String, String) {
        let trouble = match self.standing_of(event.bits).and_then(|it| it.wait) {
            Some(Wait::Spin) => "spin",
            _ => "wait",
        };
        let detail = format!(
            "The {} that should have come to line {} {} elsewhere, so the convergence barrier \
             opens. A stack cannot do this.",
            lanes(event.bits),
            self.line(event.pc),
            words::verb_for(event.bits, trouble)
        );
        (format!("{} on alone.", lanes_do(event.mask, "go")), detail)
    }

    /// What an instruction has done besides its own work, if it has left its lanes parked.
    pub(super) fn aside_on_groups(&self, event: Event) -> String {
        let Some(op) = self.op().filter(|_| self.is_independent()) else {
            return String::new();
        };
        let standings = self.warp().standings();
        let own = Vec::from_iter(standings.iter().filter(|it| it.lanes & event.mask != 0));
        match (op, &own[..]) {
            (Op::Repeat { .. }, [group]) if group.wait == Some(Wait::Spin) => {
                " They keep reading while others wait, so they give way.".into()
            }
            (_, [_, _, ..]) if own.iter().all(|group| group.wait == Some(Wait::Turn)) => {
                format!(" The calls of {} groups meet here, as one.", own.len())
            }
            _ => String::new(),
        }
    }
}
