//! Links round-trip, and damaged ones are refused.

use super::{cases, follow, moment, trace, visit};
use crate::machine::WarpId;
use crate::machine::{Cost, Dim3};
use crate::scenario::Scenario;
use crate::scenario::link::{LessonLink, Link, View};
use crate::trace::{Bookmark, Goal};
use base64::Engine;
use proptest::prelude::*;
use proptest::{collection, option};
use serde_json::{Value, json};

fn argument() -> impl Strategy<Value = Value> {
    let finite = any::<f64>()
        .prop_filter("finite", |number| number.is_finite())
        .prop_map(Value::from);
    let number = prop_oneof![
        any::<i64>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        finite,
        Just(json!("nan"))
    ];
    prop_oneof![
        number.clone(),
        collection::vec(number, 0..20).prop_map(Value::from),
        any::<u32>().prop_map(|length| json!({"length": length}))
    ]
}

prop_compose! {
    fn scenario()(source in any::<String>(), title in option::of(any::<String>()), args in collection::btree_map(any::<String>(), argument(), 0..4),
            block in option::of(any::<[u32; 3]>()), work in any::<bool>(), step_limit in option::of(any::<u64>())) -> Scenario {
        let mut scenario = Scenario::of_source(&source);
        scenario.title = title;
        scenario.args = args;
        scenario.block = block.map(Dim3);
        scenario.cost = work.then_some(Cost::Work);
        scenario.step_limit = step_limit;
        scenario
    }
}

prop_compose! {
    fn view()(place in any::<[u32; 3]>(), at in option::of(any::<([u32; 2], u64, u64)>()), watch in option::of(collection::vec("[a-zé_]{1,6}", 0..3)),
            breakpoints in collection::btree_set(any::<u32>().prop_map(Into::into), 0..3), tab in option::of("[a-z]{1,8}")) -> View {
        let warp = WarpId { launch: place[0], block: place[1], warp: place[2] };
        View { warp, at: at.map(|(span, nth, steps)| Bookmark { span, nth, steps }), watch, breakpoints, tab, ..View::default() }
    }
}

prop_compose! {
    fn lesson_link()(id in "[a-z-]{1,12}", revision in option::of(any::<u32>()), page in 0..99usize,
            knobs in collection::btree_map("k[a-z_]{0,5}", any::<String>(), 0..3)) -> LessonLink {
        LessonLink { id, revision, page, knobs, ..LessonLink::default() }
    }
}

fn link() -> impl Strategy<Value = Link> {
    let parts = (option::of(scenario()), option::of(lesson_link()), view());
    parts.prop_filter_map("empty", |(scenario, lesson, view)| {
        (scenario.is_some() || lesson.is_some()).then_some(Link {
            scenario,
            lesson,
            view,
            lecture: None,
        })
    })
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_link_round_trips(link in link()) {
        let fragment = link.encode().unwrap();
        prop_assert!(fragment.chars().all(|c| c.is_ascii_alphanumeric() || "#/?&=%._,-".contains(c)), "{fragment}");
        prop_assert_eq!(Link::decode(&format!("https://example.org/course/{fragment}")), Ok(link));
    }

    #[test]
    fn a_link_that_is_cut_short_is_refused(scenario in scenario(), cut in any::<prop::sample::Index>()) {
        let fragment = Link { scenario: Some(scenario), ..Link::default() }.encode().unwrap();
        let error = Link::decode(&fragment[..cut.index(fragment.len())]).unwrap_err();
        prop_assert!(error.message.starts_with("this link is damaged"), "{error}");
    }

    #[test]
    fn a_changed_link_never_opens_as_something_else(scenario in scenario(), at in any::<prop::sample::Index>(), letter in any::<char>()) {
        let link = Link { scenario: Some(scenario), ..Link::default() };
        let mut fragment = link.encode().unwrap();
        let at = at.index(fragment.len());
        fragment.replace_range(at..=at, &letter.to_string());
        prop_assert!(Link::decode(&fragment).ok().is_none_or(|opened| opened == link));
    }
}

#[test]
fn a_link_to_an_unedited_lesson_is_short_and_readable() {
    let visit = visit("branch-cost", 2, &[("cost_a", "5")]);
    let at = moment(&trace(&visit.scenario().unwrap()), 4).bookmark();
    let link = Link {
        scenario: None,
        lesson: Some(visit.link()),
        view: View {
            at,
            ..View::default()
        },
        lecture: None,
    };
    assert_eq!(
        link.encode().unwrap(),
        "#lesson/branch-cost/1?cost_a=5&page=2&at=114.128.1.3"
    );
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused_by_name() {
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 5 << 20], 6);
    let link = format!(
        "#v1.{}",
        base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(deflated)
    );
    assert!(Link::decode(&link).unwrap_err().message.contains("4 MiB"));
}

/// Links that have been handed out. Add to these; never change one.
#[test]
fn released_links_open_at_their_step() {
    for line in include_str!("../released/links.txt")
        .lines()
        .filter(|line| !line.starts_with("//"))
    {
        let [fragment, statement, mask] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let link = Link::decode(fragment).unwrap();
        let run = follow(
            &crate::lessons::open(&link).unwrap().0,
            link.view.warp,
            Goal::Bookmark(link.view.at.unwrap()),
        );
        let moment = moment(&run, run.goal_step);
        let [start, end] = moment.bookmark().unwrap().span;
        assert_eq!(
            (
                run.job()
                    .program
                    .sources
                    .text(crate::diagnostic::Span { start, end }),
                &*format!("{:#x}", moment.running().0)
            ),
            (statement, mask)
        );
    }
}

#[test]
fn a_lessons_link_survives_mail() {
    let fragment =
        "#lesson/filter/1?above=12&input=17%204%206%208%2011%205%2013%2019&page=2&tab=launch";
    let wanted = Link::decode(fragment).unwrap();
    let link = format!("https://example.org/course/{fragment}");
    let (start, rest) = link.split_at(72);
    for mail in [
        format!("See {link}."),
        format!("See ({link}), and tell me."),
        format!("{start}\n{rest}\nThanks"),
        format!("> {start}\n> {rest}\n> Thanks"),
        format!("<a href=\"{}\">here</a>", link.replace('&', "&amp;")),
        format!(
            "{}=\r\n{}",
            start.replace('=', "=3D"),
            rest.replace('=', "=3D")
        ),
    ] {
        assert_eq!(Link::from_text(&mail), Some(Ok(wanted.clone())), "{mail}");
    }
    for address in [format!("{link})."), format!("{start}\n> {rest}")] {
        assert_eq!(Link::decode(&address), Ok(wanted.clone()), "{address}");
    }
    let sentence = Link::decode("#lesson/pack-string?input=Hi.").unwrap();
    assert_eq!(sentence.lesson.unwrap().knobs["input"], "Hi.");
}
