//! SVG and HTML as data. Text can only ever be text in it, whoever wrote it.

use std::fmt::{self, Display, Write};

#[derive(Clone, Debug, PartialEq)]
pub enum Markup {
    Text(String),
    Element(Tag),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    pub name: &'static str,
    pub attributes: Vec<(&'static str, String)>,
    pub children: Vec<Markup>,
}

pub fn tag(name: &'static str) -> Tag {
    Tag { name, attributes: Vec::new(), children: Vec::new() }
}

/// With at most two decimals.
pub fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

impl Tag {
    /// A later value takes the place of an earlier one.
    pub fn set(mut self, name: &'static str, value: &str) -> Self {
        self.attributes.retain(|attribute| attribute.0 != name);
        self.attributes.push((name, value.into()));
        self
    }

    pub fn class(self, class: &str) -> Self {
        self.set("class", class)
    }

    pub fn at(self, numbers: &[(&'static str, f64)]) -> Self {
        numbers.iter().fold(self, |tag, &(name, value)| tag.set(name, &number(value)))
    }

    pub fn text(mut self, text: &str) -> Self {
        self.children.push(Markup::Text(text.into()));
        self
    }

    pub fn child(mut self, child: Tag) -> Self {
        self.push(child);
        self
    }

    pub fn push(&mut self, child: Tag) {
        self.children.push(Markup::Element(child));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|attribute| attribute.0 == name).map(|attribute| attribute.1.as_str())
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

impl Display for Tag {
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
