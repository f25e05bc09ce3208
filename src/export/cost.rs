//! Puts the estimate of a link's launch on a sheet.

use super::ExportSubject;
use super::sheet::{Sheet, WIDTH};
use crate::diagnostic::Result;
use crate::figure::Panel;
use crate::figure::cost::{CostView, provenance};
use crate::figure::layout::cost::{COMPACT_HEIGHT, Size, cost};
use crate::figure::style::Style;
use crate::scenario::costing::{CostEntry, CostRequest, Profiles};
use crate::scenario::link::ProgramPlace;

const TEXT: f64 = 13.0;

impl ExportSubject<'_> {
    /// Adds it if it is the `only` panel that is wanted, or else if the link shows it.
    pub(super) async fn add_cost(&self, sheet: &mut Sheet, only: Option<Panel>) -> Result<()> {
        let view = &self.link.view;
        let page = self.visit.as_ref().map(|visit| visit.page());
        let lead = only.or(view.leading()).or(page.map(|page| page.lead));
        let of_page = page.map(|page| page.shows_cost);
        let is_shown = view.estimate.is_shown(lead, of_page, &self.scenario);
        if !only.map_or(is_shown && !view.hides(Panel::Cost), |it| it == Panel::Cost) {
            return Ok(());
        }
        let size = match lead {
            Some(Panel::Cost) => Size::Large,
            _ => Size::Compact(COMPACT_HEIGHT),
        };
        match self.cost_request().await?.view(&Profiles::default()).await {
            Ok(view) => draw(sheet, &view, size),
            Err(error) if only.is_some() => return Err(error),
            Err(error) => {
                sheet.heading(Panel::Cost.title());
                sheet.paragraph(Style::Remark, TEXT, &error.message);
            }
        }
        Ok(())
    }

    async fn cost_request(&self) -> Result<CostRequest> {
        let view = &self.link.view;
        let mut racers = self.entries();
        racers.sort_by_key(|entry| !entry.is_own);
        let mut entries = Vec::new();
        for entry in racers {
            entries.push(CostEntry {
                job: self.job_of(&entry.scenario).await?,
                label: entry.label,
                scenario: entry.scenario,
            });
        }
        let launch = match view.program {
            Some(ProgramPlace::Launch(launch)) => launch,
            _ => entries[0].job.nearest_warp(view.warp).launch,
        };
        Ok(CostRequest {
            entries,
            launch,
            against: view.estimate.against.clone(),
        })
    }
}

fn draw(sheet: &mut Sheet, view: &CostView, size: Size) {
    sheet.heading(&format!(
        "{}, {}",
        Panel::Cost.title(),
        provenance(view.gpu)
    ));
    sheet.add(cost(view, WIDTH, size));
    if size != Size::Large {
        return;
    }
    for note in view.comparisons() {
        sheet.gap(6.0);
        sheet.paragraph(Style::Title, TEXT, &note.verdict);
        let told = format!("{} {}", note.reasons, note.results);
        sheet.paragraph(Style::Plain, TEXT, &told);
    }
    if !view.advice.is_empty() {
        sheet.heading("Advice");
    }
    for note in &view.advice {
        let told = format!("{}. {}", note.title, note.text);
        sheet.paragraph(Style::Plain, TEXT, &told);
    }
    if view.listed_lines().next().is_some() {
        sheet.heading("Costliest lines");
    }
    for cost in view.listed_lines() {
        let told = format!("{}%, line {}: {}", cost.percent, cost.line, cost.code);
        sheet.paragraph(Style::Value, TEXT - 1.0, &told);
    }
}
