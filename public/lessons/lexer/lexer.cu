#define STATES 5
enum { GAP = 1, NAME, NUMBER, STRING, SYMBOL };

__device__ int next_state(int state, char c) {
  bool is_digit = c >= '0' && c <= '9';
  bool is_letter = c == '_'
      || (c | 32) >= 'a' && (c | 32) <= 'z';
  if (state == STRING) return c == '"' ? GAP : STRING;
  if (c == '"') return STRING;
  if (is_letter) return NAME;
  if (is_digit) return state == NAME ? NAME : NUMBER;
  return c >= 0 && c <= ' ' ? GAP : SYMBOL;
}

typedef int Value;
// These are below.
__device__ int table_of(char c);
__device__ int digit(int table, int state);
__device__ void scan(Value* x);

__global__ void lexer(const char* in,
    int* tables, int* state, int* out) {
  int t = threadIdx.x;
  tables[t] = table_of(in[t]);
  __syncthreads();  // map to tables
  scan(tables);
  state[t] = digit(tables[t], GAP);
  __syncthreads();  // read off the states
  int before = t > 0 ? state[t - 1] : GAP;
  out[t] = state[t] == SYMBOL
      || state[t] != GAP && state[t] != before;
  __syncthreads();  // flag where tokens start
}
