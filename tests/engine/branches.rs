//! The right values of the first lesson, and of chapter 1.

use super::{buffer, lesson, slots, trace, visit};
use crate::lessons;
use crate::lessons::text::Node;

#[test]
fn the_course_starts_with_a_short_run_that_leads_to_the_worksheet() {
    let start = lessons::all().next().unwrap();
    assert_eq!(
        (start.id.as_str(), start.chapter()),
        ("start", "Start here")
    );
    assert_eq!(start.next().unwrap().id, "branch-cost");
    assert_eq!(lessons::chapters()[1].title, "Branches");
    let pages = Vec::from_iter(start.pages.iter().map(|page| (page.plays, page.asks())));
    assert_eq!(
        pages,
        [(true, false), (false, false), (false, true), (false, false)]
    );

    let scenario = visit("start", 1, &[]).scenario().unwrap();
    assert!(scenario.source().lines().all(|line| line.len() < 40));
    let run = trace(&scenario);
    assert_eq!(run.end.steps, 11);
    assert_eq!(slots(&run), (8, 180, 76));
}

#[test]
fn the_worksheet_asks_before_it_tells() {
    let page = visit("branch-cost", 1, &[]);
    assert!(page.page().asks() && !page.page().plays);
    let mut nodes = page.page().nodes();
    while let Some(node) = nodes.pop() {
        match node {
            Node::Element(_, children) => nodes.extend(children),
            Node::Words(text) | Node::Code(text) => {
                for answer in ["3", "three", "12", "twelve"] {
                    assert!(!text.to_lowercase().contains(answer), "{text}");
                }
            }
        }
    }
}

#[test]
fn the_worksheet_takes_3_cycles_with_12_busy_and_12_idle_slots() {
    assert_eq!(slots(&lesson("branch-cost", &[])), (3, 12, 12));
}

#[test]
fn the_worksheet_still_takes_3_cycles_with_32_lanes() {
    assert_eq!(
        slots(&lesson("branch-cost", &[("lanes", "32")])),
        (3, 48, 48)
    );
}

#[test]
fn lanes_that_agree_pay_for_one_side() {
    assert_eq!(
        slots(&lesson("branch-cost", &[("condition", "blockIdx.x == 0")])),
        (1, 8, 0)
    );
    assert_eq!(
        slots(&lesson(
            "branch-cost",
            &[("condition", "tx >= 32"), ("cost_b", "5")]
        )),
        (5, 40, 0)
    );
}

#[test]
fn the_worst_case_runs_at_one_lane_of_peak() {
    assert_eq!(
        slots(&trace(&visit("lockstep", 3, &[]).scenario().unwrap())),
        (8, 8, 56)
    );
    assert_eq!(
        slots(&lesson(
            "lockstep",
            &[("example", "worst"), ("lanes", "32")]
        )),
        (32, 32, 992)
    );
}

#[test]
fn a_loop_costs_its_longest_lane() {
    for pattern in ["mixed", "rising", "straggler", "equal"] {
        let run = lesson("loops", &[("trips", pattern)]);
        let trips = buffer(&run, "trips");
        let (cycles, busy, _) = slots(&run);
        assert_eq!(
            (cycles as i64, busy as i64),
            (*trips.iter().max().unwrap(), trips.iter().sum())
        );
    }
}

#[test]
fn ranks_pack_the_marks_that_pass() {
    let run = lesson("ballots", &[("example", "rank"), ("pass", "60")]);
    let passed: Vec<i64> = buffer(&run, "marks")
        .into_iter()
        .filter(|&mark| mark >= 60)
        .collect();
    assert!((4..28).contains(&passed.len()));
    assert_eq!(buffer(&run, "out")[..passed.len()], passed);
}

#[test]
fn divergence_counts_only_within_a_warp() {
    let split_warps = |knobs| lesson("grid", knobs).outcome.split_warps;
    assert_eq!(split_warps(&[]), 0);
    assert_eq!(split_warps(&[("condition", "tx % 2 == 0")]), 2);
    assert_eq!(split_warps(&[("example", "tile"), ("split", "x")]), 2);
    assert_eq!(split_warps(&[("example", "tile"), ("split", "y")]), 0);
}

#[test]
fn a_contiguous_sum_idles_less_except_in_a_single_warp() {
    let run = |order, threads| lesson("reduction", &[("order", order), ("threads", threads)]);
    let interleaved = run("interleaved", "128");
    let contiguous = run("contiguous", "128");
    let sum: i64 = buffer(&interleaved, "in").iter().sum();
    assert_eq!(
        (buffer(&interleaved, "out"), buffer(&contiguous, "out")),
        (vec![sum], vec![sum])
    );
    assert!(slots(&contiguous).2 * 2 < slots(&interleaved).2);
    assert_eq!(
        slots(&run("interleaved", "32")).2,
        slots(&run("contiguous", "32")).2
    );
}

/// Worked out by hand from the kernels and their inputs.
#[test]
fn questions_have_these_answers() {
    let answers = [
        ("start", 3, 8),
        ("branch-cost", 1, 3),
        ("branch-cost", 2, 7),
        ("branch-cost", 3, 26),
        ("branch-cost", 4, 3),
        ("branch-cost", 5, 3),
        ("simt", 3, 12),
        ("lockstep", 2, 64),
        ("lockstep", 3, 8),
        ("lockstep", 4, 32),
        ("stack", 1, 5),
        ("stack", 2, 6),
        ("stack", 3, 7),
        ("stack", 4, 4),
        ("loops", 1, 7),
        ("loops", 2, 12),
        ("loops", 3, 6),
        ("loops", 4, 12),
        ("ballots", 3, 3),
        ("grid", 1, 0),
        ("grid", 2, 2),
        ("grid", 3, 2),
        ("grid", 4, 48),
        ("reduction", 1, 4),
        ("reduction", 2, 1),
    ];
    for (id, page, expected) in answers {
        let visit = visit(id, page, &[]);
        let answer = visit
            .page()
            .question
            .as_ref()
            .unwrap()
            .answer(&trace(&visit.scenario().unwrap()));
        assert_eq!(answer.unwrap().value, expected, "{id}, page {page}");
    }
}
