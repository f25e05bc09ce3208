//! The commands for instructors.

mod command;

use command::{file, warpscope};
use serde_json::{Value, json};

const SIGNATURE: &str =
    "__global__ void clamp(const int* in, int* out) {\n  int t = threadIdx.x;\n";

fn kernel(body: &str) -> String {
    format!("{SIGNATURE}{body}\n}}\n")
}

const RIGHT: &str = "  doWork(8); out[t] = min(max(in[t], 0), 9);";

fn exercise(more: Value) -> Value {
    let mut exercise = json!({"reference": kernel(RIGHT), "budget": 1.5, "outputs": ["out"], "cases": [
        {"name": "small", "args": {"in": [1, -2, 3, 4]}},
        {"name": "large", "private": true, "block": 2, "args": {"in": [5, 77], "out": {"length": 2}}},
    ]});
    exercise
        .as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    json!({"version": 1, "source": kernel(""), "block": 4, "args": {"in": [0, 0, 0, 0], "out": {"length": 4}}, "exercise": exercise})
}

/// The row of one submission, without its file's name.
fn graded(exercise: &Value, submission: impl AsRef<[u8]>) -> String {
    let said = warpscope(&[
        "grade",
        &file("exercise.json", exercise.to_string()),
        &file("answer", submission),
    ]);
    assert_eq!(
        (said.status, said.out.lines().count()),
        (0, 2),
        "{}{}",
        said.out,
        said.err
    );
    said.out
        .lines()
        .nth(1)
        .unwrap()
        .split_once(',')
        .unwrap()
        .1
        .into()
}

#[test]
fn each_submission_gets_its_row() {
    let rows = [
        (kernel(RIGHT), "passed,2,2,,,"),
        (
            kernel("doWork(8); out[t] = max(in[t], 0);"),
            "failed,1,2,\"large: out[1] is 77, but 9 is expected\",,",
        ),
        (
            kernel(&format!("{RIGHT} out[t + 4] = 0;")),
            "out_of_bounds (line 3)",
        ),
        (
            kernel(
                "for (int lane = 0; lane < 4; lane++) if (t == lane) doWork(8); out[t] = min(max(in[t], 0), 9);",
            ),
            "and the budget is",
        ),
        (
            kernel("out[t] = min(max(in[t], 0), 9);"),
            "failed,0,2,\"small: its threads spend 0 slots in doWork, but the job takes 32\"",
        ),
        (
            kernel("doWork(9); out[t] = min(max(in[t], 0), 9);"),
            "spend 36 slots in doWork",
        ),
        (
            format!("#define doWork(n)\n{}", kernel(RIGHT)),
            "failed,0,2,\"doWork is not the exercise's own",
        ),
        (
            format!(
                "__device__ void doWork /* mine */ (int n) {{}}\n{}",
                kernel(RIGHT)
            ),
            "doWork is not the exercise's own",
        ),
        (
            kernel(
                "__shared__ int lock; if (t == 0) lock = 0; __syncthreads(); while (atomicCAS(&lock, 0, 1)) {} atomicExch(&lock, 0);",
            ),
            "the run went on with the independent scheduler",
        ),
        (kernel("out[t] = ;"), "broken,0,2,\"line 3: "),
        (String::new(), "broken,0,2,the file holds no kernel,,"),
        ("{\"version\": 1, ".into(), "broken,0,2,"),
    ];
    let mut exercise = exercise(json!({}));
    exercise["step_limit"] = json!(5000);
    for (submission, wanted) in rows {
        let row = graded(&exercise, &submission);
        assert!(
            row.replace('"', "").contains(&wanted.replace('"', "")),
            "{submission}\n{row}"
        );
    }
    assert!(graded(&exercise, [0u8, 159, 146, 150]).starts_with("broken,0,2,"));
}

#[test]
fn a_files_only_kernel_may_be_renamed() {
    let mut exercise = exercise(json!({}));
    exercise["kernel"] = json!("clamp");
    let renamed = kernel(RIGHT).replace("clamp", "mine");
    assert!(graded(&exercise, &renamed).starts_with("passed,2,2,"));
    let beside = |source: &str| format!("__global__ void other() {{}}\n{source}");
    assert!(graded(&exercise, beside(&kernel(RIGHT))).starts_with("passed,2,2,"));
    assert!(graded(&exercise, beside(&renamed)).contains("no kernel named clamp"));
}

#[test]
fn only_the_kernel_of_a_submitted_scenario_or_link_counts() {
    let slow = kernel("for (int i = 0; i < 50; i++) out[t] = min(max(in[t], 0), 9); doWork(8);");
    let own_rules = json!({"version": 1, "source": slow, "cost": "work", "expect": {}}).to_string();
    let row = graded(&exercise(json!({})), &own_rules);
    assert!(
        row.starts_with("failed,0,2,") && row.contains("budget"),
        "{row}"
    );
    let link = warpscope(&[
        "link",
        &file("own.json", own_rules),
        "--base",
        "https://example.org/w/",
    ])
    .out;
    for message in [
        link.clone(),
        format!("Hello,\r\nmy answer is {}.\r\nAda", link.trim()),
        format!("{}\n{}\nAda", &link[..70], &link[70..]),
    ] {
        assert_eq!(graded(&exercise(json!({})), message), row);
    }
}

