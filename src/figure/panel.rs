//! The parts of the screen that can lead the stage, be left out of a presentation, or be exported by
//! themselves.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Panel {
    Text,
    Kernel,
    Controls,
    Picture,
    Memory,
    Grid,
    Block,
    Lanes,
    Ballots,
    Stack,
    Heatmap,
    /// One access to memory. It is on the stage only while it leads.
    Access,
    Cost,
}

impl Panel {
    pub const AROUND: [Panel; 3] = [Panel::Text, Panel::Kernel, Panel::Controls];
    /// In their order on the stage.
    pub const STAGE: [Panel; 10] = [
        Panel::Picture,
        Panel::Access,
        Panel::Memory,
        Panel::Grid,
        Panel::Block,
        Panel::Lanes,
        Panel::Ballots,
        Panel::Stack,
        Panel::Heatmap,
        Panel::Cost,
    ];

    /// As links, the command and the style sheets spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// For the labels' column.
    pub fn short_title(self) -> &'static str {
        match self {
            Self::Stack => "Stack",
            other => other.title(),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Text => "Text and knobs",
            Self::Kernel => "Kernel",
            Self::Controls => "Controls",
            Self::Picture => "Picture",
            Self::Memory => "Memory",
            Self::Grid => "Grid",
            Self::Block => "Block",
            Self::Lanes => "Lanes",
            Self::Ballots => "Ballots",
            Self::Stack => "Divergence stack",
            Self::Heatmap => "Idle slots",
            Self::Access => "Access",
            Self::Cost => "Cost",
        }
    }
}
