#include <algorithm>
#include <cctype>
#include <cstring>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
using std::cout;
using std::string;

struct Mine : std::runtime_error {
  explicit Mine(const string& why) : std::runtime_error("mine: " + why) {}
};

template <class F> void attempt(F f) {
  try {
    f();
  } catch (const std::logic_error& error) {
    cout << "logic " << error.what() << '\n';
  } catch (const std::exception& error) {
    cout << error.what() << '\n';
  }
}

int main() {
  string s = "hello";
  s += ' ';
  s += string("world") + "!" + '?';
  s.pop_back();
  s.append(s).insert(0, ">> ").replace(3, 5, "HI").erase(s.size() - 6);
  cout << s << s.length() << s.front() << s.back() << std::strlen(s.c_str()) << '\n';
  cout << s.find("wor") << ' ' << s.rfind('o') << ' ' << (s.find("zz") == string::npos) << ' '
       << s.find_first_of("aeiou") << ' ' << s.find_last_not_of(" o") << ' '
       << s.substr(6, 3) << '\n';
  s.erase(std::remove(s.begin(), s.end(), 'l'), s.end());
  s.erase(s.begin());
  s.insert(s.begin() + 1, '#');
  std::transform(s.begin(), s.end(), s.begin(), ::toupper);
  cout << s << string(s.rbegin(), s.rend()) << '\n';
  s = s.c_str() + 3;
  string moved = std::move(s);
  cout << moved << s.empty() << ("abc" < moved) << (moved == "HI") << (moved != s) << '\n';
  moved.erase(0);
  moved.resize(3, 'z');
  cout << moved << '\n';

  size_t used;
  cout << std::to_string(-5) + std::to_string(2.5f) + std::to_string(7ul) << ' '
       << std::stoi(" 42px", &used) << used << ' ' << std::stod("1e-3") << ' '
       << std::stoul("ff", nullptr, 16) << '\n';
  std::string_view view = "key=value";
  view.remove_prefix(view.find('=') + 1);
  cout << view << string(view.substr(1, 2)) << (view == "value") << '\n';

  attempt([] { std::stoi("px"); });
  attempt([] { std::stoi("99999999999"); });
  attempt([&] { moved.substr(4); });
  attempt([&] { moved.at(3); });
  attempt([] { throw Mine("why"); });
}
