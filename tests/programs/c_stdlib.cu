#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

struct Entry {
    int key;
    char name;
};

static int by_key(const void* a, const void* b) {
    return ((const Entry*)a)->key - ((const Entry*)b)->key;
}

static void first() { puts("registered first"); }
static void second() { puts("registered second"); }

int main(int argc, char** argv) {
    printf("%d %d\n", argc, argv[argc] == NULL);

    Entry entries[9];
    for (int i = 0; i < 9; i++) {
        entries[i].key = i * 7 % 4;
        entries[i].name = 'a' + i;
    }
    qsort(entries, 9, sizeof(Entry), by_key);
    for (Entry entry : entries) printf("%d%c ", entry.key, entry.name);
    Entry wanted = {2, 0}, absent = {9, 0};
    printf("%c ", ((Entry*)bsearch(&wanted, entries, 9, sizeof(Entry), by_key))->name);
    printf("%d\n", bsearch(&absent, entries, 9, sizeof(Entry), by_key) == NULL);

    int* numbers = (int*)calloc(2, sizeof(int));
    numbers[1] = 5;
    numbers = (int*)realloc(numbers, 100 * sizeof(int));
    numbers[99] = 6;
    printf("%d %d %d\n", numbers[0], numbers[1], numbers[99]);
    free(numbers);
    free(NULL);
    void* aligned;
    int error = posix_memalign(&aligned, 4096, 10);
    printf("%d %d\n", error, (int)((uintptr_t)aligned % 4096));
    free(aligned);
    size_t hopeless = SIZE_MAX / argc;
    bool has_failed = malloc(hopeless) == NULL;
    printf("%d %d\n", has_failed, errno == ENOMEM);

    printf("%d\n", getenv("COURSE_THREADS") == NULL);
    setenv("COURSE_THREADS", "64", 0);
    setenv("COURSE_THREADS", "128", 0);
    puts(getenv("COURSE_THREADS"));
    setenv("COURSE_THREADS", "256", 1);
    puts(getenv("COURSE_THREADS"));
    unsetenv("COURSE_THREADS");
    printf("%d\n", getenv("COURSE_THREADS") == NULL);

    div_t parts = div(-7, 2);
    printf("%d %d %d %d\n", parts.quot, parts.rem, __builtin_popcount(255), __builtin_ctz(40));
    atexit(first);
    atexit(second);
    exit(EXIT_SUCCESS);
}
