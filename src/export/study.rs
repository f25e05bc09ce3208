//! Lays an analysis of the kernel out on a sheet.

use super::sheet::{MARGIN, Sheet, WIDTH};
use crate::diagnostic::Result;
use crate::figure::study::{self, Focus, Subject};
use crate::scenario::Scenario;
use std::rc::Rc;

/// Its sentence and its drawings.
pub fn draw(sheet: &mut Sheet, scenario: &Scenario) -> Result<()> {
    let proposal = scenario.propose(true)?;
    let subject = Subject::new(Rc::new(proposal.scenario.job(proposal.program)?));
    let drawn = study::Sheet::new(&subject, &scenario.study.clone().unwrap_or_default(), Focus::default())?;
    sheet.sentence(&drawn.headline, &drawn.detail);
    for drawing in drawn.drawings() {
        sheet.heading(&drawing.label);
        let height = drawing.height * 21.0;
        let frame = [("x", MARGIN), ("y", sheet.y), ("width", WIDTH - 2.0 * MARGIN), ("height", height)];
        sheet.body.push(drawing.svg().at(&frame).set("overflow", "visible"));
        sheet.y += height + 8.0;
    }
    Ok(())
}
