//! Structs of random layout: nested, with bases, arrays, bit-fields and alignment.

use super::scalar::{BOOL, Scalar};
use super::{Generator, Variable};

struct Aggregate {
    name: String,
    /// Bases first, as in a braced list.
    parts: Vec<Part>,
    /// Their texts start with a dot.
    fields: Vec<Variable>,
}

enum Part {
    Number(Scalar),
    Array(Scalar, usize),
    Struct(Aggregate),
}

impl Generator {
    fn add_member(&mut self, aggregate: &mut Aggregate, depth: usize) -> String {
        let (name, scalar) = (self.name("m"), self.scalar());
        let mut field = Variable::new(format!(".{name}"), scalar);
        let mut part = Part::Number(scalar);
        let text = match self.below(12) {
            0 | 1 if depth > 0 => {
                let inner = self.aggregate(depth - 1);
                for field in &inner.fields {
                    let text = format!(".{name}{}", field.text);
                    aggregate.fields.push(Variable {
                        text,
                        ..field.clone()
                    });
                }
                let text = format!("{} {name};\n", inner.name);
                aggregate.parts.push(Part::Struct(inner));
                return text;
            }
            2 | 3 => {
                let length = 1 + self.below(3);
                field.text += &format!("[{}]", self.below(length));
                part = Part::Array(scalar, length);
                format!("{scalar} {name}[{length}];\n")
            }
            4..=7 if !scalar.is_float => {
                let width = match self.rng.u32(1..=scalar.width) {
                    // Its promoted type would be neither `int` nor its own.
                    32 if scalar.width > 32 => 33,
                    width => width,
                };
                field.bit_field_width = Some(width);
                let gap = self.pick(&["", "", "", "", " unsigned : 0;", " int : 3;"]);
                format!("{scalar} {name} : {width};{gap}\n")
            }
            8 if scalar != BOOL => format!("{scalar} {name} = {};\n", self.below(100)),
            9 if self.one_in(3) => format!("alignas(8) {scalar} {name};\n"),
            _ => format!("{scalar} {name};\n"),
        };
        aggregate.parts.push(part);
        aggregate.fields.push(field);
        text
    }

    fn aggregate(&mut self, depth: usize) -> Aggregate {
        let name = self.name("Record");
        let mut aggregate = Aggregate {
            name: name.clone(),
            parts: Vec::new(),
            fields: Vec::new(),
        };
        let mut bases = String::new();
        while depth > 0 && aggregate.parts.len() < 2 && self.one_in(3) {
            let base = self.aggregate(depth - 1);
            bases += if bases.is_empty() { " : " } else { ", " };
            bases += &base.name;
            aggregate.fields.extend(base.fields.clone());
            aggregate.parts.push(Part::Struct(base));
        }
        let mut members = String::new();
        for _ in 0..=self.below(4) {
            members += &self.add_member(&mut aggregate, depth);
        }
        let alignment = if self.one_in(8) { "alignas(16) " } else { "" };
        self.declarations += &format!("struct {alignment}{name}{bases} {{\n{members}}};\n");
        aggregate
    }

    /// It may stop early, which leaves the rest to their defaults or zero.
    fn braced_list(&mut self, aggregate: &Aggregate) -> String {
        let mut values = Vec::new();
        for part in &aggregate.parts {
            if self.one_in(8) {
                break;
            }
            values.push(match part {
                Part::Number(scalar) => self.exact(*scalar, 0).text,
                Part::Struct(inner) => self.braced_list(inner),
                Part::Array(scalar, length) => {
                    let elements: Vec<String> = (0..=self.below(*length))
                        .map(|_| self.exact(*scalar, 0).text)
                        .collect();
                    format!("{{{}}}", elements.join(", "))
                }
            });
        }
        format!("{{{}}}", values.join(", "))
    }

    /// Gives a second object made from `first`: its declaration, and how it is reached.
    fn second_object(&mut self, aggregate: &Aggregate, first: &str) -> (String, String) {
        let (kind, name) = (&aggregate.name, self.name("s"));
        let (list, test) = (self.braced_list(aggregate), self.test(0).text);
        match self.below(5) {
            0 => (
                format!("{kind} {name} = {test} ? {first} : {kind}{list};\n"),
                name,
            ),
            1 => (
                format!("{kind} {name}{{}};\nif ({test}) {name} = {first};\n"),
                name,
            ),
            2 => (
                format!("{kind}* {name} = &{first};\n"),
                format!("(*{name})"),
            ),
            3 => (
                format!("{kind} {name}[3] = {{{first}, {list}}};\n"),
                format!("{name}[{}]", self.index(3)),
            ),
            _ => {
                let (function, field) = (self.name("change"), self.pick(&aggregate.fields));
                self.declarations += &format!(
                    "__device__ {kind} {function}({kind} s, {} v) {{ s{} = v; return s; }}\n",
                    field.scalar, field.text
                );
                let value = self.loose(field.scalar, 1).text;
                (
                    format!("auto {name} = {function}({first}, {value});\n"),
                    name,
                )
            }
        }
    }

    pub(super) fn aggregate_statements(&mut self) -> String {
        let depth = self.below(3);
        let aggregate = self.aggregate(depth);
        let (kind, first) = (&aggregate.name, self.name("s"));
        let mut text = format!("{kind} {first} = {};\n", self.braced_list(&aggregate));
        text += &format!("SHOW(sizeof({kind}) * 100 + alignof({kind})); // layout\n");
        let field = self.pick(&aggregate.fields);
        if field.is_addressable() {
            text += &format!(
                "SHOW((char*)&{first}{} - (char*)&{first}); // layout\n",
                field.text
            );
        }
        let (declaration, second) = self.second_object(&aggregate, &first);
        text += &declaration;

        let known = self.scope.variables.len();
        for field in aggregate.fields {
            let text = format!("{}{}", self.pick(&[&first, &second, &second]), field.text);
            self.scope.variables.push(Variable { text, ..field });
        }
        text += &self.assignment();
        text += &self.assignment();
        text + &self.show_variables(known)
    }
}
