__device__ const char* const names[] = {"zero", "one", "two", "three"};
__constant__ char digits[] = "0123456789abcdef";
__device__ int table[6] = {1 << 4, 'a', -3 / 2, (int)2.9,};
__device__ int* second = &table[1];
__device__ double scale = 1.0 / 3;
__device__ long long zeroed[2];
__device__ int length(const char* s) { const char* p = s; while (*p) p++; return p - s; }
__global__ void initialisers(int* out) {
    int t = threadIdx.x, *o = out + 16 * t;
    char word[8] = "ab" "c", escapes[] = "\t\x41\101\0\\\"\377", days[][4] = {"mon", "tu", {'w', 'e'}, ""};
    int some[5] = {t, t * 2}, none[3] = {}, braced{t + 1}, called(4), empty{};
    static const short squares[] = {0, 1, 4, 9};
    const float weights[4] = {0.5f, 1, 2.5, 'a'};
    *o++ = length(names[t]); *o++ = digits[t * 5]; *o++ = table[t] + table[5]; *o++ = second[t]; *o++ = scale * 300 + zeroed[1];
    *o++ = word[t] + word[7]; *o++ = escapes[t] + escapes[t + 3] * 256; *o++ = sizeof escapes; *o++ = length(days[t]);
    *o++ = some[t] + none[2]; *o++ = braced * called + empty; *o++ = squares[t] * weights[t]; *o++ = "wxyz"[t];
    *o++ = '\n' + '\'' + '\0' + '\x7f' + '\e'; *o++ = 017 + 0b101 + 0XfF + 1'000;
    int total = 0;
    for (int i = 0; i < 3; i++) { int fresh[2] = {i}; fresh[1] += t; total += fresh[0] + fresh[1]; }
    *o++ = total;
}
