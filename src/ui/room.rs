//! Where a presentation puts the kernel. A projector's screen is often too narrow for both a long
//! kernel and 32 lanes with their values.

use super::storage::BrowserStore;
use super::stores::{DocumentStore, RunStore};
use super::widgets::{Captioned, Choices};
use crate::document::store::Store;
use crate::lessons;
use crate::runner::Stage;
use leptos::prelude::*;
use leptos_use_media_query::use_media_query;

const KEY: &str = "kernel-seat";
/// A kernel with more cannot be read whole from the back of a room.
const MOST_LINES: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum KernelSeat {
    Beside,
    /// Only the lines around this step's, so that the stage has the whole width.
    Above,
    /// The stage needs the whole screen.
    Away,
}

/// `beside`, `above`, or nothing for what suits the page.
#[derive(Clone, Copy)]
struct ChosenSeat(RwSignal<String>);

pub fn provide_kernel_seat() -> Memo<KernelSeat> {
    let chosen = RwSignal::new(BrowserStore.get(KEY).unwrap_or_default());
    provide_context(ChosenSeat(chosen));
    let is_squarish = use_media_query("(aspect-ratio < 1.55)");
    let is_quoted = expect_context::<RunStore>().of_scene(
        |scene| matches!(&scene.stage, Stage::Study(Some(Ok(sheet))) if sheet.has_asides()),
    );
    expect_context::<DocumentStore>().select(move |document| {
        if !document.is_presenting {
            return KernelSeat::Beside;
        }
        let is_long = document.draft.source().lines().nth(MOST_LINES).is_some();
        match (chosen.read().as_str(), document.show) {
            ("beside", _) => KernelSeat::Beside,
            ("above", _) => KernelSeat::Above,
            (_, lessons::Show::Chart | lessons::Show::Speed) => KernelSeat::Away,
            _ if !is_squarish.get() => KernelSeat::Beside,
            (_, lessons::Show::Study) if is_quoted.get() => KernelSeat::Away,
            (_, lessons::Show::Race) if is_long => KernelSeat::Away,
            // With few lanes, a picture needs height more than width.
            (_, lessons::Show::Warp) if is_long && document.draft.warp_size() > 8 => {
                KernelSeat::Above
            }
            _ => KernelSeat::Beside,
        }
    })
}

#[component]
pub fn KernelSeatChoice() -> impl IntoView {
    let ChosenSeat(chosen) = expect_context();
    let choose = move |seat: &str| {
        BrowserStore.set(KEY, seat);
        chosen.set(seat.into());
    };
    view! {
        <Captioned name="The kernel stands">
            <Choices
                label="The kernel stands"
                choices=vec![("", "As fits"), ("beside", "Beside"), ("above", "Above")]
                value=chosen
                choose
                class:wide=true
            />
        </Captioned>
    }
}
