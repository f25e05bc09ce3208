//! How a recording's time, size and seeks grow with the length of its run. `make bench` runs this.

use crate::lessons::{self, Visit};
use crate::scenario::Scenario;
use crate::trace::Recording;
use serde_json::json;
use std::hint::black_box;
use std::rc::Rc;
use std::time::Instant;

const REPEATS: usize = 7;
const SEEKS: u64 = 200;

/// One warp does it all, so that all of it is recorded.
fn collatz(numbers: u32) -> Scenario {
    let mut scenario = Scenario::of_source(
        "__global__ void collatz(int* out, int count) {
            for (int i = threadIdx.x; i < count; i += 32) {
                int steps = 0;
                for (unsigned n = i + 1; n != 1; steps++) {
                    if (n % 2 == 1) n = 3 * n + 1;
                    else n = n / 2;
                }
                out[i] = steps;
            }
        }",
    );
    scenario.args.extend([
        ("out".into(), json!({"length": numbers})),
        ("count".into(), json!(numbers)),
    ]);
    scenario
}

/// The lesson stops at 257,000 records, so its buffers are made longer here.
fn frequency(records: u64) -> Scenario {
    let visit = lessons::find("frequency")
        .and_then(|lesson| Visit::first_page(lesson).turn("records", "512"));
    let mut scenario = visit
        .and_then(|visit| visit.scenario())
        .expect("the lesson builds");
    for buffer in scenario.args.values_mut() {
        buffer["length"] = json!(buffer["length"].as_u64().unwrap_or(0) + records - 512);
        if let Some(queue) = buffer.get_mut("records") {
            queue["count"] = json!(records);
        }
    }
    scenario.cost = None;
    scenario.pictures = Vec::new();
    scenario
}

/// Instructions, bytes, and the quickest milliseconds for the recording and for a seek.
fn measure(scenario: &Scenario) -> [f64; 4] {
    let job = Rc::new(scenario.prepare().expect("the kernel compiles"));
    let mut best = [f64::MAX; 4];
    for _ in 0..REPEATS {
        let start = Instant::now();
        let mut recording = Recording::new(job.clone(), Some(Default::default()));
        while !recording.advance(u32::MAX) {}
        let bytes = recording.bytes();
        let trace = Rc::new(recording.into_trace().expect("the first warp runs"));
        let recorded = start.elapsed();
        for seek in 0..SEEKS {
            black_box(
                trace
                    .seek(seek * 211 % SEEKS * trace.end.steps / SEEKS, None)
                    .finish(),
            );
        }
        let seek = (start.elapsed() - recorded).as_secs_f64() / SEEKS as f64;
        let now = [
            trace.outcome.instructions as f64,
            bytes as f64,
            recorded.as_secs_f64() * 1e3,
            seek * 1e3,
        ];
        best = std::array::from_fn(|index| best[index].min(now[index]));
    }
    best
}

/// Prints a table of the figures.
pub fn main() {
    println!(
        "| Run | Instructions | Record, ms | ns each | Bytes each | Seek, ms \
         |\n|---|---|---|---|---|---|"
    );
    let runs = [
        ("Collatz", [2_260, 18_900].map(collatz)),
        ("Frequency voting", [69_500, 705_000].map(frequency)),
    ];
    for (name, scenarios) in runs {
        for [instructions, bytes, record, seek] in scenarios.iter().map(measure) {
            let each = record * 1e6 / instructions;
            let size = bytes / instructions;
            let instructions = crate::words::grouped(instructions as u64);
            println!(
                "| {name} | {instructions} | {record:.1} | {each:.0} | {size:.1} | {seek:.3} |"
            );
        }
    }
}
