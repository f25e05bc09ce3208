// Each evaluates a polynomial of 24 terms at 524,288 points.
#define TERMS 24
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void horner(const float* x, const float* terms, float* y) {
    float at = x[INDEX] + 0.5f, sum = 0;
    for (int k = TERMS - 1; k >= 0; k--) sum = sum * at + terms[k];
    y[INDEX] = sum;
}
__global__ void powers_anew(const float* x, const float* terms, float* y) {
    float at = x[INDEX] + 0.5f, sum = 0;
    for (int k = 0; k < TERMS; k++) sum += terms[k] * expf(k * logf(at));
    y[INDEX] = sum;
}
__global__ void summed_in_memory(const float* x, const float* terms, float* y) {
    int i = INDEX;
    y[i] = 0;
    for (int k = TERMS - 1; k >= 0; k--) y[i] = y[i] * (x[i] + 0.5f) + terms[k];
}
__global__ void with_divisions(const float* x, const float* terms, float* y) {
    float inverse = 1 / (x[INDEX] + 0.5f), sum = 0;
    for (int k = TERMS - 1; k >= 0; k--) sum = sum / inverse + terms[k];
    y[INDEX] = sum;
}
