//! The editor: a transparent `textarea` over the lexer's colours, so that undo, phones and screen
//! readers work as they do anywhere.

use super::indent;
use crate::cuda::highlight::{self, Style};
use crate::diagnostic::{Lines, Span};
use crate::trace::Stop;
use crate::ui::findings;
use crate::ui::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

/// The source, and what follows from it alone.
#[derive(PartialEq)]
struct Text {
    source: String,
    lines: Lines,
    coloured: Vec<Vec<(Style, String)>>,
    columns: usize,
}

impl Text {
    fn of(source: &str) -> Self {
        let width = |line: &str| {
            line.chars()
                .map(|letter| {
                    if letter.is_ascii() && letter != '\t' {
                        1
                    } else {
                        4
                    }
                })
                .sum()
        };
        Self {
            source: source.into(),
            lines: Lines::new(source),
            coloured: highlight::lines(source),
            columns: source.lines().map(width).max().unwrap_or(0),
        }
    }

    fn line_of(&self, span: Option<Span>) -> Option<u32> {
        span.map(|span| self.lines.line_of(span.start))
    }

    /// Draws on the first line of a span.
    fn mark(&self, span: Span, class: &str) -> Option<View> {
        let line = self.lines.line_of(span.start);
        let before = self
            .source
            .get(self.lines.start_of(line)? as usize..span.start as usize)?;
        let text = span
            .text(&self.source)
            .lines()
            .next()
            .filter(|text| !text.is_empty())
            .unwrap_or(" ");
        Some(
            el("div.marks")
                .set("style", &Scroller::style("top", line - 1))
                .text(before)
                .child(el("span").class(class).text(text)),
        )
    }
}

pub fn editor() -> View {
    let (app, input, scroller) = (app(), Handle::default(), Scroller::new());
    let source = memo(move || app.doc.draft.read().source().to_string());
    let text = memo(move || Text::of(&source.read()));
    // What the run says about the source holds only while the source is the one that ran.
    let step = memo(move || {
        app.of_moment(|moment| {
            moment
                .event
                .filter(|_| app.is_current())
                .map(|event| moment.trace.job().program.at(event.pc).span)
        })
    });
    let error = memo(move || app.run.problem.get()?.span);
    let is_typing = move || input.peek().as_deref() == browser::focused().as_ref();
    let row_of = move |line: Option<u32>| line.filter(|_| !is_typing()).map(|line| line - 1);
    scroller.follow(move || {
        app.view.tab.track();
        row_of(text.read().line_of(error.get().or(step.get())))
    });
    scroller.follow(move || row_of(app.view.caret_line.get()));
    // An error's message takes its room from the editor, perhaps from the line that is being typed.
    scroller.follow(move || {
        let input = error.get().and(input.get()).filter(|_| is_typing())?;
        Some(caret_line(input.unchecked_ref()) - 1)
    });
    // Another page's kernel is not left scrolled to where the last one was.
    let page = memo(move || app.page().map(std::ptr::from_ref));
    scroller.follow(move || {
        page.get()
            .map(|_| text.peek().line_of(*step.peek()).map_or(0, |line| line - 1))
    });
    // A pasted file leaves the caret at its end, and another kernel may be anywhere in it.
    let running = memo(move || {
        let proposal = app.run.proposal.read();
        let program = &Option::as_ref(&proposal)?.program;
        Some((
            program.kernels[0].name.clone(),
            program.at(program.kernels[0].entry).line,
        ))
    });
    let kernel = memo(move || running.get().map(|running| running.0));
    scroller.follow(move || {
        kernel.track();
        Option::as_ref(&running.peek())
            .filter(|_| step.peek().is_none() && app.doc.visit.peek().is_none())?
            .1
            .checked_sub(1)
    });
    let (step_line, error_line) = (
        memo(move || text.read().line_of(step.get())),
        memo(move || text.read().line_of(error.get())),
    );
    let busy = memo(move || {
        app.of_trace(|trace| {
            let shown = trace
                .by_line()
                .into_iter()
                .filter(|_| app.is_current() && !app.hides_future());
            shown
                .map(|(line, totals)| (line, totals.busy_percent(trace.job().warp_size)))
                .collect::<Vec<_>>()
        })
    });
    let lines = move || {
        let (text, busy, states) = (
            text.read(),
            busy.read(),
            [
                (step_line.get(), "current"),
                (error_line.get(), "wrong"),
                (app.view.pointed_line.get(), "lit"),
            ],
        );
        list().each(scroller.visible(text.lines.count()).map(|index| {
            let share = busy
                .binary_search_by_key(&(index + 1), |line| line.0)
                .ok()
                .map(|found| busy[found].1);
            states
                .iter()
                .fold(line(&text, index, share), |line, &(number, class)| {
                    line.class_if(number == Some(index + 1), class)
                })
        }))
    };
    let marks = move || {
        let (faults, gaps) = findings::in_source();
        let spans = step
            .get()
            .map(|span| (span, "now"))
            .into_iter()
            .chain(faults.into_iter().map(|span| (span, "fault")));
        list()
            .each(gaps.into_iter().map(findings::barrier_gap))
            .each(
                spans
                    .chain(error.get().map(|span| (span, "error")))
                    .filter_map(|(span, class)| text.read().mark(span, class)),
            )
    };
    let sheet = live(move || {
        let (text, is_wrong) = (text.read(), error_line.get().is_some());
        el("div.sheet")
            .set(
                "style",
                &format!(
                    "--columns:{};{}",
                    text.columns,
                    Scroller::style("height", text.lines.count() + 1)
                ),
            )
            .child(
                el("div")
                    .state("aria-hidden", true)
                    .child(live(lines))
                    .child(live(marks)),
            )
            .child(
                text_area(&text.source)
                    .state("aria-invalid", is_wrong)
                    .handle(input),
            )
    });
    let point = move |event: &MouseEvent| {
        let line = input.get().map(|input| {
            Scroller::row_at(f64::from(event.client_y()) - input.get_bounding_client_rect().top())
                + 1
        });
        app.view
            .pointed_line
            .change(line.filter(|&line| line <= text.read().lines.count()));
    };
    scroller
        .attach(el("div.editor"))
        .on("pointermove", point)
        .on("pointerleave", move |_: &Event| {
            app.view.pointed_line.change(None)
        })
        .child(sheet)
}

