__global__ void narrow_buffers(unsigned char* bytes, short* shorts, char* text, bool* flags, unsigned char step, bool invert) {
    int t = threadIdx.x;
    __shared__ bool lower[6];
    lower[t] = text[t] >= 'a' && text[t] <= 'z';
    __syncthreads();
    flags[t] = lower[5 - t] != invert ? bytes[t] & 0x80 : 0.25f;
    bytes[t] += step;
    shorts[t] = shorts[t] * 2 - bytes[t] + text[t];
    if (lower[t]) text[t] -= 'a' - 'A'; else text[t]++;
}
