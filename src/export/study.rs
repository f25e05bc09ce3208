//! Puts an analysis of the kernel on a sheet.

use super::sheet::{Sheet, WIDTH};
use crate::diagnostic::Result;
use crate::figure::frame::{Anchor, text_width};
use crate::figure::layout::picture::stretched;
use crate::figure::study::{self, Body, Focus, InkedText, Subject, Table};
use crate::figure::style::Style;
use crate::machine::Job;
use crate::scenario::Scenario;
use std::rc::Rc;

/// What a row of a drawing's height takes.
const DRAWING_ROW: f64 = 21.0;

/// Its sentence, its drawings and its tables.
pub fn draw(sheet: &mut Sheet, scenario: &Scenario, job: Rc<Job>, picks_view: bool) -> Result<()> {
    let subject = Subject::new(job);
    let mut settings = scenario.study.clone().unwrap_or_default();
    if picks_view {
        settings = settings.or_costliest(&subject);
    }
    let drawn = study::StudySheet::new(&subject, &settings, Focus::default())?;
    sheet.account(&drawn.account());
    for section in &drawn.sections {
        sheet.heading(&section.title);
        match &section.body {
            Body::Table(table) => draw_table(sheet, table),
            Body::Drawing(drawing) => {
                sheet.add(stretched(drawing, (WIDTH, drawing.height * DRAWING_ROW)))
            }
        }
    }
    Ok(())
}

fn draw_table(sheet: &mut Sheet, table: &Table) {
    const SIZE: f64 = 12.0;
    let plain = |text: &InkedText| text.iter().map(|(_, part)| part.as_str()).collect();
    let mut rows: Vec<Vec<String>> = vec![table.head.clone()];
    rows.extend(
        table
            .lines
            .iter()
            .map(|line| line.cells.iter().map(plain).collect()),
    );
    let mut lefts = vec![0.0];
    for column in 0..table.head.len() {
        // A row's last cell may span the columns after it, so it widens none.
        let inner = rows.iter().filter(|row| column + 1 < row.len());
        let widest = inner
            .map(|row| text_width(&row[column], Style::Plain, SIZE))
            .fold(0.0, f64::max);
        lefts.push(lefts[column] + widest + 24.0);
    }
    for (index, row) in rows.iter().enumerate() {
        let style = if index == 0 {
            Style::Remark
        } else {
            Style::Plain
        };
        let cells = row
            .iter()
            .zip(&lefts)
            .map(|(text, &left)| (style, Anchor::Start, left, text.as_str()));
        sheet.line(SIZE, &cells.collect::<Vec<_>>());
    }
}
