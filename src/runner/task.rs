//! Work beside the run: checking, grading, charts and exports.

use super::check::{CaseLine, check};
use super::grading::{self, GradeRow};
use super::reply::{Reply, as_json};
use crate::diagnostic::Result;
use crate::document::Class;
use crate::export::{self, Choice, csv, print, worksheet};
use crate::figure::chart::Plot;
use crate::figure::frame::Frame;
use crate::figure::speed::contest::Contest;
use crate::lessons::speed;
use crate::lessons::sweep::Cycles;
use crate::lessons::{self, Mistake, Visit, edits::Edits};
use crate::scenario::link::{LessonLink, Link};
use crate::scenario::sliced::{self, Sliced};
use crate::scenario::{Code, Scenario};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// So many of the charts' runs are remembered.
const MOST_SWEPT: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// `starter` is the code that the student was given.
    Check {
        scenario: Scenario,
        starter: Code,
    },
    /// Makes a row for each submission.
    Grade {
        exercise: Scenario,
        class: Class,
    },
    /// Makes the charts again as their points come in.
    Sweep(LinkFile),
    /// Makes the page's kernels side by side again as their times come in.
    Contest(LinkFile),
    /// Makes one for each of the lessons that runs.
    Thumbnails(Vec<LessonLink>),
    /// Runs each of its pages.
    TryLesson(LessonLink),
    Handout(Scenario),
    HostLaunches(Scenario),
    Figure(LinkFile, Choice),
    Pages(LinkFile, RangeInclusive<u64>),
    Table(LinkFile, RangeInclusive<u64>),
    Worksheets {
        seed: u32,
        variants: u32,
        is_key: bool,
    },
}

/// A link, as the text of the file that opens like it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkFile(String);

impl LinkFile {
    pub fn of(link: &Link) -> Self {
        Self(link.to_file())
    }

