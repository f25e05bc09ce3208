// The kernels of the .cu files, line for line, for Oclgrind.

kernel void collatz(global int* out) {
    int i = get_global_id(0);
    unsigned n = i + 1;
    int count = 0;
    while (n != 1) {
        if (n % 2 == 1) n = 3 * n + 1;
        else n = n / 2;
        count++;
    }
    out[i] = count;
}

#define TILE 16

kernel void product(global const float* a, global const float* b, global float* out, int n) {
    local float ta[TILE][TILE], tb[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int row = get_global_id(1), column = get_global_id(0);
    float sum = 0;
    for (int first = 0; first < n; first += TILE) {
        ta[y][x] = a[row * n + first + x];
        tb[y][x] = b[(first + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) sum += ta[y][k] * tb[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}

#define BLOCK 256

kernel void scan(global const int* a, global int* out) {
    local int s[BLOCK];
    int t = get_local_id(0), i = get_global_id(0);
    s[t] = a[i];
    for (int gap = 1; gap < BLOCK; gap *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int before = t >= gap ? s[t - gap] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        s[t] += before;
    }
    out[i] = s[t];
}
