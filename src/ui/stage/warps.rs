//! Picking the launch, the block and the warp that the screen follows.

use crate::diagnostic::bail;
use crate::ir::Scalar;
use crate::machine::WarpId;
use crate::scenario::typed;
use crate::trace::{Goal, Totals};
use crate::ui::prelude::*;
use crate::words::grouped;

/// With more warps in a block than this, a menu takes the place of the buttons.
const MOST_BUTTONS: usize = 4;

fn follow(warp: WarpId) {
    app().follow(warp, Goal::Step(app().run.position.get()));
}

pub fn picker() -> View {
    let app = app();
    let Some(trace) = app.run.trace.get() else {
        return list();
    };
    let (job, followed) = (trace.job(), trace.followed);
    let blocks = job.launches[followed.launch as usize].grid.count() as u32;
    if job.launches.len() == 1 && blocks == 1 && trace.by_warp.len() == 1 {
        return list();
    }
    let launches = || {
        let names = job
            .launches
            .iter()
            .map(|launch| &job.program.kernels[launch.kernel].name);
        let choose = move |launch: &str| {
            app.follow(
                WarpId {
                    launch: launch.parse().unwrap_or(0),
                    block: 0,
                    warp: 0,
                },
                Goal::Start,
            )
        };
        menu("Launch", &followed.launch.to_string(), choose).each(names.enumerate().map(
            |(index, name)| option(&index.to_string(), &format!("launch {}: {name}", index + 1)),
        ))
    };
    let about = |totals: &Totals| match app.hides_future() {
        true => String::new(),
        false => format!(
            "{}% busy{}",
            totals.busy_percent(job.warp_size),
            if totals.splits > 0 { ", splits" } else { "" }
        ),
    };
    let warps = (0..).zip(trace.by_warp.iter().map(about));
    let warps = match trace.by_warp.len() > MOST_BUTTONS {
        true => menu("Warp", &followed.warp.to_string(), move |warp| {
            follow(WarpId {
                warp: warp.parse().unwrap_or(0),
                ..followed
            })
        })
        .each(warps.map(|(warp, about): (u32, _)| {
            option(&warp.to_string(), &format!("warp {warp}\u{2003}{about}"))
        })),
        false => el("span.joined").each(warps.map(|(warp, about)| {
            button(&format!("warp {warp}"))
                .state("aria-pressed", followed.warp == warp)
                .child(el("small").text(&about))
                .click(move || follow(WarpId { warp, ..followed }))
        })),
    };
    el("div.warps")
        .role("group", "Followed warp")
        .when(job.launches.len() > 1, launches)
        .when(blocks > 1, || block_picker(followed, blocks))
        .child(warps)
}

fn block_picker(followed: WarpId, blocks: u32) -> View {
    let to_block = move |block: u32| follow(WarpId { block, ..followed });
    let typed_block = move |text: &str| {
        let Some(block) = typed::one_number(text, Scalar::U32)?
            .as_u64()
            .filter(|&block| block < blocks.into())
        else {
            bail!(None, "there is no such block"; "the last is {}", blocks - 1);
        };
        to_block(block as u32);
        Ok(())
    };
    el("span.block")
        .text("block")
        .child(
            icon_button("square", "Previous block", icons::LEFT)
                .click(move || to_block(followed.block.saturating_sub(1))),
        )
        .child(field("Block", &followed.block.to_string(), typed_block))
        .child(
            icon_button("square", "Next block", icons::RIGHT)
                .click(move || to_block(followed.block + 1)),
        )
        .text(&format!("of {}", grouped(blocks.into())))
}
