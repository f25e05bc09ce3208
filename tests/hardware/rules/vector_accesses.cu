// Whole vectors move between global, shared and local memory.
__global__ void vector_accesses(const int* in, int* out) {
    __shared__ float4 quads[32];
    __shared__ double2 pairs[32];
    int t = threadIdx.x;
    int4 a = reinterpret_cast<const int4*>(in)[t % 2];
    quads[t] = make_float4(a.x + t, a.y * t, a.z - t, a.w);
    pairs[t] = {t * 0.5, a.w * 1.5};
    __syncthreads();
    float4 q = quads[(t + 5) % 32];
    double2 p = pairs[31 - t];
    ((int4*)out)[t] = make_int4(q.w, q.z, q.y, q.x);
    ((int2*)(out + 128))[t] = make_int2(p.x * 2, p.y * 2);
    alignas(16) float cells[4];
    *reinterpret_cast<float4*>(cells) = quads[t ^ 1];
    ((int3*)(out + 192))[t] = make_int3(cells[t % 4], ((float*)quads)[t * 3], __ldg((const int2*)in + t % 4).y);
    ((uchar4*)(out + 288))[t] = make_uchar4(t, t * 9, 255, a.x);
    ((longlong2*)(out + 320))[t] = make_longlong2(-t, (long long)t << 33);
}
