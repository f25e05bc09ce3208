//! What follows from the open lesson. The address needs it at every step, so it is not built each time.

use super::app;
use crate::scenario::Scenario;
use crate::ui::reactive::{Signal, memo};
use std::collections::BTreeMap;

pub struct Derived {
    /// The page's scenario, as its knobs build it.
    pub unedited: Signal<Option<Scenario>>,
    /// The other racing kernels that have been edited, by their knob's value.
    pub edited_rivals: Signal<BTreeMap<String, Scenario>>,
}

impl Default for Derived {
    fn default() -> Self {
        Self {
            unedited: memo(|| app().doc.visit.get()?.scenario().ok()),
            edited_rivals: memo(edited_rivals),
        }
    }
}

fn edited_rivals() -> BTreeMap<String, Scenario> {
    let (edits, mut rivals) = (app().doc.edits.read(), BTreeMap::new());
    let Some(visit) = app().doc.visit.get() else {
        return rivals;
    };
    let edited = |choice: &str| {
        let built = visit
            .as_rival(choice)
            .ok()
            .filter(|rival| *rival != visit)?
            .scenario()
            .ok()?;
        Some(edits.apply_to(&built).scenario).filter(|scenario| *scenario != built)
    };
    for (choice, ..) in visit.rivals() {
        rivals.extend(edited(choice).map(|scenario| (choice.to_string(), scenario)));
    }
    rivals
}
