//! The editor: a transparent `textarea` over the lexer's colours, so that undo, phones and screen
//! readers work as they do anywhere.

use super::indent;
use crate::cuda::highlight::{self, Style};
use crate::diagnostic::{Lines, Span};
use crate::trace::Stop;
use crate::ui::browser;
use crate::ui::state::{Status, app, change};
use crate::ui::widgets::Scroller;
use leptos::prelude::*;
use std::collections::BTreeMap;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

#[component]
pub fn Editor() -> impl IntoView {
    let app = app();
    let (input, scroller) = (NodeRef::<leptos::html::Textarea>::new(), Scroller::new());
    let source = Memo::new(move |_| app.doc.draft.with(|draft| draft.source().to_string()));
    let (coloured, lines) = (
        Memo::new(move |_| highlight::lines(&source.read())),
        Memo::new(move |_| Lines::new(&source.read())),
    );
    let columns = Memo::new(move |_| {
        source
            .read()
            .lines()
            .map(|line| line.chars().map(|c| if c.is_ascii() && c != '\t' { 1 } else { 4 }).sum::<usize>())
            .max()
            .unwrap_or(0)
    });
    Effect::new(move || {
        let text = source.read().replace("\r\n", "\n");
        input
            .get()
            .filter(|input| input.value() != text)
            .into_iter()
            .for_each(|input| input.set_value(&text));
    });

    // What the run says about the source holds only while the source is the one that ran.
    let is_current = Memo::new(move |_| app.run.status.get() == Status::Current);
    let step = Memo::new(move |_| {
        app.of_moment(|moment| {
            moment
                .event
                .filter(|_| is_current.get())
                .map(|event| moment.trace.job().program.at(event.pc).span)
        })
    });
    let error = Memo::new(move |_| app.run.problem.with(|problem| problem.as_ref()?.span));
    let line_of = move |span: Option<Span>| span.map(|span| lines.read().line_of(span.start));
    let (step_line, error_line) =
        (Memo::new(move |_| line_of(step.get())), Memo::new(move |_| line_of(error.get())));
    let faults = Memo::new(move |_| {
        app.of_trace(|trace| {
            trace
                .outcome
                .journal
                .findings
                .iter()
                .filter(|_| is_current.get())
                .map(|finding| finding.span)
                .collect::<Vec<_>>()
        })
    });
    let busy = Memo::new(move |_| {
        app.of_trace(|trace| {
            let shown = trace.by_line().into_iter().filter(|_| is_current.get() && !app.hides_future());
            shown
                .map(|(line, totals)| (line, totals.busy_percent(trace.job().warp_size)))
                .collect::<BTreeMap<u32, u64>>()
        })
    });
    let is_typing = move || input.get_untracked().is_some_and(|input| browser::has_focus(&input));
    let reveal = move |line: Option<u32>| {
        line.filter(|_| !is_typing()).into_iter().for_each(|line| scroller.reveal(line - 1))
    };
    Effect::new(move || {
        app.view.tab.track();
        reveal(error_line.get().or(step_line.get()));
    });
    Effect::new(move || reveal(app.view.caret_line.get()));

    let marked = move |span: Span, class: &'static str| {
        let (source, line) = (source.read(), lines.read().line_of(span.start));
        let before = source.get(lines.read().start_of(line)? as usize..span.start as usize)?.to_string();
        let text =
            span.text(&source).lines().next().filter(|text| !text.is_empty()).unwrap_or(" ").to_string();
        Some(view! {
            <div class="marks" style:top=Scroller::height(line - 1)>
                {before}
                <span class=class>{text}</span>
            </div>
        })
    };
    let line = move |index: u32| {
        let number = index + 1;
        let runs = move || {
            coloured
                .read()
                .get(index as usize)
                .into_iter()
                .flatten()
                .map(|(style, text)| view! { <span class=class_of(*style)>{text.replace('\r', "")}</span> })
                .collect_view()
        };
        let bar = move || {
            busy.read().get(&number).map(|&busy| {
                let go = move |_| app.cycle_through(Stop::Breakpoint([number].into()));
                view! {
                    <span
                        class="bar"
                        title=format!("{busy}% of lanes were busy on this line. Click to go there.")
                        on:click=go
                    >
                        <i style:width=format!("{busy}%") />
                    </span>
                }
            })
        };
        view! {
            <div
                class="line"
                data-line=number
                style:top=Scroller::height(index)
                class:current=move || step_line.get() == Some(number)
                class:wrong=move || error_line.get() == Some(number)
                class:lit=move || app.view.pointed_line.get() == Some(number)
            >
                <span class="gutter">
                    {bar}
                    <span
                        class="number"
                        class:breakpoint=move || app.view.breakpoints.read().contains(&number)
                        title="Set or clear a breakpoint"
                        on:click=move |_| app.toggle_breakpoint(number)
                    >
                        {number}
                    </span>
                </span>
                <span class="text">{runs}</span>
            </div>
        }
    };
    let note_caret = move || {
        input
            .get_untracked()
            .into_iter()
            .for_each(|input| change(app.view.caret_line, Some(caret_line(&input))))
    };
    let point = move |event: web_sys::PointerEvent| {
        let in_text = || {
            input.get_untracked().map(|input| {
                Scroller::row_at(f64::from(event.client_y()) - input.get_bounding_client_rect().top()) + 1
            })
        };
        change(app.view.pointed_line, in_text().filter(|&line| line <= lines.read_untracked().count()));
    };
    let key = move |event: KeyboardEvent| match (input.get_untracked(), event.key().as_str()) {
        (Some(input), "Escape") => _ = input.blur(),
        (Some(input), "F9") => app.toggle_breakpoint(caret_line(&input)),
        (Some(input), _) => indent_on(&event, &input),
        (None, _) => {}
    };
    view! {
        <div
            class="editor"
            node_ref=scroller.element
            on:scroll=move |_| scroller.scrolled()
            on:pointermove=point
            on:pointerleave=move |_| change(app.view.pointed_line, None)
        >
            <div
                class="sheet"
                style:height=move || Scroller::height(lines.read().count() + 1)
                style=("--columns", move || columns.get().to_string())
            >
                <div aria-hidden="true">
                    <For
                        each=move || scroller.visible(lines.read().count())
                        key=|&index| index
                        children=line
                    />
                    {move || step.get().and_then(|span| marked(span, "now"))}
                    {move || faults.get().into_iter().map(|span| marked(span, "fault")).collect_view()}
                    {move || error.get().and_then(|span| marked(span, "error"))}
                </div>
                <textarea
                    node_ref=input
                    aria-label="Kernel"
                    aria-invalid=move || error.get().is_some().to_string()
                    wrap="off"
                    spellcheck="false"
                    autocapitalize="off"
                    autocomplete="off"
                    on:input=move |event| app.edit_source(event_target_value(&event))
                    on:keydown=key
                    on:keyup=move |_| note_caret()
                    on:click=move |_| note_caret()
                />
            </div>
        </div>
    }
}

