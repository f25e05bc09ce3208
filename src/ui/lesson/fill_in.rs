//! Write the next row of the picture, then see the run write it.

use super::question::{asking, verdict};
use crate::lessons::FillIn;
use crate::ui::prelude::*;
use crate::words::count;

pub fn answering(fill_in: &'static FillIn) -> View {
    let app = app();
    let clear = move || app.view.filled_in.set(Vec::new());
    live(move || {
        if app.hides_future() {
            let show = move || {
                clear();
                app.reveal(None);
            };
            return asking(list(), move || app.reveal(None), show);
        }
        let typed = app.view.filled_in.read();
        let mistakes = app
            .of_trace(|trace| fill_in.mistakes(trace, &typed))
            .filter(|_| !typed.is_empty());
        let headline = match mistakes.as_deref() {
            None => "The run has filled it in.".into(),
            Some([]) => "Right, in every cell.".into(),
            Some(wrong @ [first, ..]) => {
                format!(
                    "Your row is wrong in {}, first at index {first}.",
                    count(wrong.len() as u64, "cell")
                )
            }
        };
        verdict(
            mistakes.is_some_and(|mistakes| mistakes.is_empty()),
            &headline,
            fill_in.because,
        )
    })
}
