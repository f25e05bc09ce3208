//! Changes to a scenario other than to its text: its launch, its model, its notes and its exercise.

use super::Document;
use crate::machine::Cost;
use crate::scenario::exercise::{Case, Exercise};
use crate::scenario::{Launch, Scenario};
use serde_json::Value;

/// A `launch` is an index into the scenario's, or nothing for the scenario's own.
#[derive(Clone, Debug)]
pub enum Setting {
    Argument {
        launch: Option<usize>,
        name: String,
        value: Value,
    },
    /// Sets what `to` has, other than arguments.
    Launch {
        launch: Option<usize>,
        to: Launch,
    },
    AddLaunch,
    RemoveLaunch(usize),
    /// With no text, the macro is no longer defined.
    Define {
        name: String,
        text: String,
    },
    StepLimit(Option<u64>),
    WarpSize(u32),
    Cost(Option<Cost>),
    Study {
        id: &'static str,
        text: String,
    },
    /// All of it, as the runner has worked it out.
    Scenario(Box<Scenario>),
    Title(String),
    Notes(String),
    /// The guessed launch becomes the exercise's own, and these buffers get checked.
    StartExercise {
        outputs: Vec<String>,
    },
    AddCase,
    RemoveCase(usize),
    NameCase(usize, String),
    ToggleCasePrivacy(usize),
    RunCase(Box<Case>),
    Budget(Option<f64>),
    Outputs(Vec<String>),
    Reference(String),
}

impl Setting {
    /// What it changes, if that is a field whose keystrokes are undone together.
    fn subject(&self) -> Option<String> {
        Some(match self {
            Self::Argument { launch, name, .. } => format!("argument {name} of {launch:?}"),
            Self::Launch { launch, to } => format!(
                "launch {launch:?} {} {}",
                to.grid.is_some(),
                to.block.is_some()
            ),
            Self::Define { name, .. } => format!("macro {name}"),
            Self::Study { id, .. } => format!("study {id}"),
            Self::NameCase(index, _) => format!("case {index}"),
            Self::StepLimit(_)
            | Self::Title(_)
            | Self::Notes(_)
            | Self::Budget(_)
            | Self::Outputs(_)
            | Self::Reference(_) => {
                format!("{:?}", std::mem::discriminant(self))
            }
            _ => return None,
        })
    }
}

impl Document {
    pub(super) fn set(&mut self, setting: Setting) {
        if self.set_by_knob(&setting) {
            return;
        }
        if matches!(setting, Setting::Scenario(_) | Setting::RemoveCase(_)) {
            self.leave();
        }
        self.begin_step(setting.subject());
        let leaves_lesson = matches!(
            setting,
            Setting::Title(_) | Setting::Notes(_) | Setting::StartExercise { .. }
        );
        let draft = self.draft_with(setting);
        if leaves_lesson {
            self.change_as_own(draft);
        } else {
            self.change(self.visit.clone(), draft);
        }
    }

    /// A lesson's own knob does it if there is one, so that the link stays short.
    fn set_by_knob(&mut self, setting: &Setting) -> bool {
        let (id, text) = match setting {
            Setting::WarpSize(lanes) => ("lanes", lanes.to_string()),
            Setting::Study { id, text } => (*id, text.clone()),
            _ => return false,
        };
        self.visit.is_some()
            && self.turn_knob(id, &text).is_ok()
            && self.draft_with(setting.clone()) == self.draft
    }

    fn draft_with(&self, setting: Setting) -> Scenario {
        let mut draft = self.draft.clone();
        let last_run = self.proposed.as_ref();
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        match setting {
            Setting::Argument {
                launch,
                name,
                value,
            } => match launch.and_then(|index| draft.launches.get_mut(index)) {
                Some(launch) if value.is_null() => launch.args.retain(|other, _| *other != name),
                Some(launch) => launch.args.extend([(name, value)]),
                None => draft.set_argument(
                    &name,
                    value,
                    last_run.map(|run| (&run.scenario, &run.parameters[..])),
                ),
            },
            Setting::Launch { launch, to } => draft.set_launch(launch, to),
            Setting::AddLaunch => {
                draft.add_launch(last_run.map_or(&self.draft, |run| &run.scenario))
            }
            Setting::RemoveLaunch(index) => draft.remove_launch(index),
            Setting::Define { name, text } if text.trim().is_empty() => {
                draft.defines.retain(|other, _| *other != name)
            }
            Setting::Define { name, text } => draft.defines.extend([(name, text.trim().into())]),
            Setting::StepLimit(limit) => draft.step_limit = limit,
            Setting::WarpSize(lanes) if lanes == draft.warp_size() => {}
            Setting::WarpSize(lanes) => draft.warp_size = Some(lanes),
            Setting::Cost(cost) => draft.cost = cost,
            Setting::Study { id, text } => {
                draft.study = Some(draft.study.unwrap_or_default().with(id, &text))
            }
            Setting::Scenario(scenario) => draft = *scenario,
            Setting::Title(title) => draft.title = given(title),
            Setting::Notes(notes) => draft.notes = given(notes),
            Setting::StartExercise { outputs } => draft = self.as_exercise(outputs),
            Setting::RunCase(case) => draft = draft.with_case(&case),
            of_exercise => {
                self.change_exercise(draft.exercise.get_or_insert_default(), of_exercise)
            }
        }
        draft
    }

    fn as_exercise(&self, outputs: Vec<String>) -> Scenario {
        let mut scenario = self.running().clone();
        if scenario.kernel.is_none() && scenario.launches.is_empty() {
            scenario.kernel = self.proposed.as_ref().and_then(|run| run.kernel.clone());
        }
        let cases = vec![Case {
            name: "Input 1".into(),
            ..Case::of(&scenario)
        }];
        scenario.exercise = Some(Exercise {
            cases,
            budget: None,
            reference: scenario.source.clone(),
            outputs,
        });
        scenario.expect = None;
        scenario
    }

    fn change_exercise(&self, exercise: &mut Exercise, setting: Setting) {
        let cases = &mut exercise.cases;
        match setting {
            Setting::AddCase => cases.push(Case {
                name: format!("Input {}", cases.len() + 1),
                ..Case::of(self.running())
            }),
            Setting::RemoveCase(index) if index < cases.len() => {
                cases.remove(index);
            }
            Setting::NameCase(index, name) if index < cases.len() => cases[index].name = name,
            Setting::ToggleCasePrivacy(index) if index < cases.len() => {
                cases[index].private ^= true
            }
            Setting::Budget(budget) => exercise.budget = budget,
            Setting::Outputs(outputs) => exercise.outputs = outputs,
            Setting::Reference(source) => exercise.reference = Some(source),
            _ => {}
        }
    }
}
