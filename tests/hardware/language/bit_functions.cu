__global__ void bit_functions(const unsigned* in, unsigned long long* out) {
    unsigned v = in[threadIdx.x], t = threadIdx.x;
    unsigned long long w = (unsigned long long)v << 20 | t, *o = out + 28 * t;
    *o++ = __popc(v); *o++ = __popc(w); *o++ = __popcll(w); *o++ = __clz(v); *o++ = __clzll(w); *o++ = __ffs(v); *o++ = __ffsll(w << 9);
    *o++ = __brev(v); *o++ = __brevll(w); *o++ = __byte_perm(v, 0x11223344, 0x0426); *o++ = __funnelshift_l(v, ~v, t * 13);
    *o++ = __funnelshift_r(v, ~v, t * 13); *o++ = __funnelshift_lc(v, ~v, t * 13); *o++ = __funnelshift_rc(v, ~v, t * 13);
    *o++ = __mul24(v, -3); *o++ = __umul24(v, 300); *o++ = __mulhi(v, 77777); *o++ = __umulhi(v, v); *o++ = __mul64hi(w << 12, -99);
    *o++ = __umul64hi(w, ~w); *o++ = __hadd((int)v, -7); *o++ = __rhadd(v, 8); *o++ = __uhadd(v, ~0u); *o++ = __urhadd(v, 2);
    *o++ = __sad(v, 5, 1); *o++ = __usad(v, 5, 1); *o++ = __clz(v) - 33; *o++ = v << t | v >> (-t & 31);
}
