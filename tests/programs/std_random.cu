#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <vector>

template <class G, class Distribution> void draws(G& engine, Distribution distribution) {
  double sum = 0;
  for (int i = 0; i < 99; i++) sum += distribution(engine);
  printf(" %.7g", sum);
}

template <class G> void tries() {
  G engine;
  engine.discard(700);
  printf("%lu %lu", engine(), G(42)());
  std::seed_seq seeds{1, 2, 3};
  engine.seed(seeds);
  printf(" %lu\n", engine());
  draws(engine, std::uniform_int_distribution<>(-5, 100));
  draws(engine, std::uniform_int_distribution<int>());
  draws(engine, std::uniform_int_distribution<unsigned>(0, 3000000000u));
  draws(engine, std::uniform_int_distribution<long>(0, 1000000000000));
  draws(engine, std::uniform_int_distribution<unsigned long>());
  draws(engine, std::uniform_real_distribution<float>(-1, 1));
  draws(engine, std::uniform_real_distribution<>(2, 5));
  printf("\n");
  draws(engine, std::normal_distribution<float>(1, 2));
  draws(engine, std::normal_distribution<>());
  draws(engine, std::lognormal_distribution<>(0, 0.5));
  draws(engine, std::exponential_distribution<>(2));
  draws(engine, std::bernoulli_distribution(0.3));
  draws(engine, std::discrete_distribution<>({1, 5, 2}));
  printf(" %.9g\n", std::generate_canonical<float, 10>(engine));
  for (int n : {1, 6, 7}) {
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), engine);
    for (int x : order) printf("%d", x);
    printf(" ");
  }
  printf("%lu\n", engine());
}

int main() {
  tries<std::mt19937>();
  tries<std::mt19937_64>();
  tries<std::default_random_engine>();
  tries<std::minstd_rand>();
  std::random_device device;
  printf("%d\n", device() != device());
}
