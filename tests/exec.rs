//! `warpscope exec`, and scenarios with `main`: the contract, the box and the limits.

mod command;
mod report;

use command::{Said, file, warpscope};
use report::report;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

fn exec(source: &str, flags: &[&str]) -> Said {
    warpscope(&[&["exec", &file("main.cu", source)], flags].concat())
}

fn saved(mut scenario: Value) -> String {
    scenario["version"] = json!(1);
    scenario["main"] = json!(true);
    file("run.json", scenario.to_string())
}

fn run(scenario: Value) -> Said {
    warpscope(&["run", &saved(scenario), "--json"])
}

#[test]
fn the_streams_and_the_arguments_are_the_programs() {
    let source = r#"int main(int argc, char** argv) {
        printf("%d %s %s\n", argc, argv[0], argv[2]);
        fprintf(stderr, "aside\n");
        return atoi(argv[1]);
    }"#;
    let said = exec(source, &["--", "0", "--json"]);
    assert_eq!(said.out, "3 ./main --json\n");
    assert_eq!(said.err, "aside\n");
    assert_eq!(said.status, 0);

    let said = exec(source, &["--json", "--", "3", "x"]);
    assert_eq!(said.status, 1);
    assert_eq!(report(&said)["exit_code"], 3);
    assert_eq!(report(&said)["printed"], "3 ./main x\n");
}

#[test]
fn what_cannot_be_read_or_compiled_exits_with_2() {
    let said = exec("int main() {\n    return nothing;\n}", &[]);
    assert_eq!(said.status, 2);
    assert!(said.err.contains("main.cu:2"), "{}", said.err);
    assert_eq!(exec("int other() { return 0; }", &[]).status, 2);
    assert_eq!(exec("int main() {}", &["absent.txt"]).status, 2);
    assert_eq!(warpscope(&["exec", &file("data.txt", "1")]).status, 2);
}

#[test]
fn a_prompt_comes_before_its_answer_is_read() {
    let source = r#"int main() {
        int a, b;
        puts("numbers?");
        scanf("%d %d", &a, &b);
        printf("%d %d\n", a + b, scanf("%d", &a));
    }"#;
    let mut child = Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .args(["exec", &file("main.cu", source)])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut text = String::new();
    out.read_line(&mut text).unwrap();
    // More than is read at once, so that the call is made again halfway.
    let answer = format!("12{}30\n", " ".repeat(100_000));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(answer.as_bytes()).unwrap();
    drop(stdin);
    out.read_to_string(&mut text).unwrap();
    assert_eq!(text, "numbers?\n42 -1\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn units_find_their_own_headers() {
    let main = "int twice(int);\nint main() { printf(\"%d\\n\", twice(N)); }";
    let unit = file(
        "lib/twice.cpp",
        "#include \"two.h\"\nint twice(int x) { return TWO * x; }",
    );
    file("lib/two.h", "#include <one.h>\n#define TWO (ONE + ONE)");
    let include = file("include/one.h", "#define ONE 1").replace("one.h", "");
    let said = exec(main, &[&unit, "-I", &include, "-D", "N=21"]);
    assert_eq!(said.out, "42\n", "{}", said.err);
}

#[test]
fn only_named_data_can_be_opened_and_nothing_is_written_to_the_disk() {
    let source = r#"int main(int, char** argv) {
        FILE* data = fopen(argv[1], "rb");
        if (!data) return 7;
        for (int byte; (byte = fgetc(data)) != EOF;) printf("%d ", byte);
        fputs("overwritten", fopen(argv[1], "w"));
    }"#;
    let data = file("data.bin", [0, 255, 13]);
    assert_eq!(exec(source, &[&data, "--", &data]).out, "0 255 13 ");
    assert_eq!(std::fs::read(&data).unwrap(), [0, 255, 13]);

    let said = exec(source, &["--json", "--", &data]);
    assert_eq!(report(&said)["exit_code"], 7);
    assert!(said.err.contains("could not open"), "{}", said.err);

    let said = exec(
        r#"int main() { puts(getenv("PATH") ? "seen" : "none"); }"#,
        &[],
    );
    assert_eq!(said.out, "none\n");
    let said = exec(r#"int main() { system("ls"); }"#, &[]);
    assert!(said.status == 1 && said.err.contains("`system` is not supported"));
}

#[test]
fn a_program_that_fails_for_lack_of_input_says_so() {
    let said = exec("int main(int, char** argv) { puts(argv[2]); }", &[]);
    assert!(said.err.contains("element 2 of `argv`"), "{}", said.err);
    assert!(said.err.contains("given no arguments"), "{}", said.err);
    let said = exec(
        r#"int main() { int n; scanf("%d", &n); return n + 1; }"#,
        &[],
    );
    assert!(said.err.contains("input, which was empty"), "{}", said.err);
    assert_eq!(exec("int main() { getchar(); }", &[]).err, "");
}

#[test]
fn data_does_not_count_as_source() {
    let source = r#"int main() {
        FILE* data = fopen("input/long.txt", "r");
        fseek(data, 0, SEEK_END);
        printf("%ld", ftell(data));
    }"#;
    let data = file("long.txt", "1 ".repeat(2 << 20));
    assert_eq!(exec(source, &[&data]).out, "4194304");
}

#[test]
fn the_clock_is_the_same_on_every_run() {
    let source = r#"int main() { sleep(100); printf("%ld", time(NULL)); }"#;
    assert_eq!(exec(source, &[]).out, "1767225700");
}

