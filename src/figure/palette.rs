//! The one palette. Figures name its colours, and the page's style sheets get them as variables.

use crate::trace::Letter;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub const SANS: &str = "Inter, system-ui, sans-serif";
pub const MONO: &str = "\"JetBrains Mono\", ui-monospace, monospace";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Theme {
    pub is_dark: bool,
    /// A washed-out projector needs stronger greys.
    pub is_projected: bool,
}

/// After A and B, the paths' colours are from the Okabe-Ito set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Colour {
    Paper,
    Card,
    Ink,
    Muted,
    Rule,
    Edge,
    Wash,
    Hatch,
    Accent,
    AccentWash,
    Warning,
    WarningWash,
    Right,
    Heat,
    /// A warp whose lanes are all on one path.
    Together,
    Blue,
    Orange,
    Green,
    Pink,
    Sky,
    Vermilion,
    Yellow,
    Mint,
    MintWash,
    Ground,
    White,
    Night,
    Keyword,
    Literal,
}

impl Colour {
    pub fn of_path(letter: Option<Letter>) -> Self {
        const PATHS: [Colour; 7] = [
            Colour::Blue,
            Colour::Orange,
            Colour::Green,
            Colour::Pink,
            Colour::Sky,
            Colour::Vermilion,
            Colour::Yellow,
        ];
        letter.map_or(Self::Together, |letter| {
            PATHS[letter.0 as usize % PATHS.len()]
        })
    }

    /// Blue and orange stay the paths' own.
    pub fn of_rival(rival: usize) -> Self {
        [Self::Together, Self::Pink, Self::Vermilion, Self::Green][rival % 4]
    }

    /// What can be read on it.
    pub fn for_text(self) -> Self {
        match self {
            Self::Blue => Self::White,
            Self::Together | Self::Warning | Self::Ink | Self::Accent => Self::Card,
            _ => Self::Night,
        }
    }

    /// That of its variable in the style sheets.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn hex(self, theme: Theme) -> &'static str {
        let [light, dark] = if theme.is_projected {
            self.on_a_projector()
        } else {
            self.on_a_screen()
        };
        if theme.is_dark { dark } else { light }
    }

    fn on_a_screen(self) -> [&'static str; 2] {
        match self {
            Self::Paper => ["#f6f5f1", "#12161f"],
            Self::Card => ["#ffffff", "#1b2230"],
            Self::Ink => ["#1b2230", "#eceef3"],
            Self::Muted => ["#566077", "#a3adc2"],
            Self::Rule => ["#e1dfd8", "#2f384a"],
            Self::Edge => ["#c9c7c0", "#4a556c"],
            Self::Wash => ["#efeff1", "#272f40"],
            Self::Hatch => ["#8590a6", "#66728c"],
            Self::Accent => ["#0b66b3", "#6cb4f0"],
            Self::AccentWash => ["#e3effb", "#1e3854"],
            Self::Warning => ["#a33a00", "#ffab7a"],
            Self::WarningWash => ["#fdf0e6", "#3d2a20"],
            Self::Right => ["#00704f", "#5fd4ae"],
            Self::Heat => ["#e89a9a", "#a04545"],
            Self::Together => ["#46536b", "#8795b2"],
            Self::Blue => ["#0b66b3", "#2273bd"],
            Self::Orange => ["#e69f00"; 2],
            Self::Green => ["#009e73"; 2],
            Self::Pink => ["#cc79a7"; 2],
            Self::Sky => ["#56b4e9"; 2],
            Self::Vermilion => ["#d55e00"; 2],
            Self::Yellow => ["#f0e442"; 2],
            Self::Mint => ["#009e73", "#2fcf9f"],
            Self::MintWash => ["#d5f2e8", "#17453a"],
            Self::Ground => ["#d9d3c3", "#3a4152"],
            Self::White => ["#ffffff"; 2],
            Self::Night => ["#0a0e16"; 2],
            Self::Keyword => ["#7a34a8", "#d2a6f5"],
            Self::Literal => ["#8a4b00", "#f0bd6a"],
        }
    }

    fn on_a_projector(self) -> [&'static str; 2] {
        match self {
            Self::Paper | Self::Card => ["#ffffff", "#000000"],
            Self::Ink => ["#000000", "#ffffff"],
            Self::Muted => ["#2c3445", "#d5dbe8"],
            Self::Rule => ["#a5a8b0", "#5b667d"],
            Self::Edge => ["#5f6675", "#98a3ba"],
            Self::Wash => ["#e4e5e9", "#262d3b"],
            Self::Hatch => ["#4a546b", "#a2aec8"],
            Self::Together => ["#333e54", "#aab6d0"],
            Self::AccentWash => ["#c9e1f8", "#1c4470"],
            other => other.on_a_screen(),
        }
    }
}
