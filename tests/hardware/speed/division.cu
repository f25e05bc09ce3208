// Each takes 48 remainders.
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
#define REPEAT(T, divisor) { T v = x[INDEX], d = by[0]; for (int k = 0; k < 48; k++) v = (v * 31 + k) % (divisor); x[INDEX] = v; }
__global__ void by_a_power_of_two(int* x, const int* by) REPEAT(unsigned, 1024)
__global__ void by_a_constant(int* x, const int* by) REPEAT(int, 1000)
__global__ void by_a_variable(int* x, const int* by) REPEAT(int, d)
__global__ void by_a_changing_one(int* x, const int* by) REPEAT(int, d + k)
__global__ void in_64_bits(int* x, const int* by) REPEAT(long long, d + k)
