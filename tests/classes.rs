//! Grading a class as it really hands in: a platform's zip, folders, and links in mail.

mod command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use command::{file, warpscope};
use serde_json::{Value, json};
use std::io::Write;

const RIGHT: &str = "__global__ void twice(int* x) { x[threadIdx.x] *= 2; }\n";
const WRONG: &str = "__global__ void twice(int* x) { x[threadIdx.x] += 1; }\n";
const STARTER: &str = "__global__ void twice(int* x) {}\n";
const WITH_HEADER: &str =
    "#include \"factor.h\"\n__global__ void twice(int* x) { x[threadIdx.x] *= FACTOR; }\n";
const TWO: &str = "#define FACTOR 2\n";
const THREE: &str = "#define FACTOR 3\n";

fn exercise() -> String {
    let exercise = json!({
        "version": 1, "source": STARTER, "kernel": "twice", "block": 2, "step_limit": 5000,
        "args": {"x": [1, 1]},
        "exercise": {"reference": RIGHT, "cases": [
            {"name": "ones"},
            {"name": "secret", "private": true, "args": {"x": [41, 5]}},
        ]},
    });
    file("exercise.json", exercise.to_string())
}

fn zipped<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in files {
        if name.ends_with('/') {
            archive.new_dir(*name).create().unwrap();
            continue;
        }
        let (mut entry, config) = archive.new_file(*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(contents.as_ref()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn rows(paths: &[&str]) -> Vec<String> {
    let said = warpscope(&[&["grade", &exercise()], paths].concat());
    assert_eq!(said.status, 0, "{}", said.err);
    said.out.lines().skip(1).map(String::from).collect()
}

/// Each row has a part of a student's name, and their result.
#[track_caller]
fn assert_rows(rows: &[String], wanted: &[(&str, &str)]) {
    assert_eq!(rows.len(), wanted.len(), "{rows:#?}");
    for (name, result) in wanted {
        let is_theirs = |row: &&String| row.contains(name);
        let row = rows.iter().find(is_theirs);
        assert!(
            row.is_some_and(|row| row.contains(result)),
            "{name}: {rows:#?}"
        );
    }
}

#[test]
fn each_student_of_a_platforms_download_has_one_row() {
    let layouts = [
        "{name}_{id}_{upload}_{file}",
        "{name}_LATE_{id}_{upload}_{file}",
        "{name} X_{id}_assignsubmission_file_/{file}",
        "{name} X_{id}_assignsubmission_file_{file}",
        "Lab 1_{name}_attempt_2026-01-31-12-00-00_{file}",
        "{id}-555 - {name} X - Jan 31, 2026 1159 PM/{file}",
        "{id}-555 - {name} X - Jan 31, 2026 1159 PM - {file}",
        "assignment_9_export/submission_{id}/{name}/{file}",
        "Lab 1/X, {name}({id})/Submission attachment(s)/{file}",
        "{name}/{file}",
    ];
    let handed_in = [
        ("Ada", "twice.cu", WITH_HEADER),
        ("Ada", "factor.h", TWO),
        ("Ada", "report.pdf", "%PDF"),
        ("Bob", "twice.cu", WITH_HEADER),
        ("Bob", "factor.h", THREE),
        ("Cyd", "twice.cu", WITH_HEADER),
        ("Dov", "report.pdf", "%PDF"),
        ("Eve", "starter.cu", STARTER),
        ("Eve", "mine.cu", RIGHT),
        (
            "Fay",
            "twice.cu",
            "__global__ void twice(int* x) { for (;;) x[threadIdx.x]++; }",
        ),
    ];
    for layout in layouts {
        let mut names = Vec::new();
        for (upload, (name, own, _)) in handed_in.iter().enumerate() {
            let id = format!("10{}", name.as_bytes()[0]);
            let named = layout.replace("{name}", name).replace("{id}", &id);
            let named = named.replace("{upload}", &format!("7000{upload}"));
            names.push(named.replace("{file}", own));
        }
        let mut files = Vec::from_iter(
            names
                .iter()
                .map(String::as_str)
                .zip(handed_in.map(|it| it.2)),
        );
        files.push(("__MACOSX/._twice.cu", "\0"));
        assert_rows(
            &rows(&[&file("class.zip", zipped(&files))]),
            &[
                ("Ada", ",passed,2,"),
                ("Bob", ",failed,0,"),
                ("Cyd", ",broken,"),
                ("Dov", ",broken,0,2,\"the file is not a source"),
                ("Eve", ",passed,2,"),
                ("Fay", "step_limit"),
            ],
        );
    }
}

#[test]
fn names_with_any_prefix_keep_their_own_headers() {
    let files = [
        ("ada_twice.cu", WITH_HEADER),
        ("ada_factor.h", TWO),
        ("bob_twice.cu", WITH_HEADER),
        ("bob_factor.h", THREE),
        ("cyd_12345_70001_twice-2.cu", WITH_HEADER),
        ("cyd_12345_70002_factor-1.h", TWO),
    ];
    let wanted = [
        ("ada_", ",passed,"),
        ("bob_", ",failed,"),
        ("cyd_", ",passed,"),
    ];
    assert_rows(&rows(&[&file("class.zip", zipped(&files))]), &wanted);
    let loose = files.map(|(name, text)| file(&format!("loose/{name}"), text));
    assert_rows(&rows(&loose.each_ref().map(String::as_str)), &wanted);
    assert_rows(&rows(&[&loose[0].replace("ada_twice.cu", "")]), &wanted);
}

#[test]
fn a_students_bad_zip_costs_only_their_row() {
    let own = zipped(&[
        ("lab/src/twice.cu", WITH_HEADER),
        ("lab/include/factor.h", TWO),
    ]);
    let huge = zipped(&[("twice.cu", " ".repeat(9 << 20))]);
    let files = [
        ("ada.zip", &own[..]),
        ("bob.zip", &own[..own.len() / 2]),
        ("cyd.zip", &huge[..]),
        ("dov.cu", WRONG.as_bytes()),
    ];
    let wanted = [
        ("ada.zip", ",passed,"),
        ("bob.zip", "it is damaged"),
        ("cyd.zip", "over the limit"),
        ("dov.cu", ",failed,"),
    ];
    assert_rows(&rows(&[&file("class.zip", zipped(&files))]), &wanted);
}

#[test]
fn folders_may_be_named_one_by_one_and_rival_answers_are_all_shown() {
    file("ada/report.pdf", "%PDF");
    let ada = file("ada/twice.cu", RIGHT).replace("/twice.cu", "");
    file("bob/first.cu", WRONG);
    let bob = file("bob/second.cu", RIGHT).replace("/second.cu", "");
    let wanted = [
        ("ada/", ",passed,"),
        ("first", ",failed,"),
        ("second", ",passed,"),
    ];
    assert_rows(&rows(&[&ada, &bob]), &wanted);
}

#[test]
fn a_student_who_handed_in_an_empty_folder_has_a_row() {
    let files = [
        ("lab/ada/", ""),
        ("lab/ada/build/", ""),
        ("lab/ada/twice.cu", RIGHT),
        ("lab/bob/", ""),
        ("lab/cyd/.DS_Store", ""),
        ("lab/cyd/", ""),
        ("lab/dov/twice.cu", WRONG),
    ];
    let empty = ",broken,0,2,the folder is empty";
    let wanted = [
        ("ada/twice.cu", ",passed,"),
        ("bob,", empty),
        ("cyd,", empty),
        ("dov/", ",failed,"),
    ];
    assert_rows(&rows(&[&file("all.zip", zipped(&files))]), &wanted);
    assert_rows(
        &rows(&[&file("few.zip", zipped(&files[..6]))]),
        &wanted[..3],
    );
    assert_rows(
        &rows(&[&file("none.zip", zipped(&files[3..6]))]),
        &wanted[1..3],
    );
    assert_rows(
        &rows(&[&file("one.zip", zipped(&files[..3]))]),
        &wanted[..1],
    );

    let lab = file("lab/ada/twice.cu", RIGHT).replace("/ada/twice.cu", "");
    std::fs::create_dir_all(format!("{lab}/bob")).unwrap();
    file("lab/cyd/.DS_Store", "");
    file("lab/dov/twice.cu", WRONG);
    assert_rows(&rows(&[&lab]), &wanted);
    let folders = [format!("{lab}/ada"), format!("{lab}/bob")];
    assert_rows(&rows(&[&folders[0], &folders[1]]), &wanted[..2]);
}

#[test]
fn a_report_that_quotes_the_kernel_is_no_second_answer() {
    let report = format!("I wrote:\n```\n{RIGHT}```\n");
    let files = [
        ("ada/README.md", &*report),
        ("ada/twice.cu", RIGHT),
        ("bob/README.md", &*report),
        ("cyd/twice.txt", RIGHT),
    ];
    let wanted = [
        ("ada/twice.cu", ",passed,"),
        ("bob/", "a report, and holds no link: save its code"),
        ("cyd/", ",passed,"),
    ];
    assert_rows(&rows(&[&file("class.zip", zipped(&files))]), &wanted);
}

fn link_to(source: &str) -> String {
    let scenario = file(
        "own.json",
        json!({"version": 1, "source": source}).to_string(),
    );
    let said = warpscope(&["link", &scenario, "--base", "https://example.org/course/"]);
    said.out.trim().into()
}

fn wrapped(text: &str, width: usize, between: &str) -> String {
    let lines = text.as_bytes().chunks(width);
    Vec::from_iter(lines.map(|line| str::from_utf8(line).unwrap())).join(between)
}

#[test]
fn a_link_survives_mail() {
    let link = link_to(RIGHT);
    let handout = link_to(STARTER);
    let mails = [
        format!("Hello,\n{}\nThanks, Ada", wrapped(&link, 76, "\n")),
        format!("{}\r\nThanks", wrapped(&link, 29, "\r\n")),
        format!(
            "Ada wrote:\n> > {}\n> > Thanks",
            wrapped(&link, 72, "\n> > ")
        ),
        format!("<p><a href=\"{link}\">{}…</a></p>", &link[..50]),
        format!("<p>{}</p><p>Thanks</p>", wrapped(&link, 40, "<wbr>")),
        format!("<div>{}<br>Thanks</div>", wrapped(&link, 76, "<br>\n")),
        wrapped(&format!("My answer ({link})."), 75, "=\r\n"),
        format!(
            "https://safe.example/?url={}&data=05",
            link.replace('#', "%23")
        ),
        format!("{link}\n\nIn case it does not open:\n{RIGHT}"),
        format!("> Solve {handout}\n\nDone: {link}"),
        format!(
            "Content-Transfer-Encoding: base64\r\nMIME-Version: 1.0\r\n\r\n{}\r\n--end--",
            wrapped(&STANDARD.encode(format!("Grüße, {link}")), 76, "\r\n")
        ),
        format!("// From {}\n{RIGHT}", link_to(WRONG)),
    ];
    for mail in mails {
        let row = &rows(&[&file("mail.txt", &mail)])[0];
        assert!(row.contains(",passed,2,2,"), "{mail}\n{row}");
    }
    let two = format!("{link} or else {}", link_to(WRONG));
    assert!(rows(&[&file("mail.txt", two)])[0].contains("2 links with different code"));
    let cut = format!("{}\nThanks", &link[..link.len() - 9]);
    assert!(rows(&[&file("mail.txt", cut)])[0].contains("damaged"));
}

fn gradescope(folder: &str, more: &[&str]) -> Value {
    let results = file("results.json", "");
    let exercise = exercise();
    let said = warpscope(
        &[
            &["grade", &exercise, folder, "--gradescope", &results],
            more,
        ]
        .concat(),
    );
    assert_eq!(said.status, 0, "{}", said.err);
    serde_json::from_str(&std::fs::read_to_string(results).unwrap()).unwrap()
}

#[test]
fn gradescope_gets_a_test_for_each_input_and_no_private_value_in_view() {
    let folder = file("one/twice.cu", WRONG).replace("/twice.cu", "");
    let results = gradescope(&folder, &["--points", "10"]);
    assert_eq!(results["score"], 5.0);
    let keys = ["name", "score", "max_score", "status", "visibility"];
    let shown = |index: usize| json!(keys.map(|key| &results["tests"][index][key]));
    assert_eq!(shown(0), json!(["ones", 5.0, 5.0, "passed", "visible"]));
    assert_eq!(
        shown(1),
        json!(["secret", 0.0, 5.0, "failed", "after_published"])
    );
    assert!(
        results["tests"][1]["output"]
            .as_str()
            .unwrap()
            .contains("82")
    );
    assert_eq!(results.to_string().matches("82").count(), 1);

    file("two/twice.cu", WRONG);
    let folder = file("two/other.cu", RIGHT).replace("/other.cu", "");
    let results = gradescope(&folder, &[]);
    assert_eq!(results["score"], 0.0);
    assert!(
        results["tests"][0]["output"]
            .as_str()
            .unwrap()
            .contains("hand in one answer")
    );
}

#[test]
fn an_answer_that_equals_an_unedited_reference_is_still_graded() {
    let mut solved: Value = serde_json::from_slice(&std::fs::read(exercise()).unwrap()).unwrap();
    solved["source"] = json!(RIGHT);
    let files = [
        ("ada/twice.cu", RIGHT),
        ("ada/old.cu", WRONG),
        ("bob/twice.cu", RIGHT),
    ];
    let class = file("class.zip", zipped(&files));
    let table = warpscope(&["grade", &file("solved.json", solved.to_string()), &class]).out;
    assert!(table.contains("ada/twice.cu,passed"), "{table}");
}

#[test]
fn a_run_that_never_ends_is_not_judged_by_its_values() {
    let endless = file(
        "endless.cu",
        "__global__ void twice(int* x) { while (true) {} }",
    );
    let row = &rows(&[&endless])[0];
    assert!(
        row.contains(",failed,0,2,") && !row.contains("x[0]"),
        "{row}"
    );
}
