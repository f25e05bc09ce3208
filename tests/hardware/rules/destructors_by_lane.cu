// A guard runs once in each lane, whichever way the lane leaves.
struct Guard {
    int* cell; int value;
    __device__ ~Guard() { *cell = *cell * 100 + value; }
};
struct Counted { int* count; __device__ ~Counted() { atomicAdd(count, 1); } };
__global__ void destructors_by_lane(const int* in, int* out) {
    int t = threadIdx.x;
    Guard whole{out + t, 1};
    if (t % 5 == 0) return;
    for (int i = 0; i < in[0]; i++) {
        Counted counted{out + 64};
        Guard round{out + 32 + t, i + 1};
        if (t % 4 == i) break;
        if (t % 7 == i) return;
        round.value += 10;
    }
    whole.value = t;
}
