//! Routines that call themselves and each other.

use super::*;
use crate::analysis::{Analysis, Rule};
use crate::figure::stack;
use crate::ir::{Home, LeaveForm, Variable};
use crate::machine::{Journal, Machine};
use crate::tests::machines::soundness::assert_job_is_sound;
use crate::trace::{Search, Stop};
use Arith::{Add, Gt, Lt, Sub};
use FindingKind::{OutOfBounds, StackOverflow, Uninitialized};
use Scalar::I32;

impl Assembler {
    /// A routine's own copy of what was passed.
    fn take(&mut self, passed: Reg) -> Operand {
        let own = self.register(passed.bank);
        self.assign(own, Operand::Reg(passed));
        Operand::Reg(own)
    }

    /// The argument and the result pass in one register.
    fn call_with(&mut self, routine: u32, passed: Reg, argument: Operand) -> Operand {
        self.assign(passed, argument);
        self.call(routine);
        self.take(passed)
    }

    fn return_if(&mut self, condition: Operand) {
        let form = LeaveForm::Return;
        self.when(condition, |code| {
            code.emit(Op::Leave { join: 0, form });
        });
    }

    fn local(&mut self, name: &str, bytes: u32) -> (usize, Operand) {
        let region = self.region(name, Space::Local, bytes);
        (
            region,
            self.produce(Bank::Long, |dst| Op::LocalAddress { dst, region }),
        )
    }

    fn watch(&mut self, name: &str, home: Home) {
        self.program.variables.push(Variable {
            name: name.into(),
            ty: I32,
            is_pointer: false,
            is_parameter: false,
            home,
            scope: self.here()..Pc::MAX,
            call: None,
        });
    }
}

/// `out[t] = fib(t % 13)`, on lines 2 and 3. Its `n` is also kept in memory, as `kept`.
fn fibonacci(threads: u32) -> Rc<Job> {
    let mut code = Assembler::new(threads);
    let passed = code.register(Bank::Word);
    let thread = code.thread();
    let n = code.with(Arith::Rem, thread, 13);
    let result = code.call_with(0, passed, n);
    code.line = 3;
    code.give(result);
    code.exit();
    code.routine("fib", |code| {
        code.line = 5;
        let n = code.take(passed);
        let (region, kept) = code.local("kept", 4);
        code.store(I32, at(kept, 0), n);
        code.watch("n", Home::Operand(n));
        code.watch("kept", Home::Memory(pointer::to(region)));
        let is_small = code.with(Lt, n, 2);
        code.return_if(is_small);
        code.line = 6;
        let less = code.with(Sub, n, 1);
        let first = code.call_with(0, passed, less);
        code.line = 7;
        let n = code.load(I32, at(kept, 0));
        let less = code.with(Sub, n, 2);
        let second = code.call_with(0, passed, less);
        let sum = code.compute(Add, I32, &[first, second]);
        code.assign(passed, sum);
    });
    code.job()
}

#[test]
fn lanes_recurse_to_their_own_depths() {
    let numbers = [0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144];
    let run = record(fibonacci(70));
    assert_eq!(
        buffer(&run, "out")[..70],
        Vec::from_iter((0..70).map(|t| numbers[t % 13]))
    );
    assert_eq!(findings(&run), []);
    assert_job_is_sound(&fibonacci(70), "fib");
}

#[test]
fn seeking_equals_replaying_through_calls() {
    let job = fibonacci(256);
    let recording = Recording::with_budget(job.clone(), Some(Default::default()), 4096);
    let run = Rc::new(recording.into_trace().unwrap());
    let mut machine = Machine::new(job);
    let mut step = 0;
    let mut deepest = 0;
    while let Some(tick) = machine.tick(&mut Journal::muted()) {
        if tick.warp != 0 || tick.action == crate::machine::Action::Nothing {
            continue;
        }
        step += 1;
        if step % 97 == 0 {
            let there = moment(&run, step);
            assert!(*there.warp() == machine.warps[0], "step {step}");
            assert_eq!(there.event.unwrap().calls, machine.calls_around(&tick));
            deepest = deepest.max(there.warp().calls.depth());
        }
    }
    assert_eq!(step, run.end.steps);
    assert!(deepest >= 10, "{deepest}");
}

