// Every way out of a scope destroys its objects, last first.
struct Note { int& log; int id; __device__ ~Note() { log = log * 10 + id; } };
__device__ int early(int& log, int n) {
    Note a{log, 1};
    if (n > 2) { Note b{log, 2}; return log + 7; }
    Note c{log, 3};
    return log;
}
__global__ void destructors_on_exits(const int* in, int* out) {
    int log = 0;
    out[0] = early(log, in[0]); out[1] = log;
    log = 0;
    early(log, in[1]);
    out[2] = log;
    log = 0;
    for (Note outer{log, 9}; ; ) {
        Note a{log, 1};
        if (log == 0) continue;
        Note b{log, 2};
        if (log > 100) break;
    }
    out[3] = log;
    log = 0;
    switch (Note s{log, 4}; in[1]) { case 2: { Note t{log, 5}; break; } default: log = 8; }
    { Note row[3] = {{log, 1}, {log, 2}, {log, 3}}; }
    out[4] = log;
}
