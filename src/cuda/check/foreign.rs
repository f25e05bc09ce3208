//! The libraries that a whole program may ask for, and that are not built in.

use super::Checker;
use super::unknown::{Role, refusal};
use crate::cuda::lexer::is_among;
use crate::cuda::missing;

/// The starts of a library's names, what is said of it, and what to do about it.
const LIBRARIES: &[(&str, &str, &str)] = &[
    (
        "thrust::",
        "Thrust is not built in",
        "use `cudaMalloc`, and a kernel of your own",
    ),
    ("cub::", "CUB is not built in", "write the kernel yourself"),
    (
        "cublas CUBLAS_",
        "cuBLAS is not built in",
        "write the kernel yourself",
    ),
    (
        "cufft CUFFT_",
        "cuFFT is not built in",
        "write the kernel yourself",
    ),
    (
        "cusparse CUSPARSE_",
        "cuSPARSE is not built in",
        "write the kernel yourself",
    ),
    (
        "cusolver CUSOLVER_",
        "cuSOLVER is not built in",
        "write the kernel yourself",
    ),
    (
        "cudnn CUDNN_",
        "cuDNN is not built in",
        "write the kernel yourself",
    ),
    ("nccl", "NCCL is not built in", "use one device"),
    (
        "nvtx nvml",
        "NVIDIA's tools are not built in",
        "remove the call",
    ),
    (
        "curand CURAND_",
        "cuRAND is not built in",
        "fill the data with `rand` or `<random>`",
    ),
    (
        "omp_",
        "OpenMP is not built in",
        "use a plain loop, and time it with `<chrono>`",
    ),
    ("MPI_", "MPI is not built in", "use one process"),
    (
        "pthread_ std::thread std::jthread std::this_thread std::mutex std::lock_guard \
         std::unique_lock std::condition_variable std::async std::future",
        "the host has one thread here",
        "call the functions one after another",
    ),
    (
        "cv:: CV_",
        "OpenCV is not built in",
        "make the image in the program",
    ),
    (
        "glut GLUT_ glfw GLFW glew GL_ GLuint GLint GLfloat SDL_ cudaGraphics cudaGL",
        "there is no graphics library here",
        "print the result",
    ),
    (
        "boost::",
        "Boost is not built in",
        "use the standard library",
    ),
    ("cblas_", "BLAS is not built in", "write the loops yourself"),
];

/// Names that often come without their namespace, after `using namespace`.
const USED: &[(&str, &str)] = &[
    ("device_vector host_vector device_ptr", "thrust::"),
    ("thread mutex lock_guard", "std::"),
    ("imread imwrite", "cv::"),
];

fn follows_with_capital(name: &str, start: &str) -> bool {
    name.strip_prefix(start)
        .is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

impl Checker<'_> {
    /// Why a name that is not declared is refused, and what to do about it.
    pub(super) fn refusal_in_program(
        &self,
        name: &str,
        role: Role,
    ) -> Option<(&'static str, &'static str)> {
        let is_in = |starts: &str| starts.split(' ').any(|start| name.starts_with(start));
        if let Some(&(_, what, hint)) = LIBRARIES.iter().find(|known| is_in(known.0)) {
            return Some((what, hint));
        } else if let Some(&(_, space)) = USED.iter().find(|known| is_among(name, known.0)) {
            return self.refusal_in_program(&format!("{space}{name}"), role);
        } else if name == "alloca" {
            return Some((
                "it is not built in",
                "declare an array, whose length may vary",
            ));
        } else if is_in("std::") || role == Role::Type && missing::is_absent_from_std(name) {
            return Some((
                "it is not among the parts of the standard library that are built in",
                "check its spelling, or write the few lines that you need",
            ));
        } else if follows_with_capital(name, "gl") && role == Role::Function {
            return Some(("there is no graphics library here", "print the result"));
        } else if is_in("CUdevice CUresult CUcontext CUmodule CUfunction")
            || follows_with_capital(name, "cu") && self.similar(name, role).is_none()
        {
            return Some((
                "CUDA's driver API is not built in",
                "use the runtime's functions",
            ));
        } else if follows_with_capital(name, "cuda") && !is_in("cudaTexture cudaSurface") {
            return self.similar(name, role).is_none().then_some((
                "it is not among the parts of the CUDA runtime that are built in",
                "check its spelling, or do without it",
            ));
        }
        refusal(name).filter(|_| name.contains("::") || is_in("tex surf __nv cudaTex cudaSurf"))
    }

    pub(super) fn where_function_may_be(&self) -> String {
        match &self.items.missing_header {
            Some(header) => {
                format!("it may come from `{header}`, which is not among the program's files")
            }
            None => "define it, or add the file that has it".into(),
        }
    }
}
