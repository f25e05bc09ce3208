// wrong_memory: An array needs delete[].
#include <cstdio>
#include <cstdlib>

int main() {
    float* x = new float[4];
    delete x;
}
