//! Random overloads, called with random arguments. Each returns its own number.
//!
//! Calls go through a template that gives -1 on a substitution failure, so the generator need not
//! know which overload wins, and calls that are ambiguous or impossible are compared too.

use super::Generator;

/// `#` is the set's favourite type, `%` any arithmetic type and `@` the set's number.
const PARAMETERS: [&str; 27] = [
    "#",
    "%",
    "%",
    "%",
    "int",
    "double",
    "#&",
    "const #&",
    "#&&",
    "const %&",
    "#*",
    "const #*",
    "const void*",
    "bool",
    "Base@",
    "Base@&",
    "const Base@&",
    "const Middle@&",
    "Base@*",
    "Middle@*",
    "Plain@",
    "From@",
    "X",
    "X*",
    "const X&",
    "X&&",
    "X&",
];
const ARGUMENTS: [&str; 19] = [
    "static_cast<#>(1)",
    "static_cast<%>(1)",
    "static_cast<%>(1)",
    "1",
    "1.5f",
    "number",
    "fixed",
    "&number",
    "&fixed",
    "array",
    "nullptr",
    "derived",
    "&derived",
    "Derived@()",
    "Base@()",
    "plain@",
    "narrow@",
    "To@()",
    "From@(1)",
];
/// Both lists start with numbers. A second parameter is one, so that more overloads are viable.
const NUMERIC_FORMS: usize = 7;
const TYPES: &str = "struct Base@ { int x = 1; };
struct Middle@ : Base@ {};
struct Derived@ : Middle@ {};
enum Plain@ { plain@ = 1 };
enum Narrow@ : short { narrow@ = 1 };
struct From@ { __device__ From@(#) {} };
struct To@ { __device__ operator #() const { return 1; } };
";
const LOCALS: &str = "# number = 1, array[2] = {};\nconst # fixed = 1;\nDerived@ derived;\n";

impl Generator {
    fn with_any_type(&mut self, forms: &[&str]) -> String {
        self.pick(forms).replace('%', self.scalar().name)
    }

    pub(super) fn overload_set(&mut self) -> String {
        let (number, favourite) = (self.name(""), self.scalar());
        let complete = |text: &str| text.replace('#', favourite.name).replace('@', &number);
        let arity = self.pick(&[1, 1, 2]);

        let mut text = TYPES.to_string();
        let mut signatures = Vec::new();
        for index in 0..3 + self.below(5) {
            let mut signature = complete(&self.with_any_type(&PARAMETERS));
            if arity == 2 {
                signature = format!(
                    "{signature}, {}",
                    complete(&self.with_any_type(&PARAMETERS[..NUMERIC_FORMS]))
                );
            }
            if !signatures.contains(&signature) {
                let head = if signature.contains('X') {
                    "template <class X> "
                } else {
                    ""
                };
                text += &format!(
                    "{head}__device__ inline int pick@({signature}) {{ return {index}; }}\n"
                );
                signatures.push(signature);
            }
        }
        let (head, list, call) = match arity {
            1 => ("class A", "A&& a", "pick@(static_cast<A&&>(a))"),
            _ => (
                "class A, class B",
                "A&& a, B&& b",
                "pick@(static_cast<A&&>(a), static_cast<B&&>(b))",
            ),
        };
        text += &format!(
            "template <{head}> __device__ auto attempt@(int, {list}) -> decltype({call}) {{ return {call}; }}\n\
             template <{head}> __device__ int attempt@(long, {list}) {{ return -1; }}\n"
        );
        self.declarations += &complete(&text);

        let mut calls = String::new();
        for _ in 0..6 {
            let mut arguments = self.with_any_type(&ARGUMENTS);
            if arity == 2 {
                arguments += &format!(", {}", self.with_any_type(&ARGUMENTS[..NUMERIC_FORMS]));
            }
            calls += &format!("SHOW(attempt@(0, {arguments})); // random overloads\n");
        }
        complete(&format!("{{\n{LOCALS}{calls}}}\n"))
    }
}
