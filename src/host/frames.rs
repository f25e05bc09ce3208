//! Calls and returns.

use super::call::Call;
use super::interpreter::Interpreter;
use super::memory::Origin;
use super::value::{Bytes, UNSET, Value};
use super::world::World;
use super::{Outcome, Signal, Stop, gpu};
use crate::bytecode::{Body, Executable, FunctionIndex, KernelStub, Op, Register, Routine};
use crate::ir::Pc;
use crate::machine::FindingKind;
use crate::words;

const MAX_CALL_DEPTH: usize = 10_000;
/// The library's own calls do not count against the limit, up to so many.
const SPARE_DEPTH: usize = 64;
/// As Linux gives a program.
pub const MAX_STACK_BYTES: u64 = 8 << 20;
/// Frames so large and so deep that they hold more would have overflowed a real stack long ago.
const MAX_REGISTERS: usize = 4 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub function: FunctionIndex,
    pub called_at: Pc,
    /// Where its register 0 lies, and where the next frame begins.
    pub base: usize,
    pub end: usize,
    /// How many objects and lives the frames below it have.
    pub objects: usize,
    pub lives: usize,
}

impl Frame {
    #[inline(always)]
    pub fn index(self, register: Register) -> usize {
        self.base.wrapping_add_signed(register as isize)
    }
}

