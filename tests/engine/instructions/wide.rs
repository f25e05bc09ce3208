//! Accesses of several values at once.

use super::*;
use crate::analysis::{Analysis, Liveness};
use crate::ir::print;
use crate::tests::machines::soundness::assert_job_is_sound;
use crate::timing::Sample;
use FindingKind::{Misaligned, OutOfBounds, Race, UndefinedShuffle, Uninitialized};
use Scalar::{F64, I8, I32};

const INT4: [(u32, Scalar); 4] = [(0, I32), (4, I32), (8, I32), (12, I32)];
const PADDED: [(u32, Scalar); 2] = [(0, I8), (8, F64)];

impl Assembler {
    fn load_wide(&mut self, address: Address, layout: &[(u32, Scalar)]) -> Vec<Operand> {
        let part = |&(offset, ty): &(u32, Scalar)| (offset, ty, self.register(ty.bank()));
        let parts: Box<[_]> = layout.iter().map(part).collect();
        let values = parts.iter().map(|part| Operand::Reg(part.2)).collect();
        let bytes = 16;
        self.emit(Op::LoadWide {
            address,
            bytes,
            parts,
        });
        values
    }

    fn store_wide(&mut self, address: Address, layout: &[(u32, Scalar)], values: &[Operand]) {
        let parts = layout.iter().zip(values);
        let parts = parts
            .map(|(&(offset, ty), &value)| (offset, ty, value))
            .collect();
        let bytes = 16;
        self.emit(Op::StoreWide {
            address,
            bytes,
            parts,
        });
    }
}

/// `((int4*)out)[t] = ((int4*)in)[31 - t]`, by way of shared memory.
fn reversal() -> Rc<Job> {
    let mut code = Assembler::new(32);
    let tile = code.array("tile", Space::Shared, 512);
    let thread = code.thread();
    let source = code.element(code.input, thread, 16);
    let values = code.load_wide(source, &INT4);
    let own = code.element(tile, thread, 16);
    code.store_wide(own, &INT4, &values);
    code.emit(Op::Barrier { vote: None });
    let mirrored = code.with(Arith::Xor, thread, 31);
    let other = code.element(tile, mirrored, 16);
    let values = code.load_wide(other, &INT4);
    let target = code.element(code.output, thread, 16);
    code.store_wide(target, &INT4, &values);
    code.exit();
    code.job.watched = vec![(2, false)];
    code.job()
}

fn costs(job: Rc<Job>) -> Vec<(u64, u64)> {
    let accesses = Sample::new(job, 1000).accesses.list;
    accesses
        .iter()
        .map(|access| (access.cost, access.least))
        .collect()
}

#[test]
fn a_perfect_copy_is_right_and_wastes_nothing() {
    let run = record(reversal());
    let expected = Vec::from_iter((0..128).map(|at| (31 - at / 4) * 4 + at % 4 + 1));
    assert_eq!(buffer(&run, "out")[..128], expected);
    assert_eq!(findings(&run), []);
    assert_eq!(costs(reversal()), [(16, 16), (4, 4), (4, 4), (16, 16)]);
    assert_job_is_sound(&reversal(), "a reversal");
}

#[test]
fn the_trace_knows_each_part() {
    let run = record(reversal());
    let load = moment(&run, 3);
    assert_eq!(
        load.account().detail,
        "32 lanes read 16 bytes each, in one access: cells from `in[0]` to `in[127]`."
    );
    assert_eq!(load.touches()[1].elements(1, I32), Some(4..=7));
    assert_eq!(run.footprint.firsts(2, u64::MAX).len(), 128);
    let writes = run.history.writes(2, 6).unwrap();
    assert_eq!(
        (writes.len(), writes[0].bits, writes[0].thread),
        (1, 123, 1)
    );
    assert_eq!(origin(&run, 6), [122]);
}

#[test]
fn shared_memory_serves_a_quarter_of_the_warp_at_a_time() {
    let turns = |op: Arith, number: u64| {
        let mut code = Assembler::new(32);
        let tile = code.array("tile", Space::Shared, 4096);
        let thread = code.thread();
        let index = code.with(op, thread, number);
        let address = code.element(tile, index, 16);
        code.load_wide(address, &INT4);
        code.exit();
        costs(code.job())[0]
    };
    assert_eq!(turns(Arith::Mul, 2), (8, 4));
    assert_eq!(turns(Arith::Mul, 8), (32, 4));
    // Each quarter reads the same 128 bytes.
    assert_eq!(turns(Arith::And, 7), (4, 4));
    // Neighbours read the same, so quarters are served in twos.
    assert_eq!(turns(Arith::Div, 2), (2, 2));
}

#[test]
fn alignment_and_bounds_are_those_of_the_whole() {
    let run = |offset: i64| {
        let mut code = Assembler::new(1);
        let short = code.array("short", Space::Global, 40);
        let values = code.load_wide(at(code.input, 0), &INT4);
        code.store_wide(at(short, offset), &INT4, &values);
        code.finish()
    };
    assert_eq!(findings(&run(16)), []);
    assert_eq!(findings(&run(8)), [(Misaligned, 2)]);
    assert!(message(&run(8)).contains("16 bytes at byte 8 of `short`"));
    assert_eq!(findings(&run(32)), [(OutOfBounds, 2)]);
    assert_eq!(buffer(&run(32), "short"), [0; 10]);
}

