//! What the host code says of its launches. It is never run: each answer is read off the tokens, or is absent.

mod doubt;
mod values;

use super::ast::{BinaryOp, Expr, ExprKind, Ident, Parameter, Path};
use super::lexer::{Kind, Token};
use super::parser;
use crate::diagnostic::Span;
use crate::ir::Arith;
use std::cell::Cell;

/// How many launches are looked at.
const MOST_LAUNCHES: usize = 64;
/// How many tokens may be looked at, for one launch.
const FUEL: usize = 1_000_000;

/// One `kernel<…><<<…>>>(…)`.
pub struct HostLaunch<'a> {
    tokens: &'a [Token],
    /// Where the kernel's name stands.
    start: usize,
    /// Where each item between the three kinds of brackets starts and ends.
    template: Vec<Stretch>,
    shape: Vec<Stretch>,
    arguments: Vec<Stretch>,
    /// The kernel's.
    parameters: &'a [Parameter],
    fuel: Cell<usize>,
    /// Within [`Self::surely`], nothing has raised a doubt so far.
    is_sure: Cell<bool>,
}

type Stretch = std::ops::Range<usize>;

/// In the order of the source.
pub(super) fn launches(tokens: &[Token]) -> Vec<HostLaunch<'_>> {
    let opens = (1..tokens.len()).filter(|&at| tokens[at].is("<<") && tokens[at + 1].is("<"));
    let mut launches = Vec::new();
    for open in opens.take(MOST_LAUNCHES) {
        if let Some(launch) = launch_at(tokens, open) {
            launches.push(launch);
        }
    }
    launches
}

/// `open` is where its `<<<` stands.
fn launch_at(tokens: &[Token], open: usize) -> Option<HostLaunch<'_>> {
    let mut start = open - 1;
    let mut template = Vec::new();
    if tokens[start].is(">") {
        let mut depth = 0;
        let is_partner = |&at: &usize| {
            depth += i32::from(tokens[at].is(">")) - i32::from(tokens[at].is("<"));
            depth == 0
        };
        start = (open.saturating_sub(200).max(1)..open).rfind(is_partner)? - 1;
        template = items(tokens, start + 2, open - 1);
    }
    let closes = |four: &[Token]| four[..3].iter().all(|token| token.is(">")) && four[3].is("(");
    let close = open + tokens[open..].windows(4).take(400).position(closes)?;
    let (shape, arguments) = (
        items(tokens, open + 2, close),
        items(tokens, close + 4, tokens.len()),
    );
    Some(HostLaunch {
        tokens,
        start,
        template,
        shape,
        arguments,
        parameters: &[],
        fuel: Cell::new(FUEL),
        is_sure: Cell::new(false),
    })
}

/// What stands between commas, up to `end` or to a bracket that closes.
fn items(tokens: &[Token], mut start: usize, end: usize) -> Vec<Stretch> {
    let (mut items, mut depth) = (Vec::new(), 0);
    for at in (start..=end).take(2000) {
        match if at == end { ")" } else { &*tokens[at].text } {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth > 0 && at < end => depth -= 1,
            "," if depth == 0 => items.push(std::mem::replace(&mut start, at + 1)..at),
            ")" | "]" | "}" => {
                items.extend((start < at).then_some(start..at));
                break;
            }
            _ => {}
        }
    }
    items
}

fn spelling(tokens: &[Token]) -> String {
    tokens
        .iter()
        .map(|token| &*token.text)
        .collect::<Vec<_>>()
        .join(" ")
        .replace(" <", "<")
        .replace("< ", "<")
        .replace(" >", ">")
}

impl<'a> HostLaunch<'a> {
    /// Lets its arguments be asked for by the names of this kernel's parameters.
    pub(super) fn of(self, parameters: &'a [Parameter]) -> Self {
        Self { parameters, ..self }
    }

    pub fn kernel(&self) -> &str {
        &self.tokens[self.start].text
    }

