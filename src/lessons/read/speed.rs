//! Reading a page's `[speed]`, and where it opens.

use super::chart::read_measured;
use crate::lessons::LessonFiles;
use crate::lessons::entry::Entry;
use crate::lessons::formula::Names;
use crate::lessons::lesson::Follows;
use crate::lessons::mistake::Checked;
use crate::lessons::speed::Speed;
use crate::machine::WarpId;

pub fn read(speed: &Entry, names: &Names, files: &LessonFiles) -> Checked<Speed> {
    speed.allow("size measured")?;
    Ok(Speed {
        size: speed.required("size")?.text()?,
        measured: speed.optional("measured", |it| read_measured(it, names, files))?,
    })
}

pub fn read_follows(entry: &Entry) -> Checked<Follows> {
    if entry.to_json() == "host" {
        return Ok(Follows {
            is_on_host: true,
            ..Follows::default()
        });
    }
    entry.allow("block warp")?;
    let warp = WarpId {
        launch: 0,
        block: entry.or_default("block", Entry::whole)?,
        warp: entry.or_default("warp", Entry::whole)?,
    };
    Ok(Follows {
        warp,
        is_on_host: false,
    })
}
