// cuda/atomic. Loads and stores are atomics too, since the race finder takes any other access for a plain one.
// There is one device, and every write is visible at once, so a scope matters only to the race finder.
#define ORDER memory_order order = memory_order_seq_cst
#define FETCH(name, Operand, native, next) \
    D T name(Operand v, ORDER) const { \
        __release<ForBlock>(order); \
        T old; \
        if constexpr (__is_native) old = (T)native; \
        else for (old = load(memory_order_relaxed); !compare_exchange_weak(old, T(next), memory_order_relaxed);) {} \
        __acquire<ForBlock>(order); \
        return old; \
    }
#define COMPOUND(name, Operand, o) D T operator o##=(Operand v) const { return T(name(v) o v); }

namespace std {
enum memory_order {
    memory_order_relaxed, memory_order_consume, memory_order_acquire,
    memory_order_release, memory_order_acq_rel, memory_order_seq_cst
};
D void atomic_thread_fence(memory_order order) { if (order != memory_order_relaxed) __threadfence(); }
template <bool ForBlock> D void __fence() { if constexpr (ForBlock) __threadfence_block(); else __threadfence(); }
template <bool ForBlock> D void __release(memory_order order) { if (order >= memory_order_release) __fence<ForBlock>(); }
template <bool ForBlock> D void __acquire(memory_order order) {
    if (order != memory_order_relaxed && order != memory_order_release) __fence<ForBlock>();
}

template <class To, class From> D To __same_bits(From v) {
    if constexpr ((is_integral_v<From> && is_integral_v<To>) || sizeof(From) != sizeof(To)) {
        return (To)v;
    } else {
        union { From from; To to; } both{v};
        return both.to;
    }
}

// `Cell` has the address. A `T` that is narrower than a word is kept in a whole one.
template <class T, class Cell, bool ForBlock> struct __atomic : Cell {
    using value_type = T;
    using __word = conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;
    using __signed_word = conditional_t<sizeof(T) == 8, long long, int>;
    using __step = conditional_t<is_pointer_v<T>, long, T>;
    using __summed = conditional_t<is_floating_point_v<T>, T, __word>;
    static constexpr bool __is_native = sizeof(T) >= 4 && is_arithmetic_v<T>, is_always_lock_free = true;
    static_assert(sizeof(T) == 4 || sizeof(T) == 8 || is_integral_v<T> || __is_enum(T),
                  "an atomic is an integer here, or else 4 or 8 bytes");

    __atomic() = default;
    DC __atomic(Cell cell) : Cell(cell) {}
    D __word* __at() const { return (__word*)this->__address(); }
    D bool is_lock_free() const { return true; }

    D T load(ORDER) const {
        __word bits = atomicOr(__at(), __word(0));
        __acquire<ForBlock>(order);
        return __same_bits<T>(bits);
    }
    D void store(T v, ORDER) const {
        __release<ForBlock>(order);
        atomicExch(__at(), __same_bits<__word>(v));
    }
    D T exchange(T v, ORDER) const {
        __release<ForBlock>(order);
        __word bits = atomicExch(__at(), __same_bits<__word>(v));
        __acquire<ForBlock>(order);
        return __same_bits<T>(bits);
    }
    D bool compare_exchange_strong(T& expected, T v, ORDER, memory_order = memory_order_seq_cst) const {
        __release<ForBlock>(order);
        __word hoped = __same_bits<__word>(expected), found = atomicCAS(__at(), hoped, __same_bits<__word>(v));
        __acquire<ForBlock>(order);
        if (found != hoped) expected = __same_bits<T>(found);
        return found == hoped;
    }
    D bool compare_exchange_weak(T& expected, T v, ORDER, memory_order = memory_order_seq_cst) const {
        return compare_exchange_strong(expected, v, order);
    }
    D operator T() const { return load(); }

    D void wait(T old, ORDER) const { while (__same_bits<__word>(load(order)) == __same_bits<__word>(old)) {} }
    // Waiters spin, so there is nobody to wake.
    D void notify_one() const {}
    D void notify_all() const {}

    FETCH(fetch_add, __step, atomicAdd((__summed*)__at(), (__summed)v), old + v)
    FETCH(fetch_sub, __step, atomicAdd((__summed*)__at(), -(__summed)v), old - v)
    FETCH(fetch_and, T, atomicAnd(__at(), (__word)v), old & v)
    FETCH(fetch_or, T, atomicOr(__at(), (__word)v), old | v)
    FETCH(fetch_xor, T, atomicXor(__at(), (__word)v), old ^ v)
#define FETCH_EXTREME(name, atomic, beats) \
    D T name(T v, ORDER) const { \
        __release<ForBlock>(order); \
        T old; \
        if constexpr (__is_native && is_integral_v<T>) { \
            using Compared = conditional_t<(T(-1) < T(0)), __signed_word, __word>; \
            old = atomic((Compared*)__at(), (Compared)v); \
        } else { \
            old = load(memory_order_relaxed); \
            while (v beats old && !compare_exchange_weak(old, v, memory_order_relaxed)) {} \
        } \
        __acquire<ForBlock>(order); \
        return old; \
    }
    FETCH_EXTREME(fetch_min, atomicMin, <) FETCH_EXTREME(fetch_max, atomicMax, >)
    COMPOUND(fetch_add, __step, +) COMPOUND(fetch_sub, __step, -)
    COMPOUND(fetch_and, T, &) COMPOUND(fetch_or, T, |) COMPOUND(fetch_xor, T, ^)
    D T operator++() const { return *this += 1; }
    D T operator--() const { return *this -= 1; }
    D T operator++(int) const { return fetch_add(1); }
    D T operator--(int) const { return fetch_sub(1); }
};

template <class T> struct __borrowed {
    T* __cell;
    D void* __address() const {
        if constexpr (sizeof(T) < 4)
            __builtin_refuse("an `atomic_ref` is 4 or 8 bytes here", "use an `int`, or a `cuda::atomic`");
        return (void*)__cell;
    }
};
template <class T> struct alignas(sizeof(T) == 8 ? 8 : 4) __owned {
    using __kept = conditional_t<(sizeof(T) < 4), unsigned, T>;
    mutable __kept __cell;
    D void* __address() const { return &__cell; }
};
}

