//! The model of time. `tests/hardware.rs` holds it to what a GPU measured.

mod compiling;
mod counting;
mod programs;
mod rates;

use crate::scenario::Scenario;
use crate::scenario::sliced::{at_once, counted_outcome};
use crate::timing::model::{Counts, Direction};
use serde_json::{Value, json};
use std::rc::Rc;

/// One warp of a kernel with this body, unless `keys` say otherwise.
fn scenario(body: &str, keys: Value) -> Scenario {
    let source = format!(
        "__constant__ float table[64] = {{1}};
        __global__ void k(float* a, float* b, const float* __restrict__ r, int* c, int n) {{
            int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
            {body}
        }}"
    );
    let buffer = json!({"length": 65536});
    let mut all = json!({
        "version": 1, "source": source, "grid": 1, "block": 32,
        "args": {"a": buffer, "b": buffer, "r": buffer, "c": buffer, "n": 16},
    });
    for (key, value) in keys.as_object().unwrap() {
        all[key] = value.clone();
    }
    Scenario::from_json(&all.to_string()).unwrap().0
}

fn counts_of(scenario: &Scenario) -> Vec<Counts> {
    let job = Rc::new(scenario.prepare().unwrap());
    at_once(counted_outcome(job, scenario.gpu())).unwrap().1
}

fn counts_with(body: &str, keys: Value) -> Counts {
    counts_of(&scenario(body, keys)).remove(0)
}

fn counts(body: &str) -> Counts {
    counts_with(body, json!({}))
}

/// Those loaded from global memory, and those stored.
fn sectors(body: &str) -> [u64; 2] {
    let counts = counts(body);
    [Direction::Load, Direction::Store].map(|direction| counts.sectors(direction))
}
