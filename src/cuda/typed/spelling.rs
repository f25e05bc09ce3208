//! Types as text, for messages.

use super::{Argument, Type, TypeKind, Types};
use crate::cuda::ast::Binds;
use crate::words;

/// Instances of instances would have names of no end, so a list is cut short.
const LONGEST_LIST: usize = 44;

impl Types {
    /// As C++ writes it, but for its own qualifiers.
    pub fn spelt(&self, ty: Type) -> String {
        self.spelt_in_full(ty.bare())
    }

    /// Quoted, after "a" or "an".
    pub fn described(&self, ty: Type) -> String {
        let name = self.spelt(ty);
        let an =
            name.starts_with(|first: char| "aeioAEIO".contains(first)) || name.starts_with("un");
        format!("{} `{name}`", if an { "an" } else { "a" })
    }

    fn spelt_in_full(&self, ty: Type) -> String {
        let name = match self.kind(ty) {
            TypeKind::Basic(basic) => basic.name().into(),
            TypeKind::Pointer(to) if self.is_function(to) => {
                self.spelt(to).replacen('(', "(*)(", 1)
            }
            TypeKind::Pointer(to) => format!("{}*", self.spelt_in_full(to)),
            TypeKind::Reference(to, Binds::Lvalue) => format!("{}&", self.spelt_in_full(to)),
            TypeKind::Reference(to, Binds::Rvalue) => format!("{}&&", self.spelt_in_full(to)),
            TypeKind::Array(element, length) => {
                let inner = self.spelt(element);
                let (base, inner_lengths) = inner.split_at(inner.find('[').unwrap_or(inner.len()));
                let length = length.map_or(String::new(), |length| length.to_string());
                format!("{base}[{length}]{inner_lengths}")
            }
            TypeKind::Function(returns, parameters) => {
                format!(
                    "{}({})",
                    self.spelt(returns),
                    self.spelt_arguments(&self.list(parameters))
                )
            }
            TypeKind::Class(class) => self.classes[class].name.to_string(),
            TypeKind::Enum(id) => self.enums[id].name.to_string(),
            _ => "…".into(),
        };
        match (ty.is_const(), self.is_pointer(ty)) {
            (true, true) => format!("{name} const"),
            (true, false) => format!("const {name}"),
            _ => name,
        }
    }

    pub fn spelt_arguments(&self, arguments: &[Argument]) -> String {
        let mut spelt = Vec::new();
        let mut length = 0;
        for argument in arguments {
            let next = match *argument {
                Argument::Type(ty) if self.depth(ty) < 8 => self.spelt_in_full(ty),
                Argument::Value(ty, bits) => self
                    .scalar(ty)
                    .map_or(String::new(), |scalar| scalar.show(bits)),
                _ => "…".into(),
            };
            length += next.len();
            spelt.push(next);
            if length > LONGEST_LIST {
                break;
            }
        }
        let text = words::commas(spelt);
        match text.char_indices().nth(LONGEST_LIST) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }
}
