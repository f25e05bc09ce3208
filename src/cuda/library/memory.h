// string.h.
extern "C" D void* memcpy(void* to, const void* from, size_t n) {
    for (size_t i = 0; i < n; i++) ((char*)to)[i] = ((const char*)from)[i];
    return to;
}
extern "C" D void* memset(void* to, int byte, size_t n) {
    for (size_t i = 0; i < n; i++) ((char*)to)[i] = byte;
    return to;
}
namespace std { using ::memcpy; using ::memset; }
