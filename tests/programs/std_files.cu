#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>

std::ifstream opened(const std::string& path) {
  std::ifstream in(path);
  return in;
}

int main() {
  std::cout << std::ifstream("absent.txt").is_open() << !opened("absent.txt") << '\n';
  {
    std::ofstream out("numbers.txt");
    out << 3 << '\n' << 1.5 << ' ' << 2.5 << '\n';
  }
  std::ofstream("numbers.txt", std::ios::app) << 3.5 << std::endl;
  std::ifstream in = opened("numbers.txt");
  int n;
  in >> n;
  std::vector<float> values{std::istream_iterator<float>(in), std::istream_iterator<float>()};
  std::cout << n << ' ' << values.size() << ' ' << values.back() << ' ' << in.eof() << '\n';

  std::stringstream all;
  all << opened("numbers.txt").rdbuf();
  std::ifstream again("numbers.txt");
  std::string text((std::istreambuf_iterator<char>(again)), std::istreambuf_iterator<char>());
  std::cout << (all.str() == text) << text;

  std::fstream file("values.bin", std::ios::out | std::ios::binary);
  file.write(reinterpret_cast<const char*>(values.data()), 3 * sizeof(float));
  file.close();
  file.open("values.bin", std::ios::in | std::ios::binary | std::ios::ate);
  std::streamsize size = file.tellg();
  file.seekg(4, std::ios::beg);
  float back[3] = {};
  file.read((char*)back, sizeof back);
  std::cout << size << ' ' << file.gcount() << ' ' << back[1] << ' ' << file.fail() << '\n';
}
