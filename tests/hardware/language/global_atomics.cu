__device__ void max_float(float* p, float v) {
    int old = 0, assumed;
    do { assumed = old; old = atomicCAS((int*)p, assumed, __float_as_int(fmaxf(v, __int_as_float(assumed)))); } while (old != assumed);
}
__global__ void global_atomics(int* ints, unsigned* words, unsigned long long* longs, long long* signed_longs, float* floats, double* doubles, unsigned short* halves) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(ints, i); atomicSub(ints + 1, 2.9); atomicMin(&ints[2], 50 - i); atomicMax(&ints[3], 50 - i);
    atomicAnd(&ints[4], ~(1 << i % 20)); atomicOr(&ints[5], 1 << i % 9); atomicXor(&ints[6], i * i);
    if (atomicExch(&ints[7], 9) == 0) atomicAdd(&words[5], 1);
    atomicInc(&words[0], 6); atomicDec(&words[1], 6); atomicMin(&words[2], i - 5); atomicMax(&words[3], i - 5); atomicSub(&words[4], 1);
    atomicAdd(&longs[0], 1ull << 33); atomicMax(&longs[1], (unsigned long long)i << 35); atomicMin(&longs[2], i + (1ull << 32));
    atomicOr(&longs[3], 1ull << i / 2); atomicCAS(&longs[4], 0, 1ull << 50);
    atomicMin(&signed_longs[0], -(long long)i << 33); atomicMax(&signed_longs[1], 7LL - i);
    atomicAdd(floats, i * 0.25f); max_float(floats + 1, i % 17 * 1.5f); atomicAdd(doubles, i);
    atomicCAS(&halves[1], (unsigned short)0, (unsigned short)65000);
}
