//! The link as a QR code and as a frame, and the run as pictures, pages and a table.

use super::{Maker, Text, whole_number};
use crate::diagnostic::{Diagnostic, Result, bail};
use crate::export::{self, Choice, Theme, csv, print, qr};
use crate::figure::Panel;
use crate::figure::markup::tag;
use crate::ui::prelude::*;
use crate::ui::{files, present};

/// How many steps are offered for printing at first.
const FIRST_PAGES: u64 = 12;

fn code() -> View {
    live(
        || match public_link().and_then(|fragment| qr::svg(&(browser::site() + &fragment))) {
            Ok(svg) => View::from(svg).class("qr"),
            Err(error) => el("p.banner.warning").child(el("span").child(explained(&error))),
        },
    )
}

/// The fragment, if a room or a course page may have it.
fn public_link() -> Result<String> {
    app().track_link();
    let link = untrack(|| app().link());
    if link.is_private() {
        bail!(None, "this link holds your reference kernel or private inputs"; "under Author, copy the students' link, and share that");
    }
    link.encode()
}

pub fn for_room() -> View {
    const LONGEST_TO_TYPE: usize = 120;
    let link = public_link()
        .ok()
        .map(|fragment| browser::site() + &fragment)
        .filter(|link| link.len() <= LONGEST_TO_TYPE);
    list()
        .child(code())
        .maybe(link.map(|link| el("p.address").text(&link)))
}

pub fn share() -> View {
    let (app, maker) = (app(), Maker::default());
    let part = |name: &str, about: &str| {
        el("div")
            .child(el("h3").text(name))
            .child(el("p.hint").text(about))
    };
    let link = part("Link", "It holds everything, and opens at this very step.")
        .child(code())
        .child(
            el("div.actions")
                .child(button("Copy").click(move || app.copy_link(app.link())))
                .child(
                    button("Enlarge")
                        .click(move || app.view.dialog.set(Some(crate::ui::state::Dialog::QrCode))),
                ),
        );
    let about_picture = match untrack(|| app.hides_future()) {
        true => {
            "As it stands at this step. It shows the whole run, so it may answer the open question."
        }
        false => "As it stands at this step.",
    };
    let rest = el("div.stacked")
        .child(
            part("Panels", "What a presentation, a frame and a picture show.")
                .child(present::panel_choice()),
        )
        .child(part("Embed", "A frame for slides and course pages.").child(live(embedding)))
        .child(part("Picture", about_picture).child(pictures(maker)))
        .child(part("Range", "A page or a row for each step of this warp.").child(range(maker)))
        .child(maker.status())
        .child(live(move || {
            el("p.right").role("status", "").text(&app.toast.read())
        }));
    el("div.halves").child(link).child(rest)
}

fn embedding() -> View {
    let app = app();
    let snippet = public_link().map(|fragment| {
        let frame = tag("iframe")
            .set("src", &format!("{}?embed{fragment}", browser::site()))
            .set("title", &format!("Warpscope: {}", app.title()));
        frame
            .set(
                "sandbox",
                "allow-scripts allow-popups allow-popups-to-escape-sandbox",
            )
            .set("width", "100%")
            .set("height", "720")
            .set("style", "border:0")
            .to_string()
    });
    let text = el("input")
        .label("Embed snippet")
        .set("readonly", "")
        .set(".value", snippet.as_deref().unwrap_or_default());
    el("div.actions")
        .child(text)
        .child(button("Copy snippet").click(move || app.copy(snippet.clone(), "Snippet copied")))
}

fn pictures(maker: Maker) -> View {
    let (app, panel) = (app(), Signal::new(None::<Panel>));
    let save = move |is_png: bool| {
        let (link, name) = (
            app.link(),
            format!(
                "{}{}",
                files::stem(app),
                panel
                    .get()
                    .map_or(String::new(), |panel| format!("-{}", panel.name()))
            ),
        );
        let choice = Choice {
            panel: panel.get(),
            step: None,
            theme: if present::is_dark() {
                Theme::Dark
            } else {
                Theme::Light
            },
        };
        let deliver = move |svg: &str| {
            if !is_png {
                return files::download(&format!("{name}.svg"), "image/svg+xml", svg);
            }
            let svg = svg.to_string();
            spawn(async move {
                let refused = Diagnostic::new("the browser could not make a PNG")
                    .hint("save the picture as SVG");
                maker.error.set(
                    files::download_png(&format!("{name}.png"), &svg)
                        .await
                        .map_or(Some(refused), |()| None),
                );
            });
        };
        maker.make(
            Box::pin(async move {
                export::figure(&link, choice)
                    .await
                    .map(|svg| format!("{svg}\n"))
            }),
            Box::new(deliver),
        );
    };
    let choose =
        move |name: &str| panel.set(Panel::VIEWS.into_iter().find(|panel| panel.name() == name));
    let which = live(move || {
        let is_there =
            |panel: &Panel| *panel != Panel::Picture || !app.doc.draft.read().pictures.is_empty();
        let options = Panel::VIEWS
            .into_iter()
            .filter(is_there)
            .map(|panel| option(panel.name(), panel.title()));
        menu("Which picture", panel.get().map_or("", Panel::name), choose)
            .child(option("", "All that is shown"))
            .each(options)
    });
    el("div.actions")
        .child(which)
        .child(button("Save as SVG").click(move || save(false)))
        .child(button("Save as PNG").click(move || save(true)))
}

fn range(maker: Maker) -> View {
    let app = app();
    let (steps, now) = (
        app.of_trace(|trace| trace.end.steps),
        app.of_moment(|moment| moment.step),
    );
    let first = if steps <= FIRST_PAGES || now == steps {
        0
    } else {
        now
    };
    let (from, to) = (
        Signal::new(first),
        Signal::new(steps.min(first + FIRST_PAGES)),
    );
    let pages = move || -> Text {
        let (link, range) = (app.link(), from.get()..=to.get());
        Box::pin(async move { print::steps(&link, range).await })
    };
    let table = move |is_whole: bool| {
        let (link, range, name) = (
            app.link(),
            if is_whole {
                0..=u64::MAX
            } else {
                from.get()..=to.get()
            },
            format!("{}.csv", files::stem(app)),
        );
        maker.make(
            Box::pin(async move { csv::trace(&link, range).await }),
            Box::new(move |text| files::download(&name, "text/csv", text)),
        );
    };
    el("div.actions")
        .child(whole_number("From step", from))
        .child(whole_number("To step", to))
        .child(maker.printing("pages", format!("{}.html", files::stem(app)), pages))
        .child(
            button("CSV")
                .label("Save the range as CSV")
                .click(move || table(false)),
        )
        .child(button("Whole trace as CSV").click(move || table(true)))
}
