//! Charts whose points are runs, beside measurements of real hardware.

use super::following::follow_lesson;
use crate::document::Command;
use crate::figure::chart::{self, Plot, Spot};
use crate::figure::frame::Frame;
use crate::lessons::Visit;
use crate::runner::{Charts, Product, Task};
use crate::ui::browser;
use crate::ui::engine::{TaskState, use_task};
use crate::ui::figure::{Figure, use_measured};
use crate::ui::stores::DocumentStore;
use crate::ui::widgets::{Indexed, Keyed, ProgressBanner, Prose, lasting};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn ChartStage(width: Memo<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let task = use_task();
    let charts = RwSignal::new(Charts::default());
    let start = follow_lesson(task, Task::Sweep, false.into(), move |product| {
        if let Product::Charts(made) = product {
            charts.set(made);
        }
    });
    let chart_key = document.select(|document| {
        document
            .visit
            .as_ref()
            .map(Visit::chart_key)
            .unwrap_or_default()
    });
    let footnote = document.select(|document| {
        document
            .page()
            .and_then(|page| page.sweeps.first())
            .map_or("", |sweep| &sweep.footnote)
            .to_string()
    });
    let key = |(frame, meaning): (Frame, String)| {
        view! {
            <span>
                <Figure frame />
                {meaning}
            </span>
        }
    };
    let plots = Memo::new(move |_| charts.read().plots.clone());
    let is_slow = lasting(move || task.is_working());
    let doing = Signal::derive(move || {
        charts.with(|charts| {
            format!(
                "Running the model: {} of {} runs",
                charts.runs_done, charts.runs
            )
        })
    });
    let share = Signal::derive(move || {
        charts.with(|charts| Some(charts.runs_done as f64 / charts.runs.max(1) as f64))
    });
    view! {
        <div class="charts" class:narrow=move || width.get() < 520.0>
            <Show when=move || !chart_key.read().rivals.is_empty()>
                <div class="legend">
                    {move || chart::legend(&chart_key.read()).into_iter().map(key).collect_view()}
                </div>
            </Show>
            <section class="plots" aria-label="Picture">
                <Indexed items=plots row=|sweep, plot| view! { <OnePlot sweep plot /> } />
            </section>
            <Show when=move || is_slow.get()>
                <ProgressBanner text=doing share cancel=move || task.cancel() />
            </Show>
            <Show when=move || {
                matches!(task.state.get(), TaskState::Cancelled | TaskState::Failed(_))
            }>
                <div class="banner">
                    <p>"Some of the model's points are missing."</p>
                    <button type="button" on:click=move |_| start()>
                        "Run the rest"
                    </button>
                </div>
            </Show>
            <p class="whole-run">
                <Prose text=footnote />
            </p>
        </div>
    }
}

#[component]
fn OnePlot(sweep: usize, plot: Memo<Plot>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let area = NodeRef::<Div>::new();
    let size = use_measured(area);
    let frame = Memo::new(move |_| {
        chart::resized(&plot.read().frame, (size.width.get(), size.height.get()))
    });
    let spot = move |spot: Memo<Spot>| {
        let open = move || {
            let Spot { rival, value, .. } = spot.get();
            document.send(Command::OpenChartPoint {
                sweep,
                rival,
                value,
            });
            // On a phone, the second chart is far below the top of the run that takes its place.
            if let Some(stage) =
                browser::find(".stage").filter(|stage| stage.get_bounding_client_rect().top() < 0.0)
            {
                stage.scroll_into_view();
            }
        };
        let key = move |event: KeyboardEvent| {
            if event.key() == "Enter" {
                open();
            }
        };
        let style = move || {
            let (x, y) = spot.read().at;
            format!(
                "left:{:.2}%;top:{:.2}%",
                100.0 * x / chart::WIDTH,
                100.0 * y / chart::HEIGHT
            )
        };
        let name = move || spot.get().name;
        view! {
            <span
                class="spot"
                role="button"
                tabindex="0"
                aria-label=name
                title=name
                style=style
                on:click=move |_| open()
                on:keydown=key
            ></span>
        }
    };
    let verdict = move || {
        plot.get().verdict.map(|(rival, verdict)| {
            view! {
                <figcaption>
                    <b>{rival}"."</b>
                    " "
                    {verdict}
                </figcaption>
            }
        })
    };
    view! {
        <figure>
            <h2>
                {move || plot.read().title.clone()}" "
                <small>{move || plot.read().fixed.clone()}</small>
            </h2>
            <div
                class="plot"
                role="group"
                aria-label=move || plot.read().title.clone()
                node_ref=area
            >
                <Figure frame dense=true />
                <p class="unseen">{move || plot.read().claims.join(". ")}</p>
                <Keyed
                    items=Memo::new(move |_| plot.read().spots.clone())
                    key=|spot| (spot.rival, spot.is_measured, spot.value)
                    row=spot
                />
            </div>
            {verdict}
        </figure>
    }
}