#[test]
fn each_lane_shows_the_variables_of_its_own_activation() {
    let run = record(fibonacci(4));
    let mut seen = [const { Vec::new() }; 4];
    for step in 1..run.end.steps {
        let now = moment(&run, step);
        for (lane, seen) in seen.iter_mut().enumerate() {
            let [n, kept] = ["n", "kept"].map(|name| now.values(name)[lane].map(|value| value.1));
            assert_eq!(n, kept, "lane {lane}, step {step}");
            seen.extend(n);
            seen.dedup();
        }
    }
    assert_eq!(seen[2], [2, 1, 2, 0, 2]);
    assert_eq!(seen[3], [3, 2, 1, 2, 0, 2, 3, 1, 3]);
}

#[test]
fn a_call_is_told_drawn_and_stepped_over() {
    let run = record(fibonacci(4));
    let call = moment(&run, 4);
    assert_eq!(call.account().detail, "4 lanes enter `fib` at depth 1.");
    let labels = Vec::from_iter(stack::rows(&call).into_iter().map(|row| row.label));
    assert_eq!(labels, ["fib()", "after call"]);
    let stops = |routines: u16, from: u64| {
        let stop = Stop::LineOver {
            routines,
            inlined: 0,
        };
        let next = |&from: &u64| Search::new(run.clone(), stop.clone(), from, true).finish();
        let place = |step: u64| {
            let event = moment(&run, step).event.unwrap();
            (event.pc, event.calls)
        };
        Vec::from_iter(std::iter::successors(next(&from), next).map(place))
    };
    // Line 3 starts at 6, and lines 6 and 7 at 17 and 22.
    assert_eq!(stops(0, 1), [(6, 0)]);
    assert_eq!(stops(1, 5), [(17, 1), (22, 1), (4, 0), (6, 0)]);
}

/// Each activation adds its `n` to its caller's local, after those below have added to its own.
/// With `slip`, it aims so many bytes past that.
fn sums_into_callers(slip: i64) -> Assembler {
    let mut code = Assembler::new(40);
    let count = code.register(Bank::Word);
    let target = code.register(Bank::Long);
    let thread = code.thread();
    let own = code.element(code.output, thread, 4);
    code.assign(target, own.base);
    code.assign(count, thread);
    code.call(0);
    code.exit();
    for (name, other) in [("even", 1), ("odd", 0)] {
        code.routine(name, |code| {
            code.line = 5;
            let [n, above] = [count, target].map(|passed| code.take(passed));
            let (_, total) = code.local("total", 4);
            code.store(I32, at(total, 0), n);
            let goes_on = code.with(Gt, n, 0);
            code.when(goes_on, |code| {
                let less = code.with(Sub, n, 1);
                code.assign(count, less);
                code.assign(target, total);
                code.call(other);
            });
            code.line = 6;
            let parts = [at(total, 0), at(above, slip)].map(|cell| code.load(I32, cell));
            let sum = code.compute(Add, I32, &parts);
            code.store(I32, at(above, 0), sum);
        });
    }
    code
}

#[test]
fn a_pointer_to_a_callers_local_stays_valid() {
    let job = sums_into_callers(0).job();
    let run = record(job.clone());
    assert_eq!(
        buffer(&run, "out")[..40],
        Vec::from_iter((0..40).map(|t| t * (t + 1) / 2))
    );
    assert_eq!(findings(&run), []);
    assert_job_is_sound(&job, "sums");
}

#[test]
fn each_block_has_copies_of_its_own() {
    let mut code = sums_into_callers(0);
    code.job.launches.push(code.job.launches[0].clone());
    let mut job = Rc::unwrap_or_clone(code.job());
    job.launches[1].args = job.launches[0].args.clone();
    job.launches[1].block = Dim3::linear(200);
    let run = record(Rc::new(job));
    assert_eq!(
        (buffer(&run, "out")[39], buffer(&run, "out")[199]),
        (2 * 780, 19_900)
    );
    assert_eq!(findings(&run), []);
}

#[test]
fn a_copy_has_its_bounds_and_a_finding_lists_the_calls() {
    let run = record(sums_into_callers(4).job());
    let overrun = run
        .outcome
        .journal
        .findings
        .iter()
        .find(|found| found.kind == OutOfBounds);
    assert!(
        overrun
            .unwrap()
            .message
            .contains("`total[1]`, but `total` has 1 element")
    );
    assert_eq!(overrun.unwrap().lines, [6, 5, 2]);
}

