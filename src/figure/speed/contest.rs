//! Kernels that do one job, side by side: each with its picture, its result and its time.

use crate::figure::drawing::{Drawing, Note};
use crate::words::grouped;
use serde::{Deserialize, Serialize};

/// How many times as long as the next a time may be, and still be drawn to scale.
const OUT_OF_SCALE: f64 = 10.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// The name of the GPU whose time is estimated.
    pub gpu: String,
    /// The name of the one that gave the measured times, if there are any.
    pub measured_on: Option<String>,
    /// The first is what the others are measured against.
    pub contestants: Vec<Contestant>,
    /// The one whose time is being estimated.
    pub timing: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contestant {
    pub label: String,
    /// The value of the lesson's knob that puts it in the editor.
    pub choice: String,
    pub is_own: bool,
    /// Its first picture, at the end of the small run.
    pub drawing: Option<Drawing>,
    /// How its result compares with the first's.
    pub result: String,
    pub is_alike: bool,
    /// Why it has no time, or why that means little.
    pub problem: Option<String>,
    pub estimate: Option<Pace>,
    /// In nanoseconds, on the real GPU.
    pub measured: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub nanoseconds: f64,
    /// What sets it.
    pub cause: String,
}

impl Contestant {
    fn longest(&self) -> Option<f64> {
        let estimate = self.estimate.as_ref().map(|pace| pace.nanoseconds);
        estimate.into_iter().chain(self.measured).reduce(f64::max)
    }

    /// Its picture's figures, such as "4 sectors".
    pub fn figures(&self) -> Vec<String> {
        let notes = self.drawing.iter().flat_map(|drawing| &drawing.notes);
        let figure = |note: &Note| match note {
            Note::Figure { value, name } => Some(format!("{value} {name}")),
            Note::Key { .. } => None,
        };
        notes.filter_map(figure).collect()
    }
}

impl Contest {
    /// The time of a bar that fills its room. Beside one far longer than all the others, those
    /// would be slivers, so that one is drawn broken.
    pub fn full_scale(&self) -> f64 {
        let mut times = Vec::from_iter(self.contestants.iter().filter_map(Contestant::longest));
        times.sort_by(f64::total_cmp);
        match times[..] {
            [.., _, second, first] if first > OUT_OF_SCALE * second => 1.5 * second,
            [.., first] => first,
            [] => 1.0,
        }
    }

    pub fn footnote(&self) -> String {
        if self.contestants.is_empty() {
            return String::new();
        }
        let mut text = format!(
            "Each estimate is the model's, for the {}, from a run made here.",
            self.gpu
        );
        if let Some(gpu) = &self.measured_on {
            text +=
                &format!(" The measured times are a real {gpu}'s, and go when a kernel is edited.");
        }
        let full = self.full_scale();
        if self.contestants.iter().any(|it| it.longest() > Some(full)) {
            text += " A broken bar is too long to draw.";
        }
        text
    }

    /// For a screen reader.
    pub fn description(&self, contestant: &Contestant) -> String {
        let mut sentences = vec![contestant.label.clone()];
        sentences.extend(contestant.estimate.as_ref().map(|pace| {
            let time = microseconds(pace.nanoseconds);
            format!(
                "Estimated at {time} on the {}, set by {}",
                self.gpu, pace.cause
            )
        }));
        sentences.extend(
            contestant
                .measured
                .map(|it| format!("Measured at {}", microseconds(it))),
        );
        sentences.extend(contestant.figures());
        sentences.extend(contestant.problem.clone());
        sentences.push(contestant.result.clone());
        sentences.join(". ")
    }
}

/// All of a contest's times are in this one unit, so that they can be compared at a glance.
pub fn microseconds(nanoseconds: f64) -> String {
    match nanoseconds / 1e3 {
        short @ ..99.95 => format!("{short:.1} µs"),
        long => format!("{} µs", grouped(long.round() as u64)),
    }
}
