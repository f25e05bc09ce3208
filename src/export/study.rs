//! Lays an analysis of the kernel out on a sheet.

use super::sheet::{MARGIN, Sheet, WIDTH, label};
use crate::diagnostic::Result;
use crate::figure::study::{self, Body, Focus, Subject, Table, Text};
use crate::scenario::Scenario;

/// Its sentence, its drawings and its tables.
pub fn draw(sheet: &mut Sheet, scenario: &Scenario) -> Result<()> {
    let subject = Subject::new(scenario.proposed_job()?);
    let drawn = study::Sheet::new(
        &subject,
        &scenario.study.clone().unwrap_or_default(),
        Focus::default(),
    )?;
    sheet.sentence(&drawn.headline, &drawn.detail);
    for section in &drawn.sections {
        sheet.heading(section.title);
        match &section.body {
            Body::Table(table) => draw_table(sheet, table),
            Body::Drawing(drawing) => {
                let height = drawing.height * 21.0;
                let frame = [
                    ("x", MARGIN),
                    ("y", sheet.y),
                    ("width", WIDTH - 2.0 * MARGIN),
                    ("height", height),
                ];
                sheet
                    .body
                    .push(drawing.svg().at(&frame).set("overflow", "visible"));
                sheet.y += height + 8.0;
            }
        }
    }
    Ok(())
}

fn draw_table(sheet: &mut Sheet, table: &Table) {
    let plain = |text: &Text| {
        text.iter()
            .map(|(_, part)| part.replace('`', ""))
            .collect::<String>()
    };
    let head = table.head.iter().map(|&name| name.to_string()).collect();
    let lines = table
        .lines
        .iter()
        .map(|line| line.cells.iter().map(plain).collect());
    let rows: Vec<Vec<String>> = [head].into_iter().chain(lines).collect();
    // A row's last cell may span the columns after it, so it widens none.
    let width = |column: usize| {
        let lengths = rows
            .iter()
            .filter(|row| column + 1 < row.len())
            .map(|row| row[column].chars().count());
        7.0 * lengths.max().unwrap_or(0) as f64 + 24.0
    };
    let widths: Vec<f64> = (0..table.head.len()).map(width).collect();
    for (index, row) in rows.iter().enumerate() {
        let mut x = MARGIN;
        for (text, width) in row.iter().zip(&widths) {
            sheet.body.push(label(
                x,
                sheet.y + 8.0,
                12.0,
                if index == 0 {
                    "var(--muted)"
                } else {
                    "var(--ink)"
                },
                text,
            ));
            x += width;
        }
        sheet.y += 18.0;
    }
}