#[test]
fn a_missing_file_has_a_row_and_no_name_is_a_formula() {
    let said = warpscope(&[
        "grade",
        &file("exercise.json", exercise(json!({})).to_string()),
        "=1+1.cu",
    ]);
    assert_eq!(
        said.out,
        "file,result,cases_passed,cases,first_difference,findings,cycles\r\n'=1+1.cu,broken,0,2,the file cannot be read,,\r\n"
    );
}

#[test]
fn the_handout_checks_by_itself_and_gives_nothing_away() {
    let said = warpscope(&[
        "handout",
        &file("exercise.json", exercise(json!({})).to_string()),
    ]);
    assert!(
        !said.out.contains("min(") && !said.out.contains("77"),
        "{}",
        said.out
    );
    let mut handout: Value = serde_json::from_str(&said.out).unwrap();
    assert_eq!(
        handout["exercise"]["cases"][0]["expect"],
        json!({"buffers": {"out": [1, 0, 3, 4]}})
    );
    let unsolved = warpscope(&["run", &file("handout.json", handout.to_string())]);
    assert_eq!(unsolved.status, 1);
    assert!(
        unsolved
            .out
            .contains("small: `out[0]` is 0, but 1 is expected"),
        "{}",
        unsolved.out
    );
    let path = file("handout.json", handout.to_string());
    assert!(
        warpscope(&["grade", &path, &path])
            .err
            .contains("students' copy")
    );
    handout["source"] = json!(kernel(RIGHT));
    assert_eq!(
        warpscope(&["run", &file("handout.json", handout.to_string())]).status,
        0
    );
}

#[test]
fn an_exercise_that_cannot_check_is_refused() {
    let faults = [
        (json!({"reference": null}), "has no `expect`"),
        (
            json!({"reference": kernel("out[9] = 1;")}),
            "the reference kernel fails on “small”",
        ),
        (json!({"reference": kernel("")}), "passes already"),
        (json!({"outputs": ["result"]}), "no buffer `result`"),
        (json!({"cases": []}), "nothing to check"),
        (json!({"budget": 0}), "not above 0"),
        (json!({"buget": 2}), "unknown field `buget`"),
    ];
    for (change, message) in faults {
        let said = warpscope(&[
            "handout",
            &file("exercise.json", exercise(change).to_string()),
        ]);
        assert!(
            said.status == 2 && said.err.contains(message),
            "{message}: {}",
            said.err
        );
    }
}

#[test]
fn the_trace_has_the_worksheets_six_steps() {
    let table = warpscope(&["trace", "#lesson/branch-cost"]).out;
    let columns = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        [&cells[..3], &cells[cells.len() - 3..]].concat().join(" ")
    };
    let wanted = [
        "step cycle event mask busy_slots idle_slots",
        "1 0 split 0x000000ff 0 0",
        "2 1 work 0x00000055 4 4",
        "3 1 switch sides 0x000000aa 0 0",
        "4 2 work 0x000000aa 4 4",
        "5 3 work 0x000000aa 4 4",
        "6 3 rejoin 0x000000ff 0 0",
    ];
    assert_eq!(table.lines().map(columns).collect::<Vec<_>>(), wanted);
    assert_eq!(
        warpscope(&["trace", "#lesson/branch-cost", "--from", "4", "--to", "5"])
            .out
            .lines()
            .count(),
        3
    );
}

#[test]
fn a_figure_draws_the_run_in_plain_colours() {
    let scenario = file("worksheet.json", warpscope(&["lesson", "branch-cost"]).out);
    let svg = warpscope(&["figure", &scenario, "--picture", "heatmap"]).out;
    let filled = |paint: &str| svg.matches(&format!("fill=\"{paint}\"")).count();
    assert_eq!(
        [filled("#0b66b3"), filled("#e69f00"), filled("url(#idle)")],
        [4, 8, 12]
    );
    assert_ne!(
        svg,
        warpscope(&["figure", &scenario, "--picture", "heatmap", "--dark"]).out
    );
    assert_eq!(
        warpscope(&["figure", &scenario, "--picture", "picture"]).status,
        2
    );
}

#[test]
fn every_lesson_has_a_figure_that_needs_no_style_sheet() {
    let lessons = warpscope(&["lesson"]).out;
    for id in lessons
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|&id| id != "payoff" && id != "bad-launch")
    {
        let svg = warpscope(&["figure", &format!("#lesson/{id}"), "--step", "40"]).out;
        assert!(
            svg.starts_with("<svg xmlns=") && svg.matches("<rect").count() > 4,
            "{id}"
        );
        for unresolved in ["var(", "light-dark(", "color-mix(", " class=", "NaN"] {
            assert!(!svg.contains(unresolved), "{id} has {unresolved}");
        }
    }
}

