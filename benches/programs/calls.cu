#include <cstdio>

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main() { printf("%d\n", fibonacci(35)); }
