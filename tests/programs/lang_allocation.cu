// `new`, `delete`, and arrays of variable length.
#include <new>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int made;
struct Counted {
    int number = ++made;
    ~Counted() { printf("-%d ", number); }
};
struct Pooled {
    int value;
    static void* operator new(size_t bytes) { printf("take %zu\n", bytes); return malloc(bytes); }
    static void operator delete(void* room) { printf("give\n"); free(room); }
};
struct Derived : Pooled { long more; };

int total(const void* data, size_t bytes) {
    int sum = 0;
    for (size_t i = 0; i < bytes / sizeof(int); i++) sum += ((const int*)data)[i];
    return sum;
}

int main(int argc, char** argv) {
    int n = argc + 2;
    int *one = new int(7), *zeros = new int[n](), *listed = new int[n + 1]{4, 5};
    printf("%d %d %d %d\n", *one, zeros[2], listed[1], listed[3]);
    delete one;
    delete[] zeros;
    delete[] listed;
    delete[] new Counted[n];
    delete new (std::nothrow) Counted;
    delete (Counted*)nullptr;
    float(*grid)[4] = new float[n][4]();
    int** rows = new int*[n];
    grid[2][3] = 1.5f;
    printf("\n%g %g\n", grid[2][3], grid[0][0]);
    delete[] grid;
    delete[] rows;
    delete new Derived;
    try {
        delete[] new int[-n];
    } catch (const std::bad_alloc& error) {
        printf("%s\n", error.what());
    }

    for (int round = 1; round < 3; round++) {
        Counted counted[round];
        int values[n * round] = {1, 2};
        printf("%zu %d %d ",
               sizeof values / sizeof values[0], total(values, sizeof(values)), total(&values, 4));
    }
    int cube[n][2][n], table[n][n];
    memset(cube, 0, sizeof cube);
    cube[2][1][2] = 9;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) table[i][j] = i * j;
    }
    printf("\n%zu %d %d %d\n",
           sizeof cube, ((int*)cube)[17], total(&table[0][0], sizeof table), **table);
}
