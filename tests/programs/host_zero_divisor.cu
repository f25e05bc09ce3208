// division_by_zero: There are no arguments to divide by.
#include <cstdio>
#include <cstdlib>

int main(int argc, char**) { printf("%d\n", 10 / (argc - 1)); }
