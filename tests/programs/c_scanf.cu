#include <cerrno>
#include <cstdio>
#include <cstdlib>

static void integer(const char* text, int base) {
    char* end;
    errno = 0;
    long value = strtol(text, &end, base);
    printf("%ld [%s] %d %lu\n", value, end, errno, strtoul(text, NULL, base));
}

static void real(const char* text) {
    char* end;
    errno = 0;
    double value = strtod(text, &end);
    int error = errno;
    printf("%.17g [%s] %d %.9g\n", value, end, error, strtof(text, NULL));
}

int main() {
    int a = 0, b = 0, c = 0, used = 0;
    int count = sscanf(" 12,-3 0x1f tail", "%d,%d %i%n", &a, &b, &c, &used);
    printf("%d: %d %d %d %d\n", count, a, b, c, used);
    count = sscanf("123456", "%2d%*1d%d", &a, &b);
    printf("%d: %d %d\n", count, a, b);
    printf("%d %d %d\n", sscanf("", "%d", &a), sscanf("x", "%d", &a), sscanf("1", "%d %d", &a, &b));

    float f;
    double d;
    size_t size;
    unsigned char byte;
    short small;
    count = sscanf("1.5e2 -.25 99999999999 200 -7", "%f%lf%zu%hhu%hd",
                   &f, &d, &size, &byte, &small);
    printf("%d: %g %g %zu %d %d\n", count, f, d, size, byte, small);

    char word[16], rest[16], letter;
    count = sscanf("key = a value;x", "%15[a-z] = %[^;];%c", word, rest, &letter);
    printf("%d: [%s] [%s] %c\n", count, word, rest, letter);
    count = sscanf("abcdef 50%", "%3s%s %d%%", word, rest, &a);
    printf("%d: [%s] [%s] %d\n", count, word, rest, a);
    printf("%d\n", scanf("%d", &a));

    integer("  -42abc", 10);
    integer("0x", 0);
    integer("0777", 0);
    integer("zz", 36);
    integer("99999999999999999999", 10);
    integer(" +", 10);
    real("3.14159e-2x");
    real("1e");
    real("0x1.8p1,");
    real("-inf");
    real("1e999");
    real("1e-999");
    real(".");
    printf("%d %ld %g %d\n", atoi("17 apples"), atol("-5000000000"), atof("2.5e1"), atoi("none"));
}
