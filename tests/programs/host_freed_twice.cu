// use_after_free: A copy of the object frees the same memory.
#include <cstdio>
#include <cstdlib>

struct Buffer {
    int* cells = new int[4];
    ~Buffer() { delete[] cells; }
};

void look(Buffer) {}

int main() {
    Buffer buffer;
    look(buffer);
}
