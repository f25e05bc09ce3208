//! Analyses of whatever kernel is in the editor.

use serde::{Deserialize, Serialize};

/// Which analysis a scenario shows, and its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Study {}
