// Each applies its own function 32 times.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define REPEAT(step) { float v = x[INDEX] * 1e-6f; for (int k = 0; k < 32; k++) v = step; x[INDEX] = v; }
__global__ void polynomial(float* x) REPEAT((v * 0.25f + 0.5f) * v + 0.1f)
__global__ void with_double_literals(float* x) REPEAT((v * 0.25 + 0.51) * v + 0.1)
__global__ void sine(float* x) REPEAT(sinf(v) + 0.5f)
__global__ void fast_sine(float* x) REPEAT(__sinf(v) + 0.5f)
__global__ void logistic(float* x) REPEAT(1.0f / (1.0f + expf(-v)))
__global__ void power(float* x) REPEAT(powf(v + 0.5f, 0.7f))
__global__ void root_of_logarithm(float* x) REPEAT(sqrtf(logf(v + 2.0f)))
__global__ void double_cosine(float* x) REPEAT(cos((double)v))
