//! `warpscope lesson PATH`, on the example of `docs/authoring.md` and on mistakes in it.

mod command;

use command::{Said, file, warpscope};
use serde_json::Value;
use std::path::Path;

const MANUAL: &str = include_str!("../docs/authoring.md");
const CHECKED: &str = "A guard: 2 pages
1. Who writes?: ok, 10 cycles
2. Count them: ok, 10 cycles, the answer is 10
";

fn example(language: &str) -> String {
    let (_, rest) = MANUAL.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.into()
}

/// Writes the example, with each text changed by `save`, and gives its folder.
fn folder(save: impl Fn(String) -> Vec<u8>) -> String {
    file("guard/guard.cu", save(example("cuda")));
    let main = file("guard/lesson.md", save(example("markdown")));
    main.strip_suffix("/lesson.md").unwrap().into()
}

fn changed(old: &str, new: &str) -> String {
    assert!(
        (example("cuda") + &example("markdown")).contains(old),
        "{old}"
    );
    folder(|text| text.replacen(old, new, 1).into())
}

fn scenario(arguments: &[&str]) -> Value {
    let said = warpscope(&[&["lesson"], arguments].concat());
    serde_json::from_str(&said.out).unwrap_or_else(|_| panic!("{}", said.err))
}

#[track_caller]
fn assert_refused(said: &Said, parts: &[&str]) {
    assert_eq!(said.status, 2, "{parts:?}: {}", said.out);
    for part in parts {
        assert!(said.err.contains(part), "{part}: {}", said.err);
    }
}

#[test]
fn the_manuals_example_runs_from_its_folder_its_file_and_a_released_zip() {
    let folder = folder(String::into_bytes);
    let main = format!("{folder}/lesson.md");
    for path in [&folder, &main, "tests/released/lesson.zip"] {
        let said = warpscope(&["lesson", path]);
        assert_eq!((said.status, &*said.out, &*said.err), (0, CHECKED, ""));
    }
    let turned = scenario(&[&folder, "--page", "2", "--set", "limit=40"]);
    assert!(turned["source"].as_str().unwrap().contains("LIMIT 40\n"));

    let said = warpscope(&["lesson", &changed("limit = 10", "limit = 40")]);
    assert_refused(&said, &["the run has no answer", "lesson.md:29:"]);
}

#[test]
fn files_mean_the_same_however_they_were_saved() {
    let expected = scenario(&[&folder(String::into_bytes), "--page", "2"]);
    let forms: [fn(String) -> Vec<u8>; 6] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
        |text| match text.starts_with("+++") {
            true => format!("\n\n{}", text.replace('\n', " \t\n")).into(),
            false => text.into(),
        },
        |text| {
            text.replace("lower.\n", "lower.")
                .replace("## ", "##\t")
                .into()
        },
    ];
    for form in forms {
        let folder = folder(form);
        assert_eq!(warpscope(&["lesson", &folder]).out, CHECKED);
        assert_eq!(scenario(&[&folder, "--page", "2"]), expected);
    }
}

/// What is written, what takes its place, the line of `lesson.md` to blame, and what is said.
const MISTAKES: &[(&str, &str, u32, &str)] = &[
    ("+++\n[knobs", "---\n[knobs", 1, "in TOML"),
    ("[knobs.limit]", "[knob.limit]", 2, "mean `knobs`?"),
    ("[knobs.limit]", "[knobs.page]", 2, "another name"),
    ("label =", "lable =", 3, "mean `label`?"),
    ("\"Limit\"", "“Limit”", 3, "straight quotes"),
    ("[0, 40]", "[40, 0]", 4, "the smaller first"),
    ("default = 20", "default = 41", 5, "from 0 to 40"),
    ("\"LIMIT\"", "\"LIMT\"", 6, "mean `LIMIT`?"),
    ("define = \"LIMIT\"", "arg = \"most\"", 6, "`most`"),
    ("\"guard.cu\"", "\"gaurd.cu\"", 9, "mean `guard.cu`?"),
    ("source = \"guard.cu\"", "kernel = \"gaurd\"", 9, "`guard`"),
    ("block =", "blok =", 10, "mean `block`?"),
    ("block = 32", "block = 2000", 10, "limit of 1,024"),
    ("block = 32", "block = \"{limt}\"", 10, "mean `limit`?"),
    ("block = 32", "block = \"{32 *}\"", 10, "needs a name"),
    ("block = 32", "block = \"{limit\"", 10, "no partner"),
    (
        "block = 32",
        "block = \"{32 - 1 / limit}\"",
        10,
        "`limit` at `0`",
    ),
    ("block = 32", "study.view = \"bank\"", 10, "`memory`"),
    ("args.out", "args.otu", 12, "`otu`"),
    ("{ length = 32 }", "{ lenght = 32 }", 12, "`length`"),
    ("moves = \"out\"", "moves = \"otu\"", 13, "mean `out`?"),
    ("moves =", "move =", 13, "`moves`"),
    ("term:lane", "term:lanes", 20, "mean `lane`?"),
    ("view:picture", "view:pictures", 20, "mean `picture`?"),
    ("view:picture", "#lesson/scan?page=99", 20, "no page 99"),
    ("+++\nNow", "Now", 23, "do not end"),
    ("[\"limit\"]", "[\"limt\"]", 24, "mean `limit`?"),
    ("limit = 10", "limit = 99", 25, "from 0 to 40"),
    (
        "set = { limit = 10 }",
        "watch = [\"j\"]",
        25,
        "variable `j`",
    ),
    (
        "set = { limit = 10 }",
        "memory = [\"otu\"]",
        25,
        "mean `out`?",
    ),
    (
        "set = { limit = 10 }",
        "finds = [\"race\"]",
        25,
        "no finding",
    ),
    ("set = { limit = 10 }", "race = \"limit\"", 25, "`choices`"),
    ("next_branch", "next_brunch", 29, "mean `next_branch`?"),
    ("\"next_branch\"", "10", 29, "measured on the run"),
    ("next_branch", "out[32]", 29, "no answer"),
];

