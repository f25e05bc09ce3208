//! What is said of a bad access, and of a value that was never set.

use super::memory::{Block, Origin};
use super::value::Value;
use super::world::World;
use super::{Outcome, Signal, Stop};
use crate::bytecode::{Form, Object, Op, address};
use crate::diagnostic::Span;
use crate::machine::FindingKind;
use crate::words;

/// A real program would have run off its pages long before it had done this so often.
pub const MOST_REPEATS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Read,
    Write,
}

impl Touch {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Read => "reads",
            Self::Write => "writes",
        }
    }
}

impl World {
    fn object_of(&self, block: &Block) -> Option<&Object> {
        match block.origin {
            Origin::Global(object) | Origin::Local(object) => {
                Some(&self.executable.objects[object as usize])
            }
            Origin::Heap(..) => None,
        }
    }

    /// The whole variable that an address lies in.
    pub fn variable_at(&self, address: u64) -> Option<&str> {
        Some(&self.object_of(self.memory.block(address)?)?.name)
    }

    /// If a pointer or a container is the variable that starts here: where it leads, and whether
    /// it is a container.
    pub fn handle_at(&self, address: u64) -> Option<(u64, bool)> {
        let block = self
            .memory
            .block(address)
            .filter(|it| it.start == address)?;
        let is_container = match *self.object_of(block)?.form {
            Form::Pointer => false,
            Form::Elements { .. } => true,
            _ => return None,
        };
        Some((self.memory.load::<8>(address)?, is_container))
    }

    /// The variable, element or field that starts here, such as `d_a` or `buffers[2].data`.
    pub fn name_at(&self, address: u64) -> Option<String> {
        let block = self.memory.block(address)?;
        let object = self.object_of(block).filter(|it| !it.name.is_empty())?;
        let mut offset = address.wrapping_sub(block.start) as i64;
        let mut name = object.name.clone();
        let mut form = &object.form;
        loop {
            match &**form {
                Form::Array {
                    element, stride, ..
                } => {
                    let stride = i64::from(*stride).max(1);
                    name += &format!("[{}]", offset.div_euclid(stride));
                    offset = offset.rem_euclid(stride);
                    form = element;
                }
                Form::Struct(fields) => {
                    let Some(field) = fields.iter().rfind(|it| i64::from(it.1) <= offset) else {
                        return Some(name);
                    };
                    name += &format!(".{}", field.0);
                    offset -= i64::from(field.1);
                    form = &field.2;
                }
                Form::Number(_) | Form::Pointer | Form::Elements { .. } => return Some(name),
            }
        }
    }

    /// The whole variable or allocation that an address belongs to, as a noun.
    pub fn describe(&self, address: u64) -> String {
        let Some(block) = self.memory.block(address) else {
            return self.gpu.describe(address).unwrap_or("memory".into());
        };
        match (block.origin, self.object_of(block)) {
            _ if self.libc.argv == Some(block.start) => "`argv`".into(),
            (Origin::Heap(allocator, span), _) => {
                let line = self.line_of(span);
                format!("the memory from {} on line {line}", allocator.name())
            }
            (_, Some(object)) if !object.name.is_empty() => format!("`{}`", object.name),
            _ => "a temporary".into(),
        }
    }

    /// The places where its memory was allocated and freed.
    pub fn story_of(&self, address: u64) -> Vec<Span> {
        let mut story = Vec::new();
        if let Some(block) = self.memory.block(address) {
            if let Origin::Heap(_, span) = block.origin {
                story.push(span);
            }
            story.extend(block.freed_at.filter(|_| !block.is_alive));
        }
        story
    }

    /// Reports an access that the host's own memory refuses.
    #[cold]
    pub fn report_access(&mut self, address: u64, length: u64, touch: Touch) -> Outcome<()> {
        let block = self.memory.block(address);
        let is_fatal = match block {
            Some(block) => block.is_read_only && touch == Touch::Write,
            None => !self.memory.has_slot(address),
        };
        let kind = if self.memory.has_slot(address) && block.is_none_or(|it| !it.is_alive) {
            FindingKind::UseAfterFree
        } else {
            FindingKind::OutOfBounds
        };
        let story = self.story_of(address);
        let count = self.report_about(kind, address::start(address), &story, |world| {
            let (problem, hint) = world.describe_access(address, length);
            let message = format!("`{}` {} {problem}", world.code(), touch.verb());
            (message, hint.into())
        });
        if is_fatal || count > MOST_REPEATS {
            return Err(Stop::Killed(Signal::Segmentation));
        }
        Ok(())
    }

