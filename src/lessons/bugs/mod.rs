//! The chapter of find-and-fix exercises. Each kernel has one bug, and its scenario expects what
//! plain sequential code gives, with no findings.

mod programs;

use super::{Lesson, LessonText, Page};
use crate::figure::Panel;
use crate::machine::Dim3;
use crate::scenario::{Expect, Scenario};
use serde_json::{Value, json};

pub static LESSONS: &[&Lesson] = &[
    &OUT_OF_BOUNDS,
    &MISALIGNED,
    &UNINITIALIZED,
    &DATA_RACE,
    &DIVERGENT_BARRIER,
    &BAD_MASK,
    &UNDEFINED_SHUFFLE,
    &DIVISION_BY_ZERO,
    &ASSERTION,
    &ENDLESS_LOOP,
    &SPIN_LOCK,
    &programs::BAD_LAUNCH,
    &programs::WRONG_MEMORY,
    &programs::UNSET_MEMORY,
    &programs::USE_AFTER_FREE,
    &programs::UNSYNCHRONIZED,
    &programs::BAD_FORMAT,
    &programs::FAILED_CALL,
];

/// These ran on fewer than 32 lanes.
pub static RETIRED: &[&Lesson] = &[
    &Lesson {
        revision: 1,
        build: |_| Ok(readings(8)),
        ..MISALIGNED
    },
    &Lesson {
        revision: 1,
        build: |_| Ok(averages(8)),
        ..DIVISION_BY_ZERO
    },
    &Lesson {
        revision: 1,
        build: |_| Ok(bands(16)),
        ..ASSERTION
    },
    &Lesson {
        revision: 1,
        build: |_| Ok(roots(8)),
        ..ENDLESS_LOOP
    },
    &Lesson {
        revision: 1,
        build: |_| Ok(auction(8)),
        ..SPIN_LOCK
    },
];

