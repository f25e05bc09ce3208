// Each inverts 4,194,304 bytes.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void one_each(const unsigned char* in, unsigned char* out) { out[INDEX] = ~in[INDEX]; }
__global__ void four_each(const unsigned char* in, unsigned char* out) {
    int i = INDEX * 4;
    for (int k = 0; k < 4; k++) out[i + k] = ~in[i + k];
}
__global__ void as_uchar4(const unsigned char* in, unsigned char* out) {
    uchar4 v = ((const uchar4*)in)[INDEX];
    ((uchar4*)out)[INDEX] = make_uchar4(~v.x, ~v.y, ~v.z, ~v.w);
}
__global__ void as_uint4(const unsigned char* in, unsigned char* out) {
    uint4 v = ((const uint4*)in)[INDEX];
    ((uint4*)out)[INDEX] = make_uint4(~v.x, ~v.y, ~v.z, ~v.w);
}
__global__ void a_row_each(const unsigned char* in, unsigned char* out) {
    for (int k = 0; k < 256; k++) out[INDEX * 256 + k] = ~in[INDEX * 256 + k];
}
