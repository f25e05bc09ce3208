//! Memory in its own shape, and a cell's story, against plain accounts of small kernels.

use super::scales::{WIDTHS, assert_inside, at_line, kernel, warp_of};
use super::*;
use crate::document::{RunPlace, Tab};
use crate::figure::Panel;
use crate::figure::buffers::{self, Anchors, Deed, MemoryView};
use crate::figure::layout::{self, Columns};
use crate::figure::shape::{MemoryForm, Staged};
use crate::runner::{
    Inspection, Move, News, Order, Reply, Request, Runner, RunnerCommand, Scene, Stage, StageLook,
    Turn,
};
use crate::scenario::link::{LessonLink, Link, View};
use crate::trace::{CellId, Inquiry};

fn staged(names: &str) -> Vec<Staged> {
    names
        .split(',')
        .map(|name| Staged::from(name.to_string()))
        .collect()
}

fn view(now: &Moment, names: &str) -> MemoryView {
    MemoryView::new(now, &staged(names), &mut Anchors::default(), false).unwrap()
}

/// A runner, as the page drives it.
struct Page {
    runner: Runner,
    scenes: Vec<Scene>,
}

impl Page {
    fn open(scenario: &Scenario, warp: WarpId, look: StageLook) -> Self {
        let mut page = Self {
            runner: Runner::default(),
            scenes: Vec::new(),
        };
        let order = Order {
            entries: crate::lessons::race::entries(scenario, None, &[], &|_| None),
            guessed: Default::default(),
            lesson: None,
            breakpoints: Default::default(),
            opens_at: Some(RunPlace {
                warp,
                ..RunPlace::default()
            }),
        };
        page.runner.receive(Request::Command {
            number: 0,
            command: RunnerCommand::Look(Box::new(look)),
        });
        page.send(RunnerCommand::Run(Box::new(order)));
        page
    }

    fn send(&mut self, command: RunnerCommand) -> Scene {
        self.scenes.clear();
        self.runner.receive(Request::Command { number: 1, command });
        while self.runner.advance() {}
        for reply in self.runner.take_replies() {
            if let Reply::News {
                news: News::Drawn {
                    scene: Some(scene), ..
                },
                ..
            } = reply
            {
                self.scenes.push(*scene);
            }
        }
        self.scenes.last().unwrap().clone()
    }
}

fn cell(run: &Trace, name: &str, index: u32) -> CellId {
    CellId {
        region: run.job().region_named(name).unwrap(),
        index,
    }
}

#[test]
fn the_shape_comes_from_the_declaration_or_the_indexing() {
    let shape = |parameters: &str, body: &str, settings: &str, chosen: &str| {
        let source = format!(
            "__global__ void k({parameters}) {{ int x = threadIdx.x, y = threadIdx.y; {body} }}"
        );
        let shape = view(&moment(&trace(&kernel(&source, settings)), 0), chosen).buffers[0].shape;
        format!("{} {}", shape.form.name(), shape.width)
    };
    let flat = r#""block": [4, 4, 1], "args": {"a": {"length": 120}}"#;
    let line = r#""block": [10, 1, 1], "args": {"a": {"length": 120}}"#;
    let sized = r#""block": [10, 1, 1], "args": {"a": {"length": 120}, "m": 10, "n": 12}"#;
    let rows = r#""grid": [1, 6, 1], "block": [20, 1, 1], "args": {"a": {"length": 120}}"#;
    let tall = r#""block": [32, 2, 1], "args": {"a": {"length": 120}}"#;
    for (parameters, body, settings, chosen, expected) in [
        ("int* a", "a[y * 12 + x] = 1;", flat, "a", "matrix 12"),
        ("int* a", "a[x * 12 + y] = 1;", flat, "a", "matrix 12"),
        ("int* a", "a[y * 40 + x] = 1;", tall, "a", "matrix 40"),
        (
            "unsigned char* a",
            "a[y * 12 + x] = 1;",
            flat,
            "a",
            "image 12",
        ),
        (
            "int* a",
            "__shared__ int s[4][5]; s[y][x] = 1;",
            flat,
            "s",
            "matrix 5",
        ),
        ("int a[][6]", "a[x][0] = 1;", line, "a", "matrix 6"),
        (
            "int* a, int m, int n",
            "for (int j = 0; j < n; j++) a[x * n + j] = m;",
            sized,
            "a",
            "matrix 12",
        ),
        (
            "int* a",
            "a[blockIdx.y * blockDim.x + x] = 1;",
            rows,
            "a",
            "matrix 20",
        ),
        (
            "int* a",
            "for (int i = x; i < 120; i += 10) a[i] = 1;",
            line,
            "a",
            "row 32",
        ),
        ("int* a", "a[2 * x] = 1;", line, "a", "row 32"),
        ("int* a", "a[x] = 1;", line, "a:15", "matrix 15"),
        ("int* a", "a[x] = 1;", line, "a:image:0", "image 10"),
        ("int* a", "a[y * 12 + x] = 1;", flat, "a:row", "row 32"),
    ] {
        assert_eq!(
            shape(parameters, body, settings, chosen),
            expected,
            "{body}"
        );
    }
}

