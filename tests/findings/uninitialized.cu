//// 1 x 32: only the first use of a chain
__global__ void k(const int* in, int* out) {
    int sum;
    sum += in[threadIdx.x];             // uninitialized
    sum *= 2;
    if (sum > 3) out[threadIdx.x] = sum;
}
//// 1 x 32: set on one side only
__global__ void k(int* out) {
    int v;
    if (threadIdx.x < 16) v = 1;
    out[threadIdx.x] = v;               // uninitialized
}
//// 1 x 32: set on both
__global__ void k(int* out) {
    int v, unused;
    if (threadIdx.x < 16) v = 1; else v = 2;
    out[threadIdx.x] = v;
}
//// 1 x 32: used only where it is set
__global__ void k(int* out) {
    float v;
    bool has = threadIdx.x % 3 == 0;
    if (has) v = 1;
    out[threadIdx.x] = has && v > 0 ? v : 0;
}
//// 1 x 32: a branch
__global__ void k(int* out) {
    bool flag;
    if (flag) out[0] = 1;               // uninitialized
}
//// 1 x 32: a switch
__global__ void k(int* out) {
    int which;
    switch (which) { case 1: out[0] = 1; }      // uninitialized
}
//// 1 x 32: an index, and not the race on element 0
__global__ void k(int* out) {
    int i;
    out[i] = threadIdx.x;               // uninitialized
}
//// 1 x 32: a pointer, and not the access through null
__global__ void k(int* out) {
    int* p;
    out[threadIdx.x] = *p;              // uninitialized
}
//// 1 x 32: a divisor, and not the division by zero
__global__ void k(int* out) {
    int d;
    out[threadIdx.x] = 10 / d;          // uninitialized
}
//// 1 x 32: copies are fine
__device__ int same(int v) { return v; }
__global__ void k(int* out) {
    __shared__ int s[32];
    int a, local[2];
    int b = same(a);
    local[0] = b;
    s[threadIdx.x] = local[0];
    b = __shfl_xor_sync(~0u, s[threadIdx.x], 1);
    out[threadIdx.x] = 1;
}
//// 1 x 32: but they stay unset
__global__ void k(int* out) {
    __shared__ int s[32];
    int a, local[2];
    local[0] = a;
    s[threadIdx.x] = local[0];
    int b = __shfl_xor_sync(~0u, s[threadIdx.x], 1);
    out[threadIdx.x] = b;               // uninitialized
}
//// 1 x 32: a broadcast of a small type
__global__ void k(int* out) {
    short v;
    if (threadIdx.x == 3) v = 9;
    v = __shfl_sync(~0u, v, 3);
    out[threadIdx.x] = v + 1;
}
//// 1 x 32: a broadcast from the wrong lane
__global__ void k(int* out) {
    int v;
    if (threadIdx.x != 3) v = 9;
    v = __shfl_sync(~0u, v, 3);
    if (threadIdx.x == 0) *out = v;     // uninitialized
}
//// 1 x 32: each trip declares it anew
__global__ void k(int* out) {
    for (int i = 0; i < 2; i++) {
        int v;
        if (i == 0) v = 1;
        out[threadIdx.x] = v;           // uninitialized
    }
}
//// 1 x 32: an array too
__global__ void k(int* out) {
    for (int i = 0; i < 2; i++) {
        int v[2];
        v[i] = 1;
        out[threadIdx.x] = v[0];        // uninitialized
    }
}
//// 1 x 64: a local array
__global__ void k(const int* in, int* out) {
    int counts[16];
    if (threadIdx.x < 32) for (int i = 0; i < 16; i++) counts[i] = 0;
    counts[in[threadIdx.x]]++;          // uninitialized
    out[threadIdx.x] = counts[in[threadIdx.x]];
}
//// 2 x 64: one with values
__global__ void k(const int* in, int* out) {
    int counts[16] = {0};
    counts[in[threadIdx.x]]++;
    out[blockIdx.x * 64 + threadIdx.x] = counts[3];
}
//// 1 x 32: set through a pointer, and through a reference
__device__ void set(int* a, float& b) { *a = 1; b = 2; }
__global__ void k(int* out) {
    int a;
    float b, sine, cosine;
    set(&a, b);
    sincosf(b, &sine, &cosine);
    out[threadIdx.x] = a + sine + cosine;
}
//// 1 x 32: padding is no value
struct Mixed { char tag; double weight; short rank; };
__global__ void k(int* out) {
    Mixed m;
    m.tag = 1, m.weight = 2, m.rank = 3;
    Mixed copy = m;
    ((Mixed*)out)[threadIdx.x] = copy;
}
//// 1 x 32: a field
struct Point { int x, y; };
__global__ void k(int* out) {
    Point p;
    p.x = 1;
    Point q = p;
    out[threadIdx.x] = q.x;
    out[threadIdx.x] += q.y;            // uninitialized
}
//// 2 x 32: shared memory does not outlive its block
__global__ void k(int* out) {
    __shared__ int s[32];
    if (blockIdx.x == 0) s[threadIdx.x] = 1;
    out[blockIdx.x * 32 + threadIdx.x] = s[threadIdx.x];    // uninitialized
}
//// 1 x 64: nor is the launch's own cleared
__global__ void k(int* out) {
    extern __shared__ int s[];
    out[threadIdx.x] = s[threadIdx.x] * 2;      // uninitialized
}
//// 1 x 64: bins that nobody cleared
__global__ void k(const int* in, int* out) {
    __shared__ int bins[16];
    atomicAdd(&bins[in[threadIdx.x]], 1);       // uninitialized
    __syncthreads();
    if (threadIdx.x == 0) *out = bins[in[0]];
}
//// 1 x 1: an exchange sets a cell
__global__ void k(int* out) {
    __shared__ int cell;
    atomicExch(&cell, 4);
    *out = cell + 1;
}
//// 1 x 32: a vote, and a printf
__global__ void k(int* out) {
    bool flag;
    int v;
    out[threadIdx.x] = __ballot_sync(~0u, flag);    // uninitialized
    printf("%d", v);                                // uninitialized
}
//// 1 x 32: global memory starts set
__device__ int table[32];
__global__ void k(int* out) {
    out[threadIdx.x] += table[threadIdx.x];
}
