//! An exercise's verdict, as the page shows it.

use super::reply::as_json;
use crate::diagnostic::Result;
use crate::machine::WarpId;
use crate::scenario::exercise::{Case, CaseResult, Culprit, Standing};
use crate::scenario::{Code, Scenario};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseLine {
    /// Without its `expect`, which may be long.
    #[serde(with = "as_json")]
    pub case: Case,
    pub standing: Standing,
    /// The first difference, or else what the answer spends.
    pub told: String,
    /// Where it went wrong.
    pub clues: Vec<Clue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    /// Empty if the line has told it already.
    pub told: String,
    /// A warp and a tick, in the run of this case.
    pub place: Option<(WarpId, u64)>,
}

pub(super) async fn check(scenario: &Scenario, starter: &Code) -> Result<Vec<CaseLine>> {
    let exercise = scenario.solved().await?;
    let verdict = scenario.check(&exercise, starter, &scenario.code()).await;
    let mut lines = Vec::new();
    for (mut case, result) in exercise.cases.into_iter().zip(verdict.0) {
        case.expect = None;
        lines.push(CaseLine {
            case,
            standing: result.standing,
            told: told(&result),
            clues: clues(&result, scenario.main),
        });
    }
    Ok(lines)
}

fn told(result: &CaseResult) -> String {
    match (result.explained(), result.spending) {
        (Some(why), _) if result.is_only_costly => format!("the results are right, but {why}"),
        (Some(why), _) => why,
        (None, spending) => spending.map(|it| it.told()).unwrap_or_default(),
    }
}

/// A program's findings stand in its console, with their own ways there.
fn clues(result: &CaseResult, is_program: bool) -> Vec<Clue> {
    let mut clues = Vec::new();
    if let Some(Culprit::Thread { warp, tick, .. }) = result.culprit {
        clues.push(Clue {
            told: String::new(),
            place: Some((warp, tick)),
        });
    }
    if let Some(found) = result.fault() {
        clues.push(Clue {
            told: result.further_fault().unwrap_or_default(),
            place: (!is_program).then_some((found.warp, found.tick)),
        });
    }
    if let Some(note) = &result.scheduler_note {
        // The page's own run does not get that far.
        clues.retain(|clue| !clue.told.is_empty());
        for clue in &mut clues {
            clue.place = None;
        }
        clues.push(Clue {
            told: note.clone(),
            place: None,
        });
    }
    clues
}
