#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

static int say(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vprintf(format, arguments);
    va_end(arguments);
    return length;
}

int main() {
    printf("[%d] [%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%8.3d] [%.0d]\n",
           -1, 2, 3, -4, 5, 6, 7, 8, 0);
    printf("%u %x %X %#x %o %#o %hhu %hhd %hd\n", -1, 255, 255, 255, 8, 8, 300, 200, 70000);
    printf("%ld %lu %lld %zu %zd %jd %td\n", LONG_MIN, ULONG_MAX, -5ll, sizeof(int), -1l, 2l, 3l);
    printf("%" PRId64 " %" PRIu32 " %016" PRIX64 "\n", INT64_MAX, UINT32_MAX, UINT64_C(3054));
    printf("%f %.0f %.0f %#.0f %.2f %10.3f %-10.1f| %010.2f\n",
           1.5, 0.5, 1.5, 2.0, 2.675, 3.14159, 2.5f, -1.5);
    printf("%e %E %.0e %g %g %g %g %#g %G\n",
           1234.5, 1e-300, 25.0, 1e5, 1e6, 1e-4, 1e-5, 1.0, 1e-10);
    printf("%g %.10g %.17g %g %a %.2A\n", 999999.5, 1 / 3.0, 0.1, 0.0, 1.0, 1234.5);
    printf("%f %5f %F %e %f %f\n", INFINITY, -INFINITY, INFINITY, NAN, -0.0, FLT_MAX);
    printf("[%*d] [%-*d] [%*d] [%.*f] [%.*f] [%.*s]\n",
           4, 1, 4, 2, -4, 3, 2, 3.14159, -1, 2.5, 3, "abcdef");
    printf("[%c] [%3c] [%s] [%8s] [%-8s] [%.2s] [%p] 100%%\n",
           'a', 'b', "é", "é", "x", "xyz", (void*)0);
    printf("%'d %Lf %Lg\n", 1234567, sqrtl(2), powl(2, strtold("1.5", NULL)));

    // These do not fit, but print what was meant.
    printf("%d %ld %lu 50%\n", sizeof(double), 7, 8u);
    printf("%d\n", 1, 2);

    char text[8];
    int length = snprintf(text, sizeof text, "%d-%s", 12345, "abcdef");
    printf("%d %s %d\n", length, text, snprintf(NULL, 0, "%f", 1e10));
    length = sprintf(text, "%03d", 7);
    printf("%d %s\n", length, text);
    char unended[3] = {'a', 'b', 'c'};
    printf("%.3s\n", unended);
    char* made;
    length = asprintf(&made, "%s=%g", "pi", M_PI);
    printf("%d %s\n", length, made);
    free(made);
    printf("%d\n", say("%s %d %.1f\n", "through", 2, 3.0));
    fprintf(stdout, "%s", "out\n");
    fprintf(stderr, "not in the output\n");
    puts("line");
    fputs("part", stdout);
    putchar('!');
    fwrite("\nraw\n", 1, 5, stdout);
}
