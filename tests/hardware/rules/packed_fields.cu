// Packed floats, wide numbers and signs, in copies too.
struct __attribute__((packed)) Sample { char tag; float level; short delta; double exact; };
struct Flags { unsigned low : 3; };
template <class T> __device__ int is_signed(T) { return T(-1) < 0; }
__global__ void packed_fields(const int* in, int* out) {
    Sample a[2] = {{1, 1.5f, -3, 0.25}};
    a[1] = a[0];
    a[in[1] - 1].level *= in[0]; a[1].delta -= in[7]; a[1].exact += in[2];
    out[0] = sizeof(a); out[1] = a[1].level * 10; out[2] = a[1].delta; out[3] = a[1].exact * 100; out[4] = a[0].delta < 0;
    Flags f{1};
    out[5] = 5 + is_signed(f.low++); out[6] = 5 + is_signed(f.low++ + 0); out[7] = 5 + is_signed(--f.low + 0);
}