impl Interpreter {
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        self.world.frames[self.world.frames.len() - 1]
    }

    /// Starts a routine. Its parameters are still to be filled, from the index that this gives.
    #[inline(always)]
    pub fn enter(&mut self, function: FunctionIndex, routine: &Routine) -> Outcome<usize> {
        let start = self.world.frames.last().map_or(0, |caller| caller.end);
        let base = start + routine.presets.len();
        let end = base + routine.registers as usize;
        if self.world.frames.len() >= MAX_CALL_DEPTH + SPARE_DEPTH || end > MAX_REGISTERS {
            return Err(self.too_deep());
        }
        if self.registers.len() < end {
            self.registers.resize(end, Value::default());
        }
        for (index, &bits) in routine.presets.iter().enumerate() {
            self.registers[start + index] = Value::set(bits);
        }
        self.world.frames.push(Frame {
            function,
            called_at: self.world.pc,
            base,
            end,
            objects: self.objects.len(),
            lives: self.lives.len(),
        });
        self.world.pc = routine.entry;
        Ok(base)
    }

    #[inline(always)]
    pub fn call(&mut self, code: &Executable, pointer: Value, given: &[Register]) -> Outcome<()> {
        let caller = self.frame();
        let pointer = self.world.used(pointer);
        let index = pointer.bits.wrapping_sub(1) as FunctionIndex;
        match code.function_at(pointer.bits).map(|it| &it.body) {
            Some(Body::Code(routine)) if routine.parameters as usize >= given.len() => {
                // A lambda that is called through a pointer gets no object.
                let skipped = routine.parameters as usize - given.len();
                let first = self.enter(index, routine)? + skipped;
                for (offset, &register) in given.iter().enumerate() {
                    self.registers[first + offset] = self.registers[caller.index(register)];
                }
                Ok(())
            }
            Some(Body::Primitive(_)) => self.call_primitive(code, index, given),
            Some(Body::Kernel(stub)) => self.launch(stub, given),
            _ => Err(self.stray_call(pointer)),
        }
    }

    #[inline(never)]
    fn call_primitive(
        &mut self,
        code: &Executable,
        function: FunctionIndex,
        given: &[Register],
    ) -> Outcome<()> {
        let frame = self.frame();
        self.arguments.clear();
        for &register in given {
            self.arguments.push(self.registers[frame.index(register)]);
        }
        let mut call = Call {
            is_result_used: self.is_result_used(code),
            world: &mut self.world,
            arguments: &self.arguments,
        };
        let Some(primitive) = self.primitives[function as usize] else {
            unreachable!("a program with an unknown primitive is not loaded")
        };
        let bits = primitive(&mut call)?;
        self.finish_call(code, Value::set(bits));
        Ok(())
    }

    /// Whether the user's innermost call keeps its result.
    fn is_result_used(&self, code: &Executable) -> bool {
        let mut pc = self.world.pc;
        for frame in self.world.frames.iter().rev() {
            if code.sites[pc as usize].span.is_some() {
                break;
            }
            pc = frame.called_at;
        }
        matches!(code.code[pc as usize], Op::Call { is_used: true, .. })
    }

    #[inline(never)]
    fn launch(&mut self, stub: &KernelStub, given: &[Register]) -> Outcome<()> {
        let frame = self.frame();
        let mut arguments = Vec::new();
        for (passing, &register) in stub.parameters.iter().zip(given) {
            let value = self.registers[frame.index(register)];
            arguments.push(if passing.is_object {
                self.world.fetch(value.bits, passing.bytes.into())?
            } else {
                Bytes::of(self.world.used(value), passing.bytes as usize)
            });
        }
        gpu::launch(&mut self.world, stub, &arguments)?;
        self.world.pc += 1;
        Ok(())
    }

    /// Goes on after the call at which the world stands. The end of lives is run again, since
    /// there may be more of them.
    #[inline(always)]
    pub fn finish_call(&mut self, code: &Executable, result: Value) {
        if let Op::Call { dst, .. } = code.code[self.world.pc as usize] {
            let index = self.frame().index(dst);
            self.registers[index] = result;
            self.world.pc += 1;
        }
    }

    /// Ends the innermost frame, and stands at its call.
    #[inline(always)]
    pub fn leave(&mut self) {
        let frame = self.frame();
        while self.objects.len() > frame.objects
            && let Some(start) = self.objects.pop()
        {
            self.stack_bytes -= self.world.memory.remove(start, None) as u64;
        }
        self.lives.truncate(frame.lives);
        self.world.frames.pop();
        self.world.pc = frame.called_at;
    }

    pub fn reserve(&mut self, known: u64, object: u32, is_fresh: bool) -> Outcome<u64> {
        let bytes = self.world.executable.objects[object as usize].bytes;
        if known != 0 {
            if is_fresh {
                self.world.fill_marked(known, 0, UNSET, bytes.into())?;
            }
            return Ok(known);
        }
        if self.stack_bytes + u64::from(bytes) > MAX_STACK_BYTES {
            return Err(self.world.overflow_stack());
        }
        self.world.check_room(bytes.into())?;
        self.world.count_bytes(bytes.into());
        self.stack_bytes += u64::from(bytes);
        let start = self.world.memory.add(Origin::Local(object), bytes as usize);
        self.objects.push(start);
        Ok(start)
    }

    #[cold]
    fn too_deep(&mut self) -> Stop {
        self.world.report(FindingKind::StackOverflow, |world| {
            let message = format!(
                "`{}` nests the host's calls deeper than the limit of {}",
                world.code(),
                words::grouped(MAX_CALL_DEPTH as u64)
            );
            (
                message,
                "see that the recursion reaches its last case".into(),
            )
        });
        Stop::Found
    }

    #[cold]
    fn stray_call(&mut self, pointer: Value) -> Stop {
        if pointer.mark == 0 {
            self.world.report(FindingKind::OutOfBounds, |world| {
                let message = format!("`{}` calls through a pointer to no function", world.code());
                (message, "point it at a function of the host first".into())
            });
        }
        Stop::Killed(Signal::Segmentation)
    }
}

impl World {
    #[cold]
    pub fn overflow_stack(&mut self) -> Stop {
        self.report(FindingKind::StackOverflow, |world| {
            let message = format!(
                "with `{}`, the host's local variables are over the {} MiB of a program's stack",
                world.code(),
                MAX_STACK_BYTES >> 20
            );
            let hint = "make a large array `static`, or allocate it with `malloc` or `new`";
            (message, hint.into())
        });
        Stop::Killed(Signal::Segmentation)
    }
}
