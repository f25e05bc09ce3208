//! The machine's instructions, in programs that are assembled by hand.

mod arithmetic;
mod recursion;
mod wide;

use super::{buffer, moment};
use crate::figure::study::{Focus, StudySheet, Subject, VIEW};
use crate::ir::{
    Address, Arith, Bank, BranchForm, Instruction, Op, Operand, Pc, Program, Reg, Region, Routine,
    Scalar, Space, Special, pointer,
};
use crate::machine::{Dim3, FindingKind, Job};
use crate::scenario::Scenario;
use crate::trace::{Recording, Trace};
use std::rc::Rc;

const LINES: usize = 9;
const ELEMENTS: usize = 256;

/// A kernel of two buffers, `in`, which counts from 1, and `out`.
struct Assembler {
    job: Job,
    program: Program,
    /// An instruction of each line of the source, from line 2 on, to take its place from.
    templates: Vec<Instruction>,
    line: usize,
    input: Operand,
    output: Operand,
}

impl Assembler {
    fn new(threads: u32) -> Self {
        let body = "out[0] = 0;\n".repeat(LINES);
        let source = format!("__global__ void k(int* in, int* out) {{\n{body}}}");
        let mut scenario = Scenario::of_source(&source);
        scenario.args.extend([
            ("in".into(), Vec::from_iter(1..=ELEMENTS).into()),
            ("out".into(), serde_json::json!({"length": ELEMENTS})),
        ]);
        scenario.block = Some(Dim3::linear(threads));
        let job = scenario.prepare().unwrap();
        let mut program = (*job.program).clone();
        let mut templates = std::mem::take(&mut program.code);
        templates.retain(|instruction| instruction.op.is_store());
        program.variables.clear();
        program.declarations.clear();
        let parameter = |index: usize| Operand::Reg(program.kernels[0].parameters[index].reg);
        Self {
            input: parameter(0),
            output: parameter(1),
            job,
            program,
            templates,
            line: 2,
        }
    }

    fn here(&self) -> Pc {
        self.program.code.len() as Pc
    }

    fn emit(&mut self, op: Op) -> Pc {
        let template = self.templates[self.line - 2].clone();
        self.program.code.push(Instruction { op, ..template });
        self.here() - 1
    }

    fn register(&mut self, bank: Bank) -> Reg {
        let index = self.program.registers[bank as usize];
        self.program.registers[bank as usize] += 1;
        Reg { bank, index }
    }

    fn constant(&mut self, bits: u64) -> Operand {
        self.program.constants.push(bits);
        Operand::Const(self.program.constants.len() as u32 - 1)
    }

    fn produce(&mut self, bank: Bank, op: impl FnOnce(Reg) -> Op) -> Operand {
        let dst = self.register(bank);
        self.emit(op(dst));
        Operand::Reg(dst)
    }

    fn compute(&mut self, op: Arith, ty: Scalar, args: &[Operand]) -> Operand {
        let args = [0, 1, 2].map(|at| *args.get(at).unwrap_or(&args[0]));
        self.produce(op.result(ty).bank(), |dst| Op::Compute {
            op,
            ty,
            dst,
            args,
        })
    }

    /// Of an `int` and a number.
    fn with(&mut self, op: Arith, value: Operand, number: u64) -> Operand {
        let number = self.constant(number);
        self.compute(op, Scalar::I32, &[value, number])
    }

    fn assign(&mut self, dst: Reg, value: Operand) {
        let ty = [Scalar::Bool, Scalar::I32, Scalar::U64][dst.bank as usize];
        let (op, args) = (Arith::Move, [value; 3]);
        self.emit(Op::Compute { op, ty, dst, args });
    }

    fn unset(&mut self) -> Operand {
        self.produce(Bank::Word, |dst| Op::Undefine { dst })
    }

    fn thread(&mut self) -> Operand {
        let which = Special::ThreadIdx(0);
        self.produce(Bank::Word, |dst| Op::Special { dst, which })
    }

    fn element(&mut self, base: Operand, index: Operand, stride: u64) -> Address {
        let stride = self.constant(stride);
        at(
            self.compute(Arith::Index, Scalar::I32, &[base, index, stride]),
            0,
        )
    }

