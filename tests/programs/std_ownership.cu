#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct Shape {
  virtual ~Shape() { puts("gone"); }
  virtual int area() const = 0;
};
struct Square : Shape {
  int side;
  explicit Square(int side) : side(side) {}
  int area() const override { return side * side; }
};
int twice(int x) { return 2 * x; }
void add(int& to, int more) { to += more; }
std::optional<std::string> name(int n) {
  if (n < 0) return std::nullopt;
  return "n" + std::to_string(n);
}

int main() {
  std::unique_ptr<Shape> one = std::make_unique<Square>(3);
  auto other = std::move(one);
  printf("%d %d %d\n", one == nullptr, bool(other), other->area());
  auto zeros = std::make_unique<float[]>(4);
  std::unique_ptr<int, decltype(&free)> raw((int*)malloc(4), free);
  auto release = [](int* p) { printf("release %d\n", *p); };
  *raw = 6;
  { std::unique_ptr<int, decltype(release)> borrowed(raw.get(), release); }

  std::shared_ptr<Shape> shared = std::move(other);
  std::weak_ptr<Shape> weak = shared;
  auto square = std::dynamic_pointer_cast<Square>(weak.lock());
  printf("%g %ld %d\n", zeros[3], shared.use_count(), square->side);
  shared = std::make_shared<Square>(2);
  square.reset();
  printf("%d %d\n", weak.expired(), shared != nullptr);

  int sum = 0;
  std::function<int(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
  std::vector<std::function<int(int)>> steps{twice, factorial, std::negate<int>()};
  for (auto& step : steps) sum += step(4);
  std::function<void()> later;
  printf("%d ", !later);
  later = std::bind(add, std::ref(sum), 100);
  later();
  printf("%d\n", sum);

  auto found = name(4);
  printf("%s %s %d\n", found->c_str(), name(-1).value_or("none").c_str(), found != std::nullopt);
}
