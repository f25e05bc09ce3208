// out_of_bounds: The loop takes one step too many, and its sum is then used.
#include <cstdio>
#include <cstdlib>

int main() {
    int cells[4] = {1, 2, 3, 4}, sum = 0;
    for (int i = 0; i <= 4; i++) sum += cells[i];
    printf("%d\n", cells[sum % 4]);
}
