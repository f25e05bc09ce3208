//! One student's grade, as the `results.json` of a Gradescope autograder.

use crate::scenario::exercise::{Exercise, Standing, Verdict};
use serde_json::json;

const REVIEW: &str = "This may be valid on a current GPU. Ask your instructor to look at it.";

/// Each input is a test, with an equal share of `points`. What a private one says is shown only
/// once the grades are published.
pub fn results(exercise: &Exercise, verdict: &Verdict, points: Option<f64>) -> String {
    let cases = exercise.cases.len() as f64;
    let points = points.unwrap_or(cases);
    let mut tests = Vec::new();
    for (case, result) in exercise.cases.iter().zip(&verdict.0) {
        let has_passed = result.standing == Standing::Passed;
        let mut lines = Vec::from_iter(result.explained());
        for finding in &result.findings {
            lines.push(format!("Line {}: {}", finding.lines[0], finding.message));
        }
        lines.extend(
            result
                .scheduler_note
                .iter()
                .map(|note| format!("Note: {note}")),
        );
        lines.extend((result.standing == Standing::Review).then(|| REVIEW.into()));
        tests.push(json!({
            "name": case.name,
            "score": if has_passed { points / cases } else { 0.0 },
            "max_score": points / cases,
            "status": if has_passed { "passed" } else { "failed" },
            "output": lines.join("\n"),
            "output_format": "text",
            "visibility": if case.private { "after_published" } else { "visible" },
        }));
    }
    let score = points * verdict.passed() as f64 / cases;
    let results = json!({"score": score, "stdout_visibility": "hidden", "tests": tests});
    format!("{results:#}\n")
}
