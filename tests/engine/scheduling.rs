//! Chapter 2's right values.

use super::{buffer, cases, lesson, moment, slots, trace, visit};
use crate::document::store::Store;
use crate::document::{Command, Document};
use crate::figure::{Picture, race};
use crate::lessons::edits::Edits;
use crate::lessons::sweep::{Cycles, scenario_at};
use crate::lessons::{self, Visit};
use crate::machine::{Action, Cost};
use crate::scenario::{Scenario, typed};
use crate::trace::Recording;
use proptest::prelude::*;
use std::rc::Rc;

const POLICIES: [&str; 4] = ["native", "fixed", "frequency", "balanced"];

/// Also checks that all four give the right marks.
fn passes(knobs: &[(&str, &str)]) -> [u64; 4] {
    POLICIES.map(|policy| {
        let run = lesson(policy, knobs);
        let [queue, exam, project] = ["queue", "exam", "project"].map(|name| buffer(&run, name));
        let mark = |at: usize| match queue[at] as u8 {
            b'A' => (3 * exam[at] + project[at]) / 4,
            b'B' => (exam[at] + project[at]) / 2,
            _ => 0,
        };
        assert!(
            buffer(&run, "marks")
                .into_iter()
                .eq((0..exam.len()).map(mark)),
            "{policy}"
        );
        assert_eq!(
            (run.outcome.totals.cycles, &run.outcome.journal.findings[..]),
            (run.end.passes, &[][..])
        );
        run.end.passes
    })
}

#[test]
fn the_passes_are_the_chapters() {
    assert_eq!(passes(&[("queues", "AABA,ABAA,BAAA,AAAB")]), [8, 7, 6, 6]);
    assert_eq!(
        passes(&[("queues", "AAAAAA,AAAAAA,AAAAAA,BAAAAA")]),
        [7, 7, 12, 7]
    );
    assert_eq!(passes(&[("layout", "alternating")]), [32, 17, 17, 17]);
    assert_eq!(
        passes(&[(
            "queues",
            &format!("{} {} ", "AB".repeat(8), "BA".repeat(8)).repeat(16)
        )]),
        [32, 17, 17, 17]
    );
    assert_eq!(
        passes(&[("records", "512"), ("percent", "5")]),
        [29, 29, 37, 24]
    );
    assert_eq!(
        passes(&[("records", "512"), ("percent", "30")]),
        [32, 31, 30, 28]
    );
    assert_eq!(
        passes(&[("records", "257,000"), ("percent", "30")]),
        [16_064, 12_778, 12_106, 12_251]
    );
}

#[test]
fn the_passes_are_the_h100s_in_all_32_settings() {
    let rows = include_str!("../../public/lessons/payoff/h100.csv")
        .lines()
        .map(|line| line.split(',').collect::<Vec<_>>());
    let settings: Vec<_> = rows.filter(|row| row[1] == "8").collect();
    assert_eq!(settings.len(), 32);
    for row in settings {
        assert_eq!(
            lesson(row[2], &[("records", "257000"), ("percent", row[0])])
                .end
                .passes
                .to_string(),
            row[3],
            "{row:?}"
        );
    }
}

