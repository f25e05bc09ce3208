//! The chapter of find-and-fix exercises. Each kernel has one bug, and its scenario expects what
//! plain sequential code gives, with no findings.

use super::{Lesson, Page, Text};
use crate::machine::Dim3;
use crate::scenario::{Expect, Scenario};
use serde_json::{Value, json};

/// Declares each exercise by its ID, its folder, the variables to watch and its scenario.
macro_rules! exercises {
    ($($id:literal, $folder:literal, $watch:expr, $build:ident;)+) => {
        pub static LESSONS: &[&Lesson] = &[$(&Lesson {
            id: $id,
            revision: 1,
            text: Text::new(include_str!(concat!($folder, "/lesson.md"))),
            knobs: &[],
            pages: &[
                Page { watch: &$watch, ..Page::PLAIN },
                Page { watch: &$watch, ..Page::PLAIN },
            ],
            build: |_| {
                let source = include_str!(concat!($folder, "/kernel.cu"));
                Ok($build(Scenario::of_source(source)))
            },
        }),+];
    };
}

exercises! {
    "out-of-bounds", "out_of_bounds", ["i"], changes;
    "misaligned", "misaligned", ["t"], readings;
    "uninitialized", "uninitialized", ["t", "gap"], warmest;
    "data-race", "data_race", ["t", "next"], smoothed;
    "divergent-barrier", "divergent_barrier", ["t", "gap"], block_sum;
    "bad-mask", "bad_mask", ["t", "passed"], passes;
    "undefined-shuffle", "undefined_shuffle", ["v", "gap"], warp_sum;
    "division-by-zero", "division_by_zero", ["total", "count"], averages;
    "assertion", "assertion", ["mark", "band"], bands;
    "endless-loop", "endless_loop", ["low", "middle", "high"], roots;
    "spin-lock", "spin_lock", ["t"], auction;
}

/// Enough for any way to mend a kernel, and short enough to scrub through.
const STEP_LIMIT: u64 = 5000;

fn list(length: usize, element: impl Fn(usize) -> i32) -> Vec<i32> {
    (0..length).map(element).collect()
}

/// Numbers from `least` to `most`, the same on every run.
fn numbers(length: usize, least: i32, most: i32) -> Vec<i32> {
    list(length, |at| {
        least + (crate::scenario::data::mix(at as u32, 5) % (most - least + 1) as u32) as i32
    })
}

impl Scenario {
    /// `threads` turn the buffer `name` into the buffer `out`.
    fn turning(self, threads: u32, name: &str, input: &[i32], out: &[i32]) -> Self {
        let values = |numbers: &[i32]| {
            numbers
                .iter()
                .map(|&number| Value::from(number))
                .collect::<Vec<_>>()
        };
        let mut expect = Expect::default();
        expect.buffers.insert("out".into(), values(out));
        let mut scenario = self
            .with_threads(threads)
            .with_arg(name, values(input).into())
            .with_arg("out", json!({"length": out.len()}));
        scenario.warp_size = Some(threads.min(32));
        scenario.expect = Some(expect);
        scenario.step_limit = Some(STEP_LIMIT);
        scenario
    }
}

fn changes(mut scenario: Scenario) -> Scenario {
    let price = numbers(50, 90, 110);
    scenario.grid = Some(Dim3::linear(2));
    scenario
        .turning(
            32,
            "price",
            &price,
            &list(49, |day| price[day + 1] - price[day]),
        )
        .with_arg("n", 50.into())
}

fn readings(scenario: Scenario) -> Scenario {
    let bytes = numbers(24, 0, 255);
    scenario.turning(
        8,
        "bytes",
        &bytes,
        &list(8, |record| {
            bytes[3 * record + 1] + 256 * bytes[3 * record + 2]
        }),
    )
}

fn warmest(scenario: Scenario) -> Scenario {
    let night = numbers(20, -25, -2);
    scenario
        .turning(
            32,
            "night",
            &night,
            &[night.iter().copied().max().unwrap_or(i32::MIN)],
        )
        .with_arg("n", 20.into())
}

fn smoothed(scenario: Scenario) -> Scenario {
    let sample = numbers(64, 10, 99);
    scenario.turning(
        64,
        "sample",
        &sample,
        &list(64, |at| (sample[at] + sample[(at + 1) % 64]) / 2),
    )
}

fn block_sum(scenario: Scenario) -> Scenario {
    let input = numbers(64, 1, 9);
    scenario.turning(64, "in", &input, &[input.iter().sum()])
}

fn passes(scenario: Scenario) -> Scenario {
    let mark = numbers(20, 20, 99);
    let passed = mark.iter().filter(|&&mark| mark >= 50).count();
    scenario
        .turning(32, "mark", &mark, &[passed as i32])
        .with_arg("n", 20.into())
}

fn warp_sum(scenario: Scenario) -> Scenario {
    let input = numbers(20, 1, 9);
    scenario
        .turning(32, "in", &input, &[input.iter().sum()])
        .with_arg("n", 20.into())
}

fn averages(scenario: Scenario) -> Scenario {
    let all = numbers(32, 30, 99);
    let mark = list(32, |at| {
        if at % 7 == 3 || at / 4 == 5 {
            -1
        } else {
            all[at]
        }
    });
    let average = |student: usize| {
        let counted = || mark[4 * student..][..4].iter().filter(|&&mark| mark >= 0);
        counted()
            .sum::<i32>()
            .checked_div(counted().count() as i32)
            .unwrap_or(0)
    };
    scenario.turning(8, "mark", &mark, &list(8, average))
}

fn bands(scenario: Scenario) -> Scenario {
    let mut marks = numbers(16, 0, 99);
    marks[11] = 100;
    scenario.turning(16, "marks", &marks, &list(16, |at| (marks[at] / 10).min(9)))
}

fn roots(scenario: Scenario) -> Scenario {
    let input = numbers(8, 0, 9999);
    scenario.turning(
        8,
        "in",
        &input,
        &list(8, |at| libm::sqrt(input[at].into()) as i32),
    )
}

fn auction(scenario: Scenario) -> Scenario {
    let bids = list(8, |bidder| 10 + (bidder as i32 * 37 + 11) % 89);
    let winner = (0..8).fold(0, |best, bidder| {
        if bids[bidder] > bids[best] {
            bidder
        } else {
            best
        }
    });
    scenario
        .turning(8, "bids", &bids, &[bids[winner], winner as i32])
        .with_arg("lock", json!({"length": 1}))
}