fn class_of(style: Style) -> &'static str {
    match style {
        Style::Plain => "",
        Style::Keyword | Style::Directive => "keyword",
        Style::Builtin => "builtin",
        Style::Literal => "literal",
        Style::Comment => "comment",
    }
}

fn selection(input: &HtmlTextAreaElement) -> std::ops::Range<usize> {
    let at = |position: Result<Option<u32>, _>| position.ok().flatten().unwrap_or(0) as usize;
    at(input.selection_start())..at(input.selection_end())
}

fn caret_line(input: &HtmlTextAreaElement) -> u32 {
    input.value().encode_utf16().take(selection(input).start).filter(|&unit| unit == u16::from(b'\n')).count()
        as u32
        + 1
}

fn indent_on(event: &KeyboardEvent, input: &HtmlTextAreaElement) {
    let key = event.key();
    if !["Tab", "Enter", "}"].contains(&key.as_str())
        || event.is_composing()
        || event.meta_key()
        || key != "}" && (event.ctrl_key() || event.alt_key())
    {
        return;
    }
    let source: Vec<u16> = input.value().encode_utf16().collect();
    let Some(edit) = indent::edit_for(&key, event.shift_key(), &source, selection(input)) else { return };
    event.prevent_default();
    let start = edit.range.start as u32;
    let _ = input.set_selection_range(start, edit.range.end as u32);
    browser::edit_command("insertText", &edit.text);
    if edit.selects {
        let _ = input.set_selection_range(start, start + edit.text.encode_utf16().count() as u32);
    }
}
