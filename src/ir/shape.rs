//! How the source names the bytes of a variable that is no plain array.

use std::sync::Arc;

#[derive(Debug)]
pub enum Shape {
    /// A number, or something whose parts have no names.
    Whole,
    /// Elements of so many bytes.
    Array(u32, Arc<Shape>),
    /// Each field with its bytes. A base has no name.
    Struct(Vec<(String, std::ops::Range<i64>, Arc<Shape>)>),
}

impl Shape {
    /// What follows the variable's name for the byte at `offset`: `[2].x`.
    pub fn path_to(&self, offset: i64) -> String {
        match self {
            Shape::Whole => String::new(),
            Shape::Array(stride, element) => {
                let stride = i64::from(*stride);
                format!(
                    "[{}]{}",
                    offset.div_euclid(stride),
                    element.path_to(offset.rem_euclid(stride))
                )
            }
            Shape::Struct(fields) => {
                let Some((name, bytes, field)) =
                    fields.iter().find(|field| field.1.contains(&offset))
                else {
                    return String::new();
                };
                let dot = if name.is_empty() { "" } else { "." };
                format!("{dot}{name}{}", field.path_to(offset - bytes.start))
            }
        }
    }
}
