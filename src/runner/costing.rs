//! Estimating the run's time. That is a run of its own, which gets the time that all else leaves.

use super::request::StageLook;
use super::run::Run;
use super::{News, ProgramRun, Runner};
use crate::diagnostic::{Diagnostic, Result};
use crate::figure::cost::{CostView, LaunchCost};
use crate::scenario::costing::{CostEntry, CostRequest, Profiles};
use crate::scenario::sliced::Sliced;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CostReport {
    pub state: CostState,
    /// Of a whole program.
    pub launches: Vec<LaunchCost>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum CostState {
    /// It is not asked for, or there is no launch on the stage.
    #[default]
    Absent,
    /// A question is open.
    Veiled,
    Working,
    Cancelled,
    Failed(Diagnostic),
    Ready(Box<CostView>),
}

#[derive(Default)]
pub struct Costing {
    /// What `state` is of.
    request: Option<CostRequest>,
    state: CostState,
    work: Option<Sliced<Result<CostView>>>,
    profiles: Rc<Profiles>,
    /// Whoever has cancelled a run does not want it made again behind their back.
    is_cancelled: bool,
    /// As the page has it.
    told: Option<CostReport>,
}

impl Costing {
    /// For a new draft. The last report may be dropped as stale.
    pub fn start_anew(&mut self) {
        *self = Self {
            profiles: self.profiles.clone(),
            ..Self::default()
        };
    }

    pub fn cancel(&mut self) {
        self.is_cancelled = true;
        if self.work.take().is_some() {
            self.state = CostState::Cancelled;
        }
    }

    fn rest(&mut self, state: CostState) {
        self.request = None;
        self.work = None;
        self.state = state;
    }

    fn take_up(&mut self, request: CostRequest) {
        if self.request.as_ref() == Some(&request) {
            return;
        }
        self.rest(CostState::Cancelled);
        self.request = Some(request.clone());
        if !self.is_cancelled {
            let profiles = self.profiles.clone();
            self.work = Some(Sliced::new(async move { request.view(&profiles).await }));
            self.state = CostState::Working;
        }
    }
}

fn request(run: &Run, look: &StageLook, launch: Option<u32>) -> CostRequest {
    let mut entries = Vec::new();
    for entrant in &run.entrants {
        let entry = CostEntry {
            label: entrant.entry.label.clone(),
            scenario: entrant.entry.scenario.clone(),
            job: entrant.trace.outcome.job.clone(),
        };
        let place = if entrant.entry.is_own {
            0
        } else {
            entries.len()
        };
        entries.insert(place, entry);
    }
    CostRequest {
        entries,
        launch: launch.unwrap_or(run.trace().followed.launch),
        against: look.against.clone(),
    }
}

impl Runner {
    /// Comes with each drawing that may be of another run, or of other choices.
    pub(super) fn review_cost(&mut self) {
        let look = &self.look;
        let launch = self.program.as_ref().and_then(ProgramRun::launch);
        match &self.run {
            _ if !look.wants_cost => self.costing.rest(CostState::Absent),
            _ if look.is_veiled => self.costing.rest(CostState::Veiled),
            None => self.costing.rest(CostState::Absent),
            Some(run) => self.costing.take_up(request(run, look, launch)),
        }
        self.tell_cost();
    }

    pub(super) fn tell_cost(&mut self) {
        let is_told = self.look.wants_cost && !self.look.is_veiled;
        let program = self.program.as_ref().filter(|_| is_told);
        let report = CostReport {
            state: self.costing.state.clone(),
            launches: program.map_or(Vec::new(), |program| program.launch_costs.clone()),
        };
        if self.costing.told.replace(report.clone()).as_ref() != Some(&report) {
            self.tell(News::Cost(Box::new(report)));
        }
    }

    /// Works for a moment. False if there was nothing to do.
    pub(super) fn go_on_costing(&mut self) -> bool {
        let Some(work) = &mut self.costing.work else {
            return false;
        };
        if let Some(result) = work.advance() {
            self.costing.work = None;
            self.costing.state = match result {
                Ok(view) => CostState::Ready(Box::new(view)),
                Err(error) => CostState::Failed(error),
            };
            self.tell_cost();
        }
        true
    }
}
