// Atomics of flags, narrow integers, pointers, enums, doubles and small structs.
#include <cuda/atomic>
enum class State { Idle, Busy, Done };
struct alignas(8) Best { float value; int index; };
__device__ cuda::std::atomic<bool> flag;
__device__ cuda::atomic<signed char> small{-100};
__device__ cuda::atomic<const int*> cursor;
__device__ cuda::atomic<State> state;
__device__ cuda::atomic<double> real;
__device__ cuda::atomic<long long> wide{-5};
__device__ Best best{1.5f, 4};
__global__ void atomic_types(const int* in, int* out) {
    out[0] = flag.exchange(true); out[1] = flag;
    out[2] = small.fetch_sub(in[0] * 5); out[3] = small.fetch_max(in[0]); out[4] = small -= 100;
    cursor = in;
    out[5] = *cursor.fetch_add(3); out[6] = *++cursor; out[7] = cursor.load() - in;
    State expected = State::Idle;
    out[8] = state.compare_exchange_strong(expected, State::Done); out[9] = (int)state.load();
    real += 0.25;
    out[10] = real.fetch_add(in[1]) * 100; out[11] = real.fetch_max(7.5) * 100; out[12] = real * 10;
    out[13] = wide.fetch_min(-in[7]); out[14] = wide.fetch_max(1LL << 40); out[15] = wide >> 38;
    cuda::atomic_ref<Best, cuda::thread_scope_device> ref(best);
    Best seen = ref.load();
    out[16] = ref.compare_exchange_strong(seen, Best{seen.value * 2, in[3]}); out[17] = ref.load().value * 10 + ref.load().index;
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
}
