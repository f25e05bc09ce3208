// bad_format: The & is missing, and the variable has no value yet.
#include <cstdio>
#include <cstdlib>

int main() {
    int n;
    sscanf("5", "%d", n);
}
