// Loads and stores with a hint for the caches, of which the model has none.
#define LOAD(how) template <class T> D T __ld##how(const T* p) { return *p; }
#define STORE(how) template <class T, class U> D void __st##how(T* p, U v) { *p = v; }
LOAD(ca) LOAD(cg) LOAD(cs) LOAD(cv) LOAD(lu)
STORE(cg) STORE(cs) STORE(wb) STORE(wt)