static OUT_OF_BOUNDS: Lesson = Lesson {
    id: "out-of-bounds",
    revision: 1,
    text: LessonText::new(include_str!("out_of_bounds/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Memory, &["i"], &["price", "out"]) }; 2],
    build: |_| Ok(changes()),
};

static MISALIGNED: Lesson = Lesson {
    id: "misaligned",
    revision: 2,
    text: LessonText::new(include_str!("misaligned/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Memory, &["t"], &["bytes", "out"]) }; 2],
    build: |_| Ok(readings(32)),
};

static UNINITIALIZED: Lesson = Lesson {
    id: "uninitialized",
    revision: 1,
    text: LessonText::new(include_str!("uninitialized/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Memory, &["t", "gap"], &["night", "s"]) }; 2],
    build: |_| Ok(warmest()),
};

static DATA_RACE: Lesson = Lesson {
    id: "data-race",
    revision: 1,
    text: LessonText::new(include_str!("data_race/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Memory, &["t", "next"], &["s", "out"]) }; 2],
    build: |_| Ok(smoothed()),
};

static DIVERGENT_BARRIER: Lesson = Lesson {
    id: "divergent-barrier",
    revision: 1,
    text: LessonText::new(include_str!("divergent_barrier/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Block, &["t", "gap"], &["s"]) }; 2],
    build: |_| Ok(block_sum()),
};

static BAD_MASK: Lesson = Lesson {
    id: "bad-mask",
    revision: 1,
    text: LessonText::new(include_str!("bad_mask/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Lanes, &["t", "passed"], &[]) }; 2],
    build: |_| Ok(passes()),
};

static UNDEFINED_SHUFFLE: Lesson = Lesson {
    id: "undefined-shuffle",
    revision: 1,
    text: LessonText::new(include_str!("undefined_shuffle/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Lanes, &["v", "gap"], &[]) }; 2],
    build: |_| Ok(warp_sum()),
};

static DIVISION_BY_ZERO: Lesson = Lesson {
    id: "division-by-zero",
    revision: 2,
    text: LessonText::new(include_str!("division_by_zero/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Lanes, &["total", "count"], &["mark", "out"]) }; 2],
    build: |_| Ok(averages(32)),
};

static ASSERTION: Lesson = Lesson {
    id: "assertion",
    revision: 2,
    text: LessonText::new(include_str!("assertion/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Lanes, &["mark", "band"], &[]) }; 2],
    build: |_| Ok(bands(32)),
};

static ENDLESS_LOOP: Lesson = Lesson {
    id: "endless-loop",
    revision: 2,
    text: LessonText::new(include_str!("endless_loop/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Lanes, &["low", "middle", "high"], &[]) }; 2],
    build: |_| Ok(roots(32)),
};

static SPIN_LOCK: Lesson = Lesson {
    id: "spin-lock",
    revision: 2,
    text: LessonText::new(include_str!("spin_lock/lesson.md")),
    knobs: &[],
    pages: &[const { page(Panel::Stack, &["t"], &["lock", "out"]) }; 2],
    build: |_| Ok(auction(32)),
};

/// The task and its hint differ only in their words.
const fn page(
    lead: Panel,
    watch: &'static [&'static str],
    memory: &'static [&'static str],
) -> Page {
    Page {
        lead,
        watch,
        memory,
        ..Page::PLAIN
    }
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
    fn turning(self, threads: usize, name: &str, input: &[i32], out: &[i32]) -> Self {
        let values = |numbers: &[i32]| {
            numbers
                .iter()
                .map(|&number| Value::from(number))
                .collect::<Vec<_>>()
        };
        let mut expect = Expect::default();
        expect.buffers.insert("out".into(), values(out));
        let mut scenario = self
            .with_threads(threads as u32)
            .with_arg(name, values(input).into())
            .with_arg("out", json!({"length": out.len()}));
        scenario.warp_size = Some(threads.min(32) as u32);
        scenario.expect = Some(expect);
        scenario.step_limit = Some(STEP_LIMIT);
        scenario
    }
}

fn changes() -> Scenario {
    let mut scenario = Scenario::of_source(include_str!("out_of_bounds/kernel.cu"));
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

fn readings(threads: usize) -> Scenario {
    let scenario = Scenario::of_source(include_str!("misaligned/kernel.cu"));
    let bytes = numbers(3 * threads, 0, 255);
    scenario.turning(
        threads,
        "bytes",
        &bytes,
        &list(threads, |record| {
            bytes[3 * record + 1] + 256 * bytes[3 * record + 2]
        }),
    )
}

fn warmest() -> Scenario {
    let scenario = Scenario::of_source(include_str!("uninitialized/kernel.cu"));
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

fn smoothed() -> Scenario {
    let scenario = Scenario::of_source(include_str!("data_race/kernel.cu"));
    let sample = numbers(64, 10, 99);
    scenario.turning(
        64,
        "sample",
        &sample,
        &list(64, |at| (sample[at] + sample[(at + 1) % 64]) / 2),
    )
}

fn block_sum() -> Scenario {
    let scenario = Scenario::of_source(include_str!("divergent_barrier/kernel.cu"));
    let input = numbers(64, 1, 9);
    scenario.turning(64, "in", &input, &[input.iter().sum()])
}

fn passes() -> Scenario {
    let scenario = Scenario::of_source(include_str!("bad_mask/kernel.cu"));
    let mark = numbers(20, 20, 99);
    let passed = mark.iter().filter(|&&mark| mark >= 50).count();
    scenario
        .turning(32, "mark", &mark, &[passed as i32])
        .with_arg("n", 20.into())
}

fn warp_sum() -> Scenario {
    let scenario = Scenario::of_source(include_str!("undefined_shuffle/kernel.cu"));
    let input = numbers(20, 1, 9);
    scenario
        .turning(32, "in", &input, &[input.iter().sum()])
        .with_arg("n", 20.into())
}

fn averages(threads: usize) -> Scenario {
    let scenario = Scenario::of_source(include_str!("division_by_zero/kernel.cu"));
    let all = numbers(4 * threads, 30, 99);
    let mark = list(4 * threads, |at| {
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
    scenario.turning(threads, "mark", &mark, &list(threads, average))
}

fn bands(threads: usize) -> Scenario {
    let scenario = Scenario::of_source(include_str!("assertion/kernel.cu"));
    let mut marks = numbers(threads, 0, 99);
    marks[11] = 100;
    scenario.turning(
        threads,
        "marks",
        &marks,
        &list(threads, |at| (marks[at] / 10).min(9)),
    )
}

fn roots(threads: usize) -> Scenario {
    let scenario = Scenario::of_source(include_str!("endless_loop/kernel.cu"));
    let input = numbers(threads, 0, 9999);
    scenario.turning(
        threads,
        "in",
        &input,
        &list(threads, |at| libm::sqrt(input[at].into()) as i32),
    )
}

fn auction(threads: usize) -> Scenario {
    let scenario = Scenario::of_source(include_str!("spin_lock/kernel.cu"));
    let bids = list(threads, |bidder| 10 + (bidder as i32 * 37 + 11) % 89);
    let winner = (0..threads).fold(0, |best, bidder| {
        if bids[bidder] > bids[best] {
            bidder
        } else {
            best
        }
    });
    scenario
        .turning(threads, "bids", &bids, &[bids[winner], winner as i32])
        .with_arg("lock", json!({"length": 1}))
}
