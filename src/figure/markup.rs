//! SVG and HTML as data. Text can only ever be text in it, whoever wrote it.

use std::fmt::{self, Display, Write};

#[derive(Clone, Debug, PartialEq)]
pub enum Markup {
    Text(String),
    Element(Tag),
}

/// Boxed, because a builder that passes one word takes far less code.
pub type Tag = Box<Element>;

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Markup>,
}

pub fn tag(name: &'static str) -> Tag {
    Box::new(Element {
        name,
        attributes: Vec::new(),
        children: Vec::new(),
    })
}

/// With at most two decimals.
pub fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

impl Element {
    /// A later value takes the place of an earlier one.
    pub fn set(mut self: Box<Self>, name: &'static str, value: &str) -> Tag {
        self.attributes.retain(|attribute| attribute.0 != name);
        self.attributes.push((name, value.into()));
        self
    }

    pub fn class(self: Box<Self>, class: &str) -> Tag {
        self.set("class", class)
    }

    pub fn at(self: Box<Self>, numbers: &[(&'static str, f64)]) -> Tag {
        numbers
            .iter()
            .fold(self, |tag, &(name, value)| tag.set(name, &number(value)))
    }

    pub fn text(mut self: Box<Self>, text: &str) -> Tag {
        self.children.push(Markup::Text(text.into()));
        self
    }

    pub fn child(mut self: Box<Self>, child: Tag) -> Tag {
        self.push(child);
        self
    }

    pub fn each(mut self: Box<Self>, children: &mut dyn Iterator<Item = Tag>) -> Tag {
        self.children.extend(children.map(Markup::Element));
        self
    }

    pub fn push(&mut self, child: Tag) {
        self.children.push(Markup::Element(child));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.0 == name)
            .map(|attribute| attribute.1.as_str())
    }
}

fn escape(text: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
    text.chars().try_for_each(|letter| match letter {
        '<' => out.write_str("&lt;"),
        '>' => out.write_str("&gt;"),
        '&' => out.write_str("&amp;"),
        '"' => out.write_str("&quot;"),
        // XML has no way to write these.
        '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}' => {
            out.write_char('\u{fffd}')
        }
        _ => out.write_char(letter),
    })
}

impl Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "<{}", self.name)?;
        for (name, value) in &self.attributes {
            write!(out, " {name}=\"")?;
            escape(value, out)?;
            out.write_char('"')?;
        }
        out.write_char('>')?;
        self.children.iter().try_for_each(|child| match child {
            Markup::Text(text) => escape(text, out),
            Markup::Element(tag) => tag.fmt(out),
        })?;
        write!(out, "</{}>", self.name)
    }
}
