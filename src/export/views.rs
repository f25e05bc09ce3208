//! Puts the stage's views on a sheet, one under the other.

use super::ExportSubject;
use super::sheet::{Sheet, WIDTH};
use crate::figure::access::AccessView;
use crate::figure::buffers::{self, Anchors, MemoryView};
use crate::figure::chart::{self, ChartKey, Plot};
use crate::figure::frame::{Anchor, Frame, text_width};
use crate::figure::heatmap::Extent;
use crate::figure::layout::contest;
use crate::figure::layout::race::{self, Tracks};
use crate::figure::layout::row::{RowKind, row};
use crate::figure::layout::{Columns, block, grid, memory, picture, slots};
use crate::figure::speed::contest::Contest;
use crate::figure::stage::{Choices, RaceViews, WarpViews};
use crate::figure::style::Style;
use crate::figure::wanted::RightResults;
use crate::figure::{Panel, Part, Row, lanes};
use crate::trace::Account;
use crate::trace::Moment;

const HEATMAP_ROWS: u64 = 48;
/// What a view gets when it leads the figure, and when it does not.
const LARGE: f64 = 480.0;
const COMPACT: f64 = 128.0;

/// All of a run that takes so many cycles.
pub fn whole_run(cycles: u64) -> Extent {
    Extent::new(HEATMAP_ROWS, u64::MAX, cycles)
}

/// One panel or else, under the step's sentence, all that the link does not hide.
pub fn one_warp(
    sheet: &mut Sheet,
    subject: &ExportSubject,
    moment: &Moment,
    right: Option<&RightResults>,
    only: Option<Panel>,
) {
    let view = &subject.link.view;
    let of_page = || {
        subject
            .visit
            .as_ref()
            .map(|visit| visit.page().watch.clone())
    };
    let choices = Choices {
        pictures: &subject.scenario.pictures,
        right,
        watched: &lanes::watched(&moment.trace, view.watch.clone().or_else(of_page)),
        extent: whole_run(moment.trace.end.cycles),
        is_veiled: false,
    };
    let mut views = WarpViews::new(moment, &choices);
    let lead = only
        .or(view.leading())
        .or(subject.visit.as_ref().map(|visit| visit.page().lead));
    let usual = || (lead == Some(Panel::Memory)).then(|| buffers::usual(&moment.trace));
    let staged = view.memory.clone().or_else(usual).unwrap_or_default();
    views.memory = MemoryView::new(moment, &staged, &mut Anchors::default(), false);
    views.access = (lead == Some(Panel::Access)).then(|| AccessView::new(moment, false));
    let columns = Columns::new(WIDTH, views.lanes, false);
    if only.is_none() {
        sheet.account(&views.account);
    }
    let mut numbers = Some(lanes::numbers(views.lanes));
    for panel in Panel::STAGE {
        let is_wanted = only.map_or(!view.hides(panel), |only| only == panel);
        let leads = lead == Some(panel);
        let has_content = match panel {
            Panel::Picture => !choices.pictures.is_empty(),
            Panel::Memory => leads || views.memory.is_some(),
            Panel::Grid => leads || views.blocks.block_count() > 1,
            Panel::Block => leads || views.block.warps.len() > 1,
            Panel::Access => leads,
            Panel::Cost => false,
            _ => true,
        };
        if !is_wanted || !has_content {
            continue;
        }
        sheet.heading(match panel {
            Panel::Block => &views.block.title,
            Panel::Stack if views.has_groups => crate::figure::groups::TITLE,
            _ => panel.title(),
        });
        if !matches!(
            panel,
            Panel::Access | Panel::Memory | Panel::Grid | Panel::Block
        ) {
            add_rows(sheet, numbers.take().as_slice(), RowKind::Numbers, &columns);
        }
        add_panel(
            sheet,
            panel,
            &views,
            &columns,
            if leads { LARGE } else { COMPACT },
        );
    }
}

fn add_rows(sheet: &mut Sheet, rows: &[Row], kind: RowKind, columns: &Columns) {
    for shown in rows {
        sheet.add(row(shown, kind, columns));
    }
}

