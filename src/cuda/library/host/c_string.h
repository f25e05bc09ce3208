// string.h, strings.h and ctype.h. `memcpy` and `memset` are the device's too, so are elsewhere.
extern "C" void* memmove(void* to, const void* from, size_t bytes);
extern "C" int memcmp(const void* a, const void* b, size_t bytes);
extern "C" void* memchr(const void* from, int byte, size_t bytes);
inline void bzero(void* to, size_t bytes) { memset(to, 0, bytes); }
inline void bcopy(const void* from, void* to, size_t bytes) { memmove(to, from, bytes); }

extern "C" size_t strlen(const char* text);
extern "C" size_t strnlen(const char* text, size_t most);
extern "C" char* strcpy(char* to, const char* from);
extern "C" char* strncpy(char* to, const char* from, size_t bytes);
extern "C" char* strncat(char* to, const char* from, size_t most);
extern "C" char* strcat(char* to, const char* from);
extern "C" char* strdup(const char* text);
extern "C" char* strndup(const char* text, size_t most);
extern "C" int strcmp(const char* a, const char* b);
extern "C" int strncmp(const char* a, const char* b, size_t most);
extern "C" int strcasecmp(const char* a, const char* b);
extern "C" int strncasecmp(const char* a, const char* b, size_t most);
extern "C" char* strchr(const char* text, int byte);
extern "C" char* strrchr(const char* text, int byte);
extern "C" char* strstr(const char* text, const char* wanted);
extern "C" size_t strspn(const char* text, const char* set);
extern "C" size_t strcspn(const char* text, const char* set);
extern "C" char* strerror(int number);
inline int strcoll(const char* a, const char* b) { return strcmp(a, b); }
inline char* stpcpy(char* to, const char* from) { return strcpy(to, from) + strlen(from); }
inline char* strpbrk(const char* text, const char* set) {
    text += strcspn(text, set);
    return *text ? (char*)text : nullptr;
}
inline char* strsep(char** rest, const char* delimiters) {
    char* token = *rest;
    if (!token) return nullptr;
    *rest = strpbrk(token, delimiters);
    if (*rest) *(*rest)++ = 0;
    return token;
}
inline char* strtok_r(char* text, const char* delimiters, char** rest) {
    if (!text) text = *rest;
    text += strspn(text, delimiters);
    *rest = text + strcspn(text, delimiters);
    if (!*text) return nullptr;
    if (**rest) *(*rest)++ = 0;
    return text;
}
inline char* strtok(char* text, const char* delimiters) {
    static char* rest = nullptr;
    return strtok_r(text, delimiters, &rest);
}

// Each gives the bit that glibc's table has for its class.
inline int isupper(int c) { return c >= 'A' && c <= 'Z' ? 256 : 0; }
inline int islower(int c) { return c >= 'a' && c <= 'z' ? 512 : 0; }
inline int isalpha(int c) { return isupper(c) || islower(c) ? 1024 : 0; }
inline int isdigit(int c) { return c >= '0' && c <= '9'; }
inline int isxdigit(int c) { return isdigit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f') ? 4096 : 0; }
inline int isspace(int c) { return c == ' ' || (c >= '\t' && c <= '\r') ? 8192 : 0; }
inline int isprint(int c) { return c >= ' ' && c <= '~' ? 16384 : 0; }
inline int isgraph(int c) { return c > ' ' && c <= '~' ? 32768 : 0; }
inline int isblank(int c) { return c == ' ' || c == '\t'; }
inline int iscntrl(int c) { return (c >= 0 && c < ' ') || c == 127 ? 2 : 0; }
inline int isalnum(int c) { return isalpha(c) || isdigit(c) ? 8 : 0; }
inline int ispunct(int c) { return isgraph(c) && !isalnum(c) ? 4 : 0; }
inline int isascii(int c) { return c >= 0 && c < 128; }
inline int tolower(int c) { return isupper(c) ? c + 32 : c; }
inline int toupper(int c) { return islower(c) ? c - 32 : c; }
