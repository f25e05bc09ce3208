//! Runs the host's instructions. The common ones, on set values and good addresses, stay in one
//! tight loop. All else goes through [`Interpreter::step`], which knows every case.

use super::call::Primitive;
use super::lives::{Exception, Life, LifeEnd};
use super::memory::{Allocator, HostMemory};
use super::value::{SPOILED, Value};
use super::world::World;
use super::{Outcome, arithmetic};
use crate::bytecode::{Executable, Op, Register};
use crate::ir::{Arith, Scalar};
use std::rc::Rc;

pub struct Interpreter {
    pub world: World,
    pub registers: Vec<Value>,
    /// The blocks of the frames' variables.
    pub objects: Vec<u64>,
    pub stack_bytes: u64,
    pub lives: Vec<Life>,
    pub in_flight: Vec<Rc<Exception>>,
    /// By function.
    pub primitives: Vec<Option<Primitive>>,
    /// Room for those of a primitive.
    pub arguments: Vec<Value>,
}

#[inline(always)]
fn indexed(base: u64, index: u64, is_long: bool, stride: i32) -> u64 {
    let index = if is_long {
        index as i64
    } else {
        (index as i32).into()
    };
    base.wrapping_add_signed(index.wrapping_mul(stride.into()))
}

#[inline(always)]
fn load(memory: &HostMemory, address: u64, ty: Scalar) -> Option<u64> {
    match ty.size() {
        4 => memory.load::<4>(address),
        8 => memory.load::<8>(address),
        1 => Some(ty.normalize(memory.load::<1>(address)?)),
        _ => Some(ty.normalize(memory.load::<2>(address)?)),
    }
}

#[inline(always)]
fn store(memory: &mut HostMemory, address: u64, ty: Scalar, value: Value) -> Option<()> {
    let mark = value.byte_mark();
    match ty.size() {
        4 => memory.store::<4>(address, value.bits, mark),
        8 => memory.store::<8>(address, value.bits, mark),
        1 => memory.store::<1>(address, value.bits, mark),
        _ => memory.store::<2>(address, value.bits, mark),
    }
}

impl Interpreter {
    pub fn new(world: World, primitives: Vec<Option<Primitive>>) -> Self {
        Self {
            world,
            registers: Vec::new(),
            objects: Vec::new(),
            stack_bytes: 0,
            lives: Vec::new(),
            in_flight: Vec::new(),
            primitives,
            arguments: Vec::new(),
        }
    }

    /// Runs until so many steps have been made in all, or until the GPU has work to do.
    pub fn run_to(&mut self, steps: u64) -> Outcome<()> {
        let code = self.world.executable.clone();
        while self.world.steps < steps && !self.world.gpu.is_busy() {
            self.run_plain(&code.code, steps);
            if self.world.steps < steps {
                self.world.began_at = Some(self.world.steps);
                self.step(&code)?;
                self.world.began_at = None;
                self.world.steps += 1;
            }
        }
        Ok(())
    }

    /// Stops before the first instruction that is not plain.
    #[inline(never)]
    fn run_plain(&mut self, code: &[Op], steps: u64) {
        let frame = self.frame();
        let registers = &mut self.registers[..];
        let memory = &mut self.world.memory;
        let gpu = &mut self.world.gpu;
        let mut pc = self.world.pc as usize;
        let mut left = steps - self.world.steps;
        // The bits of a register, if they are set.
        macro_rules! set {
            ($register:expr) => {
                match registers[frame.index($register)] {
                    Value { bits, mark: 0 } => bits,
                    _ => break,
                }
            };
        }
        while left > 0 {
            let mut next = pc + 1;
            match code[pc] {
                Op::Move { dst, src } => registers[frame.index(dst)] = registers[frame.index(src)],
                Op::Quick { op, dst, args } => {
                    let bits = op.apply(set!(args[0]), set!(args[1]));
                    registers[frame.index(dst)] = Value::set(bits);
                }
                Op::Compute { op, ty, dst, args } => {
                    let args = [set!(args[0]), set!(args[1]), set!(args[2])];
                    let Some(bits) = arithmetic::compute(op, ty, args) else {
                        break;
                    };
                    registers[frame.index(dst)] = Value::set(bits);
                }
                Op::Index {
                    is_long,
                    dst,
                    args,
                    stride,
                } => {
                    let bits = indexed(set!(args[0]), set!(args[1]), is_long, stride);
                    registers[frame.index(dst)] = Value::set(bits);
                }
                Op::Load {
                    ty,
                    dst,
                    base,
                    offset,
                } => {
                    let address = set!(base).wrapping_add_signed(offset.into());
                    let Some(bits) = load(memory, address, ty).or_else(|| gpu.load(address, ty))
                    else {
                        break;
                    };
                    registers[frame.index(dst)] = Value::set(bits);
                }
                Op::Store {
                    ty,
                    src,
                    base,
                    offset,
                } => {
                    let address = set!(base).wrapping_add_signed(offset.into());
                    let value = registers[frame.index(src)];
                    if store(memory, address, ty, value).is_none()
                        && gpu.store(address, ty, value).is_none()
                    {
                        break;
                    }
                }
                Op::Copy { to, from, bytes } => {
                    if memory
                        .copy_small(set!(to), set!(from), bytes.into())
                        .is_none()
                    {
                        break;
                    }
                }
                Op::Jump { to } => next = to as usize,
                Op::Branch { op, when, args, to } => {
                    if (op.apply(set!(args[0]), set!(args[1])) != 0) == when {
                        next = to as usize;
                    }
                }
                _ => break,
            }
            pc = next;
            left -= 1;
        }
        self.world.pc = pc as u32;
        self.world.steps = steps - left;
    }

