//! The pictures that the scenario asks for.

use super::drawing::Canvas;
use super::rows::{Section, colour, row};
use crate::figure::drawing::Drawing;
use crate::figure::queues::Queues;
use crate::figure::{Cell, Look, Part, Picture, Row};
use crate::scenario::typed;
use crate::ui::browser;
use crate::ui::state::app;
use crate::ui::widgets::explained;
use crate::words::count;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

#[component]
pub fn Pictures() -> impl IntoView {
    let app = app();
    let pictures = Memo::new(move |_| app.doc.draft.with(|draft| draft.pictures.clone()));
    let shown = move || {
        let (queues, parts): (Vec<_>, Vec<_>) =
            pictures.get().into_iter().partition(|picture| matches!(picture, Picture::Queues(_)));
        let queues = queues
            .into_iter()
            .filter_map(|picture| if let Picture::Queues(queues) = picture { Some(queues) } else { None });
        view! {
            {queues.map(|queues| view! { <QueuesPicture queues /> }).collect_view()}
            {(!parts.is_empty()).then(|| view! { <Parts pictures=parts /> })}
        }
    };
    view! { <div class="pictures">{shown}</div> }
}

#[component]
fn Parts(
    /// From the top down.
    pictures: Vec<Picture>,
) -> impl IntoView {
    let app = app();
    let has_rows = pictures.iter().any(|picture| matches!(picture, Picture::Array(_)));
    let caption = move || {
        app.of_moment(|moment| {
            let (first, ends) = (moment.warp().first_thread, &moment.trace.history.phase_ends);
            let phases =
                format!("{} done", count(ends.partition_point(|&end| end <= moment.step) as u64, "phase"));
            match moment.trace.by_warp.len() {
                _ if !has_rows => phases,
                1 => phases,
                _ => format!("{phases}; the rows show this warp's elements, from index {first}"),
            }
        })
    };
    view! {
        <Section name="Picture" id="picture">
            <p class="caption">{caption}</p>
            <p class="legend" class:hidden=!has_rows>
                <span>
                    <i class="fresh" />
                    "just written"
                </span>
                <span>
                    <i class="absent" />
                    "not yet"
                </span>
            </p>
            <div class="body">
                {pictures.into_iter().map(|picture| view! { <OnePart picture /> }).collect_view()}
            </div>
        </Section>
    }
}

#[component]
fn OnePart(
    /// What to draw, and where its data is.
    picture: Picture,
) -> impl IntoView {
    let app = app();
    let (is_array, buffer) =
        (matches!(picture, Picture::Array(_)), picture.buffers().first().map(|name| name.to_string()));
    let part = Memo::new(move |_| app.of_moment(|moment| picture.draw(moment, app.hides_future())));
    let drawing = Memo::new(move |_| {
        if let Some(Ok(Part::Drawing(drawing))) = part.get() { drawing } else { Drawing::default() }
    });
    let is_drawing = Memo::new(move |_| matches!(*part.read(), Some(Ok(Part::Drawing(_)))));
    let fill_in = move || {
        app.doc
            .visit
            .with(|visit| visit.as_ref()?.page().fill_in.as_ref())
            .filter(|fill_in| is_array && Some(fill_in.buffer) == buffer.as_deref())
    };
    let fill_in = StoredValue::new(fill_in);
    let asked = Memo::new(move |_| {
        fill_in.with_value(|fill_in| fill_in()).map(|fill_in| (fill_in.buffer, app.hides_future()))
    });
    let answer = move || {
        let typed = app.view.filled_in.get();
        let mistakes =
            app.of_trace(|trace| fill_in.with_value(|fill_in| fill_in())?.mistakes(trace, &typed))?;
        let cell = |(index, text): (usize, &String)| {
            Cell::new(if mistakes.contains(&index) { Look::Wrong } else { Look::Bare }, None, text.clone())
        };
        let cells = typed.iter().enumerate().map(cell).collect();
        (!typed.is_empty() && !mistakes.is_empty())
            .then(|| row(Row { label: "your answer".into(), cells, ..Row::default() }, false, None))
    };
    let plain = move || match part.get()? {
        Ok(Part::Row(drawn)) => Some(row(drawn, false, None).into_any()),
        Ok(Part::Drawing(_)) => None,
        Err(error) => Some(view! { <p class="empty">{explained(&error)}</p> }.into_any()),
    };
    move || match asked.get() {
        _ if is_drawing.get() => view! { <Canvas drawing /> }.into_any(),
        Some((buffer, true)) => view! {
            <Blanks
                buffer
                note=Signal::derive(move || {
                    if let Some(Ok(Part::Row(row))) = part.get() { row.note } else { String::new() }
                })
            />
        }
        .into_any(),
        Some((_, false)) => view! {
            {plain}
            {answer}
        }
        .into_any(),
        None => plain.into_any(),
    }
}

/// A row for the student to write. Enter in any cell checks it.
#[component]
fn Blanks(
    /// Its name.
    buffer: &'static str,
    /// What it means.
    note: Signal<String>,
) -> impl IntoView {
    let app = app();
    let count = Memo::new(move |_| {
        app.of_trace(|trace| app.open_fill_in()?.answers(trace, trace.job().warp_size))
            .map_or(0, |answers| answers.len())
    });
    let blank = move |index: usize| {
        // A separator moves on to the next cell, so that a whole row can be typed or pasted into one.
        let typed = move |event: web_sys::Event| {
            let text = event_target_value(&event);
            let items: Vec<&str> = typed::items(&text).map(|(item, _)| item).collect();
            app.view.filled_in.update(|cells| {
                cells.resize(count.get_untracked().max(index + 1), String::new());
                cells[index].clear();
                cells[index..].iter_mut().zip(&items).for_each(|(cell, item)| *cell = item.to_string());
            });
            event_target::<web_sys::HtmlInputElement>(&event).set_value(items.first().unwrap_or(&""));
            let ahead =
                (items.len() + usize::from(!text.ends_with(items.last().unwrap_or(&"")))).saturating_sub(1);
            let next = std::iter::successors(browser::target(&event), web_sys::Element::next_element_sibling)
                .take(ahead + 1)
                .last();
            let _ = next.map(|next| next.unchecked_into::<web_sys::HtmlElement>().focus());
        };
        let value = move || app.view.filled_in.with(|cells| cells.get(index).cloned().unwrap_or_default());
        view! {
            <input
                form="fill-in"
                aria-label=format!("{buffer}[{index}]")
                autocomplete="off"
                prop:value=value
                on:input=typed
            />
        }
    };
    view! {
        <div class="row blanks current">
            <span class="label">{buffer}</span>
            <div class="cells">
                <For each=move || 0..count.get() key=|&index| index children=blank />
            </div>
            <span class="note">
                {move || Some(note.get()).filter(|note| !note.is_empty()).unwrap_or("your turn".into())}
            </span>
        </div>
    }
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
