//! Chapter 3: its right values, and every lesson against a plain sequential version.

use super::{buffer, cases, follow, lesson, moment, trace, visit};
use crate::figure::{Bound, Look, Part, Stress};
use crate::ir::{Op, lanes_of};
use crate::machine::{Journal, Machine, WarpId};
use crate::scenario::{Scenario, typed};
use crate::trace::{Goal, Moment, Search, Stop, Trace};
use proptest::prelude::*;
use std::collections::HashMap;
use std::rc::Rc;

fn spelt(numbers: &[i64]) -> String {
    numbers
        .iter()
        .map(i64::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Two threads touch one address between two barriers, and one of them writes it, not atomically.
fn has_race(trace: &Trace) -> bool {
    let mut machine = Machine::new(trace.outcome.job.clone());
    let mut journal = Journal::muted();
    let mut touched: HashMap<u64, Vec<(u32, char)>> = HashMap::new();
    while let Some(tick) = machine.tick(&mut journal) {
        let kind = match trace.job().program.at(tick.pc).op {
            _ if !tick.action.is_instruction() => continue,
            Op::Load { .. } => 'r',
            Op::Store { .. } => 'w',
            Op::Atomic { .. } => 'a',
            Op::Barrier { .. } if machine.is_gathered() => {
                touched.clear();
                continue;
            }
            _ => continue,
        };
        for lane in lanes_of(tick.mask) {
            let earlier = touched.entry(machine.lane_detail[lane]).or_default();
            let thread = tick.warp * 32 + lane as u32;
            if earlier
                .iter()
                .any(|&(other, how)| other != thread && (how != kind || kind == 'w'))
            {
                return true;
            }
            // Two threads of each kind are enough to clash with any third.
            if earlier.iter().filter(|seen| seen.1 == kind).count() < 2
                && !earlier.contains(&(thread, kind))
            {
                earlier.push((thread, kind));
            }
        }
    }
    false
}

/// Also checks that the run is clean and free of races, and that its pictures can be drawn.
fn clean(id: &str, knobs: &[(&str, &str)]) -> Rc<Trace> {
    let scenario = visit(id, 1, knobs).scenario().unwrap();
    let run = trace(&scenario);
    assert_eq!(run.outcome.journal.findings, [], "{id} {knobs:?}");
    assert!(!has_race(&run), "{id} {knobs:?}");
    let middle = moment(&run, run.end.steps / 2);
    for picture in &scenario.pictures {
        picture.draw(&middle, false).unwrap().unwrap();
    }
    run
}

fn out(id: &str, knobs: &[(&str, &str)]) -> Vec<i64> {
    buffer(&clean(id, knobs), "out")
}

#[test]
fn the_race_check_finds_a_scan_without_its_first_barrier() {
    let mut scenario = visit("filter", 1, &[]).scenario().unwrap();
    scenario.source = Some(
        scenario
            .source()
            .replace("__syncthreads();  // all have read", ""),
    );
    assert!(has_race(&trace(&scenario)));
}

#[test]
fn the_defaults_give_the_chapters_values() {
    let filter = clean("filter", &[]);
    assert_eq!(
        ["bits", "bitsum", "out"].map(|name| spelt(&buffer(&filter, name))),
        [
            "1 0 0 0 1 0 1 1 0 1",
            "1 1 1 1 2 2 3 4 4 5",
            "17 11 13 19 24 0 0 0 0 0"
        ]
    );
    for (id, expected) in [
        ("partition", "1 4 0 3 5 2 6 8 9 7"),
        ("segmented-scan", "5 6 3 7 10 19 2 8"),
        ("line-of-sight", "1 1 0 1 0 0 0 1 0 0"),
        ("prefix-max", "0 1 1 1 4"),
    ] {
        assert_eq!(spelt(&out(id, &[])), expected, "{id}");
    }
    assert_eq!(out("line-of-sight", &[("input", "5 5 5 5")]), [1, 1, 0, 0]);
    for lesson in &crate::lessons::chapters()[3].lessons {
        assert_eq!(clean(&lesson.id, &[]).outcome.warps, 1, "{}", lesson.id);
    }
}

#[test]
fn work_and_critical_path_are_counted_from_the_run() {
    for (form, expected) in [
        ("sequential", (31, 31)),
        ("doubling", (129, 5)),
        ("tree", (62, 10)),
    ] {
        for operator in ["sum", "max", "last"] {
            let knobs = [
                ("input", "1..32"),
                ("form", form),
                ("kind", "prescan"),
                ("operator", operator),
            ];
            assert_eq!(work(&clean("scan", &knobs)), expected, "{form} {operator}");
        }
    }
}

fn work(trace: &Trace) -> (u64, u64) {
    let work = trace.history.work_after(u64::MAX).unwrap();
    (work.operations, work.critical_path)
}

#[test]
fn operations_within_a_thread_count_too() {
    for (processors, expected) in [("32", (2145, 68)), ("1", (2047, 2047))] {
        let run = lesson("scan", &[("input", "1..1024"), ("processors", processors)]);
        assert_eq!(work(&run), expected);
    }
    let tree = lesson("scan", &[("input", "1..32"), ("form", "tree")]);
    assert_eq!(work(&tree), (62 + 32, 10 + 1));

    // Without `doWork`, adding the first input to the constant 0 is no operation.
    let mut unmarked = visit("scan", 7, &[]).scenario().unwrap();
    unmarked.source = Some(unmarked.source().replace("doWork(1);", ""));
    unmarked.cost = None;
    assert_eq!(work(&trace(&unmarked)), (2144, 68));
}

#[test]
fn time_is_two_chunks_and_the_levels() {
    for (processors, time) in [("1", 2047), ("32", 31 + 5 + 32), ("1024", 10 + 1)] {
        assert_eq!(
            clean("scan", &[("input", "1..1024"), ("processors", processors)])
                .outcome
                .longest_warp,
            time
        );
    }
}

fn texts(scenario: &Scenario, moment: &Moment, picture: usize) -> String {
    let Some(Ok(Part::Row(row))) = scenario.pictures[picture].draw(moment, false) else {
        panic!()
    };
    row.cells
        .iter()
        .filter(|cell| cell.look != Look::Bare)
        .map(|cell| {
            if cell.text.is_empty() {
                "_"
            } else {
                &cell.text
            }
        })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn phases_fill_in_the_filters_picture_and_values_fly_to_their_places() {
    let scenario = visit("filter", 1, &[]).scenario().unwrap();
    let run = trace(&scenario);
    let at = |phase: usize| moment(&run, run.history.phase_ends[phase]);
    let told: Vec<String> = (0..run.history.phase_ends.len())
        .map(|phase| at(phase).account().headline)
        .collect();
    assert_eq!(
        [&told[0], &told[5], &told[6]],
        [
            "Phase 1 is done: map.",
            "Phase 6 is done: scan level, reach `d` = 8.",
            "Phase 7 is done: scatter."
        ]
    );
    assert_eq!(
        (texts(&scenario, &at(0), 1), texts(&scenario, &at(0), 3)),
        ("1 0 0 0 1 0 1 1 0 1".into(), "_ _ _ _ _ _ _ _ _ _".into())
    );
    assert_eq!(
        at(2).account().detail,
        "The block wrote 9 elements of `bitsum`."
    );
    assert_eq!(texts(&scenario, &at(2), 3), "1 1 0 0 1 1 1 2 1 1");
    let Some(Ok(Part::Row(out))) = scenario.pictures[5].draw(&at(6), false) else {
        panic!()
    };
    assert_eq!(
        out.cells[..5]
            .iter()
            .map(|cell| cell.travel)
            .collect::<Vec<_>>(),
        [0, 3, 4, 4, 5]
    );
}

#[test]
fn a_phase_takes_every_warp_to_the_barrier() {
    let run = lesson("filter", &[("input", "1..96")]);
    let first = moment(
        &run,
        Search::new(run.clone(), Stop::Phase, 0, true)
            .finish()
            .unwrap(),
    );
    let [bits, bitsum] = ["bits", "bitsum"].map(|name| Bound::find(&first, name).unwrap());
    assert!((0..96).all(|index| bits.number(index).is_some() && bitsum.number(index).is_none()));
    assert_eq!(
        Search::new(run.clone(), Stop::Phase, run.history.phase_ends[3], false).finish(),
        Some(run.history.phase_ends[2])
    );
}

#[test]
fn the_scan_can_be_stepped_over_or_into() {
    let run = lesson("filter", &[]);
    let code = |step| {
        let program = &run.job().program;
        let line = program.at(moment(&run, step).event.unwrap().pc).line;
        program.sources.line(line).unwrap().1.trim()
    };
    let call = (1..).find(|&step| code(step) == "scan(bitsum);").unwrap();
    let next = |stop| code(Search::new(run.clone(), stop, call, true).finish().unwrap());
    assert_eq!(
        [
            next(Stop::Line),
            next(Stop::LineOver {
                routines: 0,
                inlined: 0
            })
        ],
        [
            "int t = threadIdx.x;",
            "if (keep) out[bitsum[t] - 1] = in[t];"
        ]
    );
}

#[test]
fn a_filled_in_row_is_marked_against_the_run() {
    let page = visit("filter", 4, &[]);
    let mistakes = |row: &str| {
        page.page().fill_in.as_ref().unwrap().mistakes(
            &trace(&page.scenario().unwrap()),
            &row.split(',').map(String::from).collect::<Vec<_>>(),
        )
    };
    assert_eq!(mistakes("12,25,14,18,,0"), Some(vec![]));
    assert_eq!(mistakes("12,10,14,x,7"), Some(vec![1, 3, 4]));
}

#[test]
fn a_row_is_marked_against_the_elements_of_the_followed_warp() {
    let page = visit("filter", 3, &[("input", "1..40")]);
    let second = WarpId {
        warp: 1,
        ..WarpId::default()
    };
    let run = follow(&page.scenario().unwrap(), second, Goal::Start);
    let fill_in = page.page().fill_in.as_ref().unwrap();
    let sums: Vec<String> = (23..=30).map(|sum| sum.to_string()).collect();
    assert_eq!(fill_in.answers(&run, 32).unwrap().len(), 8);
    assert_eq!(fill_in.mistakes(&run, &sums), Some(vec![]));
}

#[test]
fn quicksorts_question_has_an_answer_on_sorted_input_too() {
    for (input, answer) in [("7 9 2 5 8 1 5 3", "2 1 3 5 5 7 9 8"), ("1..4", "1 2 3 4")] {
        let page = visit("quicksort", 2, &[("input", input)]);
        let scenario = page.scenario().unwrap();
        let run = trace(&scenario);
        let fill_in = page.page().fill_in.as_ref().unwrap();
        let typed: Vec<String> = answer.split(' ').map(String::from).collect();
        assert_eq!(fill_in.mistakes(&run, &typed), Some(vec![]));
        assert_eq!(
            texts(&scenario, &moment(&run, fill_in.finished_at(&run)), 1),
            answer
        );
    }
}

#[test]
fn input_takes_ranges_and_names_a_bad_item() {
    assert_eq!(typed::integers("{2..−1; 7,}", 9), Ok(vec![2, 1, 0, -1, 7]));
    for (text, item, cause) in [
        ("1 2 x3", "x3", "item 3: `x3` is not a number"),
        (
            "1 1..9",
            "1..9",
            "from here on, there are more than 9 numbers",
        ),
    ] {
        let error = typed::integers(text, 9).unwrap_err();
        assert_eq!(
            (error.span.unwrap().text(text), error.message.as_str()),
            (item, cause)
        );
    }
}

#[test]
fn a_ragged_map_is_refused_at_its_row_and_a_shuffled_one_keeps_its_shape() {
    let page = visit("viewshed", 1, &[]);
    let error = page.turn("input", "1 2 3\n4 5\n6 7 8").err().unwrap();
    assert_eq!(
        (error.span.unwrap().range(), error.message.as_str()),
        (6..9, "in “Input”, row 2 has 2 numbers, and the first has 3")
    );
    let shuffled = crate::lessons::DataKind::shuffled("1..4\n5..8", 1).unwrap();
    assert!(shuffled.lines().map(str::len).eq([7, 7]) && shuffled != "1 2 3 4\n5 6 7 8");
    assert_eq!(
        page.turn("input", &shuffled)
            .unwrap()
            .scenario()
            .unwrap()
            .args["width"],
        4
    );
}

#[test]
fn a_rounds_rows_fade_once_its_move_has_left_them_behind() {
    let scenario = visit("quicksort", 1, &[]).scenario().unwrap();
    let run = trace(&scenario);
    let stress = |phase: usize| match scenario.pictures[2]
        .draw(&moment(&run, run.history.phase_ends[phase]), false)
    {
        Some(Ok(Part::Row(places))) => places.stress,
        _ => panic!(),
    };
    assert_eq!(
        [2, 3, 5].map(stress),
        [Stress::Plain, Stress::Faint, Stress::Plain]
    );
}

fn numbers() -> impl Strategy<Value = Vec<i64>> {
    let length =
        prop_oneof![6 => 1..70usize, 1 => 70..1024usize, 1 => Just(1usize), 1 => Just(1024usize)];
    let range = prop::sample::select(vec![
        0..1i64,
        -3..4,
        -1000..1000,
        i32::MIN as i64..i32::MAX as i64,
    ]);
    (length, range, 0..4).prop_flat_map(|(length, range, order)| {
        prop::collection::vec(range, length).prop_map(move |mut numbers| {
            if order < 2 {
                numbers.sort_by_key(|number| if order == 0 { *number } else { -number });
            }
            numbers
        })
    })
}

fn running<T: Copy>(items: &[T], combine: impl Fn(T, T) -> T) -> Vec<T> {
    let mut total = None;
    items
        .iter()
        .map(|&item| *total.insert(total.map_or(item, |total| combine(total, item))))
        .collect()
}

fn add(a: i64, b: i64) -> i64 {
    (a as i32).wrapping_add(b as i32).into()
}

fn padded(mut kept: Vec<i64>, length: usize) -> Vec<i64> {
    kept.resize(length, 0);
    kept
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn every_form_of_scan(input in numbers(), processors in 1..=1024u32, operator in 0..4usize, exclusive in any::<bool>()) {
        let (name, identity) = [("sum", 0), ("max", i32::MIN as i64), ("min", i32::MAX as i64), ("last", 0)][operator];
        let mut expected = running(&input, [add, i64::max, i64::min, |a, b| if b == 0 { a } else { b }][operator]);
        if exclusive {
            expected = [&[identity], &expected[..input.len() - 1]].concat();
        }
        let text = spelt(&input);
        let processors = processors.to_string();
        for form in ["sequential", "doubling", "tree", "chunks"] {
            let knobs = [("input", &*text), ("processors", &processors), ("form", form), ("operator", name), ("kind", if exclusive { "prescan" } else { "scan" })];
            prop_assert_eq!(&out("scan", &knobs), &expected, "{}", form);
        }
    }

    #[test]
    fn filters(input in numbers(), above in -4..4i64) {
        let expected = padded(input.iter().copied().filter(|&number| number > above).collect(), input.len());
        for method in ["scan", "ballot"] {
            prop_assert_eq!(&out("filter", &[("input", &spelt(&input)), ("above", &above.to_string()), ("method", method)]), &expected);
        }
    }

    #[test]
    fn partition_and_both_sorts(mut input in numbers()) {
        let text = spelt(&input);
        let mut three = [input[0], input[(input.len() - 1) / 2], input[input.len() - 1]];
        three.sort();
        input.sort_by_key(|number| number.cmp(&three[1]));
        prop_assert_eq!(&out("partition", &[("input", &text)]), &input);
        input.sort();
        prop_assert_eq!(&out("quicksort", &[("input", &text)]), &input);
        prop_assert_eq!(&out("radix-sort", &[("input", &text)]), &input);
    }

    #[test]
    fn segmented_scan(input in numbers(), flags in prop::collection::vec(prop::bool::weighted(0.2), 1024)) {
        let heads: Vec<i64> = flags[..input.len()].iter().map(|&flag| flag.into()).collect();
        let pairs: Vec<_> = input.iter().copied().zip(flags).collect();
        let sums = running(&pairs, |before, (number, is_head)| (if is_head { number } else { add(before.0, number) }, is_head));
        prop_assert_eq!(out("segmented-scan", &[("input", &spelt(&input)), ("heads", &spelt(&heads))]), Vec::from_iter(sums.iter().map(|sum| sum.0)));
    }

    #[test]
    fn prefix_max(input in numbers()) {
        let indices: Vec<i64> = (0..input.len() as i64).collect();
        prop_assert_eq!(out("prefix-max", &[("input", &spelt(&input))]), running(&indices, |best, at| if input[at as usize] > input[best as usize] { at } else { best }));
    }

    /// Slopes are compared exactly, by cross-multiplying. A double cannot tell the steepest apart.
    #[test]
    fn line_of_sight(input in numbers(), scale in prop::sample::select(vec!["0.01", "0.1", "1"])) {
        let input: Vec<i64> = input.iter().map(|altitude| altitude % 100_000).collect();
        let is_above = |far: usize, near: usize| (input[far] - input[0]) * near as i64 > (input[near] - input[0]) * far as i64;
        let expected: Vec<i64> = (0..input.len()).map(|far| (1..far).all(|near| is_above(far, near)).into()).collect();
        prop_assert_eq!(out("line-of-sight", &[("input", &spelt(&input)), ("scale", scale)]), expected);
    }

    #[test]
    fn viewshed(input in numbers(), observer in any::<prop::sample::Index>()) {
        let n = input.len() as i64;
        let observer = observer.index(input.len()) as i64;
        let w = (1..).find(|side| side * side >= n).unwrap();
        let h = (n + w - 1) / w;
        let ox = observer % w;
        let oy = observer / w;
        let mut expected = vec![0; n as usize];
        expected[observer as usize] = 1;
        for (ex, ey) in (0..w).flat_map(|x| (0..h).map(move |y| (x, y))).filter(|&(x, y)| x == 0 || y == 0 || x == w - 1 || y == h - 1) {
            let steps = (ex - ox).abs().max((ey - oy).abs());
            let mut highest = f64::NEG_INFINITY;
            for k in 1..=steps {
                let [x, y] = [ex - ox, ey - oy].map(|far| ((far * k) as f64 / steps as f64).round());
                let cell = ((oy + y as i64) * w + ox + x as i64) as usize;
                let slope = input.get(cell).map_or(f64::NEG_INFINITY, |altitude| ((altitude - input[observer as usize]) as f64 - 2.0) / (x * x + y * y).sqrt());
                if slope > highest {
                    expected[cell] = 1;
                    highest = slope;
                }
            }
        }
        prop_assert_eq!(out("viewshed", &[("input", &spelt(&input)), ("observer", &observer.to_string())]), expected);
    }

    #[test]
    fn strings(text in "[abcAZ_19\"+ é]{1,70}|[abc ]{1024}", ending in "[abA]{1,3}", shared in any::<prop::sample::Index>()) {
        let input = [("input", &*text)];
        let bytes = text.as_bytes();
        prop_assert_eq!(out("pack-string", &input), padded(bytes.iter().filter(|byte| byte.is_ascii_uppercase()).map(|&byte| byte.into()).collect(), bytes.len()));

        let other: String = text.chars().take(shared.index(text.len()).min(1000)).chain(ending.chars()).collect();
        prop_assert_eq!(out("compare-strings", &[input[0], ("other", &other)]), [text.to_ascii_lowercase().cmp(&other.to_ascii_lowercase()) as i64]);

        let ends_match = |at: usize| bytes[at] == b'c' && bytes[..at].iter().rfind(|&&byte| byte != b'b') == Some(&b'a');
        prop_assert_eq!(out("regex", &input), Vec::from_iter((0..bytes.len()).map(|at| i64::from(ends_match(at)))));

        let mut starts = vec![0; bytes.len()];
        let mut at = 0;
        while let Some(&first) = bytes.get(at) {
            starts[at] = (first != b' ').into();
            let run = |goes_on: fn(&u8) -> bool| bytes[at + 1..].iter().take_while(|byte| goes_on(byte)).count();
            at += 1 + match first {
                b'"' => run(|&byte| byte != b'"') + 1,
                b'0'..=b'9' => run(u8::is_ascii_digit),
                b'_' | b'a'..=b'z' | b'A'..=b'Z' => run(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'),
                _ => 0,
            };
        }
        prop_assert_eq!(out("lexer", &input), starts);
    }
}
