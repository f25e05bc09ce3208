//! Seeking equals replaying, on random kernels.

use super::{cases, follow, hardware, moment, trace, visit};
use crate::ir::LANES;
use crate::machine::{Action, Cost, Dim3, Journal, Machine, Memory, Warp, WarpId};
use crate::scenario::Scenario;
use crate::trace::{Clock, Goal, Recording, Trace};
use proptest::prelude::*;
use std::rc::Rc;

fn statement() -> impl Strategy<Value = String> {
    let test = (0..20u32, 1..4u32).prop_map(|(shift, mask)| format!("(v >> {shift} & {mask})"));
    let simple = prop_oneof![
        Just("v = v * 1664525u + 1013904223u;".to_string()),
        Just("out[i] += v;".to_string()),
        Just("s[threadIdx.x] ^= v; v += s[threadIdx.x];".to_string()),
        Just("v += atomicAdd(out, 1);".to_string()),
        Just("v ^= __ballot_sync(__activemask(), v & 4);".to_string()),
        Just("doWork(v % 3);".to_string()),
        Just("doWork(2);".to_string()),
        Just("if (v % 97 == 0) return;".to_string()),
    ];
    simple.prop_recursive(3, 24, 3, move |inner| {
        let block = || {
            prop::collection::vec(inner.clone(), 1..4).prop_map(|statements| statements.join("\n"))
        };
        prop_oneof![
            (test.clone(), block(), block())
                .prop_map(|(test, a, b)| format!("if ({test}) {{\n{a}\n}} else {{\n{b}\n}}")),
            (test.clone(), test.clone(), block())
                .prop_map(|(a, b, body)| format!("if ({a} && {b}) {{\n{body}\n}}")),
            (
                test.clone(),
                block(),
                prop::sample::select(vec!["break", "continue"])
            )
                .prop_map(|(test, body, leave)| format!(
                    "for (int k = v & 3; k > 0; k--) {{\nif (!{test}) {leave};\n{body}\n}}"
                )),
            (block(), block()).prop_map(|(a, b)| format!(
                "switch (v % 4) {{\ncase 0: {a}\ncase 1: {b}\nbreak;\ncase 2: v++;\n}}"
            )),
        ]
    })
}

prop_compose! {
    fn scenario()(body in prop::collection::vec(statement(), 2..5), threads in 1..70u32, blocks in 1..3u32,
            lanes in prop::sample::select(vec![8, 32]), work in any::<bool>()) -> Scenario {
        let mut scenario = Scenario::of_source(&format!(
            "__global__ void k(unsigned* out) {{\n__shared__ unsigned s[70];\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n\
             unsigned v = i * 2654435761u + 1;\ns[threadIdx.x] = 0;\nfor (int round = 0; round < 150; round++) {{\nv += round * 40503u;\n{}\n}}\n}}",
            body.join("\n")
        ));
        scenario.args.insert("out".into(), serde_json::json!({"length": 140}));
        scenario.grid = Some(Dim3::linear(blocks));
        scenario.block = Some(Dim3::linear(threads));
        scenario.warp_size = Some(lanes);
        scenario.cost = work.then_some(Cost::Work);
        scenario
    }
}

/// What a bare machine shows at each wanted step, with none of the trace's machinery.
fn replay(trace: &Trace, wanted: &[u64]) -> Vec<(Warp, Memory, u64, [u64; LANES])> {
    let mut machine = Machine::new(trace.outcome.job.clone());
    let mut journal = Journal::muted();
    let mut steps = 0;
    let mut cycles = 0;
    let mut busy = [0; LANES];
    let mut seen = Vec::new();
    while seen.len() < wanted.len() {
        let Some(tick) = machine.tick(&mut journal) else {
            assert!(machine.next_block(), "the run ended at step {steps}");
            continue;
        };
        let is_notable = matches!(
            tick.action,
            Action::Split | Action::SwitchSides | Action::Rejoin | Action::Vote
        );
        let is_followed = machine.running == trace.followed;
        let parts = if is_followed {
            tick.cycles.max(is_notable.into())
        } else {
            0
        };
        for part in 0..parts {
            steps += 1;
            cycles += u64::from(tick.cycles > 0);
            let works = |lane: usize| {
                tick.action != Action::UnevenWork || machine.lane_detail[lane] > part.into()
            };
            for lane in crate::ir::lanes_of(tick.mask) {
                if tick.cycles > 0 && works(lane) {
                    busy[lane] += 1;
                }
            }
            if wanted.contains(&steps) {
                seen.push((
                    machine.warps[tick.warp as usize].clone(),
                    machine.memory.clone(),
                    cycles,
                    busy,
                ));
            }
        }
    }
    seen
}

