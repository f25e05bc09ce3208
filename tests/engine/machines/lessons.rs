//! The chapter's worked values, and its sheets.

use super::models::{tallies, timings};
use super::*;
use crate::analysis::Rule;
use crate::figure::frame::{Form, Shape};
use crate::figure::palette::Colour;
use crate::figure::study::{Body, Focus, Study, StudySheet, VIEW};
use crate::figure::style::Style;

fn of_page(id: &str, page: usize, knobs: &[(&str, &str)]) -> Subject {
    subject(&visit(id, page, knobs).scenario().unwrap())
}

fn sheet(id: &str, page: usize, knobs: &[(&str, &str)], focus: Focus) -> StudySheet {
    let scenario = visit(id, page, knobs).scenario().unwrap();
    StudySheet::new(&subject(&scenario), scenario.study.as_ref().unwrap(), focus).unwrap()
}

fn answer(id: &str, page: usize, knobs: &[(&str, &str)]) -> i128 {
    let visit = visit(id, page, knobs);
    visit
        .page()
        .question
        .as_ref()
        .unwrap()
        .answer(&trace(&visit.scenario().unwrap()))
        .unwrap()
        .value
}

fn table(sheet: &StudySheet, title: &str) -> Vec<String> {
    let section = sheet
        .sections
        .iter()
        .find(|section| section.title == title)
        .unwrap();
    let Body::Table(table) = &section.body else {
        panic!("{title} is a drawing")
    };
    let cell = |text: &crate::figure::study::InkedText| {
        text.iter().map(|part| &*part.1).collect::<String>()
    };
    table
        .lines
        .iter()
        .map(|line| Vec::from_iter(line.cells.iter().map(cell)).join(" | "))
        .collect()
}

#[test]
fn three_of_the_index_lines_five_instructions_are_scalar() {
    let subject = of_page("scalarization", 1, &[]);
    let analysis = subject.analysis().unwrap();
    for rule in Rule::ALL {
        let mut on_line = analysis
            .instructions()
            .filter(|&pc| analysis.ssa.program.at(pc).line == 2);
        assert_eq!(analysis.share(rule, &mut on_line), (3, 5));
    }
    assert_eq!(
        [2, 3].map(|page| answer("scalarization", page, &[])),
        [2, 2]
    );
}

#[test]
fn an_access_is_named_by_its_own_code() {
    assert_eq!(
        sheet("memory-patterns", 4, &[], Focus::default()).headline,
        "`tile[t][0]` takes 32 turns."
    );
}

#[test]
fn nothing_is_named_before_its_lesson() {
    for (id, name) in [("scalarization", " rule"), ("compaction", "CAPRI")] {
        for page in 1..=3 {
            let StudySheet {
                detail,
                rules,
                sections,
                ..
            } = sheet(id, page, &[], Focus::default());
            let captions = sections.iter().map(|section| &section.caption);
            assert!(
                captions
                    .chain([&detail, &rules])
                    .all(|text| !text.contains(name)),
                "{id}, page {page}"
            );
        }
    }
}

#[test]
fn marks_spread_round_by_round_and_say_why() {
    let at = |position| {
        sheet(
            "scalarization",
            2,
            &[],
            Focus {
                position,
                ..Focus::default()
            },
        )
    };
    let vectors = |round| {
        table(&at(Some(round)), "Variables")
            .iter()
            .filter(|line| line.ends_with("vector"))
            .count()
    };
    assert_eq!([0, 1, 3, 5].map(vectors), [0, 1, 2, 3]);
    assert_eq!(
        table(&at(None), "Why"),
        [
            "5 | 5 | `c` depends on `b`.",
            "3 | 6 | `b` depends on `a`.",
            "1 | 7 | `a` reads each thread's own number."
        ]
    );
}

