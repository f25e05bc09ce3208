// time.h, sys/time.h and sleeping. Every clock reads the model's, and the zone is UTC.
// `clock` is a builtin.
#define CLOCKS_PER_SEC 1000000l
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define TIME_UTC 1
#define RUSAGE_SELF 0
#define timersub(a, b, result) __set_timeval(result, __microseconds_of(a) - __microseconds_of(b))
#define timeradd(a, b, result) __set_timeval(result, __microseconds_of(a) + __microseconds_of(b))

typedef int clockid_t;
typedef long suseconds_t;
typedef unsigned useconds_t;
struct timespec { time_t tv_sec; long tv_nsec; };
struct timeval { time_t tv_sec; long tv_usec; };
struct timezone { int tz_minuteswest, tz_dsttime; };
struct rusage { timeval ru_utime, ru_stime; };

// Since the program started.
extern "C" long __nanoseconds();
extern "C" void __sleep(unsigned long nanoseconds);

// Every program starts as 2026 does.
inline long __nanoseconds_since_1970() { return 1767225600000000000 + __nanoseconds(); }
inline long __microseconds_of(const timeval* t) { return t->tv_sec * 1000000 + t->tv_usec; }
inline void __set_timeval(timeval* t, long microseconds) {
    t->tv_usec = (microseconds % 1000000 + 1000000) % 1000000;
    t->tv_sec = (microseconds - t->tv_usec) / 1000000;
}

inline time_t time(time_t* copy) {
    time_t now = __nanoseconds_since_1970() / 1000000000;
    if (copy) *copy = now;
    return now;
}
inline double difftime(time_t later, time_t earlier) { return later - earlier; }
inline int gettimeofday(timeval* now, void* zone) {
    if (now) __set_timeval(now, __nanoseconds_since_1970() / 1000);
    if (zone) *(timezone*)zone = timezone{0, 0};
    return 0;
}
inline int clock_gettime(clockid_t which, timespec* now) {
    long nanoseconds = which == CLOCK_REALTIME ? __nanoseconds_since_1970() : __nanoseconds();
    *now = timespec{nanoseconds / 1000000000, nanoseconds % 1000000000};
    return 0;
}
inline int clock_getres(clockid_t, timespec* step) {
    if (step) *step = timespec{0, 1};
    return 0;
}
inline int timespec_get(timespec* now, int base) {
    clock_gettime(CLOCK_REALTIME, now);
    return base;
}
inline int getrusage(int, rusage* usage) {
    __set_timeval(&usage->ru_utime, __nanoseconds() / 1000);
    __set_timeval(&usage->ru_stime, 0);
    return 0;
}
inline unsigned sleep(unsigned seconds) {
    __sleep(seconds * 1000000000ul);
    return 0;
}
inline int usleep(useconds_t microseconds) {
    __sleep(microseconds * 1000ul);
    return 0;
}
inline int nanosleep(const timespec* length, timespec*) {
    __sleep(length->tv_sec * 1000000000ul + length->tv_nsec);
    return 0;
}

struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; };
inline long __divide_down(long a, long b) { return a / b - (a % b < 0); }
// From 1970 to the first of a month, which counts from 0.
inline long __days_before(long year, long month) {
    // Years are taken to start in March, so that a leap day comes last.
    year += __divide_down(month - 2, 12);
    month -= 2 + 12 * __divide_down(month - 2, 12);
    long leap_days = __divide_down(year, 4) - __divide_down(year, 100) + __divide_down(year, 400);
    return 365 * year + leap_days + (153 * month + 2) / 5 - 719468;
}
inline tm* gmtime_r(const time_t* moment, tm* parts) {
    long day = __divide_down(*moment, 86400);
    int second = *moment - day * 86400;
    long year = 1969 + __divide_down(day * 400, 146097);
    while (__days_before(year + 1, 0) <= day) year++;
    int month = 0;
    while (__days_before(year, month + 1) <= day) month++;
    parts->tm_sec = second % 60;
    parts->tm_min = second / 60 % 60;
    parts->tm_hour = second / 3600;
    parts->tm_mday = day - __days_before(year, month) + 1;
    parts->tm_mon = month;
    parts->tm_year = year - 1900;
    parts->tm_wday = (day % 7 + 11) % 7;
    parts->tm_yday = day - __days_before(year, 0);
    parts->tm_isdst = 0;
    return parts;
}
inline tm* gmtime(const time_t* moment) {
    static tm parts;
    return gmtime_r(moment, &parts);
}
inline tm* localtime_r(const time_t* moment, tm* parts) { return gmtime_r(moment, parts); }
inline tm* localtime(const time_t* moment) { return gmtime(moment); }
inline time_t mktime(tm* parts) {
    long day = __days_before(parts->tm_year + 1900l, parts->tm_mon) + parts->tm_mday - 1;
    time_t moment = ((day * 24 + parts->tm_hour) * 60 + parts->tm_min) * 60 + parts->tm_sec;
    gmtime_r(&moment, parts);
    return moment;
}
extern "C" size_t strftime(char* to, size_t size, const char* format, const tm* parts);
inline char* asctime(const tm* parts) {
    static char text[40];
    strftime(text, sizeof text, "%c\n", parts);
    return text;
}
inline char* ctime(const time_t* moment) { return asctime(gmtime(moment)); }
