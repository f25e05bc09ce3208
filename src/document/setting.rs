//! Changes to a scenario other than to its text: its launch, its model, its notes and its exercise.

use super::Document;
use crate::diagnostic::FileName;
use crate::machine::{Cost, Scheduler};
use crate::scenario::exercise::{Case, Exercise, Measure};
use crate::scenario::{Launch, Scenario};
use crate::timing::model::Gpu;
use serde_json::Value;

/// A `launch` is an index into the scenario's, or nothing for the scenario's own.
#[derive(Clone, Debug)]
pub enum SettingChange {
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
    /// Whether `main` runs, or a described launch. Each keeps its settings meanwhile.
    Main(bool),
    Arguments(Vec<String>),
    Input(String),
    StepLimit(Option<u64>),
    WarpSize(u32),
    Cost(Option<Cost>),
    Gpu(Gpu),
    Scheduler(Scheduler),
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
        /// Unless the scenario has one.
        tolerance: Option<f64>,
    },
    AddCase,
    RemoveCase(usize),
    NameCase(usize, String),
    ToggleCasePrivacy(usize),
    RunCase(Box<Case>),
    Budget(Option<f64>),
    BudgetIn(Measure),
    Tolerance(Option<f64>),
    Hints(Vec<String>),
    Outputs(Vec<String>),
    Reference(FileName, String),
    /// The starter that a student's file has pushed aside comes back, or gives way for good.
    RestoreStarter,
    ReplaceStarter,
}

impl SettingChange {
    /// It changes what a lesson says or asks, which is not a student's to change.
    fn is_an_authors(&self) -> bool {
        matches!(
            self,
            Self::Title(_)
                | Self::Notes(_)
                | Self::StartExercise { .. }
                | Self::AddCase
                | Self::RemoveCase(_)
                | Self::NameCase(..)
                | Self::ToggleCasePrivacy(_)
                | Self::Budget(_)
                | Self::BudgetIn(_)
                | Self::Tolerance(_)
                | Self::Hints(_)
                | Self::Outputs(_)
                | Self::Reference(..)
        )
    }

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
            | Self::Arguments(_)
            | Self::Input(_)
            | Self::Title(_)
            | Self::Notes(_)
            | Self::Budget(_)
            | Self::Tolerance(_)
            | Self::Hints(_)
            | Self::Outputs(_)
            | Self::Reference(..) => {
                format!("{:?}", std::mem::discriminant(self))
            }
            _ => return None,
        })
    }
}

impl Document {
    pub(super) fn set(&mut self, setting: SettingChange) {
        if self.set_by_knob(&setting) {
            return;
        }
        // An author who looks at one of a check's inputs does not mean it to be the lesson's.
        if self.is_writing() && matches!(setting, SettingChange::RunCase(_)) {
            self.set_work(self.visit.clone(), self.draft_with(setting));
            return self.rerun();
        }
        if matches!(
            setting,
            SettingChange::Scenario(_) | SettingChange::RemoveCase(_)
        ) {
            self.leave();
        }
        self.begin_step(setting.subject());
        let leaves_lesson = setting.is_an_authors();
        let draft = self.draft_with(setting);
        if leaves_lesson {
            self.change_as_own(draft);
        } else {
            self.change(self.visit.clone(), draft);
        }
    }

    /// A lesson's own knob does it if there is one, so that the link stays short.
    fn set_by_knob(&mut self, setting: &SettingChange) -> bool {
        let (id, text) = match setting {
            SettingChange::WarpSize(lanes) => ("lanes", lanes.to_string()),
            SettingChange::Scheduler(scheduler) => ("scheduler", scheduler.name().into()),
            SettingChange::Study { id, text } => (*id, text.clone()),
            _ => return false,
        };
        self.visit.is_some()
            && self.turn_knob(id, &text).is_ok()
            && self.draft_with(setting.clone()) == self.draft
    }

