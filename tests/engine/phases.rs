//! The scrubber's phases.

use super::scales::kernel;
use super::*;
use crate::trace::{Search, Stop};

fn names(run: &Trace) -> Vec<String> {
    let named = run.phases.iter().map(|phase| match &phase.group {
        Some(group) => format!("{group}: {}", phase.name),
        None => phase.name.clone(),
    });
    named.collect()
}

fn of_body(body: &str) -> Rc<Trace> {
    let source = format!("__global__ void k(int* a) {{\n  int t = threadIdx.x;\n{body}\n}}");
    trace(&kernel(
        &source,
        r#""block": [64, 1, 1], "args": {"a": {"length": 64}}"#,
    ))
}

#[test]
fn comments_after_barriers_name_the_phases() {
    let run = of_body(
        "a[t] = t;
        __syncthreads();  // copy, to start with
        for (int d = 1; d < 4; d *= 2) {
          int left = a[t - (t >= d ? d : 0)];
          __syncthreads();  // all have read
          a[t] += left;
          __syncthreads();  // sum, `d` back
        }
        for (int d = 2; d > 0; d--) {
          a[t]++;
          __syncthreads();  // down, reach `d`
        }",
    );
    assert_eq!(
        names(&run),
        [
            "Copy",
            "sum: 1 back",
            "sum: 2 back",
            "down: d = 2",
            "down: d = 1"
        ]
    );
    let ends: Vec<u64> = run.phases.iter().map(|phase| phase.last_step).collect();
    assert_eq!(ends[..4], run.history.phase_ends[..4]);
}

#[test]
fn without_words_barriers_and_outermost_loops_do() {
    assert_eq!(
        names(&trace(&hardware("core/tiled_matmul"))),
        [
            "4–5",
            "k0 = 0: 7–9",
            "k0 = 0: line 11",
            "k0 = 4: 7–9",
            "k0 = 4: line 11",
            "line 14"
        ]
    );
    let run =
        of_body("for (int i = 3; i > 0; i--)\n for (int j = 0; j < 9; j++) a[t] += j;\n a[t] = 0;");
    assert_eq!(
        names(&run),
        [
            "line 2",
            "loop, line 3: i = 3",
            "loop, line 3: i = 2",
            "loop, line 3: i = 1",
            "line 5"
        ]
    );
    let strided = of_body("for (int i = t; i < 128; i += 64) a[t] += i;");
    assert_eq!(
        names(&strided)[1..],
        ["loop, line 3: round 1", "loop, line 3: round 2"]
    );
    assert!(of_body("if (t < 3) a[t] = 1;").phases.is_empty());
}

#[test]
fn thousands_of_rounds_are_merged_and_still_named_truly() {
    for barrier in ["", "__syncthreads();"] {
        let run = of_body(&format!(
            "for (int i = 0; i < 5000; i++) {{ a[t] += i; {barrier} }}"
        ));
        assert!((8..=16).contains(&run.phases.len()), "{:?}", names(&run));
        for pair in run.phases.windows(2) {
            // Some way into the phase's first round, the counter is what its name says.
            let now = moment(&run, pair[0].last_step + 5);
            assert_eq!(
                pair[1].name,
                format!("i = {}…", now.values("i")[0].unwrap().1)
            );
        }
    }
}

#[test]
fn step_by_phase_stops_at_each_in_both_directions() {
    let run = of_body("for (int i = 0; i < 3; i++) a[t] += i;\n a[t] = 0;");
    let next =
        |from: &u64, forwards| Search::new(run.clone(), Stop::Phase, *from, forwards).finish();
    let ends: Vec<u64> = run.phases.iter().map(|phase| phase.last_step).collect();
    let forwards = std::iter::successors(next(&0, true), |from| next(from, true));
    assert_eq!((ends.len(), &forwards.collect::<Vec<_>>()), (5, &ends));
    let backwards = std::iter::successors(Some(run.end.steps), |from| next(from, false));
    assert!(backwards.eq(ends.into_iter().rev()));
}

#[test]
fn a_few_phases_cover_each_lessons_run() {
    let many =
        of_body(&"a[t]++;\n__syncthreads();\nfor (int i = 0; i < 2; i++) a[t]++;\n".repeat(30));
    let ids = [
        "filter",
        "quicksort",
        "scan",
        "radix-sort",
        "line-of-sight",
        "reduction",
        "divergent-barrier",
    ];
    for run in ids.map(|id| lesson(id, &[])).into_iter().chain([many]) {
        let ends: Vec<u64> = run.phases.iter().map(|phase| phase.last_step).collect();
        assert!((2..=16).contains(&ends.len()) && ends.is_sorted_by(|a, b| a < b));
        assert_eq!(ends.last(), Some(&run.end.steps));
    }
}
