// A temporary lasts to the end of its full expression, or as long as the reference that holds it.
struct Note {
    int& log; int id;
    __device__ Note(int& log, int id) : log(log), id(id) {}
    __device__ ~Note() { log = log * 10 + id; }
    __device__ int peek() const { return log; }
};
__device__ int id_of(const Note& n) { return n.id; }
__global__ void destructors_of_temporaries(const int* in, int* out) {
    int log = 0;
    out[0] = (Note(log, 1), Note(log, 2).peek() + 5); out[1] = log;
    log = 0;
    { const Note& kept = Note(log, 3); Note(log, 4); out[2] = log; }
    out[3] = log;
    log = 0;
    int v = in[0] > 5 ? id_of(Note(log, 6)) : id_of(Note(log, 7));
    bool both = in[0] > 5 && Note(log, 8).id;
    out[4] = log * 100 + v * 10 + both;
    log = 0;
    if (Note(log, 1).id) log += 2;
    while (Note(log, 4).peek() < 300) {}
    out[5] = log;
}
