__global__ void others_end_the_kernel(unsigned* out) {
    int t = threadIdx.x;
    if (t < 20) out[t] = __ballot_sync(0xffffffff, t % 3 == 0);
}
