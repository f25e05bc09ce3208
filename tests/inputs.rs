//! Files and lists as people really save and type them.

mod command;

use command::{file, warpscope};
use serde_json::{Value, json};

const COPY: &str = "__global__ void copy(const float* in, float* out, float by) {\n\
    if (threadIdx.x < 2) out[threadIdx.x] = by * in[threadIdx.x];\n}\n";
const NOTEBOOK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab.ipynb");

/// The buffer `in`, or the message that refuses it.
fn typed(list: &str) -> Result<Value, String> {
    let argument = format!("in={list}");
    let kernel = file("copy.cu", COPY);
    let said = warpscope(&[
        "run", &kernel, "--json", "--arg", &argument, "--arg", "by=.5f",
    ]);
    match serde_json::from_str::<Value>(&said.out) {
        Ok(report) => Ok(report["buffers"]["in"].clone()),
        Err(_) => Err(said.err),
    }
}

#[test]
fn a_list_is_read_as_it_was_meant() {
    let lists = [
        ("height\n1.5\n2\n", json!([1.5, 2.0])),
        ("\"Mass (kg)\"\r\n\"1.5\"\r\n\"2\"\r\n", json!([1.5, 2.0])),
        ("in = [1.5, 2]", json!([1.5, 2.0])),
        ("１．５，２", json!([1.5, 2.0])),
        (".5, 0.5f, -.25F", json!([0.5, 0.5, -0.25])),
        ("100,200,300", json!([100.0, 200.0, 300.0])),
        ("1,2,3\n4,5,6", json!([1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
        ("1, 2,3, 4", json!([1.0, 2.0, 3.0, 4.0])),
    ];
    for (list, wanted) in lists {
        assert_eq!(typed(list), Ok(wanted), "{list}");
    }
}

#[test]
fn a_list_that_could_mean_two_things_names_the_cause() {
    let lists = [
        ("1,000 2,000 3,000", "`1,000` may mark thousands"),
        ("1,500; 2,500; 30", "`1,500` may mark thousands"),
        ("11,5; 12,5", "`11,5` may begin the decimals"),
        ("mass\n11,5\n12\n", "`11,5` may begin the decimals"),
        ("1 000 2 000", "the space in `1 000`"),
        ("five 6 7", "`five` is not a number"),
        ("mass\n1\nn/a\n3", "item 2: `n/a` is not a number"),
        ("mass\n1\n(3)\n", "`(3)` may mark a negative"),
    ];
    for (list, cause) in lists {
        assert!(
            typed(list).is_err_and(|said| said.contains(cause)),
            "{list}"
        );
    }
    let said = warpscope(&["lesson", "filter", "--set", "input=1,000 2,000"]);
    assert!(said.err.contains("may mark thousands"), "{}", said.err);
    let with_block = |block| warpscope(&["run", &file("copy.cu", COPY), "--block", block]);
    assert!(with_block("1,024").err.contains("comma in `1,024`"));
    assert!(with_block("2,128").out.contains("blocks of 2 × 128"));
}

#[test]
fn a_comment_in_another_encoding_cannot_hide_the_next_line() {
    // 表 in Shift-JIS, 淺 in GBK and 功 in Big5.
    for letter in [b"\x95\\", b"\x9c\\", b"\xa5\\"] {
        for end in ["\n", "\r\n"] {
            let start = b"__global__ void k(int* x) {\n  x[0] = 1; // ";
            let source = [start, &letter[..], end.as_bytes(), b"  x[0] = 2;\n}\n"].concat();
            let said = warpscope(&["run", &file("k.cu", source)]);
            assert_eq!(said.status, 2);
            assert!(said.err.contains("k.cu:2:") && said.err.contains("save it as UTF-8"));
        }
    }
    let spliced = "__global__ void k(int* x) {\n  x[0] = 1; // 表\\\n  x[0] = 2;\n}\n";
    let said = warpscope(&["run", &file("k.cu", spliced), "--block", "1"]);
    assert!(said.out.contains("x = [1"), "{}", said.out);
    let said = warpscope(&[
        "check",
        &file("k.cu", b"__global__ void k(int* x) { *x = \x961; }"),
    ]);
    assert!(said.err.contains("save it as UTF-8"), "{}", said.err);
}

#[test]
fn a_notebooks_cells_are_run() {
    for command in ["exec", "run"] {
        let said = warpscope(&[command, NOTEBOOK]);
        assert!(said.out.starts_with("21\n"), "{}{}", said.out, said.err);
        assert!(said.err.contains("lab.ipynb/cell-7.cu"), "{}", said.err);
    }
    let said = warpscope(&["exec", &format!("{NOTEBOOK}/cell-7.cu")]);
    assert_eq!((said.out.as_str(), said.err.as_str()), ("hello\n", ""));
    assert_eq!(warpscope(&["check", NOTEBOOK]).out, "scale: ok\n");
    let said = warpscope(&["analyze", NOTEBOOK]);
    assert!(said.out.contains("| scale "), "{}", said.err);
    let python = json!({"nbformat": 4, "cells": [{"cell_type": "code", "source": "1 + 1"}]});
    let said = warpscope(&["run", &file("python.json", python.to_string())]);
    assert!(
        said.err.contains("a notebook with no cell of CUDA"),
        "{}",
        said.err
    );
}

#[test]
fn a_zip_a_folder_and_a_link_in_a_file_open_as_they_do_in_the_page() {
    let zip = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lab.zip");
    assert!(warpscope(&["check", zip]).out.ends_with(": ok\n"));
    let kernel = file("lab/src/copy.cu", COPY);
    let link = warpscope(&["link", &kernel]).out;
    let mail = file("mail.txt", format!("Here it is:\n{link}Thanks"));
    for input in [kernel.replace("/src/copy.cu", ""), mail] {
        assert!(
            warpscope(&["run", &input])
                .out
                .starts_with("copy: a grid of")
        );
        assert_eq!(warpscope(&["check", &input]).out, "copy: ok\n");
    }
}

#[test]
fn another_kind_of_file_is_named() {
    let files: [(&[u8], &str); 4] = [
        (b"{\\rtf1\\ansi __global__ void k() \\{\\}}", "rich text"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04\x14\0", "a Word document"),
        (&[7, 0, 0, 0], "not text"),
    ];
    for (bytes, kind) in files {
        for command in ["run", "exec", "check"] {
            let said = warpscope(&[command, &file("kernel.cu", bytes)]);
            assert!(said.status == 2 && said.err.contains(kind), "{}", said.err);
        }
    }
}

#[test]
fn the_verdict_comes_before_the_values() {
    let said = warpscope(&["run", &file("copy.cu", COPY)]).out;
    assert!(said.find("nothing was found").unwrap() < said.find("\nout = [").unwrap());
}

#[test]
fn a_pasted_lock_is_not_made_harmless_by_a_guess_of_one_thread() {
    let lock = "__global__ void k(int* lock, int* total) {\n\
        while (atomicCAS(lock, 0, 1) != 0) {}\n\
        __threadfence(); *total += 1; __threadfence(); atomicExch(lock, 0);\n}\n";
    let said = warpscope(&["run", &file("lock.cu", lock)]);
    assert!(
        said.out.contains("blocks of 32,") && said.out.contains("step_limit"),
        "{}",
        said.out
    );
}
