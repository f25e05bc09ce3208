//! Objects that are still to be destroyed, and exceptions.

use super::interpreter::Interpreter;
use super::memory::Allocator;
use super::value::Value;
use super::{Outcome, Signal, Stop, Stream};
use crate::bytecode::{Ending, Executable, FunctionIndex, LifeKind, Op};
use std::rc::Rc;

#[derive(Debug)]
pub struct Life {
    pub number: u32,
    pub kind: LifeKind,
    pub end: LifeEnd,
}

#[derive(Debug)]
pub enum LifeEnd {
    Destroy(u64, FunctionIndex),
    /// A handler is done with it.
    Drop(Rc<Exception>),
    Release(u64),
}

#[derive(Debug)]
pub struct Exception {
    pub object: u64,
    /// An index into the executable's thrown types.
    pub thrown: u32,
}

impl Interpreter {
    /// Ends the last of these lives, or goes on if there is none.
    pub fn end_life(&mut self, code: &Executable, ending: Ending, from: u32) -> Outcome<()> {
        let first = self.frame().lives;
        let is_due = |life: &Life| life.number >= from && ending.ends(life.kind);
        let Some(index) = self.lives[first..].iter().rposition(is_due) else {
            self.world.pc += 1;
            return Ok(());
        };
        let life = self.lives.remove(first + index);
        match life.end {
            LifeEnd::Destroy(object, destroyer) => self.destroy(code, object, destroyer),
            LifeEnd::Release(object) => self.world.release(object, Allocator::Library),
            LifeEnd::Drop(exception) => {
                // One that was thrown again lives on.
                let Some(Exception { object, thrown }) = Rc::into_inner(exception) else {
                    return Ok(());
                };
                let end = LifeEnd::Release(object);
                self.lives.push(Life { end, ..life });
                match code.thrown[thrown as usize].destroyer {
                    Some(destroyer) => self.destroy(code, object, destroyer),
                    None => Ok(()),
                }
            }
        }
    }

    pub fn adopt(&mut self, from: u32) {
        let first = self.frame().lives;
        let is_part = |life: &mut Life| life.number >= from && life.kind == LifeKind::Result;
        self.lives.extract_if(first.., is_part).for_each(drop);
    }

    fn destroy(&mut self, code: &Executable, object: u64, by: FunctionIndex) -> Outcome<()> {
        let parameter = self.enter(by, code.routine(by))?;
        self.registers[parameter] = Value::set(object);
        Ok(())
    }

    pub fn throw(&mut self, code: &Executable, exception: Rc<Exception>) -> Outcome<()> {
        if !self.is_caught(code, &exception) {
            return self.terminate(code, exception);
        }
        self.in_flight.push(exception);
        self.pass_on(code);
        Ok(())
    }

    pub fn rethrow(&mut self, code: &Executable) -> Outcome<()> {
        for life in self.lives.iter().rev() {
            if let LifeEnd::Drop(exception) = &life.end {
                return self.throw(code, exception.clone());
            }
        }
        let words = b"terminate called without an active exception\n";
        self.world.console.print(Stream::Error, words)?;
        Err(Stop::Killed(Signal::Abort))
    }

    /// This is asked first since, as under g++, nothing is destroyed if there is no handler.
    fn is_caught(&self, code: &Executable, exception: &Exception) -> bool {
        let thrown = &code.thrown[exception.thrown as usize];
        let mut pc = self.world.pc;
        for frame in self.world.frames.iter().rev() {
            while let Some(landing) = code.routine(frame.function).landing_for(pc) {
                pc = landing + 1;
                while let Op::Catch { ty, otherwise, .. } = code.code[pc as usize] {
                    if thrown.offset_as(ty).is_some() {
                        return true;
                    }
                    pc = otherwise;
                }
                if matches!(code.code[pc as usize], Op::Forbid) {
                    return false;
                }
            }
            pc = frame.called_at;
        }
        false
    }

    /// Takes the exception in flight, and gives its part of this type, if it has one.
    pub fn catch(&mut self, code: &Executable, ty: Option<u32>, number: u32) -> Option<u64> {
        let thrown = &code.thrown[self.in_flight.last()?.thrown as usize];
        let offset = thrown.offset_as(ty)?;
        let exception = self.in_flight.pop()?;
        let address = exception.object + u64::from(offset);
        self.handle(exception, number);
        Some(address)
    }

    fn handle(&mut self, exception: Rc<Exception>, number: u32) {
        let end = LifeEnd::Drop(exception);
        let kind = LifeKind::Variable;
        self.lives.push(Life { number, kind, end });
    }

    /// Goes to the next code that deals with the exception in flight.
    pub fn pass_on(&mut self, code: &Executable) {
        loop {
            let routine = code.routine(self.frame().function);
            if let Some(landing) = routine.landing_for(self.world.pc) {
                self.world.pc = landing;
                return;
            }
            self.leave();
        }
    }

    fn terminate(&mut self, code: &Executable, exception: Rc<Exception>) -> Outcome<()> {
        let words = format!(
            "terminate called after throwing an instance of '{}' on line {}\n",
            code.thrown[exception.thrown as usize].name,
            self.world.line_of(self.world.place())
        );
        self.world.console.print(Stream::Error, words.as_bytes())?;
        self.handle(exception, 0);
        self.enter(code.terminate, code.routine(code.terminate))?;
        Ok(())
    }
}
