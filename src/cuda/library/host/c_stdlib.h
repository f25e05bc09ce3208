// stdlib.h, malloc.h and assert.h, and what starts and ends a program.
extern "C" void* malloc(size_t bytes);
extern "C" void* calloc(size_t count, size_t size);
extern "C" void* realloc(void* old, size_t bytes);
extern "C" void free(void* allocation);
extern "C" void* aligned_alloc(size_t alignment, size_t bytes);
inline void* memalign(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
inline void* valloc(size_t bytes) { return aligned_alloc(4096, bytes); }
inline int posix_memalign(void** allocation, size_t alignment, size_t bytes) {
    if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
    *allocation = aligned_alloc(alignment, bytes);
    return 0;
}

extern "C" long strtol(const char* text, char** end, int base);
extern "C" unsigned long strtoul(const char* text, char** end, int base);
extern "C" long long strtoll(const char* text, char** end, int base);
extern "C" unsigned long long strtoull(const char* text, char** end, int base);
extern "C" float strtof(const char* text, char** end);
extern "C" double strtod(const char* text, char** end);
inline long double strtold(const char* text, char** end) { return strtod(text, end); }
inline long strtoimax(const char* text, char** end, int base) { return strtol(text, end, base); }
inline size_t strtoumax(const char* text, char** end, int base) { return strtoul(text, end, base); }
inline int atoi(const char* text) { return (int)strtol(text, nullptr, 10); }
inline long atol(const char* text) { return strtol(text, nullptr, 10); }
inline long long atoll(const char* text) { return strtoll(text, nullptr, 10); }
inline double atof(const char* text) { return strtod(text, nullptr); }

extern "C" int rand();
extern "C" void srand(unsigned seed);
extern "C" long random();
extern "C" void srandom(unsigned seed);
extern "C" int rand_r(unsigned* seed);
extern "C" void srand48(long seed);
extern "C" double drand48();
extern "C" long lrand48();
extern "C" long mrand48();
extern "C" double erand48(unsigned short* state);

extern "C" char* getenv(const char* name);
extern "C" int setenv(const char* name, const char* value, int overwrites);
extern "C" int unsetenv(const char* name);
extern "C" int putenv(char* setting);
extern "C" int system(const char* command);

extern "C" int __argument_count();
extern "C" char** __arguments();
extern "C" void __at_exit(void (*handler)(void*), void* argument);
// Takes the handler that was registered last. Null if none is left.
extern "C" void* __take_exit_handler(void** argument);
extern "C" void _Exit(int code);
extern "C" void abort();
extern "C" void __assert_fail(const char* text, const char* file, unsigned line, const char* from);
// An index of -1 says that the container is empty.
extern "C" void __report_bounds(const char* container, long index, size_t size);
extern "C" void __report_end();

inline void __call_exit_handler(void* handler) { ((void (*)())handler)(); }
inline void __terminate() {
    try {
        throw;
    } catch (const std::exception& error) {
        fprintf(stderr, "  what():  %s\n", error.what());
    } catch (...) {
    }
    abort();
}

inline int atexit(void (*handler)()) {
    __at_exit(__call_exit_handler, (void*)handler);
    return 0;
}
inline void exit(int code) {
    void* argument = nullptr;
    while (void* handler = __take_exit_handler(&argument)) ((void (*)(void*))handler)(argument);
    _Exit(code);
}
inline void _exit(int code) { _Exit(code); }

struct div_t { int quot, rem; };
struct ldiv_t { long quot, rem; };
struct lldiv_t { long long quot, rem; };
inline div_t div(int a, int b) { return {a / b, a % b}; }
inline ldiv_t ldiv(long a, long b) { return {a / b, a % b}; }
inline lldiv_t lldiv(long long a, long long b) { return {a / b, a % b}; }

typedef int (*__compar_fn_t)(const void*, const void*);
// A merge sort, since glibc's is one, and programs come to rely on its order of equal elements.
inline void __merge_sort(char* first, size_t count, size_t size, __compar_fn_t order, char* spare) {
    if (count < 2) return;
    char* middle = first + count / 2 * size;
    char* last = first + count * size;
    __merge_sort(first, count / 2, size, order, spare);
    __merge_sort(middle, count - count / 2, size, order, spare);
    char* left = first;
    char* right = middle;
    char* merged = spare;
    for (; left != middle && right != last; merged += size) {
        if (order(left, right) <= 0) {
            memcpy(merged, left, size);
            left += size;
        } else {
            memcpy(merged, right, size);
            right += size;
        }
    }
    memcpy(merged, left, middle - left);
    memcpy(first, spare, right - first);
}
inline void qsort(void* first, size_t count, size_t size, __compar_fn_t order) {
    char* spare = (char*)malloc(count * size);
    __merge_sort((char*)first, count, size, order, spare);
    free(spare);
}
inline void* bsearch(const void* key, const void* first, size_t count, size_t size,
                     __compar_fn_t order) {
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        char* element = (char*)first + middle * size;
        int sign = order(key, element);
        if (sign == 0) return element;
        if (sign < 0) count = middle;
        else low = middle + 1;
    }
    return nullptr;
}
