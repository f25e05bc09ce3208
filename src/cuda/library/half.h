// cuda_fp16.h: what narrow.h needs to know of the format.
struct alignas(2) __half_raw { unsigned short x; };
struct alignas(4) __half2_raw { unsigned short x, y; };
HD double __half_fma(float a, float b, float c) { return (double)a * b + c; }
struct __half;
struct __half2;
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
#define HAS_HALF