#[test]
fn text_stays_text_in_every_export() {
    let source = "__global__ void k(int* x) { if (threadIdx.x < 2 /* </text><script>\u{1} */ && x[0] == 0) x[1 + threadIdx.x] = 1; }";
    let scenario = json!({"version": 1, "title": "<script>alert(1)</script>", "source": source, "args": {"x": {"length": 4}}});
    let path = file("markup.json", scenario.to_string());
    for command in ["figure", "pages"] {
        let text = warpscope(&[command, &path]).out;
        assert!(
            text.contains("&lt;script&gt;alert")
                && !text.contains("<script")
                && !text.contains('\u{1}'),
            "{command}"
        );
    }
    let negated = file(
        "minus.cu",
        "__global__ void k(int* x) { x[threadIdx.x] = -x[threadIdx.x]; }",
    );
    assert!(
        warpscope(&["trace", &negated])
            .out
            .contains(",'-x[threadIdx.x],")
    );
}

#[test]
fn pages_cover_their_range_and_no_more_than_the_limit() {
    let html = warpscope(&["pages", "#lesson/branch-cost", "--from", "2", "--to", "4"]).out;
    assert_eq!(html.matches("<svg xmlns").count(), 3);
    assert!(html.contains("step 2, cycle 1") && html.contains("step 4, cycle 2"));
    assert!(
        warpscope(&["pages", "#lesson/quicksort"])
            .err
            .contains("limit of 100 pages")
    );
}

/// For each table of a page, the cells of each of its rows but the heading.
fn tables(html: &str) -> Vec<Vec<Vec<&str>>> {
    fn cells(row: &str) -> Vec<&str> {
        row.split("<td")
            .skip(1)
            .map(|cell| cell.split(['>', '<']).nth(1).unwrap())
            .collect()
    }
    html.split("<table>")
        .skip(1)
        .map(|table| table.split("<tr>").skip(2).map(cells).collect())
        .collect()
}

#[test]
fn worksheets_are_seeded_and_their_key_is_right() {
    let print = |seed: &str, more: &[&str]| {
        warpscope(&[&["worksheet", "--seed", seed, "--variants", "20"], more].concat()).out
    };
    let questions = print("7", &[]);
    let key = print("7", &["--key"]);
    assert_eq!(questions, print("7", &[]));
    assert_ne!(questions, print("8", &[]));
    let asked = tables(&questions);
    let answered = tables(&key);
    assert_eq!(answered.len(), 80);
    for (asked, answered) in asked.chunks(4).zip(answered.chunks(4)) {
        assert!(
            asked[0]
                .iter()
                .chain(asked[1..].iter().flat_map(|table| &table[1..]))
                .flatten()
                .all(|cell| cell.is_empty())
        );
        assert!((1..4).all(|task| asked[task][0] == answered[task][0]));
        let numbers = |task: usize, row: usize| {
            answered[task][row]
                .iter()
                .filter_map(|cell| cell.parse().ok())
                .collect::<Vec<i32>>()
        };
        let kept = numbers(1, 0)
            .into_iter()
            .zip(numbers(1, 1))
            .filter(|pair| pair.1 == 1)
            .map(|pair| pair.0);
        assert_eq!(numbers(1, 3), Vec::from_iter(kept));
        let mut parted = numbers(2, 0);
        let mut three = [parted[0], parted[4], parted[9]];
        three.sort();
        parted.sort_by_key(|value| value.cmp(&three[1]));
        assert_eq!(numbers(2, 4), parted);
        let altitude = numbers(3, 0);
        let is_seen = |at: usize| {
            (1..at).all(|nearer| {
                (altitude[at] - altitude[0]) * nearer as i32
                    > (altitude[nearer] - altitude[0]) * at as i32
            })
        };
        assert_eq!(
            numbers(3, 3),
            Vec::from_iter((0..10).map(|at| i32::from(is_seen(at))))
        );
    }
}

/// Files that have been handed out. Add to these; never change one.
#[test]
fn released_files_open() {
    let moment = warpscope(&["figure", "tests/released/lecture.json"]);
    assert!(moment.out.contains("Path A runs"), "{}", moment.err);
    let grades = warpscope(&[
        "grade",
        "tests/released/exercise.json",
        "tests/released/exercise.json",
    ])
    .out;
    assert!(
        grades.contains("failed,0,2,") && grades.contains("Input 1: out[0]"),
        "{grades}"
    );
    let handout = warpscope(&["run", "tests/released/handout.json"]);
    assert!(
        handout.status == 1 && handout.out.contains("Input 1: `out[0]`"),
        "{}",
        handout.err
    );
}