    fn open(&self) -> Result<Link> {
        Link::from_json(&self.0)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Product {
    Text(String),
    Scenario(#[serde(with = "as_json")] Box<Scenario>),
    Checked(Vec<CaseLine>),
    GradeRow(GradeRow),
    Charts(Charts),
    Contest(Contest),
    Thumbnail {
        lesson: String,
        frame: Frame,
    },
    Mistakes(Vec<Mistake>),
    /// Its parts were all that it made.
    Done,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Charts {
    pub plots: Vec<Plot>,
    pub runs_done: usize,
    pub runs: usize,
}

#[derive(Default)]
pub struct Tasks {
    /// They take turns.
    running: VecDeque<(u64, Sliced)>,
    shared: Rc<Shared>,
}

#[derive(Default)]
struct Shared {
    made: RefCell<Vec<Reply>>,
    /// The cycles of the charts' runs, by their scenarios as JSON.
    swept: RefCell<HashMap<String, Option<Cycles>>>,
    timed: speed::Remembered,
}

impl Tasks {
    pub fn start(&mut self, id: u64, task: Task) {
        let shared = self.shared.clone();
        let work = async move {
            let deliver = |product: Result<Product>, is_last: bool| {
                shared.made.borrow_mut().push(Reply::Made {
                    id,
                    product,
                    is_last,
                })
            };
            let last = perform(task, &shared, &|part| deliver(Ok(part), false)).await;
            deliver(last, true);
        };
        self.running.push_back((id, Sliced::new(work)));
    }

    pub fn stop(&mut self, id: u64) {
        self.running.retain(|task| task.0 != id);
    }

    /// False if there is none.
    pub fn advance(&mut self, replies: &mut Vec<Reply>) -> bool {
        let Some((id, mut work)) = self.running.pop_front() else {
            return false;
        };
        if work.advance().is_none() {
            self.running.push_back((id, work));
        }
        replies.append(&mut self.shared.made.borrow_mut());
        true
    }
}

async fn perform(task: Task, shared: &Shared, deliver: &dyn Fn(Product)) -> Result<Product> {
    Ok(match task {
        Task::Check { scenario, starter } => Product::Checked(check(&scenario, &starter).await?),
        Task::Grade { exercise, class } => {
            grading::grade(exercise, &class, &|row| deliver(Product::GradeRow(row))).await?;
            Product::Done
        }
        Task::Sweep(link) => Product::Charts(sweep(&link.open()?, shared, deliver).await?),
        Task::Contest(link) => Product::Contest(contest(&link.open()?, shared, deliver).await?),
        Task::Thumbnails(links) => {
            for link in &links {
                let lesson = Visit::of_link(link)?.lesson;
                if let Ok(frame) = export::thumbnail::thumbnail(&lesson).await {
                    let lesson = lesson.id.clone();
                    deliver(Product::Thumbnail { lesson, frame });
                }
                sliced::pause().await;
            }
            Product::Done
        }
        Task::TryLesson(link) => {
            let mut mistakes = Vec::new();
            for report in lessons::check::pages(&Visit::of_link(&link)?.lesson).await {
                for mistake in report.mistakes {
                    if !mistakes.contains(&mistake) {
                        mistakes.push(mistake);
                    }
                }
            }
            Product::Mistakes(mistakes)
        }
        Task::Handout(scenario) => Product::Scenario(Box::new(scenario.handout().await?)),
        Task::HostLaunches(scenario) => Product::Scenario(Box::new(scenario.with_host_launches()?)),
        Task::Figure(link, choice) => Product::Text(format!(
            "{}\n",
            export::figure(&link.open()?, choice).await?
        )),
        Task::Pages(link, steps) => Product::Text(print::steps(&link.open()?, steps).await?),
        Task::Table(link, steps) => Product::Text(csv::trace(&link.open()?, steps).await?),
        Task::Worksheets {
            seed,
            variants,
            is_key,
        } => {
            let sheets = worksheet::worksheets(seed, variants).await?;
            Product::Text(if is_key { sheets.key } else { sheets.questions })
        }
    })
}

async fn contest(link: &Link, shared: &Shared, deliver: &dyn Fn(Product)) -> Result<Contest> {
    let (scenario, Some(visit)) = lessons::open(link)? else {
        return Ok(Contest::default());
    };
    let edits = Edits::with_open(link, &visit, &scenario)?;
    let report = |contest: &Contest| deliver(Product::Contest(contest.clone()));
    speed::contest(&visit, &edits, &shared.timed, &report).await
}

async fn sweep(link: &Link, shared: &Shared, deliver: &dyn Fn(Product)) -> Result<Charts> {
    /// A drawing after every quick run would keep the page busy for nothing.
    const RUNS_BETWEEN_DRAWINGS: usize = 6;
    let (scenario, Some(visit)) = lessons::open(link)? else {
        return Ok(Charts::default());
    };
    let edits = Edits::with_open(link, &visit, &scenario)?;
    if shared.swept.borrow().len() > MOST_SWEPT {
        shared.swept.take();
    }
    let mut points = Vec::new();
    for point in visit
        .page()
        .sweeps
        .iter()
        .flat_map(|sweep| sweep.points(&visit))
    {
        let scenario = lessons::sweep::scenario_at(&point, &scenario, &edits)?;
        points.push((point, serde_json::json!(scenario).to_string(), scenario));
        sliced::pause().await;
    }
    let charts = || {
        let swept = shared.swept.borrow();
        let cycles =
            |wanted: &Visit| *swept.get(&points.iter().find(|point| point.0 == *wanted)?.1)?;
        Charts {
            plots: visit
                .page()
                .sweeps
                .iter()
                .map(|sweep| sweep.plot(&visit, &cycles))
                .collect(),
            runs_done: points
                .iter()
                .filter(|point| swept.contains_key(&point.1))
                .count(),
            runs: points.len(),
        }
    };
    let mut runs = 0;
    for (_, key, scenario) in &points {
        if shared.swept.borrow().contains_key(key) {
            continue;
        }
        if runs % RUNS_BETWEEN_DRAWINGS == 0 {
            deliver(Product::Charts(charts()));
        }
        let cycles = Cycles::of(scenario).await;
        shared.swept.borrow_mut().insert(key.clone(), cycles);
        runs += 1;
    }
    Ok(charts())
}
