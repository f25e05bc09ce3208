//! The command's choice of a scheduler, and its own try of the independent one.

mod command;
mod report;

use command::{file, warpscope};
use report::report;
use serde_json::{Value, json};

const NOTE: &str = "so the run went on with the independent scheduler";

fn kernel(inside: &str) -> String {
    format!(
        "__global__ void add(int* lock, int* total) {{\n\
         while (atomicCAS(lock, 0, 1) != 0) {{}}\n{inside}\natomicExch(lock, 0);\n}}\n"
    )
}

const FENCED: &str = "__threadfence(); *total += threadIdx.x; __threadfence();";
const UNFENCED: &str = "*total += threadIdx.x;";

fn program(inside: &str) -> String {
    let main = r#"int main() {
        int* cells;
        cudaMallocManaged(&cells, 8);
        cells[0] = cells[1] = 0;
        printf("before\n");
        add<<<2, 64>>>(cells, cells + 1);
        cudaDeviceSynchronize();
        printf("%d\n", cells[1]);
    }"#;
    file("main.cu", kernel(inside) + main)
}

fn scenario() -> Value {
    json!({"version": 1, "source": kernel(FENCED), "block": 32,
        "args": {"lock": [0], "total": [0]}})
}

#[test]
fn a_kernel_stays_on_the_stack_and_is_offered_the_other() {
    let path = file("lock.json", scenario().to_string());
    let said = warpscope(&["run", &path]);
    assert_eq!(said.status, 1);
    assert!(
        said.out.contains("`--scheduler independent`"),
        "{}",
        said.out
    );

    let link = warpscope(&["link", &path, "--scheduler", "independent"]).out;
    let said = warpscope(&["run", link.trim(), "--json"]);
    assert_eq!(report(&said)["buffers"]["total"], json!([496]));
    assert_eq!(report(&said).get("scheduler_note"), None);
    assert_eq!(said.status, 0);
}

#[test]
fn a_scheduler_that_does_not_exist_is_refused() {
    let mut scenario = scenario();
    scenario["scheduler"] = json!("volta");
    let said = warpscope(&["run", &file("lock.json", scenario.to_string())]);
    assert_eq!(said.status, 2);
    assert!(said.err.contains("`independent`"), "{}", said.err);
}

#[test]
fn a_program_tries_it_and_says_so() {
    let said = warpscope(&["exec", &program(FENCED)]);
    assert_eq!((said.status, said.out.as_str()), (0, "before\n4032\n"));
    assert!(
        said.err.contains("past line 2") && said.err.contains(NOTE),
        "{}",
        said.err
    );

    let said = warpscope(&["exec", &program(FENCED), "--scheduler", "stack", "--json"]);
    assert_eq!(report(&said)["findings"][0]["may_be_valid"], true);

    let said = warpscope(&["exec", &program(UNFENCED), "--json"]);
    assert_eq!(report(&said)["findings"][0]["kind"], "race");
    assert!(report(&said)["scheduler_note"].is_string());
}

#[test]
fn so_does_a_profile() {
    for input in [file("lock.json", scenario().to_string()), program(FENCED)] {
        let said = warpscope(&["profile", &input]);
        assert_eq!(said.status, 0, "{}{}", said.out, said.err);
        assert!((said.out + &said.err).contains(NOTE));
    }
}

#[test]
fn so_does_a_grade() {
    let mut exercise = scenario();
    exercise["source"] = json!("__global__ void add(int* lock, int* total) {}");
    exercise["step_limit"] = json!(5000);
    exercise["exercise"] =
        json!({"cases": [{"name": "sum", "expect": {"buffers": {"total": [496]}}}]});
    let exercise = file("exercise.json", exercise.to_string());
    let right = file("right.cu", kernel(FENCED));
    let wrong = file("wrong.cu", kernel(UNFENCED));

    let table = warpscope(&["grade", &exercise, &right, &wrong]).out;
    let rows = Vec::from_iter(table.lines().skip(1));
    assert!(
        rows[0].contains(",passed,") && rows[0].contains(NOTE),
        "{table}"
    );
    assert!(
        rows[1].contains(",failed,") && rows[1].contains("race"),
        "{table}"
    );

    let table = warpscope(&["grade", &exercise, &right, "--scheduler", "stack"]).out;
    assert!(
        table.contains(",review,") && !table.contains(NOTE),
        "{table}"
    );

    let said = warpscope(&["check", &right, "--exercise", &exercise]);
    assert!(said.status == 0 && said.out.contains(NOTE), "{}", said.out);
}
