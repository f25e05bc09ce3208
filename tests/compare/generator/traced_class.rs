//! Classes whose constructors, assignments and destructors show that they ran.

use super::Generator;

impl Generator {
    /// Declares one with random bases, members and special functions, and gives its name. It can
    /// be made from nothing or from an `int`, copied and assigned, and has `int get() const`.
    pub(super) fn traced_class(&mut self, depth: usize) -> String {
        let name = self.name("Traced");
        let (mut bases, mut members) = (Vec::new(), String::new());
        // For each base and member: its name in an initializer list, and its counterpart in `other`.
        let mut parts = Vec::new();
        while depth > 0 && parts.len() < 2 && !self.one_in(3) {
            let class = self.traced_class(depth - 1);
            if self.one_in(2) {
                parts.push((class.clone(), "other".to_string()));
                bases.push(class);
            } else {
                let member = self.name("m");
                members += &format!("{class} {member};\n");
                parts.push((member.clone(), format!("other.{member}")));
            }
        }

        // These lists need not be in the order in which they run, and may leave a part out.
        let (mut made, mut copied) = (String::new(), String::new());
        for (part, counterpart) in parts {
            if !self.one_in(4) {
                made += &format!(", {part}(v ^ {})", self.below(100));
            }
            if !self.one_in(4) {
                copied += &format!(", {part}({counterpart})");
            }
        }
        let mut functions = vec![
            format!("{name}(int v) : id(v){made} {{ SHOW(id); }}"),
            match self.below(2) {
                0 => format!("{name}() : {name}(7) {{ SHOW(id); }}"),
                _ => format!("{name}() {{ SHOW(id); }}"),
            },
            "int get() const { return id; }".into(),
        ];
        let (copies, assigns) = (!self.one_in(4), self.one_in(2));
        if copies {
            functions.push(format!(
                "{name}(const {name}& other) : id(other.id ^ 1){copied} {{ SHOW(id); }}"
            ));
        }
        if assigns {
            functions.push(format!(
                "{name}& operator=(const {name}& other) {{ id = other.id ^ 2; SHOW(id); return *this; }}"
            ));
        }
        // Declaring a move deletes the implicit copies.
        if copies && assigns && !self.one_in(3) {
            functions.push(format!(
                "{name}({name}&& other) : id(other.id) {{ other.id = -1; SHOW(id); }}"
            ));
        }
        if !self.one_in(5) {
            functions.push(format!("~{name}() {{ SHOW(id); }}"));
        }

        let colon = if bases.is_empty() { "" } else { " : " };
        let mut text = format!(
            "struct {name}{colon}{} {{\n{members}int id = 5;\n",
            bases.join(", ")
        );
        for function in functions {
            text += &format!("__device__ {function} // lives of objects\n");
        }
        self.declarations += &(text + "};\n");
        name
    }
}