#[test]
fn a_bad_load_gives_zeros_and_one_finding() {
    let mut code = Assembler::new(1);
    let values = code.load_wide(at(code.input, 4), &INT4);
    code.compute(Arith::Div, I32, &[values[0], values[3]]);
    code.store_wide(at(code.output, 0), &INT4, &values);
    let run = code.finish();
    assert_eq!(findings(&run), [(Misaligned, 2)]);
    assert_eq!(buffer(&run, "out")[..4], [0; 4]);
}

#[test]
fn a_race_names_the_part_that_is_shared() {
    let mut code = Assembler::new(2);
    let thread = code.thread();
    let own = code.element(code.output, thread, 16);
    code.store_wide(own, &INT4, &[thread; 4]);
    code.line = 3;
    code.load(I32, at(code.output, 24));
    let run = code.finish();
    assert_eq!(findings(&run), [(Race, 2)]);
    assert!(message(&run).contains("lane 1 writes `out[6]`"));

    let mut code = Assembler::new(2);
    let thread = code.thread();
    let own = code.element(code.output, thread, 28);
    code.store(I32, own, thread);
    code.load_wide(at(code.output, 16), &INT4);
    assert!(message(&code.finish()).contains("lane 0 reads `out[7]`"));
}

#[test]
fn each_part_is_set_or_unset_by_itself() {
    for space in [Space::Local, Space::Shared] {
        let run = |used: usize| {
            let mut code = Assembler::new(1);
            let first = code.array("first", space, 16);
            let second = code.array("second", space, 16);
            let one = code.constant(1);
            code.store(I32, at(first, 4), one);
            let values = code.load_wide(at(first, 0), &INT4);
            code.store_wide(at(second, 0), &INT4, &values);
            let values = code.load_wide(at(second, 0), &INT4);
            code.store_wide(at(code.output, 0), &INT4, &values);
            code.line = 3;
            code.with(Arith::Add, values[used], 1);
            code.finish()
        };
        assert_eq!(findings(&run(1)), []);
        assert_eq!(findings(&run(0)), [(Uninitialized, 3)]);
    }
}

#[test]
fn a_value_with_no_part_set_may_not_be_stored_to_global_memory() {
    let mut code = Assembler::new(4);
    let local = code.array("local", Space::Local, 16);
    let values = code.load_wide(at(local, 0), &INT4);
    code.store_wide(at(code.output, 0), &INT4, &values);
    let run = code.finish();
    assert_eq!(findings(&run), [(Uninitialized, 2)]);
    assert_eq!(run.outcome.journal.findings[0].count, 4);
}

#[test]
fn padding_keeps_its_bytes_and_counts_as_set() {
    let mut code = Assembler::new(1);
    let local = code.array("local", Space::Local, 16);
    let values = [code.constant(0xffff_ffff), code.constant(7 << 32 | 6)];
    code.store_wide(at(local, 0), &PADDED, &values);
    let padding = code.load(I32, at(local, 4));
    code.give(padding);
    let values = code.load_wide(at(local, 0), &PADDED);
    code.store_wide(at(code.input, 0), &PADDED, &values);
    let run = code.finish();
    assert_eq!(findings(&run), []);
    assert_eq!(buffer(&run, "in")[..5], [255, 2, 6, 7, 5]);
}

#[test]
fn one_undefined_part_is_a_finding_in_global_memory() {
    let mut code = Assembler::new(1);
    let local = code.array("local", Space::Local, 16);
    let [one, width] = [1, 32].map(|number| code.constant(number));
    let undefined = code.produce(Bank::Word, |dst| Op::Shuffle {
        mode: crate::ir::Shuffle::Down,
        ty: I32,
        dst,
        members: one,
        value: one,
        lane: one,
        width,
    });
    code.line = 3;
    code.store_wide(at(local, 0), &INT4, &[one, one, undefined, one]);
    let values = code.load_wide(at(local, 0), &INT4);
    code.give(values[1]);
    code.line = 4;
    code.store_wide(at(code.output, 0), &INT4, &values);
    let run = code.finish();
    assert_eq!(findings(&run), [(UndefinedShuffle, 2)]);
    assert_eq!(run.outcome.journal.findings[0].lines, [2, 4]);
}

#[test]
fn every_analysis_takes_wide_accesses() {
    for (view, _) in VIEW.choices {
        assert!(!study(reversal(), view).sections.is_empty(), "{view}");
    }
    let memory = study(reversal(), "memory");
    assert!(memory.headline.ends_with("takes 16 sectors."));
    assert_eq!(memory.detail, "No access of that much data takes fewer.");
}

#[test]
fn a_wide_access_is_listed_as_one_and_has_a_register_for_each_part() {
    let copy = |layout: &[(u32, Scalar)]| {
        let mut code = Assembler::new(32);
        let values = code.load_wide(at(code.input, 0), layout);
        // Both pointers stay live, so no part takes the place of one.
        code.store_wide(at(code.input, 16), layout, &values);
        code.store_wide(at(code.output, 0), layout, &values);
        code.exit();
        let program = code.job().program.clone();
        let names = [0, 1].map(|pc| print::instruction(&program, pc).0);
        let analysis = Analysis::new(program).unwrap();
        let allocation = analysis.allocate(None, Liveness::Warp).unwrap();
        (names.join(" "), allocation.words(false))
    };
    let pointers = 4;
    assert_eq!(copy(&INT4), ("ld.v4.s32 st.v4.s32".into(), pointers + 4));
    assert_eq!(copy(&PADDED), ("ld.b128 st.b128".into(), pointers + 3));
}
