//! Grading a class on one thread, so that no submission holds up the others.

use crate::diagnostic::Result;
use crate::document::Class;
use crate::scenario::Scenario;
use crate::scenario::exercise::grade::{self, Grader};
use crate::scenario::sliced::{self, Sliced};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::rc::Rc;

/// One that needs more slices than this starts again once all the others have had a go.
const FIRST_GO: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradeRow {
    /// Among the rows, which do not come in order.
    pub place: usize,
    pub cells: Vec<String>,
    /// Those that it was made from.
    pub files: Vec<String>,
}

pub async fn grade(exercise: Scenario, class: &Class, deliver: &dyn Fn(GradeRow)) -> Result<()> {
    let submissions = class.submissions(&exercise);
    let grader = Rc::new(Grader::new(exercise).await?);
    let mut waiting = VecDeque::from_iter((0..submissions.len()).map(|place| (place, FIRST_GO)));
    while let Some((place, slices)) = waiting.pop_front() {
        let submission = &submissions[place];
        let grader = grader.clone();
        let code = submission.code.clone();
        let mut work = Sliced::new(async move { grader.verdict(&code).await });
        let mut verdict = None;
        for _ in 0..slices {
            sliced::pause().await;
            verdict = work.advance();
            if verdict.is_some() {
                break;
            }
        }
        match verdict {
            Some(verdict) => deliver(GradeRow {
                place,
                cells: grade::row(&submission.name, &verdict),
                files: submission.files.clone(),
            }),
            None => waiting.push_back((place, u64::MAX)),
        }
    }
    Ok(())
}
