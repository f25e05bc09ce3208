//! A lesson's first page in small: what leads it at the end of its run, without the words.

use super::views::whole_run;
use crate::diagnostic::Result;
use crate::figure::access::AccessView;
use crate::figure::buffers::{Anchors, MemoryView};
use crate::figure::frame::{Form, Frame, Point, Shape};
use crate::figure::layout::race::{self, Tracks};
use crate::figure::layout::{Columns, memory, picture, slots};
use crate::figure::palette::Colour;
use crate::figure::speed::streams::Schedule;
use crate::figure::stage::{Choices, RaceStanding, RaceViews, WarpViews};
use crate::figure::study::{self, Body, Focus};
use crate::figure::style::Style;
use crate::figure::{Panel, Part};
use crate::host::gpu::Deed;
use crate::host::{Process, ProgramFinding};
use crate::lessons::{self, Lesson, Page, Show, Visit};
use crate::scenario::{Scenario, sliced};
use crate::trace::{Goal, Moment};
use std::sync::Arc;

pub const SIZE: Point = (88.0, 54.0);
/// It is laid out at this size, and then shrunk.
const FULL: Point = (700.0, 360.0);
/// A drawing with fewer is mostly text.
const FEWEST_SHAPES: usize = 8;

pub async fn thumbnail(lesson: &Arc<Lesson>) -> Result<Frame> {
    let visit = Visit::first_page(lesson);
    let scenario = visit.scenario()?;
    let page = visit.page();
    let frame = match page.opens_on {
        _ if scenario.main => {
            let process = scenario.finished_process().await?;
            let schedule = Schedule::of(&process.gpu().timeline().entries, scenario.gpu());
            match schedule.draw(u64::MAX, false) {
                Some(drawing) if schedule.has_own_streams() => picture::stretched(&drawing, FULL),
                _ => of_program(&process),
            }
        }
        Show::Race | Show::Chart => of_race(&scenario, &visit).await?,
        Show::Warp | Show::Study | Show::Speed => {
            let moment = at_end(&scenario, page).await?;
            let drawing = (page.opens_on == Show::Study).then(|| of_study(&scenario, &moment));
            match drawing.flatten() {
                Some(drawing) => drawing,
                None => of_warp(&scenario, &moment, page).await,
            }
        }
    };
    Ok(shrunk(frame))
}

async fn at_end(scenario: &Scenario, page: &Page) -> Result<Moment> {
    let trace = scenario.trace(page.follows.warp, Goal::Start).await?;
    Ok(sliced::moment(&trace, trace.end.steps, None).await)
}

/// Its timeline as a staircase from `main`'s start to its end, with the events at fault marked.
fn of_program(process: &Process) -> Frame {
    let mut frame = Frame::new(FULL.0, FULL.1);
    let mut corner = (40.0, 36.0);
    let host = Style::Bar(Colour::Rule);
    frame.add(host, Form::sized_box((0.0, 0.0), 40.0, 30.0));
    for entry in &process.gpu().timeline().entries {
        let is_faulty = |finding: &ProgramFinding| finding.host_span == entry.span;
        let is_launch = matches!(entry.deed, Deed::Launch(_) | Deed::RefusedLaunch { .. });
        let colour = match is_launch {
            _ if process.findings().iter().any(is_faulty) => Colour::Warning,
            true => Colour::Together,
            false => Colour::Edge,
        };
        let width = if is_launch { 120.0 } else { 40.0 };
        frame.add(Style::Bar(colour), Form::sized_box(corner, width, 30.0));
        corner = (corner.0 + width, corner.1 + 36.0);
    }
    frame.add(host, Form::sized_box(corner, 40.0, 30.0));
    frame
}

