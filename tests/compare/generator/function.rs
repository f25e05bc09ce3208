//! Functions with random bodies, and their calls.

use super::operation::{Expression, PRIMARY};
use super::scalar::{INT, Scalar};
use super::{Generator, Purity, Scope, Variable};

/// One without effects, which any expression may call.
#[derive(Clone)]
pub struct Function {
    name: String,
    parameters: Vec<Scalar>,
    has_default_argument: bool,
    result: Scalar,
}

impl Generator {
    /// Declares one, and gives statements that call it.
    pub(super) fn new_function(&mut self) -> String {
        match self.below(5) {
            0 | 1 => self.function_with_effects(),
            2 => {
                let function = self.pure_function(Purity::Pure);
                format!("SHOW({});\n", self.call(&function, 1).text)
            }
            _ => {
                let function = self.pure_function(Purity::Constexpr);
                let constant = self
                    .as_constant(|generator| generator.call(&function, 1))
                    .text;
                let (name, call) = (self.name("c"), self.call(&function, 1).text);
                format!("constexpr auto {name} = {constant};\nSHOW({name});\nSHOW({call});\n")
            }
        }
    }

    pub(super) fn as_constant<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.within(
            Scope {
                purity: Purity::Constexpr,
                ..Scope::default()
            },
            write,
        )
    }

    fn function_scope(&self, purity: Purity) -> Scope {
        Scope {
            purity,
            depth: self.scope.depth + 1,
            loops: self.scope.loops,
            ..Scope::default()
        }
    }

    fn body(&mut self, result: Scalar) -> String {
        self.scope.result = Some(result);
        let control = if self.one_in(2) {
            self.control()
        } else {
            String::new()
        };
        let statements = self.statements();
        format!(
            "{{\n{control}{statements}return {};\n}}\n",
            self.loose(result, 2).text
        )
    }

    fn pure_function(&mut self, purity: Purity) -> Function {
        let function = self.within(self.function_scope(purity), |generator| {
            let (mut name, result) = (generator.name("f"), generator.scalar());
            let (mut parameters, mut list) = (Vec::new(), Vec::new());
            for _ in 0..=generator.below(3) {
                let (name, scalar) = (generator.name("p"), generator.scalar());
                parameters.push(scalar);
                if generator.one_in(4) {
                    list.push(format!("const {scalar}& {name}"));
                    generator
                        .scope
                        .variables
                        .push(Variable::read_only(name, scalar));
                } else {
                    list.push(format!("{scalar} {name}"));
                    generator.scope.variables.push(Variable::new(name, scalar));
                }
            }
            let mut list = list.join(", ");
            let has_default_argument = generator.one_in(3);
            if has_default_argument {
                list += &format!(
                    " = {}",
                    generator.as_constant(|inner| inner.exact(INT, 1)).text
                );
            }
            let constexpr = if purity == Purity::Constexpr {
                "__host__ constexpr "
            } else {
                ""
            };
            let mut text = format!(
                "__device__ {constexpr}{result} {name}({list}) {}",
                generator.body(result)
            );
            if generator.one_in(3) {
                let namespace = generator.name("space");
                text = format!("namespace {namespace} {{\n{text}}}\n");
                name = format!("{namespace}::{name}");
            }
            generator.declarations += &text;
            Function {
                name,
                parameters,
                has_default_argument,
                result,
            }
        });
        self.functions.push(function.clone());
        function
    }

    /// It shows values, and changes its caller's variables through references and pointers.
    fn function_with_effects(&mut self) -> String {
        let mut scope = self.function_scope(Purity::Effects);
        let (mut list, mut arguments, mut after) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..=self.below(3) {
            let name = self.name("p");
            let lent = self.variable_where(Variable::is_addressable);
            if let Some(Variable { text, scalar, .. }) = lent.filter(|_| self.one_in(2)) {
                let (sign, take, follow) = self.pick(&[("&", "", ""), ("*", "&", "[0]")]);
                list.push(format!("{scalar}{sign} {name}"));
                arguments.push(format!("{take}{text}"));
                scope.variables.push(Variable::new(name + follow, scalar));
                after += &format!("SHOW({text});\n");
            } else {
                let scalar = self.scalar();
                list.push(format!("{scalar} {name}"));
                arguments.push(self.loose(scalar, 1).text);
                scope.variables.push(Variable::new(name, scalar));
            }
        }
        let (name, result) = (self.name("f"), self.scalar());
        let body = self.within(scope, |generator| generator.body(result));
        self.declarations += &format!(
            "__device__ auto {name}({}) -> {result} {body}",
            list.join(", ")
        );
        format!("SHOW({name}({}));\n{after}", arguments.join(", "))
    }

    fn call(&mut self, function: &Function, depth: usize) -> Expression {
        let mut arguments = Vec::new();
        for &scalar in &function.parameters {
            arguments.push(self.loose(scalar, depth).text);
        }
        if function.has_default_argument && self.one_in(2) {
            arguments.pop();
        }
        let text = format!("{}({})", function.name, arguments.join(", "));
        Expression::new(text, function.result, PRIMARY)
    }

    /// Only code with effects calls, so that the work of calls in loops cannot multiply.
    pub(super) fn pure_call(&mut self, depth: usize) -> Option<Expression> {
        if self.functions.is_empty() || self.scope.purity != Purity::Effects {
            return None;
        }
        let function = self.pick(&self.functions.clone());
        Some(self.call(&function, depth))
    }
}
