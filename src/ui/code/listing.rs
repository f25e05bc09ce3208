//! The instructions. Pointing at one lights its line, and a line lights its instructions.

use crate::ir::{Pc, print};
use crate::ui::browser;
use crate::ui::state::{app, change};
use crate::ui::widgets::Scroller;
use leptos::prelude::*;

#[component]
pub fn Listing() -> impl IntoView {
    let (app, scroller) = (app(), Scroller::new());
    let length = Memo::new(move |_| app.of_trace(|trace| trace.job().program.code.len() as u32));
    let current = Memo::new(move |_| app.of_moment(|moment| moment.event.map(|event| event.pc)));
    let lit = Memo::new(move |_| app.view.pointed_line.get().or(app.view.caret_line.get()));
    let is_clicked = StoredValue::new(false);
    Effect::new(move || {
        current
            .get()
            .filter(|_| scroller.element.get().is_some())
            .into_iter()
            .for_each(|pc| scroller.reveal(pc))
    });
    Effect::new(move |before: Option<()>| {
        let line = app.view.caret_line.get().filter(|_| before.is_some() && !is_clicked.get_value());
        let first = untrack(|| {
            app.of_trace(|trace| {
                trace.job().program.code.iter().position(|instruction| Some(instruction.line) == line)
            })
        });
        first.into_iter().for_each(|pc| scroller.reveal(pc as Pc));
        is_clicked.set_value(false);
    });
    let rows = move || {
        app.of_trace(|trace| {
            let program = &trace.job().program;
            let row = |pc: Pc| {
                let ((name, operands), line) = (print::instruction(program, pc), program.at(pc).line);
                let starts_line = pc == 0 || program.at(pc - 1).line != line;
                view! {
                    <div
                        class="instruction"
                        data-line=line
                        style:top=Scroller::height(pc)
                        title=program.excerpt(pc)
                        class:marker=program.at(pc).op.is_marker()
                        class:current=move || current.get() == Some(pc)
                        class:lit=move || lit.get() == Some(line)
                    >
                        <span class="pc">{pc}</span>
                        <span class="name">{name}</span>
                        <span class="operands">{operands}</span>
                        <span class="source">{starts_line.then(|| format!("line {line}"))}</span>
                    </div>
                }
            };
            scroller.visible(length.get()).map(row).collect_view()
        })
    };
    let show_line = move |event: web_sys::MouseEvent| {
        is_clicked.set_value(true);
        app.view.caret_line.set(browser::data(&event, "line"));
    };
    view! {
        <div
            class="listing"
            role="group"
            aria-label="Instructions"
            tabindex="0"
            node_ref=scroller.element
            on:scroll=move |_| scroller.scrolled()
            on:click=show_line
            on:pointerover=move |event| change(app.view.pointed_line, browser::data(&event, "line"))
            on:pointerleave=move |_| change(app.view.pointed_line, None)
        >
            <div class="sheet" style:height=move || Scroller::height(length.get())>
                {rows}
            </div>
        </div>
    }
}
