#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
using namespace std;

template <class C> void show(const C& c) {
  for (auto& x : c) cout << x << ' ';
  cout << c.size() << '\n';
}
template <class C> unsigned digest(const C& c) {
  unsigned sum = 0;
  for (int x : c) sum = sum * 31 + x;
  return sum;
}
template <class Set> void churn(Set set) {
  for (int i = 0; i < 600; i++) {
    set.insert(rand() % 400);
    if (i % 3 == 0) set.erase(rand() % 400);
  }
  Set copy = set;
  for (auto at = copy.begin(); at != copy.end();) at = *at % 2 ? copy.erase(at) : next(at);
  copy.insert(1);
  cout << digest(set) << ' ' << digest(copy) << ' ' << set.count(7) << (set == copy) << '\n';
}
template <class Map> void counts() {
  Map seen{{"zero", 0}};
  for (string word : {"the", "cat", "and", "the", "extraordinarily", "dog", "the"}) seen[word]++;
  cout << seen.insert({"cat", 9}).second << seen.emplace("bird", 4).second << seen.at("the");
  seen.insert(make_pair("fish", 2));
  seen.insert_or_assign("dog", 5);
  seen.erase(seen.find("and"));
  for (const auto& [word, n] : seen) cout << ' ' << word << '=' << n;
  cout << '\n';
}

int main() {
  churn(set<int>());
  churn(multiset<int, greater<int>>());
  churn(unordered_set<int>());
  churn(unordered_set<int>(100));
  counts<map<string, int>>();
  counts<unordered_map<string, int>>();
  show(unordered_set<double>{0.5, 1, 2.5, 0});
  map<pair<int, int>, vector<int>> cells;
  cells[{2, 1}].push_back(3);
  cells[{1, 5}].push_back(4);
  cout << cells.rbegin()->second[0] << cells.lower_bound({1, 6})->first.first << '\n';

  deque<int> line;
  for (int i = 0; i < 900; i++) {
    rand() % 2 ? line.push_back(i) : line.push_front(i);
    if (i % 3 == 2) rand() % 4 ? line.pop_front() : line.pop_back();
  }
  line.erase(line.begin() + 5);
  line.insert(line.begin() + 9, -1);
  cout << digest(line) << ' ';
  sort(line.begin(), line.end());
  cout << digest(line) << ' ' << line[3] << '\n';

  list<int> chain{5, 3, 8};
  chain.push_front(9);
  chain.insert(next(chain.begin()), 1);
  chain.remove(3);
  chain.reverse();
  show(chain);
  chain.sort();
  chain.pop_back();
  show(chain);

  queue<string> waiting;
  stack<int> pile;
  priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> nearest;
  for (int i : {4, 1, 3}) {
    waiting.push(to_string(i));
    pile.push(i);
    nearest.emplace(i, -i);
  }
  for (; !pile.empty(); waiting.pop(), pile.pop(), nearest.pop())
    cout << waiting.front() << pile.top() << nearest.top().second << ' ';
  cout << '\n';
}
