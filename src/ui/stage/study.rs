//! An analysis of the kernel: its settings, its drawings and its tables.

use crate::document::SettingChange;
use crate::figure::drawing::Drawing;
use crate::figure::frame::SMALL;
use crate::figure::layout::picture::stretched;
use crate::figure::study::{
    Body, Focus, Ink, Line, SETTINGS, Section, Setting, Slider, Study, StudySheet, Table, VIEW,
};
use crate::lessons;
use crate::runner::{Stage, Turn};
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stores::{DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::{Choices, Explained, Indexed, Keyed, Prose};
use leptos::either::Either;
use leptos::html::Div;
use leptos::prelude::*;

/// The least and the most that a row of a drawing's height takes.
const DRAWING_ROW: (f64, f64) = (16.0, 36.0);

#[component]
pub fn StudyStage(width: Memo<f64>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    Effect::new(move || {
        let columns = (width.get() / (0.6 * SMALL)) as u32;
        run.measure(|room| room.study_columns = Some(columns));
    });
    let result = run.of_scene(|scene| match &scene.stage {
        Stage::Study(result) => result.clone(),
        _ => None,
    });
    let sheet = Memo::new(move |_| result.get().and_then(Result::ok).unwrap_or_default());
    let is_drawn = Memo::new(move |_| matches!(*result.read(), Some(Ok(_))));
    let study = use_shown_study();
    // A page that teaches this analysis brings in each setting when it has explained it.
    let settings = document.select(move |document| {
        let is_left_to = |page: &lessons::Page, id: &str| {
            page.shows(id) || page.opens_on == lessons::Show::Study && !document.has_edits()
        };
        let study = study.get();
        let is_offered = |setting: &Setting| {
            is_drawn.get()
                && study.is_affected_by(setting)
                && !document
                    .page()
                    .is_some_and(|page| is_left_to(page, setting.id))
        };
        (0..SETTINGS.len())
            .filter(|&index| is_offered(SETTINGS[index]))
            .collect::<Vec<_>>()
    });
    let blank = move || match result.get() {
        Some(Ok(_)) => None,
        Some(Err(error)) => Some(Either::Left(view! {
            <p class="blank">
                <span>
                    <Explained error />
                </span>
            </p>
        })),
        None => Some(Either::Right(view! {
            <p class="blank">
                "The analysis appears here once you have answered the lesson's question."
            </p>
        })),
    };
    let slider = Memo::new(move |_| sheet.read().slider.clone());
    let groups = Memo::new(move |_| {
        sheet
            .read()
            .sections
            .chunk_by(|_, next| next.is_aside)
            .map(<[_]>::to_vec)
            .collect::<Vec<_>>()
    });
    view! {
        <div class="study" on:pointerleave=move |_| change(pointer.line, None)>
            <div class="toolbar">
                <SettingChoices setting=&VIEW class:analyses=true />
                <div class="dials">
                    <For each=move || settings.get() key=|index| *index let(index)>
                        <Dial setting=SETTINGS[index] />
                    </For>
                    <Keyed
                        items=Signal::derive(move || Vec::from_iter(slider.get()))
                        key=|slider| slider.name.clone()
                        row=|slider| view! { <SheetSlider slider /> }
                    />
                </div>
            </div>
            <section class="sections" aria-label="Picture">
                {blank}
                <Keyed
                    items=groups
                    key=|group| group[0].title.clone()
                    row=move |group| view! { <Group group sheet width /> }
                />
            </section>
            <p class="whole-run">
                <span>
                    <Prose text=Signal::derive(move || sheet.read().rules.clone()) />
                </span>
            </p>
        </div>
    }
}

/// The scenario's settings, with the view that was picked for it if it names none.
fn use_shown_study() -> Memo<Study> {
    let shown = expect_context::<RunStore>().of_scene(|scene| match &scene.stage {
        Stage::Study(Some(Ok(sheet))) => Some(sheet.view),
        _ => None,
    });
    expect_context::<DocumentStore>().select(move |document| {
        let study = document.draft.study.clone().unwrap_or_default();
        match shown.get().filter(|_| !study.names(&VIEW)) {
            Some(view) => study.with(VIEW.id, &VIEW.text(view)),
            None => study,
        }
    })
}

fn use_setting(setting: &'static Setting) -> (Memo<u32>, impl Fn(String) + Copy + Send + Sync) {
    let document: DocumentStore = expect_context();
    let study = use_shown_study();
    let value = Memo::new(move |_| study.read().get(setting));
    (value, move |text| {
        document.set(SettingChange::Study {
            id: setting.id,
            text,
        })
    })
}

#[component]
fn SettingChoices(setting: &'static Setting) -> impl IntoView {
    let (value, set) = use_setting(setting);
    view! {
        <Choices
            label=setting.label
            choices=setting.choices.to_vec()
            value=Signal::derive(move || setting.text(value.get()))
            choose=move |own: &str| set(own.into())
        />
    }
}

#[component]
fn Dial(setting: &'static Setting) -> impl IntoView {
    let (value, set) = use_setting(setting);
    let control = if setting.choices.is_empty() {
        Either::Left(view! {
            <input
                type="range"
                aria-label=setting.label
                min=setting.least
                max=setting.most
                prop:value=value
                on:input=move |event| set(event_target_value(&event))
            />
            <b>{value}</b>
        })
    } else {
        Either::Right(view! { <SettingChoices setting /> })
    };
    view! {
        <span class="setting">
            <span aria-hidden="true">{setting.label}</span>
            {control}
        </span>
    }
}

#[component]
fn SheetSlider(slider: Memo<Slider>) -> impl IntoView {
    let run: RunStore = expect_context();
    let name = slider.get_untracked().name;
    let reading = move || slider.get().reading;
    let slide = move |event| {
        run.turn(Turn::Study(Focus {
            position: event_target_value(&event).parse().ok(),
            ..Focus::default()
        }))
    };
    view! {
        <span class="setting">
            <span aria-hidden="true">{name.clone()}</span>
            <input
                type="range"
                aria-label=name
                aria-valuetext=reading
                min="0"
                max=move || slider.read().most
                prop:value=move || slider.read().value
                on:input=slide
            />
            <b>{reading}</b>
        </span>
    }
}

/// A section, and those that stand beside it.
#[component]
fn Group(group: Memo<Vec<Section>>, sheet: Memo<StudySheet>, width: Memo<f64>) -> impl IntoView {
    let asides = Memo::new(move |_| group.read()[1..].to_vec());
    let has_asides = Memo::new(move |_| !asides.read().is_empty());
    let pick = Memo::new(move |_| sheet.read().pick);
    let one = move |section: Memo<Section>| view! { <OneSection section pick width is_picked_by_pointing=has_asides /> };
    // Spare room goes to the drawings, or else under a list with answers beside it.
    let growth = move || match &group.read()[0].body {
        Body::Drawing(drawing) => drawing.height.to_string(),
        Body::Table(_) if has_asides.get() => "10".into(),
        Body::Table(_) => "0".into(),
    };
    view! {
        <div class="group" class:beside=has_asides style:flex-grow=growth>
            {one(Memo::new(move |_| group.read()[0].clone()))} <div class="answers">
                <Keyed items=asides key=|section| section.title.clone() row=one />
            </div>
        </div>
    }
}

/// With its answer beside it, a line is picked by pointing alone.
#[component]
fn OneSection(
    section: Memo<Section>,
    pick: Memo<Option<u32>>,
    width: Memo<f64>,
    is_picked_by_pointing: Memo<bool>,
) -> impl IntoView {
    let Section { title, body, .. } = section.get_untracked();
    let body = match body {
        Body::Drawing(first) => {
            let drawing = Memo::new(move |_| match &section.read().body {
                Body::Drawing(drawing) => drawing.clone(),
                Body::Table(_) => first.clone(),
            });
            Either::Left(view! { <DrawingView drawing name=title.clone() width /> })
        }
        Body::Table(first) => {
            let table = Memo::new(move |_| match &section.read().body {
                Body::Table(table) => table.clone(),
                Body::Drawing(_) => first.clone(),
            });
            Either::Right(view! {
                <div class="body" tabindex="0">
                    <TableView table name=title.clone() pick is_picked_by_pointing />
                </div>
            })
        }
    };
    view! {
        <section class="view" aria-label=title.clone()>
            <div class="view-head">
                <h2>{title.clone()}</h2>
                <span class="hint">
                    <Prose text=Signal::derive(move || section.read().caption.clone()) />
                </span>
            </div>
            {body}
        </section>
    }
}

#[component]
fn DrawingView(drawing: Memo<Drawing>, name: String, width: Memo<f64>) -> impl IntoView {
    let body = NodeRef::<Div>::new();
    let height = use_measured(body).height;
    let frame = Memo::new(move |_| stretched(&drawing.read(), (width.get(), height.get())));
    view! {
        <div
            class="drawing"
            role="img"
            aria-label=format!("Picture: {name}. The sentence above says what it shows")
            style:min-height=move || rems(drawing.read().height * DRAWING_ROW.0)
            style:max-height=move || rems(drawing.read().height * DRAWING_ROW.1)
            node_ref=body
        >
            <Figure frame />
        </div>
    }
}

#[component]
fn TableView(
    table: Memo<Table>,
    name: String,
    pick: Memo<Option<u32>>,
    is_picked_by_pointing: Memo<bool>,
) -> impl IntoView {
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    let head = Memo::new(move |_| table.read().head.clone());
    let name = StoredValue::new(name);
    let row = move |_, line: Memo<Line>| {
        let own = Memo::new(move |_| line.read().pick);
        let is_picked = move || own.get().is_some() && own.get() == pick.get();
        let choose = move || {
            if own.get().is_some() && !is_picked() {
                run.turn(Turn::Study(Focus {
                    pick: own.get(),
                    ..Focus::default()
                }));
            }
        };
        let enter = move |_| {
            change(pointer.line, line.read().source_line);
            if is_picked_by_pointing.get() {
                choose();
            }
        };
        let words = move || {
            line.read()
                .cells
                .iter()
                .flatten()
                .map(|part| part.1.replace('`', ""))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let weight = move || -> &'static str { line.read().weight.into() };
        let cell = move |column: usize, text: Memo<Vec<(Ink, String)>>| {
            // The last cell spans the columns that are left.
            let span = move || {
                if column + 1 == line.read().cells.len() {
                    head.read().len().saturating_sub(column).max(1)
                } else {
                    1
                }
            };
            let radio = move || {
                (column == 0 && own.get().is_some()).then(|| {
                    view! {
                        <input
                            type="radio"
                            name=name.get_value()
                            aria-label=words
                            prop:checked=is_picked
                            on:change=move |_| choose()
                        />
                    }
                })
            };
            view! { <td colspan=span>{radio}{move || text.get().into_iter().map(inked).collect_view()}</td> }
        };
        view! {
            <tr
                class=weight
                aria-current=move || is_picked().then_some("true")
                data-pickable=move || own.get().is_some()
                on:pointerenter=enter
                on:click=move |_| choose()
            >
                <Indexed items=Signal::derive(move || line.read().cells.clone()) row=cell />
            </tr>
        }
    };
    view! {
        <table>
            <thead>
                <tr>
                    {move || {
                        head.get().into_iter().map(|name| view! { <th>{name}</th> }).collect_view()
                    }}
                </tr>
            </thead>
            <tbody>
                <Indexed items=Memo::new(move |_| table.read().lines.clone()) row />
            </tbody>
        </table>
    }
}

fn inked((ink, text): (Ink, String)) -> impl IntoView {
    match ink {
        Ink::Prose => Either::Left(view! { <Prose text /> }),
        other => Either::Right(
            view! { <span class=format!("ink-{}", <&str>::from(other))>{text}</span> },
        ),
    }
}