#[test]
fn each_mistake_is_reported_once_at_its_line_with_a_hint() {
    for (old, new, line, words) in MISTAKES {
        let said = warpscope(&["lesson", &changed(old, new)]);
        assert_refused(&said, &[&format!("lesson.md:{line}:"), words, "= help:"]);
        assert_eq!(said.err.matches("error:").count(), 1, "{}", said.err);
    }
}

#[test]
fn a_kernels_mistake_is_reported_in_the_file_that_has_it() {
    let said = warpscope(&["lesson", &changed("(in[i] <", "(inn[i] <")]);
    assert_refused(&said, &["guard.cu:5:7", "mean `in`?"]);
    let said = warpscope(&["lesson", &changed("{ length = 32 }", "{ length = 3 }")]);
    assert_refused(&said, &["guard.cu:5:22", "finds = [\"out_of_bounds\"]"]);

    file("guard/first.cu", "#include \"lib/a.cuh\"\n");
    file("guard/lib/a.cuh", "\n__device__ int one() { return 1; }\n");
    let joined = |text: String| text.replace("\"guard.cu\"", "[\"first.cu\", \"guard.cu\"]");
    let folder = folder(|text| joined(text).replace("= in[i]", "= one() + two").into());
    assert_refused(&warpscope(&["lesson", &folder]), &["guard.cu:5:39"]);
    file(
        "guard/lib/a.cuh",
        "\n__device__ int one() { return won; }\n",
    );
    file(
        "guard/guard.cu",
        example("cuda").replace("in[i];", "one();"),
    );
    assert_refused(&warpscope(&["lesson", &folder]), &["lib/a.cuh:2:31"]);
}

#[test]
fn too_much_is_refused_by_its_limit() {
    let doubling = String::from_iter((1..40).map(|n| format!("v{n} = \"pad(v0, 65536, {n})\"\n")));
    let deep = format!("block = \"{{{}\"", "(".repeat(100_000) + "}");
    for (old, new, limit) in [
        ("Now", "word ".repeat(220_000), "1 MiB"),
        ("Now", "\n## More".repeat(64), "64 pages"),
        (
            "[0, 40]",
            format!("[{}]", "0,".repeat(70_000)),
            "65,536 numbers",
        ),
        ("block = 32", deep, "64 operations"),
        (
            "[run]",
            format!("[values]\nv0 = \"[1]\"\n{doubling}[run]"),
            "262,144 numbers",
        ),
        (
            "block = 32",
            format!("a = {}", "[".repeat(100_000)),
            "not TOML",
        ),
    ] {
        assert_refused(&warpscope(&["lesson", &changed(old, &new)]), &[limit]);
    }
}

#[test]
fn a_built_in_lesson_is_copied_whole_and_over_nothing() {
    let beside = file("beside", "");
    let copy = Path::new(&beside).with_file_name("copy");
    let _ = std::fs::remove_dir_all(&copy);
    let copy = copy.to_str().unwrap();
    let said = warpscope(&["lesson", "filter", "--copy-to", copy]);
    assert!(said.status == 0 && said.out.contains("scan.cuh"));
    assert_eq!(warpscope(&["lesson", copy]).status, 0);
    let page = |lesson| scenario(&[lesson, "--page", "5"]);
    for key in ["source", "args", "pictures"] {
        assert_eq!(page(copy)[key], page("filter")[key]);
    }

    let said = warpscope(&["lesson", "scan", "--copy-to", copy]);
    assert_refused(&said, &["is not empty"]);
    assert_refused(&warpscope(&["lesson", &beside]), &["is not a lesson"]);
    assert_refused(&warpscope(&["lesson", "style"]), &["no `lesson.md`"]);
    assert_refused(&warpscope(&["lesson", "filtr"]), &["mean `filter`?"]);
}
