//! Fills the holes in the C++ of `patterns/`, for rules that need a particular shape of code.
//!
//! A pattern is `=== name`, declarations, `---`, and statements. In it:
//!
//! | Hole | Becomes |
//! |---|---|
//! | `@` | a number that makes names unique, and `$seed()` the program's seed |
//! | `$T` `$U` `$V` | arithmetic types but `bool`, each the same throughout |
//! | `$I` `$J`, `$W`, `$F` | integer types; an unsigned one that is not promoted; a floating one |
//! | `$K` `$L` | numbers from 2 to 5 |
//! | `$C` `$D` | traced classes |
//! | `$exact(type)` | an expression of that type |
//! | `$loose(type)` | an expression that converts to it |
//! | `$constant(type)` | a constant expression of it |
//! | `$test()`, `$below(n)` | a `bool`; an `int` from 0 to below n |
//! | `$exact(type; type: a; type: b)` | as above, from these variables only. Likewise `$loose` |
//! | `$let(type: place)` | nothing, but later holes may read and assign the place |
//! | `$statements()` | random statements, which may jump out of the pattern |
//! | `$body(type)` | the same for a lambda that captures by reference and returns that type |
//! | `$either(a $or b)` | one of the two or more |
//! | `$maybe` | at the start of a line: the line, or nothing |

use std::collections::HashMap;

use super::operation::PRIMARY;
use super::scalar::{BOOL, DOUBLE, FLOAT, Scalar, WRAPPING};
use super::{Generator, Scope, Variable};

const FILES: [&str; 9] = [
    include_str!("patterns/classes.txt"),
    include_str!("patterns/constants.txt"),
    include_str!("patterns/functions.txt"),
    include_str!("patterns/lambdas.txt"),
    include_str!("patterns/lives.txt"),
    include_str!("patterns/names.txt"),
    include_str!("patterns/overloads.txt"),
    include_str!("patterns/templates.txt"),
    include_str!("patterns/values.txt"),
];

type Letters = HashMap<char, String>;

fn all_patterns() -> Vec<&'static str> {
    FILES
        .iter()
        .flat_map(|file| file.split("=== ").skip(1))
        .collect()
}

/// Splits `(inside)rest`.
fn split_brackets(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (index, character) in text.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if depth == 0 {
            return (&text[1..index], &text[index + 1..]);
        }
    }
    panic!("a hole is not closed: {text}")
}

fn parse_variable(text: &str) -> Variable {
    let (scalar, place) = text.split_once(": ").unwrap();
    Variable::new(place, Scalar::named(scalar))
}

impl Generator {
    pub(super) fn random_pattern(&mut self) -> String {
        let pattern = self.pick(&all_patterns());
        self.fill_pattern(pattern)
    }

    /// Seeds take the patterns in turn, so that even a quick batch tries them all.
    pub(super) fn pattern_of_seed(&mut self) -> String {
        let patterns = all_patterns();
        self.fill_pattern(patterns[(self.seed % patterns.len() as u64) as usize])
    }

    fn fill_pattern(&mut self, pattern: &str) -> String {
        let pattern = pattern.replace('@', &self.name(""));
        let (name, pattern) = pattern.split_once('\n').unwrap();
        let (declarations, statements) = pattern.split_once("---\n").unwrap();
        let mut letters = Letters::new();
        let declarations = self.within(Scope::default(), |generator| {
            generator.fill_lines(declarations, name, &mut letters)
        });
        self.declarations += &declarations;
        let statements =
            self.nested(|generator| generator.fill_lines(statements, name, &mut letters));
        format!("{{\n{statements}}}\n")
    }

    fn fill_lines(&mut self, lines: &str, name: &str, letters: &mut Letters) -> String {
        let mut text = String::new();
        for line in lines.lines().map(str::trim) {
            let line = match line.strip_prefix("$maybe ") {
                Some(_) if self.one_in(2) => continue,
                Some(line) => line,
                None => line,
            };
            let filled = self.fill(line, letters);
            if line.contains("SHOW") {
                // A line for each value, since a failure names only the line.
                let split = filled.replace("); SHOW(", &format!("); // {name}\nSHOW("));
                text += &format!("{split} // {name}\n");
            } else if !filled.trim().is_empty() {
                text += &format!("{}\n", filled.trim_end());
            }
        }
        text
    }

    fn fill(&mut self, mut text: &str, letters: &mut Letters) -> String {
        let mut filled = String::new();
        while let Some((before, hole)) = text.split_once('$') {
            filled += before;
            let letter = hole.chars().next().unwrap();
            if letter.is_uppercase() {
                filled += letters.entry(letter).or_insert_with(|| self.letter(letter));
                text = &hole[1..];
                continue;
            }
            let (name, rest) = hole.split_at(hole.find('(').unwrap());
            let (inside, rest) = split_brackets(rest);
            text = rest;
            if name == "either" {
                let choice = self.pick(&inside.split("$or").collect::<Vec<_>>());
                filled += &self.fill(choice.trim(), letters);
            } else {
                let inside = self.fill(inside, letters);
                filled += &self.hole(name, &inside);
            }
        }
        filled + text
    }

    fn letter(&mut self, letter: char) -> String {
        match letter {
            'T' | 'U' | 'V' => self.scalar_where(|scalar| scalar != BOOL).to_string(),
            'I' | 'J' => self
                .scalar_where(|scalar| scalar != BOOL && !scalar.is_float)
                .to_string(),
            'W' => self.pick(&WRAPPING).to_string(),
            'F' => self.pick(&[FLOAT, DOUBLE]).to_string(),
            'K' | 'L' => self.rng.u32(2..=5).to_string(),
            'C' => self.traced_class(1),
            'D' => self.traced_class(0),
            _ => panic!("no pattern may use ${letter}"),
        }
    }

    fn hole(&mut self, name: &str, inside: &str) -> String {
        if let Some((inside, variables)) = inside.split_once("; ") {
            let variables = variables.split("; ").map(parse_variable).collect();
            return self.within(
                Scope {
                    variables,
                    ..Scope::default()
                },
                |generator| generator.hole(name, inside),
            );
        }
        match name {
            "seed" => self.seed.to_string(),
            "exact" => self.exact(Scalar::named(inside), 1).operand(PRIMARY),
            "loose" => self.loose(Scalar::named(inside), 1).operand(PRIMARY),
            "constant" => self
                .as_constant(|generator| generator.exact(Scalar::named(inside), 2))
                .operand(PRIMARY),
            "test" => self.test(0).operand(PRIMARY),
            "below" => format!("({})", self.index(inside.parse().unwrap())),
            "let" => {
                self.scope.variables.push(parse_variable(inside));
                self.scope.has_variables_of_pattern = true;
                String::new()
            }
            "statements" => self.nested(|generator| generator.statements() + &generator.jump()),
            "body" => self.nested(|generator| {
                generator.scope.jumps.clear();
                generator.scope.result = Some(Scalar::named(inside));
                generator.statements() + &generator.jump()
            }),
            _ => panic!("no pattern may use ${name}"),
        }
    }
}
