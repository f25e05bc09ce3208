//! Pages to print, as HTML that needs no other file.

use super::markup::{Tag, tag};
use super::sheet::Sheet;
use super::{ExportSubject, views};
use crate::diagnostic::{Limit, Result, bail};
use crate::figure::palette::Theme;
use crate::scenario::link::Link;
use crate::scenario::sliced;
use crate::words::grouped;
use std::ops::RangeInclusive;

const MOST_PAGES: u64 = 100;

pub(super) fn document(title: &str, pages: Vec<Tag>) -> String {
    let body = tag("body").each(pages);
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         {}<style>{}</style></head>{body}</html>\n",
        tag("title").text(title),
        include_str!("print.css")
    )
}

/// The kernel, and then a page for each step. The range is cut to the run.
pub async fn steps(link: &Link, steps: RangeInclusive<u64>) -> Result<String> {
    let subject = ExportSubject::open(link)?;
    let trace = subject.trace().await?;
    let first = *steps.start();
    let last = (*steps.end()).min(trace.end.steps);
    if first > last {
        bail!(None, "there is no step in that range";
            "the run goes from step 0 to step {}", grouped(trace.end.steps));
    }
    if last - first >= MOST_PAGES {
        bail!(Limit::Pages => None, "{} steps are over the limit of {MOST_PAGES} pages",
            grouped(last - first + 1);
            "choose a shorter range");
    }
    let title = subject.scenario.title.as_deref().unwrap_or("Warpscope");
    let program = &trace.job().program;
    let mut listings = tag("section").child(tag("h1").text(title));
    for file in program.sources.files() {
        if let Some(path) = file.name.path() {
            if program.code.iter().all(|it| it.line.file != file.name) {
                continue;
            }
            listings = listings.child(tag("h2").text(path));
        }
        let listing: String = (1..)
            .zip(file.text.lines())
            .map(|(number, line): (u32, _)| format!("{number:>3}  {line}\n"))
            .collect();
        listings = listings.child(tag("pre").text(&listing));
    }
    let mut pages = vec![listings];
    let right = subject.scenario.right_results(trace.job()).await;
    let mut near = None;
    for step in first..=last {
        let moment = sliced::moment(&trace, step, near.as_ref()).await;
        let mut sheet = Sheet::new();
        views::one_warp(&mut sheet, &subject, &moment, right.as_ref(), None);
        let heading = format!(
            "{title}: step {}, cycle {}",
            grouped(step),
            grouped(moment.tally.cycles)
        );
        let line = moment.event.and_then(|event| {
            let line = program.at(event.pc).line;
            let (_, text) = program.sources.line(line)?;
            Some(format!("{:>3}  {text}", line.compact()))
        });
        let page = tag("section")
            .child(tag("h2").text(&heading))
            .child(tag("pre").text(&line.unwrap_or_default()));
        pages.push(page.child(sheet.finish(&heading, Theme::default())));
        near = Some(moment);
        sliced::pause().await;
    }
    Ok(document(title, pages))
}
