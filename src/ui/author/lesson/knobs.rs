//! The lesson's knobs.

use super::Writer;
use crate::document::{KnobForm, KnobPart, KnobTarget, LessonEdit};
use crate::ui::stores::RunStore;
use crate::ui::widgets::{Captioned, Checkbox, Field, Glyph, Icon, IconButton, Keyed};
use leptos::prelude::*;

#[component]
pub fn Knobs() -> impl IntoView {
    let writer: Writer = expect_context();
    let run: RunStore = expect_context();
    let knobs = Signal::derive(move || writer.forms.read().knobs.clone());
    let targets = writer.document.select(move |document| {
        let mut inputs = Vec::new();
        if let Some(setup) = &*run.setup.read() {
            let launches = setup.launches.iter();
            inputs.extend(launches.flat_map(|kernel| kernel.parameters.clone()));
            inputs.extend(setup.symbols.iter().map(|symbol| symbol.0.clone()));
        }
        document.knob_targets(&inputs)
    });
    let offer = move |target: KnobTarget| {
        let name = target.name().to_string();
        let label = format!("Make a knob of {name}");
        let add = move |_| writer.edit(LessonEdit::AddKnob(target.clone()));
        view! {
            <button type="button" aria-label=label on:click=add>
                <Icon glyph=Glyph::Plus />
                <code>{name}</code>
            </button>
        }
    };
    view! {
        <h2 class="eyebrow">"Make a knob of"</h2>
        <div class="choices targets">
            {move || targets.get().into_iter().map(offer).collect_view()}
        </div>
        <p class="hint">"Each " <code>"#define"</code> " and each argument can be one."</p>
        <Keyed items=knobs key=|knob| knob.id.clone() row=|knob| view! { <Knob knob /> } />
    }
}

#[component]
fn Knob(knob: Memo<KnobForm>) -> impl IntoView {
    let writer: Writer = expect_context();
    let id = move || knob.get_untracked().id;
    let is_shown = Signal::derive(move || knob.read().is_shown);
    let fields = Signal::derive(move || knob.get().fields);
    let field = move |field: Memo<(KnobPart, String)>| {
        let part = field.get_untracked().0;
        let is_list = part == KnobPart::Values;
        view! {
            <Captioned name=part.caption().to_string() class:broad=is_list>
                <Field
                    label=format!("{} of {}", part.caption(), id())
                    value=Signal::derive(move || field.get().1)
                    commit=move |text| writer.try_edit(LessonEdit::SetKnob(id(), part, text))
                    long=is_list
                    words=part == KnobPart::Label
                />
            </Captioned>
        }
    };
    view! {
        <div class="knob-form" role="group" aria-label=format!("Knob {}", id())>
            <div class="broad head">
                <code>{move || knob.get().subject}</code>
                <Checkbox
                    text="On this page"
                    is_on=is_shown
                    on:click=move |_| writer.edit(LessonEdit::ShowKnob(id(), !is_shown.get()))
                />
                <Show when=move || !fields.read().is_empty()>
                    <IconButton
                        label=format!("Remove the knob {}", id())
                        glyph=Glyph::Close
                        quiet=true
                        on:click=move |_| writer.edit(LessonEdit::RemoveKnob(id()))
                    />
                </Show>
            </div>
            <Keyed items=fields key=|field| field.0 row=field />
        </div>
    }
}
