// unsynchronized: The program ends before the kernel's text appears.
#include <stdio.h>
#include <stdlib.h>

__global__ void hello() { printf("hello\n"); }

int main() {
  hello<<<1, 1>>>();
}
