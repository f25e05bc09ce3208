#pragma once
struct Counter {
    int count = 0;
    void add(int more);
    static int made;
};
template <class T> T twice(T x) { return 2 * x; }
inline int next_number() { static int number; return ++number; }
extern int total;
int from_other(Counter& counter);
extern "C" int from_c(int n);
