
// A table is a number with a digit for each
// state: where the automaton goes from there.
__device__ int digit(int table, int state) {
  for (int s = STATES; s > state; s--) table /= 10;
  return table % 10;
}

__device__ int table_of(char c) {
  int table = 0;
  for (int s = 1; s <= STATES; s++)
    table = 10 * table + next_state(s, c);
  return table;
}

// First a, then b.
__device__ int combine(int a, int b) {
  int table = 0;
  for (int s = 1; s <= STATES; s++)
    table = 10 * table + digit(b, digit(a, s));
  return table;
}