#[test]
fn a_kernels_finding_names_its_launch() {
    let source = "__global__ void past(int* x) { x[threadIdx.x] = 1; }
        int main() {
            int* x;
            cudaMalloc(&x, 8);
            past<<<1, 2>>>(x);
            past<<<dim3(1), 3>>>(x);
            cudaDeviceSynchronize();
        }";
    let said = exec(source, &["--json"]);
    assert_eq!(said.status, 1);
    assert!(said.err.contains("main.cu:1:") && said.err.contains("main.cu:6:"));
    let report = report(&said);
    let finding = &report["findings"][0];
    assert_eq!(finding["kind"], "out_of_bounds");
    assert_eq!(finding["lines"][0], 1);
    assert_eq!(finding["host_line"], 6);
    assert_eq!(finding["launch"], 1);
    assert_eq!(finding["lanes"], json!([2]));
    let launch = &report["launches"][1];
    assert_eq!(launch["kernel"], "past");
    assert_eq!(launch["grid"], json!([1, 1, 1]));
    assert_eq!(launch["block"], json!([3, 1, 1]));
    assert_eq!(launch["metrics"]["warps"], 1);
}

#[test]
fn a_scenario_gives_a_program_its_input_and_expects_its_output() {
    let mut scenario = json!({
        "source": r#"int sum(FILE*);
            int main(int, char** argv) {
                printf("%d %d", sum(stdin), sum(fopen(argv[1], "r")));
                return fgetc(fopen("byte.bin", "rb"));
            }"#,
        "files": {
            "sum.cu": r#"int sum(FILE* f) {
                int x;
                return fscanf(f, "%d", &x) > 0 ? x + sum(f) : 0;
            }"#,
            "data.txt": "10 20",
        },
        "binary_files": {"byte.bin": "/w=="},
        "argv": ["data.txt"],
        "stdin": "1 2 3",
        "expect": {"printed": "6 30", "exit_code": 255},
    });
    let said = run(scenario.clone());
    assert_eq!(report(&said)["differences"], json!([]));
    assert_eq!(said.status, 0);

    let link = warpscope(&["link", &saved(scenario.clone())]);
    assert_eq!(
        warpscope(&["run", link.out.trim()]).out,
        "6 30\nas expected\n"
    );

    scenario["expect"] = json!({"printed": "6 31"});
    let said = run(scenario.clone());
    assert_eq!(report(&said)["differences"].as_array().unwrap().len(), 2);
    assert_eq!(said.status, 1);

    for (key, value) in [
        ("units", json!([])),
        ("units", json!(["absent.cu"])),
        ("binary_files", json!({"byte.bin": "?"})),
        ("binary_files", json!({"data.txt": ""})),
        ("argv", json!(["a\0b"])),
        ("step_limit", json!(0)),
        ("expect", json!({"buffers": {"x": [1]}})),
    ] {
        let mut wrong = scenario.clone();
        wrong[key] = value;
        assert_eq!(run(wrong).status, 2, "{key}");
    }
}

#[test]
fn what_has_no_end_is_stopped_and_the_limit_is_named() {
    let text = "static char text[1 << 20]; memset(text, 'x', sizeof text - 1);";
    for (body, limit) in [
        ("main();", "10,000"),
        ("for (;;) puts(text);", "16 MiB"),
        ("for (;;) fputs(text, stderr);", "16 MiB"),
        ("for (;;) malloc(1 << 24);", "512 MiB"),
        ("for (void* p;;) cudaMalloc(&p, 1 << 24);", "256 MiB"),
        ("for (;;) fputs(text, tmpfile());", "128 MiB"),
        (
            "FILE* f = tmpfile(); fseek(f, 1l << 50, SEEK_SET); fputc(0, f);",
            "128 MiB",
        ),
        (
            r#"for (int i = 0;; i++) sprintf(text, "%d", i), fclose(fopen(text, "w"));"#,
            "10,000",
        ),
        ("for (;;) atexit(abort);", "1,000,000"),
    ] {
        let said = exec(&format!("int main() {{ {text} {body} }}"), &[]);
        let ending = &said.err[said.err.len().saturating_sub(2000)..];
        assert_eq!(said.status, 1, "{body}\n{ending}");
        assert!(ending.contains(limit), "{body}\n{ending}");
    }
}

#[test]
fn one_endless_line_of_input_is_stopped() {
    let source = "int main() { static char all[1 << 20]; fread(all, 1 << 20, 1 << 20, stdin); }";
    let mut child = Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .args(["exec", &file("main.cu", source)])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(&[b'x'; 1 << 16]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("128 MiB"));
}

#[test]
fn an_endless_loop_ends_at_the_step_limit_and_keeps_its_output() {
    for body in [
        "for (;;) {}",
        "spin<<<1, 1>>>();",
        "for (;;) sleep(1000000000);",
    ] {
        let source = format!(
            r#"__global__ void spin() {{ for (long i = 0;; i++) {{}} }}
            int main() {{ puts("begun"); {body} }}"#
        );
        let said = exec(&source, &["--json", "--step-limit", "50000"]);
        let report = report(&said);
        assert_eq!(report["findings"][0]["kind"], "step_limit", "{body}");
        assert_eq!(report["printed"], "begun\n");
        assert_eq!(report["exit_code"], Value::Null);
        assert!(said.status == 1 && said.err.contains("50,000"), "{body}");
    }
}