    fn draft_with(&self, setting: SettingChange) -> Scenario {
        let mut draft = self.draft.clone();
        let last_run = self.proposed.as_ref();
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        match setting {
            SettingChange::Argument {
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
            SettingChange::Launch { launch, to } => draft.set_launch(launch, to),
            SettingChange::AddLaunch => {
                draft.add_launch(last_run.map_or(&self.draft, |run| &run.scenario))
            }
            SettingChange::RemoveLaunch(index) => draft.remove_launch(index),
            SettingChange::Define { name, text } if text.trim().is_empty() => {
                draft.defines.retain(|other, _| *other != name)
            }
            SettingChange::Define { name, text } => {
                draft.defines.extend([(name, text.trim().into())])
            }
            SettingChange::Main(runs_main) => draft.set_main(runs_main),
            SettingChange::Arguments(arguments) => draft.argv = arguments,
            SettingChange::Input(text) => draft.stdin = text,
            SettingChange::StepLimit(limit) => draft.step_limit = limit,
            SettingChange::WarpSize(lanes) if lanes == draft.warp_size() => {}
            SettingChange::WarpSize(lanes) => draft.warp_size = Some(lanes),
            SettingChange::Cost(cost) => draft.cost = cost,
            SettingChange::Gpu(gpu) => draft.gpu = (gpu != Gpu::default()).then_some(gpu),
            SettingChange::Scheduler(scheduler) => draft.set_scheduler(scheduler),
            SettingChange::Study { id, text } => {
                draft.study = Some(draft.study.unwrap_or_default().with(id, &text))
            }
            SettingChange::Scenario(scenario) => draft = *scenario,
            SettingChange::Title(title) => draft.title = given(title),
            SettingChange::Notes(notes) => draft.notes = given(notes),
            SettingChange::StartExercise { outputs, tolerance } => {
                draft = self.as_exercise(outputs);
                draft.tolerance = draft.tolerance.or(tolerance);
            }
            SettingChange::Tolerance(tolerance) => draft.tolerance = tolerance,
            SettingChange::RunCase(case) => draft = self.on_case(&case),
            SettingChange::RestoreStarter => {
                draft = draft.with_files(self.draft.starter());
                draft.exercise.get_or_insert_default().starter = None;
            }
            of_exercise => {
                self.change_exercise(draft.exercise.get_or_insert_default(), of_exercise)
            }
        }
        draft
    }

    fn as_exercise(&self, outputs: Vec<String>) -> Scenario {
        let mut scenario = self.running().clone();
        if !scenario.main && scenario.kernel.is_none() && scenario.launches.is_empty() {
            scenario.kernel = self.proposed.as_ref().and_then(|run| run.kernel.clone());
        }
        let cases = vec![Case {
            name: "Input 1".into(),
            ..Case::of(&scenario)
        }];
        scenario.exercise = Some(Exercise {
            cases,
            reference: scenario.source.clone(),
            reference_files: scenario.files.clone(),
            outputs,
            ..Exercise::default()
        });
        scenario.expect = None;
        scenario
    }

    fn change_exercise(&self, exercise: &mut Exercise, setting: SettingChange) {
        let cases = &mut exercise.cases;
        match setting {
            SettingChange::AddCase => {
                let mut names = (cases.len() + 1..).map(|number| format!("Input {number}"));
                let name = names.find(|name| cases.iter().all(|case| case.name != *name));
                cases.push(Case {
                    name: name.unwrap_or_default(),
                    ..Case::of(self.running())
                });
            }
            SettingChange::RemoveCase(index) if index < cases.len() => {
                cases.remove(index);
            }
            SettingChange::NameCase(index, name) if index < cases.len() => cases[index].name = name,
            SettingChange::ToggleCasePrivacy(index) if index < cases.len() => {
                cases[index].private ^= true
            }
            SettingChange::Budget(budget) => exercise.budget = budget,
            SettingChange::BudgetIn(measure) if measure != exercise.budget_in => {
                exercise.budget_in = measure;
                // What a students' copy has stored is in the old unit.
                for case in cases {
                    case.reference_cost = None;
                }
            }
            SettingChange::Hints(hints) => exercise.hints = hints,
            SettingChange::ReplaceStarter => exercise.starter = None,
            SettingChange::Outputs(outputs) => exercise.outputs = outputs,
            SettingChange::Reference(file, text) => match file.path() {
                Some(path) => _ = exercise.reference_files.insert(path.into(), text),
                None => exercise.reference = Some(text),
            },
            _ => {}
        }
    }
}
