#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <iterator>
#include <numeric>
#include <vector>
using namespace std;

void show(const vector<int>& v) {
  copy(v.begin(), v.end(), ostream_iterator<int>(cout, " "));
  cout << '\n';
}
bool by_tens(int a, int b) { return a / 100 < b / 100; }

// The order of equal elements shows in the sum.
template <class F> void arranges(const char* name, F arrange) {
  unsigned sum = 0;
  for (int n : {0, 1, 2, 7, 16, 17, 60, 301}) {
    vector<int> v(n);
    generate(v.begin(), v.end(), [] { return rand() % 1000; });
    arrange(v.begin(), v.begin() + n / 3, v.end());
    for (int x : v) sum = sum * 31 + x;
  }
  printf("%s %u\n", name, sum);
}

int main() {
  arranges("sort", [](auto a, auto, auto z) { sort(a, z, by_tens); });
  arranges("stable_sort", [](auto a, auto, auto z) { stable_sort(a, z, by_tens); });
  arranges("partial_sort", [](auto a, auto m, auto z) { partial_sort(a, m, z, by_tens); });
  arranges("nth_element", [](auto a, auto m, auto z) { nth_element(a, m, z, by_tens); });
  arranges("make_heap", [](auto a, auto, auto z) { make_heap(a, z, by_tens); });
  arranges("rotate", [](auto a, auto m, auto z) { rotate(a, m, z); });
  arranges("random_shuffle", [](auto a, auto, auto z) { random_shuffle(a, z); });
  arranges("next_permutation", [](auto a, auto, auto z) { next_permutation(a, z); });
  auto odd = [](int x) { return x % 2; };
  arranges("partition", [&](auto a, auto, auto z) { partition(a, z, odd); });
  arranges("stable_partition", [&](auto a, auto, auto z) { stable_partition(a, z, odd); });

  vector<int> v{3, 1, 4, 1, 5, 9, 2, 6, 5, 9}, out;
  auto [least, most] = minmax_element(v.begin(), v.end());
  cout << least - v.begin() << most - v.begin()
       << distance(v.begin(), max_element(begin(v), end(v)))
       << count(v.begin(), v.end(), 5) << *find_if(v.begin(), v.end(), [](int x) { return x > 4; })
       << all_of(v.begin(), v.end(), odd) << is_sorted(v.begin(), v.end())
       << max({1, 7, 3}) << '\n';
  copy_if(v.begin(), v.end(), back_inserter(out), odd);
  sort(v.rbegin(), v.rend(), greater<int>());
  cout << lower_bound(v.begin(), v.end(), 5) - v.begin()
       << upper_bound(v.begin(), v.end(), 5) - v.begin()
       << binary_search(v.begin(), v.end(), 7) << equal(out.begin(), out.end(), v.begin()) << '\n';
  v.erase(unique(v.begin(), v.end()), v.end());
  show(v);
  sort(out.begin(), out.end());
  vector<int> sets;
  set_union(v.begin(), v.end(), out.begin(), out.end(), back_inserter(sets));
  set_intersection(v.begin(), v.end(), out.begin(), out.end(), back_inserter(sets));
  set_difference(v.begin(), v.end(), out.begin(), out.end(), back_inserter(sets));
  merge(v.begin(), v.end(), out.begin(), out.end(), back_inserter(sets));
  show(sets);

  iota(v.begin(), v.end(), 1);
  partial_sum(v.begin(), v.end(), v.begin());
  exclusive_scan(v.begin(), v.end(), v.begin(), 10);
  adjacent_difference(v.begin(), v.end(), v.begin());
  transform(v.begin(), v.end(), out.begin(), v.begin(), plus<>());
  fill(v.begin() + 4, v.end(), -1);
  show(v);
  vector<float> x(1003);
  for (float& value : x) value = rand() / 1e6f;
  printf("%.3f %.3f %d\n", accumulate(x.begin(), x.end(), 0.f), reduce(x.begin(), x.end()),
         accumulate(x.begin(), x.end(), 0));
  printf("%.0f %.0f\n", inner_product(x.begin(), x.end(), x.begin(), 0.f),
         transform_reduce(x.begin(), x.end(), x.begin(), 0.f));
}
