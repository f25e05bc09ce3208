//! Charts in which one knob is swept, and every point is a run.

use super::Visit;
use super::edits::Edits;
use super::entry::Entry;
use super::formula::{Formula, spelt};
use crate::diagnostic::Result;
use crate::figure::chart::{Chart, ChartKey, Plot, Series, Spot, crossings};
use crate::figure::race::{Score, saving, show_saving};
use crate::scenario::{Scenario, sliced};
use crate::words::{self, grouped};
use std::sync::Arc;

/// What a run gave: its cycles over all warps, and those of its longest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cycles {
    pub all: u64,
    pub longest: u64,
}

impl Cycles {
    /// Nothing unless it runs to its end, with no finding.
    pub async fn of(scenario: &Scenario) -> Option<Self> {
        let outcome = sliced::outcome(scenario.proposed_job().ok()?).await;
        outcome.journal.findings.is_empty().then_some(Self {
            all: outcome.totals.cycles,
            longest: outcome.longest_warp,
        })
    }
}

/// What to run for one point of a chart, when `own` is in the editor. Each kernel has its own
/// edits, but a saving means something only if all count cycles as `own` does.
pub fn scenario_at(point: &Visit, own: &Scenario, edits: &Edits) -> Result<Scenario> {
    let mut scenario = edits.apply_to(&point.scenario()?).scenario;
    scenario.cost = own.cost;
    Ok(scenario)
}

/// Plots what each of the page's rivals saves over the first or, on a page without rivals, the
/// time.
pub struct Sweep {
    /// Stands above the page's charts, and under them.
    pub headline: String,
    pub footnote: String,
    /// A value of the knob to mark, with its label. They may hold formulas.
    pub(super) mark: Option<Entry>,
    pub title: String,
    pub knob: String,
    pub axis: String,
    /// Follows a value of the knob in a sentence.
    pub unit: String,
    pub values: Vec<u32>,
    pub is_logarithmic: bool,
    pub(super) measured: Option<Arc<Measured>>,
    pub claims: Vec<(f64, String)>,
}

/// The cycles or the time that a real GPU took, at some settings of the knobs.
pub(super) struct Measured {
    pub name: String,
    /// What else must hold for any row to count.
    pub condition: Option<Formula>,
    pub knobs: Vec<String>,
    /// Each with a value for each of the `knobs`.
    pub rows: Vec<(Vec<String>, u64)>,
}

impl Visit {
    pub fn chart_key(&self) -> ChartKey {
        let sweep = self.page().sweeps.first();
        ChartKey {
            rivals: self.rivals().iter().map(|rival| rival.1.clone()).collect(),
            gpu: sweep.and_then(|sweep| Some(sweep.measured.as_ref()?.name.clone())),
            has_claims: sweep.is_some_and(|sweep| !sweep.claims.is_empty()),
        }
    }
}

impl Measured {
    pub fn at(&self, visit: &Visit) -> Option<u64> {
        let scope = visit.scope().ok()?;
        if let Some(condition) = &self.condition
            && !scope.holds(condition).ok()?
        {
            return None;
        }
        let setting = Vec::from_iter(self.knobs.iter().map(|id| spelt(&scope.values[id])));
        let row = self.rows.iter().find(|row| row.0 == setting);
        row.map(|row| row.1)
    }
}

impl Sweep {
    fn mark(&self, visit: &Visit) -> Option<(f64, String)> {
        let mark = visit.scope().ok()?.fill(self.mark.as_ref()?).ok()??;
        let at = mark.get("at")?.to_json().as_f64()?;
        Some((at, mark.get("label")?.value().ok()?))
    }

    fn measured_cycles(&self, visit: &Visit) -> Option<u64> {
        self.measured.as_ref()?.at(visit)
    }

    /// Who a series comes from.
    fn source(&self, is_measured: bool) -> &str {
        match &self.measured {
            Some(measured) if is_measured => &measured.name,
            _ => "model",
        }
    }

    /// The page, turned to one point of the chart.
    pub fn point(&self, visit: &Visit, rival: usize, value: u32) -> Result<Visit> {
        visit
            .rivals()
            .get(rival)
            .map_or(Ok(visit.clone()), |rival| visit.as_rival(&rival.0))?
            .turn(&self.knob, &value.to_string())
    }

    /// Each point that [`Self::chart`] asks for, from left to right.
    pub fn points(&self, visit: &Visit) -> Vec<Visit> {
        let at = |&value: &u32| {
            (0..visit.rivals().len().max(1))
                .filter_map(move |rival| self.point(visit, rival, value).ok())
        };
        self.values.iter().flat_map(at).collect()
    }

