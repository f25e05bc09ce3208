//! Misuses of the C library give one finding each, and their harmless neighbours none.

mod command;

use command::{file, warpscope};
use serde_json::Value;

fn kinds_of(source: &str) -> String {
    let said = warpscope(&["exec", &file("main.cu", source), "--json"]);
    assert!(said.status < 2, "{source}\n{}", said.err);
    let report: Value = serde_json::from_str(&said.out).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    Vec::from_iter(findings.map(|finding| finding["kind"].as_str().unwrap())).join(" ")
}

fn check_on_host(kind: &str, bodies: &[&str]) {
    for body in bodies {
        let lines = body.replace("; ", ";\n");
        let source = format!("int main() {{\n{lines}\n}}");
        assert_eq!(kinds_of(&source), kind, "{body}");
    }
}

fn check_on_device(kind: &str, calls: &[&str]) {
    for call in calls {
        let source = format!(
            "__global__ void show(size_t z, int i, float f) {{ printf({call}); }}
            int main() {{ show<<<1, 2>>>(7, 300, 2.5f); cudaDeviceSynchronize(); }}"
        );
        assert_eq!(kinds_of(&source), kind, "{call}");
    }
}

#[test]
fn formats_that_print_something_else() {
    check_on_host(
        "bad_format",
        &[
            r#"printf("%d", 2.5);"#,
            r#"printf("%f", 2);"#,
            r#"printf("%f", 2.0L);"#,
            r#"printf("%d %d", 1);"#,
            r#"printf("100% done");"#,
            r#"printf("%s", 65);"#,
            r#"printf("%d", 1l << 40);"#,
            r#"printf("%ld", -1);"#,
            r#"int x = 0; printf("%d", &x);"#,
            r#"printf("%y", 1);"#,
            r#"printf("%*d", 1.0, 1);"#,
            r#"char text[9]; snprintf(text, 9, "%d", 2.5f);"#,
        ],
    );
}

#[test]
fn formats_that_read_something_else() {
    check_on_host(
        "bad_format",
        &[
            r#"int x = 0; sscanf("1", "%d", x);"#,
            r#"double x; sscanf("1", "%f", &x); printf("%f", x);"#,
            r#"float x; sscanf("1", "%lf", &x); printf("%f", x);"#,
            r#"size_t x; sscanf("1", "%d", &x); printf("%zu", x);"#,
            r#"float x; sscanf("1", "%.2f", &x); printf("%f", x);"#,
            r#"int x; sscanf("1 2", "%d %d", &x);"#,
        ],
    );
    check_on_host("", &[r#"size_t x = 0; sscanf("1", "%d", &x);"#]);
}

/// Each was tried on an H100 with CUDA 13.0.
#[test]
fn formats_that_a_gpu_misreads() {
    check_on_device(
        "bad_format",
        &[
            r#""%zu", z"#,
            r#""%d %d", z, i"#,
            r#""%d %d", i, z"#,
            r#""%ld %d", i, i"#,
            r#""%hhd", i"#,
            r#""%.*f %d", 2, f, i"#,
            r#""%Lf", f"#,
            r#""%d", f"#,
            r#""100% done %d", i"#,
        ],
    );
    check_on_device(
        "",
        &[
            r#""%d", z"#,
            r#""%d %f", z, f"#,
            r#""%d %lu", z, z"#,
            r#""%hu %hd", i, i"#,
            r#""%*d %d", 5, i, i"#,
            r#""%d", i, i"#,
            r#""50%""#,
        ],
    );
}

#[test]
fn strings_that_a_kernel_cannot_read() {
    let source = r#"__global__ void show(const char* text) { printf("%s", text); }
        int main() { show<<<1, 1>>>("host"); cudaDeviceSynchronize(); }"#;
    assert_eq!(kinds_of(source), "wrong_memory");
    check_on_device("out_of_bounds", &[r#""%s", "short" + i"#]);
}

#[test]
fn values_that_were_never_set() {
    check_on_host(
        "uninitialized",
        &[
            r#"int x; printf("%d", x);"#,
            r#"float* x = (float*)malloc(8); printf("%f", x[1]);"#,
            r#"char text[4]; text[0] = 'a'; puts(text);"#,
            r#"int x; sscanf("no", "%d", &x); printf("%d", x);"#,
            r#"float x[4]; fwrite(x, sizeof(float), 4, tmpfile());"#,
            r#"int* x = (int*)realloc(calloc(1, 4), 8); return x[1] + 1;"#,
        ],
    );
}

#[test]
fn strings_and_streams_that_are_not_there() {
    check_on_host(
        "out_of_bounds",
        &[
            r#"char text[3]; strcpy(text, "abc"); puts(text);"#,
            r#"char text[3]; sprintf(text, "%d", 1000); puts(text);"#,
            r#"char text[3]; sscanf("long", "%s", text); puts(text);"#,
            r#"char text[2] = {'a', 'b'}; return strlen(text);"#,
            r#"int x[2]; memset(x, 0, 12);"#,
            r#"return atoi(NULL);"#,
            r#"int x; fscanf(fopen("absent", "r"), "%d", &x);"#,
        ],
    );
    check_on_host(
        "use_after_free",
        &[
            "FILE* f = tmpfile(); fclose(f); fclose(f);",
            "int* x = (int*)malloc(4); realloc(x, 8); *x = 1;",
            "void* x = malloc(4); free(x); free(x);",
        ],
    );
}

#[test]
fn an_assertion_is_reported_unless_it_follows_from_another_fault() {
    check_on_host("assertion", &["int x = 1; assert(x == 2);"]);
    check_on_host("uninitialized", &["int x; assert(x == 2);"]);
}
