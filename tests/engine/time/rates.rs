//! The H200's rates are those that `tests/hardware/rates/` recorded.

use crate::timing::model::measured::{FUNCTIONS, NAMED};
use crate::timing::model::{Gpu, Unit};
use serde_json::Value;

fn recorded(name: &str) -> f64 {
    let mut rows = include_str!("../../hardware/rates/h200.csv").lines();
    let value = rows.find_map(|row| row.strip_prefix(name)?.strip_prefix(','));
    value
        .unwrap_or_else(|| panic!("`{name}` was not measured"))
        .parse()
        .unwrap()
}

/// The tables round.
fn assert_near(name: &str, value: f64, measured: f64) {
    assert!(
        (value - measured).abs() <= 0.045 * measured,
        "{name}: {value}, not {measured}"
    );
}

#[test]
fn every_rate_is_as_measured() {
    let rates = Gpu::H200.rates();
    let launches = include_str!("../../hardware/rates/launch.json");
    let launches: Value = serde_json::from_str(launches).unwrap();
    for (name, value) in serde_json::json!(rates).as_object().unwrap() {
        let measured = match name.as_str() {
            "l1_bytes" | "unit_cycles" => continue,
            "issue_cycles" => recorded("float.fma.cycles"),
            "launch_ns" => {
                let measured = &launches["kernels"]["one_store"]["measured"];
                measured["nanoseconds"].as_f64().unwrap()
            }
            _ => recorded(name),
        };
        assert_near(name, value.as_f64().unwrap(), measured);
    }
    for (unit, name) in [
        (Unit::General, "float.fma.cycles"),
        (Unit::Integer, "int.logic.cycles"),
        (Unit::Double, "double.fma.cycles"),
        (Unit::Special, "float.fast.cycles"),
    ] {
        assert_near(name, rates.unit_cycles[unit as usize], recorded(name));
    }
}

#[test]
fn every_operation_costs_what_was_measured() {
    let mut all = Vec::from_iter(NAMED.iter().map(|&(name, cost)| (name.to_string(), cost)));
    for &(name, float, double) in FUNCTIONS {
        all.extend([
            (format!("float.{name}"), float),
            (format!("double.{name}"), double),
        ]);
    }
    for (name, [cycles, latency]) in all {
        assert_near(&name, cycles, recorded(&format!("{name}.cycles")));
        assert_near(&name, latency, recorded(&format!("{name}.latency")));
    }
}
