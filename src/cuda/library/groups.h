// Cooperative groups, up to the size of a block.
#define D __device__
#define EXCHANGES(lanes) \
    D void sync() const { __syncwarp(lanes); } \
    D int any(int p) const { return __any_sync(lanes, p); } \
    D int all(int p) const { return __all_sync(lanes, p); } \
    D unsigned ballot(int p) const { return pack(__ballot_sync(lanes, p)); } \
    template <class T> D unsigned match_any(T v) const { return pack(__match_any_sync(lanes, v)); } \
    D unsigned num_threads() const { return size(); } \
    D operator thread_group() const { return {thread_rank(), size(), lanes}; }

// Any group. Without lanes, it is the block.
struct thread_group {
    unsigned rank, count, lanes;
    D unsigned thread_rank() const { return rank; }
    D unsigned size() const { return count; }
    D unsigned num_threads() const { return count; }
    D void sync() const { if (lanes) __syncwarp(lanes); else __syncthreads(); }
};

struct thread_block {
    static D unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
    static D unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static D unsigned num_threads() { return size(); }
    static D dim3 group_index() { return blockIdx; }
    static D dim3 thread_index() { return threadIdx; }
    static D dim3 group_dim() { return blockDim; }
    static D dim3 dim_threads() { return blockDim; }
    static D void sync() { __syncthreads(); }
    D operator thread_group() const { return {thread_rank(), size(), 0}; }
};

struct grid_group {
    static D size_t block_rank() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    static D size_t num_blocks() { return gridDim.x * gridDim.y * gridDim.z; }
    static D size_t thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
    static D size_t size() { return num_blocks() * thread_block::size(); }
    static D size_t num_threads() { return size(); }
    static D dim3 group_dim() { return gridDim; }
    static D dim3 block_index() { return blockIdx; }
    static D void sync() { __grid_sync(); }
};

D unsigned __tile_lanes(const unsigned n) { return ~0u >> 32 - n << (__lane_id() & -n); }

template <unsigned N> struct __tile {
    unsigned parent_size;
    static D constexpr unsigned size() { return N; }
    static D unsigned lanes() { return N == 32 ? ~0u : __tile_lanes(N); }
    static D unsigned pack(unsigned bits) { return (bits & lanes()) >> (__lane_id() & -N); }
    static D unsigned thread_rank() { return __lane_id() % N; }
    D unsigned meta_group_rank() const { return thread_block::thread_rank() % parent_size / N; }
    D unsigned meta_group_size() const { return (parent_size + N - 1) / N; }
    template <class T> D T shfl(T v, int from) const { return __shfl_sync(lanes(), v, from, N); }
    template <class T> D T shfl_up(T v, unsigned by) const { return __shfl_up_sync(lanes(), v, by, N); }
    template <class T> D T shfl_down(T v, unsigned by) const { return __shfl_down_sync(lanes(), v, by, N); }
    template <class T> D T shfl_xor(T v, unsigned by) const { return __shfl_xor_sync(lanes(), v, by, N); }
    EXCHANGES(lanes())
};

template <unsigned N, class Parent = void> using thread_block_tile = __tile<N>;

struct coalesced_group {
    unsigned lanes;
    D unsigned size() const { return __popc(lanes); }
    D unsigned thread_rank() const { return __popc(lanes & (1u << __lane_id()) - 1); }
    D unsigned meta_group_rank() const { return 0; }
    D unsigned meta_group_size() const { return 1; }
    D unsigned pack(unsigned bits) const { return __reduce_or_sync(lanes, (bits >> __lane_id() & 1) << thread_rank()); }
    D int lane_of(unsigned rank) const {
        unsigned lane = 0;
        for (int step = 16; step; step /= 2) lane += step * (__popc(lanes & (1u << lane + step) - 1) <= rank);
        return lane;
    }
    template <class T> D T shfl(T v, unsigned from) const { return __shfl_sync(lanes, v, lane_of(from % size())); }
    template <class T> D T shfl_up(T v, unsigned by) const { return shfl(v, thread_rank() - by * (thread_rank() >= by)); }
    template <class T> D T shfl_down(T v, unsigned by) const { return shfl(v, thread_rank() + by * (thread_rank() + by < size())); }
    EXCHANGES(lanes)
};

D thread_block this_thread_block() { return {}; }
D grid_group this_grid() { return {}; }
D coalesced_group coalesced_threads() { return {__activemask()}; }
D thread_block_tile<1> this_thread() { return {1}; }
template <unsigned N, class G> D thread_block_tile<N> tiled_partition(const G& parent) {
    if constexpr (N > 32 || N & N - 1) __wide_tile();
    return {parent.size()};
}
template <class G> D thread_group tiled_partition(const G& parent, unsigned n) { return {__lane_id() % n, n, __tile_lanes(n)}; }
template <class G> D coalesced_group labeled_partition(const G& g, int label) { return {__match_any_sync(thread_group(g).lanes, label)}; }
template <class G> D coalesced_group binary_partition(const G& g, bool p) { return labeled_partition(g, p); }
template <class G> D void sync(const G& g) { g.sync(); }

#define FUNCTOR(name, value) template <class T> struct name { D T operator()(T a, T b) const { return value; } };
FUNCTOR(plus, a + b) FUNCTOR(less, min(a, b)) FUNCTOR(greater, max(a, b))
FUNCTOR(bit_and, a & b) FUNCTOR(bit_or, a | b) FUNCTOR(bit_xor, a ^ b)

template <class G, class T, class F> D T inclusive_scan(const G& g, T v, F f) {
    for (unsigned by = 1; by < g.size(); by *= 2) {
        T below = g.shfl_up(v, by);
        if (g.thread_rank() >= by) v = f(below, v);
    }
    return v;
}
template <class G, class T, class F> D T exclusive_scan(const G& g, T v, F f) {
    v = g.shfl_up(inclusive_scan(g, v, f), 1);
    return g.thread_rank() ? v : T();
}
template <class G, class T> D T inclusive_scan(const G& g, T v) { return inclusive_scan(g, v, plus<T>()); }
template <class G, class T> D T exclusive_scan(const G& g, T v) { return exclusive_scan(g, v, plus<T>()); }
template <class G, class T, class F> D T reduce(const G& g, T v, F f) { return g.shfl(inclusive_scan(g, v, f), g.size() - 1); }
template <unsigned N, class T, class F> D T reduce(const __tile<N>& g, T v, F f) {
    for (unsigned by = N / 2; by; by /= 2) v = f(v, g.shfl_xor(v, by));
    return v;
}