/// Passes, rounds and the longest wait, straight from the chapter's rules.
fn by_the_rules(policy: &str, queues: &[String]) -> (u64, u64, u64) {
    let mut lanes: Vec<_> = queues
        .iter()
        .map(|queue| (queue.as_bytes(), 1, 0))
        .collect();
    let mut passes = 0;
    let mut rounds = 0;
    let mut longest = 0;
    let mut most = 1;
    loop {
        lanes.retain(|(queue, ..)| !queue.is_empty());
        if lanes.is_empty() {
            return (passes, rounds, longest);
        }
        let votes = |letter| {
            lanes
                .iter()
                .filter(|(queue, idle, _)| {
                    queue[0] == letter && (policy != "balanced" || *idle == most)
                })
                .count()
        };
        let a = votes(b'A');
        let b = votes(b'B');
        let offers: &[u8] = match policy {
            "native" => b"AB",
            "fixed" => [b"A", b"B"][rounds as usize % 2],
            _ => [b"B", b"A"][usize::from(a > b)],
        };
        for offer in offers
            .iter()
            .filter(|&&offer| lanes.iter().any(|(queue, ..)| queue[0] == offer))
            .collect::<Vec<_>>()
        {
            passes += 1;
            for (queue, _, wait) in &mut lanes {
                *wait = if queue[0] == *offer { 0 } else { *wait + 1 };
            }
            longest = lanes.iter().map(|lane| lane.2).fold(longest, u64::max);
        }
        for (queue, idle, _) in &mut lanes {
            if offers.contains(&queue[0]) {
                *queue = &queue[1..]
            } else {
                *idle += 1
            }
        }
        most += u64::from(a > 0 && b > 0);
        rounds += 1;
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn each_kernel_follows_its_rule_on_any_queues(queues in prop::collection::vec("[AB]{1,9}", 1..=32)) {
        passes(&[("queues", &queues.join(" "))]);
        for policy in POLICIES {
            let end = &lesson(policy, &[("queues", &queues.join(" "))]).end;
            prop_assert_eq!((end.passes, end.rounds, end.longest_wait()), by_the_rules(policy, &queues), "{}", policy);
        }
    }

    #[test]
    fn delaying_iterations_changes_no_result(threshold in 1..=32u32, percent in 0..=100u32, records in 1..400u32) {
        let [threshold, percent, records] = [threshold, percent, records].map(|number| number.to_string());
        let run = |version| lesson("iteration-delaying", &[("threshold", &threshold), ("percent", &percent), ("records", &records), ("version", version)]);
        prop_assert_eq!(buffer(&run("before"), "out"), buffer(&run("after"), "out"));
        prop_assert_eq!(&run("after").outcome.journal.findings, &[]);
    }
}

#[test]
fn distributing_a_branch_gives_the_same_bits_with_fewer_idle_slots() {
    let [before, after] =
        ["before", "after"].map(|version| lesson("branch-distribution", &[("version", version)]));
    assert_eq!(buffer(&before, "xs"), buffer(&after, "xs"));
    assert!(slots(&after).0 < slots(&before).0 && slots(&after).2 == 64 && slots(&before).2 > 600);
}

#[test]
fn queues_are_read_in_either_case_and_with_any_separator() {
    for text in [
        "AAB,BA,-",
        "aab ba -",
        "AaB\r\nbA\r\n-\r\n",
        "[\"AAB\", \"BA\", \"\"]",
        " AAB;\tBA, -,",
    ] {
        assert_eq!(typed::queues(text).unwrap(), ["AAB", "BA", ""], "{text}");
    }
    let error = typed::queues("AAB, BAéA").unwrap_err();
    assert_eq!(
        (error.span.unwrap().range(), error.message.as_str()),
        (7..9, "record 3 of lane 1 is `é`, which is neither A nor B")
    );
    assert!(
        typed::queues(&"A ".repeat(33))
            .unwrap_err()
            .message
            .contains("32 lanes")
    );
}

#[test]
fn a_click_flips_one_record_and_a_second_flips_it_back() {
    for page in [1, 3] {
        let start = visit("native", page, &[]);
        let flip = |visit: &Visit| visit.poked(6, 0).unwrap().unwrap();
        let [before, after] = [&start, &flip(&start)]
            .map(|visit| buffer(&trace(&visit.scenario().unwrap()), "queue"));
        assert_eq!(
            (0..before.len())
                .filter(|&at| before[at] != after[at])
                .collect::<Vec<_>>(),
            [6]
        );
        assert!(flip(&flip(&start)) == start);
    }
}

#[test]
fn a_flipped_record_is_never_unseen() {
    for lesson in lessons::chapters().remove(2).lessons {
        for (index, visit) in Visit::of_each_page(lesson).enumerate() {
            let Some(flipped) = visit.poked(1, 0) else {
                continue;
            };
            let flipped = flipped.unwrap();
            for other in 0..lesson.pages.len() {
                let reached = if other == index {
                    flipped.clone()
                } else {
                    flipped.on_page(other)
                };
                for knob in reached.link().knobs.keys() {
                    let is_shown = reached.page().shows(knob);
                    assert!(is_shown, "{}, page {}: {knob}", lesson.id, other + 1);
                }
            }
        }
    }
}

#[test]
fn the_whole_semester_has_its_own_records_whatever_came_before() {
    for knob in [
        ("queues", "AB,BA"),
        ("layout", "typed"),
        ("flips", "3,4"),
        ("records", "16"),
    ] {
        let before = visit("race-of-policies", 3, &[knob]);
        assert!(
            before.on_page(3) == visit("race-of-policies", 4, &[]),
            "{knob:?}"
        );
        assert!(
            visit("payoff", 1, &[knob]).on_page(1) == visit("payoff", 2, &[]),
            "{knob:?}"
        );
    }
}

struct Forgetful;

impl Store for Forgetful {
    fn get(&self, _: &str) -> Option<String> {
        None
    }
    fn set(&self, _: &str, _: &str) -> bool {
        true
    }
    fn remove(&self, _: &str) {}
    fn keys(&self) -> Vec<String> {
        Vec::new()
    }
    fn now(&self) -> f64 {
        0.0
    }
    fn new_id(&self) -> String {
        "id".into()
    }
}

#[test]
fn flipped_records_do_not_reach_the_payoff_charts() {
    let mut document = Document::new(Box::new(Forgetful));
    let fragment = "#lesson/race-of-policies?page=4".into();
    document
        .apply(Command::OpenAddress {
            fragment,
            is_reload: false,
        })
        .unwrap();
    for page in 1..=3 {
        document
            .apply(Command::Poke { index: 5, value: 0 })
            .unwrap();
        document.apply(Command::TurnPage(1)).unwrap();
        assert_eq!(
            document.draft,
            visit("payoff", page, &[]).scenario().unwrap()
        );
    }
}

/// The lesson's text gives this reason.
#[test]
fn a_balanced_vote_is_0_to_0_once_its_voters_have_left() {
    // Lane 0 loses round 1, decides round 2 and leaves. Round 3 goes to B, which nobody wants.
    let run = lesson("balanced", &[("queues", "A,BAA,BAA")]);
    let mut ballots = Vec::new();
    for step in 1..=run.end.steps {
        let event = moment(&run, step).event.unwrap();
        if event.action == Action::Vote {
            ballots.push(event.bits);
        }
    }
    assert_eq!(ballots, [0b001, 0b110, 0b001, 0, 0, 0, 0b110, 0]);
    assert_eq!((run.end.passes, run.end.rounds), (3, 4));
    let nodes = visit("balanced", 1, &[]).page().nodes();
    assert!(format!("{nodes:?}").contains("0 to 0"));
}

#[test]
fn the_queues_drain_and_show_the_winner() {
    let scenario = visit("frequency", 1, &[]).scenario().unwrap();
    let run = trace(&scenario);
    let Picture::Queues(queues) = &scenario.pictures[0] else {
        panic!()
    };
    let seen = |step| {
        let drawn = queues.draw(&moment(&run, step), 1).unwrap();
        let texts = |row: usize| {
            drawn.rows[row]
                .cells
                .iter()
                .map(|cell| cell.text.as_str())
                .collect::<String>()
        };
        format!(
            "{} {} {:?}, {}",
            texts(0),
            texts(1),
            drawn.winner.as_ref().map(|winner| winner.1.to_string()),
            drawn.caption
        )
    };
    assert_eq!(seen(0), "AABA 4444 None, round 1, 0 passes so far");
    assert_eq!(
        seen(run.step_of_cycle(2)),
        "ABBA 3343 Some(\"B\"), round 2, 2 passes so far"
    );
    assert_eq!(seen(u64::MAX), " 0000 None, 6 passes in 6 rounds");

    assert_eq!(
        queues.draw(&moment(&run, 0), 6).unwrap().rows.len(),
        4 + 1,
        "no row past the longest queue"
    );

    let renamed = trace(&Scenario::of_source(
        "__global__ void k(char* line) { int i = line[0]; }",
    ));
    assert!(
        queues
            .draw(&moment(&renamed, 0), 1)
            .unwrap_err()
            .message
            .contains("no buffer or shared array of that name")
    );
}

#[test]
fn the_race_scores_each_run_against_the_first() {
    let runs = POLICIES.map(|policy| lesson(policy, &[("queues", "AAAAAA,AAAAAA,AAAAAA,BAAAAA")]));
    let scores = race::scores(
        &runs.each_ref().map(|run| (&**run, &run.end)),
        "Native",
        true,
    );
    let lines: Vec<String> = scores
        .iter()
        .map(|score| format!("{}: {}", score.name, score.values.join(", ")))
        .collect();
    let expected = [
        "passes: 7, 7, 12, 7",
        "rounds: 6, 11, 12, 7",
        "lanes busy: 86%, 86%, 50%, 86%",
        "longest wait: 1 cycle, 1 cycle, 6 cycles, 1 cycle",
        "saving over native: 0%, 0%, −71%, 0%",
    ];
    assert_eq!(lines, expected);

    let mut wrong = visit("fixed", 1, &[("queues", "AAAAAA,AAAAAA,AAAAAA,BAAAAA")])
        .scenario()
        .unwrap();
    wrong.source = Some(wrong.source().replace("/ 4", "/ 5"));
    assert_eq!(
        race::results(&[&runs[0], &runs[2], &trace(&wrong)])
            .unwrap()
            .values,
        ["the same", "the same", "⚠ marks differs"]
    );
}

#[test]
fn the_chart_shows_the_h100s_figures_and_breaks_even_where_a_run_does() {
    let page = visit("payoff", 2, &[]);
    let cycles = |point: &Visit| {
        Recording::new(Rc::new(point.scenario().unwrap().prepare().unwrap()), None)
            .into_outcome()
            .totals
            .cycles
    };
    let chart = page.page().sweeps[1].chart(&page, &|point| {
        ["native", "frequency"]
            .contains(&point.value_of("policy"))
            .then(|| cycles(point))
            .map(|all| Cycles { all, longest: all })
    });
    let frequency = |is_measured| {
        chart
            .series
            .iter()
            .find(|series| series.rival == 2 && series.is_measured == is_measured)
            .unwrap()
    };
    let measured: Vec<_> = frequency(true)
        .points
        .iter()
        .map(|&(length, saving)| (length as u32, saving.round() as i32))
        .collect();
    assert_eq!(
        [measured[0], measured[1], measured[2], measured[4]],
        [(8, -19), (32, -8), (128, 9), (2048, 23)]
    );

    let [even] = frequency(false).break_even[..] else {
        panic!()
    };
    let pays = |length: f64| {
        let at = |policy| {
            cycles(
                &page.page().sweeps[1]
                    .point(&page, policy, length as u32)
                    .unwrap(),
            )
        };
        at(2) < at(0)
    };
    assert!(!pays(even.floor()) && pays(even.ceil()));
}

#[test]
fn a_chart_counts_every_policy_by_the_cost_model_in_the_editor() {
    let page = visit("payoff", 2, &[("records", "512")]);
    let built = page.scenario().unwrap();
    let mut own = built.clone();
    own.cost = Some(Cost::Work);
    let mut edits = Edits::default();
    edits.remember(&built, &own);
    let chart = page.page().sweeps[1].chart(&page, &|point| {
        let all = slots(&trace(&scenario_at(point, &own, &edits).unwrap())).0;
        Some(Cycles { all, longest: all })
    });
    // Votes are now free, so the saving is that in passes at every path length.
    let modelled = chart.series.iter().filter(|series| !series.is_measured);
    for (series, passes) in modelled.zip([31, 30, 28]) {
        assert_eq!(series.points.len(), 7);
        for &(_, saving) in &series.points {
            assert!(
                (saving - race::saving(passes, 32).unwrap()).abs() < 1e-9,
                "{saving}"
            );
        }
    }
}
