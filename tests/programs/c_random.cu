#include <cstdio>
#include <cstdlib>

int main() {
    for (int i = 0; i < 3; i++) printf("%d\n", rand());
    unsigned seeds[] = {0, 42, 2147483647u, 2147483648u, 4294967295u};
    for (unsigned seed : seeds) {
        srand(seed);
        for (int i = 0; i < 100; i++) rand();
        printf("%ld\n", random());
    }
    unsigned own = 7;
    for (int i = 0; i < 3; i++) printf("%d\n", rand_r(&own));
    printf("%.17g\n", drand48());
    printf("%.17g\n", drand48());
    srand48(-5);
    printf("%.17g\n", drand48());
    printf("%ld\n", lrand48());
    for (int i = 0; i < 3; i++) printf("%ld\n", mrand48());
    unsigned short state[3] = {1, 2, 3};
    printf("%.17g\n", erand48(state));
    printf("%d %d %d\n", state[0], state[1], state[2]);
}
