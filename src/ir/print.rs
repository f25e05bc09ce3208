//! Instructions as text, in the manner of PTX.

use super::arith::{MATH1, MATH2};
use super::*;

/// The mnemonic and the operands of one instruction.
pub fn instruction(program: &Program, pc: Pc) -> (String, String) {
    let show = |operand: &Operand, ty: Scalar| operand_text(program, *operand, ty);
    let int = |operand: &Operand| show(operand, Scalar::I32);
    let flag = |operand: &Operand| show(operand, Scalar::Bool);
    let mask = |operand: &Operand| match *operand {
        Operand::Const(index) => format!("{:#x}", program.constants[index as usize]),
        Operand::Reg(reg) => register(reg),
    };
    let place = |address: &Address| match address.offset {
        0 => format!("[{}]", show(&address.base, Scalar::U64)),
        offset => format!("[{}{offset:+}]", show(&address.base, Scalar::U64)),
    };
    let typed = |name: &str, ty: &Scalar| format!("{name}.{}", ty.ptx_name());
    let mut op = program.at(pc).op.clone();
    let destination = op.destination().map(|reg| register(*reg));
    let (name, operands): (String, Vec<String>) = match &op {
        Op::Compute { op, ty, args, .. } => {
            let type_of = |position: usize| match (op, position) {
                (Arith::Index, 0 | 2) => Scalar::U64,
                (Arith::Shl | Arith::Shr, 1) => Scalar::U32,
                _ => *ty,
            };
            (typed(&mnemonic(*op), ty), (0..op.arity()).map(|at| show(&args[at], type_of(at))).collect())
        }
        Op::Special { which, .. } => ("mov.u32".into(), vec![special(*which)]),
        Op::Load { ty, address, .. } => (typed("ld", ty), vec![place(address)]),
        Op::Store { ty, value, address } => (typed("st", ty), vec![place(address), show(value, *ty)]),
        Op::Atomic { op, ty, address, value, compare, .. } => {
            let name = match op {
                Atomic::Apply(op) => mnemonic(*op),
                Atomic::Exchange => "exch".into(),
                Atomic::CompareAndSwap => "cas".into(),
                Atomic::Increment => "inc".into(),
                Atomic::Decrement => "dec".into(),
            };
            let compared = (*op == Atomic::CompareAndSwap).then(|| show(compare, *ty));
            let operands = [Some(place(address)), compared, Some(show(value, *ty))];
            (typed(&format!("atom.{name}"), ty), operands.into_iter().flatten().collect())
        }
        Op::Fence => ("membar".into(), vec![]),
        Op::ActiveMask { .. } => ("activemask".into(), vec![]),
        Op::Vote { kind, members, predicate, .. } => {
            (format!("vote.{}", lowercase(kind)), vec![flag(predicate), mask(members)])
        }
        Op::Shuffle { mode, ty, members, value, lane, width, .. } => (
            format!("shfl.{}", lowercase(mode)),
            vec![show(value, *ty), int(lane), int(width), mask(members)],
        ),
        Op::Match { all, ty, members, value, .. } => {
            (if *all { "match.all" } else { "match.any" }.into(), vec![show(value, *ty), mask(members)])
        }
        Op::Reduce { op, ty, members, value, .. } => {
            (typed(&format!("redux.{}", mnemonic(*op)), ty), vec![show(value, *ty), mask(members)])
        }
        Op::SyncWarp { members } => ("bar.warp".into(), vec![mask(members)]),
        Op::Barrier { vote: None } => ("bar.sync".into(), vec![]),
        Op::Barrier { vote: Some((kind, _, predicate)) } => {
            (format!("bar.{}", lowercase(kind)), vec![flag(predicate)])
        }
        Op::Work { cycles } => ("work".into(), vec![int(cycles)]),
        Op::Print { format, args } => {
            let values = args.iter().map(|(ty, value)| show(value, *ty));
            ("printf".into(), std::iter::once(show(format, Scalar::U64)).chain(values).collect())
        }
        Op::Assert { holds } => ("assert".into(), vec![flag(holds)]),
        Op::Branch { condition, when, otherwise, join, .. } => {
            let tested = format!("{}{}", if *when { "" } else { "!" }, flag(condition));
            let other_side = (otherwise != join).then(|| format!("else {otherwise}"));
            (
                "bra".into(),
                [Some(tested), other_side, Some(format!("join {join}"))].into_iter().flatten().collect(),
            )
        }
        Op::LoopTest { condition, join } => ("bra".into(), vec![flag(condition), format!("else {join}")]),
        Op::Repeat { target } => ("jump".into(), vec![target.to_string()]),
        Op::Switch { ty, value, cases, default, .. } => {
            let cases = cases.iter().map(|(bits, target)| format!("{}: {target}", ty.show(*bits)));
            (
                "brx".into(),
                [show(value, *ty)].into_iter().chain(cases).chain([format!("else {default}")]).collect(),
            )
        }
        Op::Leave { join, form } => (lowercase(form), vec![join.to_string()]),
        Op::Exit { .. } => ("exit".into(), vec![]),
        Op::Scope { join, form } => (format!(".{}", lowercase(form)), vec![format!("join {join}")]),
        Op::EndSide { join } => (".end".into(), vec![format!("join {join}")]),
        Op::Case => (".case".into(), vec![]),
        Op::Join => (".join".into(), vec![]),
        Op::UndefineRegion { region } => (".local".into(), vec![program.regions[*region].name.clone()]),
        Op::Undefine { dst } => (".reg".into(), vec![register(*dst)]),
    };
    (name, destination.into_iter().chain(operands).collect::<Vec<_>>().join(", "))
}

fn lowercase(variant: &dyn std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn register(reg: Reg) -> String {
    format!("%{}{}", ["p", "r", "rd"][reg.bank as usize], reg.index)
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
        Eq | Ne | Lt | Le | Gt | Ge => return format!("setp.{}", lowercase(&op)),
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
        Math1(index) => MATH1[index as usize].0,
        Math2(index) => MATH2[index as usize].0,
        _ => return lowercase(&op),
    };
    name.into()
}
