// Each darkens 1,048,576 pixels.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void three_bytes(const unsigned char* in, unsigned char* out) {
    int i = INDEX * 3;
    for (int c = 0; c < 3; c++) out[i + c] = in[i + c] * 0.5f;
}
__global__ void by_members(const unsigned char* in, unsigned char* out) {
    const uchar4* from = (const uchar4*)in + INDEX;
    uchar4 to = {(unsigned char)(from->x / 2), (unsigned char)(from->y / 2), (unsigned char)(from->z / 2), from->w};
    ((uchar4*)out)[INDEX] = to;
}
__global__ void with_a_gamma(const unsigned char* in, unsigned char* out) {
    int i = INDEX * 3;
    for (int c = 0; c < 3; c++) out[i + c] = 255 * pow(in[i + c] / 255.0, 2.2);
}
__constant__ unsigned char curve[256] = {0, 1};
__global__ void by_a_constant_table(const unsigned char* in, unsigned char* out) {
    int i = INDEX * 3;
    for (int c = 0; c < 3; c++) out[i + c] = curve[in[i + c]];
}