    fn load(&mut self, ty: Scalar, address: Address) -> Operand {
        self.produce(ty.bank(), |dst| Op::Load { ty, dst, address })
    }

    fn store(&mut self, ty: Scalar, address: Address, value: Operand) {
        self.emit(Op::Store { ty, value, address });
    }

    /// To the thread's own element of `out`.
    fn give(&mut self, value: Operand) {
        let thread = self.thread();
        let address = self.element(self.output, thread, 4);
        self.store(Scalar::I32, address, value);
    }

    fn region(&mut self, name: &str, space: Space, bytes: u32) -> usize {
        self.program.regions.push(Region {
            name: name.into(),
            space,
            element: Scalar::I32,
            bytes,
            initial: Vec::new(),
            record: None,
        });
        self.program.regions.len() - 1
    }

    fn array(&mut self, name: &str, space: Space, bytes: u32) -> Operand {
        let region = self.region(name, space, bytes);
        self.constant(pointer::to(region))
    }

    fn when(&mut self, condition: Operand, side: impl FnOnce(&mut Self)) {
        let branch = self.emit(Op::Join);
        side(self);
        let join = self.emit(Op::Join);
        self.program.code[branch as usize].op = Op::Branch {
            condition,
            when: true,
            otherwise: join,
            join,
            form: BranchForm::If,
        };
    }

    fn exit(&mut self) {
        self.emit(Op::Exit { explicit: false });
    }

    fn call(&mut self, routine: u32) {
        let join = self.here() + 1;
        self.emit(Op::Call { routine, join });
        self.emit(Op::Join);
    }

    /// It owns the registers and the regions that its body makes. Each `Leave` in it returns.
    fn routine(&mut self, name: &str, body: impl FnOnce(&mut Self)) {
        let entry = self.here();
        let before = self.program.registers;
        let first_region = self.program.regions.len();
        body(self);
        let end = self.emit(Op::Join);
        for instruction in &mut self.program.code[entry as usize..] {
            if let Op::Leave { join, .. } = &mut instruction.op {
                *join = end;
            }
        }
        self.program.routines.push(Routine {
            name: name.into(),
            entry,
            end,
            registers: [0, 1, 2].map(|bank| before[bank]..self.program.registers[bank]),
            regions: (first_region..self.program.regions.len()).collect(),
        });
    }

    fn job(mut self) -> Rc<Job> {
        let first_buffer = self.program.regions.len();
        self.job.launches[0].args = vec![pointer::to(first_buffer), pointer::to(first_buffer + 1)];
        self.job.program = Rc::new(self.program);
        Rc::new(self.job)
    }

    /// Ends a kernel that has no routines, and runs it.
    fn finish(mut self) -> Rc<Trace> {
        self.exit();
        record(self.job())
    }
}

fn at(base: Operand, offset: i64) -> Address {
    Address { base, offset }
}

fn record(job: Rc<Job>) -> Rc<Trace> {
    let recording = Recording::new(job, Some(Default::default()));
    Rc::new(recording.into_trace().unwrap())
}

/// The kind and the first line of each.
fn findings(trace: &Trace) -> Vec<(FindingKind, u32)> {
    let all = trace.outcome.journal.findings.iter();
    all.map(|finding| (finding.kind, finding.lines[0].number))
        .collect()
}

fn message(trace: &Trace) -> &str {
    &trace.outcome.journal.findings[0].message
}

/// The cells that an element of `out` was made from.
fn origin(trace: &Rc<Trace>, index: u32) -> Vec<u32> {
    let region = trace.job().region_named("out").unwrap();
    let mut inquiry =
        crate::trace::Inquiry::new(trace.clone(), crate::trace::CellId { region, index });
    while !inquiry.advance(u64::MAX, 1000) {}
    let cells = &inquiry.past(u64::MAX).unwrap().origin.cells;
    cells.iter().map(|(cell, _)| cell.index).collect()
}

/// One of the views of **Analyse**.
fn study(job: Rc<Job>, view: &str) -> StudySheet {
    let study = serde_json::from_value(serde_json::json!({ "view": view })).unwrap();
    StudySheet::new(&Subject::new(job), &study, Focus::default()).unwrap()
}
