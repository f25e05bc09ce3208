#include <algorithm>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

int main() {
    std::mt19937 generator(1);
    std::uniform_int_distribution<int> below(0, 99999);
    std::vector<int> values;
    for (int i = 0; i < 200000; i++) values.push_back(below(generator));
    std::sort(values.begin(), values.end());
    std::map<std::string, int> counts;
    for (int value : values) counts[std::to_string(value % 500)]++;
    std::cout << values[values.size() / 2] << ' ' << counts["7"] << '\n';
}
