//! `window.warpscopeRun`, for scripts: what `warpscope run --json` does, in the page.

use super::prelude::window;
use crate::diagnostic::Result;
use crate::scenario::report::{self, Report};
use crate::scenario::{Scenario, sliced};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Reflect;

/// It takes a scenario with its `source`, as JSON, and gives the report or an `error`, as JSON.
pub fn offer() {
    let run = Closure::<dyn Fn(JsValue) -> JsValue>::new(|text: JsValue| {
        let report = report_of(&text.as_string().unwrap_or_default());
        report
            .unwrap_or_else(|error| serde_json::json!({"error": error.message}).to_string())
            .into()
    });
    let _ = Reflect::set(&window(), &"warpscopeRun".into(), &run.into_js_value());
}

fn report_of(text: &str) -> Result<String> {
    let (scenario, _) = Scenario::from_json(text)?;
    let outcome = sliced::at_once(scenario.outcome())?;
    let differences = report::differences(&scenario, &outcome)?;
    Ok(serde_json::to_string(&Report::new(&outcome, differences.as_deref())).unwrap_or_default())
}
