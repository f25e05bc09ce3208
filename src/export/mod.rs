//! What leaves Warpscope as a file: pictures, printable pages and tables. All are made from a link, so
//! the page and the command give the same. Knows nothing of the browser.

pub mod csv;
mod paint;
pub mod print;
pub mod qr;
mod sheet;
mod study;
mod views;
pub mod worksheet;

pub use paint::Theme;

use crate::diagnostic::{Result, bail};
use crate::figure::markup::Tag;
use crate::figure::{Panel, race};
use crate::lessons::sweep::Cycles;
use crate::lessons::{self, Show, Visit, edits::Edits};
use crate::scenario::link::Link;
use crate::scenario::{Scenario, sliced};
use crate::trace::{Clock, Goal, Trace};
use sheet::Sheet;
use std::rc::Rc;

/// What to draw of a link.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    /// Nothing for all that the stage shows.
    pub panel: Option<Panel>,
    /// In place of the link's own position. In a race, a cycle.
    pub step: Option<u64>,
    pub theme: Theme,
}

/// A link, opened.
struct Subject<'a> {
    link: &'a Link,
    scenario: Scenario,
    visit: Option<Visit>,
}

impl<'a> Subject<'a> {
    fn open(link: &'a Link) -> Result<Self> {
        lessons::open(link).map(|(scenario, visit)| Self {
            link,
            scenario,
            visit,
        })
    }

    fn place(&self) -> Goal {
        self.link.view.at.map_or(Goal::Start, Goal::Bookmark)
    }

    async fn trace(&self) -> Result<Rc<Trace>> {
        self.scenario.trace(self.link.view.warp, self.place()).await
    }

    /// Another setting of the lesson, with the link's edits in it.
    fn edited(&self, other: &Visit) -> Result<Scenario> {
        let mut edits = Edits::of_link(self.link, self.visit.as_ref());
        self.visit
            .iter()
            .flat_map(Visit::scenario)
            .for_each(|built| edits.remember(&built, &self.scenario));
        Ok(edits.apply_to(&other.scenario()?).scenario)
    }

    async fn race(&self, cycle: Option<u64>, sheet: &mut Sheet) -> Result<()> {
        let view = &self.link.view;
        let entries = lessons::race::entries(
            &self.scenario,
            self.visit.as_ref(),
            &view.pinned,
            &|rival| self.edited(rival).ok(),
        );
        let (mut runs, mut linked) = (Vec::new(), 0);
        for (index, entry) in entries.iter().enumerate() {
            let holds_place = view.run.map_or(entry.is_own, |run| run == index);
            let trace = entry
                .scenario
                .trace(
                    view.warp,
                    if holds_place {
                        self.place()
                    } else {
                        Goal::Start
                    },
                )
                .await?;
            linked = linked.max(trace.reader().after(Clock::Steps, trace.goal_step).0.cycles);
            runs.push((entry.label.as_str(), trace));
        }
        let runs: Vec<(&str, &Trace)> = runs
            .iter()
            .map(|(label, trace)| (*label, &**trace))
            .collect();
        let last = runs.iter().map(|run| run.1.end.cycles).max().unwrap_or(0);
        let (headline, detail) = race::account(&runs, cycle.unwrap_or(linked).min(last));
        sheet.sentence(&headline, &detail);
        views::race(sheet, &runs, cycle.unwrap_or(linked).min(last), last);
        Ok(())
    }

    async fn charts(&self, visit: &Visit, sheet: &mut Sheet) -> Result<()> {
        let mut plots = Vec::new();
        for sweep in visit.page().sweeps {
            let mut known = Vec::new();
            for point in sweep.points(visit) {
                known.push((Cycles::of(&self.edited(&point)?).await, point));
            }
            let chart = sweep.chart(visit, &|point| {
                known.iter().find(|known| known.1 == *point)?.0
            });
            plots.push((sweep.title, sweep.plot(&chart, visit, false)));
        }
        views::charts(sheet, visit.rivals(), plots);
        Ok(())
    }
}

/// One SVG, which needs no style sheet.
pub async fn figure(link: &Link, choice: Choice) -> Result<Tag> {
    let (subject, mut sheet) = (Subject::open(link)?, Sheet::new());
    let show = choice
        .panel
        .map_or(Show::of(&link.view, subject.visit.as_ref()), |_| Show::Warp);
    match (show, &subject.visit) {
        (Show::Race, _) => subject.race(choice.step, &mut sheet).await?,
        (Show::Chart, Some(visit)) => subject.charts(visit, &mut sheet).await?,
        (Show::Study, _) => study::draw(&mut sheet, &subject.scenario)?,
        _ => {
            let trace = subject.trace().await?;
            let moment = sliced::moment(&trace, choice.step.unwrap_or(trace.goal_step), None).await;
            if choice.panel == Some(Panel::Picture) && subject.scenario.pictures.is_empty() {
                bail!(None, "this scenario has no picture of its own"; "choose `lanes`, `ballots`, `stack` or `heatmap`");
            }
            views::one_warp(&mut sheet, &subject, &moment, choice.panel);
        }
    }
    Ok(sheet.finish(
        subject.scenario.title.as_deref().unwrap_or("Warpscope"),
        choice.theme,
    ))
}
