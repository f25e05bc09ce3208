//! What each kind of shape looks like.

use super::palette::{Colour, MONO, SANS, Theme};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// The side of the square that repeats in hatching, which has one diagonal stripe.
pub const HATCH_PERIOD: f64 = 6.0;
/// That stripe, and its neighbours' corners, as an SVG path.
pub const HATCH_STRIPES: &str = "M-1 1l2-2M0 6l6-6M5 7l2-2";

/// What a shape stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Style {
    // Text.
    Value,
    Haloed,
    Faded,
    Strong,
    On(Colour),
    Plain,
    Remark,
    Title,
    HaloedTitle,
    Mistake,
    // Cells.
    Busy(Colour),
    Waiting(Colour),
    Queued(Colour),
    Idle,
    Exited,
    Absent,
    Clear,
    Fresh,
    Read,
    Wrong,
    Tag(Colour),
    Current,
    Raced,
    /// A plain area with square corners.
    Flat(Colour),
    Gap,
    // Pictures.
    Move,
    /// A path with this style ends in a head that points down.
    Arrow(Colour),
    ArrowHead(Colour),
    Ribbon(Colour),
    Branch(Colour),
    /// A few words that name a shape of that colour.
    Callout(Colour),
    Settled,
    Token(Colour),
    Guess,
    Route,
    FaintWire,
    Sky,
    Grass,
    Profile,
    Ridge,
    Rail,
    Wire,
    FreshWire,
    CopyWire,
    WireAhead,
    Node,
    NodeAhead,
    Segment(Colour),
    Bar(Colour),
    Pivot,
    Ground,
    Shadow,
    Horizon,
    Sight,
    ClearSight,
    BlockedSight,
    Summit,
    SeenSummit,
    HiddenSummit,
    Observer,
    Land,
    SeenLand,
    Speck,
    Cursor,
    // Analyses.
    Awaited,
    Fetched,
    // Charts.
    Zero,
    Claim,
    Trend {
        colour: Colour,
        is_measured: bool,
    },
    Spot {
        colour: Colour,
        is_measured: bool,
    },
    BreakEven {
        colour: Colour,
        is_measured: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    pub fill: Fill,
    /// Around text it is a halo, under the letters.
    pub stroke: Option<Stroke>,
    pub opacity: f64,
    /// Of a box's corners, or of a dot.
    pub radius: f64,
    pub is_mono: bool,
    pub weight: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fill {
    #[default]
    Nothing,
    Solid(Colour),
    Hatched,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f64; 2]>,
}

impl Fill {
    /// The document must have a pattern with the ID `idle`.
    pub fn in_svg(self, theme: Theme) -> &'static str {
        match self {
            Self::Nothing => "none",
            Self::Solid(colour) => colour.hex(theme),
            Self::Hatched => "url(#idle)",
        }
    }
}

impl Paint {
    const NOTHING: Self = Self {
        fill: Fill::Nothing,
        stroke: None,
        opacity: 1.0,
        radius: 0.0,
        is_mono: false,
        weight: 400,
    };

