//! Seeded kernels that mix uniform and varying values with every form of control flow.

use crate::scenario::Scenario;
use crate::scenario::data::mix;

pub fn scenario(seed: u32) -> Scenario {
    let mut writer = Writer {
        state: seed,
        names: Vec::new(),
        declared: 0,
        can_call: false,
    };
    let helper = writer.function(&["p", "q"], "return p + q;");
    writer.can_call = true;
    let kernel = writer.function(&["n"], "");
    let source = format!(
        "#define T (int)threadIdx.x\n#define EMIT(v) (out[blockIdx.x * 40 + T] = out[blockIdx.x * 40 + T] * 31 + (v))\n\
         __device__ int helper(int* out, const int* in, int p, int q) {{\n{helper}}}\n\
         __global__ void kernel(int* out, const int* in, int n) {{\n{kernel}}}\n"
    );
    let json = serde_json::json!({"version": 1, "source": source, "grid": 2, "block": 40,
        "args": {"out": {"length": 80}, "in": [3, 1, 4, 1, 5, 9, 2, 6], "n": 3 + seed % 4}});
    Scenario::from_json(&json.to_string()).unwrap().0
}

struct Writer {
    state: u32,
    /// Those in scope. A loop's counter starts with `i`, and is never assigned to.
    names: Vec<String>,
    declared: u32,
    /// Only the kernel calls, and only the helper returns a value.
    can_call: bool,
}

#[derive(Clone, Copy, Default)]
struct Within {
    depth: u32,
    can_break: bool,
    can_continue: bool,
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.state = mix(self.state.wrapping_add(0x9e37_79b9), 1);
        self.state as usize % count
    }

    fn function(&mut self, parameters: &[&str], end: &str) -> String {
        self.names = parameters
            .iter()
            .chain(&["pair.x"])
            .map(|&name| name.into())
            .collect();
        let statements: String = (0..7).map(|_| self.statement(Within::default())).collect();
        format!("int2 pair = {{1, 2}};\n{statements}{end}\n")
    }

    fn name(&mut self) -> String {
        let index = self.below(self.names.len());
        self.names[index].clone()
    }

    fn fresh(&mut self, letter: char) -> String {
        self.declared += 1;
        self.names.push(format!("{letter}{}", self.declared));
        self.names[self.names.len() - 1].clone()
    }

    fn value(&mut self, depth: u32) -> String {
        match self.below(if depth > 1 { 10 } else { 19 }) {
            0..=5 => self.name(),
            6 | 7 => self.below(7).to_string(),
            8 => "(int)blockIdx.x".into(),
            9 if self.below(2) == 0 => "T".into(),
            9..=12 => format!("({} + {})", self.value(depth + 1), self.value(depth + 1)),
            13 => format!("in[{} & 7]", self.value(depth + 1)),
            14 => format!(
                "({} ? {} : {})",
                self.condition(depth + 1),
                self.value(depth + 1),
                self.value(depth + 1)
            ),
            15 => format!(
                "__popc(__ballot_sync(__activemask(), {}))",
                self.condition(depth + 1)
            ),
            16 => format!(
                "__shfl_sync(__activemask(), {}, __ffs(__activemask()) - 1)",
                self.name()
            ),
            17 if self.can_call => format!("helper(out, in, {}, {})", self.value(2), self.value(2)),
            _ => format!("(int)((long long){} * 3 >> 1)", self.value(depth + 1)),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.below(if depth > 1 { 5 } else { 7 }) {
            0..=2 => format!("(T + {}) % {} == 0", self.name(), 2 + self.below(3)),
            3 | 4 => format!("({} & 1)", self.name()),
            5 => format!(
                "({} && {})",
                self.condition(depth + 1),
                self.condition(depth + 1)
            ),
            _ => format!(
                "({} || {})",
                self.condition(depth + 1),
                self.condition(depth + 1)
            ),
        }
    }

    fn block(&mut self, within: Within) -> String {
        let outer = self.names.len();
        let within = Within {
            depth: within.depth + 1,
            ..within
        };
        let mut text: String = (0..1 + self.below(3))
            .map(|_| self.statement(within))
            .collect();
        if self.below(4) == 0 {
            text += &self.jump(within);
        }
        self.names.truncate(outer);
        format!("{{\n{text}}}")
    }

    fn jump(&mut self, within: Within) -> String {
        match self.below(5) {
            0 | 1 if within.can_break => "break;\n".into(),
            2 | 3 if within.can_continue => "continue;\n".into(),
            _ if !self.can_call => format!("return {};\n", self.value(1)),
            4 => "return;\n".into(),
            _ => String::new(),
        }
    }

    fn statement(&mut self, within: Within) -> String {
        let in_loop = Within {
            can_break: true,
            can_continue: true,
            ..within
        };
        let text = match self.below(if within.depth > 2 { 9 } else { 16 }) {
            0..=2 => {
                let value = self.value(0);
                format!("int {} = {value};", self.fresh('v'))
            }
            3..=5 => match self.name() {
                name if name.starts_with('i') => format!("EMIT({name});"),
                name => format!("{name} = {};", self.value(0)),
            },
            6 | 7 => format!("EMIT({});", self.name()),
            8 => format!("if ({}) {{ {} }}", self.condition(0), self.jump(within)),
            9 | 10 => format!("if ({}) {}", self.condition(0), self.block(within)),
            11 | 12 => {
                format!(
                    "if ({}) {} else {}",
                    self.condition(0),
                    self.block(within),
                    self.block(within)
                )
            }
            13 | 14 => {
                let trips = if self.below(2) == 0 {
                    format!("T % 3 + ({} & 1)", self.name())
                } else {
                    "3".into()
                };
                let i = self.fresh('i');
                let body = self.block(in_loop);
                match self.below(3) {
                    0 => format!("int {i} = 0; do {body} while (++{i} < {trips});"),
                    1 => format!(
                        "int {i} = 0; while (true) {{ if ({i}++ >= {trips}) break; {body} }}"
                    ),
                    _ => format!("int {i}; for ({i} = 0; {i} < {trips}; {i}++) {body}"),
                }
            }
            _ => {
                let labels = ["case 0", "case 1", ["case 2", "default"][self.below(2)]];
                let cases = labels.map(|label| {
                    format!(
                        "{label}: {}",
                        self.block(Within {
                            can_break: true,
                            ..within
                        })
                    )
                });
                format!(
                    "switch (({} + {}) & 3) {{ {} }}",
                    self.name(),
                    ["T", "1"][self.below(2)],
                    cases.join("\n")
                )
            }
        };
        text + "\n"
    }
}
