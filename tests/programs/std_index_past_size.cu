// out_of_bounds: `reserve` makes room, but no elements.
#include <vector>

int main() {
  std::vector<int> v;
  v.reserve(8);
  v[0] = 1;
}
