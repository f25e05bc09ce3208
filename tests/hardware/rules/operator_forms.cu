// Overloaded operators of every shape, and a proxy for a bit.
struct Bits {
    unsigned word;
    struct Bit {
        unsigned& word; int at;
        __device__ Bit& operator=(bool on) { word = (word & ~(1u << at)) | on << at; return *this; }
        __device__ operator bool() const { return word >> at & 1; }
    };
    __device__ Bit operator[](int at) { return {word, at}; }
    __device__ int operator()(int from, int count) const { return word >> from & ((1 << count) - 1); }
    __device__ Bits& operator++() { word += 1; return *this; }
    __device__ Bits operator++(int) { Bits old = *this; word += 16; return old; }
    __device__ Bits& operator<<(int digit) { word = word * 10 + digit; return *this; }
    __device__ int operator&() const { return 77; }
    __device__ bool operator&&(int) const { return word; }
};
struct Inner { Bits* p; __device__ Bits* operator->() const { return p; } __device__ Bits& operator*() const { return *p; } };
struct Wrapper { Inner inner; __device__ Inner operator->() const { return inner; } };
__global__ void operator_forms(const int* in, int* out) {
    Bits b[1] = {};
    b[0][in[0]] = true;
    auto proxy = b[0][0];
    proxy = true;
    out[0] = b->word; out[1] = b[0](2, 2); out[2] = (++b[0]).word; out[3] = b[0]++.word; out[4] = Wrapper{{b}}->word; out[5] = &*Inner{b};
    int n = 0;
    Bits digits{0};
    digits && ++n;
    digits << n++ << n++ << n++;
    out[6] = digits.word; out[7] = digits.operator()(0, 4);
}
