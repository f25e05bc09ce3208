//! `window.warpscopeRun`, for scripts: what `warpscope run --json` does, in the page. It gives its
//! result at once, so it cannot go through the worker.

use crate::diagnostic::Result;
use crate::scenario::program_report::{ProgramReport, program_differences};
use crate::scenario::report::{self, Report};
use crate::scenario::{Scenario, sliced};
use leptos::prelude::window;
use wasm_bindgen::{JsValue, closure::Closure};
use web_sys::js_sys::Reflect;

/// It takes a scenario with its `source`, as JSON, and gives the report or an `error`, as JSON.
pub fn offer() {
    let run = Closure::<dyn Fn(JsValue) -> String>::new(|text: JsValue| {
        let report = report_of(&text.as_string().unwrap_or_default());
        report.unwrap_or_else(|error| serde_json::json!({"error": error.message}).to_string())
    });
    let _ = Reflect::set(&window(), &"warpscopeRun".into(), &run.into_js_value());
}

fn report_of(text: &str) -> Result<String> {
    let (scenario, _) = Scenario::from_json(text)?;
    if scenario.main {
        let process = sliced::at_once(scenario.finished_process())?;
        let differences = program_differences(&scenario, &process)?;
        let report = ProgramReport::new(&process, differences.as_deref());
        return Ok(serde_json::to_string(&report).unwrap_or_default());
    }
    let outcome = sliced::at_once(scenario.outcome())?;
    let differences = report::differences(&scenario, &outcome)?;
    let report = Report::new(&outcome, differences.as_deref());
    Ok(serde_json::to_string(&report).unwrap_or_default())
}
