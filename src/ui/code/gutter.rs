//! The bar beside each line: how busy its lanes were, or its share of the estimated time.

use crate::diagnostic::SourceLine;
use crate::figure::cost::LineCost;
use crate::runner::CostState;
use crate::session::RunAction;
use crate::ui::stores::{DocumentStore, RunStore};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Gutter {
    pub has_shares: Memo<bool>,
    /// Each with its percentage.
    pub bars: Memo<Vec<(SourceLine, u64)>>,
    /// The shares of this run are still to come.
    pub is_waiting: Memo<bool>,
    costs: Memo<Vec<LineCost>>,
    run: RunStore,
}

impl Gutter {
    pub fn new() -> Self {
        let run: RunStore = expect_context();
        let has_shares = expect_context::<DocumentStore>().select(|it| it.shows_shares());
        let costs = run.of_cost(move |cost| match &cost.state {
            CostState::Ready(view) if has_shares.get() => view.lines.clone(),
            _ => Vec::new(),
        });
        let bars = run.of_summary(move |summary| match &summary.overview {
            _ if has_shares.get() => {
                Vec::from_iter(costs.read().iter().map(|cost| (cost.line, cost.percent)))
            }
            Some(overview) => overview.busy_lines.clone(),
            None => Vec::new(),
        });
        Self {
            has_shares,
            bars,
            is_waiting: run.of_cost(move |it| has_shares.get() && it.state == CostState::Working),
            costs,
            run,
        }
    }

    pub fn click(self, line: SourceLine) {
        let costs = self.costs.get_untracked();
        let cost = costs.iter().find(|cost| cost.line == line);
        let worst = cost.and_then(|cost| cost.worst);
        self.run.act(RunAction::ToCostly { line, worst });
    }
}
