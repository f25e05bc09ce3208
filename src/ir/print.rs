//! Instructions as text, in the manner of PTX.

use super::arith::{MATH1, MATH2};
use super::op::{Address, Atomic, Op, Special};
use super::{Arith, Bank, Operand, Pc, Program, Reg, Scalar, pointer};

/// The mnemonic and the operands of one instruction.
pub fn instruction(program: &Program, pc: Pc) -> (String, String) {
    let op = &program.at(pc).op;
    let mut operands = Operands {
        program,
        text: String::new(),
    };
    if let Some(dst) = op.written() {
        operands.register(dst);
    }
    operands.add_inputs(op);
    (name(op), operands.text)
}

fn name(op: &Op) -> String {
    let typed = |prefix: &str, name: &str, ty: &Scalar| format!("{prefix}{name}.{}", ty.ptx_name());
    let name = match op {
        Op::Compute {
            op: Arith::HalfToFloat,
            ..
        } => "cvt.f32.f16",
        Op::Compute { op, ty, .. } => return typed("", &mnemonic(*op), ty),
        Op::Load { ty, .. } => return typed("", "ld", ty),
        Op::Store { ty, .. } => return typed("", "st", ty),
        Op::LoadWide { bytes, .. } => return wide("ld", *bytes, op.loaded().map(|part| part.1)),
        Op::StoreWide { bytes, .. } => return wide("st", *bytes, op.stored().map(|part| part.1)),
        Op::Atomic { op, ty, .. } => {
            let name = match op {
                Atomic::Apply(op) => &mnemonic(*op),
                Atomic::Exchange => "exch",
                Atomic::CompareAndSwap => "cas",
                Atomic::Increment => "inc",
                Atomic::Decrement => "dec",
                Atomic::AddHalf => return "atom.add.f16".into(),
                Atomic::AddHalf2 => return "atom.add.f16x2".into(),
            };
            return typed("atom.", name, ty);
        }
        Op::Reduce { op, ty, .. } => return typed("redux.", &mnemonic(*op), ty),
        Op::Vote { kind, .. } => return lowercase("vote.", kind),
        Op::Shuffle { mode, .. } => return lowercase("shfl.", mode),
        Op::Barrier {
            vote: Some((kind, ..)),
        } => return lowercase("bar.", kind),
        Op::Leave { form, .. } => return lowercase("", form),
        Op::Scope { form, .. } => return lowercase(".", form),
        Op::Special { .. } => "mov.u32",
        Op::LocalAddress { .. } => "cvta.local",
        Op::Call { .. } => "call",
        Op::Fence => "membar",
        Op::ActiveMask { .. } => "activemask",
        Op::Match { all: true, .. } => "match.all",
        Op::Match { all: false, .. } => "match.any",
        Op::SyncWarp { .. } => "bar.warp",
        Op::Barrier { vote: None } => "bar.sync",
        Op::Work { .. } => "work",
        Op::Print { .. } => "printf",
        Op::Assert { .. } => "assert",
        Op::Branch { .. } | Op::LoopTest { .. } => "bra",
        Op::Repeat { .. } => "jump",
        Op::Switch { .. } => "brx",
        Op::Exit { .. } => "exit",
        Op::EndSide { .. } => ".end",
        Op::Case => ".case",
        Op::Join => ".join",
        Op::UndefineRegion { .. } => ".local",
        Op::Undefine { .. } => ".reg",
    };
    name.into()
}

/// `ld.v4.f32` where parts of one type fill the access, and otherwise `ld.b128`.
fn wide(name: &str, bytes: u32, types: impl Iterator<Item = Scalar>) -> String {
    let types: Vec<Scalar> = types.collect();
    match types.first() {
        Some(ty) if types == vec![*ty; (bytes / ty.size()) as usize] => {
            format!("{name}.v{}.{}", types.len(), ty.ptx_name())
        }
        _ => format!("{name}.b{}", 8 * bytes),
    }
}

/// A list with commas, as far as it is written.
struct Operands<'a> {
    program: &'a Program,
    text: String,
}

