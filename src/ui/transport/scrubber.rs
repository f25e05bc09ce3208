//! The whole run from left to right, with the position in it.

use super::phases::Phases;
use crate::figure::frame::{Form, Frame};
use crate::figure::heatmap::Bar;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::runner::{Flag, Move};
use crate::ui::figure::{Figure, use_measured};
use crate::ui::findings::use_way_there;
use crate::ui::stores::RunStore;
use crate::words::grouped;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn Scrubber() -> impl IntoView {
    let run: RunStore = expect_context();
    let track = NodeRef::<Div>::new();
    let size = use_measured(track);
    let last = run.of_scene(|scene| scene.last_position);
    let is_veiled =
        run.of_summary(move |summary| summary.overview.is_none() && !run.is_on_host.get());
    let bars = run.of_summary(|summary| {
        summary
            .overview
            .iter()
            .flat_map(|overview| overview.bars.clone())
            .collect::<Vec<_>>()
    });
    let flags = run.of_summary(|summary| {
        summary
            .overview
            .iter()
            .flat_map(|overview| overview.flags.clone())
            .collect::<Vec<_>>()
    });
    let frame = Memo::new(move |_| bar_chart(&bars.read(), size.width.get(), size.height.get()));
    let share =
        move |position: u64| format!("{:.2}%", 100.0 * position as f64 / last.get().max(1) as f64);
    let said = Memo::new(move |_| {
        let of = if is_veiled.get() {
            String::new()
        } else {
            format!(" of {}", grouped(last.get()))
        };
        format!("step {}{of}", grouped(run.position.get()))
    });
    let phase = run.of_summary(move |summary| {
        let position = run.position.get();
        let phase = summary
            .overview
            .as_ref()?
            .phases
            .iter()
            .find(|phase| position <= phase.last_step)?;
        Some(format!(", {}", phase.full_name()))
    });
    let go_there = use_way_there();
    // A short cut for the pointer. The findings' own buttons do the same for the keyboard.
    let flag = move |Flag {
                         title,
                         warp,
                         tick,
                         step,
                         is_elsewhere,
                     }| {
        view! {
            <span
                class="flag"
                class:elsewhere=is_elsewhere
                title=title
                style:left=share(step)
                on:click=move |_| go_there(warp, tick)
            ></span>
        }
    };
    // The slider's value is cut to its `max`, so that must be set first.
    let slider = NodeRef::<leptos::html::Input>::new();
    Effect::new(move || {
        if let Some(slider) = slider.get() {
            slider.set_max(&last.get().to_string());
            slider.set_value(&run.position.get().to_string());
        }
    });
    let slide = move |event| {
        run.go(Move::To(
            event_target_value(&event).parse::<f64>().unwrap_or(0.0) as u64,
        ))
    };
    view! {
        <div class="scrubber" class:plain=move || bars.read().is_empty()>
            <Phases />
            <div class="track" node_ref=track>
                <Figure frame dense=true />
                <i class="ahead" style:left=move || share(run.position.get())></i>
                <input
                    class="position"
                    type="range"
                    aria-label="Position"
                    min="0"
                    aria-valuetext=move || said.get() + &phase.get().unwrap_or_default()
                    node_ref=slider
                    on:input=slide
                />
                <div aria-hidden="true">
                    {move || flags.get().into_iter().map(flag).collect_view()}
                </div>
            </div>
            <span class="count" aria-hidden="true">
                {said}
            </span>
        </div>
    }
}

/// Each bar is as tall as its stretch of the run is busy.
fn bar_chart(bars: &[Bar], width: f64, height: f64) -> Frame {
    let mut frame = Frame::new(width, height);
    let pitch = width / bars.len().max(1) as f64;
    for (index, bar) in bars.iter().enumerate() {
        let (colour, tall) = match bar.busy_percent {
            Some(busy) => (
                Colour::of_path(bar.letter),
                height * busy.max(8) as f64 / 100.0,
            ),
            None => (Colour::Edge, 3.0),
        };
        frame.add(
            Style::Bar(colour),
            Form::sized_box((pitch * index as f64, height - tall), pitch - 1.0, tall),
        );
    }
    frame
}
