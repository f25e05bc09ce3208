//! How a call of the runtime fails: the code that it returns, and the finding that it makes.

use super::blame::{self, Cause};
use super::printing;
use super::streams::Ticket;
use super::unheeded::Unheeded;
use crate::diagnostic::{Diagnostic, Span};
use crate::host::call::Call;
use crate::host::findings::Likeness;
use crate::host::world::World;
use crate::host::{Outcome, ProgramFinding, Stop};
use crate::machine::{Fatal, FindingKind};

/// What the host takes for any call of the runtime. A round figure, as is its own speed.
const CALL_NANOSECONDS: u64 = 500;

/// A call takes us about as long as so many steps of the host.
const STEPS_PER_CALL: u64 = 64;

/// A `cudaError_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Code(u32);

impl Code {
    pub const SUCCESS: Self = Self(0);
    pub const INVALID_VALUE: Self = Self(1);
    pub const OUT_OF_MEMORY: Self = Self(2);
    pub const INVALID_PITCH: Self = Self(12);
    pub const INVALID_SYMBOL: Self = Self(13);
    pub const INVALID_DIRECTION: Self = Self(21);
    pub const MISSING_CONFIGURATION: Self = Self(52);
    pub const INVALID_FUNCTION: Self = Self(98);
    pub const INVALID_HANDLE: Self = Self(400);
    pub const NOT_READY: Self = Self(600);
    pub const ALREADY_REGISTERED: Self = Self(712);
    pub const NOT_REGISTERED: Self = Self(713);

    pub fn of(fatal: Fatal) -> Self {
        Self(match fatal {
            Fatal::IllegalAddress => 700,
            Fatal::Assertion => 710,
            Fatal::Misaligned => 716,
            Fatal::StrayCall => 718,
        })
    }
}

/// What is wrong with a call.
pub struct Complaint {
    pub kind: FindingKind,
    /// Follows the call's text.
    pub problem: String,
    pub hint: String,
    /// Other places that had a part in it.
    pub story: Vec<Span>,
    pub cause: Option<Cause>,
}

impl Complaint {
    pub fn new(kind: FindingKind, problem: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            kind,
            problem: problem.into(),
            hint: hint.into(),
            story: Vec::new(),
            cause: None,
        }
    }

    pub fn with_story(self, story: Vec<Span>) -> Self {
        Self { story, ..self }
    }

    pub fn because(self, cause: Cause) -> Self {
        let cause = Some(cause);
        Self { cause, ..self }
    }

    pub fn failing(self, code: Code) -> Failure {
        Failure::Error(code, Some(Box::new(self)))
    }

    fn describe(&self, world: &World) -> (String, String) {
        self.describe_at(world, world.place())
    }

    fn describe_at(&self, world: &World, span: Span) -> (String, String) {
        let message = format!("`{}` {}", world.code_at(span), self.problem);
        (message, self.hint.clone())
    }

    /// Reports it at the host's line.
    pub fn report(self, world: &mut World) -> &mut ProgramFinding {
        self.report_at(world, world.place())
    }

    /// Likewise, for a call that the host may have gone on from.
    pub fn report_at(self, world: &mut World, span: Span) -> &mut ProgramFinding {
        let line = world.line_of(span);
        let likeness = Likeness::Line(self.kind, line);
        let blamed = world.gpu.blame.finding_for(self.cause);
        let Some(index) = blamed.or_else(|| world.finding_like(likeness)) else {
            let mut finding = world.new_finding(self.kind, self.describe_at(world, span));
            if finding.span != span {
                finding.move_to(span, line);
            }
            for &span in &self.story {
                finding.add_line(world.line_of(span));
            }
            return blame::push(world, finding, self.cause);
        };
        let finding = &mut world.findings[index];
        finding.count += 1;
        finding.add_line(line);
        finding
    }
}

pub enum Failure {
    Stop(Stop),
    /// Without a complaint, it is no fault or one that has been reported.
    Error(Code, Option<Box<Complaint>>),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Stop(error.into())
    }
}

pub type Attempt<T = ()> = Result<T, Failure>;

/// A failure that is a finding only if the program never looks at it.
pub fn failure(code: Code, reason: &str, hint: &str) -> Failure {
    unheeded_complaint(reason, hint).failing(code)
}

/// Likewise, for a null pointer.
pub fn null_failure(code: Code, reason: &str, hint: &str) -> Failure {
    let complaint = unheeded_complaint(reason, hint).because(Cause::Null);
    complaint.failing(code)
}

fn unheeded_complaint(reason: &str, hint: &str) -> Complaint {
    let problem = format!("fails, since {reason}, and nothing looks at the error");
    let hint = format!("{hint}. Compare what each call returns with `cudaSuccess`");
    Complaint::new(FindingKind::FailedCall, problem, hint)
}

#[derive(Default)]
pub struct Errors {
    last: Code,
    /// A kernel has failed, and every call does once the host has waited for it.
    pub fatal: Option<(Ticket, Code)>,
    pub sticky: Option<Code>,
    unheeded: Unheeded,
}

