// What real programs write now and then.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
extern "C" double sqrt(double);
extern int optind;
struct Ring { Ring* next; } ring = {&ring};

struct Stream { int operator<<(int) { return 1; } };
int operator<<(Stream&, char) { return 2; }
struct File : Stream {};

struct Callback {
    float result;
    template <class Function> Callback(Function function) : result(function(0)) {}
};
float run(Callback callback) { return callback.result; }

struct Timer { using clock = int; };
bool is_timed = clock() >= 0;

int count;
int next() { return count++; }
struct Pair { Pair(int a, int b) { printf("%d %d, ", a, b); } };

struct Part { int number; ~Part() { printf("~%d ", number); } };
struct Fails { Part a{1}, b{2}; Fails() { throw 1; } };

struct Own {
    void* operator new[](size_t bytes) { printf("own "); return malloc(bytes); }
    void operator delete[](void* room) { free(room); }
};

int main(int argc, char**, char** environment) {
    printf("%g %d %d %g\n", sqrt(4.0), optind, ring.next == &ring, run(cosf));
    File file;
    Pair round(next(), next()), braces{next(), next()};
    int values[argc + 2];
    for (int& value : values) value = file << 'c';
    void* bytes = values;
    asm volatile("" ::: "memory");
    printf("%d %zu\n", *(int*)(bytes + 8), [&] { return sizeof values * values[0]; }());
    try {
        Fails fails;
    } catch (int) {
        delete[] new Own[2];
    }
    printf("\n");
}
