// What each operation of an atomic_ref gives back, and what it leaves.
#include <cuda/atomic>
__device__ int cell;
__device__ float real;
__device__ unsigned long long wide;
__global__ void atomic_ref_operations(const int* in, int* out) {
    cuda::atomic_ref<int, cuda::thread_scope_device> a(cell);
    a.store(in[7], cuda::memory_order_relaxed);
    out[0] = a.fetch_add(in[0]); out[1] = a.fetch_sub(30); out[2] = a.fetch_max(-in[1]); out[3] = a.fetch_min(-in[4]);
    out[4] = a.fetch_and(0xff); out[5] = a.fetch_or(0x300); out[6] = a.fetch_xor(in[2]); out[7] = a.exchange(in[3], cuda::std::memory_order_acq_rel);
    out[8] = a++; out[9] = ++a; out[10] = a -= 4; out[11] = a |= 8; out[12] = a--; out[13] = a;
    int expected = 1;
    out[14] = a.compare_exchange_strong(expected, 50); out[15] = expected;
    out[16] = a.compare_exchange_strong(expected, 60, cuda::memory_order_acquire, cuda::memory_order_relaxed); out[17] = a.load();
    cuda::atomic_ref<float> f(real);
    f = 1.5f;
    out[18] = 10 * f.fetch_add(in[1]); out[19] = 10 * f.fetch_sub(0.25f); out[20] = 100 * f.load();
    cuda::std::atomic_ref<unsigned long long> w(wide);
    w -= in[0];
    out[21] = w.load() >> 40; out[22] = w.fetch_add(5) & 255; out[23] = w;
}
