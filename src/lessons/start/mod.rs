use super::question::{self, Answer};
use super::{Knob, Lesson, LessonText, Page, Question};
use crate::figure::Panel;
use crate::machine::Action;
use crate::scenario::Scenario;
use crate::trace::Trace;
use std::rc::Rc;

pub static LESSON: Lesson = Lesson {
    id: "start",
    revision: 1,
    text: LessonText::new(include_str!("lesson.md")),
    knobs: &[Knob::number("limit", "Limit", "20", 1, 31)],
    pages: &[
        Page {
            lead: Panel::Heatmap,
            plays: true,
            ..Page::PLAIN
        },
        Page {
            watch: &["lane"],
            lead: Panel::Lanes,
            ..Page::PLAIN
        },
        Page {
            knobs: &["limit"],
            sets: &[("limit", "24")],
            watch: &["lane"],
            question: Some(Question {
                ask: "Look at `LIMIT`. How many of the 32 lanes are idle while path A runs?",
                measure: idle_on_first_path,
                because: "The lanes below `LIMIT` take path A. All the others wait for their \
                    turn.",
            }),
            lead: Panel::Heatmap,
            ..Page::PLAIN
        },
        Page {
            knobs: &["limit"],
            watch: &["lane"],
            lead: Panel::Stack,
            ..Page::PLAIN
        },
    ],
    build: |knobs| {
        Ok(Scenario::worksheet(include_str!("first_warp.cu"), 32)
            .with_define("LIMIT", knobs.number("limit")))
    },
};

/// Explained by the step after the split, in which the first idle slots appear.
fn idle_on_first_path(trace: &Rc<Trace>) -> Option<Answer> {
    let yeses = question::first_yeses(trace, Action::Split)?;
    Some(Answer {
        value: i128::from(trace.job().warp_size) - yeses.value,
        step: trace.end.steps.min(yeses.step + 1),
        ..yeses
    })
}
