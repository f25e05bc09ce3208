//! Predict, then run.

use crate::diagnostic::Diagnostic;
use crate::ir::Scalar;
use crate::lessons;
use crate::scenario::typed;
use crate::ui::pace;
use crate::ui::prelude::*;
use crate::ui::state::Prediction;

/// Where the verdict is announced. It takes the focus from a control that goes when it is used.
fn announcer() -> View {
    el("div")
        .set("id", "verdict")
        .role("status", "")
        .set("tabindex", "-1")
}

fn keep_focus() {
    spawn(async {
        pace::drawn().await;
        if browser::focused().as_ref() == document().body().as_deref() {
            // In a presentation, a text box would keep the keys from stepping.
            let form = browser::find("#prediction :is(input, button)")
                .filter(|_| !app().view.presenting.get());
            let _ = form.or(browser::find("#verdict")).map(|next| next.focus());
        }
    });
}

/// The form, and the place where the verdict will be announced.
pub fn asking(input: View, check: impl Fn() + 'static, show: impl Fn() + 'static) -> View {
    let submit = move |event: &Event| {
        event.prevent_default();
        check();
        keep_focus();
    };
    let show = move || {
        show();
        keep_focus();
    };
    let show = button(if app().view.presenting.get() {
        "Reveal"
    } else {
        "Just show me"
    })
    .class("link")
    .click(show);
    let form = el("form")
        .set("id", "prediction")
        .on("submit", submit)
        .child(input)
        .child(el("button.primary").text("Check"))
        .child(show);
    list().child(form).child(announcer())
}

pub fn verdict(is_right: bool, headline: &str, because: &str) -> View {
    let app = app();
    let again = move || {
        app.predict(None);
        keep_focus();
        app.view.filled_in.set(Vec::new());
        match app.doc.lecture.read().current {
            Some(moment) => app.open_moment(moment),
            None => app.go_to_step(app.first_step()),
        }
    };
    let told = el("p")
        .class_if(is_right, "right")
        .child(el("strong").text(headline))
        .text(" ")
        .child(prose(because))
        .text(" ");
    list()
        .child(list())
        .child(announcer().child(told.child(button("Predict again").class("link").click(again))))
}

/// For the open page's or moment's question. `because` follows the answer.
pub fn answering(because: &str) -> View {
    let (app, because, error) = (app(), because.to_string(), Signal::new(None));
    let answer = memo(move || app.answer().map(|answer| answer.value));
    let check = move || {
        let text = browser::find("#prediction input")
            .map(|input| browser::value_of(&input))
            .unwrap_or_default();
        let said =
            lessons::whole(&text).or_else(|| typed::one_number(&text, Scalar::I64).ok()?.as_i64());
        error.set(said.is_none().then(|| {
            Diagnostic::new("your prediction must be one whole number").hint("a guess will do")
        }));
        said.into_iter()
            .for_each(|said| app.reveal(Some(said.into())));
    };
    live(move || {
        let Some(Prediction { said, was }) = app.prediction() else {
            let input = el("input")
                .label("Your prediction")
                .set("inputmode", "numeric")
                .set("autocomplete", "off");
            return asking(input, check, move || app.reveal(None)).child(error_note(&error.read()));
        };
        let (is_right, headline) = match (said, answer.get()) {
            (_, None) => {
                return verdict(false, "The kernel as it stands has no answer to this.", "");
            }
            (Some(said), Some(now)) if now == was && said == now => {
                (true, format!("Right: {now}."))
            }
            (Some(said), Some(now)) if now == was => {
                (false, format!("You said {said}. It is {now}."))
            }
            (_, Some(now)) if now == was => (false, format!("It is {now}.")),
            (_, Some(now)) => (false, format!("With your changes, it is {now}.")),
        };
        let caveat = if app.page_asks() && app.has_edits() {
            "For the lesson without your edits: "
        } else {
            ""
        };
        let entrants = app.run.entrants.read();
        let own = entrants
            .iter()
            .find(|entrant| entrant.entry.is_own && app.is_racing() && !app.page_asks());
        let whose = own.map_or(String::new(), |own| {
            format!("That is for {}. ", own.entry.label)
        });
        verdict(is_right, &headline, &format!("{whose}{caveat}{because}"))
    })
}
