// Cooperative groups, up to the size of a block.
#define EXCHANGES(lanes) \
    D void sync() const { __syncwarp(lanes); } \
    D int any(int p) const { return __any_sync(lanes, p); } \
    D int all(int p) const { return __all_sync(lanes, p); } \
    D unsigned ballot(int p) const { return pack(__ballot_sync(lanes, p)); } \
    template <class T> D unsigned match_any(T v) const { return pack(__match_any_sync(lanes, v)); } \
    template <class T> D unsigned match_all(T v, int& p) const { return pack(__match_all_sync(lanes, v, &p)); } \
    D unsigned num_threads() const { return size(); } \
    D operator thread_group() const { return {thread_rank(), size(), lanes}; }
// The machine shuffles numbers. Anything else goes a word at a time.
#define SHUFFLE(call, lanes, ...) \
    if constexpr (__in_words<T>::value) { \
        union { T whole; unsigned words[(sizeof(T) + 3) / 4]; } both{v}; \
        for (unsigned i = 0; i < sizeof(both) / 4; i++) both.words[i] = call(lanes, both.words[i], __VA_ARGS__); \
        return both.whole; \
    } else return call(lanes, v, __VA_ARGS__);

namespace cooperative_groups {
template <class T> struct __in_words { static constexpr bool value = __is_class(T) || __is_union(T) || __is_enum(T); };
template <class T> struct __in_words<T*> { static constexpr bool value = true; };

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
    static D dim3 dim_blocks() { return gridDim; }
    static D void sync() {
        __builtin_refuse("blocks run one after another, so a grid cannot wait for itself",
                         "split the kernel there into two launches");
    }
};

D unsigned __tile_lanes(const unsigned n) { return ~0u >> 32 - n << (__lane_id() & -n); }

template <unsigned N, class Parent = void> struct thread_block_tile {
    unsigned parent_size;
    static D constexpr unsigned size() { return N; }
    static D unsigned lanes() { return N == 32 ? ~0u : __tile_lanes(N); }
    static D unsigned pack(unsigned bits) { return (bits & lanes()) >> (__lane_id() & -N); }
    static D unsigned thread_rank() { return __lane_id() % N; }
    D unsigned meta_group_rank() const { return thread_block::thread_rank() % parent_size / N; }
    D unsigned meta_group_size() const { return (parent_size + N - 1) / N; }
    template <class T> D T shfl(T v, int from) const { SHUFFLE(__shfl_sync, lanes(), from, N) }
    template <class T> D T shfl_up(T v, unsigned by) const { SHUFFLE(__shfl_up_sync, lanes(), by, N) }
    template <class T> D T shfl_down(T v, unsigned by) const { SHUFFLE(__shfl_down_sync, lanes(), by, N) }
    template <class T> D T shfl_xor(T v, unsigned by) const { SHUFFLE(__shfl_xor_sync, lanes(), by, N) }
    EXCHANGES(lanes())
    template <class Other> D operator thread_block_tile<N, Other>() const { return {parent_size}; }
};

struct coalesced_group {
    unsigned lanes;
#ifdef ASKS_PLACES
    // Its rank among the parts of its parent, plus 32 for each other part.
    unsigned place;
    D unsigned meta_group_rank() const { return place % 32; }
    D unsigned meta_group_size() const { return place / 32 + 1; }
#endif
    D unsigned size() const { return __popc(lanes); }
    D unsigned thread_rank() const { return __popc(lanes & (1u << __lane_id()) - 1); }
    D unsigned pack(unsigned bits) const { return __reduce_or_sync(lanes, (bits >> __lane_id() & 1) << thread_rank()); }
    D int lane_of(unsigned rank) const {
        unsigned lane = 0;
        for (int step = 16; step; step /= 2) lane += step * (__popc(lanes & (1u << lane + step) - 1) <= rank);
        return lane;
    }
    template <class T> D T shfl(T v, unsigned from) const { SHUFFLE(__shfl_sync, lanes, lane_of(from % size())) }
    template <class T> D T shfl_up(T v, unsigned by) const {
        return shfl(v, thread_rank() - by * (thread_rank() >= by));
    }
    template <class T> D T shfl_down(T v, unsigned by) const {
        return shfl(v, thread_rank() + by * (thread_rank() + by < size()));
    }
    EXCHANGES(lanes)
};

D thread_block this_thread_block() { return {}; }
D grid_group this_grid() { return {}; }
D coalesced_group coalesced_threads() { return {__activemask()}; }
D thread_block_tile<1> this_thread() { return {1}; }
template <unsigned N, class G> D thread_block_tile<N> tiled_partition(const G& parent) {
    if constexpr (N > 32 || N & N - 1)
        __builtin_refuse("a tile is 1, 2, 4, 8, 16 or 32 threads here", "use the block, or a narrower tile");
    return {parent.size()};
}

#ifdef ASKS_PLACES
// The parts are ranked by their first lanes.
template <class T> D coalesced_group __by_label(const unsigned parent, const T label) {
    unsigned lanes = __match_any_sync(parent, label), below = (lanes & -lanes) - 1;
    unsigned firsts = __ballot_sync(parent, __popc(below) == __lane_id());
    return {lanes, unsigned(__popc(firsts & below) + 32 * (__popc(firsts) - 1))};
}
template <class G> D coalesced_group binary_partition(const G& g, bool p) {
    unsigned parent = thread_group(g).lanes, lanes = __match_any_sync(parent, (int)p);
    return {lanes, (lanes != parent) * (32u + p)};
}
template <class G> D coalesced_group labeled_partition(const G& g, bool p) { return binary_partition(g, p); }
#else
#define __by_label(parent, label) coalesced_group{__match_any_sync(parent, label)}
#endif
template <class G, class T> D coalesced_group labeled_partition(const G& g, T label) {
    if constexpr (__in_words<T>::value) return __by_label(thread_group(g).lanes, (unsigned long long)label);
    else return __by_label(thread_group(g).lanes, label);
}
#ifndef ASKS_PLACES
template <class G> D coalesced_group binary_partition(const G& g, bool p) { return labeled_partition(g, (int)p); }
#endif

// A GPU stops the kernel at any other width.
D void __check_width(const unsigned n) { (n - 1 > 31) | (n & n - 1) ? __trap() : void(); }
template <class G> D thread_group tiled_partition(const G& parent, const unsigned width) {
    __check_width(width);
    unsigned n = width;
    return {__lane_id() % n, n, __tile_lanes(n)};
}
#ifdef HAS_GAPS
D coalesced_group tiled_partition(const coalesced_group& parent, unsigned n) {
    __check_width(n);
    return parent.size() <= n ? parent : __by_label(parent.lanes, parent.thread_rank() / n);
}
D thread_group tiled_partition(const thread_group& parent, const unsigned n) {
    if (parent.lanes) return tiled_partition(coalesced_group{parent.lanes}, n);
    return tiled_partition(thread_block{}, n);
}
#endif

template <class G> D void sync(const G& g) { g.sync(); }
template <class G> D void synchronize(const G& g) { g.sync(); }
template <class G> D auto thread_rank(const G& g) { return g.thread_rank(); }
template <class G> D auto group_size(const G& g) { return g.size(); }
}
