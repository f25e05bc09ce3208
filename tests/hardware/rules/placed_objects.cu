// Objects that are built and destroyed by hand, and those that live longer or are never made.
#include <new>
struct Noted {
    int& log;
    int digits[2];
    __device__ Noted(int& log, int n) : log(log), digits{n, n + 1} { log = log * 10 + 1; }
    __device__ Noted(const Noted& other) : log(other.log) { log = log * 10 + 2; }
    __device__ ~Noted() { log = log * 10 + 3; }
    __device__ explicit operator bool() const { return digits[0] < 2; }
};
template <class T> __device__ void destroy(T* p) { p->~T(); }
__global__ void placed_objects(const int* in, int* out) {
    int log = 0;
    alignas(Noted) char room[sizeof(Noted)];
    Noted* placed = new (room) Noted(log, in[0]);
    out[0] = placed->digits[1];
    destroy(placed); destroy(new (out + 5) int{in[2]});
    out[1] = log; log = 0;
    { auto&& kept = Noted(log, in[2]); log = log * 10 + kept.digits[1]; }
    out[2] = log; log = 0;
    { Noted measured(log, 0); auto size = [=] { return sizeof(measured); }; }
    out[3] = log; log = 0;
    for (int i = 0; Noted trip{log, i}; i++) log = log * 10 + 4;
    out[4] = log;
}
