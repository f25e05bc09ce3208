//! A stuck run stops at once, and one that makes progress does not.

use super::run;
use crate::machine::{FindingKind, Scheduler};
use crate::tests::findings::scenario;
use crate::trace::Outcome;

const SOON: u64 = 200_000;
const ALL: [Scheduler; 3] = [Scheduler::Stack, Scheduler::Independent, Scheduler::Auto];

fn outcome(body: &str, threads: u32, scheduler: Scheduler) -> Outcome {
    let source =
        format!("__global__ void k(int* lock, int* out) {{ int t = threadIdx.x;\n{body}\n}}");
    let mut scenario = scenario(&source, 1, threads);
    scenario.step_limit = Some(3_000_000);
    run(&scenario, scheduler)
}

#[track_caller]
fn stall(outcome: &Outcome) -> &str {
    let finding = outcome.journal.findings.last().expect("the run ended");
    assert!(
        finding.kind == FindingKind::StepLimit && finding.is_stall(),
        "{finding:?}"
    );
    finding.message.split_once("any more: ").unwrap().1
}

#[test]
fn under_any_scheduler() {
    let never = "atomicAdd(lock, 0) == 0";
    for (threads, body) in [
        (32, "while (true) {}".into()),
        (64, "if (t == 40) for (;;) {} __syncthreads();".into()),
        (1024, "while (atomicCAS(lock, 0, 1) != 0) {}".into()),
        (32, "if (t % 2) while (*lock == 0) {}".into()),
        (
            128,
            format!("while (!__syncthreads_or(!({never}))) out[t] = 1;"),
        ),
        (
            32,
            format!(
                "for (int d = 1; {never}; d = min(2 * d, 300)) for (int i = 0; i < d; i++) {{}}"
            ),
        ),
        (
            64,
            "while (atomicSub(lock, 1) <= 0) atomicAdd(lock, 1);".into(),
        ),
        (
            32,
            format!("int a[2] = {{0, 1}}; while ({never}) a[t % 2] ^= 1;"),
        ),
    ] {
        for scheduler in ALL {
            let outcome = outcome(&body, threads, scheduler);
            assert!(outcome.instructions < SOON, "{body}, {scheduler:?}");
            stall(&outcome);
        }
    }
}

#[test]
fn also_after_long_work() {
    let work = "for (int i = 0; i < 30000; i++) t += i & 1;";
    let before = outcome(work, 64, Scheduler::Stack).instructions;
    let stuck = outcome(
        &format!("{work} while (*lock == 0) {{}}"),
        64,
        Scheduler::Stack,
    );
    assert!((before..before + SOON).contains(&stuck.instructions));
}

#[test]
fn also_when_the_last_worker_joins_those_that_wait() {
    let work = "if (t >= 32) for (int i = 0; i < 15000; i++) out[t] = i;";
    let before = outcome(work, 64, Scheduler::Stack).instructions;
    let stuck = outcome(
        &format!("{work} while (*lock == 0) {{}}"),
        64,
        Scheduler::Stack,
    );
    // The first warp spins for as long as the second works.
    assert!((before..2 * before + SOON).contains(&stuck.instructions));
}

#[test]
fn it_says_who_waits_for_whom() {
    let lock = "while (atomicCAS(lock, 0, 1) != 0) {}\natomicExch(lock, 0);\n__syncthreads();";
    assert_eq!(
        stall(&outcome(lock, 32, Scheduler::Stack)),
        "lanes 1–31 wait in this loop for `lock[0]` to change; lane 0 waits for them before \
         line 3"
    );
    let crossed = "if (t == 0) while (atomicAdd(&lock[0], 0) == 0) {}\n\
        else if (t == 1) while (atomicAdd(&lock[1], 0) == 0) {}\n__syncthreads();";
    assert_eq!(
        stall(&outcome(crossed, 96, Scheduler::Independent)),
        "lane 0 of warp 0 waits in this loop for `lock[0]` to change; lanes 2–31 wait for lane 0 \
         at line 4; lane 1 of warp 0 waits in the loop on line 3 for `lock[1]` to change; 2 other \
         warps wait at the barrier on line 4"
    );
}

#[test]
fn a_long_run_is_no_false_alarm() {
    let wait = "while (atomicAdd(lock, 0) == 0) {}";
    for (threads, body) in [
        (
            64,
            format!(
                "if (t == 0) {wait} if (t == 32) {{
                for (int i = 0; i < 20000; i++) {{}} atomicExch(lock, 1); }}"
            ),
        ),
        (32, "while (clock() < 100000) t = t * 0 + 1;".into()),
        // Only memory changes.
        (
            1,
            "while (atomicAdd(lock, 1) < 20000) t = t * 0 + 1;".into(),
        ),
        (
            32,
            "volatile int a[1] = {0}; while (++a[0] < 15000) t = t * 0 + 1;".into(),
        ),
        (
            64,
            "while (!__syncthreads_or(t == 40 && ++*lock > 5000)) {}".into(),
        ),
    ] {
        for scheduler in ALL {
            let outcome = outcome(&body, threads, scheduler);
            assert_eq!(outcome.journal.findings, [], "{body}, {scheduler:?}");
            assert!(
                outcome.instructions > 30_000 && outcome.fallback.is_none(),
                "{body}"
            );
        }
    }
}

/// Each warp repeats itself, but their turns shift until one sees what the other takes back.
#[test]
fn nor_is_a_value_that_comes_and_goes() {
    let body = "if (t == 32) while (atomicAdd(out, 0) == 0) {
            for (int i = 0; i < 40; i++) {}
            atomicExch(lock, 1);
            atomicExch(lock, 0);
        } else { while (atomicAdd(lock, 0) == 0) {} atomicExch(out, 1); }";
    let outcome = outcome(body, 33, Scheduler::Stack);
    assert_eq!(outcome.journal.findings, []);
    assert!(outcome.instructions > 30_000);
}

#[test]
fn every_lane_gets_its_turn_whatever_the_spin_is_like() {
    for spin in [
        "while (*lock == 0) __threadfence();",
        "while (*lock == 0) { out[t] += 1; __threadfence(); }",
        "while (atomicAdd(lock, 2) % 2 == 0) {}",
    ] {
        let body = format!("if (t > 0) {spin}\nif (t == 0) atomicOr(lock, 1);");
        assert_eq!(
            outcome(&body, 32, Scheduler::Independent).journal.findings,
            [],
            "{spin}"
        );
    }
}
