#include <bitset>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <limits>
using namespace std::chrono;
using std::cout;

int main() {
  auto start = high_resolution_clock::now();
  steady_clock::time_point steady = steady_clock::now();
  duration<double, std::milli> taken = high_resolution_clock::now() - start;
  cout << (taken.count() >= 0) << (steady_clock::now() >= steady)
       << duration_cast<hours>(steady_clock::now() - steady).count() << '\n';
  auto span = seconds(2) + milliseconds(750);
  cout << span.count() << ' ' << duration_cast<seconds>(span).count() << ' '
       << duration<float>(span).count() << ' ' << microseconds(span / 2).count() << ' '
       << span / milliseconds(250) << (span < minutes(1)) << '\n';
  using namespace std::literals;
  clock_t ticks = clock();
  cout << (1s + 20ms).count() << ' ' << (0.5min).count() << ("a"s + "b").size() << "view"sv.size()
       << (ticks >= 0) << '\n';

  std::bitset<70> bits(0b1011);
  bits[68] = true;
  bits.flip(0);
  cout << bits.count() << (bits >> 66).to_ulong() << ' ' << (~std::bitset<8>(0x135) << 1) << '\n';

  std::complex<double> z(3, -4);
  cout << z * z << z / std::complex<double>(1, 2) << 2.0 * z + 1.0 << std::abs(z) << std::norm(z)
       << std::sqrt(z) << std::exp(z) << std::pow(z, 3) << std::polar(2.f, 0.5f) << '\n';
  std::uint8_t small = 200;
  cout << std::abs(-2) << std::abs(-2.5) << std::sqrt(16.f) << std::pow(2, 10) << std::atoi("7")
       << +small << ' ' << std::numeric_limits<float>::max() << std::isnan(NAN) << '\n';
}