const SHIFT: &str = "__global__ void k(const int* in, int* out) {
  __shared__ int s[64];
  int t = threadIdx.x, i = blockIdx.x * 64 + t;
  s[t] = in[i];
  __syncthreads();
  int sum = s[t] + __shfl_xor_sync(~0u, s[63 - t], 1);
  out[i] = sum + 1;
}";

fn shift(blocks: u32) -> Scenario {
    let length = 64 * blocks;
    let input: Vec<u32> = (0..length).collect();
    let settings = format!(
        r#""grid": [{blocks}, 1, 1], "block": [64, 1, 1], "args": {{"in": {input:?}, "out": {{"length": {length}}}}}"#
    );
    kernel(SHIFT, &settings)
}

fn next_access(run: &Rc<Trace>, line: u32) -> Moment {
    let later = (at_line(run, line).step..).map(|step| moment(run, step));
    later
        .into_iter()
        .find(|now| !now.touches().is_empty())
        .unwrap()
}

#[test]
fn marks_tell_this_step_from_this_warp_and_this_block() {
    let run = warp_of(&shift(3), 1, 1);
    assert_eq!(buffers::usual(&run), staged("in,s,out"));
    let deeds = |now: &Moment, name: &str| -> Vec<Option<Deed>> {
        let marks = view(now, name).buffers.remove(0).marks;
        assert!(
            marks
                .chunks(32)
                .all(|line| line.iter().all(|mark| *mark == line[0]))
        );
        marks
            .iter()
            .step_by(32)
            .map(|marks| marks.deeds().next())
            .collect()
    };
    let loading = next_access(&run, 4);
    assert_eq!(
        deeds(&loading, "in"),
        [
            None,
            None,
            Some(Deed::BlockRead),
            Some(Deed::ReadNow),
            None,
            None
        ]
    );
    assert_eq!(deeds(&loading, "s"), [Some(Deed::BlockWrote), None]);
    let storing = next_access(&run, 7);
    assert_eq!(deeds(&storing, "in")[3], Some(Deed::WarpRead));
    assert_eq!(
        deeds(&storing, "s"),
        [Some(Deed::BlockWrote), Some(Deed::WarpWrote)]
    );
    let others = Some(Deed::OthersChanged);
    assert_eq!(
        deeds(&storing, "out"),
        [
            others,
            others,
            Some(Deed::BlockWrote),
            Some(Deed::WrittenNow),
            None,
            None
        ]
    );
    assert_eq!(
        view(&storing, "out").description(),
        "out, 192 cells; this step writes from out[96] to out[127]; the block has written 64 cells in view."
    );
    assert_eq!(view(&loading, "s").buffers[0].values[31..33], ["95", ""]);
}

#[test]
fn the_stage_and_the_memory_tab_follow_the_access() {
    let scenario = shift(40);
    let run = warp_of(&scenario, 3, 1);
    let look = StageLook {
        tab: Tab::Memory,
        memory: staged("in,gone"),
        ..StageLook::default()
    };
    let mut page = Page::open(&scenario, run.followed, look);
    let load = next_access(&run, 4).step;
    for step in [load, load + 3] {
        let scene = page.send(RunnerCommand::Move(Move::To(step)));
        let (Stage::Warp(views), Inspection::Memory(regions)) = (scene.stage, scene.inspection)
        else {
            panic!()
        };
        let shown = &views.memory.unwrap().buffers[0];
        assert!(shown.place_of(224).is_some() && shown.place_of(255).is_some() && shown.rows == 4);
        let tab = regions.iter().find(|region| region.name == "in").unwrap();
        assert_eq!(
            (tab.first_touched, tab.page.first, tab.shape.width),
            ((step == load).then_some(224), 128, 32)
        );
    }
}

