//! Choosing whether there is an estimate, for which GPU, and what it is compared with.

use crate::document::{Command, CostChoice, SettingChange};
use crate::figure::Panel;
use crate::figure::cost::{CostView, provenance};
use crate::scenario::costing::Against;
use crate::session::RunAction;
use crate::timing::model::Gpu;
use crate::ui::stores::{DocumentStore, RunStore};
use crate::ui::widgets::{Checkbox, Menu};
use leptos::prelude::*;

/// No kernel can have these names.
const NOTHING: &str = "";
const PIN: &str = "(pin)";

#[component]
pub fn CostSwitch() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_on = document.select(|document| document.shows_cost());
    view! {
        <button
            type="button"
            title="Estimate the time on a GPU"
            aria-pressed=move || is_on.get().to_string()
            on:click=move |_| document.send(Command::ChooseCost(CostChoice::Shown(!is_on.get())))
        >
            "Cost"
        </button>
    }
}

#[component]
pub fn GpuChoice() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let option = |&gpu: &Gpu| (gpu.id().to_string(), provenance(gpu));
    let options = Vec::from_iter(Gpu::ALL.iter().map(option));
    let value = document.select(|document| document.draft.gpu().id().to_string());
    let choose =
        move |id: String| document.set(SettingChange::Gpu(Gpu::from_id(&id).unwrap_or_default()));
    view! { <Menu label="GPU" options value choose /> }
}

/// The other launches of a program, or the other kernels of the file.
fn use_others() -> Memo<Vec<(Against, String)>> {
    let run: RunStore = expect_context();
    let launches = run.of_cost(|cost| cost.launches.clone());
    let stepped = run.of_program(|program| program.launch);
    let followed = run.of_summary(|summary| summary.followed.launch);
    Memo::new(move |_| {
        let mut others = Vec::new();
        let mut add_launch = |launch: u32, kernel: &str| {
            if launch != stepped.get().unwrap_or(followed.get()) {
                let name = format!("launch {}, {kernel}", launch + 1);
                others.push((Against::Launch(launch), name));
            }
        };
        for cost in launches.read().iter() {
            add_launch(cost.launch, &cost.kernel);
        }
        let setup = run.setup.get().unwrap_or_default();
        for (launch, kernel) in (0..).zip(&setup.launches) {
            add_launch(launch, &kernel.name);
        }
        if let [own] = &setup.launches[..] {
            for name in setup.kernel_names.iter().filter(|name| **name != own.name) {
                others.push((Against::Kernel(name.clone()), name.clone()));
            }
        }
        others
    })
}

#[component]
pub fn RivalChoice() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let others = use_others();
    let against = document.select(|document| document.staging.cost.against.clone());
    let options = Signal::derive(move || {
        let first = match against.get() {
            Some(_) => "Do not compare",
            None => "Compare…",
        };
        let mut options = vec![(NOTHING.to_string(), first.to_string())];
        let mut others = others.get();
        // What is chosen may be gone, or be the one that is stepped. It can still be taken back.
        if let Some(chosen) = against.get()
            && others.iter().all(|other| other.0 != chosen)
        {
            let name = match &chosen {
                Against::Launch(launch) => format!("launch {}", u64::from(*launch) + 1),
                Against::Kernel(name) => name.clone(),
            };
            others.push((chosen, name));
        }
        for (other, name) in others {
            options.push((other.to_string(), format!("against {name}")));
        }
        options.push((PIN.into(), "Pin this run, to compare after an edit".into()));
        options
    });
    let value = Signal::derive(move || against.get().map_or(String::new(), |it| it.to_string()));
    let choose = move |value: String| match value.as_str() {
        NOTHING => document.send(Command::ChooseCost(CostChoice::Against(None))),
        PIN => {
            document.send(Command::ChooseCost(CostChoice::Against(None)));
            let show = document.peek(|document| document.show);
            run.act(RunAction::PinAndShow(show));
        }
        other => document.send(Command::ChooseCost(CostChoice::Against(Some(other.into())))),
    };
    view! { <Menu label="Compare with" options value choose class:rival=true /> }
}

#[component]
pub fn SharesChoice() -> impl IntoView {
    let document: DocumentStore = expect_context();
    let is_on = document.select(|document| document.shows_shares());
    let toggle = move |_| document.send(Command::ChooseCost(CostChoice::Shares(!is_on.get())));
    view! { <Checkbox text="Shares in the editor" is_on on:click=toggle /> }
}

#[component]
pub fn WayToDetails(estimate: Memo<Option<CostView>>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let mends = |view: &CostView| view.advice.iter().filter(|note| note.saves_time).count();
    let pieces = move || estimate.read().as_ref().map_or(0, mends);
    let text = move || match pieces() {
        0 => "Details".into(),
        pieces => format!("Advice: {pieces}"),
    };
    view! {
        <Show when=move || estimate.read().is_some()>
            <button
                type="button"
                class="link"
                on:click=move |_| document.send(Command::Enlarge(Panel::Cost))
            >
                {text}
            </button>
        </Show>
    }
}
