// What the checker calls for `new`, `delete`, arrays of variable length and `dynamic_cast`.
enum { __by_new = 1, __by_new_array = 2, __on_stack = 3 };
extern "C" {
void* __allocate(size_t bytes, int how);
void __release(void* pointer, int how);
size_t __allocated_bytes(const void* pointer);
void* __allocation_start(const void* pointer);
}

// For the third parameter of `main`.
char** __no_environment() {
    static char* end;
    return &end;
}

// `__rest` is the parameter that `...` stands for.
struct __argument { unsigned long bits, kind; };
typedef __argument* va_list;
template <class T> T __next_argument(va_list& list) { return *(T*)list++; }
#define va_start(list, ...) ((void)((list) = (va_list)__rest))
#define va_arg(list, ...) __next_argument<__VA_ARGS__>(list)
#define va_copy(to, from) ((void)((to) = (from)))
#define va_end(list) ((void)0)

namespace std {
using ::va_list;
struct nothrow_t {};
constexpr nothrow_t nothrow{};
struct exception {
    virtual ~exception() {}
    virtual const char* what() const noexcept { return "std::exception"; }
};
struct bad_alloc : exception {
    const char* what() const noexcept { return "std::bad_alloc"; }
};
struct bad_array_new_length : bad_alloc {
    const char* what() const noexcept { return "std::bad_array_new_length"; }
};
struct bad_cast : exception {
    const char* what() const noexcept { return "std::bad_cast"; }
};
}

void* __allocate_or_throw(size_t bytes, int how) {
    void* room = __allocate(bytes, how);
    if (!room) throw std::bad_alloc();
    return room;
}
void* operator new(size_t bytes) { return __allocate_or_throw(bytes, __by_new); }
void* operator new[](size_t bytes) { return __allocate_or_throw(bytes, __by_new_array); }
void* operator new(size_t bytes, std::nothrow_t) { return __allocate(bytes, __by_new); }
void* operator new[](size_t bytes, std::nothrow_t) { return __allocate(bytes, __by_new_array); }
HD void* operator new(size_t, void* place) { return place; }
HD void* operator new[](size_t, void* place) { return place; }
void operator delete(void* pointer) { __release(pointer, __by_new); }
void operator delete[](void* pointer) { __release(pointer, __by_new_array); }
void operator delete(void* pointer, size_t) { ::operator delete(pointer); }
void operator delete[](void* pointer, size_t) { ::operator delete[](pointer); }

// The caller builds the first `listed` elements. Plain ones have no constructor to run.
template <class T, bool is_plain, bool is_zeroed>
void __build_elements(T* first, long listed, long count) {
    if constexpr (is_plain && is_zeroed) {
        if (listed < count) memset((void*)(first + listed), 0, (count - listed) * sizeof(T));
    } else if constexpr (is_zeroed) {
        for (long i = listed; i < count; i++) ::new ((void*)(first + i)) T();
    } else if constexpr (!is_plain) {
        for (long i = listed; i < count; i++) ::new ((void*)(first + i)) T;
    }
}
template <class T> void __destroy_elements(T* first, long count) {
    while (count > 0) first[--count].~T();
}

template <class T, bool is_plain, bool is_zeroed, bool has_own, class... Placement>
T* __new_array(long count, long listed, Placement&&... placement) {
    if (count < listed || count > __LONG_MAX__ / sizeof(T)) throw std::bad_array_new_length();
    T* first;
    if constexpr (has_own) first = (T*)T::operator new[](count * sizeof(T), placement...);
    else first = (T*)::operator new[](count * sizeof(T), placement...);
    if (first) __build_elements<T, is_plain, is_zeroed>(first, listed, count);
    return first;
}

// `own` is how many parameters the class's own `operator delete` has, if it has one.
template <class T, int own, bool is_virtual> void __delete(T* object) {
    if (!object) return;
    void* room = (void*)object;
    if constexpr (is_virtual) room = __whole_object(object);
    object->~T();
    if constexpr (own == 0) ::operator delete(room);
    else if constexpr (own == 1) T::operator delete(room);
    else T::operator delete(room, sizeof(T));
}
template <class T, int own> void __delete_array(T* first) {
    if (!first) return;
    size_t bytes = __allocated_bytes(first);
    __destroy_elements(first, bytes / sizeof(T));
    if constexpr (own == 0) ::operator delete[]((void*)first);
    else if constexpr (own == 1) T::operator delete[]((void*)first);
    else T::operator delete[]((void*)first, bytes);
}

// Holds the elements of an array of variable length, as long as that is in scope.
template <class T, bool is_plain, bool is_zeroed, bool needs_destroying> struct __stack_array {
    T* first;
    size_t count, bytes;
    __stack_array(long count, long listed) : count(count), bytes(count * sizeof(T)) {
        if (count < listed) throw std::bad_array_new_length();
        first = (T*)__allocate_or_throw(bytes, __on_stack);
        __build_elements<T, is_plain, is_zeroed>(first, listed, count);
    }
    ~__stack_array() {
        if constexpr (needs_destroying) __destroy_elements(first, count);
        __release((void*)first, __on_stack);
    }
};

// Stands for an array whose rows have a variable length.
template <class T, int rank> struct __variable_rows {
    T* first;
    long inner_lengths[rank - 1];
    template <class Index> decltype(auto) operator[](Index index) const {
        if constexpr (rank == 2) {
            return *(T(*)[])(first + index * inner_lengths[0]);
        } else {
            __variable_rows<T, rank - 1> row;
            long stride = inner_lengths[0];
            for (int i = 1; i < rank - 1; i++) {
                row.inner_lengths[i - 1] = inner_lengths[i];
                stride *= inner_lengths[i];
            }
            row.first = first + index * stride;
            return row;
        }
    }
    decltype(auto) operator*() const { return (*this)[0]; }
    void* operator&() const { return (void*)first; }
    operator void*() const { return (void*)first; }
    template <class U> explicit operator U*() const { return (U*)first; }
};

// How a table of virtual functions starts. `parts` ends with an entry of type 0.
struct __part { long type, offset; };
struct __table_start { long offset; const __part* parts; };
HD void* __whole_object(const void* object) {
    return object ? (char*)object - (*(__table_start**)object)->offset : nullptr;
}
HD void* __dynamic_cast(const void* object, long type) {
    if (!object) return nullptr;
    for (const __part* part = (*(__table_start**)object)->parts; part->type; part++) {
        if (part->type == type) return (char*)__whole_object(object) + part->offset;
    }
    return nullptr;
}
void* __dynamic_cast_or_throw(const void* object, long type) {
    void* found = __dynamic_cast(object, type);
    if (!found) throw std::bad_cast();
    return found;
}