    /// What each rival saved on the hardware, if that was measured with the page's settings.
    pub fn measured_savings(&self, visit: &Visit) -> Option<Score> {
        let taken = visit
            .rivals()
            .iter()
            .map(|rival| self.measured_cycles(&visit.as_rival(&rival.0).ok()?))
            .collect::<Option<Vec<u64>>>()?;
        let values = taken
            .iter()
            .map(|&own| saving(own, taken[0]).map(show_saving))
            .collect::<Option<Vec<_>>>()?;
        (!values.is_empty()).then(|| Score {
            name: format!("the {}'s saving", self.source(true)),
            values,
            is_stressed: false,
        })
    }

    /// `cycles` is as for [`Self::chart`].
    pub fn plot(&self, visit: &Visit, cycles: &dyn Fn(&Visit) -> Option<Cycles>) -> Plot {
        let chart = self.chart(visit, cycles);
        let ticks = chart.y_ticks();
        let rivals = visit.rivals();
        let stressed = visit.chosen_rival().max(1);
        let mut spots = Vec::new();
        let mut verdicts = Vec::new();
        for series in &chart.series {
            let (label, verb) = rivals
                .get(series.rival)
                .map_or(("The run", "takes"), |rival| (&rival.1, "saves"));
            let source = self.source(series.is_measured);
            for &(x, y) in &series.points {
                let place = grouped(x as u64) + &self.unit;
                spots.push(Spot {
                    at: (chart.x(x), chart.y(y, &ticks)),
                    name: format!("{label}, {source}, at {place}: {verb} {}", chart.show_y(y)),
                    rival: series.rival,
                    is_measured: series.is_measured,
                    value: x as u32,
                });
            }
            if series.rival == stressed {
                verdicts.push(self.verdict(series));
            }
        }
        let others = visit
            .page()
            .sweeps
            .iter()
            .filter(|other| other.knob != self.knob);
        Plot {
            title: self.title.clone(),
            fixed: others
                .map(|other| format!("at {}{}", visit.value_of(&other.knob), other.unit))
                .collect(),
            frame: chart.frame(&self.axis, visit.chosen_rival()),
            spots,
            claims: chart
                .claims
                .iter()
                .map(|(level, label)| format!("{label}: {level}%"))
                .collect(),
            verdict: rivals
                .get(stressed)
                .map(|rival| (rival.1.clone(), verdicts.join(" "))),
        }
    }

    fn verdict(&self, series: &Series) -> String {
        let text = match series.points.first() {
            None if series.is_measured => "nothing was measured with these settings".into(),
            _ if !series.is_measured && series.points.len() < self.values.len() => {
                "not every point is known yet".into()
            }
            Some(&(_, saving)) if series.break_even.is_empty() => {
                format!(
                    "it {} pays in this range",
                    if saving > 0.0 { "always" } else { "never" }
                )
            }
            _ => {
                let values = series.break_even.iter().map(|value| format!("{value:.0}"));
                format!(
                    "it breaks even at about {}{}",
                    words::list(values, "and"),
                    self.unit
                )
            }
        };
        let word = if series.is_measured { "On" } else { "In" };
        format!("{word} the {}, {text}.", self.source(series.is_measured))
    }

    /// `cycles` gives a point's run in the model, once that is known.
    pub fn chart(&self, visit: &Visit, cycles: &dyn Fn(&Visit) -> Option<Cycles>) -> Chart {
        let rivals = visit.rivals();
        let series = |rival: usize, is_measured: bool| {
            let taken = |rival: usize, value: u32| {
                let point = self.point(visit, rival, value).ok()?;
                if is_measured {
                    self.measured_cycles(&point)
                } else {
                    cycles(&point).map(|cycles| cycles.all)
                }
            };
            let pairs: Vec<_> = self
                .values
                .iter()
                .filter_map(|&value| {
                    Some((f64::from(value), taken(rival, value)?, taken(0, value)?))
                })
                .collect();
            // Cycles grow in step with a path's length, as a percentage does not, so these cross exactly.
            let saved: Vec<_> = pairs
                .iter()
                .map(|&(x, own, baseline)| (x, baseline as f64 - own as f64))
                .collect();
            let points = pairs
                .iter()
                .filter_map(|&(x, own, baseline)| Some((x, saving(own, baseline)?)))
                .collect();
            Series {
                rival,
                is_measured,
                points,
                break_even: crossings(&saved),
            }
        };
        let time = |&value: &u32| {
            Some((
                value.into(),
                cycles(&self.point(visit, 0, value).ok()?)?.longest.max(1) as f64,
            ))
        };
        let timed = rivals.is_empty().then(|| Series {
            rival: 0,
            is_measured: false,
            points: self.values.iter().filter_map(time).collect(),
            break_even: Vec::new(),
        });
        Chart {
            shows_time: timed.is_some(),
            mark: self.mark(visit),
            x_values: self.values.iter().copied().map(f64::from).collect(),
            x_is_logarithmic: self.is_logarithmic,
            series: (1..rivals.len())
                .flat_map(|rival| [series(rival, false), series(rival, true)])
                .filter(|series| !series.is_measured || self.measured.is_some())
                .chain(timed)
                .collect(),
            claims: self.claims.clone(),
        }
    }
}
