#include <array>
#include <iostream>
#include <memory>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

int alive = 0;
struct Counted {
  int n;
  Counted(int n = 0) : n(n) { alive++; }
  Counted(const Counted& other) : n(other.n) { alive++; }
  Counted& operator=(const Counted&) = default;
  ~Counted() { alive--; }
};
ostream& operator<<(ostream& out, const Counted& c) { return out << c.n; }

template <class T> void show(const vector<T>& v) {
  for (const auto& x : v) cout << x << ' ';
  cout << '(' << v.size() << '/' << v.capacity() << ")\n";
}

template <class T> void edits() {
  vector<T> v(3, 7);
  for (int i = 0; i < 5; i++) v.push_back(i);
  v.push_back(v[0]);
  v.insert(v.begin() + 1, {8, 9});
  v.insert(v.end(), 2, v[1]);
  v.erase(v.begin() + 3, v.begin() + 5);
  v.erase(v.begin());
  v.emplace(v.begin(), 5);
  show(v);
  v.resize(20);
  v.pop_back();
  vector<T> copy = v;
  v.assign(2, 1);
  v.shrink_to_fit();
  v.swap(copy);
  show(v);
  show(copy);
  copy = {4, 5, 6};
  show(vector<T>(copy.rbegin(), copy.rend()));
}

int main() {
  edits<int>();
  edits<Counted>();
  cout << alive << '\n';

  vector<vector<float>> grid(2, vector<float>(3));
  grid[1][2] = 1.5;
  grid.emplace_back(2, 0.5f);
  for (auto& row : grid) show(row);
  vector<string> words = {"one", "two"};
  words.emplace_back(3, 'x');
  show(words);
  vector<unique_ptr<int>> owned(1);
  for (int i = 0; i < 3; i++) owned.push_back(make_unique<int>(i));
  owned.erase(owned.begin());
  cout << *owned.back() << owned.size() << '\n';
  vector<bool> seen(4, false);
  seen[2] = true;
  cout << seen[1] << seen[2] << (vector<int>{1, 2} < vector<int>{1, 3}) << (words == words) << '\n';
  vector<pair<int, string>> named{{1, "a"}, {2, "b"}};
  for (auto& [number, name] : named) cout << number << name;
  array<int, 3> three{1, 2, 3};
  auto [first, text] = make_tuple(three.back(), string("t"));
  cout << first << text << *three.rbegin() << '\n';
  try {
    words.at(3);
  } catch (const out_of_range& error) {
    cout << error.what() << '\n';
  }
  try {
    vector<int> none(first - 4);
  } catch (const length_error& error) {
    cout << error.what() << '\n';
  }
}
