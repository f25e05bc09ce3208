//! Small parts that several panels use.

mod buttons;
mod field;
mod lists;
mod menu;
mod progress;
mod text;

pub use buttons::{Buttons, Checkbox, Choices, Glyph, Icon, IconButton, InnerLink, Popover};
pub use field::{Captioned, Field, WholeNumber, Words};
pub use lists::{Indexed, Keyed, Reorder};
pub use menu::{Menu, options};
pub use progress::{ProgressBanner, TaskStatus, lasting};
pub use text::{ErrorNote, Explained, Prose, sentence};
