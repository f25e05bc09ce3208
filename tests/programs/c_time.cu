#include <cstdio>
#include <ctime>
#include <sys/time.h>
#include <unistd.h>

int main() {
    timeval before, after, passed;
    timespec start, end;
    gettimeofday(&before, NULL);
    clock_gettime(CLOCK_MONOTONIC, &start);
    clock_t ticks = clock();
    usleep(200000);
    clock_gettime(CLOCK_MONOTONIC, &end);
    gettimeofday(&after, NULL);
    timersub(&after, &before, &passed);
    double seconds = end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) * 1e-9;
    printf("%.1f %ld %.1f\n",
           seconds, passed.tv_usec / 100000, (double)(clock() - ticks) / CLOCKS_PER_SEC);

    time_t moments[] = {0, -1, 951782400, 1735689599, 4107542400};
    for (time_t moment : moments) {
        char text[80];
        struct tm* parts = gmtime(&moment);
        strftime(text, sizeof text, "%A %d %B %Y %I:%M:%S %p, %F %T %j %%", parts);
        printf("%s\n%s", text, asctime(parts));
    }
    struct tm date = {};
    date.tm_year = 124;
    date.tm_mon = 13;
    date.tm_mday = 30;
    long moment = mktime(&date);
    printf("%ld %d %d %d\n", moment, date.tm_year, date.tm_mon, date.tm_mday);
}
