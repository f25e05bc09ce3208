// A program's own names win over those of headers that it does not include.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
#define D 3
#define T 4

int count = 2;
struct list { int first; };
struct option { int value; };
int getopt = 5;
int sleep(int a, int b) { return a + b; }
void fill(int* to, int n, int value) { std::fill(to, to + n, value); }

int main() {
  std::vector<int> v(D);
  fill(v.data(), D, T);
  v[1] = count;
  // Their arguments lead to `std`.
  sort(v.begin(), v.end());
  std::cout << accumulate(v.begin(), v.end(), 0) << v[0] << list{1}.first << option{7}.value
            << sleep(getopt, 1) << '\n';
}
