// The DPX functions that also say which argument won.
__global__ void packed_which(const int* in, int* out) {
    bool first, high, low;
    unsigned a = 0x80000001u * in[0], b = 0x00050003;
    out[0] = __vibmax_s32(-in[0], in[1], &first); out[1] = first; out[2] = __vibmax_u32(-in[0], in[1], &first); out[3] = first;
    out[4] = __vibmin_s32(in[0], 3, &first); out[5] = first; out[6] = __vibmin_u32(a, b, &first); out[7] = first;
    out[8] = __vibmax_s16x2(a, b, &high, &low); out[9] = high * 2 + low; out[10] = __vibmax_u16x2(a, b, &high, &low); out[11] = high * 2 + low;
    out[12] = __vibmin_s16x2(a, b, &high, &low); out[13] = high * 2 + low; out[14] = __vibmin_u16x2(a, b, &high, &low); out[15] = high * 2 + low;
}
