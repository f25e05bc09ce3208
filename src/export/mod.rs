//! What leaves Warpscope as a file: pictures, printable pages and tables. All are made from a link, so
//! the page and the command give the same. Knows nothing of the browser.

mod cost;
pub mod csv;
pub mod embed;
#[cfg(feature = "cli")]
pub mod gradescope;
mod markup;
pub mod print;
pub mod qr;
mod sheet;
mod study;
mod svg;
pub mod thumbnail;
mod views;
pub mod worksheet;

use crate::diagnostic::{Result, bail};
use crate::figure::Panel;
use crate::figure::palette::Theme;
use crate::figure::stage::{RaceStanding, RaceViews};
use crate::lessons::race::RaceEntry;
use crate::lessons::speed;
use crate::lessons::sweep::{Cycles, scenario_at};
use crate::lessons::{self, Show, Visit, edits::Edits};
use crate::machine::Job;
use crate::scenario::link::{Link, ProgramPlace};
use crate::scenario::{Scenario, sliced};
use crate::trace::{Clock, Goal, Trace};
use markup::Tag;
use serde::{Deserialize, Serialize};
use sheet::Sheet;
use std::rc::Rc;

/// What to draw of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// Nothing for all that the stage shows.
    pub panel: Option<Panel>,
    /// In place of the link's own position. In a race, a cycle.
    pub step: Option<u64>,
    pub theme: Theme,
}

/// A link, opened.
struct ExportSubject<'a> {
    link: &'a Link,
    scenario: Scenario,
    visit: Option<Visit>,
}

impl<'a> ExportSubject<'a> {
    fn open(link: &'a Link) -> Result<Self> {
        lessons::open(link).map(|(scenario, visit)| Self {
            link,
            scenario,
            visit,
        })
    }

    fn place(&self) -> Goal {
        match (self.link.view.at, self.link.view.program) {
            (Some(at), None | Some(ProgramPlace::Launch(_))) => Goal::Bookmark(at),
            _ => Goal::Start,
        }
    }

    /// Of a program, the link's launch, or else its first.
    async fn job_of(&self, scenario: &Scenario) -> Result<Rc<Job>> {
        let launch = match self.link.view.program {
            Some(ProgramPlace::Launch(launch)) => launch,
            _ => 0,
        };
        scenario.job_to_step(launch).await
    }

    async fn trace(&self) -> Result<Rc<Trace>> {
        let job = self.job_of(&self.scenario).await?;
        let view = &self.link.view;
        let of_page = self.visit.as_ref().map(|it| it.page().place_for(view).0);
        Ok(sliced::whole_trace(job, of_page.unwrap_or(view.warp), self.place()).await)
    }

    fn edits(&self) -> Result<Edits> {
        match &self.visit {
            Some(visit) => Edits::with_open(self.link, visit, &self.scenario),
            None => Ok(Edits::default()),
        }
    }

    /// Another setting of the lesson, with the link's edits in it.
    fn edited(&self, other: &Visit) -> Result<Scenario> {
        Ok(self.edits()?.apply_to(&other.scenario()?).scenario)
    }

    fn entries(&self) -> Vec<RaceEntry> {
        let edited = |rival: &Visit| self.edited(rival).ok();
        let pinned = &self.link.view.pinned;
        lessons::race::entries(&self.scenario, self.visit.as_ref(), pinned, &edited)
    }

    async fn race(&self, cycle: Option<u64>, sheet: &mut Sheet) -> Result<()> {
        let view = &self.link.view;
        let entries = self.entries();
        let mut traces = Vec::new();
        let mut linked = 0;
        for (index, entry) in entries.iter().enumerate() {
            let holds_place = view.run.map_or(entry.is_own, |run| run == index);
            let goal = if holds_place {
                self.place()
            } else {
                Goal::Start
            };
            let job = self.job_of(&entry.scenario).await?;
            let trace = sliced::whole_trace(job, view.warp, goal).await;
            linked = linked.max(trace.reader().after(Clock::Steps, trace.goal_step).0.cycles);
            traces.push(trace);
        }
        let last = traces
            .iter()
            .map(|trace| trace.end.cycles)
            .max()
            .unwrap_or(0);
        let now = cycle.unwrap_or(linked).min(last);
        let mut moments = Vec::new();
        for trace in &traces {
            moments.push(sliced::moment(trace, trace.step_of_cycle(now), None).await);
        }
        let mut standings = Vec::new();
        for (entry, moment) in entries.iter().zip(&moments) {
            standings.push(RaceStanding {
                label: &entry.label,
                moment,
                pictures: &entry.scenario.pictures,
            });
        }
        views::race(
            sheet,
            &RaceViews::new(&standings, now, views::whole_run(last), false),
        );
        Ok(())
    }

    async fn charts(&self, visit: &Visit, sheet: &mut Sheet) -> Result<()> {
        let edits = self.edits()?;
        let mut plots = Vec::new();
        for sweep in &visit.page().sweeps {
            let mut known = Vec::new();
            for point in sweep.points(visit) {
                let scenario = scenario_at(&point, &self.scenario, &edits)?;
                known.push((Cycles::of(&scenario).await, point));
            }
            plots.push(sweep.plot(visit, &|point| {
                known.iter().find(|known| known.1 == *point)?.0
            }));
        }
        views::charts(sheet, &visit.chart_key(), plots);
        Ok(())
    }
}

/// One SVG, which needs no style sheet.
pub async fn figure(link: &Link, choice: Choice) -> Result<Tag> {
    let subject = ExportSubject::open(link)?;
    let mut sheet = Sheet::new();
    let show = choice
        .panel
        .map_or(Show::of(&link.view, subject.visit.as_ref()), |_| Show::Warp);
    match (show, &subject.visit) {
        (Show::Race, _) => {
            subject.race(choice.step, &mut sheet).await?;
            subject.add_cost(&mut sheet, None).await?
        }
        (Show::Chart, Some(visit)) => subject.charts(visit, &mut sheet).await?,
        (Show::Speed, Some(visit)) => {
            let edits = subject.edits()?;
            let contest = speed::contest(visit, &edits, &Default::default(), &|_| {}).await?;
            views::contest(&mut sheet, &speed::account(visit), &contest)
        }
        (Show::Study, _) => {
            let job = subject.job_of(&subject.scenario).await?;
            study::draw(&mut sheet, &subject.scenario, job, link.view.picks_study)?
        }
        _ => {
            let trace = subject.trace().await?;
            let moment = sliced::moment(&trace, choice.step.unwrap_or(trace.goal_step), None).await;
            if choice.panel == Some(Panel::Picture) && subject.scenario.pictures.is_empty() {
                bail!(None, "this scenario has no picture of its own"; "choose `memory`, `grid`, `block`, `lanes`, `ballots`, `stack` or `heatmap`");
            }
            let right = subject.scenario.right_results(trace.job()).await;
            views::one_warp(&mut sheet, &subject, &moment, right.as_ref(), choice.panel);
            subject.add_cost(&mut sheet, choice.panel).await?;
            if choice.panel.is_none() && !link.view.hides(Panel::Kernel) {
                let current = moment
                    .event
                    .map(|event| trace.job().program.at(event.pc).line);
                let file = current.unwrap_or_default().file;
                sheet.heading(file.path().unwrap_or(Panel::Kernel.title()));
                let text = subject.scenario.text_of(file).unwrap_or_default();
                sheet.source(text, current.map(|line| line.number));
            }
        }
    }
    Ok(sheet.finish(
        subject.scenario.title.as_deref().unwrap_or("Warpscope"),
        choice.theme,
    ))
}
