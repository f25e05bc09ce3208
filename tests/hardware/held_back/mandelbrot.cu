// Each counts the steps, up to 200, of 512 by 512 points of the Mandelbrot set.
#define N 512
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__device__ int escape(int pixel) {
    float cx = pixel % N * (3.0f / N) - 2, cy = pixel / N * (3.0f / N) - 1.5f, x = 0, y = 0;
    int n = 0;
    while (n < 200 && x * x + y * y < 4) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        n++;
    }
    return n;
}
__global__ void square_blocks(int* steps) { int i = (blockIdx.y * blockDim.y + threadIdx.y) * N + INDEX; steps[i] = escape(i); }
__global__ void blocks_of_four(int* steps) { int i = (blockIdx.y * blockDim.y + threadIdx.y) * N + INDEX; steps[i] = escape(i); }
__global__ void shuffled_pixels(int* steps) { unsigned i = INDEX * 104729u % (N * N); steps[i] = escape(i); }
__global__ void eight_blocks(int* steps) { for (int i = INDEX; i < N * N; i += gridDim.x * blockDim.x) steps[i] = escape(i); }