    pub(super) fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    /// As text: its value if it has one, and otherwise as it is written.
    pub fn template_argument(&self, index: usize) -> Option<String> {
        let stretch = self.template.get(index)?;
        Some(self.number_at(stretch.start).map_or_else(
            || spelling(&self.tokens[stretch.clone()]),
            |number| (number as i64).to_string(),
        ))
    }

    /// From the kernel's name to the end of what stands between `<<<` and `>>>`.
    pub fn span(&self) -> Span {
        let name = self.tokens[self.start].span;
        let last = self.shape.last().map_or(self.start, |it| it.end + 2);
        name.to(self.tokens[last].span)
    }

    /// Unless a side is 0, as one is whose size is read in later.
    pub fn grid(&self) -> Option<[u32; 3]> {
        self.written_grid().filter(|sides| !sides.contains(&0))
    }

    pub fn block(&self) -> Option<[u32; 3]> {
        self.written_block().filter(|sides| !sides.contains(&0))
    }

    pub fn written_grid(&self) -> Option<[u32; 3]> {
        self.sides(0)
    }

    pub fn written_block(&self) -> Option<[u32; 3]> {
        self.sides(1)
    }

    fn sides(&self, index: usize) -> Option<[u32; 3]> {
        let written = self.expression_in(self.shape.get(index)?.clone())?;
        let sides = self.size(&written, self.start, 0)?;
        Some(sides.map(|side| side as u32))
    }

    /// A launch that leaves them out has 0.
    pub fn shared_bytes(&self) -> Option<u64> {
        let Some(stretch) = self.shape.get(2) else {
            return Some(0);
        };
        let written = self.expression_in(stretch.clone())?;
        Some(self.number(&written, self.start, 0)?.value as u64)
    }

    /// Whether the file may ask for more shared memory than a launch has by default.
    pub fn may_raise_shared_limit(&self) -> bool {
        let asks = |token: &Token| token.is("cudaFuncAttributeMaxDynamicSharedMemorySize");
        self.tokens.iter().any(asks)
    }

    /// What is passed for `name`, which may be a field, as in `m.width`.
    fn passed(&self, name: &str) -> Option<Expr> {
        let mut words = name.split('.');
        let whole = self.expression_in(self.stretch_of(words.next()?)?)?;
        Some(words.fold(whole, |whole, field| {
            let span = whole.span;
            let member = Box::new(Path::of(Ident::new(field, span), 0));
            ExprKind::Member {
                object: whole,
                is_arrow: false,
                member,
            }
            .at(span)
        }))
    }

    /// The value of a parameter, or of a variable that `cudaMemcpyToSymbol` sets.
    pub fn value_of(&self, name: &str) -> Option<f64> {
        match self.passed(name) {
            Some(passed) => Some(self.number(&passed, self.start, 0)?.value),
            None => self
                .copy_to(name)
                .filter(|&at| self.tokens[at].is("&"))
                .and_then(|at| self.number_at(at + 1)),
        }
    }

    /// Where the source of the copy to a `__constant__` or `__device__` variable stands.
    pub fn copy_to(&self, name: &str) -> Option<usize> {
        let copies =
            |call: &[Token]| call[0].text.starts_with("cudaMemcpyToSymbol") && call[2].is(name);
        self.spend(self.tokens.len() / 16)?;
        self.tokens.windows(5).position(copies).map(|at| at + 4)
    }

    /// A pointer argument as a variable, and how many elements are added to it.
    fn pointer(&self, name: &str) -> Option<(String, f64)> {
        let passed = self.passed(name)?;
        match &passed.kind {
            ExprKind::Chain(base, rest) => match &rest[..] {
                [(BinaryOp::Arith(Arith::Add), added)] => Some((
                    values::path(base)?,
                    self.number(added, self.start, 0)?.value,
                )),
                _ => None,
            },
            _ => Some((values::path(&passed)?, 0.0)),
        }
    }

    /// The host's variable that is passed for a pointer.
    pub fn variable_of(&self, name: &str) -> Option<String> {
        self.pointer(name).map(|(variable, _)| variable)
    }

