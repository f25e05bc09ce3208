//! Buffers and shared memory at the current step.

use crate::figure::memory::{self, MemoryCell, PAGE_CELLS};
use crate::ir::{Space, has_lane};
use crate::ui::prelude::*;
use crate::words::{self, grouped};

const COLUMNS: u32 = 8;

pub fn panel() -> View {
    let app = app();
    live(move || {
        let regions = app.of_trace(|trace| memory::regions(trace.job()));
        let when = match app.of_moment(|moment| moment.is_last()) {
            _ if regions.is_empty() => "This kernel has no buffers and no shared memory.",
            true => "At the end of the run",
            false => "After this step",
        };
        el("div.panel.memory")
            .role("group", "Memory")
            .set("tabindex", "0")
            .child(
                el("p.legend")
                    .text(when)
                    .child(swatch("read", "read"))
                    .child(swatch("written", "written")),
            )
            .each(
                regions
                    .into_iter()
                    .map(|index| keep(&index.to_string(), move || region(index))),
            )
    })
}

/// `index` is its number in the job.
fn region(index: usize) -> View {
    let (app, first, element) = (app(), Signal::new(0), Handle::default());
    effect(move || {
        crate::ui::pace::busy().track();
        let Some(touched) = app.of_moment(|moment| memory::touched_page(moment, index)) else {
            return;
        };
        first.change(touched);
        let Some((element, panel)) = element
            .get()
            .and_then(|element| Some((element.clone(), element.parent_element()?)))
        else {
            return;
        };
        if !(0..panel.client_height() * 2 / 3)
            .contains(&(element.offset_top() - panel.scroll_top()))
        {
            panel.set_scroll_top(element.offset_top());
        }
    });
    live(move || {
        let Some(moment) = app.run.moment.get() else {
            return list();
        };
        let Some(region) = moment.trace.job().region(index) else {
            return list();
        };
        let page = memory::page(&moment, index, first.get());
        let space = match region.space {
            Space::Constant => "constant",
            space if space.is_shared() => "shared, this block's",
            _ => "global",
        };
        let turn = |name: &str, path: &str, to: u32| {
            icon_button("quiet", name, path).click(move || first.set(to))
        };
        let pager = || {
            list()
                .child(turn(
                    "Earlier cells",
                    icons::LEFT,
                    page.first.saturating_sub(PAGE_CELLS),
                ))
                .child(turn("Later cells", icons::RIGHT, page.first + PAGE_CELLS))
        };
        let about = format!(
            "{} × {} · {space}",
            region.element.c_name(),
            grouped(page.length.into())
        );
        el("div.region")
            .handle(element)
            .child(
                el("h3")
                    .child(el("code").text(&region.name))
                    .child(el("span").text(&about))
                    .when(page.length > PAGE_CELLS, pager),
            )
            .child(el("div.values").each((page.first..).zip(&page.cells).map(cell)))
    })
}

fn cell((index, cell): (u32, &MemoryCell)) -> View {
    let by = match cell.lanes {
        0 => String::new(),
        lanes => format!(
            ", {} by {}",
            if cell.written { "written" } else { "read" },
            words::lanes(lanes)
        ),
    };
    let value = el("span")
        .class_if(cell.read, "read")
        .class_if(cell.written, "written")
        .class_if(
            app()
                .view
                .pointed_lane
                .get()
                .is_some_and(|lane| has_lane(cell.lanes, lane)),
            "lit",
        )
        .set("title", &format!("[{index}] = {}{by}", cell.exact));
    list()
        .when(index.is_multiple_of(COLUMNS), || {
            el("small").text(&index.to_string())
        })
        .child(value.text(&cell.text))
}
