// helper_math.h's `clamp` of numbers. It is apart from vectors.h since so many files have their own.
HD float clamp(float v, float a, float b) { return fmaxf(a, fminf(v, b)); }
HD int clamp(int v, int a, int b) { return max(a, min(v, b)); }
HD unsigned clamp(unsigned v, unsigned a, unsigned b) { return max(a, min(v, b)); }
