using Real = float;
#define NAME(name) "float." name
#include "functions.h"
