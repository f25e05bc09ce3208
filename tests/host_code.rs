//! What a whole program may not do is named, at its line.

mod command;

use command::{file, warpscope};

/// The fault stands on the last line of each source.
fn check_refused(cases: &[(&str, &str)]) {
    for (source, message) in cases {
        let said = warpscope(&["exec", &file("main.cu", source)]);
        let line = format!("main.cu:{}:", source.lines().count());
        assert_eq!(said.status, 2, "{source}\n{}", said.err);
        assert_eq!(said.out, "", "{source}");
        assert!(said.err.contains(message), "{source}\n{}", said.err);
        assert!(said.err.contains(&line), "{source}\n{}", said.err);
    }
}

fn check_in_main(cases: &[(&str, &str)]) {
    for (body, message) in cases {
        let above = "__global__ void k() {} __device__ int d() { return 1; } void h() {}";
        check_refused(&[(&format!("{above} int main() {{\n{body} }}"), message)]);
    }
}

fn check_in_kernel(cases: &[(&str, &str)]) {
    for (body, message) in cases {
        let above = "int g; void h() {} __global__ void k(); int main() { k<<<1, 1>>>(); }";
        check_refused(&[(
            &format!("{above} __global__ void k() {{\n{body} }}"),
            message,
        )]);
    }
}

#[test]
fn the_host_cannot_run_device_code() {
    check_in_main(&[
        ("d();", "`d` is a `__device__` function"),
        ("return threadIdx.x;", "exists only on the device"),
        ("__syncthreads();", "exists only on the device"),
        ("k();", "must be launched"),
        ("h<<<1, 1>>>();", "`h` is not a kernel"),
        ("k<<<1>>>();", "two to four values"),
    ]);
}

#[test]
fn a_kernel_cannot_run_host_code() {
    check_in_kernel(&[
        ("h();", "`h` is a host function"),
        ("[] { h(); }();", "`h` is a host function"),
        ("g = 1;", "`g` is a variable of the host"),
        ("rand();", "`rand` exists only on the host"),
        ("new int;", "allocating in a kernel"),
        ("malloc(4);", "allocating in a kernel"),
        ("throw 1;", "cannot throw"),
        ("k<<<1, 1>>>();", "launching a kernel from a kernel"),
        ("int a[threadIdx.x];", "an array's length"),
    ]);
}

#[test]
fn libraries_are_refused_by_name() {
    check_in_main(&[
        ("thrust::device_vector<int> v(3);", "Thrust"),
        ("cublasHandle_t handle;", "cuBLAS"),
        ("curandGenerator_t generator;", "cuRAND"),
        ("omp_get_wtime();", "OpenMP"),
        ("std::thread worker(h);", "one thread"),
        ("MPI_Finalize();", "MPI"),
        ("cv::Mat image;", "OpenCV"),
        ("glClear(0);", "graphics"),
    ]);
}

#[test]
fn what_is_not_implemented_is_refused() {
    check_in_main(&[
        ("typeid(int);", "`typeid` is not supported"),
        ("struct A {}; struct B : virtual A {};", "virtual bases"),
        ("int n = rand(), a[n][n][n]; sizeof a[0];", "size of a row"),
    ]);
    check_refused(&[(
        "int main() {}\n__attribute__((constructor)) void early() {}",
        "the attribute `constructor`",
    )]);
}

#[test]
fn what_a_compiler_or_a_linker_refuses() {
    check_refused(&[
        (
            "struct A { virtual void f() = 0; };\nint main() { A a; }",
            "pure virtual",
        ),
        (
            "struct A {};\nint main() { dynamic_cast<void*>(new A); }",
            "cannot be cast",
        ),
        ("void f();\nint main() { f(); }", "never defined"),
        ("extern int x;\nint main() { return x; }", "never defined"),
        ("int main() {}\nint main() {}", "defined twice"),
    ]);
}
