//! Draws one chart.

use crate::figure::chart::{BOTTOM, Chart, HEIGHT, LEFT, RIGHT, Series, TOP, WIDTH};
use crate::lessons::{Show, Sweep, Visit};
use crate::ui::state::app;
use crate::words::{grouped, list};
use leptos::prelude::*;

/// Blue and orange stay the paths' own.
pub fn colour_of(rival: usize) -> &'static str {
    ["together", "p3", "p5", "p2"][rival % 4]
}

pub fn plot(sweep: &'static Sweep, chart: &Chart, visit: &Visit) -> impl IntoView + use<> {
    let (app, ticks, rivals) = (app(), chart.y_ticks(), visit.rivals());
    let y = |value: f64| chart.y(value, &ticks);
    let chosen = rivals
        .iter()
        .position(|rival| visit.as_rival(rival.0).is_ok_and(|rival| rival == *visit))
        .unwrap_or(0);
    let level = |class: &'static str, value: f64| view! { <path class=class d=format!("M{LEFT} {}H{RIGHT}", y(value)) /> };
    let line = |series: &Series| {
        let (rival, source) = (series.rival, if series.is_measured { "H100" } else { "model" });
        let (label, verb) = rivals.get(rival).map_or(("The run", "takes"), |rival| (rival.1, "saves"));
        let opens = if rivals.is_empty() { Show::Warp } else { Show::Race };
        let point = |&(value, saving): &(f64, f64)| {
            let open = move || {
                let opened = app
                    .doc
                    .visit
                    .get_untracked()
                    .map(|visit| app.turn_to(sweep.point(&visit, rival, value as u32)?));
                opened.into_iter().flatten().for_each(|()| app.show(opens));
            };
            let name = format!(
                "{label}, {source}, at {}{}: {verb} {}",
                grouped(value as u64),
                sweep.unit,
                chart.show_y(saving)
            );
            view! {
                <g
                    class="point"
                    role="button"
                    tabindex="0"
                    aria-label=name.clone()
                    transform=format!("translate({} {})", chart.x(value), y(saving))
                    on:click=move |_| open()
                    on:keydown=move |event| _ = (event.key() == "Enter").then(open)
                >
                    <title>{name.clone()}</title>
                    <rect
                        x="-3.75"
                        y="-3.75"
                        width="7.5"
                        height="7.5"
                        rx=if series.is_measured { 0 } else { 4 }
                    />
                </g>
            }
        };
        let corners: Vec<String> = series
            .points
            .iter()
            .map(|&(value, saving)| format!("{},{}", chart.x(value), y(saving)))
            .collect();
        let diamond = |&value: &f64| view! { <path class="even" d=format!("M{} {}l6 6-6 6-6-6z", chart.x(value), y(0.0) - 6.0) /> };
        view! {
            <g
                class=format!("series {}", colour_of(series.rival))
                class:measured=series.is_measured
                class:aside=chosen != 0 && chosen != series.rival
            >
                <polyline points=corners.join(" ") />
                {series.break_even.iter().map(diamond).collect_view()}
                {series.points.iter().map(point).collect_view()}
            </g>
        }
    };
    let verdict = |series: &Series| {
        let (source, places) = (
            if series.is_measured { "On the H100" } else { "In the model" },
            series.break_even.iter().map(|value| format!("{value:.0}")),
        );
        let text = match series.points.first() {
            None if series.is_measured => "nothing was measured with these settings".into(),
            None => "…".into(),
            _ if !series.is_measured && series.points.len() < sweep.values.len() => {
                "not every point is known".into()
            }
            Some(&(_, saving)) if series.break_even.is_empty() => {
                format!("it {} pays in this range", if saving > 0.0 { "always" } else { "never" })
            }
            _ => format!("it breaks even at about {}{}", list(places, "and"), sweep.unit),
        };
        view! { <span>{format!(" {source}, {text}.")}</span> }
    };
    let others = visit.page().sweeps.iter().filter(|other| other.knob != sweep.knob);
    let fixed: String =
        others.map(|other| format!("at {}{}", visit.settings().text(other.knob), other.unit)).collect();
    let stressed = chosen.max(1);
    let mark = chart.mark.clone().map(|(value, label)| {
        view! {
            <path class="claim" d=format!("M{} {TOP}V{BOTTOM}", chart.x(value)) />
            <text x=chart.x(value) - 6.0 y=TOP + 30.0 text-anchor="end">
                {label}
            </text>
        }
    });
    view! {
        <figure>
            <h2>{sweep.title} " " <small>{fixed}</small></h2>
            <svg viewBox=format!("0 0 {WIDTH} {HEIGHT}") role="group" aria-label=sweep.title>
                {ticks
                    .iter()
                    .map(|&tick| {
                        view! {
                            {level(if tick == 0.0 { "zero" } else { "grid" }, tick)}
                            <text x=LEFT - 6.0 y=y(tick) + 4.0 text-anchor="end">
                                {chart.show_y(tick)}
                            </text>
                        }
                    })
                    .collect_view()}
                {chart
                    .x_ticks()
                    .into_iter()
                    .map(|tick| {
                        view! {
                            <text x=chart.x(tick) y=BOTTOM + 16.0 text-anchor="middle">
                                {grouped(tick as u64)}
                            </text>
                        }
                    })
                    .collect_view()}
                <text x=f64::midpoint(LEFT, RIGHT) y=HEIGHT - 6.0 text-anchor="middle">
                    {sweep.axis}
                </text>
                {mark}
                {chart
                    .claims
                    .iter()
                    .zip([-4.0, 12.0])
                    .map(|((value, label), offset)| {
                        view! {
                            {level("claim", *value)}
                            <text x=LEFT + 4.0 y=(y(*value) + offset).max(TOP)>
                                {format!("{label}: {value}%")}
                            </text>
                        }
                    })
                    .collect_view()}
                {chart
                    .series
                    .iter()
                    .filter(|series| series.rival != chosen)
                    .chain(chart.series.iter().filter(|series| series.rival == chosen))
                    .map(line)
                    .collect_view()}
            </svg>
            <figcaption class:hidden=rivals.is_empty()>
                <b>{rivals.get(stressed).map(|rival| rival.1)} "."</b>
                {chart.series.iter().filter(|series| series.rival == stressed).map(verdict).collect_view()}
            </figcaption>
        </figure>
    }
}