#define ATOMICS(for_block, ...) \
    template <class T __VA_ARGS__> struct atomic_ref : ::std::__atomic<T, ::std::__borrowed<T>, for_block> { \
        static constexpr size_t required_alignment = sizeof(T); \
        D explicit atomic_ref(T& v) : ::std::__atomic<T, ::std::__borrowed<T>, for_block>(::std::__borrowed<T>{&v}) {} \
        D T operator=(T v) const { this->store(v); return v; } \
    }; \
    template <class T __VA_ARGS__> struct atomic : ::std::__atomic<T, ::std::__owned<T>, for_block> { \
        using __cell_type = ::std::__owned<T>; \
        atomic() = default; \
        DC atomic(T v) : ::std::__atomic<T, __cell_type, for_block>(__cell_type{(typename __cell_type::__kept)v}) {} \
        atomic(const atomic&) = delete; \
        atomic& operator=(const atomic&) = delete; \
        D T operator=(T v) { this->store(v); return v; } \
    };

namespace std { ATOMICS(false) }
namespace cuda {
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };
using ::std::memory_order;
#define SAME_ORDER(name) constexpr memory_order memory_order_##name = ::std::memory_order_##name;
SAME_ORDER(relaxed) SAME_ORDER(consume) SAME_ORDER(acquire) SAME_ORDER(release) SAME_ORDER(acq_rel) SAME_ORDER(seq_cst)
D void atomic_thread_fence(memory_order order, thread_scope = thread_scope_system) {
    ::std::atomic_thread_fence(order);
}
ATOMICS((Scope >= thread_scope_block), , thread_scope Scope = thread_scope_system)
}
