using Real = double;
#define NAME(name) "double." name
#include "functions.h"

int main() { measure_functions(); }
