//! The stage while the host is stepped: its calls and variables, and what it asks of the device.

use crate::document::Command;
use crate::figure::Part;
use crate::figure::drawing::Drawing;
use crate::figure::layout::{Columns, picture};
use crate::runner::{CallNote, EventNote, HostView, Stage, Turn, VariableNote};
use crate::ui::figure::{Figure, rems, use_measured};
use crate::ui::stage::ScaleChoice;
use crate::ui::stores::{Appearance, DocumentStore, Pointer, RunStore, change};
use crate::ui::widgets::{Glyph, IconButton, Indexed};
use crate::words::grouped;
use leptos::html::Div;
use leptos::prelude::*;

fn of_host<T>(read: impl Fn(&HostView) -> T + Send + Sync + 'static) -> Memo<T>
where
    T: Default + PartialEq + Send + Sync + 'static,
{
    expect_context::<RunStore>().of_scene(move |scene| match &scene.stage {
        Stage::Host(view) => read(view),
        _ => T::default(),
    })
}

#[component]
pub fn HostStage(width: Memo<f64>) -> impl IntoView {
    let has_no_launch = expect_context::<RunStore>().of_program(|it| it.launch_count == 0);
    view! {
        <div class="warps" class:hidden=has_no_launch>
            <ScaleChoice lead=Signal::stored(None) />
        </div>
        <div class="host" role="region" aria-label="Picture">
            <Streams width />
            <div class="host-lists">
                <Calls />
                <Events />
            </div>
        </div>
    }
}

#[component]
fn Streams(width: Memo<f64>) -> impl IntoView {
    let theme = expect_context::<Appearance>().theme;
    let drawing = of_host(|host| host.streams.clone());
    let body = NodeRef::<Div>::new();
    let room = use_measured(body).height;
    let columns = Memo::new(move |_| Columns::new(width.get(), 32, theme.get().is_projected));
    let parts = Memo::new(move |_| Vec::from_iter(drawing.get().map(Part::Drawing)));
    let extent = Memo::new(move |_| picture::total_extent(&parts.read(), &columns.get()));
    let frame = Memo::new(move |_| {
        let columns = columns.get();
        let parts = parts.read();
        let stretch = picture::stretch(&parts, &columns, room.get());
        let frame = parts.first().map(|it| picture::part(it, &columns, stretch));
        frame.unwrap_or_default()
    });
    let description = move || drawing.read().as_ref().map(Drawing::description);
    view! {
        <Show when=move || drawing.read().is_some()>
            <section
                class="streams"
                aria-label="Streams"
                style=("--least", move || rems(extent.get().0))
                style=("--most", move || rems(extent.get().1))
            >
                <h2 class="eyebrow">"Copies and kernels against time"</h2>
                <div role="img" aria-label=description node_ref=body>
                    <Figure frame />
                </div>
            </section>
        </Show>
    }
}

#[component]
fn Calls() -> impl IntoView {
    let calls = of_host(|host| host.calls.clone());
    view! {
        <section class="calls" aria-label="Call stack">
            <h2 class="eyebrow">"Call stack and variables"</h2>
            <Show when=move || calls.read().is_empty()>
                <p class="hint">
                    "None of the program's functions is running. Step, click an event, "
                    "or set a breakpoint by a click on a line's number and press Run main."
                </p>
            </Show>
            <Indexed items=calls row=|_, call| view! { <OneCall call /> } />
        </section>
    }
}

#[component]
fn OneCall(call: Memo<CallNote>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let pointer: Pointer = expect_context();
    let show_line = move |_| {
        let line = call.read().line;
        document.send(Command::ShowFile(line.file));
        pointer.caret_line.set(Some(line));
    };
    let variable = |_, variable: Memo<VariableNote>| {
        let written_type = move || variable.read().written_type.clone();
        view! {
            <tr class:changed=move || variable.read().has_changed>
                <th scope="row">{move || variable.read().name.clone()}</th>
                <td class="type" title=written_type>
                    {written_type}
                </td>
                <td>{move || variable.read().value.clone()}</td>
            </tr>
        }
    };
    let variables = Signal::derive(move || call.read().variables.clone());
    view! {
        <div class="call">
            <h3
                on:pointerenter=move |_| change(pointer.line, Some(call.read().line))
                on:pointerleave=move |_| change(pointer.line, None)
            >
                <code>{move || call.read().function.clone()}</code>
                <button type="button" class="link" on:click=show_line>
                    {move || format!("line {}", call.read().line)}
                </button>
            </h3>
            <table>
                <tbody>
                    <Indexed items=variables row=variable />
                </tbody>
            </table>
        </div>
    }
}

#[component]
fn Events() -> impl IntoView {
    let run: RunStore = expect_context();
    let events = of_host(|host| host.events.clone());
    let first = of_host(|host| host.first_event);
    let all = of_host(|host| host.event_count);
    let end = Memo::new(move |_| first.get() + events.read().len());
    let range = move || {
        let [from, to, all] = [first.get() + 1, end.get(), all.get()].map(|it| grouped(it as u64));
        format!("{from} to {to} of {all}")
    };
    view! {
        <section class="events" class:hidden=move || all.get() == 0 aria-label="Events">
            <div class="events-head">
                <h2 class="eyebrow">"On the device"</h2>
                <Show when=move || { all.get() > events.read().len() }>
                    <IconButton
                        label="Earlier events"
                        glyph=Glyph::Left
                        quiet=true
                        on:click=move |_| run.turn(Turn::Events { forwards: false })
                    />
                    <small>{range}</small>
                    <IconButton
                        label="Later events"
                        glyph=Glyph::Right
                        quiet=true
                        on:click=move |_| run.turn(Turn::Events { forwards: true })
                    />
                </Show>
            </div>
            <Indexed items=events row=|_, event| view! { <OneEvent event /> } />
        </section>
    }
}

#[component]
fn OneEvent(event: Memo<EventNote>) -> impl IntoView {
    let run: RunStore = expect_context();
    let pointer: Pointer = expect_context();
    view! {
        <button
            type="button"
            class="event"
            class:launches=move || event.read().is_launch
            class:later=move || !event.read().has_happened
            class:found=move || event.read().has_finding
            aria-current=move || event.read().is_current.then_some("step")
            on:click=move |_| run.go(event.get().leads_to.into())
            on:pointerenter=move |_| change(pointer.line, Some(event.read().line))
            on:pointerleave=move |_| change(pointer.line, None)
        >
            <small>{move || format!("line {}", event.read().line)}</small>
            " "
            <b>{move || event.read().label.clone()}</b>
            " "
            <span>{move || event.read().detail.clone()}</span>
        </button>
    }
}
