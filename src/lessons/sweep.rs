//! Charts in which one knob is swept, and every point is a run.

use super::edits::Edits;
use super::{Settings, Visit};
use crate::diagnostic::Result;
use crate::figure::chart::{Chart, Plot, Series, Spot, crossings};
use crate::figure::race::{Score, saving, show_saving};
use crate::scenario::{Scenario, sliced};
use crate::words::{self, grouped};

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

/// Plots what each of the page's rivals saves over the first or, on a page without rivals, the time.
pub struct Sweep {
    /// Stands above the page's charts, and under them.
    pub headline: &'static str,
    pub footnote: &'static str,
    /// A value of the knob to mark, with its label.
    pub mark: fn(&Settings) -> Option<(f64, String)>,
    pub title: &'static str,
    pub knob: &'static str,
    pub axis: &'static str,
    /// Follows a value of the knob in a sentence.
    pub unit: &'static str,
    pub values: &'static [u32],
    pub is_logarithmic: bool,
    /// The cycles that real hardware took with these settings, if it was measured there.
    pub measured: fn(&Settings) -> Option<u64>,
    pub claims: &'static [(f64, &'static str)],
}

impl Sweep {
    pub(super) const PLAIN: Sweep = Sweep {
        headline: "",
        footnote: "",
        mark: |_| None,
        title: "",
        knob: "",
        axis: "",
        unit: "",
        values: &[],
        is_logarithmic: false,
        measured: |_| None,
        claims: &[],
    };

    /// The page, turned to one point of the chart.
    pub fn point(&self, visit: &Visit, rival: usize, value: u32) -> Result<Visit> {
        visit
            .rivals()
            .get(rival)
            .map_or(Ok(visit.clone()), |rival| visit.as_rival(rival.0))?
            .turn(self.knob, &value.to_string())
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
            .map(|rival| (self.measured)(&visit.as_rival(rival.0).ok()?.settings()))
            .collect::<Option<Vec<u64>>>()?;
        let values = taken
            .iter()
            .map(|&own| saving(own, taken[0]).map(show_saving))
            .collect::<Option<Vec<_>>>()?;
        (!values.is_empty()).then(|| Score {
            name: "the H100's saving".into(),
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
                .map_or(("The run", "takes"), |rival| (rival.1, "saves"));
            let source = if series.is_measured { "H100" } else { "model" };
            for &(x, y) in &series.points {
                let place = grouped(x as u64) + self.unit;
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
        let settings = visit.settings();
        let others = visit
            .page()
            .sweeps
            .iter()
            .filter(|other| other.knob != self.knob);
        Plot {
            title: self.title.into(),
            fixed: others
                .map(|other| format!("at {}{}", settings.text(other.knob), other.unit))
                .collect(),
            frame: chart.frame(self.axis, visit.chosen_rival()),
            spots,
            claims: chart
                .claims
                .iter()
                .map(|(level, label)| format!("{label}: {level}%"))
                .collect(),
            verdict: rivals
                .get(stressed)
                .map(|rival| (rival.1.into(), verdicts.join(" "))),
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
        let source = if series.is_measured {
            "On the H100"
        } else {
            "In the model"
        };
        format!("{source}, {text}.")
    }

    /// `cycles` gives a point's run in the model, once that is known.
    pub fn chart(&self, visit: &Visit, cycles: &dyn Fn(&Visit) -> Option<Cycles>) -> Chart {
        let rivals = visit.rivals();
        let series = |rival: usize, is_measured: bool| {
            let taken = |rival: usize, value: u32| {
                let point = self.point(visit, rival, value).ok()?;
                if is_measured {
                    (self.measured)(&point.settings())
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
            mark: (self.mark)(&visit.settings()),
            x_values: self.values.iter().copied().map(f64::from).collect(),
            x_is_logarithmic: self.is_logarithmic,
            series: (1..rivals.len())
                .flat_map(|rival| [series(rival, false), series(rival, true)])
                .chain(timed)
                .collect(),
            claims: self
                .claims
                .iter()
                .map(|&(level, label)| (level, label.into()))
                .collect(),
        }
    }
}