impl Operands<'_> {
    fn add_inputs(&mut self, op: &Op) {
        match *op {
            Op::Compute { op, ty, args, .. } => {
                for (position, &arg) in args[..op.arity()].iter().enumerate() {
                    let ty = match (op, position) {
                        (Arith::Index, 0 | 2) => Scalar::U64,
                        (Arith::Shl | Arith::Shr, 1) => Scalar::U32,
                        _ => ty,
                    };
                    self.value(arg, ty);
                }
                self
            }
            Op::Special { which, .. } => self.add(&special(which)),
            Op::Load { address, .. } => self.place(address),
            Op::Store { ty, value, address } => self.place(address).value(value, ty),
            Op::LoadWide { address, .. } => self
                .braced(op.results().map(register).collect())
                .place(address),
            Op::StoreWide { address, .. } => {
                let text = |(_, ty, value)| operand_text(self.program, value, ty);
                let values = op.stored().map(text).collect();
                self.place(address).braced(values)
            }
            Op::Call { routine, .. } => self.add(&self.program.routines[routine as usize].name),
            Op::Atomic {
                op: Atomic::CompareAndSwap,
                ty,
                address,
                value,
                compare,
                ..
            } => self.place(address).value(compare, ty).value(value, ty),
            Op::Atomic {
                ty, address, value, ..
            } => self.place(address).value(value, ty),
            Op::Vote {
                members, predicate, ..
            } => self.value(predicate, Scalar::Bool).mask(members),
            Op::Shuffle {
                ty,
                members,
                value,
                lane,
                width,
                ..
            } => self
                .value(value, ty)
                .value(lane, Scalar::I32)
                .value(width, Scalar::I32)
                .mask(members),
            Op::Match {
                ty, members, value, ..
            }
            | Op::Reduce {
                ty, members, value, ..
            } => self.value(value, ty).mask(members),
            Op::SyncWarp { members } => self.mask(members),
            Op::Barrier {
                vote: Some((_, _, flag)),
            }
            | Op::Assert { holds: flag, .. } => self.value(flag, Scalar::Bool),
            Op::Work { cycles } => self.value(cycles, Scalar::I32),
            Op::Print { format, ref args } => {
                self.value(format, Scalar::U64);
                for &(ty, value) in args {
                    self.value(value, ty);
                }
                self
            }
            Op::Branch {
                condition,
                when,
                otherwise,
                join,
                ..
            } => {
                let tested = operand_text(self.program, condition, Scalar::Bool);
                self.add(&format!("{}{tested}", if when { "" } else { "!" }));
                if otherwise != join {
                    self.target("else ", otherwise);
                }
                self.target("join ", join)
            }
            Op::LoopTest { condition, join } => {
                self.value(condition, Scalar::Bool).target("else ", join)
            }
            Op::Repeat { target } | Op::Leave { join: target, .. } => self.target("", target),
            Op::Switch {
                ty,
                value,
                ref cases,
                default,
                ..
            } => {
                self.value(value, ty);
                for &(bits, target) in cases {
                    self.target(&(ty.show(bits) + ": "), target);
                }
                self.target("else ", default)
            }
            Op::Scope { join, .. } | Op::EndSide { join } => self.target("join ", join),
            Op::UndefineRegion { region } | Op::LocalAddress { region, .. } => {
                self.add(&self.program.regions[region].name)
            }
            Op::Undefine { dst } => self.register(dst),
            Op::Fence
            | Op::ActiveMask { .. }
            | Op::Barrier { vote: None }
            | Op::Exit { .. }
            | Op::Case
            | Op::Join => self,
        };
    }

    fn add(&mut self, operand: &str) -> &mut Self {
        self.text += if self.text.is_empty() { "" } else { ", " };
        self.text += operand;
        self
    }

    fn braced(&mut self, parts: Vec<String>) -> &mut Self {
        self.add(&format!("{{{}}}", parts.join(", ")))
    }

    fn register(&mut self, reg: Reg) -> &mut Self {
        self.add(&register(reg))
    }

    fn value(&mut self, operand: Operand, ty: Scalar) -> &mut Self {
        self.add(&operand_text(self.program, operand, ty))
    }

    fn mask(&mut self, operand: Operand) -> &mut Self {
        match operand {
            Operand::Const(index) => {
                self.add(&format!("{:#x}", self.program.constants[index as usize]))
            }
            Operand::Reg(reg) => self.register(reg),
        }
    }

    fn place(&mut self, Address { base, offset }: Address) -> &mut Self {
        let base = operand_text(self.program, base, Scalar::U64);
        self.add(&if offset == 0 {
            format!("[{base}]")
        } else {
            format!("[{base}{offset:+}]")
        })
    }

    fn target(&mut self, label: &str, pc: Pc) -> &mut Self {
        self.add(&format!("{label}{pc}"))
    }
}

fn lowercase(prefix: &str, variant: &impl std::fmt::Debug) -> String {
    format!("{prefix}{variant:?}").to_ascii_lowercase()
}

fn register(reg: Reg) -> String {
    let prefix = match reg.bank {
        Bank::Predicate => "p",
        Bank::Word => "r",
        Bank::Long => "rd",
    };
    format!("%{prefix}{}", reg.index)
}

fn operand_text(program: &Program, operand: Operand, ty: Scalar) -> String {
    let bits = match operand {
        Operand::Reg(reg) => return register(reg),
        Operand::Const(index) => program.constants[index as usize],
    };
    let (region, offset) = pointer::split(bits);
    match program.regions.get(region) {
        Some(region) if ty == Scalar::U64 && offset == 0 => region.name.clone(),
        Some(region) if ty == Scalar::U64 && offset.abs() <= region.bytes.into() => {
            format!("{}{offset:+}", region.name)
        }
        _ => ty.show(bits),
    }
}

fn special(which: Special) -> String {
    let (name, axis) = match which {
        Special::ThreadIdx(axis) => ("tid", axis),
        Special::BlockIdx(axis) => ("ctaid", axis),
        Special::BlockDim(axis) => ("ntid", axis),
        Special::GridDim(axis) => ("nctaid", axis),
        Special::WarpSize => return "WARP_SZ".into(),
        Special::Clock => return "%clock".into(),
        Special::LaneId => return "%laneid".into(),
    };
    format!("%{name}.{}", char::from(b'x' + axis))
}

fn mnemonic(op: Arith) -> String {
    use Arith::*;
    let name = match op {
        Convert(to) => return format!("cvt.{}", to.ptx_name()),
        Eq | Ne | Lt | Le | Gt | Ge => return lowercase("setp.", &op),
        Move => "mov",
        Index => "index",
        MulHigh => "mul.hi",
        Halve { .. } => "hadd",
        AbsDiffAdd => "sad",
        PopCount => "popc",
        LeadingZeros => "clz",
        FirstSet => "ffs",
        Reverse => "brev",
        BytePermute => "prmt",
        FunnelLeft => "shf.l",
        FunnelRight => "shf.r",
        FunnelLeftClamped => "shf.l.clamp",
        FunnelRightClamped => "shf.r.clamp",
        InsertBits => "bfi",
        FloatToHalf => "cvt.f16",
        Math1(index) => MATH1[index as usize].0,
        Math2(index) => MATH2[index as usize].0,
        _ => return lowercase("", &op),
    };
    name.into()
}
