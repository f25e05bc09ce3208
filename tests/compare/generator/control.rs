//! Branches, loops and jumps. Every loop ends after a few trips.

use super::operation::PRIMARY;
use super::scalar::{BOOL, INT};
use super::{Generator, LANES, Purity, Variable};

const MOST_NESTED_LOOPS: usize = 2;

impl Generator {
    pub(super) fn control(&mut self) -> String {
        let may_loop = self.scope.loops < MOST_NESTED_LOOPS;
        let may_goto = self.scope.purity != Purity::Constexpr;
        self.nested(|generator| match generator.below(12) {
            0..=3 if may_loop => generator.counted_loop(),
            4 if may_loop && may_goto => generator.backward_goto(),
            5 if may_goto => generator.forward_goto(),
            6 | 7 => generator.switch(),
            _ => generator.branch(),
        })
    }

    fn block(&mut self) -> String {
        let scope = self.scope.clone();
        let text = self.within(scope, |generator| {
            let text = generator.statements();
            if generator.one_in(3) {
                text + &generator.jump()
            } else {
                text
            }
        });
        format!("{{\n{text}}}")
    }

    pub(super) fn jump(&mut self) -> String {
        let test = self.test(1).text;
        let jump = if !self.scope.jumps.is_empty() && !self.one_in(6) {
            self.pick(&self.scope.jumps.clone())
        } else if let Some(scalar) = self.scope.result {
            format!("return {};", self.loose(scalar, 2).text)
        } else {
            // Most lanes must stay, or the rest of the kernel would go untried.
            format!("if (threadIdx.x == {}) return;", self.below(LANES))
        };
        format!("if ({test}) {{ {jump} }}\n")
    }

    fn branch(&mut self) -> String {
        let head = match self.below(6) {
            form @ (0 | 1) => {
                let (name, scalar) = (self.name("v"), self.scalar());
                let declaration = format!("{scalar} {name} = {}", self.loose(scalar, 1).text);
                self.scope.variables.push(Variable::new(name, scalar));
                if form == 0 {
                    declaration
                } else {
                    format!("{declaration}; {}", self.test(1).text)
                }
            }
            2 => self.expression(1).operand(PRIMARY),
            _ => self.test(1).text,
        };
        let text = format!("if ({head}) {}", self.block());
        match self.below(5) {
            0 | 1 => format!("{text} else {}\n", self.block()),
            2 => format!("{text} else {}", self.branch()),
            _ => text + "\n",
        }
    }

    fn counted_loop(&mut self) -> String {
        let (counter, trips) = (self.name("i"), self.index(5));
        let scalar = self.scalar_where(|scalar| scalar != BOOL);
        self.scope
            .variables
            .push(Variable::read_only(&counter, scalar));
        self.scope
            .jumps
            .extend(["break;".into(), "continue;".into()]);
        self.scope.loops += 1;
        let (start, body) = (format!("{scalar} {counter}"), self.block());
        match self.below(5) {
            0 => format!("{start} = 0;\nwhile ({counter}++ < {trips}) {body}\n"),
            1 => format!("{start} = 0;\ndo {body} while (++{counter} < {trips});\n"),
            2 => format!("for ({start} = {trips}; {counter} > 0; {counter} -= 1) {body}\n"),
            3 => format!("for ({start} = 0;;) {{\nif (++{counter} > {trips}) break;\n{body}\n}}\n"),
            _ => format!("for ({start} = 0; {counter} < {trips}; ++{counter}) {body}\n"),
        }
    }

    fn switch(&mut self) -> String {
        let mut text = format!("switch ({} - 1) {{\n", self.index(5));
        self.scope.jumps.push("break;".into());
        let mut labels = vec![
            "case -1",
            "case 0",
            "case 1",
            "case 1 + 1",
            "case '\\3'",
            "default",
        ];
        for _ in 0..2 + self.below(2) {
            for _ in 0..=self.below(2) {
                text += labels.remove(self.below(labels.len()));
                text += ": ";
            }
            text += &self.block();
            text += if self.one_in(3) { "\n" } else { " break;\n" };
        }
        text + "}\n"
    }

    fn forward_goto(&mut self) -> String {
        let label = self.name("past");
        self.scope.jumps.push(format!("goto {label};"));
        let (first, test) = (self.statements(), self.test(1).text);
        let second = self.statements();
        format!("{{\n{first}if ({test}) goto {label};\n{second}}}\n{label}:;\n")
    }

    fn backward_goto(&mut self) -> String {
        let (label, counter) = (self.name("again"), self.name("i"));
        let jump = format!("if ({counter}++ < 2) goto {label};");
        self.scope
            .variables
            .push(Variable::read_only(&counter, INT));
        self.scope.jumps.push(jump.clone());
        self.scope.loops += 1;
        let (body, test) = (self.statements(), self.test(1).text);
        format!("int {counter} = 0;\n{label}: {{\n{body}if ({test}) {jump}\n}}\n")
    }
}
