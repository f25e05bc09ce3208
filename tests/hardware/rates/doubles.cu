using Real = double;
#define NAME(name) "double." name
#include "functions.h"
