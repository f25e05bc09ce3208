//! Runs programs with `g++`, many in one executable, and their lanes one after another.

use std::fs::{remove_file, write};
use std::path::Path;
use std::process::Command;

use crate::failure::Fault;
use crate::generator::{LANES, Program};

const COMMON_FLAGS: [&str; 6] = [
    "-std=c++17",
    "-ffp-contract=off",
    // Without it, g++ turns `0 - float(n)` into a negation, which gives -0.
    "-frounding-math",
    "-fsigned-char",
    "-pedantic-errors",
    "-pipe",
];
pub const PLAIN: &[&str] = &["-O0"];
pub const OPTIMIZED: &[&str] = &["-O2"];
/// Also makes the copies that a compiler may leave out, so that relying on either choice shows.
pub const SANITIZED: &[&str] = &[
    "-fsanitize=undefined,address,float-cast-overflow,float-divide-by-zero",
    "-fno-sanitize-recover=all",
    "-fno-elide-constructors",
];
const CUDA_DEFINED_AWAY: &str = r#"#define __host__
#define __device__
#define __global__
extern "C" int printf(const char*, ...);
struct Index { unsigned x; } threadIdx;
"#;

fn joined(programs: &[Program]) -> String {
    let mut text = CUDA_DEFINED_AWAY.to_string();
    let mut calls = String::new();
    for Program { seed, inputs, .. } in programs {
        let inputs: Vec<String> = inputs.iter().map(i64::to_string).collect();
        let inputs = inputs.join(", ");
        // The directive lets a program's `::name` find what it declares at its top level.
        text += &format!(
            "namespace seed{seed} {{}}\nusing namespace seed{seed};\n\
             namespace seed{seed} {{\n#include \"{seed}.cu\"\n}}\n\
             long long inputs{seed}[] = {{{inputs}}};\n"
        );
        calls += &format!("  launch(seed{seed}::kernel, inputs{seed});\n");
    }
    text + &format!(
        "void launch(void (*kernel)(long long*), long long* inputs) {{\n\
         for (threadIdx.x = 0; threadIdx.x < {LANES}; threadIdx.x++) kernel(inputs);\n\
         printf(\"end\\n\");\n}}\nint main() {{\n{calls}}}\n"
    )
}

/// A fault here is the generator's.
fn output_of(command: &mut Command) -> Result<String, Fault> {
    let output = command.output().unwrap_or_else(|error| {
        panic!("{command:?}: {error}. This test needs g++: try `scripts/setup compare`")
    });
    if output.status.success() {
        return Ok(String::from_utf8(output.stdout).unwrap());
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let first_lines: Vec<&str> = said.lines().take(12).collect();
    Err(Fault {
        kind: "the generator wrote a program that is not valid".into(),
        evidence: format!("{}\n{}", output.status, first_lines.join("\n")),
    })
}

fn run_together(programs: &[Program], folder: &Path, flags: &[&str]) -> Result<String, Fault> {
    let executable = folder.join(format!("batch{}", programs[0].seed));
    let source = executable.with_extension("cpp");
    write(&source, joined(programs)).unwrap();
    let mut compile = Command::new("g++");
    compile.args(COMMON_FLAGS).args(flags);
    let compiled = output_of(compile.arg(&source).arg("-o").arg(&executable));
    remove_file(source).unwrap();
    compiled?;
    let printed = output_of(&mut Command::new(&executable));
    remove_file(executable).unwrap();
    printed
}

/// What each program prints. Their files must be in `folder`.
pub fn run(programs: &[Program], folder: &Path, flags: &[&str]) -> Vec<Result<String, Fault>> {
    let mut results = Vec::new();
    match run_together(programs, folder, flags) {
        Ok(printed) => {
            for part in printed.split_terminator("end\n") {
                results.push(Ok(part.to_string()));
            }
        }
        Err(fault) if programs.len() == 1 => results.push(Err(fault)),
        // Halving finds the seed that is to blame.
        Err(_) => {
            let (first, second) = programs.split_at(programs.len() / 2);
            results = run(first, folder, flags);
            results.extend(run(second, folder, flags));
        }
    }
    assert_eq!(results.len(), programs.len());
    results
}
