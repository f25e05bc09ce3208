// out_of_bounds: `find` gave the end of the map.
#include <map>

int main() {
  std::map<int, int> ages{{1, 2}};
  ages.find(3)->second = 4;
}
