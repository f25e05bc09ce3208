//! Cost: when it is made, what it compares, and where it leads.

use super::{BRANCH, Tab, link_to, typing};
use crate::document::{Command, CostChoice, SettingChange};
use crate::export::Choice;
use crate::figure::Panel;
use crate::figure::cost::CostView;
use crate::figure::frame::{Anchor, Form, text_width};
use crate::figure::layout::cost::{COMPACT_HEIGHT, Size, cost};
use crate::lessons::Show;
use crate::runner::{CostState, LinkFile, Move, News, Product, Reply, Task};
use crate::scenario::costing::Against;
use crate::scenario::link::{Link, ProgramPlace};
use crate::session::RunAction;
use crate::timing::model::Gpu;
use serde_json::json;

/// Only warp 1 of block 2 reads with a stride.
const ONE_STRIDE: &str = "__global__ void k(float* in, float* out) {
  int t = threadIdx.x;
  int stride = blockIdx.x == 2 && t >= 32 ? 16 : 1;
  float x = in[t * stride];
  out[blockIdx.x * 64 + t] = x;
}";

const SUMS: &str = "__global__ void each(int* sum) {
  atomicAdd(sum, 1);
}
__global__ void once(int* sum) {
  if (threadIdx.x == 0) atomicAdd(sum, blockDim.x);
}
__global__ void hot(int* sum) {
  for (int i = 0; i < 64; i++) atomicAdd(sum, i == 0);
}
__global__ void wrong(int* sum) {
  atomicAdd(sum, 2);
}";

impl Tab {
    fn cost_state(&self) -> CostState {
        let cost = self.session.cost.as_ref();
        cost.map(|cost| cost.state.clone()).unwrap_or_default()
    }

    #[track_caller]
    fn cost(&self) -> CostView {
        match self.cost_state() {
            CostState::Ready(view) => *view,
            other => panic!("there is no estimate: {other:?}"),
        }
    }

    fn choose_cost(&mut self, choice: CostChoice) {
        self.command(Command::ChooseCost(choice));
    }

    fn compare_with(&mut self, other: &str) -> CostView {
        self.choose_cost(CostChoice::Against(Some(other.into())));
        self.cost()
    }

    /// The runner works only until nothing waits for it.
    fn work_until_drawn(&mut self) {
        while self.session.is_busy() {
            self.work(1);
            self.hear();
        }
    }

    fn exported(&mut self, panel: Option<Panel>) -> String {
        let link = LinkFile::of(&self.document().link());
        let choice = Choice {
            panel,
            ..Choice::default()
        };
        match self.perform(Task::Figure(link, choice)).remove(0) {
            Ok(Product::Text(svg)) => svg,
            other => panic!("{other:?}"),
        }
    }
}

fn one_stride() -> Tab {
    let args = json!({"in": {"length": 1024}, "out": {"length": 256}});
    let scenario = json!({"source": ONE_STRIDE, "grid": 4, "block": 64, "args": args});
    Tab::open(&link_to(scenario))
}

fn sums(kernel: &str) -> Tab {
    let scenario = json!({
        "source": SUMS, "kernel": kernel, "grid": 8, "block": 256, "args": {"sum": [0]},
    });
    Tab::open(&link_to(scenario))
}

#[test]
fn nothing_waits_for_the_estimate_and_it_can_be_stopped() {
    let mut tab = sums("hot");
    let before = tab.cost();
    let edit = typing(&SUMS.replace("i < 64", "i < 128"));
    tab.session.command(edit).unwrap();
    tab.work_until_drawn();
    assert_eq!(tab.cost_state(), CostState::Working);
    tab.work(1);
    tab.session.act(RunAction::Move(Move::By(1)));
    tab.work_until_drawn();
    assert_eq!(tab.scene().position, 1);
    assert_eq!(tab.cost_state(), CostState::Working);

    tab.session.cancel();
    tab.settle();
    tab.go_to(2);
    assert_eq!(tab.cost_state(), CostState::Cancelled);
    tab.session.run_again();
    tab.settle();
    assert!(tab.cost().runs[0].nanoseconds > before.runs[0].nanoseconds);
}

