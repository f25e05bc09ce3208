//! A page that is filled from the top down, with the frames that the screen shows.

use super::markup::Tag;
use super::svg;
use crate::figure::frame::{Anchor, Form, Frame, fitted, text_width, wrapped};
use crate::figure::palette::{Colour, Theme};
use crate::figure::style::Style;
use crate::trace::Account;

pub const WIDTH: f64 = 928.0;

pub struct Sheet(Frame);

impl Sheet {
    pub fn new() -> Self {
        Self(Frame::new(WIDTH, 0.0))
    }

    pub fn add(&mut self, frame: Frame) {
        self.0.append(frame);
    }

    /// Each text starts or is centred at its own distance across.
    pub fn line(&mut self, size: f64, texts: &[(Style, Anchor, f64, &str)]) {
        let mut frame = Frame::new(WIDTH, size * 1.55);
        for &(style, anchor, x, text) in texts {
            frame.add_text(style, (x, size * 0.8), anchor, size, &text.replace('`', ""));
        }
        self.add(frame);
    }

    pub fn gap(&mut self, height: f64) {
        self.0.height += height;
    }

    pub fn heading(&mut self, name: &str) {
        self.gap(10.0);
        self.line(
            11.0,
            &[(Style::Title, Anchor::Start, 0.0, &name.to_uppercase())],
        );
    }

    pub fn paragraph(&mut self, style: Style, size: f64, text: &str) {
        for line in wrapped(text, style, size, WIDTH) {
            self.line(size, &[(style, Anchor::Start, 0.0, &line)]);
        }
    }

    pub fn account(&mut self, account: &Account) {
        self.paragraph(Style::Title, 16.0, &account.headline);
        self.paragraph(Style::Plain, 15.0, &account.detail);
    }

    /// The lines of a source, or of a long one those around `current`.
    pub fn source(&mut self, source: &str, current: Option<u32>) {
        const MOST_LINES: usize = 40;
        const SIZE: f64 = 12.0;
        let current = current.map(|line| line as usize);
        let first = current
            .unwrap_or(0)
            .saturating_sub(MOST_LINES / 2)
            .min(source.lines().count().saturating_sub(MOST_LINES));
        for (number, line) in (1..).zip(source.lines()).skip(first).take(MOST_LINES) {
            if Some(number) == current {
                let top = self.0.height;
                self.0.add(
                    Style::Bar(Colour::AccentWash),
                    Form::sized_box((0.0, top), WIDTH, SIZE * 1.55),
                );
            }
            let line = line.replace('\t', "    ");
            let code = line.trim_start();
            let left = 40.0 + text_width(&line[..line.len() - code.len()], Style::Value, SIZE);
            let code = fitted(code, Style::Value, SIZE, WIDTH - left);
            self.line(
                SIZE,
                &[
                    (Style::Faded, Anchor::End, 28.0, &number.to_string()),
                    (Style::Value, Anchor::Start, left, &code),
                ],
            );
        }
    }

    pub fn finish(self, title: &str, theme: Theme) -> Tag {
        svg::document(&self.0, title, theme)
    }
}