async fn of_race(scenario: &Scenario, visit: &Visit) -> Result<Frame> {
    let entries =
        lessons::race::entries(scenario, Some(visit), &[], &|rival| rival.scenario().ok());
    let mut moments = Vec::new();
    for entry in &entries {
        moments.push(at_end(&entry.scenario, visit.page()).await?);
    }
    let mut standings = Vec::new();
    let mut last = 0;
    for (entry, moment) in entries.iter().zip(&moments) {
        last = last.max(moment.tally.cycles);
        standings.push(RaceStanding {
            label: &entry.label,
            moment,
            pictures: &[],
        });
    }
    let views = RaceViews::new(&standings, last, whole_run(last), false);
    Ok(race::slots(
        &views,
        &Tracks::new(FULL.0, entries.len()),
        race::row_height(&views, FULL.1),
    ))
}

fn of_study(scenario: &Scenario, moment: &Moment) -> Option<Frame> {
    let subject = study::Subject::new(moment.trace.outcome.job.clone());
    let sheet =
        study::StudySheet::new(&subject, scenario.study.as_ref()?, Focus::default()).ok()?;
    let columns = Columns::new(FULL.0, 32, false);
    for section in sheet.sections {
        if let Body::Drawing(drawing) = section.body {
            let frame = shrunk(picture::part(&Part::Drawing(drawing), &columns, 1.0));
            if frame.shapes.len() >= FEWEST_SHAPES {
                return Some(frame);
            }
        }
    }
    None
}

async fn of_warp(scenario: &Scenario, moment: &Moment, page: &Page) -> Frame {
    let right = scenario.right_results(moment.trace.job()).await;
    let choices = Choices {
        pictures: &scenario.pictures,
        right: right.as_ref(),
        watched: &[],
        extent: whole_run(moment.tally.cycles),
        is_veiled: false,
    };
    let views = WarpViews::new(moment, &choices);
    let columns = Columns::new(FULL.0, views.lanes, false);
    let buffers = MemoryView::new(moment, &page.memory.clone(), &mut Anchors::default(), false);
    if page.lead == Panel::Access
        && let Some(drawing) = AccessView::new(moment, false).drawing
    {
        return picture::stretched(&drawing, FULL);
    }
    match (page.lead, &views.picture, buffers) {
        (Panel::Picture, Some(shown), _) => {
            let mut frame = Frame::new(FULL.0, 0.0);
            for part in &shown.parts {
                frame.append(picture::part(part, &columns, 1.0));
            }
            frame
        }
        (Panel::Memory, _, Some(buffers)) => memory::memory(&buffers, &columns, FULL.1),
        _ => slots::heatmap(
            &views.slots,
            &columns,
            FULL.1 / views.slots.len().max(1) as f64,
        ),
    }
}

/// The shapes fill [`SIZE`].
fn shrunk(frame: Frame) -> Frame {
    let mut small = Frame::new(SIZE.0, SIZE.1);
    let mut points = Vec::new();
    keep_shapes(frame.shapes, &mut small.shapes, &mut points);
    let mut least = (f64::MAX, f64::MAX);
    let mut most = (f64::MIN, f64::MIN);
    for (x, y) in points {
        least = (least.0.min(x), least.1.min(y));
        most = (most.0.max(x), most.1.max(y));
    }
    let scale = (
        SIZE.0 / (most.0 - least.0).max(1.0),
        SIZE.1 / (most.1 - least.1).max(1.0),
    );
    for shape in &mut small.shapes {
        shape.transform(scale, (-least.0 * scale.0, -least.1 * scale.1));
    }
    small
}

/// Text, dots and the lines around cells do not shrink, and so are left out.
fn keep_shapes(shapes: Vec<Shape>, kept: &mut Vec<Shape>, points: &mut Vec<Point>) {
    for shape in shapes {
        match shape.form {
            _ if matches!(shape.style, Style::Gap | Style::Current) => continue,
            Form::Text(_) | Form::Dot(_) => continue,
            Form::Arriving { shapes, .. } => {
                keep_shapes(shapes, kept, points);
                continue;
            }
            Form::Box(from, to) | Form::Line(from, to) => points.extend([from, to]),
            Form::Pixels(ref pixels) => points.extend([pixels.from, pixels.to]),
            Form::Path(ref corners) | Form::Area(ref corners) => points.extend(corners),
        }
        kept.push(shape);
    }
}
