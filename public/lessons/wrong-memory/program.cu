#include <cstdio>

__global__ void to_fahrenheit(int* degrees) {
  int t = threadIdx.x;
  degrees[t] = degrees[t] * 9 / 5 + 32;
}

int main() {
  int noon[32];
  for (int i = 0; i < 32; i++) noon[i] = i - 5;
  to_fahrenheit<<<1, 32>>>(noon);
  cudaDeviceSynchronize();
  printf("From %d to %d\n", noon[0], noon[31]);
}
