//! What this step did, with the choice of what the stage shows beside it.

use super::cost::CostSwitch;
use crate::document::Command;
use crate::lessons;
use crate::runner::Stage;
use crate::session::RunAction;
use crate::trace::Account;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Choices, Prose};
use leptos::prelude::*;

#[component]
pub fn Headline() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let chart = document.select(|document| Some(document.page()?.sweeps.first()?.headline.clone()));
    let speed = document.select(|document| {
        let visit = document.visit.as_ref()?;
        visit
            .page()
            .speed
            .as_ref()
            .map(|_| lessons::speed::account(visit))
    });
    let saying = |headline: &str, detail: &str| Account {
        headline: headline.into(),
        detail: detail.into(),
        is_free: false,
    };
    let account = run.of_scene(move |scene| match &scene.stage {
        Stage::Warp(views) => views.account.clone(),
        Stage::Race(views) => views.account.clone(),
        Stage::Host(view) => view.account.clone(),
        Stage::Chart => saying(
            &chart.get().unwrap_or_default(),
            "Click a point to open that run.",
        ),
        Stage::Study(Some(Ok(sheet))) => sheet.account(),
        Stage::Study(Some(Err(_))) => Account::default(),
        Stage::Speed { is_veiled: false } => speed.get().unwrap_or_default(),
        Stage::Study(None) | Stage::Speed { is_veiled: true } => saying("Predict first.", ""),
    });
    let has_race = run.of_summary(|summary| !summary.rivals.is_empty());
    let is_program = document.select(|document| document.draft.main);
    let has_no_choice = Memo::new(move |_| {
        let is_whole = run.is_on_host.get() || is_program.get() && run.scene.read().is_none();
        is_whole && speed.read().is_none()
    });
    let choices = Memo::new(move |_| {
        let side_by_side = speed
            .read()
            .as_ref()
            .map(|_| (lessons::Show::Speed.name(), "Side by side"));
        if let (true, Some(side_by_side)) = (is_program.get(), side_by_side) {
            return vec![(lessons::Show::Warp.name(), "Program"), side_by_side];
        }
        let mut choices = vec![(lessons::Show::Warp.name(), "One warp")];
        choices.extend(side_by_side);
        choices.extend(
            has_race
                .get()
                .then_some((lessons::Show::Race.name(), "Race")),
        );
        choices.extend(chart.get().map(|_| (lessons::Show::Chart.name(), "Chart")));
        choices.push((lessons::Show::Study.name(), "Analyse"));
        choices
    });
    let choose = move |name: &str| {
        if let Some(show) = lessons::Show::ALL
            .into_iter()
            .find(|show| show.name() == name)
        {
            document.send(Command::Show(show));
        }
    };
    view! {
        <div class="headline">
            <div class="shows extra" class:hidden=has_no_choice>
                <Choices
                    label="Show"
                    choices
                    value=document.select(|document| document.show.name().to_string())
                    choose
                />
                <CostSwitch />
                <button
                    type="button"
                    class="pin"
                    title="Keep this run, then edit the kernel and compare"
                    on:click=move |_| run.act(RunAction::Pin)
                >
                    "Pin run"
                </button>
            </div>
            <p
                class="account"
                role="status"
                aria-live=move || if run.is_playing.get() { "off" } else { "polite" }
            >
                <strong>
                    <Prose text=Signal::derive(move || account.get().headline) />
                </strong>
                " "
                <Prose text=Signal::derive(move || account.get().detail) />
                " "
                <Show when=move || account.read().is_free>
                    <span class="free">"costs no cycle"</span>
                </Show>
            </p>
        </div>
    }
}