proptest! {
    #![proptest_config(cases(48))]

    /// With the small budget, checkpoints are thinned and the log's pages are dropped.
    #[test]
    fn seeking_equals_replaying(scenario in scenario(), warp in 0..3u32, picks in prop::collection::vec(any::<u64>(), 12),
            budget in prop::sample::select(vec![20_000, 1 << 26])) {
        let wanted = Some((WarpId { launch: 0, block: 1, warp }, Goal::Start));
        let run = Rc::new(Recording::with_budget(Rc::new(scenario.prepare().unwrap()), wanted, budget).into_trace().unwrap());
        prop_assume!(run.end.steps > 1);
        let steps: Vec<u64> = picks.iter().map(|pick| 1 + pick % (run.end.steps - 1)).collect();
        let in_order = Vec::from_iter(std::collections::BTreeSet::from_iter(steps.iter().copied()));
        let expected = replay(&run, &in_order);
        let mut near = None;
        for step in steps {
            let found = run.seek(step, near.as_ref()).finish();
            let (warp, memory, cycles, busy) = &expected[in_order.binary_search(&step).unwrap()];
            prop_assert!(found.warp() == warp && found.memory_of(0) == memory, "at step {step}");
            prop_assert_eq!((found.tally.steps, found.tally.cycles, &found.tally.busy), (step, *cycles, busy));
            if found.event.unwrap().cycles() > 0 {
                prop_assert_eq!(&run.reader().after(Clock::Cycles, *cycles).0, &found.tally);
            }
            near = Some(found);
        }
    }

    #[test]
    fn a_bookmark_leads_back_to_its_step(scenario in scenario(), pick in any::<u64>()) {
        let run = trace(&scenario);
        let step = pick % (run.end.steps + 1);
        let goal = moment(&run, step).bookmark().map_or(Goal::Start, Goal::Bookmark);
        prop_assert_eq!(follow(&scenario, run.followed, goal).goal_step, step);
    }

    #[test]
    fn following_a_warp_does_not_change_the_run(scenario in scenario()) {
        let plain = Recording::new(Rc::new(scenario.prepare().unwrap()), None).into_outcome();
        let run = trace(&scenario);
        prop_assert!(plain.memory == run.outcome.memory);
        prop_assert_eq!(plain.totals, run.outcome.totals);
        prop_assert_eq!((run.by_warp[0].cycles, run.by_warp[0].busy_slots), (run.end.cycles, run.end.busy_slots()));
    }
}

/// The two cost models stand in for two compilers: they give one statement different steps.
#[test]
fn a_bookmark_stays_in_its_statement_when_the_steps_change() {
    let mut scenario = visit("loops", 1, &[]).scenario().unwrap();
    let before = moment(&trace(&scenario), 6);
    scenario.cost = None;
    let run = follow(
        &scenario,
        WarpId::default(),
        Goal::Bookmark(before.bookmark().unwrap()),
    );
    let after = moment(&run, run.goal_step);
    assert_ne!(after.step, before.step);
    assert_eq!(after.bookmark(), before.bookmark());
}

#[test]
fn a_recording_takes_at_most_16_bytes_an_instruction() {
    let mut voting = visit("frequency", 1, &[("records", "257000")])
        .scenario()
        .unwrap();
    voting.cost = None;
    let mut collatz = hardware("core/collatz");
    let repeated = "for (int i = 0; i < 200; i++) { unsigned n = 32 * i + threadIdx.x + 1;";
    collatz.source = Some(
        collatz
            .source()
            .replace("unsigned n = threadIdx.x + 1;", repeated)
            + "}",
    );
    for scenario in [voting, collatz] {
        let mut recording = Recording::new(
            Rc::new(scenario.prepare().unwrap()),
            Some(Default::default()),
        );
        while !recording.advance(u32::MAX) {}
        let bytes = recording.bytes() as u64;
        let instructions = recording.instructions();
        assert!(
            instructions > 20_000 && (4..16).contains(&(bytes / instructions)),
            "{bytes} for {instructions}"
        );
    }
}
