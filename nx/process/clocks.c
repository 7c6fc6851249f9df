/* A node did nothing but run its program, so its processor time is the time on its clock. */
#include "nx/process/clocks.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <unistd.h>

#include "nx/core/call.h"
#include "nx/process/process.h"

enum {
    EPOCH = 738892800 /* every run begins at midnight UTC on 1 June 1993 */
};

static struct timespec split(hc_time now, time_t epoch)
{
    return (struct timespec){epoch + (time_t)(now / HC_SECOND),
                             (long)(now % HC_SECOND / HC_NANOSECOND)};
}

static struct timeval coarsen(struct timespec time)
{
    return (struct timeval){time.tv_sec, time.tv_nsec / 1000};
}

static hc_time span_of(int64_t seconds, int64_t parts, hc_time part)
{
    if (seconds < 0 || parts < 0) {
        return -1;
    }
    seconds = hc_earlier(seconds, HC_TIME_LIMIT / HC_SECOND);
    return hc_earlier(seconds * HC_SECOND + hc_earlier(parts, INT32_MAX) * part, HC_TIME_LIMIT);
}

hc_time nx_span_of_timespec(const struct timespec *span)
{
    return span_of(span->tv_sec, span->tv_nsec, HC_NANOSECOND);
}

hc_time nx_span_of_timeval(const struct timeval *span)
{
    return span_of(span->tv_sec, span->tv_usec, HC_MICROSECOND);
}

static time_t epoch_of(clockid_t clock)
{
    bool is_calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
                       clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
    return is_calendar ? EPOCH : 0;
}

NX_LIBC(clock_t, clock, (void))
{
    return (clock_t)(nx_read_clock() / (HC_SECOND / CLOCKS_PER_SEC));
}

NX_LIBC(clock_t, times, (struct tms * spent))
{
    clock_t ticks = (clock_t)(nx_read_clock() / (HC_SECOND / sysconf(_SC_CLK_TCK)));
    if (spent) {
        *spent = (struct tms){.tms_utime = ticks};
    }
    return ticks;
}

NX_LIBC(time_t, time, (time_t * copy))
{
    time_t seconds = split(nx_read_clock(), EPOCH).tv_sec;
    if (copy) {
        *copy = seconds;
    }
    return seconds;
}

NX_LIBC(int, gettimeofday, (struct timeval * time, struct timezone *zone))
{
    if (time) {
        *time = coarsen(split(nx_read_clock(), EPOCH));
    }
    if (zone) {
        *zone = (struct timezone){0};
    }
    return 0;
}

NX_LIBC(int, clock_gettime, (clockid_t clock, struct timespec *time))
{
    *time = split(nx_read_clock(), epoch_of(clock));
    return 0;
}

NX_LIBC(int, clock_getres, (clockid_t clock, struct timespec *resolution))
{
    (void)clock;
    if (resolution) {
        *resolution = split(HC_NANOSECOND, 0);
    }
    return 0;
}

NX_LIBC(int, timespec_get, (struct timespec * time, int base))
{
    nx_libc_clock_gettime(CLOCK_REALTIME, time);
    return base;
}

NX_LIBC(int, ftime, (struct timeb * time))
{
    struct timespec now = split(nx_read_clock(), EPOCH);
    *time = (struct timeb){.time = now.tv_sec, .millitm = (unsigned short)(now.tv_nsec / 1000000)};
    return 0;
}

NX_LIBC(int, getrusage, (int who, struct rusage *usage))
{
    hc_time now = nx_read_clock();
    *usage = (struct rusage){.ru_utime = coarsen(split(who == RUSAGE_CHILDREN ? 0 : now, 0))};
    return 0;
}

NX_LIBC(int, clock_nanosleep,
        (clockid_t clock, int flags, const struct timespec *time, struct timespec *left))
{
    static const char name[HC_CALL_NAME_BYTES] = "sleep";
    if (hc_running->forked) {
        return clock_nanosleep(clock, flags, time, left);
    }
    if (time->tv_sec < 0 || time->tv_nsec < 0) {
        return EINVAL;
    }
    NX_NOTE_CALLER();
    bool absolute = flags & TIMER_ABSTIME;
    hc_time span =
        span_of(time->tv_sec - (absolute ? epoch_of(clock) : 0), time->tv_nsec, HC_NANOSECOND);
    hc_running->call = name;
    hc_time rest = span < 0 ? 0 : nx_sleep(absolute ? span - hc_node_now() : span);
    if (rest && left && !absolute) {
        *left = split(rest, 0);
    }
    return rest ? EINTR : 0;
}

NX_LIBC(int, nanosleep, (const struct timespec *duration, struct timespec *left))
{
    NX_NOTE_CALLER();
    int failure = nx_libc_clock_nanosleep(CLOCK_REALTIME, 0, duration, left);
    errno = failure ? failure : errno;
    return failure ? -1 : 0;
}

NX_LIBC(unsigned, sleep, (unsigned seconds))
{
    NX_NOTE_CALLER();
    struct timespec left = {0};
    nx_libc_nanosleep(&(struct timespec){(time_t)(seconds & INT32_MAX), 0}, &left);
    return (unsigned)left.tv_sec;
}

NX_LIBC(int, usleep, (useconds_t microseconds))
{
    NX_NOTE_CALLER();
    struct timespec duration = split(microseconds * HC_MICROSECOND, 0);
    return nx_libc_nanosleep(&duration, NULL);
}

NX_LIBC(struct tm *, localtime, (const time_t *time))
{
    tzset();
    return localtime_r(time, &nx_my_process()->calendar);
}

NX_LIBC(struct tm *, gmtime, (const time_t *time))
{
    return gmtime_r(time, &nx_my_process()->calendar);
}

NX_LIBC(char *, asctime, (const struct tm *calendar))
{
    return asctime_r(calendar, nx_my_process()->date);
}

NX_LIBC(char *, ctime, (const time_t *time))
{
    tzset();
    return ctime_r(time, nx_my_process()->date);
}
