//! Who takes part in a race.

use super::Visit;
use crate::scenario::Scenario;
use std::rc::Rc;

#[derive(Clone)]
pub struct Entry {
    pub label: String,
    pub scenario: Rc<Scenario>,
    /// The value of the lesson's knob that puts it in the editor.
    pub choice: Option<&'static str>,
    /// Its place among the pinned runs.
    pub pin: Option<usize>,
    /// It is the one in the editor.
    pub is_own: bool,
}

/// The lesson's rivals in their own order, or else the pinned runs before `own`. `edited` gives a rival's scenario.
pub fn entries(
    own: &Scenario,
    visit: Option<&Visit>,
    pinned: &[Scenario],
    edited: &dyn Fn(&Visit) -> Option<Scenario>,
) -> Vec<Entry> {
    let entry = |label: &str, scenario: &Scenario, is_own: bool| Entry {
        label: label.into(),
        scenario: Rc::new(scenario.clone()),
        choice: None,
        pin: None,
        is_own,
    };
    let mut entries = Vec::new();
    for (visit, &(choice, label)) in visit
        .iter()
        .flat_map(|&visit| visit.rivals().iter().map(move |rival| (visit, rival)))
    {
        let Ok(rival) = visit.as_rival(choice) else {
            continue;
        };
        let Some(mut scenario) = (if rival == *visit {
            Some(own.clone())
        } else {
            edited(&rival)
        }) else {
            continue;
        };
        // A race is fair only if all count cycles in the same way.
        (scenario.cost, scenario.warp_size) = (own.cost, own.warp_size);
        entries.push(Entry {
            choice: Some(choice),
            ..entry(label, &scenario, rival == *visit)
        });
    }
    for (pin, scenario) in pinned.iter().enumerate() {
        entries.push(Entry {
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