    #[inline(always)]
    fn get(&self, register: Register) -> Value {
        self.registers[self.frame().index(register)]
    }

    #[inline(always)]
    fn put(&mut self, register: Register, value: Value) {
        let index = self.frame().index(register);
        self.registers[index] = value;
    }

    /// Uses these registers. Gives their bits, and the mark of what is made from them.
    fn operands<const N: usize>(&mut self, args: [Register; N]) -> ([u64; N], u32) {
        let mut mark = 0;
        let bits = args.map(|register| {
            let value = self.world.used(self.get(register));
            mark |= value.mark;
            value.bits
        });
        (bits, mark)
    }

    /// Nothing for an address that is spoiled, and leads to nothing: that is no new fault.
    fn address(&mut self, base: Register, offset: i32, bytes: u32) -> Option<u64> {
        let ([base], mark) = self.operands([base]);
        let address = base.wrapping_add_signed(offset.into());
        (mark == 0 || self.world.room(address) >= bytes.into()).then_some(address)
    }

    #[inline(always)]
    fn step(&mut self, code: &Executable) -> Outcome<()> {
        match code.code[self.world.pc as usize] {
            Op::Call {
                function,
                first,
                count,
                ..
            } => {
                let given = &code.arguments[first as usize..][..count.into()];
                self.call(code, self.get(function), given)
            }
            Op::Return { value } => {
                let result = self.get(value);
                self.leave();
                self.finish_call(code, result);
                Ok(())
            }
            op => self.step_within(code, op),
        }
    }

    #[inline(never)]
    fn step_within(&mut self, code: &Executable, op: Op) -> Outcome<()> {
        let mut next = self.world.pc + 1;
        match op {
            Op::Move { .. }
            | Op::Jump { .. }
            | Op::Call { .. }
            | Op::Return { .. }
            | Op::Forbid => {
                unreachable!("these never come this far")
            }
            Op::Unset { dst } => self.put(dst, Value::unset(0, self.world.pc)),
            Op::Quick { op, dst, args } => {
                let ([a, b], mark) = self.operands(args);
                let bits = op.apply(a, b);
                self.put(dst, Value { bits, mark });
            }
            Op::Compute { op, ty, dst, args } => {
                let value = self.compute(op, ty, args)?;
                self.put(dst, value);
            }
            Op::Index {
                is_long,
                dst,
                args,
                stride,
            } => {
                let ([base, index], mark) = self.operands(args);
                let bits = indexed(base, index, is_long, stride);
                self.put(dst, Value { bits, mark });
            }
            Op::Load {
                ty,
                dst,
                base,
                offset,
            } => {
                let value = match self.address(base, offset, ty.size()) {
                    Some(address) => self.world.load(address, ty)?,
                    None => Value::spoiled(0),
                };
                self.put(dst, value);
            }
            Op::Store {
                ty,
                src,
                base,
                offset,
            } => {
                if let Some(address) = self.address(base, offset, ty.size()) {
                    self.world.store(address, ty, self.get(src))?;
                }
            }
            Op::Copy { to, from, bytes } => {
                match (self.address(to, 0, bytes), self.address(from, 0, bytes)) {
                    (Some(to), Some(from)) => self.world.copy(to, from, bytes.into())?,
                    (Some(to), None) => self.world.fill_marked(to, 0, SPOILED, bytes.into())?,
                    (None, _) => {}
                }
            }
            Op::Zero { to, bytes } => {
                if let Some(to) = self.address(to, 0, bytes) {
                    self.world.fill(to, 0, bytes.into())?;
                }
            }
            Op::Reserve {
                dst,
                object,
                is_fresh,
            } => {
                let start = self.reserve(self.get(dst).bits, object, is_fresh)?;
                self.put(dst, Value::set(start));
            }
            Op::Branch { op, when, args, to } => {
                let ([a, b], _) = self.operands(args);
                if (op.apply(a, b) != 0) == when {
                    next = to;
                }
            }
            Op::BeginLife {
                kind,
                object,
                destroyer,
                number,
            } => {
                let end = LifeEnd::Destroy(self.get(object).bits, destroyer);
                self.lives.push(Life { number, kind, end });
            }
            Op::Adopt { from } => self.adopt(from),
            Op::EndLives { ending, from } => return self.end_life(code, ending, from),
            Op::NewException { dst, bytes } => {
                let start = self.world.allocate(bytes.into(), Allocator::Library)?;
                self.put(dst, Value::set(start));
            }
            Op::Throw { object, thrown } => {
                let object = self.get(object).bits;
                return self.throw(code, Rc::new(Exception { object, thrown }));
            }
            Op::Rethrow => return self.rethrow(code),
            Op::Catch {
                ty,
                dst,
                number,
                otherwise,
            } => match self.catch(code, ty, number) {
                Some(address) => self.put(dst, Value::set(address)),
                None => next = otherwise,
            },
            Op::PassOn => {
                self.pass_on(code);
                return Ok(());
            }
        }
        self.world.pc = next;
        Ok(())
    }

    fn compute(&mut self, op: Arith, ty: Scalar, args: [Register; 3]) -> Outcome<Value> {
        // The first bit-field of a unit is set while the others are not.
        if op == Arith::InsertBits {
            self.put(args[0], Value::set(self.get(args[0]).bits));
        }
        let (operands, mark) = self.operands(args);
        let bits = match arithmetic::compute(op, ty, operands) {
            Some(bits) => bits,
            None => self.world.divide_by_zero(mark != 0)?,
        };
        Ok(Value { bits, mark })
    }
}
