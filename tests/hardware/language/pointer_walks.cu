#include <stddef.h>
#include <stdint.h>
__device__ const int* find(const int* first, const int* last, int wanted) {
    for (; first != last; ++first) if (*first == wanted) return first;
    return NULL;
}
__device__ void skip(const int** p, int n) { *p += n; }
__device__ int first_of(const int* const* rows) { return **rows; }
__global__ void pointer_walks(const int* __restrict__ in, int* __restrict__ out) {
    unsigned t = threadIdx.x;
    int* o = &out[16 * t];
    const int *end = in + 8, *p = find(in, end, t + 4), **pp = &p;
    *o++ = p ? p - in : -1; *o++ = !p + (p == nullptr) + (0 != p);
    p = end; p -= t + 1; *o++ = *p--; *o++ = p[-1]; *o++ = *--p; *o++ = *(end - 1 - t);
    skip(pp, -2); *o++ = **pp; *o++ = (*pp)[1]; *o++ = (p < in + 2) + 2 * (p >= in) + 4 * (end > p);
    ptrdiff_t back = in - end; *o++ = back; *o++ = (const char*)p - (const char*)in;
    int a = 1, b = 2, *both[2] = {&a, &b}, **q = both;
    (**q++)++; **q *= 7; *both[t & 1] += 100; *o++ = a * 1000 + b; *o++ = first_of(both);
    const void* any = in + t; *o++ = *(const int*)any; *o++ = (uintptr_t)any % 16;
    *o++ = *(const int*)((uintptr_t)in + 4 * t) + *(2 + in);
}
