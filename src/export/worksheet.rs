//! Worksheets: seeded variants of four lessons' exercises. Each answer is read off a run of the
//! lesson.

use super::markup::{Tag, tag};
use super::print::document;
use crate::diagnostic::{ErrorKind, Limit, Result, bail};
use crate::figure::heatmap::{self, Window};
use crate::figure::{Bound, Look, short_number};
use crate::lessons::{self, Visit};
use crate::machine::WarpId;
use crate::scenario::{data, sliced};
use crate::trace::{Goal, Moment};

pub const MOST_VARIANTS: u32 = 200;
const LENGTH: u32 = 10;
/// Angles that differ by fewer degrees than this would look like a tie on paper.
const CLEAR_DEGREES: f64 = 0.3;

pub struct Worksheets {
    pub questions: String,
    pub key: String,
}

struct Dice {
    seed: u32,
    thrown: u32,
}

impl Dice {
    fn between(&mut self, least: u32, most: u32) -> u32 {
        self.thrown += 1;
        least + data::mix(self.thrown, self.seed) % (most - least + 1)
    }

    fn list(&mut self, least: u32, most: u32) -> String {
        (0..LENGTH)
            .map(|_| self.between(least, most).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

struct WorksheetTask {
    title: &'static str,
    text: String,
    code: String,
    /// What the columns are, and then each row: its label, its cells, and whether the student is
    /// given it.
    columns: &'static str,
    rows: Vec<(String, Vec<String>, bool)>,
    /// Single numbers to find, with their answers.
    blanks: Vec<(&'static str, String)>,
}

impl WorksheetTask {
    fn of_arrays(
        title: &'static str,
        text: String,
        end: &Moment,
        buffers: &[(&str, &str)],
    ) -> Result<Self> {
        let row = |&(name, label): &(&str, &str)| {
            let buffer = Bound::find(end, name)?;
            let cells = (0..LENGTH).map(|index| {
                buffer
                    .number(index)
                    .map_or(String::new(), short_number)
                    .replace("inf", "∞")
                    .replace('-', "−")
            });
            Ok((label.into(), cells.collect(), name == "in"))
        };
        let rows = buffers.iter().map(row).collect::<Result<_>>()?;
        Ok(Self {
            title,
            text,
            code: String::new(),
            columns: "index",
            rows,
            blanks: Vec::new(),
        })
    }

    fn markup(&self, number: usize, is_key: bool) -> Tag {
        let width = self.rows.first().map_or(0, |row| row.1.len());
        let row = |label: &str| tag("tr").child(tag("th").text(label));
        let mut table = tag("table").child((0..width).fold(row(self.columns), |row, index| {
            row.child(tag("td").text(&index.to_string()))
        }));
        for (label, cells, is_given) in &self.rows {
            let cell = |text: &String| {
                tag("td")
                    .class(if *is_given { "given" } else { "" })
                    .text(if *is_given || is_key { text } else { "" })
            };
            table.push(row(label).each(cells.iter().map(cell)));
        }
        let blank = |(name, answer): &(&str, String)| {
            format!(
                "{name}: {}\u{2003}\u{2003}",
                if is_key { answer } else { "________" }
            )
        };
        tag("div")
            .child(tag("h2").text(&format!("{number}. {}", self.title)))
            .child(tag("p").text(&self.text))
            .child(tag("pre").text(&self.code))
            .child(table)
            .child(tag("p").text(&self.blanks.iter().map(blank).collect::<String>()))
    }
}

async fn run(lesson: &str, knobs: &[(&str, &str)]) -> Result<Moment> {
    let visit = knobs.iter().try_fold(
        Visit::first_page(lessons::find(lesson)?),
        |visit, (id, value)| visit.turn(id, value),
    )?;
    let trace = visit
        .scenario()?
        .trace(WarpId::default(), Goal::Start)
        .await?;
    Ok(sliced::moment(&trace, u64::MAX, None).await)
}

async fn branch_cost(dice: &mut Dice) -> Result<WorksheetTask> {
    // The grid has the same rows for everyone, so that its height gives nothing away.
    const ROWS: u64 = 8;
    let a = dice.between(1, 4).to_string();
    let b = dice.between(1, 4).to_string();
    let modulus = dice.between(2, 4);
    let condition = match dice.between(0, 3) {
        0 => format!("tx % {modulus} == {}", dice.between(0, modulus - 1)),
        1 => format!("tx % {modulus} != {}", dice.between(0, modulus - 1)),
        2 => format!("tx < {}", dice.between(1, 7)),
        _ => format!("tx >= {}", dice.between(1, 7)),
    };
    let end = run(
        "branch-cost",
        &[("cost_a", &a), ("cost_b", &b), ("condition", &condition)],
    )
    .await?;
    let totals = end.trace.outcome.totals;
    let lanes = end.trace.job().warp_size;
    let drawn = heatmap::rows(
        &end.trace,
        Window {
            first_row: 0,
            rows: ROWS,
            cycles_per_row: 1,
        },
        ROWS,
        ROWS,
    );
    let row = |cycle: usize| {
        let cell = |lane: usize| match drawn.get(cycle).map(|row| &row.cells[lane]) {
            Some(cell) if cell.look == Look::Busy => cell
                .letter
                .map_or("busy".into(), |letter| letter.to_string()),
            idle => idle.map_or("", |_| "idle").into(),
        };
        (
            format!("cycle {}", cycle + 1),
            (0..lanes as usize).map(cell).collect(),
            false,
        )
    };
    Ok(WorksheetTask {
        title: "The cost of a branch",
        text: format!(
            "A warp of {lanes} lanes runs this, with tx from 0. doWork(n) takes n cycles, and \
             all else is free. The if side, A, runs first. Write A, B or idle in each slot, for \
             as many cycles as it takes."
        ),
        code: format!("if ({condition}) doWork({a}); else doWork({b});"),
        columns: "lane",
        rows: (0..ROWS as usize).map(row).collect(),
        blanks: vec![
            ("Cycles", totals.cycles.to_string()),
            ("Busy slots", totals.busy_slots.to_string()),
            ("Idle slots", totals.idle_slots(lanes).to_string()),
        ],
    })
}

async fn filter(dice: &mut Dice) -> Result<WorksheetTask> {
    let above = dice.between(8, 18).to_string();
    let end = run("filter", &[("input", &dice.list(0, 29)), ("above", &above)]).await?;
    let text = format!(
        "Keep the elements greater than {above}, in order, at the front of the output. The sums \
         are inclusive."
    );
    WorksheetTask::of_arrays(
        "Filter",
        text,
        &end,
        &[
            ("in", "input"),
            ("bits", "flags"),
            ("bitsum", "prefix sums"),
            ("out", "output"),
        ],
    )
}

async fn partition(dice: &mut Dice) -> Result<WorksheetTask> {
    let end = run("partition", &[("input", &dice.list(0, 19))]).await?;
    let text = format!(
        "The pivot is the median of the elements at 0, {} and {}. Flag each element, then move \
         the lesser, the equal and the greater ones to the output, each kind in its old order.",
        (LENGTH - 1) / 2,
        LENGTH - 1
    );
    let input = Bound::find(&end, "in")?;
    let equal = Bound::find(&end, "eq")?;
    let pivot = (0..LENGTH)
        .find(|&index| equal.is_set(index))
        .and_then(|index| input.number(index));
    let rows = [
        ("in", "input"),
        ("lt", "less"),
        ("eq", "equal"),
        ("gt", "greater"),
        ("out", "output"),
    ];
    Ok(WorksheetTask {
        blanks: vec![("Pivot", pivot.map_or(String::new(), short_number))],
        ..WorksheetTask::of_arrays("Partition", text, &end, &rows)?
    })
}

async fn line_of_sight(dice: &mut Dice) -> Result<WorksheetTask> {
    loop {
        let rise = |index: u32| {
            (10 + dice.between(0, 1 + index * index / 2 + index) - index.min(3)).to_string()
        };
        let end = run(
            "line-of-sight",
            &[
                (
                    "input",
                    &(0..LENGTH).map(rise).collect::<Vec<_>>().join(" "),
                ),
                ("scale", "1"),
            ],
        )
        .await?;
        let angle = Bound::find(&end, "angle")?;
        let highest = Bound::find(&end, "highest")?;
        let visible = Bound::find(&end, "out")?;
        let is_clear = |index| {
            angle
                .number(index)
                .zip(highest.number(index))
                .is_some_and(|(own, most)| (own - most).abs() > CLEAR_DEGREES)
        };
        if (1..LENGTH).all(is_clear)
            && (4..=7).contains(&(0..LENGTH).filter(|&index| visible.is_set(index)).count())
        {
            let text = "The observer stands at index 0, and counts as visible. A point's angle \
                is atan((its altitude − the observer's) / its index), in degrees. It is visible \
                (1) if that is greater than every angle before it.";
            let rows = [
                ("in", "altitude"),
                ("angle", "angle"),
                ("highest", "highest before"),
                ("out", "visible"),
            ];
            return WorksheetTask::of_arrays("Line of sight", text.into(), &end, &rows);
        }
    }
}

/// A variant depends on the seed and on its own number, so more can be printed later.
pub async fn worksheets(seed: u32, variants: u32) -> Result<Worksheets> {
    if !(1..=MOST_VARIANTS).contains(&variants) {
        let kind = match variants {
            0 => ErrorKind::BadInput,
            _ => Limit::Pages.into(),
        };
        bail!(kind => None, "there cannot be {variants} variants";
            "choose from 1 to the limit of {MOST_VARIANTS}");
    }
    let mut questions = Vec::new();
    let mut key = Vec::new();
    for variant in 1..=variants {
        let dice = &mut Dice {
            seed: data::mix(variant, seed),
            thrown: 0,
        };
        let tasks = [
            branch_cost(dice).await?,
            filter(dice).await?,
            partition(dice).await?,
            line_of_sight(dice).await?,
        ];
        for (pages, is_key) in [(&mut questions, false), (&mut key, true)] {
            let (title, aside) = if is_key {
                ("Answer key", format!("Seed {seed}"))
            } else {
                ("Worksheet", format!("Name: {}", "_".repeat(32)))
            };
            let heading = tag("h1")
                .text(&format!("{title}, variant {variant}"))
                .child(tag("small").text(&aside));
            let tasks = (1..)
                .zip(&tasks)
                .map(|(number, task)| task.markup(number, is_key));
            pages.push(tag("section").child(heading).each(tasks));
        }
    }
    Ok(Worksheets {
        questions: document("Worksheets", questions),
        key: document("Answer key", key),
    })
}
