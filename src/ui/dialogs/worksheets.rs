//! Printing worksheets and their answer key.

use super::{Maker, Text, whole_number};
use crate::export::worksheet;
use crate::ui::prelude::*;

pub fn worksheets() -> View {
    let (maker, seed, variants) = (Maker::default(), Signal::new(1), Signal::new(4));
    let pages = move |is_key: bool| {
        move || -> Text {
            let made = worksheet::worksheets(seed.get() as u32, variants.get() as u32);
            Box::pin(async move {
                made.await
                    .map(|sheets| if is_key { sheets.key } else { sheets.questions })
            })
        }
    };
    let about = "Each variant is one page, with its own branch-cost, filter, partition and line-of-sight exercise. The same seed always gives the same variants, and the answers come from running them.";
    list()
        .child(el("p").text(about))
        .child(
            el("div.actions")
                .child(whole_number("Seed", seed))
                .child(whole_number("Variants", variants)),
        )
        .child(
            el("div.actions")
                .child(maker.printing("worksheets", "worksheets.html".into(), pages(false)))
                .child(maker.printing("answer key", "answer-key.html".into(), pages(true))),
        )
        .child(maker.status())
}
