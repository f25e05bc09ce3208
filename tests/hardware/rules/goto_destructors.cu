// A jump destroys what it leaves, also when it goes back past a declaration.
struct Note { int& log; int id; __device__ ~Note() { log = log * 10 + id; } };
__global__ void goto_destructors(const int* in, int* out) {
    int log = 0, round = 0;
    {
        Note a{log, 1};
        for (;;) { Note b{log, 2}; if (in[0]) goto left; }
    }
left:
    out[0] = log;
    log = 0;
    {
        Note kept{log, 9};
    back:
        Note c{log, ++round};
        if (round < in[0]) goto back;
        out[1] = log;
    }
    out[2] = log;
}
