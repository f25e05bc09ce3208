// use_after_free: the vector has moved its elements.
#include <vector>

int main() {
  std::vector<int> v{1};
  int* first = v.data();
  v.push_back(2);
  *first = 3;
}
