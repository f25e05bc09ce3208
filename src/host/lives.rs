//! Objects that are still to be destroyed, and exceptions.

use super::interpreter::Interpreter;
use super::memory::Allocator;
use super::value::Value;
use super::{Outcome, Signal, Stop, Stream};
use crate::bytecode::{Body, Ending, Executable, FunctionIndex, LifeKind};
use crate::diagnostic::Span;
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
    pub span: Span,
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
                let Some(Exception { object, thrown, .. }) = Rc::into_inner(exception) else {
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

    fn destroy(&mut self, code: &Executable, object: u64, by: FunctionIndex) -> Outcome<()> {
        if let Body::Code(routine) = &code.functions[by as usize].body {
            let parameter = self.enter(by, routine)?;
            self.registers[parameter] = Value::set(object);
        }
        Ok(())
    }

    pub fn rethrow(&mut self, code: &Executable) -> Outcome<()> {
        for life in self.lives.iter().rev() {
            if let LifeEnd::Drop(exception) = &life.end {
                self.in_flight.push(exception.clone());
                return self.raise(code);
            }
        }
        self.terminate("terminate called without an active exception\n")
    }

    /// Takes the exception in flight, and gives its part of this type, if it has one.
    pub fn catch(&mut self, code: &Executable, ty: Option<u32>, number: u32) -> Option<u64> {
        let exception = self.in_flight.last()?;
        let mut address = exception.object;
        if let Some(ty) = ty {
            let caught_as = &code.thrown[exception.thrown as usize].caught_as;
            address += u64::from(caught_as.iter().find(|it| it.0 == ty)?.1);
        }
        let end = LifeEnd::Drop(self.in_flight.pop()?);
        let kind = LifeKind::Variable;
        self.lives.push(Life { number, kind, end });
        Some(address)
    }

    /// Goes to the code that deals with an exception at this place.
    pub fn raise(&mut self, code: &Executable) -> Outcome<()> {
        loop {
            let pc = self.world.pc;
            let landings = &self.frame().routine(code).landings;
            if let Some(&(_, landing)) = landings.iter().find(|it| it.0.contains(&pc)) {
                self.world.pc = landing;
                return Ok(());
            } else if self.world.frames.len() == 1 {
                return self.uncaught(code);
            }
            self.leave();
        }
    }

    pub fn uncaught(&mut self, code: &Executable) -> Outcome<()> {
        let mut words = String::new();
        if let Some(exception) = self.in_flight.last() {
            words = format!(
                "terminate called after throwing an instance of '{}' on line {}\n",
                code.thrown[exception.thrown as usize].name,
                self.world.line_of(exception.span)
            );
        }
        self.terminate(&words)
    }

    fn terminate(&mut self, words: &str) -> Outcome<()> {
        self.world.console.print(Stream::Error, words.as_bytes())?;
        Err(Stop::Killed(Signal::Abort))
    }
}
