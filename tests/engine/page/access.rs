//! The picture of one access.

use super::{Tab, link_to};
use crate::document::Command;
use crate::figure::Panel;
use crate::figure::access::AccessView;
use crate::figure::frame::Form;
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::runner::Move;
use crate::session::RunAction;
use crate::trace::Stop;
use serde_json::json;

impl Tab {
    #[track_caller]
    pub(super) fn access(&self) -> &AccessView {
        self.warp().access.as_ref().unwrap()
    }

    fn count_drawn(&self, style: Style) -> usize {
        let shapes = &self.access().drawing.as_ref().unwrap().shapes;
        let boxes = shapes.iter().filter(|it| matches!(it.form, Form::Box(..)));
        boxes.filter(|shape| shape.style == style).count()
    }

    fn next_access(&mut self) {
        self.act(RunAction::Move(Move::Next {
            stop: Stop::Access,
            forwards: true,
        }));
    }
}

fn showing(body: &str) -> Tab {
    let source = format!(
        "__global__ void k(float* a) {{
          __shared__ __align__(16) float s[1024];
          int t = threadIdx.x;
          {body}
        }}"
    );
    let mut tab = Tab::open(&link_to(
        json!({"source": source, "block": 32, "args": {"a": {"length": 4096}}}),
    ));
    assert_eq!(tab.warp().access, None);
    tab.command(Command::Enlarge(Panel::Access));
    tab
}

#[test]
fn it_follows_the_step_and_keeps_the_latest_access() {
    let mut tab = showing("a[t + 1] = 1;\n s[t * 2] = 2;\n doWork(3);");
    assert_eq!(
        tab.access().caption,
        "line 4: the first access, still to come"
    );
    tab.next_access();
    assert_eq!(tab.access().caption, "line 4: this step's access");
    assert_eq!(tab.access().headline, "`a[t + 1]` takes 5 sectors.");
    let tip = tab.access().tips[7].as_deref();
    assert_eq!(tip, Some("Lane 7 writes a[8], in sector 1"));
    tab.next_access();
    assert_eq!(tab.access().headline, "`s[t * 2]` takes 2 turns.");
    tab.go_to(u64::MAX);
    assert_eq!(tab.access().caption, "line 5: the latest access");
    tab.go_to(0);
    assert_eq!(tab.access().headline, "`a[t + 1]` takes 5 sectors.");
    assert_eq!(showing("").access().drawing, None);
}

#[test]
fn it_draws_each_sector_and_each_word_that_waits() {
    let waste = Style::Busy(Colour::Warning);
    for (access, sectors, wasted) in [
        ("a[t] = 1", 4, 0),
        ("a[2 * t] = 1", 8, 4),
        ("a[128 * t] = 1", 32, 28),
        ("((float4*)a)[t] = make_float4(1, 2, 3, 4)", 16, 0),
        ("s[3 * t] = 1", 0, 0),
        ("s[2 * t] = 1", 0, 16),
        ("s[32 * t] = 1", 0, 31),
        ("((float4*)s)[t] = make_float4(1, 2, 3, 4)", 0, 0),
    ] {
        let tab = showing(&format!("{access};"));
        let drawn = [Style::Fetched, waste].map(|style| tab.count_drawn(style));
        assert_eq!(drawn, [sectors, wasted], "{access}");
    }
    let hot = showing("atomicAdd(&a[0], 1);");
    assert!(hot.access().detail.contains("32 lanes update one address"));
}
