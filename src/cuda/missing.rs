//! Names that the source leaves to a header, or to the compiler's command line.

use super::Error;
use super::lexer::is_among;
use crate::diagnostic::{Diagnostic, ErrorKind, Span, fault};

/// Headers whose names we know, or that only host code uses. So do all without an ending.
const STANDARD: &str = "assert ctype device_functions device_launch_parameters device_atomic_functions errno float \
    inttypes limits math math_constants memory omp stdbool stddef stdint stdio stdlib string time unistd \
    vector_types windows cooperative_groups cuda cuda_fp16 getopt locale malloc stdarg strings \
    cuComplex cuda_bf16 cuda_profiler_api";
const STANDARD_STARTS: &str =
    "bits/ sys/ thrust/ cooperative_groups/ cuda_runtime curand cublas sm_";

/// The further headers that nvcc finds on Linux, and the starts of such.
const INSTALLED: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono \
    cinttypes climits clocale cmath complex condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio \
    cstdlib cstring ctime cwchar deque exception execution filesystem forward_list fstream functional future \
    initializer_list iomanip ios iosfwd iostream istream iterator limits list locale map memory mutex new numeric \
    optional ostream queue random ratio regex set shared_mutex span sstream stack stdexcept streambuf string \
    string_view system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility \
    valarray variant vector version complex.h fcntl.h fenv.h getopt.h locale.h malloc.h pthread.h setjmp.h \
    signal.h stdalign.h stdarg.h strings.h wchar.h cuComplex.h cuda_bf16.h cuda_fp8.h cuda_pipeline.h \
    cuda_profiler_api.h cufft.h cusparse.h driver_types.h mma.h vector_functions.h";
const INSTALLED_STARTS: &str = "cuda/ cub/ nv/ nvtx3/ linux/";

/// Types of `std` that are not built in.
const ABSENT_FROM_STD: &str = "any atomic_flag binomial_distribution cauchy_distribution \
    chi_squared_distribution condition_variable forward_list future gamma_distribution \
    geometric_distribution locale lock_guard mutex poisson_distribution promise regex smatch \
    thread unique_lock unordered_multimap unordered_multiset valarray variant wstring";

/// Whether a type that is not declared is one that `using namespace std` would have brought.
pub fn is_absent_from_std(name: &str) -> bool {
    is_among(name, ABSENT_FROM_STD)
}

fn starts_with_any(path: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| path.starts_with(start))
}

/// Whether a header that is not among the sources need not be asked for.
pub fn is_standard(path: &str) -> bool {
    match path.rsplit_once('.') {
        Some((stem, ending)) => {
            is_among(stem, STANDARD) && (stem != "cuda" || ending == "h")
                || starts_with_any(stem, STANDARD_STARTS)
        }
        None => true,
    }
}

/// What `__has_include` says of a header that is not among the sources.
pub fn is_installed(path: &str) -> bool {
    path.ends_with(".h") && path != "windows.h" && is_standard(path)
        || is_among(path, INSTALLED)
        || starts_with_any(path, INSTALLED_STARTS)
}

/// Macros are named in capitals.
pub fn looks_like_macro(name: &str) -> bool {
    name.bytes()
        .all(|byte| byte.is_ascii() && !byte.is_ascii_lowercase())
}

/// A name that a compile error asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missing<'a> {
    pub name: &'a str,
    pub is_type: bool,
}

impl<'a> Missing<'a> {
    pub fn of(error: &'a Diagnostic) -> Option<Self> {
        match error.kind {
            ErrorKind::MissingName { ref name, is_type } => Some(Self { name, is_type }),
            _ => None,
        }
    }

    fn kind(self) -> ErrorKind {
        ErrorKind::MissingName {
            name: self.name.into(),
            is_type: self.is_type,
        }
    }

    pub fn error(self, header: &str, span: Span) -> Error {
        let name = self.name;
        let (needed, example) = if self.is_type {
            ("type", "float")
        } else {
            ("value", "16")
        };
        fault!(
            self.kind() => span,
            "`{name}` needs a {needed}: it is not declared here, so it may come from a header such \
             as `{header}`";
            "that header is not among the program's files. Add it, or define the name for the \
             launch, as in `-D {name}={example}`"
        )
    }
}

/// For an `#error` that is reached because the macro `name` is not defined.
pub fn demanded(name: &str, complaint: &str, span: Span) -> Error {
    let missing = Missing {
        name,
        is_type: false,
    };
    fault!(
        missing.kind() => span,
        "`{name}` needs a value, or the source stops itself: {complaint}";
        "define it for the launch, as in `-D {name}=16`"
    )
}
