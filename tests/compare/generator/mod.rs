//! Writes a C++17 program from a seed.
//!
//! A program prints values with `SHOW`, each with its lane, line and type. Its behaviour is
//! defined because each expression carries a bound on its size, and no order is left open because
//! random expressions have no effects: only statements and patterns do.

mod aggregate;
mod control;
mod expression;
mod function;
mod operation;
mod overload_set;
mod pattern;
mod scalar;
mod statement;
mod traced_class;

use std::path::{Path, PathBuf};

use fastrand::Rng;

use function::Function;
use scalar::{LONG_LONG, Scalar};

pub const LANES: usize = 8;
const INPUTS_OF_A_LANE: usize = 3;

pub struct Program {
    pub seed: u64,
    pub source: String,
    pub inputs: Vec<i64>,
}

/// Anything that can be read, such as `a[i & 3]` or `s.inner.x`.
#[derive(Clone)]
struct Variable {
    text: String,
    scalar: Scalar,
    is_assignable: bool,
    bit_field_width: Option<u32>,
}

impl Variable {
    fn new(text: impl Into<String>, scalar: Scalar) -> Self {
        Self {
            text: text.into(),
            scalar,
            is_assignable: true,
            bit_field_width: None,
        }
    }

    fn read_only(text: impl Into<String>, scalar: Scalar) -> Self {
        Self {
            is_assignable: false,
            ..Self::new(text, scalar)
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Purity {
    #[default]
    Effects,
    Pure,
    /// Without floats too, since one that overflows is no constant.
    Constexpr,
}

/// What the code being written may use.
#[derive(Clone, Default)]
struct Scope {
    variables: Vec<Variable>,
    /// Statements that leave it, other than `return`.
    jumps: Vec<String>,
    result: Option<Scalar>,
    /// Patterns choose their own names, so an inner one could hide these.
    has_variables_of_pattern: bool,
    purity: Purity,
    depth: usize,
    loops: usize,
}

struct Generator {
    seed: u64,
    rng: Rng,
    /// Whatever a function's body needs is added while it is written, and so comes before it.
    declarations: String,
    functions: Vec<Function>,
    scope: Scope,
    names: usize,
    /// These two keep programs short, which makes failures readable and `g++` quick.
    statements_left: usize,
    topics_left: usize,
}

impl Generator {
    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    /// Drawn as `u32`, so that a seed means the same on every machine.
    fn below(&mut self, end: usize) -> usize {
        self.rng.u32(..end as u32) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn within<T>(&mut self, scope: Scope, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let written = write(self);
        self.scope = outer;
        written
    }

    fn nested<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mut scope = self.scope.clone();
        scope.depth += 1;
        self.within(scope, write)
    }

    fn kernel(&mut self) -> String {
        let mut body = format!("long long* own = inputs + threadIdx.x * {INPUTS_OF_A_LANE};\n");
        for index in 0..INPUTS_OF_A_LANE {
            let input = format!("own[{index}]");
            let (name, scalar) = (self.name("v"), self.scalar());
            let divisor = if scalar.is_float { " / 7.0" } else { "" };
            body += &format!("{scalar} {name} = {input}{divisor};\n");
            self.scope.variables.push(Variable::new(name, scalar));
        }
        let input = Variable::new("own[0]", LONG_LONG);
        self.scope.variables.push(input);
        body += "SHOW(own[0]);\n";
        while self.statements_left > 0 {
            body += &self.statement();
        }
        while self.topics_left > 0 {
            body += &self.topic();
        }
        body += &self.pattern_of_seed();
        body += &self.show_variables(0);
        format!("__global__ void kernel(long long* inputs) {{\n{body}}}\n")
    }
}

/// Overloads of `show` tell each value's type.
fn prelude() -> String {
    let mut text = include_str!("prelude.cu").to_string();
    for scalar in scalar::ALL {
        let (format, value) = match scalar {
            // A NaN's sign differs between machines.
            Scalar { is_float: true, .. } => ("%.17g", "v == v ? v : 0.1234"),
            Scalar {
                is_signed: true, ..
            } => ("%lld", "(long long)v"),
            _ => ("%llu", "(unsigned long long)v"),
        };
        text += &format!(
            "__device__ inline void show(int line, {scalar} v) \
             {{ printf(\"%u %d {scalar} {format}\\n\", threadIdx.x, line, {value}); }}\n"
        );
    }
    text + "\n"
}

fn indented(text: &str) -> String {
    let mut result = String::new();
    let mut depth = 0;
    for line in text.lines().map(str::trim) {
        result += &"  ".repeat(depth - usize::from(line.starts_with('}')));
        result += line;
        result.push('\n');
        depth = depth + line.matches('{').count() - line.matches('}').count();
    }
    result
}

impl Program {
    pub fn generate(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut generator = Generator {
            seed,
            statements_left: rng.u32(4..20) as usize,
            topics_left: rng.u32(0..3) as usize,
            rng,
            declarations: String::new(),
            functions: Vec::new(),
            scope: Scope::default(),
            names: 0,
        };
        let kernel = generator.kernel();
        let mut inputs = Vec::new();
        for _ in 0..LANES * INPUTS_OF_A_LANE {
            let size = generator.magnitude(63) as i64;
            inputs.push(if generator.one_in(3) { -size } else { size });
        }
        Self {
            seed,
            source: prelude() + &indented(&(generator.declarations + &kernel)),
            inputs,
        }
    }

    pub fn file_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.cu", self.seed))
    }
}
