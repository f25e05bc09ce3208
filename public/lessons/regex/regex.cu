#define STATES 3
enum { NOTHING = 1, SEEN_A, MATCHED };

// The pattern ab*c: an a, any b's, then a c.
__device__ int next_state(int state, char c) {
  if (c == 'a') return SEEN_A;
  if (state != SEEN_A) return NOTHING;
  if (c == 'b') return SEEN_A;
  return c == 'c' ? MATCHED : NOTHING;
}

typedef int Value;
// These are below.
__device__ int table_of(char c);
__device__ int digit(int table, int state);
__device__ void scan(Value* x);

__global__ void find(const char* in,
    int* tables, int* state, int* out) {
  int t = threadIdx.x;
  tables[t] = table_of(in[t]);
  __syncthreads();  // map to tables
  scan(tables);
  state[t] = digit(tables[t], NOTHING);
  __syncthreads();  // read off the states
  out[t] = state[t] == MATCHED;
  __syncthreads();  // flag where matches end
}