#[test]
fn the_loop_counter_is_scalar_by_lifetime_until_it_is_read_afterwards() {
    let variables = |page| {
        table(
            &sheet("scalar-lifetimes", page, &[], Focus::default()),
            "Variables",
        )
    };
    assert!(variables(2).contains(&"i | 3 | vector | scalar".into()));
    assert!(variables(3).contains(&"i | 3 | vector | vector".into()));
    assert_eq!(
        [2, 3].map(|page| answer("scalar-lifetimes", page, &[])),
        [2, 0]
    );
}

#[test]
fn one_threads_liveness_corrupts_the_waiting_lanes_value() {
    let [wrong, right] = [2, 3].map(|page| sheet("scalar-registers", page, &[], Focus::default()));
    assert_eq!(
        wrong.detail,
        "On line 8, `out[tx] = a` gives 20 in lane 1, and should give 10."
    );
    assert_eq!(answer("scalar-registers", 2, &[]), 20);
    // `tx` or an address in each lane, and once for the warp `out`, `a` and `b`.
    assert_eq!(
        right.headline,
        format!("A warp needs {} bytes of registers.", 4 * (4 * 32 + 4))
    );
    let clashes = |sheet: &StudySheet| {
        drawings(sheet)
            .flat_map(|drawing| &drawing.shapes)
            .any(|shape| shape.style == Style::Bar(Colour::Warning))
    };
    assert!(clashes(&wrong) && !clashes(&right));
}

#[test]
fn the_worksheet_on_spatial_and_temporal_machines() {
    let cycles = |warps| {
        timings(&of_page("temporal-simt", 1, &[("warps", warps)])).map(|timing| timing.cycles)
    };
    assert_eq!(cycles("8"), [96, 96, 48 + 7, 48 + 7]);
    assert_eq!(cycles("1"), [12, 12, 48, 48]);
    assert_eq!(answer("temporal-simt", 2, &[]), 48);
    assert_eq!(
        sheet("temporal-simt", 2, &[], Focus::default()).headline,
        "Temporal SIMT loses."
    );
}

#[test]
fn a_wrong_mix_leaves_one_side_of_the_scalar_unit_idle() {
    let busy = |scalar, vector| {
        let [_, timing, ..] = timings(&of_page(
            "temporal-simt",
            3,
            &[("scalar_steps", scalar), ("vector_steps", vector)],
        ));
        (
            (timing.operations() - timing.scalar_operations) * 100 / (8 * timing.cycles),
            timing.scalar_operations * 100 / timing.cycles,
        )
    };
    let mixes = [busy("12", "0"), busy("0", "12")];
    assert!(matches!(mixes, [(..33, 80..), (80.., ..33)]), "{mixes:?}");
}

#[test]
fn four_warps_regrouped() {
    let passes = |condition| {
        tallies(&of_page("compaction", 1, &[("condition", condition)])).map(|tally| tally.passes)
    };
    assert_eq!(passes("tx % 2"), [8, 8, 8, 4]);
    assert_eq!(passes("(tx + tx / 32) % 2"), [8, 4, 4, 4]);
    assert_eq!(passes("tx < 64"), [4; 4]);
    assert_eq!(answer("compaction", 2, &[]), 8);
    let [plain, compaction, capri, _] = tallies(&of_page("compaction", 4, &[]));
    assert_eq!((plain.passes, compaction.passes), (12 * 4, 6 * 4 + 6 * 2));
    assert_eq!(
        (compaction.waits, capri.waits, capri.work),
        (12 * 4, 7 * 4, compaction.work)
    );
}

#[test]
fn the_other_warps_work_must_fill_the_latency() {
    assert_eq!(
        ["10", "7", "40"].map(|work| answer("latency-hiding", 2, &[("work", work)])),
        [7, 10, 3]
    );
    assert_eq!(
        sheet("latency-hiding", 1, &[], Focus::default()).detail,
        "It is idle for 120 of 160 cycles."
    );
}