#[test]
fn a_lesson_has_it_only_on_request_and_never_while_its_question_is_open() {
    let mut tab = Tab::open(BRANCH);
    tab.command(Command::Set(SettingChange::WarpSize(32)));
    assert!(!tab.document().shows_cost());
    assert_eq!(tab.cost_state(), CostState::Absent);
    tab.command(Command::Enlarge(Panel::Cost));
    assert_eq!(tab.cost_state(), CostState::Veiled);
    let tells = |reply: &Reply| match reply {
        Reply::News {
            news: News::Cost(report),
            ..
        } => matches!(report.state, CostState::Ready(_)),
        _ => false,
    };
    assert!(!tab.heard.iter().any(tells));
    tab.act(RunAction::Reveal(None));
    assert_eq!(tab.cost().gpu, Gpu::H200);
    tab.command(Command::Set(SettingChange::WarpSize(8)));
    assert!(!matches!(tab.cost_state(), CostState::Ready(_)));
    tab.choose_cost(CostChoice::Shown(false));
    assert!(!tab.document().shows_cost() && !tab.document().shows_shares());
    tab.command(Command::Show(Show::Study));
    tab.choose_cost(CostChoice::Shown(true));
    assert_eq!(tab.document().show, Show::Warp);
}

#[test]
fn a_costly_line_leads_to_its_worst_access() {
    let mut tab = one_stride();
    let lines = tab.cost().lines;
    let sum: u64 = lines.iter().map(|cost| cost.percent).sum();
    assert!((97..=103).contains(&sum), "{lines:?}");
    let load = lines.iter().find(|cost| cost.line.number == 4).unwrap();
    tab.act(RunAction::ToCostly {
        line: load.line,
        worst: load.worst,
    });
    let followed = tab.summary().followed;
    assert_eq!((followed.block, followed.warp), (2, 1));
    assert_eq!(tab.access().caption, "line 4: this step's access");
    assert_eq!(tab.access().headline, "`in[t * stride]` takes 32 sectors.");
    tab.reload();
    assert_eq!(tab.access().headline, "`in[t * stride]` takes 32 sectors.");
    assert!(tab.document().shows_shares());
}

#[test]
fn kernels_of_one_file_are_compared_on_one_input() {
    let mut tab = sums("hot");
    let advice = tab.cost().advice;
    let hot = advice.iter().find(|note| note.saves_time).unwrap();
    assert_eq!((hot.title.as_str(), hot.line.number), ("Hot atomic", 8));
    assert_eq!(tab.summary().finding_count, 0);

    let view = tab.compare_with("once");
    let note = view.comparisons().next().unwrap();
    assert_eq!(note.likeness, "same results");
    assert!(note.brief.starts_with("`once` is "), "{note:?}");
    assert!(note.reasons.contains("atomic"), "{note:?}");
    assert_eq!(
        view.runs[1].nanoseconds,
        sums("once").cost().runs[0].nanoseconds
    );

    let view = tab.compare_with("wrong");
    let (told, _, warns) = view.gist(true);
    assert!(warns && told.contains("`sum[0]` is 2048"), "{told}");
    let view = tab.compare_with("absent");
    assert!(view.runs.len() == 1 && view.gist(true).2);
}

#[test]
fn an_edit_is_compared_with_the_pinned_run_on_the_chosen_gpu() {
    let mut tab = sums("hot");
    tab.act(RunAction::PinAndShow(Show::Warp));
    assert_eq!(tab.document().show, Show::Warp);
    tab.replace("i < 64", "i < 1");
    let on_h200 = tab.cost();
    let note = on_h200.comparisons().next().unwrap();
    assert!(
        note.brief.starts_with("Now is ") && !note.is_suspect,
        "{note:?}"
    );
    tab.command(Command::Set(SettingChange::Gpu(Gpu::T4)));
    let on_t4 = tab.cost();
    assert_ne!(on_t4.runs[1].nanoseconds, on_h200.runs[1].nanoseconds);
    assert!(
        on_t4
            .description()
            .contains("estimated for a T4, unmeasured")
    );
}

