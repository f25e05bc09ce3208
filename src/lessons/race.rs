//! Who takes part in a race.

use super::Visit;
use crate::scenario::Scenario;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceEntry {
    pub label: String,
    pub scenario: Scenario,
    /// The value of the lesson's knob that puts it in the editor.
    pub choice: Option<String>,
    /// Its place among the pinned runs.
    pub pin: Option<usize>,
    /// It is the one in the editor.
    pub is_own: bool,
}

/// The lesson's rivals in their own order, or else the pinned runs before `own`. `edited` gives a
/// rival's scenario.
pub fn entries(
    own: &Scenario,
    visit: Option<&Visit>,
    pinned: &[Scenario],
    edited: &dyn Fn(&Visit) -> Option<Scenario>,
) -> Vec<RaceEntry> {
    let entry = |label: &str, scenario: &Scenario, is_own: bool| RaceEntry {
        label: label.into(),
        scenario: scenario.clone(),
        choice: None,
        pin: None,
        is_own,
    };
    let mut entries = Vec::new();
    for (choice, label) in visit.map_or(&[][..], Visit::rivals) {
        let Some(rival) = visit.and_then(|visit| visit.as_rival(choice).ok()) else {
            continue;
        };
        let is_own = visit == Some(&rival);
        let scenario = if is_own {
            Some(own.clone())
        } else {
            edited(&rival)
        };
        let Some(mut scenario) = scenario else {
            continue;
        };
        // A race is fair only if all count cycles in the same way.
        scenario.cost = own.cost;
        scenario.warp_size = own.warp_size;
        entries.push(RaceEntry {
            choice: Some(choice.clone()),
            ..entry(label, &scenario, is_own)
        });
    }
    for (pin, scenario) in pinned.iter().enumerate() {
        entries.push(RaceEntry {
            pin: Some(pin),
            ..entry(
                scenario.title.as_deref().unwrap_or("Pinned"),
                scenario,
                false,
            )
        });
    }
    if entries.iter().all(|entry| !entry.is_own) {
        entries.push(entry("Now", own, true));
    }
    entries
}
