//! The find-and-fix exercises: each has its finding, can be mended, and cannot be passed by deleting.
//! Those that are whole programs are in `tests/graded_programs.rs`.

use super::{buffer, lesson, trace, visit};
use crate::lessons::{self, Visit};
use crate::machine::FindingKind::{self, *};
use crate::scenario::{Scenario, report};

type Edit = (&'static str, &'static str);

/// The lesson, its finding, the edits that mend it, and each of some that only look as if they did.
const EXERCISES: &[(&str, FindingKind, &[Edit], &[Edit])] = &[
    (
        "out-of-bounds",
        OutOfBounds,
        &[("i < n", "i < n - 1")],
        &[("price[i + 1] - ", ""), ("i < n", "i < n - 2")],
    ),
    (
        "misaligned",
        Misaligned,
        &[(
            "*(const unsigned short*)(record + 1)",
            "record[1] | record[2] << 8",
        )],
        &[("(const unsigned short*)", "")],
    ),
    (
        "uninitialized",
        Uninitialized,
        &[(
            "if (t < n) s[t] = night[t]",
            "s[t] = t < n ? night[t] : -1000",
        )],
        &[
            ("if (t < gap) s[t] = max(s[t], s[t + gap]);", ""),
            ("night[t];", "night[t]; else s[t] = 0;"),
        ],
    ),
    (
        "data-race",
        Race,
        &[("int next", "__syncthreads(); int next")],
        &[
            ("s[(t + 1) % 64]", "0"),
            ("int next", "__syncwarp(); int next"),
        ],
    ),
    (
        "divergent-barrier",
        DivergentBarrier,
        &[(
            "      __syncthreads();\n    }",
            "    }\n    __syncthreads();",
        )],
        &[("      __syncthreads();\n", "")],
    ),
    (
        "bad-mask",
        BadMask,
        &[("ALL, passed", "(1u << n) - 1, passed")],
        &[
            ("__ballot_sync(ALL, passed)", "passed"),
            ("if (t < n) ", ""),
        ],
    ),
    (
        "undefined-shuffle",
        UndefinedShuffle,
        &[
            ("if (t < n) {", "{"),
            ("in[t]", "t < n ? in[t] : 0"),
            ("(some,", "(ALL,"),
        ],
        &[
            ("v += __shfl_down_sync(some, v, gap)", ""),
            ("(some,", "(ALL,"),
        ],
    ),
    (
        "division-by-zero",
        DivisionByZero,
        &[("total / count", "count ? total / count : -1")],
        &[
            (" / count", ""),
            ("total / count", "(float)total / count"),
            ("/ count", "/ max(count, 1)"),
        ],
    ),
    (
        "assertion",
        Assertion,
        &[("mark / 10", "min(mark / 10, 9)")],
        &[("assert(band >= 0 && band < 10);", "")],
    ),
    (
        "endless-loop",
        StepLimit,
        &[("low + high", "low + high + 1")],
        &[("while (low < high)", "")],
    ),
    (
        "spin-lock",
        StepLimit,
        &[
            (
                "while (atomicCAS(lock, 0, 1) != 0) {}",
                "bool done = false; while (!done) if (atomicCAS(lock, 0, 1) == 0) {",
            ),
            (
                "atomicExch(lock, 0);",
                "atomicExch(lock, 0); done = true; }",
            ),
        ],
        &[("while (atomicCAS(lock, 0, 1) != 0) {}", "")],
    ),
];

fn edited(id: &str, edits: &[Edit]) -> Scenario {
    with_edits(&visit(id, 1, &[]), edits)
}

fn with_edits(visit: &Visit, edits: &[Edit]) -> Scenario {
    let id = &visit.lesson.id;
    let mut scenario = visit.scenario().unwrap();
    for (old, new) in edits {
        assert!(scenario.source().contains(old), "{id} has no `{old}`");
        scenario.source = Some(scenario.source().replacen(old, new, 1));
    }
    scenario
}

fn differences(scenario: &Scenario) -> Vec<String> {
    report::differences(scenario, &trace(scenario).outcome)
        .unwrap()
        .unwrap()
}

#[test]
fn each_exercise_has_its_one_finding() {
    let chapter =
        lessons::all().filter(|lesson| lesson.chapter() == "Bugs" && !lesson.is_program());
    assert!(
        chapter
            .map(|lesson| lesson.id.as_str())
            .eq(EXERCISES.iter().map(|exercise| exercise.0))
    );
    for &(id, kind, ..) in EXERCISES {
        let scenario = edited(id, &[]);
        let run = lesson(id, &[]);
        let found = Vec::from_iter(
            run.outcome
                .journal
                .findings
                .iter()
                .map(|found| (found.kind, found.may_be_valid)),
        );
        assert_eq!(found, [(kind, id == "spin-lock")], "{id}");
        assert!(!differences(&scenario).is_empty(), "{id}");
    }
}

#[test]
fn a_mended_kernel_passes() {
    for (id, _, mend, _) in EXERCISES {
        for lesson in lessons::every_revision().filter(|lesson| lesson.id == *id) {
            let mut mend = mend.to_vec();
            if *id == "division-by-zero" && lesson.revision < 3 {
                mend.push((": -1", ": 0"));
            }
            let mended = with_edits(&Visit::first_page(lesson), &mend);
            assert_eq!(differences(&mended), [""; 0], "{id}/{}", lesson.revision);
        }
    }
}

#[test]
fn deleting_the_fault_or_papering_over_it_does_not() {
    for (id, _, _, attempts) in EXERCISES {
        for attempt in *attempts {
            assert!(
                !differences(&edited(id, &[*attempt])).is_empty(),
                "{id} passes with {attempt:?}"
            );
        }
    }
}

/// Its text says so.
#[test]
fn the_race_spoils_one_result() {
    let wrong = lesson("data-race", &[]);
    let right = trace(&edited("data-race", EXERCISES[3].2));
    let wrong = buffer(&wrong, "out");
    let right = buffer(&right, "out");
    assert!((0..64).filter(|&at| wrong[at] != right[at]).eq([31]));
}

/// Its text says so.
#[test]
fn a_shuffle_from_an_absent_lane_is_also_mended_by_not_using_its_value() {
    let guarded = (
        "v += __shfl_down_sync(some, v, gap);",
        "{ int other = __shfl_down_sync(some, v, gap); if (t + gap < n) v += other; }",
    );
    let mended = edited("undefined-shuffle", &[guarded]);
    assert_eq!(differences(&mended), [""; 0]);
}