#[test]
fn a_cell_says_who_wrote_it_from_what_and_who_read_it() {
    let scenario = shift(3);
    let run = warp_of(&scenario, 1, 1);
    let mut page = Page::open(&scenario, run.followed, StageLook::default());
    let mut told = |cell: CellId, step: u64| {
        page.send(RunnerCommand::Move(Move::To(step)));
        page.send(RunnerCommand::Turn(Turn::Cell(Some(cell))))
            .story
            .unwrap()
    };
    let end = run.end.steps;
    assert_eq!(
        told(cell(&run, "s", 5), end).description(),
        "`s[5]` is 69. Written by thread 5 of block 1, line 4, from `in[69]`. Read 2 times since, first by thread 5 of block 1, line 6."
    );
    // Going back takes the write away again.
    assert_eq!(
        told(cell(&run, "s", 5), 0).description(),
        "`s[5]` has no value. No thread has written it. Not read."
    );
    assert_eq!(
        told(cell(&run, "out", 130), end - 1).past.unwrap().write,
        None
    );
    let past = told(cell(&run, "out", 130), end).past.unwrap();
    assert_eq!(
        past.written,
        "Written by thread 2 of block 2, line 7, from `s[2]` and `s[60]`."
    );

    let (site, _) = past.write.unwrap();
    let there = page.send(RunnerCommand::Move(Move::Follow {
        warp: site.warp,
        goal: Some(Goal::Tick(site.tick)),
    }));
    assert_eq!(there.now.unwrap().line, 7);
    assert_eq!(there.story.unwrap().past.unwrap().write.unwrap().0, site);
    assert_eq!(
        page.send(RunnerCommand::Move(Move::By(-1)))
            .story
            .unwrap()
            .past
            .unwrap()
            .write,
        None
    );
    assert_eq!(
        page.send(RunnerCommand::Turn(Turn::Cell(Some(CellId {
            region: 99,
            index: 0
        }))))
        .story,
        None
    );
}

#[test]
fn a_long_replay_holds_up_no_scene() {
    let scenario = shift(600);
    let run = warp_of(&scenario, 599, 0);
    let mut page = Page::open(&scenario, run.followed, StageLook::default());
    page.send(RunnerCommand::Turn(Turn::Cell(Some(cell(
        &run,
        "out",
        64 * 598,
    )))));
    let known = page
        .scenes
        .iter()
        .map(|scene| scene.story.as_ref().unwrap().past.is_some());
    assert_eq!(known.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_values_sources_are_followed_through_loops_and_local_arrays() {
    let origin = |run: &Rc<Trace>, name: &str, index: u32| {
        let mut inquiry = Inquiry::new(run.clone(), cell(run, name, index));
        while !inquiry.advance(u64::MAX, 100) {}
        inquiry.past(u64::MAX).unwrap().origin.clone()
    };
    let product = trace(&hardware("core/tiled_matmul"));
    assert_eq!(origin(&product, "c", 8).count, 8);
    let source = "__global__ void k(const int* in, int* out) {
      int kept[4], sum = 0;
      for (int i = 0; i < 4; i++) kept[i] = in[i];
      out[0] = kept[in[5]];
      for (int i = 0; i < 20000; i++) sum += in[i % 6];
      out[1] = sum;
    }";
    let run = trace(&kernel(
        source,
        r#""block": [1, 1, 1], "args": {"in": [9, 9, 9, 9, 9, 2], "out": {"length": 2}}"#,
    ));
    let [(source, _)] = origin(&run, "out", 0).cells[..] else {
        panic!("one source")
    };
    assert_eq!(source, cell(&run, "in", 2));
    let long = origin(&run, "out", 1);
    assert_eq!((long.count, long.has_more), (6, true));
}

#[test]
fn a_source_is_told_as_it_was_read_even_in_another_blocks_shared_memory() {
    let source = "__global__ void k(int* out) {
      __shared__ int s[1];
      s[0] = 10 + blockIdx.x;
      out[blockIdx.x] = s[0];
      s[0] = 99;
    }";
    let scenario = kernel(
        source,
        r#""grid": [2, 1, 1], "block": [1, 1, 1], "args": {"out": {"length": 2}}"#,
    );
    let run = warp_of(&scenario, 1, 0);
    let mut page = Page::open(&scenario, run.followed, StageLook::default());
    let scene = page.send(RunnerCommand::Turn(Turn::Cell(Some(cell(&run, "out", 0)))));
    let past = scene.story.unwrap().past.unwrap();
    let loaded = &past.sources[0];
    page.send(RunnerCommand::Turn(Turn::Cell(Some(loaded.cell))));
    let there = page.send(RunnerCommand::Move(Move::Follow {
        warp: past.write.unwrap().0.warp,
        goal: Some(Goal::Tick(loaded.tick)),
    }));
    assert_eq!(there.now.unwrap().line, 4);
    assert_eq!(there.story.unwrap().value.unwrap(), "10");
}

