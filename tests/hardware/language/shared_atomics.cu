__global__ void shared_atomics(double* out) {
    __shared__ int ints[6];
    __shared__ unsigned ring, down;
    __shared__ unsigned long long wide;
    __shared__ float sum, swapped;
    __shared__ double fine;
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (t < 6) ints[t] = t == 3 ? -1 : 0;
    if (t == 47) { ring = down = 20; wide = 0; fine = sum = swapped = 0; }
    __syncthreads();
    atomicAdd(&ints[0], atomicAdd_block(&ints[5], 1)); atomicMin(ints + 1, 9 - t); atomicMax(ints + 2, t * (blockIdx.x + 1));
    atomicAnd(ints + 3, ~(t << 2)); atomicXor(ints + 4, t * 37);
    atomicInc(&ring, 9); atomicDec(&down, 9); atomicAdd(&wide, 0xffffffffull);
    atomicAdd(&sum, atomicExch(&swapped, 2.5f)); atomicAdd(&fine, t / 8.0);
    __syncthreads();
    double* o = out + 12 * blockIdx.x;
    if (t < 6) o[t] = ints[t];
    if (t == 40) { o[6] = ring; o[7] = down; o[8] = wide; o[9] = sum; o[10] = swapped; o[11] = fine; }
}
