__global__ void waits_for_every_flag(int* flags, int* out) {
    if (threadIdx.x == 0) {
        int sum, missing;
        do {
            sum = missing = 0;
            for (int i = 1; i < 32; i++) {
                int flag = ((volatile int*)flags)[i];
                sum += flag;
                missing += flag == 0;
            }
        } while (missing > 0);
        *out = sum;
    } else {
        atomicExch(&flags[threadIdx.x], 2 * threadIdx.x);
    }
}