    fn describe_access(&self, address: u64, length: u64) -> (String, &'static str) {
        const FREE_LATER: &str = "free it only after its last use";
        let Some(block) = self.memory.block(address) else {
            let hint = "point it at an array or an allocation before using it";
            return if self.memory.has_slot(address) {
                ("memory that is long gone".into(), FREE_LATER)
            } else if address >> 32 == 0 {
                ("through a null pointer".into(), hint)
            } else {
                ("through a pointer that leads nowhere".into(), hint)
            };
        };
        let whole = self.describe(address);
        let size = block.bytes.len() as u64;
        let offset = address.wrapping_sub(block.start) as i64;
        if let Some(freed) = block.freed_at.filter(|_| !block.is_alive) {
            let line = self.line_of(freed);
            (format!("{whole}, which line {line} has freed"), FREE_LATER)
        } else if !block.is_alive {
            let hint = "a function's variables end with it: return a value, or allocate";
            (format!("{whole}, whose function has returned"), hint)
        } else if self.memory.get(address, length).is_some() {
            let hint = "copy it into an array of your own";
            (format!("{whole}, which is read-only"), hint)
        } else if offset < 0 {
            let hint = "the index is negative: guard the access, as in `if (i >= 0)`";
            let distance = words::count(offset.unsigned_abs(), "byte");
            (format!("{distance} before the start of {whole}"), hint)
        } else if length <= 8 && size.is_multiple_of(length) {
            let index = words::grouped(offset as u64 / length);
            let count = words::count(size / length, "element");
            let hint = "the last index is one less than the count, and a size is given in bytes";
            (
                format!("element {index} of {whole}, which has {count}"),
                hint,
            )
        } else {
            let problem = format!(
                "{} from byte {} of {whole}, which has {}",
                words::count(length, "byte"),
                words::grouped(offset as u64),
                words::count(size, "byte")
            );
            (
                problem,
                "the size must fit both sides, and is given in bytes",
            )
        }
    }

    /// Reports a value that is used though it was never set, and gives it back as spoiled.
    #[inline(always)]
    pub fn used(&mut self, value: Value) -> Value {
        if value.unset_since().is_some() {
            self.report_unset(value);
            return Value::spoiled(value.bits);
        }
        value
    }

    #[cold]
    fn report_unset(&mut self, value: Value) {
        let fetched_at = value.unset_since().unwrap_or(0);
        let source = self.unset_sources.get(&fetched_at).copied();
        let declared = match self.executable.code[fetched_at as usize] {
            Op::Unset { .. } => self.executable.sites[fetched_at as usize].span,
            _ => None,
        };
        let mut story = source.map_or(Vec::new(), |source| self.story_of(source));
        story.extend(declared);
        let cause = source.map_or(fetched_at.into(), address::start);
        self.report_about(FindingKind::Uninitialized, cause, &story, |world| {
            world.describe_unset(source, declared)
        });
    }

    fn describe_unset(&self, source: Option<u64>, declared: Option<Span>) -> (String, String) {
        let mut hint = "give it a value first";
        let what = match (source, declared) {
            (Some(source), _) if let Some(name) = self.name_at(source) => format!("`{name}`"),
            (Some(source), _) => {
                hint = "new memory is not cleared: set it, and see that each copy and each kernel \
                        covers all of it";
                format!("a value in {}", self.describe(source))
            }
            (None, Some(span)) if self.code_at(span) == "}" => {
                hint = "end every way through that function with a `return`";
                format!(
                    "the result of the function that ends on line {}",
                    self.line_of(span)
                )
            }
            (None, Some(span)) => format!("`{}`", self.code_at(span)),
            (None, None) => "a value".into(),
        };
        let message = format!("`{}` uses {what}, which was never set", self.code());
        (message, hint.into())
    }
}