    pub fn font_family(&self) -> &'static str {
        if self.is_mono { MONO } else { SANS }
    }

    fn outlined(self, colour: Colour, width: f64) -> Self {
        Self {
            stroke: Some(Stroke {
                colour,
                width,
                dashes: None,
            }),
            ..self
        }
    }

    fn dashed(self, dash: f64, gap: f64) -> Self {
        Self {
            stroke: self.stroke.map(|stroke| Stroke {
                dashes: Some([dash, gap]),
                ..stroke
            }),
            ..self
        }
    }

    fn rounded(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

fn area(colour: Colour) -> Paint {
    Paint {
        fill: Fill::Solid(colour),
        ..Paint::NOTHING
    }
}

fn cell(colour: Colour) -> Paint {
    area(colour).rounded(3.0)
}

fn line(colour: Colour, width: f64) -> Paint {
    Paint::NOTHING.outlined(colour, width)
}

fn sans(colour: Colour, weight: u16) -> Paint {
    Paint {
        weight,
        ..area(colour)
    }
}

fn mono(colour: Colour, weight: u16) -> Paint {
    Paint {
        is_mono: true,
        ..sans(colour, weight)
    }
}

impl Style {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn paint(self) -> Paint {
        use Colour::{
            Accent, AccentWash, Card, Edge, Ink, Mint, Muted, Rule, Together, Warning, WarningWash,
            Wash,
        };
        match self {
            Self::Value => mono(Ink, 500),
            Self::Haloed => mono(Ink, 500).outlined(Card, 3.0),
            Self::Faded => mono(Muted, 400),
            Self::Strong => mono(Ink, 700),
            Self::On(colour) => mono(colour.for_text(), 600),
            Self::Plain => sans(Ink, 400),
            Self::Remark => sans(Muted, 400),
            Self::Title => sans(Ink, 650),
            Self::HaloedTitle => sans(Ink, 650).outlined(Card, 3.0),
            Self::Mistake => mono(Warning, 700),

            Self::Busy(colour) => cell(colour),
            Self::Waiting(colour) => cell(Card).outlined(colour, 1.5),
            Self::Queued(colour) => cell(colour).faded(0.3),
            Self::Idle => Paint {
                fill: Fill::Hatched,
                ..cell(Wash)
            },
            Self::Exited => cell(Rule),
            Self::Absent => line(Edge, 1.0).dashed(3.0, 2.0),
            Self::Clear => cell(Wash),
            Self::Fresh => cell(AccentWash).outlined(Accent, 1.5),
            Self::Read => cell(Wash).outlined(Ink, 2.0),
            Self::Wrong => cell(WarningWash).outlined(Warning, 1.0).dashed(3.0, 2.0),
            Self::Tag(colour) => area(Card).rounded(2.0).outlined(colour, 1.5),
            Self::Current => line(Ink, 2.0).rounded(3.0),
            Self::Raced => line(Warning, 2.25),
            Self::Flat(colour) => area(colour),
            Self::Gap => line(Card, 1.0),

            Self::Move => area(Accent).outlined(Accent, 1.5).rounded(3.0),
            Self::Arrow(colour) => line(colour, 2.0),
            Self::ArrowHead(colour) => area(colour),
            Self::Ribbon(colour) => area(colour).faded(0.2),
            Self::Branch(colour) => area(colour).faded(0.38),
            Self::Callout(colour) => sans(colour, 700).outlined(Card, 3.0),
            Self::Settled => cell(Colour::MintWash).outlined(Mint, 1.0),
            Self::Token(colour) => area(colour).outlined(Card, 1.5).rounded(6.5),
            Self::Guess => area(Card).outlined(Accent, 2.0).rounded(5.0),
            Self::Route => line(Accent, 3.5),
            Self::FaintWire => line(Accent, 1.25).faded(0.3),
            Self::Sky => area(AccentWash).faded(0.55),
            Self::Grass => area(Mint).faded(0.1),
            Self::Profile => line(Muted, 2.0),
            Self::Ridge => area(Colour::Orange).outlined(Ink, 1.5).rounded(7.5),
            Self::Rail => line(Rule, 1.0),
            Self::Wire => line(Together, 1.25),
            Self::FreshWire => line(Accent, 1.75),
            Self::CopyWire => line(Together, 1.25).dashed(3.0, 3.0),
            Self::WireAhead => line(Edge, 1.0).faded(0.7),
            Self::Node => area(Together).rounded(3.0),
            Self::NodeAhead => area(Edge).rounded(2.0),
            Self::Segment(colour) => area(colour).outlined(Edge, 1.0),
            Self::Bar(colour) => area(colour).rounded(1.5),
            Self::Pivot => line(Ink, 1.5).dashed(4.0, 3.0),
            Self::Ground => area(Colour::Ground),
            Self::Shadow => area(Muted).faded(0.26),
            Self::Horizon => line(Accent, 2.25),
            Self::Sight => line(Muted, 1.0).faded(0.55),
            Self::ClearSight => line(Colour::Orange, 1.25).faded(0.7),
            Self::BlockedSight => line(Ink, 1.25).dashed(4.0, 4.0),
            Self::Summit => area(Muted).outlined(Card, 1.5).rounded(4.5),
            Self::SeenSummit => area(Colour::Orange).outlined(Ink, 1.25).rounded(5.0),
            Self::HiddenSummit => area(Card).outlined(Muted, 1.5).rounded(5.0),
            Self::Observer => area(Ink).outlined(Card, 2.0).rounded(7.0),
            Self::Land => area(Together),
            Self::SeenLand => area(Colour::Orange),
            Self::Speck => area(Ink).rounded(2.0),
            Self::Cursor => line(Accent, 1.0).dashed(3.0, 3.0),

            Self::Awaited => area(AccentWash)
                .rounded(2.0)
                .outlined(Accent, 1.0)
                .dashed(3.0, 2.0),
            Self::Fetched => area(WarningWash).rounded(2.0).outlined(Warning, 1.0),

            // The model is solid and round, and measurements are dashed and square.
            Self::Zero => line(Ink, 1.25),
            Self::Claim => line(Muted, 1.5).dashed(1.5, 3.0),
            Self::Trend {
                colour,
                is_measured: false,
            } => line(colour, 2.0),
            Self::Trend {
                colour,
                is_measured: true,
            } => line(colour, 2.0).dashed(5.0, 4.0),
            Self::Spot {
                colour,
                is_measured: false,
            } => area(colour).outlined(colour, 2.0).rounded(4.0),
            Self::Spot {
                colour,
                is_measured: true,
            } => area(Card).outlined(colour, 2.0),
            Self::BreakEven {
                colour,
                is_measured,
            } => area(if is_measured { Card } else { colour }).outlined(Ink, 1.25),
        }
    }
}