fn add_panel(sheet: &mut Sheet, panel: Panel, views: &WarpViews, columns: &Columns, room: f64) {
    match panel {
        Panel::Picture => add_picture(sheet, views, columns),
        Panel::Lanes => {
            sheet.add(row(&views.grid, RowKind::Lanes, columns));
            add_rows(sheet, &views.watched, RowKind::Watched, columns);
        }
        Panel::Ballots => add_rows(sheet, &views.ballots.rows, RowKind::Ballot, columns),
        Panel::Stack => add_rows(sheet, &views.stack, RowKind::StackEntry, columns),
        Panel::Heatmap => {
            let height =
                slots::row_height(views.slots.len(), 320.0, false).clamp(slots::LOWEST_ROW, 32.0);
            sheet.add(slots::heatmap(&views.slots, columns, height));
            sheet.gap(4.0);
            sheet.add(row(&views.idle_totals, RowKind::Totals, columns));
        }
        Panel::Memory => match &views.memory {
            Some(view) => sheet.add(memory::memory(view, columns, room.max(2.0 * COMPACT))),
            None => sheet.paragraph(Style::Remark, 13.0, "There is no buffer to show."),
        },
        Panel::Grid => sheet.add(grid::grid(&views.blocks, columns, room)),
        Panel::Block => sheet.add(block::block(&views.block, columns, room)),
        Panel::Access => add_access(sheet, views, columns),
        Panel::Text | Panel::Kernel | Panel::Controls | Panel::Cost => {}
    }
}

fn add_access(sheet: &mut Sheet, views: &WarpViews, columns: &Columns) {
    let Some(access) = &views.access else { return };
    let told = format!("{} {}", access.headline, access.detail);
    sheet.paragraph(Style::Plain, 13.0, &told);
    sheet.gap(6.0);
    if let Some(drawing) = access.drawing.clone() {
        sheet.add(picture::part(&Part::Drawing(drawing), columns, 0.4));
    }
}

fn add_picture(sheet: &mut Sheet, views: &WarpViews, columns: &Columns) {
    for queues in &views.queues {
        match queues {
            Ok(drawn) => add_rows(sheet, &drawn.rows, RowKind::Queue, columns),
            Err(error) => sheet.paragraph(Style::Remark, 13.0, &error.message),
        }
    }
    for part in views.picture.iter().flat_map(|picture| &picture.parts) {
        match part {
            Part::Problem(error) => sheet.paragraph(Style::Remark, 13.0, &error.message),
            _ => sheet.add(picture::part(part, columns, 0.3)),
        }
    }
}

pub fn race(sheet: &mut Sheet, views: &RaceViews) {
    let tracks = Tracks::new(WIDTH, views.runs.len());
    let add_line = |sheet: &mut Sheet, name: &str, style: Style, values: Vec<&str>| {
        let mut texts = vec![(Style::Remark, Anchor::Start, 0.0, name)];
        for (run, value) in values.into_iter().enumerate() {
            texts.push((style, Anchor::Middle, tracks.middle_of(run), value));
        }
        sheet.line(13.0, &texts);
    };
    sheet.account(&views.account);
    sheet.gap(8.0);
    add_line(
        sheet,
        "",
        Style::Title,
        views.runs.iter().map(|run| run.label.as_str()).collect(),
    );
    sheet.add(race::queues(views, &tracks));
    let row_height = race::row_height(views, 400.0);
    let mut slots = race::slots(views, &tracks, row_height);
    slots.place((0.0, 0.0), race::cursor(views, &tracks, row_height));
    sheet.add(slots);
    for score in &views.scores {
        let style = if score.is_stressed {
            Style::Title
        } else {
            Style::Plain
        };
        add_line(
            sheet,
            &score.name,
            style,
            score.values.iter().map(String::as_str).collect(),
        );
    }
}

pub fn contest(sheet: &mut Sheet, account: &Account, contest: &Contest) {
    const ROW_HEIGHT: f64 = 180.0;
    sheet.account(account);
    for contestant in &contest.contestants {
        sheet.gap(16.0);
        sheet.add(contest::row(contest, contestant, WIDTH, ROW_HEIGHT));
    }
    sheet.paragraph(Style::Remark, 12.0, &contest.footnote());
}

pub fn charts(sheet: &mut Sheet, key: &ChartKey, plots: Vec<Plot>) {
    if !key.rivals.is_empty() {
        let mut legend = Frame::new(WIDTH, 28.0);
        let mut left = 0.0;
        for (sample, meaning) in chart::legend(key) {
            let words = left + sample.width + 5.0;
            legend.place((left, 2.0), sample);
            legend.add_text(Style::Plain, (words, 9.0), Anchor::Start, 12.0, &meaning);
            left = words + text_width(&meaning, Style::Plain, 12.0) + 12.0;
        }
        sheet.add(legend);
    }
    let pitch = WIDTH / plots.len() as f64;
    let mut abreast = Frame::new(WIDTH, chart::HEIGHT + 28.0);
    for (index, plot) in plots.into_iter().enumerate() {
        let left = pitch * index as f64 + (pitch - chart::WIDTH) / 2.0;
        abreast.add_text(Style::Title, (left, 10.0), Anchor::Start, 15.0, &plot.title);
        abreast.place((left, 28.0), plot.frame);
    }
    sheet.add(abreast);
}