    pub fn passes_null(&self, name: &str) -> bool {
        self.stretch_of(name).is_some_and(
            |stretch| matches!(&self.tokens[stretch], [only] if only.is_any("0 0L nullptr")),
        )
    }

    pub fn offset_of(&self, name: &str) -> u64 {
        self.pointer(name).map_or(0, |(_, added)| added as u64)
    }

    /// How many bytes `cudaMalloc` gave a pointer argument.
    pub fn bytes_of(&self, name: &str) -> Option<u64> {
        let (variable, _) = self.pointer(name)?;
        let at = self.mentions(&variable).find(|&at| {
            let allocates = |token: &Token| token.is_any("cudaMalloc cudaMallocManaged");
            self.is_declared_at(at)
                || self.tokens[at - 1].is("&")
                    && self.tokens[at.saturating_sub(12)..at].iter().any(allocates)
        })?;
        let size = self.tokens[at + 1].is(",") && !self.is_declared_at(at);
        size.then(|| self.number_at(at + 2))
            .flatten()
            .map(|bytes| bytes as u64)
    }

    /// The type that an argument is declared with, less any `*`.
    pub(super) fn type_of(&self, name: &str) -> Option<String> {
        let passed = &self.tokens[self.stretch_of(name)?];
        // A functor that is made on the spot, as in `Add<int>()`.
        if let [ty @ .., open, _] = passed
            && open.is_any("( {")
        {
            return Some(spelling(ty));
        }
        let at = self
            .mentions(&self.pointer(name)?.0)
            .find(|&at| self.is_declared_at(at))?;
        let ends = |token: &Token| token.is_any("; { } ( const static");
        let start = at - self.tokens[..at].iter().rev().take(64).position(ends)?;
        // In `float *a, *b`, the type ends at the first `*`. In a list of parameters, it starts after a `,`.
        let words = self.tokens[start..at]
            .split(|token| token.is(","))
            .rfind(|words| words.first().is_some_and(|it| it.kind == Kind::Word))?;
        Some(spelling(words.split(|token| token.is("*")).next()?))
    }

    fn stretch_of(&self, parameter: &str) -> Option<Stretch> {
        self.arguments
            .get(
                self.parameters
                    .iter()
                    .position(|known| &*known.name.text == parameter)?,
            )
            .cloned()
    }

    /// Where a word stands before the launch, nearest first.
    fn mentions(&self, word: &str) -> impl Iterator<Item = usize> {
        (2..self.start)
            .rev()
            .take_while(|_| self.spend(1).is_some())
            .filter(move |&at| self.tokens[at].is(word))
    }

    /// `float* a`, or `, *a` in a list of declarations.
    fn is_declared_at(&self, at: usize) -> bool {
        let (before, further) = (&self.tokens[at - 1], &self.tokens[at - 2]);
        before.kind == Kind::Word
            || before.is("*") && (further.kind == Kind::Word || further.is(","))
    }

    fn expression_in(&self, stretch: Stretch) -> Option<Expr> {
        let mut tokens = self.tokens.get(stretch)?.to_vec();
        self.spend(tokens.len())?;
        tokens.extend(self.tokens.last().cloned());
        parser::parse_expression(&tokens).ok()
    }

    /// The expression that starts at a token, and ends at a `,`, a `;` or a bracket that it did not open.
    fn expression_at(&self, start: usize) -> Option<Expr> {
        let end = start
            + self
                .tokens
                .get(start..)?
                .iter()
                .take(200)
                .position(|token| token.is(";"))?;
        self.expression_in(items(self.tokens, start, end).into_iter().next()?)
    }

    fn number_at(&self, start: usize) -> Option<f64> {
        let in_template = self.template.iter().find(|stretch| stretch.start == start);
        let expr = in_template.map_or_else(
            || self.expression_at(start),
            |stretch| self.expression_in(stretch.clone()),
        )?;
        Some(self.number(&expr, start, 0)?.value)
    }

    fn spend(&self, fuel: usize) -> Option<()> {
        let left = self.fuel.get().checked_sub(fuel);
        self.fuel.set(left.unwrap_or(0));
        left.map(|_| ())
    }
}