/// Two activations of a routine, of which only that with `n == setter` sets its variable, before
/// the call. Only the other one, or with `is_right` the same, uses it afterwards.
fn sets_and_uses(setter: u64, is_right: bool, in_memory: bool) -> Rc<Trace> {
    let mut code = Assembler::new(2);
    let passed = code.register(Bank::Word);
    let one = code.constant(1);
    code.call_with(0, passed, one);
    code.exit();
    code.routine("f", |code| {
        let n = code.take(passed);
        let (_, cell) = code.local("cell", 4);
        let variable = code.register(Bank::Word);
        code.emit(Op::Undefine { dst: variable });
        let sets = code.with(Arith::Eq, n, setter);
        code.when(sets, |code| {
            code.assign(variable, one);
            code.store(I32, at(cell, 0), one);
        });
        let goes_on = code.with(Gt, n, 0);
        code.when(goes_on, |code| {
            let less = code.with(Sub, n, 1);
            code.call_with(0, passed, less);
        });
        code.line = 4;
        let uses = code.with(if is_right { Arith::Eq } else { Arith::Ne }, n, setter);
        code.when(uses, |code| {
            let loaded = code.load(I32, at(cell, 0));
            code.with(
                Add,
                if in_memory {
                    loaded
                } else {
                    Operand::Reg(variable)
                },
                1,
            );
        });
    });
    record(code.job())
}

#[test]
fn what_is_unset_is_so_for_one_activation() {
    for (setter, in_memory) in [(0, false), (0, true), (1, false), (1, true)] {
        assert_eq!(findings(&sets_and_uses(setter, true, in_memory)), []);
        assert_eq!(
            findings(&sets_and_uses(setter, false, in_memory)),
            [(Uninitialized, 4)]
        );
    }
}

#[test]
fn a_local_is_unset_once_its_call_has_returned() {
    let mut code = Assembler::new(1);
    let passed = code.register(Bank::Long);
    code.call(0);
    code.line = 3;
    let value = code.load(I32, at(Operand::Reg(passed), 0));
    code.give(value);
    code.exit();
    code.routine("f", |code| {
        let (_, cell) = code.local("cell", 4);
        let one = code.constant(1);
        code.store(I32, at(cell, 0), one);
        code.assign(passed, cell);
    });
    assert_eq!(findings(&record(code.job())), [(Uninitialized, 3)]);
}

/// `f(n) = n < 1 ? 0 : in[n % 256] + f(n - 1)`, with a local array of so many bytes.
fn countdown(from: u64, local_bytes: u32, threads: u32) -> Rc<Trace> {
    let mut code = Assembler::new(threads);
    let passed = code.register(Bank::Word);
    let from = code.constant(from);
    let result = code.call_with(0, passed, from);
    code.give(result);
    code.exit();
    code.routine("down", |code| {
        code.line = 5;
        if local_bytes > 0 {
            code.local("room", local_bytes);
        }
        let n = code.take(passed);
        let is_last = code.with(Lt, n, 1);
        code.return_if(is_last);
        let index = code.with(Arith::And, n, 255);
        let address = code.element(code.input, index, 4);
        let own = code.load(I32, address);
        let less = code.with(Sub, n, 1);
        let rest = code.call_with(0, passed, less);
        let sum = code.compute(Add, I32, &[own, rest]);
        code.assign(passed, sum);
    });
    record(code.job())
}

#[test]
fn a_values_sources_are_followed_through_calls() {
    assert_eq!(origin(&countdown(3, 0, 1), 0), [3, 2, 1]);
}

#[test]
fn too_deep_a_recursion_stops_the_run_and_names_its_limit() {
    for (deepest, local_bytes, threads, limit) in [
        (9_999, 0, 1, "limit of 10,000 calls"),
        (
            1_023,
            8,
            1,
            "limit of 1,024 calls of a function with variables in memory",
        ),
        (14, 16_384, 256, "limit of 64 MiB of stack for a block"),
    ] {
        assert_eq!(findings(&countdown(deepest, local_bytes, threads)), []);
        let run = countdown(deepest + 1, local_bytes, threads);
        assert_eq!(findings(&run), [(StackOverflow, 5)]);
        assert!(message(&run).ends_with(limit), "{}", message(&run));
        assert_eq!(buffer(&run, "out")[0], 0);
        let last = moment(&run, run.end.steps);
        assert!(
            last.account()
                .detail
                .ends_with("recursion stopped the run here.")
        );
        assert!(stack::rows(&last).len() <= 257);
    }
}

#[test]
fn every_analysis_takes_routines_and_calls_nothing_in_them_scalar() {
    let job = fibonacci(64);
    for (view, _) in VIEW.choices {
        assert!(!study(job.clone(), view).sections.is_empty(), "{view}");
    }
    let analysis = Analysis::new(job.program.clone()).unwrap();
    let routine = &job.program.routines[0];
    for rule in Rule::ALL {
        assert_eq!(analysis.share(rule, routine.entry..routine.end).0, 0);
    }
}
