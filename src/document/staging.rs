//! What is on the stage, and what leads it: the user's choice, or else the page's.

use super::Document;
use crate::diagnostic::{Result, bail};
use crate::figure::Panel;
use crate::figure::buffers::MOST_STAGED;
use crate::figure::shape::Staged;
use crate::lessons::Show;
use crate::scenario::costing::{Against, CostLook};
use crate::scenario::link::View;

/// The user's choices. They last until something else is opened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staging {
    pub enlarged: Option<Panel>,
    pub memory: Option<Vec<Staged>>,
    /// See [`View::picks_study`].
    pub picks_study: bool,
    pub cost: CostLook,
}

#[derive(Clone, Debug)]
pub enum CostChoice {
    Shown(bool),
    Against(Option<Against>),
    Shares(bool),
}

impl Staging {
    pub(super) fn of(view: &View) -> Self {
        Self {
            enlarged: view.leading(),
            memory: view.memory.clone(),
            picks_study: view.picks_study,
            cost: view.estimate.clone(),
        }
    }
}

impl Document {
    pub fn lead(&self) -> Option<Panel> {
        self.staging.enlarged.or(self.page().map(|page| page.lead))
    }

    /// The buffers on the stage. Nothing if neither the user nor the page has named any.
    fn staged(&self) -> Option<Vec<Staged>> {
        let of_page = || Some(self.page()?.memory.clone()).filter(|staged| !staged.is_empty());
        self.staging.memory.clone().or_else(of_page)
    }

    /// A memory that leads with no buffer named shows the `usual` ones.
    pub fn staged_or(&self, usual: &[Staged]) -> Vec<Staged> {
        match self.staged() {
            Some(named) => named,
            None if self.lead() == Some(Panel::Memory) => usual.to_vec(),
            None => Vec::new(),
        }
    }

    pub(super) fn enlarge(&mut self, panel: Panel) {
        if panel == Panel::Memory {
            self.staging.memory.take_if(|buffers| buffers.is_empty());
        }
        if matches!(panel, Panel::Cost | Panel::Access) {
            self.show = Show::Warp;
        }
        let usual = self.page().map(|page| page.lead);
        self.staging.enlarged = (Some(panel) != usual).then_some(panel);
    }

    /// A buffer that is new on the stage makes the memory lead it.
    pub(super) fn stage(&mut self, buffers: Vec<Staged>) -> Result<()> {
        if buffers.len() > MOST_STAGED {
            bail!(None, "the stage has room for {MOST_STAGED} buffers"; "take one off first");
        }
        if buffers.len() > self.staged().unwrap_or_default().len() {
            self.show = Show::Warp;
            self.enlarge(Panel::Memory);
        } else if buffers.is_empty() {
            self.staging
                .enlarged
                .take_if(|panel| *panel == Panel::Memory);
        }
        self.staging.memory = Some(buffers);
        Ok(())
    }

    /// A chart or an analysis has the stage to itself.
    pub fn shows_cost(&self) -> bool {
        matches!(self.show, Show::Warp | Show::Race) && self.wants_cost()
    }

    fn wants_cost(&self) -> bool {
        let of_page = self.page().map(|page| page.shows_cost);
        let cost = &self.staging.cost;
        cost.is_shown(self.lead(), of_page, &self.draft)
    }

    /// Whether the editor's gutter has each line's share of the time.
    pub fn shows_shares(&self) -> bool {
        let is_usual = matches!(self.lead(), Some(Panel::Cost | Panel::Access));
        let shares = self.staging.cost.shares;
        shares.unwrap_or(is_usual && self.shows_cost())
    }

    pub(super) fn choose_cost(&mut self, choice: CostChoice) {
        match choice {
            CostChoice::Shown(is_shown) => {
                if !is_shown && self.lead() == Some(Panel::Cost) {
                    let usual = self.page().map(|page| page.lead);
                    self.enlarge(
                        usual
                            .filter(|it| *it != Panel::Cost)
                            .unwrap_or(Panel::Picture),
                    );
                }
                self.staging.cost.shares.take_if(|_| !is_shown);
                self.staging.cost.shown = None;
                self.staging.cost.shown = (self.wants_cost() != is_shown).then_some(is_shown);
                if is_shown && !self.shows_cost() {
                    self.choose_show(Show::Warp);
                }
            }
            CostChoice::Against(against) => self.staging.cost.against = against,
            CostChoice::Shares(are_shown) => self.staging.cost.shares = Some(are_shown),
        }
    }

    pub(super) fn choose_show(&mut self, show: Show) {
        let is_taught = self.page().is_some_and(|page| page.opens_on == Show::Study);
        self.staging.picks_study = show == Show::Study && !is_taught;
        self.show = show;
    }
}
