//! The instructions. Pointing at one lights its line, and a line lights its instructions.

use crate::ir::{Pc, print};
use crate::ui::prelude::*;

pub fn listing() -> View {
    let (app, scroller, clicked) = (
        app(),
        Scroller::new(),
        Signal::new(app().view.caret_line.get()),
    );
    let current = memo(move || app.of_moment(|moment| moment.event.map(|event| event.pc)));
    scroller.follow(move || current.get());
    scroller.follow(move || {
        let line = app
            .view
            .caret_line
            .get()
            .filter(|&line| Some(line) != *clicked.peek())?;
        Some(
            Option::as_ref(&app.run.trace.peek())?
                .job()
                .program
                .code
                .iter()
                .position(|instruction| instruction.line == line)? as Pc,
        )
    });
    let sheet = live(move || {
        let Some(trace) = app.run.trace.get() else {
            return list();
        };
        let (program, lit) = (
            &trace.job().program,
            app.view.pointed_line.get().or(app.view.caret_line.get()),
        );
        let row = |pc: Pc| {
            let ((name, operands), line) = (print::instruction(program, pc), program.at(pc).line);
            el("div.instruction")
                .set("data-line", &line.to_string())
                .set("style", &Scroller::style("top", pc))
                .set("title", &program.excerpt(pc))
                .class_if(program.at(pc).op.is_marker(), "marker")
                .class_if(current.get() == Some(pc), "current")
                .class_if(lit == Some(line), "lit")
                .child(el("span.pc").text(&pc.to_string()))
                .child(el("span.name").text(&name))
                .child(el("span.operands").text(&operands))
                .child(
                    el("span.source").text(&if pc == 0 || program.at(pc - 1).line != line {
                        format!("line {line}")
                    } else {
                        String::new()
                    }),
                )
        };
        let length = program.code.len() as u32;
        el("div.sheet")
            .set("style", &Scroller::style("height", length))
            .each(scroller.visible(length).map(row))
    });
    let show_line = move |event: &Event| {
        clicked.set(browser::number(event, "line"));
        app.view.caret_line.set(clicked.get());
    };
    scroller
        .attach(el("div.listing"))
        .role("group", "Instructions")
        .set("tabindex", "0")
        .on("click", show_line)
        .on("pointerover", move |event: &Event| {
            app.view.pointed_line.change(browser::number(event, "line"))
        })
        .on("pointerleave", move |_: &Event| {
            app.view.pointed_line.change(None)
        })
        .child(sheet)
}