#[test]
fn sectors_and_banks_by_stride() {
    let by_stride = |page| {
        ["0", "1", "2", "3", "8", "32"]
            .map(|stride| answer("memory-patterns", page, &[("stride", stride)]))
    };
    assert_eq!(by_stride(2), [1, 4, 8, 12, 32, 32]);
    assert_eq!(by_stride(3), [1, 1, 2, 1, 8, 32]);
    assert_eq!(
        ["0", "1"].map(|padding| answer("memory-patterns", 4, &[("padding", padding)])),
        [32, 1]
    );
}

fn assert_within_frame(shapes: &[Shape], name: &str) {
    for shape in shapes {
        let points = match &shape.form {
            Form::Line(from, to) | Form::Box(from, to) => vec![*from, *to],
            Form::Text(text) => vec![text.at],
            Form::Arriving { shapes, .. } => return assert_within_frame(shapes, name),
            _ => Vec::new(),
        };
        let is_inside =
            |&(x, y): &(f64, f64)| (-0.01..=101.0).contains(&x) && (-0.01..=100.01).contains(&y);
        assert!(points.iter().all(is_inside), "{name}: {shape:?}");
    }
}

#[test]
fn every_view_draws_any_kernel_wherever_the_reader_turns() {
    let of_lessons = crate::lessons::all()
        .filter(|lesson| !lesson.is_program())
        .map(|lesson| Visit::first_page(lesson).scenario().unwrap());
    let odd = [
        "",
        "while (true) {}",
        "*(int*)0 = 1;",
        "out[threadIdx.x - 9] = out[-1 - 999999LL * threadIdx.x];",
        "doWork(2000000000);",
        "return; int é = 1;",
    ]
    .map(|body| {
        Scenario::of_source(&format!(
            "__global__ void k(int* out) {{ {} }}",
            body.replace('é', "/*é*/e")
        ))
    });
    for scenario in of_lessons.chain(odd).chain((0..10).map(random::scenario)) {
        let subject = subject(&scenario);
        for (view, _) in VIEW.choices {
            for (turned, columns) in [(None, None), (Some(1), Some(0)), (Some(u32::MAX), Some(85))]
            {
                let sheet = StudySheet::new(
                    &subject,
                    &Study::default().with("view", view),
                    Focus {
                        position: turned,
                        pick: turned,
                        columns,
                    },
                );
                let name = format!("{view} of {}", scenario.source());
                drawings(&sheet.unwrap())
                    .for_each(|drawing| assert_within_frame(&drawing.shapes, &name));
            }
        }
    }
}

#[test]
fn a_wrong_setting_or_a_huge_kernel_is_refused_by_name() {
    let refusal = |subject: &Subject, study: &str| {
        StudySheet::new(
            subject,
            &serde_json::from_str(study).unwrap(),
            Focus::default(),
        )
        .err()
        .map(|error| error.to_string())
    };
    let small = of_page("scalarization", 1, &[]);
    assert_eq!(
        refusal(&small, r#"{"latency": 401}"#).unwrap(),
        "in `study`, `latency` cannot be 401: it takes a whole number from 0 to 400"
    );
    assert!(
        refusal(&small, r#"{"rule": 1}"#)
            .unwrap()
            .contains("`lifetime` or `convergent`")
    );
    assert!(
        refusal(&small, r#"{"colour": 1}"#)
            .unwrap()
            .contains("no setting `colour`")
    );
    let huge = subject(&Scenario::of_source(&format!(
        "__global__ void k(int* out) {{ {} }}",
        "out[0]++;".repeat(2000)
    )));
    assert!(
        refusal(&huge, "{}")
            .unwrap()
            .contains("limit of 5,000 instructions")
    );
    assert_eq!(refusal(&huge, r#"{"view": "memory"}"#), None);
}

fn drawings(sheet: &StudySheet) -> impl Iterator<Item = &crate::figure::drawing::Drawing> {
    sheet
        .sections
        .iter()
        .filter_map(|section| match &section.body {
            crate::figure::study::Body::Drawing(drawing) => Some(drawing),
            crate::figure::study::Body::Table(_) => None,
        })
}
