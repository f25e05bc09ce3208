//! Statements that declare, change and show variables.

use super::expression::{FLOAT_OPERATORS, INTEGER_OPERATORS};
use super::operation::{Expression, PRIMARY};
use super::scalar::{BOOL, INT};
use super::{Generator, Purity, Variable};

const DEEPEST: usize = 4;
const MOST_SHOWN_AT_ONCE: usize = 8;

impl Generator {
    pub(super) fn statement(&mut self) -> String {
        self.statements_left = self.statements_left.saturating_sub(1);
        let has_effects = self.scope.purity == Purity::Effects;
        let may_nest = self.scope.depth < DEEPEST && self.statements_left > 0;
        match self.below(20) {
            0..=4 if may_nest => self.control(),
            5 if may_nest && has_effects => self.new_function(),
            6..=8 if has_effects && self.topics_left > 0 => self.topic(),
            9 | 10 if self.scope.depth > 0 => self.jump(),
            11 | 12 if has_effects => format!("SHOW({});\n", self.expression(3).text),
            13 | 14 => self.declaration(),
            15 => self.array(),
            16 => self.alias(),
            _ => self.assignment(),
        }
    }

    /// Something that needs declarations of its own.
    pub(super) fn topic(&mut self) -> String {
        self.topics_left -= 1;
        match self.below(10) {
            0..=2 => self.aggregate_statements(),
            3 | 4 => self.overload_set(),
            _ if self.scope.has_variables_of_pattern => self.aggregate_statements(),
            _ => self.random_pattern(),
        }
    }

    pub(super) fn statements(&mut self) -> String {
        let known = self.scope.variables.len();
        let mut text = String::new();
        for _ in 0..=self.below(3) {
            text += &self.statement();
        }
        text + &self.show_variables(known)
    }

    pub(super) fn show_variables(&mut self, first: usize) -> String {
        let mut text = String::new();
        if self.scope.purity == Purity::Effects {
            for variable in self.scope.variables[first..]
                .iter()
                .rev()
                .take(MOST_SHOWN_AT_ONCE)
            {
                text += &format!("SHOW({});\n", variable.text);
            }
        }
        text
    }

    fn declaration(&mut self) -> String {
        let (name, scalar) = (self.name("v"), self.scalar());
        let mut variable = Variable::new(&name, scalar);
        let text = match self.below(6) {
            0 => format!("auto {name} = {};\n", self.exact(scalar, 2).text),
            1 => format!("{scalar} {name}{{{}}};\n", self.exact(scalar, 2).text),
            2 => format!(
                "{scalar} {name}({});\n",
                self.loose(scalar, 2).operand(PRIMARY)
            ),
            3 => {
                variable.is_assignable = false;
                format!("const {scalar} {name} = {};\n", self.loose(scalar, 2).text)
            }
            _ => format!("{scalar} {name} = {};\n", self.loose(scalar, 2).text),
        };
        self.scope.variables.push(variable);
        text
    }

    fn array(&mut self) -> String {
        let (name, scalar, length) = (self.name("a"), self.scalar(), 2 + self.below(4));
        let mut elements = Vec::new();
        for _ in 0..self.below(length + 1) {
            elements.push(self.exact(scalar, 1).text);
        }
        let (mut shape, mut any, mut fixed) = (String::new(), name.clone(), name.clone());
        if self.one_in(3) {
            shape += "[2]";
            any += &format!("[{}]", self.index(2));
            fixed += "[0]";
        }
        any += &format!("[{}]", self.index(length));
        fixed += &format!("[{}]", self.below(length));
        self.scope
            .variables
            .extend([Variable::new(fixed, scalar), Variable::new(any, scalar)]);
        format!(
            "{scalar} {name}{shape}[{length}] = {{{}}};\n",
            elements.join(", ")
        )
    }

    /// A reference or a pointer, which may lead to another variable in each lane.
    fn alias(&mut self) -> String {
        let Some(first) = self.variable_where(Variable::is_addressable) else {
            return self.declaration();
        };
        let scalar = first.scalar;
        let second = self.variable_where(|other| other.is_addressable() && other.scalar == scalar);
        let (first, second) = (first.text, second.unwrap().text);
        let (name, test) = (self.name("r"), self.test(0).text);
        let (text, place) = match self.below(4) {
            0 => (format!("auto& {name} = {first};\n"), name),
            1 => (
                format!("{scalar}& {name} = {test} ? {first} : {second};\n"),
                name,
            ),
            2 => (format!("auto* {name} = &{first};\n"), format!("{name}[0]")),
            _ => (
                format!("{scalar}* {name} = {test} ? &{first} : &{second};\n"),
                format!("(*{name})"),
            ),
        };
        self.scope.variables.push(Variable::new(place, scalar));
        text
    }

    pub(super) fn assignment(&mut self) -> String {
        let Some(target) = self.variable_where(|variable| variable.is_assignable) else {
            return self.declaration();
        };
        let (place, scalar) = (&target.text, target.scalar);
        let can_step = scalar != BOOL
            && target.bit_field_width.is_none()
            && (scalar.is_float || !scalar.is_signed || scalar.width < INT.width);
        let text = match self.below(6) {
            0 if can_step => self
                .pick(&["++#;\n", "#++;\n", "--#;\n", "#--;\n"])
                .replace('#', place),
            0..=2 => self.compound_assignment(&target),
            _ => format!("{place} = {};\n", self.loose(scalar, 2).text),
        };
        if self.scope.purity == Purity::Effects {
            return text + &format!("SHOW({place});\n");
        }
        text
    }

    fn compound_assignment(&mut self, target: &Variable) -> String {
        let (operator, value) = if target.scalar.is_float {
            (self.pick(&FLOAT_OPERATORS), self.expression(2))
        } else {
            (self.pick(&INTEGER_OPERATORS), self.integer(2))
        };
        let (place, read) = (&target.text, target.read());
        let (left, Expression { text: right, .. }) =
            self.safe_operands(read.clone(), operator, value);
        let mut text = String::new();
        if left.text != read.text {
            // A mask that reached a narrow target's sign bit would leave it negative.
            let width = target.bit_field_width.unwrap_or(target.scalar.width);
            let safe = if operator == "<<" {
                read.masked((width - 1).min(15))
            } else {
                left
            };
            text = format!("{place} = {};\n", safe.text);
        }
        text + &format!("{place} {operator}= {right};\n")
    }
}

impl Variable {
    pub fn is_addressable(&self) -> bool {
        self.is_assignable && self.bit_field_width.is_none()
    }
}
