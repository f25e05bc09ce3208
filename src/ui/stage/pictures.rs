//! The pictures that the scenario asks for.

use super::rows::{Section, colour, row};
use crate::figure::Picture;
use crate::figure::queues::Queues;
use crate::ui::browser;
use crate::ui::state::app;
use crate::ui::widgets::explained;
use leptos::prelude::*;

#[component]
pub fn Pictures() -> impl IntoView {
    let app = app();
    let pictures = Memo::new(move |_| app.doc.draft.with(|draft| draft.pictures.clone()));
    let picture = |picture: Picture| match picture {
        Picture::Queues(queues) => view! { <QueuesPicture queues /> },
    };
    move || pictures.get().into_iter().map(picture).collect_view()
}

/// Hands a click on a record to the lesson.
pub fn flip_on_click(app: crate::ui::state::App) -> impl Fn(web_sys::MouseEvent) + Copy {
    move |event| browser::data(&event, "item").into_iter().for_each(|item| app.poke(item, 0))
}

#[component]
fn QueuesPicture(
    /// Where its data is.
    queues: Queues,
) -> impl IntoView {
    let app = app();
    let drawn = Memo::new(move |_| {
        app.of_moment(|moment| {
            Some(queues.draw(moment, if moment.trace.job().warp_size > 8 { 3 } else { 6 }))
        })
    });
    let contents = move || match drawn.get()? {
        Err(error) => Some(view! { <p class="body empty">{explained(&error)}</p> }.into_any()),
        Ok(drawn) => Some(
            view! {
                <p class="caption">{drawn.caption}</p>
                {drawn
                    .winner
                    .map(|(name, letter)| {
                        view! {
                            <p class="winner">
                                {name} " "
                                <b class=format!("busy {}", colour(Some(letter)))>{letter.to_string()}</b>
                            </p>
                        }
                    })}
                <div class="body queues" on:click=flip_on_click(app)>
                    {drawn.rows.into_iter().map(|queued| row(queued, false, None)).collect_view()}
                </div>
            }
            .into_any(),
        ),
    };
    view! {
        <Section name="Queues" id="picture">
            {contents}
        </Section>
    }
}
