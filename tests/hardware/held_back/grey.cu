// Each turns a picture of 2,048 by 1,024 pixels grey.
#define W 2048
__device__ unsigned char mixed(unsigned r, unsigned g, unsigned b) { return (77 * r + 150 * g + 29 * b) >> 8; }
__global__ void a_pixel_each(const unsigned char* rgb, unsigned char* grey) {
    int i = (blockIdx.y * blockDim.y + threadIdx.y) * W + blockIdx.x * blockDim.x + threadIdx.x;
    grey[i] = mixed(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}
__global__ void down_columns(const unsigned char* rgb, unsigned char* grey) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * W + blockIdx.y * blockDim.y + threadIdx.y;
    grey[i] = mixed(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}
__global__ void four_by_words(const unsigned char* rgb, unsigned char* grey) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    const uchar4* words = (const uchar4*)rgb;
    uchar4 a = words[3 * i], b = words[3 * i + 1], c = words[3 * i + 2];
    ((uchar4*)grey)[i] = make_uchar4(mixed(a.x, a.y, a.z), mixed(a.w, b.x, b.y), mixed(b.z, b.w, c.x), mixed(c.y, c.z, c.w));
}
__global__ void in_doubles(const unsigned char* rgb, unsigned char* grey) {
    int i = (blockIdx.y * blockDim.y + threadIdx.y) * W + blockIdx.x * blockDim.x + threadIdx.x;
    grey[i] = (77.0 * rgb[3 * i] + 150.0 * rgb[3 * i + 1] + 29.0 * rgb[3 * i + 2]) / 256.0;
}
__global__ void a_row_each(const unsigned char* rgb, unsigned char* grey) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    for (int i = row * W; i < (row + 1) * W; i++) grey[i] = mixed(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}