impl Errors {
    pub fn check(&self) -> Attempt {
        match self.sticky {
            Some(code) => Err(Failure::Error(code, None)),
            None => Ok(()),
        }
    }
}

/// Runs a primitive that returns a `cudaError_t`.
pub fn attempt(call: &mut Call, action: fn(&mut Call) -> Attempt) -> Outcome<u64> {
    begin(call.world)?;
    let result = action(call).and_then(|()| call.world.gpu.errors.check());
    settle_call(call, result)
}

/// Likewise, for one that works even after a kernel has failed.
pub fn attempt_anyway(call: &mut Call, action: fn(&mut Call) -> Attempt) -> Outcome<u64> {
    begin(call.world)?;
    let result = action(call);
    settle_call(call, result)
}

pub fn begin(world: &mut World) -> Outcome<()> {
    world.count_untimed(STEPS_PER_CALL);
    world.wait_until(world.now().saturating_add(CALL_NANOSECONDS));
    printing::flush_overdue(world)
}

/// Whether an argument comes of a fault that has been reported.
pub fn is_doubtful(call: &Call) -> bool {
    call.arguments.iter().any(|value| value.mark != 0)
}

fn settle_call(call: &mut Call, mut result: Attempt) -> Outcome<u64> {
    if let Err(Failure::Error(_, complaint)) = &mut result {
        let is_heeded = |it: &Complaint| it.kind == FindingKind::FailedCall && call.is_result_used;
        complaint.take_if(|it| is_doubtful(call) || is_heeded(it));
    }
    Ok(settle(call.world, result)?.0.into())
}

/// Makes a failure the last error, and reports it.
pub fn settle(world: &mut World, result: Attempt) -> Outcome<Code> {
    let (code, complaint) = match result {
        Ok(()) => return Ok(Code::SUCCESS),
        Err(Failure::Stop(stop)) => return Err(stop),
        Err(Failure::Error(code, complaint)) => (code, complaint),
    };
    let code = world.gpu.errors.sticky.unwrap_or(code);
    if code != Code::NOT_READY {
        world.gpu.errors.last = code;
    }
    match complaint {
        // What follows a kernel's failure is its fault.
        _ if world.gpu.errors.sticky.is_some() => {}
        Some(complaint) if complaint.kind == FindingKind::FailedCall => hold(world, &complaint),
        Some(complaint) => _ = complaint.report(world),
        None => {}
    }
    Ok(code)
}

/// Keeps a finding back, since the program may yet ask for the last error.
fn hold(world: &mut World, complaint: &Complaint) {
    let line = world.line_of(world.place());
    if world.gpu.blame.finding_for(complaint.cause).is_some() {
        return;
    }
    if !world.gpu.errors.unheeded.count_again(line, complaint.cause) {
        let finding = world.new_finding(complaint.kind, complaint.describe(world));
        world.gpu.errors.unheeded.push(finding, complaint.cause);
    }
}

/// Reports the failed calls that the program has not looked at.
pub fn report_unheeded(world: &mut World) {
    for (finding, cause) in std::mem::take(&mut world.gpu.errors.unheeded).into_all() {
        blame::push(world, finding, cause);
    }
}

/// Those of them that have this cause.
pub fn report_unheeded_of(world: &mut World, cause: Option<Cause>) {
    for (finding, cause) in world.gpu.errors.unheeded.take(cause) {
        blame::push(world, finding, cause);
    }
}

pub fn peek_at_last(call: &mut Call) -> Outcome<u64> {
    let errors = &mut call.world.gpu.errors;
    if errors.last != Code::SUCCESS {
        errors.unheeded = Unheeded::default();
    }
    Ok(errors.last.0.into())
}

pub fn take_last(call: &mut Call) -> Outcome<u64> {
    let last = peek_at_last(call);
    call.world.gpu.errors.last = Code::SUCCESS;
    last
}

/// For the headers: a code, a reason, a hint, and the result that stays unwritten with its size.
pub fn fail(call: &mut Call) -> Attempt {
    let code = Code(call.int(0) as u32);
    let reason = String::from_utf8_lossy(&call.text(1)?).into_owned();
    let hint = String::from_utf8_lossy(&call.text(2)?).into_owned();
    let result = call.bits(3);
    let bytes = call.bits(4);
    excuse(call.world, result, bytes);
    Err(failure(code, &reason, &hint))
}

/// A failed call has not written these bytes, so it is no second fault to use unset ones.
pub fn excuse(world: &mut World, address: u64, bytes: u64) {
    if let Some(region) = world.gpu.allocations.region_of(address) {
        return world.gpu.device.memory_mut().excuse(region);
    }
    let bytes = bytes.min(world.room(address));
    world.memory.excuse(address, bytes);
    world.count_bytes(bytes);
}

/// Where a call is to leave its result.
pub fn result_place(call: &mut Call, index: usize) -> Attempt<u64> {
    match call.bits(index) {
        0 => Err(null_failure(
            Code::INVALID_VALUE,
            "the place for its result is null",
            "pass the address of a variable, as in `&x`",
        )),
        address => Ok(address),
    }
}
