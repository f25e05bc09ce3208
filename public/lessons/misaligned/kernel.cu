__global__ void unpack(
    const unsigned char* bytes, int* out) {
  int t = threadIdx.x;
  const unsigned char* record = bytes + 3 * t;
  out[t] = *(const unsigned short*)(record + 1);
}