#[test]
fn each_launch_of_a_program_has_its_own_and_two_can_be_compared() {
    let source = format!(
        "{SUMS}
        int main() {{
          int* sum;
          cudaMalloc(&sum, 4);
          cudaMemset(sum, 0, 4);
          hot<<<4, 256>>>(sum);
          cudaMemset(sum, 0, 4);
          once<<<4, 256>>>(sum);
          cudaFree(sum);
        }}"
    );
    let mut tab = Tab::open(&link_to(json!({"source": source, "main": true})));
    let listed = tab.session.cost.clone().unwrap().launches.clone();
    let view = tab.compare_with("1");
    let times = Vec::from_iter(view.runs.iter().map(|run| run.nanoseconds));
    assert_eq!(times, [listed[0].nanoseconds, listed[1].nanoseconds]);
    assert_eq!(view.comparisons().next().unwrap().likeness, "same results");
    tab.act(RunAction::Move(ProgramPlace::Launch(1).into()));
    assert_eq!(tab.cost().runs[0].label, "once");
    tab.act(RunAction::Move(Move::ToHost));
    assert_eq!(tab.cost_state(), CostState::Absent);
    assert_eq!(tab.session.cost.as_ref().unwrap().launches, listed);
}

#[test]
fn a_faulty_run_is_not_given_a_plain_time() {
    let mut tab = one_stride();
    tab.replace("? 16", "? 1600");
    assert!(tab.cost().gist(false).2);
}

#[test]
fn links_and_exports_keep_what_is_chosen() {
    let mut tab = sums("hot");
    let shown = tab.compare_with("once");
    tab.choose_cost(CostChoice::Shares(true));
    tab.reload();
    assert!(tab.document().shows_shares());
    assert_eq!(tab.cost(), shown);
    let time = crate::words::time(shown.runs[0].nanoseconds);
    let alone = tab.exported(Some(Panel::Cost));
    for part in [&*time, "ESTIMATED FOR AN H200", "Hot atomic", "once"] {
        assert!(alone.contains(part), "{part}");
    }
    assert!(tab.exported(None).contains(&time));
    tab.command(Command::TogglePanel(Panel::Cost));
    assert!(!tab.exported(None).contains(&time));

    let typed = "#lesson/branch-cost/1?estimate=on&shares=off&against=2";
    let link = Link::decode(typed).unwrap();
    assert_eq!(link.view.estimate.against, Some(Against::Launch(2)));
    assert_eq!(link.encode().unwrap(), typed);
}

#[test]
fn a_released_link_still_compares() {
    let tab = Tab::open(include_str!("../../released/cost.txt").trim());
    let view = tab.cost();
    let labels = Vec::from_iter(view.runs.iter().map(|run| run.label.as_str()));
    assert_eq!((view.gpu, &labels[..]), (Gpu::T4, &["a", "b"][..]));
    assert_eq!(tab.document().lead(), Some(Panel::Cost));
    assert!(!tab.document().shows_shares());
}

#[test]
fn the_figure_can_be_laid_out_in_any_width() {
    let view = sums("hot").compare_with("once");
    for width in (0..600).step_by(25) {
        assert!(cost(&view, width.into(), Size::Large).height >= COMPACT_HEIGHT);
    }
}

#[test]
fn the_figure_stays_in_its_room() {
    let view = sums("hot").compare_with("once");
    for width in [330.0, 560.0, 928.0] {
        let compact = [50.0, 52.0, 66.0, COMPACT_HEIGHT].map(Size::Compact);
        for size in compact.into_iter().chain([Size::Large]) {
            let frame = cost(&view, width, size);
            let is_fixed = size != Size::Large && width >= 560.0;
            assert!(
                !is_fixed || frame.height == size.least_height(),
                "{}",
                frame.height
            );
            for shape in &frame.shapes {
                let right = match &shape.form {
                    Form::Text(text) if text.anchor == Anchor::Start => {
                        text.at.0 + text_width(&text.text, shape.style, text.size)
                    }
                    Form::Box(_, corner) => corner.0,
                    _ => 0.0,
                };
                assert!(right <= width + 0.01, "{shape:?}");
            }
        }
    }
}
