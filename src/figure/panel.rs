//! The parts of the screen that can be left out of a presentation, or exported by themselves.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Panel {
    Text,
    Kernel,
    Controls,
    Lanes,
    Picture,
    Ballots,
    Stack,
    Heatmap,
}

impl Panel {
    pub const AROUND: [Panel; 3] = [Panel::Text, Panel::Kernel, Panel::Controls];
    pub const VIEWS: [Panel; 5] = [
        Panel::Picture,
        Panel::Lanes,
        Panel::Ballots,
        Panel::Stack,
        Panel::Heatmap,
    ];

    /// As links, the command and the style sheets spell it.
    pub fn name(self) -> &'static str {
        [
            "text", "kernel", "controls", "lanes", "picture", "ballots", "stack", "heatmap",
        ][self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "Text and knobs",
            "Kernel",
            "Controls",
            "Lanes",
            "Picture",
            "Ballots",
            "Divergence stack",
            "Idle slots",
        ][self as usize]
    }
}
