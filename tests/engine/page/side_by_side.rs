//! Pages that time their kernels side by side, open on a warp of their own, or ask about streams.

use super::Tab;
use crate::figure::speed::contest::{Contest, Contestant};
use crate::runner::{LinkFile, Product, Stage, Task};
use crate::session::RunAction;

impl Tab {
    /// Each time that it is told.
    fn contests(&mut self) -> Vec<Contest> {
        let task = Task::Contest(LinkFile::of(&self.document().link()));
        let contest = |product| match product {
            Ok(Product::Contest(contest)) => contest,
            other => panic!("{other:?}"),
        };
        self.perform(task).into_iter().map(contest).collect()
    }

    fn contestants(&mut self) -> Vec<Contestant> {
        self.contests().pop().unwrap().contestants
    }
}

fn time(contestant: &Contestant) -> f64 {
    contestant.estimate.as_ref().unwrap().nanoseconds
}

#[test]
fn times_come_from_runs_at_full_size_and_follow_an_edit() {
    let mut tab = Tab::open("#lesson/transpose?page=5");
    assert_eq!(tab.scene().stage, Stage::Speed { is_veiled: false });
    let told = tab.contests();
    let is_waiting = |it: &Contestant| it.drawing.is_some() && it.estimate.is_none();
    assert!(told[0].contestants.iter().all(is_waiting));
    let [plain, tiled, padded] = &told.last().unwrap().contestants[..] else {
        panic!("there are three");
    };
    assert!(time(plain) > time(tiled) && time(tiled) > time(padded));
    assert!(tiled.is_alike && padded.is_alike && tiled.measured.is_some());

    // A copy is fast, but it is no transpose, and nobody has measured it.
    tab.replace("out[x * N + y + k]", "out[(y + k) * N + x]");
    let edited = tab.contestants();
    assert!(time(&edited[0]) < time(tiled) && edited[0].measured.is_none());
    assert!(!edited[1].is_alike && edited[1].measured == tiled.measured);

    tab.replace("(y + k) * N + x]", "0]");
    let racing = &tab.contestants()[0];
    assert!(racing.problem.is_some() && racing.estimate.is_none());
}

#[test]
fn a_page_opens_on_its_own_warp_unless_the_link_names_one() {
    let block = |link: &str| Tab::open(link).summary().followed.block;
    assert_eq!(block("#lesson/stencil"), 15);
    assert_eq!(block("#lesson/stencil?warp=0.7.0"), 7);
}

#[test]
fn a_question_about_streams_hides_the_timeline_until_it_is_answered() {
    let told = |tab: &Tab| match &tab.scene().stage {
        Stage::Host(view) => view.streams.as_ref().unwrap().description(),
        _ => panic!("the stage does not show the host"),
    };
    let mut tab = Tab::open("#lesson/streams?page=2");
    assert!(tab.summary().answer.is_none() && !told(&tab).contains('6'));
    tab.act(RunAction::Reveal(Some(3)));
    assert_eq!(tab.document().prediction().unwrap().was, 6);
    assert!(told(&tab).contains("6 times"));
    tab.turn_knob("streams", "1");
    assert_eq!(tab.summary().answer, Some(12));
}

#[test]
fn only_a_time_far_beyond_several_others_is_out_of_scale() {
    let scale = |times: &[f64]| {
        let measured = |&time| Contestant {
            measured: Some(time),
            ..Contestant::default()
        };
        let contest = Contest {
            contestants: times.iter().map(measured).collect(),
            ..Contest::default()
        };
        (contest.full_scale(), contest.footnote().contains("broken"))
    };
    assert_eq!(scale(&[3600.0, 20.0, 12.0, 5.0]), (30.0, true));
    assert_eq!(scale(&[90.0, 20.0, 5.0]), (90.0, false));
    assert_eq!(scale(&[3600.0, 20.0]), (3600.0, false));
}
