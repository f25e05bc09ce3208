#include <cstdio>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

struct Point { int x, y; };
ostream& operator<<(ostream& out, const Point& p) {
  return out << '(' << p.x << ", " << p.y << ')';
}
istream& operator>>(istream& in, Point& p) { return in >> p.x >> p.y; }
struct Early { Early() { cout << "before main\n"; } } early;
enum Colour { red, green };

void writes() {
  cout << 1 << ' ' << -2L << ' ' << 3u << ' ' << 2.5f << ' ' << 1e7 << ' ' << 1 / 3.0 << ' ';
  printf("between ");
  cout << true << 'c' << (unsigned char)65 << short(-4) << green << Point{1, 2} << endl;
  cout << setw(6) << 42 << '|' << left << setw(6) << 42 << '|' << 42 << '|' << setw(4) << "ab"
       << '|' << internal << setfill('0') << setw(6) << -42 << right << setfill(' ') << '\n';
  cout << hex << 255 << ' ' << -1 << ' ' << short(-1) << ' ' << showbase << uppercase << 255 << ' '
       << oct << 8 << dec << nouppercase << noshowbase << ' ' << showpos << 1 << ' ' << 1u << ' '
       << 1.5 << noshowpos << '\n';
  ios saved(nullptr);
  saved.copyfmt(cout);
  cout << fixed << setprecision(2) << 3.14159 << ' ' << 1e70 << ' ' << scientific << 1234.5 << ' '
       << defaultfloat << setprecision(0) << 25.0 << ' ' << boolalpha << false << '\n';
  cout.copyfmt(saved);
  cout << showpoint << 2.0 << noshowpoint << ' ' << (void*)0 << ' ' << (int*)16 << ' '
       << true << '\n';
  cout.setf(ios::fixed, ios::floatfield);
  cout.precision(1);
  cout.width(7);
  cout << 0.25 << string(3, '-') << flush << '\n';
  cout.unsetf(ios::fixed);
  cout.precision(6);
}

void reads() {
  istringstream in("12 -7 2.5e1x word 3 4\nrest of it\nlast");
  int a, b;
  double x;
  char c;
  string word, line;
  Point p;
  in >> a >> b >> x >> c >> word >> p;
  in.ignore(100, '\n');
  cout << a << b << x << c << word << p << char(in.peek()) << '\n';
  while (getline(in, line)) cout << '[' << line << ']' << in.eof();
  cout << in.fail() << '\n';

  istringstream bad("99999999999 abc");
  bad >> a;
  cout << a << bad.fail();
  bad.clear();
  bad >> a;
  cout << ' ' << a << !bad << '\n';
  istringstream("ff") >> hex >> a;
  cout << a << '\n';

  stringstream both;
  both << fixed << setprecision(1) << 1.25 << ",b,,c";
  while (getline(both, line, ',')) cout << '<' << line << '>';
  both.clear();
  both.str("5 6");
  both << 7;
  both >> a >> b;
  cout << a << b << both.good() << both.eof() << both.str() << '\n';
}

int main() {
  writes();
  reads();
  ostringstream caught;
  auto old = cout.rdbuf(caught.rdbuf());
  cout << "hidden";
  cout.rdbuf(old);
  cout << caught.str().size() << '\n';
}