/// `busy` is the percentage of its slots that were.
fn line(text: &Text, index: u32, busy: Option<u64>) -> View {
    let (app, number) = (app(), index + 1);
    let bar = busy.map(|busy| {
        el("span.bar")
            .set(
                "title",
                &format!("{busy}% of lanes were busy on this line. Click to go there."),
            )
            .click(move || app.cycle_through(Stop::Breakpoint([number].into())))
            .child(el("i").set("style", &format!("width:{busy}%")))
    });
    let label = el("span.number")
        .class_if(app.view.breakpoints.read().contains(&number), "breakpoint")
        .set("title", "Set or clear a breakpoint")
        .click(move || app.toggle_breakpoint(number))
        .text(&number.to_string());
    let runs = text.coloured.get(index as usize).into_iter().flatten();
    el("div.line")
        .set("data-line", &number.to_string())
        .set("style", &Scroller::style("top", index))
        .child(el("span.gutter").maybe(bar).child(label))
        .child(el("span.text").each(runs.map(|(style, run)| {
            el("span")
                .class(class_of(*style))
                .text(&run.replace('\r', ""))
        })))
}

fn text_area(source: &str) -> View {
    let (app, input_of) = (app(), |event: &Event| {
        browser::target(event).map(JsCast::unchecked_into::<HtmlTextAreaElement>)
    });
    let note_caret = move |event: &Event| {
        app.view
            .caret_line
            .change(input_of(event).as_ref().map(caret_line))
    };
    let key = move |event: &KeyboardEvent| match (input_of(event), event.key().as_str()) {
        (Some(input), "Escape") => _ = input.blur(),
        (Some(input), "F9") => app.toggle_breakpoint(caret_line(&input)),
        (Some(input), _) => indent_on(event, &input),
        (None, _) => {}
    };
    el("textarea")
        .label("Kernel")
        .set("aria-description", "Tab indents. Escape leaves the editor.")
        .set("wrap", "off")
        .set("spellcheck", "false")
        .set("autocapitalize", "off")
        .set("autocomplete", "off")
        .set(".value", &source.replace("\r\n", "\n"))
        .on("input", move |event: &Event| {
            app.edit_source(browser::value(event))
        })
        .on("keydown", key)
        .on("keyup", note_caret)
        .on("click", note_caret)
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
    input
        .value()
        .encode_utf16()
        .take(selection(input).start)
        .filter(|&unit| unit == u16::from(b'\n'))
        .count() as u32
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
    let Some(edit) = indent::edit_for(&key, event.shift_key(), &source, selection(input)) else {
        return;
    };
    event.prevent_default();
    let start = edit.range.start as u32;
    let _ = input.set_selection_range(start, edit.range.end as u32);
    browser::edit_command("insertText", &edit.text);
    if edit.selects {
        let _ = input.set_selection_range(start, start + edit.text.encode_utf16().count() as u32);
    }
}
