//! What the check of an exercise is given, and what comes of a pass.

use super::Document;
use crate::scenario::Scenario;
use crate::scenario::exercise::Case;

impl Document {
    /// Of a lesson's exercise only the code is the student's, whatever launch they are trying out.
    fn as_lesson_sets_it(&self) -> Option<Scenario> {
        let built = self.built.as_ref().filter(|built| built.is_checked())?;
        Some(built.clone().with_files(self.draft.code()))
    }

    pub fn to_check(&self) -> Scenario {
        self.as_lesson_sets_it()
            .unwrap_or_else(|| self.running().clone())
    }

    /// The draft as the check runs it on a case.
    pub(super) fn on_case(&self, case: &Case) -> Scenario {
        let scenario = self.as_lesson_sets_it();
        scenario.unwrap_or_else(|| self.draft.clone()).on_case(case)
    }

    pub(super) fn note_pass(&mut self, checked: &Scenario) {
        if self.as_lesson_sets_it().as_ref() == Some(checked) {
            self.note_passed();
        }
    }
}