#[test]
fn a_race_shows_both_accesses_on_its_cell() {
    let scenario = visit("data-race", 1, &[]).scenario().unwrap();
    let run = trace(&scenario);
    let races = view(&moment(&run, 0), "s").races;
    assert_eq!(races[0].cell, cell(&run, "s", 1));
    let mut page = Page::open(&scenario, run.followed, StageLook::default());
    let story = page
        .send(RunnerCommand::Turn(Turn::Cell(Some(races[0].cell))))
        .story
        .unwrap();
    let sides: Vec<_> = story
        .race
        .iter()
        .map(|(site, _)| (site.warp.warp, site.line.number))
        .collect();
    assert_eq!(sides, [(0, 5), (0, 6)]);
    let veiled = MemoryView::new(
        &moment(&run, 0),
        &staged("s"),
        &mut Anchors::default(),
        true,
    );
    assert!(veiled.unwrap().races.is_empty());
}

#[test]
fn any_memory_is_drawn_in_few_shapes_and_can_be_pointed_at() {
    let source = "__global__ void k(unsigned* a, unsigned* b) {
      __shared__ int s[16][16];
      s[threadIdx.x / 16][threadIdx.x % 16] = 1;
      for (unsigned i = threadIdx.x; i < 40000; i += 256) {
        unsigned noise = i * i * 2654435761u;
        if (noise >> 31) a[i] = noise; else b[i] = a[i] + noise;
      }
    }";
    let run = trace(&kernel(
        source,
        r#""block": [256, 1, 1], "args": {"a": {"length": 40001}, "b": {"length": 40001}}"#,
    ));
    let now = moment(&run, run.end.steps / 2);
    for names in [
        "a",
        "a:image,b:image:300",
        "a:200,s,b",
        "a:2,b:39000",
        "a:64,b:64,s,s,s,s,a,b",
        "a:image:1",
    ] {
        let shown = view(&now, names);
        for width in WIDTHS {
            let columns = Columns::new(width, 32, false);
            let (least, most) = layout::memory::extent(&shown, &columns);
            for height in [least, (least + most) / 2.0, most] {
                let frame = layout::memory::memory(&shown, &columns, height);
                assert!(
                    frame.shape_count() <= 1500,
                    "{names}: {}",
                    frame.shape_count()
                );
                assert!(
                    frame.height <= height + 0.1,
                    "{names} at {width}: {} in {height}",
                    frame.height
                );
                assert_inside(&frame);
                let buffer = &shown.buffers[0];
                let wanted = CellId {
                    region: buffer.region,
                    index: buffer.index_at(7).unwrap(),
                };
                let (from, to) = layout::memory::area_of(&shown, &columns, height, wanted).unwrap();
                let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
                assert_eq!(
                    layout::memory::cell_at(&shown, &columns, height, middle),
                    Some(wanted)
                );
            }
        }
    }
}

#[test]
fn links_keep_the_staged_memory_and_the_leading_view() {
    let memory = staged("a,b:64,m.data:image:12,ns::s:row");
    let last = Staged {
        name: "ns::s".into(),
        width: None,
        form: Some(MemoryForm::Row),
    };
    assert_eq!(memory[3], last);
    for memory in [Some(memory), Some(Vec::new()), None] {
        for scenario in [None, Some(shift(1))] {
            let view = View {
                memory: memory.clone(),
                lead: Some("block".into()),
                picks_study: true,
                ..View::default()
            };
            let lesson = Some(LessonLink {
                id: "reduction".into(),
                ..LessonLink::default()
            });
            let link = Link {
                scenario,
                lesson,
                view,
                lecture: None,
            };
            assert_eq!(Link::decode(&link.encode().unwrap()).unwrap(), link);
        }
    }
    let typed = Link::decode("#lesson/reduction?lead=memory&memory=s:matrix:16").unwrap();
    assert_eq!(
        typed.encode().unwrap(),
        "#lesson/reduction?lead=memory&memory=s:matrix:16"
    );
    assert_eq!(typed.view.leading(), Some(Panel::Memory));
    assert_eq!(
        Link::decode("#lesson/reduction?lead=text")
            .unwrap()
            .view
            .leading(),
        None
    );
}

#[test]
fn a_barriers_step_marks_what_its_phase_wrote_whichever_warp_is_followed() {
    let scenario = visit("reduction", 1, &[]).scenario().unwrap();
    for warp in [0, 3] {
        let run = warp_of(&scenario, 0, warp);
        let mut strides = Vec::new();
        for step in 1..=run.end.steps {
            let now = moment(&run, step);
            if matches!(now.op(), Some(crate::ir::Op::Barrier { .. })) {
                let marks = &view(&now, "s").buffers[0].marks;
                let fresh: Vec<usize> = (0..128)
                    .filter(|&at| marks[at].has(Deed::WrittenNow))
                    .collect();
                let stride = 128 / fresh.len();
                assert_eq!(fresh, Vec::from_iter((0..128).step_by(stride)));
                strides.push(stride);
            }
        }
        assert_eq!(strides, [1, 2, 4, 8, 16, 32, 64, 128], "warp {warp}");
    }
}
